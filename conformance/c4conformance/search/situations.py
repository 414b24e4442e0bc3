"""Find games that end in a named situation, or that go on from a given position."""

import heapq
from collections.abc import Iterator
from itertools import count
from random import Random

from msgspec.structs import replace

from c4conformance.case import Case
from c4conformance.families import family_of
from c4conformance.scope import Scope, Script, Walk
from c4conformance.search.options import setting_to
from c4conformance.search.situation_kit import Situation
from c4conformance.search.steering import any_style
from c4conformance.search.sweep import Context, Sweep, Walks
from c4reference.actions import Action, Drop, Pop
from c4reference.edition import Edition, Options
from c4reference.game import apply, start
from c4reference.legal import candidates

_IDLE_STEP_LIMIT = 5_000
"""After this many steps without a new game, a sweep is taken to have no more."""


def situations_of(edition: Edition, fixed_options: Options) -> dict[str, Situation]:
    """Return the situations that the edition's settings allow. A small board may lack some."""
    game = start(edition, **fixed_options).game
    return {situation.name: situation for situation in family_of(game.settings).situations(game)}


def narrowed(scope: Scope, situation: Situation) -> Scope:
    """Return the smallest scope in which the situation can occur."""
    options = dict(scope.usual)
    for path, value in situation.settings:
        options |= setting_to(scope, value, *path)
    return replace(
        scope,
        values={name: (value,) for name, value in options.items()},
        features=scope.features & situation.features,
        level=scope.level if situation.is_illegal else "play",
    )


def games_in(scope: Scope, situation: Situation, seed: int) -> Iterator[Script]:
    """Yield different games whose last step is in the situation, until no more can be found.

    Every sweep is a source. The next to be tried is the one with the fewest steps since its last
    find.
    """
    scope = narrowed(scope, situation)
    game = start(scope.edition, **scope.usual).game
    sweeps = (*family_of(game.settings).sweeps, _STEERED)
    purpose = f"{seed} {scope.edition.name} {situation.name}"
    sources = [_repeat_sweep(scope, sweep, purpose) for sweep in sweeps if sweep.suits(scope, game)]
    queue = [(0, number) for number in range(len(sources))]
    seen: set[tuple[Action, ...]] = set()
    spent, idle_limit = 0, _IDLE_STEP_LIMIT
    while queue[0][0] < idle_limit:
        idle, number = heapq.heappop(queue)
        walk = next(sources[number])
        cost = len(walk.trace) if walk else 2 * game.layout.size
        spent += cost
        script = ending_in(walk.script(situation.name), situation) if walk else None
        if script and script.case.actions not in seen:
            seen.add(script.case.actions)
            # The rarer the finds so far, the longer the next is worth waiting for.
            idle, idle_limit = 0, _IDLE_STEP_LIMIT + 20 * spent // (len(seen) + 20)
            yield script
        heapq.heappush(queue, (idle + cost, number))


def _steered(context: Context) -> Walks:
    steer = family_of(context.game.settings).steer
    yield steer(context.walk(), any_style(context.rng), context.rng)


_STEERED = Sweep("steered", 1, _steered)


def _repeat_sweep(scope: Scope, sweep: Sweep, purpose: str) -> Walks:
    """Run a sweep again and again, with another seed each time."""
    for lap in count():
        walk = None
        for walk in sweep.walks(Context(scope, {}, Random(f"{purpose} {sweep.name} {lap}"))):
            yield walk
        if walk is None:
            yield None  # A sweep with nothing to offer must still use up its idle steps.


def ending_in(script: Script, situation: Situation, first: int = 0) -> Script | None:
    """Cut the game at its first step in the situation, looking from the step `first` on."""
    for step, outcome in enumerate(script.trace[first:], first):
        if situation.holds(outcome):
            return script.until(step)
    return None


def next_actions(scope: Scope, position: Case) -> Iterator[Script]:
    """Yield the position followed by each move, legal or not, even into a column off the grid."""
    state = _walk_to(scope, position).state
    edges = (-1, state.game.layout.columns)
    for action in (*candidates(state), *map(Drop, edges), *map(Pop, edges)):
        walk = _walk_to(scope, position)
        if action.type in state.game.action_types and walk.send(action):
            yield walk.script("next action")


def games_from(scope: Scope, position: Case, seed: int) -> Iterator[Script]:
    """Yield the position with each next action, and then endless steered games from it."""
    yield from next_actions(scope, position)
    rng = Random(f"{seed} {scope.edition.name} continuations")
    while True:
        walk, style = _walk_to(scope, position), any_style(rng)
        style = replace(style, length=len(position.actions) + style.length)
        yield family_of(walk.game.settings).steer(walk, style, rng).script("continuation")


def _walk_to(scope: Scope, position: Case) -> Walk:
    """Play the position, whatever features it takes. Only what follows keeps to the scope."""
    walk = Walk(scope, {**position.options, **scope.usual})
    for action in position.actions:
        walk.take(action, apply(walk.state, action))
    return walk
