"""The explorer makes games by playing scenes (short stretches of play) in every order.

An aimed sweep tests one thing, mostly in a first round. A bug such as state that is not cleared
after a draw or a forfeit shows only when one rare thing follows another.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from random import Random

from msgspec import Struct

from c4conformance.scope import Walk
from c4conformance.search.options import any_options
from c4conformance.search.steering import Probes
from c4conformance.search.sweep import Context, Walks
from c4reference.actions import Action, LockRelease, NextRound, OpenRelease, Place, Undo
from c4reference.edition import Options
from c4reference.legal import candidates
from c4reference.model import NOBODY, State

_MAX_SCENES = 40  # Enough for the longest match.
_MAX_ACTIONS = 170
_MAX_TRIED = 24  # Candidate moves that `rare_moves` samples for each move that it plays.
_BASE_RATE = 0.15  # The base chance of illegal actions, however well tested the step is.


class Scene(Struct, frozen=True):
    """A scene is a stretch of play, from whatever position it finds. It may end the round."""

    name: str
    odds: float
    play: Callable[[Walk, Random], object]
    suits: Callable[[State], object] = lambda state: True


def one_action(name: str, action: Action, odds: float = 1) -> Scene:
    """Return the scene in which an action is sent, whether it is legal or not."""
    return Scene(name, odds, lambda walk, rng: walk.send(action))


class Explorer:
    """An explorer counts which scene has followed which, and favours the untried orders.

    The greater its `greed`, the more strictly it keeps to the scene that is least tried.
    """

    def __init__(self, greed: int = 1) -> None:
        self.greed = greed
        self.tried = Counter[Hashable]()
        self.recent = ("", "")

    def begin(self, opening: str = "") -> None:
        """Start on another game, whose opening has this name."""
        self.recent = (opening, opening)

    def play(
        self, walk: Walk, scenes: Iterable[Scene], rng: Random, phase: Hashable = None
    ) -> bool:
        """Play one scene, and say whether it added an action. Counts are kept for each `phase`."""
        tried, last = self.tried, self.recent[1]
        actions_before = len(walk.actions)
        suited = [scene for scene in scenes if scene.suits(walk.state)]
        weights = []
        for scene in suited:
            times = tried[phase, last, scene.name] + tried[phase, self.recent, scene.name]
            weights.append(scene.odds / (2 + times) ** self.greed)
        (scene,) = rng.choices(suited, weights)
        tried[phase, last, scene.name] += 1
        tried[phase, self.recent, scene.name] += 1
        scene.play(walk, rng)
        if len(walk.actions) == actions_before:
            return False
        self.recent = (last, scene.name)
        return True


class Stories(Struct, frozen=True):
    """A story is a game that is made of a family's scenes, with refused actions between them."""

    scenes: tuple[Scene, ...]
    probes: Probes
    options: Callable[[Context], Options] = lambda context: {}
    """A function that returns option values under which rounds are short."""

    def walks(self, contexts: Iterable[Context]) -> Iterator[Walk]:
        """Yield a story for each context."""
        explorer, tried = Explorer(), Counter[Hashable]()
        for context in contexts:
            walk = self._new_walk(context)
            for _ in self._pauses(walk, explorer, _MAX_SCENES, context.rng):
                self._try_some_refusals(walk, tried, context.rng)
            yield walk

    def refusals(self, context: Context) -> Walks:
        """Sweep every kind of illegal action in every phase, between scenes of short stories."""
        explorer, tried, rng = Explorer(), Counter[Hashable](), context.rng
        while context.scope.level == "guard":
            walk = self._new_walk(context)
            if rng.random() < 0.1:
                self.probes.try_all(walk, rng)
            for _ in self._pauses(walk, explorer, rng.choice((2, 3, 4, _MAX_SCENES)), rng):
                phase = walk.trace[-1].events
                tried[phase] += 1
                if rng.random() < 1 / tried[phase] + _BASE_RATE:
                    self.probes.try_all(walk, rng)
            rare_moves(walk, rng)
            yield walk

    def _new_walk(self, context: Context) -> Walk:
        options = any_options(context.scope, context.rng)
        return Walk(context.scope, {**options, **context.size, **self.options(context)})

    def _pauses(self, walk: Walk, explorer: Explorer, scenes: int, rng: Random) -> Iterator[None]:
        """Play scenes, and yield after each one and each restart, so that the caller can probe."""
        explorer.begin()
        for _ in range(scenes):
            if walk.state.round_result or len(walk.actions) > _MAX_ACTIONS:
                return
            if explorer.play(walk, self.scenes, rng):
                yield
                if walk.state.round_result:
                    yield from _play_again(walk, rng)

    def _try_some_refusals(self, walk: Walk, tried: Counter[Hashable], rng: Random) -> None:
        """Probe with action types seldom tried after such a step, reusing earlier legal actions."""
        phase, is_over = walk.trace[-1].events, bool(walk.state.round_result)
        tried[phase] += 1
        if walk.scope.level == "play" or rng.random() > (1 + is_over) / tried[phase] + _BASE_RATE:
            return
        probes = [rng.choice(group) for group in self.probes.groups(walk.scope, walk.state, rng)]
        latest_of_type = {action.type: action for action in (*probes, *walk.actions)}
        for action in latest_of_type.values():
            if rng.random() < 1 / (1 + tried[phase, action.type]) and walk.probe(action):
                tried[phase, action.type] += 1


def _play_again(walk: Walk, rng: Random) -> Iterator[None]:
    """Go on from a finished round by next round, undo or release, yielding after each action."""
    if walk.play(NextRound()) or (rng.random() < 0.3 and walk.play(Undo())):
        yield
    elif rng.random() < 0.7 and walk.play(OpenRelease()):
        yield
        walk.play(LockRelease())
        yield


def rare_moves(walk: Walk, rng: Random, moves: int = 2) -> None:
    """Play legal moves, chosen evenly among their sets of events, so that rare ones come often.

    The reference lists the moves, so this finds those of a mechanic that no sweep knows of.
    """
    for _ in range(moves):
        actions = [action for action in candidates(walk.state) if _is_worth_trying(walk, action)]
        by_kind = {}
        for action in rng.sample(actions, min(len(actions), _MAX_TRIED)):
            if outcome := walk.legal(action):
                by_kind[outcome.events] = action, outcome
        if by_kind:
            walk.take(*rng.choice(list(by_kind.values())))


def _is_worth_trying(walk: Walk, action: Action) -> bool:
    """Filter candidates cheaply, since on a crowded grid most placements hit a disc."""
    if isinstance(action, Place):
        return walk.state.control[walk.game.layout.index(action.space)] == NOBODY
    return action.type in walk.game.action_types and not walk.state.round_result
