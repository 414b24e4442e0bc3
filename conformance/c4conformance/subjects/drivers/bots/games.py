"""This module makes a bot's games: set positions, and whole games that it plays for itself.

A set position is built so that a legal move is hard to find. None stands for a failed build.

No arena starts a bot midway. A bot that tracks the game itself, and never reads the board, fails
there without having a bug, so `can_join_midway` finds out whether it may be given set positions.
"""

from collections.abc import Collection, Iterator
from contextlib import closing
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from c4conformance.families.grid.builder import build, crowded_goal
from c4conformance.families.grid.filling import Goal
from c4conformance.scope import Scope, Walk
from c4conformance.subjects.drivers.bots.arena import Answer, Arena, Moves, Seat, is_hang, moves_of
from c4conformance.subjects.engines.connection import EngineError
from c4reference.actions import PLAYERS, Action, Drop, Suggest, Swap
from c4reference.game import apply
from c4reference.legal import legal_actions
from c4reference.model import NOBODY, State

_PROBE_POSITIONS = 10
_MAX_SLIPS = 2
"""A slip is an answer in a probe position that is not a legal move. A bot that ignores the board
picks a full column two times in three, so it passes three times in a thousand. One that reads the
board, but has a bug, seldom slips more than this."""
_PROBE_GAMES = 4
"""This many games are probed, since a bot that picks at random can get through one or two."""
_ATTEMPTS = 24
"""A position gets this many attempts, since a nearly full grid with no line is hard to find."""


def can_win(state: State) -> bool:
    """Say whether the player to move has a drop that wins."""
    columns = range(state.game.layout.columns)
    return any(apply(state, Drop(column)).state.lines for column in columns)


def _fill_except(scope: Scope, spaces_left: dict[int, int], rng: Random) -> Walk | None:
    """Fill the grid, except for `spaces_left[column]` spaces at the top of the given columns."""
    walk = Walk(scope, scope.usual)
    layout = walk.game.layout
    wanted = {}
    for column, spaces in spaces_left.items():
        for row in range(max(0, layout.rows - spaces), layout.rows):
            wanted[layout.index((column, row))] = NOBODY
    goal = crowded_goal(walk.state, Goal(wanted), crowd=1)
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
        yield _fill_except(scope, {column: spaces}, rng)


def one_column_full(scope: Scope, other_discs: int, rng: Random) -> Iterator[Walk | None]:
    """Yield, for each column, a grid with that column full and `other_discs` elsewhere.

    Whichever column the bot prefers, it is full in one of these grids.
    """
    layout = Walk(scope, scope.usual).game.layout
    for column in range(layout.columns):
        walk = Walk(scope, scope.usual)
        elsewhere = [other for other in range(layout.columns) if other != column]
        drops = [column] * layout.rows + rng.sample(elsewhere, min(other_discs, len(elsewhere)))
        is_built = all(walk.play(Drop(drop)) for drop in drops)
        yield walk if is_built and not walk.state.result else None


def crowded_positions(scope: Scope, count: int, rng: Random) -> Iterator[Walk | None]:
    """Yield late positions, which are often won or lost whatever the bot does."""
    layout = Walk(scope, scope.usual).game.layout
    for _ in range(count):
        columns = rng.sample(range(layout.columns), rng.randint(1, layout.columns))
        yield _fill_other_columns(scope, columns, rng)


