"""A driven program runs in a private copy of its files, and still finds all that it needs."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from c4conformance.subjects import program_files
from c4conformance.subjects.scratch import Scratch
from c4reference.errors import InputError

GAME = """
import pathlib, tempfile, neighbour
here = pathlib.Path(__file__).resolve().parent
print((here.parent / "assets" / "title.txt").read_text(), neighbour.NAME)
for folder in here, here.parent / "assets", pathlib.Path.cwd(), pathlib.Path.home():
    with open(folder / "scores.txt", "a") as scores:
        scores.write("won ")
print((here / "scores.txt").read_text().split()[:2], here)
(here / "neighbour.py").unlink()
tempfile.mkdtemp()
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    files = {"src/game.py": GAME, "src/neighbour.py": "NAME = 'next door'"}
    files |= {"src/scores.txt": "old ", "assets/title.txt": "Four"}
    for name, text in files.items():
        path = tmp_path / "my project" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    for name in ("home", "temp", "elsewhere"):
        (tmp_path / name).mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temp"))
    monkeypatch.chdir(tmp_path / "my project")
    return tmp_path / "my project"


def scratch_for(*words):
    scratch = Scratch()
    scratch.include(words)
    return scratch


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize(
    ("cwd", "name"),
    [
        (".", "src/game.py"),
        ("src", "game.py"),
        ("assets", "../src/game.py"),
        ("../elsewhere", "../my project/src/game.py"),
        ("../elsewhere", "{}/src/game.py"),
        (".", "{}/src/game.py"),
    ],
)
def test_each_game_starts_from_the_users_files_and_leaves_them_alone(project, cwd, name):
    os.chdir(cwd)
    before = contents(project.parent)
    words = sys.executable, name.format(project)
    scratch = scratch_for(*words)
    for _ in range(2):
        with scratch.folder() as folder:
            done = subprocess.run(
                folder.command(words),
                cwd=folder.cwd,
                env=folder.environment(),
                capture_output=True,
                text=True,
            )
        assert done.stderr == ""
        assert (
            scratch.with_user_paths(done.stdout)
            == f"Four next door\n['old', 'won'] {project}/src\n"
        )
    scratch.close()
    assert contents(project.parent) == before


def test_copies_in_use_at_once_are_apart_and_a_reset_names_what_changed(project):
    scratch = scratch_for("src/game.py:winner")
    first, second = scratch.folder(), scratch.folder()
    first.path("src/scores.txt").write_text("new ")
    assert second.path("src/scores.txt").read_text() == "old "
    first.close()
    assert scratch.collect_changed_files() == {project / "src" / "scores.txt"}
    assert first.path("src/scores.txt").read_text() == "old "


def test_libraries_are_linked_and_history_is_left_out(project, monkeypatch):
    monkeypatch.setattr(program_files, "LIMIT", program_files.Limit(entries=12, megabytes=1))
    for name in (".git", "node_modules", "env"):
        Path(name).mkdir()
        for number in range(20):
            Path(name, str(number)).touch()
    Path("env/pyvenv.cfg").touch()
    folder = scratch_for("src/game.py").folder()
    assert (folder.cwd / "node_modules").resolve() == project / "node_modules"
    assert (folder.cwd / "env").resolve() == project / "env"
    assert not (folder.cwd / ".git").exists()


def test_a_write_through_a_link_of_the_users_changes_only_a_copy(project):
    outside = project.parent / "home" / "save"
    outside.write_text("mine")
    Path("src/save").symlink_to(outside)
    Path("src/again").symlink_to(project / "src")
    folder = scratch_for("src/game.py").folder()
    (folder.cwd / "src/again/save").write_text("spoilt")
    assert outside.read_text() == "mine"


def test_every_path_in_a_class_path_leads_to_the_copy(project):
    words = "java", "-cp", f"{project.parent}/elsewhere{os.pathsep}/usr/share/*", "Main"
    folder = scratch_for(*words).folder()
    copy = folder.path("../elsewhere")
    assert copy != project.parent / "elsewhere"
    assert folder.command(words)[-2] == f"{copy}{os.pathsep}/usr/share/*"


def test_a_folder_past_the_limit_is_refused(project):
    with Path("src/weights.bin").open("wb") as weights:
        weights.truncate(251 * 2**20)
    with pytest.raises(InputError, match=r"src is too large to copy.*250 MB.*folder of its own"):
        scratch_for("src/game.py").folder()
    assert list((project.parent / "temp").iterdir()) == []


def test_of_a_current_folder_past_the_limit_what_the_program_names_is_copied(project):
    with Path("film.mp4").open("wb") as film:
        film.truncate(251 * 2**20)
    folder = scratch_for("src/game.py").folder()
    assert sorted(path.name for path in folder.cwd.iterdir()) == ["assets", "src"]


def test_the_folder_above_is_not_copied_for_a_program_that_never_looks_there(project):
    Path("src/game.py").write_text("print('Thinking...')")
    os.chdir("src")
    folder = scratch_for("game.py").folder()
    assert [path.name for path in folder.cwd.parent.iterdir()] == ["src"]
