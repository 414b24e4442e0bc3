"""The exam is fixed, and tests every line and every rule of the game."""

import pytest

from c4conformance.case import Case
from c4conformance.grading.exam import Credit, make_exam, score_of
from c4conformance.scope import script_of
from c4reference import load_edition
from support.marks import slow

CLASSIC = load_edition("classic")


@pytest.fixture(scope="module")
def exam():
    return make_exam(CLASSIC, CLASSIC.defaults, CLASSIC.rules)


def script(game):
    return script_of(Case(CLASSIC, CLASSIC.defaults, game.actions, "exam"))


def test_the_same_games_are_chosen_each_time(exam):
    assert make_exam(CLASSIC, CLASSIC.defaults, CLASSIC.rules) == exam


def test_every_line_wins_some_game_and_both_players_win(exam):
    lines = [line for game in exam.games for line in script(game).outcome.state.lines]
    assert len({line.spaces for line in lines if len(line.spaces) == 4}) == 69
    assert {line.player for line in lines} == {"red", "yellow"}


def test_the_rules_of_the_table_are_scored_and_conventions_are_not(exam):
    scored = set(exam.rules)
    assert scored >= {"win.unbroken", "draw.full-grid", "drop.full-column", "win.immediate"}
    assert not scored & {"drop.bad-column", "protocol.reply", "setup.grid"}


def test_an_illegal_move_counts_only_for_the_rule_against_it(exam):
    counted = {rule for game in exam.games if script(game).is_guard for rule in game.steps}
    assert counted == {"drop.full-column", "win.immediate"}


@pytest.mark.parametrize("name", [slow("power-launch"), slow("pop-10"), slow("spin")])
def test_any_edition_has_an_exam(name):
    edition = load_edition(name)
    assert len(make_exam(edition, edition.defaults, edition.rules).rules) > 8


def test_rules_weigh_the_same_and_only_no_wrong_game_makes_100():
    assert score_of([Credit("a", games=1, right=1), Credit("b", games=99, right=0)]) == 50
    assert score_of([Credit("a", games=100_000, right=99_999)]) == 99.9
