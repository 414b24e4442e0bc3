"""A sweep makes the games that test one thing, such as every line or every full column.

A target is one thing that a sweep tries to build, such as one line for one player.

The probabilities and counts within a sweep only tune how often each variation is played: rare ones
often enough, costly ones not too often. No verdict rests on them. Changing one changes a seed's
cases, and `c4spec mutants` shows what that gains or loses.

A sweep plans its moves, but the reference decides their outcomes. If a mechanic changes the board
in a way that was not planned, the walk is still a valid case.
"""

from collections.abc import Callable, Iterator
from operator import attrgetter
from random import Random
from typing import TypeAlias

from msgspec import Struct

from c4conformance.scope import Scope, Walk
from c4conformance.search.options import pairwise
from c4reference.edition import Options
from c4reference.game import start
from c4reference.model import Game


class Context(Struct, frozen=True):
    """A context holds a sweep's inputs: the engine's scope, one board size and a generator."""

    scope: Scope
    size: Options
    rng: Random

    @property
    def game(self) -> Game:
        return start(self.scope.edition, **{**self.scope.usual, **self.size}).game

    def walk(self, fixed: Options | None = None) -> Walk:
        """Start a game with these option values, and with the others picked at random."""
        rows = pairwise(self.scope)
        # Favour the first row: it holds the usual options, which most engines run under.
        row = rows[0] if self.rng.random() < 0.3 else self.rng.choice(rows)
        return Walk(self.scope, {**row, **self.size, **(fixed or {})})


Walks: TypeAlias = Iterator[Walk | None]
"""None stands for a target that could not be built."""


class Sweep(Struct, frozen=True):
    """A sweep is a named source of games, with the conditions under which it is used."""

    name: str
    share: float
    """The sweep's weight, when the steps are divided among the sweeps."""
    walks: Callable[[Context], Walks]
    applies: Callable[[Game], object] = lambda game: True
    features: frozenset[str] = frozenset()
    """If any are named, the engine must declare one of them."""
    is_aimed: bool = False
    """An aimed sweep tries each place or number in turn, so its cases all have the same events."""

    def suits(self, scope: Scope, game: Game) -> bool:
        has_feature = not self.features or self.features & scope.features
        return bool(has_feature and self.applies(game))


def having(setting: str) -> Callable[[Game], object]:
    """Return a predicate that says whether a game has a setting on, such as `moves.pop`."""
    return attrgetter(f"settings.{setting}")
