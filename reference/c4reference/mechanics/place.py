"""A player puts a disc in any empty space, where it stays. A column may then be turned over."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from c4reference.events import ErrorCode, Event
from c4reference.mechanics.action import BaseAction, SpaceMap, mover_name
from c4reference.mechanics.base import Mechanic, Refuse
from c4reference.mechanics.pieces import has_pieces, play_disc, restack
from c4reference.model import NOBODY, State, Step
from c4reference.names import Player, Space, column_name, space_name


class Place(BaseAction, frozen=True):
    """Put a disc in an empty space. `flip` is the column that then turns over, if one does."""

    space: Space
    flip: int | None
    player: Player | None = None

    @classmethod
    def candidates(cls, state: State) -> Iterator["Place"]:
        layout = state.game.layout
        for space in layout.spaces():
            for flip in (None, *range(layout.columns)):
                yield Place(space, flip)

    def mapped(self, move: SpaceMap) -> Self:
        flip = None if self.flip is None else move((self.flip, 0))[0]
        return replace(self, space=move(self.space), flip=flip)

    def describe(self, before: State) -> tuple[str, str]:
        words = f"place a disc on {space_name(self.space)}"
        if self.flip is not None:
            words += f", with a flip of column {column_name(self.flip)}"
        return mover_name(self.player, before), words


class Placing(Mechanic):
    """A disc goes into an empty space. Then a column turns over, if the settings allow that one."""

    enabled_by = ["moves.place"]
    actions = [Place]

    def check_place(self, state: State, action: Place, refuse: Refuse) -> None:
        layout = state.game.layout
        self.check_mover(state, action.player, refuse)
        if state.turn and not has_pieces(state, state.turn):
            refuse(ErrorCode.NO_SUCH_CHECKER)
        if not layout.holds(action.space):
            refuse(ErrorCode.BAD_SPACE)
        elif state.control[layout.index(action.space)] != NOBODY:
            refuse(ErrorCode.SPACE_TAKEN)
        self.check_column(state, action.space[0], refuse)
        if action.flip is not None and not _may_flip(state, action.space[0], action.flip):
            refuse(ErrorCode.BAD_FLIP)

    def play_place(self, step: Step, action: Place) -> None:
        layout = step.state.game.layout
        step.events.append(Event.PLACED)
        step.state = play_disc(step.state, step.mover, layout.index(action.space))
        if action.flip is not None:
            step.events.append(Event.FLIPPED)
            spaces = layout.column(action.flip)
            upside_down = [step.state.stacks[index] for index in reversed(spaces)]
            step.state = restack(step.state, dict(zip(spaces, upside_down, strict=True)))


def _may_flip(state: State, played: int, flipped: int) -> bool:
    allowed = state.game.settings.moves.flips
    if allowed == "any":
        return 0 <= flipped < state.game.layout.columns
    return allowed == "played" and flipped == played
