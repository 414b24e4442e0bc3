"""A shrinker holds the smallest failing game so far, and tries games that might beat it."""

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

    requests: int  # These are what counts, so that a report does not depend on the machine's load.
    deadline: float | None  # A backstop, for an engine that is very slow.

    @property
    def is_spent(self) -> bool:
        is_late = self.deadline is not None and time.monotonic() >= self.deadline
        return self.requests <= 0 or is_late


class Shrinker(Struct):
    """A shrinker keeps the best failing game. Passes offer it candidates."""

    scope: Scope
    best: Script
    suspects: frozenset[Rule]  # A step must have one of these rules, to go wrong in the same way.
    oracle: Oracle
    budget: Budget
    batch: int = 1
    may_end_otherwise: bool = False  # As by a forfeit, which is safe once the blame is settled.
    rng: Random = field(default_factory=lambda: Random(0))
    tried: set[int] = set()

    def improve(self, candidates: Iterable[Case | None]) -> bool:
        """Try the candidates that are smaller than the best, until one fails."""
        return self.first_failing(candidates, smaller=True) is not None

    def exhaust(self, candidates: Callable[["Shrinker"], Iterable[Case | None]]) -> None:
        """Improve on the best with candidates that are made from it, for as long as one fails."""
        while self.improve(candidates(self)):
            pass

    def prefer(self, case: Case) -> None:
        """Go on from this game if it fails too, even though it is longer."""
        self.best = self.first_failing([case], smaller=False) or self.best

    def first_failing(self, candidates: Iterable[Case | None], smaller: bool) -> Script | None:
        """Play candidates in batches until one fails, and keep it if it beats the best."""
        scripts = self._worth_trying(candidates, smaller)
        while batch := list(islice(scripts, self.batch)):
            self.budget.requests -= sum(len(script.trace) for script in batch)
            found = self.oracle(batch)
            if found:
                self.best = min(self.best, found, key=lambda script: script.size)
                return found
            self.tried.update(hash(case_key(script.case)) for script in batch)
        return None

    def _worth_trying(self, candidates: Iterable[Case | None], smaller: bool) -> Iterator[Script]:
        fresh: set[int] = set()
        for case in candidates:
            if self.budget.is_spent:
                return
            script = self._cut(fit(self.scope, case)) if case else None
            if script is None or (smaller and script.size >= self.best.size):
                continue
            key = hash(case_key(script.case))
            if key not in self.tried and key not in fresh:
                fresh.add(key)
                yield script

    def _cut(self, script: Script) -> Script | None:
        """Return the script as far as its last step that could go wrong in the same way."""
        suspects, edition = self.suspects, script.case.edition
        if suspects.isdisjoint(edition.rules_for(self.best.outcome.events)):
            return script
        for end in range(len(script.trace), 0, -1):
            if not suspects.isdisjoint(edition.rules_for(script.trace[end - 1].events)):
                return script.until(end - 1)
        return None


def case_key(case: Case) -> tuple[object, ...]:
    """Return what tells a case from the others of its edition."""
    return *case.options.values(), case.actions
