"""This is `--as console`, which probes a game in a terminal and makes a target of it."""

import re
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from c4conformance.case import Case
from c4conformance.search.plan import Profile
from c4conformance.store.dialect import BoardDialect, Dialect, spelling
from c4conformance.store.dialect_files import dialect_text
from c4conformance.subjects.drivers.console import playing
from c4conformance.subjects.drivers.console.grid import key
from c4conformance.subjects.drivers.console.layout_finder import find_layout, probe_menu
from c4conformance.subjects.drivers.console.run import Inputs, probe, probe_all
from c4conformance.subjects.drivers.console.terminal import Command
from c4conformance.subjects.drivers.program import Program, greeting
from c4conformance.subjects.drivers.slow import short_controls, short_plans
from c4conformance.subjects.engines.connection import CheckTarget, EngineError
from c4conformance.subjects.engines.driver import DriverTraits, UnsettledError
from c4conformance.subjects.scratch import Scratch
from c4conformance.subjects.surfaces import games, surface
from c4conformance.subjects.surfaces.driver import SurfaceGame
from c4conformance.subjects.surfaces.learning import WinOrLossError, learn
from c4conformance.subjects.surfaces.words import Words, shape
from c4conformance.text import listed, printable, shown
from c4reference.errors import InputError

RULES = surface.RULES

_STEPS: dict[Profile, int] = {"quick": 1_500, "standard": 6_000, "thorough": 40_000}
"""This is each profile's budget of steps. `standard` can play every line of the classic grid."""
_CONTROL_STEPS = 1_500
_REQUEST_COST = 100
"""A move costs this many of an engine's replies: it takes milliseconds, and not microseconds."""
_RULES_OF_REFUSALS = {"drop.full-column", "drop.bad-column", "protocol.refusal", "program.forfeit"}
_COMMAND_WORD = r"(?:quit|exit|end|stop|leave|undo|save|resign|forfeit|help|hint|menu|restart|give)"
_WIN_OR_LOSS = 'A list of words that say who has won. If they say who has lost, rename it "loss".'
_TIMED = "The system could not say when it waited for input, so that was judged by silence."
_ONE_KEY = "It reads one character of a line, so no column was typed that takes two, such as -1."
_ALL_LEGAL = "It asks for a row or a player, or its questions look alike, so no move was illegal."
_NO_ANSWER = "No answer started a second game, so none was played. Give one under console.again."


def drive(program: Program) -> CheckTarget:
    """Probe a console game. Raises InputError if it cannot be started, or cannot be read."""
    if sys.platform == "win32":
        raise InputError("--as console needs a pseudo-terminal", "On Windows, run it under WSL.")
    command = Command(program.argv(), program.timeouts, program.scratch)
    try:
        return _ConsoleGame(program, command).target()
    except UnsettledError as error:
        if isinstance(error, WinOrLossError):
            given = Dialect(console=program.dialect.console)
            error.dialect = dialect_text(given, {("console", "win"): _WIN_OR_LOSS})
        error.hint = _saved_game_hint(program.scratch) + error.hint
        raise


def _saved_game_hint(scratch: Scratch) -> str:
    """Return a hint that names any files from which the program may be resuming a saved game."""
    saves = scratch.collect_changed_files()
    for path in scratch.listing.files:
        is_data = path.suffix in ("", ".txt", ".json", ".dat", ".sav", ".pkl", ".csv", ".bin")
        if is_data and "save" in path.name.lower():
            saves.add(path)
    if not saves:
        return ""
    names = listed([str(path) for path in sorted(saves)[:3]], "or")
    return f"The program may be resuming a saved game from {names}: if so, move that away. "


