"""Compare several reports in a `Matrix`, with a row for each rule and a column for each report."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum
from functools import cached_property

from msgspec import Struct

from c4conformance.case import features_of
from c4conformance.check.report import EditionResult, Failure, Report
from c4conformance.present.reports import wording
from c4conformance.text import counted, sentence
from c4reference.edition import spell


class Mark(Enum):
    """A mark is one report's result for one rule."""

    PASSED = "passed"
    PARTLY = "passed in part"
    FAILED = "failed"
    KNOWN = "known failure"
    UNTESTED = "not tested"

    @property
    def fails(self) -> bool:
        return self in (Mark.FAILED, Mark.KNOWN)

    @property
    def passes(self) -> bool:
        return self in (Mark.PASSED, Mark.PARTLY)


class Group(Enum):
    """A group says how a rule's cells compare. Groups are shown in this order."""

    SOME_FAIL = "Failed by some"
    UNEVENLY_TESTED = "Failed by none, but not tested alike"
    ALL_FAIL = "Failed by all"
    ALL_PASS = "Passed by all"
    UNTESTED = "Not tested in any"

    @property
    def has_failures(self) -> bool:
        return self in (Group.SOME_FAIL, Group.ALL_FAIL)


class Column(Struct, frozen=True):
    """A Column is one of the reports being compared, with its heading."""

    label: str
    """The label is untrusted text from an engine or a user, so each renderer must escape it."""
    report: Report

    @property
    def summary(self) -> str:
        """Give the report's verdict, and all that qualifies it."""
        verdict = f"{wording.verdict_words(self.report).capitalize()}."
        error = self.report.error.message if self.report.error else ""
        sentences = verdict, wording.totals(self.report), error, *self.report.limits
        return " ".join(filter(None, sentences))


class Cell(Struct, frozen=True):
    """A cell is what one report says of one rule."""

    mark: Mark
    reason: str | None
    """This says why the rule was not tested, or only in part."""
    right_replies: int = 0
    failures: tuple[Failure, ...] = ()
    edition_result: EditionResult | None = None


class RuleRow(Struct, frozen=True):
    """A RuleRow is one rule of one edition, with a cell for each report."""

    edition: str
    rule: str
    title: str
    cells: tuple[Cell, ...]

    @property
    def name(self) -> str:
        return f"{self.edition} {self.rule}"

    @property
    def marks(self) -> set[Mark]:
        return {cell.mark for cell in self.cells}

    @property
    def group(self) -> Group:
        marks = self.marks
        if marks <= {Mark.FAILED, Mark.KNOWN}:
            return Group.ALL_FAIL
        if marks & {Mark.FAILED, Mark.KNOWN}:
            return Group.SOME_FAIL
        if len(marks) > 1:
            return Group.UNEVENLY_TESTED
        return Group.UNTESTED if Mark.UNTESTED in marks else Group.ALL_PASS


class ChangeKind(Enum):
    """A rule can change in these ways between two runs, which are shown in this order."""

    BROKE = "Broke"
    NEWLY_SEEN = "Fails now, and the earlier run could not tell"
    FIXED = "Fixed"
    UNCONFIRMED = "Failed before, and the later run cannot tell"
    STILL_FAILS = "Still fails"
    DROPPED = "Passed before, and not tested now"
    ADDED = "Not tested before, and passes now"


class RuleChange(Struct, frozen=True):
    """A RuleChange says how one rule changed between two runs of one engine."""

    kind: ChangeKind
    row: RuleRow
    caveat: str | None = None
    """This says why the run that did not fail the rule may have missed the failure."""

    @property
    def remark(self) -> str:
        """Give the caveat, and then the game in which the rule fails or failed."""
        before, after = self.row.cells
        sentences = [sentence(self.caveat)] if self.caveat else []
        if after.failures:
            failure = after.failures[0]
            sentences.append(f"Fails at: {wording.game_of(failure)}. {failure.finding}")
        elif before.failures:
            sentences.append(f"Failed at: {wording.game_of(before.failures[0])}.")
        return " ".join(sentences)


class Matrix(Struct, frozen=True, dict=True):
    """A Matrix holds the status of each rule in each of the reports being compared."""

    columns: tuple[Column, ...]
    rows: tuple[RuleRow, ...]
    changes: dict[ChangeKind, list[RuleChange]] | None
    """This is None unless the matrix is of two runs of one engine."""

    @property
    def headline(self) -> str:
        if self.changes is None:
            differing = sum(len(row.marks) > 1 for row in self.rows)
            sizes = f"{counted(len(self.rows), 'rule')} in {counted(len(self.columns), 'report')}"
            return f"{sizes}; they differ on {differing:,}."
        counts = Counter({kind: len(changes) for kind, changes in self.changes.items()})
        broke, fixed = counts[ChangeKind.BROKE], counts[ChangeKind.FIXED]
        words = f"From the first run to the second: {broke} broke, {fixed} fixed."
        if uncertain := counts[ChangeKind.NEWLY_SEEN] + counts[ChangeKind.UNCONFIRMED]:
            words += f" One run cannot tell of {counted(uncertain, 'rule')} that the other failed."
        return words

    @property
    def groups(self) -> dict[Group, list[RuleRow]]:
        """Sort the rows into groups, leaving out the empty ones."""
        found: dict[Group, list[RuleRow]] = {group: [] for group in Group}
        for row in self.rows:
            found[row.group].append(row)
        return {group: rows for group, rows in found.items() if rows}

    @cached_property
    def failures(self) -> list[tuple[Column, Failure]]:
        """List every failure, new or known, with the column that it is from."""
        found = []
        for column in self.columns:
            failures = (*column.report.failures, *column.report.known_failures)
            found += [(column, failure) for failure in failures]
        return found

    def number_of(self, failure: Failure) -> int:
        """Return a failure's number in `failures`, from 1. Use identity, as two may be equal."""
        return [id(listed) for _, listed in self.failures].index(id(failure)) + 1


