"""Work out a file's dialect in one pass. Every guess about a file is made in this package.

A guess stands only if the other possible readings give the same verdicts. Otherwise sniffing raises
an error that asks the user, and `alternatives.py` adds any other reading that would fit.
"""

import re
from collections.abc import Iterator
from itertools import chain, islice

from c4conformance.records.judging import RecordJudge
from c4conformance.records.options import AuditOptions
from c4conformance.records.read import read, read_items
from c4conformance.records.read.json_rows import is_json
from c4conformance.records.read.rows import RowReader
from c4conformance.records.record import DialectNeededError, FileDialect, Notes, Record, Row
from c4conformance.records.referee import Judged
from c4conformance.records.sniff import doubts
from c4conformance.records.sniff.conventions import Overview, sniff_conventions
from c4conformance.records.sniff.fields import FIRST_ROWS, are_moves, with_roles
from c4conformance.records.sniff.scales import sniff_scales
from c4conformance.records.sniff.text import TextSniffer
from c4conformance.store.source import TextFile
from c4conformance.text import listed
from c4reference.errors import InputError

_GAMES_TRIED = 200
_SETTING = re.compile(r"^\w[\w ]*=", re.MULTILINE)  # A line that starts `name=`.


def verdicts(source: TextFile, options: AuditOptions, notes: Notes) -> Iterator[Judged]:
    """Sniff the file now, and return an iterator that reads and judges its records."""
    dialect = sniff(source, options, notes)
    return RecordJudge(dialect, options, notes).verdicts(read(source, dialect, options, notes))


def sniff(source: TextFile, options: AuditOptions, notes: Notes) -> FileDialect:
    """Return the file's dialect, or raise an error that says what is ambiguous."""
    # Tell JSON, and a log whose lines are mostly NAME=VALUE, from other text.
    dialect, head, given = FileDialect("text"), source.head(), options.dialect.records
    is_log = 2 * len(_SETTING.findall(head)) > len(re.findall("\n+", head)) > 1
    if is_json(head):
        dialect.container = "JSON"
    elif is_log and not (given.move_pattern or given.board_pattern):
        dialect.container = "a log"

    overview = Overview(_records(source, dialect, options), options, notes)
    if overview.has_runs_with_scores and overview.tails:  # Then `4 2` is a move and a score, too.
        dialect.pairs = True
        overview = Overview(_records(source, dialect, options), options, notes)
    if not overview.count:
        cause = "there is no game to judge" if head else "the file is empty"
        raise InputError(cause, "Write one game a line, as in 4453.")
    if line := overview.tails.get("doubtful"):
        cause = "the last number is ambiguous: it may be a score, or a move off the grid"
        raise InputError(cause, "Give --score or --no-score.", line=line)

    has_rows = dialect.container != "text" or any(dialect.headers.values())
    dialect.lines_are_moves = not has_rows and _lines_are_moves(overview, options)
    if not dialect.lines_are_moves:
        doubts.ensure_games(overview, options, is_table=has_rows)
    try:
        dialect.conventions = sniff_conventions(overview, options, dialect.lines_are_moves)
    except DialectNeededError:
        doubts.ensure_moves_fit_grid(overview, options)  # The true cause may be the size.
        raise
    dialect.scales = sniff_scales(overview.sample, dialect.conventions, options)
    sample = overview.sample
    if dialect.lines_are_moves:  # The sample has single moves, and not games.
        sample = list(islice(read(source, dialect, options, Notes()), _GAMES_TRIED))
    doubts.ensure_mostly_legal(sample, dialect, options)
    notes.form = _describe(overview, dialect, has_rows)
    return dialect


def _records(source: TextFile, dialect: FileDialect, options: AuditOptions) -> Iterator[Record]:
    """Read the file, adding each title, header and role to the dialect before it is needed."""
    notes = Notes()  # These are discarded. The second pass collects the notes.
    items = with_roles(read_items(TextSniffer(source, dialect, options, notes)), dialect, options)
    head = list(islice(items, FIRST_ROWS))
    reader = RowReader(dialect, options, notes)
    rows = [item for item in head if isinstance(item, Row) and reader.parse(item)]
    dialect.rows_are_moves = are_moves(rows, options)
    return RowReader(dialect, options, notes).records(chain(head, items))


def _lines_are_moves(overview: Overview, options: AuditOptions) -> bool:
    """Tell whether each line is one move. Unless the user says so, only bare digits count."""
    given = options.dialect.records
    if given.form == "games" or overview.tails or overview.has_values or overview.first_board:
        return False
    is_expected = given.form or given.move_pattern or list(overview.notations) == ["digits"]
    return bool(is_expected) and overview.longest == 1 and len(overview.notations) == 1


def _describe(overview: Overview, dialect: FileDialect, has_rows: bool) -> str:
    """Say what the file was read as, for the report."""
    conventions = dialect.conventions
    if dialect.lines_are_moves:
        return f"one action a line, from {conventions.columns_from}"
    parts: list[str] = list(overview.notations)
    if "digits" in parts:
        parts[parts.index("digits")] = f"digits from {conventions.columns_from}"
    if any(record.rows for record in overview.sample):
        parts.append(f"rows of which the lowest is {conventions.bottom_row}")
    seen: set[str] = set()
    for record in overview.sample:
        seen.update(record.board or (), *record.boards)
    if seen:
        names = {".": "empty", "R": "red", "Y": "yellow"}
        used = (pair for pair in conventions.marks.items() if pair[0] in seen)
        marks = ", ".join(f"{mark[:20]!r} is {names[ours]}" for mark, ours in used)
        when = " before each move" if conventions.is_before else ""
        parts.append(f"boards{when} ({conventions.order}; {marks})")
    if not has_rows:
        return listed(parts)
    each = ", a row for each move" if any(record.lines for record in overview.sample) else ""
    return f"{dialect.container.replace('text', 'a table')} of {listed(parts)}{each}"
