"""The builder brings a game on trays to a given position, and proposes illegal actions there.

To pass the turn, a player launches a miss. A loose checker lies on a tray but in no space, and may
later settle into one.
"""

from collections.abc import Iterable, Iterator
from random import Random

from c4conformance.scope import Scope, Walk
from c4conformance.search.options import setting_to
from c4conformance.search.patterns import Run, shuffled, straight
from c4conformance.search.steering import Probes, off_spaces
from c4conformance.search.sweep import Context
from c4reference import actions
from c4reference.actions import OPPONENT, PLAYERS, Action, Choose, Launch, Player, Settle, Space
from c4reference.edition import Value
from c4reference.events import Event
from c4reference.layout import DIRECTIONS
from c4reference.mechanics.launch import team_size, teammate
from c4reference.mechanics.tray_powers import touches
from c4reference.model import Game, State

AMPLE = 17  # Plain checkers each: enough for any pattern.


def roomy_walk(
    context: Context, kind: str | None = None, plain: int = AMPLE, late: float = 0.3
) -> Walk:
    """Start a game with ample checkers, some of `kind`; with chance `late`, in a later round."""
    plain = context.rng.choice((plain, plain, plain + 1, plain + 8))
    walk = context.walk(_supply_options(context, plain, kind))
    if context.rng.random() < late:
        play_earlier_rounds(walk, context.rng)
    return walk


def scarce_options(context: Context, plain: int, kind: str) -> dict[str, Value]:
    """Return options for a game with few checkers, and at least one of `kind`."""
    options: dict[str, Value] = {}
    for power in context.game.kinds[1:]:
        options |= setting_to(context.scope, context.rng.choice((0, 0, 1, 2)), "supply", power)
    return options | _supply_options(context, plain, kind)


def _supply_options(context: Context, plain: int, kind: str | None) -> dict[str, Value]:
    first = context.game.kinds[0]
    options = setting_to(context.scope, plain, "supply", first)
    if kind and kind != first:
        options |= setting_to(context.scope, context.rng.choice((1, 1, 2, 4)), "supply", kind)
    return options


def kinds_left(state: State, player: Player) -> list[str]:
    return [kind for kind in state.game.kinds if state.left(player, kind)]


def launch_of(
    state: State, player: Player, kind: str, tray: str | None = None, at: Space | None = None
) -> Launch:
    """Return a launch by whichever teammate holds the launcher."""
    return Launch(player, kind, tray, at, teammate(state, player))


def give_turn(walk: Walk, player: Player) -> None:
    """Have the opponent miss, if it is the opponent's turn."""
    opponent = OPPONENT[player]
    if walk.state.turn == opponent:
        for kind in kinds_left(walk.state, opponent)[:1]:
            walk.play(launch_of(walk.state, opponent, kind))


def launch(
    walk: Walk, player: Player, tray: str | None, space: Space | None, kind: str | None = None
) -> bool:
    """Launch a checker, plain unless `kind` is given, after a miss by the opponent if need be."""
    if walk.state.round_result:
        return False
    give_turn(walk, player)
    return walk.play(launch_of(walk.state, player, kind or walk.game.kinds[0], tray, space))


def settle(
    walk: Walk, player: Player, tray: str, space: Space, kind: str | None, in_turn_of: Player
) -> bool:
    """Leave a checker loose, and have it fall into a space during the given player's turn."""
    if not launch(walk, player, tray, None, kind):
        return False
    give_turn(walk, in_turn_of)
    return walk.play(Settle(player, kind or walk.game.kinds[0], tray, space))


def legal_choices(state: State) -> list[Action]:
    """Return the legal answers to the waiting power, if there is one."""
    pending, game = state.pending, state.game
    if pending is None:
        return []
    if game.settings.powers[pending.checker].clears == "axis":
        return [Choose(pending.player, axis=axis) for axis in actions.AXES]
    column, row = centre = game.layout.space(pending.index)
    around = ((column + x, row + y) for x in (-1, 0, 1) for y in (-1, 0, 1))
    return [Choose(pending.player, space=at) for at in around if touches(game, centre, at)]


def choose_any(walk: Walk, rng: Random) -> None:
    if legal := legal_choices(walk.state):
        walk.play(rng.choice(legal))


