"""This module has the class that each adapter fills in, and speaks the protocol for it.

An adapter translates and never referees. It passes every action to its engine, even one that is
off the grid or comes after the end, and reads the state back. Whatever it worked out for itself
would hide the engine's faults from the suite.

Adapters run in their engines' environments, so they use only the standard library of Python 3.9.
"""

from __future__ import annotations

import copy
import json
import os
import shlex
import subprocess
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module, metadata
from itertools import chain
from types import ModuleType
from typing import Any

Json = dict[str, Any]
Outputs = Iterator[tuple[str, Any, Any]]
"""Each output has a name, the value that the package gives, and the one that its docs imply."""

PLAYERS = ("red", "yellow")
_EVERY_SIZE = list(range(1, 33))
ANY_GRID = {"columns": _EVERY_SIZE, "rows": _EVERY_SIZE}
ANY_GAME = {**ANY_GRID, "line": _EVERY_SIZE}
FORFEITS = {"on_full_column": ["forfeit"], "on_bad_column": ["forfeit"]}
_LONGEST_SHOWN = 60
"""Of a list that takes more characters than this, only the first difference is shown."""


class RefusedError(Exception):
    """An action was refused. The argument is one of the protocol's error codes."""


class Board(list[str]):
    """A board is as the protocol has it: rows of R, Y and dots, from the top."""

    @staticmethod
    def from_rows(rows: Iterable[Iterable[Any]], red: object, yellow: object) -> Board:
        """Read rows that come top first."""

        def letter(disc: object) -> str:
            if disc == red:
                return "R"
            return "Y" if disc == yellow else "."

        return Board("".join(map(letter, row)) for row in rows)

    @staticmethod
    def from_columns(columns: Iterable[Iterable[Any]], red: object, yellow: object) -> Board:
        """Read columns that each begin at the bottom."""
        return Board.from_rows(list(zip(*columns))[::-1], red, yellow)

    def spaces(self, red: Any, yellow: Any, empty: Any) -> list[Any]:
        """Return a package's mark for each space, row by row from the top."""
        return list(chain(*self.rows(red, yellow, empty)))

    def rows(self, red: Any, yellow: Any, empty: Any) -> list[list[Any]]:
        """Return the rows in a package's marks, from the top."""
        marks = {"R": red, "Y": yellow, ".": empty}
        return [list(map(marks.get, row)) for row in self]

    def columns(self, red: Any, yellow: Any, empty: Any) -> list[list[Any]]:
        """Return the columns in a package's marks, each from the bottom."""
        return list(map(list, zip(*self.rows(red, yellow, empty)[::-1])))

    def heights(self) -> list[int]:
        return list(map(sum, self.columns(1, 1, 0)))

    def planes(self, player: str) -> list[list[Any]]:
        """Say for each space whether it is this player's and whether it is the opponent's."""
        red, yellow = ([1, 0], [0, 1]) if player == "red" else ([0, 1], [1, 0])
        return self.rows(red, yellow, [0, 0])


class Game(ABC):
    """This is one game on one engine. Any exception but `RefusedError` counts as a crash."""

    package: str
    """This is the package's name on PyPI."""
    module: str
    """This module is imported, and is then `self.engine`."""
    undeclared: Sequence[str] = ()
    """The package needs these, but a plain `pip install` of it leaves them out."""
    editions: Json = {"classic": {}}
    features: Sequence[str] = ()
    omits: Sequence[str] = ()

    def __init__(self, engine: ModuleType, options: Json) -> None:
        self.engine = engine
        self.options = options
        self.make()
        self.reset()

    @staticmethod
    def lacks(engine: ModuleType) -> Sequence[str]:
        """Return the adapter's features that this release of the package does not have."""
        return ()

    @classmethod
    def serve(cls) -> None:
        """Import the package, and then answer requests until the input closes."""
        # Keep standard output for replies, and send what engines print, even from C, to the log.
        replies = os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8")
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        sys.stdout = sys.stderr

        engine = _import_engine(cls.module, [cls.package, *cls.undeclared])
        hello = {
            "protocol": 1,
            "name": cls.package,
            "editions": cls.editions,
            "features": sorted({*cls.features, "another"} - {*cls.lacks(engine)}),
            "omits": cls.omits,
            "contradictions": True,
        }
        with suppress(metadata.PackageNotFoundError):  # A checkout on PYTHONPATH has no version.
            hello["version"] = metadata.version(cls.package)

        table = _Table(cls, engine)
        for request in map(json.loads, filter(bytes.strip, sys.stdin.buffer)):
            reply = hello if request["op"] == "hello" else table.answer(request)
            print(json.dumps({"id": request["id"], **reply}), file=replies, flush=True)

    def make(self) -> None:  # noqa: B027 (a package with no reset has nothing to keep)
        """Build what outlives a game."""

    @abstractmethod
    def reset(self) -> None:
        """Start a game. A package that has a reset gets it, as in a training loop."""

    @abstractmethod
    def drop(self, column: int) -> bool | None:
        """Offer the engine a drop, and say whether it was accepted, if it tells."""

    @abstractmethod
    def state(self) -> Json:
        """Return the protocol's state, as the engine has it."""

    @abstractmethod
    def outputs(self, state: Json) -> Outputs:
        """Yield the package's other outputs, such as rewards, to be held against the state."""

    def act(self, action: Json) -> bool | None:
        """Offer the engine an action. Adapters that declare `undo` or `row` extend this."""
        if action["type"] != "drop":
            raise RefusedError("illegal_action")
        return self.drop(action["column"])

    def detach(self) -> None:
        """Finish a `copy`: replace what this shallow copy shares with the package's own copy."""
        raise RefusedError("illegal_action")

    def position(self, board: Board, turn: str) -> Any:
        """Return a position as the package takes it for `load`. It is kept, and used again."""
        raise RefusedError("illegal_action")

    def load(self, position: Any) -> None:
        raise RefusedError("illegal_action")

    def suggest(self) -> int:
        raise RefusedError("illegal_action")


