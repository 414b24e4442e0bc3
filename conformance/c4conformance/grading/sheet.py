"""This module writes `grade`'s files: a CSV sheet, a teacher's page, and each entry's report."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from c4conformance.grading.exam import Credit, score_of
from c4conformance.grading.worker import Grade
from c4conformance.present.reports.formats import html_report
from c4conformance.present.reports.rendering import rendered
from c4conformance.text import counted, printable
from c4reference.edition import Edition
from c4reference.version import VERSION

SHEET = "sheet.csv"
INDEX = "index.html"
NO_VERDICT = "no verdict"
NOT_GRADED = "not graded"
_VERDICTS = {
    "pass": "passed",
    "fail": "failed",
    NO_VERDICT: "with no verdict",
    NOT_GRADED: NOT_GRADED,
}
_FORMULA_STARTS = ("=", "+", "-", "@")


class SheetRow(Struct, frozen=True, kw_only=True):
    """A row is all that the sheet says of one entry. Its whole report is not kept in memory."""

    name: str
    verdict: str = NOT_GRADED
    credits: tuple[Credit, ...] = ()
    bugs: str = ""
    broken_rules: tuple[str, ...] = ()
    note: str = "The run was stopped before this entry was graded."
    report: str = ""
    """This is the path of its report, relative to the sheet."""

    @property
    def score(self) -> str:
        return f"{score_of(self.credits):g}" if self.credits else ""


class Sheet:
    """A sheet collects a row for each entry, and writes all of `grade`'s files into one folder."""

    def __init__(
        self, folder: Path, entries: Sequence[Path], edition: Edition, why_not_isolated: str | None
    ) -> None:
        self.folder = folder
        self.edition = edition
        self.why_not_isolated = why_not_isolated
        """This says why the entries were not isolated, or is None if they were."""
        self.rows = {entry: SheetRow(name=printable(entry.name)) for entry in entries}
        self.report_paths = _report_paths(entries)

    def add(self, entry: Path, result: Grade) -> None:
        """Write an entry's report, and keep its row."""
        report = result.report
        broken_rules = []
        for failure in report.failures:
            broken_rules += [failure.rule, *failure.also]
        row = SheetRow(
            name=self.rows[entry].name,
            verdict=NO_VERDICT if report.verdict == "error" else report.verdict,
            credits=result.credits,
            bugs="" if report.verdict == "error" else str(len(report.failures)),
            broken_rules=tuple(dict.fromkeys(broken_rules)),
            note=_note(result),
            report=self.report_paths[entry],
        )
        page = html_report(report, "entry.html.jinja", __package__, row=row, edition=self.edition)
        path = self.folder / row.report
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(page.encode())
        self.rows[entry] = row

    def finish(self) -> None:
        """Write the sheet and the teacher's page, with the rows so far."""
        rows = list(self.rows.values())
        totals = _class_totals(rows)
        page = rendered(
            "index.html.jinja",
            __package__,
            rows=rows,
            rules=totals,
            edition=self.edition,
            summary=self.summary(),
            isolation=self.isolation(),
            version=VERSION,
        )
        (self.folder / INDEX).write_bytes(page.encode())
        (self.folder / SHEET).write_bytes(self._csv([total.rule for total in totals]))

    def summary(self) -> str:
        counts = Counter(row.verdict for row in self.rows.values())
        parts = [f"{counts[name]:,} {words}" for name, words in _VERDICTS.items() if counts[name]]
        return f"{counted(len(self.rows), 'folder')}: {', '.join(parts)}."

    def isolation(self) -> str:
        if self.why_not_isolated is None:
            return "Entries were isolated: no network, no other entry, and only a scratch folder."
        return (
            f"Entries were NOT isolated, since {self.why_not_isolated}. They ran with your rights."
        )

    def _csv(self, rules: list[str]) -> bytes:
        text = io.StringIO()
        writer = csv.writer(text)
        columns = ("name", "verdict", "score", "bugs", "broken_rules", "note", "isolated", "report")
        writer.writerow((*columns, *rules))
        isolated = "yes" if self.why_not_isolated is None else "no"
        for row in self.rows.values():
            broken = " ".join(row.broken_rules)
            cells = [row.name, row.verdict, row.score, row.bugs, broken, row.note, isolated]
            cells.append(row.report)
            for credit in row.credits:
                cells.append(f"{score_of([credit]):g}")
            cells += [""] * (len(columns) + len(rules) - len(cells))
            writer.writerow(map(_escape_formula, cells))
        # Excel reads accents rightly only after a byte-order mark.
        return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def _escape_formula(cell: str) -> str:
    """Keep a spreadsheet from running a cell as a formula."""
    if cell.lstrip().startswith(_FORMULA_STARTS):
        return f"'{cell}"
    return cell


def _note(result: Grade) -> str:
    """Say why an entry has no score, which rules could earn it nothing, and how it was read."""
    sentences = []
    if result.report.error:
        sentences.append(printable(result.report.error.message, 400))
    unjudged = [credit.rule for credit in result.credits if not credit.is_judged]
    if unjudged:
        sentences.append(f"No credit for what it was not seen to do itself: {', '.join(unjudged)}.")
    if result.has_own_dialect:
        sentences.append("It was read with a dialect of its own.")
    return " ".join(sentences)


def _class_totals(rows: Sequence[SheetRow]) -> list[Credit]:
    """Add up each rule's games, and those that were right, over all the entries."""
    totals: dict[str, Credit] = {}
    for row in rows:
        for credit in row.credits:
            total = totals.setdefault(credit.rule, Credit(credit.rule))
            total.games += credit.games
            total.right += credit.right
    return list(totals.values())


def _report_paths(entries: Sequence[Path]) -> dict[Path, str]:
    """Give each entry's report a file name that is safe in a link and on any file system."""
    paths = {}
    taken = set()
    for entry in entries:
        stem = re.sub(r"\W+", "-", entry.name).strip("-")[:50] or "entry"
        name = f"{stem}-report"
        number = 1
        while name.casefold() in taken:
            number += 1
            name = f"{stem}-report-{number}"
        taken.add(name.casefold())
        paths[entry] = f"reports/{name}.html"
    return paths
