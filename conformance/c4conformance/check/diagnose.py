"""Faults that lie outside the rules: a board written wrongly, or an undeclared option value."""

import json
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

import msgspec
from msgspec.structs import replace

from c4conformance.case import play
from c4conformance.check import judge
from c4conformance.check.bench import Bench
from c4conformance.check.finding import Finding
from c4conformance.engines.connection import EngineError
from c4conformance.generators.plan import Plan
from c4conformance.properties.moment import surfaces
from c4conformance.scope import Scope, Script
from c4reference.edition import Value, spell
from c4reference.wire import view

Rows = list[list[str]]

_COLOURS = str.maketrans("RY", "YR")
_SLIPS: dict[str, Callable[[Rows], Rows]] = {
    "upside down: write the top (or back) row first": lambda rows: rows[::-1],
    "mirrored: column 0 is on the left": lambda rows: [row[::-1] for row in rows],
    "turned right round: the top (or back) row comes first, from the left": lambda rows: [
        row[::-1] for row in rows[::-1]
    ],
    "colour-swapped: R is red, whoever is to move": lambda rows: [
        [stack.translate(_COLOURS) for stack in row] for row in rows
    ],
    "written column by column, from the bottom: write it row by row, from the top": lambda rows: [
        list(column) for column in zip(*rows[::-1], strict=True)
    ],
    "written column by column: write it row by row, from the top": lambda rows: [
        list(column) for column in zip(*rows, strict=True)
    ],
}


def slip(bench: Bench, scope: Scope) -> str | None:
    """How every board is miswritten, if that alone accounts for the boards that differ."""
    scripts = islice(Plan(replace(scope, level="play"), "quick", 0, hypothesis=False), 12)
    pairs = [pair for script in scripts for pair in _boards(bench, script)]
    wrong = [(expected, actual) for expected, actual in pairs if expected != actual]
    if len(wrong) <= len(pairs) / 3:
        return None
    fitting = {
        words: sum(list(map(change, expected)) == actual for expected, actual in pairs)
        for words, change in _SLIPS.items()
    }
    fitting["written with its trays exchanged"] = sum(one[::-1] == other for one, other in pairs)
    # Nine in ten, since the engine may have a true bug as well.
    return next((words for words, count in fitting.items() if count >= 0.9 * len(pairs)), None)


def _boards(bench: Bench, script: Script) -> Iterator[tuple[list[Rows], list[Rows]]]:
    """The expected and the engine's board at each step, however much they differ."""
    try:
        replies = bench.player.exchange(script.case)
        for outcome, line in zip(script.trace, replies, strict=True):
            expected = surfaces(view(outcome.state))
            actual = surfaces(msgspec.json.decode(line)["state"])
            yield [_rows(one) for one in expected.values()], [_rows(actual[k]) for k in expected]
    except (EngineError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return


def _rows(rows: Any) -> Rows:
    return [[str(stack) for stack in row] for row in rows]


def other_value(
    bench: Bench, scope: Scope, findings: Sequence[Finding]
) -> tuple[str, Value] | None:
    """An option value under which these replies are right, and under which the engine plays on."""
    # Under other teams the actions themselves would be malformed.
    teams = scope.edition.options_for("turns", "teams")
    for name, option in scope.edition.options.items():
        for value in () if name in teams else option.values:
            is_other = all(finding.case.options[name] != value for finding in findings)
            fits = is_other and all(is_right_with(one, name, value) for one in findings)
            if fits and _plays_by(bench, scope, findings[0], name, value):
                return name, value
    return None


def is_right_with(finding: Finding, name: str, value: Value) -> bool:
    if finding.divergence.reply is None or finding.divergence.difference.aspect == "form":
        return False
    outcome = play(finding.case.with_options({name: value}))[-1]
    expected = judge.expectation(outcome, finding.fields)
    reply = msgspec.json.decode(finding.divergence.reply)
    return judge.compare(outcome.state.game.settings, finding.fields, expected, reply) is None


def _plays_by(bench: Bench, scope: Scope, finding: Finding, name: str, value: Value) -> bool:
    """Send the value that failed, but expect what the other value calls for."""
    sent = {name: finding.case.options[name]}
    # No row is named, as it might lie outside the grid that is sent.
    values, features = {**scope.values, name: (value,)}, scope.features - {"row"}
    supposed = replace(scope, values=values, features=features)
    for script in Plan(supposed, "quick", 0, hypothesis=False):
        (found,) = bench.again([Script(script.case.with_options(sent), script.trace)])
        # Only a bug of another kind, which neither value explains, is no evidence against.
        if found and (found.symptom == finding.symptom or is_right_with(found, name, sent[name])):
            return False
        if found and found.divergence.difference.aspect == "form":
            break
    return True


def declare_hint(scope: Scope, name: str, value: Value) -> str:
    declaration = json.dumps({name: [value]})[1:-1]
    if len(scope.values[name]) > 1:
        cause = f"The engine plays as if {name} were {spell(value)}, though another value is sent"
        return (
            f"{cause}. Honour the option, or declare only {name}: {spell(value)} ({declaration})."
        )
    return (
        f"The engine's replies are right under another value of an option. If that is meant, "
        f"declare {name}: {spell(value)} in its hello ({declaration})."
    )