def mask_of(state: Json) -> list[int]:
    """Return 1 for each legal column, and 0 for each other."""
    return [int(column in state["legal"]) for column in range(len(state["board"][0]))]


def result_of(red: float, yellow: float) -> str:
    """Return a finished game's result, for an engine that tells it only by rewards."""
    if red == yellow:
        return "draw"
    return "red" if red > yellow else "yellow"


def rewards_of(state: Json, win: Any = 1, loss: Any = -1, draw: Any = 0) -> list[Any]:
    """Return the rewards that red and yellow are owed."""
    owed = {"red": [win, loss], "yellow": [loss, win], "draw": [draw, draw]}
    return owed.get(state["result"], [0, 0])


class _Table:
    """A table holds the game in play, the one set aside, and the positions that were loaded."""

    game: Game

    def __init__(self, game_type: type[Game], engine: ModuleType) -> None:
        self.new_game = partial(game_type, engine)
        self.options: Json | None = None

    def answer(self, request: Json) -> Json:
        """Return the reply, with any output of the package that contradicts its state."""
        reply: Json = {"ok": True}
        if request["op"] == "new":
            # Classic's options leave out the size, which some engines must be told.
            self._start({"columns": 7, "rows": 6, "line": 4, **request["options"]})
        else:
            try:
                reply = self._act(request["action"])
            except RefusedError as refusal:
                reply = {"ok": False, "error": str(refusal)}
        reply["state"] = self.game.state()
        for name, shown, expected in self.game.outputs(reply["state"]):
            if shown != expected:
                reply.setdefault("contradictions", {})[name] = _in_words(name, shown, expected)
        return reply

    def _start(self, options: Json) -> None:
        if options == self.options:
            self.game.reset()
        else:
            self.game = self.new_game(options)
        self.options, self.aside = options, self.game
        self.positions: dict[tuple[str, ...], Any] = {}

    def _act(self, action: Json) -> Json:
        game, kind = self.game, action["type"]
        if kind == "suggest":
            return {"ok": True, "move": {"type": "drop", "column": game.suggest()}}
        if kind == "load":
            position = game.position(Board(action["board"]), action["turn"])
            game.load(self.positions.setdefault((*action["board"], action["turn"]), position))
        elif kind == "copy":
            self.game, self.aside = copy.copy(game), game
            self.game.detach()
        elif kind == "another":
            self.game, self.aside = self.new_game(game.options), game
        elif kind == "switch":
            self.game, self.aside = self.aside, game
        else:
            accepted = game.act(action)
            return {} if accepted is None else {"ok": accepted}
        return {"ok": True}


def _in_words(name: str, shown: Any, expected: Any) -> str:
    """Describe a contradiction in one sentence."""
    are_lists = isinstance(shown, list) and isinstance(expected, list)
    if are_lists and len(repr(expected)) > _LONGEST_SHOWN:
        if len(shown) != len(expected):
            return f"The engine's {name} has {len(shown)} items, but should have {len(expected)}."
        index = next(n for n in range(len(expected)) if shown[n] != expected[n])
        return _in_words(f"{name}[{index}]", shown[index], expected[index])
    return f"The engine's {name} is {shown!r}, but should be {expected!r}."


def _import_engine(module: str, requirements: list[str]) -> ModuleType:
    """Import the package, or else say how to install it and exit."""
    # Several engines import pygame, and one opens a window. SDL would also swallow SIGTERM.
    os.environ.update(
        SDL_VIDEODRIVER="dummy",
        SDL_AUDIODRIVER="dummy",
        SDL_NO_SIGNAL_HANDLERS="1",
        PYGAME_HIDE_SUPPORT_PROMPT="1",
    )
    try:
        return import_module(module)
    except ImportError as error:
        quote = subprocess.list2cmdline if os.name == "nt" else shlex.join
        install = quote([sys.executable, "-m", "pip", "install", *requirements])
        cause = " ".join(str(error).split())
        message = f"Cannot import {requirements[0]} ({cause}). Install it with: {install}"
        print(message, file=sys.stderr)
        sys.exit(2)
