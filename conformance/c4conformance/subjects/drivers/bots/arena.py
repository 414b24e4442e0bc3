"""This module asks a bot for moves, only in ways in which its arena could have asked."""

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
"""An answer is a choice, or the way in which a bot failed to make one."""


class Bot(ABC):
    """A bot is one process in a scratch folder, which plays one side of one game."""

    folder: Folder
    connection: ProcessConnection

    @abstractmethod
    def choose(self, state: State, moves: Moves) -> Choice:
        """Return the bot's move. Raises EngineError if it crashes, or is late."""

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
    given: Callable[[State, Moves], str]
    """This gives the bot's input for a turn, to be copied from a report."""
    move_form: str
    """This is a sentence on how a bot gives its move, since a report names columns by letters."""
    conventions: tuple[str, ...]
    has_tight_clock: bool
    """This is true if a busy machine could make a bot late. A late bot then gets a second try."""

    def state_after(self, moves: Moves) -> State:
        state = self.opening
        for move in moves:
            state = apply(state, move).state
        return state

    def ask_afresh(self, moves: Moves, midway: bool, retry_if_late: bool = False) -> Answer | None:
        """Ask a new process for one move. With `midway`, it is put straight into the position."""
        with closing(Seat(self, midway)) as seat:
            return seat.ask(moves, retry_if_late)


def moves_of(actions: Iterable[Action]) -> Moves:
    """Return the actions that change the board."""
    return tuple(action for action in actions if not isinstance(action, Suggest))


def is_late(answer: Answer | None) -> TypeGuard[EngineError]:
    return isinstance(answer, EngineError) and answer.kind == "hang"


class Seat:
    """A seat holds a bot. Since a bot may remember its game, a process plays only one game."""

    def __init__(self, arena: Arena, any_position: bool) -> None:
        self.arena = arena
        self.any_position = any_position
        """This is true if a new process may be given a game that is under way."""
        self.bot: Bot | None = None
        self.played: tuple[Choice, ...] = ()
        """This is the game as the bot knows it, which ends in its own choice."""

    def ask(self, moves: Moves, retry_if_late: bool = False) -> Answer | None:
        """Return the answer, or None if the bot must play its own game and would not play this.

        With `retry_if_late`, it is asked once more if a busy machine may have made it late.
        """
        if self.bot and self._goes_on_to(moves):
            first_turn = len(self.played) + 1
        else:
            self.close()
            self.bot = self.arena.start_bot()
            # A bot that cannot join a game under way is taken through it from its own first turn.
            first_turn = len(moves) if self.any_position else len(moves) % 2
        answer = self._play_on(self.bot, moves, first_turn)
        if retry_if_late and is_late(answer) and self.arena.has_tight_clock:
            return self.ask(moves)
        return answer

    def _goes_on_to(self, moves: Moves) -> bool:
        """Say whether the running bot's game leads to these moves, with that bot to play."""
        moves_since = len(moves) - len(self.played)
        if moves[: len(self.played)] != self.played or moves_since % 2 == 0:
            return False
        return moves_since == 1 or not self.any_position

    def _play_on(self, bot: Bot, moves: Moves, first_turn: int) -> Answer | None:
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
