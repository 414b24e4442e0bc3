"""These mechanics change how a game on a grid begins, and how many moves a turn has."""

from collections.abc import Sequence

from c4reference.events import ErrorCode, Event
from c4reference.mechanics.base import Mechanic, Refuse
from c4reference.mechanics.drop import checked_columns
from c4reference.model import BLOCKED, Game, State, Step
from c4reference.names import column_name, parse_column, parse_space
from c4reference.settings import Turns


class PreparedGrid(Mechanic, moves_discs=False):
    """The grid begins with discs in it."""

    enabled_by = ["board.setup"]

    def first_board(self, game: Game) -> str:
        control = list(super().first_board(game))
        for column, discs in game.settings.board.setup.items():
            for row, disc in enumerate(discs):
                control[game.layout.index((parse_column(column), row))] = disc
        return "".join(control)


class BlockedSpaces(Mechanic, moves_discs=False):
    """Some spaces never hold a disc. They are not free, so a dropped disc falls past them."""

    enabled_by = ["board.blocked"]

    def first_board(self, game: Game) -> str:
        control = list(super().first_board(game))
        for space in game.settings.board.blocked:
            control[game.layout.index(parse_space(space))] = BLOCKED
        return "".join(control)

    def open_columns(self, state: State) -> Sequence[int]:
        return checked_columns(state)


class BarredColumns(Mechanic, moves_discs=False):
    """Some columns are closed to the first disc of a game."""

    enabled_by = ["turns.barred"]

    def check_column(self, state: State, column: int, refuse: Refuse) -> None:
        if is_barred(state, column):
            refuse(ErrorCode.BARRED_COLUMN)

    def open_columns(self, state: State) -> Sequence[int]:
        return checked_columns(state)


def is_barred(state: State, column: int) -> bool:
    return not state.moves_made and column_name(column) in state.game.settings.turns.barred


class LongTurns(Mechanic, moves_discs=False):
    """A turn has several moves. It ends early if its player cannot move."""

    enabled_by = ["turns.moves", "turns.opening"]

    def pass_turn(self, step: Step) -> None:
        state = step.state
        is_midway = not ends_turn(state.game.settings.turns, state.moves_made)
        if state.turn and is_midway and self.can_move(state, step.mover):
            step.events.append(Event.TURN_GOES_ON)
        else:
            super().pass_turn(step)


def ends_turn(rules: Turns, move_number: int) -> bool:
    """Tell whether the move of this number, counted from 1, is the last of its turn."""
    after_first_turn = move_number - (rules.opening or rules.moves)
    return after_first_turn >= 0 and after_first_turn % rules.moves == 0
