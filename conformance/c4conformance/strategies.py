"""These Hypothesis strategies draw games, positions and actions for properties of your own."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from hypothesis import assume
from hypothesis import strategies as st
from msgspec import Struct
from msgspec.structs import replace

from c4conformance.case import Case, Level, case_to_json, write_case
from c4conformance.families import family_of
from c4conformance.scope import Scope, Script, Walk, full_scope, script_of, usable_features
from c4conformance.search import offers
from c4conformance.search.steering import STYLES, Style
from c4reference.actions import Action
from c4reference.edition import Edition, Value
from c4reference.errors import InputError, suggest
from c4reference.model import Outcome, State
from c4reference.spec.loader import load_edition

__all__ = ["Game", "actions", "games", "positions"]

_STYLES = st.builds(Style, *(st.sampled_from(values) for values in STYLES.values()))
_ACTION_SEEDS = st.integers(0, 80)  # 0 ends a game, so a wider range makes games longer.
_ACTION_CATEGORIES = st.sampled_from((*["move"] * 7, "feature", "illegal", "illegal"))
_SALTS = st.integers(0, 40)
"""A salt is a small drawn number that varies the choices made without Hypothesis."""


class Game(Struct, frozen=True):
    """A game is ready to feed to an engine, and comes with what the reference makes of it."""

    edition: Edition
    options: Mapping[str, Value]
    actions: tuple[Action, ...]
    outcomes: tuple[Outcome, ...]
    """These are the reference's outcomes, one for each action."""
    state: State
    """This is the reference's state after the last action."""

    @property
    def requests(self) -> list[dict[str, Any]]:
        """This is the game in the protocol's words: `new`, then an `act` for each action."""
        case = case_to_json(self._case)
        new = {"op": "new", "edition": case["edition"], "options": case["options"]}
        acts = ({"op": "act", "action": action} for action in case["actions"])
        return [{"id": number, **request} for number, request in enumerate((new, *acts), 2)]

    def then(self, action: Action) -> "Game":
        """Return the same game with one more action."""
        return game_of(script_of(self._case.with_actions((*self.actions, action))))

    @property
    def _case(self) -> Case:
        return Case(self.edition, self.options, self.actions)

    def __repr__(self) -> str:
        """Write the game as `c4spec replay --case` reads it."""
        return f"<Game {write_case(self._case)}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Print the game on one line, where Hypothesis would print every field."""
        printer.text(repr(self))


def games(
    edition: str | Edition = "classic",
    *,
    options: Mapping[str, Value | Iterable[Value]] | None = None,
    features: Iterable[str] = (),
    level: Level = "play",
    max_actions: int = 120,
) -> st.SearchStrategy[Game]:
    """Draw games that are steered to wins, full columns and full boards. They shrink well.

    `options` gives an option a value, or a list to choose from; the others keep their defaults.
    At level `guard` there are illegal actions among the legal ones.
    """
    loaded = load_edition(edition) if isinstance(edition, str) else edition
    if max_actions < 0:
        raise InputError(f"max_actions cannot be {max_actions}", "Give 0 or more.")
    return _scripts(_scope(loaded, options or {}, features, level), max_actions).map(game_of)


def positions(
    edition: str | Edition = "classic",
    *,
    options: Mapping[str, Value | Iterable[Value]] | None = None,
    max_actions: int = 120,
) -> st.SearchStrategy[Game]:
    """Draw positions that have a move to make, each as a game of legal moves that reaches it."""
    return games(edition, options=options, max_actions=max_actions).map(_last_unfinished)


def actions(
    state: State, *, features: Iterable[str] = (), level: Level = "play"
) -> st.SearchStrategy[Action]:
    """Draw the next action: any legal move, and often one that builds a line.

    At level `guard` it may be an illegal one. If there is none, the example is discarded.
    """
    return _actions(_scope(state.game.edition, {}, features, level), state)


@st.composite
def _actions(draw: st.DrawFn, scope: Scope, state: State) -> Action:
    candidates = draw_candidates(draw, scope, state) or offers.illegal(scope, state, Random(0))
    assume(candidates)
    return draw(st.sampled_from(candidates))


