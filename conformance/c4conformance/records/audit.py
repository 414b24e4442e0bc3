"""Send each file to the reader for its format, and add up the verdicts."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from c4conformance.case import Case
from c4conformance.check.report import Verdict
from c4conformance.present.reports.progress import Update
from c4conformance.records import kaggle, openspiel, report, transcripts
from c4conformance.records.options import AuditOptions
from c4conformance.records.read.json_rows import is_json
from c4conformance.records.record import DialectNeededError, Notes
from c4conformance.records.referee import Judged
from c4conformance.records.sniff import verdicts
from c4conformance.records.sniff.alternatives import with_proposal
from c4conformance.store.dialect_files import dialect_text
from c4conformance.store.json_text import too_deep_error
from c4conformance.store.source import TextFile, opened
from c4conformance.text import printable
from c4reference.errors import InputError
from c4reference.version import VERSION

MAX_FAILURES = 1000
"""This many broken games are kept in full. After that, only the first to break each rule is."""


def judged_games(source: TextFile, options: AuditOptions, notes: Notes) -> Iterator[Judged]:
    """Judge each game or board in a file."""
    skipped = options.dialect.records.skip_lines
    for number, _ in islice(source.lines(), skipped):
        if number <= skipped:  # Blank lines count, but are not yielded.
            notes.skip("A line was skipped, as the dialect says", number)
    source.skipped = skipped
    head = source.head()
    if is_json(head) and kaggle.EPISODE.search(head):
        return kaggle.episodes(source, options, notes)
    if transcripts.REQUEST.search(head):
        return transcripts.transcript_games(source, options, notes)
    if openspiel.SECTION.search(head):
        return openspiel.judge_games(source, options, notes)
    try:
        return verdicts(source, options, notes)
    except InputError as error:
        raise with_proposal(error, source, options) from None


class Audit:
    """An audit keeps the totals of its files. Its memory does not grow with the number of games."""

    def __init__(self) -> None:
        self.steps = self.unjudged = 0
        self.failures: list[report.BrokenGame] = []
        self.rules: Counter[tuple[str, str]] = Counter()
        self.files: list[report.FileResult] = []
        self.errors: list[str] = []
        self.dialects: list[report.DialectToComplete] = []

    def read(self, path: Path, options: AuditOptions, update: Update) -> Iterator[Case]:
        """Judge a file, and yield each of its games as it goes."""
        name = "standard input" if str(path) == "-" else printable(str(path), 1000)
        notes = Notes(lambda games: update(f"Reading {name}", games, 0))
        judged_count, boards, broken_before = 0, 0, self.rules.total()
        editions: dict[str, None] = {}
        try:
            for judged in _selected_games(path, options, notes):
                editions[judged.case.edition.name] = None
                judged_count += 1
                boards += judged.is_board
                self._add(judged, name)
                if judged.case.actions or not judged.is_board:
                    yield judged.case
                if judged_count % 64 == 0:
                    update(f"Refereeing {name}", judged_count, notes.records)
        except InputError as error:
            self.refuse(error.at(name, error.line))
            if isinstance(error, DialectNeededError):
                text = error.proposal or dialect_text(options.dialect, error.questions)
                self.dialects.append(report.DialectToComplete(self.errors[-1], text))
        except RecursionError:
            self.refuse(too_deep_error().at(name))
        self.unjudged += notes.unjudged
        if judged_count:
            result = report.FileResult(
                file=name,
                form=printable(notes.form),
                editions=tuple(editions),
                games=judged_count - boards,
                boards=boards,
                unjudged=notes.unjudged,
                broken=self.rules.total() - broken_before,
                notes=notes.remarks(),
            )
            self.files.append(result)

    def refuse(self, error: InputError) -> None:
        """Record that something could not be judged."""
        self.errors.append(printable(str(error), 2000))

    def _add(self, judged: Judged, file: str) -> None:
        if not judged.is_board:
            self.steps += judged.case.steps
        if judged.bug:
            key = (judged.case.edition.name, judged.bug.rule.id)
            if len(self.failures) < MAX_FAILURES or key not in self.rules:
                self.failures.append(report.broken_game(judged, file))
            self.rules[key] += 1

    def finish(self) -> report.AuditReport:
        """Return the report. A broken rule outweighs a file that could not be judged."""
        verdict: Verdict = "error" if self.errors else "pass"
        return report.AuditReport(
            c4spec=VERSION,
            verdict="fail" if self.failures else verdict,
            games=sum(file.games for file in self.files),
            boards=sum(file.boards for file in self.files),
            unjudged=self.unjudged,
            steps=self.steps,
            broken=self.rules.total(),
            failures=tuple(self.failures),
            rules=tuple(report.RuleCount(*key, games) for key, games in self.rules.most_common()),
            files=tuple(self.files),
            errors=tuple(self.errors),
            dialects=tuple(self.dialects),
        )


def _selected_games(path: Path, options: AuditOptions, notes: Notes) -> Iterator[Judged]:
    """Judge a file, and yield the games that --edition and --option select."""
    has_games = False
    with opened(path) as source:
        for judged in judged_games(source, options, notes):
            if options.selects(judged.case):
                has_games = True
                yield judged
            else:
                notes.skip("A game was left out by --edition or --option", judged.line)
    if not has_games:
        hint = " ".join(notes.remarks()) or "Write one game a line, as in 4453."
        raise InputError("there is no game to judge", hint)
