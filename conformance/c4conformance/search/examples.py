"""The examples in an edition's YAML serve as cases, as seeds of more, and as tests of the rules."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from random import Random
from typing import Any

from c4conformance.case import Case, Trace, by_opponent, mirrored, play, with_teammate
from c4conformance.present.drawing.board import line_name
from c4conformance.scope import Scope, Script, Walk
from c4conformance.search.explorer import rare_moves
from c4conformance.search.options import any_options
from c4conformance.search.patterns import shuffled
from c4conformance.search.steering import Probes
from c4reference.edition import Edition, Example, Options, Rule
from c4reference.errors import InputError
from c4reference.game import start
from c4reference.mechanics.lines import find_lines
from c4reference.model import OWNER, State
from c4reference.notation import column_name, parse_space
from c4reference.protocol.fields import BOARD, FIELDS


def example_case(edition: Edition, example: Example, options: Options | None = None) -> Case:
    """Return the example as a case, under its own options but for any that are given."""
    own = {name: value for name, value in example.options.items() if name in edition.options}
    return Case(edition, edition.complete({**own, **(options or {})}), example.actions, example.id)


@lru_cache(maxsize=4096)
def examples_of(edition: Edition, rule: Rule) -> tuple[Example, ...]:
    """Return a rule's examples, without inherited ones that no longer hold in this edition."""
    return tuple(
        example
        for example in rule.examples
        if example.home == edition.name or not example_mismatches(edition, example)
    )


def all_examples(edition: Edition) -> Iterator[tuple[Rule, Example]]:
    """Yield every example of the edition, with its rule."""
    for rule in edition.rules.values():
        for example in examples_of(edition, rule):
            yield rule, example


def varied_examples(
    scope: Scope, examples: Iterable[Script], probes: Probes, rng: Random
) -> Iterator[Walk]:
    """Yield the examples without end: under other options, mirrored, and with other endings.

    Every rule has examples that reach its events, so a new mechanic gets these games for nothing.
    """
    played = [script for script in examples if script.case.actions]
    while played:
        for script in shuffled(played, rng):
            case = _vary(scope, script, rng)
            walk = Walk(scope, case.options)
            omitted = rng.choice((0, 0, 0, 1, 2))
            for action in case.actions[: len(case.actions) - omitted]:
                walk.send(with_teammate(walk.state, action))
            rare_moves(walk, rng, omitted)
            probes.provoke(walk, rng)
            rare_moves(walk, rng, rng.choice((0, 1, 2)))
            yield walk


def _vary(scope: Scope, script: Script, rng: Random) -> Case:
    """Change the options that are not numbers, and perhaps mirror the moves."""
    case, state = script.case, script.trace[0].state
    options = dict(case.options)
    for name, value in any_options(scope, rng).items():
        is_needed = case.options[name] != scope.usual[name] and rng.random() < 0.8
        if type(value) is not int and not is_needed:
            options[name] = value
    actions = case.actions
    if start(scope.edition, **options).starter != state.starter:
        actions = tuple(map(by_opponent, actions))
    if rng.random() < 0.5:
        actions = tuple(mirrored(action, state.game.layout.columns) for action in actions)
    return Case(scope.edition, options, actions)


def example_mismatches(
    edition: Edition, example: Example, options: Options | None = None
) -> list[str]:
    """Say, in sentences, where the reference departs from what the example expects."""
    try:
        return _mismatches(example, play(example_case(edition, example, options)))
    except InputError as error:
        return [error.cause]


def _mismatches(example: Example, trace: Trace) -> list[str]:
    expect = dict(example.expect)
    code = expect.pop("refused", None)
    refused = set(example.refused)
    if code is not None:
        refused.add(len(example.actions) - 1)
    for number, outcome in enumerate(trace[1:]):
        if outcome.ok == (number in refused):
            verdict = "accepted" if outcome.ok else f"refused with {outcome.errors[0]}"
            return [f"action {number + 1} is {verdict}"]
    if code is not None and code not in trace[-1].errors:
        return [f"the last action is refused with {list(trace[-1].errors)}, not {code}"]
    sentences = []
    for key, wanted in expect.items():
        found = _read_actual(trace[-1].state, key, wanted)
        if found != wanted:
            sentences.append(f"{key} is {found}, not {wanted}")
    return sentences


def _read_actual(state: State, key: str, wanted: Any) -> Any:
    """Read the state's value for one key of an example's `expect`, in the same form as `wanted`."""
    match key:
        case "board":
            rows: list[str] = BOARD.read(state)
            while len(rows) > len(wanted) and not rows[0].strip("."):
                del rows[0]
            return rows
        case "spaces":
            return {name: state.stacks[index_of(state, name)] for name in wanted}
        case "control":
            return {at: OWNER.get(state.control[index_of(state, at)], "none") for at in wanted}
        case "lines" | "loose":
            if key == "lines":
                names = [line_name(state.game, line) for line in find_lines(state)]
            else:
                names = [f"{loose.player} {loose.checker} {loose.tray}" for loose in state.loose]
            return wanted if sorted(names) == sorted(wanted) else names  # Any order will do.
        case "pieces":
            return sum(map(len, state.stacks))
        case "legal":
            return [column_name(column) for column in FIELDS[key].read(state)]
    return _restrict(FIELDS[key].read(state), wanted)


def _restrict(value: Any, wanted: Any) -> Any:
    """Return the value with only the keys that `wanted` has, at every depth."""
    if isinstance(wanted, dict) and isinstance(value, dict):
        return {key: _restrict(value.get(key), wanted[key]) for key in wanted}
    return "none" if value is None else value


def index_of(state: State, name: str) -> int:
    """Return the index of a space that is written `b2` or `top:b2`."""
    layout = state.game.layout
    tray, _, written = name.rpartition(":")
    space = parse_space(written)
    if (tray or layout.surfaces[0]) not in layout.surfaces or not layout.holds(space):
        raise InputError(f"there is no space {name}")
    return layout.index(space, tray or None)
