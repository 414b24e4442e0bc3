"""What a state says besides its board, in a few words a field."""

from typing import Any

from c4conformance.text import printable, shown
from c4reference.notation import column_name, space_name


def fact(name: str, value: Any) -> str:
    """A field's value as people would write it or, if it is out of form, as JSON."""
    try:
        return printable(_words(name, value), 160)
    except (TypeError, ValueError, LookupError, AttributeError):
        return shown(value, 160)


def _words(name: str, value: Any) -> str:
    if value is None or value == []:
        return "none"
    if name == "legal":
        return " ".join(column_name(_number(column)) for column in _items(value))
    if name == "winning_spaces":
        return " ".join(
            space_name((_number(column), _number(row))) for column, row in _items(value)
        )
    if name == "loose":
        return ", ".join(f"{one['player']} {one['checker']} on {one['tray']}" for one in value)
    if name == "supply":
        return "; ".join(f"{player} {_pairs(kinds)}" for player, kinds in value.items())
    if name in ("score", "removed", "launcher"):
        return ", ".join(f"{player} {_number(count)}" for player, count in value.items())
    if name == "control":
        return "; ".join(f"{tray} {'/'.join(rows)}" for tray, rows in value.items())
    return value if isinstance(value, str) and value.isidentifier() else shown(value, 160)


def _pairs(kinds: dict[str, Any]) -> str:
    return ", ".join(f"{_number(count)} {kind}" for kind, count in kinds.items())


def _items(value: Any) -> list[Any]:
    if not isinstance(value, list):
        raise TypeError(value)
    return value


def _number(value: Any) -> int:
    if type(value) is not int:
        raise TypeError(value)
    return value
