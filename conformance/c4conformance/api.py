"""This module checks an engine from Python. The engine is an object, a command or a URL."""

import re
import shlex
import sys
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike, fspath
from pathlib import Path
from typing import TypeAlias, get_args

from c4conformance.case import Level, find_edition, parse_option
from c4conformance.check import run
from c4conformance.check.report import Failure, Report
from c4conformance.check.running.agenda import rule_ids
from c4conformance.check.running.options import CheckOptions
from c4conformance.present.reports.terminal import report_text
from c4conformance.search.plan import Profile
from c4conformance.store.known import read_known
from c4conformance.subjects.engines.connection import CheckTarget
from c4conformance.subjects.engines.local import Engine, EngineSource, local_target
from c4conformance.subjects.engines.process import process_target
from c4reference.edition import Edition, Value, spell
from c4reference.errors import InputError, suggest
from c4reference.spec.loader import load_editions

__all__ = ["Engine", "Failure", "Report", "check", "describe"]

_File: TypeAlias = str | PathLike[str]
Command: TypeAlias = _File | Sequence[_File]
"""A command is a list of words, or one string that is split as a shell would split it."""
AnyEngine: TypeAlias = EngineSource | Command


def check(
    engine: AnyEngine,
    *,
    editions: str | Iterable[str] = (),
    level: Level = "guard",
    profile: Profile = "standard",
    seed: int = 0,
    options: Mapping[str, Value] | None = None,
    rules: str | Iterable[str] = (),
    waive: str | Iterable[str] = (),
    known_failures: _File | None = None,
    specs: _File | Iterable[_File] = (),
    timeout: float = 10,
    time_limit: float | None = None,
    fail_fast: bool = False,
) -> Report:
    """Check an engine: an object, a class or factory of one, a command, or a URL.

    The keywords are the flags of `c4spec check`.
    Whatever the engine does ends in a report. A wrong argument raises `c4reference.InputError`.
    """
    loaded = load_with_specs(specs)
    selected = [find_edition(name, loaded) for name in as_tuple(editions)]
    pins = (f"{name}={spell(value)}" for name, value in (options or {}).items())
    settings = CheckOptions(
        editions=tuple(edition.name for edition in selected),
        level=level,
        profile=profile,
        seed=seed,
        pins=dict(parse_option(pin, selected or loaded.values()) for pin in pins),
        rules=as_tuple(rules),
        waived=as_tuple(waive),
        known=read_known(Path(known_failures)) if known_failures else (),
        timeout=timeout,
        time_limit=time_limit,
        fail_fast=fail_fast,
    )
    validate(settings)
    rule_ids((*settings.rules, *settings.waived), loaded.values())
    report = run.check(target_of(engine), loaded, settings)
    if report.interrupted:  # The CLI reports a Ctrl-C, but a library must re-raise it.
        raise KeyboardInterrupt
    return report


def describe(report: Report, *, verbose: bool = False) -> str:
    """Write the report as the terminal shows it. `verbose` lists every rule too."""
    return report_text(report, verbose)


def target_of(engine: AnyEngine) -> CheckTarget:
    """Make the target that starts an engine, however it is given."""
    if isinstance(engine, str) and re.match(r"\w+://", engine):
        from c4conformance.subjects.engines.http import http_target  # Slow to import.

        return http_target(engine)
    if isinstance(engine, str | PathLike | Sequence):
        return process_target(_parse_argv(engine))
    return local_target(engine)


def _parse_argv(command: Command) -> list[str]:
    hint = 'Give its words as a list, as in ["node", "main.js"].'
    try:
        if isinstance(command, str):
            if sys.platform == "win32":  # A backslash is a path separator, and no escape.
                command = command.replace("\\", "\\\\")
            argv = shlex.split(command)
        elif isinstance(command, PathLike):
            argv = [str(Path(command).absolute())]
        else:
            argv = [fspath(word) for word in command]
    except (ValueError, TypeError) as error:
        raise InputError(f"the engine's command cannot be read ({error})", hint) from None
    if not argv:
        raise InputError("the engine's command is empty", hint)
    return argv


def load_with_specs(specs: _File | Iterable[_File]) -> Mapping[str, Edition]:
    """Load the shipped editions, and those of one or more files."""
    files = [specs] if isinstance(specs, str | PathLike) else specs
    return load_editions([Path(file) for file in files])


def as_tuple(names: str | Iterable[str]) -> tuple[str, ...]:
    """Take one name, or several, as a tuple."""
    return (names,) if isinstance(names, str) else tuple(names)


def validate(settings: CheckOptions) -> None:
    """Raise InputError for the values that the command line's parser would reject."""
    for name, kind in (("level", Level), ("profile", Profile)):
        value = getattr(settings, name)
        if value not in get_args(kind):
            raise InputError(f"there is no {name} {value!r}", suggest(str(value), get_args(kind)))
    for name in ("timeout", "time_limit"):
        seconds = getattr(settings, name)
        if seconds is not None and not 0 < seconds <= 10**6:
            raise InputError(f"{name} cannot be {seconds!r}", "Give seconds, above 0.")
