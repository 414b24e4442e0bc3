"""The form of each state field. The protocol's schema is generated from these types."""

from typing import Annotated, Any, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from c4conformance.engines.hello import whole_numbers
from c4reference.actions import Player

Rows: TypeAlias = list[Annotated[str, Meta(pattern="^[RY.]*$")]]
Stack: TypeAlias = Annotated[str, Meta(pattern="^[RY]*$")]
Ending: TypeAlias = Literal["red", "yellow", "draw"] | None


class ByPlayer(Struct):
    red: int
    yellow: int


class Supply(Struct):
    red: dict[str, int]
    yellow: dict[str, int]


class LooseChecker(Struct):
    tray: str
    player: Player
    checker: str


FORMS: dict[str, tuple[Any, str]] = {
    "board": (Rows, "one string a row, of R, Y and '.', the top row first"),
    "trays": (dict[str, list[list[Stack]]], "for each tray, rows of strings of R and Y"),
    "round_result": (Ending, 'null, "red", "yellow" or "draw"'),
    "result": (Ending, 'null, "red", "yellow" or "draw"'),
    "pending": (str | None, "null, or the kind of checker whose choice is owed"),
    "score": (ByPlayer, "an integer for red and for yellow"),
    "round": (int, "an integer from 1"),
    "release": (Literal["locked", "open"], '"locked" or "open"'),
    "control": (dict[str, Rows], "for each tray, one string a row, of R, Y and '.'"),
    "supply": (Supply, "for red and for yellow, an integer for each kind of checker"),
    "loose": (list[LooseChecker], "a list of objects with tray, player and checker"),
    "removed": (ByPlayer, "an integer for red and for yellow"),
    "turn": (Player | None, '"red" or "yellow"; anything once the round or game is over'),
    "launcher": (ByPlayer, "an integer for red and for yellow"),
    "legal": (list[int], "a list of columns"),
    "winning_spaces": (list[tuple[int, int]], "a list of [column, row], empty unless a line won"),
}
"""Each field's type and description, in the order in which a difference is most telling."""


def well_formed(name: str, value: Any, expected: Any) -> Any:
    """The value as plain data, less any keys that mean nothing. Raises msgspec.ValidationError."""
    known = whole_numbers(_known_keys(value, expected))
    return msgspec.to_builtins(msgspec.convert(known, FORMS[name][0]))


def _known_keys(value: Any, expected: Any) -> Any:
    if isinstance(value, dict) and isinstance(expected, dict):
        return {key: _known_keys(value[key], expected[key]) for key in expected if key in value}
    return value
