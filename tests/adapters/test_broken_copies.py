"""Each adapter on a copy of its package that is broken where only the package's users would see."""

import pytest

from c4conformance.case import parse_case
from c4conformance.check.run import check
from c4conformance.check.running.options import CheckOptions
from c4conformance.subjects.adapters import ADAPTERS, adapter_command
from c4conformance.subjects.engines.process import process_target
from c4reference.spec.loader import load_editions
from support.broken_copies import COPIES
from support.marks import slow
from support.published import python_with

EDITIONS = load_editions()
CASES = [slow(copy) if copy.package == "pgx" else copy for copy in COPIES]  # JAX compiles first.


@pytest.mark.parametrize("broken", CASES, ids=lambda one: f"{one.package}, {one.title}")
def test_a_broken_copy_fails(broken, tmp_path, monkeypatch):
    command = adapter_command(ADAPTERS[broken.package], python_with(broken.package))
    broken.write(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    cases = [parse_case(game, EDITIONS) for game in broken.games]

    report = check(
        process_target(command), EDITIONS, CheckOptions(confirm=False), sequences=[cases]
    )

    assert report.error is None
    assert {failure.symptom for failure in report.failures} == broken.symptoms


def test_every_adapter_has_a_broken_copy():
    assert {one.package for one in COPIES} == set(ADAPTERS)
