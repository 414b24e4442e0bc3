"""The state machine, as a user of Hypothesis would take it."""

import json
import shlex
import sys
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from hypothesis import Phase, settings
from hypothesis.database import InMemoryExampleDatabase
from hypothesis.stateful import invariant, precondition, rule, run_state_machine_as_test

from c4conformance import api
from c4conformance.mutants.catalogue import MUTANTS, mutant_engine
from c4conformance.pytest_plugin import rule_tests
from c4conformance.stateful import EngineMachine, NewGame
from c4reference import Drop, InputError, Undo
from c4reference.engine import ReferenceEngine
from c4reference.spec.loader import load_editions
from support.in_process import run_here
from support.places import C4SPEC, HOMEMADE

EDITIONS = load_editions()
NO_EXPLAINING = Phase.reuse, Phase.generate, Phase.shrink


class Right(EngineMachine):
    make_engine = partial(ReferenceEngine, EDITIONS)
    editions = "classic"


class Wrong(EngineMachine):
    make_engine = partial(mutant_engine, MUTANTS["popout-pop-is-free"], EDITIONS)


@pytest.fixture
def served():
    """Serve the reference's Classic on a loopback port, and give its URL."""
    engine = ReferenceEngine({"classic": EDITIONS["classic"]})

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps(engine.handle(request)).encode())

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def run(machine, **chosen):
    usual = {"max_examples": 20, "stateful_step_count": 12, "phases": NO_EXPLAINING}
    run_state_machine_as_test(machine, settings=settings(**usual | chosen))


def replay_command(raised):
    (line,) = (note for note in raised.value.__notes__ if note.startswith("# c4spec"))
    return shlex.split(line)[2:-1]


@pytest.mark.parametrize("level", ["play", "guard"])
@pytest.mark.slow
def test_the_reference_passes_in_every_edition(level):
    for name in EDITIONS:
        run(type("Each", (Right,), {"editions": name, "level": level}), max_examples=2)


@pytest.mark.slow
def test_a_falsifying_example_is_shrunk_and_replay_takes_it():
    with pytest.raises(AssertionError) as raised:
        run(Wrong, stateful_step_count=6, max_examples=100)
    command = replay_command(raised)
    assert command == ["replay", "--case", "popout: a a, pop a", "--"]
    assert run_here(*command, *C4SPEC, "engine", "--mutant", "popout-pop-is-free").returncode == 1


@pytest.mark.slow
def test_the_database_brings_a_failure_back():
    kept = {"database": InMemoryExampleDatabase(), "derandomize": False}
    for phase in (Phase.generate, Phase.reuse):
        with pytest.raises(AssertionError):
            run(Wrong, phases=[phase], max_examples=500, **kept)


def test_rules_and_invariants_of_ones_own_join_in():
    class Own(Right):
        level = "play"

        @precondition(lambda self: self.state.history)
        @rule()
        def take_back(self):
            self.play(Undo())

        @invariant()
        def nothing_was_taken_back(self):
            assert self.reply["state"]["turn"] == self.state.turn
            assert Undo() not in self.game.actions

    with pytest.raises(AssertionError) as raised:
        run(Own)
    assert replay_command(raised)[2] == "classic: a, undo"


def test_a_printed_example_runs_as_it_stands():
    machine = Wrong()
    machine.start(game=NewGame("popout", {"first": "yellow"}))
    machine.play(step=Drop(column=0))
    machine.teardown()
    assert machine.reply["state"]["board"][-1] == "Y......"


@pytest.mark.parametrize(
    "wrong",
    [{"make_engine": None}, {"editions": "clasic"}, {"level": "hard"}, {"command": "x"}],
    ids=str,
)
def test_a_wrong_machine_is_refused(wrong):
    with pytest.raises(InputError):
        type("Mine", (Right,), wrong)()


def test_an_action_that_the_engine_need_not_take_is_not_held_against_it():
    machine = type("Mine", (Right,), {"level": "play"})()
    machine.start(NewGame("classic"))
    with pytest.raises(InputError, match="illegal actions"):
        machine.play(Drop(7))


def test_a_command_is_held_to_the_rules_and_its_replay_names_it():
    class Remote(EngineMachine):
        command = (*HOMEMADE, "frozen")

    with pytest.raises(AssertionError) as raised:
        run(Remote)
    (note,) = (note for note in raised.value.__notes__ if note.startswith("# c4spec"))
    assert shlex.split(note)[2:] == ["replay", "--case", "classic: a", "--", *Remote.command]


def test_a_url_is_held_to_ones_own_invariant(served):
    class Remote(EngineMachine):
        url = served

        @invariant()
        def nobody_plays_column_a(self):
            assert self.reply["state"]["board"][-1][0] == "."

    with pytest.raises(AssertionError) as raised:
        run(Remote, phases=[Phase.generate])
    assert f"--url {served}" in "".join(raised.value.__notes__)


def test_a_command_has_a_time_limit_for_each_reply_and_is_ended():
    hello = '{"id":1,"protocol":1,"name":"slow","editions":{"classic":{}}}'
    script = f"import time; input(); print({hello!r}, flush=True); time.sleep(200)"
    machine = type(
        "Slow", (EngineMachine,), {"command": [sys.executable, "-c", script], "timeout": 0.2}
    )()
    with pytest.raises(AssertionError, match=r"0\.2 s"):
        machine.start(NewGame("classic"))
    machine.teardown()
    assert not machine.engine.launcher.live


@pytest.mark.slow
def test_check_and_rule_tests_take_a_command_or_a_url(served):
    assert api.check(shlex.join(HOMEMADE), profile="quick").verdict == "pass"
    assert api.check(served, profile="quick", rules="setup.grid").engine.name
    (parameters,) = rule_tests(list(HOMEMADE)).pytestmark
    assert ("classic", "win.rising") in parameters.args[1]
