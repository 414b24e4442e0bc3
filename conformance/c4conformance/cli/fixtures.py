"""The command `c4spec fixtures` writes test cases for a tester's own test runner."""

import io
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from c4conformance.case import Case, find_edition, write_case
from c4conformance.cli.fixtures_flags import (
    FixtureFlags,
    flag_declarations,
    refuse_clashes,
    selection_of,
)
from c4conformance.cli.fixtures_output import Delivery, recipes_of
from c4conformance.cli.streams import Verdict
from c4conformance.families import family_of
from c4conformance.present.drawing.picture import Picture
from c4conformance.present.drawing.text import as_text as draw
from c4conformance.present.reports.console import console, say, show
from c4conformance.scope import script_of
from c4conformance.search.reach import NoGame
from c4conformance.search.situations import situations_of
from c4conformance.store.boards import MAX_DRAWING_BYTES
from c4conformance.store.dialect import Dialect
from c4conformance.store.dialect_files import read_dialect
from c4conformance.store.fixtures import positions
from c4conformance.store.fixtures.encodings import SUFFIXES
from c4conformance.store.fixtures.folder import MANIFEST, Recipe, check_folder, read_manifest
from c4conformance.store.fixtures.loading import stored_edition
from c4conformance.store.fixtures.making import describe, digest
from c4conformance.store.fixtures.selection import AND, OR, Selection
from c4conformance.store.fixtures.table import for_tables
from c4conformance.text import listed, printable
from c4reference.edition import Edition
from c4reference.errors import InputError, closest
from c4reference.files import as_text, read_text
from c4reference.game import start
from c4reference.protocol.fields import view
from c4reference.spec.loader import edition_names as shipped_names
from c4reference.spec.loader import load_editions

_EXIT_UNREACHABLE = 1
_EXIT_UNDECIDED = 2


@click.command("fixtures", params=flag_declarations.params)
@click.pass_context
def command(context: click.Context, /, **values: Any) -> None:
    """Write test cases, with the expected outcome of every action, for your own test runner.

    With --board or --moves, exits 1 if no game reaches the position, and 2 if the search could
    not tell.
    """
    flags = FixtureFlags(**values)
    refuse_clashes(flags, context)
    known = load_editions(flags.specs)
    chosen = [find_edition(name, known) for name in dict.fromkeys(flags.edition_names)]
    if flags.manifest:
        _write_again(flags, flags.manifest, known)
        return
    if flags.has_position and not chosen:
        custom = [known[name] for name in known if name not in shipped_names()]
        chosen = custom[-1:] or [known["classic"]]
    dialect = None if flags.dialect is None else for_tables(read_dialect(flags.dialect))
    selection = selection_of(flags, chosen or list(known.values()), dialect)
    editions = _suitable(chosen or list(known.values()), selection, are_named=bool(chosen))
    if flags.list_situations:
        for edition in editions:
            say(console(), edition.name, "bold")
            for situation in situations_of(edition, selection.for_edition(edition).pins).values():
                say(console(), situation.text, label=f"{situation.name:<22}", indent=2)
        return
    position = None
    if flags.has_position:
        position = _find_position(flags, editions, selection, dialect)
        selection = replace(selection, position=write_case(position))
        if not (selection.extends_position or flags.out):
            return
    suffix = _name_suffix(flags, selection, position)
    recipes = []
    for edition in editions:
        name, own_selection = edition.name + suffix, selection.for_edition(edition)
        recipes.append(Recipe(name, edition.name, flags.format, dialect, own_selection))
    Delivery(flags, known).write_sets(recipes)


def _name_suffix(flags: FixtureFlags, selection: Selection, position: Case | None) -> str:
    """Return what follows the edition in a set's name, as in `.draw.json`."""
    words = [""]
    if position:
        kind = "board" if flags.board else "moves"
        if selection.extends_position:
            kind = "from"
        words.append(f"{kind}-{digest(position)}")
    if selection.situation:
        words.append(selection.situation.replace(AND, "-and-").replace(OR, "-or-")[:120])
    if selection.next:
        words.append("next")
    if flags.name:
        words = ["", flags.name]
    return ".".join(words) + SUFFIXES[flags.format]


def _suitable(editions: list[Edition], selection: Selection, are_named: bool) -> list[Edition]:
    """Keep the editions that can meet the selection. Raise if one that the user named cannot."""
    pins = selection.pins
    if are_named:
        for edition in editions:
            edition.complete(selection.for_edition(edition).pins)  # This refuses a wrong value.
    else:
        for name, value in pins.items():
            editions = [e for e in editions if name in e.options and e.options[name].allows(value)]
        if not editions:
            cause = f"no edition has all of {listed(list(pins))}"
            raise InputError(cause, "Name one with --edition.")
    if selection.table:
        grids = [e for e in editions if family_of(start(e).game.settings).game_fits_a_table_row]
        if not grids or (are_named and grids != editions):
            other = next(edition for edition in editions if edition not in grids)
            cause = f"a table is for grid editions, and {other.name} is not one"
            raise InputError(cause, "Choose another --format, with no --dialect.")
        editions = grids
    if selection.situation:
        editions = _with_situations(editions, selection, are_named)
    if selection.rules and not are_named:
        editions = [edition for edition in editions if selection.rule_choices(edition)] or editions
    return editions


