"""The builder fills a grid with given discs in it, and plays the moves that follow.

A line that is made while the grid is filled wins nothing, so none has to be avoided.
"""

from collections.abc import Mapping, Sequence
from random import Random

from msgspec.structs import replace

from c4conformance.families.grid.builder import PROBES, any_noise, provoke, with_optional_fields
from c4conformance.scope import Walk
from c4conformance.search.patterns import straight
from c4conformance.search.steering import Aims, Steering, Style
from c4reference.actions import OPPONENT, PLAYERS, Action, ClaimDraw, Drop, Player, Pop, Space
from c4reference.layout import DIRECTIONS
from c4reference.mechanics.keeping import is_filling, keepable
from c4reference.mechanics.pieces import free_row
from c4reference.mechanics.pop import poppable
from c4reference.model import LETTER, OWNER, Game, State
from c4reference.protocol.fields import LEGAL

Wanted = Mapping[Space, Player]
"""A wanted grid gives the owner of some spaces."""

_ATTEMPTS = 3  # Filling row by row needs one attempt. Any other order can hit a dead end.
_STREAK_ATTEMPTS = 100


def drops_for(state: State, wanted: Wanted, rng: Random) -> list[Drop] | None:
    """Return drops that fill an empty grid as wanted, if the turns can be made to fit."""
    layout, keeping = state.game.layout, state.game.settings.keeping
    for _ in range(_ATTEMPTS):
        owner = state.starter if keeping.fill_with == "own" else OPPONENT[state.starter]
        heights, drops = [0] * layout.columns, []
        for number in range(layout.size):
            highest = number // layout.columns if keeping.fill == "by_rows" else layout.rows - 1
            spaces = [space for space in enumerate(heights) if space[1] <= highest]
            fitting = [space for space in spaces if wanted.get(space) == owner]
            fitting = fitting or [space for space in spaces if space not in wanted]
            if not fitting:
                break
            column, _ = rng.choice(fitting)
            heights[column] += 1
            drops.append(Drop(column))
            owner = OPPONENT[owner]
        else:
            return drops
    return None


def discs_of(state: State) -> dict[Space, Player]:
    space = state.game.layout.space
    return {space(n): OWNER[letter] for n, letter in enumerate(state.control) if letter in OWNER}


def fill(walk: Walk, wanted: Wanted, rng: Random) -> bool:
    """Fill the grid as wanted, with a refusal now and then. Say whether that could be done."""
    drops = drops_for(walk.state, wanted, rng)
    noise = any_noise(rng) / 3
    for drop in drops or ():
        if rng.random() < noise:
            provoke(walk, rng)
        walk.play(with_optional_fields(walk, drop, rng) if noise else drop)
    return drops is not None


def stripes(game: Game, rng: Random) -> Wanted:
    """Return columns of one colour each, from which many discs can be kept in few moves."""
    columns = rng.sample(range(game.layout.columns), game.layout.columns // 2 * 2)
    wanted: dict[Space, Player] = {}
    for number, column in enumerate(columns):
        wanted |= in_column(game, column, [PLAYERS[number % 2]])
    return wanted


def in_column(game: Game, column: int, owners: Sequence[Player]) -> dict[Space, Player]:
    """Return a column in which these owners repeat from the bottom up."""
    return {(column, row): owners[row % len(owners)] for row in range(game.layout.rows)}


def streak(
    game: Game, player: Player, keeps: int, ends_bare: bool, rng: Random
) -> tuple[Wanted, list[Pop]] | None:
    """Return a grid from which a player keeps so many discs in one turn, and the pops that do it.

    With `ends_bare`, the last pop leaves that player no disc in the bottom row.
    """
    layout = game.layout
    for _ in range(_STREAK_ATTEMPTS):
        wanted: Wanted = {}
        if ends_bare:
            wanted = {(column, 0): OPPONENT[player] for column in range(layout.columns)}
        pops: list[Pop] = []
        while len(pops) < keeps:  # From the last pop back to the first.
            choices = _before_a_keep(game, wanted, player, rng)
            if not choices:
                break
            column, wanted = min(choices, key=lambda choice: len(choice[1]))
            pops.insert(0, Pop(column))
        if len(pops) == keeps and list(wanted.values()).count(player) <= layout.size // 2:
            return wanted, pops
    return None


def _before_a_keep(
    game: Game, after: Wanted, player: Player, rng: Random
) -> list[tuple[int, Wanted]]:
    """Return a few columns, each with a grid from which a keep in that column leads to `after`."""
    rules = game.settings.lines
    choices: list[tuple[int, Wanted]] = []
    steps = [DIRECTIONS[name] for name in rules.directions.allowed]
    if not steps:
        return choices
    for _ in range(16):
        column, (across, up) = rng.randrange(game.layout.columns), rng.choice(steps)
        line = straight((column, 0), (across if up else rng.choice((-1, 1)), up), rules.length)
        before = {(x, y + (x == column)): owner for (x, y), owner in after.items()}
        is_free = all(before.setdefault(space, player) == player for space in line)
        if is_free and all(map(game.layout.holds, before)):
            choices.append((column, before))
    return choices


def play_on(walk: Walk, moves: int, rng: Random, greed: float = 0.9) -> None:
    """Play up to `moves` legal moves, with a refusal now and then."""
    noise = any_noise(rng)
    for _ in range(moves):
        if walk.state.round_result:
            break
        if walk.state.held is not None and rng.random() < noise:
            walk.probe(Drop(walk.state.held))
        if rng.random() < noise:
            provoke(walk, rng)
        move = next_move(walk.state, greed, rng)
        walk.play(with_optional_fields(walk, move, rng) if noise else move)


def next_move(state: State, greed: float, rng: Random) -> Drop | Pop:
    """Pick a legal move. With chance `greed`, it keeps a disc or stacks on the mover's colour."""
    mover, is_greedy = state.turn or state.starter, rng.random() < greed
    if state.held is None and not is_filling(state):
        must_keep = state.game.settings.keeping.take == "required"
        best = keepable(state, mover) if is_greedy or must_keep else []
        return Pop(rng.choice(best or poppable(state, mover)))
    columns = LEGAL.read(state)
    alike = [at for at in columns if is_greedy and _top_disc(state, at) == LETTER[mover]]
    return Drop(rng.choice(alike or columns))


def _top_disc(state: State, column: int) -> str:
    return state.control[state.game.layout.index((column, max(0, free_row(state, column) - 1)))]


def _propose(walk: Walk, style: Style, aims: Aims, rng: Random) -> Action:
    if rng.random() < style.variety / 10:
        return ClaimDraw()
    move = next_move(walk.state, style.focus, rng)
    return with_optional_fields(walk, move, rng) if style.variety else move


def steer(walk: Walk, style: Style, rng: Random) -> Walk:
    """Play on in a style. The filling is extra to the length, or few games would get past it."""
    filling = 0 if walk.actions else walk.game.layout.size
    longer = replace(style, length=style.length + filling)
    return Steering(_propose, PROBES).steer(walk, longer, rng)
