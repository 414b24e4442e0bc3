"""What the profiles play."""

from collections import Counter
from functools import cache
from itertools import combinations, islice, product

import pytest
from msgspec.structs import replace

from c4conformance.case import write_case
from c4conformance.scope import full_scope, obstacle
from c4conformance.search.options import levels, pairwise
from c4conformance.search.plan import CheckPlan, Plan
from c4reference import edition_names, load_edition
from c4reference.events import Event

EDITIONS = [load_edition(name) for name in edition_names()]


def scope_of(name):
    return full_scope(load_edition(name), others=EDITIONS)


def steps_of(plan):
    for script in plan:
        states = (outcome.state for outcome in script.trace)
        yield from zip(states, script.case.actions, script.trace[1:], strict=False)


@cache
def quick(name):
    return list(CheckPlan(scope_of(name), "quick", 0))


@pytest.mark.parametrize("edition", EDITIONS, ids=edition_names())
def test_every_checkable_rule_is_reached_by_a_generated_case(edition):
    """The examples alone would reach them all, so they are not counted."""
    plan = CheckPlan(scope_of(edition.name), "standard", 0)
    unreached = {rule.id for rule in edition.rules.values() if rule.when}
    for script in plan:
        if script.case.source in plan.counts:
            for events in {outcome.events for outcome in script.trace}:
                unreached -= {rule.id for rule in edition.rules_for(events)}
        if not unreached:
            break
    assert unreached == set()


@pytest.mark.slow
def test_standard_plays_every_classic_line_from_every_seat():
    targets, last_disc, draws = set(), set(), 0
    for before, action, outcome in steps_of(CheckPlan(scope_of("classic"), "standard", 0)):
        if action.type == "drop" and outcome.ok and len(lines := outcome.state.lines) == 1:
            if len(lines[0].spaces) == 4:
                targets.add((lines[0].spaces, action.column, before.turn, before.starter))
            if Event.FULL in outcome.events:
                last_disc.add((lines[0].direction, before.turn))
        draws += Event.DRAWN in outcome.events
    assert len({target[0] for target in targets}) == 69
    assert len(targets) == 426 * 2
    assert len(last_disc) == 4 * 2
    assert draws > 200


@pytest.mark.slow
def test_standard_fires_every_power_from_every_space_and_ends_matches():
    shots, lines, events = set(), set(), Counter()
    for before, action, outcome in steps_of(CheckPlan(scope_of("power-launch"), "standard", 0)):
        layout = before.game.layout
        events.update(outcome.events)
        if (layout.columns, layout.rows) == (5, 5) and Event.LANDED in outcome.events:
            shots.add((action.checker, action.tray, action.space))
            lines |= {
                (one.spaces, one.player) for one in outcome.state.lines if len(one.spaces) == 4
            }
    assert len(shots) == 5 * 2 * 25
    assert len(lines) == 28 * 2 * 2
    rare = (Event.MATCH_WON, Event.DRAWN, Event.LINE_BROKEN, Event.TURN_KEPT)
    assert min(events[event] for event in rare) > 20


@pytest.mark.slow
def test_thorough_has_every_position_to_ply_seven_in_a_million_steps():
    plan = CheckPlan(scope_of("classic"), "thorough", 0)
    boards, steps = set(), plan.budget - 300
    for script in plan.positions():
        steps += len(script.trace)
        boards.update(outcome.state.control for outcome in script.trace)
    assert len(boards) == 1 + 7 + 49 + 238 + 1120 + 4263 + 16422 + 54859
    assert steps > 1_000_000


@pytest.mark.slow
def test_thorough_has_every_position_of_four_by_four():
    scripts = CheckPlan(scope_of("connect-x"), "thorough", 0).positions()
    assert len({outcome.state.control for one in scripts for outcome in one.trace}) == 161_029


