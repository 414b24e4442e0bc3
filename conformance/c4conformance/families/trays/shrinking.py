"""These passes shrink a game on trays, where a deleted launch leaves the wrong player to move."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, product

from msgspec.structs import replace

from c4conformance.case import Case, by_opponent, play
from c4conformance.families.trays.builder import any_run, give_turn
from c4conformance.scope import Scope, Script, Walk
from c4conformance.search.options import setting_to, starters
from c4conformance.search.shrinker import Shrinker
from c4reference.actions import PLAYERS, Action, Call, Launch, NextRound, Player, Settle
from c4reference.edition import Options, Value
from c4reference.events import ErrorCode, Event
from c4reference.game import start
from c4reference.mechanics.launch import teammate


def repairs(shrinker: Shrinker, case: Case) -> Iterator[Case]:
    yield _in_turn_order(shrinker.scope, case, shrinker.best)


def _in_turn_order(
    scope: Scope, case: Case, failing: Script, reorder: bool = False, go_again: bool = False
) -> Case:
    """Return the case with a miss inserted wherever the turn must pass, and the right teammates.

    Two flags save misses. With `reorder`, a later launch by the player to move is brought forward.
    With `go_again`, a player who launches twice in a row uses a checker that earns another launch.
    """
    kinds = _go_again_kinds(failing) if go_again else []
    for kind in kinds:
        case = case.with_options(setting_to(scope, 4, "supply", kind))
    walk = Walk(scope, case.options)
    waiting = list(case.actions)
    while waiting:
        action = waiting.pop(_next_index(walk, waiting) if reorder else 0)
        errors = () if waiting else failing.outcome.errors
        if isinstance(action, Launch):
            if ErrorCode.NOT_YOUR_TURN not in errors:
                give_turn(walk, action.player)
            mate = teammate(walk.state, action.player)
            if mate is None or action.teammate is None or ErrorCode.WRONG_TEAMMATE not in errors:
                action = replace(action, teammate=mate)
            action = _with_go_again(walk, action, waiting, kinds)
        # Drop any action that a deletion made illegal, unless the failing game has refusals.
        attempt = walk.send if failing.is_guard else walk.play
        attempt(action)
    return walk.script(case.source).case


def _go_again_kinds(failing: Script) -> list[str]:
    """Return the kinds of checker that earn another launch and do nothing else."""
    powers = failing.before.game.settings.powers
    return [kind for kind, power in powers.items() if power.again and not power.clears]


def _with_go_again(walk: Walk, launch: Launch, rest: Sequence[Action], kinds: list[str]) -> Launch:
    """Return the launch with a Go Again checker, if the same player also launches next."""
    following = next((later for later in rest if not isinstance(later, Settle)), None)
    is_twice = isinstance(following, Launch) and following.player == launch.player
    kind = next((kind for kind in kinds if walk.state.left(launch.player, kind)), None)
    is_plain = launch.checker == walk.game.kinds[0] and launch.space is not None
    return replace(launch, checker=kind) if kind and is_twice and is_plain else launch


def arrangements(shrinker: Shrinker, case: Case) -> Iterator[Case]:
    """Remove the plain misses, and restore the turn order in each way and for each starter."""
    failing = shrinker.best
    plain = failing.before.game.kinds[0]
    kept = []
    for action in case.actions[:-1]:
        if not isinstance(action, Launch) or action.tray or action.checker != plain:
            kept.append(action)
    hits = case.with_actions((*kept, *case.actions[-1:]))
    choices = (False, True) if _go_again_kinds(failing) else (False,)
    for go_again, first, reorder in product(choices, starters(shrinker.scope), (True, False)):
        yield _in_turn_order(shrinker.scope, hits.with_options(first), failing, reorder, go_again)


def _next_index(walk: Walk, waiting: Sequence[Action]) -> int:
    """Return the index of the first waiting launch whose player is to move, or else 0."""
    for number, action in enumerate(waiting[:-1]):
        if not isinstance(action, Launch):
            break
        if action.player == walk.state.turn:
            return number
    return 0


def rebuild(shrinker: Shrinker) -> None:
    for candidates in (_drawn_quickly, _won_quickly, _last_tray_or_swapped):
        _exhaust(shrinker, candidates)


def refine(shrinker: Shrinker) -> None:
    for candidates in (_without_one_action, _fewer_checkers, _with_a_simpler_action):
        _exhaust(shrinker, candidates)


def _exhaust(shrinker: Shrinker, candidates: Callable[[Shrinker], Iterator[Case]]) -> None:

    def arranged(shrinker: Shrinker) -> Iterator[Case]:
        for case in candidates(shrinker):
            yield from arrangements(shrinker, case)

    shrinker.exhaust(arranged)


def _last_tray_or_swapped(shrinker: Shrinker) -> Iterator[Case]:
    """Yield the game with its last round on one tray only, then as it is, then colour-swapped."""
    case = shrinker.best.case
    trays = [action.target.tray for action in case.actions]
    tray = next(filter(None, reversed(trays)), None)
    numbered = list(enumerate(case.actions))
    round_start = max((n for n, action in numbered if isinstance(action, NextRound)), default=0)
    kept = [action for n, action in numbered if n < round_start or trays[n] in (None, tray)]
    yield case.with_actions(kept)
    yield case
    yield case.with_actions(map(by_opponent, case.actions))


def _without_one_action(shrinker: Shrinker) -> Iterator[Case]:
    case = shrinker.best.case
    for deleted in range(len(case.actions) - 1):
        yield case.with_actions(case.actions[:deleted] + case.actions[deleted + 1 :])


def _rounds(case: Case) -> list[list[Action]]:
    rounds: list[list[Action]] = [[]]
    for action, outcome in zip(case.actions, play(case)[1:], strict=True):
        rounds[-1].append(action)
        if Event.ROUND_STARTED in outcome.events:
            rounds.append([])
    return rounds


def _won_quickly(shrinker: Shrinker) -> Iterator[Case]:
    """Replace the earlier rounds with quickest wins: all, with alternating winners, or just one."""
    case, game = shrinker.best.case, shrinker.best.before.game
    *earlier, last = _rounds(case)
    run, trays = any_run(game, shrinker.rng), game.layout.surfaces[::-1]
    if not earlier:
        return
    case = case.with_options(_supply_options(shrinker, {game.kinds[0]: len(run)}, at_least=True))

    def winning_round(player: Player, tray: str) -> list[Action]:
        launches = [Launch(player, game.kinds[0], tray, space) for space in run]
        if game.settings.lines.win == "call":
            return [*launches, Call(player), NextRound()]
        return [*launches, NextRound()]

    for tray, order in product(trays, (PLAYERS, PLAYERS[::-1])):
        wins = (winning_round(order[number % 2], tray) for number in range(len(earlier)))
        yield case.with_actions(chain(*wins, last))
    for number, tray, player in product(range(len(earlier)), trays, PLAYERS):
        rounds = (*earlier[:number], winning_round(player, tray), *earlier[number + 1 :], last)
        yield case.with_actions(chain(*rounds))


def _drawn_quickly(shrinker: Shrinker) -> Iterator[Case]:
    """Replace the earlier rounds with draws, under the least supply that the last round needs."""
    case, game = shrinker.best.case, shrinker.best.before.game
    *earlier, last = _rounds(case)
    if not earlier:
        return
    needs = {}
    for kind in game.kinds:
        needs[kind] = max(len(_launches_using(last, player, kind)) for player in PLAYERS)
    case = case.with_options(_supply_options(shrinker, needs, at_least=False))
    state = start(case.edition, **case.options)
    kinds = [kind for kind in game.kinds for _ in range(int(state.left("red", kind)))]
    tray = case.actions[-1].target.tray or game.layout.surfaces[0]
    draw: list[Action] = [Launch(player, kind, tray, None) for kind in kinds for player in PLAYERS]
    draw.append(NextRound())
    for count in range(1, len(earlier) + 1):
        yield case.with_actions(draw * count + last)


def _supply_options(shrinker: Shrinker, counts: Mapping[str, int], at_least: bool) -> Options:
    """Return the options that give each player exactly, or at least, these counts of checkers."""
    state = shrinker.best.trace[0].state
    options: dict[str, Value] = {}
    for kind, count in counts.items():
        if not at_least or state.left("red", kind) < count:
            options |= setting_to(shrinker.scope, count, "supply", kind)
    return options


def _fewer_checkers(shrinker: Shrinker) -> Iterator[Case]:
    """Lower the supply of one kind by one, and delete up to one launch of it by each player."""
    case, game = shrinker.best.case, shrinker.best.before.game
    for kind in game.kinds:
        count = game.settings.supply[kind]
        fewer = setting_to(shrinker.scope, count - 1, "supply", kind) if type(count) is int else {}
        if fewer.items() <= case.options.items():
            continue
        launches = [_launches_using(case.actions[:-1], player, kind) for player in PLAYERS]
        for deleted in product(*([*numbers[:3], *numbers[-2:], None] for numbers in launches)):
            kept = (action for n, action in enumerate(case.actions) if n not in deleted)
            yield case.with_options(fewer).with_actions(kept)


def _launches_using(actions: Sequence[Action], player: Player, kind: str) -> list[int]:
    """Return the indexes of the launches that use up one of this player's checkers of a kind."""
    found = []
    for number, action in enumerate(actions):
        is_hit = isinstance(action, Launch) and action.tray is not None
        if is_hit and (action.player, action.kind) == (player, kind):
            found.append(number)
    return found


def _with_a_simpler_action(shrinker: Shrinker) -> Iterator[Case]:
    """Simplify one action or swap its player, and then try deleting an action near it too."""
    case, plain = shrinker.best.case, shrinker.best.before.game.kinds[0]
    for number, action in enumerate(case.actions):
        others: list[Action] = []
        if isinstance(action, Settle):
            others = [Launch(action.player, plain, action.tray, action.space)]
        elif isinstance(action, Launch):
            others = [replace(action, checker=plain), by_opponent(action)]
        for other in others:
            if other == action:
                continue
            changed = case.with_action(number, other).actions
            yield case.with_actions(changed)
            for deleted in range(max(0, number - 2), min(number + 2, len(changed) - 1)):
                if deleted != number:
                    yield case.with_actions(changed[:deleted] + changed[deleted + 1 :])
