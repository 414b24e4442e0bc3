"""An `EditionCheck` adds to one edition's run the search for its bugs, and their excuses."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from c4conformance.check.diagnosis.bug import Bug
from c4conformance.check.diagnosis.investigation import Investigation
from c4conformance.check.diagnosis.lab import Lab
from c4conformance.check.excuses import Excuses, LeftOut
from c4conformance.check.judging.difference import Difference, step_of
from c4conformance.check.running.agenda import Work
from c4conformance.check.running.edition_run import EditionRun, Progress, Stop
from c4conformance.check.running.options import CheckOptions
from c4conformance.check.running.pipeline import Pipeline, no_reply
from c4conformance.scope import Walk
from c4conformance.store.known import Known
from c4conformance.subjects.engines.connection import EngineError
from c4conformance.subjects.engines.hello import HELLO
from c4conformance.subjects.engines.session import Launcher
from c4reference.edition import Edition

_DIAGNOSIS_SECONDS = 30  # For all of an edition's bugs. Only a slow engine reaches this backstop.


class EditionCheck(EditionRun):
    """An EditionCheck plays one edition, finds the bugs, and decides which of them fail the run."""

    def __init__(
        self,
        work: Work,
        launcher: Launcher,
        options: CheckOptions,
        selected: frozenset[str],
        progress: Progress,
    ) -> None:
        super().__init__(work, options, progress)
        self.name = work.scope.edition.name
        self.excuses = Excuses(work.scope, selected, options.known)
        self.lab = Lab(launcher, options.lockstep, work.scope)
        self.investigation = Investigation(self.lab, work.plan is not None, self.excuses.excuse)
        self.found = self.investigation.found
        self.fixed: list[Known] = []  # Known failures that were played, and passed.
        self.changed_failures: list[Known] = []  # Known failures that now fail by another bug.
        self.ran_out_of_time = False

    @property
    def new_bugs(self) -> list[Bug]:
        return [bug for bug in self.found if self.excuses.excuse(bug) is None]

    def excused_bugs(self, kind: type[Known | LeftOut]) -> list[Bug]:
        return [bug for bug in self.found if isinstance(self.excuses.excuse(bug), kind)]

    def is_excused(self, difference: Difference) -> bool:
        bugs = (bug for bug in self.found if bug.explains(difference))
        return any(self.excuses.excuse(bug, difference) for bug in bugs)

    def try_known_failures(self, editions: Mapping[str, Edition]) -> None:
        """Play each listed game, so that every run and shard can tell whether it still fails."""
        for entry, cases in self.excuses.games(editions):
            self.lab.symptom = entry.symptom
            difference = self.lab.play_afresh(cases)
            if difference is None:
                self.fixed.append(entry)
                continue
            bug = self.investigation.diagnose(difference)
            if self.excuses.admit(entry, bug):
                self.investigation.register(bug, [difference])
            else:
                self.changed_failures.append(entry)
                self.investigation.waiting.append(difference)
        self.lab.pipeline.close()

    def play(self, pipelines: Sequence[Pipeline]) -> None:
        super().play(pipelines)
        # Under --fail-fast, only diagnosis can tell whether a difference is excused.
        has_excuses = self.options.known or self.options.waived or self.options.rules
        while self.stopped is Stop.FAIL_FAST and has_excuses:
            for pipeline in pipelines:
                pipeline.close()
            self.diagnose()
            if self.investigation.waiting or self.new_bugs:
                return
            super().play(pipelines)

    def cannot_restart(self, error: EngineError) -> None:
        """Record a failure for an engine that started once, and then could not be started again."""
        self.stopped = Stop.NO_RESTART
        scope = self.work.scope
        difference = no_reply(step_of(Walk(scope, scope.usual).script("hello"), 0), error)
        message = f"The engine could not be started again: {error.cause}."
        if not self.tally.differences or self.options.known or self.options.waived:
            self.tally.differences.append(replace(difference, message=message, request=HELLO))

    def diagnose(self) -> None:
        """Find the bugs behind the differences so far."""
        self.investigation.take(self.tally.differences)
        if not self.options.confirm:
            return
        seconds = max(_DIAGNOSIS_SECONDS, 6 * self.options.timeout)
        if self.lab.step_limit:
            seconds *= 10  # Step limits bound this work, and a busy machine must not cut it short.
        if self.options.time_limit:
            seconds = min(seconds, max(self.options.time_limit, 5))
        deadline = time.monotonic() + seconds
        # If the engine will not start again, what has been found stands, though it is not shrunk.
        with suppress(EngineError):
            self.investigation.run(deadline)
        self.ran_out_of_time |= time.monotonic() > deadline
        self.lab.pipeline.close()

    def conclude(self) -> None:
        """Give a bug to every difference that is left, without asking the engine anything."""
        self.investigation.take(self.tally.differences)
        self.investigation.close()

    def cases_lost(self, bug: Bug, in_legal_play: bool = False) -> int:
        """Count the cases that failed by a bug, or were cut short to avoid its crash or hang."""
        if bug.difference.is_contradiction:
            return 0
        lost = [found for found in self.found[bug] if found.is_legal or not in_legal_play]
        return sum(1 + self.tally.cut_short[difference] for difference in lost)
