"""Weaving plays other sweeps' games again, with a load, copy, redo or the like in each.

A fault in one of these services shows in what follows it: a stale count on the last disc, a lost
power at its choice. The sweeps reach all such steps already, on every kind of board.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from random import Random
from typing import TypeAlias

from msgspec.structs import replace

from c4conformance.families import family_of
from c4conformance.scope import Scope, Script, Walk
from c4conformance.search.steering import Style, any_style
from c4reference.actions import Action, Another, Copy, Redo, Suggest, Switch, Undo
from c4reference.game import apply
from c4reference.mechanics.load import load_of

Actions: TypeAlias = tuple[Action, ...]
Weave: TypeAlias = Callable[[Walk, Actions, Actions, Random], None]
"""A weave plays a game that is cut into a head and a tail, and uses a service at the cut."""

_AGAIN = 0.3  # Of games, those that are woven once more: some faults need two features.
_ABRIDGED = 0.7  # Of long games, those whose opening is loaded and not played.
_LONG = 12  # Actions. An abridged game is woven once for each so many that it had.
_UNDONE = 0.25  # Of cuts, those at which moves have been undone, and wait to be redone.
_UNDOS = 2  # Games in which one kind of step is undone, since not every game runs out.
_MOST_IN_TURNS = 6  # Actions that are played in two games by turns, at two steps more each.


def woven(scope: Scope, scripts: Iterable[Script], rng: Random) -> Iterator[Script]:
    """Yield each script with one or two of the engine's services woven into it."""
    weaves = [weave for feature, weave in _WEAVES if feature in scope.features]
    for script in _with_abridgements(scope, scripts, rng):
        for _ in range(1 + (rng.random() < _AGAIN)):
            moment = _pick_moment(script, rng)
            head, tail = script.case.actions[:moment], script.case.actions[moment:]
            if "redo" in scope.features and rng.random() < _UNDONE:
                undone = min(moment, rng.choice((1, 2, 2)))
                head, tail = head + (Undo(),) * undone, (Redo(),) * undone + tail
            walk = Walk(scope, script.case.options)
            rng.choice(weaves)(walk, head, tail, rng)
            script = walk.script("woven")
        yield script


def with_undos(scope: Scope, scripts: Iterable[Script], rng: Random) -> Iterator[Script]:
    """Yield the scripts, and after a new kind of step, a game that undoes it and plays to the end.

    What an undo leaves wrong may be hidden, as the supply is, and show only when the game runs out.
    """
    times = Counter[Hashable]()
    for script in scripts:
        yield script
        for step, (_, _, outcome) in enumerate(script.moves(), 1):
            if not outcome.ok or times[outcome.events] == _UNDOS:
                continue
            times[outcome.events] += 1
            walk = Walk(scope, script.case.options)
            walk.send_all(script.case.actions[:step])
            if walk.play(Undo()):
                _play_to_the_end(walk, rng)
                yield walk.script("undos")


def _play_to_the_end(walk: Walk, rng: Random) -> None:
    """Play plain moves, and put off any line, until the round is over."""
    for _ in range(2 * walk.game.layout.size):
        if walk.state.round_result:
            return
        one_move = Style(len(walk.actions) + 1, patience=1, focus=0.3, illegal=0, variety=0)
        family_of(walk.game.settings).steer(walk, one_move, rng)


def _with_abridgements(scope: Scope, scripts: Iterable[Script], rng: Random) -> Iterator[Script]:
    """Replace most long games by a few short ones, which load a late position of the game.

    Otherwise a draw or a full column would cost too many steps to meet every service.
    """
    for script in scripts:
        copies = len(script.case.actions) // _LONG
        if not (copies and "load" in scope.features and rng.random() < _ABRIDGED):
            yield script
            continue
        for _ in range(copies):
            moment = max(0, _pick_moment(script, rng) - rng.choice((1, 2, 3)))
            while moment and script.trace[moment].state.result:
                moment -= 1
            walk = Walk(scope, script.case.options)
            if walk.play(load_of(script.trace[moment].state)):
                walk.send_all(script.case.actions[moment : moment + _LONG])
                yield walk.script("woven")


def _pick_moment(script: Script, rng: Random) -> int:
    """Pick a number of actions that ends at or near a step. Each kind is as likely."""
    steps = {outcome.events: number for number, outcome in enumerate(script.trace)}
    number = rng.choice([*steps.values(), rng.randrange(len(script.trace))])
    return max(0, number - rng.choice((0, 0, 1, 1, 2)))


