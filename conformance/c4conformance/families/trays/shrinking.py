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
from c4reference.legal import teammate


def repairs(shrinker: Shrinker, case: Case) -> Iterator[Case]:
    yield in_turn(shrinker.scope, case, shrinker.best)


def in_turn(
    scope: Scope, case: Case, failing: Script, merge: bool = False, hurry: bool = False
) -> Case:
    """Return the case with a miss wherever a player must wait, and the right teammates.

    Two things spare a miss. With `merge`, a later launch of the waiting player is brought forward.
    With `hurry`, a player who is to launch twice running uses a checker that earns the second.
    """
    kinds = _again_kinds(failing) if hurry else []
    for kind in kinds:
        case = case.with_options(setting_to(scope, 4, "supply", kind))
    walk = Walk(scope, case.options)
    waiting = list(case.actions)
    while waiting:
        action = waiting.pop(_next_up(walk, waiting) if merge else 0)
        errors = () if waiting else failing.outcome.errors
        if isinstance(action, Launch):
            if ErrorCode.NOT_YOUR_TURN not in errors:
                give_turn(walk, action.player)
            mate = teammate(walk.state, action.player)
            if mate is None or action.teammate is None or ErrorCode.WRONG_TEAMMATE not in errors:
                action = replace(action, teammate=mate)
            action = _hurried(walk, action, waiting, kinds)
        # What a deletion has made illegal goes too, unless refusals are part of the fault.
        attempt = walk.send if failing.is_guard else walk.play
        attempt(action)
    return walk.script(case.source).case


def _again_kinds(failing: Script) -> list[str]:
    """Return the kinds of checker that earn another launch and do nothing else."""
    powers = failing.before.game.settings.powers
    return [kind for kind, power in powers.items() if power.again and not power.clears]


def _hurried(walk: Walk, action: Launch, waiting: Sequence[Action], kinds: list[str]) -> Launch:
    """Launch a checker that earns another launch, if the same player is to launch next."""
    following = next((later for later in waiting if not isinstance(later, Settle)), None)
    is_twice = isinstance(following, Launch) and following.player == action.player
    kind = next((kind for kind in kinds if walk.state.left(action.player, kind)), None)
    is_plain = action.checker == walk.game.kinds[0] and action.space is not None
    return replace(action, checker=kind) if kind and is_twice and is_plain else action


def arrangements(shrinker: Shrinker, case: Case) -> Iterator[Case]:
    """Take out the idle misses, and fit the rest together in each way and for each starter."""
    plain, failing = shrinker.best.before.game.kinds[0], shrinker.best
    kept = []
    for action in case.actions[:-1]:
        if not isinstance(action, Launch) or action.tray or action.checker != plain:
            kept.append(action)
    hits = case.with_actions((*kept, *case.actions[-1:]))
    hurries = (False, True) if _again_kinds(failing) else (False,)
    for hurry, first, merge in product(hurries, starters(shrinker.scope), (True, False)):
        yield in_turn(shrinker.scope, hits.with_options(first), failing, merge, hurry)


def _next_up(walk: Walk, waiting: Sequence[Action]) -> int:
    """Return the index of the first waiting launch whose player is to move, or else 0."""
    for number, action in enumerate(waiting[:-1]):
        if not isinstance(action, Launch):
            break
        if action.player == walk.state.turn:
            return number
    return 0


def rebuild(shrinker: Shrinker) -> None:
    for candidates in (_drawn_quickly, _won_quickly, _near_the_end):
        _exhaust(shrinker, candidates)


def refine(shrinker: Shrinker) -> None:
    for candidates in (_less_one, _fewer_checkers, _plainer):
        _exhaust(shrinker, candidates)


def _exhaust(shrinker: Shrinker, candidates: Callable[[Shrinker], Iterator[Case]]) -> None:
    """Improve on the best with each arrangement of these candidates, for as long as one fails."""

    def arranged(shrinker: Shrinker) -> Iterator[Case]:
        for case in candidates(shrinker):
            yield from arrangements(shrinker, case)

    shrinker.exhaust(arranged)


def _near_the_end(shrinker: Shrinker) -> Iterator[Case]:
    """Keep only the last tray's part of the last round; or all; or swap the colours."""
    case = shrinker.best.case
    trays = [action.target.tray for action in case.actions]
    tray = next(filter(None, reversed(trays)), None)
    numbered = list(enumerate(case.actions))
    begun = max((n for n, action in numbered if isinstance(action, NextRound)), default=0)
    kept = [action for n, action in numbered if n < begun or trays[n] in (None, tray)]
    yield case.with_actions(kept)
    yield case
    yield case.with_actions(map(by_opponent, case.actions))


