"""The reference against published counts, and its public API."""

from collections import Counter
from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import c4reference
from c4conformance.families import family_of
from c4conformance.scope import full_scope
from c4conformance.search.plan import Plan
from c4reference import (
    Drop,
    InputError,
    apply,
    edition_names,
    legal_actions,
    load_edition,
    parse_actions,
    start,
    view,
    write_actions,
)
from support.recording import recorded_games

# OEIS A212693, after Edelkamp and Kissmann; the wins from markus7800's Connect4-Strong-Solver.
POSITIONS = [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275]
WINS = [0, 0, 0, 0, 0, 0, 0, 728, 1892]
# Move sequences of each length, on which several public programs agree.
PERFT = [1, 7, 49, 343, 2401, 16807, 117649, 823536, 5673234]


def plies(state):
    """Each ply's positions, and how many sequences of moves lead to each."""
    states, paths = {state.control: state}, Counter({state.control: 1})
    while states:
        yield states, paths
        following, reached = {}, Counter()
        for board, one in states.items():
            for action in legal_actions(one):
                after = apply(one, action).state
                following[after.control] = after
                reached[after.control] += paths[board]
        states, paths = following, reached


@pytest.mark.parametrize("depth", [5, pytest.param(8, marks=pytest.mark.slow)])
def test_classic_has_the_published_counts(depth):
    counts = []
    for states, paths in islice(plies(start(load_edition("classic"))), depth + 1):
        wins = sum(state.result is not None for state in states.values())
        counts.append((len(states), wins, paths.total()))
    assert counts == list(zip(POSITIONS, WINS, PERFT, strict=True))[: depth + 1]


# From John Tromp's table of positions by board size.
@pytest.mark.parametrize(
    ("columns", "rows", "total"),
    [
        pytest.param(4, 4, 161_029, marks=pytest.mark.slow),
        (4, 3, 12_031),
        (3, 4, 6000),
        (1, 6, 7),
        (7, 1, 750),
    ],
)
def test_small_boards_have_the_published_counts(columns, rows, total):
    state = start(load_edition("connect-x"), columns=columns, rows=rows)
    assert sum(len(states) for states, _ in plies(state)) == total


def test_an_outcome_names_its_rules():
    state = start(load_edition("classic"))
    for action in parse_actions("a b a b a b"):
        state = apply(state, action).state
    won = apply(state, Drop(0))
    assert {"object.line", "win.vertical"} <= set(won.rules)
    assert "win.horizontal" not in won.rules
    late = apply(won.state, Drop(1))
    assert (late.ok, late.errors[0], late.state) == (False, "game_over", won.state)
    assert "win.immediate" in late.rules
    assert view(state)["result"] is None


@pytest.mark.parametrize(
    ("name", "moves", "expected"),
    [
        ("classic", "a b c, undo", (2, "yellow", 2)),
        ("classic", "a, undo", (0, None, 0)),
        ("classic", "a b, load 7/7/7/7/7/R6 yellow, b", (1, "yellow", 1)),
        ("popout", "a b, pop a", (3, "red", 3)),
        ("pop-10", "a b c", (3, "red", 0)),
    ],
)
def test_a_state_counts_its_moves_apart_from_its_history(name, moves, expected):
    state = start(load_edition(name))
    for action in parse_actions(moves):
        state = apply(state, action).state
    assert (state.moves_made, state.last_mover, len(state.history)) == expected


def test_states_are_values():
    classic = load_edition("classic")
    one, other = (apply(start(classic), Drop(3)).state for _ in range(2))
    assert len({one, other, start(classic)}) == 2


@pytest.mark.parametrize(
    ("options", "words"),
    [({"frist": "red"}, "Did you mean 'first'"), ({"first": "blue"}, "red, yellow")],
)
def test_a_bad_option_is_explained(options, words):
    with pytest.raises(InputError, match=words):
        start(load_edition("classic"), **options)


def test_true_is_not_one():
    start(load_edition("connect-x"), line=1)
    with pytest.raises(InputError):
        start(load_edition("connect-x"), line=True)


@pytest.mark.parametrize("name", edition_names())
def test_legal_actions_are_the_moves_that_are_accepted(name):
    scope, rng = full_scope(load_edition(name)), Random(0)
    games = [game for game in recorded_games() if game[0] == name]
    for _, options, moves, _ in rng.sample(games, 25):
        actions, state = parse_actions(moves), start(scope.edition, **options)
        step = rng.randrange(len(actions) + 1)
        for action in actions[:step]:
            state = apply(state, action).state
        legal = legal_actions(state)
        assert all(apply(state, action).ok for action in legal)
        groups = family_of(state.game.settings).probes.groups(scope, state, rng)
        tried = [one for group in groups for one in group]
        for action in (*tried, *actions[step : step + 1]):
            is_bare = not any(getattr(action, key, None) is not None for key in ("row", "player"))
            if not action.features and (is_bare or state.game.settings.moves.launch):
                assert (action in legal) == apply(state, action).ok, action


def test_notation_is_written_as_the_recorded_games_have_it():
    for _, _, moves, _ in recorded_games():
        assert write_actions(parse_actions(moves)) == moves


@pytest.mark.slow
@pytest.mark.parametrize("name", edition_names())
def test_notation_round_trips(name):
    editions = map(load_edition, edition_names())
    for script in Plan(full_scope(load_edition(name), others=editions), "quick", 0):
        assert parse_actions(write_actions(script.case.actions)) == script.case.actions


WORDS = "red yellow/1 pop place flip choose settle call miss top:b2 top: d d3 (-1) (1;2) undo , !"


@given(st.text() | st.lists(st.sampled_from(WORDS.split())).map(" ".join))
def test_any_notation_is_read_or_refused(text):
    try:
        actions = parse_actions(text)
    except InputError:
        return
    assert all(isinstance(action, c4reference.Action) for action in actions)