def _steer_on(walk: Walk, most: int, rng: Random) -> None:
    """Play up to so many more actions, in any style."""
    style = replace(any_style(rng), length=len(walk.actions) + most)
    family_of(walk.game.settings).steer(walk, style, rng)


def _look_back(walk: Walk, rng: Random) -> None:
    """Sometimes undo and replay moves, which shows whether a game still has its history."""
    if rng.random() < 0.3:
        walk.take_back_and_replay(rng.choice((1, 2, 99)))
        walk.probe(Redo())


def _play_in_both(walk: Walk, head: Actions, tail: Actions, rng: Random) -> None:
    """Copy the game, and play the tail in the copy and in the original."""
    walk.send_all((*head, Copy()))
    _look_back(walk, rng)
    turns = rng.choice((0, 0, _MOST_IN_TURNS))
    for action in tail[:turns]:
        walk.send_all((action, Switch(), action))
    walk.send_all((*tail[turns:], Switch(), *tail[turns:]))
    _look_back(walk, rng)


def _search_in_a_copy(walk: Walk, head: Actions, tail: Actions, rng: Random) -> None:
    """Copy the game and play other moves in the copy, as a bot's search does."""
    walk.send_all((*head, Copy()))
    _visit_the_other(walk, tail, rng)


def _interrupt(walk: Walk, head: Actions, tail: Actions, rng: Random) -> None:
    """Start a second game in the middle of the first."""
    walk.send_all((*head, Another()))
    if rng.random() < 0.3:
        walk.send_all(head + tail)
    _visit_the_other(walk, tail, rng)


def _visit_the_other(walk: Walk, tail: Actions, rng: Random) -> None:
    """Play a little in the game that has just come, finish the first one, and come back."""
    _steer_on(walk, rng.choice((0, 1, 3, 8)), rng)
    walk.send(Switch())
    _look_back(walk, rng)
    walk.send_all((*tail, Switch()))
    _look_back(walk, rng)
    _steer_on(walk, 2, rng)


def _play_second(walk: Walk, head: Actions, tail: Actions, rng: Random) -> None:
    """Play the game as the second of two."""
    _steer_on(walk, rng.choice((1, 3, 8)), rng)
    walk.send_all((Another(), *head, Switch()))
    _steer_on(walk, 1, rng)
    walk.send_all((Switch(), *tail))


def _take_up(walk: Walk, head: Actions, tail: Actions, rng: Random) -> None:
    """Load the position afresh, over some other game or over its own end; and perhaps again."""
    state, actions = walk.state, head + tail
    moment = 0
    for action in head:
        later = apply(state, action).state
        if later.result:
            break
        state, moment = later, moment + 1
    roll = rng.random()
    if roll < 0.3:
        _steer_on(walk, rng.choice((1, 4, 12)), rng)
    for _ in range(1 + (roll > 0.6)):
        walk.send_all((load_of(state), *actions[moment:]))
        _look_back(walk, rng)
    _steer_on(walk, rng.choice((0, 2, 6)), rng)


def _go_back_and_forth(walk: Walk, head: Actions, tail: Actions, rng: Random) -> None:
    """Undo some moves and redo them, sometimes once too often."""
    walk.send_all(head)
    for _ in range(rng.choice((1, 1, 2))):
        undone = sum(walk.play(Undo()) for _ in range(rng.choice((1, 1, 2, 3, 99))))
        if rng.random() < 0.3:
            family_of(walk.game.settings).probes.provoke(walk, rng)
        walk.send_all([Redo()] * (undone + (rng.random() < 0.3)))
    walk.send_all(tail)


def _ask(walk: Walk, head: Actions, tail: Actions, rng: Random) -> None:
    """Ask for a suggestion in the middle of the game."""
    walk.send_all((*head, Suggest()))
    _look_back(walk, rng)
    walk.send_all(tail)


_WEAVES: tuple[tuple[str, Weave], ...] = (
    ("copy", _play_in_both),
    ("copy", _search_in_a_copy),
    ("another", _interrupt),
    ("another", _play_second),
    ("load", _take_up),
    ("load", _take_up),  # Twice, as its games are the shortest.
    ("redo", _go_back_and_forth),
    ("suggest", _ask),
)
