"""This module types at a console game: through its menu, its pauses and the questions of a move."""

import re
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from msgspec import Struct

from c4conformance.subjects.drivers.console.screen import Page, plain, text_of
from c4conformance.subjects.drivers.console.terminal import Command
from c4conformance.subjects.engines.connection import EngineError
from c4conformance.subjects.surfaces.words import OFFER, shape

_PAUSE = re.compile(
    r"(?:press|hit)\W+(?:enter|return|any key|a key)\W+(?:key )?to (?:continue|start|begin|try|re)",
    re.IGNORECASE,
)
TRACEBACK = re.compile(
    r"Traceback \(most|Exception in thread|Unhandled exception|panicked at|^panic: |^\w*Error\b.*:"
    r"|^terminate called|^(?:file://)?/\S+:\d+$"
)
"""This matches the first line of a crash's report, in the common languages."""
_PLACEHOLDER = re.compile(r"\{(column|row|height|[^{}|]*\|[^{}|]*)\}")
"""This finds a placeholder. The last form, as in `{X|O}`, has the text for each player in turn."""


class Reply(Struct, frozen=True):
    """A reply is what came of one answer or one move."""

    typed: str
    page: Page
    status: int | None
    """This is the exit status, if the program has exited."""

    @property
    def has_crashed(self) -> bool:
        """A status other than 0 is not enough to tell, since a `void main` leaves any status."""
        if not self.status:
            return False
        return self.status < 0 or any(TRACEBACK.search(plain(line)) for line in self.page)

    @property
    def prompt(self) -> str:
        return _last_line(self.page)


def _last_line(page: Page) -> str:
    """Return a page's last line that is not blank."""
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
    """These are the lines for the menu."""
    move: tuple[str, ...]
    """These are the lines of each move."""
    rows: range
    """These are the numbers of the rows, for a game that asks for one."""
    pauses: frozenset[str] = frozenset()
    """These are the shapes of any lines in uncommon words at which the game waits for Enter."""
    is_blind: bool = True
    """This is true if all of a move's lines are typed whatever is asked, as they must be if its
    questions look alike. The game cannot then be followed after a refusal."""

    @property
    def names_row(self) -> bool:
        return any("{row}" in line or "{height}" in line for line in self.move)

    @property
    def names_player(self) -> bool:
        return any("|" in name for line in self.move for name in _PLACEHOLDER.findall(line))


class ConsoleRun:
    """A console run is one process of a game. Its methods raise EngineError if the program hangs.

    Lines that are the same in every move are typed ahead, so a reply ends where a column is due.
    """

    def __init__(self, inputs: Inputs) -> None:
        self.inputs = inputs
        naming = [number for number, line in enumerate(inputs.move) if _PLACEHOLDER.search(line)]
        self.before = inputs.move[: naming[0]]
        self.naming = inputs.move[naming[0] : naming[-1] + 1]
        """These lines of a move have its placeholders. Those before and after them are fixed."""
        self.after = inputs.move[naming[-1] + 1 :]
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
        """Return what was shown once past the menu, and then for each move."""
        return self.replies[len(self.inputs.answers) :]

    def play(self, keys: Iterable[str] = ()) -> Reply:
        """Answer the menu, make these moves while the program runs, and return the last reply."""
        self._note("", self.terminal.opening(), self.inputs.answers[:1])
        self.finish_menu(self.inputs.answers)
        for key in keys:
            if not self.has_exited:
                self.move(key)
        return self.replies[-1]

    def finish_menu(self, answers: Sequence[str]) -> Reply:
        """Type these answers, and whatever comes before a game's first column."""
        self.keys = []
        for number, answer in enumerate(answers):
            if not self.has_exited:
                self._note(answer, self.terminal.enter(answer), answers[number + 1 : number + 2])
        last = self.replies.pop()
        return self._note(last.typed, self._type_ahead(last.page, self.before), [""])

    def enter(self, line: str) -> Reply:
        return self._note(line, self.terminal.enter(line))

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
        for line in self.naming:
            if not self.has_exited:
                page += self.terminal.enter(_PLACEHOLDER.sub(fill_in, line))
        if self.after[:1] != ("",):
            page = self._past_pause(page)
        return self._note(key, self._type_ahead(page, self.after + self.before), [""])

    @property
    def has_like_questions(self) -> bool:
        """Tell whether the question for a column looks like the other questions of a move."""
        return not self.column_prompts.isdisjoint(self.line_for_prompt)

    def _type_ahead(self, page: Page, lines: Sequence[str]) -> Page:
        """Type a move's fixed lines. After a refusal, the game may skip some or all of them."""
        for line in lines:
            prompt = _last_line(page)
            if self.has_exited or OFFER.search(prompt):
                break
            if self.inputs.is_blind:
                self.line_for_prompt[shape(prompt)] = line
            elif shape(prompt) in self.column_prompts:
                break
            else:
                line = self.line_for_prompt.setdefault(shape(prompt), line)
            page = self._past_pause(page + self.terminal.enter(line))
        return page

    def _past_pause(self, page: Page) -> Page:
        prompt = _last_line(page)
        is_common_pause = _PAUSE.search(prompt) and "column" not in prompt.lower()
        if not self.has_exited and (is_common_pause or shape(prompt) in self.inputs.pauses):
            return page + self.terminal.enter("")
        return page

    def _note(self, typed: str, page: Page, next_lines: Sequence[str] = ()) -> Reply:
        if list(next_lines) != [""]:  # An empty line is itself the way past a pause.
            page = self._past_pause(page)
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
