"""These properties hold of a game in which discs are kept."""

from c4conformance.properties.observed import LETTERS, LastStep, PropertyList, ending, line_steps
from c4reference.actions import Pop

PROPERTIES = PropertyList()


def _was_in_line(step: LastStep, column: int) -> bool:
    """Try by brute force every window of a line's length that holds a column's bottom space."""
    length = step.settings.lines.length
    for across, up in line_steps(step.settings):
        for first in range(1 - length, 1):
            window = [("", column + n * across, n * up) for n in range(first, first + length)]
            if len(set(map(step.before.stacks.get, window))) == 1:
                return True
    return False


@PROPERTIES.add("kept-was-in-line", Pop)
def _kept_was_in_line(step: LastStep) -> bool:
    """A pop keeps one disc if a brute-force scan finds it in a line, and none otherwise."""
    if not isinstance(step.action, Pop) or "kept" not in step.after:
        return True
    gain: int = sum(step.after["kept"].values()) - sum(step.before["kept"].values())
    return gain == int(_was_in_line(step, step.action.column))


@PROPERTIES.add("discs-add-up", Pop)
def _discs_add_up(step: LastStep) -> bool:
    """After a pop, every disc is in the grid or kept, but for one in hand."""
    if "kept" not in step.after:
        return True
    board, discs = step.settings.board, step.after.count("R") + step.after.count("Y")
    return board.columns * board.rows - discs - sum(step.after["kept"].values()) in (0, 1)


@PROPERTIES.add("enough-kept-wins")
def _enough_kept_wins(step: LastStep) -> bool:
    """Whoever has kept enough has won."""
    kept, target = step.after.get("kept"), step.settings.keeping.target
    if not step.ok or ending(step.before) or not kept:
        return True
    return all((kept[player] == target) == (ending(step.after) == player) for player in LETTERS)
