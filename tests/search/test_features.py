"""How `quick` chooses its cases, and what the stories reach."""

from itertools import islice, pairwise
from random import Random

import pytest
from msgspec.structs import replace

from c4conformance.case import parse_case, write_case
from c4conformance.scope import SERVICES, full_scope, script_of
from c4conformance.search.examples import varied_examples
from c4conformance.search.features import cover, most_varied
from c4conformance.search.plan import CheckPlan
from c4conformance.search.steering import Probes
from c4reference.events import Event
from c4reference.spec.loader import load_editions

EDITIONS = load_editions()
FILLER = "classic: " + "a b c d e f g " * 3
"""It makes a drop commonplace."""


def choice(pool, played, steps):
    pool, played = ([script_of(parse_case(one, EDITIONS)) for one in x] for x in (pool, played))
    return [write_case(script.case) for script in most_varied(pool, played, steps)]


def plan_of(name, profile):
    scope = full_scope(EDITIONS[name])
    return CheckPlan(replace(scope, features=scope.features - SERVICES), profile, 0)


@pytest.mark.parametrize(
    ("played", "alike", "novel"),
    [
        ("classic: a b a b a b a", "classic: b a b a b a b", "classic: a a b b c c d"),
        (
            "classic: a b a b a b a",
            "classic: b a b a b a b",
            "classic on_bad_column=forfeit: a b a b a b a",
        ),
        (
            "classic-match on_bad_column=forfeit: a h",
            "classic-match on_bad_column=forfeit: b a b h",
            "classic-match on_bad_column=forfeit: h, next_round, a h",
        ),
    ],
    ids=["event", "option", "phase"],
)
def test_the_case_that_adds_a_combination_is_most_varied(played, alike, novel):
    assert choice([alike, novel], [played, *[FILLER] * 4], 8) == [novel]


def test_a_case_that_does_not_fit_gives_way_to_one_that_does():
    assert choice(["classic: a b a b a b a", "classic: d"], [FILLER], 7) == ["classic: d"]


def test_a_sweep_counts_the_cases_that_are_played_and_not_those_of_the_pool():
    plan = plan_of("popout", "quick")
    scripts = list(plan)
    assert 4_550 < sum(len(script.trace) for script in scripts) <= 4_600
    counted = sum(count.cases for count in plan.counts.values())
    assert counted == len(scripts) - len(list(plan.examples()))


@pytest.mark.parametrize("name", ["classic-match", "championship-launch"])
def test_quick_has_a_win_and_a_draw_after_each_in_one_match(name):
    pairs = set()
    for script in plan_of(name, "quick"):
        draws = [Event.DRAWN in one for one in script.events if {Event.DRAWN, Event.LINE} & {*one}]
        pairs.update(pairwise(draws))
    assert len(pairs) == 4


def test_one_shard_of_standard_plays_the_cases_of_quick():
    wanted = [script.case for script in plan_of("swap", "quick") if script.case.source == "stories"]
    starts = (islice(plan_of("swap", "standard").shard(n, 2), 300) for n in (1, 2))
    played = [[script.case for script in start] for start in starts]
    assert sorted(sum(case in cases for case in wanted) for cases in played) == [0, len(wanted)]


def test_cover_takes_the_most_gain_for_the_cost_and_counts_a_repeat_for_less():
    offers = [{1, 2}, {1, 2}, {3}, {4, 5, 6}]
    assert list(cover(offers, [1, 1, 1, 6])) == [0, 2, 3, 1]
    assert list(cover(offers, [1, 1, 1, 6], worth=(4, 3))) == [0, 1, 2, 3]
    assert list(cover(offers, [1, 1, 1, 6], budget=2, seen=[1, 2])) == [2, 0]


def steps_of(name):
    return [(script, step) for script in plan_of(name, "quick") for step in script.moves()]


def test_quick_has_each_idle_power_with_a_line_in_each_order_of_the_phases():
    found = set()
    for script, (before, action, outcome) in steps_of("power-up"):
        if action.type == "drop_power" and Event.LINE in outcome.events:
            opposing = "Y" if before.turn == "red" else "R"
            is_idle = {
                "bomb": opposing not in before.control[:7],
                "anvil": before.control[action.column] == ".",
            }.get(action.checker, before.control.count(".") == 1)
            if is_idle:
                found.add((action.checker, script.case.options["line_check"]))
    assert len(found) == 4 * 2


def test_quick_gets_past_the_filling_to_rare_endings():
    found = set()
    for _, (before, _, outcome) in steps_of("pop-10"):
        after = outcome.state
        if Event.ENOUGH_KEPT in outcome.events:
            found.add(("has a disc to pop", after.result[0].upper() in after.control[:7]))
        if Event.DRAWN in outcome.events:
            found.add(("has kept", before.red.kept + before.yellow.kept > 0))
    assert len(found) == 4


def test_varied_examples_reach_the_events_of_an_edition_with_no_sweep():
    edition = EDITIONS["power-up"]
    scope = full_scope(edition)
    examples = list(CheckPlan(scope, "quick", 0).examples())
    no_probes = Probes(lambda scope, state, rng: iter(()))
    walks = islice(varied_examples(scope, examples, no_probes, Random(0)), 6 * len(examples))
    known = {(*script.case.options.values(), script.case.actions) for script in examples}
    reached = set()
    for walk in walks:
        if (*walk.game.options.values(), tuple(walk.actions)) not in known:
            reached.update(rule for outcome in walk.trace for rule in outcome.rules)
    wanted = {rule for script in examples for outcome in script.trace for rule in outcome.rules}
    assert reached >= wanted >= {"bomb.no-target", "wall.every-drop-wins"}
