"""Planted faults, checked in this process, and whether what is said of them is true."""

import json
import sys
from dataclasses import dataclass
from functools import partial

from c4conformance.case import Case, parse_case, write_case
from c4conformance.check.run import check
from c4conformance.check.running.options import CheckOptions
from c4conformance.mutants.catalogue import ALL, mutant_engine
from c4conformance.subjects.engines.local import local_target
from c4reference.spec.loader import load_editions
from support.places import ENGINES

EDITIONS = load_editions()
_PATIENCE = 600
"""This timeout keeps a loaded machine from cutting a diagnosis short."""


@dataclass(frozen=True)
class Planted:
    id: str
    edition: str
    engine: object
    rules: list
    """For each bug, the ids that are right. Empty if the fault has no label."""
    mistake: str | None = None
    shortest: int | None = None


def catalogue():
    return [
        Planted(one.id, one.edition, partial(mutant_engine, one, EDITIONS), [[one.rule]])
        for one in ALL
    ]


def blind():
    """The faults of the engine that was written from the protocol alone."""
    sys.path.insert(0, str(ENGINES / "independent"))
    from faults import FAULTS

    labels = {name: fault.summary() for name, fault in FAULTS.items()}
    return [
        Planted(
            name,
            fault.edition,
            partial(_Independent, fault),
            *(labels[name][key] for key in ("rules", "mistake", "shortest")),
        )
        for name, fault in FAULTS.items()
    ]


class _Independent:
    def __init__(self, fault):
        from program import Engine
        from styles import Plain

        self.engine = Engine([fault.game], Plain(), False, fault.plain)

    def handle(self, request):
        return json.loads(self.engine.answer(request))


def checked(planted, **options):
    settings = CheckOptions(editions=(planted.edition,), timeout=_PATIENCE, **options)
    report = check(local_target(planted.engine), EDITIONS, settings)
    assert report.error is None, report.error
    return report


def replayed(planted, failure):
    """What the failure's Replay command gives: the games go as text, as they do there."""
    saved = (*failure.prelude, failure.case)
    texts = [write_case(Case(EDITIONS[one.edition], one.options, one.actions)) for one in saved]
    cases = [parse_case(text, EDITIONS) for text in texts]
    options = CheckOptions(timeout=_PATIENCE)
    return check(local_target(planted.engine), EDITIONS, options, sequences=[cases])


def untruths(planted, report):
    """The ways in which the report misdescribes the fault."""
    rules = [failure.rule for failure in report.failures]
    if not rules:
        return ["missed"]
    passed = {rule.id for one in report.editions for rule in one.rules if rule.status == "passed"}
    replays = [replayed(planted, failure).failures for failure in report.failures]
    blamed = [[(one.rule, one.mistake) for one in failures] for failures in replays]
    lengths = [len(failure.case.actions) for failure in report.failures]
    is_wrong = {
        "entries": len(rules) != max(1, len(planted.rules)),
        "rule": not all(set(right) & set(rules) for right in planted.rules),
        "passed": any(passed >= set(right) for right in planted.rules),
        "replay": blamed != [[(one.rule, one.mistake)] for one in report.failures],
        "mistake": planted.mistake not in (None, *(one.mistake for one in report.failures)),
        "long": min(lengths) > (planted.shortest or min(lengths)) + 2,
    }
    return [name for name in is_wrong if is_wrong[name]]
