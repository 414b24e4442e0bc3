"""This module weighs the experiments, to find the events and traits that a failure needs."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import log
from typing import TypeAlias

from msgspec import Struct

from c4conformance.check.diagnosis.suspects import evident_rule
from c4conformance.check.diagnosis.traits import OF_ANY_MOVE, Trait, trait_of, traits_of
from c4conformance.check.judging.difference import CaseStep, Difference
from c4reference.events import AnyEvent

Events: TypeAlias = frozenset[AnyEvent]

SOMETHING_MORE = "something-more"
"""This id marks an unknown condition, so that a rare bug is not taken for one that always shows."""

_NEARLY_ALL = 0.9  # This rate counts as always, as a random game may lack what a bug needs.
_ENOUGH_TRIALS = 3  # Fewer trials than this prove nothing by what they have in common.
_MAX_TRAITS = 3  # Any handful of failures has more traits in common than this, by chance.
_FAILURES_FOR_A_CLUE = 5  # A clue is printed, so it needs more evidence than a grouping does.


class Trial:
    """A trial is a step that was sent to the engine, with what went wrong in it, if anything."""

    def __init__(
        self, step: CaseStep, difference: Difference | None, is_about_previous_step: bool = False
    ) -> None:
        self.step = step
        self.events = frozenset(step.previous if is_about_previous_step else step.events)
        self.difference = difference
        self.symptom = difference.symptom_id if difference else None

    @cached_property
    def traits(self) -> frozenset[Trait]:
        return frozenset(traits_of(self.step))


class Trials(list[Trial]):
    """This is a list of trials that can be filtered, and can say how often they failed."""

    def with_events(self, events: Events) -> "Trials":
        return Trials([trial for trial in self if events <= trial.events])

    def without_events(self, events: Events) -> "Trials":
        return Trials([trial for trial in self if not events <= trial.events])

    def with_traits(self, *traits: Trait) -> "Trials":
        wanted = frozenset(traits)
        return Trials([trial for trial in self if wanted <= trial.traits]) if traits else self

    @cached_property
    def failures(self) -> list[Difference]:
        return [trial.difference for trial in self if trial.difference]

    @cached_property
    def passing_events(self) -> set[tuple[AnyEvent, ...]]:
        """Return the events of each step that the engine got right."""
        return {trial.step.events for trial in self if not trial.difference}

    @property
    def passes(self) -> int:
        return len(self) - len(self.failures)

    @property
    def failure_rate(self) -> float:
        return len(self.failures) / len(self) if self else 0

    @property
    def all_pass(self) -> bool:
        """Say whether there are enough trials to tell, and none of them failed."""
        return len(self) >= _ENOUGH_TRIALS and not self.failures

    @property
    def nearly_all_fail(self) -> bool:
        # The lab skips a kind of step after two breakdowns, so one failure must be enough.
        enough = 1 if any(failure.is_breakdown for failure in self.failures) else _ENOUGH_TRIALS
        return len(self.failures) >= enough and self.failure_rate >= _NEARLY_ALL


class Conditions(Struct, frozen=True, kw_only=True):
    """Conditions are the events and traits of the steps on which a bug shows."""

    symptom: str
    is_breakdown: bool
    events: Events
    is_in_previous_step: bool  # If so, `events` are those of the step before the failing one.
    traits: tuple[Trait, ...]
    are_sufficient: bool  # Nearly every step that met them failed. If not, the bug needs more.
    are_necessary: bool  # Enough experiments failed to tell, and all of them had the traits.
    other_causes: tuple[Events, ...]  # Events that give this symptom through another bug.
    smallest: CaseStep  # The smallest experiment that met them and failed.
    clue: tuple[Trait, ...] = ()  # The traits that the report says the bug needs.

    @property
    def ids(self) -> tuple[str, ...]:
        """Name the conditions as a known-failure list does."""
        events = [] if self.is_in_previous_step else sorted(map(str, self.events))
        if not self.are_sufficient:
            return (*events, SOMETHING_MORE)
        return (*events, *(trait.id for trait in self.traits))

    def hold(self, step: CaseStep) -> bool:
        if not self.events.issubset(step.previous if self.is_in_previous_step else step.events):
            return False
        return not self.traits or set(self.traits) <= set(traits_of(step))

    def cover(self, other: Difference) -> bool:
        """Say whether a difference comes under these conditions, and so is the same bug."""
        if other.symptom_id != self.symptom:
            # Where the bug is sure to show, it may well show in another way.
            is_sure = self.are_sufficient and not (self.is_breakdown or other.is_breakdown)
            return is_sure and self.hold(other.step)
        has_other_cause = any(events.issubset(other.events) for events in self.other_causes)
        return self.hold(other.step) and (self.are_sufficient or not has_other_cause)


class Evidence:
    """Evidence is the trials that bear on one difference: those that pass or share its symptom."""

    def __init__(
        self,
        difference: Difference,
        nearby: Sequence[Trial],
        controls: Sequence[Trial],
        is_in_previous_step: bool,
    ) -> None:
        """Take the trials of the lab's control games, and `nearby` ones that vary one thing."""
        self.difference = difference
        self.is_in_previous_step = is_in_previous_step
        self.events = Trial(difference.step, difference, is_in_previous_step).events
        self.nearby = self._relevant(nearby)
        self.controls = self._relevant(controls)
        self.other_causes: list[Events] = []

    def _relevant(self, trials: Sequence[Trial]) -> Trials:
        kept = [trial for trial in trials if trial.symptom in (None, self.difference.symptom_id)]
        if self.is_in_previous_step:
            return Trials(Trial(trial.step, trial.difference, True) for trial in kept)
        return Trials(kept)

    @property
    def trials(self) -> Trials:
        return Trials(self.nearby + self.controls)

    @property
    def common(self) -> Events:
        """Return the events that every failure had."""
        failures = [trial.events for trial in self.trials if trial.difference]
        return self.events.intersection(*failures)

    def exclude_other_causes(self, event_sets: Iterable[Events]) -> None:
        """Leave out trials that fail because of events which the failing step does not have."""
        alike = self.controls.with_events(self.common)
        for events in sorted(event_sets, key=sorted):
            if events <= self.events or not self.controls.with_events(events).nearly_all_fail:
                continue
            if alike.without_events(events).failure_rate < 0.5:
                self.other_causes.append(events)
        for events in self.other_causes:
            self.nearby = self.nearby.without_events(events)
            self.controls = self.controls.without_events(events)

    def needs(self, events: Events) -> bool:
        """Say whether steps without these events fail much less often, or never."""
        common = self.common
        if events <= common:
            return True
        near = self.nearby.with_events(common).without_events(events)
        if len(near) >= _ENOUGH_TRIALS and near.failure_rate > 0.5:
            return False
        alike = self.controls.with_events(common)
        with_them = alike.with_events(events) or self.nearby.with_events(events)
        return alike.without_events(events).failure_rate < with_them.failure_rate / 2

    def needs_one_of(self, event_sets: Sequence[Events]) -> bool:
        """Say whether similar steps with none of these event sets were tried, and all passed."""
        trials = self.trials.with_events(self.common)
        for events in event_sets:
            trials = trials.without_events(events)
        return trials.all_pass

    def infer_conditions(self, events: Events, known: tuple[Trait, ...] = ()) -> Conditions:
        """Return conditions of these events, the `known` traits, and the fewest further traits."""
        step, trials = self.difference.step, self.trials.with_events(events)
        implied = set(map(trait_of, events))
        candidates = [trait for trait in traits_of(step) if trait not in implied]
        chosen = _without_needless_traits(trials, _best_traits(trials, candidates))
        narrowed = trials.with_traits(*chosen)
        failures, covered = len(trials.failures), len(narrowed.failures)
        # The traits need explain only a third of the failures, since a second bug in the same rule
        # may cause the rest. If they explain fewer, they just mark a special case of a wider bug.
        are_sufficient = narrowed.nearly_all_fail and covered >= failures / 3
        if not are_sufficient:
            chosen, narrowed = [], trials
        failed = [trial.step for trial in narrowed if trial.difference]
        return Conditions(
            symptom=self.difference.symptom_id,
            is_breakdown=self.difference.is_breakdown,
            events=events,
            is_in_previous_step=self.is_in_previous_step,
            traits=tuple(dict.fromkeys((*known, *chosen))),
            are_sufficient=are_sufficient,
            are_necessary=are_sufficient and covered == failures >= _FAILURES_FOR_A_CLUE,
            other_causes=tuple(self.other_causes),
            smallest=min((step, *failed), key=lambda step: step.size),
        )

    def clue(self, conditions: Conditions) -> tuple[Trait, ...]:
        """List the traits that the bug needs, except any that another trait could replace."""
        clue = list(conditions.traits) if conditions.are_necessary else []
        trials = self.trials.with_events(conditions.events)
        # A game rule implies its events. A protocol rule always applies, so list the events.
        if evident_rule(self.difference) and not self.is_in_previous_step:
            unusual = sorted(conditions.events - OF_ANY_MOVE)
            if unusual and self.trials.without_events(conditions.events).all_pass:
                clue = [*map(trait_of, unusual), *clue]
                trials = self.trials
        return tuple(trait for trait in clue if not self._has_look_alike(trait, clue, trials))

    def _has_look_alike(self, trait: Trait, clue: list[Trait], trials: Trials) -> bool:
        """Say whether another trait in this one's place would fit every trial just as well.

        If every failure was red's and came in a game that yellow started, either may be the need.
        """
        rest = trials.with_traits(*(other for other in clue if other != trait))
        marked = rest.with_traits(trait)
        if marked == rest:  # The other traits of the clue imply this one.
            return False
        for other in traits_of(self.difference.step):
            if other in clue or (other.topic and other.topic == trait.topic):
                continue
            predicted = rest.with_traits(other)
            if len(predicted.failures) < len(marked.failures) or predicted.passes > marked.passes:
                continue
            # Two traits that no step of any kind tells apart are two names for one thing.
            if self.trials.with_traits(trait) != self.trials.with_traits(other):
                return True
        return False


