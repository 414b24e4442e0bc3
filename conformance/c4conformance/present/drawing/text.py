"""Draw a Picture as text. Highlights are brackets, so that nothing depends on colour."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.text import Text

from c4conformance.present.drawing.board import GRID, Spot, stacks_by_spot
from c4conformance.present.drawing.picture import Picture
from c4reference.notation import column_name

_COLOURS = {"R": "bold red", "Y": "bold yellow"}
_TALL_GRID_ROWS = 8
"""A grid with more rows than this is drawn without the empty rows at its top."""
_TALL_STACK = 6
"""A stack with more checkers than this is drawn as a count of each colour, such as R9Y7."""
_GAP = 4


def as_text(picture: Picture, width: int | None = None, owners: bool | None = None) -> list[Text]:
    """Draw a picture. A marked space is drawn as [R], and a space of a line as (R).

    Trays are drawn one under another or, given a `width` that they fit, side by side.
    With `owners`, a stack or a marked space is followed by its owner, as in RYY=Y.
    By default, owners are shown if any space holds a stack.
    """
    if owners is None:
        owners = picture.tallest_stack > 1
    if width is None:
        return _draw(picture, owners)
    return side_by_side([_draw(picture.only([name]), owners) for name in picture.surfaces], width)


def move_text(picture: Picture, width: int) -> tuple[list[Text], list[str]]:
    """Draw a move, beside the position before it if discs have left the grid. Give its key too."""
    if picture.before is None:
        return as_text(picture, width), text_key(picture)
    lines = side_by_side([as_text(picture.before), as_text(picture, width)], width)
    return lines, ["Before and after.", *text_key(picture.before)]


def text_key(picture: Picture) -> list[str]:
    """Explain the signs that `as_text` draws for this picture, and no others."""
    picture = picture.visible()
    highlight, drawn = picture.highlight, _brackets(picture)
    sentences = []
    if highlight.columns or highlight.trays or "[]" in drawn.values():
        sentences.append(f"[ ] marks {highlight.meaning}.")
    if "()" in drawn.values():
        sentences.append("( ) marks a line.")
    if picture.control and picture.tallest_stack > 1:
        sentences.append("RYY=Y is a stack, from the bottom up, and who controls it.")
    return sentences


def side_by_side(blocks: Sequence[Sequence[Text]], width: int) -> list[Text]:
    """Set blocks of lines in a row or, if they would not fit the width, one under another."""
    widths = []
    for block in blocks:
        widest = max((line.cell_len for line in block), default=0)
        widths.append(widest + _GAP)
    lines: list[Text] = []
    if sum(widths) - _GAP > width:
        for block in blocks:
            lines += (*block, Text())
        return lines[:-1]
    for parts in zip_longest(*blocks, fillvalue=Text()):
        line = Text()
        for part, block_width in zip(parts, widths, strict=True):
            line += part + " " * (block_width - part.cell_len)
        line.rstrip()
        lines.append(line)
    return lines


def _brackets(picture: Picture) -> dict[Spot, str]:
    """Return the pair of brackets for each space that has one."""
    brackets = {spot: "[]" for spot, stack in picture.cleared.items() if stack}
    for line in picture.lines:
        brackets |= dict.fromkeys(line, "()")
    for spot in picture.highlight.spots:
        if not (picture.highlight.yields_to_line and spot in brackets):
            brackets[spot] = "[]"
    return brackets


def _draw(picture: Picture, owners: bool) -> list[Text]:
    stacks, brackets = stacks_by_spot(picture.surfaces), _brackets(picture)
    labels = {spot: _label(stack) for spot, stack in stacks.items()}
    for spot, owner in stacks_by_spot(picture.control if owners else {}).items():
        if spot in stacks and (len(stacks[spot]) > 1 or brackets.get(spot) == "[]"):
            labels[spot] += f"={owner or '-'}"
    width = max(map(len, labels.values()), default=1)

    lines: list[Text] = []
    for name, rows in picture.surfaces.items():
        if name != GRID:
            lines.append(_tray_title(picture, name))
        height = len(rows)
        if name == GRID and height > _TALL_GRID_ROWS:
            used_rows = [row for row, cells in enumerate(rows) if any(cells)]
            used_rows += [row for _, _, row in picture.highlight.spots]
            height = min(max(used_rows, default=0) + 2, height)
        for row in reversed(range(height)):
            line = Text.assemble((f"{row + 1:>2} ", "dim"))
            for column in range(len(rows[row])):
                spot = (name, column, row)
                line += _space(labels[spot], width, brackets.get(spot, "  "))
            lines.append(line)
        names = Text("   ")
        for column in range(max(map(len, rows))):
            if column in picture.highlight.columns:
                names += _space(column_name(column), width, "[]")
            else:
                names.append(f" {column_name(column):<{width + 1}}", "dim")
        lines.append(names)
    return lines


def _tray_title(picture: Picture, tray: str) -> Text:
    """Name a tray, and list the checkers that lie loose on it."""
    title = Text.assemble((f"   {tray} tray", "dim"))
    on_tray = [checker for checker in picture.checkers if checker.surface == tray]
    loose = "".join(checker.letter for checker in on_tray if checker.space is None)
    is_marked = tray in picture.highlight.trays
    if loose or is_marked:
        title.append(", loose:", "dim")
        title += _space(loose or "none", 0, "[]" if is_marked else "  ")
    return title


def _label(stack: str) -> str:
    if len(stack) > _TALL_STACK:
        return f"R{stack.count('R')}Y{stack.count('Y')}"
    return stack or "."


def _space(label: str, width: int, brackets: str) -> Text:
    space = Text(brackets[0])
    for letter in label:
        space.append(letter, _COLOURS.get(letter, "dim"))
    space.append(brackets[1])
    if brackets == "[]":
        space.stylize("reverse")
    return space + " " * (width - len(label))
