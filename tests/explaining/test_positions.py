"""A set-up position: how it is read, judged and played on, and whether a game reaches it."""

import random

import pytest

from c4conformance.case import Case, play
from c4conformance.present.explaining.positions import (
    Scenario,
    position_of,
    read_scenario,
    write_scenario,
)
from c4conformance.present.explaining.reachable import describe_reach, game_reaching
from c4conformance.present.explaining.steps import Explanation
from c4reference import apply, legal_actions, start, view
from c4reference.spec.loader import load_editions
from support.in_process import run_here

EDITIONS = load_editions()


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
def test_a_position_from_a_real_game_plays_on_alike_and_is_never_called_impossible(edition):
    rng, first, compared = random.Random(1), start(edition), 0
    shown = {"board", "trays", "control", "turn", "kept", "score", "supply", "result", "legal"}
    fields = sorted(shown & first.game.fields)
    for length in (1, 2, 7, 16, 30, 48, 70):
        state = first
        for _ in range(length):
            moves = [move for move in legal_actions(state) if getattr(move, "tray", "top") == "top"]
            after = apply(state, rng.choice(moves)).state
            if after.round_result:
                break
            state = after
        if state.owed or any(checker.checker != "normal" for checker in state.loose):
            continue  # A position holds no unfinished turn, and no loose Power Checker.
        written = write_scenario(
            Scenario(Case(edition, edition.defaults, ()), position_of(first, state))
        )
        scenario = read_scenario(written, EDITIONS)
        assert write_scenario(scenario) == written
        set_up = scenario.opening().state
        assert view(set_up, fields) == view(state, fields), written
        assert legal_actions(set_up) == legal_actions(state), written
        found = game_reaching(scenario)
        if isinstance(found, Case):
            assert view(play(found)[-1].state, fields) == view(state, fields)
        else:
            assert not found.is_proved, (written, found.reason)
        compared += 1
    assert compared >= 2


@pytest.mark.parametrize(
    ("game", "reach", "words"),
    [
        ("position 3Y3/3R3 red", "A game can reach", "Red is to move."),
        ("classic: position 3Y3 red", "A game that yellow starts", None),
        ("classic: position RRR4 yellow", "No game can reach this position: the counts", None),
        ("classic: position 3R3/7", "No game can reach this position: the disc at d2 floats", None),
        (
            "classic: position YYY4/RRRR3 yellow",
            "A game can",
            "Red has the line a1-d1. Red has won",
        ),
        ("misere: position YYY4/RRRR3 yellow", "A game can", "Yellow has won"),
        ("spin: position c8=R a4=Y", "A game can reach", None),
        ("spin: position c8=R a4=R b1=R", "No game can reach", None),
        ("pop-10: position YYYYYYY red.kept=2 red", "No game can reach", "Yellow is to pop."),
        ("power-up: position 3Y3/3R3 red.anvil=0 red", "It is unknown", None),
        ("power-launch: position top:a1=RRY top:loose=Y red", "A game can reach", "Loose: yellow"),
        (f"power-launch: position top:a1={'R' * 22}", "No game can reach", None),
        (
            "power-launch: position top:a1=R top:b1=R top:c1=R top:d1=RRY red.score=1 yellow",
            "It is unknown",
            "Red has won the game. Score: red 3",
        ),
        (
            "frantic-launch: position top:a1=R top:b1=R top:c1=R top:d1=YR",
            "A game can",
            "only when it is called",
        ),
    ],
)
def test_a_position_is_judged_as_it_stands(game, reach, words):
    scenario = read_scenario(game, EDITIONS)
    assert describe_reach(scenario, game_reaching(scenario)).startswith(reach)
    assert (words or "") in Explanation(scenario, EDITIONS).step(0).words


def test_the_command_plays_on_from_a_position_that_no_game_reaches():
    done = run_here("explain", "classic: position RRR4 red, d")
    words = " ".join(done.stdout.split())
    assert done.returncode == 0
    assert "No game can reach this position" in words
    assert "Red has the line a1-d1" in words


@pytest.mark.parametrize(
    ("game", "message"),
    [
        ("classic: position RRY red", "row 1 of the position has 3 spaces, and not 7"),
        ("classic: position 7/R6/7/7/7/7/7/7", "has no space a7"),
        ("classic: position a1=RY", "a1 cannot hold RY"),
        ("classic: position top:a1=R", "has no space top:a1"),
        ("classic: position top:loose=R", "has no tray"),
        ("classic: position blue", "'blue' is no part of a position"),
        ("classic: position red.kept=1", "has no count 'kept'"),
        ("classic: position R6, undo", "undo cannot follow a position"),
        ("pop-10: position red.kept=10", "The most is 9"),
        ("power-launch: position 3R1", "has no space d1"),
    ],
)
def test_a_malformed_position_gets_a_message(game, message):
    done = run_here("explain", game)
    assert done.returncode == 2
    assert message in " ".join(done.stderr.split())