def _best_traits(trials: Trials, candidates: list[Trait]) -> list[Trait]:
    """Choose, one at a time, the trait that best separates the failures from the passes."""
    chosen: list[Trait] = []
    while len(chosen) < _MAX_TRAITS and trials.failure_rate < 1:
        # Once nearly all fail, a trait that excludes a failure is overfitting.
        fewest_failures = len(trials.failures) if trials.nearly_all_fail else 1
        best, best_gain = None, 0.0
        for trait in candidates:
            narrowed = trials.with_traits(trait)
            if len(narrowed.failures) >= fewest_failures:
                # The gain is the failures kept, times the log of the rise in the failure rate.
                gain = len(narrowed.failures) * log(narrowed.failure_rate / trials.failure_rate)
                if gain > best_gain:
                    best, best_gain = trait, gain
        if best is None:
            break
        chosen.append(best)
        trials = trials.with_traits(best)
    return chosen


def _without_needless_traits(trials: Trials, chosen: list[Trait]) -> list[Trait]:
    """Drop each trait that a later one has made needless."""
    for trait in list(chosen):
        fewer = [other for other in chosen if other != trait]
        good_enough = min(trials.with_traits(*chosen).failure_rate, 1 if fewer else _NEARLY_ALL)
        if trials.with_traits(*fewer).failure_rate >= good_enough:
            chosen = fewer
    return chosen
