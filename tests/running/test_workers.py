"""Workers make a plan's cases sooner. They change no case, and none outlives the check."""

import json
import subprocess
import sys

import pytest
from msgspec.structs import replace

from c4conformance.case import parse_case
from c4conformance.check.judging.judge import Judge, forecast_of
from c4conformance.check.run import check
from c4conformance.check.running import supply
from c4conformance.check.running.options import CheckOptions
from c4conformance.scope import Script, full_scope, script_of
from c4conformance.search import plan as plans
from c4conformance.subjects.engines.local import local_target
from c4reference import load_edition, view
from c4reference.engine import ReferenceEngine

CLASSIC = load_edition("classic")
SCOPE = replace(full_scope(CLASSIC), features=frozenset({"undo"}))


@pytest.fixture
def started(monkeypatch, tmp_path):
    """Collect the processes that are started, with an empty cache."""
    processes, popen = [], subprocess.Popen

    def start(*arguments, **keywords):
        processes.append(popen(*arguments, **keywords))
        return processes[-1]

    monkeypatch.setattr(supply.subprocess, "Popen", start)
    monkeypatch.setattr(supply.cache, "_folder", lambda: tmp_path)
    return processes


def made(workers, shard=(8, 8)):
    plan, games = plans.CheckPlan(SCOPE, "standard", 3), []
    for script in supply.make_scripts(plan, shard, workers):
        games.append((script.case, script.events))
    return games, plan.counts


@pytest.fixture(scope="module")
def alone():
    return made(0)


@pytest.mark.parametrize("workers", [1, 2])
def test_the_cases_and_their_counts_are_the_same_with_any_number(workers, alone, started):
    assert len({case.source for case, _ in alone[0] if "." not in case.source}) > 2
    assert made(workers) == alone
    assert len(started) == workers
    assert None not in [process.returncode for process in started]


def test_the_check_makes_the_rest_when_a_worker_dies(alone, started, monkeypatch):
    """This worker's output ends in the middle of its second chunk."""
    cut = "import io; out = io.BytesIO(); work(job, out); data = out.getvalue(); "
    cut += "sys.stdout.buffer.write(data[: int.from_bytes(data[2:6]) + 50])"
    monkeypatch.setattr(
        supply, "_WORKER_SOURCE", supply._WORKER_SOURCE.replace("work(job, sys.stdout.buffer)", cut)
    )
    assert made(1) == alone


def test_the_check_makes_them_all_when_no_worker_starts(alone, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    assert made(1) == alone


def test_a_file_in_the_users_folder_is_not_imported_by_a_worker(started, monkeypatch, tmp_path):
    (tmp_path / "pickle.py").write_text("open('imported', 'w').close()")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [entry for entry in sys.path if entry])
    made(1, (24, 24))
    assert (len(started), (tmp_path / "imported").exists()) == (1, False)


def test_a_check_that_stops_early_ends_its_workers(started, monkeypatch):
    class Blind(ReferenceEngine):
        def handle(self, request):
            reply = super().handle(request)
            reply.get("state", {}).update(result=None)
            return reply

    monkeypatch.setattr(supply, "_spare_cores", lambda: 2)
    editions, options = {"classic": CLASSIC}, CheckOptions(fail_fast=True, confirm=False)
    report = check(local_target(lambda: Blind(editions)), editions, options)
    assert report.verdict == "fail"
    assert [process.returncode is None for process in started] == [False, False]


def test_a_worker_ends_by_itself_when_nothing_reads_it(started):
    """So it is when the check is killed, and can end nothing."""
    scripts = supply.make_scripts(plans.CheckPlan(SCOPE, "thorough", 0), (1, 1), 1)
    next(scripts)
    started[0].stdout.close()
    assert started[0].wait(timeout=120) != 0
    scripts.close()


@pytest.mark.parametrize(
    ("change", "is_right"),
    [
        ({}, True),
        ({"turn": "red"}, True),
        ({"result": "yellow", "turn": "red"}, False),
        ({"board": []}, False),
    ],
    ids=str,
)
def test_a_forecast_spares_playing_a_game_and_changes_no_verdict(change, is_right):
    script = script_of(parse_case("classic: a b a b h a b a", {"classic": CLASSIC}))
    lines = []
    for number, step in enumerate(script.trace):
        state = view(step.state, ["board", "result", "turn", "legal"])
        state |= change if step.state.result else {}
        lines.append(json.dumps({"id": number, "ok": step.ok, "state": state}).encode())
    judge = Judge(print)
    assert judge.reply(script, 0, lines[0], 0) is None
    foretold = Script(script.case, forecast=forecast_of(script.trace))
    judge.look_ahead(foretold)
    verdicts = [judge.reply(foretold, n, line, n) is None for n, line in enumerate(lines)]
    assert verdicts == [True] * 8 + [is_right]
    assert ("trace" in vars(foretold)) != is_right
