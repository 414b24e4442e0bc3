"""A `Shrinker` holds the smallest failing game so far, and tries candidates for a smaller one."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from random import Random

from msgspec import Struct, field

from c4conformance.case import Case
from c4conformance.scope import Scope, Script, fit
from c4reference.edition import Rule

Oracle = Callable[[Sequence[Script]], Script | None]
"""An oracle plays scripts, and returns the smallest that shows the bug, cut at its wrong step."""


class Budget(Struct):
    """A budget limits what may be spent on making one failure shorter."""

    requests: int  # The real limit, so that a report does not depend on the machine's load.
    deadline: float | None  # In `time.monotonic` seconds. A backstop for a very slow engine.

    @property
    def is_spent(self) -> bool:
        is_late = self.deadline is not None and time.monotonic() >= self.deadline
        return self.requests <= 0 or is_late


class Shrinker(Struct):
    """A shrinker keeps the best, meaning smallest, failing game. Passes offer it candidates."""

    scope: Scope
    best: Script
    suspects: frozenset[Rule]  # The bug can show only on a step where one of these applies.
    oracle: Oracle
    budget: Budget
    batch_size: int = 1
    may_change_ending: bool = False  # To a forfeit, say. Safe only once the rule is known.
    rng: Random = field(default_factory=lambda: Random(0))
    tried: set[int] = set()  # Hashes of the candidates that passed.

    def improve(self, candidates: Iterable[Case | None]) -> bool:
        """Try the candidates that are smaller than the best, and say whether one failed."""
        return self.first_failing(candidates, smaller=True) is not None

    def exhaust(self, candidates: Callable[["Shrinker"], Iterable[Case | None]]) -> None:
        """Call `improve` with new candidates from the best game, until none of them fails."""
        while self.improve(candidates(self)):
            pass

    def prefer(self, case: Case) -> None:
        """Make this game the best if it fails too, even if it is longer."""
        self.best = self.first_failing([case], smaller=False) or self.best

    def first_failing(self, candidates: Iterable[Case | None], smaller: bool) -> Script | None:
        """Play candidates in batches until one fails, and keep it if it beats the best."""
        scripts = self._worth_trying(candidates, smaller)
        while batch := list(islice(scripts, self.batch_size)):
            self.budget.requests -= sum(len(script.trace) for script in batch)
            found = self.oracle(batch)
            if found:
                self.best = min(self.best, found, key=lambda script: script.size)
                return found
            self.tried.update(hash(case_key(script.case)) for script in batch)
        return None

    def _worth_trying(self, candidates: Iterable[Case | None], smaller: bool) -> Iterator[Script]:
        yielded: set[int] = set()
        for case in candidates:
            if self.budget.is_spent:
                return
            script = self._cut_after_last_suspect(fit(self.scope, case)) if case else None
            if script is None or (smaller and script.size >= self.best.size):
                continue
            key = hash(case_key(script.case))
            if key not in self.tried and key not in yielded:
                yielded.add(key)
                yield script

    def _cut_after_last_suspect(self, script: Script) -> Script | None:
        """Cut a script after its last step on which the bug could show. None if it has none."""
        suspects, edition = self.suspects, script.case.edition
        if suspects.isdisjoint(edition.rules_for(self.best.outcome.events)):
            return script
        for end in range(len(script.trace), 0, -1):
            if not suspects.isdisjoint(edition.rules_for(script.trace[end - 1].events)):
                return script.until(end - 1)
        return None


def case_key(case: Case) -> tuple[object, ...]:
    """Return a hashable key that identifies a case within its edition."""
    return *case.options.values(), case.actions
