"""This module finds the lines on a board. What a line does is up to the mechanics."""

import re
from collections.abc import Sequence

from c4reference.model import OWNER, Line, State
from c4reference.names import Player

_RUN = re.compile("R+|Y+")


def find_lines(state: State, near: int | None = None) -> tuple[Line, ...]:
    """Return every line on the board or, to save time, on the tracks through the space `near`."""
    game = state.game
    tracks = game.layout.tracks if near is None else game.layout.tracks_through[near]
    return game.phases.lines_on(state, tracks)


def lines_of(state: State, player: Player) -> tuple[Line, ...]:
    """Return the player's lines, anywhere on the board."""
    return tuple([line for line in find_lines(state) if line.player == player])


def lines_through(state: State, index: int) -> tuple[Line, ...]:
    """Return the lines that hold a space. A column's number is also that of its bottom space."""
    return tuple([line for line in find_lines(state, index) if index in line.spaces])


def runs(owners: str, direction: str, spaces: Sequence[int], length: int) -> tuple[Line, ...]:
    """Return the runs of at least this length, given the owner of each of a track's spaces."""
    found = []
    for match in _RUN.finditer(owners):
        start, end = match.span()
        if end - start >= length:
            found.append(Line(OWNER[owners[start]], direction, tuple(spaces[start:end])))
    return tuple(found)
