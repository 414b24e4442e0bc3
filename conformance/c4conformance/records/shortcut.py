"""Verify a legal game of plain drops ten times as fast as the reference can, using bitboards.

The shortcut never reports a broken rule. Any game that it cannot verify goes to the reference.
"""

from collections.abc import Sequence
from functools import lru_cache

from c4reference.actions import OPPONENT, Action, Drop
from c4reference.house_rules import in_force
from c4reference.layout import DIRECTIONS
from c4reference.model import LETTER, NOBODY, Game
from c4reference.settings import Moves

_PLAIN_MECHANICS = {
    "RivalLines",
    "Dropping",
    "Forfeits",
    "Release",
    "Undoing",
    "Loading",
    "Suggesting",
    "TwoGames",
}
"""These mechanics change nothing in a legal game of drops. With any other, there is no shortcut."""


class Shortcut:
    """A shortcut plays on bitboards, which run column by column, with a spare row on top."""

    def __init__(self, game: Game) -> None:
        settings, layout = game.settings, game.layout
        height, length = layout.rows + 1, settings.lines.length
        self.size = layout.size
        self.players = (OPPONENT[settings.turns.first], settings.turns.first)
        self.letters = [LETTER[player] for player in self.players]
        self.floors = {column: 1 << column * height for column in range(layout.columns)}
        self.spare_row = sum(self.floors.values()) << layout.rows
        self.board_bits = (layout.columns + 1) * height
        # Each step doubles the runs that are looked for, or brings them up to a line's length.
        steps = [min(2**n, length - 2**n) for n in range((length - 1).bit_length())]
        self.shifts = []
        for name, (across, up) in DIRECTIONS.items():
            if getattr(settings.lines.directions, name):
                self.shifts.append([abs(across * height + up) * step for step in steps])

    def result(self, actions: Sequence[Action]) -> str | None:
        """Return the result of a legal game, "none" if unfinished, or None if it may be illegal."""
        free, spare_row = self.floors.copy(), self.spare_row
        mover = other = disc = 0
        for action in actions:
            if type(action) is not Drop or action.player or action.row is not None:
                return None
            disc = free.get(action.column, spare_row)
            if disc & spare_row:
                return None
            free[action.column] = disc << 1
            mover, other = other | disc, mover
        # Look for a line made before the last move, in both players' discs at once.
        if self._has_line(other << self.board_bits | mover ^ disc):
            return None
        if self._has_line(mover):
            return self.players[len(actions) % 2]
        return "draw" if len(actions) == self.size else "none"

    def drops_to(self, board: Sequence[str]) -> list[Drop] | None:
        """Find drops that reach a board by undoing discs greedily, or None if that gets stuck."""
        stacks = ["".join(column).lstrip(NOBODY) for column in zip(*board, strict=True)]
        drops = []
        for number in range(len("".join(stacks)), 0, -1):
            letter, chosen, most = self.letters[number % 2], -1, -1
            for column, stack in enumerate(stacks):
                if stack[:1] == letter and _urgency(stack) >= most:
                    chosen, most = column, _urgency(stack)
            if chosen < 0:
                return None
            stacks[chosen] = stacks[chosen][1:]
            drops.append(Drop(chosen))
        return drops[::-1]

    def _has_line(self, discs: int) -> bool:
        for direction in self.shifts:
            run = discs
            for shift in direction:
                run &= run >> shift
            if run:
                return True
        return False


@lru_cache(maxsize=4096)
def _urgency(stack: str) -> int:
    """Rate a column for undoing first. Height and runs of one colour need moves elsewhere."""
    return 2 * len(stack) - stack.count("RY") - stack.count("YR")


@lru_cache(maxsize=128)
def shortcut_for(game: Game) -> Shortcut | None:
    """Return the game's shortcut, if its players only drop discs in turn, with no house rule."""
    settings = game.settings
    is_plain = (
        {mechanic.__name__ for mechanic in game.mechanics} <= _PLAIN_MECHANICS
        and settings.moves == Moves(drop=True)
        and settings.turns.order == "alternate"
        and list(settings.supply.values()) in (["half"], ["unlimited"])
        and not (settings.board.setup or settings.board.surfaces or settings.has_rounds)
        and not in_force(settings)
    )
    return Shortcut(game) if is_plain else None
