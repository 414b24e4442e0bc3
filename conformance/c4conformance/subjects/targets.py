"""This module turns the flags that name a program into a target that can be started."""

import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path

from msgspec import Struct

from c4conformance.store.dialect import Dialect
from c4conformance.store.dialect_files import read_dialect
from c4conformance.subjects.adapters import adapter_command, require_adapter
from c4conformance.subjects.drivers.code.kind import kind_of_source
from c4conformance.subjects.drivers.program import Program
from c4conformance.subjects.engines.connection import CheckTarget
from c4conformance.subjects.engines.process import process_target
from c4conformance.subjects.engines.session import Timeouts
from c4conformance.text import printable
from c4reference.edition import Edition, Options
from c4reference.errors import InputError

PAGE_SUFFIXES = (".html", ".htm")
SOURCE_SUFFIXES = (".py", ".js", ".mjs", ".cjs", ".ts", ".java")
_HOW_TO_NAME_A_PROGRAM = (
    "Give the path of a web page or a source file, as in c4spec check index.html. "
    "For a console game, write --as console -- COMMAND. For an engine that speaks the protocol, "
    "write -- COMMAND, --url URL or --adapter NAME."
)
KIND_NAMES = ("win-test", "object", "console", "page", "kaggle", "codingame")
"""These are the keys of `kinds.KINDS`, which `--as` offers without importing every driver."""


class ProgramFlags(Struct, frozen=True, kw_only=True):
    """These flags say which program is checked, and how it is reached."""

    path: str | None = None
    """This is the PATH argument: a web page or a source file, whose kind can be inferred."""
    engine_command: tuple[str, ...] = ()
    """This is the argv after `--`."""
    url: str | None = None
    adapter: str | None = None
    kind: str | None = None
    """This is the value of `--as`. An engine that speaks the protocol has none."""
    dialect: str | None = None
    python: str | None = None
    allow_static: bool = False
    """This lets a page fetch static files from other origins."""
    show: bool = False
    """This shows a replay on a page in a visible browser."""


def resolve_path(flags: ProgramFlags) -> tuple[str, tuple[str, ...]]:
    """Return the `--as` kind and the argv that the PATH argument implies, or raise InputError."""
    assert flags.path is not None
    if flags.engine_command or flags.url or flags.adapter:
        raise InputError("name exactly one program", _HOW_TO_NAME_A_PROGRAM)
    return flags.kind or _kind_of(flags.path), (flags.path,)


def _kind_of(path: str) -> str:
    if is_page(path):
        return "page"
    if is_source(path):
        return kind_of_source(path)
    name = printable(path, 200)
    if Path(path).is_dir():
        hint = "Name the file that holds the game. Build a React or Vue app first, and name dist."
        raise InputError(f"the folder {name} has no index.html", hint)
    if not Path(path).exists():
        raise InputError(f"there is no file {name}", _HOW_TO_NAME_A_PROGRAM)
    raise InputError(
        f"{name} is not a web page, or Python, JavaScript, TypeScript or Java",
        _HOW_TO_NAME_A_PROGRAM,
    )


def make_target(
    flags: ProgramFlags,
    editions: Mapping[str, Edition],
    edition_names: tuple[str, ...],
    fixed_options: Options,
    timeouts: Timeouts,
    dialect: Dialect | None = None,
) -> CheckTarget:
    """Make the target that the flags name, or raise InputError.

    A program that does not speak the protocol is probed here, in one of `edition_names`.
    `dialect` is the fallback for when there is no --dialect flag.
    """
    if (flags.allow_static or flags.show) and flags.kind != "page":
        raise InputError("--allow-static and --show are for web pages", "Leave them out.")
    if flags.kind is None:
        return _engine_target(flags)
    if flags.url or flags.adapter or not flags.engine_command:
        raise InputError("--as needs a program", "Name it after --, with no --url or --adapter.")

    if flags.dialect:
        dialect = read_dialect(flags.dialect)
    program = Program(
        kind=flags.kind,
        command=flags.engine_command,
        dialect=dialect or Dialect(),
        python=flags.python,
        arguments=(*_replay_flags(flags), "--", *flags.engine_command),
        editions=editions,
        edition_names=edition_names,
        fixed_options=fixed_options,
        timeouts=timeouts,
        dialect_folder=Path(flags.dialect or ".").parent,
        allow_static=flags.allow_static,
        show=flags.show,
    )
    return drive(program)


def _replay_flags(flags: ProgramFlags) -> Iterator[str]:
    """Yield the flags that a Replay command must repeat."""
    values = {"--as": flags.kind, "--dialect": flags.dialect, "--python": flags.python}
    for flag, value in values.items():
        if value:
            yield from (flag, value)
    if flags.allow_static:
        yield "--allow-static"


def _engine_target(flags: ProgramFlags) -> CheckTarget:
    """Make the target of an engine that speaks the protocol."""
    if flags.dialect:
        raise InputError("--dialect goes with --as", "The protocol has no dialects.")
    programs = [value for value in (flags.engine_command, flags.url, flags.adapter) if value]
    if len(programs) != 1:
        raise InputError("name exactly one program", _HOW_TO_NAME_A_PROGRAM)

    if flags.adapter:
        adapter = require_adapter(flags.adapter)
        arguments = ("--adapter", adapter.name, *_replay_flags(flags))
        return process_target(adapter_command(adapter, flags.python), arguments)
    if flags.python:
        hint = "Put the interpreter after -- instead."
        raise InputError("--python goes with --adapter or --as", hint)
    if flags.url:
        from c4conformance.subjects.engines.http import http_target  # Slow to import.

        return http_target(flags.url)
    executable = flags.engine_command[0]
    if (is_page(executable) or is_source(executable)) and not shutil.which(executable):
        name = printable(executable, 200)
        hint = (
            f"To check a page, a class or a win test, leave out the --: c4spec check {name}. "
            "For an engine on the protocol, put its interpreter before it."
        )
        raise InputError(f"cannot start {name}", hint)
    return process_target(flags.engine_command)


def is_page(path: str) -> bool:
    """Say whether a PATH names a web page: a file, a folder with an index, or an address."""
    if path.lower().startswith(("http://", "https://")):
        return True
    return path.lower().endswith(PAGE_SUFFIXES) or Path(path, "index.html").is_file()


def is_source(path: str) -> bool:
    """Say whether a PATH names a source file, as FILE or FILE:NAME."""
    file_before_name = path.rpartition(":")[0]
    return any(file.lower().endswith(SOURCE_SUFFIXES) for file in (path, file_before_name))


def drive(program: Program) -> CheckTarget:
    """Probe a program with its driver. The drivers are slow to import, and engines need none."""
    from c4conformance.subjects.drivers import kinds

    return kinds.drive(program)
