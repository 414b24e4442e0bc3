"""These sweeps are for editions whose checkers are launched at trays."""

from collections.abc import Callable, Iterator
from itertools import chain, count, product
from operator import attrgetter, itemgetter
from random import Random

from msgspec import Struct

from c4conformance.families.trays import builder
from c4conformance.families.trays.builder import launch, provoke, roomy_walk, settle
from c4conformance.families.trays.scenes import STORIES, steer
from c4conformance.scope import Walk
from c4conformance.search import patterns
from c4conformance.search.options import setting_to
from c4conformance.search.patterns import Pattern, Patterns, shuffled, spread
from c4conformance.search.steering import Style
from c4conformance.search.sweep import Context, Sweep, Walks, having
from c4reference import actions
from c4reference.actions import OPPONENT, PLAYERS, InAir, NextRound, Player, Space
from c4reference.model import LETTER

_WAYS = ("plain", "contested", "settled", "settled out of turn", "buried")
"""A space of a line is won in one of these ways, or with a kind of Power Checker."""


def _win_space(walk: Walk, player: Player, tray: str, space: Space, way: str, rng: Random) -> None:
    """Win control of a space."""
    index = walk.game.layout.index(space, tray)
    if way == "contested":
        launch(walk, OPPONENT[player], tray, space)
    if way == "buried":
        for _ in range(rng.randint(2, 3)):
            launch(walk, OPPONENT[player], tray, space)
    if way.startswith("settled"):
        kind = rng.choice(builder.kinds_left(walk.state, player) or [None])
        settle(walk, player, tray, space, kind, player if way == "settled" else OPPONENT[player])
    elif way in walk.game.kinds:
        launch(walk, player, tray, space, way)
        builder.choose_any(walk, rng)
    while walk.state.control[index] != LETTER[player] and launch(walk, player, tray, space):
        pass


def _arrange(
    walk: Walk, pattern: Pattern, player: Player, tray: str, way: str, rng: Random
) -> None:
    """Build a pattern amid other play, and win its last space in the given way."""
    if rng.random() < 0.2:
        builder.launch_a_few(walk, 3, rng)
    if rng.random() < 0.25:
        launch(walk, rng.choice(PLAYERS), rng.choice(walk.game.layout.surfaces), None)
    if rng.random() < 0.25:
        taken = {*pattern.own, *pattern.empty}
        others = [place for place in builder.places(walk.game) if place[1] not in taken]
        builder.scatter(walk, rng.sample(others, min(len(others), 6)), 10, rng)
    for space in pattern.opposing:
        if rng.random() < 0.5 and len(pattern.opposing) == 1:
            launch(walk, player, tray, space)  # The space will be tied, or covered.
        launch(walk, OPPONENT[player], tray, space)
    earlier = [space for space in pattern.own if space != pattern.last]
    for space in shuffled(earlier, rng):
        how = rng.choice((*_WAYS, *walk.game.settings.powers)) if rng.random() < 0.1 else "plain"
        _win_space(walk, player, tray, space, how, rng)
    if rng.random() < 0.1:
        provoke(walk, rng)
    _win_space(walk, player, tray, pattern.last, way, rng)


def _sweep_of(found: Patterns, plainly: bool = False) -> Callable[[Context], Walks]:
    """Return a sweep's function that builds each pattern on each tray for each player."""

    def walks(context: Context) -> Walks:
        rng, game = context.rng, context.game
        ways = ("plain",) if plainly else (*_WAYS, *game.settings.powers)
        variants = list(product(PLAYERS, game.layout.surfaces, ways))
        for pattern, (player, tray, way) in patterns.in_laps(found(game, rng), variants, rng):
            walk = roomy_walk(context, way if way in game.kinds else None)
            _arrange(walk, pattern, player, tray, way, rng)
            builder.play_aftermath(walk, rng)
            yield walk

    return walks


def _across_trays(context: Context) -> Walks:
    """Sweep lines shared between trays: seen from above, or running on into the next."""
    rng, game = context.rng, context.game
    layout, length = game.layout, game.settings.lines.length
    for _ in range(3 * layout.size):
        walk, player = roomy_walk(context), rng.choice(PLAYERS)
        trays = rng.sample(layout.surfaces, 2)
        cut = rng.randrange(1, max(2, length))
        spots = [(trays[n >= cut], at) for n, at in enumerate(builder.any_run(game, rng))]
        if rng.random() < 0.5:
            across, column = rng.choice((-1, 0, 0, 1)), rng.randrange(layout.columns)
            spots = [
                (trays[n >= cut], ((column + n * across) % layout.columns, (n - cut) % layout.rows))
                for n in range(length)
            ]
        for tray, space in shuffled(spots, rng):
            launch(walk, player, tray, space)
        builder.play_aftermath(walk, rng)
        yield walk


