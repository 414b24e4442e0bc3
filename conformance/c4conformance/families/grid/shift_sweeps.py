"""These sweeps are for moves that shift discs, which are pops and flips, and for repetitions.

A program may mistake two positions for one: the same discs with the other player to move, the same
spaces in other colours, or a mirror image. It may also offer a draw for too long, or not again the
fourth time. A walk that keeps to a few columns meets all of these.
"""

from collections import Counter, deque
from collections.abc import Hashable, Sequence
from itertools import product
from random import Random
from typing import TypeAlias

from c4conformance.families.grid.builder import any_disc, build, crowded_goal, play_aftermath
from c4conformance.families.grid.filling import Goal
from c4conformance.scope import Walk
from c4conformance.search.options import setting_to
from c4conformance.search.patterns import Run, line_runs, shuffled, spread
from c4conformance.search.sweep import Context, Walks
from c4reference.actions import (
    OPPONENT,
    PLAYERS,
    Action,
    ClaimDraw,
    Drop,
    Place,
    Player,
    Pop,
    Space,
)
from c4reference.game import apply
from c4reference.model import LETTER, NOBODY, Game, Outcome, State

Owned: TypeAlias = dict[Player, Run]
OWNERS = ("mover", "opponent", "both")  # For whom a shift makes a line.
_ENDLESS_SUPPLY = 1000  # A supply of more discs than this is never used up.
_MAX_SEARCHED = 150  # The most positions that `find_cycle` visits.
SEQUELS = ("fourth time", "leave", "next turn", "refusal", "at once")
"""A sequel is what is played between a position's third occurrence and the claim of a draw."""


def can_shift(game: Game) -> bool:
    return game.settings.moves.pop or game.settings.moves.flips != "none"


def shifted_lines(context: Context) -> Walks:
    """Sweep each line, made by a shift of each of its columns for one player or both."""
    rng = context.rng
    crossed = []
    for run in line_runs(context.game):
        for column in sorted({space[0] for space in run}):
            crossed.append((run, column))
    targets = product(crossed, OWNERS, PLAYERS)
    for (run, column), whose, mover in spread(targets, lambda row: (row[0][1], row[1]), rng):
        others = [other for other, at in crossed if at == column]
        lines = lines_for(whose, mover, run, others, rng)
        walk = context.walk()
        goal = before_shift(walk.game, lines, column, mover)
        if goal is None:
            continue
        goal = crowded_goal(walk.state, goal, rng.choice((0, 0, 0, 0.7, 1)))
        built = build(walk, goal, rng) and walk.play(shift(walk, column, rng))
        play_aftermath(walk, rng)
        yield walk if built else None


def lines_for(whose: str, mover: Player, run: Run, others: list[Run], rng: Random) -> Owned:
    """Assign lines to players. `whose` is one of `OWNERS`; "both" adds a run from `others`."""
    if whose == "opponent":
        return {OPPONENT[mover]: run}
    beside = [other for other in others if set(other).isdisjoint(run)]
    if whose == "both" and beside:
        return {mover: run, OPPONENT[mover]: rng.choice(beside)}
    return {mover: run}


def before_shift(game: Game, lines: Owned, column: int, mover: Player) -> Goal | None:
    """Return the position from which a shift of the column makes these lines, if any does."""
    if game.settings.moves.pop:
        return before_pop(game, lines, (column, 0), mover, mover)
    layout, wanted = game.layout, {}
    for player, run in lines.items():
        for across, row in run:
            source = layout.rows - 1 - row if across == column else row
            wanted[layout.index((across, source))] = LETTER[player]
    spare = [index for index in layout.column(column) if index not in wanted]
    if spare:  # A flip comes with a placing, which needs a free space.
        wanted[spare[0]] = NOBODY
    return Goal(wanted, mover)


def before_pop(game: Game, lines: Owned, at: Space, owner: Player, mover: Player) -> Goal | None:
    """Return the position from which a pop of the owner's disc makes these lines, if any does."""
    wanted = {game.layout.index(at): LETTER[owner]}
    for player, run in lines.items():
        for column, row in run:
            space = column, row + (column == at[0] and row >= at[1])
            if not game.layout.holds(space):
                return None
            wanted[game.layout.index(space)] = LETTER[player]
    return Goal(wanted, mover)


