"""A full grid, or a position that occurs for the third time, may draw or let a draw be claimed."""

from c4reference.events import ErrorCode, Event
from c4reference.mechanics.action import BaseAction, mover_name
from c4reference.mechanics.base import Mechanic, Refuse
from c4reference.mechanics.pieces import is_full
from c4reference.model import State, Step
from c4reference.names import Player
from c4reference.settings import Settings

REPETITIONS = 3


class ClaimDraw(BaseAction, frozen=True):
    """Take a draw that the rules offer."""

    player: Player | None = None

    is_move = False

    def describe(self, before: State) -> tuple[str, str]:
        return mover_name(self.player, before), "claim a draw"


class DrawClaims(Mechanic, moves_discs=False):
    """The player to move may claim a draw that is on offer. A repetition may also draw at once."""

    actions = [ClaimDraw]

    @classmethod
    def is_in_force(cls, settings: Settings) -> bool:
        # Any game with pops has the action, so that no option decides whether it exists.
        draws = settings.draws
        return settings.moves.pop or "claim" in (draws.full_board, draws.repetition)

    def check_claim_draw(self, state: State, action: ClaimDraw, refuse: Refuse) -> None:
        self.check_mover(state, action.player, refuse)
        if state.round_result or not may_claim(state):
            refuse(ErrorCode.NO_DRAW_TO_CLAIM)

    def play_claim_draw(self, step: Step, action: ClaimDraw) -> None:
        step.events.append(Event.DRAW_CLAIMED)
        self.end_round(step, "draw")

    def judge_draw(self, step: Step) -> None:
        if occurrences(step.state) >= REPETITIONS:
            step.events.append(Event.REPEATED)
            if step.state.game.settings.draws.repetition == "draw":
                self.run_out(step)
        super().judge_draw(step)


def may_claim(state: State) -> bool:
    """Tell whether the rules offer a draw to the player to move."""
    draws = state.game.settings.draws
    if draws.full_board == "claim" and is_full(state):
        return True
    return draws.repetition == "claim" and occurrences(state) >= REPETITIONS


def occurrences(state: State) -> int:
    """Count how often this board has occurred with this player to move, now included."""
    if state.turn is None:
        return 1
    return state.history.count((state.control, state.turn)) + 1
