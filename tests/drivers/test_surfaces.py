"""A game's conventions are learnt from recorded views, with no program running."""

import pytest

from c4conformance.subjects.drivers.console.grid import grids_showing
from c4conformance.subjects.drivers.program import scope_of
from c4conformance.subjects.surfaces import names
from c4conformance.subjects.surfaces.games import (
    OPENING,
    lines_and_wraps,
    pattern_of,
    script_for,
    wrap_games,
)
from c4conformance.subjects.surfaces.surface import Marks, Text, Token
from c4conformance.subjects.surfaces.words import Words
from c4reference.spec.loader import load_editions

SCREEN = """
  0   1   2   3   4   5   6
| _ | _ | _ | o | _ | _ | _ |
| _ | _ | x | x | _ | _ | _ |
| _ | _ | x | o | _ | o | _ |
x, your move:
"""
MARK_NAMES = names.from_marks(Token("X"), Token("O"))
PLAYERS = (frozenset({"ann"}), frozenset({"bob"}))


def test_the_board_is_found_on_a_recorded_screen():
    lines = [tuple(map(Token, line)) for line in SCREEN.splitlines()]
    pattern = {(column, 0): 0 for column in range(7)} | pattern_of(OPENING)
    (grid,) = grids_showing(lines, pattern)
    assert (grid.marks, grid.left, grid.across, grid.up) == (Marks(*map(Token, "_xo")), 2, 4, -1)


@pytest.mark.parametrize(
    ("line", "winners"),
    [
        ("Ann wins!", {0}),
        ("Bob loses.", {0}),
        ("Ann wins! Bob, you played well.", {0}),
        ("You win! Better luck next time, Bob.", {0}),
        ("You win, better luck next time Bob", {0}),
        ("Sorry, Bob wins", {1}),
        ("Bob won against Ann", {1}),
        ("Well played, Bob! You win!", {1}),
        ("Ann, your opponent wins", set()),
        ("Ann has 3 wins", set()),
        ("Nobody wins. Thanks, Ann.", set()),
    ],
)
def test_the_winner_is_the_one_whom_the_words_of_winning_name(line, winners):
    assert names.Announcement([Text(line)], Words()).winners([PLAYERS]) == winners


@pytest.mark.parametrize(
    ("answers", "opening", "starter"),
    [
        ([("Mode?", "2"), ("Name?", "Ann"), ("Name?", "Bob")], "", {"ann"}),
        ([("Name for O?", "Ann"), ("Name for X?", "Bob")], "", {"bob"}),
        ([("Name?", "Ann"), ("Name?", "Bob")], "Ann is O and Bob is X.", {"bob"}),
        ([("Name?", "Ann"), ("Name?", "Bob")], "Bob starts", {"bob"}),
        ([("Name?", "Ann"), ("Your disc?", "O"), ("Name?", "Bob")], "", set()),
        ([("Name?", "Ann"), ("Name?", "Bob"), ("Who is first?", "2")], "", set()),
    ],
)
def test_a_typed_name_is_the_starters_only_on_evidence(answers, opening, starter):
    assert names.from_answers(answers, [Text(opening)], [names.NO_NAMES, MARK_NAMES])[0] == starter


def test_the_wrap_games_hold_every_line_that_wraps_and_no_true_one():
    edition = load_editions(())["classic"]
    real, unseen = lines_and_wraps(7, 6, 4)
    assert (len(real), len(unseen)) == (69, 207)
    for moves in wrap_games(7, 6, 4):
        script = script_for(scope_of(edition, edition.complete({})), moves, "")
        assert not script.outcome.state.lines
        owners = pattern_of([drop.column for drop in script.case.actions])
        unseen = {line for line in unseen if set(map(owners.get, line)) not in ({1}, {2})}
    assert unseen == set()
