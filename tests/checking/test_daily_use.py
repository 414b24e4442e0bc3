"""Choosing what is checked, living with known failures, and spreading a run over jobs or shards."""

import json
import shutil
from collections import Counter

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from c4conformance.store.known import MAX_BYTES, Known, known_text, read_known
from c4reference import InputError
from support.places import REFERENCE, ROOT
from support.reporting import EVERY_REPORT, read_reports

STORED = ROOT / "tests" / "stored"
CORRECT = ("--", *REFERENCE, "--edition=classic")
KNOWN = "--known-failures=known.yaml"


def mutant(name="missed-diagonal"):
    return ("--", *REFERENCE, "--mutant", name)


def rules_of(done):
    return {rule["id"]: rule for rule in done.report["editions"][0]["rules"]}


def broken(done, key="failures"):
    return [failure["rule"] for failure in done.report[key]]


@pytest.fixture
def known(tmp_path):
    return shutil.copyfile(STORED / "known-failures-1.yaml", tmp_path / "known.yaml")


def entries(path):
    return yaml.safe_load(path.read_text(encoding="utf-8"))["failures"]


@pytest.mark.slow
def test_rule_selects(check):
    done = check("--rule=win.vertical", *mutant())

    assert (done.status, done.report["partial"]) == (0, True)
    assert [id for id, rule in rules_of(done).items() if rule["status"] == "passed"] == [
        "win.vertical"
    ]
    assert rules_of(done)["win.falling"]["reason"] == "not selected"


@pytest.mark.slow
def test_rule_takes_a_mistake_and_fail_fast_stops_at_it(check):
    done = check("--rule=missed-diagonal", "--fail-fast", *mutant())

    assert (done.status, broken(done)) == (1, ["win.falling"])
    assert done.report["failures"][0]["count"] == 1
    assert "--fail-fast stopped it" in done.text


@pytest.mark.slow
def test_a_waived_rule_is_shown_as_not_tested(check, tmp_path):
    done = check("--waive=win.falling", *EVERY_REPORT, *mutant())

    assert done.status == 0
    assert rules_of(done)["win.falling"]["status"] == "not tested"
    reports = read_reports(tmp_path)
    assert reports.words == "pass (partial, quick)"
    skipped = reports.junit.find(".//testcase[@name='win.falling']/skipped")
    assert skipped.get("message") == "not tested: waived"


def test_option_pins_what_is_sent(check, tmp_path):
    done = check("--option=first=red", "--transcript=sent", *mutant("red-always-starts"))

    assert (done.status, done.report["partial"]) == (0, True)
    sent = (tmp_path / "sent").read_text(encoding="utf-8")
    assert '"first":"red"' in sent
    assert '"first":"yellow"' not in sent


def test_time_limit_gives_a_partial_run(check):
    done = check("--time-limit=0.5", *CORRECT, command=("check", "--profile=thorough"))

    assert (done.status, done.report["partial"]) == (0, True)
    assert "the time limit was reached" in done.text


@pytest.mark.parametrize(
    ("flag", "meant"),
    [
        ("--edition=clasic", "classic"),
        ("--option=frist=red", "first"),
        ("--rule=win.faling", "win.falling"),
        ("--waive=missed-diagnal", "missed-diagonal"),
    ],
)
def test_did_you_mean(flag, meant, check):
    done = check(flag, *CORRECT)
    assert done.status == 2
    assert f"Did you mean '{meant}'?" in done.text


@pytest.mark.slow
def test_jobs_and_shards_agree_with_a_single_run(check):
    single, parallel = check(*mutant()), check("--jobs=3", *mutant())
    shards = [check(f"--shard={number}/2", *mutant()) for number in (1, 2)]

    assert broken(single) == broken(parallel) == ["win.falling"]
    assert rules_of(single) == rules_of(parallel)
    assert {rule for shard in shards for rule in broken(shard)} == {"win.falling"}
    assert all(shard.report["partial"] for shard in shards)
    steps = Counter()
    for shard in shards:
        steps.update({id: rule["steps"] for id, rule in rules_of(shard).items()})
    assert steps == Counter({id: rule["steps"] for id, rule in rules_of(single).items()})


@pytest.mark.slow
def test_a_written_list_excuses_the_failure_and_still_runs_it(check, tmp_path):
    first = check("--write-known-failures=known.yaml", *mutant())
    [entry] = entries(tmp_path / "known.yaml")
    with (tmp_path / "known.yaml").open("a", encoding="utf-8") as file:
        file.write("  note: mine\n")
    again = check(KNOWN, "--write-known-failures=known.yaml", "--seed=5", *EVERY_REPORT, *mutant())

    assert (first.status, again.status) == (1, 0)
    assert entry["case"].endswith(first.report["failures"][0]["moves"])
    assert entries(tmp_path / "known.yaml") == [entry | {"note": "mine"}]
    assert broken(again, "known_failures") == ["win.falling"]
    assert read_reports(tmp_path).words == "pass (quick, 1 known failure)"


