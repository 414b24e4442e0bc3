"""When a drop fills the bottom row, that row is taken out and every other disc falls by one.

A line that the drop makes comes first. The cleared discs go back to their owners, so the grid
never fills: a game is drawn when a position occurs for the third time.
"""

from msgspec.structs import replace

from c4reference.events import Event
from c4reference.mechanics.claims import REPETITIONS, occurrences
from c4reference.mechanics.lines import find_lines
from c4reference.mechanics.pieces import resupply
from c4reference.mechanics.services import Undo, Undoing
from c4reference.model import LETTER, NOBODY, State, Step
from c4reference.names import PLAYERS


class RowClearing(Undoing):
    """A full bottom row is cleared before lines are judged, and an undo puts it back."""

    enabled_by = ["board.clears_bottom_row"]

    def resolve(self, step: Step) -> None:
        state, columns = step.state, step.state.game.layout.columns
        bottom_row = state.control[:columns]
        if NOBODY in bottom_row:
            return
        if find_lines(state, step.near):
            step.events.append(Event.ROW_SPARED)
            return
        step.events.append(Event.ROW_CLEARED)
        step.state = replace(
            _hand_back(state, bottom_row, +1),
            stacks=state.stacks[columns:] + ("",) * columns,
            control=state.control[columns:] + NOBODY * columns,
        )
        step.near = None  # Look everywhere: a run that was too long to be exact may now be a line.

    def judge_draw(self, step: Step) -> None:
        if occurrences(step.state) >= REPETITIONS:
            step.events.append(Event.REPEATED)
            self.run_out(step)
        super().judge_draw(step)

    def play_undo(self, step: Step, action: Undo) -> None:
        """Put a cleared row back, and then take back the disc that filled it."""
        state, columns = step.state, step.state.game.layout.columns
        earlier, mover = state.history[-1]
        # A drop leaves fewer empty spaces than before, unless it has cleared a row.
        if state.control.count(NOBODY) >= earlier.count(NOBODY):
            step.events.append(Event.ROW_RESTORED)
            bottom_row = earlier[:columns].replace(NOBODY, LETTER[mover])
            state = _hand_back(state, bottom_row, -1)
            step.state = replace(state, control=bottom_row + earlier[columns:])
        super().play_undo(step, action)


def _hand_back(state: State, discs: str, sign: int) -> State:
    """Give each of these discs to its owner or, with a sign of -1, take it from them."""
    for player in PLAYERS:
        state = resupply(state, player, sign * discs.count(LETTER[player]))
    return state
