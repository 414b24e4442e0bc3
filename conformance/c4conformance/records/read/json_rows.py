"""Read JSON of any shape as the rows of a table, so that one reader serves for both."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from c4conformance.records.record import Row
from c4conformance.store.boards import cells_of
from c4conformance.store.fixtures.stored import TABLE_FORMAT
from c4conformance.store.json_text import JsonText, json_documents
from c4conformance.store.source import TextFile
from c4reference.errors import InputError

MOVES_FIELDS = (
    *("movelist", "movesequence", "movestring", "movehistory", "movesplayed", "sequence"),
    *("history", "moves", "actions", "digits", "pos", "position", "link", "url", "move", "game"),
)
"""These names may hold a whole game, the likeliest first: beside `sequence`, `moves` is a count."""
BOARD_FIELDS = ("board", "finalboard", "boardstate", "state", "grid", "observation", "position")
KEY = "key"
"""This field holds the JSON key under which a game or a board stands."""

_COMMENT = re.compile(r"^[ \t]*+(#|//|```).*", re.MULTILINE)
_START = re.compile(r'\s*(\{\s*("|\}|$)|\[\s*[\[{"]|\[\s*\]?\s*$)')  # Not `[4, 4]`.
_JSON_LINES = re.compile(r"\s*(\{.*\}\s*\n\s*\{|\[.*\]\s*\n\s*\[)")


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """Normalise a field's name, so that `meta.Move_Time (s)` becomes `movetime`."""
    return re.sub(r"\(.*|^.*\.(?=[a-z])|[\W_]", "", name.lower())


def is_json(head: str) -> bool:
    """Tell whether a file that starts with this text is JSON."""
    return bool(_START.match(_COMMENT.sub("", head)))


def _is_json_lines(source: TextFile) -> bool:
    return bool(_JSON_LINES.match(_COMMENT.sub("", source.head())))


def documents(source: TextFile) -> Iterator[JsonText]:
    """Yield the file's top-level values. JSON Lines is read line by line, so it may be any size."""
    if not _is_json_lines(source):
        yield from json_documents(_COMMENT.sub("", source.whole()).encode())
        return
    for number, line in source.lines():
        if not _COMMENT.match(line):
            yield from json_documents(line.encode(), number)


def json_rows(source: TextFile, size: int) -> Iterator[Row]:
    """Yield the file's rows. `size` is the number of cells in a board."""
    is_json_lines = _is_json_lines(source)
    for document in documents(source):
        if document.is_list and not is_json_lines:
            yield from _rows_of_list(document, size, {})
        else:
            yield from _rows(document, size, {}, None)


def _rows_of_list(text: JsonText, size: int, outer: dict[str, Any]) -> Iterator[Row]:
    """Yield the rows of one list. They share a group, since they may be the moves of one game."""
    group = object()
    for item in text.items():
        yield from _rows(item, size, outer, group)


def _rows(text: JsonText, size: int, outer: dict[str, Any], group: object) -> Iterator[Row]:
    """Yield the rows in one value. `outer` has the fields of the objects that hold it."""
    value = text.value()
    if isinstance(value, dict) and value.get("format") == TABLE_FORMAT:
        value.pop("dialect", None)  # Its keys would read as a game.
    if isinstance(value, dict) and _inner_keys(value, size):
        yield from _rows_of_object(text, value, size, outer)
    elif isinstance(value, dict):
        yield Row(text.line, _merged(outer, _flatten(value)), group)
    elif cells_of(value, size):
        yield Row(text.line, _merged(outer, {"board": value}), group)
    elif fields := _list_as_fields(value, size):
        yield Row(text.line, _merged(outer, fields), group)
    elif _holds_rows(value, size):
        yield from _rows_of_list(text, size, outer)
    elif value and isinstance(value, list | str):
        yield Row(text.line, _merged(outer, {"moves": value}))
    else:
        hint = 'Write a game as in {"moves": [3, 3, 4]}, or a board as in {"board": [0, ...]}.'
        raise InputError("this JSON holds no game and no board", hint, line=text.line)


def _rows_of_object(
    text: JsonText, value: dict[str, Any], size: int, outer: dict[str, Any]
) -> Iterator[Row]:
    """Yield the rows under an object's keys, each with the object's other fields."""
    inner = _inner_keys(value, size)
    own = _flatten({key: item for key, item in value.items() if key not in inner})
    for key, member in text.members():
        if key not in inner:
            continue
        if cells_of(key, size):
            yield Row(
                member.line, _merged(outer | own, _flatten({"board": key, "value": value[key]}))
            )
            continue
        fields = _merged(outer, own)
        if len(inner) > 1 or not own:  # The key may then name the game, or its winner.
            fields[KEY] = f"{outer.get(KEY, '')} {key}"
        yield from _rows(member, size, fields, None)


def _inner_keys(value: dict[str, Any], size: int) -> set[str]:
    """Return the keys that lead to further rows. An object that has none is a row itself."""
    if _has_game_or_board(value, size):
        of_moves = (key for key in value if key_of(key) in MOVES_FIELDS)
        return {key for key in of_moves if _holds_rows(value[key], size)}
    return {key for key in value if cells_of(key, size) or _holds_rows(value[key], size)}


def _has_game_or_board(value: dict[str, Any], size: int) -> bool:
    for key, item in value.items():
        if key_of(key) in BOARD_FIELDS:
            if cells_of(item, size):
                return True
        elif key_of(key) in MOVES_FIELDS and item and isinstance(item, list | str):
            return True
    return False


def _holds_rows(value: Any, size: int) -> bool:
    if isinstance(value, dict):
        return _has_game_or_board(value, size) or bool(_inner_keys(value, size))
    if not isinstance(value, list) or not value or cells_of(value, size):
        return False
    return isinstance(value[0], dict | list) or bool(cells_of(value[0], size))


def _list_as_fields(value: Any, size: int) -> dict[str, Any] | None:
    """Name the items of a list that is one row: a board and its values, or a player and a move."""
    match value:
        case [_, _, *_] if len(value) < 9 and sum(bool(cells_of(x, size)) for x in value) == 1:
            pass
        case [str(player), int(column)] | [int(column), str(player)]:
            return {"player": player, "move": column}
        case [int(), int()] | [int(), int(), int()]:
            pass  # Only a dialect can say which number is which.
        case _:
            return None
    return {str(position): item for position, item in enumerate(value, 1)}


def _flatten(value: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """Flatten nested objects into fields such as `meta.winner`."""
    flat: dict[str, Any] = {}
    for key, item in value.items():
        if isinstance(item, list) and [type(part) for part in item] == [dict, dict]:
            item = {"1": item[0], "2": item[1]}  # These are the two players.
        if isinstance(item, dict):
            flat |= _flatten(item, f"{prefix}{key}.")
        else:
            flat[prefix + key] = item
    return flat


def _merged(outer: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """Add the outer fields to a row. No field hides another, since either may say who won."""
    merged = dict(own)
    for key, item in outer.items():
        merged[f"outer.{key}" if key in own else key] = item
    return merged
