"""This module has a bot play whole games, and finds out whether it can also join one midway.

No arena starts a bot midway. One that remembers its game, and never reads the board, goes wrong
there through no bug of its own.
"""

from contextlib import closing
from random import Random

from msgspec import Struct

from c4conformance.scope import Scope, Walk
from c4conformance.subjects.drivers.bots import positions
from c4conformance.subjects.drivers.bots.arena import Answer, Arena, Moves, Seat, is_late, moves_of
from c4conformance.subjects.engines.connection import EngineError
from c4reference.actions import Action, Drop, Suggest, Swap
from c4reference.game import apply
from c4reference.legal import legal_actions
from c4reference.model import NOBODY, State

_PROBES, _MOST_SLIPS = 10, 2
"""A bot is probed in this many positions, and may slip in this many. One that is blind to the board
picks a full column two times in three, so it passes three times in a thousand. One that sees the
board, but has a bug, seldom slips more often."""
_OWN_GAMES = 4
"""This many games are probed, since a bot that picks at random can get through one or two."""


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
        is_safe = bool(after.result) or not positions.can_win(after)
        height = layout.rows - state.control[drop.column :: layout.columns].count(NOBODY)
        liking = height + 2 * (moves[-1:] == (drop,)) + 2 * rng.random()
        return not after.lines, is_safe, liking

    return max((move for move in legal_actions(state) if isinstance(move, Drop)), key=merit)


def can_join(arena: Arena, scope: Scope, hangs: dict[Moves, EngineError]) -> bool | None:
    """Say whether a bot may be put into a game midway. None means that a bug keeps us from telling.

    Any position in which it hung, and which an arena could give it, is added to `hangs`.
    """
    first = arena.ask_afresh((), midway=False, patiently=True)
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
    for walk in positions.calm_crowds(scope, _PROBES, Random(0)):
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
