"""This module is the command `c4spec compare`."""

from pathlib import Path

import click

from c4conformance.cli.common import FILE, file_option
from c4conformance.present.reports import matrix_report
from c4conformance.present.reports.console import console
from c4conformance.present.reports.formats import read_report
from c4conformance.present.reports.matrix import columns_of, is_one_engine, matrix_of
from c4conformance.present.reports.matrix_report import TITLE
from c4conformance.store.outputs import claim, text_kind
from c4conformance.store.publishing import write_file
from c4reference.errors import InputError

_MOST_REPORTS = 200

_MARKDOWN = text_kind("a Markdown comparison by c4spec", rf"## {TITLE}\b")
_HTML = text_kind("an HTML comparison by c4spec", rf"<!doctype html>(\s*<[^>]*>)*?{TITLE}</title>")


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
    if len(files) > _MOST_REPORTS:
        raise InputError(f"the limit is {_MOST_REPORTS} reports", "Compare fewer at a time.")
    if wants_changes and len(files) != 2:
        raise InputError("--changes needs two reports", "Name the earlier run, then the later.")
    claim({_MARKDOWN: markdown, _HTML: html}, files)
    columns = columns_of([(str(file), read_report(file)) for file in files])
    matrix = matrix_of(columns, is_one_engine(columns) if wants_changes is None else wants_changes)
    matrix_report.print_matrix(console(), matrix)
    if markdown:
        write_file(markdown, matrix_report.markdown_matrix(matrix))
    if html:
        write_file(html, matrix_report.html_matrix(matrix))
