"""An `Investigation` turns an edition's differences into its bugs, one at a time."""

import time
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from c4conformance.check.diagnosis.blame import blamed, for_driver, is_kept
from c4conformance.check.diagnosis.bug import Bug, are_one_fault, likeliest_bug
from c4conformance.check.diagnosis.lab import Lab
from c4conformance.check.diagnosis.reproducing import Reproducer
from c4conformance.check.diagnosis.suspects import deciders_of
from c4conformance.check.diagnosis.traits import OF_ANY_MOVE
from c4conformance.check.judging.difference import Difference
from c4conformance.subjects.engines.hello import HELLO
from c4reference.events import AnyEvent, Event
from c4reference.protocol.fields import Aspect

_MAX_BUGS = 25  # More would be one fault showing in ways that no experiment links.
_ORDINARY = OF_ANY_MOVE | {Event.LINE}
_STREAK_TO_PRESUME = 12  # After this many of a kind in a row are one bug, presume the rest are.


class Investigation:
    """An investigation finds the bugs. It may be stopped at any time, and `found` stays valid."""

    def __init__(
        self, lab: Lab, shrinks: bool, excuse: Callable[[Bug, Difference], object]
    ) -> None:
        self.lab = lab
        self.shrinks = shrinks
        self.excuse = excuse  # Returns why a bug's difference does not fail the run, or None.
        self.found: dict[Bug, list[Difference]] = {}  # Each bug, with the differences it explains.
        self.waiting: list[Difference] = []
        self.taken_count = 0

    def take(self, differences: list[Difference]) -> None:
        """Queue those of the run's differences that have been added since the last call."""
        self.waiting += differences[self.taken_count :]
        self.taken_count = len(differences)
        for bug in self.found:
            self._assign(bug)

    def diagnose(self, difference: Difference) -> Bug:
        """Find the bug of one game, without shrinking it and ignoring the bugs found so far."""
        reproducer = Reproducer(self.lab, [difference], lambda other: False, None)
        return self._assign_blame(reproducer.alone() or reproducer.with_prelude(difference))

    def run(self, deadline: float) -> None:
        """Investigate the shortest difference that no bug explains, until none is left."""
        while self.waiting and len(self.found) < _MAX_BUGS:
            if self.found and time.monotonic() > deadline:
                return
            self._investigate(self._shortest_waiting(), deadline)
        if self.shrinks and not self.lab.step_limit and time.monotonic() < deadline:
            self._try_another_symptom(deadline)

    def close(self) -> None:
        """Blame each difference that was not investigated on its likeliest rule."""
        while self.waiting:
            difference = self._shortest_waiting()
            self.register(for_driver(likeliest_bug(difference), self.lab.driver), [difference])
        self.lab.pipeline.close()

    def register(self, bug: Bug, differences: list[Difference]) -> None:
        """Give a bug these differences, and any others that it explains."""
        self.found.setdefault(bug, []).extend(differences)
        self.waiting = [found for found in self.waiting if found not in differences]
        self._assign(bug)

    def uncleared_rules(self, passes: Iterable[tuple[AnyEvent, ...]]) -> dict[str, Bug]:
        """Map each rule that a bug may break, and that no evidence clears, to that bug.

        A rule is cleared if the engine kept it on a step where the bug cannot show. So vertical
        wins clear "a line wins" of a bug in horizontals. But a rule of rarer events is not cleared
        if it applied to all the bug's failures. `passes` has the events of the run's right steps.
        """
        controls = self.lab.played_control_trials
        right = controls.passing_events.union(passes)
        uncleared = {}
        for bug, differences in self.found.items():
            out_of_reach = [events for events in right if not _may_show(bug, events)]
            common = set(bug.difference.events)
            for found in differences:
                common.intersection_update(found.events)
            one_of_each_kind: dict[object, Difference] = {}
            for found in (bug.difference, *differences, *controls.failures):
                one_of_each_kind.setdefault(found.kind, found)
            for found in one_of_each_kind.values():
                # In a crash, the action was neither accepted nor refused.
                for rule in deciders_of(found, Aspect.OK if found.is_breakdown else None):
                    is_needed = any(when <= common and when - _ORDINARY for when in rule.when)
                    if not is_needed and is_kept(rule, found, out_of_reach):
                        continue
                    if rule.id not in uncleared and (found in differences or bug.explains(found)):
                        uncleared[rule.id] = bug
        return uncleared

    def _shortest_waiting(self) -> Difference:
        return min(self.waiting, key=Difference.rank)

    def _investigate(self, difference: Difference, deadline: float) -> None:
        if difference.request == HELLO:  # No replay could show this again.
            self.register(likeliest_bug(difference), [difference])
            return
        alike = [found for found in self.waiting if found.symptom_id == difference.symptom_id]
        same_kind = [found for found in alike if found.kind == difference.kind]
        ranked = sorted(alike, key=Difference.rank)
        shrink_until = deadline if self.shrinks else None
        reproducer = Reproducer(self.lab, ranked, self._is_found, shrink_until)
        bug = reproducer.alone()

        # A leak between games, or a random fault, has many symptoms. Report it as one bug.
        flaky = next((old for old in self.found if not old.stands_alone), None)
        if flaky and not (bug and bug.stands_alone) and self._may_explain(flaky, difference):
            self.register(flaky, same_kind)
            return

        # Once it is shrunk, the game may prove to show a bug that has been found.
        bug = bug or reproducer.with_prelude(alike[0])
        shrunk = bug.difference
        old = next((old for old in self.found if old.stands_alone and old.explains(shrunk)), None)
        if old and bug.stands_alone and self._may_explain(old, shrunk):
            taken = [new for new in same_kind if new is difference or self._may_explain(old, new)]
            self.register(old, taken)
            return

        # If shrinking drifted to another, predictable bug, retry: the next attempt will avoid it.
        bug = self._assign_blame(bug)
        is_other_bug = bug.is_predictable and bug.explains(shrunk) and not bug.explains(difference)
        self.register(bug, [] if is_other_bug else [difference])

    def _try_another_symptom(self, deadline: float) -> None:
        """Look for a much shorter game for a found bug, under a symptom that the run missed.

        Shrinking keeps to one symptom, and a run that stops early sees fewer than control games do.
        """
        met = {bug.difference.symptom_id for bug in self.found}
        failures = self.lab.played_control_trials.failures
        others = [new for new in failures if new.symptom_id not in met and not new.is_breakdown]
        if not others:
            return
        other = min(others, key=lambda found: found.case.steps)
        longer = []
        for old in self.found:
            is_longer = old.difference.case.steps > other.case.steps + 2
            if is_longer and not self.excuse(old, old.difference):
                longer.append(old)
        if longer and (bug := Reproducer(self.lab, [other], self._is_found, deadline).alone()):
            bug = self._assign_blame(bug)
            if any(are_one_fault(bug, old) for old in longer):
                self.register(bug, [])

    def _assign_blame(self, bug: Bug) -> Bug:
        bug = replace(bug, has_few_trials=bool(self.lab.step_limit))
        if self._can_experiment(bug):
            bug = blamed(self.lab, bug)
        return for_driver(bug, self.lab.driver)

    def _can_experiment(self, bug: Bug) -> bool:
        case, driver = bug.difference.case, self.lab.driver
        if not bug.stands_alone or (driver and not driver.allows_experiments):
            return False
        if bug.difference.is_contradiction:  # No rule of play was broken, so blame is settled.
            return False
        # Experiments use the reference, so skip a game that fails only against a fixture's values.
        return not case.expected or bool(self.lab.play_afresh([replace(case, expected=None)]))

    def _is_found(self, difference: Difference) -> bool:
        """Say whether a difference is surely a bug that has been found."""
        bugs = [bug for bug in self.found if bug.is_predictable]
        return any(bug.explains(difference) and self._may_explain(bug, difference) for bug in bugs)

    def _may_explain(self, bug: Bug, difference: Difference) -> bool:
        """Say whether a bug may be given a difference. An excused bug gets only excused ones."""
        return bool(self.excuse(bug, difference)) or not self.excuse(bug, bug.difference)

    def _assign(self, bug: Bug) -> None:
        """Move to a bug each waiting difference that it explains."""
        # `explains` replays the game for another setting, which is slow for thousands of games.
        may_presume = bug.other_setting and not self.excuse(bug, bug.difference)
        streaks: dict[object, int] = {}
        unexplained = []
        for difference in self.waiting:
            streak = streaks.get(difference.kind, 0)
            is_presumed = may_presume and streak >= _STREAK_TO_PRESUME
            if is_presumed or (bug.explains(difference) and self._may_explain(bug, difference)):
                self.found[bug].append(difference)
                streaks[difference.kind] = streak + 1
            else:
                unexplained.append(difference)
                streaks[difference.kind] = -len(self.waiting)  # None of this kind is presumed now.
        self.waiting = unexplained


def _may_show(bug: Bug, events: tuple[AnyEvent, ...]) -> bool:
    """Say whether a step with these events is of the kind in which the bug shows."""
    conditions = bug.conditions
    if conditions and not conditions.is_in_previous_step and not conditions.events.issubset(events):
        return False
    # A bug that is blamed on an earlier step breaks the rules of the later one too. That a match's
    # first game can be drawn does not clear the rule of draws, if later games never are.
    if bug.rule not in bug.difference.rules:
        return True
    return bug.rule in bug.difference.edition.rules_for(events)