def _less_one(shrinker: Shrinker) -> Iterator[Case]:
    case = shrinker.best.case
    for gone in range(len(case.actions) - 1):
        yield case.with_actions(case.actions[:gone] + case.actions[gone + 1 :])


def _rounds(case: Case) -> list[list[Action]]:
    """Split a game's actions into its rounds."""
    rounds: list[list[Action]] = [[]]
    for action, outcome in zip(case.actions, play(case)[1:], strict=True):
        rounds[-1].append(action)
        if Event.ROUND_STARTED in outcome.events:
            rounds.append([])
    return rounds


def _won_quickly(shrinker: Shrinker) -> Iterator[Case]:
    """Have the earlier rounds won outright: all of them by turns, or just one."""
    case, game = shrinker.best.case, shrinker.best.before.game
    *earlier, last = _rounds(case)
    run, trays = any_run(game, shrinker.rng), game.layout.surfaces[::-1]
    if not earlier:
        return
    case = case.with_options(_enough(shrinker, {game.kinds[0]: len(run)}, at_least=True))

    def won(player: Player, tray: str) -> list[Action]:
        launches = [Launch(player, game.kinds[0], tray, space) for space in run]
        if game.settings.lines.win == "call":
            return [*launches, Call(player), NextRound()]
        return [*launches, NextRound()]

    for tray, order in product(trays, (PLAYERS, PLAYERS[::-1])):
        wins = (won(order[number % 2], tray) for number in range(len(earlier)))
        yield case.with_actions(chain(*wins, last))
    for number, tray, player in product(range(len(earlier)), trays, PLAYERS):
        rounds = (*earlier[:number], won(player, tray), *earlier[number + 1 :], last)
        yield case.with_actions(chain(*rounds))


def _drawn_quickly(shrinker: Shrinker) -> Iterator[Case]:
    """Have the earlier rounds drawn, with no more checkers than the last round needs."""
    case, game = shrinker.best.case, shrinker.best.before.game
    *earlier, last = _rounds(case)
    if not earlier:
        return
    needs = {}
    for kind in game.kinds:
        needs[kind] = max(len(_spending(last, player, kind)) for player in PLAYERS)
    case = case.with_options(_enough(shrinker, needs, at_least=False))
    state = start(case.edition, **case.options)
    kinds = [kind for kind in game.kinds for _ in range(int(state.left("red", kind)))]
    tray = case.actions[-1].target.tray or game.layout.surfaces[0]
    draw: list[Action] = [Launch(player, kind, tray, None) for kind in kinds for player in PLAYERS]
    draw.append(NextRound())
    for count in range(1, len(earlier) + 1):
        yield case.with_actions(draw * count + last)


def _enough(shrinker: Shrinker, counts: Mapping[str, int], at_least: bool) -> Options:
    """Return the options that give each player just these checkers, or at least these."""
    state = shrinker.best.trace[0].state
    options: dict[str, Value] = {}
    for kind, count in counts.items():
        if not at_least or state.left("red", kind) < count:
            options |= setting_to(shrinker.scope, count, "supply", kind)
    return options


def _fewer_checkers(shrinker: Shrinker) -> Iterator[Case]:
    """Lessen the supply, with one launch fewer by each player to use it up."""
    case, game = shrinker.best.case, shrinker.best.before.game
    for kind in game.kinds:
        count = game.settings.supply[kind]
        fewer = setting_to(shrinker.scope, count - 1, "supply", kind) if type(count) is int else {}
        if fewer.items() <= case.options.items():
            continue
        launches = [_spending(case.actions[:-1], player, kind) for player in PLAYERS]
        for gone in product(*([*numbers[:3], *numbers[-2:], None] for numbers in launches)):
            kept = (action for n, action in enumerate(case.actions) if n not in gone)
            yield case.with_options(fewer).with_actions(kept)


def _spending(actions: Sequence[Action], player: Player, kind: str) -> list[int]:
    """Return the indexes of the launches that use up one of this player's checkers of a kind."""
    found = []
    for number, action in enumerate(actions):
        is_hit = isinstance(action, Launch) and action.tray is not None
        if is_hit and (action.player, action.kind) == (player, kind):
            found.append(number)
    return found


def _plainer(shrinker: Shrinker) -> Iterator[Case]:
    """Make one action simpler or give it to the other player, perhaps so that another can go."""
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
            for gone in range(max(0, number - 2), min(number + 2, len(changed) - 1)):
                if gone != number:
                    yield case.with_actions(changed[:gone] + changed[gone + 1 :])
