"""This module names the players, and the columns and spaces: d1 is at the bottom of column d."""

import re
from string import ascii_lowercase
from typing import Literal, NamedTuple, TypeAlias

from c4reference.errors import InputError

Player: TypeAlias = Literal["red", "yellow"]
Space: TypeAlias = tuple[int, int]
"""A space is a column and a row, both from 0: from the left, and from the bottom or front."""

PLAYERS: tuple[Player, Player] = ("red", "yellow")
OPPONENT: dict[Player, Player] = {"red": "yellow", "yellow": "red"}
PLAIN_CHECKER = "normal"
ACTIONS_HINT = "Write actions such as 'd d e, undo' or 'red top:b2, yellow miss'."

_COLUMN_NAMES = [*ascii_lowercase, *(f"a{letter}" for letter in ascii_lowercase)]
_COLUMN_NUMBERS = {name: number for number, name in enumerate(_COLUMN_NAMES)}
_NUMBER = r"(-?[0-9]{1,10})"


class Target(NamedTuple):
    """A target is the place that an action names. Each part that it does not name is None."""

    column: int | None = None
    row: int | None = None
    tray: str | None = None

    @classmethod
    def at(cls, space: Space | None, tray: str | None = None) -> "Target":
        """Return the target of an action that may name a space, and a tray."""
        if space is None:
            return cls(tray=tray)
        return cls(*space, tray)

    @property
    def space(self) -> Space | None:
        """This is the column and the row, if the action names both."""
        if self.column is None or self.row is None:
            return None
        return self.column, self.row


def column_name(column: int) -> str:
    """Return a column's letter or, for a column that has none, its number in parentheses."""
    if 0 <= column < len(_COLUMN_NAMES):
        return _COLUMN_NAMES[column]
    return f"({column})"


def space_name(space: Space) -> str:
    """Return a name such as d1 or, for a space that has none, its numbers in parentheses."""
    column, row = space
    if 0 <= column < len(_COLUMN_NAMES) and 0 <= row < 99:
        return f"{_COLUMN_NAMES[column]}{row + 1}"
    return f"({column};{row})"


def parse_column(text: str) -> int:
    """Parse a column as `column_name` writes it: `d` is 3, and `(-1)` is -1."""
    if text in _COLUMN_NUMBERS:
        return _COLUMN_NUMBERS[text]
    if number := re.fullmatch(rf"\({_NUMBER}\)", text):
        return int(number[1])
    raise InputError(f"{text[:40]!r} is not a column", ACTIONS_HINT)


def parse_space(text: str) -> Space:
    """Parse a space as `space_name` writes it: `d1` is (3, 0), and `(-1;0)` is (-1, 0)."""
    if named := re.fullmatch(r"(a?[a-z])([1-9][0-9]?)", text):
        return _COLUMN_NUMBERS[named[1]], int(named[2]) - 1
    if numbers := re.fullmatch(rf"\({_NUMBER};{_NUMBER}\)", text):
        return int(numbers[1]), int(numbers[2])
    raise InputError(f"{text[:40]!r} is not a space", "Write a space such as b2.")


def with_article(name: str) -> str:
    """Put "a" or "an" before the name of a checker. An x is spoken as a vowel."""
    return f"an {name}" if name.lower().startswith(tuple("aeioux")) else f"a {name}"
