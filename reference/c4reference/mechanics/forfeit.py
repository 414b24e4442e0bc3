"""This mechanic lets an illegal move lose the game, as it may where programs play each other."""

from msgspec.structs import replace

from c4reference.events import ErrorCode, Event
from c4reference.mechanics.action import BaseAction
from c4reference.mechanics.base import Mechanic
from c4reference.mechanics.drop import Drop
from c4reference.mechanics.swap import Swap
from c4reference.model import State, Step
from c4reference.names import OPPONENT


class Forfeits(Mechanic, moves_discs=False):
    """A drop or a swap loses the game if its only error is one that the settings punish."""

    enabled_by = ["faults"]

    def penalise(self, step: Step) -> None:
        offender = step.state.turn
        if offender and len(step.errors) == 1 and forfeits(step.state, step.action, step.errors[0]):
            step.events.append(Event.FORFEIT)
            step.state = replace(step.state, forfeited=True)
            self.end_round(step, OPPONENT[offender])


def forfeits(state: State, action: BaseAction, error: ErrorCode) -> bool:
    """Tell whether this error, if it were the action's only one, would lose the game."""
    if state.round_result or not isinstance(action, Drop | Swap):
        return False
    return state.game.settings.faults.penalty(error) == "forfeit"