def _quiet_positions(scope: Scope, count: int, rng: Random) -> Iterator[Walk]:
    """Yield easy positions, with two columns in three full, where nobody can win at once."""
    layout = Walk(scope, scope.usual).game.layout
    for _ in range(count):
        for _ in range(_ATTEMPTS):
            columns = rng.sample(range(layout.columns), max(1, layout.columns // 3))
            walk = _fill_other_columns(scope, columns, rng)
            if walk and not any(can_win(replace(walk.state, turn=turn)) for turn in PLAYERS):
                yield walk
                break


def _fill_other_columns(scope: Scope, columns: Collection[int], rng: Random) -> Walk | None:
    rows = Walk(scope, scope.usual).game.layout.rows
    return _fill_except(scope, {column: rng.randint(1, rows) for column in columns}, rng)


class OwnGame(Struct, frozen=True):
    """An own game is one in which a bot chose all the moves of one side."""

    walk: Walk
    answers: dict[Moves, Answer]
    forfeit: Answer | None = None
    """This is the last answer, if it lost the game by being illegal, a crash or a timeout."""


def play_own_game(arena: Arena, scope: Scope, number: int, rng: Random) -> OwnGame:
    """Play a game. The bot starts if `number` is even, and meets a swap if it is 0, 4, 8…"""
    game = _play_once(arena, scope, number, rng)
    should_retry = is_hang(game.forfeit) and arena.has_short_timeout
    return _play_once(arena, scope, number, rng) if should_retry else game


def _play_once(arena: Arena, scope: Scope, number: int, rng: Random) -> OwnGame:
    walk = Walk(scope, scope.usual)
    answers: dict[Moves, Answer] = {}
    with closing(Seat(arena, any_position=False)) as seat:
        while not walk.state.result:
            moves = moves_of(walk.actions)
            if len(moves) % 2 != number % 2:
                has_swapped = number % 4 == 0 and walk.play(Swap())
                if not has_swapped:
                    walk.play(_prolonging_move(walk.state, moves, rng))
                continue
            walk.play(Suggest())
            answer = seat.ask(moves)
            assert answer is not None, "this is the bot's own game"
            answers[moves] = answer
            if isinstance(answer, str | EngineError) or not walk.play(answer):
                return OwnGame(walk, answers, answer)
    return OwnGame(walk, answers)


def _prolonging_move(state: State, moves: Moves, rng: Random) -> Action:
    """Choose a move that neither wins nor loses, and that fills the columns the bot prefers."""
    layout = state.game.layout

    def score(drop: Drop) -> tuple[bool, bool, float]:
        after = apply(state, drop).state
        is_safe = bool(after.result) or not can_win(after)
        height = layout.rows - state.control[drop.column :: layout.columns].count(NOBODY)
        follows_bot = moves[-1:] == (drop,)
        preference = height + 2 * follows_bot + 2 * rng.random()
        return not after.lines, is_safe, preference

    return max((move for move in legal_actions(state) if isinstance(move, Drop)), key=score)


def can_join_midway(arena: Arena, scope: Scope, hangs: dict[Moves, EngineError]) -> bool | None:
    """Say whether a bot may be put into a game midway, or return None if a bug hides the answer.

    Any position in which it hung, and which an arena could give it, is added to `hangs`.
    """
    first = arena.ask_afresh((), midway=False, retry_timeout=True)
    if is_hang(first):
        hangs[()] = first
    if first not in legal_actions(arena.opening):
        return None
    if _reads_the_board(arena, scope):
        return True
    for number in range(_PROBE_GAMES):
        game = play_own_game(arena, scope, number, Random(number))
        if is_hang(game.forfeit):
            hangs[moves_of(game.walk.actions)] = game.forfeit
        if game.forfeit is not None:
            return True if _is_best_shown_midway(arena, game) else None
    return False


def _reads_the_board(arena: Arena, scope: Scope) -> bool:
    slips = 0
    for walk in _quiet_positions(scope, _PROBE_POSITIONS, Random(0)):
        answer = arena.ask_afresh(tuple(walk.actions), midway=True)
        slips += answer not in legal_actions(walk.state)
        if slips > _MAX_SLIPS or is_hang(answer):  # More hangs would take minutes.
            return False
    return True


def _is_best_shown_midway(arena: Arena, game: OwnGame) -> bool:
    """Say whether a bot dropped into a full column, and set positions would show that better.

    They would if it answers the same without the game's history, or does not repeat its own game.
    """
    columns = range(arena.opening.game.layout.columns)
    if not isinstance(game.forfeit, Drop) or game.forfeit.column not in columns:
        return False
    answers = game.answers.items()
    if all(arena.ask_afresh(moves, midway=True) == answer for moves, answer in answers):
        return True
    return arena.ask_afresh(moves_of(game.walk.actions), midway=False) is None