def columns_of(reports: Sequence[tuple[str, Report]]) -> list[Column]:
    """Name each report after its engine and, where that does not tell it apart, its file."""
    names = Counter(wording.engine_name(report) for _, report in reports)
    columns = []
    for file, report in reports:
        name = wording.engine_name(report) if report.engine else ""
        if name and names[name] > 1:
            name += f" ({file})"
        columns.append(Column(name or file, report))
    return columns


def is_one_engine(columns: Sequence[Column]) -> bool:
    """Say whether these are two runs of one engine, to judge by its name."""
    names = [column.report.engine.name for column in columns if column.report.engine]
    return len(columns) == len(names) == 2 and names[0] == names[1]


def matrix_of(columns: Sequence[Column], with_changes: bool = False) -> Matrix:
    """Build the matrix. The rules are read from the reports, so any edition or release works."""
    titles: dict[str, dict[str, str]] = {}
    for column in columns:
        for result in column.report.editions:
            titles.setdefault(result.edition, {}).update({r.id: r.title for r in result.rules})
    rows = []
    for edition, rules in titles.items():
        for rule, title in rules.items():
            cells = tuple(_cell(column.report, edition, rule) for column in columns)
            rows.append(RuleRow(edition, rule, title, cells))
    if not with_changes:
        return Matrix(tuple(columns), tuple(rows), None)
    found: dict[ChangeKind, list[RuleChange]] = {kind: [] for kind in ChangeKind}
    for row in rows:
        if change := _change(row, columns[0].report, columns[1].report):
            found[change.kind].append(change)
    changes = {kind: found[kind] for kind in found if found[kind]}
    return Matrix(tuple(columns), tuple(rows), changes)


def _cell(report: Report, edition: str, rule_id: str) -> Cell:
    edition_result = next((result for result in report.editions if result.edition == edition), None)
    if edition_result is None:
        return Cell(Mark.UNTESTED, "the edition was not played")
    rule = next((result for result in edition_result.rules if result.id == rule_id), None)
    if rule is None:
        return Cell(Mark.UNTESTED, "the run had no such rule")
    mark = Mark.PARTLY if rule.status == "passed" and rule.reason else Mark(rule.status)
    failures = report.failures_of(edition, rule_id) if mark.fails else []
    return Cell(mark, rule.reason, rule.steps, tuple(failures), edition_result)


def _change(row: RuleRow, earlier: Report, later: Report) -> RuleChange | None:
    """Say how a rule changed.

    A pass says nothing of a game that its run could not have played. So a rule counts as fixed, or
    as broken, only if the run that passed it was in a position to see the other run's failure.
    """
    before, after = row.cells
    if before.mark.fails and after.mark.fails:
        return RuleChange(ChangeKind.STILL_FAILS, row)
    if after.mark.fails:
        caveat = next(_why_missed(before, earlier, after, later), None)
        return RuleChange(ChangeKind.NEWLY_SEEN if caveat else ChangeKind.BROKE, row, caveat)
    if before.mark.fails:
        caveat = next(_why_missed(after, later, before, earlier), None)
        return RuleChange(ChangeKind.UNCONFIRMED if caveat else ChangeKind.FIXED, row, caveat)
    if before.mark.passes and after.mark is Mark.UNTESTED:
        return RuleChange(ChangeKind.DROPPED, row, after.reason)
    if after.mark.passes and before.mark is Mark.UNTESTED:
        return RuleChange(ChangeKind.ADDED, row)
    return None


def _why_missed(cell: Cell, run: Report, failed: Cell, failed_run: Report) -> Iterator[str]:
    """Yield each reason why a run that did not fail a rule may have missed the failure."""
    edition_result = cell.edition_result
    if edition_result is None or not cell.mark.passes:
        yield f"not tested: {cell.reason}" if cell.reason else "not tested"
        return
    fields_in_failed_run = set(failed.edition_result.fields if failed.edition_result else ())
    for failure in failed.failures:
        if failure.level == "guard" and run.level == "play":
            yield "it sent no illegal action"
        for name, value in failure.case.options.items():
            if value not in edition_result.options.get(name, (value,)):
                yield f"it did not play with {name}={spell(value)}"
        for action in failure.case.actions:
            for feature in features_of(action):
                if feature not in edition_result.features:
                    yield f"it did not use the feature {feature}"
        if failure.field in fields_in_failed_run - set(edition_result.fields):
            yield f"it did not see the field {failure.field}"
    # A rare bug shows only after many right replies, so a shorter run may simply miss it.
    has_same_profile = run.profile == failed_run.profile and run.profile != "replay"
    is_as_long = has_same_profile and set(run.limits) <= set(failed_run.limits)
    if not is_as_long and cell.right_replies < failed.right_replies:
        yield f"it tried the rule less ({cell.right_replies:,} to {failed.right_replies:,} replies)"
