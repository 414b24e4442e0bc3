"""A player drops a disc into a column, and it falls to the lowest free space."""

from collections.abc import Sequence
from functools import cache, lru_cache

from c4reference.events import ErrorCode, Event
from c4reference.mechanics.action import BaseAction, mover_name
from c4reference.mechanics.base import Mechanic, Refuse
from c4reference.mechanics.pieces import free_row, has_pieces, landing_index, play_disc
from c4reference.model import NOBODY, State, Step
from c4reference.names import Player, column_name, space_name


class Drop(BaseAction, frozen=True):
    """Drop a disc into a column."""

    column: int
    player: Player | None = None
    row: int | None = None

    @classmethod
    def candidates(cls, state: State) -> Sequence["Drop"]:
        return _drops_into(state.game.layout.columns)

    def describe(self, before: State) -> tuple[str, str]:
        who = mover_name(self.player, before)
        if self.row is not None:
            return who, f"drop a disc to {space_name((self.column, self.row))}"
        return who, f"drop a disc into column {column_name(self.column)}"


class Dropping(Mechanic, moves_discs=False):
    """A player with a disc may drop it into any column that has room."""

    enabled_by = ["moves.drop"]
    actions = [Drop]
    shows = ["legal"]

    def check_drop(self, state: State, action: Drop, refuse: Refuse) -> None:
        self.check_mover(state, action.player, refuse)
        self.check_disc(state, action, refuse)
        if not 0 <= action.column < state.game.layout.columns:
            refuse(ErrorCode.BAD_COLUMN)
            return
        row = free_row(state, action.column)
        if row == state.game.layout.rows:
            refuse(ErrorCode.COLUMN_FULL)
        self.check_column(state, action.column, refuse)
        if action.row is not None and action.row > row:
            refuse(ErrorCode.UNSUPPORTED_SPACE)
        if action.row is not None and action.row < row:
            refuse(ErrorCode.SPACE_TAKEN)

    def check_disc(self, state: State, action: Drop, refuse: Refuse) -> None:
        """Check that the mover has a disc that may be dropped."""
        if state.turn and not has_pieces(state, state.turn):
            refuse(ErrorCode.NO_SUCH_CHECKER)

    def play_drop(self, step: Step, action: Drop) -> None:
        step.events.append(Event.DROPPED)
        step.near = landing_index(step.state, action.column)
        step.state = play_disc(step.state, step.mover, step.near)

    def open_columns(self, state: State) -> Sequence[int]:
        """Return the columns that accept a drop, by a fast path that knows only the checks above.

        A mechanic that adds a check overrides this, and returns `checked_columns`.
        """
        if state.turn is None or state.release_open or not has_pieces(state, state.turn):
            return ()
        return _columns_with_room(state.control[-state.game.layout.columns :])


def checked_columns(state: State) -> list[int]:
    """Return the columns that accept a drop, by checking a drop into each."""
    check = state.game.phases.check
    return [move.column for move in Drop.candidates(state) if not check(state, move)]


@cache
def _drops_into(columns: int) -> tuple[Drop, ...]:
    return tuple(map(Drop, range(columns)))


@lru_cache(maxsize=4096)
def _columns_with_room(top_row: str) -> tuple[int, ...]:
    return tuple(column for column, owner in enumerate(top_row) if owner == NOBODY)
