"""A sample of the planted faults. tests/benchmarks/diagnosis.py takes them all."""

from random import Random

import pytest

from support.planted import EDITIONS, blind, catalogue, checked, untruths

pytestmark = pytest.mark.slow

CATALOGUE = {one.id: one for one in catalogue()}
BLIND = {one.id: one for one in blind()}


@pytest.mark.parametrize("name", sorted(CATALOGUE, key=lambda name: Random(name).random())[:5])
def test_a_mutant_is_one_entry_under_its_own_rule_and_its_replay_agrees(name):
    planted = CATALOGUE[name]
    assert untruths(planted, checked(planted, profile="quick")) == []


@pytest.mark.parametrize(
    "name",
    [
        *("classic-01", "classic-04", "classic-19", "classic-37", "classic-119"),
        *("connect-x-233", "power-launch-10", "power-launch-32"),
    ],
)
def test_a_blind_fault_is_caught_in_a_short_game(name):
    assert untruths(BLIND[name], checked(BLIND[name], fail_fast=True)) == []


@pytest.mark.parametrize("name", ["classic-104", "classic-130", "connect-x-108"])
def test_a_common_mistake_keeps_its_name_where_a_narrower_rule_is_blamed(name):
    (failure,) = checked(BLIND[name], fail_fast=True).failures
    assert failure.mistake == BLIND[name].mistake
    assert failure.rule not in EDITIONS[BLIND[name].edition].mistakes[failure.mistake].rules


@pytest.mark.parametrize(
    "name",
    [
        "classic-match-later-games-never-drawn",
        "classic-match-forfeit-ends-no-match",
        "frantic-launch-settles-after-a-draw",
    ],
)
def test_a_rule_that_fails_only_together_with_another_is_not_passed(name):
    planted = CATALOGUE[name]
    (edition,) = checked(planted, profile="quick").editions
    (rule,) = [rule for rule in edition.rules if [[rule.id]] == planted.rules]
    assert rule.status != "passed"


@pytest.mark.parametrize(
    "name", ["connect-x-233", "connect-x-239", "popout-repetition-needs-returned-discs"]
)
def test_a_wrong_code_a_crash_or_a_rule_that_one_fault_brings_along_is_no_second_entry(name):
    assert len(checked((BLIND | CATALOGUE)[name], profile="quick").failures) == 1
