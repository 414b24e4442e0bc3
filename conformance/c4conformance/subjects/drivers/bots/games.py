"""This module makes a bot's games: set positions, and whole games that it plays for itself.

In a set position a legal move is hard to find. Where one cannot be built, None stands in its place.

No arena starts a bot midway. One that remembers its game, and never reads the board, goes wrong
there through no bug of its own, so `can_join` finds out whether it may be given set positions.
"""

from collections.abc import Collection, Iterator
from contextlib import closing
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from c4conformance.families.grid.builder import build, crowded
from c4conformance.families.grid.filling import Goal
from c4conformance.scope import Scope, Walk
from c4conformance.subjects.drivers.bots.arena import Answer, Arena, Moves, Seat, is_late, moves_of
from c4conformance.subjects.engines.connection import EngineError
from c4reference.actions import PLAYERS, Action, Drop, Suggest, Swap
from c4reference.game import apply
from c4reference.legal import legal_actions
from c4reference.model import NOBODY, State

_PROBES, _MOST_SLIPS = 10, 2
"""A bot is probed in this many positions, and may slip in this many. One that is blind to the board
picks a full column two times in three, so it passes three times in a thousand. One that sees the
board, but has a bug, seldom slips more often."""
_OWN_GAMES = 4
"""This many games are probed, since a bot that picks at random can get through one or two."""
_ATTEMPTS = 24
"""A position gets this many attempts, since a nearly full grid with no line is hard to find."""


def can_win(state: State) -> bool:
    """Say whether the player to move has a drop that wins."""
    columns = range(state.game.layout.columns)
    return any(apply(state, Drop(column)).state.lines for column in columns)


def _leaving(scope: Scope, free: dict[int, int], rng: Random) -> Walk | None:
    """Fill the grid, but leave in each column of `free` the number of spaces that it gives."""
    walk = Walk(scope, scope.usual)
    layout = walk.game.layout
    wanted = {}
    for column, spaces in free.items():
        for row in range(max(0, layout.rows - spaces), layout.rows):
            wanted[layout.index((column, row))] = NOBODY
    goal = crowded(walk.state, Goal(wanted), crowd=1)
    is_built = build(walk, goal, rng, noise=0, attempts=_ATTEMPTS)
    return walk if is_built and not walk.state.result else None


