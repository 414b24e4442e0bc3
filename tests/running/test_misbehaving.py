"""Small broken engines, through the real command. Each gets a verdict, reports and no afterlife."""

import json
import re
import signal
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path

import pytest

from c4conformance.subjects.engines.serve_http import http_server
from engines.misbehaving.server import refusing, serving
from support.in_process import run_here
from support.places import C4SPEC, REFERENCE, ROOT
from support.reporting import CONTROL, EVERY_REPORT, read_reports

HELLO = '{"id":1,"op":"hello","protocol":1}'
# A refused column is where most of the faults show. One game that has it keeps a test short.
ONE_GAME = ("replay", "--case", "classic: d h")

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")


def engine(fault):
    return ("--", sys.executable, "-S", str(ROOT / "tests/engines/misbehaving/engine.py"), fault)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] not in "ZX"
    except OSError:
        return False


def assert_none_left(folder):
    wait_until(lambda: not any(is_running(file.name) for file in folder.glob("pids/*")))


@pytest.fixture
def c4spec(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return run_here


@pytest.fixture
def run(check, tmp_path, monkeypatch):
    def few_games(plan):
        yield from islice(plan, 3)

    def run(*arguments, **keywords):
        if keywords.get("command") == ONE_GAME:  # These tests are not about which rule is blamed.
            monkeypatch.setattr("c4conformance.check.diagnosis.lab.cached_scripts", few_games)
        done = check(*EVERY_REPORT, *arguments, **keywords)
        done.reports = read_reports(tmp_path)
        assert not CONTROL.search(done.text)
        assert_none_left(tmp_path)
        return done

    return run


def assert_no_verdict(done, *words):
    assert (done.status, done.report["verdict"], done.report["steps"]) == (2, "error", 0)
    for text in (done.text, done.reports.html.text, done.reports.markdown.text):
        assert all(word in " ".join(text.split()) for word in (HELLO, "Hint", *words))


def assert_fails_at_the_refused_column(done, symptom, reply, *words):
    assert (done.status, done.report["verdict"]) == (1, "fail")
    [failure] = done.report["failures"]
    assert symptom in failure["symptom"]
    assert not 0 <= json.loads(failure["request"])["action"]["column"] < 7
    assert reply in (failure["reply"] or "none")
    junit = done.reports.junit.find(".//failure").text
    for text in (done.text, junit, done.reports.html.text, done.reports.markdown.text):
        shown = " ".join(text.split())
        assert all(word in shown for word in (failure["request"], reply, *words))
    assert failure["hints"] or "It must be" in failure["message"]


def test_not_found(run):
    assert_no_verdict(run("--", "./no-such-engine"), "Cannot start ./no-such-engine")


def test_dies_at_start(run):
    assert_no_verdict(run(*engine("dies-at-start")), "status 1", "cannot find my opening book")


def test_never_flushes(run):
    done = run("--start-timeout=1.5", *engine("never-flushes"))
    assert_no_verdict(done, "flush after every reply", '"protocol": 1', "--start-timeout")


@pytest.mark.parametrize(
    ("fault", "symptom", "reply", "words"),
    [
        ("crashes", "crash", "none", ["status 1", "out of cheese", "ok: false"]),
        ("garbage", "malformed", r"{\xff\xfe not JSON", ["single line"]),
        ("endless-line", "malformed", "{{{{", ["over 1 MiB", "newline"]),
        ("wrong-id", "malformed", '"id": ', ["echo"]),
        ("deep", "malformed", "[[[[", []),
        ("markup-in-state", "malformed", "<script>alert(1)</script>", ["[bold red]x[/]"]),
        ("markup-in-log", "crash", "none", [r"\x1b[2J\x07\x00\xff", "<script>", "{{7*7}}"]),
        pytest.param("crashes-with-children", "crash", "none", ["out of cheese"], marks=linux),
    ],
)
def test_breaks_down(fault, symptom, reply, words, run):
    done = run(*engine(fault), command=ONE_GAME)
    assert_fails_at_the_refused_column(done, symptom, reply, *words)


@pytest.mark.parametrize(
    ("fault", "reply", "hint"),
    [
        ("hangs", "none", "endless loop"),
        ("prose", "Thinking...", "is a log, not a reply"),
        ("endless-prose", "Thinking...", "is a log, not a reply"),
        ("endless-stderr", "none", "noise noise"),
    ],
)
def test_gives_no_reply(fault, reply, hint, run):
    done = run("--timeout=0.5", "--lockstep", *engine(fault), command=ONE_GAME)
    assert_fails_at_the_refused_column(done, "hang", reply, "0.5 s", hint)


def test_a_crash_is_shrunk_and_the_other_rules_are_still_checked(run):
    done = run(*engine("crashes"))

    assert_fails_at_the_refused_column(done, "crash", "none")
    assert len(done.report["failures"][0]["case"]["actions"]) == 1
    assert done.reports.junit.find(".//testcase[@name='win.vertical']/*") is None


def test_sends_one_for_true(run):
    done = run(*engine("one-for-true"), command=ONE_GAME)

    assert done.status == 1
    assert all(words in done.text for words in ('"op":"new"', '"ok": 1', "Send true or false"))


def test_answers_by_chance(run):
    done = run("--fail-fast", "--time-limit=20", *engine("by-chance"))

    assert done.status == 1
    assert any(one["reproduced"] < one["replays"] for one in done.report["failures"])
    assert re.search(r"failed in \d+ of \d+ replays.*randomness", done.text)


def test_floods_stderr(run):
    done = run(*engine("floods-stderr"))
    assert (done.status, done.report["warnings"]) == (0, [])


def test_ignores_the_end_of_its_input(run):
    done = run(*engine("ignores-end"), command=ONE_GAME)
    assert done.status == 0
    [warning] = done.report["warnings"]
    assert "did not exit when its input closed" in warning


@linux
def test_leaves_children_running(run, tmp_path):
    assert run(*engine("children"), command=ONE_GAME).status == 0
    assert len(list(tmp_path.glob("pids/*"))) == 3


def test_untidy_but_correct(run):
    done = run(*engine("untidy"))
    assert done.status == 0
    [warning] = done.report["warnings"]
    assert "Welcome to my engine!" in warning


def test_lockstep_suits_an_engine_that_loses_waiting_requests(run):
    hurried = run("--timeout=0.5", *engine("loses-requests"), command=ONE_GAME)
    assert hurried.status == 1
    assert "It passes with --lockstep" in hurried.text
    assert run("--lockstep", *engine("loses-requests"), command=ONE_GAME).status == 0


def test_misspelt_names_get_did_you_mean(run):
    done = run(*engine("misspelt"), command=ONE_GAME)
    assert done.status == 0
    for name in ("legal", "first", "popout"):
        assert re.search(f"Did you mean .{name}.", done.text)


@linux
@pytest.mark.parametrize(
    ("name", "jobs"), [("SIGINT", 1), ("SIGINT", 2), ("SIGTERM", 1), ("SIGTERM", 2)]
)
def test_interrupted(name, jobs, tmp_path):
    flags = [*EVERY_REPORT, "--json=report.json", f"--jobs={jobs}", "--timeout=100"]
    command = [*C4SPEC, "check", "--profile=quick", *flags, *engine("hangs-with-children")]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        try:
            wait_until((tmp_path / "hanging").exists)
        finally:
            process.send_signal(getattr(signal, name))
        log = process.communicate(timeout=60)[1]

    assert process.returncode == 130
    assert "Traceback" not in log
    report = json.loads((tmp_path / "report.json").read_text(encoding="utf-8"))
    assert (report["verdict"], report["partial"], report["interrupted"]) == ("error", True, True)
    assert read_reports(tmp_path).words == "no verdict (interrupted)"
    assert_none_left(tmp_path)


def test_http_refuses(run):
    with refusing() as url:
        assert_no_verdict(run("--url", url), "refused", "Check that the server is running")


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("stalls-at-once", ["No reply came", "--start-timeout"]),
        ("500-at-once", ["status 500", "Internal error"]),
    ],
)
def test_http_gives_no_hello(fault, words, run):
    timeout = 0.2 if fault == "stalls-at-once" else 10
    with serving(fault) as server:
        assert_no_verdict(run(f"--start-timeout={timeout}", "--url", server.url), *words)


