"""The `Lab` runs experiments, and the fixed control games that a failure is compared with."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import cached_property

from c4conformance.case import Case
from c4conformance.check.diagnosis.evidence import Events, Trial, Trials
from c4conformance.check.judging.difference import Difference, Symptom, step_of
from c4conformance.check.running.pipeline import Pipeline, Played
from c4conformance.check.running.supply import cached_scripts
from c4conformance.check.running.tally import sendable_examples
from c4conformance.families import family_of
from c4conformance.scope import Scope, Script, fit, script_of
from c4conformance.search.plan import Plan
from c4conformance.search.sharing import take_at_most
from c4conformance.search.shrinker import case_key
from c4conformance.subjects.engines.session import Launcher
from c4reference.edition import Example
from c4reference.events import AnyEvent
from c4reference.game import start
from c4reference.model import Outcome

HANG_COST = 4  # A hang counts as this many crashes, since it costs a timeout as well as a restart.
_MAX_BREAKDOWNS = 12  # One series of experiments ends after this many crashes or the like.


class Lab:
    """A lab has an engine process of its own for one edition."""

    def __init__(self, launcher: Launcher, lockstep: bool, scope: Scope) -> None:
        self.scope = scope
        self.family = family_of(start(scope.edition).game.settings)
        self.launcher = launcher
        self.driver = launcher.target.driver
        self.step_limit = self.driver.experiment_steps if self.driver else None
        """This caps the steps in a series of experiments, for a program that is slow to play."""
        self.lockstep = lockstep
        self.pipeline = Pipeline(launcher, lockstep)
        self.symptom: str | None = None
        """This is the symptom being diagnosed. Contradictions with other symptoms are ignored."""
        self.played_control_trials = Trials()  # Empty until the controls have been needed.

    def restart(self, lockstep: bool = False) -> None:
        self.pipeline.close()
        self.pipeline = Pipeline(self.launcher, self.lockstep or lockstep, retry=False)

    def play(self, scripts: Sequence[Script]) -> list[Difference | None]:
        """Play the scripts in whatever process is running."""
        differences = []
        for played in self.pipeline.play(scripts):
            sought = (found for found in played.contradictions if found.symptom_id == self.symptom)
            differences.append(next(sought, played.difference))
        return differences

    def play_afresh(self, cases: Sequence[Case], lockstep: bool = False) -> Difference | None:
        """Play the cases in a new process, and say what went wrong in the last."""
        self.restart(lockstep)
        return self.play(list(map(script_of, cases)))[-1]

    def try_last_steps(self, cases: Iterable[Case | None]) -> list[Trial]:
        """Try the last step of each case that can be sent whole, and is right until then."""
        sendable = {}
        for case in cases:
            if case and self.scope.covers(case.options):
                script = fit(self.scope, case)
                if len(script.case.actions) == len(case.actions):
                    sendable[case_key(script.case)] = script
        scripts: Iterable[Script] = sendable.values()
        if self.step_limit:
            scripts = take_at_most(self.step_limit, scripts)
        trials = []
        for played in self._play_series(scripts):
            last = len(played.script.trace) - 1
            if len(played.replies) >= last:
                trials.append(Trial(step_of(played.script, last), played.difference))
        return trials

    @cached_property
    def controls(self) -> list[Played]:
        """Play the control games, which are the same for every seed and profile.

        So a failure is compared with the same evidence in every run, and in its replay.
        """
        self.restart()
        if self.driver and self.driver.controls:
            return list(self._play_series(self.driver.controls(self.scope)))
        with closing(cached_scripts(Plan(self.scope, "quick", 0))) as scripts:
            return list(self._play_series(scripts))

    @cached_property
    def control_trials(self) -> Trials:
        trials = Trials()
        for played in self.controls:
            trials += [Trial(step_of(played.script, n), None) for n in range(len(played.replies))]
            if played.difference:
                trials.append(Trial(played.difference.step, played.difference))
        self.played_control_trials = trials
        return trials

    @cached_property
    def failed_examples(self) -> dict[Example, Difference]:
        """Say what went wrong in each example of the rulebook that failed among the controls."""
        by_source = {played.script.case.source: played.difference for played in self.controls}
        failed = {}
        for example in sendable_examples(self.scope):
            if difference := by_source.get(example.id):
                failed[example] = difference
        return failed

    def frequency(self, *conditions: Events) -> int:
        """Count the control steps that meet any of these conditions, whatever the engine did."""
        total = 0
        for events, count in self._step_counts.items():
            if any(condition.issubset(events) for condition in conditions):
                total += count
        return total

    @cached_property
    def _step_counts(self) -> Counter[tuple[AnyEvent, ...]]:
        return Counter(events for played in self.controls for events in played.script.events)

    def _play_series(self, scripts: Iterable[Script]) -> Iterator[Played]:
        """Play each script, but stop short of a kind of step that has broken the engine twice."""
        breakdowns: Counter[tuple[AnyEvent, ...]] = Counter()
        for script in scripts:
            if breakdowns.total() >= _MAX_BREAKDOWNS:
                return
            risky = [n for n, outcome in enumerate(script.trace) if breakdowns[_kind(outcome)] >= 2]
            if 0 in risky:
                continue
            safe = script.until(risky[0] - 1) if risky else script
            # Play one at a time, so that what follows a breakdown does not depend on timing.
            with closing(self.pipeline.play([safe])) as results:
                played = next(results)
            if played.difference and played.broke_down:
                is_hang = played.difference.symptom is Symptom.HANG
                breakdowns[_kind(played.difference.step.outcome)] += HANG_COST if is_hang else 1
            yield played


def _kind(outcome: Outcome) -> tuple[AnyEvent, ...]:
    return outcome.errors[:1] or outcome.events
