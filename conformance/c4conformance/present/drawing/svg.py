"""Draw a Picture as SVG. It needs no style sheet, script or id, and reads on light and on dark."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from itertools import combinations_with_replacement
from typing import TypeAlias

from c4conformance.present.drawing.board import GRID, Spot, stacks_by_spot
from c4conformance.present.drawing.picture import Picture
from c4conformance.text import printable, sentence
from c4reference.notation import column_name

Point: TypeAlias = tuple[int, int]
Label: TypeAlias = tuple[Point, str]
"""A label is a short text, and the point on which it is centred."""

_INK = "#1b2230"
_PURPLE = "#6a2fb8"
_PIECE_COLOURS = {"R": ("#cf2233", "#fff"), "Y": ("#ffd23c", _INK), "?": ("#5d6675", "#fff")}
"""Each piece's letter maps to a fill colour and a text colour. `?` is any unknown piece."""
_MARGIN = 20
"""The margin for row numbers and column letters is this many pixels wide."""
_TINTS = {"R": "#f3b0b4", "Y": "#fff0b0"}
_FRAME_STYLES = (
    'stroke="#fff" stroke-width="5" stroke-linejoin="round"',
    f'stroke="{_INK}" stroke-width="2" stroke-dasharray="4 4"',
)
_TAG_OFFSETS = ((-12, 18), (12, 18), (-12, -18))
_TALLEST_STACK = 4
"""A taller stack is drawn as a count of each colour."""


def as_svg(picture: Picture, title: str = "") -> str:
    """Draw a picture. Its text for screen readers is the title, and then its description."""
    parts: list[str] = []
    width = height = 0
    for name in picture.surfaces:
        panel = Panel(picture, name, width + _MARGIN)
        parts += panel.draw()
        width, height = panel.extent[0], max(height, panel.extent[1])
    label = f"{sentence(title)} {picture.describe()}" if title else picture.describe()
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" '
        f'aria-label="{escape(printable(label, 4000))}" viewBox="0 0 {width} {height}" '
        f'width="{width}" height="{height}" style="max-width:100%;height:auto" fill="none" '
        'stroke-linecap="round" font-family="system-ui,sans-serif" font-weight="700" '
        f'text-anchor="middle">{"".join(parts)}</svg>'
    )


def move_svg(picture: Picture) -> str:
    """Draw a move: the position after it, beside the one before if discs have left the grid."""
    if picture.before is None:
        return as_svg(picture)
    arrow = '<span aria-hidden="true">→</span>'
    pair = as_svg(picture.before, "Before") + arrow + as_svg(picture, "Afterwards")
    return f'<div class="pair">{pair}</div>'


def svg_key(picture: Picture) -> list[str]:
    """Explain the signs that `move_svg` draws for this picture, and no others."""
    key = svg_key(picture.before) if picture.before else []
    picture = picture.visible()
    highlight, tallest = picture.highlight, picture.tallest_stack
    if highlight.spots or highlight.columns or highlight.trays:
        key.append(f"A dashed frame marks {highlight.meaning}.")
    if picture.lines:
        key.append("A green band marks a line.")
    if picture.cleared:
        key.append("A cross marks a space that the power emptied.")
    if picture.control and tallest:
        key.append("A space is tinted for the player who controls it.")
    if tallest > 1:
        key.append("A stack is seen from the side. A letter at its corner says who controls it.")
    if tallest > _TALLEST_STACK:
        key.append("A tall stack is given as counts: R3 over Y2 is three red and two yellow.")
    if any(checker.space is None for checker in picture.checkers):
        key.append("A checker on a tray's rim lies loose.")
    return list(dict.fromkeys(key + power_key(picture)))


def power_key(picture: Picture) -> list[str]:
    """Spell out the initials on the picture's Power Checkers."""
    names = {checker.initials: checker.power for checker in picture.checkers if checker.power}
    return [f"{initials} marks {power}." for initials, power in names.items()]


