"""c4spec fixtures: the default set, its formats, and the folder."""

import csv
import json

import pytest
import yaml
from jsonschema import Draft202012Validator

from c4conformance.case import parse_case
from c4conformance.fixtures import folder
from c4conformance.fixtures.encodings import JSON
from c4conformance.fixtures.reading import read_sittings
from c4conformance.fixtures.selection import Selection, default_set
from c4reference import InputError
from c4reference.spec.loader import load_editions
from conftest import INDEPENDENT

EDITIONS = load_editions(())
SMALL = ("fixtures", "--edition", "classic", "--size", 60, "--out", "out")
SMALL_EDITION = """\
format: 1
edition: small
extends: classic
title: Small
summary: Classic on five columns of four.
rules:
  - id: setup.grid
    replaces: setup.grid
    title: The grid
    text: The grid has five columns of four spaces.
    standing: ruling
    reason: It is quicker.
    sets:
      board: {columns: 5, rows: 4}
    examples:
      - {id: five-columns, text: Five columns are open., expect: {legal: [a, b, c, d, e]}}
"""


def contents(path):
    return {one.name: one.read_bytes() for one in path.iterdir()}


def cases_in(path):
    return json.loads(path.read_bytes())["cases"]


def test_the_default_set_fits_and_is_strong_without_options_or_features():
    fixtures = list(default_set(EDITIONS["classic"], Selection(), EDITIONS.values()))
    assert 4_500_000 < sum(len(JSON.case(one)) + 2 for one in fixtures) < 5_000_000
    ids = [one.id for one in fixtures]
    assert len(set(ids)) == len(ids)
    assert {"classic/gap", "classic/falling-diagonal"} <= set(ids)
    plain = [one for one in fixtures if not one.needs.options and not one.needs.features]
    assert len(plain) > len(fixtures) / 2
    endings = [step for one in plain for step in one.steps if step.changes.get("result")]
    wins = {(run, step.changes["result"]) for step in endings for run in step.winning_runs}
    assert sum(len(run) == 4 for run, _ in wins) == 2 * 69
    assert sum(step.changes["result"] == "draw" for step in endings) > 20
    assert sum("win.last-disc" in one.rules for one in plain) > 10


def test_the_bytes_do_not_depend_on_the_run(c4spec, tmp_path):
    for seed in ("1", "2"):
        editions = ("--edition", "classic", "--edition", "power-launch", "--edition", "popout")
        c4spec("fixtures", *editions, "--size", 900, "--out", seed, env={"PYTHONHASHSEED": seed})
    assert len(contents(tmp_path / "1")) == 6
    assert contents(tmp_path / "1") == contents(tmp_path / "2")


def test_formats_hold_the_same_cases_and_fit_their_schemas(c4spec, tmp_path):
    for name in ("json", "jsonl", "yaml"):
        assert c4spec(*SMALL, "--format", name).returncode == 0
    out = tmp_path / "out"
    document = json.loads((out / "classic.json").read_bytes())
    assert yaml.safe_load((out / "classic.yaml").read_bytes()) == document
    lines = map(json.loads, (out / "classic.jsonl").read_bytes().splitlines())
    assert list(lines) == [
        {"format": "c4spec-fixtures", "version": 1} | c for c in document["cases"]
    ]
    for file, schema in (("classic", "fixtures"), ("manifest", "manifest")):
        validator = Draft202012Validator(json.loads((out / f"{schema}.schema.json").read_bytes()))
        validator.validate(json.loads((out / f"{file}.json").read_bytes()))
    assert len(read_sittings([out], EDITIONS)) == len(document["cases"])


def test_the_table_has_legal_games_and_their_results(c4spec, check, tmp_path):
    c4spec(*SMALL, "--format", "table", "--plain")
    rows = list(csv.DictReader((tmp_path / "out/classic.csv").read_text().splitlines()))
    assert {"red", "yellow", "none"} <= {row["result"] for row in rows}
    for row in rows:
        assert row["moves"].split() == ["abcdefg"[int(digit) - 1] for digit in row["digits"]]
    result = check("out", "--", *INDEPENDENT, "--minimal", command=["replay"])
    assert (result.status, result.report["cases"]) == (0, len(rows))


