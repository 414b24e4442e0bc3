"""A check gets its plan's scripts from the cache, or else from worker processes that make them.

To make a case costs more than to play it. A worker makes some of the plan's streams, and the check
merges them by place, so the scripts and their order are the same with any number of workers.
It also sends the right replies, so that the check need not play each game again.
"""

import gc
import heapq
import os
import pickle
import subprocess
import sys
import zlib
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from itertools import islice
from operator import itemgetter
from typing import IO, TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from c4conformance.case import Case
from c4conformance.check.judging.judge import forecast_of
from c4conformance.check.running import cache
from c4conformance.scope import Script
from c4conformance.search.plan import Plan, Shard, SortKey, SweepCount
from c4reference.actions import Action
from c4reference.edition import Value
from c4reference.events import EVENTS_BY_WORD, NamedEvent
from c4reference.game import start

_A_CHUNK = 64  # Cases that are packed together. One chunk is unpacked at a time, to spare memory.
_CHUNKS_AHEAD = 32  # A worker goes on while so many wait for a check that is busy.
_MOST_WORKERS = 2  # Two make cases faster than one process can judge the replies.
_MARK = b"c4"  # Begins each chunk, to tell it from what a start-up script of Python's may print.
_NOWHERE = (0.0, 0)  # In the cache, the scripts are in order already.
_WORKER = f"""
import pickle, sys
sys.path[:], job = pickle.load(sys.stdin.buffer)
from {__name__} import work
work(job, sys.stdout.buffer)
"""
"""A worker runs this. `multiprocessing` would run the user's own script or test runner again."""

Placed: TypeAlias = tuple[SortKey, Script]
Counts: TypeAlias = dict[str, SweepCount]


class _PackedScript(Struct, array_like=True):
    """This is a script without its states, as it is sent and cached."""

    place: SortKey
    options: dict[str, Value]
    actions: tuple[Action, ...]
    source: str
    steps: list[int]  # Each is an index into the chunk's `kinds`.
    forecast: bytes


class _Chunk(Struct):
    """A chunk is a few dozen scripts that are compressed together."""

    scripts: list[_PackedScript] = []
    kinds: list[tuple[str, ...]] = []  # The events of each kind of step.
    counts: Counts = {}  # How far the sweeps had got by the chunk's end.


class _Packer:
    """A packer turns scripts into compressed chunks. Their states are left out."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.scripts: list[_PackedScript] = []
        self.kinds: dict[tuple[str, ...], int] = {}

    def add(self, place: SortKey, script: Script, forecast: bytes = b"") -> bool:
        """Add a script, and say whether the chunk is full."""
        case = script.case
        steps = [self.kinds.setdefault(events, len(self.kinds)) for events in script.events]
        self.scripts.append(
            _PackedScript(place, dict(case.options), case.actions, case.source, steps, forecast)
        )
        return len(self.scripts) == _A_CHUNK

    def pack(self) -> bytes:
        """Return the chunk, and begin the next."""
        chunk = _Chunk(self.scripts, list(self.kinds), self.plan.counts)
        self.scripts, self.kinds = [], {}
        return zlib.compress(msgspec.msgpack.encode(chunk), level=1)


def _unpack(plan: Plan, packed: bytes) -> tuple[list[Placed], Counts]:
    chunk = msgspec.msgpack.decode(zlib.decompress(packed), type=_Chunk)
    kinds = []
    for words in chunk.kinds:
        kinds.append(tuple(EVENTS_BY_WORD.get(word) or NamedEvent(word) for word in words))
    placed = []
    for script in chunk.scripts:
        case = Case(plan.scope.edition, script.options, script.actions, script.source)
        events = [kinds[number] for number in script.steps]
        placed.append((script.place, Script(case, None, events, script.forecast)))
    return placed, chunk.counts


def cache_name(plan: Plan, shard: Shard = (1, 1)) -> str:
    """Return the name under which the cache keeps a plan's scripts."""
    scope = plan.scope
    # Of the other editions, only the moves are ever used.
    others = [(edition.name, start(edition).game.settings) for edition in scope.others]
    recipe = type(plan).__qualname__, plan.profile, plan.seed, plan.budget
    return cache.name_for(replace(scope, others=()), others, recipe, shard)


