"""This module lists the actions that suit a state, by kind, for Hypothesis to choose from."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from random import Random

from c4conformance.families import family_of
from c4conformance.scope import Scope
from c4conformance.search.patterns import runs
from c4reference import actions
from c4reference.actions import OPPONENT, PLAYERS, Action, Drop, Launch, Place, Player
from c4reference.game import apply
from c4reference.legal import legal_actions
from c4reference.mechanics.load import load_of
from c4reference.model import LETTER, NOBODY, State

_OF_FEATURES: tuple[Action, ...] = (
    *(actions.Undo(), actions.OpenRelease(), actions.LockRelease(), actions.Redo()),
    *(actions.Suggest(), actions.Copy(), actions.Another(), actions.Switch()),
)


@lru_cache(maxsize=2048)  # Shrinking revisits the same states many times.
def moves(state: State) -> list[list[Action]]:
    """Return the legal moves by type, so that a call is not lost among a hundred launches.

    Moves that extend a line are listed again as extra groups, or few games would have a line.
    """
    by_type = defaultdict[str, list[Action]](list)
    for action in legal_actions(state):
        by_type[action.type].append(action)
    wanted = {player: _line_gaps(state, player) for player in PLAYERS}
    building = []
    for action in chain(*by_type.values()):
        if _extends_line(state, action, wanted[action.player or state.turn or state.starter]):
            building.append(action)
    kinds = list(by_type.values())
    if building:
        kinds += [building] * len(by_type)
    return kinds


def of_features(scope: Scope, state: State) -> list[Action]:
    """Return the legal actions of the features that the engine declares."""
    declared = [action for action in _OF_FEATURES if action.type in state.game.action_types]
    if "load" in scope.features and not state.result:
        declared.append(load_of(state))
    return _filter_sendable(scope, state, declared, ok=True)


def illegal(scope: Scope, state: State, rng: Random) -> list[Action]:
    """Return one or two illegal actions of each kind."""
    groups = family_of(state.game.settings).probes.groups(scope, state, rng)
    some = (action for group in groups for action in rng.sample(group, min(2, len(group))))
    return _filter_sendable(scope, state, some, ok=False)


def _filter_sendable(scope: Scope, state: State, tried: Iterable[Action], ok: bool) -> list[Action]:
    sendable = []
    for action in tried:
        outcome = apply(state, action)
        if outcome.ok == ok and not scope.obstacle_to(state, action, outcome):
            sendable.append(action)
    return sendable


def _line_gaps(state: State, player: Player) -> set[int]:
    """Return the free spaces of the player's fullest line that is still open."""
    layout, own, opposing = state.game.layout, LETTER[player], LETTER[OPPONENT[player]]
    best, most = [], 0
    for surface in layout.surfaces:
        for _, run in runs(state.game, state.game.settings.lines.length):
            spaces = [layout.index(space, surface) for space in run]
            owners = [state.control[index] for index in spaces]
            if opposing not in owners and owners.count(own) > most:
                best, most = spaces, owners.count(own)
    return {index for index in best if state.control[index] == NOBODY}


def _extends_line(state: State, action: Action, wanted: set[int]) -> bool:
    """Say whether a move puts a plain piece in a wanted space, or under one."""
    layout = state.game.layout
    match action:
        case Drop():
            return any(index % layout.columns == action.column for index in wanted)
        case Place():
            return action.flip is None and layout.index(action.space) in wanted
        case Launch() if action.space and action.checker == state.game.kinds[0]:
            return layout.index(action.space, action.tray) in wanted
    return False
