"""c4spec compare. Most reports here are the stored one of release 0.1.0, with something changed."""

import json

import pytest
from msgspec.structs import replace

from c4conformance.check.report import EngineInfo
from c4conformance.present.reports.formats import read_report
from c4conformance.present.reports.matrix import (
    ChangeKind,
    Group,
    Mark,
    columns_of,
    is_one_engine,
    matrix_of,
)
from c4conformance.published import verdict_tables
from c4conformance.store.publishing import json_text
from c4reference import Undo
from c4reference.spec.loader import load_editions
from support.browser import PHONE, chromium, scrolls_sideways, visit  # noqa: F401
from support.in_process import run_here
from support.places import C4SPEC, STORED

RELEASED = STORED / "report-1.json"
FAILING = read_report(RELEASED)
RULE = "win.falling"
ENGINE = ("--", *C4SPEC, "engine")
HOSTILE = "<img src=x onerror=alert(1)> | [a](b) [bold]\x1b[31m\n# *x*"


def with_edition(report, **changes):
    return replace(report, editions=(replace(report.editions[0], **changes),))


def with_rule(report, **changes):
    rules = (replace(r, **changes) if r.id == RULE else r for r in report.editions[0].rules)
    return with_edition(report, rules=tuple(rules))


def failing(**changes):
    return replace(FAILING, failures=(replace(FAILING.failures[0], **changes),))


def named(report, name):
    return replace(report, engine=EngineInfo(name, None))


PASSING = replace(with_rule(FAILING, status="passed", steps=34), verdict="pass", failures=())
UNTESTED = with_rule(PASSING, status="not tested", steps=0, reason="waived")
EXCUSED = replace(with_rule(PASSING, status="known failure"), known_failures=FAILING.failures)
CASE = FAILING.failures[0].case


def columns(*reports):
    return columns_of([(f"{n}.json", report) for n, report in enumerate(reports)])


def matrix(*reports):
    return matrix_of(columns(*reports))


def change(earlier, later):
    changes = matrix_of(columns(earlier, later), with_changes=True).changes
    return next((kind for kind in changes for one in changes[kind] if one.row.rule == RULE), None)


@pytest.fixture
def compare(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*reports):
        names = [f"{number}.json" for number in range(len(reports))]
        for name, report in zip(names, reports, strict=True):
            (tmp_path / name).write_text(json_text(report), encoding="utf-8")
        done = run_here("compare", *names, "--markdown", "out.md", "--html", "out.html")
        assert done.returncode == 0, done.stderr
        return done.stdout, (tmp_path / "out.md").read_text(encoding="utf-8")

    return run


def test_what_differs_comes_first():
    group, (row,) = next(iter(matrix(PASSING, FAILING, UNTESTED, EXCUSED).groups.items()))
    assert (group, row.rule) == (Group.SOME_FAIL, RULE)
    assert [one.mark for one in row.cells] == [Mark.PASSED, Mark.FAILED, Mark.UNTESTED, Mark.KNOWN]


def test_what_a_run_left_out_is_never_passed():
    other = with_edition(PASSING, edition="mine")
    nothing = replace(PASSING, verdict="error", engine=None, editions=())
    found = matrix(PASSING, other, nothing)
    assert Group.ALL_PASS not in found.groups
    assert all(sum(cell.mark.passes for cell in row.cells) < 2 for row in found.rows)
    assert found.columns[2].label == "2.json"
    partly = matrix(PASSING, with_rule(PASSING, reason="part of it needs illegal actions"))
    assert [row.rule for row in partly.groups[Group.UNEVENLY_TESTED]] == [RULE]


@pytest.mark.parametrize(
    ("earlier", "later", "expected"),
    [
        (PASSING, FAILING, ChangeKind.BROKE),
        (PASSING, EXCUSED, ChangeKind.BROKE),
        (FAILING, PASSING, ChangeKind.FIXED),
        (FAILING, replace(PASSING, profile="standard"), ChangeKind.FIXED),
        (FAILING, EXCUSED, ChangeKind.STILL_FAILS),
        (PASSING, UNTESTED, ChangeKind.DROPPED),
        (UNTESTED, PASSING, ChangeKind.ADDED),
        (PASSING, PASSING, None),
    ],
)
def test_two_runs_show_what_changed(earlier, later, expected):
    assert change(earlier, later) is expected


