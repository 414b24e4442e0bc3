"""Checking a Python object in process, and the public strategies."""

import os
import signal
import threading
from random import Random

import hypothesis
import pytest

import c4reference
from c4conformance import api, pytest_plugin, stateful, strategies
from c4conformance.strategies import actions, games, positions
from c4reference import InputError, edition_names, load_edition, view
from c4reference.engine import ReferenceEngine
from engines.misbehaving.engine import Classic
from support.places import ROOT

BRIEF = {"profile": "quick", "fail_fast": True}


class Lenient(Classic):
    def handle(self, request):
        reply = super().handle(request)
        return reply | {"ok": True} if reply.get("error") == "column_full" else reply


class Acts(Classic):
    def __init__(self, act):
        super().__init__()
        self.act = act

    def handle(self, request):
        return self.act() if request["op"] == "act" else super().handle(request)


def test_a_correct_class_passes_and_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    report = api.check(Classic, profile="quick")

    assert (report.verdict, report.partial) == ("pass", False)
    assert report.steps > 4000
    assert "PASS" in api.describe(report)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("engine", [Lenient(), lambda: Lenient()], ids=["object", "factory"])
def test_a_failure_is_shrunk_and_drawn(engine):
    report = api.check(engine, editions="classic", options={"first": "yellow"}, **BRIEF)

    [failure] = report.failures
    assert (failure.rule, len(failure.case.actions)) == ("drop.full-column", 7)
    assert failure.case.options["first"] == "yellow"
    assert "action: [refused]" in api.describe(report)


@pytest.mark.parametrize(
    ("act", "words"),
    [(lambda: 1 / 0, "ZeroDivisionError"), (lambda: exit(3), "SystemExit"), (object, "not JSON")],
)
def test_whatever_the_engine_does_is_a_failure(act, words):
    report = api.check(Acts(act), **BRIEF)
    assert report.verdict == "fail"
    assert words in api.describe(report)


@pytest.mark.slow
def test_an_engine_that_hangs_gets_a_verdict():
    release = threading.Event()
    try:
        report = api.check(lambda: Acts(release.wait), timeout=0.3, time_limit=1, **BRIEF)
    finally:
        release.set()
    assert report.failures[0].symptom == "hang"


def test_a_factory_that_needs_arguments_is_explained():
    report = api.check(Acts)
    assert report.verdict == "error"
    assert "takes no arguments" in api.describe(report)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_ctrl_c_reaches_the_caller():
    release, main = threading.Event(), threading.get_ident()

    def press():
        signal.pthread_kill(main, signal.SIGINT)
        release.wait()

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            api.check(lambda: Acts(press))
    finally:
        release.set()
        signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"editions": ["clasic"]}, "Did you mean 'classic'"),
        ({"profile": "quik"}, "Did you mean 'quick'"),
        ({"options": {"frist": "red"}}, "Did you mean 'first'"),
        ({"waive": "win.faling"}, "Did you mean 'win.falling'"),
        ({"timeout": 0}, "timeout cannot be 0"),
        ({"known_failures": "nowhere.yaml"}, "cannot read it"),
        ({"engine": 42}, "is not an engine"),
        ({"engine": []}, "command is empty"),
    ],
)
def test_a_wrong_argument_raises(settings, words):
    with pytest.raises(InputError, match=words):
        api.check(**{"engine": Classic} | settings)


def smallest(strategy, condition):
    settings = hypothesis.settings(phases=["generate", "shrink"], max_examples=300)
    return hypothesis.find(strategy, condition, settings=settings, random=Random(0))


@pytest.mark.parametrize("name", edition_names())
def test_games_can_be_fed_to_an_engine(name):
    engine = ReferenceEngine({name: load_edition(name)})

    @hypothesis.settings(max_examples=12)
    @hypothesis.given(games(name, level="guard"))
    def agrees(game):
        replies = [engine.handle(request) for request in game.requests]
        assert [reply["ok"] for reply in replies[1:]] == [one.ok for one in game.outcomes]
        assert replies[-1]["state"] == view(game.state)

    agrees()


def test_games_keep_to_what_was_asked_for_and_get_far():
    seen = []

    @hypothesis.given(games(options={"first": ["red", "yellow"]}))
    def collect(game):
        seen.append(game)

    collect()
    assert all(outcome.ok for game in seen for outcome in game.outcomes)
    assert {action.type for game in seen for action in game.actions} == {"drop"}
    assert {game.options["first"] for game in seen} == {"red", "yellow"}
    assert {game.state.result for game in seen} >= {None, "red", "yellow"}
    assert max(len(game.actions) for game in seen) > 35


def test_games_shrink():
    game = smallest(games(), lambda game: game.state.result == "red")
    assert len(game.actions) <= 9
    assert repr(game).startswith("<Game classic: ")


@pytest.mark.parametrize("name", ["classic", "pop-10", "power-up", "championship-launch"])
def test_every_position_has_an_action_that_suits_it(name):
    @hypothesis.settings(max_examples=8)
    @hypothesis.given(positions(name), hypothesis.strategies.data())
    def suits(position, data):
        assert position.state.round_result is None
        action = data.draw(actions(position.state))
        after = position.then(action)
        assert after.actions == (*position.actions, action)
        assert all(outcome.ok for outcome in after.outcomes)

    suits()


def test_actions_are_illegal_or_of_a_feature_only_on_request():
    state = c4reference.apply(c4reference.start(load_edition("classic")), c4reference.Drop(3)).state
    drawn = actions(state, features=["undo"], level="guard")
    assert smallest(drawn, lambda action: action.type != "drop") == c4reference.Undo()
    assert smallest(drawn, lambda action: not c4reference.apply(state, action).ok).type == "drop"


def test_a_feature_adds_its_actions():
    game = smallest(games(features=["undo"]), lambda one: "undo" in repr(one))
    assert [action.type for action in game.actions] == ["drop", "undo"]


@pytest.mark.parametrize(
    "wrong",
    [{"edition": "x"}, {"features": ["redo"]}, {"options": {"first": "blue"}}, {"level": "hard"}],
)
def test_a_wrong_strategy_is_refused_at_once(wrong):
    with pytest.raises(InputError):
        games(**wrong)


@pytest.mark.parametrize("module", [api, strategies, stateful, pytest_plugin, c4reference])
def test_every_public_name_is_documented(module):
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    assert [name for name in module.__all__ if f"`{name}" not in page] == []
