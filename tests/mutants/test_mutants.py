"""The suite against its catalogue of wrong engines."""

from functools import partial

import pytest

from c4conformance.check.run import check
from c4conformance.check.running.options import CheckOptions
from c4conformance.mutants.catalogue import ALL, MUTANTS, mutant_engine
from c4conformance.mutants.hunt import hunt
from c4conformance.subjects.engines.local import local_target
from c4reference.engine import ReferenceEngine
from support.mutant_games import EDITIONS, EVERY, shared_cases, shows_fault, stored_games, verdicts

GAMES = stored_games()


@pytest.fixture(scope="module", autouse=True)
def cases_made_once():
    with shared_cases():
        yield


def failures_of(name, **options):
    mutant = MUTANTS[name]
    target = local_target(partial(mutant_engine, mutant, EDITIONS))
    settings = CheckOptions(editions=(mutant.edition,), profile="quick", **options)
    return check(target, EDITIONS, settings).failures


def test_each_mutant_goes_wrong_at_the_end_of_its_stored_game():
    assert sorted(GAMES) == sorted(EVERY), "run tests/support/mutant_games.py"
    assert [name for name, mutant in EVERY.items() if not shows_fault(mutant, GAMES[name])] == []


def test_the_reference_plays_each_stored_game_rightly():
    assert [
        name for name in GAMES if not all(verdicts(ReferenceEngine(EDITIONS), GAMES[name]))
    ] == []


@pytest.mark.slow
@pytest.mark.parametrize("mutant", EVERY.values(), ids=EVERY)
def test_no_mutant_survives_the_quick_profile(mutant):
    catch = hunt(mutant, EDITIONS, 0, "quick")
    assert "quick" in catch.caught_by
    assert catch.symptom != "crash", "the mutant is broken, and not merely wrong"


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
def test_every_checkable_rule_has_a_mutant(edition):
    """An inherited rule needs one in any edition that shares it."""
    broken = {(EDITIONS[one.edition].rules[one.rule].home, one.rule) for one in EVERY.values()}
    rules = [rule for rule in edition.rules.values() if rule.when]
    assert [rule.id for rule in rules if (rule.home, rule.id) not in broken] == []


def test_bugs_that_have_shipped_are_in_the_catalogue():
    assert len({mutant.seen_in for mutant in ALL if mutant.seen_in}) >= 17


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mistake", "shortest"),
    [
        ("unsupported-space", 8),
        ("missed-diagonal", 10),
        ("gap-or-corner", 7),
        ("play-after-win", 8),
        ("extra-disc", 6),
        ("open-release", 0),
    ],
)
def test_a_common_mistake_is_one_short_entry_with_its_name(mistake, shortest):
    (failure,) = failures_of(mistake)
    assert failure.mistake == mistake
    assert failure.rule in EDITIONS["classic"].mistakes[mistake].rules
    assert len(failure.case.actions) <= shortest
    assert failure.reproduced == 3


def test_the_command_says_what_each_profile_catches(c4spec):
    result = c4spec("mutants", "missed-diagonal", "extra-disc")
    assert result.returncode == 0
    assert "quick catches 2 of 2" in result.stdout
    assert "Did you mean 'extra-disc'?" in c4spec("engine", "--mutant", "extra-disk").stderr