def _last_checkers(context: Context) -> Walks:
    """Sweep each kind as a player's last checker, or the round's, however it comes down."""
    rng, game = context.rng, context.game
    landings = ("line", "space", "loose", "miss", "settled")
    targets = list(product(game.kinds, landings, (True, False), PLAYERS, game.layout.surfaces))
    while True:
        for kind, landing, alone, player, tray in spread(targets, itemgetter(0, 1, 2), rng):
            run = builder.any_run(game, rng)
            plain = len(run) + rng.randrange(3) if landing == "line" else 2
            walk = context.walk(builder.scarce_options(context, plain, kind))
            if rng.random() < 0.25:
                builder.play_earlier_rounds(walk, rng)
            for space in run[1:] if landing == "line" else run[1:2]:
                launch(walk, player, tray, space)
            builder.use_up(walk, player, [kind], rng)
            if alone:
                for spare in builder.kinds_left(walk.state, OPPONENT[player]):
                    while launch(walk, OPPONENT[player], tray, None, spare):
                        pass
            if landing in ("miss", "settled"):
                launch(walk, player, None, None, kind)
            if landing == "settled" and walk.state.loose:
                loose = rng.choice(walk.state.loose)
                walk.play(actions.Settle(loose.player, loose.checker, loose.tray, run[-1]))
            launch(walk, player, tray, None if landing == "loose" else run[0], kind)
            provoke(walk, rng)
            builder.play_aftermath(walk, rng)
            yield walk


def _matches(context: Context) -> Walks:
    """Sweep every order of wins on each tray and of draws, as far as the end of the game."""
    rng, game = context.rng, context.game
    results = [*product(PLAYERS, game.layout.surfaces), None]
    openings = list(product(results, repeat=3))
    while True:
        for opening in shuffled(openings, rng):
            plain = game.settings.lines.length + rng.choice((0, 1, 3))
            walk = context.walk(builder.scarce_options(context, plain, ""))
            many_draws = [None] * rng.choice((0,) * 12 + (4, 9))
            for result in (*many_draws, *opening, *rng.choices(results, k=12)):
                if rng.random() < 0.2:
                    builder.launch_a_few(walk, 2, rng)
                if not result or not builder.win_round(walk, *result, rng):
                    for player in PLAYERS:
                        builder.use_up(walk, player, [], rng)
                if rng.random() < 0.3:
                    provoke(walk, rng)
                if not walk.play(NextRound()):
                    break
            walk.probe(NextRound())
            provoke(walk, rng)
            yield walk


def _stacks(context: Context) -> Walks:
    """Sweep lines with one space piled high, and the lead there changing hands."""
    rng, game = context.rng, context.game
    while True:
        walk = roomy_walk(context, plain=rng.choice((builder.AMPLE, builder.AMPLE, 40)))
        player = rng.choice(PLAYERS)
        tray, (space, *rest) = rng.choice(game.layout.surfaces), builder.any_run(game, rng)
        launch(walk, OPPONENT[player], tray, space)
        if rng.random() < 0.5:
            for other in rest:
                launch(walk, player, tray, other)
        for _ in range(rng.choice((1, 2, 3, 4, 8, 12, 17, 33))):
            streak = rng.choice((1, 1, 1, 2, 5))
            for launcher in [OPPONENT[player]] * streak + [player] * streak:
                launch(walk, launcher, tray, space)
        if rest and rng.random() < 0.4:
            kind = rng.choice(game.kinds)
            launch(walk, rng.choice(PLAYERS), tray, rest[0], kind)
            builder.choose_any(walk, rng)
        for other in (space, *rest):
            _win_space(walk, player, tray, other, "plain", rng)
        builder.play_aftermath(walk, rng)
        yield walk


