"""Checking engines that load, copy, redo, suggest or keep two games."""

from functools import partial

import msgspec
import pytest
from msgspec.structs import replace

from c4conformance.case import parse_case
from c4conformance.check.judging.comparing import compare
from c4conformance.check.run import check
from c4conformance.check.running.options import CheckOptions
from c4conformance.mutants.catalogue import MUTANTS, mutant_engine
from c4conformance.scope import SERVICES, full_scope, script_of
from c4conformance.search.plan import Plan
from c4conformance.store.fixtures.loading import load_fixture
from c4conformance.store.fixtures.making import fixture_of
from c4conformance.subjects.engines.local import local_target
from c4reference import Suggest, legal_actions, view
from c4reference.spec.loader import load_editions
from engines.serving import Engine

EDITIONS = load_editions()
CLASSIC = full_scope(EDITIONS["classic"])


def failures_of(mutant):
    target = local_target(partial(mutant_engine, mutant, EDITIONS))
    return check(target, EDITIONS, CheckOptions(editions=("classic",), profile="quick")).failures


@pytest.mark.parametrize(
    ("name", "shortest"), [("load-leaves-the-lines", 2), ("copy-loses-the-moves", 3)]
)
@pytest.mark.slow
def test_a_fault_that_shows_later_is_one_short_entry_under_its_own_rule(name, shortest):
    (failure,) = failures_of(MUTANTS[name])
    assert (failure.rule, len(failure.case.actions)) == (MUTANTS[name].rule, shortest)


@pytest.mark.slow
def test_a_bug_of_plain_play_is_shown_without_them():
    (failure,) = failures_of(replace(MUTANTS["missed-diagonal"], has_services=True))
    assert {action.type for action in failure.case.actions} == {"drop"}
    assert failure.mistake == "missed-diagonal"


@pytest.mark.parametrize(("has", "lacks"), [("copy", "another"), ("another", "copy")])
def test_a_switch_earns_no_pass_for_the_feature_that_an_engine_lacks(has, lacks):
    options = CheckOptions(profile="quick", shard=(1, 8))
    (edition,) = check(local_target(partial(Engine, "", [has])), EDITIONS, options).editions
    rules = {rule.id: rule for rule in edition.rules}
    assert rules[f"program.{has}"].steps > 0
    assert rules[f"program.{lacks}"].reason == f"needs the feature {lacks}"


def test_an_engine_with_none_gets_the_cases_of_an_edition_with_none():
    rules = CLASSIC.edition.rules
    kept = {k: rule for k, rule in rules.items() if k.removeprefix("program.") not in SERVICES}
    scope = replace(CLASSIC, features=CLASSIC.features - SERVICES)
    scopes = scope, replace(scope, edition=replace(scope.edition, rules=kept))
    one, other = ([s.case.actions for s in Plan(each, "quick", 0)] for each in scopes)
    assert one == other


@pytest.mark.slow
def test_a_bot_is_asked_with_each_column_the_only_one_left_for_each_colour():
    wanted = {(column, colour) for column in range(7) for colour in ("red", "yellow")}
    bot = replace(CLASSIC, features=frozenset(["suggest"]), level="play")
    for script in Plan(bot, "standard", 0):
        for action, outcome in zip(script.case.actions, script.trace[1:], strict=True):
            if action == Suggest() and len(moves := legal_actions(outcome.state)) == 1:
                wanted.discard((moves[0].column, outcome.state.turn))
        if not wanted:
            break
    assert not wanted


@pytest.mark.parametrize(
    ("move", "is_right"),
    [
        ({"type": "drop", "column": 6}, True),
        ({"type": "drop", "column": 0, "player": "red", "row": 0, "score": 9}, True),
        ({"type": "drop", "column": 3}, False),
        ({"type": "drop", "column": 7}, False),
        ({"type": "drop", "column": True}, False),
        ({"type": "drop", "column": 0, "player": "yellow"}, False),
        ({"type": "undo"}, False),
        (3, False),
        (None, False),
    ],
)
def test_any_legal_move_may_be_suggested_live_or_to_a_fixture(move, is_right):
    live = script_of(parse_case("classic: d d d d d d, suggest", EDITIONS))
    stored = msgspec.json.decode(msgspec.json.encode(fixture_of(live)))
    assert [one["column"] for one in stored["steps"][-1]["moves"]] == [0, 1, 2, 4, 5, 6]
    state = view(live.outcome.state, ("board", "result"))
    for script in (live, script_of(*load_fixture(stored, EDITIONS).playlist())):
        found = compare(script, 7, tuple(state), {"ok": True, "move": move, "state": state})
        assert (found and found.symptom) == (None if is_right else "illegal-suggestion")