@pytest.mark.slow
def test_a_new_bug_still_fails_and_notes_outlive_a_rewrite(check, known):
    replay = ("replay", STORED / "report-1.json")
    done = check(KNOWN, "--write-known-failures=new.yaml", *mutant(), command=replay)
    [kept] = [entry for entry in entries(known.with_name("new.yaml")) if "note" in entry]
    assert (done.status, kept["note"]) == (0, "The scan looks only up and to the right.")

    other = check(KNOWN, "--fail-fast", *mutant("play-after-win"))
    assert (other.status, broken(other)) == (1, ["win.immediate"])


def test_unexpected_passes_and_stale_entries_are_reported_and_only_the_first_dropped(
    check, known, tmp_path
):
    with known.open("a", encoding="utf-8") as file:
        file.write("- {edition: classic, rule: win.risng}\n- {edition: spin, rule: win.rising}\n")

    done = check(KNOWN, "--write-known-failures=known.yaml", *EVERY_REPORT, *CORRECT)

    assert done.status == 0
    assert done.report["unexpected_passes"] == ["classic win.falling (missed-win)"]
    assert len(done.report["stale_entries"]) == 2
    reports = read_reports(tmp_path)
    for text in (done.text, reports.html.text, reports.markdown.text):
        assert "unexpected pass" in text.lower()
        assert "win.risng: there is no such rule. Did you mean 'win.rising'?" in text
    assert [entry["rule"] for entry in entries(known)] == ["win.risng", "win.rising"]


def test_a_run_with_no_verdict_leaves_the_list_alone(check, known):
    before = known.read_bytes()
    assert check("--write-known-failures=known.yaml", "--", "./no-such-engine").status == 2
    assert known.read_bytes() == before


def test_a_report_cannot_overwrite_the_list(c4spec, known):
    before = known.read_bytes()
    flags = (KNOWN, "--write-known-failures=new.yaml", "--json=known.yaml")
    done = c4spec("check", *flags, *CORRECT)
    assert done.returncode == 2
    assert "named twice" in done.stderr
    assert known.read_bytes() == before


@pytest.mark.slow
def test_a_version_1_report_can_be_replayed(check):
    replay = ("replay", STORED / "report-1.json")
    assert json.loads(replay[1].read_text(encoding="utf-8"))["version"] == 1
    assert broken(check(*mutant(), command=replay)) == ["win.falling"]
    assert check(*CORRECT, command=replay).status == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_list_saved_on_windows_reads_the_same(encoding, known):
    clean = read_known(known)
    known.write_bytes(known.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding))
    assert read_known(known) == clean
    assert clean[0].rule == "win.falling"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("version: 1", "version: 9", "known.yaml:3: version 9 is newer"),
        ("symptom:", "symptm:", "Did you mean 'symptom'"),
        ("format: c4spec-known-failures", "", "not a list of known failures"),
        ("version: 1", "#" * MAX_BYTES, "larger than the limit"),
    ],
    ids=["newer", "misspelt", "foreign", "huge"],
)
def test_a_bad_list_is_explained(old, new, words, known):
    known.write_text(known.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    with pytest.raises(InputError, match=words):
        read_known(known)


TEXT = st.text(max_size=20) | st.sampled_from(["no", "1.10", "null", "0123", "1e3", "~", "a: b"])
ENTRIES = st.builds(
    Known, TEXT, TEXT, st.none() | TEXT, st.none() | TEXT, st.tuples(TEXT), st.none() | TEXT
)


@settings(max_examples=60)
@given(st.lists(ENTRIES, max_size=3))
def test_what_is_written_is_read_back(tmp_path_factory, listed):
    path = tmp_path_factory.getbasetemp() / "written.yaml"
    path.write_bytes(known_text(listed).encode())
    assert read_known(path) == tuple(listed)


@given(st.integers(0, 330), st.integers(0, 12), st.binary(max_size=4) | TEXT.map(str.encode))
def test_a_damaged_list_is_read_or_refused_by_name(tmp_path_factory, start, length, damage):
    path = tmp_path_factory.getbasetemp() / "damaged.yaml"
    sample = (STORED / "known-failures-1.yaml").read_bytes()
    path.write_bytes(sample[:start] + damage + sample[start + length :])
    try:
        outcome = read_known(path)
    except InputError as error:
        outcome = error.file
    assert outcome == str(path) or all(isinstance(entry.rule, str) for entry in outcome)
