"""This module finds an order of play that puts given discs in a grid, with no line on the way."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import product, takewhile, zip_longest
from random import Random

from msgspec import Struct

from c4conformance.search.reach import move_order
from c4reference.actions import Player
from c4reference.layout import SQUARE, Layout
from c4reference.mechanics.openings import is_barred
from c4reference.model import BLOCKED, LETTER, NOBODY, Game, State

_CROWDED_DISCS = 60  # With more discs than this, only attempts that follow `_chequer` succeed.
_STRICTNESS = (0.8, 1.0)  # The fraction of spaces that follow `_chequer`: most, then all.


class Goal(Struct, frozen=True):
    """A goal describes a position to be reached, and leaves the other spaces to luck."""

    wanted: Mapping[int, str]  # The letter required at some indexes. A dot means empty.
    mover: Player | None = None  # Who is to move at the end.
    last: int | None = None  # A space left for the mover's last disc, on no unplanned line.
    discs: int = 0  # The fewest moves to play.


@lru_cache(maxsize=64)
def _windows(layout: Layout, length: int) -> list[list[int]]:
    """Return, for each space, the lines through it as bit masks."""
    through: list[list[int]] = [[] for _ in range(layout.size)]
    for track in layout.tracks:
        spaces, size = tuple(track.spaces), 4 if track.direction == SQUARE else length
        if track.is_ring and len(spaces) > size:
            spaces += spaces[: size - 1]
        for first in range(len(spaces) - size + 1):
            window = spaces[first : first + size]
            mask = sum(1 << index for index in window)
            for index in window:
                through[index].append(mask)
    return through


def most_moves_before(state: State, goal: Goal) -> int:
    """Return the most moves that can be played before the goal's last."""
    return sum(map(len, _queues(state, goal)))


def fill(state: State, goal: Goal, rng: Random, attempts: int = 6) -> list[int] | None:
    """Return the spaces to play in order, up to the goal's last; or None if no order is found."""
    owned = {letter: _mask(state.control, letter) for letter in ("R", "Y", NOBODY, BLOCKED)}
    for index, letter in goal.wanted.items():
        if state.control[index] not in (NOBODY, letter):
            return None
        owned[letter] |= 1 << index
    windows = _windows(state.game.layout, state.game.settings.lines.length)
    for index, letter in goal.wanted.items():
        if letter != NOBODY and _has_line(owned[letter], windows[index]):
            return None
    if goal.last is not None and goal.mover:
        if state.control[goal.last] != NOBODY:
            return None
        owned[LETTER[goal.mover]] |= 1 << goal.last
    queues, needed = _queues(state, goal), _needed(state, goal)
    above = {lower: upper for queue in queues for lower, upper in zip_longest(queue, queue[1:])}
    if not needed <= above.keys():
        return None
    for attempt in range(attempts):
        # A crowded grid seldom comes out by luck alone, so later attempts follow `_chequer`.
        uses_pattern = attempt >= attempts // 2 or goal.discs > _CROWDED_DISCS
        strictness = _STRICTNESS[attempt % 2] if uses_pattern else 0
        costs = _costs(state.game.layout, strictness, rng)
        playable = [queue[0] for queue in queues]
        order = _attempt(state, goal, playable, above, set(needed), dict(owned), costs)
        if order is not None:
            return order
    return None


@lru_cache(maxsize=64)
def _mask(control: str, letter: str) -> int:
    return sum(1 << index for index, owner in enumerate(control) if owner == letter)


def _queues(state: State, goal: Goal) -> list[list[int]]:
    """Group the free spaces into queues, each of which fills in order."""
    closed = {index for index, letter in goal.wanted.items() if letter == NOBODY} | {goal.last}
    queues = []
    for queue in _free_spaces(state.game, state.control):
        if not closed.isdisjoint(queue):
            queue = list(takewhile(lambda index: index not in closed, queue))
        if queue:
            queues.append(queue)
    return queues