class _ConsoleGame(SurfaceGame):
    """This is a console game under test, with all that its probes have settled."""

    def __init__(self, program: Program, command: Command) -> None:
        super().__init__(program)
        if all(game.is_drawn for game in self.probe_games):
            hint = "Give a smaller --option line."
            raise InputError("no line of that length fits the grid", hint)
        self.command = command
        self.dialect = program.dialect.console
        self._find_board()
        self._learn_words()
        self._find_second_game()

    def _find_board(self) -> None:
        """Get past the menu, and find how to type a column and how to read a board."""
        move = tuple(map(str, self.dialect.move)) or ("{column}",)
        if not any("{column}" in line for line in move):
            hint = 'Put it in quotes, as in move: ["drop", "{column}"].'
            raise InputError("the dialect's move has no {column}", hint)
        first_row = 0 if self.program.dialect.columns_from == 0 else 1
        rows = range(first_row, first_row + self.size.rows)
        inputs = Inputs(self.command, tuple(map(str, self.dialect.answers)), move, rows)
        self.menu = probe_menu(inputs)
        self.layout, self.finder = find_layout(inputs, self.program.dialect, self.size, self.menu)

        is_blind = False
        if len(move) > 1:
            run = probe(self.finder.inputs, self.layout.keys([1]))
            is_blind = not run.error and run.has_identical_prompts
        self.inputs = replace(self.finder.inputs, is_blind=is_blind)
        self.takes_illegal_moves = not (inputs.asks_for_row or inputs.asks_for_player or is_blind)

    def _learn_words(self) -> None:
        """Play the probe games, a key of two characters, and some illegal moves."""
        layout = self.layout
        empty = layout.grid.marks.empty
        illegal_games = [(0,) * (self.size.rows + 1), (0, self.size.columns)]
        if not self.takes_illegal_moves:
            illegal_games = []
        keys = [[f"{key(layout.base, 1)}9"]]
        keys += [layout.keys((*game.columns, game.extra_column)) for game in self.probe_games]
        # Column 1 is played twice after each illegal move, in case the first try only ends a pause.
        keys += [layout.keys((*columns, 1, 1)) for columns in illegal_games]
        two_key_views, *views = (layout.views(run.moves) for run in probe_all(self.inputs, keys))

        opening = layout.views(self.finder.opening)
        prompts = {"", *(shape(view.prompt) for view in opening)}
        refusals, pauses = [], set(self.inputs.pauses)
        for columns, played in zip(illegal_games, views[len(self.probe_games) :], strict=True):
            after = played[len(columns) :]
            if len(after) > 1 and after[-1].has_disc(0, empty) and after[-1].has_disc(1, empty):
                refusals.append(after[0])
                if not after[1].has_disc(1, empty) and shape(after[0].prompt) not in prompts:
                    pauses.add(shape(after[0].prompt))

        given = self.dialect
        words = Words(win=given.win, loss=given.loss, draw=given.draw, refusal=given.refusal)
        questions = [reply.prompt for reply in self.menu[: len(self.inputs.answers)]]
        answers = list(zip(questions, self.inputs.answers, strict=False))
        endings = dict(zip(self.probe_games, views, strict=False))
        midgame = [view for view in opening if not view.exit]  # A buggy game may exit this early.
        self.conventions = learn(layout.grid.marks, words, midgame, endings, refusals, answers)
        self.setup = playing.ConsoleSetup(
            inputs=replace(self.inputs, pauses=frozenset(pauses)),
            layout=layout,
            words=self.conventions.words,
            menu_prompts=tuple(map(shape, questions)),
            reads_one_key=any(view.has_disc(1, empty) for view in two_key_views[1:]),
            reserved_keys=frozenset(self._reserved_keys()),
        )

    def _reserved_keys(self) -> Iterator[str]:
        """Yield the keys off the grid that the game reserves, as in "0 to quit" or "Undo: 9"."""
        views = self.layout.views([*self.menu, *self.finder.opening])
        lines = {line for view in views for line in view.text}
        for text in self.layout.keys([*range(-9, 0), *range(self.size.columns, 100)]):
            alone = rf"(?<![\w-]){re.escape(text)}(?![\w-])"
            key_first = rf"{alone}\W*(?:\w+ ){{0,2}}{_COMMAND_WORD}"
            key_last = rf"{_COMMAND_WORD}\W+(?:[a-z]+\W+){{0,3}}{alone}(?!\W*(?:to|and) \d)"
            for line in lines:
                if text in line and re.search(f"{key_first}|{key_last}", line, re.IGNORECASE):
                    yield text

    def _find_second_game(self) -> None:
        """Find the lines that ask for another game, unless the dialect gives them."""
        preludes = games.prelude_games(self.scope)
        again = None
        self.has_unknown_offer = False
        if self.dialect.again is not None:
            again = tuple(map(str, self.dialect.again))
        elif preludes:
            try:
                again = playing.find_play_again_lines(self.setup, preludes[0])
            except (EngineError, playing.UnknownOfferError):
                self.has_unknown_offer = True
        if again is not None:
            self.setup, self.preludes = replace(self.setup, again=again), preludes

    def target(self) -> CheckTarget:
        rules = self.checkable_rules()
        if not self.takes_illegal_moves:
            rules -= _RULES_OF_REFUSALS
        if self.inputs.asks_for_row:
            rules.remove("drop.gravity")
        if self.inputs.asks_for_player:
            rules.remove("turn.alternate")
        warnings = list(self._bad_text_warnings())
        driver = DriverTraits(
            kind=self.program.kind,
            rules=frozenset(rules),
            untested_reason="the screen of a console game does not show it",
            conventions=tuple(self._describe()),
            dialect=self._settled_dialect(),
            limits=tuple(self._limits()),
            level="guard" if self.takes_illegal_moves else "play",
            hints=self._hints,
            warnings=lambda: warnings,
            request_cost=_REQUEST_COST,
            plan=short_plans(_STEPS, self.extra_games),
            controls=short_controls(_CONTROL_STEPS),
        )
        name = shlex.join(Path(word).name or word for word in self.program.command)
        return self.program.target(
            lambda: self.subject_on(playing.ConsoleSurface(self.setup)),
            greeting(name, self.edition, self.options),
            driver,
            at_once=self.command.at_once,
            memory=self.memory(self.conventions.has_one_starter),
        )

    def _bad_text_warnings(self) -> Iterator[str]:
        """Yield a warning if the game crashes or hangs on text, or on an empty line."""
        inputs_by_cause: dict[str, list[str]] = {}
        for text, name in (("zzz", "text"), ("", "Enter alone")):
            run = probe(self.setup.inputs, [text])
            if run.error or run.replies[-1].has_crashed:
                cause = run.error.cause if run.error else "the program crashed"
                inputs_by_cause.setdefault(cause, []).append(name)
        for cause, names in inputs_by_cause.items():
            yield (
                f"When {listed(names, 'or')} was typed in place of a column, {printable(cause)}. "
                "That breaks no rule, but a game should ask again."
            )

    def _settled_dialect(self) -> Dialect:
        base, words = self.layout.base, self.conventions.words
        board = self.layout.board_dialect()
        if len(set(map(spelling, board.marks))) < len(board.marks):  # Dialects ignore case: o is O.
            board = BoardDialect(board.order)
        console = replace(self.dialect, win=words.win, draw=words.draw, again=self.setup.again)
        if isinstance(base, int):
            return Dialect(columns_from=base, board=board, console=console)
        return Dialect(board=board, console=replace(console, letters_from=base))

    def _describe(self) -> Iterator[str]:
        yield from self.conventions.describe()
        base, grid = self.layout.base, self.layout.grid
        yield (
            f"Columns are typed as {base} to {key(base, grid.columns - 1)}. "
            f"The board is printed {'top' if grid.up < 0 else 'bottom'} row first, "
            f"with {shown(str(grid.marks.empty))} for an empty space."
        )
        if self.setup.again:
            yield f"Another game is asked for with {listed(list(map(shown, self.setup.again)))}."
        if self.command.is_timed:
            yield _TIMED

    def _limits(self) -> Iterator[str]:
        if self.setup.reads_one_key:
            yield _ONE_KEY
        if keys := listed(sorted(self.setup.reserved_keys), "or"):
            yield f"It has a use of its own for {keys}, which was not tried as a column."
        if not self.takes_illegal_moves:
            yield _ALL_LEGAL
        if self.has_unknown_offer:
            yield _NO_ANSWER

    def _hints(self, case: Case) -> Iterator[str]:
        if typed := " ".join(filter(None, map(self.setup.key, games.columns_of(case.actions)))):
            when = ", after the menu" if self.inputs.answers else ""
            what = "these" if len(self.inputs.move) == 1 else "these columns"
            yield f"To see it in the program{when}, enter {what} one by one: {typed}"
