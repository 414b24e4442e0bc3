"""This module proposes single actions: probes, and the moves of a steered game.

A probe is an action that is likely to be illegal; the reference says whether it is. A steered game
is random play with a bias, which makes it longer, more crowded and more likely to form lines.
"""

from collections.abc import Callable, Iterator
from random import Random

from msgspec import Struct

from c4conformance.case import flaw_of
from c4conformance.scope import SERVICES, Scope, Walk
from c4conformance.search.patterns import Run, shuffled
from c4reference import actions
from c4reference.actions import AXES, PLAYERS, Action, Player, Space
from c4reference.game import start
from c4reference.mechanics.load import load_of
from c4reference.model import Game, State

_INT32 = 2**31


def off_board(size: int, rng: Random) -> list[int]:
    """Return numbers outside `range(size)`, including some that overflow would wrap into it."""
    inside = rng.randrange(size)
    wrapped = [
        inside + turn for turn in (size, 2 * size, 8, 16, 32, 64, 256, -256, 2**16, -(2**16))
    ]
    near = [-1, size, -2, size + 1, -size, -size - 1, inside - size, 10, 11, 100, 127, 128, 255]
    far = [1000, rng.randrange(-_INT32, _INT32), _INT32 - 1, -_INT32, inside - _INT32]
    return [number for number in dict.fromkeys(near + wrapped + far) if not 0 <= number < size]


def off_spaces(game: Game, rng: Random) -> list[Space]:
    """Return spaces beyond each edge of the board, near and far."""
    columns, rows = game.layout.columns, game.layout.rows
    column, row = rng.randrange(columns), rng.randrange(rows)
    far_column, far_row = (rng.choice(off_board(size, rng)) for size in (columns, rows))
    near = [(-1, row), (columns, row), (column, -1), (column, rows), (columns, rows), (-1, -1)]
    return [*near, (far_column, row), (column, far_row)]


class Probes(Struct, frozen=True):
    """Probes are a family's likely illegal actions, with the moves of other editions added."""

    own: Callable[[Scope, State, Random], Iterator[list[Action]]]

    def groups(self, scope: Scope, state: State, rng: Random) -> list[list[Action]]:
        """Return probes by kind, so that a rare kind is picked as often as a common one."""
        groups = [*self.own(scope, state, rng), list(_foreign_moves(scope, state, rng))]
        return [group for group in groups if group]

    def provoke(self, walk: Walk, rng: Random, forfeit: bool = False) -> bool:
        """Add one refused action, if one can be found that may be sent."""
        if walk.scope.level == "play":
            return False
        groups = self.groups(walk.scope, walk.state, rng)
        for group in rng.sample(groups, len(groups)):
            action = rng.choice(group)
            outcome = walk.peek(action)
            if outcome and not outcome.ok and (forfeit or outcome.state is walk.state):
                return walk.take(action, outcome)
        return False

    def try_all(self, walk: Walk, rng: Random, most: int = 5) -> None:
        """Add up to so many refused actions of each kind. None of them forfeits."""
        for group in self.groups(walk.scope, walk.state, rng):
            for action in rng.sample(group, min(len(group), most)):
                walk.probe(action)


def _foreign_moves(scope: Scope, state: State, rng: Random) -> Iterator[Action]:
    """Yield moves of another edition, made as plausible here as they can be."""
    if not scope.others:
        return
    other = start(rng.choice(scope.others)).game
    mover = state.turn or rng.choice(PLAYERS)
    column = rng.randrange(min(state.game.layout.columns, other.layout.columns))
    tray, kind, space = other.layout.surfaces[0], other.kinds[0], (column, 0)
    choice = actions.Choose(mover, axis=AXES[column % 2])
    if flaw_of(other, choice):  # That edition's powers choose no axis.
        choice = actions.Choose(mover, space=space)
    moves: list[Action] = [
        *(actions.Drop(column), actions.Pop(column), actions.Place(space, None)),
        *(actions.ClaimDraw(), actions.NextRound(), actions.Call(mover), actions.Swap()),
        *(actions.Launch(mover, kind, tray, space), actions.Settle(mover, kind, tray, space)),
        *(choice, actions.DropPower(other.kinds[-1], column)),
    ]
    foreign = other.action_types - state.game.action_types
    yield from (move for move in moves if move.type in foreign)


class Style(Struct, frozen=True):
    """A style gives the biases of a steered game."""

    length: int  # The greatest number of actions.
    patience: float  # The chance of putting off a move that would end the round.
    focus: float  # The chance of keeping to the last column, or to the player's target line.
    illegal: float  # The chance of an illegal action.
    variety: float  # The chance of a pop, flip, undo, miss, loose checker or Power Checker.


STYLES: dict[str, tuple[float, ...]] = {
    "length": (60, 30, 120, 250),
    "patience": (1, 0.9, 0.5, 0),
    "focus": (0.3, 0, 0.6, 0.9),
    "illegal": (0, 0.03, 0.1, 0.3),
    "variety": (0.15, 0, 0.35, 0.6),
}
"""Each field of a random style is drawn from these values."""

Aims = dict[Player, tuple[str, Run]]
"""Aims give the line that each player is trying to build, with its surface."""

_PROPOSALS = 8  # Tries for one move: enough to find a legal one on all but the fullest boards.
_FORFEIT_RATE = 0.1  # The fraction of illegal actions that may forfeit, and so cut the game short.
_SERVICE_RATE = 0.3  # The fraction of unusual actions that use a service, if there are any.


def any_style(rng: Random) -> Style:
    length, *chances = (rng.choice(values) for values in STYLES.values())
    return Style(int(length), *chances)


class Steering(Struct, frozen=True):
    """A `Steering` plays steered games, using a family's function that proposes moves."""

    propose: Callable[[Walk, Style, Aims, Random], Action]
    """A proposal is a move in the style, which need not be legal."""
    probes: Probes

    def steer(self, walk: Walk, style: Style, rng: Random) -> Walk:
        """Play on in this style until the game is over or long enough."""
        aims: Aims = {}
        has_services = not SERVICES.isdisjoint(walk.scope.features)
        for _ in range(2 * style.length):  # Not every pass finds an action.
            if len(walk.actions) >= style.length:
                break
            if rng.random() < style.illegal:
                self.probes.provoke(walk, rng, forfeit=rng.random() < _FORFEIT_RATE)
            elif has_services and rng.random() < _SERVICE_RATE * style.variety:
                _use_service(walk, rng)
            elif walk.state.round_result:
                aims.clear()
                restarts: list[Action] = [actions.Undo(), actions.OpenRelease()]
                if not (walk.play(actions.NextRound()) or walk.play_first(shuffled(restarts, rng))):
                    self.probes.provoke(walk, rng)
                    break
            else:
                self._move(walk, style, aims, rng)
        return walk

    def _move(self, walk: Walk, style: Style, aims: Aims, rng: Random) -> None:
        for tries_left in reversed(range(_PROPOSALS)):
            action = self.propose(walk, style, aims, rng)
            outcome = walk.legal(action)
            if outcome is None:
                continue
            is_put_off = tries_left and outcome.state.lines and rng.random() < style.patience
            if not is_put_off:
                walk.take(action, outcome)
                return


def _use_service(walk: Walk, rng: Random) -> None:
    """Play one action of a service, such as a copy or a load."""
    choices: list[Action] = [actions.Copy(), actions.Another(), actions.Switch()]
    choices += [actions.Suggest(), actions.Redo()]
    if "load" in walk.scope.features:
        choices.append(load_of(rng.choice(walk.trace).state))
    walk.play_first(shuffled(choices, rng))
