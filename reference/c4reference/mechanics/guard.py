"""Every reason to refuse an action. An engine may give any one that applies."""

from collections.abc import Callable, Iterator
from typing import Any

from c4reference.actions import (
    OPPONENT,
    Action,
    Call,
    Choose,
    ClaimDraw,
    Drop,
    Launch,
    LockRelease,
    NextRound,
    OpenRelease,
    Place,
    Player,
    Pop,
    Settle,
    Space,
    Undo,
)
from c4reference.mechanics.grid import free_row
from c4reference.mechanics.lines import lines_of
from c4reference.mechanics.pieces import has_pieces
from c4reference.mechanics.powers import touches
from c4reference.mechanics.turns import draw_by
from c4reference.model import LETTER, Loose, State


def faults(state: State, action: Action) -> tuple[str, ...]:
    """The error codes that the action earns, the most telling first; none if it is legal."""
    if action.type not in state.game.action_types:
        return ("illegal_action", *_ended(state))
    return tuple(_GUARDS[type(action)](state, action))


def forfeits(state: State, action: Action, code: str) -> bool:
    """Whether this fault, were it the only one, would lose the game."""
    penalty = getattr(state.game.settings.faults, code, None)
    return penalty == "forfeit" and isinstance(action, Drop) and state.round_result is None


def _ended(state: State) -> tuple[str, ...]:
    return ("game_over",) if state.result else ("round_over",) if state.round_result else ()


def _may_move(state: State, player: Player | None) -> tuple[str, ...]:
    if state.round_result:
        return _ended(state)
    codes = ("release_open",) if state.release_open else ()
    if player and state.turn and player != state.turn:
        return (*codes, "not_your_turn")
    return codes


def _drop(state: State, action: Drop) -> Iterator[str]:
    yield from _may_move(state, action.player)
    if state.turn and not has_pieces(state, state.turn):
        yield "no_such_checker"
    if not 0 <= action.column < state.game.layout.columns:
        yield "bad_column"
        return
    row = free_row(state, action.column)
    if row == state.game.layout.rows:
        yield "column_full"
    if action.row is not None and action.row != row:
        yield "unsupported_space" if action.row > row else "space_taken"


def _pop(state: State, action: Pop) -> Iterator[str]:
    yield from _may_move(state, action.player)
    # A move that names the wrong player may be judged as that player's or as the mover's.
    movers = {player for player in (state.turn, action.player) if player}
    if not 0 <= action.column < state.game.layout.columns:
        yield "bad_column"
    elif not state.turn or any(state.control[action.column] != LETTER[one] for one in movers):
        yield "not_your_disc"


def _place(state: State, action: Place) -> Iterator[str]:
    yield from _may_move(state, action.player)
    layout, flips = state.game.layout, state.game.settings.moves.flips
    if state.turn and not has_pieces(state, state.turn):
        yield "no_such_checker"
    if not layout.holds(action.space):
        yield "bad_space"
    elif state.stacks[layout.index(action.space)]:
        yield "space_taken"
    allowed = {"none": (), "played": (action.space[0],), "any": range(layout.columns)}[flips]
    if action.flip is not None and action.flip not in allowed:
        yield "bad_flip"


def _claim_draw(state: State, action: ClaimDraw) -> Iterator[str]:
    yield from _may_move(state, action.player)
    if state.round_result or not draw_by(state, "claim"):
        yield "no_draw_to_claim"


def _undo(state: State, action: Undo) -> Iterator[str]:
    if state.forfeited:
        yield "game_over"
    if not state.history:
        yield "nothing_to_undo"


def _open_release(state: State, action: OpenRelease) -> Iterator[str]:
    if state.history and not state.result:
        yield "game_in_progress"


def _lock_release(state: State, action: LockRelease) -> Iterator[str]:
    yield from ()


def _launch(state: State, action: Launch) -> Iterator[str]:
    yield from _may_move(state, action.player)
    if action.teammate not in (None, state.side(action.player).launcher):
        yield "wrong_teammate"
    if state.pending:
        yield "power_pending"
    yield from _flight(state, action.player, action.checker, action.tray, action.space)


def _flight(
    state: State, player: Player, checker: str, tray: str | None, space: Space | None
) -> Iterator[str]:
    if not state.left(player, checker):
        yield "no_such_checker"
    if (tray is not None or space is not None) and _off_tray(state, tray, space):
        yield "bad_space"


def _off_tray(state: State, tray: str | None, space: Space | None) -> bool:
    layout = state.game.layout
    return tray not in layout.surfaces or (space is not None and not layout.holds(space))


def _choose(state: State, action: Choose) -> Iterator[str]:
    yield from _may_move(state, action.player)
    game, pending = state.game, state.pending
    if pending and state.turn is None and action.player != pending.player:
        yield "not_your_turn"
    if action.space is not None and not game.layout.holds(action.space):
        yield "bad_space"
    if pending is None:
        yield "no_power_pending"
    elif game.settings.powers[pending.checker].clears == "axis":
        if action.axis is None or action.space is not None:
            yield "bad_choice"
    elif action.space is None or not touches(game, game.layout.space(pending.index), action.space):
        yield "bad_choice"


def _settle(state: State, action: Settle) -> Iterator[str]:
    yield from _ended(state)
    if state.pending:
        yield "power_pending"
    if Loose(action.tray, action.player, action.checker) not in state.loose:
        yield "no_loose_checker"
    if _off_tray(state, action.tray, action.space):
        yield "bad_space"


def _call(state: State, action: Call) -> Iterator[str]:
    yield from _ended(state)
    if state.pending:
        yield "power_pending"
    if not lines_of(state, action.player):
        yield "no_line"
    if flying := action.in_air:
        opponent = OPPONENT[action.player]
        yield from _flight(state, opponent, state.game.kinds[0], flying.tray, flying.space)


def _next_round(state: State, action: NextRound) -> Iterator[str]:
    if state.result:
        yield "game_over"
    elif not state.round_result:
        yield "round_not_over"


_GUARDS: dict[type, Callable[[State, Any], Iterator[str]]] = {
    Drop: _drop,
    Pop: _pop,
    Place: _place,
    ClaimDraw: _claim_draw,
    Undo: _undo,
    OpenRelease: _open_release,
    LockRelease: _lock_release,
    Launch: _launch,
    Choose: _choose,
    Settle: _settle,
    Call: _call,
    NextRound: _next_round,
}
