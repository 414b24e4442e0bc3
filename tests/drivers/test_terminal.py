"""A console game's real process is waited for, kept from the user's files, and always ended."""

import os
import signal
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest

from c4conformance.subjects.drivers.console.screen import text_of
from c4conformance.subjects.drivers.console.terminal import Command
from c4conformance.subjects.engines import children
from c4conformance.subjects.engines.session import Timeouts
from c4conformance.subjects.scratch import Scratch
from support.in_process import run_here
from support.marks import slow
from support.places import ROOT

GAME = (ROOT / "tests" / "engines" / "console" / "game.py").read_text(encoding="utf-8")
RESUMES = GAME.replace(
    "last = play()",
    """
import ast
SAVE, shows = os.path.join(os.path.dirname(__file__), "state"), show
def show(stacks):
    print(stacks, file=open(SAVE, "w"))
    shows(stacks)
last = play(os.path.exists(SAVE) and ast.literal_eval(open(SAVE).read()))
""",
)
AS_CONSOLE = "--as", "console", "--", sys.executable, "-IS", "game.py"

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs /proc")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    (tmp_path / "game").mkdir()
    monkeypatch.chdir(tmp_path / "game")


def test_a_game_that_saves_and_resumes_passes_and_leaves_no_file():
    Path("game.py").write_text(RESUMES, encoding="utf-8")
    done = run_here("replay", "--case", "classic: a b", "--case", "classic: c", *AS_CONSOLE)
    assert done.returncode == 0, done.stdout + done.stderr
    assert os.listdir() == ["game.py"]  # noqa: PTH208


def test_a_save_that_stops_the_probes_is_named_and_kept():
    Path("game.py").write_text(RESUMES, encoding="utf-8")
    saved = "[[], [], [0], [1], [], [], []]"
    Path("state").write_text(saved)
    done = run_here("replay", "--case", "classic: a", *AS_CONSOLE)
    assert done.returncode == 2
    assert f"resumingasavedgamefrom{Path.cwd() / 'state'}" in "".join(done.stderr.split())
    assert Path("state").read_text() == saved


@on_linux
@pytest.mark.parametrize(
    "wait", ["select.select([pipe], [], [])", "p = select.poll(); p.register(pipe); p.poll()"]
)
def test_to_wait_for_a_childs_pipe_is_not_to_wait_for_input(wait):
    source = f"""
import os, select, threading
pipe, other_end = os.pipe()
if not os.fork():
    threading.Event().wait(0.3)
    os.write(other_end, b"x")
    os._exit(0)
{wait}
print("the board")
pipe = 0
{wait}
"""
    with closing(Scratch()) as scratch:
        command = Command([sys.executable, "-ISc", source], Timeouts(60, 60), scratch)
        with closing(command.start()) as terminal:
            assert text_of(terminal.opening()) == "the board"
    assert not command.is_timed


def test_a_group_that_may_not_be_signalled_is_no_error(monkeypatch):
    def refuse(group, number):
        raise PermissionError

    monkeypatch.setattr(os, "killpg", refuse)
    with children.spawn([sys.executable, "-ISc", "input()"], "mark") as process:
        children.kill(process)
        assert process.returncode == -signal.SIGKILL


@pytest.mark.parametrize("source", [slow(GAME), "print('Welcome'); int(input('Column: '))"])
def test_a_console_game_given_as_an_engine_is_pointed_to_the_right_flag(source):
    Path("game.py").write_text(source, encoding="utf-8")
    done = run_here("check", "--start-timeout", "3", *AS_CONSOLE[2:])
    assert done.returncode == 2
    assert "--as console" in " ".join(done.stderr.split())


def running_with(word):
    found = []
    for entry in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            found += [entry.name] * (word.encode() in (entry / "cmdline").read_bytes())
    return found


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@on_linux
@pytest.mark.slow
def test_a_game_that_hangs_fails_and_leaves_no_process(tmp_path):
    Path("game.py").write_text(GAME, encoding="utf-8")
    word = f"mark{os.getpid()}"
    replay = "replay", "--case", "classic: a b c", "--timeout", "1"
    done = run_here(*replay, *AS_CONSOLE, "hangs", "child", word)
    assert done.returncode == 1
    assert "neither asked for input nor ended" in " ".join(done.stdout.split())
    wait_until(lambda: not running_with(word))


@on_linux
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_check_leaves_no_process_and_no_scratch_folder(tmp_path, number):
    Path("game.py").write_text(GAME, encoding="utf-8")
    temp = tmp_path / "temp"
    temp.mkdir()
    word = f"mark{os.getpid()}"
    command = sys.executable, "-m", "c4conformance", "check", *AS_CONSOLE, "child", word
    environment = {**os.environ, "TMPDIR": str(temp)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as check:
        wait_until(lambda: list(temp.glob("*/2")))  # Several copies are now running.
        check.send_signal(number)
    assert list(temp.iterdir()) == []
    wait_until(lambda: not running_with(word))
