"""Actions that are likely to be illegal in a given state. The reference says which of them are."""

from collections.abc import Iterator
from random import Random

from c4conformance.scope import Scope, Walk
from c4reference.actions import (
    AXES,
    OPPONENT,
    PLAYERS,
    Action,
    Call,
    Choose,
    ClaimDraw,
    Drop,
    InAir,
    Launch,
    NextRound,
    OpenRelease,
    Place,
    Player,
    Pop,
    Settle,
    Space,
    Undo,
)
from c4reference.game import start
from c4reference.legal import teammate
from c4reference.mechanics.turns import team_size
from c4reference.model import NOBODY, Game, State

_INT32 = 2**31


def off_board(size: int, chance: Random) -> list[int]:
    """Numbers outside 0 to size - 1, with those that wrap into it in a narrow integer."""
    inside = chance.randrange(size)
    wrapped = [
        inside + turn for turn in (size, 2 * size, 8, 16, 32, 64, 256, -256, 2**16, -(2**16))
    ]
    near = [-1, size, -2, size + 1, -size, -size - 1, inside - size, 10, 11, 100, 127, 128, 255]
    far = [1000, chance.randrange(-_INT32, _INT32), _INT32 - 1, -_INT32, inside - _INT32]
    return [number for number in dict.fromkeys(near + wrapped + far) if not 0 <= number < size]


def _off_spaces(game: Game, chance: Random) -> list[Space]:
    columns, rows = game.layout.columns, game.layout.rows
    column, row = chance.randrange(columns), chance.randrange(rows)
    far_column, far_row = (chance.choice(off_board(size, chance)) for size in (columns, rows))
    near = [(-1, row), (columns, row), (column, -1), (column, rows), (columns, rows), (-1, -1)]
    return [*near, (far_column, row), (column, far_row)]


def probe_groups(scope: Scope, state: State, chance: Random) -> list[list[Action]]:
    """Probes by kind, so that a rare kind is as likely to be picked as a common one."""
    family = _tray_probes if state.game.settings.moves.launch else _grid_probes
    groups = [*family(scope, state, chance), list(_foreign_moves(scope, state, chance))]
    return [group for group in groups if group]


def provoke(walk: Walk, chance: Random, forfeit: bool = False) -> bool:
    """Add one refused action, if one can be found that may be sent."""
    if walk.scope.level == "play":
        return False
    groups = probe_groups(walk.scope, walk.state, chance)
    for group in chance.sample(groups, len(groups)):
        action = chance.choice(group)
        outcome = walk.peek(action)
        if outcome and not outcome.ok and (forfeit or outcome.state is walk.state):
            walk.take(action, outcome)
            return True
    return False


def _grid_probes(scope: Scope, state: State, chance: Random) -> Iterator[list[Action]]:
    layout, types = state.game.layout, state.game.action_types
    columns = chance.sample(range(layout.columns), min(layout.columns, 8))
    wrong = OPPONENT[state.turn] if state.turn else chance.choice(PLAYERS)
    named = wrong if "player" in scope.features else None
    anyone = chance.choice((None, None, state.turn, wrong)) if named else None
    outside = off_board(layout.columns, chance)
    if "drop" in types:
        top = state.control[-layout.columns :]
        full = [column for column, owner in enumerate(top) if owner != NOBODY]
        yield [Drop(column, anyone) for column in full]
        yield [Drop(column) for column in outside[:2]]
        yield [Drop(column, anyone) for column in outside[2:]]
        if state.round_result or state.release_open:
            yield [Drop(column) for column in columns]
            yield [Drop(column, anyone) for column in columns]
        if named:
            yield [Drop(column, named) for column in columns]
        if "row" in scope.features:
            rows = chance.sample(range(layout.rows), min(layout.rows, 8))
            yield [
                Drop(column, anyone, row) for column in (*columns[:2], *full[:1]) for row in rows
            ]
            yield [Drop(column, None, rows[0]) for column in (*columns[2:], *outside[:2])]
    if "pop" in types:
        yield [Pop(column, anyone) for column in columns]
        yield [Pop(column) for column in outside[:2] + chance.sample(outside, 3)]
    if "place" in types:
        spaces = chance.sample(layout.spaces(), min(layout.size, 8))
        yield [Place(space, chance.choice((None, space[0])), anyone) for space in spaces]
        yield [Place(space, None, named) for space in spaces[:3]]
        yield [Place(space, None) for space in _off_spaces(state.game, chance)]
        yield [Place(spaces[0], flip) for flip in (*columns, *outside[:4], outside[-1])]
    bare: list[Action] = [ClaimDraw(anyone), NextRound(), Undo(), OpenRelease()]
    yield from ([action] for action in bare if action.type in types)


