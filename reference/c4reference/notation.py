"""This module reads and writes actions as people type them. A column is a letter.

d d e, undo                       drops need no comma between them; other actions do
red d    d3    (-1)               a drop with its player, with its row, and off the grid
pop d    place c4 flip c    swap  claim_draw  open_release  lock_release  next_round
power KIND d                      a Power Checker, dropped into a grid
load 7/7/7/7/3Y3/3R3 red          rows from the top, a number for empty spaces; then the turn
redo  suggest  copy  another  switch
red top:b2    yellow/1 miss       a plain checker; teammate 1 misses with one
red KIND top:loose                a checker of another kind, on the tray but in no space
red choose b3    red choose side_to_side    red settle top:a1    red call    red call top:b2
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from typing import get_args

from c4reference import actions
from c4reference.actions import AXES, Action, Drop
from c4reference.errors import InputError
from c4reference.mechanics.action import Operation
from c4reference.names import ACTIONS_HINT, PLAIN_CHECKER, PLAYERS, Player, Space
from c4reference.names import column_name as column_name
from c4reference.names import parse_column as parse_column
from c4reference.names import parse_space as parse_space
from c4reference.names import space_name as space_name

_ACTIONS_WITHOUT_ARGUMENTS: dict[str, Action] = {
    kind.type: kind()
    for kind in get_args(Action)
    if issubclass(kind, Operation) and not kind.__struct_fields__
}
"""These actions are written as their type alone."""


def write_actions(actions: Iterable[Action]) -> str:
    """Write actions on one line. Drops that name no player need no comma between them."""
    parts = []
    for are_bare, run in groupby(actions, key=_is_bare_drop):
        separator = " " if are_bare else ", "
        parts.append(separator.join(map(write_action, run)))
    return ", ".join(parts)


def _is_bare_drop(action: Action) -> bool:
    return isinstance(action, Drop) and not action.player


def write_action(action: Action) -> str:
    player: str | None = action.player
    words: list[str | None]
    match action:
        case Drop(column, _, row):
            words = [column_name(column) if row is None else space_name((column, row))]
        case actions.DropPower(checker, column):
            words = ["power", checker, column_name(column)]
        case actions.Pop(column):
            words = ["pop", column_name(column)]
        case actions.Place(space, flip):
            flipped = [] if flip is None else ["flip", column_name(flip)]
            words = ["place", space_name(space), *flipped]
        case actions.Launch(_, checker, tray, space, teammate):
            player = player if teammate is None else f"{player}/{teammate}"
            words = [_kind_word(checker), _landing_word(tray, space)]
        case actions.Settle(_, checker, tray, space):
            words = ["settle", _kind_word(checker), _landing_word(tray, space)]
        case actions.Choose(_, axis, chosen):
            words = ["choose", axis, space_name(chosen) if chosen else None]
        case actions.Call(_, in_air):
            words = ["call", _landing_word(in_air.tray, in_air.space) if in_air else None]
        case actions.Load(board, turn):
            rows = re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(board))  # ...R... -> 3R3
            words = ["load", rows, turn]
        case _:
            words = [action.type]
    return " ".join(word for word in (player, *words) if word)


def _kind_word(checker: str) -> str | None:
    """Return the word for a kind of checker. The plain kind is not written."""
    return None if checker == PLAIN_CHECKER else checker


def _landing_word(tray: str | None, space: Space | None) -> str:
    if tray is None:
        return "miss"
    return f"{tray}:{space_name(space) if space else 'loose'}"


def parse_actions(text: str) -> tuple[Action, ...]:
    """Parse actions. Text that is malformed raises InputError; an illegal move does not."""
    parsed: list[Action] = []
    for item in re.split(r"[,\n]", text.lower()):
        if words := item.split():
            parsed += _parse_item(words)
    return tuple(parsed)


def _parse_item(words: list[str]) -> list[Action]:
    """Parse the words between two commas: one action, or a run of drops."""
    if len(words) == 1 and words[0] in _ACTIONS_WITHOUT_ARGUMENTS:
        return [_ACTIONS_WITHOUT_ARGUMENTS[words[0]]]
    if words[0] == actions.Load.type:
        return [_parse_load(words)]
    who = re.fullmatch(r"(red|yellow)(?:/([0-9]{1,9}))?", words[0])  # "red" or "red/1"
    if who is None:
        action = _parse_grid_move(None, words)
        return [action] if action else [_parse_drop(None, word) for word in words]
    player = PLAYERS[who[1] == "yellow"]
    teammate = None if who[2] is None else int(who[2])
    action = _parse_grid_move(player, words[1:]) or _parse_tray_move(player, teammate, words[1:])
    if action is None and len(words) == 2:
        action = _parse_drop(player, words[1])
    if action is None:
        raise InputError(f"{' '.join(words)[:60]!r} is not an action", ACTIONS_HINT)
    return [action]


def _parse_load(words: list[str]) -> actions.Load:
    row = r"(?:[ry.]|[1-9][0-9]?(?![0-9]))+"  # Such as "7", "3y3" or "..ry...".
    found = re.fullmatch(rf"load ({row}(?:/{row})*) (red|yellow)", " ".join(words))
    if found is None:
        hint = "Give the rows from the top, then the turn: 'load 7/7/7/7/3Y3/3R3 red'."
        raise InputError(f"{' '.join(words)[:60]!r} is not a position to load", hint)
    rows = re.sub("[0-9]+", lambda gap: "." * int(gap[0]), found[1].upper())
    return actions.Load(tuple(rows.split("/")), PLAYERS[found[2] == "yellow"])


@lru_cache(maxsize=1024)  # A file of records may hold millions of drops, but few distinct ones.
def _parse_drop(player: Player | None, word: str) -> Drop:
    if word.isdigit():
        raise InputError(f"{word[:40]!r} is not a column", "Write a letter for each: 'd d e'.")
    if word[-1].isdigit() or ";" in word:
        column, row = parse_space(word)
        return Drop(column, player, row)
    return Drop(parse_column(word), player)


def _parse_grid_move(player: Player | None, words: list[str]) -> Action | None:
    match words:
        case ["power", kind, column]:
            return actions.DropPower(kind, parse_column(column), player)
        case ["pop", column]:
            return actions.Pop(parse_column(column), player)
        case ["place", space]:
            return actions.Place(parse_space(space), None, player)
        case ["place", space, "flip", column]:
            return actions.Place(parse_space(space), parse_column(column), player)
        case ["swap"]:
            return actions.Swap(player)
        case ["claim_draw"]:
            return actions.ClaimDraw(player)
    return None


def _parse_tray_move(player: Player, teammate: int | None, words: list[str]) -> Action | None:
    match words:
        case ["choose", choice]:
            for axis in AXES:
                if axis == choice:
                    return actions.Choose(player, axis)
            return actions.Choose(player, space=parse_space(choice))
        case ["call"]:
            return actions.Call(player)
        case ["call", landing]:
            return actions.Call(player, actions.InAir(*_parse_landing(landing)))
        case ["settle", *kind, landing] if len(kind) < 2:
            tray, space = _parse_landing(landing)
            if tray and space:
                return actions.Settle(player, "".join(kind) or PLAIN_CHECKER, tray, space)
        case [*kind, landing] if len(kind) < 2 and (landing == "miss" or ":" in landing):
            tray, space = _parse_landing(landing)
            return actions.Launch(player, "".join(kind) or PLAIN_CHECKER, tray, space, teammate)
    return None


def _parse_landing(word: str) -> tuple[str | None, Space | None]:
    if word == "miss":
        return None, None
    tray, _, space = word.partition(":")
    return tray, None if space == "loose" else parse_space(space)