def openings(scope: Scope) -> Iterator[Walk]:
    """Yield the empty grid, two first moves, and a swap."""
    middle = Drop(Walk(scope, scope.usual).game.layout.columns // 2)
    for moves in ((), (middle,), (Drop(0),), (middle, Swap())):
        walk = Walk(scope, scope.usual)
        if all(walk.play(move) for move in moves) and not walk.state.result:
            yield walk


def one_column_left(scope: Scope, spaces: int, rng: Random) -> Iterator[Walk | None]:
    """Yield, for each column, a grid that is full except for this many spaces in that column.

    One space more gives the move to the other colour.
    """
    for column in range(Walk(scope, scope.usual).game.layout.columns):
        yield _leaving(scope, {column: spaces}, rng)


def one_column_full(scope: Scope, others: int, rng: Random) -> Iterator[Walk | None]:
    """Yield, for each column, a grid with that column full and `others` discs elsewhere.

    One of them has the bot's favourite column full.
    """
    layout = Walk(scope, scope.usual).game.layout
    for column in range(layout.columns):
        walk = Walk(scope, scope.usual)
        elsewhere = [other for other in range(layout.columns) if other != column]
        drops = [column] * layout.rows + rng.sample(elsewhere, min(others, len(elsewhere)))
        is_built = all(walk.play(Drop(drop)) for drop in drops)
        yield walk if is_built and not walk.state.result else None


def crowds(scope: Scope, count: int, rng: Random) -> Iterator[Walk | None]:
    """Yield late positions, which are often won or lost whatever the bot does."""
    layout = Walk(scope, scope.usual).game.layout
    for _ in range(count):
        columns = rng.sample(range(layout.columns), rng.randint(1, layout.columns))
        yield _with_open(scope, columns, rng)


def calm_crowds(scope: Scope, count: int, rng: Random) -> Iterator[Walk]:
    """Yield easy positions, with two columns in three full, where nobody can win at once."""
    layout = Walk(scope, scope.usual).game.layout
    for _ in range(count):
        for _ in range(_ATTEMPTS):
            columns = rng.sample(range(layout.columns), max(1, layout.columns // 3))
            walk = _with_open(scope, columns, rng)
            if walk and not any(can_win(replace(walk.state, turn=turn)) for turn in PLAYERS):
                yield walk
                break


def _with_open(scope: Scope, columns: Collection[int], rng: Random) -> Walk | None:
    rows = Walk(scope, scope.usual).game.layout.rows
    return _leaving(scope, {column: rng.randint(1, rows) for column in columns}, rng)


class OwnGame(Struct, frozen=True):
    """An own game is one in which a bot chose all the moves of one side."""

    walk: Walk
    answers: dict[Moves, Answer]
    fault: Answer | None = None
    """This is the last answer, if the bot lost by it and not by the rules."""


def own_game(arena: Arena, scope: Scope, number: int, rng: Random) -> OwnGame:
    """Play a game. The bot starts every other one, and is swapped in every other of those."""
    game = _play(arena, scope, number, rng)
    is_doubtful = is_late(game.fault) and arena.has_tight_clock
    return _play(arena, scope, number, rng) if is_doubtful else game


def _play(arena: Arena, scope: Scope, number: int, rng: Random) -> OwnGame:
    walk = Walk(scope, scope.usual)
    answers: dict[Moves, Answer] = {}
    with closing(Seat(arena, any_position=False)) as seat:
        while not walk.state.result:
            moves = moves_of(walk.actions)
            if len(moves) % 2 != number % 2:
                has_swapped = number % 4 == 0 and walk.play(Swap())
                if not has_swapped:
                    walk.play(_dragging_out(walk.state, moves, rng))
                continue
            walk.play(Suggest())
            answer = seat.ask(moves)
            assert answer is not None, "this is the bot's own game"
            answers[moves] = answer
            if isinstance(answer, str | EngineError) or not walk.play(answer):
                return OwnGame(walk, answers, answer)
    return OwnGame(walk, answers)


def _dragging_out(state: State, moves: Moves, rng: Random) -> Action:
    """Choose a move that neither wins nor loses, and that fills the columns the bot likes."""
    layout = state.game.layout

    def merit(drop: Drop) -> tuple[bool, bool, float]:
        after = apply(state, drop).state
        is_safe = bool(after.result) or not can_win(after)
        height = layout.rows - state.control[drop.column :: layout.columns].count(NOBODY)
        liking = height + 2 * (moves[-1:] == (drop,)) + 2 * rng.random()
        return not after.lines, is_safe, liking

    return max((move for move in legal_actions(state) if isinstance(move, Drop)), key=merit)


def can_join(arena: Arena, scope: Scope, hangs: dict[Moves, EngineError]) -> bool | None:
    """Say whether a bot may be put into a game midway. None means that a bug keeps us from telling.

    Any position in which it hung, and which an arena could give it, is added to `hangs`.
    """
    first = arena.ask_afresh((), midway=False, retry_if_late=True)
    if is_late(first):
        hangs[()] = first
    if first not in legal_actions(arena.opening):
        return None
    if _reads_the_board(arena, scope):
        return True
    for number in range(_OWN_GAMES):
        game = own_game(arena, scope, number, Random(number))
        if is_late(game.fault):
            hangs[moves_of(game.walk.actions)] = game.fault
        if game.fault is not None:
            return True if _is_best_shown_midway(arena, game) else None
    return False


def _reads_the_board(arena: Arena, scope: Scope) -> bool:
    slips = 0
    for walk in calm_crowds(scope, _PROBES, Random(0)):
        answer = arena.ask_afresh(tuple(walk.actions), midway=True)
        slips += answer not in legal_actions(walk.state)
        if slips > _MOST_SLIPS or is_late(answer):  # To wait for more hangs would take minutes.
            return False
    return True


def _is_best_shown_midway(arena: Arena, game: OwnGame) -> bool:
    """Say whether a bot dropped into a full column, and set positions would show that better.

    They do if its memory plays no part, or if it never plays the same game twice.
    """
    columns = range(arena.opening.game.layout.columns)
    if not isinstance(game.fault, Drop) or game.fault.column not in columns:
        return False
    if all(arena.ask_afresh(moves, True) == answer for moves, answer in game.answers.items()):
        return True
    return arena.ask_afresh(moves_of(game.walk.actions), midway=False) is None
