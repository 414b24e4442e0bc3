"""An engine that reads a source to the letter passes by declaring so, and stored games stay."""

import pytest

from c4conformance.case import parse_case
from c4conformance.check.run import check
from c4conformance.check.running.options import CheckOptions
from c4conformance.store.fixtures.making import digest
from c4conformance.subjects.engines.local import local_target
from c4reference.engine import ReferenceEngine
from c4reference.spec.loader import load_editions

EDITIONS = load_editions()
READINGS = [
    ("classic-match", "match_ends", "all_played", "match.best-of"),
    ("frantic-launch", "spoilt_by", "any_hit", "call.line-remains"),
    ("power-launch", "again_line", "launch_first", "again.wins"),
    ("power-launch", "settle_in_choice", True, "settle.in-choice"),
]


def checked(edition, option, value, declared):
    """An engine that plays the one value, whatever it is sent."""
    editions = {edition: EDITIONS[edition]}

    class Literal(ReferenceEngine):
        def handle(self, request):
            if request["op"] == "new":
                request = request | {"options": request["options"] | {option: value}}
            reply = super().handle(request)
            return reply | {"editions": {edition: declared}} if request["op"] == "hello" else reply

    options = CheckOptions(profile="quick", fail_fast=True)
    return check(local_target(lambda: Literal(editions)), editions, options)


@pytest.mark.parametrize(("edition", "option", "value", "rule"), READINGS)
@pytest.mark.slow
def test_a_literal_reading_passes_once_it_is_declared(edition, option, value, rule):
    (failure,) = checked(edition, option, value, {}).failures
    assert (failure.rule, failure.standing) == (rule, "ruling")
    assert any(option in hint for hint in failure.hints)
    assert checked(edition, option, value, {option: [value]}).verdict == "pass"


@pytest.mark.parametrize(
    ("game", "released"),
    [
        ("classic-match: d d e", "a77419f0772a"),
        ("power-launch: red top:a1", "0799edf7b9f9"),
        ("frantic-launch: red top:a1", "989a26095fa8"),
        ("championship-launch: red top:a1", "e7fb679e3c43"),
    ],
)
def test_a_game_keeps_the_id_that_it_had_before_the_options(game, released):
    assert digest(parse_case(game, EDITIONS)) == released


def test_a_game_under_a_later_option_has_another_id():
    games = ("frantic-launch: red top:a1", "frantic-launch spoilt_by=any_hit: red top:a1")
    assert len({digest(parse_case(game, EDITIONS)) for game in games}) == 2


def test_what_a_source_says_stands_only_under_a_ruling():
    rules = {rule for edition in EDITIONS.values() for rule in edition.rules.values()}
    assert {rule.standing for rule in rules if rule.source and rule.source.says} == {"ruling"}
