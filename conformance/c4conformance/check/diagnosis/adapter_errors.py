"""This module finds errors of the adapter, not the rules: a miswritten board, a misread move."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise
from typing import Any

import msgspec
from msgspec.structs import replace

from c4conformance.check.diagnosis.lab import Lab
from c4conformance.check.diagnosis.suspects import ORIENTATION_RULE, REPLY_RULE
from c4conformance.properties.observed import surfaces
from c4conformance.scope import Script
from c4conformance.search.plan import Plan
from c4conformance.subjects.engines.connection import EngineError
from c4reference.actions import Space
from c4reference.protocol.fields import view

Rows = list[list[str]]
BoardPair = tuple[list[Rows], list[Rows]]  # The expected surfaces of one step, and the engine's.

_MISREAD: dict[str, Callable[[Space], Space]] = {
    "counted from 1: the protocol counts from 0": lambda at: (at[0] + 1, at[1] + 1),
    "read as [row, column]: the column comes first": lambda at: (at[1], at[0]),
}
"""This maps each way to misread a move to the change of space that would make up for it."""


def adapter_error(lab: Lab) -> tuple[str, str] | None:
    """Find one error that accounts for all the wrong boards. Return its sentence and rule id."""
    plan = Plan(replace(lab.scope, level="play", features=frozenset()), "quick", 0)
    scripts = list(islice(plan, 0, 144, 12))  # Every twelfth, as the first few are too symmetric.
    games = [list(_boards(lab, script)) for script in scripts]
    pairs = [pair for game in games for pair in game]
    if sum(expected != actual for expected, actual in pairs) <= len(pairs) / 3:
        return None
    miswritten: dict[str, list[BoardPair]] = {}
    for expected, actual in pairs:
        ways = list(map(_ways_to_miswrite, expected))
        for words in ways[0]:
            miswritten.setdefault(words, []).append(([way[words] for way in ways], actual))
    exchanged = [(expected[::-1], actual) for expected, actual in pairs]
    for words, changed in (miswritten | {"written with its trays exchanged": exchanged}).items():
        if _mostly_agree(changed):
            return f"Every board is {words}.", ORIENTATION_RULE
    if _mostly_agree([(before[0], after[1]) for game in games for before, after in pairwise(game)]):
        return "Every board is one move behind: read the state after the action.", REPLY_RULE
    for words, move in _MISREAD.items():
        pairs = []
        for script in scripts:  # Send the corrected moves, and expect the original boards.
            moved = script.case.with_actions(action.mapped(move) for action in script.case.actions)
            pairs += _boards(lab, Script(moved, script.trace))
        if _mostly_agree(pairs):
            return f"Every move is {words}.", ORIENTATION_RULE
    return None


def _ways_to_miswrite(rows: Rows) -> dict[str, Rows]:
    mirrored = [row[::-1] for row in rows]
    columns = [list(column) for column in zip(*rows, strict=True)]
    upwards = [column[::-1] for column in columns]
    recoloured = []
    for row in rows:
        recoloured.append([stack.translate(str.maketrans("RY", "YR")) for stack in row])
    return {
        "upside down: write the top (or back) row first": rows[::-1],
        "mirrored: column 0 is on the left": mirrored,
        "turned right round: the top (or back) row comes first, from the left": mirrored[::-1],
        "colour-swapped: R is red, whoever is to move": recoloured,
        "written column by column, from the bottom: write it row by row, from the top": upwards,
        "written column by column: write it row by row, from the top": columns,
    }


def _mostly_agree(pairs: Sequence[BoardPair]) -> bool:
    """Say whether nine in ten pairs agree. The engine may have a true bug as well."""
    return sum(expected == actual for expected, actual in pairs) >= 0.9 * len(pairs) > 0


def _boards(lab: Lab, script: Script) -> Iterator[BoardPair]:
    """Yield the expected and the engine's board at each step, however much they differ."""
    try:
        replies = lab.pipeline.exchange(script.case)
        for outcome, line in zip(script.trace, replies, strict=True):
            expected = surfaces(view(outcome.state))
            actual = surfaces(msgspec.json.decode(line)["state"])
            yield list(map(_rows, expected.values())), [_rows(actual[name]) for name in expected]
    except (EngineError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return


def _rows(rows: Any) -> Rows:
    return [list(map(str, row)) for row in rows]
