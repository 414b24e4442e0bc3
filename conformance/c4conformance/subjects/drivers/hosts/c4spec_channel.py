"""This module keeps the user's code from reading or writing a Python host's pipes to c4spec.

The programs in this folder run under the user's Python, from 3.8, and import nothing of ours.
Their names are long so that they hide no module of the user's.
"""

from __future__ import annotations

import json
import os
import traceback
from collections.abc import Iterator
from typing import Any

_HERE = os.path.dirname(os.path.abspath(__file__))


class Channel:
    """A channel takes over standard input and output. The user's code prints to `sink`."""

    def __init__(self, sink: int) -> None:
        self.requests = os.fdopen(os.dup(0), "rb")
        self.replies = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(sink, 1)

    def __iter__(self) -> Iterator[Any]:
        return map(json.loads, self.requests)

    def send(self, reply: dict[str, Any]) -> None:
        self.replies.write(json.dumps(reply).encode() + b"\n")
        self.replies.flush()


def error_reply(error: BaseException) -> dict[str, Any]:
    """Return a reply that describes an exception, with only the user's own stack frames."""
    stack = traceback.extract_tb(error.__traceback__)
    frames = [frame for frame in stack if not frame.filename.startswith((_HERE, "<frozen"))]
    message_lines = traceback.format_exception_only(type(error), error)
    log = "".join(traceback.format_list(frames[-6:]) + message_lines)
    reply = {"raised": message_lines[-1].strip()[:300], "log": log[-3000:]}
    return {**reply, "is_import": isinstance(error, ImportError)}
