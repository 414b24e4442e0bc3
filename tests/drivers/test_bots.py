"""A bot is called as its arena calls it, and fails only where it would lose there by a fault."""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.in_process import run_here
from support.published import python_with

FREE = "free = [c for c in range(config.columns) if obs['board'][c] == 0]"
TURNS = """
me = input()
while True:
    turn, rows = int(input()), [input() for _ in range(7)]
    valid = [int(input()) for _ in range(int(input()))]
    last = int(input())
"""
REMEMBERS = f"""
heights = [0] * 9
{TURNS}
    if last >= 0:
        heights[last] += 1
    column = next(c for c in range(9) if heights[c] < 7)
    heights[column] += 1
    print(column, "a message")
"""
CHECK = ("check", "--profile", "quick")
JOINS = ("--dialect", "joins.yaml")
"""Spares the probes, which take a process each."""


@pytest.fixture
def judged(tmp_path, monkeypatch):
    (tmp_path / "bot").mkdir()
    monkeypatch.chdir(tmp_path / "bot")
    # Nothing is shrunk, since that takes a process for each try.
    monkeypatch.setattr("c4conformance.subjects.drivers.bots.driver._REQUEST_COST", 10**9)
    Path("joins.yaml").write_text("bot: {any_position: true}")

    def run(kind, source, *words, name="bot.py"):
        Path("bot.py").write_bytes(source if isinstance(source, bytes) else source.encode())
        program = "--as", kind, "--python", sys.executable, "--", name
        done = run_here(*words, "--json", "report.json", *program)
        done.report = json.loads(Path("report.json").read_text(encoding="utf-8"))
        done.symptoms = [failure["symptom"] for failure in done.report["failures"]]
        return done

    return run


@pytest.fixture
def notes(tmp_path):
    """A file that a bot can write for the test, since a whole path leads out of its copy."""
    return tmp_path / "notes"


def agent(*lines):
    return "\n    ".join(("import random\ndef agent(obs, config):", FREE, *lines))


def replay(case):
    return "replay", *JOINS, "--case", case


def test_a_weak_agent_passes_on_its_own_work_after_each_column_is_left_to_each_colour(
    judged, notes
):
    note = f"print(obs.mark, *free, file=open({str(notes)!r}, 'a')); open('bot.py', 'w')"
    done = judged("kaggle", agent(note, "return free[0]"), *CHECK)
    assert (done.returncode, done.report["partial"]) == (0, False)
    passed = {one["id"] for one in done.report["editions"][0]["rules"] if one["status"] == "passed"}
    assert passed == {"program.suggest", "protocol.reply"}
    asked = set(notes.read_text().splitlines())
    assert Path("bot.py").read_text() == agent(note, "return free[0]")
    assert asked >= {f"{mark} {column}" for mark in (1, 2) for column in range(7)}


@pytest.mark.slow
def test_an_agent_that_errs_by_chance_fails_again_in_its_replay_as_printed(judged):
    done = judged("kaggle", agent("return random.randrange(7)"), *CHECK)
    (failure,) = done.report["failures"]
    assert (failure["rule"], failure["reproduced"]) == ("program.suggest", failure["replays"])
    assert "any_position: true" in done.report["driver"]["dialect"]
    assert run_here(*shlex.split(failure["command"])[1:]).returncode == 1


@pytest.mark.parametrize(
    ("answer", "symptoms"),
    [
        ("None", []),
        ("-1", ["illegal-suggestion"]),
        ("'3'", ["illegal-suggestion"]),
        ("free[7]", ["crash"]),
    ],
)
def test_an_agents_answer_is_taken_as_kaggle_takes_it(judged, answer, symptoms):
    done = judged("kaggle", agent(f"return {answer}"), *replay("classic: suggest"))
    assert done.symptoms == symptoms