def cached_scripts(plan: Plan, shard: Shard = (1, 1)) -> Generator[Script, None, None]:
    """Yield a shard's scripts from the cache, or else make them and cache them once all are made.

    A caller that stops early must close the generator, which ends the workers.
    """
    name = cache_name(plan, shard)
    content = cache.read(name)
    if content:
        for packed in msgspec.msgpack.decode(content, type=list[bytes]):
            placed, plan.counts = _unpack(plan, packed)
            yield from (script for _, script in placed)
        return
    packer, chunks = _Packer(plan), []
    with closing(made_scripts(plan, shard, _spare_cores())) as scripts:
        for script in scripts:
            if packer.add(_NOWHERE, script):
                chunks.append(packer.pack())
            yield script
    cache.write(name, msgspec.msgpack.encode([*chunks, packer.pack()]))


def _spare_cores() -> int:
    if sys.platform == "linux":
        cores = len(os.sched_getaffinity(0))
    else:
        cores = os.cpu_count() or 1
    return min(cores - 1, _MOST_WORKERS)


def made_scripts(plan: Plan, shard: Shard, workers: int) -> Generator[Script, None, None]:
    """Yield a shard's scripts. This process makes the head, while workers start on the body."""
    if not workers or not plan.is_long:
        yield from plan.shard(*shard)
        return
    with ExitStack() as stack:
        parts = []
        for number in range(1, workers + 1):
            part = number, workers
            parts.append(_received(plan, shard, part, _start_worker(stack, plan, shard, part)))
        yield from plan.head(shard)
        for _, script in heapq.merge(*parts, key=itemgetter(0)):
            yield script
    yield from plan.tail(shard)


def _start_worker(stack: ExitStack, plan: Plan, shard: Shard, part: Shard) -> IO[bytes] | None:
    """Start a worker that is killed when the stack closes, and return its output.

    If this process is killed instead, the worker ends at its next write, which has no reader.
    """
    job = pickle.dumps((type(plan), plan.scope, plan.profile, plan.seed, shard, part))
    with suppress(OSError):
        # -P keeps files in the user's folder from being imported in place of the standard ones.
        worker = subprocess.Popen(
            [sys.executable or "", "-P", "-c", _WORKER],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        assert worker.stdin is not None
        assert worker.stdout is not None
        stack.callback(worker.stdout.close)
        stack.callback(worker.wait)
        stack.callback(worker.kill)
        with worker.stdin:
            pickle.dump((sys.path, job), worker.stdin)
        return worker.stdout
    return None


def work(job: bytes, output: IO[bytes]) -> None:
    """Make one part of a plan's body, as a worker. An empty chunk marks the end."""
    plan_type, scope, profile, seed, shard, part = pickle.loads(job)
    plan = plan_type(scope, profile, seed)
    gc.set_threshold(50_000)  # States form no cycles, so the collector would only waste time.
    packer = _Packer(plan)

    def write(packed: bytes) -> None:
        output.write(_MARK + len(packed).to_bytes(4) + packed)
        output.flush()

    with ThreadPoolExecutor(1) as writer:
        writes: deque[Future[None]] = deque()
        for place, script in plan.body(shard, part):
            if packer.add(place, script, forecast_of(script.trace)):
                writes.append(writer.submit(write, packer.pack()))
            while writes and (writes[0].done() or len(writes) > _CHUNKS_AHEAD):
                writes.popleft().result()  # This raises an error once the check has gone.
    write(packer.pack())
    write(b"")


def _received(plan: Plan, shard: Shard, part: Shard, output: IO[bytes] | None) -> Iterator[Placed]:
    """Yield a worker's scripts. If it did not start or ends early, make the rest here."""
    received = 0
    counts: Counts = {}
    while output:
        header = output.read(len(_MARK) + 4)
        if header == _MARK + bytes(4):
            return
        if not header.startswith(_MARK):
            break
        size = int.from_bytes(header[len(_MARK) :])
        packed = output.read(size)
        if not 0 < size == len(packed):
            break
        _add(plan, counts.values(), -1)
        placed, counts = _unpack(plan, packed)
        _add(plan, counts.values(), +1)
        received += len(placed)
        yield from placed
    _add(plan, counts.values(), -1)
    yield from islice(plan.body(shard, part), received, None)


def _add(plan: Plan, counts: Iterable[SweepCount], sign: int) -> None:
    """Add a worker's counts to the plan's own, or take them away again."""
    for count in counts:
        total = plan.count(count.name)
        total.cases += sign * count.cases
        total.unbuilt += sign * count.unbuilt
        total.complete |= count.complete
