"""This module learns what a cell's look means: an empty space, or either player's disc.

A look is a string of visual features, one to a line, such as "background rgb(221, 51, 51)". An
owner is 0 for nobody, 1 for the starter of the game that taught the legend, and 2 for the other.
"""

import colorsys
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

from msgspec import Struct

from c4conformance.subjects.surfaces.games import pattern_of
from c4conformance.subjects.surfaces.surface import Marks, Token

Looks: TypeAlias = list[list[str]]
Cell: TypeAlias = tuple[int, int]
"""A cell is a column and a row of the lattice."""

_RGB = re.compile(r"rgba?\((\d+), (\d+), (\d+)")
_HUES = {21: "red", 38: "orange", 70: "yellow", 170: "green", 260: "blue", 335: "purple"}
"""Each colour's hue ends at this many degrees. Past the last, it is red again."""
_COLOUR_WORD = re.compile("red|yellow|green|blue")
_LOW_ROWS = 3
"""The opening fills no higher than this. A row above may be a header that shows a preview."""


class Legend(Struct, frozen=True):
    """A legend maps each look that was seen to its owner."""

    owners: dict[str, int]

    def owner_of(self, look: str) -> int | None:
        """Return a look's owner, or None if it is unclear, as when it shows two discs at once.

        A new look, such as a disc with a ring round it, is judged by the features that it shares.
        """
        if look in self.owners:
            return self.owners[look]
        features = set(look.splitlines())
        owners = [owner for owner in (1, 2) if features.intersection(self.own_features(owner))]
        return owners[0] if len(owners) == 1 else None

    def own_features(self, owner: int) -> list[str]:
        """Return the features that only this owner's cells have, the topmost first."""
        own: list[str] = []
        others: set[str] = set()
        for look, its_owner in self.owners.items():
            if its_owner == owner:
                own += reversed(look.splitlines())
            else:
                others.update(look.splitlines())
        return [feature for feature in dict.fromkeys(own) if feature not in others]

    def marks(self) -> Marks:
        """Return a token for each owner, which names the discs as the page's text may."""
        first, second = _token(self.own_features(1)), _token(self.own_features(2))
        if first == second:
            first, second = Token("\u25cf"), Token("\u25cb")
        return Marks(Token(" "), first, second)


def legend_of_opening(boards: list[Looks], columns: Sequence[int], bottom: int) -> Legend | None:
    """Return the legend under which the boards follow the rules, or None if there is none.

    `boards` has the looks before the first move and after each. `bottom` is the grid's row that
    is taken for the board's lowest.
    """
    owners: dict[str, int] = {}
    higher_looks = []
    for move, looks in enumerate(boards):
        pattern = pattern_of(columns[:move])
        for row, cells in enumerate(looks[bottom:]):
            if row >= _LOW_ROWS:
                higher_looks += cells
                continue
            for column, look in enumerate(cells):
                owner = pattern.get((column, row), 0)
                if owners.setdefault(look, owner) != owner:
                    return None
    return Legend(dict.fromkeys(higher_looks, 0) | owners)


def legend_of_two_moves(boards: Sequence[Looks]) -> tuple[Legend, list[Cell]] | None:
    """Return a legend and the two discs' cells, for a page that goes wrong early in the opening.

    Each move must have changed just one cell, a different one. The two discs may look the same.
    """
    start, first, second = boards[:3]
    cells = [*changed_cells(start, first), *changed_cells(first, second)]
    if len(changed_cells(start, first)) != 1 or len(set(cells)) != 2 or len(cells) != 2:
        return None
    owners = dict.fromkeys((look for row in start for look in row), 0)
    for owner, (column, row) in enumerate(cells, 1):
        if owners.setdefault(second[row][column], owner) == 0:
            return None
    return Legend(owners), cells


def changed_cells(before: Looks, after: Looks) -> list[Cell]:
    """Return the cells that changed, except where three or more changed alike, as in a new tint."""
    changed = {}
    for row, cells in enumerate(after):
        for column, look in enumerate(cells):
            if look != before[row][column]:
                changed[column, row] = look
    counts = Counter(changed.values())
    return [cell for cell, look in changed.items() if counts[look] <= 2]


def count_rows(boards: Sequence[Looks], legend: Legend, expected: int) -> tuple[int, list[int]]:
    """Return the rows, without any header, and column 1's height in each board as it is filled."""
    columns = []
    for looks in boards:
        columns.append([legend.owner_of(row[1]) for row in looks])
    heights = [len(owners) - owners.count(0) for owners in columns]
    # A row is filled by its own click. A header's preview was there before it.
    rows_filled = 0
    for row, (before, after) in enumerate(pairwise(columns)):
        if row < len(after) and before[row] == 0 and after[row]:
            rows_filled = row + 1
    start = boards[0]
    if len(start) > expected:
        return max(expected, rows_filled), heights
    # A top row that takes no disc is a bug, unless it looks unlike the others.
    has_header = rows_filled == len(start) - 1 and start[-1][1] != start[-2][1] == start[-3][1]
    return len(start) - has_header, heights


def shows_computer_reply(before: Looks, after: Looks) -> bool:
    """Say whether one click added two different discs near the bottom, as a computer would."""
    cells = sorted(changed_cells(before, after), key=lambda cell: cell[1])[:2]
    looks = {after[row][column] for column, row in cells}
    return len(looks) == 2 and cells[0][1] <= 1 and cells[1][1] - cells[0][1] <= 1


def _token(features: Sequence[str]) -> Token:
    """Name a disc by its glyph and its colour, as far as it has them."""
    fills = [feature for feature in features if not feature.startswith(("border", "shadow"))]
    colour = next(filter(None, map(_colour_name, fills or features)), "")
    glyphs = [feature.split()[1].strip('"') for feature in fills if feature.startswith("text ")]
    if not glyphs:
        return Token("\u25cf", colour)
    is_emoji = ord(glyphs[0][:1] or " ") > 0x2600  # An emoji ignores the text's colour.
    return Token(glyphs[0], "" if is_emoji else colour)


def _colour_name(feature: str) -> str:
    colours = [(int(r) / 255, int(g) / 255, int(b) / 255) for r, g, b in _RGB.findall(feature)]
    if not colours:  # A picture may be named for its colour.
        words = set(_COLOUR_WORD.findall(feature.rpartition("/")[2].lower()))
        return words.pop() if len(words) == 1 else ""
    strongest = max(colours, key=lambda colour: max(colour) - min(colour))
    hue, saturation, value = colorsys.rgb_to_hsv(*strongest)
    if value < 0.2:
        return "black"
    if saturation < 0.25:
        return ""
    return next((name for limit, name in _HUES.items() if hue * 360 <= limit), "red")