def land_without_line(walk: Walk, player: Player, tray: str, space: Space, spare: int = 0) -> bool:
    """Land a plain checker, if it makes no line, ends nothing, and leaves `spare` in hand."""
    plain = walk.game.kinds[0]
    if walk.state.left(player, plain) <= spare:
        return False
    give_turn(walk, player)
    action = launch_of(walk.state, player, plain, tray, space)
    outcome = walk.peek(action)
    if outcome is None or Event.NO_WIN not in outcome.events or outcome.state.round_result:
        return False
    return walk.take(action, outcome)


def scatter(walk: Walk, places: Iterable[tuple[str, Space]], spare: int, rng: Random) -> None:
    """Land a checker in each place, by whichever player can do so without making a line."""
    for tray, space in places:
        first = walk.state.turn or rng.choice(PLAYERS)
        if not land_without_line(walk, first, tray, space, spare):
            land_without_line(walk, OPPONENT[first], tray, space, spare)


def places(game: Game) -> list[tuple[str, Space]]:
    return [(tray, space) for tray in game.layout.surfaces for space in game.layout.spaces()]


def any_run(game: Game, rng: Random) -> Run:
    """Return the spaces of a line at random, or one space where no line fits."""
    layout, lines = game.layout, game.settings.lines
    steps = [DIRECTIONS[name] for name in lines.directions.allowed]
    for _ in range(50 if steps else 0):
        step = rng.choice(steps)
        first = rng.randrange(layout.columns), rng.randrange(layout.rows)
        run = straight(first, step, lines.length)
        if layout.holds(run[-1]):
            return run
    return ((0, 0),)


def win_round(walk: Walk, player: Player, tray: str, rng: Random) -> bool:
    run = any_run(walk.game, rng)
    for space in shuffled(run, rng):
        launch(walk, player, tray, space)
    walk.play(actions.Call(player))
    return walk.state.round_result is not None


def use_up(walk: Walk, player: Player, keep: list[str], rng: Random) -> None:
    """Launch all of a player's checkers loose, except one for each entry of `keep`."""
    tray, other = rng.choice(walk.game.layout.surfaces), OPPONENT[player]
    for kind in walk.game.kinds:
        for _ in range(int(walk.state.left(player, kind)) - keep.count(kind)):
            # If both players are to run out, the opponent spends a checker and does not miss.
            if not keep and walk.state.turn == other:
                for spare in kinds_left(walk.state, other)[:1]:
                    launch(walk, other, tray, None, spare)
            launch(walk, player, tray, None, kind)


def play_earlier_rounds(walk: Walk, rng: Random) -> None:
    """Play a round or two first, often with powers and loose checkers, to expose stale state."""
    game = walk.game
    if not game.settings.has_rounds:
        return
    cheapest = min(game.layout.surfaces, key=lambda tray: game.settings.board.surfaces[tray].points)
    for player in rng.sample(PLAYERS, rng.choice((1, 1, 2))):
        if rng.random() < 0.5:
            launch_a_few(walk, 4, rng)
        win_round(walk, player, rng.choice((cheapest, *game.layout.surfaces)), rng)
        walk.play(actions.NextRound())


def launch_a_few(walk: Walk, launches: int, rng: Random) -> None:
    """Make a few launches of any kind, close together."""
    layout = walk.game.layout
    tray = rng.choice(layout.surfaces)
    for _ in range(launches):
        player = walk.state.turn or rng.choice(PLAYERS)
        kinds = kinds_left(walk.state, player)
        if kinds:
            space = rng.randrange(min(3, layout.columns)), rng.randrange(min(2, layout.rows))
            landing = None if rng.random() < 0.2 else space
            launch(walk, player, tray, landing, rng.choice(kinds))
            choose_any(walk, rng)


def play_aftermath(walk: Walk, rng: Random) -> None:
    """Play a few steps more: an engine shows its turn and supply in what it accepts."""
    choose_any(walk, rng)
    if actions.Call.type in walk.game.action_types and not walk.state.round_result:
        for player in rng.sample(PLAYERS, 2):
            walk.send(actions.Call(player))
    if rng.random() < 0.4:
        provoke(walk, rng)
    if walk.state.round_result:
        for loose in dict.fromkeys(walk.state.loose[:2]):
            walk.probe(Settle(loose.player, loose.checker, loose.tray, (0, 0)))
    if walk.state.round_result and rng.random() < 0.6:
        walk.send(actions.NextRound())
    if rng.random() < 0.2:
        _test_hidden_state(walk, rng)
    launch_a_few(walk, 2, rng)


