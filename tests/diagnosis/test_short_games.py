"""Faults that plain shrinking leaves long. tests/benchmarks/from_manual.py takes them all."""

import shutil

import pytest

from support.places import ENGINES

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("node"), reason="needs Node")]


@pytest.mark.parametrize(
    ("edition", "fault", "shortest"),
    [
        ("classic-match", "full-column-forfeits-between-games", 8),  # Under another symptom.
        ("power-up", "only-the-popped-column-is-judged", 7),  # With its line alone moved down.
    ],
)
def test_it_is_one_entry_within_two_actions_of_the_shortest(check, edition, fault, shortest):
    engine = "node", ENGINES / "from_manual" / "faults" / "main.mjs", fault
    flags = "--edition", edition, "--fail-fast", "--timeout", "100"
    (failure,) = check(*flags, "--", *engine).report["failures"]
    assert len(failure["case"]["actions"]) <= shortest + 2
