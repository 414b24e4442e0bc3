"""This host calls a ConnectX agent as Kaggle does: `python c4spec_kaggle.py FILE FUNCTION`.

With no FUNCTION, the file is loaded as Kaggle's arena loads a submission. With one, it is loaded
as in a notebook, which passes that function to the arena.
"""

from __future__ import annotations

import codecs
import os
import random
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import PathFinder
from typing import Any

from c4spec_channel import Channel, error_reply


class Struct(dict):  # type: ignore[type-arg]
    """An agent reads this dict by key or attribute. As in the arena, a new key is no attribute."""

    def __init__(self, **entries: Any) -> None:
        super().__init__(entries)
        self.__dict__.update(entries)

    def __setattr__(self, name: str, value: Any) -> None:
        self.__dict__[name] = value
        self[name] = value


def _why_unreadable(source: bytes) -> str | None:
    """Say why the arena, which reads plain UTF-8, could not compile a file."""
    if source.startswith(codecs.BOM_UTF8):
        return "starts with a byte-order mark"
    try:
        source.decode()
    except UnicodeDecodeError:
        return "is not in UTF-8"
    return None


def _load(file: str, source: bytes, is_submission: bool) -> dict[str, Any]:
    """Run the file, and return its globals."""
    namespace: dict[str, Any] = {}
    sys.path.append(os.path.dirname(file))
    if is_submission:
        exec(compile(source.decode(), file, "exec", dont_inherit=True), namespace)
        sys.path.pop()  # As in the arena, the agent cannot import a sibling file later.
    else:
        namespace["__file__"] = file
        sys.path.append(os.getcwd())
        exec(compile(source, file, "exec", dont_inherit=True), namespace)
    if b"import numpy" in source:  # Import it now: inside the agent would be too late to seed it.
        with suppress(ImportError):
            __import__("numpy")
    return namespace


def _seed(board: list[int]) -> None:
    """Seed from the position, so that a bug that depends on chance shows again in its replay."""
    random.seed(bytes(board))
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(random.getrandbits(32))


def _call_agent(agent: Callable[..., Any], request: dict[str, Any], folder: str) -> dict[str, Any]:
    arguments = [Struct(**request["observation"]), Struct(**request["configuration"])]
    if hasattr(agent, "__code__"):
        arguments = arguments[: agent.__code__.co_argcount]
    _seed(request["observation"]["board"])
    try:
        action = agent(*arguments)
    except ImportError as error:
        is_neighbour = bool(error.name and PathFinder.find_spec(error.name, [folder]))
        return {**error_reply(error), "is_neighbour": is_neighbour}
    except BaseException as error:
        return error_reply(error)
    if action is None:
        action = 0  # This is the default in the arena's schema.
    if not isinstance(action, int) or isinstance(action, bool) or abs(action) >= 2**31:
        action = f"{action} of type {type(action).__name__}"[-60:]
    return {"action": action}


def main(file: str, name: str) -> None:
    channel = Channel(2)
    sys.argv = [file]
    try:
        with open(file, "rb") as opened:
            source = opened.read()
        flaw = None if name else _why_unreadable(source)
        if flaw:
            channel.send({"unreadable": flaw})
            return
        namespace = _load(file, source, is_submission=not name)
    except BaseException as error:
        channel.send(error_reply(error))
        return
    functions = [key for key, value in namespace.items() if callable(value)]
    name = name or "".join(functions[-1:])
    if name not in functions:
        channel.send({"functions": functions[:200]})
        return
    channel.send({"name": name})
    for request in channel:
        channel.send(_call_agent(namespace[name], request, os.path.dirname(file)))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2])
