"""c4spec perft, against published counts and against a count that remembers nothing."""

import re
from random import Random

import pytest

from c4conformance import perft as counting
from c4conformance.case import parse_case, play
from c4conformance.perft import Perft
from c4reference import apply, legal_actions, start
from c4reference.spec.loader import load_editions
from support.in_process import run_here
from support.places import STORED

EDITIONS = load_editions()
GRID_EDITIONS = [name for name, one in EDITIONS.items() if not start(one).game.settings.on_trays]
# Several public programs agree on these.
CLASSIC = [1, 7, 49, 343, 2401, 16807, 117649, 823536]
# OEIS A212693: the distinct positions after each number of discs.
POSITIONS = [1, 7, 49, 238, 1120, 4263]
# By the move code of github.com/jpekkala/thesis at 7ac78dc.
POPOUT = [1, 7, 49, 392, 3087, 26320, 220626]
# By the move code of github.com/TheTrustedComputer/Four-The-Win at cf11cba.
POWER_UP = [1, 28, 588, 10976]


def counts(*arguments):
    done = run_here("perft", *arguments)
    assert done.returncode == 0, done.stderr
    lines = (line.rpartition(": ") for line in done.stdout.splitlines()[1:])
    return {move: int(number) for move, _, number in lines}


def position(text):
    return play(parse_case(text, EDITIONS))[-1].state


def plain_count(state, depth):
    moves = legal_actions(state)
    if depth == 1:
        return len(moves)
    return sum(plain_count(apply(state, move).state, depth - 1) for move in moves)


@pytest.mark.parametrize(
    ("game", "published"),
    [
        ("classic:", CLASSIC[:-1]),
        ("popout repetition=play_on:", POPOUT[:-1]),
        pytest.param("classic:", CLASSIC, marks=pytest.mark.slow),
        pytest.param("popout repetition=play_on:", POPOUT, marks=pytest.mark.slow),
        ("power-up wall_wins=false:", POWER_UP),
    ],
)
def test_the_published_counts(game, published):
    perft = Perft()
    assert [perft.count(position(game), depth) for depth in range(len(published))] == published


@pytest.mark.parametrize("depth", [0, 1, 5])
def test_the_command_counts_classic_unless_told_otherwise(depth):
    assert counts("--depth", depth)["Total"] == CLASSIC[depth]


@pytest.mark.parametrize(
    ("game", "depth"),
    [
        ("swap:", 4),
        ("five-in-a-row: c c d d e e f f", 3),
        ("spin:", 2),
        ("connect-x columns=3 rows=3 line=3:", 9),
        ("classic-match: a b a b a b", 4),
        ("popout: a b, pop a, pop b, a b, pop a", 4),
        ("popout repetition=draw: a b, pop a, pop b, a b", 4),
    ],
)
def test_remembering_positions_changes_no_count(game, depth, monkeypatch):
    expected = plain_count(position(game), depth)
    assert Perft().count(position(game), depth) == expected > 0
    monkeypatch.setattr(counting, "_MAX_REMEMBERED", 20)
    assert Perft().count(position(game), depth) == expected


@pytest.mark.parametrize("name", GRID_EDITIONS)
def test_every_grid_edition_is_counted_from_the_middle_of_a_game(name):
    rng, state = Random(name), position(f"{name}:")
    for _ in range(50):
        after = apply(state, rng.choice(legal_actions(state))).state
        state = state if after.result else after
    depth = 3 if len(legal_actions(state)) < 12 else 2
    assert Perft().count(state, depth) == plain_count(state, depth)


def visited(game, depth):
    reports = []
    Perft(lambda *state: reports.append(state)).count(position(game), depth)
    return len(reports)


def test_each_published_position_is_visited_once():
    assert visited("classic:", len(POSITIONS)) == sum(POSITIONS)
    # John Tromp's count for this grid, finished games and all: tromp.github.io/c4/c4.html
    assert visited("connect-x columns=4 rows=2:", 9) == 741


def test_orders_of_play_are_kept_apart_under_a_setting_that_is_not_known(monkeypatch):
    monkeypatch.setattr(counting, "_ORDER_IRRELEVANT", re.compile("(?!moves.swap).*"))
    counting._is_order_irrelevant.cache_clear()
    assert visited("swap:", 4) == 1 + 9 + 90 + 810
    assert visited("classic:", 4) == sum(POSITIONS[:4])
    counting._is_order_irrelevant.cache_clear()


def test_a_first_move_counts_what_follows_it():
    whole = counts("--edition", "swap", "--from", "e", "--depth", 3)
    assert list(whole) == [*"abcdefghi", "swap", "Total"]
    after = counts("--edition", "swap", "--from", "e, swap", "--depth", 2)
    assert (whole["swap"], after["Total"], whole["Total"]) == (81, 81, 810)


@pytest.mark.parametrize(
    "opening",
    [["a b a b a b"], ["121212"], ["1, 2, 1 2 1 2"], ["010101", "--base", 0], ["classic: 121212"]],
)
def test_a_position_reads_alike_however_it_is_written(opening):
    found = counts("--depth", 2, "--from", *opening)
    assert found == {"a": 0, **dict.fromkeys("bcdefg", 7), "Total": 42}


def test_a_finished_game_has_no_sequels():
    assert counts("--depth", 1, "--from", "1212121") == {"Total": 0}


def test_options_and_a_users_edition_are_counted():
    wide = ("--edition", "connect-x", "--option", "columns=12", "--option", "rows=1")
    assert list(counts(*wide, "--from", "12 1", "--depth", 1)) == [*"bcdefghijk", "Total"]
    assert counts("--spec", STORED / "edition-1/wide.yaml", "--depth", 2)["Total"] == 81


def test_a_count_tells_how_far_it_has_got():
    reports = []
    dict(Perft(lambda *state: reports.append(state)).by_first_move(position("classic:"), 3))
    assert [visited for _, visited, _ in reports] == list(range(1, 7 + 49 + 1))
    assert len({doing for doing, _, _ in reports}) == 7


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--from", "4444444"], "move 7 (d) is illegal"),
        (["--from", "330"], "--base"),
        (["--from", "48"], "move 2 (h) is illegal"),
        (["--from", "d d, hop"], "'hop' is not a column"),
        (["--from", "spin: place a1", "--edition", "swap"], "different editions"),
        (["--edition", "power-launch"], "not played on a grid"),
        (["--option", "columns=5"], "no option 'columns'"),
        (["--depth", 201], "0<=x<=200"),
    ],
)
def test_bad_input_is_explained(arguments, words):
    done = run_here("perft", "--depth", 1, *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr
