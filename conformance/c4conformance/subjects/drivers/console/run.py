"""This module types at a console game: through its menu, its pauses and each move's prompts."""

import re
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from msgspec import Struct

from c4conformance.subjects.drivers.console.screen import Page, plain, text_of
from c4conformance.subjects.drivers.console.terminal import Command
from c4conformance.subjects.engines.connection import EngineError
from c4conformance.subjects.surfaces.words import PLAY_AGAIN, shape

_PAUSE = re.compile(
    r"(?:press|hit)\W+(?:enter|return|any key|a key)\W+(?:key )?to (?:continue|start|begin|try|re)",
    re.IGNORECASE,
)
"""This matches a prompt such as "Press Enter to continue"."""
TRACEBACK = re.compile(
    r"Traceback \(most|Exception in thread|Unhandled exception|panicked at|^panic: |^\w*Error\b.*:"
    r"|^terminate called|^(?:file://)?/\S+:\d+$"
)
"""This matches the first line of a crash's report, in the common languages."""
_PLACEHOLDER = re.compile(r"\{(column|row|height|[^{}|]*\|[^{}|]*)\}")
"""This finds a placeholder. The last form, as in `{X|O}`, has the text for each player in turn."""


class Reply(Struct, frozen=True):
    """A reply is the program's output after one answer to its menu, or after one move."""

    typed: str
    page: Page
    status: int | None
    """This is the exit status, or None while the program runs."""

    @property
    def has_crashed(self) -> bool:
        """Say whether a signal or a traceback ended it. A `void main` may exit with any status."""
        if not self.status:
            return False
        return self.status < 0 or any(TRACEBACK.search(plain(line)) for line in self.page)

    @property
    def prompt(self) -> str:
        return _last_text_line(self.page)


def _last_text_line(page: Page) -> str:
    return next(filter(None, map(plain, reversed(page))), "")


def transcript(replies: Iterable[Reply]) -> str:
    """Return what was typed and the end of each page, to quote in an error."""
    lines = []
    for reply in replies:
        if reply.typed:
            lines.append(f"[typed: {reply.typed}]")
        lines += text_of(reply.page).splitlines()[-24:]
    return "\n".join(lines)


class Inputs(Struct, frozen=True):
    """The inputs say how to start a game and what to type at it, apart from the columns."""

    command: Command
    answers: tuple[str, ...]
    """These are the lines to type at the menu."""
    move: tuple[str, ...]
    """These are the lines to type for each move, with placeholders: ("drop", "{column}")."""
    rows: range
    """These are the numbers of the rows, for a game that asks for one."""
    pauses: frozenset[str] = frozenset()
    """These are the shapes of prompts that wait for Enter, besides those that `_PAUSE` matches."""
    is_blind: bool = True
    """This is true if all of a move's lines are typed whatever the prompt, as they must be if its
    prompts look alike. The game cannot then be followed after a refusal."""

    @property
    def asks_for_row(self) -> bool:
        return any("{row}" in line or "{height}" in line for line in self.move)

    @property
    def asks_for_player(self) -> bool:
        return any("|" in name for line in self.move for name in _PLACEHOLDER.findall(line))