def _test_hidden_state(walk: Walk, rng: Random) -> None:
    """Test hidden state: settle checkers that are or were loose, and miss with each power."""
    were_loose = dict.fromkeys(loose for step in walk.trace for loose in step.state.loose)
    for loose in list(were_loose)[-3:]:
        space = walk.game.layout.space(rng.randrange(walk.game.layout.size))
        walk.send(Settle(loose.player, loose.checker, loose.tray, space))
    if walk.state.turn:
        for kind in sorted(walk.game.kinds[1:] * 2):
            walk.send(launch_of(walk.state, walk.state.turn or "red", kind))


def _probes(scope: Scope, state: State, rng: Random) -> Iterator[list[Action]]:
    """Yield each kind of action that is likely to be illegal now."""
    game, layout = state.game, state.game.layout
    mover = state.turn or rng.choice(PLAYERS)
    other, anyone = OPPONENT[mover], rng.choice(PLAYERS)
    tray = rng.choice(layout.surfaces)
    space = layout.space(rng.randrange(layout.size))
    outside = off_spaces(game, rng)
    landings = ((tray, space), (tray, None), (None, None))
    kinds = [kind for kind in game.kinds if state.left(mover, kind)] or [game.kinds[0]]
    kind = rng.choice(kinds)

    def launches(player: Player, checker: str, mate: int | None) -> list[Action]:
        return [Launch(player, checker, on, at, mate) for on, at in landings]

    yield launches(other, rng.choice(game.kinds), teammate(state, other))
    if state.pending or state.round_result:
        yield launches(mover, kind, teammate(state, mover))
    spent: list[Action] = []
    for checker in game.kinds:
        if not state.left(mover, checker):
            spent += launches(mover, checker, teammate(state, mover))
    yield spent
    yield [Launch(mover, kind, tray, off, teammate(state, mover)) for off in outside]
    size = team_size(state, mover)
    if size > 1:
        holder = state.side(mover).launcher
        mates = (mate for mate in (*range(size + 1), holder + size, holder + 256) if mate != holder)
        yield [rng.choice(launches(mover, kind, mate)) for mate in mates]
    if Choose.type in game.action_types:
        yield from _wrong_choices(state, mover, space, outside)
    if Settle.type in game.action_types:
        yield from _wrong_settlings(state, space, outside, rng)
    if actions.Call.type in game.action_types:
        yield [
            actions.Call(player, air)
            for player in PLAYERS
            for air in (None, actions.InAir(tray, space))
        ]
        yield [actions.Call(anyone, actions.InAir(tray, off)) for off in outside[:4]]
    if actions.NextRound.type in game.action_types:
        yield [actions.NextRound()]


def _wrong_choices(
    state: State, mover: Player, space: Space, outside: list[Space]
) -> Iterator[list[Action]]:
    """Yield choices of the wrong sort, out of reach, wrapped round, or by the wrong player."""
    layout = state.game.layout
    yield [*(Choose(mover, axis=axis) for axis in actions.AXES), Choose(mover, space=space)]
    yield [Choose(mover, space=off) for off in outside]
    if state.pending is None:
        return
    column, row = layout.space(state.pending.index)
    around = [(column + x, row + y) for x in range(-2, 3) for y in range(-2, 3)]
    beside = [(c, r) for c, r in around if max(abs(c - column), abs(r - row)) < 2]
    wrapped = [(c % layout.columns, (r + c // layout.columns) % layout.rows) for c, r in beside]
    wrapped += [(c % layout.columns, r % layout.rows) for c, r in beside]
    for spaces in (around, beside, wrapped):
        yield [Choose(mover, space=at) for at in dict.fromkeys(spaces)]
    touching = next((at for at in beside if layout.holds(at) and at != (column, row)), space)
    yield [
        Choose(OPPONENT[mover], space=touching),
        Choose(OPPONENT[mover], axis=actions.AXES[row % 2]),
    ]


def _wrong_settlings(
    state: State, space: Space, outside: list[Space], rng: Random
) -> Iterator[list[Action]]:
    """Yield settlings of a checker that is not loose there, or into a space off the tray."""
    game = state.game
    yield [Settle(p, game.kinds[0], tray, space) for p in PLAYERS for tray in game.layout.surfaces]
    if state.loose:
        loose = rng.choice(state.loose)
        yield [
            Settle(OPPONENT[loose.player], loose.checker, loose.tray, space),
            Settle(loose.player, rng.choice(game.kinds), loose.tray, space),
            *(Settle(loose.player, loose.checker, tray, space) for tray in game.layout.surfaces),
        ]
        yield [Settle(loose.player, loose.checker, loose.tray, off) for off in outside]


PROBES = Probes(_probes)
provoke = PROBES.provoke
