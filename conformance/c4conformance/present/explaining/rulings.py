"""Find which of our rulings decided a game, by playing it again under each other reading."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from c4conformance.case import Trace
from c4conformance.present.drawing.board import spot_of
from c4reference.edition import Edition, Option, Rule, Value
from c4reference.model import Outcome
from c4reference.protocol.fields import view

_NOT_COMPARED = {"board", "trays", "control", "legal", "supply"}
"""These fields vary with the board's size or the supply, even when the play is the same."""


def ruled_options(edition: Edition) -> Iterator[tuple[Option, Rule]]:
    """Yield each option that stands for a ruling of ours, with the rule to cite for it."""
    for option in edition.options.values():
        if option.name in edition.options_for("turns", "first"):
            continue  # Who started is a fact of the game, whoever chose the default.
        rules = [rule for rule in edition.rules.values() if option.name in rule.options]
        ours = [rule for rule in rules if rule.standing == "ruling"]
        if ours:
            yield option, ours[0]
        elif rules and option.ruling:
            yield option, rules[0]


def other_readings(
    step: int, played: Value, trace: Trace, replays: Mapping[Value, Trace]
) -> list[list[Value]]:
    """Group an option's other values by their effect on a step. Return [] if none changes it.

    `trace` is the game under the value `played`, and `replays` has it under each other value.
    A value counts only if its replay agrees with `trace` just before the step.
    """
    is_numeric = type(played) is int
    differing, same = [], []
    for value, replay in replays.items():
        if step and not agree(trace[step - 1], replay[step - 1]):
            continue
        if agree(trace[step], replay[step]):
            same.append(value)
        elif not (is_numeric and int(value) < int(played) and first_refused(trace, replay)):
            # Skip a smaller board or supply that just cannot hold this game: it settles no dispute.
            differing.append(value)
    if not differing:
        return []

    groups = defaultdict(list)
    for value in differing if is_numeric else differing + same:
        replay = replays[value]
        effect = (_summary(replay[step]), _summary(replay[-1]), [outcome.ok for outcome in replay])
        groups[repr(effect)].append(value)
    return list(groups.values())


def first_refused(trace: Trace, replay: Trace, after: int = 0) -> int | None:
    """Return the number of the first move that the game accepts and the replay refuses."""
    for number in range(after + 1, len(trace)):
        if trace[number].ok and not replay[number].ok:
            return number
    return None


def agree(first: Outcome, second: Outcome) -> bool:
    """Tell whether two outcomes match. An option may add a field, so only shared fields count."""
    first_state, second_state = first.state, second.state
    if first.ok != second.ok:
        return False
    if first_state.game.layout is second_state.game.layout:
        if (first_state.stacks, first_state.control) != (second_state.stacks, second_state.control):
            return False
    elif _pieces(first) != _pieces(second):
        return False
    names = list((first_state.game.fields & second_state.game.fields) - _NOT_COMPARED)
    return view(first_state, names) == view(second_state, names)


def _summary(outcome: Outcome) -> object:
    """Reduce an outcome to what `agree` compares."""
    names = sorted(outcome.state.game.fields - _NOT_COMPARED)
    return outcome.ok, _pieces(outcome), view(outcome.state, names)


def _pieces(outcome: Outcome) -> list[object]:
    state = outcome.state
    pieces: list[object] = []
    for index, stack in enumerate(state.stacks):
        if stack:
            pieces.append((spot_of(state.game, index), stack, state.control[index]))
    return pieces
