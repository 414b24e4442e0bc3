"""This module defines the three requests and the greeting. Their docstrings go into the schema."""

from typing import Any, Literal, TypeAlias

from msgspec import Struct

from c4reference.actions import Action
from c4reference.edition import Value

PROTOCOL_VERSION = 1


class Hello(Struct, frozen=True, kw_only=True):
    """Asks what the engine plays."""

    id: int
    op: Literal["hello"] = "hello"
    protocol: int = PROTOCOL_VERSION


class New(Struct, frozen=True, kw_only=True):
    """Starts a game."""

    id: int
    op: Literal["new"] = "new"
    edition: str
    options: dict[str, Value] = {}


class Act(Struct, frozen=True, kw_only=True):
    """Plays one action."""

    id: int
    op: Literal["act"] = "act"
    action: Action


Request: TypeAlias = Hello | New | Act
REQUESTS: dict[str, type[Request]] = {"hello": Hello, "new": New, "act": Act}
"""These are the requests by `op`. `op` is no msgspec tag, as a tag would be written before `id`."""


class Greeting(Struct, frozen=True):
    """The reply to hello."""

    id: int
    protocol: int
    name: str
    editions: dict[str, dict[str, list[Any]]]
    version: Any = None
    features: list[str] | None = None
    omits: list[str] | None = None
    contradictions: bool | None = None
