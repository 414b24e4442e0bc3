"""These passes shrink a game that uses a service.

A service is a feature that programs offer and the game at a table lacks: loading a position,
copying a game, starting a second game, redo, or suggesting a move.
"""

from collections.abc import Callable, Iterator
from itertools import combinations

from c4conformance.case import Case, play
from c4conformance.scope import SERVICES, Scope
from c4conformance.search.options import setting_to
from c4conformance.search.shrinker import Shrinker
from c4reference.actions import OPPONENT, Action, Another, Copy, Drop, Load, Redo, Suggest, Switch
from c4reference.mechanics.load import load_of, way_to
from c4reference.model import NOBODY

_MAX_BREAKS = 12  # Places where a replaced run may start or end. Runs grow with their square.


def services_of(case: Case) -> list[str]:
    """Return the services that a game uses, in the order in which shrinking removes them."""
    used = {action.type for action in case.actions}
    return [name for name in _WITHOUT if name in used]


def without_service(scope: Scope, case: Case, service: str) -> Case:
    """Return a game with the same last step, reached without this service where it can be."""
    return _WITHOUT[service](scope, case)


def _without_suggestions(scope: Scope, case: Case) -> Case:
    *earlier, last = case.actions
    return case.with_actions((*(action for action in earlier if action != Suggest()), last))


def _as_one_game(scope: Scope, case: Case) -> Case:
    """Keep only the actions that led to the game in play at the end, including through a copy."""
    in_play: list[Action] = []
    other_game: list[Action] = []
    for action in case.actions:
        match action:
            case Copy():
                other_game = in_play.copy()
            case Another():
                in_play, other_game = [], in_play
            case Switch():
                in_play, other_game = other_game, in_play
            case _:
                in_play.append(action)
    return case.with_actions(in_play)


def _without_loads(scope: Scope, case: Case) -> Case:
    """Replace the last load, and all before it, with drops that reach the same position."""
    trace = play(case)
    for number, action in reversed(list(enumerate(case.actions))):
        if isinstance(action, Load):
            state = trace[number].state
            moves = map(Drop, way_to(state.game, state.starter, action) or ())
            starter = setting_to(scope, state.starter, "turns", "first")
            return case.with_options(starter).with_actions((*moves, *case.actions[number + 1 :]))
    return case


def _without_redos(scope: Scope, case: Case) -> Case:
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
    "load": _without_loads,
    "redo": _without_redos,
}
assert _WITHOUT.keys() == SERVICES


def remove_services(shrinker: Shrinker) -> None:
    """Remove each service that the bug does not need, even if the game gets longer."""
    for service in _WITHOUT:
        if service in services_of(shrinker.best.case):
            shrinker.prefer(without_service(shrinker.scope, shrinker.best.case, service))


def shorten_by_loading(shrinker: Shrinker) -> None:
    """Replace a game's early moves with a load, if the game needs some service anyway."""
    while "load" in shrinker.scope.features and services_of(shrinker.best.case):
        case = shrinker.best.case
        is_shorter = shrinker.improve(_with_a_run_loaded(shrinker.scope, case))
        if not is_shorter and not shrinker.improve(_with_smaller_loads(case)):
            return


def _with_a_run_loaded(scope: Scope, case: Case) -> Iterator[Case]:
    """Replace a run of actions by a load of the position that it leads to, the longest first."""
    actions, trace = case.actions, play(case)
    boundaries = {0, len(actions) - 1}
    for number, action in enumerate(actions):
        if action.type != Drop.type or not trace[number + 1].ok:
            boundaries |= {number, number + 1}
    breaks = sorted(boundaries)
    del breaks[_MAX_BREAKS // 2 : -_MAX_BREAKS // 2]  # Keep the first few and the last few.
    runs = {(first, end - back) for first, end in combinations(breaks, 2) for back in range(4)}
    for first, end in sorted(runs, key=lambda run: (run[0] - run[1], run)):
        state = trace[end].state
        if end <= first + 1 or state.result:
            continue
        # A copy or a suggestion inside the run may cause the bug just as well after the load.
        inert = tuple(action for action in actions[first:end] if isinstance(action, Copy | Suggest))
        for kept in dict.fromkeys(((), inert[:1], inert[-1:])):
            shorter = case.with_actions((*actions[:first], load_of(state), *kept, *actions[end:]))
            yield shorter
            yield shorter.with_options(setting_to(scope, state.starter, "turns", "first"))


def _with_smaller_loads(case: Case) -> Iterator[Case]:
    """Take discs out of each loaded position, changing every load of that position alike."""
    for load in dict.fromkeys(action for action in case.actions if isinstance(action, Load)):
        state = play(case)[case.actions.index(load)].state
        way = way_to(state.game, state.starter, load) or ()
        # Remove all but the first 0 to 3 moves, or the later half; then one or two top discs.
        removals = [list(way[kept:]) for kept in (0, 1, 2, 3, len(way) // 2) if kept < len(way)]
        used = sorted(set(way))
        removals += map(list, combinations(used, 2))
        removals += [[column, column] for column in used]
        removals += [[column] for column in used]
        for columns in removals:
            replacement: dict[Action, Action] = {load: _without_top_discs(load, columns)}
            yield case.with_actions(replacement.get(action, action) for action in case.actions)


def _without_top_discs(load: Load, columns: list[int]) -> Load:
    """Return the load without the top disc of each of these columns."""
    rows = [list(row) for row in load.board]
    for column in columns:
        top_row = next((row for row in rows if row[column] != NOBODY), rows[0])
        top_row[column] = NOBODY
    return Load(tuple(map("".join, rows)), OPPONENT[load.turn] if len(columns) % 2 else load.turn)
