"""Boards as text. Marks are brackets, so that nothing depends on colour."""

from collections.abc import Collection, Sequence
from itertools import zip_longest

from rich.text import Text

from c4conformance.drawing.board import GRID, Spot, Surfaces, spots
from c4reference.notation import column_name

_COLOURS = {"R": "bold red", "Y": "bold yellow"}
_TALL = 8
"""Of a taller grid, the empty rows at the top are left out."""


def draw(
    surfaces: Surfaces, marked: Collection[Spot] = (), line: Collection[Spot] = ()
) -> list[Text]:
    """`marked` spaces are drawn as [R], and those of a `line` as (R)."""
    width = max((len(_label(stack)) for stack in spots(surfaces).values()), default=1)
    lines: list[Text] = []
    for name, rows in surfaces.items():
        if name != GRID:
            lines.append(Text(f"   {name} tray", "dim"))
        needed = [n for n, row in enumerate(rows) if any(row) or any(s[2] == n for s in marked)]
        height = len(rows) if len(rows) <= _TALL or name != GRID else max(needed, default=0) + 2
        for row in reversed(range(min(height, len(rows)))):
            text = Text.assemble((f"{row + 1:>2} ", "dim"))
            for column, stack in enumerate(rows[row]):
                spot = (name, column, row)
                text += _space(
                    stack, width, "[]" if spot in marked else "()" if spot in line else "  "
                )
            lines.append(text)
        names = (column_name(column) for column in range(max(map(len, rows))))
        lines.append(Text("   " + "".join(f" {one:<{width + 1}}" for one in names), "dim"))
    return lines


def _label(stack: str) -> str:
    """A tall stack as its counts, such as R9Y7."""
    if len(stack) > 6:
        return f"R{stack.count('R')}Y{stack.count('Y')}"
    return stack or "."


def _space(stack: str, width: int, brackets: str) -> Text:
    label = _label(stack)
    text = Text(brackets[0])
    for letter in label:
        text.append(letter, _COLOURS.get(letter, "dim"))
    text.append(brackets[1])
    if brackets == "[]":
        text.stylize("reverse")
    return text + " " * (width - len(label))


def side_by_side(blocks: Sequence[Sequence[Text]], width: int) -> list[Text]:
    """Blocks of lines in a row or, where they would not fit, one under another."""
    widths = [max((line.cell_len for line in block), default=0) + 4 for block in blocks]
    if sum(widths) - 4 > width:
        return [line for block in blocks for line in (*block, Text())][:-1]
    lines = []
    for parts in zip_longest(*blocks, fillvalue=Text()):
        padded = (
            part + " " * (wide - part.cell_len) for part, wide in zip(parts, widths, strict=True)
        )
        line = Text().join(padded)
        line.rstrip()
        lines.append(line)
    return lines
