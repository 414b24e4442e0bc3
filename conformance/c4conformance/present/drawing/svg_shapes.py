"""Draw the shapes that boards are made of. To keep pages small, one element holds many shapes."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import TypeAlias

Point: TypeAlias = tuple[int, int]
Label: TypeAlias = tuple[Point, str]
"""A label is a short text, and the point on which it is centred."""

INK = "#1b2230"
PURPLE = "#6a2fb8"
_PAINTS = {"R": ("#cf2233", "#fff"), "Y": ("#ffd23c", INK), "?": ("#5d6675", "#fff")}
"""Each colour of piece has a fill and a lettering. `?` is whatever is neither colour."""


def path(outlines: Iterable[str], paint: str) -> str:
    """Join outlines in one element, with the attributes in `paint`. None give no element."""
    joined = "".join(outlines)
    return f'<path d="{joined}" {paint}/>' if joined else ""


def dots(points: Iterable[Point], diameter: int, colour: str, stretch: int = 0) -> str:
    """Draw discs or, with a `stretch`, checkers seen edge on. Each is a round-ended stroke."""
    strokes = (f"M{x - stretch // 2} {y}h{stretch}" for x, y in points)
    return path(strokes, f'stroke="{colour}" stroke-width="{diameter}"')


def squares(points: Iterable[Point], side: int, paint: str) -> str:
    outlines = (f"M{x - side // 2} {y - side // 2}h{side}v{side}h-{side}z" for x, y in points)
    return path(outlines, paint)


def letters(labels: Sequence[Label], size: int, colour: str) -> str:
    """Write short labels. Those of one letter share an element, with a position for each."""
    paint = f'font-size="{size}" fill="{colour}"'
    to_baseline = round(size * 0.36)
    markup, xs, ys, singles = "", [], [], ""
    for (x, y), text in labels:
        if len(text) == 1 and text.isalnum():
            xs.append(str(x))
            ys.append(str(y + to_baseline))
            singles += text
        else:
            markup += f'<text x="{x}" y="{y + to_baseline}" {paint}>{escape(text)}</text>'
    if singles:
        markup += f'<text x="{" ".join(xs)}" y="{" ".join(ys)}" {paint}>{singles}</text>'
    return markup


def pieces(labels: Sequence[Label], diameter: int, size: int, stretch: int = 0) -> str:
    """Draw lettered pieces, so that nothing depends on hue. A label starts with its colour."""
    markup = dots((point for point, _ in labels), diameter + 2, INK, stretch)
    for colour, (fill, lettering) in _PAINTS.items():
        of_colour = [(point, text) for point, text in labels if _colour(text) == colour]
        markup += dots((point for point, _ in of_colour), diameter, fill, stretch)
        markup += letters(of_colour, size, lettering)
    return markup


def power_ring(centre: Point, radius: int) -> str:
    """Draw the purple ring round a Power Checker."""
    x, y = centre
    half = f"a{radius} {radius} 0 1 0"
    circle = f"M{x - radius} {y}{half} {2 * radius} 0{half} {-2 * radius} 0"
    return path([circle], f'stroke="{PURPLE}" stroke-width="5"')


def tag(centre: Point, colour: str, initials: str) -> str:
    """Draw a Power Checker's initials on its player's colour."""
    fill, lettering = _PAINTS[_colour(colour)]
    pill = dots([centre], 16, PURPLE, 10) + dots([centre], 12, fill, 10)
    return pill + letters([(centre, initials)], 10, lettering)


def _colour(label: str) -> str:
    """Return the colour of a piece, such as "R", or of a count, such as "R5"."""
    if label[0] in "RY" and (len(label) == 1 or label[1:].isdigit()):
        return label[0]
    return "?"