@pytest.mark.parametrize(
    ("fault", "symptom", "reply", "words"),
    [
        ("stalls", "hang", "none", "--timeout"),
        ("500", "crash", "Internal error <script>", "status 200"),
        ("hangs-up", "crash", "none", "read its log"),
        ("endless-body", "malformed", "{{{{", "over 1 MiB"),
    ],
)
def test_http_breaks_down(fault, symptom, reply, words, run):
    timeout = 0.5 if fault == "stalls" else 10
    with serving(fault) as server:
        done = run(f"--timeout={timeout}", "--url", server.url, command=ONE_GAME)
    assert_fails_at_the_refused_column(done, symptom, reply, words)


def test_http_keeps_one_connection_alive_whatever_the_jobs(run, monkeypatch):
    monkeypatch.setattr("c4conformance.subjects.engines.http._LONGEST_IDLE", 600)
    with serving("none") as server:
        assert run("--jobs=3", "--url", server.url, command=ONE_GAME).status == 0
    assert server.connections == 1


def test_the_reference_serves_http_on_loopback(run):
    with subprocess.Popen([*REFERENCE, "--http=0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split()[-1]
            assert url.startswith("http://127.0.0.1:")
            done = run("--url", url, "--edition=classic", "--shard=1/6")
        finally:
            server.terminate()
    assert (done.status, done.report["engine"]["name"]) == (0, "c4spec reference")


def test_http_server_is_bound_to_loopback_alone():
    with http_server(None, 0) as server:
        assert server.socket.getsockname()[0] == "127.0.0.1"
