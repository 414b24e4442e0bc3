"""This module writes a matrix of rules by engines: in a terminal, in Markdown and as a page."""

from rich.console import Console
from rich.text import Text

from c4conformance.present.reports.console import say
from c4conformance.present.reports.matrix import Mark, Matrix
from c4conformance.present.reports.rendering import rendered
from c4conformance.text import printable

TITLE = "c4spec compare"
_IN_A_TERMINAL = {
    Mark.PASSED: ("pass", "green"),
    Mark.PARTLY: ("part", "green"),
    Mark.FAILED: ("FAIL", "bold red"),
    Mark.KNOWN: ("known", "yellow"),
    Mark.UNTESTED: ("-", "dim"),
}
_CELL_WIDTH = 6
"""This holds the longest of those words and a space, so a dozen engines fit in 110 columns."""


def print_matrix(out: Console, matrix: Matrix) -> None:
    """Print the matrix. Engines go by numbers, as their names would not fit above the columns."""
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
            cells = (_IN_A_TERMINAL[cell.mark] for cell in row.cells)
            padded = ((word.ljust(_CELL_WIDTH), style) for word, style in cells)
            line = Text.assemble(f"  {printable(row.name, 80):{width}}", *padded)
            line.rstrip()
            out.print(line)
    out.print()
    say(out, "part: passed in part.  known: known failure.  -: not tested.", "dim")


def markdown_matrix(matrix: Matrix) -> str:
    return rendered("matrix.md.jinja", title=TITLE, matrix=matrix)


def html_matrix(matrix: Matrix) -> str:
    anchors = {id(failure): number for number, (_, failure) in enumerate(matrix.failures, 1)}
    return rendered("matrix.html.jinja", title=TITLE, matrix=matrix, anchors=anchors)