def shift(walk: Walk, column: int, rng: Random) -> Action:
    """Return a move that shifts this column: a pop, or a placing with a flip."""
    if walk.game.settings.moves.pop:
        return Pop(column)
    layout = walk.game.layout
    anywhere = walk.game.settings.moves.flips == "any" and rng.random() < 0.6
    spaces = range(layout.size) if anywhere else layout.column(column)
    free = [index for index in spaces if walk.state.control[index] == NOBODY] or [column]
    return Place(layout.space(rng.choice(free)), column)


def repetitions(context: Context) -> Walks:
    """Sweep drops and pops that lead back to a position, with claims tried on the way."""
    rng, columns = context.rng, range(context.game.layout.columns)
    while True:
        walk = context.walk()
        build(walk, Goal({}, discs=rng.choice((0, 0, 1, 2, 5, 8))), rng)
        free = [column for column in columns if walk.state.control[column] == NOBODY]
        for _ in range(rng.choice((2, 3, 4, 5, 12))):
            first, second = rng.choices(free or columns, k=2)
            if rng.random() < 0.6 and len(free) > 1:
                first, second = free[:2]
            for action in (Drop(first), Drop(second), Pop(first), Pop(second)):
                walk.play(action)
                if rng.random() < 0.5:
                    walk.probe(ClaimDraw())
        walk.send(ClaimDraw())
        play_aftermath(walk, rng)
        yield walk


def draw_offers(context: Context) -> Walks:
    """Sweep what may follow a draw's offer, and boards that only look like earlier ones."""
    rng, columns = context.rng, context.game.layout.columns
    ways = ("claim", "draw")
    claims, draws = (setting_to(context.scope, way, "draws", "repetition") for way in ways)
    if columns < 2:
        return
    for lap in range(60):
        first, second = rng.sample(range(columns), 2)
        cycle = Drop(first), Drop(second), Pop(first), Pop(second)
        walk = context.walk(claims)
        repeat(walk, cycle, SEQUELS[lap % len(SEQUELS)], rng)
        yield walk
        walk = context.walk(rng.choice((claims, claims, draws)))
        few = [first, columns - 1 - first, second][: 2 + lap % 2]
        play_lookalikes(walk, few, rng.choice((12, 16, 24)), rng)
        yield walk


def spent_discs(context: Context) -> Walks:
    """Sweep games in which popped discs stay out, until one player has none, and then both."""
    scope, rng, columns = context.scope, context.rng, context.game.layout.columns
    scarce = setting_to(scope, "out", "moves", "popped")
    scarce |= setting_to(scope, "half", "supply")
    scarce |= setting_to(scope, "play_on", "draws", "repetition")
    for _ in range(60):
        walk = context.walk(scarce)
        hoarder = rng.choice((None, *PLAYERS))
        for _ in range(3 * walk.game.layout.size):
            mover = walk.state.turn
            if not mover or walk.state.left(mover, walk.game.kinds[0]) > _ENDLESS_SUPPLY:
                break
            column = 0 if mover == "red" else columns - 1
            keeps = mover == hoarder and rng.random() < 0.3 and any_disc(walk, rng)
            if not (keeps or walk.play(Pop(column)) or walk.play(Drop(column))):
                walk.probe(Drop(column))
                _pop_without_line(walk, rng)
        play_aftermath(walk, rng)
        yield walk


def full_grids(context: Context) -> Walks:
    """Sweep full grids, then claims, pops and drops that fill them again or spend the discs."""
    rng, columns = context.rng, context.game.layout.columns
    while True:
        walk = context.walk()
        build(walk, crowded_goal(walk.state, Goal({}), 1), rng)
        for _ in range(rng.choice((0, 1, 3, 8, 30))):
            walk.probe(rng.choice((ClaimDraw(), Drop(rng.randrange(columns)))))
            if rng.random() < 0.4 or not any_disc(walk, rng):
                _pop_without_line(walk, rng)
                walk.probe(ClaimDraw())  # The offer of a full grid has lapsed.
        walk.send(ClaimDraw())
        play_aftermath(walk, rng)
        yield walk


