"""c4spec replay, and reading what it plays."""

import json
import sys
import tracemalloc
from functools import reduce
from operator import getitem

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from c4conformance.check.run import check as run_check
from c4conformance.check.running.options import CheckOptions
from c4conformance.store.fixtures import reading
from c4conformance.store.fixtures.reading import load_cases, read_playlists
from c4conformance.subjects.engines.local import local_target
from c4reference import InputError
from c4reference.engine import ReferenceEngine
from c4reference.spec.loader import load_editions
from support.places import INDEPENDENT, REFERENCE, ROOT

EDITIONS = load_editions(())
STORED = ROOT / "tests" / "stored" / "fixtures-1"
TEXTS = {one.name: one.read_text(encoding="utf-8") for one in sorted(STORED.iterdir())}
SAMPLES = [name for name in TEXTS if name != "manifest.json"]
LEAKY = """
import json, sys
from c4reference.engine import ReferenceEngine
from c4reference.spec.loader import load_editions
engine, has_won = ReferenceEngine({"classic": load_editions(())["classic"]}), False
for line in sys.stdin:
    request = json.loads(line)
    reply = engine.handle(request)
    if request["op"] == "new" and has_won:
        reply["state"]["result"] = "red"
    has_won = has_won or reply.get("state", {}).get("result") == "red"
    print(json.dumps(reply), flush=True)
"""


@pytest.fixture
def replay(check):
    return lambda *arguments: check(*arguments, command=["replay"])


def test_version_1_always_opens(replay):
    result = replay(STORED, "--", *INDEPENDENT, "--quirky")
    assert (result.status, result.report["cases"]) == (0, 6)


def test_it_says_what_it_left_out(replay):
    result = replay(STORED, "--", *INDEPENDENT, "--minimal", "--edition", "classic")
    assert result.status == 0
    assert "Left out 1 case for lack of the feature undo" in result.text
    assert "Left out 1 case for lack of the edition power-launch" in result.text


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [("classic.json", '"result":"red"', '"result":"yellow"'), ("classic.csv", ",red,", ",draw,")],
)
@pytest.mark.slow
def test_the_stored_expectation_is_the_judge(replay, tmp_path, name, old, new):
    (tmp_path / name).write_text(TEXTS[name].replace(old, new))
    result = replay(name, "--html", "report.html", "--", *REFERENCE)
    assert (result.status, result.report["failures"][0]["actual"]) == (1, "red")


@pytest.mark.slow
def test_failures_are_saved_replayed_and_kept(check, replay, tmp_path):
    wrong = (*REFERENCE, "--mutant", "missed-diagonal")
    check("--fail-fast", "--save", "saved", "--", *wrong)
    (tmp_path / "report.json").rename(tmp_path / "first.json")
    assert replay("first.json", "--save", "saved", "--", *wrong).status == 1
    assert len(list((tmp_path / "saved").iterdir())) == 1

    leaky = (sys.executable, "-c", LEAKY)
    assert check("--fail-fast", "--save", "saved", "--", *leaky).report["failures"][0]["prelude"]
    (saved,) = (tmp_path / "saved").glob("*new-game*")
    assert replay(saved, "--", *leaky).status == 1
    assert replay("saved", "--", *wrong).report["failures"][0]["mistake"] == "missed-diagonal"
    assert replay("saved", "--", *REFERENCE).status == 0


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_files_as_people_save_them(tmp_path, name, encoding):
    text = "\n" + TEXTS[name].replace("\n", "\r\n\r\n")
    if name.endswith(".csv"):
        text = "```csv\n" + text.replace(",", ";").replace("result", "Result") + ";;;\n```\n"
        text = f"My games\n{text}"
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert read_playlists([tmp_path], EDITIONS) == read_playlists([STORED / name], EDITIONS)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("classic.json", '"version":1', '"version":2', "version 2 is newer.* Upgrade"),
        ("classic.json", "\n]}", "", "json:3: the JSON is cut off"),
        ("classic.json", '"cases":', '"cases":' + "[" * 10**5, "nested too deeply"),
        ("classic.json", '"ok":false', '"ok":false,"ok":true', 'the key "ok" twice'),
        ("classic.json", '"ok":false', '"ok":0', r"json:2: case classic/\w+: .*steps\[7\].ok"),
        ("classic.json", '"result":"red"', '"reslt":"red"', "step 7: .*Did you mean 'result'"),
        ("classic.json", '"R......"', '"R....."', "step 1: board has the wrong size"),
        ("classic.jsonl", '"column":3', '"column":4294967296', "jsonl:1: .*32 bits"),
        ("power-launch.yaml", 'tray: "top"', 'tray: "side"', 'yaml:4: .*unknown tray "side"'),
        ("classic.json", '"id":"', '"id":"\\ud800', "json:2: this is not valid JSON"),
        ("classic.csv", "\nclassic/", "\n#", "the table has no rows"),
        ("classic.csv", ",red,", ",won,", 'csv:2: .*the result is "won"'),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_file_is_refused_with_its_cause(name, old, new, message):
    with pytest.raises(InputError, match=message):
        list(load_cases(TEXTS[name].replace(old, new).encode(), name, EDITIONS))