def _with_situations(
    editions: list[Edition], selection: Selection, are_named: bool
) -> list[Edition]:
    """Keep the editions that have one of the situations, and refuse a name that none has."""
    offered = {e: situations_of(e, selection.for_edition(e).pins) for e in editions}
    kept = [edition for edition in editions if selection.for_edition(edition).situations(edition)]
    lacking = [edition for edition in editions if edition not in kept]
    searched = lacking[:1] if lacking and are_named else editions
    known = set().union(*(offered[edition] for edition in searched))
    how_to_list = "List them with --list-situations."
    for name in (selection.situation or "").replace(AND, OR).split(OR):
        if name not in known:
            match = closest(name, sorted(known))
            hint = f"Did you mean {match!r}? " if match else ""
            where = f" in {searched[0].name}" if len(searched) == 1 else ""
            cause = f"there is no situation {printable(name, 80)!r}{where}"
            raise InputError(cause, hint + how_to_list)
    if not kept:
        raise InputError("no edition has all of those situations", how_to_list)
    return kept


def _write_again(flags: FixtureFlags, path: Path, known: Mapping[str, Edition]) -> None:
    """Write a manifest's sets again, with the same games."""
    path = path / MANIFEST if path.is_dir() else path
    manifest = read_manifest(path)
    sets = {file.set: file.edition for file in manifest.files if file.edition}
    sets |= {recipe.set: recipe.edition for recipe in manifest.sets}
    wanted = {name for name in sets if not flags.edition_names or sets[name] in flags.edition_names}
    if not wanted:
        raise InputError("it lists no such set", "Check the path, and --edition.", str(path))
    for name in wanted:
        stored_edition(sets[name], known)  # This raises if the edition is unknown.
    recipes = list(recipes_of(manifest, path.parent, known, wanted).values())
    for recipe in recipes:
        if flags.top_up and recipe.selection is None:
            hint = "Run the command that wrote it, with --top-up added."
            raise InputError(f"it does not say how {recipe.set} was selected", hint, str(path))
    Delivery(replace(flags, out=flags.out or f"{path.parent}/"), known).write_sets(recipes)


def _find_position(
    flags: FixtureFlags, editions: Sequence[Edition], selection: Selection, dialect: Dialect | None
) -> Case:
    """Show the game that reaches the position, or exit with the reason why there is none."""
    if len(editions) > 1:
        raise InputError("a position belongs to one edition", "Give --edition once.")
    if flags.folder:
        check_folder(flags.folder)
    edition, out = editions[0], console(stderr=flags.is_piped)
    drawing = flags.board and _read_drawing(flags.board, edition, selection, dialect)
    if drawing:
        if drawing.is_in_dialect:
            say(out, "The board is read in the dialect.")
        found = positions.game_for_board(edition, selection, drawing)
    else:
        first = 1 if dialect is None or dialect.columns_from is None else dialect.columns_from
        found = positions.game_for_moves(edition, selection, flags.moves or "", first)
    if isinstance(found, NoGame):
        if drawing:
            show(out, draw(Picture.of_reply({"board": drawing.rows})))
        if not found.is_proved:
            say(out, f"A game may exist, but {found.reason}.")
            raise Verdict(_EXIT_UNDECIDED)
        verdict = "No game reaches this board" if drawing else "No game has these moves"
        say(out, f"{verdict}: {found.reason}.")
        if drawing and drawing.rows != drawing.rows[::-1]:
            upside_down = replace(drawing, rows=drawing.rows[::-1])
            if isinstance(positions.game_for_board(edition, selection, upside_down), Case):
                fix = "Draw the top row first"
                if upside_down.is_in_dialect:
                    fix = "Check the dialect's order"
                say(out, f"It is legal upside down. {fix}.")
        raise Verdict(_EXIT_UNREACHABLE)
    script = script_of(found)
    show(out, draw(Picture.of_reply(view(script.outcome.state))))
    out.print(write_case(found))
    say(out, describe(script))
    return found


def _read_drawing(
    path: Path, edition: Edition, selection: Selection, dialect: Dialect | None
) -> positions.Drawing:
    """Read the board of --board: in the dialect if it is in that, or else as a drawing."""
    if str(path) == "-":
        data = sys.stdin.buffer.read(MAX_DRAWING_BYTES)
        text, file = as_text(io.BytesIO(data)).read(), "standard input"
    else:
        text, file = read_text(path, MAX_DRAWING_BYTES), str(path)
    in_dialect = dialect and positions.read_in_dialect(text, edition, selection, dialect)
    return in_dialect or positions.read_sized_drawing(text, file)
