"""The one rule for what an output may replace, in every command that writes a file."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from c4conformance.cli import outputs
from support.in_process import run_here
from support.places import INDEPENDENT, STORED

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs links and modes")

REPLAY = ("replay", "--case", "classic: d")
RUN_FLAGS = (
    *("--json", "--junit", "--html", "--markdown", "--badge", "--transcript"),
    "--write-known-failures",
)
WRITERS = {
    **{f"check{flag}": ("check", flag) for flag in RUN_FLAGS},
    **{f"replay{flag}": (*REPLAY, flag) for flag in RUN_FLAGS},
    "audit": ("audit", str(STORED / "fixtures-1" / "classic.csv"), "--json"),
    "rules": ("rules", "--json"),
    "mutants": ("mutants", "--list", "--json"),
    "adapters": ("adapters", "--write"),
}
QUICK = [name for name in WRITERS if not name.startswith(("check", "adapters"))]
MARKING_ENGINE = ("--", sys.executable, "-c", "open('started', 'w')")


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, path):
    command = WRITERS[name]
    return run_here(*command, path, *(MARKING_ENGINE if command[0] in ("check", "replay") else ()))


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def assert_refused(run, words):
    """With no file changed or added, so the engine was not started either."""
    before = contents()
    result = run()
    assert (result.returncode, contents()) == (2, before)
    assert words in result.stderr


def write_every_kind():
    flags = (part for flag in RUN_FLAGS for part in (flag, f"replay{flag}"))
    assert run_here(*REPLAY, *flags, "--", *INDEPENDENT).returncode == 0
    for name in QUICK[len(RUN_FLAGS) :]:
        assert write(name, name).returncode == 0


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    """A folder with a file of each kind, named after its writer."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder := tmp_path_factory.mktemp("samples"))
        write_every_kind()
    return folder


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize(
    "content",
    [b"4453\n", b'{"format": "c4spec-fixtures"}', b"[]", b"\xff\xfeH\x00", b"<!doctype html><p>Hi"],
)
def test_a_users_file_is_refused_before_the_run(name, content):
    Path("mine").write_bytes(content)
    assert_refused(lambda: write(name, "mine"), "would replace")


@pytest.mark.parametrize("name", QUICK)
def test_no_kind_replaces_another(name, samples):
    for other in set(QUICK) - {name}:
        shutil.copy(samples / other, "other")
        assert_refused(lambda: write(name, "other"), "would replace")


@pytest.mark.parametrize("was_empty", [False, True])
def test_its_own_kind_or_an_empty_file_is_replaced_through_a_link_and_keeps_its_mode(
    was_empty, samples
):
    for name in QUICK:
        file = Path(f"{name}.real")
        file.write_bytes(b"" if was_empty else (samples / name).read_bytes() + b"\n\n\n")
        file.chmod(0o640)
        Path(name).symlink_to(file)
    write_every_kind()
    for file in map(Path, QUICK):
        assert file.is_symlink()
        assert file.stat().st_mode & 0o777 == 0o640
        assert file.read_bytes()
        assert not file.read_bytes().endswith(b"\n\n\n")
    assert len(list(Path().iterdir())) == 2 * len(QUICK)


def test_what_the_first_release_wrote_is_its_own_kind():
    shutil.copy(STORED / "report-1.json", "report")
    shutil.copy(STORED / "known-failures-1.yaml", "list")
    flags = ("--json", "report", "--known-failures", "list", "--write-known-failures", "list")
    assert run_here(*REPLAY, *flags, "--", *INDEPENDENT).returncode == 0
    assert json.loads(Path("report").read_bytes())["verdict"] == "pass"
    assert "version: 2" in Path("list").read_text()


@pytest.mark.parametrize(
    "command",
    [
        "replay report --json report",
        "replay report --json ./fx/../report",
        "replay report --json soft",
        "replay report --json hard",
        "replay fx --json fx/classic.json",
        "replay fx --json fx/manifest.json",
        "check --known-failures empty --json empty",
        "check --spec empty --junit empty",
        "check --json new --html new",
        "check --json new --html new/page.html",
        "check --json new --save new",
        "check --json empty -- python empty",
        "audit empty --json empty",
        "audit fx/classic.csv --save out --json out/manifest.json",
        "rules --spec empty --json empty",
        "mutants --list --spec empty --json empty",
    ],
)
def test_an_input_or_another_output_is_never_replaced(command):
    shutil.copytree(STORED / "fixtures-1", "fx")
    shutil.copy(STORED / "report-1.json", "report")
    Path("soft").symlink_to("report")
    Path("hard").hardlink_to("report")
    Path("empty").touch()
    needs_engine = command.startswith(("check", "replay")) and " -- " not in command
    arguments = (*command.split(), *(MARKING_ENGINE if needs_engine else ()))
    assert_refused(lambda: run_here(*arguments), "Error: ")


def test_wrong_usage_does_not_cost_the_source():
    Path("engine.py").write_text("print()\n")
    assert_refused(lambda: run_here("check", "--json", "engine.py"), "engine.py")


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("path", ["loop", "loop/out", "file/out", "n" * 300])
def test_a_path_that_cannot_be_written_is_refused_before_the_run(name, path):
    Path("loop").symlink_to("loop")
    Path("file").touch()
    assert_refused(lambda: write(name, path), "cannot write it")


@pytest.mark.parametrize(
    "command",
    ["init python", "fixtures --out", "manual --out", "audit file --save", "check --save"],
)
@pytest.mark.parametrize("path", ["loop", "loop/out", "file/out"])
def test_so_is_such_a_folder(command, path):
    Path("loop").symlink_to("loop")
    Path("file").touch()
    assert_refused(lambda: run_here(*command.split(), path), "cannot write it")


@pytest.mark.parametrize(
    "engine", [(), ("--", "no-such-engine"), ("--", sys.executable, "no-such-engine.py")]
)
def test_a_transcript_stays_if_no_engine_starts(engine, samples):
    shutil.copy(samples / "replay--transcript", "old")
    before = contents()
    assert run_here(*REPLAY, "--transcript", "old", *engine).returncode == 2
    assert contents() == before


def test_a_fault_in_one_renderer_loses_no_other_output(monkeypatch):
    monkeypatch.setattr(outputs, "json_text", lambda report: 1 / 0)
    done = run_here(*REPLAY, "--json", "lost", "--junit", "kept", "--", *INDEPENDENT)
    assert "ZeroDivisionError" in done.stderr
    assert list(contents()) == [Path("kept")]
