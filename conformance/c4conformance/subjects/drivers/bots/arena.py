"""This module asks a bot for moves as its arena, the site that runs the contest, would."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path
from typing import TypeAlias, TypeGuard

from msgspec import Struct

from c4conformance.subjects.engines.connection import EngineError
from c4conformance.subjects.engines.process import ProcessConnection
from c4conformance.subjects.scratch import Folder
from c4reference.actions import Action, Suggest
from c4reference.game import apply
from c4reference.model import State

HOSTS = Path(__file__).resolve().parent.parent / "hosts"

Moves: TypeAlias = tuple[Action, ...]
Choice: TypeAlias = Action | str
"""A choice is a move, which may be illegal, or the text that a bot gave in place of one."""
Answer: TypeAlias = Choice | EngineError
"""An answer is a choice, or the error if the bot crashed or timed out."""


class Bot(ABC):
    """A bot is one process in a scratch folder, which plays one side of one game."""

    folder: Folder
    connection: ProcessConnection

    @abstractmethod
    def choose(self, state: State, moves: Moves) -> Choice:
        """Return the bot's move. Raises EngineError if it crashes or times out."""

    def log(self) -> str:
        return self.connection.log().decode(errors="replace")

    def close(self) -> None:
        self.connection.close(wait_for_exit=False)
        self.folder.close()


class Arena(Struct, frozen=True, kw_only=True):
    """An arena says how one site runs its bots."""

    name: str
    """This is the bot's name, for reports."""
    opening: State
    start_bot: Callable[[], Bot]
    format_input: Callable[[State, Moves], str]
    """This returns the bot's input for a turn, for the user to copy from a report."""
    move_format_hint: str
    """This sentence says how a bot writes a move, since a report names columns by letters."""
    conventions: tuple[str, ...]
    has_short_timeout: bool
    """This is true if a busy machine could make a bot time out. A timeout is then retried once."""

    def state_after(self, moves: Moves) -> State:
        state = self.opening
        for move in moves:
            state = apply(state, move).state
        return state

    def ask_afresh(self, moves: Moves, midway: bool, retry_timeout: bool = False) -> Answer | None:
        """Ask a new process for one move. With `midway`, it does not play the earlier turns."""
        with closing(Seat(self, midway)) as seat:
            return seat.ask(moves, retry_timeout)


def moves_of(actions: Iterable[Action]) -> Moves:
    """Return the actions that change the board."""
    return tuple(action for action in actions if not isinstance(action, Suggest))


def is_hang(answer: Answer | None) -> TypeGuard[EngineError]:
    return isinstance(answer, EngineError) and answer.kind == "hang"


class Seat:
    """A seat runs a bot, with a new process for each game, since a bot may keep state."""

    def __init__(self, arena: Arena, any_position: bool) -> None:
        self.arena = arena
        self.any_position = any_position
        """This is true if a new process may be given a game that is under way."""
        self.bot: Bot | None = None
        self.played: tuple[Choice, ...] = ()
        """These are the moves that the running bot knows of. The last is its own choice."""

    def ask(self, moves: Moves, retry_timeout: bool = False) -> Answer | None:
        """Return the bot's answer after `moves`, or None if it chose another move on the way.

        With `retry_timeout`, a timeout that a busy machine may have caused is retried once.
        """
        if self.bot and self._can_continue_to(moves):
            first_turn = len(self.played) + 1
        else:
            self.close()
            self.bot = self.arena.start_bot()
            # A bot that cannot join a game under way replays it from its own first turn.
            first_turn = len(moves) if self.any_position else len(moves) % 2
        answer = self._play_from(self.bot, moves, first_turn)
        if retry_timeout and is_hang(answer) and self.arena.has_short_timeout:
            return self.ask(moves)
        return answer

    def _can_continue_to(self, moves: Moves) -> bool:
        """Say whether the running bot's game leads to these moves, with that bot to play."""
        moves_since = len(moves) - len(self.played)
        if moves[: len(self.played)] != self.played or moves_since % 2 == 0:
            return False
        return moves_since == 1 or not self.any_position

    def _play_from(self, bot: Bot, moves: Moves, first_turn: int) -> Answer | None:
        for turn in range(first_turn, len(moves) + 1, 2):
            try:
                choice = bot.choose(self.arena.state_after(moves[:turn]), moves[:turn])
            except EngineError as error:
                self.close()
                error.log = error.log or bot.log()
                return error
            self.played = (*moves[:turn], choice)
            if turn == len(moves):
                return choice
            if choice != moves[turn]:
                break
        return None

    def close(self) -> None:
        bot, self.bot = self.bot, None
        if bot:
            bot.close()
