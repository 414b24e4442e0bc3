"""Weaving replays other sweeps' games with a service, such as load, copy or redo, inserted.

A bug in a service shows only later, such as a stale count at the last disc, or a power lost before
its choice. The sweeps already reach all such steps, on every kind of board.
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

_TWICE_RATE = 0.3  # The fraction of games that are woven twice: some bugs need two features.
_ABRIDGE_RATE = 0.7  # The fraction of long games whose opening is loaded instead of played.
_ABRIDGED_LENGTH = 12  # A long game gives one abridged copy for each this many actions.
_UNDONE_RATE = 0.25  # The fraction of cuts that come between some undos and their redos.
_GAMES_PER_UNDO = 2  # Games that undo each kind of step. One may end before the pieces run out.
_MAX_IN_TURNS = 6  # Actions played alternately in both games, at two extra steps each.


def weave_services(scope: Scope, scripts: Iterable[Script], rng: Random) -> Iterator[Script]:
    """Yield each script with one or two of the engine's services woven into it."""
    weaves = [weave for feature, weave in _WEAVES if feature in scope.features]
    for script in _with_abridgements(scope, scripts, rng):
        for _ in range(1 + (rng.random() < _TWICE_RATE)):
            cut = _pick_cut(script, rng)
            head, tail = script.case.actions[:cut], script.case.actions[cut:]
            if "redo" in scope.features and rng.random() < _UNDONE_RATE:
                undone = min(cut, rng.choice((1, 2, 2)))
                head, tail = head + (Undo(),) * undone, (Redo(),) * undone + tail
            walk = Walk(scope, script.case.options)
            rng.choice(weaves)(walk, head, tail, rng)
            script = walk.script("woven")
        yield script


def with_undos(scope: Scope, scripts: Iterable[Script], rng: Random) -> Iterator[Script]:
    """Yield the scripts, and after a new kind of step, a game that undoes it and plays to the end.

    An undo may corrupt hidden state, such as the supply, which shows only when the pieces run out.
    """
    times = Counter[Hashable]()
    for script in scripts:
        yield script
        for step, (_, _, outcome) in enumerate(script.moves(), 1):
            if not outcome.ok or times[outcome.events] == _GAMES_PER_UNDO:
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
        copies = len(script.case.actions) // _ABRIDGED_LENGTH
        if not (copies and "load" in scope.features and rng.random() < _ABRIDGE_RATE):
            yield script
            continue
        for _ in range(copies):
            cut = max(0, _pick_cut(script, rng) - rng.choice((1, 2, 3)))
            while cut and script.trace[cut].state.result:
                cut -= 1
            walk = Walk(scope, script.case.options)
            if walk.play(load_of(script.trace[cut].state)):
                walk.send_all(script.case.actions[cut : cut + _ABRIDGED_LENGTH])
                yield walk.script("woven")


def _pick_cut(script: Script, rng: Random) -> int:
    """Pick where to cut the game: at or just before a step, with each set of events as likely."""
    steps = {outcome.events: number for number, outcome in enumerate(script.trace)}
    number = rng.choice([*steps.values(), rng.randrange(len(script.trace))])
    return max(0, number - rng.choice((0, 0, 1, 1, 2)))


def _steer_on(walk: Walk, most: int, rng: Random) -> None:
    """Play up to `most` more actions, in a random style."""
    style = replace(any_style(rng), length=len(walk.actions) + most)
    family_of(walk.game.settings).steer(walk, style, rng)


def _check_history(walk: Walk, rng: Random) -> None:
    """Sometimes undo and replay moves, which shows whether a game still has its history."""
    if rng.random() < 0.3:
        walk.take_back_and_replay(rng.choice((1, 2, 99)))
        walk.probe(Redo())


def _play_in_both(walk: Walk, head: Actions, tail: Actions, rng: Random) -> None:
    """Copy the game, and play the tail in the copy and in the original."""
    walk.send_all((*head, Copy()))
    _check_history(walk, rng)
    turns = rng.choice((0, 0, _MAX_IN_TURNS))
    for action in tail[:turns]:
        walk.send_all((action, Switch(), action))
    walk.send_all((*tail[turns:], Switch(), *tail[turns:]))
    _check_history(walk, rng)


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
    """Play a little in the new game, switch back to finish the first, and return to the new."""
    _steer_on(walk, rng.choice((0, 1, 3, 8)), rng)
    walk.send(Switch())
    _check_history(walk, rng)
    walk.send_all((*tail, Switch()))
    _check_history(walk, rng)
    _steer_on(walk, 2, rng)


def _play_second(walk: Walk, head: Actions, tail: Actions, rng: Random) -> None:
    """Play the game as the second of two."""
    _steer_on(walk, rng.choice((1, 3, 8)), rng)
    walk.send_all((Another(), *head, Switch()))
    _steer_on(walk, 1, rng)
    walk.send_all((Switch(), *tail))


def _load_and_play_on(walk: Walk, head: Actions, tail: Actions, rng: Random) -> None:
    """Load the position at the cut and play on, sometimes over another game, sometimes twice."""
    state, actions = walk.state, head + tail
    cut = 0
    for action in head:
        later = apply(state, action).state
        if later.result:
            break
        state, cut = later, cut + 1
    roll = rng.random()
    if roll < 0.3:
        _steer_on(walk, rng.choice((1, 4, 12)), rng)
    for _ in range(1 + (roll > 0.6)):
        walk.send_all((load_of(state), *actions[cut:]))
        _check_history(walk, rng)
    _steer_on(walk, rng.choice((0, 2, 6)), rng)


def _undo_and_redo(walk: Walk, head: Actions, tail: Actions, rng: Random) -> None:
    """Undo some moves and redo them, sometimes once too often."""
    walk.send_all(head)
    for _ in range(rng.choice((1, 1, 2))):
        undone = sum(walk.play(Undo()) for _ in range(rng.choice((1, 1, 2, 3, 99))))
        if rng.random() < 0.3:
            family_of(walk.game.settings).probes.provoke(walk, rng)
        walk.send_all([Redo()] * (undone + (rng.random() < 0.3)))
    walk.send_all(tail)


def _ask_for_suggestion(walk: Walk, head: Actions, tail: Actions, rng: Random) -> None:
    """Ask for a suggestion in the middle of the game."""
    walk.send_all((*head, Suggest()))
    _check_history(walk, rng)
    walk.send_all(tail)


_WEAVES: tuple[tuple[str, Weave], ...] = (
    ("copy", _play_in_both),
    ("copy", _search_in_a_copy),
    ("another", _interrupt),
    ("another", _play_second),
    ("load", _load_and_play_on),
    ("load", _load_and_play_on),  # Twice, as its games are the shortest.
    ("redo", _undo_and_redo),
    ("suggest", _ask_for_suggestion),
)
