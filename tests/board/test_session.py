"""The Python side of the board page, run here as it is in a browser."""

import json
import subprocess
import sys
import zipfile
from io import BytesIO
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from c4conformance.present.board.runtime import zip_code
from c4conformance.present.board.session import BoardSession
from c4conformance.present.explaining.positions import read_scenario
from c4conformance.present.explaining.steps import Explanation
from c4reference import legal_actions, parse_actions
from c4reference.spec.loader import load_editions
from support.in_process import run_here
from support.places import REFERENCE, ROOT

EDITIONS = load_editions()
BLAST = "power-launch: position top:a1=R top:b1=R top:c1=R red, red mega_blast top:d1"


def ask(game, **request):
    return json.loads(BoardSession(EDITIONS).answer(json.dumps({"game": game, **request})))


def offered(view):
    """Every action that a tap or a button of this view can send."""
    written = [button["action"] for button in view["buttons"]]
    for tool in view["tools"]:
        written += (button["action"] for button in tool["buttons"])
        for surface in view["surfaces"]:
            for place in surface[tool["takes"]] if tool["tray"] in (None, surface["name"]) else ():
                written.append(
                    tool["action"].format(player="{player}", tray=surface["name"], **place)
                )
    return {
        parse_actions(text.format(player=who))[0] for text in written for who in ("red", "yellow")
    }


@pytest.mark.parametrize(
    "game",
    [
        *(f"{name}:" for name in EDITIONS),
        "spin flips=any:",
        "swap: e",
        "power-up: c e, power bomb b",
        "power-launch: red go_again top:loose, yellow remove_row bottom:b2",
        "power-launch: red go_again top:loose",
        "frantic-launch: position top:a1=R top:b1=R top:c1=R top:d1=R",
        "classic-match: a b a b a b a",
    ],
)
def test_every_legal_move_can_be_tapped(game):
    state = Explanation(read_scenario(game, EDITIONS), EDITIONS).trace[-1].state
    legal = [
        move if move.player or move.type == "next_round" else replace(move, player=state.turn)
        for move in legal_actions(state)
    ]
    assert legal
    assert set(legal) - offered(ask(game)) == set()


def test_a_refused_move_is_explained_and_then_gives_way():
    tried = ask("classic: d", move="red e")
    assert (tried["game"], tried["isRefused"]) == ("classic: d, red e", True)
    assert tried["rules"][0]["address"] == "editions/classic.html#turn.alternate"
    assert ask(tried["game"], move="yellow e")["game"] == "classic: d e"


def test_undo_keeps_the_later_moves_until_another_is_played():
    undone = ask("classic: d e f", at=1)
    assert (undone["game"], undone["at"], undone["moves"]) == ("classic: d e f", 1, 3)
    assert ask("classic: d e f", at=1, move="yellow a")["game"] == "classic: d a"


def test_the_other_reading_is_shown_and_can_be_played_by():
    (ruling,) = ask(BLAST)["rulings"]
    (other,) = ruling["alternatives"]
    assert ruling["rule"]["standing"] == "our ruling"
    assert "Red has won the round" in other["words"]
    assert ask(BLAST, option=other["option"])["words"] == other["words"]


def test_setting_up_starts_from_what_is_on_the_board():
    game = ask("classic: d e", piece=["grid", [0, 0], "yellow"])["game"]
    assert game == "classic: position Y2RY2 red"
    assert ask(game, piece=["grid", [0, 0], "yellow"])["game"] == "classic: position 3RY2 red"
    assert ask(game, turn="yellow")["game"].endswith(" yellow")
    won = ask(
        "power-launch: position top:a1=R top:b1=R top:c1=R red, red top:d1",
        piece=["top", [0, 0], "red"],
    )
    assert "top:a1=RR" in won["game"]
    assert won["words"].endswith("Score: red 2, yellow 0.")
    assert "The most is 2" in ask("power-launch:", count=["red", "score", 3])["error"]


@pytest.mark.parametrize(
    "game", ["popout: a b, pop a, pop a", "classic: position 3Y3/2RRY2 red, b"]
)
def test_a_copied_case_and_fixture_replay(game, tmp_path):
    path = tmp_path / "game.json"
    path.write_text(ask(game, want="fixture")["text"], encoding="utf-8")
    for source in ([path], ["--case", ask(game, want="case")["text"]]):
        assert run_here("replay", *source, "--", *REFERENCE).returncode == 0


def test_a_position_that_no_game_reaches_is_not_copied():
    assert "No game can reach" in ask("classic: position RRR4", want="case")["error"]


@pytest.mark.parametrize(
    "game",
    [
        "chess: e4",
        "classic first=blue:",
        "classic: ?",
        "classic: " + "a " * 501,
        "\ud800",
        "a:b:c",
        "spin: 44",
    ],
)
def test_a_broken_game_gets_a_short_message(game):
    assert 0 < len(ask(game)["error"]) <= 410


def test_the_packed_code_runs_with_no_other_package_and_names_no_folder(tmp_path):
    """The browser has only msgspec and the standard library besides."""
    with zipfile.ZipFile(BytesIO(zip_code(EDITIONS))) as archive:
        archive.extractall(tmp_path)
    assert str(ROOT).encode() not in (tmp_path / "editions.pickle").read_bytes()
    (tmp_path / "msgspec").symlink_to(Path(msgspec.__file__).parent)
    script = (
        "import json, pickle; from c4conformance.present.board.session import BoardSession\n"
        "session = BoardSession(pickle.load(open('editions.pickle', 'rb')))\n"
        "for want in ('view', 'reach', 'fixture'):\n"
        "    print(session.answer(json.dumps({'game': 'popout: position 3R3, d', 'want': want})))"
    )
    command = [sys.executable, "-S", "-c", script]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.stderr == ""
    view, reach, fixture = map(json.loads, done.stdout.splitlines())
    assert (view["at"], reach["isReached"]) == (1, True)
    assert json.loads(fixture["text"])["cases"]