def _calls(context: Context) -> Walks:
    """Sweep lines that stand, with a checker in the air over each of their spaces or near them."""
    rng, game = context.rng, context.game
    trays = game.layout.surfaces
    for found in (patterns.lines, patterns.long_lines, patterns.crossings) * 20:
        for pattern in list(found(game, rng))[:40]:
            walk, player, tray = roomy_walk(context), rng.choice(PLAYERS), rng.choice(trays)
            _arrange(walk, pattern, player, tray, "plain", rng)
            if rng.random() < 0.4:
                rival, there = rng.choice(PLAYERS), rng.choice(trays)
                for space in builder.any_run(game, rng):
                    launch(walk, rival, there, space)
            if rng.random() < 0.2:
                builder.use_up(walk, player, [], rng)
                keep = list(game.kinds[: rng.randrange(2)])
                builder.use_up(walk, OPPONENT[player], keep, rng)
            over = rng.choice(pattern.own)
            in_air = [InAir(tray, over)] * 3 + [InAir(rng.choice(trays), over), InAir(tray, None)]
            if rng.random() < 0.15:
                settle(walk, OPPONENT[player], tray, over, None, player)
            walk.send(actions.Call(player, rng.choice((*in_air, InAir(None, None), None))))
            _win_space(walk, player, tray, over, "plain", rng)
            builder.play_aftermath(walk, rng)
            yield walk


def _crowded_trays(context: Context) -> Walks:
    """Sweep trays that are as full as possible with no line, and so hold many near misses."""
    rng, game = context.rng, context.game
    spaces, trays = game.layout.spaces(), game.layout.surfaces
    while True:
        walk = roomy_walk(context, plain=min(40, len(spaces)))
        own_trays = rng.sample(trays, 2) if len(trays) > 1 else trays * 2
        untried = [rng.sample(spaces, len(spaces)) for _ in PLAYERS]
        first = walk.state.turn == PLAYERS[1]
        while any(untried):
            for side in (first, not first):
                while untried[side]:
                    space = untried[side].pop()
                    if builder.land_without_line(walk, PLAYERS[side], own_trays[side], space):
                        break
        builder.play_aftermath(walk, rng)
        yield walk


def _skirmishes(context: Context) -> Walks:
    """Sweep short games with few checkers and few spaces, in which anything may happen."""
    rng = context.rng
    while True:
        kind = rng.choice(context.game.kinds)
        walk = context.walk(builder.scarce_options(context, rng.choice((1, 2, 3, 4, 5, 6)), kind))
        illegal, variety = rng.choice((0, 0.1, 0.3)), rng.choice((0.3, 0.6))
        style = Style(length=40, patience=0, focus=0.95, illegal=illegal, variety=variety)
        yield steer(walk, style, rng)


class _Shot(Struct, frozen=True):
    """A shot is one landing of a Power Checker."""

    kind: str
    tray: str
    space: Space
    choice: int  # Which of the legal choices to make, if the power has any.


def _shots(context: Context, repeats: int) -> list[_Shot]:
    """Return every shot. A power with no choice to make comes `repeats` times from each space."""
    choices = {"axis": 2, "one_touching": 8, None: 1}
    shots = []
    for kind, power in context.game.settings.powers.items():
        for tray, space in builder.places(context.game):
            for choice in range(choices.get(power.clears, repeats)):
                shots.append(_Shot(kind, tray, space, choice))
    return spread(shots, attrgetter("kind", "tray", "space"), context.rng)


def _surrounded(context: Context) -> Walks:
    """Sweep each shot in a game of its own, amid checkers on both trays."""
    rng = context.rng
    for shot in _shots(context, 2):
        power = context.game.settings.powers[shot.kind]
        crowd = rng.choice((12, 16, 22, context.game.layout.size)) if power.clears else 3
        walk = builder.roomy_walk(context, shot.kind, builder.AMPLE if crowd < 30 else 32)
        _leave_loose(walk, shot.tray, rng)
        _surround(walk, shot, crowd, rng)
        _fire(walk, rng.choice(PLAYERS), shot, rng)
        builder.play_aftermath(walk, rng)
        yield walk


