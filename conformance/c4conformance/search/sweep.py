"""A sweep makes the games that test one thing, such as every line or every full column.

The odds and counts within a sweep weigh one variation against another, and no verdict rests on
them. Each keeps a rare variation frequent enough to be met, and a costly one from taking the steps.
To change one changes a seed's cases: `c4spec mutants` shows what that gains or loses.

A sweep plans its moves, but only the reference says what comes of them. Where a mechanic changes
the board in a way that was not planned, the walk is still a valid case.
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
    """A context is where a sweep works: an engine's scope, with the board's size fixed."""

    scope: Scope
    size: Options
    rng: Random

    @property
    def game(self) -> Game:
        return start(self.scope.edition, **{**self.scope.usual, **self.size}).game

    def walk(self, fixed: Options | None = None) -> Walk:
        """Start a game with these option values, and with the others picked at random."""
        rows = pairwise(self.scope)
        # They are often the usual ones, which most engines run under.
        row = rows[0] if self.rng.random() < 0.3 else self.rng.choice(rows)
        return Walk(self.scope, {**row, **self.size, **(fixed or {})})


Walks: TypeAlias = Iterator[Walk | None]
"""None stands for a target that could not be built."""


class Sweep(Struct, frozen=True):
    """A sweep is a named source of games, with the conditions under which it is used."""

    name: str
    share: float
    """The share is its claim on the steps, beside the other sweeps."""
    walks: Callable[[Context], Walks]
    applies: Callable[[Game], object] = lambda game: True
    features: frozenset[str] = frozenset()
    """If any are named, the engine must declare one of them."""
    is_aimed: bool = False
    """An aimed sweep's cases differ in places or numbers, which no event tells apart."""

    def suits(self, scope: Scope, game: Game) -> bool:
        has_feature = not self.features or self.features & scope.features
        return bool(has_feature and self.applies(game))


def having(setting: str) -> Callable[[Game], object]:
    """Return the test that a game has a setting switched on, such as `moves.pop`."""
    return attrgetter(f"settings.{setting}")
