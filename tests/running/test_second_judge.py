"""When the reference breaks a property, the check stops and blames no engine."""

import json
import sys

import pytest
from msgspec.structs import replace

from c4conformance.case import Case
from c4conformance.check.running.second_judge import breaches
from c4conformance.linting import lint
from c4reference import Drop, game, load_edition
from support.in_process import run_here
from support.places import C4SPEC

WRONG_ENGINE = """
from c4reference import game
from msgspec.structs import replace
right = game.refuse
game.refuse = lambda *given: replace(out := right(*given), state=replace(out.state, turn="yellow"))
from c4conformance.cli import main
main(["engine", "--edition", "classic"])
"""


@pytest.fixture(autouse=True)
def own_cache(monkeypatch, tmp_path):
    """The cache is named for the source, which a patch does not change."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


@pytest.fixture
def refusals_give_yellow_the_turn(monkeypatch):
    right = game.refuse

    def refuse(*given):
        outcome = right(*given)
        return replace(outcome, state=replace(outcome.state, turn="yellow"))

    monkeypatch.setattr(game, "refuse", refuse)


def checked(tmp_path, *engine):
    flags = "--profile", "quick", "--json", tmp_path / "report.json"
    result = run_here("check", *flags, "--", *engine)
    return result.returncode, json.loads((tmp_path / "report.json").read_text(encoding="utf-8"))


@pytest.mark.usefixtures("refusals_give_yellow_the_turn")
@pytest.mark.parametrize(
    "engine",
    [(sys.executable, "-c", WRONG_ENGINE), (*C4SPEC, "engine", "--edition", "classic")],
    ids=["an engine that agrees", "an engine that is right"],
)
def test_a_check_stops_with_an_error_of_its_own(engine, tmp_path):
    status, report = checked(tmp_path, *engine)
    assert (status, report["verdict"], report["failures"]) == (2, "error", [])
    assert "refusal-changes-nothing" in report["error"]["message"]


@pytest.mark.usefixtures("refusals_give_yellow_the_turn")
def test_lint_names_the_property(monkeypatch):
    monkeypatch.setattr("c4conformance.linting.example_errors", lambda edition: ())
    assert "refusal-changes-nothing" in str(lint(load_edition("classic")).errors[0])


def test_a_game_and_its_mirror_image_must_end_alike(monkeypatch):
    right = game.perform
    monkeypatch.setattr(
        game,
        "perform",
        lambda state, action: right(state, Drop(5) if action == Drop(6) else action),
    )
    case = Case(load_edition("classic"), load_edition("classic").defaults, (Drop(0),))
    assert [(one.property, one.case.actions) for one in breaches(case)] == [("mirror", (Drop(6),))]