class ConsoleRun:
    """A console run is one process of a game. Its methods raise EngineError if the program hangs.

    A move's fixed lines are typed early, so each reply ends at the prompt for a column.
    """

    def __init__(self, inputs: Inputs) -> None:
        self.inputs = inputs
        indexes = [index for index, line in enumerate(inputs.move) if _PLACEHOLDER.search(line)]
        self.lines_before = inputs.move[: indexes[0]]
        self.variable_lines = inputs.move[indexes[0] : indexes[-1] + 1]
        """These lines of a move have its placeholders. Those before and after them are fixed."""
        self.lines_after = inputs.move[indexes[-1] + 1 :]
        self.terminal = inputs.command.start()
        self.error: EngineError | None = None
        """This is the hang that ended a probe, if one did."""
        self.replies: list[Reply] = []
        """This holds the opening, and one reply for each answer to the menu and each move."""
        self.keys: list[str] = []
        self.column_prompts: set[str] = set()
        self.line_for_prompt: dict[str, str] = {}

    def close(self) -> None:
        self.terminal.close()

    @property
    def has_exited(self) -> bool:
        return self.terminal.status is not None

    @property
    def moves(self) -> list[Reply]:
        """Return the reply that ended the menu, and then the reply to each move."""
        return self.replies[len(self.inputs.answers) :]

    def play(self, keys: Iterable[str] = ()) -> Reply:
        """Answer the menu, make these moves while the program runs, and return the last reply."""
        self._record("", self.terminal.opening(), self.inputs.answers[:1])
        self.finish_menu(self.inputs.answers)
        for key in keys:
            if not self.has_exited:
                self.move(key)
        return self.replies[-1]

    def finish_menu(self, answers: Sequence[str]) -> Reply:
        """Type these answers, and then any fixed lines that come before the first column."""
        self.keys = []
        for number, answer in enumerate(answers):
            if not self.has_exited:
                self._record(answer, self.terminal.enter(answer), answers[number + 1 : number + 2])
        last = self.replies.pop()
        return self._record(last.typed, self._type_fixed(last.page, self.lines_before), [""])

    def enter(self, line: str) -> Reply:
        return self._record(line, self.terminal.enter(line))

    def move(self, key: str) -> Reply:
        """Make a move in the column that has this key."""
        self.column_prompts.add(shape(self.replies[-1].prompt))
        rows = self.inputs.rows
        height = min(self.keys.count(key), len(rows) - 1)
        values = {"column": key, "height": str(rows[height]), "row": str(rows[-1 - height])}
        mover = len(self.keys) % 2
        self.keys.append(key)

        def fill_in(placeholder: re.Match[str]) -> str:
            name = placeholder[1]
            return values[name] if name in values else name.split("|")[mover]

        page: Page = ()
        for line in self.variable_lines:
            if not self.has_exited:
                page += self.terminal.enter(_PLACEHOLDER.sub(fill_in, line))
        if self.lines_after[:1] != ("",):
            page = self._skip_pause(page)
        page = self._type_fixed(page, self.lines_after + self.lines_before)
        return self._record(key, page, [""])

    @property
    def has_identical_prompts(self) -> bool:
        """Say whether the prompt for a column has the same shape as another prompt of a move."""
        return not self.column_prompts.isdisjoint(self.line_for_prompt)

    def _type_fixed(self, page: Page, lines: Sequence[str]) -> Page:
        """Type a move's fixed lines. After a refusal, the game may skip some or all of them."""
        for line in lines:
            prompt = _last_text_line(page)
            if self.has_exited or PLAY_AGAIN.search(prompt):
                break
            if self.inputs.is_blind:
                self.line_for_prompt[shape(prompt)] = line
            elif shape(prompt) in self.column_prompts:
                break
            else:
                line = self.line_for_prompt.setdefault(shape(prompt), line)
            page = self._skip_pause(page + self.terminal.enter(line))
        return page

    def _skip_pause(self, page: Page) -> Page:
        prompt = _last_text_line(page)
        is_common_pause = _PAUSE.search(prompt) and "column" not in prompt.lower()
        if not self.has_exited and (is_common_pause or shape(prompt) in self.inputs.pauses):
            return page + self.terminal.enter("")
        return page

    def _record(self, typed: str, page: Page, next_lines: Sequence[str] = ()) -> Reply:
        if list(next_lines) != [""]:  # If the next line is empty, typing it will end any pause.
            page = self._skip_pause(page)
        self.replies.append(Reply(typed, page, self.terminal.status))
        return self.replies[-1]


def probe(inputs: Inputs, keys: Iterable[str]) -> ConsoleRun:
    """Play some moves in a new process, until any hang or exit, and return the finished run."""
    with closing(ConsoleRun(inputs)) as run:
        try:
            run.play(keys)
        except EngineError as error:
            run.error = error
    return run


def probe_all(inputs: Inputs, games: Iterable[list[str]]) -> list[ConsoleRun]:
    """Probe several games side by side."""
    with ThreadPoolExecutor(inputs.command.at_once) as pool:
        try:
            return list(pool.map(lambda keys: probe(inputs, keys), games))
        except BaseException:
            inputs.command.scratch.close()  # Otherwise the pool would wait for the rest.
            raise
