"""Shrinking on trays, where a deleted launch leaves the wrong player to move."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from msgspec.structs import replace

from c4conformance.case import Case, play
from c4conformance.check.finding import Finding
from c4conformance.check.shrinker import Shrinker
from c4conformance.generators.options import setting_to
from c4conformance.generators.tray_scenes import any_run, give_turn, launch_of
from c4conformance.scope import Scope, Walk
from c4reference.actions import OPPONENT, PLAYERS, Action, Launch, NextRound, Settle
from c4reference.edition import Options
from c4reference.legal import teammate


def in_turn(
    scope: Scope, case: Case, finding: Finding, merge: bool = False, hurry: bool = False
) -> Case:
    """The case with a miss wherever a player must wait, and the right teammates.

    Two things spare a miss. With `merge`, a later launch of the waiting player is brought forward.
    With `hurry`, a player who is to launch twice running uses a checker that earns the second.
    """
    kinds = _again_kinds(finding) if hurry else []
    for kind in kinds:
        case = case.with_options(setting_to(scope, 4, "supply", kind))
    walk = Walk(scope, case.options)
    waiting = list(case.actions)
    while waiting:
        action = waiting.pop(_next_up(walk, waiting) if merge else 0)
        errors = () if waiting else finding.outcome.errors
        if isinstance(action, Launch):
            if "not_your_turn" not in errors:
                give_turn(walk, action.player)
            mate = teammate(walk.state, action.player)
            if mate is None or action.teammate is None or "wrong_teammate" not in errors:
                action = replace(action, teammate=mate)
            action = _hurried(walk, action, waiting, kinds)
        walk.send(action)
    return walk.script(case.source).case


def _again_kinds(finding: Finding) -> list[str]:
    powers = finding.before.game.settings.powers
    return [kind for kind, power in powers.items() if power.again and not power.clears]


def _hurried(walk: Walk, action: Launch, waiting: Sequence[Action], kinds: list[str]) -> Launch:
    following = next((one for one in waiting if not isinstance(one, Settle)), None)
    is_twice = isinstance(following, Launch) and following.player == action.player
    kind = next((kind for kind in kinds if walk.state.left(action.player, kind)), None)
    is_plain = action.checker == walk.game.kinds[0] and action.space is not None
    return replace(action, checker=kind) if kind and is_twice and is_plain else action


def arrangements(shrinker: Shrinker, case: Case) -> Iterator[Case]:
    """The case without its idle misses, fitted together again in each way and from each seat."""
    plain, finding = shrinker.best.before.game.kinds[0], shrinker.best
    is_idle = [isinstance(a, Launch) and not a.tray and a.checker == plain for a in case.actions]
    kept = (one for one, idle in zip(case.actions[:-1], is_idle, strict=False) if not idle)
    hits = case.with_actions((*kept, *case.actions[-1:]))
    hurries = (False, True) if _again_kinds(finding) else (False,)
    for hurry, first, merge in product(hurries, _starts(shrinker.scope), (True, False)):
        yield in_turn(shrinker.scope, hits.with_options(first), finding, merge, hurry)


def _next_up(walk: Walk, waiting: Sequence[Action]) -> int:
    for number, action in enumerate(waiting[:-1]):
        if not isinstance(action, Launch):
            break
        if action.player == walk.state.turn:
            return number
    return 0


def _swapped(case: Case) -> Case:
    actions = (
        replace(action, player=OPPONENT[player])
        if (player := getattr(action, "player", None))
        else action
        for action in case.actions
    )
    return case.with_actions(actions)


def _starts(scope: Scope) -> list[Options]:
    return [setting_to(scope, player, "turns", "first") for player in PLAYERS]


def rebuild(shrinker: Shrinker) -> None:
    _repeat(shrinker, _near_the_end)


def refine(shrinker: Shrinker) -> None:
    for candidates in (_less_one, _quicker_rounds, _fewer_checkers, _plainer):
        _repeat(shrinker, candidates)


def _repeat(shrinker: Shrinker, candidates: Callable[[Shrinker], Iterator[Case]]) -> None:
    while shrinker.improve(
        one for case in candidates(shrinker) for one in arrangements(shrinker, case)
    ):
        pass


def _near_the_end(shrinker: Shrinker) -> Iterator[Case]:
    """Of the last round, only what happened on the last tray played; or all; or colours swapped."""
    case = shrinker.best.case
    trays = [getattr(action, "tray", None) for action in case.actions]
    tray = next(filter(None, reversed(trays)), None)
    begun = max((n for n, a in enumerate(case.actions) if isinstance(a, NextRound)), default=0)
    yield case.with_actions(
        a for n, a in enumerate(case.actions) if n < begun or trays[n] in (None, tray)
    )
    yield case
    yield _swapped(case)


def _less_one(shrinker: Shrinker) -> Iterator[Case]:
    case = shrinker.best.case
    for gone in range(len(case.actions) - 1):
        yield case.with_actions(case.actions[:gone] + case.actions[gone + 1 :])


def _quicker_rounds(shrinker: Shrinker) -> Iterator[Case]:
    """Each earlier round won outright by its starter, or drawn with as few checkers as can be."""
    case, game = shrinker.best.case, shrinker.best.before.game
    ends = [n for n, action in enumerate(case.actions) if isinstance(action, NextRound)]
    trace, run = play(case), any_run(game, shrinker.chance)
    for first, end in zip((-1, *ends), ends, strict=False):
        state, plain = trace[first + 1].state, game.kinds[0]
        for player, tray in product((state.starter, OPPONENT[state.starter]), game.layout.surfaces):
            win = [launch_of(state, player, plain, tray, space) for space in run]
            yield case.with_actions((*case.actions[: first + 1], *win, *case.actions[end:]))
    if not ends:
        return
    # The round must then be played with those few as well.
    last = case.actions[ends[-1] + 1 :]
    launched = [(one.player, one.checker) for one in last if isinstance(one, Launch) and one.tray]
    needs = {kind: max(launched.count((p, kind)) for p in PLAYERS) for kind in game.kinds}
    few: Options = {
        name: value
        for kind, count in needs.items()
        for name, value in setting_to(shrinker.scope, count, "supply", kind).items()
    }
    state = play(case.with_options(few).with_actions(()))[0].state
    kinds = [kind for kind in game.kinds for _ in range(int(state.left("red", kind)))]
    tray = game.layout.surfaces[0]
    for rounds, order in product(range(1, min(len(ends), 3) + 1), (PLAYERS, PLAYERS[::-1])):
        draw: list[Action] = [
            launch_of(state, player, kind, tray, None) for kind in kinds for player in order
        ]
        yield case.with_options(few).with_actions((*(*draw, NextRound()) * rounds, *last))


def _fewer_checkers(shrinker: Shrinker) -> Iterator[Case]:
    """A smaller supply, with one launch fewer by each player to use it up."""
    case, game = shrinker.best.case, shrinker.best.before.game
    for kind in game.kinds:
        count = game.settings.supply[kind]
        fewer = setting_to(shrinker.scope, count - 1, "supply", kind) if type(count) is int else {}
        if fewer.items() <= case.options.items():
            continue
        launches = [
            [n for n, one in enumerate(case.actions[:-1]) if _spends(one, player, kind)]
            for player in PLAYERS
        ]
        for gone in product(*([*numbers[:3], *numbers[-2:], None] for numbers in launches)):
            kept = (action for n, action in enumerate(case.actions) if n not in gone)
            yield case.with_options(fewer).with_actions(kept)


def _spends(action: Action, player: str, kind: str) -> bool:
    if not isinstance(action, Launch):
        return False
    return action.tray is not None and (action.player, action.checker) == (player, kind)


def _plainer(shrinker: Shrinker) -> Iterator[Case]:
    """One action made simpler, or given to the other player, so that another can go."""
    case, plain = shrinker.best.case, shrinker.best.before.game.kinds[0]
    for number, action in enumerate(case.actions):
        others: list[Action] = []
        if isinstance(action, Settle):
            others = [Launch(action.player, plain, action.tray, action.space)]
        elif isinstance(action, Launch):
            others = [
                replace(action, checker=plain),
                replace(action, player=OPPONENT[action.player]),
            ]
        for other in (one for one in others if one != action):
            changed = (*case.actions[:number], other, *case.actions[number + 1 :])
            for gone in range(max(0, number - 2), min(number + 2, len(changed) - 1)):
                if gone != number:
                    yield case.with_actions(changed[:gone] + changed[gone + 1 :])
