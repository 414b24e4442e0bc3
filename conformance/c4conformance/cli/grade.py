"""This module is the command `c4spec grade`."""

import os
import shutil
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from c4conformance.case import find_edition, parse_option
from c4conformance.check.running.agenda import rule_ids
from c4conformance.check.running.options import CheckOptions
from c4conformance.cli.common import FOLDER, spec_option
from c4conformance.cli.run_flags import (
    WHAT_TO_PLAY,
    EngineCommand,
    dialect_option,
    flag_group,
    kind_option,
    pin_option,
    python_option,
    seconds_option,
    waive_option,
)
from c4conformance.grading.entries import Grader, find_entries
from c4conformance.grading.exam import make_exam
from c4conformance.grading.sandbox import Sandbox
from c4conformance.grading.sheet import INDEX, SHEET, Sheet
from c4conformance.grading.worker import Job
from c4conformance.present.reports.progress import progress
from c4conformance.signals import ignore_signals
from c4conformance.store.dialect_files import dialect_names, read_dialect
from c4conformance.store.folders import OutputFolder
from c4conformance.subjects.drivers.kinds import KINDS
from c4conformance.subjects.drivers.program import PLAIN_EDITIONS, choose_edition
from c4conformance.subjects.targets import ProgramFlags
from c4conformance.text import printable
from c4reference.edition import Edition
from c4reference.errors import InputError
from c4reference.spec.loader import load_editions

_folder_flags = flag_group(
    "Folders",
    click.option(
        "--in", "folder", type=FOLDER, required=True, metavar="DIR", help="Has a folder per entry."
    ),
    click.option(
        "--out", type=FOLDER, required=True, metavar="DIR", help="For the sheet and the reports."
    ),
)
_edition_option = click.option("--edition", "name", metavar="NAME", help="[default: classic]")
_time_flags = flag_group(
    "Time",
    click.option(
        "--jobs",
        type=click.IntRange(1, 64),
        metavar="N",
        help="Entries to run at once.  [default: one for each core, 8 at most]",
    ),
    seconds_option("--timeout", "For one reply.  [default: 5]", 5),
    seconds_option("--time-limit", "For one entry in all.  [default: 900]", 900),
)


@click.command("grade", cls=EngineCommand, epilog="Exits 0 once it has written the sheet.")
@_folder_flags
@flag_group("Which program", kind_option, dialect_option, python_option)
@flag_group(WHAT_TO_PLAY, _edition_option, spec_option, pin_option, waive_option)
@_time_flags
def command(
    folder: Path,
    out: Path,
    kind: str | None,
    dialect: str | None,
    python: str | None,
    engine_command: tuple[str, ...],
    name: str | None,
    specs: tuple[Path, ...],
    pins: tuple[str, ...],
    waived: tuple[str, ...],
    jobs: int | None,
    timeout: float,
    time_limit: float,
) -> None:
    """Run PROGRAM in each folder of --in, and give each a score from 0 to 100.

    \b
    Examples:
      c4spec grade --in class --out marks --as win-test -- game.py:has_won
      c4spec grade --in class --out marks --as console -- java Main.java
      c4spec grade --in class --out marks --as page -- index.html
      c4spec grade --in class --out marks -- python3 engine.py

    An entry may have a dialect.yaml of its own, which says how to read it.
    """
    if not engine_command:
        raise InputError("name the program", "End the command with -- and what each entry holds.")
    if kind is None and (dialect or python):
        raise InputError("--dialect and --python go with --as", "Say what kind the entries are.")
    output = OutputFolder(out, "grade")
    output.check_ours()
    entries = find_entries(folder, out)
    program = ProgramFlags(
        engine_command=engine_command,
        kind=kind,
        dialect=dialect and _find_dialect(dialect, entries),
        python=python and _find_python(python),
    )
    job, edition = _make_job(program, name, specs, pins, waived, timeout)

    with TemporaryDirectory(prefix="c4spec-") as staging:
        sandbox = Sandbox(_teachers_files(job), hidden=[folder, out])
        why_not_isolated = sandbox.why_unavailable()
        sheet = Sheet(Path(staging), entries, edition, why_not_isolated)
        click.echo(printable(sheet.isolation()))
        grader = Grader(job, None if why_not_isolated else sandbox, time_limit)
        is_complete = _grade_all(sheet, grader, entries, jobs or min(os.cpu_count() or 1, 8))
        ignore_signals()
        sheet.finish()
        output.publish(sheet.folder)

    click.echo(sheet.summary())
    click.echo(printable(f"Open {out / INDEX}, or {out / SHEET} in a spreadsheet.", 2000))
    if not is_complete:
        raise KeyboardInterrupt


def _make_job(
    program: ProgramFlags,
    name: str | None,
    specs: Sequence[Path],
    pins: Sequence[str],
    waived: tuple[str, ...],
    timeout: float,
) -> tuple[Job, Edition]:
    """Choose the edition as `check` does, and set the exam, once for the whole class."""
    editions = load_editions(specs)
    options = dict(parse_option(pin, editions.values()) for pin in pins)
    named = [] if name is None else [find_edition(name, editions).name]
    kind = KINDS.get(program.kind or "")
    playable = kind.editions if kind else named or PLAIN_EDITIONS
    edition = choose_edition(program.kind, playable, editions, named, options)
    judged = set(kind.rules if kind else edition.rules) - rule_ids(waived, editions.values())
    exam = None
    if not (kind and kind.exam_dialect):
        exam = make_exam(edition, edition.complete(options), judged)
    quick = CheckOptions(
        editions=(edition.name,), profile="quick", pins=options, waived=waived, timeout=timeout
    )
    return Job(program, tuple(str(spec.resolve()) for spec in specs), quick, exam), edition


def _grade_all(sheet: Sheet, grader: Grader, entries: Sequence[Path], jobs: int) -> bool:
    """Grade the entries, with progress. Say whether all were done before any Ctrl-C."""
    try:
        with progress("entries") as update, closing(grader.results(entries, jobs)) as results:
            for done, (entry, result) in enumerate(results, 1):
                sheet.add(entry, result)
                update("Grading", done, len(entries))
    except KeyboardInterrupt:
        return False
    return True


def _find_dialect(dialect: str, entries: Sequence[Path]) -> str:
    """Return the dialect's name or absolute path. Read it now, to report any error just once."""
    if dialect in dialect_names():
        return dialect
    is_in_entries = any(os.path.lexists(entry / Path(dialect).name) for entry in entries)
    if Path(dialect).exists() or not is_in_entries:
        read_dialect(dialect)
    return str(Path(dialect).resolve())


def _teachers_files(job: Job) -> list[Path]:
    """List the files that the command and its dialect name. Every entry may read these."""
    program = job.program
    words = (*job.specs, program.dialect, program.python, *program.engine_command)
    files = [Path(word) for word in words if word]
    if program.dialect and Path(program.dialect).is_file():
        dialect = read_dialect(program.dialect)
        files += map(Path, (*dialect.object.extra_files, *dialect.win_test.extra_files))
        files += [Path(program.dialect).parent / name for name in dialect.page.files.values()]
    return files


def _find_python(python: str) -> str:
    found = shutil.which(python)
    if found is None:
        raise InputError(f"there is no interpreter {printable(python)}", "Check --python.")
    return str(Path(found).absolute())
