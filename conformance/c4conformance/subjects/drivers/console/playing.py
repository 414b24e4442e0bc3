"""This module implements `Surface` for a console game, and finds how to answer "Play again?"."""

import re
from collections.abc import Sequence
from contextlib import closing
from itertools import filterfalse

from msgspec import Struct

from c4conformance.subjects.drivers.console.grid import ScreenLayout, key
from c4conformance.subjects.drivers.console.run import ConsoleRun, Inputs, Reply
from c4conformance.subjects.engines.connection import EngineError
from c4conformance.subjects.surfaces.surface import Surface, View
from c4conformance.subjects.surfaces.words import PLAY_AGAIN, Words, any_of, shape

_YES_OR_NO = re.compile(
    r"(?<![\w'])['\"(\[]?(y|yes|j|ja|s|si|sí|sim|o|oui)['\")\]]? ?(?:/|or|,|\|) ?['\"(\[]?n",
    re.IGNORECASE,
)
"""This finds the answer for yes in "(y/n)", "yes or no" or "oui/non"."""
_KEY_FOR_YES = re.compile(
    rf"\b(\w|yes|again)\b[^\w\n]+(?:(?:for|to|if) )?(?:start an? )?(?:yes\b|{PLAY_AGAIN.pattern})",
    re.IGNORECASE,
)
"""This finds the key in "1 for yes", "press R to restart" or "2. New game"."""
_LEAVING = any_of("quit|exit|stop|leave")
_LIKELY_YES_ANSWERS = ("y", "Y", "yes", "Yes", "YES")
_COMPUTER = any_of("computer|cpu|ai|bot|single")


class UnknownOfferError(Exception):
    """The program offers another game, but no answer that was tried starts one."""


class ConsoleSetup(Struct, frozen=True, kw_only=True):
    """A console setup holds what the probes settled about how to type at a game."""

    inputs: Inputs
    layout: ScreenLayout
    words: Words
    menu_prompts: tuple[str, ...] = ()
    """This holds the shape of the question before each answer to the menu."""
    reads_one_key: bool = False
    reserved_keys: frozenset[str] = frozenset()
    """These are the keys off the grid that the game uses as commands, such as 0 to quit."""
    again: tuple[str, ...] | None = None
    """These are the lines that ask for another game, if one is offered."""

    def key(self, column: int) -> str | None:
        """Return the key of a column, or None for one off the grid that cannot be typed."""
        text = key(self.layout.base, column)
        if text in self.reserved_keys or (self.reads_one_key and len(text) > 1):
            return None
        return text


class ConsoleSurface(Surface):
    """This surface starts a process for each game."""

    def __init__(self, setup: ConsoleSetup) -> None:
        self.setup = setup
        self.run: ConsoleRun | None = None

    def start(self) -> View:
        self.close()
        self.run = ConsoleRun(self.setup.inputs)
        return self.setup.layout.view(self.run.play())

    def choose(self, column: int) -> View | None:
        assert self.run
        text = self.setup.key(column)
        return None if text is None else self.setup.layout.view(self.run.move(text))

    def play_again(self) -> View | None:
        assert self.run
        if self.setup.again is None:
            return None
        first_game = " ".join(self.run.keys)
        reply = _ask_again(self.run, self.setup, self.setup.again)
        view = self.setup.layout.view(reply)
        if self.setup.words.is_asking(view):
            return view
        if not _has_declined(view, self.setup):
            return None  # It shows an unknown prompt, which is not a bug.
        cause = f"the program offered another game, and {view.exit or 'offered it again'} instead"
        hint = (
            f"The first game was won by entering {first_game}. If the offer needs another answer, "
            'give that in a dialect, as in console: {again: ["yes"]}.'
        )
        typed = f"[typed: {reply.typed}]\n" if reply.typed else ""
        raise EngineError("crash", f"{cause} of starting it", hint, log=typed + view.log)

    def abort(self) -> None:
        if run := self.run:
            run.terminal.kill()

    def close(self) -> None:
        run, self.run = self.run, None
        if run:
            run.close()


def _ask_again(run: ConsoleRun, setup: ConsoleSetup, lines: Sequence[str]) -> Reply:
    """Type these lines after a game's end, and answer any part of the menu that follows."""
    for line in lines:
        if not run.has_exited:
            run.enter(line)
    last = run.replies[-1]
    prompt = shape(last.prompt)
    if prompt and prompt in setup.menu_prompts and prompt not in setup.words.prompts:
        return run.finish_menu(setup.inputs.answers[setup.menu_prompts.index(prompt) :])
    if run.has_exited or prompt in setup.words.end_prompts:
        return last
    return run.finish_menu(())


def _has_declined(view: View, setup: ConsoleSetup) -> bool:
    return bool(view.exit) or shape(view.prompt) in setup.words.end_prompts


def _win_and_type(setup: ConsoleSetup, prelude: Sequence[int], *lines: str) -> list[View]:
    """Return the views of a won game's end, and of what comes of then typing these lines."""
    with closing(ConsoleRun(setup.inputs)) as run:
        last_move = run.play(setup.layout.keys(prelude))
        return setup.layout.views([last_move, _ask_again(run, setup, lines)])


def find_play_again_lines(setup: ConsoleSetup, prelude: Sequence[int]) -> tuple[str, ...] | None:
    """Return the lines that start another game after this win, or None if none is offered.

    Raises UnknownOfferError, or EngineError if the program hangs.
    """
    ending, second_game = _win_and_type(setup, prelude)
    if setup.words.is_asking(second_game):
        empty = setup.layout.grid.marks.empty
        is_cleared = bool(second_game.boards) and set(second_game.boards[-1][0]) == {empty}
        is_through_menu = not setup.words.is_asking(ending)
        return () if is_cleared or is_through_menu else None

    # Read the offer, and the answers for yes that it states.
    offers = list(filter(PLAY_AGAIN.search, ending.text[-4:]))
    text = "\n".join(filterfalse(_COMPUTER.search, ending.text[-4:]))
    stated = [match[1] for match in (*_YES_OR_NO.finditer(text), *_KEY_FOR_YES.finditer(text))]
    is_yes_or_no = any(map(_YES_OR_NO.search, offers))
    may_mean_quit = is_yes_or_no and any(map(_LEAVING.search, offers))
    is_clear_offer = bool(offers and stated) and not may_mean_quit
    if ending.exit:  # A newline left in the input buffer may have declined the offer.
        return () if is_clear_offer and is_yes_or_no else None

    # Try each answer, the likeliest first.
    answers = [answer for yes in stated for answer in (yes, yes.lower(), yes.upper())]
    has_always_declined = True
    for answer in dict.fromkeys((*answers, *_LIKELY_YES_ANSWERS)):
        _, second_game = _win_and_type(setup, prelude, answer)
        if setup.words.is_asking(second_game):
            return (answer,)
        has_always_declined = has_always_declined and _has_declined(second_game, setup)
        if not (offers or stated) and second_game.exit:
            break
    if is_clear_offer and has_always_declined:  # Its stated answer fails: a bug for the check.
        return (stated[0],)
    if offers:
        raise UnknownOfferError
    return None
