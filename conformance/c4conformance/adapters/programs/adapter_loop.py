"""The engine protocol, for the adapters beside this file.

An adapter translates and never referees. It passes every action to its engine, even one that is
off the grid or comes after the end, and reads the state back. Whatever it worked out for itself
would hide the engine's faults from the suite.

Adapters run in their engines' environments, so they use only the standard library of Python 3.9.
"""

from __future__ import annotations

import json
import os
import shlex
import subprocess
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from importlib import import_module, metadata
from types import ModuleType
from typing import Any, TextIO

Json = dict[str, Any]

PLAYERS = ("red", "yellow")
EVERY_SIZE = list(range(1, 33))


class RefusedError(Exception):
    """A refusal whose reason is known, as one of the protocol's error codes."""


class Game(ABC):
    """One game on one engine. Any exception but `RefusedError` is the engine crashing."""

    @abstractmethod
    def __init__(self, engine: ModuleType, options: Json) -> None: ...

    @abstractmethod
    def drop(self, column: int) -> bool:
        """Offer the engine a drop, and say whether it was accepted."""

    @abstractmethod
    def state(self) -> Json: ...

    def act(self, action: Json) -> bool:
        """Adapters that declare features extend this."""
        if action["type"] != "drop":
            raise RefusedError("illegal_action")
        return self.drop(action["column"])


def board_from_rows(rows: Iterable[Iterable[Any]], *, red: object, yellow: object) -> list[str]:
    """The protocol's board, from rows that come top first."""
    return [
        "".join("R" if disc == red else "Y" if disc == yellow else "." for disc in row)
        for row in rows
    ]


def board_from_columns(
    columns: Iterable[Iterable[Any]], *, red: object, yellow: object
) -> list[str]:
    """The protocol's board, from columns that each begin at the bottom."""
    rows = zip(*columns)  # noqa: B905 (Python 3.9 has no `strict`)
    return board_from_rows(rows, red=red, yellow=yellow)[::-1]


def result_from_rewards(red: float, yellow: float) -> str:
    """How a finished game ended, for engines that say so only by their rewards."""
    if red == yellow:
        return "draw"
    return "red" if red > yellow else "yellow"


def serve(
    game_type: type[Game],
    *,
    package: str,
    module: str,
    editions: Mapping[str, Json],
    features: Sequence[str] = (),
    undeclared: Sequence[str] = (),
) -> None:
    """Import `module`, then answer requests until the input closes.

    `undeclared` is what `package` needs but a plain `pip install` of it leaves out.
    """
    replies = _reserve_standard_output()
    engine = _import_engine(module, [package, *undeclared])
    hello = {"protocol": 1, **_identity(package), "editions": editions, "features": features}
    for line in sys.stdin.buffer:
        if not line.strip():
            continue
        request = json.loads(line)
        if request["op"] == "hello":
            reply = hello
        elif request["op"] == "new":
            # Classic's options leave out the size, which some engines must be told.
            game = game_type(engine, {"columns": 7, "rows": 6, "line": 4, **request["options"]})
            reply = {"ok": True, "state": game.state()}
        else:
            reply = _attempt(game, request["action"])
        print(json.dumps({"id": request["id"], **reply}), file=replies, flush=True)


def _attempt(game: Game, action: Json) -> Json:
    try:
        return {"ok": game.act(action), "state": game.state()}
    except RefusedError as refusal:
        return {"ok": False, "error": str(refusal), "state": game.state()}


def _reserve_standard_output() -> TextIO:
    """Keep standard output for replies, and send what engines print, even from C, to the log."""
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    sys.stdout = sys.stderr
    return replies


def _import_engine(module: str, requirements: list[str]) -> ModuleType:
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
        print(
            f"Cannot import {requirements[0]} ({cause}). Install it with: {install}",
            file=sys.stderr,
        )
        sys.exit(2)


def _identity(package: str) -> Json:
    try:
        return {"name": package, "version": metadata.version(package)}
    except metadata.PackageNotFoundError:  # An author's checkout on PYTHONPATH has no version.
        return {"name": package}
