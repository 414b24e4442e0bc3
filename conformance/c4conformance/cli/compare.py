"""This module is the command `c4spec compare`."""

from pathlib import Path

import click
from rich.console import Console
from rich.text import Text

from c4conformance.cli.common import FILE, file_option
from c4conformance.present.reports.console import console, say
from c4conformance.present.reports.formats import read_report
from c4conformance.present.reports.matrix import Mark, Matrix, columns_of, is_one_engine, matrix_of
from c4conformance.present.reports.rendering import rendered
from c4conformance.store.outputs import check_output_paths, text_kind
from c4conformance.store.publishing import write_file
from c4conformance.text import printable
from c4reference.errors import InputError

_MAX_REPORTS = 200
_MARKDOWN = text_kind("a Markdown comparison by c4spec", r"## c4spec compare\b")
_HTML = text_kind(
    "an HTML comparison by c4spec", r"<!doctype html>(\s*<[^>]*>)*?c4spec compare</title>"
)
_WORD_AND_STYLE = {
    Mark.PASSED: ("pass", "green"),
    Mark.PARTLY: ("part", "green"),
    Mark.FAILED: ("FAIL", "bold red"),
    Mark.KNOWN: ("known", "yellow"),
    Mark.UNTESTED: ("-", "dim"),
}
_CELL_WIDTH = 6
"""A cell fits "known" and a space, so a dozen engines fit in 110 columns."""


@click.command("compare")
@click.argument("files", nargs=-1, required=True, type=FILE, metavar="REPORT...")
@file_option("--markdown", "Also write the matrix as Markdown.")
@file_option("--html", "Also write it as a web page.")
@click.option(
    "--changes/--no-changes",
    "wants_changes",
    default=None,
    help="Whether two reports are runs of one engine.  [default: if it has one name in both]",
)
def command(
    files: tuple[Path, ...], markdown: Path | None, html: Path | None, wants_changes: bool | None
) -> None:
    """Show rules by engines, from reports that check --json wrote, with what differs first.

    Given two runs of one engine, the earlier first, also show what broke and what was fixed.
    Exits 0 whatever the reports say.
    """
    if len(files) > _MAX_REPORTS:
        raise InputError(f"the limit is {_MAX_REPORTS} reports", "Compare fewer at a time.")
    if wants_changes and len(files) != 2:
        raise InputError("--changes needs two reports", "Name the earlier run, then the later.")
    check_output_paths({_MARKDOWN: markdown, _HTML: html}, files)
    columns = columns_of([(str(file), read_report(file)) for file in files])
    if wants_changes is None:
        wants_changes = is_one_engine(columns)
    matrix = matrix_of(columns, wants_changes)
    _print_matrix(console(), matrix)
    if markdown:
        write_file(markdown, rendered("matrix.md.jinja", matrix=matrix))
    if html:
        write_file(html, rendered("matrix.html.jinja", matrix=matrix))


def _print_matrix(out: Console, matrix: Matrix) -> None:
    """Print the matrix. Columns are headed by numbers, as the engines' names would not fit."""
    for number, column in enumerate(matrix.columns, 1):
        say(out, printable(column.label), "bold", label=f"[{number}]")
        say(out, printable(column.summary, 2000), indent=9)
    out.print()
    say(out, matrix.headline, "bold")
    for kind, changes in (matrix.changes or {}).items():
        out.print()
        say(out, f"{kind.value} ({len(changes)})", "bold")
        for change in changes:
            say(out, printable(change.row.name), indent=2)
            if change.remark:
                say(out, printable(change.remark, 2000), "dim", indent=4)
    width = max((len(printable(row.name, 80)) for row in matrix.rows), default=0) + 2
    numbers = "".join(f"[{n}]".ljust(_CELL_WIDTH) for n in range(1, len(matrix.columns) + 1))
    for group, rows in matrix.groups.items():
        out.print()
        say(out, f"{group.value} ({len(rows)})", "bold")
        out.print(Text(f"  {'':{width}}{numbers}".rstrip(), "dim"))
        for row in rows:
            cells = (_WORD_AND_STYLE[cell.mark] for cell in row.cells)
            padded = ((word.ljust(_CELL_WIDTH), style) for word, style in cells)
            line = Text.assemble(f"  {printable(row.name, 80):{width}}", *padded)
            line.rstrip()
            out.print(line)
    out.print()
    say(out, "part: passed in part.  known: known failure.  -: not tested.", "dim")
