"""This module is the command `c4spec replay`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from c4conformance.check.running.options import CheckOptions
from c4conformance.cli import run_flags as flags
from c4conformance.cli.common import list_option
from c4conformance.cli.engine_run import Playlists, run
from c4conformance.store.fixtures.loading import MAX_ACTIONS
from c4conformance.store.fixtures.reading import files_named_by, read_playlists
from c4conformance.store.typed_case import read_typed_case
from c4conformance.subjects.targets import is_page, is_source
from c4reference.edition import Edition
from c4reference.errors import InputError

_case_option = list_option(
    "--case",
    "cases",
    "TEXT",
    "A game, as in 'classic first=yellow: d d e', 4453 or a link with ?pos=4453. Several are "
    "played in one process.",
)
_show_option = click.option(
    "--show", is_flag=True, help="Play a page in a visible browser, slowly enough to follow."
)


@click.command("replay", cls=flags.EngineCommand, epilog=flags.EXIT_STATUSES)
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@flags.program_flags
@flags.flag_group(flags.WHAT_TO_PLAY, _case_option, _show_option)
@flags.run_flags
def command(paths: tuple[str, ...], cases: tuple[str, ...], **values: Any) -> None:
    """Play saved failures, fixtures or a JSON report's failures on a program.

    \b
    Examples:
      c4spec replay --case 'classic: d d e' index.html
      c4spec replay failures/ -- ./engine

    Each PATH is a file or a folder of games, but the last may be the program, as for check. A
    fixture is judged by the expectations stored in it.
    """
    run_flags = flags.RunFlags.of(**values)
    has_program = run_flags.engine_command or run_flags.url or run_flags.adapter
    if paths and not has_program and (is_page(paths[-1]) or is_source(paths[-1])):
        run_flags = flags.RunFlags.of(**values, path=paths[-1])
        paths = paths[:-1]
    files = [Path(path) for path in paths]
    name = run_flags.edition_names[0] if len(run_flags.edition_names) == 1 else None

    def load_playlists(editions: Mapping[str, Edition]) -> Playlists:
        if not cases and not paths:
            raise InputError("there is nothing to replay", "Give a file, a folder or --case.")
        typed = [read_typed_case(text, editions, name) for text in cases]
        if any(len(case.actions) > MAX_ACTIONS for case in typed):
            cause = f"a --case has more than the limit of {MAX_ACTIONS:,} actions"
            raise InputError(cause, "Shorten it.")
        stored = read_playlists(files, editions)
        return [typed, *stored] if typed else stored

    run(run_flags, CheckOptions(), load_playlists, files_named_by(files))
