"""This module has the one interface for a driven program, and the connection that serves it.

A driver writes a `Subject`, which plays a game on decoded values. `SubjectConnection` turns the
protocol's requests into calls of it, so that the rest of the suite sees an ordinary engine.
"""

import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from queue import SimpleQueue
from threading import Thread
from typing import Any

import msgspec
from msgspec import Struct

from c4conformance.subjects.engines.connection import EngineError, stopped_error
from c4conformance.subjects.engines.driver import UnsettledError
from c4reference.actions import Action

_SECONDS_TO_CLOSE = 5.0
_LOG_TAIL_BYTES = 4000


class Observation(Struct, frozen=True):
    """An observation is what a program shows at the start of a game, or after an action."""

    state: dict[str, Any]
    """These are the protocol's state fields that the program shows, such as `board`."""
    ok: bool | None = None
    """This says whether the action was accepted. It is None if the program does not say."""
    log: str = ""
    """This is the text to show beside a failure at this step, such as the screen."""
    extra: dict[str, Any] = {}
    """These are any other keys of the reply, such as the `move` that answers `suggest`."""


class Subject(ABC):
    """A subject is a program under test. It plays one game at a time.

    One thread creates, calls and closes it. Its methods enforce their own timeouts. They raise
    EngineError if the program crashes or hangs, or UnsettledError if it cannot be read, and after
    either only `close` is called.
    """

    prelude: Sequence[Action] = ()
    """A prelude is a game that `reset` plays first, to start the next by "play again"."""

    @abstractmethod
    def reset(self) -> None:
        """Start a new game."""

    @abstractmethod
    def act(self, action: Action) -> None:
        """Offer the program an action, which may be illegal."""

    @abstractmethod
    def observe(self) -> Observation:
        """Return what the program shows now."""

    @abstractmethod
    def close(self) -> None:
        """End the program, and free all that it holds."""

    def play(self, actions: Sequence[Action]) -> Iterator[Observation]:
        """Play a new game, and yield an observation of its start and one for each action.

        Override this to send a whole game at once. Calls of `act` may then continue the game.
        """
        self.reset()
        yield self.observe()
        for action in actions:
            self.act(action)
            yield self.observe()

    def abort(self) -> None:  # noqa: B027 (a subject that never waits long needs none)
        """Interrupt a call in progress. This is the only method that another thread calls."""


class Memory(Struct):
    """A memory caches a slow program's observations, since shrinking repeats similar games."""

    is_repeatable: bool = True
    """This is true if the same actions always give the same game, with nothing left to chance."""
    preludes: Collection[tuple[Action, ...]] = ()
    """A game that follows one of these games is started by "play again", and is not cached."""
    observations: dict[tuple[Action, ...], Observation] = {}


class _SubjectRequest(Struct):
    """A subject request has the fields of a protocol request that a subject needs."""

    id: int
    op: str
    action: Action | None = None


_decode_request = msgspec.json.Decoder(_SubjectRequest).decode


class _QueuedGame:
    """A queued game holds the actions that were sent, and the observations that answer them."""

    def __init__(self, is_first: bool, prelude: tuple[Action, ...]) -> None:
        self.is_first = is_first
        self.prelude = prelude
        self.all_actions: list[Action] = []
        self.first_actions: list[Action] = []
        """These are the actions that were sent together with the game's start."""
        self.later_actions: SimpleQueue[Action | None] = SimpleQueue()
        """These are the actions that were sent afterwards. None marks the end of the game."""
        self.observations: SimpleQueue[Observation | Exception] = SimpleQueue()


