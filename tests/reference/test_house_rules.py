"""House rules on the reference: alone, in pairs, and where they are refused."""

from itertools import combinations
from random import Random

import pytest

from c4conformance.case import Case, opening
from c4conformance.check.judging.comparing import compare
from c4conformance.linting import example_errors
from c4conformance.mutants.kit import patched
from c4conformance.properties.catalogue import PROPERTIES, violated
from c4conformance.properties.observed import LastStep, Seen
from c4conformance.scope import Script
from c4reference import InputError, apply, legal_actions, load_edition, view
from c4reference.game import start_with
from c4reference.house_rules import HOUSE_RULES, in_force
from c4reference.notation import parse_actions
from support.recipes import RECIPES, SETTINGS, bent, written

CLASSIC, MATCH = load_edition("classic"), load_edition("classic-match")
DRAW = "a b a b a b b a b a b a c d c d c d d c d c d c e f e f e f f e f e f e g g g g g g"
EIGHT_TO_SEVEN = (
    "a b a b a b a b a b a b c d c d c d c d c d c d e f e f e g e g e e f f f f g g g g"
)
STARTER_WINS, STARTER_LOSES = "a b a b a b a, next_round,", "a b a b a b g b, next_round,"


def started(edition, names, options=(), **more):
    changes = {
        f"{group}.{key}": value
        for name in names
        for group, values in SETTINGS[name].items()
        for key, value in values.items()
    }
    options = edition.complete(dict(options))
    return start_with(edition, options, patched(edition.settings(options), changes | more))


def after(state, moves):
    for action in parse_actions(moves):
        outcome = apply(state, action)
        state = outcome.state
    return view(state) | {"error": next(iter(outcome.errors), None)}


@pytest.mark.parametrize("name", RECIPES)
def test_a_recipe_has_a_house_rule_and_true_examples(name, tmp_path):
    edition = load_edition(written(tmp_path, name))
    assert in_force(edition.settings(edition.defaults))
    assert [str(error) for error in example_errors(edition)] == []


def test_the_recipes_use_every_house_rule(tmp_path):
    editions = [load_edition(written(tmp_path, name)) for name in RECIPES]
    used = {one.setting for e in editions for one in in_force(e.settings(e.defaults))}
    assert used == {one.setting for one in HOUSE_RULES}


def test_a_setting_that_is_left_out_is_not_in_force():
    assert in_force(CLASSIC.settings(CLASSIC.defaults)) == []


