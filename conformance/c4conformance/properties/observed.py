"""This module defines `Property`, and the views of an engine's replies that properties read."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from operator import itemgetter
from typing import Any, TypeAlias

from msgspec import Struct

from c4reference import actions
from c4reference.actions import Action, Another, Copy, Player, Space, Switch
from c4reference.notation import parse_space
from c4reference.settings import MAX_SPACES_A_SIDE, Settings

View: TypeAlias = dict[str, Any]
Stacks: TypeAlias = dict[tuple[str, int, int], str]
"""Stacks are the occupied spaces, by surface, column and row."""

LETTERS: dict[Player, str] = {"red": "R", "yellow": "Y"}
AWARDS = ("starter", "second")
"""With these values of `draws.full_board`, a full grid is a win."""


def surfaces(state: View) -> dict[str, Sequence[Sequence[str]]]:
    """Return the rows of each surface, from the top. A grid's one surface has no name."""
    return state.get("trays") or {"": state.get("board", [])}


def stacks(state: View) -> Stacks:
    """Return the occupied spaces of a state."""
    found = {}
    for name, rows in surfaces(state).items():
        for row, spaces in enumerate(reversed(rows)):
            for column, stack in enumerate(spaces):
                if stack and stack != ".":
                    found[name, column, row] = stack
    return found


def ending(state: View) -> Any:
    """Return how the round has ended, or the game if it has no rounds."""
    return state.get("round_result", state["result"])


def line_steps(settings: Settings) -> list[Space]:
    """Return the step from one space of a line to the next, in each direction that counts."""
    steps = {"horizontal": (1, 0), "vertical": (0, 1), "rising": (1, 1), "falling": (1, -1)}
    return [steps[name] for name in settings.lines.directions.allowed]


class Snapshot(View):
    """A snapshot is a state as an engine showed it, with what can be worked out from it."""

    def __init__(self, settings: Settings, state: View) -> None:
        super().__init__(state)
        self.settings = settings

    @cached_property
    def stacks(self) -> Stacks:
        return stacks(self)

    @property
    def is_well_shaped(self) -> bool:
        board, found = self.settings.board, surfaces(self)
        if "trays" in self and found.keys() != board.surfaces.keys():
            return False
        for rows in found.values():
            if len(rows) != board.rows or any(len(row) != board.columns for row in rows):
                return False
        return True

    def count(self, letter: str) -> int:
        """Count one colour's pieces on the board."""
        return "".join(self.stacks.values()).count(letter)

    @property
    def owners(self) -> Stacks:
        """Return the letter of the player who controls each space that anyone does."""
        if self.settings.board.control == "top":
            return {space: stack[-1] for space, stack in self.stacks.items()}
        owners = {}
        for space, stack in self.stacks.items():
            red_lead = 2 * stack.count("R") - len(stack)
            if red_lead:
                owners[space] = "R" if red_lead > 0 else "Y"
        return owners

    @cached_property
    def lines(self) -> Counter[str]:
        """Count each letter's lines by brute force: from every space, in every direction."""
        settings, owned = self.settings, self.owners
        width = settings.board.columns if settings.lines.wrap else 2 * MAX_SPACES_A_SIDE + 1
        found = set()
        for number, (offsets, ends) in enumerate(_shapes(settings)):
            for (surface, column, row), letter in owned.items():
                line = set()
                for x, y in offsets:
                    space = surface, (column + x) % width, row + y
                    if owned.get(space) != letter:
                        break
                    line.add(space)
                if len(line) == len(offsets):
                    beyond = {(surface, (column + x) % width, row + y) for x, y in ends} - line
                    if letter not in map(owned.get, beyond):
                        found.add((letter, number, frozenset(line)))
        return Counter(letter for letter, _, _ in found)

    @property
    def normalised(self) -> View:
        """Return the state for comparison, without what the protocol leaves unspecified."""
        kept = dict(self, stacks=self.stacks)
        if self.settings.board.control != "top":
            kept["stacks"] = {space: sorted(stack) for space, stack in self.stacks.items()}
        if "legal" in kept:
            kept["legal"] = sorted(kept["legal"])
        if "loose" in kept:
            kept["loose"] = sorted(map(itemgetter("tray", "player", "checker"), kept["loose"]))
        unspecified = ["board", "trays", "winning_spaces"]
        if ending(self):
            unspecified += ["turn", "legal"]
        return {name: value for name, value in kept.items() if name not in unspecified}


def _shapes(settings: Settings) -> Iterator[tuple[list[Space], list[Space]]]:
    """Yield each shape of line, as the offsets that must be held and those that must not."""
    rules = settings.lines
    for across, up in line_steps(settings):
        offsets = [(n * across, n * up) for n in range(rules.length)]
        ends = [(-across, -up), (rules.length * across, rules.length * up)]
        yield offsets, ends if rules.exact else []
    if rules.squares:
        yield [(0, 0), (1, 0), (0, 1), (1, 1)], []