@dataclass
class SubjectConnection:
    """This connection answers requests with up to `at_once` subjects, each on its own thread."""

    new_subject: Callable[[], Subject]
    greeting: dict[str, Any]
    at_once: int = 1
    memory: Memory | None = None
    with_user_paths: Callable[[str], str] = str
    """This rewrites the program's text for a report, as `Scratch.with_user_paths` does."""

    def __post_init__(self) -> None:
        self.threads: list[Thread] = []
        self.subjects: set[Subject] = set()
        self.waiting_games: SimpleQueue[_QueuedGame | None] = SimpleQueue()
        self.latest_game: _QueuedGame | None = None
        self.unanswered: deque[tuple[int, _QueuedGame | None]] = deque()
        """This holds the id and game of each request that awaits a reply. A hello has no game."""
        self.last_log = ""
        self.is_closed = False

    def send(self, requests: list[bytes]) -> None:
        new_games: list[_QueuedGame] = []
        for request in map(_decode_request, requests):
            if request.op == "new":
                new_games.append(self._begin_game())
            game = None if request.op == "hello" else self.latest_game
            self.unanswered.append((request.id, game))
            if game and request.action:
                game.all_actions.append(request.action)
                if new_games:
                    game.first_actions.append(request.action)
                else:
                    game.later_actions.put(request.action)
        for game in new_games:
            self.waiting_games.put(game)
        if self.is_closed:
            return
        # Games that come one by one need no second subject, which may be costly to start.
        while len(self.threads) < min(len(new_games), self.at_once):
            self.threads.append(Thread(target=self._work, daemon=True))
            self.threads[-1].start()

    def receive(self, timeout: float) -> bytes:
        """Return the next reply. `timeout` is ignored, since a subject enforces its own."""
        request_id, game = self.unanswered.popleft()
        if game is None:
            return msgspec.json.encode({"id": request_id, **self.greeting})
        if self.is_closed:
            raise stopped_error()
        observation = game.observations.get()
        if isinstance(observation, EngineError | UnsettledError):
            observation.rewrite(self.with_user_paths)
        if isinstance(observation, EngineError | Observation):
            self.last_log = observation.log
        if isinstance(observation, Exception):
            raise observation
        reply = {"id": request_id, "state": observation.state, **observation.extra}
        if observation.ok is not None:
            reply["ok"] = observation.ok
        return msgspec.json.encode(reply)

    def log(self) -> bytes:
        return self.with_user_paths(self.last_log).encode(errors="replace")[-_LOG_TAIL_BYTES:]

    def close(self, wait_for_exit: bool) -> bool:
        self.is_closed = True
        if self.latest_game:
            self.latest_game.later_actions.put(None)
        for _, game in list(self.unanswered):
            if game:  # Another thread may be waiting in `receive`.
                game.observations.put(stopped_error())
        for _ in self.threads:
            self.waiting_games.put(None)
        for subject in list(self.subjects):
            subject.abort()
        deadline = time.monotonic() + _SECONDS_TO_CLOSE
        for thread in self.threads:
            thread.join(max(0, deadline - time.monotonic()))
        return True

    def _begin_game(self) -> _QueuedGame:
        previous = self.latest_game
        prelude: tuple[Action, ...] = ()
        if previous:
            previous.later_actions.put(None)
            if self.memory and tuple(previous.all_actions) in self.memory.preludes:
                prelude = tuple(previous.all_actions)
        self.latest_game = _QueuedGame(previous is None, prelude)
        return self.latest_game

    def _work(self) -> None:
        """Play queued games until the connection closes or a game raises an error."""
        subject = None
        while game := self.waiting_games.get():
            try:
                if self.is_closed:
                    raise stopped_error()
                if subject is None:
                    subject = self.new_subject()
                    self.subjects.add(subject)
                self._play(game, subject)
            except Exception as error:  # It is raised again where the reply is awaited.
                game.observations.put(error)
                break
        if subject:
            subject.close()
            self.subjects.discard(subject)

    def _play(self, game: _QueuedGame, subject: Subject) -> None:
        """Answer from the cache as far as possible, and run the program only on a cache miss."""
        actions = list(game.first_actions)
        later_actions = iter(game.later_actions.get, None)
        cached_steps = 0
        while observation := self._cached_observation(game, actions[:cached_steps]):
            game.observations.put(observation)
            cached_steps += 1
            if cached_steps > len(actions):
                action = next(later_actions, None)
                if action is None:
                    return
                actions.append(action)

        subject.prelude = game.prelude
        for step, observation in enumerate(subject.play(tuple(actions))):
            if step >= cached_steps:
                self._publish(game, actions[:step], observation)
        for action in later_actions:
            actions.append(action)
            subject.act(action)
            self._publish(game, actions, subject.observe())

    def _cached_observation(self, game: _QueuedGame, actions: list[Action]) -> Observation | None:
        # A failure is confirmed by a new connection's first game, so that game bypasses the cache.
        if self.memory is None or game.prelude or (game.is_first and self.memory.is_repeatable):
            return None
        return self.memory.observations.get(tuple(actions))

    def _publish(self, game: _QueuedGame, actions: list[Action], result: Observation) -> None:
        if self.is_closed:  # What a killed program shows is no evidence.
            raise stopped_error()
        if self.memory and not game.prelude:
            self.memory.observations[tuple(actions)] = result
        game.observations.put(result)
