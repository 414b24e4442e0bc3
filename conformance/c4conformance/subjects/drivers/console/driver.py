"""This is `--as console`, which probes a game in a terminal and makes a target of it."""

import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from c4conformance.case import Case
from c4conformance.scope import Scope, Script
from c4conformance.search.plan import Profile
from c4conformance.store.dialect import BoardDialect, Dialect, spelling
from c4conformance.subjects.drivers.console.layout import key
from c4conformance.subjects.drivers.console.playing import ConsoleSurface, Setup
from c4conformance.subjects.drivers.console.probing import Findings, settle, text_warnings
from c4conformance.subjects.drivers.console.survey import Size
from c4conformance.subjects.drivers.console.terminal import Command
from c4conformance.subjects.drivers.program import Program, greeting, scope_of
from c4conformance.subjects.drivers.slow import short_controls, short_plans
from c4conformance.subjects.engines.connection import Target
from c4conformance.subjects.engines.driver import Driver, UnsettledError
from c4conformance.subjects.subject import Memory
from c4conformance.subjects.surfaces import surface
from c4conformance.subjects.surfaces.games import as_actions, sequel_scripts, wrap_scripts
from c4conformance.subjects.surfaces.reading import SurfaceSubject
from c4conformance.text import listed, shown
from c4reference.actions import Drop
from c4reference.errors import InputError
from c4reference.game import start

RULES = surface.RULES

_STEPS: dict[Profile, int] = {"quick": 1_500, "standard": 6_000, "thorough": 40_000}
"""`standard` has room for every line of the classic grid."""
_CONTROL_STEPS = 1_500
_REQUEST_COST = 100
"""A move costs this many of an engine's replies: it takes milliseconds, and not microseconds."""
_RULES_OF_REFUSALS = {"drop.full-column", "drop.bad-column", "protocol.refusal", "program.forfeit"}


def drive(program: Program) -> Target:
    """Probe a console game. Raises InputError if it cannot be started, or cannot be read."""
    if sys.platform == "win32":
        raise InputError("--as console needs a pseudo-terminal", "On Windows, run it under WSL.")
    command = Command(program.words_to_run(), program.timeouts, program.scratch)
    try:
        return _target(program, command)
    except BaseException as error:
        if isinstance(error, UnsettledError):
            error.hint = f"{_about_saves(program)}{error.hint}"
        command.stop()
        raise


def _about_saves(program: Program) -> str:
    """Return a sentence about any file of the user's that may hold a game for the program."""
    saves = program.scratch.changed_files()
    for path in program.scratch.listing.files:
        is_data = path.suffix in ("", ".txt", ".json", ".dat", ".sav", ".pkl", ".csv", ".bin")
        if is_data and "save" in path.name.lower():
            saves.add(path)
    if not saves:
        return ""
    names = listed([str(path) for path in sorted(saves)[:3]], "or")
    return f"The program may be resuming a saved game from {names}: if so, move that away. "


def _target(program: Program, command: Command) -> Target:
    edition, options = program.game()
    opening = start(edition, **options)
    size = Size(opening.game.layout.columns, opening.game.layout.rows)
    found = settle(command, program.dialect, scope_of(edition, options), size)
    setup, conventions = found.setup, found.conventions
    warnings = list(text_warnings(command, setup.inputs))

    def extra_games(scope: Scope) -> list[Script]:
        sequels = sequel_scripts(scope, found.preludes, found.games) if found.preludes else []
        return sequels + wrap_scripts(scope)

    driver = Driver(
        kind=program.kind,
        rules=_own_rules(found),
        not_its_work="the screen of a console game does not show it",
        conventions=tuple(_describe(found, command)),
        dialect=_dialect(found, program.dialect),
        limits=tuple(_limits(found)),
        level="guard" if found.takes_illegal_moves else "play",
        hints=lambda case: _how_to_see(case, setup),
        warnings=lambda: warnings,
        request_cost=_REQUEST_COST,
        plan=short_plans(_STEPS, extra_games),
        controls=short_controls(_CONTROL_STEPS),
    )
    name = shlex.join(Path(word).name or word for word in program.command)
    preludes = frozenset(map(as_actions, found.preludes))
    return program.target(
        lambda: SurfaceSubject(ConsoleSurface(command, setup), conventions, opening),
        greeting(name, edition, options),
        driver,
        at_once=command.at_once,
        memory=Memory(conventions.has_one_starter, preludes),
        clean_up=command.stop,
    )


def _own_rules(found: Findings) -> frozenset[str]:
    rules = found.conventions.rules
    if found.preludes:
        rules |= {"protocol.new-game"}
    if not found.takes_illegal_moves:
        rules -= _RULES_OF_REFUSALS
    if found.setup.inputs.names_row:
        rules -= {"drop.gravity"}
    if found.setup.inputs.names_player:
        rules -= {"turn.alternate"}
    return rules


def _dialect(found: Findings, given: Dialect) -> Dialect:
    """Return what was settled, as a dialect that can be saved."""
    layout, words = found.setup.layout, found.conventions.words
    board = layout.board_dialect()
    if len(set(map(spelling, board.marks))) < len(board.marks):  # A dialect takes o for O.
        board = BoardDialect(board.order)
    console = replace(given.console, win=words.win, draw=words.draw, again=found.setup.again)
    if isinstance(layout.base, int):
        return Dialect(columns_from=layout.base, board=board, console=console)
    return Dialect(board=board, console=replace(console, letters_from=layout.base))


def _describe(found: Findings, command: Command) -> Iterator[str]:
    yield from found.conventions.describe()
    layout = found.setup.layout
    first_row = "top" if layout.grid.up < 0 else "bottom"
    yield (
        f"Columns are typed as {layout.base} to {key(layout.base, layout.grid.columns - 1)}. "
        f"The board is printed {first_row} row first, "
        f"with {shown(str(layout.grid.marks.empty))} for an empty space."
    )
    if found.setup.again:
        yield f"Another game is asked for with {listed([shown(n) for n in found.setup.again])}."
    if command.is_timed:
        yield "The system could not say when it waited for input, so that was judged by silence."


def _limits(found: Findings) -> Iterator[str]:
    if found.setup.reads_one_key:
        yield "It reads one character of a line, so no column was typed that takes two, such as -1."
    if found.setup.commands:
        keys = listed(sorted(found.setup.commands), "or")
        yield f"It has a use of its own for {keys}, which was not tried as a column."
    if not found.takes_illegal_moves:
        yield "It asks for a row or a player, or its questions look alike, so no move was illegal."
    if found.has_unknown_offer:
        yield "No answer started a second game, so none was played. Give one under console.again."


def _how_to_see(case: Case, setup: Setup) -> Iterator[str]:
    keys = [setup.key(action.column) for action in case.actions if isinstance(action, Drop)]
    typed = " ".join(filter(None, keys))
    if typed:
        when = ", after the menu" if setup.inputs.answers else ""
        what = "these" if len(setup.inputs.move) == 1 else "these columns"
        yield f"To see it in the program{when}, enter {what} one by one: {typed}"
