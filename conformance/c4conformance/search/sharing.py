"""This module divides a budget of steps among streams of scripts, and streams among shards.

The generators here say `yield taken.pop()`, as a local variable would keep the script in memory
while they are paused. A long game has megabytes of states, and there are a hundred streams.
"""

import heapq
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import TypeAlias

from c4conformance.scope import Script

Streams: TypeAlias = list[tuple[float, Iterator[Script]]]
"""Each stream comes with its share of the steps."""

BLOCK = 16
"""This many consecutive cases go to one job or shard, to catch an engine that carries state over
from one game to the next."""
_FIRST_FEW = 4  # Scripts taken from every stream first, in case the run is cut short.
_NEARLY_SPENT = 300  # With fewer steps left than this, a game that does not fit ends the plan.
_SKIP_COST = 100  # Steps deducted for a skipped game, or a plan of long games would never end.


def interleave(streams: Iterable[tuple[float, Iterator[Script]]]) -> Iterator[Script]:
    """Merge streams so that, at any point, their steps so far are in proportion to their shares."""
    queue = [(0.0, order, share, stream) for order, (share, stream) in enumerate(streams)]
    while queue:
        spent, order, share, stream = heapq.heappop(queue)
        taken = list(islice(stream, 1))
        if taken:
            heapq.heappush(queue, (spent + len(taken[0].trace) / share, order, share, stream))
            yield taken.pop()


def merged(groups: Iterable[tuple[float, Streams]]) -> Iterator[Script]:
    """Merge the streams of each group, and then the groups, by their shares."""
    return interleave((share, interleave(streams)) for share, streams in groups)


def one_by_one(streams: list[Iterator[Script]]) -> Iterator[Script]:
    """Yield a few scripts of each stream, and then each stream to its end."""
    for _ in range(_FIRST_FEW):
        for stream in streams:
            yield from islice(stream, 1)
    for stream in streams:
        yield from stream


def total_share(sharers: Iterable[tuple[float, object]]) -> float:
    return sum(share for share, _ in sharers)


def take_at_most(steps: int, scripts: Iterable[Script]) -> Iterator[Script]:
    """Yield scripts that total at most `steps` steps, skipping any that do not fit."""
    for script in scripts:
        if len(script.trace) <= steps:
            steps -= len(script.trace)
            yield script
        elif steps < _NEARLY_SPENT:
            return
        else:
            steps -= _SKIP_COST


def take_at_least(steps: float, scripts: Iterator[Script]) -> Iterator[Script]:
    """Yield scripts until they total at least `steps` steps."""
    while steps > 0:
        taken = list(islice(scripts, 1))
        if not taken:
            return
        steps -= len(taken[0].trace)
        yield taken.pop()


def round_robin(scripts: Iterable[Script], shard: int, shards: int) -> Iterator[Script]:
    """Deal blocks of scripts to the shards in turn, and yield one shard's. Shards count from 1."""
    for number, script in enumerate(scripts):
        if number // BLOCK % shards == shard - 1:
            yield script


def assign_streams(quotas: Mapping[int, float], shard: int, shards: int) -> dict[int, float]:
    """Return the quotas of the streams that are assigned to one shard. Shards count from 1.

    The largest stream is assigned first, and each goes to the shard that has the least load so far.
    """
    loads = [0.0] * min(shards, len(quotas))
    own = {}
    for stream in sorted(quotas, key=quotas.__getitem__, reverse=True):
        least = loads.index(min(loads))
        loads[least] += quotas[stream]
        if least == shard - 1:
            own[stream] = quotas[stream]
    return own
