"""This plugin makes a pytest test for each rule: `test_rules = rule_tests(MyEngine)`.

pytest imports this module in every project that has c4spec installed, so the suite itself is
imported only once `rule_tests` is called.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from c4conformance.api import AnyEngine
    from c4conformance.check.report import Report

__all__ = ["rule_tests"]

_SUMMARY_PROPERTY = "c4spec-summary"


def rule_tests(engine: AnyEngine, **settings: Any) -> Callable[..., None]:
    """Make a test function with a case for each rule. The arguments are those of `api.check`."""
    from c4conformance import api

    reports: dict[str, Report] = {}
    rules = _list_rules(engine, settings)

    @pytest.mark.parametrize(("edition", "rule"), rules, ids=list(map(":".join, rules)))
    def test(edition: str, rule: str, request: pytest.FixtureRequest) -> None:
        def run() -> Report:
            report = api.check(engine, **settings | _overrides(request.config))
            request.node.user_properties.append((_SUMMARY_PROPERTY, f"{name}: {_summary(report)}"))
            return report

        name = f"{request.node.parent.nodeid}::{request.node.originalname}"
        if name not in reports:
            reports[name] = _run_once_across_workers(request, name, run)
        _set_test_outcome(reports[name], edition, rule)

    return test


def _list_rules(engine: AnyEngine, settings: dict[str, Any]) -> list[tuple[str, str]]:
    """List each edition and rule. No game is played, so every xdist worker gets the same list."""
    from c4conformance.api import as_tuple, load_with_specs, target_of
    from c4conformance.case import find_edition
    from c4conformance.check.running.options import CheckOptions
    from c4conformance.subjects.engines.connection import EngineError
    from c4conformance.subjects.engines.session import Launcher

    editions = load_with_specs(settings.get("specs", ()))
    names = as_tuple(settings.get("editions", ()))
    if not names:
        timeouts = CheckOptions(timeout=settings.get("timeout", 10)).timeouts
        launcher = Launcher(target_of(engine), timeouts, None)
        with closing(launcher), suppress(EngineError):  # The check itself will report it.
            declared = launcher.start().greeting.editions
            names = tuple(name for name in editions if name in declared)
    rules = []
    for name in dict.fromkeys(names):
        rules += [(name, rule) for rule in find_edition(name, editions).rules]
    # With no rule to list, one test still runs the check and reports what went wrong.
    return rules or [("engine", "hello")]


def _run_once_across_workers(
    request: pytest.FixtureRequest, name: str, run: Callable[[], Report]
) -> Report:
    """Run the check in the first xdist worker to get here. The others wait for its report."""
    if not hasattr(request.config, "workerinput"):
        return run()
    import sqlite3  # Its lock is portable, and is released if an engine crashes its worker.
    from hashlib import sha256

    import msgspec

    from c4conformance.check.report import Report

    shared = request.getfixturevalue("tmp_path_factory").getbasetemp().parent
    key = sha256(f"{request.config.workerinput['testrunuid']} {name}".encode()).hexdigest()
    with closing(sqlite3.connect(shared / f"c4spec-{key}.db", timeout=0.5)) as database:
        while not database.in_transaction:  # Retry short waits, since a long one blocks Ctrl-C.
            try:
                database.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
        database.execute("CREATE TABLE IF NOT EXISTS reports (json BLOB)")
        if row := database.execute("SELECT json FROM reports").fetchone():
            return msgspec.json.decode(row[0], type=Report)
        report = run()
        database.execute("INSERT INTO reports VALUES (?)", (msgspec.json.encode(report),))
        database.commit()
        return report


def _set_test_outcome(report: Report, edition: str, rule: str) -> None:
    """Pass, fail or skip a rule's test, according to the rule's status in the report."""
    from c4conformance.present.reports.terminal import failure_text, trouble_text

    if report.error:
        pytest.fail(trouble_text(report.error), pytrace=False)
    results = {}
    for played in report.editions:
        for outcome in played.rules:
            results[played.edition, outcome.id] = outcome
    result = results.get((edition, rule))
    failures = report.failures_of(edition, rule)
    if result is None:
        pytest.skip(f"not tested: {edition} was left out")
    if result.status == "failed":
        pytest.fail("\n\n".join((failures[0].finding, *map(failure_text, failures))), pytrace=False)
    if result.status == "known failure":
        pytest.xfail(f"known failure: {failures[0].finding}")
    if result.status == "not tested":
        pytest.skip(f"not tested: {result.reason}")


def _summary(report: Report) -> str:
    """Summarise the verdict, how much was played, and what was left untested."""
    from c4conformance.present.reports import blocks, wording

    lines = [wording.verdict_words(report), wording.totals(report)]
    lines += map(str, blocks.notes(report))
    return "\n  ".join(filter(None, lines))


def _overrides(config: pytest.Config) -> dict[str, Any]:
    given = {name: config.getoption(f"c4spec_{name}", None) for name in ("profile", "seed")}
    return {name: value for name, value in given.items() if value is not None}


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("c4spec")
    profiles = ("quick", "standard", "thorough")
    group.addoption("--c4spec-profile", choices=profiles, help="How much rule_tests plays.")
    group.addoption("--c4spec-seed", type=int, help="Picks the cases that rule_tests plays.")


def pytest_terminal_summary(terminalreporter: Any) -> None:
    summaries: set[str] = set()
    for reports in terminalreporter.stats.values():
        for report in reports:
            properties = getattr(report, "user_properties", ())
            summaries.update(text for name, text in properties if name == _SUMMARY_PROPERTY)
    if summaries:
        terminalreporter.section("c4spec")
        terminalreporter.line("\n".join(sorted(summaries)))