def _barrages(context: Context) -> Walks:
    """Sweep many shots a round. Each reuses the checkers left by the last, which saves steps."""
    rng, game = context.rng, context.game
    supply: Iterator[_Shot] = chain.from_iterable(_shots(context, 5) for _ in count())
    waiting: dict[str, list[_Shot]] = {kind: [] for kind in game.settings.powers}
    plenty = setting_to(context.scope, 40, "supply", game.kinds[0])
    for kind in waiting:
        plenty |= setting_to(context.scope, 4, "supply", kind)
    while True:
        walk = context.walk(plenty) if rng.random() < 0.6 else builder.roomy_walk(context, late=0)
        if rng.random() < 0.5:
            builder.play_earlier_rounds(walk, rng)
        _leave_loose(walk, rng.choice(game.layout.surfaces), rng)
        for _ in range(12):
            player = rng.choice(PLAYERS)
            kinds = [kind for kind in waiting if walk.state.left(player, kind)]
            if walk.state.round_result or walk.state.left(player, game.kinds[0]) < 3 or not kinds:
                continue
            clearing = [kind for kind in kinds if game.settings.powers[kind].clears]
            kind = rng.choice(kinds + clearing * 2)
            while not waiting[kind]:
                shot = next(supply)
                waiting[shot.kind] = [*waiting[shot.kind][-200:], shot]
            shot = waiting[kind].pop()
            _surround(walk, shot, 11 if game.settings.powers[kind].clears else 1, rng)
            _fire(walk, player, shot, rng)
        builder.play_aftermath(walk, rng)
        yield walk


def _leave_loose(walk: Walk, tray: str, rng: Random) -> None:
    """Leave up to two checkers loose, which no power may touch."""
    for player in rng.sample(PLAYERS, rng.choice((0, 0, 1, 2))):
        builder.launch(walk, player, rng.choice((tray, *walk.game.layout.surfaces)), None)


def _surround(walk: Walk, shot: _Shot, crowd: int, rng: Random) -> None:
    """Fill the spaces that the power clears, then those that a buggy one might. Stack a few."""
    layout = walk.game.layout
    along_axes = walk.game.settings.powers[shot.kind].clears not in ("touching", "one_touching")

    def distance(place: tuple[str, Space]) -> float:
        across, up = abs(place[1][0] - shot.space[0]), abs(place[1][1] - shot.space[1])
        inside = min(across, up) == 0 if along_axes else max(across, up) <= 1
        if place == (shot.tray, shot.space):
            return rng.choice((0, 9))
        # The power's area comes first, then mostly the same area on another tray, then the rest.
        if inside and place[0] == shot.tray:
            return rng.random()
        return rng.random() + (1.6 - 0.2 * inside)

    nearest = sorted(builder.places(walk.game), key=distance)[:crowd]
    spots = [(on, at) for on, at in nearest if not walk.state.stacks[layout.index(at, on)]]
    spots += rng.choices(nearest[:6], k=rng.choice((0, 1, 2, 4)))
    builder.scatter(walk, rng.sample(spots, len(spots)), 1, rng)


def _fire(walk: Walk, player: Player, shot: _Shot, rng: Random) -> None:
    """Land the shot and make its choice, perhaps after some that are refused."""
    builder.launch(walk, player, shot.tray, shot.space, shot.kind)
    legal_choices = builder.legal_choices(walk.state)
    if not legal_choices:
        return
    if rng.random() < 0.3:
        provoke(walk, rng)
    is_space = walk.game.settings.powers[shot.kind].clears == "one_touching"
    if is_space and rng.random() < 0.4:
        column, row = shot.space
        for x, y in product((-1, 0, 1), repeat=2):
            walk.probe(actions.Choose(player, space=(column + x, row + y)))
    walk.play(legal_choices[shot.choice % len(legal_choices)])


SWEEPS = (
    Sweep("lines", 13, _sweep_of(patterns.lines, plainly=True), is_aimed=True),
    Sweep("powers", 16, _surrounded, having("powers"), is_aimed=True),
    Sweep("barrages", 26, _barrages, having("powers")),
    Sweep("lines won in other ways", 20, _sweep_of(patterns.lines)),
    Sweep("last checkers", 8, _last_checkers),
    Sweep("skirmishes", 14, _skirmishes),
    Sweep("matches", 13, _matches, having("has_rounds")),
    Sweep("calls", 20, _calls, having("moves.call")),
    Sweep("refusals", 6, STORIES.refusals),
    Sweep("crowded trays", 4, _crowded_trays, is_aimed=True),
    Sweep("near misses", 3, _sweep_of(patterns.near_misses), is_aimed=True),
    Sweep("wraps", 3, _sweep_of(patterns.wraps, plainly=True), is_aimed=True),
    Sweep("across trays", 2, _across_trays, lambda game: game.layout.surfaces[1:], is_aimed=True),
    Sweep("long lines", 3, _sweep_of(patterns.long_lines), is_aimed=True),
    Sweep("crossings", 3, _sweep_of(patterns.crossings), is_aimed=True),
    Sweep("stacks", 4, _stacks, is_aimed=True),
)
