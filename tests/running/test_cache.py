"""The cache saves work, and nothing that happens to it changes a report."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from c4conformance.check.judging.judge import Judge
from c4conformance.check.running import cache
from c4conformance.check.running.cache import Digests, digest_of
from c4conformance.search.plan import Plan
from support.homemade import outcome
from support.places import C4SPEC, HOMEMADE

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="XDG_CACHE_HOME is not read there")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "c4spec"


def report(*bugs, flags=()):
    found = outcome("check", "--profile=quick", *flags, "--", *HOMEMADE, *bugs).report
    return {key: found[key] for key in ("verdict", "editions", "failures", "warnings")}


def test_a_repeated_check_makes_no_case_and_judges_few_replies_afresh(monkeypatch):
    first, judged, judge = report(), [], Judge.reply
    monkeypatch.setattr(Plan, "examples", None)
    monkeypatch.setattr(Judge, "reply", lambda *given: judged.append(1) or judge(*given))
    assert report() == first
    assert 0 < len(judged) < first["editions"][0]["steps"] / 5


def test_a_bug_that_came_since_is_reported_as_it_is_with_no_cache():
    cold = report("two-lines")
    assert report()["verdict"] == "pass"
    assert cold["verdict"] == "fail"
    assert report("two-lines") == cold


@pytest.mark.slow
def test_games_that_went_wrong_before_are_judged_as_they_are_with_no_cache(folder):
    """With the same bug, and then with one that shows later in those games."""
    cold = report("no-horizontals")
    assert report("no-horizontals") == cold
    warm = report("no-draw")
    shutil.rmtree(folder)
    assert report("no-draw") == warm
    assert [one["rule"] for one in warm["failures"]] == ["draw.full-grid"]


def test_a_crash_in_a_game_that_passed_before_is_reported():
    report()
    assert [one["symptom"] for one in report("crashes-full")["failures"]] == ["crash"]


def test_a_damaged_or_unwritable_cache_costs_time_only(folder, monkeypatch):
    first = report()
    one, other = sorted(folder.iterdir())
    whole = one.read_bytes()
    one.write_bytes(whole[:-9])
    other.write_bytes(whole)
    assert report() == first
    assert one.read_bytes() == whole
    monkeypatch.setenv("XDG_CACHE_HOME", str(one))
    assert report() == first


def test_each_seed_and_scope_has_cases_of_its_own():
    flags = (), ("--seed=1",), ("--level=play",), ("--option=first=yellow",)
    assert len({json.dumps(report(flags=one)["editions"][0]["sweeps"]) for one in flags}) == 4


def test_other_rules_under_the_same_name_are_not_served_from_the_cache(tmp_path):
    spec = tmp_path / "mine.yaml"
    for length in (3, 5):
        rule = {"id": "object.line", "replaces": "object.line", "text": "A line wins."}
        rule["sets"] = {"lines": {"length": length}}
        edition = {"format": 1, "edition": "mine", "extends": "classic", "title": "Mine"}
        spec.write_text(json.dumps(edition | {"summary": "Mine.", "rules": [rule]}))
        names = set(tmp_path.glob("c4spec/*"))
        flags = "--spec", spec, "--edition=mine", "--profile=quick"
        assert outcome("check", *flags, "--", *C4SPEC, "engine", "--spec", spec).status == 0
        assert len(set(tmp_path.glob("c4spec/*")) - names) == 2


def test_the_files_that_were_used_longest_ago_make_room(folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 2500)
    old, used, new = map(cache.file_name_for, range(3))
    for age, name in enumerate((used, old)):
        cache.write(name, bytes(1000))
        os.utime(folder / name, (age, age))
    assert cache.read(used) == bytes(1000)
    cache.write(new, bytes(1000))
    assert {path.name for path in folder.iterdir()} == {used, new}


@pytest.mark.parametrize(
    ("replies", "fits"),
    [
        ([b'{"id":8,"ok":true}', b'{"id":9,"ok":false}'], True),
        ([b'{"id":2,"ok":true}', b'{"id":3,"ok":false}'], False),
        ([b'{"id":9,"ok":true}', b'{"id":8,"ok":false}'], False),
        ([b'{"id":08,"ok":true}', b'{"id":9,"ok":false}'], False),
        ([b'{"id":8,"ok":true}', b'{"id":9,"ok":true}'], False),
        ([b'{"id":8,"ok":true}\0{"id":9,"ok":false}'], False),
        ([b'{"id":8,"ok":true}'], False),
    ],
)
def test_a_digest_fits_the_same_replies_under_their_own_ids_alone(replies, fits):
    digests = Digests("none")
    digests.add(b"key", digest_of([b'{"id":2,"ok":true}', b'{"id":3,"ok":false}'], 2))
    assert bool(digests.fitting(b"key", lambda steps: replies, 8)) is fits


def test_a_seed_gives_the_same_cases_whatever_the_process_has_imported(folder, tmp_path):
    (tmp_path / "constants.py").write_text("A, B = 123456, 'red'")
    contents = []
    for hashing, imports in (("1", "sys"), ("2", "hypothesis, constants")):
        program = f"import {imports}; from c4conformance.cli import main; main()"
        command = [sys.executable, "-c", program, "check", "--profile=quick", "--", *HOMEMADE]
        subprocess.run(
            command, env=os.environ | {"PYTHONHASHSEED": hashing}, cwd=tmp_path, check=True
        )
        contents.append({path.name: path.read_bytes() for path in folder.iterdir()})
        folder.rename(tmp_path / hashing)
    assert contents[0] == contents[1]
