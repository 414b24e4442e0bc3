"""These passes shrink a game in which Power Checkers are dropped."""

from collections.abc import Iterator
from itertools import product

from msgspec.structs import replace

from c4conformance.case import Case
from c4conformance.families.grid import shrinking as grid
from c4conformance.search.shrinker import Shrinker
from c4reference.actions import Choose, Drop, DropPower
from c4reference.game import apply, start

_MAX_TURNS = 4  # At most this many of a game's last turns are kept.


def rebuild(shrinker: Shrinker) -> None:
    """Try the last turns alone or after a disc or two, and then the passes of any grid."""
    shrinker.exhaust(_last_turns)
    grid.rebuild(shrinker)
    shrinker.exhaust(_with_a_plain_disc)


def repairs(shrinker: Shrinker, case: Case) -> Iterator[Case]:
    """Yield one repair: the game with every action made by the player whose turn it is."""
    state = start(case.edition, **case.options)
    actions = []
    for action in case.actions:
        if isinstance(action, Choose):
            action = replace(action, player=state.turn or action.player)
        elif isinstance(action, Drop | DropPower):
            action = replace(action, player=None)
        actions.append(action)
        state = apply(state, action).state
    yield case.with_actions(actions)


def _last_turns(shrinker: Shrinker) -> Iterator[Case]:
    """Play only the last few turns, after up to two drops in the columns that those turns use."""
    case, trace = shrinker.best.case, shrinker.best.trace
    turn_starts = [number for number, step in enumerate(trace[:-1]) if not step.state.pending]
    for number in reversed(turn_starts[-_MAX_TURNS:]):
        tail = case.actions[number:]
        columns = {action.target.column or 0 for action in tail}
        drops = [Drop(column) for column in sorted({0, *columns})[:4]]
        for count in range(3):
            for head in product(drops, repeat=count):
                yield case.with_actions((*head, *tail))
                yield from repairs(shrinker, case.with_actions((*head, *tail)))


def _with_a_plain_disc(shrinker: Shrinker) -> Iterator[Case]:
    """Replace one Power Checker with a plain disc. Delete the next action, or else keep it."""
    case = shrinker.best.case
    yield from repairs(shrinker, case)
    for number, action in enumerate(case.actions):
        if isinstance(action, DropPower):
            for rest in (case.actions[number + 2 :], case.actions[number + 1 :]):
                yield case.with_actions((*case.actions[:number], Drop(action.column), *rest))
