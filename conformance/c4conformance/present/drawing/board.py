"""Read the board of a protocol state, and name its spaces and lines.

An engine may have sent the state, so nothing in it is trusted.
"""

from collections.abc import Iterable
from typing import Any, TypeAlias

from c4conformance.text import listed, printable, shown
from c4reference.model import OWNER, Game, Line, State
from c4reference.notation import space_name

Spot: TypeAlias = tuple[str, int, int]
"""A spot is a space of a board, given by its surface, column and row."""
Surfaces: TypeAlias = dict[str, list[list[str]]]
"""Surfaces hold the stacks of each grid or tray, row by row from the bottom or front."""

GRID = "grid"
"""This is the name of a surface that is a grid. A tray goes by its own name."""
MAX_DRAWN = 40
"""At most this many rows, columns or loose checkers are drawn. No edition has more."""
_MAX_SURFACES = 4


def surfaces_of(state: Any) -> Surfaces:
    """Return the surfaces of a state, or none if it has nothing that can be drawn."""
    if not isinstance(state, dict):
        return {}
    if isinstance(state.get("trays"), dict):
        return read_surfaces(state["trays"])
    return read_surfaces({GRID: state.get("board")})


def read_surfaces(rows_by_name: Any) -> Surfaces:
    """Read surfaces as the protocol writes them, which is with the top or back row first."""
    if not isinstance(rows_by_name, dict):
        return {}
    surfaces: Surfaces = {}
    for name, rows in list(rows_by_name.items())[:_MAX_SURFACES]:
        if isinstance(rows, list) and rows:
            surface = surfaces[printable(name, 20)] = []
            for row in reversed(rows[:MAX_DRAWN]):
                cells = row[:MAX_DRAWN] if isinstance(row, str | list) else [row]
                surface.append([_read_stack(cell) for cell in cells])
    return surfaces


def _read_stack(cell: Any) -> str:
    if not isinstance(cell, str):
        return shown(cell, 6)
    return "" if cell == "." else printable(cell, 90)


def stacks_by_spot(surfaces: Surfaces) -> dict[Spot, str]:
    """Return the stack in every space, empty ones included."""
    stacks = {}
    for name, rows in surfaces.items():
        for row, cells in enumerate(rows):
            for column, stack in enumerate(cells):
                stacks[name, column, row] = stack
    return stacks


def differences(first: Surfaces, second: Surfaces) -> set[Spot]:
    """Return the spaces whose pieces differ or, if none do, those that differ only in order."""
    left, right = stacks_by_spot(first), stacks_by_spot(second)
    other_order, other_pieces = set(), set()
    for spot in left.keys() | right.keys():
        if sorted(left.get(spot, "?")) != sorted(right.get(spot, "?")):
            other_pieces.add(spot)
        elif left.get(spot) != right.get(spot):
            other_order.add(spot)
    return other_pieces or other_order


def spot_name(spot: Spot) -> str:
    """Name a space as the notation does: `c1` in a grid, and `top:c1` on a tray."""
    surface, column, row = spot
    name = space_name((column, row))
    return name if surface == GRID else f"{surface}:{name}"


def spot_of(game: Game, index: int) -> Spot:
    """Return the spot at this index of a state's `stacks`."""
    # An edition may name its grid too, but that name is never shown.
    surface = game.layout.surface(index) if game.settings.on_trays else GRID
    return surface, *game.layout.space(index)


def space_names(state: State, indexes: Iterable[int], joint: str = "and") -> str:
    """Name the spaces at these indexes of `state.stacks`, as in "a1, b1 and c1"."""
    return listed([spot_name(spot_of(state.game, index)) for index in indexes], joint)


def line_name(game: Game, line: Line) -> str:
    """Name a line as in `a1-d1` or `top:a1-d1`. It reads rightwards, so `f1-b1` wraps round."""
    first, last = line.spaces[0], line.spaces[-1]
    if line.direction == "falling":
        first, last = last, first
    return f"{spot_name(spot_of(game, first))}-{space_name(game.layout.space(last))}"


def line_names(game: Game, lines: Iterable[Line]) -> str:
    return listed([line_name(game, line) for line in lines])


def count_pieces(letters: str) -> str:
    """Count pieces by colour, as in "2 red and 1 yellow"."""
    colours = [letter for letter in OWNER if letter in letters]
    return listed([f"{letters.count(letter)} {OWNER[letter]}" for letter in colours])