class Panel:
    """A Panel lays out one grid or tray of a picture, and draws it."""

    def __init__(self, picture: Picture, name: str, left: int = _MARGIN) -> None:
        self.picture = picture.only([name]).visible()
        self.name = name
        self.stacks = stacks_by_spot(self.picture.surfaces)
        self.owners = stacks_by_spot(picture.control)
        self.rows = len(picture.surfaces[name])
        self.columns = max(map(len, picture.surfaces[name]), default=0)
        self.pitch = 36 if name == GRID else 48
        """This is the distance between the centres of two neighbouring spaces."""
        self.left = left
        self.top = 4 if name == GRID else 22  # A tray has a title above it.
        self.right = left + self.columns * self.pitch + 8
        self.bottom = self.top + self.rows * self.pitch + 8
        self.extent = self.right + 4, self.bottom + _MARGIN
        """This is the width and height of a drawing that ends with this panel."""

    def centre(self, column: int, row: int) -> Point:
        inset = 4 + self.pitch // 2
        return self.left + inset + column * self.pitch, self.bottom - inset - row * self.pitch

    def draw(self) -> Iterator[str]:
        """Draw the layers, from the back to the front."""
        yield from self._grid() if self.name == GRID else self._tray()
        yield from self._crosses()
        yield from self._frames()
        yield self._owner_letters()
        yield from self._power_tags()
        yield from self._loose_checkers()
        coordinates = []
        for column in range(self.columns):
            coordinates.append(((self.centre(column, 0)[0], self.bottom + 10), column_name(column)))
        for row in range(self.rows):
            coordinates.append(((self.left - 10, self.centre(0, row)[1]), str(row + 1)))
        yield _letters(coordinates, 12, "currentColor")

    def _centres(self, spots: Iterable[Spot]) -> list[Point]:
        return [self.centre(column, row) for _, column, row in sorted(spots)]

    def _background(self, colour: str) -> str:
        size = f'width="{self.right - self.left}" height="{self.bottom - self.top}"'
        return f'<rect x="{self.left}" y="{self.top}" {size} rx="9" fill="{colour}"/>'

    def _grid(self) -> Iterator[str]:
        yield self._background("#2456b8")
        yield _dots(self._centres(self.stacks), 26, "#e9eef8")
        yield self._bands()
        discs = [(self.centre(*spot[1:]), disc[:3]) for spot, disc in self.stacks.items() if disc]
        yield _pieces(discs, 27, 14)
        if self.picture.release_open:
            bar = f"M{self.left + 10} {self.bottom - 1}H{self.right - 10}"
            yield _path([bar], 'stroke="#ff8a1e" stroke-width="5" stroke-dasharray="8 12"')

    def _tray(self) -> Iterator[str]:
        title = ((self.left + self.right) // 2, 10), f"{self.name} tray"
        yield _letters([title], 13, "currentColor")
        yield self._background("#44546f")
        yield _squares(self._centres(self.stacks), 44, 'fill="#e9eef8"')
        for colour, tint in _TINTS.items():
            owned = [spot for spot in self.stacks if self.owners.get(spot) == colour]
            yield _squares(self._centres(owned), 44, f'fill="{tint}"')
        yield self._bands()
        yield from self._stacks(self.stacks)

    def _stacks(self, stacks: Mapping[Spot, str]) -> Iterator[str]:
        """Draw a single checker from above, and a stack from the side, top one uppermost."""
        singles = []
        layers_by_thickness = defaultdict(list)
        for (_, column, row), stack in stacks.items():
            x, y = self.centre(column, row)
            if len(stack) == 1:
                singles.append(((x, y), stack))
                continue
            layers = [letter if letter in "RY" else "?" for letter in stack]
            if len(layers) > _TALLEST_STACK:
                downwards = dict.fromkeys(reversed(layers))
                layers = [f"{letter}{layers.count(letter)}" for letter in reversed(downwards)]
            thickness = 10 if len(layers) == _TALLEST_STACK else 13
            lowest = y + (len(layers) - 1) * thickness // 2
            for height, layer in enumerate(layers):
                layers_by_thickness[thickness].append(((x, lowest - height * thickness), layer))
        yield _pieces(singles, 28, 14)
        for thickness, labels in layers_by_thickness.items():
            yield _pieces(labels, thickness - 1, thickness - 2, stretch=20)

    def _bands(self) -> str:
        """Draw a stroke behind each line. It breaks where the line runs round the board's edge."""
        strokes = []
        for line in self.picture.lines:
            for (x1, y1), (x2, y2) in combinations_with_replacement(self._centres(line), 2):
                if max(abs(x2 - x1), abs(y2 - y1)) <= self.pitch:
                    strokes.append(f"M{x1} {y1}L{x2} {y2}")
        return _path(strokes, f'stroke="#2fd98a" stroke-width="{min(self.pitch + 1, 42)}"')

    def _crosses(self) -> Iterator[str]:
        """Draw what a power took from each space, faded and crossed out."""
        points = self._centres(self.picture.cleared)
        yield from self._stacks(self.picture.cleared)
        yield _squares(points, 44, 'fill="#dccbf5" fill-opacity=".68"')
        crosses = (f"M{x - 12} {y - 12}l24 24m0-24l-24 24" for x, y in points)
        yield _path(crosses, f'stroke="{_PURPLE}" stroke-width="2"')

    def _frames(self) -> Iterator[str]:
        """Draw a dashed frame round each highlighted space, column and tray."""
        highlight, spans = self.picture.highlight, []
        for column in highlight.columns:
            spans.append((self.centre(column, 0)[0] - self.pitch // 2, self.pitch))
        if highlight.trays:
            spans.append((self.left, self.right - self.left))
        outlines = [f"M{left} {self.top}h{width}V{self.bottom}h-{width}z" for left, width in spans]
        for attributes in _FRAME_STYLES:
            yield _squares(self._centres(highlight.spots), self.pitch - 2, attributes)
            yield _path(outlines, attributes)

    def _owner_letters(self) -> str:
        """Put the owner's letter on each stack and highlighted space, for the colour-blind."""
        labels, highlighted = [], self.picture.highlight.spots
        for spot, stack in self.stacks.items():
            if self.owners.get(spot) in _TINTS and (len(stack) > 1 or spot in highlighted):
                x, y = self.centre(*spot[1:])
                labels.append(((x + 19, y - 19), self.owners[spot]))
        return _pieces(labels, 12, 9)

    def _power_tags(self) -> Iterator[str]:
        checkers_in = defaultdict(list)
        for checker in self.picture.checkers:
            if checker.space is not None:
                checkers_in[checker.space].append(checker)
        offsets = [(0, 13)] if self.name == GRID else _TAG_OFFSETS
        for (column, row), checkers in checkers_in.items():
            x, y = self.centre(column, row)
            if len(self.stacks[self.name, column, row]) == 1:
                yield _power_ring((x, y), 15)
            for (right, down), checker in zip(offsets, checkers, strict=False):
                yield _tag((x + right, y + down), checker.letter, checker.initials)

    def _loose_checkers(self) -> Iterator[str]:
        """Draw the loose checkers along the tray's far rim, as many as fit."""
        loose = [checker for checker in self.picture.checkers if checker.space is None]
        spacing = 26 if any(checker.power for checker in loose) else 14
        for x, checker in zip(range(self.right - 18, self.left, -spacing), loose, strict=False):
            if checker.power:
                yield _tag((x, self.top - 6), checker.letter, checker.initials)
            else:
                yield _pieces([((x, self.top - 6), checker.letter)], 22, 12)


# These draw the shapes that boards are made of. To keep pages small, one element holds many.


def _path(outlines: Iterable[str], attributes: str) -> str:
    """Join outlines in one <path> with these attributes. Return "" if there are no outlines."""
    joined = "".join(outlines)
    return f'<path d="{joined}" {attributes}/>' if joined else ""


def _dots(points: Iterable[Point], diameter: int, colour: str, stretch: int = 0) -> str:
    """Draw discs or, with a `stretch`, checkers seen edge on. Each is a round-ended stroke."""
    strokes = (f"M{x - stretch // 2} {y}h{stretch}" for x, y in points)
    return _path(strokes, f'stroke="{colour}" stroke-width="{diameter}"')


def _squares(points: Iterable[Point], side: int, attributes: str) -> str:
    outlines = (f"M{x - side // 2} {y - side // 2}h{side}v{side}h-{side}z" for x, y in points)
    return _path(outlines, attributes)


def _letters(labels: Sequence[Label], size: int, colour: str) -> str:
    """Write short labels. Those of one letter share an element, with a position for each."""
    attributes = f'font-size="{size}" fill="{colour}"'
    to_baseline = round(size * 0.36)
    markup, xs, ys, singles = "", [], [], ""
    for (x, y), text in labels:
        if len(text) == 1 and text.isalnum():
            xs.append(str(x))
            ys.append(str(y + to_baseline))
            singles += text
        else:
            markup += f'<text x="{x}" y="{y + to_baseline}" {attributes}>{escape(text)}</text>'
    if singles:
        markup += f'<text x="{" ".join(xs)}" y="{" ".join(ys)}" {attributes}>{singles}</text>'
    return markup


def _pieces(labels: Sequence[Label], diameter: int, size: int, stretch: int = 0) -> str:
    """Draw lettered pieces, so that nothing depends on hue. A label starts with its colour."""
    markup = _dots((point for point, _ in labels), diameter + 2, _INK, stretch)
    for colour, (fill, text_colour) in _PIECE_COLOURS.items():
        of_colour = [(point, text) for point, text in labels if _colour(text) == colour]
        markup += _dots((point for point, _ in of_colour), diameter, fill, stretch)
        markup += _letters(of_colour, size, text_colour)
    return markup


def _power_ring(centre: Point, radius: int) -> str:
    x, y = centre
    half = f"a{radius} {radius} 0 1 0"
    circle = f"M{x - radius} {y}{half} {2 * radius} 0{half} {-2 * radius} 0"
    return _path([circle], f'stroke="{_PURPLE}" stroke-width="5"')


def _tag(centre: Point, colour: str, initials: str) -> str:
    """Draw a Power Checker's initials on its player's colour."""
    fill, text_colour = _PIECE_COLOURS[_colour(colour)]
    pill = _dots([centre], 16, _PURPLE, 10) + _dots([centre], 12, fill, 10)
    return pill + _letters([(centre, initials)], 10, text_colour)


def _colour(label: str) -> str:
    """Return the colour of a piece, such as "R", or of a count, such as "R5"."""
    if label[0] in "RY" and (len(label) == 1 or label[1:].isdigit()):
        return label[0]
    return "?"
