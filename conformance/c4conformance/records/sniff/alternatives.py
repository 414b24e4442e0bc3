"""Propose a dialect for a file that cannot be read as it stands.

A proposal is never used until the user confirms it. It is shown only after it has been tried on the
file, so that following the advice gives a verdict.
"""

import dataclasses
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from c4conformance.records.options import AuditOptions
from c4conformance.records.record import DialectNeededError, Notes
from c4conformance.records.sniff import verdicts
from c4conformance.store.dialect import Dialect, Size
from c4conformance.store.dialect_files import short_dialect_text
from c4conformance.store.source import Line, TextFile
from c4reference.errors import InputError

_HEAD_LINES = 2000
_TRIED_RECORDS = 50
_MIN_MATCHES = 3
_SIZE_LINE = re.compile(r"([1-9][0-9]?)[ \t,;x]+([1-9][0-9]?)(?:[ \t,;x]+([1-9][0-9]?))?")
_LABELLED_MOVE = re.compile(
    r"(.{0,40}\b(?:action|move|col|column|drop|plays)\b\D{0,20}?) ?\d\d?", re.I
)
"""This matches a line that is a label and a column, such as `Player 1 plays: 4`."""
_MOVE_PATTERNS = (
    r"\b(?P<column>[a-z]|\d+)[_:-](?P<player>red|yellow|[ryxo])\b",  # G_Red
    r"\b(?P<player>red|yellow|[ryxo])[_:-]?(?P<column>\d+)\b",  # R4
    r"\b(?P<player>red|yellow)[_:-](?P<column>[a-z])\b",  # red-d
)

Proposal = tuple[str, Dialect]
"""A proposal is what the file may hold, in words, and the dialect that would read it."""


def with_proposal(error: InputError, source: TextFile, options: AuditOptions) -> InputError:
    """Return an error that proposes the dialect that best reads the file, or else `error`."""
    fits: list[tuple[int, int, int, str, Dialect]] = []
    for explanation, dialect in _proposals(source, options):
        source.skipped = dialect.records.skip_lines
        with suppress(InputError):
            judged = verdicts(source, dataclasses.replace(options, dialect=dialect), Notes())
            tried = list(islice(judged, _TRIED_RECORDS))
            misread = sum(bool(record.misreads) for record in tried)
            if 2 * misread < len(tried):
                broken = sum(bool(record.bug) for record in tried)
                fits.append((misread, broken, len(fits), explanation, dialect))
    if not fits:
        return error
    *_, explanation, dialect = min(fits)
    place = f"line {error.line}: " if error.line else ""
    cause = f"the file cannot be judged as it stands ({place}{error.cause}). {explanation}"
    advice = DialectNeededError(cause, None, {})
    advice.hint = "If so, save the dialect below, and give it with --dialect FILE."
    advice.proposal = short_dialect_text(dialect)
    return advice


def _proposals(source: TextFile, options: AuditOptions) -> Iterator[Proposal]:
    """Yield the dialects that the top of the file suggests, with each way to count columns."""
    given, size = options.dialect, options.grid.size
    try:
        head = list(islice(source.lines(), _HEAD_LINES))
    except InputError:
        return
    proposals = list(_sizes(head, given))
    if not (given.records.move_pattern or given.records.board_pattern):
        proposals += [*_move_patterns(head, given), *_board_patterns(head, given, size)]
    for explanation, dialect in proposals:
        yield explanation, dialect
        if given.columns_from is None and not dialect.records.board_pattern:
            yield explanation, replace(dialect, columns_from=1)
            yield explanation, replace(dialect, columns_from=0)


def _sizes(head: list[Line], given: Dialect) -> Iterator[Proposal]:
    """Propose that one of the first lines, such as `7 6 4`, gives the size, either way round."""
    for number, line in head[:3]:
        match = _SIZE_LINE.fullmatch(line)
        if match and min(int(match[1]), int(match[2])) > 2:
            length = int(match[3]) if match[3] else None
            skipping = replace(given, records=replace(given.records, skip_lines=number))
            for columns, rows in ((match[1], match[2]), (match[2], match[1])):
                explanation = f"Line {number} may give the size, {columns} columns by {rows} rows"
                yield explanation, replace(skipping, size=Size(int(columns), int(rows), length))
            return


def _move_patterns(head: list[Line], given: Dialect) -> Iterator[Proposal]:
    """Look for moves that name their player, as in `G_Red`, or have a label, as in `action: 3`."""
    text = "\n".join(line[:10_000] for _, line in head)
    patterns = list(_MOVE_PATTERNS)
    labelled = filter(None, (_LABELLED_MOVE.fullmatch(line) for _, line in head))
    for label, _ in Counter(match[1] for match in labelled).most_common(1):
        escaped = re.escape(label).replace("\\ ", " ")
        patterns.append(rf"^{escaped} ?(?P<column>-?\d+)$")
    for pattern in patterns:
        matches = list(islice(re.finditer(pattern, text, re.I | re.M), _MIN_MATCHES))
        if len(matches) == _MIN_MATCHES:
            dialect = replace(given, records=replace(given.records, move_pattern=pattern))
            yield f"The moves may be written as in {matches[0][0]!r}", dialect


def _board_patterns(head: list[Line], given: Dialect, size: int) -> Iterator[Proposal]:
    """Look for boards that have a value joined to one end."""
    joined = [line for _, line in head if re.fullmatch(rf"\S{{{size + 1},{size + 3}}}", line)]
    if 2 * len(joined) <= len(head):
        return
    board, value = rf"(?P<board>\S{{{size}}})", r"(?P<value>\S+)"
    for pattern, where in ((f"^{board}{value}$", "after"), (f"^{value}{board}$", "before")):
        dialect = replace(given, records=replace(given.records, board_pattern=pattern))
        explanation = f"Each line may be a board of {size} cells, with a value joined on {where} it"
        yield explanation, dialect