@pytest.mark.parametrize(
    ("flags", "holds"),
    [
        (("--level", "play"), lambda case: all(step["ok"] for step in case["steps"])),
        (("--option", "first=yellow"), lambda case: case["needs"]["options"]["first"] == "yellow"),
        (("--rule", "win.last-disc"), lambda case: "win.last-disc" in case["rules"]),
        (("--mistake", "missed-diagonal"), lambda case: "missed-diagonal" in case["mistakes"]),
        (("--without", "undo"), lambda case: '"type": "undo"' not in json.dumps(case)),
    ],
)
def test_selection(c4spec, tmp_path, flags, holds):
    c4spec(*SMALL, *flags)
    cases = cases_in(tmp_path / "out/classic.json")
    assert len(cases) > 5
    assert all(map(holds, cases))


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--edition", "clasic"), "Did you mean 'classic'"),
        (("--edition", "power-launch", "--format", "table"), "for grid editions"),
        (("--edition", "classic", "--rule", "setup.assembly"), "no case is selected"),
        (("--situation", "last-disk-win"), "Did you mean 'last-disc-win'"),
    ],
)
def test_a_bad_request_writes_nothing(c4spec, tmp_path, flags, message):
    result = c4spec("fixtures", "--out", "new/out", *flags)
    assert (result.returncode, list(tmp_path.iterdir())) == (2, [])
    assert message in result.stderr


def games(*texts):
    return [parse_case(text, EDITIONS) for text in texts]


def write(path, most_bytes, edition="classic"):
    fixtures = default_set(EDITIONS[edition], Selection(most_bytes=most_bytes))
    return folder.write_fixtures(path, fixtures)


@pytest.mark.parametrize("name", ["classic.json", "manifest.json", "fixtures.schema.json"])
def test_a_file_that_is_not_ours_is_left_alone(tmp_path, name):
    (tmp_path / name).write_text("{}")
    with pytest.raises(InputError, match=name):
        write(tmp_path, 10_000)
    assert contents(tmp_path) == {name: b"{}"}


def test_an_edited_file_is_left_alone_but_crlf_is_no_edit(tmp_path):
    write(tmp_path, 10_000)
    file = tmp_path / "classic.json"
    file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    write(tmp_path, 20_000)
    file.write_bytes(file.read_bytes() + b" ")
    before = contents(tmp_path)
    with pytest.raises(InputError, match="edited"):
        write(tmp_path, 10_000)
    assert contents(tmp_path) == before


def test_an_interrupted_write_changes_nothing(tmp_path):
    def interrupted():
        yield from games("classic: a")
        raise KeyboardInterrupt

    write(tmp_path, 10_000)
    before = contents(tmp_path)
    with pytest.raises(KeyboardInterrupt):
        folder.write_cases(tmp_path, interrupted())
    assert contents(tmp_path) == before


def test_a_large_set_is_split_and_replaced_as_one(tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "PART_BYTES", 10_000)
    other = write(tmp_path, 9_000, "spin")
    parts = write(tmp_path, 40_000)
    assert len(parts) > 2
    assert len(read_sittings([tmp_path], EDITIONS)) == sum(one.cases for one in (*parts, *other))
    write(tmp_path, 9_000)
    assert [path.name for path in tmp_path.glob("classic*")] == ["classic.json"]
    assert (tmp_path / "spin.json").exists()


def test_saved_games_add_up(tmp_path):
    for text in ("classic: a", "classic: b", "classic: a"):
        folder.write_cases(tmp_path, games(text))
    assert len(read_sittings([tmp_path], EDITIONS)) == 2


def test_a_users_edition_gets_fixtures_and_situations(c4spec, tmp_path):
    spec = tmp_path / "small.yaml"
    spec.write_text(SMALL_EDITION)
    flags = ("fixtures", "--spec", spec, "--edition", "small", "--out", "out")
    assert c4spec(*flags, "--size", 100).returncode == 0
    assert c4spec(*flags, "--situation", "last-disc-win", "--count", 5).returncode == 0
    for case in cases_in(tmp_path / "out/small.last-disc-win.json"):
        assert len(case["steps"]) == 20
    with pytest.raises(InputError, match="--spec"):
        read_sittings([tmp_path / "out"], EDITIONS)
    assert len(read_sittings([tmp_path / "out"], load_editions([spec]))) > 20
