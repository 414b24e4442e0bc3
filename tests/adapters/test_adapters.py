"""Published engines, checked through their adapters. `.ci/install-engines` installs them."""

import json
import os
import re
import subprocess
import venv
from pathlib import Path

import pytest

from c4conformance.check.running.options import CheckOptions
from c4conformance.published import END, START, check_adapter
from c4conformance.subjects.adapters import ADAPTERS, adapter_command, find_adapter
from c4reference.actions import Copy
from c4reference.spec.loader import load_editions
from support.marks import slow
from support.places import ROOT
from support.published import ENVIRONMENTS, INTERPRETER, python_with

MANUAL = (ROOT / "docs/engines.md").read_text(encoding="utf-8")

# What goes wrong in legal play of Classic.
IN_PLAY = {
    "gymconnectx": {"contradictory-info-next-player", "contradictory-final-pair-of-rewards"},
    "connect-four-lib": {"win.last-disc", "program.suggest"},
    "connect4-py": {"contradictory-yxboard"},
}
FAILS_TO_REFUSE = {
    *("easyAI", "bitbully", "gymnasium-connect-four", "gymconnectx", "textarena"),
    *("connect-four-lib", "pgx", "kaggle-environments"),
}
ANY_SIZE = [
    "open_spiel",
    "kaggle-environments",
    "spooky-connect4",
    "gymconnectx",
    "textarena",
    "connect4-py",
]


@pytest.fixture(scope="module")
def bare_python(tmp_path_factory):
    home = tmp_path_factory.mktemp("bare") / "pingv4"
    venv.create(home, symlinks=os.name != "nt")
    return str(home / INTERPRETER)


def converse(name, requests, directory):
    lines = "".join(json.dumps({"id": id, **request}) + "\n" for id, request in enumerate(requests))
    command = adapter_command(ADAPTERS[name], python_with(name))
    done = subprocess.run(command, input=lines, cwd=directory, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("name", ADAPTERS)
@pytest.mark.slow
def test_verdict_by_level(name):
    # Shrinking is most of the time that a slow engine takes, and kaggle is slower still.
    shard = (1, 4) if name == "kaggle-environments" else (1, 1)
    options = CheckOptions(editions=("classic",), profile="quick", confirm=False, shard=shard)

    report = check_adapter(
        ADAPTERS[name], python_with(name), load_editions(), options, lambda *progress: None
    )

    assert report.error is None
    # Kaggle's one fault is too rare for a shard, and has a test of its own.
    refusals = [one for one in report.failures if one.level == "guard"]
    if name == "kaggle-environments":
        assert all(Copy() in one.case.actions for one in refusals)
    else:
        assert bool(refusals) == (name in FAILS_TO_REFUSE)
    in_play = {
        one.symptom if one.rule == "program.agreement" else one.rule
        for one in report.failures
        if one.level == "play"
    }
    assert in_play == IN_PLAY.get(name, set())
    [row] = re.findall(rf"(?m)^\| {name} \| {report.engine.version} \| (.*?) \|", MANUAL)
    assert (row == "passes") == (name not in {*IN_PLAY, *FAILS_TO_REFUSE})
    assert ("legal play" in row) == bool(in_play)


def test_kaggle_loses_a_forfeit_in_a_clone(tmp_path):
    options = {"first": "red", "on_bad_column": "forfeit"}
    actions = [
        {"op": "act", "action": one} for one in ({"type": "drop", "column": 7}, {"type": "copy"})
    ]
    requests = [{"op": "new", "edition": "classic", "options": options}, *actions]

    replies = converse("kaggle-environments", requests, tmp_path)

    assert [reply["state"]["result"] for reply in replies] == [None, "yellow", "draw"]


def test_the_command_writes_between_the_markers(c4spec, tmp_path):
    python_with("bitbully")
    page = tmp_path / "page.md"
    page.write_text(f"Before\n{START}\nstale\n{END}\nAfter\n", encoding="utf-8")

    done = c4spec("adapters", "BitBully", "--environments", ENVIRONMENTS, "--write", page)

    assert done.returncode == 0
    text = page.read_text(encoding="utf-8")
    assert text.startswith(f"Before\n{START}")
    assert text.endswith(f"{END}\nAfter\n")
    assert "stale" not in text
    assert f"| bitbully | {ADAPTERS['bitbully'].version} | **fails** to refuse |" in text
    assert re.search(r"win.immediate.*`classic first=yellow:( [a-g]){8}`", text)


def test_the_command_writes_nothing_while_a_package_is_missing(c4spec, bare_python, tmp_path):
    environments = Path(bare_python).parents[2]

    done = c4spec("adapters", "pingv4", "--environments", environments, "--write=page.md")

    assert done.returncode == 2
    assert "pip install pingv4" in done.stdout
    assert not (tmp_path / "page.md").exists()


def test_the_command_spares_a_page_with_no_markers(c4spec, tmp_path):
    (tmp_path / "page.md").write_text("mine")
    done = c4spec("adapters", "--write=page.md")
    assert (done.returncode, (tmp_path / "page.md").read_text()) == (2, "mine")
    assert START in done.stderr


@pytest.mark.parametrize("name", [slow(name) if name == "pgx" else name for name in ADAPTERS])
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


def test_a_release_that_cannot_load_is_not_asked_to(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(
        "import pyspiel\n"
        "def start(game, *position, right=pyspiel.Game.new_initial_state):\n"
        "    if position: raise pyspiel.SpielError('NewInitialState is not implemented.')\n"
        "    return right(game)\n"
        "pyspiel.Game.new_initial_state = start\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))

    [hello] = converse("open_spiel", [{"op": "hello", "protocol": 1}], tmp_path)

    assert hello["features"] == ["another", "copy", "suggest"]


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


def test_check_passes_on_the_install_command(bare_python, check):
    done = check("--adapter=connect-four-lib", "--python", bare_python)

    assert done.status == 2
    assert "pip install connect-four-lib duo-game-lib" in done.text


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Open-Spiel", "open_spiel"), ("easyai", "easyAI"), ("connect4.py", "connect4-py")],
)
def test_names_are_matched_as_on_pypi(typed, name):
    assert find_adapter(typed) is ADAPTERS[name]


def test_unknown_name_finds_nothing():
    assert find_adapter("openspiel") is None
