"""This module answers what may be played in a state, without playing it."""

from c4reference.actions import Action
from c4reference.events import ErrorCode
from c4reference.model import State


def error_codes(state: State, action: Action) -> tuple[ErrorCode, ...]:
    """Return the codes that would refuse an action, the most relevant first; none if legal."""
    return state.game.phases.check(state, action)


def legal_actions(state: State) -> list[Action]:
    """Return every move that would be accepted now. A launch is listed once for each place to land.

    Optional actions, such as undo or opening the release bar, are not moves and are not listed.
    """
    check = state.game.phases.check
    return [action for action in candidates(state) if not check(state, action)]


def candidates(state: State) -> list[Action]:
    """Return the moves that might be legal, in a fixed order on which seeded games depend."""
    moves: list[Action] = []
    for action_class in state.game.phases.action_classes:
        moves += action_class.candidates(state)
    if state.game.settings.on_trays:  # Both players may have moves here: list red's first.
        moves.sort(key=lambda move: move.player == "yellow")
    return moves
