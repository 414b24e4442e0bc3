"""This module finds the board among an object's values, by what changes as discs are dropped."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import Any, Final, TypeAlias

from msgspec import Struct

from c4conformance.store.dialect import OUR_MARKS, Mark, Order
from c4conformance.subjects.drivers.code.positions import SHAPES, BoardShape, GridSize, Positions

EACH: Final = "*"
KeyPath: TypeAlias = tuple[str, ...]
"""A path leads through a dumped value by its keys. `EACH` stands for every item of a list."""


def follow(value: Any, path: KeyPath) -> Any:
    """Return the marks that a path leads to, in nested lists. A missing one is None."""
    for number, key in enumerate(path):
        if key == EACH and isinstance(value, list):
            return [follow(item, path[number + 1 :]) for item in value]
        value = value.get(key) if isinstance(value, dict) else None
    return str(value) if isinstance(value, dict | list) else value


class BoardLayout(Struct, frozen=True):
    """A layout says how to read a board."""

    path: KeyPath
    """This path leads from the board to each cell's mark."""
    shape: BoardShape
    size: GridSize
    marks: tuple[Mark, Mark, Mark]
    """These mark an empty space, the first player's disc and the second's."""

    def rows(self, board: Any) -> list[str]:
        """Return a board as the protocol writes it. A mark that is nobody's reads as a space."""
        letters = {self.marks[2]: OUR_MARKS[2], self.marks[1]: OUR_MARKS[1]}
        columns, places = self.size.columns, self.shape.places(self.size)
        cells = follow(board, self.path) or []
        if not self.shape.is_flat:  # Pad any growing columns to full height.
            blanks = [self.marks[0]] * len(places[0])
            cells = chain(*([*(line or []), *blanks][: len(blanks)] for line in cells))
        grid = [OUR_MARKS[0]] * (columns * self.size.rows)
        for place, mark in zip(chain(*places), cells, strict=False):
            grid[place] = letters.get(mark, OUR_MARKS[0])
        return ["".join(grid[left : left + columns]) for left in range(0, len(grid), columns)]

    def indexes_of(self, column: int, row: int) -> tuple[int, ...]:
        """Return the indexes of one space in the board's lists. Row 0 is the top."""
        places = self.shape.places(self.size)
        index = list(chain(*places)).index(row * self.size.columns + column)
        return (index,) if self.shape.is_flat else divmod(index, len(places[0]))


class Sighting(Struct, frozen=True):
    """A sighting is a candidate board: a list in which each move changed exactly one cell."""

    prefix: KeyPath  # The path from the dumped value to the board.
    path: KeyPath
    lengths: tuple[int, ...]  # The board's dimensions before the first move.
    empty: Mark
    changes: list[tuple[tuple[int, ...], Mark]]  # The indexes and the new mark of each move's cell.

    def layout(self, game: Positions, order: Order) -> BoardLayout | None:
        """Return the layout, if the changes are this game's discs in this order."""
        size = game[0].size
        indexes, marks = zip(*self.changes, strict=True)
        for shape in SHAPES:
            if shape.order is order and shape.lengths(size) == self.lengths:
                layout = BoardLayout(self.path, shape, size, (self.empty, marks[0], marks[1]))
                wanted = [layout.indexes_of(at.column, size.rows - 1 - at.height) for at in game]
                return layout if list(indexes) == wanted else None
        return None

    @property
    def size(self) -> tuple[int, ...] | None:
        """Return the columns and rows, if known. The first two discs went into one column."""
        (first, _), (second, _), *_ = self.changes
        if len(self.lengths) != 2 or min(self.lengths) < 3 or first == second:
            return None  # A disc that overwrites another does not show which way is up.
        is_by_columns = first[0] == second[0]
        return self.lengths if is_by_columns else self.lengths[::-1]


def sightings(dumps: Sequence[Any]) -> Iterator[Sighting]:
    """Yield what may be the board, given a value at the start and after each move."""
    for path in dict.fromkeys(_paths(dumps[-1], ())):
        grids = [follow(dump, path) for dump in dumps]
        if not all(isinstance(grid, list) and len(grid) == len(grids[0]) for grid in grids):
            continue
        cells = list(map(_cells, grids))
        changes = []
        for before, after in pairwise(cells):
            # In a repr, True is not 1.
            changed = [(at, new) for at, new in after.items() if repr(new) != repr(before.get(at))]
            if len(changed) == 1:
                changes += changed
        empties = set(cells[0].values()) or {None}
        if len(changes) == len(dumps) - 1 and len(empties) == 1:
            lengths: tuple[int, ...] = (len(grids[0]),)
            if path.count(EACH) == 2:
                lengths += (len(grids[0][0] or ()),)
            start = path.index(EACH)
            yield Sighting(path[:start], path[start:], lengths, empties.pop(), changes)


def _paths(value: Any, path: KeyPath) -> Iterator[KeyPath]:
    """Yield the path to each mark that lies within one or two lists."""
    if isinstance(value, list):
        if path.count(EACH) < 2 and (EACH in path or len(value) >= 3):
            for item in value:
                yield from _paths(item, (*path, EACH))
    elif isinstance(value, dict):
        for key in sorted(value, key=lambda key: key == "$type"):
            yield from _paths(value[key], (*path, key))
    elif EACH in path and value is not None:
        yield path


def _cells(grid: list[Any]) -> dict[tuple[int, ...], Mark]:
    cells: dict[tuple[int, ...], Mark] = {}
    for outer, line in enumerate(grid):
        if isinstance(line, list):
            cells |= {(outer, inner): mark for inner, mark in enumerate(line)}
        else:
            cells[outer,] = line
    return cells
