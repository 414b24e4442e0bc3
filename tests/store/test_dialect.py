"""The dialect record, its file, and boards in it."""

import pytest

from c4conformance.store.boards import from_cells, to_cells
from c4conformance.store.dialect import (
    BoardDialect,
    Dialect,
    Meaning,
    Order,
)
from c4conformance.store.dialect_files import (
    dialect_names,
    dialect_text,
    parse_dialect,
    read_dialect,
)
from c4reference.errors import InputError

WHOLE = """\
columns_from: 1
board: {order: rows-from-top, empty: 0, first: 1, second: -1}
results: {1: first, -1: second, 0: draw}
fields: {game: GameNumber, move: MoveCol, result: Result}
console: {answers: ["2"]}
"""
ROWS = ["Y..", "RRY"]


def test_a_file_needs_no_version():
    dialect = parse_dialect(WHOLE, "d.yaml")
    assert (dialect.version, dialect.columns_from, dialect.board.marks) == (1, 1, (0, 1, -1))
    assert dialect.results == {"1": Meaning.FIRST, "-1": Meaning.SECOND, "0": Meaning.DRAW}
    assert (dialect.fields.move, dialect.console.answers) == ("MoveCol", ("2",))


@pytest.mark.parametrize(
    ("order", "cells"),
    [
        (Order.ROWS_FROM_TOP, [[2, None, None], [1, 1, 2]]),
        (Order.ROWS_FROM_BOTTOM, [[1, 1, 2], [2, None, None]]),
        (Order.COLUMNS_FROM_BOTTOM, [[1, 2], [1, None], [2, None]]),
        (Order.COLUMNS_FROM_TOP, [[2, 1], [None, 1], [None, 2]]),
    ],
)
def test_a_board_goes_into_a_dialect_and_back(order, cells):
    board = BoardDialect(order, None, 1, 2)
    assert to_cells(ROWS, board) == cells
    assert from_cells(cells, board, 3, 2) == ROWS
    flat = [cell and float(cell) for line in cells for cell in line]
    assert from_cells(flat, board, 3, 2) == ROWS


@pytest.mark.parametrize("cells", ["Y..RR", "Y..RRZ"])
def test_cells_that_are_no_board_are_refused(cells):
    with pytest.raises(InputError):
        from_cells(cells, BoardDialect(), 3, 2)


def test_what_is_printed_reads_back():
    odd = [BoardDialect(None, None, "🔴", "\x1b\x85"), BoardDialect(None, " ", "1", "null")]
    dialects = [Dialect(board=board, results={"a: b": Meaning.DRAW}) for board in odd]
    dialects += [Dialect(), parse_dialect(WHOLE, "d"), *map(read_dialect, dialect_names())]
    assert dialect_names() == ["kaggle", "pons", "uci"]
    for dialect in dialects:
        assert parse_dialect(dialect_text(dialect), "d") == dialect


def test_a_dialect_to_complete_is_refused_until_it_is():
    text = dialect_text(Dialect(columns_from=0), {("results", "AI"): "first or second?"})
    with pytest.raises(InputError) as caught:
        parse_dialect(text, "d")
    assert caught.value.line == 4
    assert parse_dialect(text.replace("FILL-IN", "second"), "d").results == {"AI": "second"}


@pytest.mark.parametrize(
    "line",
    [
        "version: 2",
        "colums_from: 1",
        "columns_from: 2",
        "columns_from: true",
        "board: {order: upside-down}",
        "board: {first: 1, second: '1'}",
        "results: {1: green}",
        "size: {columns: 33}",
        "records: {move_pattern: '('}",
        "records: {board_pattern: '(.{42})'}",
        "table: {keys: {edition: game}}",
        "console: {answers: 2}",
    ],
)
def test_a_mistake_is_named_with_its_line(line):
    with pytest.raises(InputError) as caught:
        parse_dialect(f"# Mine\n{line}\n", "d.yaml")
    assert (caught.value.file, caught.value.line) == ("d.yaml", 2)
    assert caught.value.hint


def test_a_misspelt_name_gets_the_right_one():
    with pytest.raises(InputError, match="'kaggle'"):
        read_dialect("kagle")