def test_the_last_callable_is_the_agent_and_is_given_the_grid_that_was_asked_for(judged, notes):
    source = agent("return 9") + "\ndef last(*args): pass\n"
    source += f"def final(obs, config): print(obs, config, file=open({str(notes)!r}, 'w'))"
    size = "--option", "columns=5", "--option", "rows=4"
    done = judged("kaggle", source, *replay("connect-x columns=5 rows=4: b, suggest"), *size)
    given = notes.read_text()
    assert done.returncode == 0
    assert f"'step': 1, 'board': {[0] * 16 + [1, 0, 0, 0]}, 'mark': 2" in given
    assert "'columns': 5, 'rows': 4, 'inarow': 4" in given


@pytest.mark.parametrize("words", [CHECK, replay("classic: suggest")])
def test_a_package_that_is_missing_here_is_no_bug_of_the_agents(judged, words):
    done = judged("kaggle", agent("import no_such_package"), *words)
    assert (done.returncode, done.symptoms) == (2, [])
    assert "--python" in done.report["error"]["hint"]


AGENTS = {
    "deep copy": (agent("import copy", "return copy.deepcopy(obs).board.index(0)"), True),
    "pickle": (agent("import pickle", "return pickle.loads(pickle.dumps(obs)).mark"), True),
    "set attribute": (agent("obs.mine = 3", "return obs['mine']"), True),
    "set key": (agent("obs['mine'] = 3", "return obs.mine"), False),
    "neighbour at the top": ("import helper\n" + agent("return helper.COLUMN"), True),
    "neighbour inside": (agent("import helper", "return helper.COLUMN"), False),
    "UTF-8": ("# caf\xe9\n" + agent("return 0"), True),
    "byte-order mark": ("\ufeff" + agent("return 0"), False),
    "Latin-1": (("# coding: latin-1\n# caf\xe9\n" + agent("return 0")).encode("latin-1"), False),
}
"""Each agent's source, and whether the arena takes its first move."""
IN_THE_ARENA = """
import sys, kaggle_environments
for file in sys.argv[1:]:
    sys.modules.pop("helper", None)
    steps = kaggle_environments.make("connectx").run([file, "random"])
    print("verdict", steps[1][0].status == "INACTIVE")
"""


@pytest.mark.parametrize("name", AGENTS)
def test_an_agent_is_loaded_and_called_as_in_the_arena(judged, name):
    Path("helper.py").write_text("COLUMN = 3")
    source, is_taken = AGENTS[name]
    done = judged("kaggle", source, *replay("classic: suggest"))
    assert (done.returncode, done.symptoms) == ((0, []) if is_taken else (1, ["crash"]))


@pytest.mark.slow
def test_the_real_arena_agrees_on_those_agents(tmp_path):
    (tmp_path / "helper.py").write_text("COLUMN = 3")
    files = [tmp_path / f"agent{number}.py" for number in range(len(AGENTS))]
    for file, (source, _) in zip(files, AGENTS.values(), strict=True):
        file.write_bytes(source if isinstance(source, bytes) else source.encode())
    command = python_with("kaggle-environments"), "-c", IN_THE_ARENA, *files
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    verdicts = [line for line in lines if line.startswith("verdict")]
    assert verdicts == [f"verdict {is_taken}" for _, is_taken in AGENTS.values()]


def test_an_agent_that_always_raises_is_not_said_to_remember_its_moves(judged):
    done = judged("kaggle", agent("return free[7]"), *CHECK)
    assert (done.returncode, done.symptoms) == (1, ["crash"])
    assert "midway" not in done.stdout
    assert "any_position" not in done.report["driver"]["dialect"]


@pytest.mark.slow
@pytest.mark.parametrize(("when", "flags"), [("True", ()), ("len(free) < 7", JOINS)])
def test_an_agent_that_never_returns_is_waited_for_once(judged, notes, monkeypatch, when, flags):
    monkeypatch.setattr("c4conformance.subjects.drivers.bots.driver._REQUEST_COST", 250)
    hang = f"print('hung', file=open({str(notes)!r}, 'a')); import time; time.sleep(600)"
    source = agent(f"if {when}: {hang}", "return free[0]")
    done = judged("kaggle", source, *CHECK, *flags, "--timeout", "0.3")
    assert (done.returncode, done.symptoms) == (1, ["hang"])
    assert notes.read_text() == "hung\n"


