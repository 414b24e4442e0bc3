"""These are the flags of `c4spec fixtures`, and the selection that they make."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource
from msgspec import Struct

from c4conformance.case import Level, parse_option
from c4conformance.check.running.agenda import rule_ids
from c4conformance.cli.common import F, edition_option, list_option, seed_option, spec_option
from c4conformance.store.dialect import Dialect
from c4conformance.store.fixtures.encodings import SUFFIXES, Format
from c4conformance.store.fixtures.picking import MAX_BYTES, USUAL_COUNT
from c4conformance.store.fixtures.selection import AND, OR, Selection
from c4conformance.text import shown
from c4reference.edition import Edition
from c4reference.errors import InputError
from c4reference.settings import Features

_N, _KB, _PATH = click.IntRange(1), click.IntRange(10, 1_000_000), click.Path(path_type=Path)
_OUT = click.Path(file_okay=False, allow_dash=True)
_BOARD = click.Path(dir_okay=False, allow_dash=True, path_type=Path)
_FEATURES = Features.__struct_fields__
_WITH_MANIFEST = ("manifest", "out", "edition_names", "specs", "top_up", "replace")
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,40}(\.[A-Za-z][A-Za-z0-9_-]{0,40}){0,2}")
"""This matches a name such as `wins.red`. No piece is a number, as a large set's files are."""


class FixtureFlags(Struct, frozen=True, kw_only=True):
    """FixtureFlags holds the parsed arguments of `c4spec fixtures`."""

    out: str | None
    edition_names: tuple[str, ...]
    specs: tuple[Path, ...]
    format: Format
    dialect: str | None
    rule: tuple[str, ...]
    level: Level
    pins: tuple[str, ...]
    without: tuple[str, ...]
    plain: bool
    unfinished: bool
    length: str | None
    size: int | None
    seed: int
    situation: tuple[str, ...]
    count: int | None
    list_situations: bool
    board: Path | None
    moves: str | None
    next: bool
    name: str | None
    replace: bool
    manifest: Path | None
    top_up: int | None

    @property
    def has_position(self) -> bool:
        return self.board is not None or self.moves is not None

    @property
    def is_piped(self) -> bool:
        return self.out == "-"

    @property
    def folder(self) -> Path | None:
        return None if self.out is None or self.is_piped else Path(self.out)


def _valued(flag: str, metavar: str, text: str, kind: Any = None) -> Callable[[F], F]:
    return click.option(flag, metavar=metavar, help=text, type=kind)


@click.command()
@_valued("--out", "DIR", "The folder to write to, or - for standard output.", _OUT)
@edition_option
@spec_option
@click.option(
    "--format",
    type=click.Choice(list(SUFFIXES), case_sensitive=False),
    default="json",
    show_default=True,
    help="table is CSV: legal moves on a grid, and their result.",
)
@_valued("--dialect", "FILE|NAME", "Write a table's rows with your columns, boards and results.")
@click.option(
    "--rule",
    "--mistake",
    multiple=True,
    metavar="ID",
    help="Only this rule's or mistake's cases. Repeat it for either; A+B is both.",
)
@click.option(
    "--level",
    type=click.Choice(["play", "guard"]),
    default="guard",
    help="play has only legal actions; guard, the default, illegal ones too.",
)
@list_option("--option", "pins", "NAME=VALUE", "Pin an option.")
@click.option("--without", multiple=True, type=click.Choice(_FEATURES), help="Avoid a feature.")
@click.option("--plain", is_flag=True, help="No features, and default options unless pinned.")
@click.option("--unfinished", is_flag=True, help="Only games in which nobody has won or drawn.")
@_valued("--length", "MIN-MAX", "The actions in a game, as in 8-14, 30-, -6 or 8.")
@_valued("--size", "KB", f"The most for an edition, as JSON.  [default: {MAX_BYTES // 1000}]", _KB)
@seed_option
@click.option(
    "--situation",
    multiple=True,
    metavar="NAME",
    help="Write games that end in this situation. Repeat it for either; A+B is both.",
)
@_valued("--count", "N", f"How many for an edition.  [default: {USUAL_COUNT} of a situation]", _N)
@click.option("--list-situations", is_flag=True, help="Name each edition's situations.")
@_valued(
    "--board",
    "FILE",
    "Find a game that reaches the grid drawn in FILE (- for standard input).",
    _BOARD,
)
@_valued("--moves", "TEXT", "Start from this game, as in 4453 or 'd d e c'.")
@click.option(
    "--next", is_flag=True, help="With --board or --moves: each next action, legal or not."
)
@_valued("--name", "NAME", "Call the files EDITION.NAME.")
@click.option(
    "--replace", is_flag=True, help="Pick afresh, in place of the folder's set of this name."
)
@_valued(
    "--manifest",
    "PATH",
    "Write the sets of this folder or manifest again, with the same games.",
    _PATH,
)
@_valued("--top-up", "N", "Add N new games to each set.", _N)
def flag_declarations() -> None:
    """Hold the flags' declarations, which `fixtures.command` takes as its `params`."""


