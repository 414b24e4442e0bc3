"""This module is the geometry of a board: its spaces, and the tracks on which lines can lie.

Spaces are numbered surface by surface, and row by row from the bottom. A grid is one surface.
"""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from c4reference.names import Space
from c4reference.settings import Settings

DIRECTIONS: dict[str, Space] = {
    "horizontal": (1, 0),
    "vertical": (0, 1),
    "rising": (1, 1),
    "falling": (-1, 1),  # It is walked uphill like the others, so that the numbers increase.
}
SQUARE = "square"
"""This stands for a direction, where a block of two by two counts as a line."""


class Track(Struct, frozen=True):
    """A track is a whole row, column or diagonal, or else a ring or a square."""

    direction: str
    spaces: Sequence[int]
    cut: slice = slice(0)
    """`control[cut]` gives the owners of `spaces`. It is empty if they are not evenly spaced."""
    is_ring: bool = False


class Layout(Struct, frozen=True, eq=False):
    """A layout converts between a space's number, its `index`, and its column and row."""

    surfaces: tuple[str, ...]
    columns: int
    rows: int
    tracks: tuple[Track, ...]
    tracks_through: tuple[tuple[Track, ...], ...]
    """For each space's index, these are the tracks that pass through it."""
    rows_as_seen: tuple[tuple[slice, ...], ...]
    """For each surface, these are the slices of its rows, from the top or back."""

    @property
    def size(self) -> int:
        return len(self.tracks_through)

    def holds(self, space: Space) -> bool:
        return 0 <= space[0] < self.columns and 0 <= space[1] < self.rows

    def index(self, space: Space, surface: str | None = None) -> int:
        column, row = space
        if surface is not None:
            row += self.surfaces.index(surface) * self.rows
        return row * self.columns + column

    def space(self, index: int) -> Space:
        return index % self.columns, index // self.columns % self.rows

    def surface(self, index: int) -> str:
        return self.surfaces[index // (self.columns * self.rows)]

    def spaces(self) -> list[Space]:
        """Return the spaces of one surface."""
        return [(column, row) for row in range(self.rows) for column in range(self.columns)]

    def column(self, column: int) -> range:
        """Return the indices of a grid's column, from the bottom."""
        return range(column, self.columns * self.rows, self.columns)


def layout_of(settings: Settings) -> Layout:
    board, lines = settings.board, settings.lines
    surfaces = tuple(board.surfaces) or ("grid",)
    directions = lines.directions.allowed
    if lines.squares:
        directions += (SQUARE,)
    return lay_out(surfaces, board.columns, board.rows, directions, lines.wrap)


@lru_cache(maxsize=128)
def lay_out(
    surfaces: tuple[str, ...],
    columns: int,
    rows: int,
    directions: tuple[str, ...],
    wraps: bool = False,
) -> Layout:
    """Build a layout. If it `wraps`, the right side of the grid is joined to the left."""
    area = columns * rows
    tracks: list[Track] = []
    rows_as_seen = []
    for first in range(0, len(surfaces) * area, area):
        for direction in directions:
            if direction == SQUARE:
                tracks += _squares(columns, rows, wraps)
            elif wraps and direction != "vertical":
                tracks += _wrapped_tracks(columns, rows, direction)
            else:
                tracks += _straight_tracks(first, columns, rows, direction)
        left_edges = reversed(range(first, first + area, columns))
        rows_as_seen.append(tuple(slice(left, left + columns) for left in left_edges))

    through: list[tuple[Track, ...]] = [()] * (len(surfaces) * area)
    for track in tracks:
        for index in track.spaces:
            through[index] += (track,)
    return Layout(surfaces, columns, rows, tuple(tracks), tuple(through), tuple(rows_as_seen))


def _straight_tracks(first: int, columns: int, rows: int, direction: str) -> list[Track]:
    """Return one direction's tracks, on the surface whose spaces are numbered from `first`."""
    across, up = DIRECTIONS[direction]
    stride = max(1, up * columns + across)
    spaces = {(column, row) for row in range(rows) for column in range(columns)}
    tracks = []
    for column, row in sorted(spaces):
        if (column - across, row - up) in spaces:
            continue  # A track starts at an edge.
        length = 1
        while (column + length * across, row + length * up) in spaces:
            length += 1
        start = first + row * columns + column
        stop = start + (length - 1) * stride + 1
        tracks.append(Track(direction, range(start, stop, stride), slice(start, stop, stride)))
    return tracks


def _wrapped_tracks(columns: int, rows: int, direction: str) -> list[Track]:
    """Return tracks for joined sides: a row is a ring, and a diagonal winds from floor to top."""
    across, up = DIRECTIONS[direction]
    if not up:
        return [replace(row, is_ring=True) for row in _straight_tracks(0, columns, rows, direction)]
    tracks = []
    for bottom_column in range(columns):
        spaces = [row * columns + (bottom_column + row * across) % columns for row in range(rows)]
        tracks.append(Track(direction, tuple(spaces)))
    return tracks


def _squares(columns: int, rows: int, wraps: bool) -> list[Track]:
    left_columns = range(columns) if wraps and columns > 2 else range(columns - 1)
    squares = []
    for left in left_columns:
        right = (left + 1) % columns
        for row in range(rows - 1):
            low, high = row * columns, (row + 1) * columns
            squares.append(Track(SQUARE, (low + left, low + right, high + left, high + right)))
    return squares