def draw_candidates(draw: st.DrawFn, scope: Scope, state: State) -> list[Action]:
    """Draw a category, and list its actions, or else moves. A finished game may have none.

    It always makes two draws, so Hypothesis can delete one action without shifting the others.
    """
    category, salt = draw(_ACTION_CATEGORIES), draw(_SALTS)
    candidates: list[Action] = []
    if category == "illegal":
        candidates = offers.illegal(scope, state, Random(salt))
    if not candidates and (category == "feature" or state.release_open):
        candidates = offers.of_features(scope, state)
    if candidates:
        return candidates
    kinds = offers.moves(state)
    return kinds[salt % len(kinds)] if kinds else []


def _scope(
    edition: Edition,
    options: Mapping[str, Value | Iterable[Value]],
    features: Iterable[str],
    level: Level,
) -> Scope:
    wanted = frozenset([features] if isinstance(features, str) else features)
    for name in wanted - full_scope(edition).features:
        hint = suggest(name, sorted(full_scope(edition).features))
        raise InputError(f"{edition.name} has no feature {name!r}", hint)
    if wanted != usable_features(wanted):
        raise InputError("redo needs undo", "Add 'undo' to the features.")
    if level not in ("play", "guard"):
        raise InputError(f"there is no level {level!r}", "Choose play or guard.")
    return Scope(edition, _option_values(edition, options), wanted, level)


def _option_values(
    edition: Edition, options: Mapping[str, Value | Iterable[Value]]
) -> dict[str, tuple[Value, ...]]:
    values: dict[str, tuple[Value, ...]] = {}
    for name, given in {**edition.defaults, **options}.items():
        if isinstance(given, str) or not isinstance(given, Iterable):
            values[name] = (given,)
        else:
            values[name] = tuple(given)
        if not values[name]:
            raise InputError(f"the option {name} is given no value", "Give it one, or a list.")
        for value in values[name]:
            edition.complete({name: value})
    return values


@st.composite
def _scripts(draw: st.DrawFn, scope: Scope, most_actions: int) -> Script:
    options = {name: draw(st.sampled_from(values)) for name, values in scope.values.items()}
    walk = Walk(scope, options)
    style = draw(_STYLES)
    salt = draw(_ACTION_SEEDS)
    steer = family_of(walk.game.settings).steer
    with suppress(_EndOfGameError):
        steer(
            walk,
            replace(style, length=most_actions),
            _DrawnRandom(walk, salt, partial(draw, _ACTION_SEEDS)),
        )
    return walk.script("steered")


class _EndOfGameError(Exception):
    """This is raised to end the game that is being drawn."""


class _DrawnRandom(Random):
    """This Random is reseeded for each action, from one number that Hypothesis draws.

    Deleting a number then deletes one action and leaves the others much as they were, which
    is how Hypothesis shrinks best. The number 0 ends the game.
    """

    def __init__(self, walk: Walk, salt: int, next_number: Callable[[], int]) -> None:
        super().__init__(0)
        self.walk, self.salt, self.next_number = walk, salt, next_number
        self.seeded_at = -1

    def random(self) -> float:
        if self.seeded_at != len(self.walk.actions):
            self.seeded_at = len(self.walk.actions)
            number = self.next_number()
            if number == 0:
                raise _EndOfGameError
            self.seed(self.salt * 1000 + number)
        return super().random()

    def choice(self, seq: Any) -> Any:
        """Pick an item. Spaces are picked by hash, so removing other spaces keeps the choice."""
        key = self.getrandbits(32) | 1
        if type(seq[0]) is not int:
            return seq[key // 2 % len(seq)]
        return min(seq, key=lambda space: hash((key, space)))


def game_of(script: Script) -> Game:
    case, trace = script.case, script.trace
    return Game(case.edition, case.options, case.actions, tuple(trace[1:]), trace[-1].state)


def _last_unfinished(game: Game) -> Game:
    script = script_of(game._case)
    last = max(n for n, outcome in enumerate(script.trace) if not outcome.state.round_result)
    return game_of(script.until(last))
