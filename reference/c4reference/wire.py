"""A state as the protocol writes it."""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, TypeAlias

from c4reference.actions import PLAYERS
from c4reference.mechanics.pieces import has_pieces
from c4reference.model import NOBODY, State
from c4reference.settings import Settings

PROTOCOL_VERSION = 1

View: TypeAlias = dict[str, Any]


def required_fields(settings: Settings) -> tuple[str, ...]:
    board = "trays" if settings.moves.launch else "board"
    return (board, "score", "round_result", "result") if settings.has_rounds else (board, "result")


def optional_fields(settings: Settings) -> tuple[str, ...]:
    trays = settings.moves.launch
    present = {
        "turn": settings.turns.order == "alternate",
        "round": settings.has_rounds,
        "legal": settings.moves.drop,
        "winning_spaces": not trays,
        "release": settings.features.release,
        "pending": "choose" in settings.action_types,
        "control": trays,
        "supply": trays,
        "loose": trays,
        "removed": any(power.clears for power in settings.powers.values()),
        "launcher": trays,
    }
    return tuple(name for name, there in present.items() if there)


def all_fields(settings: Settings) -> tuple[str, ...]:
    return required_fields(settings) + optional_fields(settings)


def view(state: State, fields: Iterable[str] | None = None) -> View:
    """The state as plain JSON data: the given fields, or all that its edition has."""
    names = all_fields(state.game.settings) if fields is None else fields
    return {name: FIELDS[name](state) for name in names}


def view_after(before: State, seen: View, state: State) -> View:
    """As `view`, given the last step's. The large fields that a step left alone are shared."""
    same: tuple[str, ...] = ("board", "trays", "control") if state.stacks is before.stacks else ()
    if state.red.supply == before.red.supply and state.yellow.supply == before.yellow.supply:
        same = (*same, "supply")
    return {name: old if name in same else FIELDS[name](state) for name, old in seen.items()}


def _board(state: State) -> list[str]:
    control = state.control
    return [control[row] for row in state.game.layout.rows_as_seen[0]]


def _by_tray(state: State, spaces: Any) -> dict[str, list[Any]]:
    layout, cut = state.game.layout, spaces.__getitem__
    return {tray: [*map(cut, layout.rows_as_seen[n])] for n, tray in enumerate(layout.surfaces)}


def _legal(state: State) -> list[int]:
    if state.turn is None or state.release_open or not has_pieces(state, state.turn):
        return []
    return list(_free_columns(state.control[-state.game.layout.columns :]))


@lru_cache(maxsize=4096)
def _free_columns(top_row: str) -> tuple[int, ...]:
    return tuple(column for column, owner in enumerate(top_row) if owner == NOBODY)


def _winning_spaces(state: State) -> list[list[int]]:
    if not state.lines:
        return []
    spaces = {state.game.layout.space(index) for line in state.lines for index in line.spaces}
    return [list(space) for space in sorted(spaces)]


def _supply(state: State) -> dict[str, dict[str, float]]:
    if math.inf in state.red.supply:
        return {player: {} for player in PLAYERS}
    kinds = state.game.kinds
    return {
        "red": dict(zip(kinds, state.red.supply, strict=False)),
        "yellow": dict(zip(kinds, state.yellow.supply, strict=False)),
    }


def _loose(state: State) -> list[dict[str, str]]:
    return [{"tray": one.tray, "player": one.player, "checker": one.checker} for one in state.loose]


FIELDS: dict[str, Callable[[State], Any]] = {
    "board": _board,
    "trays": lambda state: _by_tray(state, list(state.stacks)),
    "control": lambda state: _by_tray(state, state.control),
    "result": lambda state: state.result,
    "round_result": lambda state: state.round_result,
    "score": lambda state: {"red": state.red.score, "yellow": state.yellow.score},
    "round": lambda state: state.round,
    "turn": lambda state: state.turn,
    "pending": lambda state: state.pending.checker if state.pending else None,
    "legal": _legal,
    "winning_spaces": _winning_spaces,
    "release": lambda state: "open" if state.release_open else "locked",
    "supply": _supply,
    "loose": _loose,
    "removed": lambda state: {"red": state.red.removed, "yellow": state.yellow.removed},
    "launcher": lambda state: {"red": state.red.launcher, "yellow": state.yellow.launcher},
}
