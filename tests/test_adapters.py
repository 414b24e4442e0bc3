"""Published engines, checked through their adapters. `.ci/install-engines` installs them."""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from c4conformance.adapters import ADAPTERS, adapter_command, find_adapter

ENGINES = Path(__file__).resolve().parent.parent / ".engines"
INTERPRETER = "Scripts/python.exe" if os.name == "nt" else "bin/python"

# The levels at which each package breaks a rule of Classic.
FAILING_LEVELS = {
    "pettingzoo": set(),
    "open_spiel": set(),
    "kaggle-environments": set(),
    "easyAI": {"guard"},
    "bitbully": {"guard"},
    "spooky-connect4": set(),
    "pingv4": set(),
    "gymnasium-connect-four": {"guard"},
    "gymconnectx": {"guard"},
    "textarena": {"guard"},
    "connect-four-lib": {"play", "guard"},
    "connect4-py": set(),
}
ANY_SIZE = [
    "open_spiel",
    "kaggle-environments",
    "spooky-connect4",
    "gymconnectx",
    "textarena",
    "connect4-py",
]


def python_with(name):
    python = ENGINES / name / INTERPRETER
    if not python.exists():
        pytest.skip(f"needs {name}: run .ci/install-engines")
    return str(python)


@pytest.fixture(scope="module")
def bare_python(tmp_path_factory):
    home = tmp_path_factory.mktemp("bare")
    venv.create(home, symlinks=os.name != "nt")
    return str(home / INTERPRETER)


def check(name, python, directory, *arguments):
    command = [sys.executable, "-m", "c4conformance", "check", "--adapter", name]
    command += ["--python", python, "--profile", "quick", *arguments]
    return subprocess.run(command, cwd=directory, capture_output=True, text=True)


def converse(name, requests, directory):
    lines = "".join(json.dumps({"id": id, **request}) + "\n" for id, request in enumerate(requests))
    command = adapter_command(ADAPTERS[name], python_with(name))
    done = subprocess.run(command, input=lines, cwd=directory, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("name", ADAPTERS)
def test_verdict_by_level(name, tmp_path):
    done = check(
        name, python_with(name), tmp_path, "--edition=classic", "--seed=1", "--json=report"
    )

    expected = FAILING_LEVELS[name]
    assert done.returncode == (1 if expected else 0), done.stdout + done.stderr
    report = json.loads((tmp_path / "report").read_text(encoding="utf-8"))
    assert report["verdict"] == ("fail" if expected else "pass")
    assert {failure["level"] for failure in report["failures"]} == expected
    assert report["steps"] > 0
    for failure in report["failures"]:
        if failure["level"] == "play":  # The one such fault: a win with disc 42 is called a draw.
            assert [action["type"] for action in failure["case"]["actions"]] == ["drop"] * 42


@pytest.mark.parametrize("name", ADAPTERS)
def test_adapter_names_its_package_and_leaves_no_trace(name, tmp_path):
    requests = [
        {"op": "hello", "protocol": 1},
        {"op": "new", "edition": "classic", "options": {"first": "red"}},
        *[{"op": "act", "action": {"type": "drop", "column": 0}}] * 7,
    ]
    replies = converse(name, requests, tmp_path)

    hello = replies[0]
    assert (hello["name"], hello["version"]) == (name, ADAPTERS[name].version)
    assert ("connect-x" in hello["editions"]) == (name in ANY_SIZE)
    assert [reply["id"] for reply in replies] == list(range(len(requests)))
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("name", ANY_SIZE)
def test_width_and_height_reach_the_engine(name, tmp_path):
    options = {"first": "red", "columns": 12, "rows": 5, "line": 4}
    drops = [
        {"op": "act", "action": {"type": "drop", "column": each}} for each in [11, 0] * 3 + [11]
    ]

    last = converse(
        name, [{"op": "new", "edition": "connect-x", "options": options}, *drops], tmp_path
    )[-1]

    assert last["state"]["board"] == ["." * 12, "...........R", *["Y..........R"] * 3]
    assert last["state"]["result"] == "red"


@pytest.mark.parametrize("adapter", ADAPTERS.values(), ids=ADAPTERS)
def test_missing_package_gets_its_install_command(adapter, bare_python):
    command = adapter_command(adapter, bare_python)
    done = subprocess.run(command, input="", capture_output=True, text=True)

    assert (done.returncode, done.stdout) == (2, "")
    [line] = done.stderr.splitlines()
    assert bare_python in line
    assert line.endswith(f" -m pip install {' '.join(adapter.requirements)}")


def test_check_passes_on_the_install_command(bare_python, tmp_path):
    done = check("connect-four-lib", bare_python, tmp_path)

    shown = " ".join((done.stdout + done.stderr).split())
    assert done.returncode == 2
    assert "pip install connect-four-lib duo-game-lib" in shown
    assert "Traceback" not in shown


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Open-Spiel", "open_spiel"), ("easyai", "easyAI"), ("connect4.py", "connect4-py")],
)
def test_names_are_matched_as_on_pypi(typed, name):
    assert find_adapter(typed) is ADAPTERS[name]


def test_unknown_name_finds_nothing():
    assert find_adapter("openspiel") is None
