"""A player wins by keeping discs.

First the players fill the grid. Then they pop. A popped disc that was in a line is kept, and its
player pops again. Any other goes back in at the top of another column. Lines win nothing else.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from c4reference.events import ErrorCode, Event
from c4reference.mechanics.action import BaseAction
from c4reference.mechanics.base import Refuse
from c4reference.mechanics.drop import Drop, Dropping, checked_columns
from c4reference.mechanics.lines import lines_through
from c4reference.mechanics.pieces import free_row, has_pieces, landing_index, restack, resupply
from c4reference.mechanics.pop import Pop, Popping, poppable
from c4reference.model import LETTER, NOBODY, Owed, State, Step
from c4reference.names import OPPONENT, Player, column_name


class Keeping(Popping, Dropping):
    """Drops fill the grid or put a disc back, and enough kept discs win."""

    enabled_by = ["keeping.target"]
    shows = ["kept"]
    hides = ["winning_spaces"]

    def check_disc(self, state: State, action: Drop, refuse: Refuse) -> None:
        layout, column = state.game.layout, action.column
        if state.owed:
            if column == state.held and _has_room_elsewhere(state, column):
                refuse(ErrorCode.SAME_COLUMN)
        elif not is_filling(state) or not has_pieces(state, _filling_colour(state)):
            refuse(ErrorCode.NO_SUCH_CHECKER)
        elif state.game.settings.keeping.fill == "by_rows" and 0 <= column < layout.columns:
            lowest_free_row = state.control.find(NOBODY) // layout.columns
            if free_row(state, column) > lowest_free_row:
                refuse(ErrorCode.ROW_UNFINISHED)

    def open_columns(self, state: State) -> Sequence[int]:
        if state.owed or is_filling(state):
            return checked_columns(state)
        return ()

    def check_pop(self, state: State, action: Pop, refuse: Refuse) -> None:
        super().check_pop(state, action, refuse)
        if is_filling(state):
            refuse(ErrorCode.STILL_FILLING)
        elif state.owed:
            refuse(ErrorCode.DROP_OWED)
        elif state.turn and state.game.settings.keeping.take == "required":
            waiting = keepable(state, state.turn)
            if waiting and action.column not in waiting:
                refuse(ErrorCode.LINE_WAITING)

    def play_drop(self, step: Step, action: Drop) -> None:
        """Fill the grid, or put a popped disc back. Neither can repeat, so skip the history."""
        state = step.state
        if state.owed:
            step.events += [Event.DROPPED, Event.PUT_BACK]
            colour = step.mover
        else:
            step.events += [Event.DROPPED, Event.FILLING]
            colour = _filling_colour(state)
        step.near = landing_index(state, action.column)
        state = restack(resupply(state, colour, -1), {step.near: LETTER[colour]})
        step.state = replace(
            state,
            moves_made=state.moves_made + 1,
            last_mover=step.mover,
            owed=None,
            is_filled=state.is_filled or NOBODY not in state.control,
        )

    def play_pop(self, step: Step, action: Pop) -> None:
        """Keep the disc if it was in a line before the column fell. Otherwise it must go back."""
        super().play_pop(step, action)
        mover, side = step.mover, step.before.side(step.mover)
        if lines_through(step.before, action.column):
            step.events.append(Event.KEPT)
            step.state = step.state.with_side(mover, kept=side.kept + 1, supply=side.supply)
        else:
            step.events.append(Event.HELD)
            owed = Owed("put_back", mover, step.state.game.kinds[0], action.column)
            step.state = replace(step.state, owed=owed)

    def judge_lines(self, step: Step) -> None:
        """End the round if the mover has kept enough discs."""
        target = step.state.game.settings.keeping.target
        if Event.KEPT in step.events and step.state.side(step.mover).kept == target:
            step.events.append(Event.ENOUGH_KEPT)
            self.end_round(step, step.mover)

    def pass_turn(self, step: Step) -> None:
        if step.state.round_result or step.state.owed:
            return
        if Event.KEPT in step.events:
            _offer_pop(step, step.mover)
        elif Event.PUT_BACK in step.events:
            _offer_pop(step, OPPONENT[step.mover])
        elif step.state.is_filled:
            step.events.append(Event.FILLED)
            _offer_pop(step, step.state.starter)
        else:
            step.events.append(Event.TURN_PASSED)
            step.state = replace(step.state, turn=OPPONENT[step.mover])

    def describe(self, before: State, action: BaseAction) -> tuple[str, str]:
        who, words = action.describe(before)
        if before.owed and isinstance(action, Drop) and action.row is None:
            return who, f"put the disc back into column {column_name(action.column)}"
        return who, words


def is_filling(state: State) -> bool:
    """Tell whether the players are still filling the grid, before any disc is popped."""
    return not state.is_filled


def keepable(state: State, player: Player) -> list[int]:
    """Return the columns whose bottom disc is the player's, and is in a line."""
    return [column for column in poppable(state, player) if lines_through(state, column)]


def _filling_colour(state: State) -> Player:
    """Return whose disc the mover drops while the grid is filled."""
    mover = state.turn or state.starter
    return mover if state.game.settings.keeping.fill_with == "own" else OPPONENT[mover]


def _has_room_elsewhere(state: State, column: int) -> bool:
    top_row = state.control[-state.game.layout.columns :]
    return NOBODY in top_row[:column] + top_row[column + 1 :]


def _offer_pop(step: Step, player: Player) -> None:
    """Give the turn to a player or, if they have no disc in the bottom row, to the other."""
    if not poppable(step.state, player):
        step.events.append(Event.NOTHING_TO_POP)
        player = OPPONENT[player]
    step.events.append(Event.POPS_AGAIN if player == step.mover else Event.TURN_PASSED)
    step.state = replace(step.state, turn=player)
