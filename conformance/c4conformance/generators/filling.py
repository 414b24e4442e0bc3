"""Finding an order of play that puts given discs in a grid without a line on the way."""

from collections.abc import Mapping
from functools import lru_cache
from random import Random

from msgspec import Struct

from c4reference.actions import Action, Drop, Place, Player
from c4reference.layout import Layout
from c4reference.model import LETTER, NOBODY, Game, State


class Goal(Struct, frozen=True):
    wanted: Mapping[int, str]
    """For some spaces, the letter that must be there; a dot keeps a space empty."""
    mover: Player | None = None
    """Who is to move at the end."""
    last: int | None = None
    """A space that is left playable for the mover. No unasked-for line will run through it."""
    discs: int = 0
    """The fewest moves to play."""


@lru_cache(maxsize=64)
def _windows(layout: Layout, length: int) -> list[list[int]]:
    """For each space, the lines through it as bit masks."""
    through: list[list[int]] = [[] for _ in range(layout.size)]
    for track in layout.tracks:
        for first in range(len(track.spaces) - length + 1):
            window = track.spaces[first : first + length]
            mask = sum(1 << index for index in window)
            for index in window:
                through[index].append(mask)
    return through


def move_to(game: Game, index: int) -> Action:
    if game.settings.moves.drop:
        return Drop(index % game.layout.columns)
    return Place(game.layout.space(index), None)


def room(state: State, goal: Goal) -> int:
    """The most moves that can be played before the goal's last."""
    return sum(map(len, _chutes(state, goal)))


def fill(state: State, goal: Goal, chance: Random, attempts: int = 6) -> list[int] | None:
    """The spaces to play, in order, up to but without the last; None if no order was found."""
    owned = {"R": 0, "Y": 0, NOBODY: 0}
    for index, letter in (*enumerate(state.control), *goal.wanted.items()):
        if state.control[index] not in (NOBODY, letter):
            return None
        owned[letter] |= 1 << index
    windows = _windows(state.game.layout, state.game.settings.lines.length)
    for index, letter in goal.wanted.items():
        if letter != NOBODY and any(owned[letter] & mask == mask for mask in windows[index]):
            return None
    if goal.last is not None and goal.mover:
        if state.control[goal.last] != NOBODY:
            return None
        owned[LETTER[goal.mover]] |= 1 << goal.last
    chutes = _chutes(state, goal)
    reachable = {index for chute in chutes for index in chute}
    needed = _needed(state, goal)
    if not needed <= reachable:
        return None
    for attempt in range(attempts):
        # A crowded grid seldom comes out by luck alone, so later attempts lean on a weave.
        faith = (attempt >= attempts // 2 or goal.discs > 60) * (0.8 + 0.2 * (attempt % 2))
        order = _attempt(state, goal, chutes, needed, dict(owned), faith, chance)
        if order is not None:
            return order
    return None


def _chutes(state: State, goal: Goal) -> list[list[int]]:
    """Groups of free spaces that fill in order, the next one last."""
    layout = state.game.layout
    closed = {index for index, letter in goal.wanted.items() if letter == NOBODY} | {goal.last}
    if not state.game.settings.moves.drop:
        free = (index for index, letter in enumerate(state.control) if letter == NOBODY)
        return [[index] for index in free if index not in closed]
    chutes = []
    for column in range(layout.columns):
        chute = [index for index in layout.column(column) if state.control[index] == NOBODY]
        stop = next((n for n, index in enumerate(chute) if index in closed), len(chute))
        chutes.append(chute[:stop][::-1])
    return [chute for chute in chutes if chute]


def _needed(state: State, goal: Goal) -> set[int]:
    """The wanted spaces, and those that must hold them and the last one up."""
    columns = state.game.layout.columns
    needed = {index for index, letter in goal.wanted.items() if letter != NOBODY}
    if state.game.settings.moves.drop:
        tops = needed if goal.last is None else needed | {goal.last}
        needed |= {below for index in tops for below in range(index % columns, index, columns)}
    return {index for index in needed if state.control[index] == NOBODY}


def _attempt(
    state: State,
    goal: Goal,
    chutes: list[list[int]],
    needed: set[int],
    owned: dict[str, int],
    faith: float,
    chance: Random,
) -> list[int] | None:
    """`owned` holds the wanted discs from the outset, so that no other joins them in a line."""
    layout, wanted, random = state.game.layout, goal.wanted, chance.random
    windows = _windows(layout, state.game.settings.lines.length)
    chutes, needed = [list(chute) for chute in chutes], set(needed)
    letter = LETTER[state.turn or state.starter]
    final = LETTER[goal.mover] if goal.mover else None
    weave = _weave(layout, chance.randrange(8)) if faith else ""
    order: list[int] = []

    def rank(chute: list[int]) -> float:
        index = chute[-1]
        hurry = len(order) + 2 * len(needed) >= goal.discs
        urgency = (index in wanted) + (index in needed) if hurry else 0
        woven = 3 * (weave[index] == letter) + len(chute) / 8 if random() < faith else 0
        return -urgency - woven - random()

    while needed or len(order) < goal.discs or final not in (None, letter):
        for chute in sorted(chutes, key=rank):
            index = chute[-1]
            mine = owned[letter] | 1 << index
            if index in wanted:
                if wanted[index] == letter:
                    break
            elif not any(mine & mask == mask for mask in windows[index]):
                break
        else:
            return None
        owned[letter] = mine
        order.append(chute.pop())
        needed.discard(index)
        if not chute:
            chutes.remove(chute)
        letter = "Y" if letter == "R" else "R"
    return order


@lru_cache(maxsize=64)
def _weave(layout: Layout, variant: int) -> str:
    """A colouring of the whole grid in which no three spaces in a row match."""
    shift, colour, sideways = variant & 1, variant >> 1 & 1, variant >> 2
    spaces = (space[::-1] if sideways else space for space in layout.spaces())
    return "".join("RY"[((one + shift) // 2 + other + colour) % 2] for one, other in spaces)
