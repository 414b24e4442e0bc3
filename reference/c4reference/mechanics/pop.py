"""A player may pop one of their own discs out of the bottom row, instead of dropping one."""

from collections.abc import Iterable

from c4reference.events import ErrorCode, Event
from c4reference.mechanics.action import BaseAction, mover_name
from c4reference.mechanics.base import Mechanic, Refuse
from c4reference.mechanics.pieces import is_full, record_move, remove_disc, resupply
from c4reference.model import LETTER, State, Step
from c4reference.names import Player, column_name


class Pop(BaseAction, frozen=True):
    """Take one's own disc out of the bottom of a column."""

    column: int
    player: Player | None = None

    @classmethod
    def candidates(cls, state: State) -> Iterable["Pop"]:
        return map(Pop, range(state.game.layout.columns))

    def describe(self, before: State) -> tuple[str, str]:
        return mover_name(self.player, before), f"pop column {column_name(self.column)}"


class Popping(Mechanic):
    """A popped disc must be the mover's own. The discs above fall, so a line may be anywhere."""

    enabled_by = ["moves.pop"]
    actions = [Pop]

    def check_pop(self, state: State, action: Pop, refuse: Refuse) -> None:
        self.check_mover(state, action.player, refuse)
        if not 0 <= action.column < state.game.layout.columns:
            refuse(ErrorCode.BAD_COLUMN)
            return
        # A pop that names the wrong player may be judged as that player's or as the mover's.
        is_out_of_turn = action.player not in (None, state.turn)
        if not state.turn or is_out_of_turn or state.control[action.column] != LETTER[state.turn]:
            refuse(ErrorCode.NOT_YOUR_DISC)

    def play_pop(self, step: Step, action: Pop) -> None:
        step.events.append(Event.POPPED)
        step.state = remove_disc(record_move(step.state, step.mover), action.column)
        if step.state.game.settings.moves.popped == "returned":
            step.state = resupply(step.state, step.mover, +1)

    def can_move(self, state: State, player: Player) -> bool:
        return super().can_move(state, player) or bool(poppable(state, player))

    def has_run_out(self, state: State) -> bool:
        """Tell whether play is over. A setting may end it at a full grid, though pops remain."""
        is_drawn = state.game.settings.draws.full_board == "draw" and is_full(state)
        return is_drawn or super().has_run_out(state)


def poppable(state: State, player: Player) -> list[int]:
    """Return the columns whose bottom disc is the player's."""
    bottom_row, letter = state.control[: state.game.layout.columns], LETTER[player]
    return [column for column, owner in enumerate(bottom_row) if owner == letter]
