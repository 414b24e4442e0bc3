"""These are the scenes of a story on trays, and the moves of a steered game."""

from functools import partial
from operator import attrgetter
from random import Random

from c4conformance.families.trays import builder
from c4conformance.families.trays.builder import PROBES, launch, settle
from c4conformance.scope import Walk
from c4conformance.search.explorer import Scene, Stories
from c4conformance.search.patterns import shuffled
from c4conformance.search.steering import Aims, Steering, Style
from c4conformance.search.sweep import Context
from c4reference.actions import OPPONENT, PLAYERS, Action, Call, InAir, Player, Settle, Space
from c4reference.edition import Options
from c4reference.mechanics.lines import find_lines
from c4reference.model import LETTER, State


def _few_checkers(context: Context) -> Options:
    length = context.game.settings.lines.length
    plain = length + context.rng.choice((-3, 0, 0, 0, 1, 1, 2, 4))
    return builder.scarce_options(context, plain, context.rng.choice(context.game.kinds))


def _line(is_settled: bool, walk: Walk, rng: Random) -> None:
    """Make a line for a player who has the checkers for it, often the one who is behind."""
    state, run = walk.state, builder.any_run(walk.game, rng)
    able = [player for player in PLAYERS if state.left(player, walk.game.kinds[0]) >= len(run)]
    if not able:
        return
    rng.shuffle(able)
    if rng.random() < 0.4:
        able.sort(key=lambda player: state.side(player).score)
    player, tray = able[0], rng.choice(walk.game.layout.surfaces)
    last, *others = shuffled(run, rng)
    for space in others:
        launch(walk, player, tray, space)
    if rng.random() < 0.15:
        builder.use_up(walk, OPPONENT[player], [], rng)
    if is_settled:
        settle(walk, player, tray, last, None, rng.choice(PLAYERS))
    else:
        launch(walk, player, tray, last)


def _call(is_in_air: bool, walk: Walk, rng: Random) -> None:
    line, layout = rng.choice(find_lines(walk.state)), walk.game.layout
    tray, over = layout.surface(line.spaces[0]), layout.space(rng.choice(line.spaces))
    anywhere = InAir(*rng.choice(builder.places(walk.game)))
    in_air = (InAir(tray, over), InAir(tray, over), anywhere, InAir(tray, None), InAir(None, None))
    walk.send(Call(line.player, rng.choice(in_air) if is_in_air else None))


def _cover(walk: Walk, rng: Random) -> None:
    """Cover a standing line, and perhaps win it back."""
    line, layout = rng.choice(find_lines(walk.state)), walk.game.layout
    tray, space = layout.surface(line.spaces[0]), layout.space(rng.choice(line.spaces))
    if rng.random() < 0.4:
        settle(walk, OPPONENT[line.player], tray, space, None, line.player)
    else:
        launch(walk, OPPONENT[line.player], tray, space)
    if rng.random() < 0.6:
        launch(walk, line.player, tray, space)


def _leave_loose(walk: Walk, rng: Random) -> None:
    player = rng.choice(PLAYERS)
    kinds = builder.kinds_left(walk.state, player)
    if kinds:
        launch(walk, player, rng.choice(walk.game.layout.surfaces), None, rng.choice(kinds))


def _settle(walk: Walk, rng: Random) -> None:
    loose, layout = rng.choice(walk.state.loose), walk.game.layout
    walk.play(Settle(loose.player, loose.checker, loose.tray, rng.choice(layout.spaces())))


def _run_out(walk: Walk, rng: Random) -> None:
    """Leave every checker loose but one, which comes down anywhere."""
    player = rng.choice(PLAYERS)
    builder.use_up(walk, OPPONENT[player], [], rng)
    kinds = builder.kinds_left(walk.state, player)
    if kinds:
        kind, (tray, space) = rng.choice(kinds), rng.choice(builder.places(walk.game))
        builder.use_up(walk, player, [kind], rng)
        if not (walk.game.settings.moves.call and find_lines(walk.state)):
            launch(walk, player, tray, rng.choice((space, None)), kind)
            builder.choose_any(walk, rng)


def _one_power(walk: Walk, rng: Random) -> None:
    """Land one Power Checker, and stop before its choice or extra launch."""
    player = walk.state.turn or rng.choice(PLAYERS)
    kinds = [kind for kind in walk.game.settings.powers if walk.state.left(player, kind)]
    if kinds:
        launch(walk, player, *rng.choice(builder.places(walk.game)), rng.choice(kinds))


def _may_call(state: State) -> bool:
    return Call.type in state.game.action_types and bool(find_lines(state))


SCENES = (
    Scene("line", 5, partial(_line, False)),
    Scene("settled line", 2, partial(_line, True)),
    Scene("call", 12, partial(_call, False), _may_call),
    Scene("call with one in the air", 12, partial(_call, True), _may_call),
    Scene("cover", 4, _cover, _may_call),
    Scene("leave loose", 1, _leave_loose),
    Scene("settle", 2, _settle, attrgetter("loose")),
    Scene("few launches", 1, lambda walk, rng: builder.launch_a_few(walk, 2, rng)),
    Scene("run out", 2, _run_out),
    Scene("one power", 3, _one_power, attrgetter("game.settings.powers")),
    Scene("choice", 100, builder.choose_any, builder.legal_choices),
)
STORIES = Stories(SCENES, PROBES, _few_checkers)


def _propose(walk: Walk, style: Style, aims: Aims, rng: Random) -> Action:
    """Propose the next move of a steered game."""
    state, game = walk.state, walk.game
    legal_choices = builder.legal_choices(state)
    if legal_choices:
        return rng.choice(legal_choices)
    if state.loose and rng.random() < 0.25:
        loose = rng.choice(state.loose)
        space = _aim(state, loose.player, style, aims, rng)[1]
        return Settle(loose.player, loose.checker, loose.tray, space)
    player = state.turn or rng.choice(PLAYERS)
    tray, space = _aim(state, player, style, aims, rng)
    kinds = builder.kinds_left(state, player)
    if not kinds or (game.settings.moves.call and rng.random() < 0.3):
        return Call(player, rng.choice((None, InAir(tray, space))))
    kind = rng.choice(kinds) if rng.random() < style.variety else kinds[0]
    if rng.random() < style.variety / 2:
        return builder.launch_of(state, player, kind, rng.choice((tray, None)))
    return builder.launch_of(state, player, kind, tray, space)


def _aim(state: State, player: Player, style: Style, aims: Aims, rng: Random) -> tuple[str, Space]:
    """Pick a space on the player's own line, on the opponent's, or anywhere."""
    layout = state.game.layout
    if rng.random() >= style.focus:
        index = rng.randrange(layout.size)
        return layout.surface(index), layout.space(index)
    whose = player if rng.random() < 0.7 else OPPONENT[player]
    if whose not in aims:
        aims[whose] = rng.choice(layout.surfaces), builder.any_run(state.game, rng)
    tray, run = aims[whose]
    missing = [space for space in run if state.control[layout.index(space, tray)] != LETTER[player]]
    return tray, rng.choice(missing or run)


steer = Steering(_propose, PROBES).steer
