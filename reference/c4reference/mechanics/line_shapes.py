"""These mechanics change what counts as a line."""

from collections.abc import Iterable
from itertools import pairwise

from c4reference.layout import SQUARE, Track
from c4reference.mechanics.base import Mechanic
from c4reference.mechanics.lines import runs
from c4reference.model import Game, Line, State


class BentLines(Mechanic, moves_discs=False):
    """A line may run off one side of the grid and on at the other, or be a block of two by two."""

    enabled_by = ["lines.wrap", "lines.squares"]

    def lines_on(self, state: State, tracks: Iterable[Track]) -> tuple[Line, ...]:
        control, line_length = state.control, state.game.settings.lines.length
        lines: tuple[Line, ...] = ()
        for track in tracks:
            spaces = track.spaces
            length = len(spaces) if track.direction == SQUARE else line_length
            owners = control[track.cut] or "".join([control[index] for index in spaces])
            # Rotate a ring to start where the owner changes, so that no run is cut in two.
            gap = len(owners.rstrip(owners[0])) if track.is_ring else 0
            if gap:
                spaces, owners = (*spaces[gap:], *spaces[:gap]), owners[gap:] + owners[:gap]
            if "R" * length in owners or "Y" * length in owners:
                lines += runs(owners, track.direction, spaces, length)
        return lines


class ExactLines(Mechanic, moves_discs=False):
    """A run that is longer than a line needs to be is no line."""

    enabled_by = ["lines.exact"]

    def lines_on(self, state: State, tracks: Iterable[Track]) -> tuple[Line, ...]:
        return tuple([run for run in self.runs_on(state, tracks) if not is_long(state.game, run)])

    def runs_on(self, state: State, tracks: Iterable[Track]) -> tuple[Line, ...]:
        """Return what the lines would be without this rule."""
        return super().lines_on(state, tracks)


def is_long(game: Game, line: Line) -> bool:
    """Tell whether a line is longer than it needs to be."""
    return len(line.spaces) > game.settings.lines.length and line.direction != SQUARE


def is_wrapped(game: Game, line: Line) -> bool:
    """Tell whether a line runs off one side of the grid and on at the other."""
    columns = [index % game.layout.columns for index in line.spaces]
    return any(abs(left - right) > 1 for left, right in pairwise(columns))


def unrolled(game: Game, line: Line) -> tuple[int, ...]:
    """Return a line's spaces. A whole ring has no ends, so its first few come again at the end."""
    rules = game.settings.lines
    is_whole_row = line.direction == "horizontal" and len(line.spaces) == game.layout.columns
    if rules.wrap and is_whole_row and is_long(game, line):
        return line.spaces + line.spaces[: rules.length - 1]
    return line.spaces
