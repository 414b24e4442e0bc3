"""Read a file's records as its dialect says. Anything still ambiguous is an error."""

import re
from collections.abc import Iterable, Iterator

from c4conformance.records.options import AuditOptions
from c4conformance.records.read.json_rows import json_rows
from c4conformance.records.read.rows import RowReader
from c4conformance.records.read.text import TextReader
from c4conformance.records.record import FileDialect, Notes, Record, Row
from c4conformance.store.source import TextFile
from c4reference.errors import InputError

_LOG_PAIR = re.compile(r"(\w{1,40})=([^\s\[\]]+?)(?=,\w+=|[\s\]]|$)")  # `col=3` in a log.


def read(
    source: TextFile, dialect: FileDialect, options: AuditOptions, notes: Notes
) -> Iterator[Record]:
    """Yield the file's games and boards, in constant memory."""
    items = read_items(TextReader(source, dialect, options, notes))
    records = RowReader(dialect, options, notes).records(items)
    if dialect.lines_are_moves:
        return _joined_moves(records, options.dialect.records.form == "action-blocks")
    return records


def read_items(reader: TextReader) -> Iterator[Record | Row]:
    """Yield the file's lines of moves as records, and all else that it holds as rows."""
    if reader.dialect.container == "text":
        yield from reader.items()
    elif reader.dialect.container == "JSON":
        yield from json_rows(reader.source, reader.grid.size)
    else:  # A log's line has NAME=VALUE pairs. If a name comes twice, the first counts.
        for number, line in reader.source.lines():
            yield Row(number, dict(reversed(_LOG_PAIR.findall(line))))


def _joined_moves(records: Iterable[Record], in_blocks: bool) -> Iterator[Record]:
    """Join lines of one move each into one game, or into a game for each block of lines."""
    game: Record | None = None
    for record in records:
        if record.may_be_title or not record.moves:
            raise record.ambiguity or InputError("this is no move", "Remove it.", line=record.line)
        if game and in_blocks and record.line > game.lines[-1] + 1:
            yield game
            game = None
        if game and game.moves:
            game.moves.extend(record.moves)
            game.lines = [*game.lines, record.line]
            game.players = [*game.players, *record.players]
        else:
            game = record
            game.lines = [record.line]
    if game:
        yield game
