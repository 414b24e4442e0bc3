"""This module finds moves that build a grid, by a best-first search backwards to the start.

It knows only that discs stack, and whose turn each move is. Its caller adds the other rules.
"""

import heapq
from collections.abc import Callable, Iterator
from typing import TypeAlias

Columns: TypeAlias = tuple[str, ...]
"""A grid is given as the letters of each column's discs, from the bottom up."""
Move: TypeAlias = tuple[int, bool]
"""A move is a column, and whether the disc is popped from it and not dropped into it."""


class OutOfTriesError(Exception):
    """The search ended with positions still untried."""


def moves_between(
    start: Columns,
    goal: Columns,
    letters: str,
    most_positions: int,
    allows: Callable[[Columns, Move, Columns], bool] | None = None,
    with_pops: bool = False,
) -> list[Move] | None:
    """Return moves that lead from `start` to `goal`, or None if there are none.

    `letters` is the cycle of movers, such as "RY". `allows(before, move, after)` may veto a move.
    Raise OutOfTriesError after visiting `most_positions`.
    """
    discs_at_start = len("".join(start))
    next_steps: dict[Columns, tuple[Move, Columns] | None] = {goal: None}
    queue = [(0, 0, goal)]
    while queue and start not in next_steps:
        if len(next_steps) > most_positions:
            raise OutOfTriesError
        _, _, grid = heapq.heappop(queue)
        discs = "".join(grid)
        letter = letters[(len(discs) - discs_at_start - 1) % len(letters)]
        for move, before in last_moves(start, grid, letter, with_pops):
            if before not in next_steps and (allows is None or allows(before, move, grid)):
                next_steps[before] = move, grid
                distance = _distance(before) if with_pops else len(discs)
                heapq.heappush(queue, (distance, -len(next_steps), before))
    if start not in next_steps:
        return None
    moves, grid = [], start
    while step := next_steps[grid]:
        move, grid = step
        moves.append(move)
    return moves


def last_moves(
    start: Columns, grid: Columns, letter: str, with_pops: bool
) -> Iterator[tuple[Move, Columns]]:
    """Yield each move that could have made the grid, with the grid before it. The best is last."""
    columns = [n for n, stack in enumerate(grid) if with_pops or stack[-1:] == letter]
    for column in sorted(columns, key=lambda column: _urgency(grid[column])):
        stack, left, right = grid[column], grid[:column], grid[column + 1 :]
        if stack[-1:] == letter and (with_pops or len(stack) > len(start[column])):
            yield (column, False), (*left, stack[:-1], *right)
        if with_pops:
            yield (column, True), (*left, letter + stack, *right)


def _urgency(stack: str) -> int:
    """Score a column: higher if it is tall, or stacks discs of one colour. Such a pair needs a move
    in another column between its discs, so it is best taken back while other discs remain."""
    return 2 * len(stack) - stack.count("RY") - stack.count("YR")


def _distance(grid: Columns) -> int:
    """Estimate a grid's distance from the start: less with few discs, and with balanced colours."""
    discs = "".join(grid)
    return len(discs) + max(discs.count("R"), discs.count("Y"))