def test_connect_x_samples_the_sizes_where_engines_break():
    plan = CheckPlan(scope_of("connect-x"), "standard", 0)
    sizes = [(size["columns"], size["rows"], size["line"]) for size in plan.sizes]
    kinds = {
        "one column": lambda c, r, n: c == 1 < r,
        "one row": lambda c, r, n: r == 1 < c,
        "more than ten columns": lambda c, r, n: c > 10,
        "tall, with over 64 spaces": lambda c, r, n: r > c and c * r > 64,
        "a line longer than one side": lambda c, r, n: min(c, r) < n <= max(c, r),
        "a line longer than both": lambda c, r, n: n > max(c, r),
        "a line of one": lambda c, r, n: n == 1,
    }
    assert [name for name, fits in kinds.items() if not any(fits(*one) for one in sizes)] == []
    assert plan.budget < 295_000 * (1 + plan.service_share)


def test_options_are_paired_with_their_extremes():
    scope = scope_of("power-launch")
    rows = pairwise(scope)
    assert {1, 17, 40} <= set(levels(scope.values["normal"]))
    for one, other in combinations(scope.values, 2):
        wanted = set(product(levels(scope.values[one]), levels(scope.values[other])))
        assert wanted == {(row[one], row[other]) for row in rows}


@pytest.mark.parametrize("name", ["classic", "popout", "power-launch"])
def test_nothing_is_planned_that_the_engine_does_not_declare(name):
    full = scope_of(name)
    values = {option: values[-1:] for option, values in full.values.items()}
    scope = replace(full, values=values, features=frozenset(), level="play", others=())
    scripts = list(CheckPlan(scope, "quick", 0))
    assert len(scripts) > 50
    assert {obstacle(scope, script) for script in scripts} == {None}
    assert all(outcome.ok for script in scripts for outcome in script.trace)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("power-launch", {"red_team": (2,), "yellow_team": (1,)}),
        ("frantic-launch", {"red_team": (1,), "yellow_team": (3,)}),
        ("connect-x", {"columns": (4,), "rows": (3,), "line": (3,)}),
    ],
)
def test_requests_keep_the_protocols_promises_where_the_examples_do_not_fit(name, values):
    full = scope_of(name)
    plan = CheckPlan(replace(full, values=full.values | values, others=()), "quick", 0)
    actions = [action for script in plan for action in script.case.actions]
    assert len(actions) > 3000
    for action in actions:
        if action.type == "launch":
            assert (action.teammate is None) == (values[f"{action.player}_team"] == (1,))
        if action.type == "drop":
            assert action.row in (None, 0, 1, 2)


def test_the_seed_picks_the_cases():
    cases = [script.case for script in quick("classic")]
    assert cases == [script.case for script in CheckPlan(scope_of("classic"), "quick", 0)]
    other_seed = islice(CheckPlan(scope_of("classic"), "quick", 1), 100)
    assert cases[:100] != [script.case for script in other_seed]


def test_a_longer_profile_begins_with_the_shorter_one():
    cases = [script.case for script in quick("classic")]
    longer = CheckPlan(scope_of("classic"), "standard", 0)
    assert cases == [script.case for _, script in zip(cases, longer, strict=False)]


def test_shards_make_a_part_each_of_the_very_cases_of_one_run(monkeypatch):
    monkeypatch.setattr("c4conformance.search.plan._LONG", 0)
    scope = replace(scope_of("classic"), features=frozenset())
    whole_run, *plans = (Plan(scope, "quick", 0) for _ in range(5))
    shards = [list(plan.shard(number, 4)) for number, plan in enumerate(plans, 1)]
    played = Counter(write_case(script.case) for shard in shards for script in shard)
    assert played == Counter(write_case(script.case) for script in whole_run)
    for plan, shard in zip(plans, shards, strict=True):
        assert sum(len(script.trace) for script in shard) < 1.5 * plan.steps / 4
        assert sum(count.cases for count in plan.counts.values()) <= len(shard)
