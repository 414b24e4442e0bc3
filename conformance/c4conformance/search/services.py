"""These passes shrink a game that uses a service: a load, copy, second game, redo or suggestion."""

from collections.abc import Callable, Iterator
from itertools import combinations

from c4conformance.case import Case, play
from c4conformance.scope import SERVICES, Scope
from c4conformance.search.options import setting_to
from c4conformance.search.shrinker import Shrinker
from c4reference.actions import OPPONENT, Action, Another, Copy, Drop, Load, Redo, Suggest, Switch
from c4reference.mechanics.load import load_of, way_to
from c4reference.model import NOBODY

_MOST_BREAKS = 12  # Places where a load is tried: the candidates grow with their square.


def services_of(case: Case) -> list[str]:
    """Return the services that a game uses, in the order in which they are done without."""
    used = {action.type for action in case.actions}
    return [name for name in _WITHOUT if name in used]


def without(scope: Scope, case: Case, service: str) -> Case:
    """Return a game with the same last step, reached without this service where it can be."""
    return _WITHOUT[service](scope, case)


def _without_suggestions(scope: Scope, case: Case) -> Case:
    *earlier, last = case.actions
    return case.with_actions((*(action for action in earlier if action != Suggest()), last))


def _as_one_game(scope: Scope, case: Case) -> Case:
    """Keep only what was done in the game that is in play at the end, or in its original."""
    own: list[Action] = []
    aside: list[Action] = []
    for action in case.actions:
        match action:
            case Copy():
                aside = own.copy()
            case Another():
                own, aside = [], own
            case Switch():
                own, aside = aside, own
            case _:
                own.append(action)
    return case.with_actions(own)


def _by_moves(scope: Scope, case: Case) -> Case:
    """Play out from the start the last position that was loaded."""
    trace = play(case)
    for number, action in reversed(list(enumerate(case.actions))):
        if isinstance(action, Load):
            state = trace[number].state
            moves = map(Drop, way_to(state.game, state.starter, action) or ())
            starter = setting_to(scope, state.starter, "turns", "first")
            return case.with_options(starter).with_actions((*moves, *case.actions[number + 1 :]))
    return case


def _by_drops(scope: Scope, case: Case) -> Case:
    """Replace each redo by the drop that it repeats."""
    actions: list[Action] = []
    for action, before in zip(case.actions, play(case), strict=False):
        undone = before.state.undone
        actions.append(Drop(undone[-1]) if action == Redo() and undone else action)
    return case.with_actions(actions)


_WITHOUT: dict[str, Callable[[Scope, Case], Case]] = {
    "suggest": _without_suggestions,
    "copy": _as_one_game,
    "another": _as_one_game,
    "load": _by_moves,
    "redo": _by_drops,
}
assert _WITHOUT.keys() == SERVICES


def do_without_services(shrinker: Shrinker) -> None:
    """Show a bug of plain play in plain play, even if a load would be shorter."""
    for service in _WITHOUT:
        if service in services_of(shrinker.best.case):
            shrinker.prefer(without(shrinker.scope, shrinker.best.case, service))


def shorten_by_loading(shrinker: Shrinker) -> None:
    """Replace a game's early moves with a load, if the game needs some service anyway."""
    while "load" in shrinker.scope.features and services_of(shrinker.best.case):
        case = shrinker.best.case
        is_shorter = shrinker.improve(_loaded(shrinker.scope, case))
        if not is_shorter and not shrinker.improve(_thinned(case)):
            return


def _loaded(scope: Scope, case: Case) -> Iterator[Case]:
    """Replace a run of actions by a load of the position that it leads to, the longest first."""
    actions, trace = case.actions, play(case)
    found = {0, len(actions) - 1}
    for number, action in enumerate(actions):
        if action.type != Drop.type or not trace[number + 1].ok:
            found |= {number, number + 1}
    breaks = sorted(found)
    del breaks[_MOST_BREAKS // 2 : -_MOST_BREAKS // 2]
    runs = {(first, end - kept) for first, end in combinations(breaks, 2) for kept in range(4)}
    for first, end in sorted(runs, key=lambda run: (run[0] - run[1], run)):
        state = trace[end].state
        if end <= first + 1 or state.result:
            continue
        # A copy or a search amid the run may do its harm just as well after it.
        idle = tuple(action for action in actions[first:end] if isinstance(action, Copy | Suggest))
        for kept in dict.fromkeys(((), idle[:1], idle[-1:])):
            shorter = case.with_actions((*actions[:first], load_of(state), *kept, *actions[end:]))
            yield shorter
            yield shorter.with_options(setting_to(scope, state.starter, "turns", "first"))


def _thinned(case: Case) -> Iterator[Case]:
    """Take discs out of each position that is loaded, wherever it is loaded."""
    for load in dict.fromkeys(action for action in case.actions if isinstance(action, Load)):
        state = play(case)[case.actions.index(load)].state
        way = way_to(state.game, state.starter, load) or ()
        # As the game stood near its start or half way, and then less any one or two top discs.
        lesser = [list(way[kept:]) for kept in (0, 1, 2, 3, len(way) // 2) if kept < len(way)]
        tops = sorted(set(way))
        lesser += map(list, (*combinations(tops, 2), *((n, n) for n in tops), *zip(tops)))
        for columns in lesser:
            thinner: dict[Action, Action] = {load: _less(load, columns)}
            yield case.with_actions(thinner.get(action, action) for action in case.actions)


def _less(load: Load, columns: list[int]) -> Load:
    """Return the load without the top disc of each of these columns."""
    rows = [list(row) for row in load.board]
    for column in columns:
        next((row for row in rows if row[column] != NOBODY), rows[0])[column] = NOBODY
    return Load(tuple(map("".join, rows)), OPPONENT[load.turn] if len(columns) % 2 else load.turn)