def refuse_clashes(flags: FixtureFlags, context: click.Context) -> None:
    """Refuse flags that do not go together."""
    for flag in context.command.params:
        is_given = context.get_parameter_source(flag.name or "") is not ParameterSource.DEFAULT
        if flags.manifest and is_given and flag.name not in _WITH_MANIFEST:
            hint = "The manifest says what each set holds."
            raise InputError(f"{flag.opts[0]} does not go with --manifest", hint)
    if flags.board and flags.moves is not None:
        raise InputError("--moves does not go with --board", "Leave one out.")
    if flags.top_up and flags.replace:
        raise InputError("--top-up does not go with --replace", "Leave one out.")
    if flags.top_up and not (flags.folder or flags.manifest):
        raise InputError("there is no set to top up", "Name its folder with --manifest DIR.")
    if flags.next and not flags.has_position:
        raise InputError("--next needs a position", "Give --board FILE or --moves TEXT.")
    if flags.name is not None and not _NAME.fullmatch(flags.name):
        hint = "Start with a letter, and use letters, digits and hyphens."
        raise InputError(f"{shown(flags.name, 60)} cannot be part of a file's name", hint)


def selection_of(
    flags: FixtureFlags, editions: Sequence[Edition], dialect: Dialect | None
) -> Selection:
    """Make the selection that the flags ask for, and refuse a rule that no edition has."""
    rules = _parse_choices(flags.rule)
    for choice in rules:
        rule_ids(choice.split(AND), editions)
    shortest, longest = (0, None) if flags.length is None else _parse_lengths(flags.length)
    return Selection(
        level=flags.level,
        pins=dict(sorted(dict(parse_option(pin, editions) for pin in flags.pins).items())),
        # A program that has a dialect has none of our options.
        plain=flags.plain or flags.dialect is not None,
        without=tuple(sorted(set(flags.without))),
        table=flags.format == "table" or flags.dialect is not None,
        refusals=tuple(sorted(dialect.table.refusals)) if dialect else (),
        rules=rules,
        unfinished=flags.unfinished,
        shortest=shortest,
        longest=longest,
        situation=OR.join(_parse_choices(flags.situation)) or None,
        next=flags.next,
        seed=flags.seed,
        count=flags.count,
        most_bytes=flags.size and flags.size * 1000,
    )


def _parse_choices(values: Sequence[str]) -> tuple[str, ...]:
    """Return a repeatable flag's values, split at commas, sorted and without duplicates."""
    return tuple(sorted(set(OR.join(values).replace(" ", "").split(OR)))) if values else ()


def _parse_lengths(text: str) -> tuple[int, int | None]:
    """Parse --length as the fewest actions, and the most or None."""
    if found := re.fullmatch(r"([0-9]{0,6})(-|\.\.|:|$)([0-9]{0,6})", text.strip()):
        least, dash, most = found.groups()
        if least and not dash:
            return int(least), int(least)
        if least and not most:
            return int(least), None
        if most and int(least or 0) <= int(most):
            return int(least or 0), int(most)
    hint = "Write it as in 8-14, 30-, -6 or 8, the lesser number first."
    raise InputError(f"{shown(text, 40)} is not a range of lengths", hint)
