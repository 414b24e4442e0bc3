"""A Move is one action of a game with its outcome, which the other modules put into words."""

from collections.abc import Sequence
from typing import NamedTuple

from c4conformance.case import Trace
from c4reference.actions import Action, Player
from c4reference.events import ErrorCode, Event
from c4reference.model import Outcome, State


class Move(NamedTuple):
    """A Move holds one action, the state before it, and what came of it."""

    before: State
    action: Action
    outcome: Outcome
    last: Outcome
    """This is the latest earlier outcome that changed the state, and so produced `before`."""

    @classmethod
    def at(cls, actions: Sequence[Action], trace: Trace, number: int) -> "Move":
        """Return a game's move of this number, counted from 1."""
        last = number - 1
        while last and not trace[last].ok and Event.FORFEIT not in trace[last].events:
            last -= 1
        return cls(trace[number - 1].state, actions[number - 1], trace[number], trace[last])

    @property
    def mover(self) -> Player:
        return self.action.player or self.before.turn or self.before.starter


def main_error(outcome: Outcome) -> ErrorCode:
    """Pick the one error to explain. "No pop is allowed now" outranks "not your disc"."""
    if outcome.errors[0] is ErrorCode.NOT_YOUR_DISC:
        for error in (ErrorCode.STILL_FILLING, ErrorCode.DROP_OWED):
            if error in outcome.errors:
                return error
    return outcome.errors[0]


def contest_name(state: State, whole: bool) -> str:
    """Return the edition's word for the whole contest if `whole` is true, or else for one round."""
    if state.game.settings.rounds.best_of:
        return "match" if whole else "game"
    return "game" if whole else "round"