@lru_cache(maxsize=64)  # Most goals are built on the empty grid.
def _free_spaces(game: Game, control: str) -> list[list[int]]:
    """Return the free spaces of each column under gravity, or else each free space alone."""
    free = [index for index, letter in enumerate(control) if letter == NOBODY]
    if not game.settings.moves.drop:
        return [[index] for index in free]
    columns: list[list[int]] = [[] for _ in range(game.layout.columns)]
    for index in free:
        columns[index % game.layout.columns].append(index)
    return columns


def _needed(state: State, goal: Goal) -> set[int]:
    """Return the free spaces that must be filled: the wanted ones, and all that support a goal."""
    columns = state.game.layout.columns
    needed = {index for index, letter in goal.wanted.items() if letter != NOBODY}
    if state.game.settings.moves.drop:
        tops = needed if goal.last is None else needed | {goal.last}
        needed |= {below for index in tops for below in range(index % columns, index, columns)}
    return {index for index in needed if state.control[index] == NOBODY}


def _costs(layout: Layout, strictness: float, rng: Random) -> dict[str, list[float]]:
    """Give each space a cost for each colour. The cheapest playable space is played."""
    random = rng.random
    if not strictness:
        luck = [random() for _ in range(2 * layout.size)]
        return {"R": luck[: layout.size], "Y": luck[layout.size :]}
    # A cost is up to 1 at random, plus 1/8 for each row up. The pattern's bonus of 3 beats both.
    pattern = _chequer(layout, rng.randrange(8))
    spaces_in_eight_rows = 8 * layout.columns
    costs: dict[str, list[float]] = {"R": [], "Y": []}
    for letter, own in costs.items():
        for index, preferred in enumerate(pattern):
            own.append(random() + index / spaces_in_eight_rows)
            if preferred == letter and random() < strictness:
                own[-1] -= 3
    return costs


def _attempt(
    state: State,
    goal: Goal,
    playable: list[int],
    above: Mapping[int, int | None],
    needed: set[int],
    owned: dict[str, int],
    costs: Mapping[str, list[float]],
) -> list[int] | None:
    """Play greedily towards the goal.

    `owned` has a bit mask for each letter. It includes the wanted discs from the outset, so that no
    other disc makes a line with them.
    """
    windows, wanted = _windows(state.game.layout, state.game.settings.lines.length), goal.wanted
    letters = iter(move_order(state))
    letter = next(letters, None)
    final_letter = LETTER[goal.mover] if goal.mover else None
    order: list[int] = []
    is_hurried = False
    while needed or len(order) < goal.discs or final_letter not in (None, letter):
        if letter is None:
            return None
        if not is_hurried and len(order) + 2 * len(needed) >= goal.discs:
            is_hurried = True  # Few moves are left, so favour the needed spaces from now on.
            for index, cost in product(needed, costs.values()):
                cost[index] -= 2 if index in wanted else 1
        playable.sort(key=costs[letter].__getitem__)
        for index in playable if order else _unbarred(state, playable):
            mine = owned[letter] | 1 << index
            if index in wanted:
                if wanted[index] == letter:
                    break
            elif not _has_line(mine, windows[index]):
                break
        else:
            return None
        owned[letter] = mine
        order.append(index)
        needed.discard(index)
        playable.remove(index)
        upper = above[index]
        if upper is not None:
            playable.append(upper)
        letter = next(letters, None)
    return order


def _unbarred(state: State, playable: list[int]) -> list[int]:
    """Return the playable spaces from which the next disc is not barred."""
    if not state.game.settings.turns.barred:
        return playable
    return [index for index in playable if not is_barred(state, index % state.game.layout.columns)]


def _has_line(discs: int, windows: list[int]) -> bool:
    for window in windows:  # noqa: SIM110 - the innermost loop, where `any` takes twice as long
        if discs & window == window:
            return True
    return False


@lru_cache(maxsize=64)
def _chequer(layout: Layout, variant: int) -> str:
    """Return a colouring of the whole grid in which no three spaces in a row match."""
    shift, colour, sideways = variant & 1, variant >> 1 & 1, variant >> 2
    spaces = (space[::-1] if sideways else space for space in layout.spaces())
    return "".join("RY"[((along + shift) // 2 + over + colour) % 2] for along, over in spaces)
