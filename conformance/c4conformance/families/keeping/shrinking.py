"""These passes shrink a game in which discs are kept.

No pop comes before the grid is full, so the shortest game fills it with the discs that matter
already in their places, and goes straight on to the last few actions.
"""

from collections.abc import Iterator
from itertools import product

from c4conformance.case import Case
from c4conformance.families.keeping.builder import Wanted, discs_of, drops_for, streak
from c4conformance.search.options import setting_to
from c4conformance.search.shrinker import Shrinker
from c4reference.actions import OPPONENT, Action, Drop, Pop
from c4reference.events import Event
from c4reference.game import start
from c4reference.mechanics.lines import lines_through
from c4reference.model import State

_MAX_TURNS = 6  # At most this many of a game's last turns are kept.
_TRIES = 3  # Attempts at each grid, since its random discs may spoil one.


def rebuild(shrinker: Shrinker) -> None:
    shrinker.exhaust(_last_turns)
    shrinker.improve(_while_filling(shrinker))
    shrinker.improve(_after_a_streak(shrinker))


def _last_turns(shrinker: Shrinker) -> Iterator[Case | None]:
    """Fill the grid as it stood a few turns before the end, and play those turns."""
    case, trace = shrinker.best.case, shrinker.best.trace
    filled_at = next((n for n, step in enumerate(trace) if Event.FILLED in step.events), len(trace))
    turn_starts = [n for n in range(filled_at, len(case.actions)) if trace[n].state.held is None]
    for number in reversed(turn_starts[-_MAX_TURNS:]):
        state, tail = trace[number].state, case.actions[number:]
        for wanted in _growing_regions(state, tail):
            for _ in range(_TRIES):
                yield _fill_then_play(shrinker, state, wanted, tail)


def _after_a_streak(shrinker: Shrinker) -> Iterator[Case | None]:
    """Keep 1, 2, ... discs in one turn, for a bug that depends on how many have been kept."""
    before, after = shrinker.best.before, shrinker.best.outcome.state
    mover = before.turn
    if mover is None:
        return
    for keeps, ends_bare in product(range(1, after.side(mover).kept + 1), (False, True)):
        for _ in range(_TRIES):
            plan = streak(before.game, mover, keeps, ends_bare, shrinker.rng)
            if plan:
                yield _fill_then_play(shrinker, before, plan[0], tuple(plan[1]))


def _growing_regions(state: State, tail: tuple[Action, ...]) -> Iterator[Wanted]:
    """Yield growing regions: the popped discs' lines, their columns, the bottom row, the grid."""
    discs, layout = discs_of(state), state.game.layout
    popped = {pop.column for pop in tail if isinstance(pop, Pop) and (pop.column, 0) in discs}
    lines = (line for column in popped for line in lines_through(state, column))
    spaces = {(column, 0) for column in popped}
    spaces |= {layout.space(index) for line in lines for index in line.spaces}
    columns = spaces | {space for space in discs if space[0] in popped}
    bottom = columns | {space for space in discs if space[1] == 0}
    for region in (spaces, columns, bottom, discs):
        yield {space: discs[space] for space in region}


def _fill_then_play(
    shrinker: Shrinker, state: State, wanted: Wanted, tail: tuple[Action, ...]
) -> Case | None:
    """Build a game that fills the grid as wanted and then plays `tail`. The mover starts it."""
    scope, case = shrinker.scope, shrinker.best.case
    starter = setting_to(scope, state.turn or state.starter, "turns", "first")
    for fill_option in ({}, setting_to(scope, "any_column", "keeping", "fill")):
        changed = case.with_options(starter | fill_option)
        empty = start(case.edition, **changed.options)
        if state.turn not in (None, empty.starter):  # The mover cannot start, so swap colours.
            wanted = {space: OPPONENT[owner] for space, owner in wanted.items()}
            state = empty
        drops = drops_for(empty, wanted, shrinker.rng)
        if drops:
            return changed.with_actions((*drops, *tail))
    return None


def _while_filling(shrinker: Shrinker) -> Iterator[Case]:
    """Try the last action after 0, 1, 2, ... drops, up to two rows, and then on a full grid."""
    case, layout = shrinker.best.case, shrinker.best.before.game.layout
    drops = [Drop(number % layout.columns) for number in range(layout.size)]
    for number in (*range(min(layout.size, 2 * layout.columns)), layout.size):
        yield case.with_actions((*drops[:number], *case.actions[-1:]))


def without_a_turn(shrinker: Shrinker) -> Iterator[Case]:
    """Yield the game without the actions from one pop up to a later pop."""
    case = shrinker.best.case
    pops = [number for number, action in enumerate(case.actions) if isinstance(action, Pop)]
    for index, first in enumerate(pops):
        for last in pops[index + 1 : index + 1 + _MAX_TURNS]:
            yield case.with_actions((*case.actions[:first], *case.actions[last:]))
