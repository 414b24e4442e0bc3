"""This module tests the suite: it finds the shortest profile that catches a mutant."""

from collections.abc import Mapping
from functools import partial

from msgspec import Struct

from c4conformance.check.run import check
from c4conformance.check.running.options import CheckOptions
from c4conformance.mutants.catalogue import Mutant, mutant_engine
from c4conformance.search.plan import Profile
from c4conformance.subjects.engines.local import local_target
from c4reference.edition import Edition

PROFILES: tuple[Profile, ...] = ("quick", "standard", "thorough")


class Catch(Struct, frozen=True):
    """A catch says which profiles find a mutant's fault, and how soon."""

    id: str
    edition: str
    rule: str
    caught_by: tuple[Profile, ...]
    steps: int
    """This counts the steps until the first failure, or all of them if there was none."""
    symptom: str | None = None


def hunt(mutant: Mutant, editions: Mapping[str, Edition], seed: int, longest: Profile) -> Catch:
    """Try profiles from the shortest. Each includes the one before, so stop at the first catch."""
    target = local_target(partial(mutant_engine, mutant, editions))
    for number, profile in enumerate(PROFILES[: PROFILES.index(longest) + 1]):
        options = CheckOptions(
            editions=(mutant.edition,), profile=profile, seed=seed, fail_fast=True, confirm=False
        )
        report = check(target, editions, options)
        if report.interrupted:
            raise KeyboardInterrupt
        if report.failures:
            caught_by, symptom = PROFILES[number:], report.failures[0].symptom
            return Catch(mutant.id, mutant.edition, mutant.rule, caught_by, report.steps, symptom)
    return Catch(mutant.id, mutant.edition, mutant.rule, (), report.steps)
