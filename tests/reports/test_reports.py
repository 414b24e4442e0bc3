"""Every written report is whole for any run and any engine text, and claims only what is so."""

import re

import msgspec
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from c4conformance.check.failures import failure_for_program
from c4conformance.check.report import DriverInfo, EngineInfo, Report, Trouble
from c4conformance.present.reports.formats import (
    badge_report,
    html_report,
    junit_report,
    markdown_report,
)
from c4conformance.present.reports.terminal import report_text
from c4conformance.subjects.engines.driver import DriverTraits
from engines.misbehaving.engine import MARKUP
from support.in_process import run_here
from support.places import REFERENCE, ROOT
from support.reporting import EVERY_REPORT, parsed, read_reports

FAILED = msgspec.json.decode((ROOT / "tests/stored/report-1.json").read_bytes(), type=Report)
[FAILURE], [CLASSIC] = FAILED.failures, FAILED.editions


@pytest.fixture
def c4spec(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return run_here


def with_status(status, **changes):
    rules = [replace(r, status=status) if r.status == "failed" else r for r in CLASSIC.rules]
    editions = (replace(CLASSIC, rules=tuple(rules)),)
    return replace(
        FAILED, verdict="pass", profile="standard", failures=(), editions=editions, **changes
    )


PASSED = with_status("passed")


def rendered(report):
    writers = {
        "junit": junit_report,
        "html": html_report,
        "markdown": markdown_report,
        "badge": badge_report,
    }
    texts = {name: write(report).encode().decode() for name, write in writers.items()}
    return parsed(texts, report.verdict)


def colour(reports):
    return reports.badge.find("{*}rect").get("fill")


def test_junit_has_a_test_case_for_each_rule():
    suite = rendered(FAILED).junit.find("testsuite[@name='classic']")

    tags = {"passed": [], "failed": ["failure"], "not tested": ["skipped"]}
    cases = [(case.get("name"), [one.tag for one in case]) for case in suite.iter("testcase")]
    assert cases == [(rule.id, tags[rule.status]) for rule in CLASSIC.rules]
    assert [suite.get(name) for name in ("tests", "failures", "skipped")] == ["34", "1", "3"]
    assert "(Y)" in suite.find(".//failure").text


def test_html_draws_both_boards_and_needs_no_other_file():
    page = rendered(FAILED).html

    assert page.tags.count("svg") == 2
    assert "#classic/win.falling" in page.links
    assert all(link.startswith("#") for link in page.links)
    assert FAILURE.rule_text in page.text


@pytest.mark.parametrize(
    ("manual", "is_linked"),
    [("https://example.org/m", True), ("../site", True), ("javascript:alert(1)//", False)],
)
def test_html_links_to_a_manual(manual, is_linked):
    link = f"{manual}/{FAILURE.rule_link}"
    page = rendered(replace(FAILED, failures=(replace(FAILURE, rule_link=link),))).html
    assert (link in page.links) == is_linked


def test_a_failing_report_leads_with_its_verdict_and_only_counts_what_passed():
    passed = [rule.id for rule in CLASSIC.rules if rule.status == "passed" and not rule.reason]
    text, reports = report_text(FAILED), rendered(FAILED)

    assert text.startswith("FAIL: 1 bug breaks 1 of the 34 rules that apply; 30 passed, 3 not")
    assert "30 rules passed" in reports.html.text
    assert not any(rule in text + reports.markdown.text for rule in passed)
    assert all(rule in report_text(PASSED, verbose=True) for rule in passed)


def test_advice_on_the_whole_run_is_in_every_report():
    report = replace(FAILED, hints=("Try --level play.",))
    reports = rendered(report)
    junit = "".join(reports.junit.itertext())
    for text in (report_text(report), junit, reports.html.text, reports.markdown.text):
        assert "Try --level play." in text


def test_a_rule_that_a_bug_hides_is_not_called_a_known_failure():
    hidden = next(rule for rule in CLASSIC.rules if rule.status == "not tested")
    junit = rendered(replace(FAILED, failures=(replace(FAILURE, also=(hidden.id,)),))).junit
    assert hidden.reason in junit.find(f".//testcase[@name='{hidden.id}']/skipped").get("message")


def test_a_whole_pass_is_plain():
    reports = rendered(PASSED)
    assert reports.words == "pass"
    assert reports.junit.find(".//testcase[@name='whole run']/*") is None
    assert "setup.assembly" in reports.markdown.text


@pytest.mark.parametrize(
    ("report", "words", "sentence"),
    [
        (replace(PASSED, profile="quick"), "quick", "only the beginning"),
        (replace(PASSED, profile="replay"), "replay", "Only the given cases"),
        (replace(PASSED, partial=True, limits=("Shard 1 of 2.",)), "partial", "Shard 1 of 2."),
        (with_status("known failure", known_failures=(FAILURE,)), "1 known failure", "Excused"),
    ],
)
def test_a_lesser_pass_says_so(report, words, sentence):
    reports = rendered(report)

    assert reports.words == f"pass ({words})"
    assert colour(reports) != colour(rendered(PASSED))
    skipped = reports.junit.find(".//testcase[@name='whole run']/skipped").get("message")
    assert all(sentence in text for text in (skipped, reports.html.text, reports.markdown.text))


def test_a_known_failure_is_not_a_passed_test():
    junit = rendered(with_status("known failure", known_failures=(FAILURE,))).junit
    skipped = junit.find(".//testcase[@name='win.falling']/skipped")
    assert skipped.get("message").startswith("known failure")


def test_an_interrupted_run_is_an_error_though_rules_passed():
    trouble = Trouble("The run was interrupted.")
    reports = rendered(replace(PASSED, verdict="error", interrupted=True, error=trouble))
    assert (reports.words, reports.junit.get("errors")) == ("no verdict (interrupted)", "1")


@settings(max_examples=12)
@given(st.text(st.characters(exclude_categories=()), min_size=1))
@example(MARKUP)
@example("\n````\n</details><img src=x> http://example.org ![a](b)\n\ud800\uffff")
def test_any_text_stays_text(text):
    state = {"board": [text, [text]], "result": text}
    failure = replace(
        FAILURE,
        symptom="crash",
        actual_reply={"state": state},
        hints=(text,),
        **dict.fromkeys(("message", "reply", "stderr", "command"), text),
    )
    report = replace(FAILED, engine=EngineInfo(text, text), warnings=(text,), failures=(failure,))
    broken = replace(report, verdict="error", failures=(), editions=(), error=Trouble(*[text] * 5))

    for reports in map(rendered, (report, broken)):
        assert "img" not in reports.html.tags + reports.markdown.tags
        assert reports.markdown.tags.count("pre") == 1


@pytest.mark.slow
def test_the_command_draws_trays(check, tmp_path):
    case = "power-launch columns=4: red normal top:a1"
    engine = (*REFERENCE, "--mutant=tray-always-five-columns")
    assert check(*EVERY_REPORT, "--", *engine, command=("replay", "--case", case)).status == 1
    assert read_reports(tmp_path).html.tags.count("svg") == 2


def test_wrong_usage_still_gives_whole_reports(check, tmp_path):
    done = check(*EVERY_REPORT, "--known-failures=\x1b[2J\udcff.yaml", "--", *REFERENCE)
    assert done.status == 2
    assert "\x1b" not in done.text
    assert "cannot read it" in read_reports(tmp_path).junit.find(".//error").get("message")


def test_a_picture_has_the_board_as_its_text():
    labels = re.findall(r'aria-label="([^"]*)"', html_report(FAILED))
    assert [label.split(".")[0] for label in labels] == ["Expected", "Engine"]
    assert all("yellow" in label.lower() and "c4" in label for label in labels)


def test_a_driven_program_is_never_shown_the_protocol():
    driver = DriverTraits(
        kind="page", rules=frozenset(), untested_reason="", code=lambda case: "drop(3)"
    )
    crash = replace(
        FAILURE,
        finding='The engine raised "the engine is cold" in engine.py.',
        expected=None,
        actual=None,
        screenshot=b"PNG",
    )
    failure = failure_for_program(crash, None, driver)
    report = replace(FAILED, failures=(failure,), driver=DriverInfo("page", (), ""))
    reports = rendered(report)
    for text in (report_text(report), reports.html.text, reports.markdown.text):
        assert 'The program raised "the engine is cold" in engine.py.' in text
        assert "drop(3)" in text
        assert '"op"' not in text
        assert "JSON" not in text
    assert "data:image/png;base64,UE5H" in reports.html.links


def test_a_pass_takes_ten_lines_at_most_however_much_a_driver_says():
    conventions = tuple(f"Convention {number} takes a good few words." for number in range(40))
    report = replace(PASSED, driver=DriverInfo("console", conventions, "version: 1\n"))
    assert len(report_text(report).splitlines()) <= 10
    assert all(word in report_text(report, verbose=True) for word in ("39", "version: 1"))
