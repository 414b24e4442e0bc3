"""The command `c4spec audit` referees recorded games."""

from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, get_args

import click
from msgspec import Struct
from msgspec.structs import replace

from c4conformance.case import Case, find_edition, parse_option
from c4conformance.cli import common
from c4conformance.cli.streams import Verdict
from c4conformance.present.reports.console import console
from c4conformance.present.reports.progress import progress
from c4conformance.records.audit import MAX_FAILURES, Audit
from c4conformance.records.options import AuditOptions
from c4conformance.records.report import print_audit
from c4conformance.records.results import parse_result_flag
from c4conformance.store.dialect import Dialect, Form, spelling
from c4conformance.store.dialect_files import read_dialect
from c4conformance.store.fixtures.folder import check_folder, is_reserved_path, write_cases
from c4conformance.store.outputs import check_output_paths, json_kind
from c4conformance.store.publishing import json_text, write_file
from c4conformance.text import counted, printable
from c4reference.errors import InputError
from c4reference.spec.loader import edition_names, load_editions

_ANY_PATH = click.Path(path_type=Path, readable=False)
_EXITS = "Exits 0 if all conforms, 1 if a rule is broken, and 2 if a file could not be judged."


class _AuditFlags(Struct, frozen=True, kw_only=True):
    """This record holds the parsed arguments of `c4spec audit`."""

    paths: tuple[Path, ...]
    edition_names: tuple[str, ...]
    specs: tuple[Path, ...]
    pins: tuple[str, ...]
    dialect: str | None
    base: Literal[0, 1] | None
    score: bool | None
    form: Form | None
    words: tuple[str, ...]
    expect_broken: bool
    show: int
    json_file: Path | None
    save: Path | None


class _ReportFormat(Struct):
    """This field tells an audit's report from other JSON."""

    format: Literal["c4spec-audit"]


_REPORT = json_kind("a JSON report of an audit", _ReportFormat)


@click.command("audit", epilog=_EXITS)
@click.argument("paths", nargs=-1, required=True, type=_ANY_PATH, metavar="FILE...")
@common.edition_option
@common.spec_option
@common.list_option("--option", "pins", "NAME=VALUE", "Pin an option.")
@click.option(
    "--dialect", metavar="FILE|NAME", help="How the files write columns, boards and results."
)
@click.option(
    "--base",
    "--columns-from",
    "base",
    type=click.IntRange(0, 1),
    metavar="0|1",
    help="The number of the first column.",
)
@click.option(
    "--score/--no-score", default=None, help="Whether each line's last number is a score."
)
@click.option(
    "--form",
    type=click.Choice(get_args(Form)),
    help="What one move a line is: a game each, one game, or a game to each block of lines.",
)
@click.option(
    "--result",
    "words",
    multiple=True,
    metavar="WORD=RESULT",
    help="What a value means, as under results in a dialect: X=first. Repeatable.",
)
@click.option(
    "--expect-broken", is_flag=True, help="Judge a file even if nearly all of it breaks a rule."
)
@click.option(
    "--show",
    type=click.IntRange(0, MAX_FAILURES),
    default=20,
    metavar="N",
    help="Draw this many broken games, and one for every rule.  [default: 20]",
)
@common.json_option
@click.option("--save", type=common.FOLDER, metavar="DIR", help="Save the games as fixtures.")
def command(**values: Any) -> None:
    """Referee recorded games and boards, and show the first rule that each one breaks.

    A FILE holds digits, letters or spaces, one game a line; boards; a table, JSON or JSON Lines;
    OpenSpiel's games; Kaggle's episodes; or a transcript. It may be gzipped. - is standard input.
    """
    flags = _AuditFlags(**values)
    _check_outputs(flags)
    audit, saved = Audit(), 0
    try:
        options = _make_options(flags)
        with progress("games") as update:
            cases = (case for path in flags.paths for case in audit.read(path, options, update))
            saved = _save(flags.save, cases) if flags.save else 0
            deque(cases, maxlen=0)  # Exhaust the iterator, which judges each game.
    except InputError as error:
        audit.refuse(error)
    report = audit.finish()
    if flags.json_file:
        with common.continue_on_error():
            write_file(flags.json_file, json_text(report))
    print_audit(console(), report, flags.show)
    if saved:
        click.echo(f"Saved {counted(saved, 'game')} in {printable(str(flags.save))}.")
    dialects = {dialect.error: f"\n\n{dialect.yaml}" for dialect in report.dialects}
    for message in report.errors:
        click.echo(f"Error: {message}{dialects.get(message, '')}", err=True)
    raise Verdict(report.exit_status)


def _check_outputs(flags: _AuditFlags) -> None:
    """Check, before the run, that the report and the --save folder would destroy nothing."""
    records = [Path("/dev/stdin") if str(path) == "-" else path for path in flags.paths]
    dialects = [Path(flags.dialect)] if flags.dialect else []
    check_output_paths({_REPORT: flags.json_file}, [*records, *flags.specs, *dialects], flags.save)
    if flags.save:
        check_folder(flags.save)
        if flags.json_file and is_reserved_path(flags.save, flags.json_file):
            cause = "this name belongs to the fixtures that --save writes"
            raise InputError(cause, "Give --json another path.", str(flags.json_file))


def _save(folder: Path, cases: Iterator[Case]) -> int:
    """Save the games as fixtures, and count them."""
    # `cases` judges games as it is read, so catch only InputError: any other is a bug of ours.
    try:
        return sum(file.cases for file in write_cases(folder, cases))
    except InputError as error:
        common.print_error(error)
        return 0


def _make_options(flags: _AuditFlags) -> AuditOptions:
    """Read the editions and the dialect. A flag overrides the dialect's key that says the same."""
    editions, shipped = load_editions(flags.specs), edition_names()
    named = tuple(find_edition(name, editions) for name in dict.fromkeys(flags.edition_names))
    own = tuple(editions[name] for name in editions if name not in shipped)
    pins = dict(parse_option(pin, named or editions.values()) for pin in flags.pins)

    dialect = read_dialect(flags.dialect) if flags.dialect else Dialect()
    records, results = dialect.records, dict(dialect.results)
    for word, meaning in map(parse_result_flag, flags.words):
        results[spelling(word)] = meaning
    if flags.form is not None:
        records = replace(records, form=flags.form)
    if flags.score is not None:
        records = replace(records, score=flags.score)
    if flags.base is not None:
        dialect = replace(dialect, columns_from=flags.base)
    dialect = replace(dialect, records=records, results=results)
    return AuditOptions(editions, named, own, pins, dialect, flags.expect_broken)