@pytest.mark.parametrize(
    ("start", "repeated", "end"),
    [
        ('{"format":"c4spec-fixtures","version":1,"cases":[', "{},", "{}]}"),
        ("format: c4spec-fixtures\nversion: 1\ncases:\n", "- {}\n", '"'),
        ("id,edition,options,moves,result,version\n", "x,classic,,d,maybe,1\n", '"'),
    ],
)
def test_a_wrong_first_case_is_refused_before_the_rest_is_decoded(start, repeated, end):
    data = (start + repeated * 200_000 + end).encode()
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=r"case (1|x): "):
            list(load_cases(data, "file", EDITIONS))
        assert tracemalloc.get_traced_memory()[1] < 5 * len(data) + 2**21
    finally:
        tracemalloc.stop()


def test_a_folder_must_hold_what_its_manifest_lists(replay, tmp_path):
    (tmp_path / "out").mkdir()
    assert "holds no fixtures" in replay("out", "--", *REFERENCE).text
    (tmp_path / "out/manifest.json").write_text(TEXTS["manifest.json"])
    result = replay("out", "--", *REFERENCE)
    assert (result.status, "classic.csv, which is missing" in result.text) == (2, True)


def test_too_many_steps_are_refused(monkeypatch):
    monkeypatch.setattr(reading, "MAX_STEPS", 10)
    with pytest.raises(InputError, match="limit of 10 steps"):
        read_playlists([STORED], EDITIONS)
    with pytest.raises(InputError, match="limit of 20 lines"):
        list(load_cases((TEXTS["classic.csv"] + ",,,\n" * 20).encode(), "file", EDITIONS))


def gives_a_verdict_or_our_error(text):
    try:
        playlists = [one.playlist() for one in load_cases(text.encode(), "file", EDITIONS)]
    except InputError as error:
        return error.file == "file"
    target = local_target(lambda: ReferenceEngine(EDITIONS))
    return bool(
        run_check(target, EDITIONS, CheckOptions(confirm=False), sequences=playlists).verdict
    )


@settings(max_examples=100)
@given(st.sampled_from(SAMPLES), st.data())
def test_any_damage_to_the_text(name, data):
    text = TEXTS[name]
    cut = data.draw(st.integers(0, len(text)))
    patch = data.draw(st.text('{}[]",:\\\n\0 -0eRY', max_size=4) | st.text(max_size=4))
    end = cut + data.draw(st.sampled_from((0, 1, 5, 10**6)))
    assert gives_a_verdict_or_our_error(text[:cut] + patch + text[end:])


def paths_in(value, path=()):
    keys = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    for key in keys:
        yield (*path, key)
        yield from paths_in(value[key], (*path, key))


WORDS = st.sampled_from(("red", "draw", "drop", "launch", "top", "board", "spin", "\ud800", ""))
LEAVES = st.none() | st.booleans() | st.integers() | st.floats() | WORDS
FLAT = LEAVES | st.lists(LEAVES, max_size=3) | st.dictionaries(WORDS, LEAVES, max_size=3)
VALUES = FLAT | st.lists(FLAT, max_size=2)


@settings(max_examples=100)
@given(st.sampled_from([name for name in SAMPLES if ".json" in name]), st.data(), VALUES)
def test_any_value_in_any_place(name, data, value):
    document = json.loads(TEXTS[name])
    *path, key = data.draw(st.sampled_from(list(paths_in(document))))
    reduce(getitem, path, document)[key] = value
    assert gives_a_verdict_or_our_error(json.dumps(document))


def test_a_typed_case_has_the_limit_of_a_stored_one(check):
    done = check("--", "./never-started", command=("replay", "--case", "classic:" + " d" * 10_001))
    assert (done.status, "limit of 10,000 actions" in done.text) == (2, True)