@pytest.mark.parametrize(
    ("failed", "blind"),
    [
        (FAILING, UNTESTED),
        (FAILING, replace(PASSING, editions=())),
        (failing(level="guard"), replace(PASSING, level="play")),
        (FAILING, with_edition(PASSING, options={"first": ("yellow",)})),
        (failing(case=replace(CASE, actions=(Undo(),))), with_edition(PASSING, features=())),
        (failing(field="legal"), with_edition(PASSING, fields=("board", "result"))),
        (replace(with_rule(FAILING, steps=900), profile="standard"), PASSING),
        (with_rule(FAILING, steps=900), replace(PASSING, partial=True, limits=("Shard 1 of 9.",))),
    ],
)
def test_a_run_that_could_not_see_a_failure_neither_mends_nor_breaks(failed, blind):
    assert (change(failed, blind), change(blind, failed)) == (
        ChangeKind.UNCONFIRMED,
        ChangeKind.NEWLY_SEEN,
    )


def test_one_engine_is_told_by_its_name():
    newer = replace(PASSING, engine=replace(PASSING.engine, version="2"))
    nameless = replace(PASSING, engine=None)
    assert is_one_engine(columns(FAILING, newer))
    assert not is_one_engine(columns(FAILING, named(PASSING, "other")))
    assert not is_one_engine(columns(nameless, nameless))
    assert not is_one_engine(columns(FAILING, FAILING, FAILING))


def test_a_released_report_is_compared_with_a_new_one(tmp_path):
    new = tmp_path / "new.json"
    run_here("replay", RELEASED, "--json", new, *ENGINE)
    done = run_here("compare", RELEASED, new)
    assert f"classic {RULE} FAIL pass" in " ".join(done.stdout.split())


def test_every_format_has_the_same_cells(compare):
    for _ in range(2):  # The second time, the outputs replace their own kind.
        terminal, markdown = compare(PASSING, FAILING, UNTESTED)
    assert f"classic {RULE} pass FAIL -" in " ".join(terminal.split())
    assert f"| classic {RULE} | passed | **failed** | not tested |" in markdown


def test_the_published_engines_get_the_same_matrix():
    page = verdict_tables([named(PASSING, "one"), named(FAILING, "two")], load_editions())
    assert "| Rule | one | two |" in page
    assert f"#{RULE}) | passed | **failed** |" in page


NINE = (named(FAILING, HOSTILE), *(named(PASSING, f"engine-{number}") for number in range(8)))


def test_names_stay_text(compare, tmp_path):
    terminal, markdown = compare(*NINE)
    assert "<img" not in (tmp_path / "out.html").read_text(encoding="utf-8")
    assert "\x1b" not in terminal + markdown
    assert "[bold]" in terminal
    assert not any(markup in markdown for markup in ("<img", "[a](b)", "\n# ", "*x*"))
    heading = next(line for line in markdown.splitlines() if line.startswith("| Rule"))
    assert heading.count("|") == 11


@pytest.mark.slow
def test_the_page_fits_a_phone(compare, visit, tmp_path):  # noqa: F811
    compare(*NINE)
    page = visit(tmp_path / "out.html", viewport=PHONE)
    assert page.locator("img").count() == 0
    assert page.locator("td.failed .engine").inner_text().startswith("<img src=x")
    assert not scrolls_sideways(page)
    assert page.locator(".matrix").first.evaluate("box => box.scrollWidth <= box.clientWidth")
    page.locator("td.failed a").click()
    card = page.locator("article:target")
    assert FAILING.failures[0].command in card.inner_text()
    assert card.locator("svg").count() == 2
    page.set_viewport_size({"width": 800, "height": 600})
    assert "all 9 engines" in page.locator(".more:visible").first.inner_text()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "not a JSON report"),
        ('{\n"format": "c4spec-report",\n oops', "bad.json:3:"),
        ("[1]", "not the report of a check"),
        ('{"format": "c4spec-audit"}', "not the report of a check"),
        ('{"format": "c4spec-report", "version": 2}', "Upgrade"),
        (json.dumps(json.loads(RELEASED.read_bytes()) | {"editions": 3}), "$.editions"),
    ],
)
def test_a_file_that_is_no_report_is_explained(text, words, tmp_path):
    (tmp_path / "bad.json").write_text(text, encoding="utf-8")
    done = run_here("compare", RELEASED, tmp_path / "bad.json", "--html", tmp_path / "out.html")
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr
    assert not (tmp_path / "out.html").exists()


def test_a_report_is_never_written_over(tmp_path):
    report = tmp_path / "report.json"
    report.write_text(RELEASED.read_text(encoding="utf-8"), encoding="utf-16")
    assert run_here("compare", report).returncode == 0
    assert run_here("compare", RELEASED, "--markdown", report).returncode == 2
    assert read_report(report) == FAILING
