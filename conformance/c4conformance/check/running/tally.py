"""A tally is the running count of one edition's check: what was reached, and what differed."""

from collections import Counter

from c4conformance.case import Case
from c4conformance.check.judging.difference import Difference
from c4conformance.check.running.pipeline import Played
from c4conformance.scope import Scope, as_declared, obstacle, script_of
from c4conformance.search.examples import all_examples, example_case
from c4reference.actions import Action
from c4reference.edition import Example
from c4reference.events import AnyEvent

_MAX_DIFFERENCES = 20_000  # Past this, which no standard check reaches, only a new kind is kept.


def sendable_examples(scope: Scope) -> dict[Example, Case]:
    """Return the examples that the engine can be sent whole, under its own option values."""
    cases = {}
    for _, example in all_examples(scope.edition):
        case = as_declared(scope, example_case(scope.edition, example))
        if not obstacle(scope, script_of(case)):
            cases[example] = case
    return cases


class Tally:
    """A Tally counts one edition's cases and steps, and keeps the differences that were found."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.cases = self.steps = 0
        self.passes: Counter[tuple[AnyEvent, ...]] = Counter()  # Right replies, by their events.
        self.differences: list[Difference] = []
        self.kinds: set[object] = set()
        self.cut_short: Counter[Difference] = Counter()  # Cases cut to avoid each breakdown.
        self.examples = sendable_examples(scope)
        self.verdicts: dict[Example, Difference | None] = {}  # For each example that was played.
        self.fields: tuple[str, ...] = ()
        self._examples_by_actions: dict[tuple[Action, ...], list[Example]] = {}
        for example, case in self.examples.items():
            self._examples_by_actions.setdefault(case.actions, []).append(example)

    def count(self, played: Played) -> None:
        right = len(played.replies)
        self.cases += 1
        self.steps += right + (played.difference is not None)
        self.passes.update(played.script.events[:right])
        self.fields = self.fields or played.fields
        self.note_example(played.script.case, played.difference)
        for difference in filter(None, (*played.contradictions, played.difference)):
            if len(self.differences) < _MAX_DIFFERENCES or difference.kind not in self.kinds:
                self.differences.append(difference)
                self.kinds.add(difference.kind)

    def note_example(self, case: Case, difference: Difference | None) -> None:
        """Record the verdict on a case, if it is one of the examples."""
        for example in self._examples_by_actions.get(case.actions, ()):
            if self.examples[example].options == case.options:
                self.verdicts[example] = self.verdicts.get(example) or difference
