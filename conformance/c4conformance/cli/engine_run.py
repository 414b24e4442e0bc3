"""This module does what `check` and `replay` share: start the program, judge it, and report."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import NoReturn, TypeAlias

import click
from click.core import ParameterSource
from msgspec.structs import replace
from platformdirs import user_cache_path

from c4conformance.case import Case, find_edition, parse_option
from c4conformance.check.report import Report
from c4conformance.check.run import check, unjudged_report
from c4conformance.check.running.options import CheckOptions
from c4conformance.cli.outputs import check_outputs, write_outputs
from c4conformance.cli.run_flags import RunFlags
from c4conformance.cli.streams import Verdict
from c4conformance.present.reports.console import console
from c4conformance.present.reports.progress import progress
from c4conformance.present.reports.terminal import print_report, print_trouble
from c4conformance.signals import ignore_signals, release_signals
from c4conformance.store.known import read_known
from c4conformance.store.publishing import write_file
from c4conformance.subjects.engines.transcript import Transcript
from c4conformance.subjects.targets import make_target, resolve_path
from c4conformance.text import printable
from c4reference.edition import Edition
from c4reference.errors import InputError
from c4reference.spec.loader import load_editions

Playlists: TypeAlias = Sequence[Sequence[Case]]
"""A playlist is a list of cases that are replayed in order, in one process."""


def run(
    flags: RunFlags,
    options: CheckOptions,
    read_playlists: Callable[[Mapping[str, Edition]], Playlists] | None = None,
    replayed_files: Iterable[Path] = (),
) -> NoReturn:
    """Run a check, write its reports whatever came of it, and exit with its status."""
    previously_known = check_outputs(flags, replayed_files)
    editions: Mapping[str, Edition] = {}
    try:
        release_signals()  # From here on, even an interrupted run replaces the last run's reports.
        editions = load_editions(flags.specs)
        selected = [find_edition(name, editions) for name in flags.edition_names]
        options = replace(
            options,
            editions=tuple(edition.name for edition in selected),
            pins=dict(parse_option(pin, selected or editions.values()) for pin in flags.pins),
            known=read_known(flags.known_failures) if flags.known_failures else (),
            **flags.check_options,
        )
        playlists = read_playlists(editions) if read_playlists else None
        report = _check(flags, editions, options, playlists)
        ignore_signals()
    except (Exception, KeyboardInterrupt) as error:
        ignore_signals()
        report = unjudged_report(options, error)
    write_outputs(flags, report, editions, (*previously_known, *options.known))
    print_report(console(), report, flags.verbose)
    if report.error:
        print_trouble(console(stderr=True), report.error)
        if report.error.screenshot and not flags.html:
            _save_screenshot(report.error.screenshot, flags)
    raise Verdict(report.exit_status)


def _save_screenshot(picture: bytes, flags: RunFlags) -> None:
    """Save a screenshot in the cache folder. It replaces the last one of the same page."""
    page = repr((Path.cwd(), flags.path, flags.engine_command)).encode()
    path = user_cache_path("c4spec", appauthor=False) / f"page-{sha256(page).hexdigest()[:8]}.png"
    with suppress(InputError):
        write_file(path, picture)
        click.echo(f"  Screenshot: {path}", err=True)


def _check(
    flags: RunFlags,
    editions: Mapping[str, Edition],
    options: CheckOptions,
    playlists: Playlists | None,
) -> Report:
    if flags.path is not None:
        kind, argv = resolve_path(flags)
        if flags.kind is None:
            click.echo(f"Checking {printable(flags.path)} with --as {kind}.", err=True)
        flags = replace(flags, kind=kind, engine_command=argv)
    edition_names = tuple(dict.fromkeys(options.editions))
    replayed_editions = {case.edition.name for case in chain.from_iterable(playlists or ())}
    # A replay of games from one edition needs no --edition.
    if not edition_names and len(replayed_editions) == 1:
        edition_names = tuple(replayed_editions)
    target = make_target(flags, editions, edition_names, options.pins, options.timeouts)

    source = click.get_current_context().get_parameter_source("jobs")
    if target.driver and source is ParameterSource.DEFAULT:
        options = replace(options, jobs=1)  # A driver runs games in parallel itself.
    transcript = Transcript(flags.transcript) if flags.transcript else None
    try:
        with progress("steps") as update:
            return check(target, editions, options, update, transcript, playlists)
    finally:
        if transcript:
            transcript.close()
