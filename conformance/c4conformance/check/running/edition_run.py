"""An `EditionRun` plays an edition's scripts on one or more engines, and tallies the results."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from enum import StrEnum
from itertools import islice
from threading import Lock

from c4conformance.check.judging.difference import Difference, Symptom
from c4conformance.check.running.agenda import Work
from c4conformance.check.running.options import CheckOptions
from c4conformance.check.running.pipeline import Pipeline, Played
from c4conformance.check.running.second_judge import SecondJudge, check_reference
from c4conformance.check.running.tally import Tally
from c4conformance.scope import Script
from c4conformance.search.sharing import BLOCK
from c4reference.events import AnyEvent, Event

Progress = Callable[[str, int, int], None]
"""A progress callback takes the task's name, the steps done, and an estimate of the total."""

_MAX_DOUBTS = 20  # Check the reference itself at the first difference of this many kinds.
_MAX_RESTARTS = 60  # About twenty seconds of JVM starts. More restarts show nothing new.


class Stop(StrEnum):
    """A stop says why the scripts were not all played."""

    FAIL_FAST = "--fail-fast stopped it at the first failure"
    TIME_LIMIT = "the time limit was reached"
    WORN_OUT = "the engine crashed, hung or sent a malformed reply too often"
    TOO_SLOW = "the engine has broken down, and the rest would take long"
    NO_RESTART = "the engine could not be started again"
    INTERRUPTED = "it was interrupted"


class EditionRun:
    """An edition's run plays its scripts until they end, or until there is a reason to stop."""

    def __init__(self, work: Work, options: CheckOptions, progress: Progress) -> None:
        self.work = work
        self.options = options
        self.progress = progress
        self.tally = Tally(work.scope)
        self.second_judge = SecondJudge(self.tally, options.profile, work.digests)
        self.stopped: Stop | None = None
        self.deadline: float | None = None
        self._has_failed = False
        self._sequences = iter(work.sequences)
        self._breakdowns: Counter[tuple[AnyEvent, ...]] = Counter()
        self._muted: dict[tuple[AnyEvent, ...], Difference] = {}
        self._lock = Lock()
        self._began = time.monotonic()

    def is_excused(self, difference: Difference) -> bool:
        """Say whether --fail-fast is to play on after a difference."""
        return False

    def play(self, pipelines: Sequence[Pipeline]) -> None:
        """Play until the scripts end or something stops it. A second call goes on from there."""
        self.stopped, self._has_failed, self._began = None, False, time.monotonic()
        for scripts in self._sequences:
            pipelines[0].close()
            self._run_job(pipelines[0], scripts)
            if self.stopped:
                return
        if len(pipelines) == 1:
            self._run_job(pipelines[0], self.work.scripts)
        else:
            self._play_in_parallel(pipelines)
        is_whole_and_clean = not (self.stopped or self.options.rules or self.tally.differences)
        if self.work.has_properties and is_whole_and_clean:
            for played in self.second_judge.play_twins(pipelines[0], self.options.shard[1]):
                self._record(played)
                if self._reason_to_stop(pipelines[0]):
                    break
        if self.work.digests:
            self.work.digests.save()

    def _play_in_parallel(self, pipelines: Sequence[Pipeline]) -> None:
        scripts_lock = Lock()

        def feed(pipeline: Pipeline) -> Iterator[Script]:
            while True:
                with scripts_lock:
                    block = list(islice(self.work.scripts, BLOCK))
                if not block:
                    return
                pipeline.unplayed += block[1:]  # Queued there, they survive --fail-fast's pauses.
                yield block[0]

        pool = ThreadPoolExecutor(len(pipelines))
        jobs = [pool.submit(self._run_job, pipeline, feed(pipeline)) for pipeline in pipelines]
        try:
            while wait(jobs, timeout=0.1).not_done:  # Without a timeout, Ctrl-C is ignored.
                pass
        except KeyboardInterrupt:
            with self._lock:
                self.stopped = Stop.INTERRUPTED
            raise
        finally:
            pool.shutdown(wait=False)
        for job in jobs:
            job.result()

    def _run_job(self, pipeline: Pipeline, scripts: Iterable[Script]) -> None:
        """Play scripts on one engine, until they end or any job stops the run."""
        pipeline.digests = self.work.digests
        with closing(pipeline.play(scripts, self._without_muted)) as results:
            for played in results:
                with self._lock:
                    if self.stopped:  # By another job.
                        pipeline.unplayed.appendleft(played.script)
                        return
                    self._record(played)
                    self.stopped = self._reason_to_stop(pipeline)
                    if self.stopped:
                        return

    def _record(self, played: Played) -> None:
        """Check a played game against the properties, and then add it to the tally."""
        found, kinds = played.difference, self.tally.kinds
        if found is None and self.work.has_properties:
            self.second_judge.take(played)
        if found and self.work.plan and found.kind not in kinds and len(kinds) < _MAX_DOUBTS:
            check_reference(found.case)
        self.tally.count(played)
        for difference in filter(None, (played.difference, *played.contradictions)):
            if self.options.fail_fast and not self.is_excused(difference):
                self._has_failed = True
            if difference.symptom in (Symptom.CRASH, Symptom.HANG):
                self._mute(difference)
        self.progress(self.work.scope.edition.name, self.tally.steps, self.work.steps)

    def _mute(self, breakdown: Difference) -> None:
        """Stop sending a kind of step that keeps breaking the engine, to get on with the rest."""
        events = breakdown.events
        self._breakdowns[events] += 1
        is_safe_to_skip = Event.REFUSED in events or not self.tally.passes[events]
        if self._breakdowns[events] >= 2 and is_safe_to_skip and Event.NEW not in events:
            self._muted[events] = breakdown

    def _without_muted(self, script: Script) -> Script:
        """Cut a script short before its first step of a muted kind."""
        if not self._muted:
            return script
        for number, events in enumerate(script.events):
            breakdown = self._muted.get(events)
            if breakdown:
                self.tally.cut_short[breakdown] += 1
                self.tally.note_example(script.case, breakdown)
                return script.until(number - 1)
        return script

    def _reason_to_stop(self, pipeline: Pipeline) -> Stop | None:
        if self._has_failed:
            return Stop.FAIL_FAST
        if self.deadline is not None and time.monotonic() > self.deadline:
            return Stop.TIME_LIMIT
        if not pipeline.restarts:
            return None
        most_seconds_lost = max(10, 3 * self.options.timeout)  # A few hangs, or many crashes.
        if pipeline.restarts > _MAX_RESTARTS or pipeline.seconds_lost > most_seconds_lost:
            return Stop.WORN_OUT
        # A known failure or a waiver may excuse the breakdown, and then the rest must be played.
        will_fail = not (self.options.known or self.options.waived)
        is_late = time.monotonic() - self._began > 2.5 * most_seconds_lost
        return Stop.TOO_SLOW if will_fail and is_late else None