@pytest.mark.parametrize(
    ("names", "moves", "expected"),
    [
        ("barred", "b, undo, c", {"error": "barred_column", "legal": [1, 3, 4, 5, 6]}),
        ("barred two", "b a", {"error": None, "turn": "yellow"}),
        ("blocked", "c c c c c c", {"error": "column_full", "legal": [0, 1, 3, 4, 5, 6]}),
        ("blocked", "b1", {"error": "space_taken"}),
        ("blocked", "a g c g d g e", {"result": None}),
        ("blocked", "b, undo, b", {"board": [*["......."] * 4, ".R.....", "......."]}),
        ("supplies", DRAW[:27], {"turn": "yellow", "result": None}),
        ("exact", "a a b b d d e e c g f", {"result": None}),
        ("exact wrap", "f f g g b b c c a", {"result": None}),
        ("squares wrap", "g c a c g d a", {"result": "red"}),
        ("squares loses", "c e d e c f d", {"result": "yellow"}),
        ("most", EIGHT_TO_SEVEN, {"result": "red"}),
        ("most loses", EIGHT_TO_SEVEN, {"result": "yellow"}),
        ("most exact", EIGHT_TO_SEVEN, {"result": "yellow"}),
        ("most", DRAW, {"result": "draw"}),
        ("most second", DRAW, {"result": "yellow", "winning_spaces": []}),
        ("second", f"{DRAW}, open_release, lock_release, {DRAW}", {"result": "red"}),
        ("two", "a b g g c d", {"result": "red"}),
        ("two", "a b, undo", {"turn": "red"}),
        ("two opening", "a b c g g", {"turn": "red"}),
        ("loser", f"{DRAW}, open_release", {"turn": "yellow"}),
    ],
)
def test_what_a_game_comes_to(names, moves, expected):
    seen = after(started(CLASSIC, names.split()), moves)
    assert {name: seen[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("games", "options", "result"),
    [
        (STARTER_WINS + STARTER_LOSES, {}, "red"),
        (STARTER_WINS * 3, {}, None),
        (STARTER_WINS * 3 + STARTER_LOSES, {}, "red"),
        (STARTER_WINS * 6 + STARTER_LOSES + STARTER_WINS, {}, "yellow"),
        (STARTER_WINS + STARTER_LOSES, {"best_of": 5}, None),
        (f"{DRAW},", {"best_of": 1, "drawn": "count"}, None),
    ],
)
def test_a_match_needs_two_clear_games(games, options, result):
    assert after(started(MATCH, ["lead"], options), games)["result"] == result


ROW = {"board.clears_bottom_row": True}


@pytest.mark.parametrize(
    ("names", "moves", "expected"),
    [
        ("", "a b c d e f g", {"board": ["......."] * 6, "turn": "yellow"}),
        ("", "a a b c d e f g, undo", {"board": [*["......."] * 4, "Y......", "RRYRYR."]}),
        ("", "a b c d e f g " * 3 + "a b c d e f", {"result": None}),
        ("loses", "d a e b f c a a g", {"result": "yellow"}),
        ("supplies", "a b c d e f g " * 3, {"turn": "yellow", "legal": list(range(7))}),
        ("barred", "b a c d e f g a", {"error": None}),
    ],
)
def test_what_clearing_the_bottom_row_comes_to(names, moves, expected):
    seen = after(started(CLASSIC, names.split(), **ROW), moves)
    assert {name: seen[name] for name in expected} == expected


def test_undo_takes_cleared_discs_from_their_owners_again():
    states = [started(CLASSIC, [], **ROW)]
    for action in parse_actions("a b c d e f g, undo"):
        states.append(apply(states[-1], action).state)
    assert [state.left("red", "disc") for state in states[-3:]] == [18, 21, 18]
    assert states[-1].undone == (6,)


@pytest.mark.parametrize("name", [name for name in SETTINGS if name not in ("blocked", "most")])
def test_every_property_holds_where_the_bottom_row_is_cleared(name):
    assert_properties_hold([name], ROW)


def test_a_whole_ring_has_a_line_from_each_of_its_spaces():
    """Red's ring of five is five lines, and yellow's run of four is one."""
    size = {"board.columns": 5, "board.rows": 2, "supply.disc": "unlimited"}
    ring = started(CLASSIC, ["most", "wrap"], **size)
    assert after(ring, "a a b b c c d d e e")["result"] == "draw"
    lopsided = started(CLASSIC, ["most", "wrap"], **size | {"turns.opening": 5, "turns.moves": 4})
    assert after(lopsided, "a b c d e a b c d e")["result"] == "red"


def test_any_line_of_a_whole_ring_may_be_shown_as_the_winning_spaces():
    size = {"board.columns": 5, "board.rows": 1, "turns.opening": 5, "supply.disc": 5}
    trace = [opening(started(CLASSIC, ["most", "wrap"], **size))]
    for action in (actions := parse_actions("a b c d e")):
        trace.append(apply(trace[-1].state, action))
    script = Script(Case(CLASSIC, CLASSIC.defaults, actions), trace)

    def fault(*columns):
        state = view(trace[-1].state) | {"winning_spaces": [[column, 0] for column in columns]}
        return compare(script, 5, tuple(state), {"ok": True, "state": state})

    assert fault(3, 4, 0, 1) is None
    assert fault(4, 0, 1) is not None


@pytest.mark.parametrize("names", list(combinations(SETTINGS, 2)), ids="+".join)
def test_every_property_holds_under_each_pair(names):
    assert_properties_hold(names, {})


def assert_properties_hold(names, more):
    """Lines of three on a small grid, so that a few random games meet every kind of ending."""
    rng = Random(str(names))
    for length in (3, 4):
        size = {"board.columns": 5, "board.rows": 4, "lines.length": length}
        state = started(MATCH, names, {"best_of": 1}, **size, **more)
        seen = [Seen(None, True, view(state))]
        while len(seen) < 24 and (moves := legal_actions(state)):
            state = apply(state, move := rng.choice(moves)).state
            seen.append(Seen(move, True, view(state)))
            step = LastStep(state.game.settings, seen)
            assert [one.id for one in violated(list(PROPERTIES.values()), step)] == []
        assert state.result or len(seen) == 24, "nobody can move, and the game is not over"


@pytest.mark.parametrize(
    ("base", "sets", "named"),
    [
        ("popout", SETTINGS["two"], ("turns.moves", "moves.pop")),
        ("swap", SETTINGS["opening"], ("turns.opening", "moves.swap")),
        ("spin", SETTINGS["blocked"], ("board.blocked", "moves.flips")),
        ("power-launch", SETTINGS["wrap"], ("lines.wrap", "moves.launch")),
        ("championship-launch", SETTINGS["loser"], ("rounds.starter", "turns.order")),
        ("popout", {"board": {"clears_bottom_row": True}}, ("clears_bottom_row", "moves.pop")),
        ("classic", SETTINGS["lead"], ("rounds.lead", "rounds.best_of")),
        ("swap", SETTINGS["loser"], ("rounds.starter", "features.release")),
        ("five-in-a-row", {"board": {"blocked": ["a1"]}}, ("board.blocked", "board.setup")),
        ("classic", {"board": {"blocked": ["h1"]}}, ("board.blocked", "h1")),
        ("classic", {"turns": {"barred": list("abcdefg")}}, ("turns.barred",)),
        ("classic", {"turns": {"barred": ["z"]}}, ("turns.barred", "z")),
        ("classic", {"supply_of": {"red": {"disk": 3}}}, ("supply_of.red", "'disc'")),
        ("classic", {"supply_of": {"yellow": {"disc": 0}}}, ("supply_of.yellow",)),
    ],
)
def test_what_cannot_be_combined_is_refused_by_name(base, sets, named, tmp_path):
    with pytest.raises(InputError) as raised:
        load_edition(bent(tmp_path, base, sets))
    assert [name for name in named if name not in str(raised.value)] == []


def test_load_is_refused_where_it_could_not_tell_what_a_game_reaches(tmp_path):
    text = RECIPES["two-discs"] + "features: [load]\n"
    with pytest.raises(InputError, match=r"turns\.moves .* features\.load"):
        load_edition(written(tmp_path, "two-discs", text))
