"""The features of a game say what it tests, and `cover` picks the games that test the most.

In this module a feature is a unit of coverage, and not an engine's feature such as undo. It is an
uncommon event paired with one circumstance of its step: another such event in it or before it, how
the last round ended, an option's value, the player, the score, and so on.
"""

import heapq
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence, Set
from functools import lru_cache
from itertools import product

from c4conformance.scope import Script
from c4reference.actions import Action
from c4reference.events import AnyEvent, Event
from c4reference.model import NOBODY, Outcome, State

_COMMON = 0.1  # An event in more than this fraction of steps meets every circumstance anyway.
_FRESH_STARTS = frozenset({Event.ROUND_STARTED, Event.RELEASE_OPENED})
_LATE_ROUND = 5  # This round and all later ones count as one circumstance.
_SOME_ROOM = 2  # This many free spaces and any more count as one circumstance.


def common_events(scripts: Iterable[Script]) -> frozenset[AnyEvent]:
    """Return the events that more than a tenth of these games' steps have."""
    kinds = Counter[tuple[AnyEvent, ...]]()
    for script in scripts:
        kinds.update(script.events)
    counts = Counter[AnyEvent]()
    for kind, count in kinds.items():
        counts.update(dict.fromkeys(kind, count))
    threshold = _COMMON * kinds.total()
    return frozenset(event for event, count in counts.items() if count > threshold)


def features(script: Script, common: frozenset[AnyEvent] = frozenset()) -> set[Hashable]:
    """Return each pair of an event and a circumstance in a game, but for the `common` events."""
    found: set[Hashable] = set()
    options = [f"{name}={value}" for name, value in script.case.options.items()]
    this_round: set[str] = set()
    just_before: Sequence[str] = ()
    last_round: Sequence[str] = ()
    ending: Sequence[str] = ()
    for before, action, outcome in script.moves():
        events = _without(outcome.events, common)
        if events:
            if not _FRESH_STARTS.isdisjoint(events):
                this_round, last_round = set(), ending
            history = (*just_before, *this_round, *last_round)
            now = (*events, *options, *history, *circumstances(before, action, outcome))
            found.update(product(events, now))
            if outcome.state is not before:
                this_round.update(_labelled("since", events))
            if outcome.state.round_result and not before.round_result:
                ending = _labelled("after a round with", events)
        if outcome.ok:
            just_before = _labelled("just after", events)
    return found


def circumstances(before: State, action: Action, outcome: Outcome) -> list[str]:
    """Return what else is true of a step, beside its events."""
    after = outcome.state
    return [
        f"action {action.type}",
        f"player {action.player or before.turn}",
        f"round {min(before.round, _LATE_ROUND)}",
        f"score {before.red.score} {before.yellow.score}",
        f"room {min(before.control.count(NOBODY), _SOME_ROOM)}",
        f"in hand {any(after.red.supply)} {any(after.yellow.supply)}",
        f"round won by {after.round_result}",
        f"game won by {after.result}",
    ]


@lru_cache(maxsize=4096)
def _without(events: tuple[AnyEvent, ...], common: frozenset[AnyEvent]) -> tuple[AnyEvent, ...]:
    return tuple(event for event in events if event not in common)


@lru_cache(maxsize=4096)
def _labelled(label: str, events: tuple[AnyEvent, ...]) -> tuple[str, ...]:
    return tuple(f"{label} {event}" for event in events)


def cover(
    candidates: Sequence[Set[Hashable]],
    costs: Sequence[int],
    budget: float = float("inf"),
    seen: Iterable[Hashable] = (),
    worth: Sequence[int] = (1,),
) -> Iterator[int]:
    """Solve set cover greedily: keep yielding the index with the best gain for its cost.

    Each candidate is a set of features. One that no longer fits in the budget is skipped. `worth`
    is what a feature counts the first time that it is covered, the second time, and so on; it must
    not rise. The features in `seen` have been covered once already.
    """
    # covered[n] holds the features that have been covered more than n times.
    covered: list[set[Hashable]] = [set() for _ in worth]
    covered[0].update(seen)
    decrements = [now - then for now, then in zip(worth, (*worth[1:], 0), strict=True)]

    def rank(index: int) -> tuple[float, int]:
        gain = 0
        for decrement, done in zip(decrements, covered, strict=True):
            gain += decrement * len(candidates[index] - done)
        return -gain / costs[index], index

    queue = sorted(map(rank, range(len(candidates))))
    while queue:
        _, index = heapq.heappop(queue)
        if costs[index] > budget:
            continue
        # Gains only fall, so a candidate is the best if it still beats the next one's old rank.
        current = rank(index)
        if queue and current > queue[0]:
            heapq.heappush(queue, current)
            continue
        for times in reversed(range(1, len(covered))):
            covered[times] |= covered[times - 1] & candidates[index]
        covered[0] |= candidates[index]
        budget -= costs[index]
        yield index


def most_varied(pool: Sequence[Script], played: Sequence[Script], steps: int) -> Iterator[Script]:
    """Yield the games of the pool that add the most features to those played, within `steps`."""
    common = common_events([*played, *pool])
    seen: set[Hashable] = set()
    for script in played:
        seen |= features(script, common)
    candidates = [features(script, common) for script in pool]
    for index in cover(candidates, [script.case.steps for script in pool], steps, seen):
        yield pool[index]
