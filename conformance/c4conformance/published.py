"""This module checks the published engines through their adapters, and writes their verdicts."""

import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path

from c4conformance.case import Case, write_case
from c4conformance.check.report import Report, SavedCase
from c4conformance.check.run import check
from c4conformance.check.running.options import CheckOptions
from c4conformance.present.reports import wording
from c4conformance.present.reports.matrix import Column, matrix_of
from c4conformance.present.reports.rendering import rendered
from c4conformance.subjects.adapters import Adapter, adapter_command
from c4conformance.subjects.engines.process import process_target
from c4reference.edition import Edition

START, END = "<!-- c4spec adapters: start -->", "<!-- c4spec adapters: end -->"
_INTERPRETER = "Scripts/python.exe" if os.name == "nt" else "bin/python"


def interpreter_for(adapter: Adapter, environments: Path) -> str | None:
    """Return the Python of the environment that is named after the package, if there is one."""
    python = environments / adapter.name / _INTERPRETER
    return str(python) if python.exists() else None


def check_adapter(
    adapter: Adapter,
    python: str | None,
    editions: Mapping[str, Edition],
    options: CheckOptions,
    progress: Callable[[str, int, int], None],
) -> Report:
    """Check a package through its adapter. Raises KeyboardInterrupt if the check was stopped."""

    def update(activity: str, done: int, total: int) -> None:
        progress(f"{adapter.name} {activity}", done, total)

    report = check(process_target(adapter_command(adapter, python)), editions, options, update)
    if report.interrupted:
        raise KeyboardInterrupt
    return report


def verdict_line(name: str, report: Report) -> str:
    if report.error:
        # An adapter that cannot import its engine ends its log with the command that installs it.
        log = report.error.stderr.splitlines()
        return f"{name}: no verdict. {log[-1] if log else report.error.message}"
    broken = dict.fromkeys(f"{failure.edition} {failure.rule}" for failure in report.failures)
    verdict = f"{wording.verdict_label(report)} {', '.join(broken)}".strip()
    return f"{wording.engine_name(report)}: {verdict}"


def verdict_tables(reports: list[Report], editions: Mapping[str, Edition]) -> str:
    """Write Markdown tables of the engines, of the rules that any fails, and of the failures."""

    def written(case: SavedCase) -> str:
        return write_case(Case(editions[case.edition], case.options, case.actions))

    matrix = matrix_of([Column(report.engine.name, report) for report in reports if report.engine])
    return rendered("published.md.jinja", reports=reports, matrix=matrix, written=written).strip()


def page_around(text: str) -> tuple[str, str] | None:
    """Return the text before and after the tables. It is None if a page's markers are wrong."""
    if not text.strip():
        return f"{START}\n\n", f"\n\n{END}\n"
    if re.findall(f"{START}|{END}", text) != [START, END]:
        return None
    return f"{text.partition(START)[0]}{START}\n\n", f"\n\n{END}{text.partition(END)[2]}"