class Seen(Struct, frozen=True):
    """A `Seen` is one reply of an engine, with the action that it answers (None at the start)."""

    action: Action | None
    ok: bool
    state: View


class LastStep:
    """A `LastStep` is what a property judges: the latest step, with all the steps before it."""

    def __init__(self, settings: Settings, seen: Sequence[Seen]) -> None:
        self.settings, self.seen = settings, seen
        self.action, self.ok = seen[-1].action, seen[-1].ok
        self.before = Snapshot(settings, seen[max(0, len(seen) - 2)].state)
        self.after = Snapshot(settings, seen[-1].state)

    def accepted(self, *kinds: type[Action]) -> bool:
        """Say whether the step is an accepted action of one of these types."""
        return self.ok and isinstance(self.action, kinds)

    def earlier(self) -> Iterator["LastStep"]:
        """Yield the accepted steps before this one, the latest first."""
        for end in range(len(self.seen) - 1, 0, -1):
            if self.seen[end - 1].ok:
                yield LastStep(self.settings, self.seen[:end])

    def in_own_game(self) -> "LastStep":
        """Return this step without other games' steps. A copy inherits its original's steps."""
        first, *later = self.seen
        own, other_game = [first], [first]
        for seen in later:
            match seen.action if seen.ok else None:
                case Copy():
                    other_game = own.copy()
                case Another():
                    own, other_game = [first], own
                case Switch():
                    own, other_game = other_game, own
            if seen is later[-1] or not isinstance(seen.action, _OUTSIDE_PLAY):
                own.append(seen)
        return LastStep(self.settings, own)

    @property
    def mover(self) -> str | None:
        """Return the letter of the one colour of which the step added or took away pieces."""
        moved = [letter for letter in "RY" if self.after.count(letter) != self.before.count(letter)]
        return moved[0] if len(moved) == 1 else None

    @property
    def awaits_power(self) -> bool:
        """Say whether the last move was a Power Checker whose line may not be judged yet."""
        accepted = (seen.action for seen in reversed(self.seen) if seen.ok or not seen.action)
        match next(a for a in accepted if not isinstance(a, Copy | Switch | actions.Settle)):
            case actions.DropPower(checker=kind) | actions.Launch(checker=kind, space=[_, _]):
                power = self.settings.powers.get(kind)
                launches_first = self.settings.lines.again == "launch_first"
                return bool(power and (power.needs_choice or (power.again and launches_first)))
        return False

    @property
    def blocked(self) -> set[tuple[str, int, int]]:
        return {("", *parse_space(name)) for name in self.settings.board.blocked}

    @property
    def capacity(self) -> int:
        """Count the spaces that can hold a piece."""
        board = self.settings.board
        return board.columns * board.rows * max(1, len(board.surfaces)) - len(self.blocked)

    def setup_count(self, letters: str = "RY") -> int:
        """Count the discs of these colours that start in the grid."""
        return sum(map("".join(self.settings.board.setup.values()).count, letters))

    def starting_supply(self, player: Player) -> float:
        """Count the pieces that a player starts with in hand."""
        words = {"half": math.ceil((self.capacity - self.setup_count()) / 2), "unlimited": math.inf}
        supplies = self.settings.pieces_of(player).values()
        return sum(words[supply] if isinstance(supply, str) else supply for supply in supplies)

    @property
    def is_played_out(self) -> bool:
        """Say whether the grid is now full, or holds every disc that the players had."""
        discs = len(self.after.stacks)
        supplies = sum(map(self.starting_supply, LETTERS))
        return discs == self.capacity or discs - self.setup_count() >= supplies


_OUTSIDE_PLAY = (Copy, Another, Switch, actions.Suggest)
StepTest: TypeAlias = Callable[[LastStep], bool]


class Property(Struct, frozen=True):
    """A property is a statement about a step, with the test of it."""

    id: str
    text: str
    test: StepTest
    kinds: tuple[type[Action], ...]
    """If any are given, the statement is only about accepted actions of these types."""
    decisive: bool
    """If a decisive property fails, that settles which rule a wrong board breaks."""

    def holds(self, step: LastStep) -> bool:
        return bool(self.kinds and not step.accepted(*self.kinds)) or self.test(step)


class PropertyList(list[Property]):
    """A property list holds a module's properties. When several fail, the earliest is blamed."""

    def add(
        self, id: str, *kinds: type[Action], decisive: bool = False
    ) -> Callable[[StepTest], None]:
        """Return a decorator that lists a test. Its docstring is the text that users read."""
        return lambda test: self.append(Property(id, test.__doc__ or "", test, kinds, decisive))