def test_a_bot_need_not_flush_even_where_there_is_no_env_or_stdbuf(judged, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    source = "import os; os.read(0, 999); print(0); os.read(0, 999); os.read(0, 999)"
    assert judged("codingame", source, *replay("swap: suggest")).returncode == 0


@pytest.mark.parametrize(
    ("game", "told"),
    [
        ("c", ["1 0", 1, "..0......", [*range(9), -2], 2]),
        ("c, swap", ["0 1", 2, "..1......", [*range(9)], -2]),
    ],
)
def test_a_bot_is_told_what_codingames_referee_tells_it(judged, notes, game, told):
    note = f"    open({str(notes)!r}, 'w').write(repr([me, turn, rows[-1], valid, last]))\n"
    source = f"{TURNS}{note}    print('steal' if -2 in valid else 0)"
    assert judged("codingame", source, *replay(f"swap: {game}, suggest")).returncode == 0
    assert notes.read_text() == repr(told)


@pytest.mark.parametrize("line", ["STEAL", "", "thinking"])
def test_every_line_of_a_bots_is_its_move(judged, line):
    done = judged("codingame", f"{TURNS}    print({line!r}); print(0)", *replay("swap: suggest"))
    assert done.symptoms == ["illegal-suggestion"]


@pytest.mark.skipif(not shutil.which("node"), reason="It needs Node.js.")
def test_a_bot_in_javascript_is_given_the_arenas_functions(judged):
    Path("bot.js").write_text("const [me] = readline().split(' '); printErr('hm'); print(+me + 8)")
    program = "--as", "codingame", "--", "node", "bot.js"
    games = "swap: suggest", "swap: a, suggest"
    assert [run_here(*replay(game), *program).returncode for game in games] == [0, 1]


def test_a_bot_that_remembers_its_game_is_not_blamed_for_one_that_it_never_saw(judged):
    done = judged("codingame", REMEMBERS, *CHECK, "--timeout", "60")
    assert (done.returncode, done.report["partial"]) == (0, True)
    assert "any_position: false" in done.report["driver"]["dialect"]


def test_a_bot_that_remembers_wrongly_fails_in_a_game_that_it_played(judged):
    source = REMEMBERS.replace("last >= 0", "last > 0")
    Path("own.yaml").write_text("bot: {any_position: false}")
    words = "--dialect", "own.yaml", "--timeout", "60"
    failure, *_ = judged("codingame", source, *CHECK, *words).report["failures"]
    assert run_here(*shlex.split(failure["command"])[1:]).returncode == 1


@pytest.mark.skipif(sys.platform != "linux", reason="Only /proc can find a child that has left.")
@pytest.mark.slow
def test_a_late_bot_fails_and_leaves_no_process_behind(judged, notes):
    source = f"""import os, time{TURNS}
    if turn == 2:
        if not os.fork():
            os.setsid()
        print(os.getpid(), file=open({str(notes)!r}, "a"))
        time.sleep(600)
    print(0)
"""
    done = judged("codingame", source, *replay("swap: a b, suggest"), "--timeout", "2")
    assert done.symptoms == ["hang"]
    states = [Path("/proc", pid, "cmdline") for pid in notes.read_text().split()]
    assert states
    assert not any(one.exists() and one.read_bytes() for one in states)


def test_a_program_that_never_moves_gets_no_verdict(judged):
    done = judged("codingame", "raise SystemExit('no such engine')", *CHECK)
    assert done.returncode == 2
    assert "no such engine" in done.report["error"]["seen"]
    assert "--timeout" not in done.report["error"]["hint"]
