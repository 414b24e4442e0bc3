"""A check gets its plan's scripts from the cache, or else from worker processes that make them.

Making a case costs more than playing it. Each worker makes some of the plan's streams, and the
check merges them by sort key, so the scripts and their order are the same with any number of
workers. A worker also sends the right replies, so the check need not replay each game.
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

_CHUNK_CASES = 64  # Only one chunk is unpacked at a time, to save memory.
_CHUNKS_AHEAD = 32  # A worker pauses once this many chunks are waiting to be read.
_MAX_WORKERS = 2  # Two make cases faster than one process can judge the replies.
_CHUNK_MARK = b"c4"  # Tells a chunk from anything that Python's start-up scripts print.
_NO_SORT_KEY = (0.0, 0)  # In the cache, the scripts are in order already.
_WORKER_SOURCE = f"""
import pickle, sys
sys.path[:], job = pickle.load(sys.stdin.buffer)
from {__name__} import work
work(job, sys.stdout.buffer)
"""
"""A worker runs this. `multiprocessing` would run the user's own script or test runner again."""

Keyed: TypeAlias = tuple[SortKey, Script]
Counts: TypeAlias = dict[str, SweepCount]


class _PackedScript(Struct, array_like=True):
    """This is a script without its states, as it is sent and cached."""

    sort_key: SortKey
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
    """A _Packer gathers scripts into a compact chunk, for the cache or for a pipe."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.scripts: list[_PackedScript] = []
        self.kinds: dict[tuple[str, ...], int] = {}

    def add(self, sort_key: SortKey, script: Script, forecast: bytes = b"") -> bool:
        """Add a script, and say whether the chunk is full."""
        case = script.case
        steps = [self.kinds.setdefault(events, len(self.kinds)) for events in script.events]
        self.scripts.append(
            _PackedScript(sort_key, dict(case.options), case.actions, case.source, steps, forecast)
        )
        return len(self.scripts) == _CHUNK_CASES

    def pack(self) -> bytes:
        """Return the chunk, and begin the next."""
        chunk = _Chunk(self.scripts, list(self.kinds), self.plan.counts)
        self.scripts, self.kinds = [], {}
        return zlib.compress(msgspec.msgpack.encode(chunk), level=1)


def _unpack(plan: Plan, packed: bytes) -> tuple[list[Keyed], Counts]:
    chunk = msgspec.msgpack.decode(zlib.decompress(packed), type=_Chunk)
    kinds = []
    for words in chunk.kinds:
        kinds.append(tuple(EVENTS_BY_WORD.get(word) or NamedEvent(word) for word in words))
    keyed = []
    for script in chunk.scripts:
        case = Case(plan.scope.edition, script.options, script.actions, script.source)
        events = [kinds[number] for number in script.steps]
        keyed.append((script.sort_key, Script(case, None, events, script.forecast)))
    return keyed, chunk.counts


def cache_name(plan: Plan, shard: Shard = (1, 1)) -> str:
    scope = plan.scope
    # Of the other editions, only the moves are ever used.
    others = [(edition.name, start(edition).game.settings) for edition in scope.others]
    recipe = type(plan).__qualname__, plan.profile, plan.seed, plan.budget
    return cache.file_name_for(replace(scope, others=()), others, recipe, shard)


def cached_scripts(plan: Plan, shard: Shard = (1, 1)) -> Generator[Script, None, None]:
    """Yield a shard's scripts from the cache, or else make them and cache them once all are made.

    A caller that stops early must close the generator, which ends the workers.
    """
    name = cache_name(plan, shard)
    content = cache.read(name)
    if content:
        for packed in msgspec.msgpack.decode(content, type=list[bytes]):
            keyed, plan.counts = _unpack(plan, packed)
            yield from (script for _, script in keyed)
        return
    packer, chunks = _Packer(plan), []
    with closing(make_scripts(plan, shard, _spare_cores())) as scripts:
        for script in scripts:
            if packer.add(_NO_SORT_KEY, script):
                chunks.append(packer.pack())
            yield script
    cache.write(name, msgspec.msgpack.encode([*chunks, packer.pack()]))


def _spare_cores() -> int:
    if sys.platform == "linux":
        cores = len(os.sched_getaffinity(0))
    else:
        cores = os.cpu_count() or 1
    return min(cores - 1, _MAX_WORKERS)


def make_scripts(plan: Plan, shard: Shard, workers: int) -> Generator[Script, None, None]:
    """Yield a shard's scripts. This process makes `plan.head`, and workers share `plan.body`."""
    if not workers or not plan.is_long:
        yield from plan.shard(*shard)
        return
    with ExitStack() as stack:
        streams = []
        for number in range(1, workers + 1):
            part = number, workers  # This worker's share, written like a shard: 1 of 2.
            streams.append(_receive(plan, shard, part, _start_worker(stack, plan, shard, part)))
        yield from plan.head(shard)
        for _, script in heapq.merge(*streams, key=itemgetter(0)):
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
            [sys.executable or "", "-P", "-c", _WORKER_SOURCE],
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
    """Write a worker's share of `plan.body` as chunks. An empty chunk marks the end."""
    plan_type, scope, profile, seed, shard, part = pickle.loads(job)
    plan = plan_type(scope, profile, seed)
    gc.set_threshold(50_000)  # States form no cycles, so the collector would only waste time.
    packer = _Packer(plan)

    def write(packed: bytes) -> None:
        output.write(_CHUNK_MARK + len(packed).to_bytes(4) + packed)
        output.flush()

    with ThreadPoolExecutor(1) as writer:
        writes: deque[Future[None]] = deque()
        for sort_key, script in plan.body(shard, part):
            if packer.add(sort_key, script, forecast_of(script.trace)):
                writes.append(writer.submit(write, packer.pack()))
            while writes and (writes[0].done() or len(writes) > _CHUNKS_AHEAD):
                writes.popleft().result()  # Raises if the check has closed the pipe.
    write(packer.pack())
    write(b"")


def _receive(plan: Plan, shard: Shard, part: Shard, output: IO[bytes] | None) -> Iterator[Keyed]:
    """Yield a worker's scripts. If it did not start or ends early, make the rest here."""
    received = 0
    counts: Counts = {}
    while output:
        header = output.read(len(_CHUNK_MARK) + 4)
        if header == _CHUNK_MARK + bytes(4):
            return
        if not header.startswith(_CHUNK_MARK):
            break
        size = int.from_bytes(header[len(_CHUNK_MARK) :])
        packed = output.read(size)
        if not 0 < size == len(packed):
            break
        _add_counts(plan, counts.values(), -1)
        keyed, counts = _unpack(plan, packed)
        _add_counts(plan, counts.values(), +1)
        received += len(keyed)
        yield from keyed
    _add_counts(plan, counts.values(), -1)
    yield from islice(plan.body(shard, part), received, None)


def _add_counts(plan: Plan, counts: Iterable[SweepCount], sign: int) -> None:
    """Add a worker's sweep counts to the plan's, or subtract them if `sign` is -1."""
    for count in counts:
        total = plan.count(count.name)
        total.cases += sign * count.cases
        total.unbuilt += sign * count.unbuilt
        total.complete |= count.complete