def _tray_probes(scope: Scope, state: State, chance: Random) -> Iterator[list[Action]]:
    game, layout = state.game, state.game.layout
    mover = state.turn or chance.choice(PLAYERS)
    other, anyone = OPPONENT[mover], chance.choice(PLAYERS)
    tray = chance.choice(layout.surfaces)
    space = layout.space(chance.randrange(layout.size))
    outside = _off_spaces(game, chance)
    landings = ((tray, space), (tray, None), (None, None))
    kinds = [kind for kind in game.kinds if state.left(mover, kind)] or [game.kinds[0]]
    kind = chance.choice(kinds)

    def launches(player: Player, checker: str, mate: int | None) -> list[Action]:
        return [Launch(player, checker, on, at, mate) for on, at in landings]

    yield launches(other, chance.choice(game.kinds), teammate(state, other))
    if state.pending or state.round_result:
        yield launches(mover, kind, teammate(state, mover))
    spent = (one for one in game.kinds if not state.left(mover, one))
    yield [action for one in spent for action in launches(mover, one, teammate(state, mover))]
    yield [Launch(mover, kind, tray, off, teammate(state, mover)) for off in outside]
    if (size := team_size(state, mover)) > 1:
        holder = state.side(mover).launcher
        mates = (mate for mate in (*range(size + 1), holder + size, holder + 256) if mate != holder)
        yield [chance.choice(launches(mover, kind, mate)) for mate in mates]
    if "choose" in game.action_types:
        yield from _choices(state, mover, space, outside)
    if "settle" in game.action_types:
        yield from _settlings(state, space, outside, chance)
    if "call" in game.action_types:
        yield [Call(player, air) for player in PLAYERS for air in (None, InAir(tray, space))]
        yield [Call(anyone, InAir(tray, off)) for off in outside[:4]]
    if "next_round" in game.action_types:
        yield [NextRound()]


def _choices(
    state: State, mover: Player, space: Space, outside: list[Space]
) -> Iterator[list[Action]]:
    layout = state.game.layout
    yield [*(Choose(mover, axis=axis) for axis in AXES), Choose(mover, space=space)]
    yield [Choose(mover, space=off) for off in outside]
    if state.pending is None:
        return
    column, row = layout.space(state.pending.index)
    around = [(column + x, row + y) for x in range(-2, 3) for y in range(-2, 3)]
    beside = [(c, r) for c, r in around if max(abs(c - column), abs(r - row)) < 2]
    wrapped = [(c % layout.columns, (r + c // layout.columns) % layout.rows) for c, r in beside]
    wrapped += [(c % layout.columns, r % layout.rows) for c, r in beside]
    for spaces in (around, beside, wrapped):
        yield [Choose(mover, space=one) for one in dict.fromkeys(spaces)]
    touching = next((one for one in beside if layout.holds(one) and one != (column, row)), space)
    yield [Choose(OPPONENT[mover], space=touching), Choose(OPPONENT[mover], axis=AXES[row % 2])]


def _settlings(
    state: State, space: Space, outside: list[Space], chance: Random
) -> Iterator[list[Action]]:
    game = state.game
    yield [Settle(p, game.kinds[0], tray, space) for p in PLAYERS for tray in game.layout.surfaces]
    if state.loose:
        one = chance.choice(state.loose)
        yield [
            Settle(OPPONENT[one.player], one.checker, one.tray, space),
            Settle(one.player, chance.choice(game.kinds), one.tray, space),
            *(Settle(one.player, one.checker, tray, space) for tray in game.layout.surfaces),
        ]
        yield [Settle(one.player, one.checker, one.tray, off) for off in outside]


def _foreign_moves(scope: Scope, state: State, chance: Random) -> Iterator[Action]:
    """Moves of another edition, made as plausible here as they can be."""
    if not scope.others:
        return
    other = start(chance.choice(scope.others)).game
    mover = state.turn or chance.choice(PLAYERS)
    column = chance.randrange(min(state.game.layout.columns, other.layout.columns))
    tray, kind, space = other.layout.surfaces[0], other.kinds[0], (column, 0)
    moves: list[Action] = [
        *(Drop(column), Pop(column), Place(space, None), ClaimDraw(), NextRound(), Call(mover)),
        *(Launch(mover, kind, tray, space), Settle(mover, kind, tray, space)),
        Choose(mover, axis=AXES[column % 2]),
    ]
    foreign = other.action_types - state.game.action_types
    yield from (move for move in moves if move.type in foreign)
