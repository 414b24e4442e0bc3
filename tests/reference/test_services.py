"""Loading, copying, a second game, redo and suggestions, in the reference and in edition files."""

from itertools import product

import pytest

from c4conformance.case import parse_case
from c4conformance.scope import SERVICES, full_scope, obstacle, script_of
from c4conformance.search.examples import all_examples
from c4reference import (
    Drop,
    InputError,
    Load,
    apply,
    load_edition,
    parse_actions,
    start,
    write_actions,
)
from c4reference.mechanics.load import load_of, way_to
from c4reference.spec.loader import load_editions

EDITIONS = load_editions()


def services_of(edition):
    return SERVICES.intersection(start(edition).game.settings.feature_names)


def heir(tmp_path, lines):
    path = tmp_path / "mine.yaml"
    path.write_text(f"edition: mine\n{lines}\n")
    return load_edition(path)


def test_a_position_can_be_loaded_just_if_play_reaches_it_unfinished():
    first = start(EDITIONS["connect-x"], columns=3, rows=3, line=3)
    reached, frontier = set(), [first]
    while frontier:
        state = frontier.pop()
        if not state.result and load_of(state) not in reached:
            reached.add(load_of(state))
            frontier += (apply(state, Drop(column)).state for column in range(3))
    rows = ["".join(row) for row in product("RY.", repeat=3)]
    columns = [row for row in rows if "." not in row.lstrip(".")]
    boards = (tuple(map("".join, zip(*three, strict=True))) for three in product(columns, repeat=3))
    loads = [Load(board, turn) for board in boards for turn in ("red", "yellow")]
    assert {one for one in loads if apply(first, one).ok} == reached
    for one in reached:
        state = first
        for column in way_to(first.game, "red", one):
            state = apply(state, Drop(column)).state
        assert load_of(state) == one


@pytest.mark.parametrize(
    "actions",
    [
        "switch",
        "load 7/7/7/7/7/3R3 yellow, undo",
        "load 7/7/7/7/3R3/7 yellow",
        "load 7/7/3R3 yellow",
        "open_release, load 7/7/7/7/7/7 red",
        "open_release, suggest",
        "a b a b a b a, suggest",
        "d, undo, h, redo",
        "h, open_release, lock_release, load 7/7/7/7/7/3R3 yellow",
    ],
)
def test_what_the_protocol_promises_not_to_send(actions):
    case = parse_case(f"classic on_bad_column=forfeit: {actions}", EDITIONS)
    scope, script = full_scope(case.edition), script_of(case)
    assert obstacle(scope, script)
    assert obstacle(scope, script.until(len(case.actions) - 1)) is None


@pytest.mark.parametrize("between", ["open_release", "load 7/7/7/7/7/7 red", "e, undo, redo"])
def test_the_game_aside_outlives_whatever_is_done_in_the_other(between):
    trace = script_of(parse_case(f"classic: d, another, {between}, switch", EDITIONS)).trace
    assert all(outcome.ok for outcome in trace)
    assert trace[-1].state.control == trace[1].state.control


def test_notation_reads_what_it_writes():
    written = "load 12/Y10R yellow, copy, another, switch, suggest, undo, redo"
    assert parse_actions(written)[0] == Load(("." * 12, "Y..........R"), "yellow")
    assert write_actions(parse_actions(written)) == written
    with pytest.raises(InputError, match="not a position"):
        parse_actions("load 7/7")


def test_which_shipped_editions_have_which():
    assert services_of(EDITIONS["classic"]) == services_of(EDITIONS["connect-x"]) == SERVICES
    assert services_of(EDITIONS["popout"]) == {"copy", "another"}
    assert all(services_of(one) >= {"copy", "another"} for one in EDITIONS.values())


def test_each_example_for_every_edition_holds_in_one():
    rules = [EDITIONS["classic"].rules[name] for name in ("program.copy", "program.another")]
    holding = {one.id for edition in EDITIONS.values() for _, one in all_examples(edition)}
    assert {one.id for rule in rules for one in rule.examples} <= holding


def test_an_heir_has_those_that_it_lists(tmp_path):
    assert services_of(heir(tmp_path, "extends: classic")) == {"copy", "another"}
    listing = heir(tmp_path, "extends: five-in-a-row\nfeatures: [load]")
    assert services_of(listing) == {"copy", "another", "load"}
    after = apply(start(listing), Drop(3)).state
    assert apply(start(listing), load_of(after)).state.red == after.red


@pytest.mark.parametrize(
    ("base", "feature"),
    [("popout", "load"), ("popout", "redo"), ("spin", "suggest"), ("classic", "lode")],
)
def test_a_feature_that_cannot_be_had_is_an_error(tmp_path, base, feature):
    with pytest.raises(InputError, match=feature):
        heir(tmp_path, f"extends: {base}\nfeatures: [{feature}]")