def _pop_without_line(walk: Walk, rng: Random) -> None:
    """Play a pop that makes no line, if there is one."""
    for column in shuffled(range(walk.game.layout.columns), rng):
        outcome = walk.legal(Pop(column))
        if outcome and not outcome.state.lines:
            walk.take(Pop(column), outcome)
            return


def claim(walk: Walk, rng: Random) -> None:
    """Claim a draw, sometimes after a refused action, which must not end the offer."""
    if rng.random() < 0.4:
        column = rng.randrange(walk.game.layout.columns)
        if not walk.probe(Pop(column)):
            walk.probe(Pop(-1))
    walk.send(ClaimDraw())


def play_lookalikes(walk: Walk, columns: Sequence[int], moves: int, rng: Random) -> None:
    """Drop and pop in these columns, favouring boards like earlier ones, and avoiding endings.

    A claim is tried wherever a careless program might allow it, and at the end.
    """
    seen = Counter([_lookalike_key(walk.state)])
    was_offered = False
    for moves_left in reversed(range(moves)):
        choices = _legal_moves(walk, columns)
        if moves_left:
            choices = [pair for pair in choices if not pair[1].state.round_result] or choices
        if not choices:
            break
        weights = [1 + 4 * seen[_lookalike_key(outcome.state)] for _, outcome in choices]
        walk.take(*rng.choices(choices, weights)[0])
        outline = _lookalike_key(walk.state)
        seen[outline] += 1
        if was_offered or seen[outline] >= 3:
            walk.probe(ClaimDraw())
        was_offered = bool(walk.legal(ClaimDraw()))
    claim(walk, rng)


def repeat(walk: Walk, cycle: Sequence[Action], sequel: str, rng: Random) -> None:
    """Play a cycle twice, so that its first position occurs three times, and then the sequel."""
    for action in (*cycle, *cycle):
        walk.play(action)
    if sequel == "leave":
        for _ in range(3):
            choices = _legal_moves(walk, range(walk.game.layout.columns))
            if choices:
                walk.take(*rng.choice(choices))
                walk.probe(ClaimDraw())
        return
    if sequel == "refusal":
        walk.probe(Pop(-1))
    elif sequel == "fourth time":
        walk.send_all(cycle)
    elif sequel == "next turn":
        mover = walk.state.turn
        for action in cycle:
            if walk.state.turn == mover:
                walk.play(action)
    walk.send(ClaimDraw())


def find_cycle(start: State, columns: Sequence[int]) -> tuple[list[Action], list[Action]] | None:
    """Search these columns for a cycle. Return the moves that lead to it, and its own moves."""
    moves: list[Action] = [*map(Drop, columns), *map(Pop, columns)]
    # With each state come the moves to it, and the number of moves to each position on the way.
    queue = deque([(start, list[Action](), {_position(start): 0})])
    seen = {_position(start)}
    while queue and len(seen) < _MAX_SEARCHED:
        state, route, path = queue.popleft()
        for move in moves:
            outcome = apply(state, move)
            if not outcome.ok or outcome.state.round_result:
                continue
            position = _position(outcome.state)
            if position in path:
                return route[: path[position]], [*route[path[position] :], move]
            if position not in seen:
                seen.add(position)
                queue.append((outcome.state, [*route, move], {**path, position: len(route) + 1}))
    return None


def _position(state: State) -> Hashable:
    return state.control, state.turn, state.held


def _legal_moves(walk: Walk, columns: Sequence[int]) -> list[tuple[Action, Outcome]]:
    moves: list[tuple[Action, Outcome]] = []
    for column in columns:
        for action in (Drop(column), Pop(column)):
            if outcome := walk.legal(action):
                moves.append((action, outcome))
    return moves


def _lookalike_key(state: State) -> str:
    """Return a key that look-alike boards share. It ignores mirroring and, mostly, colours."""
    columns, board = state.game.layout.columns, state.control
    if board.count(".") > columns:  # On a nearly full grid, only the colours differ.
        board = board.replace("Y", "R")
    mirror = "".join(board[left : left + columns][::-1] for left in range(0, len(board), columns))
    return min(board, mirror)
