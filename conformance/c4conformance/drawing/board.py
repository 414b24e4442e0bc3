"""A state's board, read leniently: it may come from an engine that has it wrong."""

from typing import Any, TypeAlias

from c4conformance.text import printable, shown

Spot: TypeAlias = tuple[str, int, int]
"""Surface, column and row."""
Surfaces: TypeAlias = dict[str, list[list[str]]]
"""For each surface, its stacks row by row from the bottom or front."""

GRID = "grid"
_MOST = 40


def surfaces_of(state: Any) -> Surfaces:
    """The surfaces of a state; none if it has nothing that can be drawn."""
    if not isinstance(state, dict):
        return {}
    found = state["trays"] if isinstance(state.get("trays"), dict) else {GRID: state.get("board")}
    return {
        printable(name, 20): [_row(row) for row in reversed(rows[:_MOST])]
        for name, rows in list(found.items())[:4]
        if isinstance(rows, list) and rows
    }


def _row(row: Any) -> list[str]:
    spaces = list(row[:_MOST]) if isinstance(row, str | list) else [row]
    return [
        "" if one == "." else printable(one, 90) if isinstance(one, str) else shown(one, 6)
        for one in spaces
    ]


def spots(surfaces: Surfaces) -> dict[Spot, str]:
    return {
        (name, column, row): stack
        for name, rows in surfaces.items()
        for row, stacks in enumerate(rows)
        for column, stack in enumerate(stacks)
    }


def differences(one: Surfaces, other: Surfaces) -> set[Spot]:
    """The spaces whose pieces differ or, if none do, whose order of pieces does."""
    mine, theirs = spots(one), spots(other)
    unlike = {spot for spot in mine.keys() | theirs.keys() if mine.get(spot) != theirs.get(spot)}
    counted = {s for s in unlike if sorted(mine.get(s, "?")) != sorted(theirs.get(s, "?"))}
    return counted or unlike
