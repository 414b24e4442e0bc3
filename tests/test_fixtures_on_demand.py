"""Situations, and games that reach a drawn board."""

import json
from itertools import islice, product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from c4conformance.case import Case, play
from c4conformance.drawing.board import surfaces_of
from c4conformance.drawing.text import draw
from c4conformance.fixtures.drawn import read_drawing
from c4conformance.fixtures.requests import game_for_board
from c4conformance.fixtures.selection import Selection
from c4conformance.generators.reach import NoGame, game_reaching
from c4conformance.generators.situations import games_in, situations_of
from c4conformance.scope import whole
from c4reference import InputError, apply, legal_actions, start, view
from c4reference.spec.loader import load_editions

EDITIONS = load_editions(())
BOARD = [".......", "...Y...", "..RR...", ".YRYR.."]


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
def test_every_listed_situation_can_be_had(edition):
    for situation in situations_of(edition, {}).values():
        scripts = list(islice(games_in(whole(edition), situation, 0), 2))
        assert len({one.case.actions for one in scripts}) == 2, situation.name
        assert all(situation.events <= set(play(one.case)[-1].events) for one in scripts)


def test_wins_on_the_last_disc_differ_by_seed(c4spec, tmp_path):
    games = set()
    for seed in (1, 2):
        flags = ("--situation", "last-disc-win", "--count", 60, "--seed", seed, "--out", "out")
        c4spec("fixtures", "--edition", "classic", *flags)
        for case in json.loads((tmp_path / "out/classic.last-disc-win.json").read_bytes())["cases"]:
            assert len(case["steps"]) == 42
            assert case["steps"][-1]["changes"]["result"] == "yellow"
            games.add(tuple(step["action"]["column"] for step in case["steps"]))
    assert len(games) == 120


def test_it_says_when_there_are_not_that_many(c4spec, tmp_path):
    sizes = ("--option", "columns=3", "--option", "rows=1", "--option", "line=3")
    result = c4spec("fixtures", *sizes, "--situation", "draw", "--count", 7, "--out", "out")
    assert (result.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "6 distinct cases" in result.stderr


DRAWINGS = [
    "\n".join(BOARD),
    "/".join(BOARD).lower(),
    json.dumps(BOARD),
    json.dumps(BOARD, indent=1),
    json.dumps([list(row) for row in BOARD]),
    str([[".RY".index(cell) for cell in row] for row in BOARD]),
    "\n".join(" ".join(str((0, 1, -1)[".RY".index(cell)]) for cell in row) for row in BOARD),
    "\n".join(BOARD).translate(str.maketrans("RY.", "XO-")) + "\n-------\n1234567",
    "\n".join(BOARD).translate(str.maketrans("RY.", "🔴🟡⚪")),
    "My board:\n\n0 1 2 3 4 5 6\n" + "\n".join(map(" ".join, BOARD)) + "\nYellow to move",
    "\n+-+-+-+-+-+-+-+\n".join(f"|{'|'.join(row)}|".replace(".", " ") for row in BOARD),
    "\n".join(f"{4 - n} | {' '.join(row)} |" for n, row in enumerate(BOARD)) + "\n    abcdefg",
    "\n".join(",".join(row).replace(".", "") for row in BOARD),
    "\n".join("\t".join(row) for row in BOARD),
    "\n".join("".join(f"[{cell}]" for cell in row).replace(".", " ") for row in BOARD),
    "\n".join(
        line.plain
        for line in draw(surfaces_of({"board": BOARD}), [("grid", 1, 0)], [("grid", 2, 0)])
    ),
]


@pytest.mark.parametrize("text", DRAWINGS)
def test_boards_as_people_draw_them(text):
    assert read_drawing(text, "board.txt") == BOARD


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no board"),
        (".......\n..RQ...", 'board.txt:2: "q" is not a disc'),
        (".......\n..RY..", "board.txt:2: this row has 6 spaces"),
        ("OOORYOO", "R is mixed with X and O"),
        ("R\n" * 500, "at most 32"),
    ],
)
def test_a_drawing_that_cannot_be_read(text, message):
    with pytest.raises(InputError, match=message):
        read_drawing(text, "board.txt")


@given(st.text('RYXO012ab.-_|,;/[]"+ \t\n', max_size=60) | st.text(max_size=30))
def test_any_drawing_gives_an_answer_or_our_error(text):
    try:
        found = game_for_board(EDITIONS["connect-x"], Selection(), read_drawing(text, "board.txt"))
    except InputError as error:
        found = NoGame(error.cause)
    assert isinstance(found, Case) or found.reason


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ("..R..../...Y...", "the disc at c2 floats"),
        ("RRR...Y", "the counts are wrong"),
        ("YYYY.../RRRR...", "both players have a line"),
        ("YYY..../RRRR..Y", "red has a1-d1, but yellow moved last"),
        ("Y....../R....../R....../R....../R.Y.Y..", "whichever disc red dropped last"),
        ("RRR..../YYY....", "no possible order"),
    ],
)
def test_why_no_game_exists(rows, reason):
    selection = Selection(pins={"first": "red"})
    found = game_for_board(EDITIONS["classic"], selection, read_drawing(rows, ""))
    assert found.is_proved
    assert reason in found.reason


def test_the_search_agrees_with_playing_every_game():
    edition, options = EDITIONS["connect-x"], {"columns": 3, "rows": 3, "line": 3}
    states, reachable = [start(edition, **options)], set()
    while states:
        state = states.pop()
        if (board := tuple(view(state)["board"])) not in reachable:
            reachable.add(board)
            states += [apply(state, action).state for action in legal_actions(state)]
    stacks = ["".join(one).rjust(3, ".") for n in range(4) for one in product("RY", repeat=n)]
    for columns in product(stacks, repeat=3):
        board = tuple(map("".join, zip(*columns, strict=True)))
        found = game_reaching(edition, [options], board)
        assert isinstance(found, Case) == (board in reachable), board
        assert isinstance(found, Case) or found.is_proved


@pytest.mark.parametrize("name", ["classic", "classic-match", "five-in-a-row", "popout"])
def test_a_board_from_play_is_reached(name):
    chance = Random(name)
    for length in range(0, 60, 3):
        state = start(EDITIONS[name], first=chance.choice(("red", "yellow")))
        for _ in range(length):
            if not state.round_result:
                state = apply(state, chance.choice(legal_actions(state))).state
        found = game_for_board(EDITIONS[name], Selection(), view(state)["board"])
        assert play(found)[-1].state.control == state.control


def test_a_spent_budget_proves_nothing():
    found = game_reaching(EDITIONS["classic"], [{}], ["......."] * 2 + BOARD, most=3)
    assert not found.is_proved


def test_the_command_prints_and_saves_the_game(c4spec, tmp_path):
    (tmp_path / "board.txt").write_bytes("X......\r\nO....O.\r\n".encode("utf-16"))
    result = c4spec("fixtures", "--board", "board.txt", "--out", "out")
    assert "classic first=yellow: a a f" in result.stdout
    assert len(list(tmp_path.glob("out/classic.board-*.json"))) == 1
    result = c4spec("fixtures", "--board", "-", input="RRR....")
    assert (result.returncode, "the counts are wrong" in result.stdout) == (1, True)
