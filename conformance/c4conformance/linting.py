"""This module is `c4spec lint`. It checks an edition against its own examples and properties.

A doubt is a sign that a rule's text says one thing while the edition does another.
"""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from c4conformance.case import play
from c4conformance.check.running.second_judge import BrokenReferenceError, breaches
from c4conformance.properties.catalogue import TEXTS, rules_of
from c4conformance.scope import Scope, full_scope
from c4conformance.search.examples import example_case, example_mismatches, examples_of
from c4conformance.search.plan import Plan
from c4conformance.search.sharing import take_at_most
from c4conformance.text import counted, listed
from c4reference.actions import PLAYERS
from c4reference.edition import Edition, Example, Origin, Rule, spell
from c4reference.errors import InputError, suggest
from c4reference.game import start
from c4reference.model import State
from c4reference.spec.doubts import doubts, outdated
from c4reference.spec.inheritance import PROTOCOL
from c4reference.spec.loader import ROOT_BASE

_MAX_NAMED = 8
_PROPERTY_STEPS = 600
_GAME_STRIDE = 5  # Sample every fifth game, so that the 600 steps reach the generated games.


class Lint(Struct, frozen=True):
    """A Lint is all that was found in an edition. Only its errors make the edition unusable."""

    errors: list[InputError]
    warnings: list[str]
    notes: list[str]
    summary: str


def lint(edition: Edition, list_dropped: bool = False) -> Lint:
    """Check an edition. With `list_dropped`, each of `dropped_examples` gets a note of its own."""
    errors = [*example_errors(edition), *_unknown_properties(edition)]
    if not errors:
        errors = _property_errors(edition)
    warnings = list(warnings_of(edition))
    notes = []
    for rule in edition.rules.values():
        lacks_example = rule.home == edition.name and rule.when and not rule.examples
        if lacks_example and rule.id not in doubts(edition):
            notes.append(f"Note: {rule.id} has no example.")
    notes += _notes_on_each_dropped(edition) if list_dropped else _note_on_all_dropped(edition)
    examples = sum(len(examples_of(edition, rule)) for rule in edition.rules.values())
    counts = {"error": len(errors), "warning": len(warnings)}
    verdict = " and ".join(counted(n, word) for word, n in counts.items() if n) or "all is well"
    sizes = f"{counted(len(edition.rules), 'rule')} and {counted(examples, 'example')}"
    return Lint(errors, warnings, notes, f"{edition.name} has {sizes}; {verdict}.")


def _note_on_all_dropped(edition: Edition) -> Iterator[str]:
    if names := [example.id for example in dropped_examples(edition)]:
        if len(names) > _MAX_NAMED + 1:
            names[_MAX_NAMED:] = [f"{len(names) - _MAX_NAMED} more"]
        yield (
            f"Note: inherited examples that do not hold here, and are left out: {listed(names)}. "
            "--dropped lists each, and why."
        )


def _notes_on_each_dropped(edition: Edition) -> Iterator[str]:
    rule_of = {example: rule for rule in edition.rules.values() for example in rule.examples}
    for example in dropped_examples(edition):
        why = example_mismatches(edition, example)[0]
        yield f"Dropped: {example.id}, of {rule_of[example].id}: {why}."


def _unknown_properties(edition: Edition) -> Iterator[InputError]:
    for rule in edition.rules.values():
        for name in rule.properties:
            if name not in TEXTS:
                yield _error(rule.origin, f"there is no property {name!r}", suggest(name, TEXTS))


def _property_errors(edition: Edition) -> list[InputError]:
    """Return an error for each property that the reference breaks, with the first such game."""
    games = islice(Plan(full_scope(edition), "quick", 0), 0, None, _GAME_STRIDE)
    found: dict[str, BrokenReferenceError] = {}
    for game in take_at_most(_PROPERTY_STEPS, games):
        for breach in breaches(game.case):
            found.setdefault(breach.property, breach)
    hint = "Replace that rule with one whose 'properties' leave it out."
    return [
        _error(edition.origin, f"{rules_of(edition, name)[0].id} fails by {breach}", hint)
        for name, breach in found.items()
    ]


def example_errors(edition: Edition) -> Iterator[InputError]:
    """Yield an error for each failing example, and each rule that none of its examples reaches."""
    for rule in edition.rules.values():
        examples = examples_of(edition, rule)
        for example in examples:
            for cause, hint in islice(_example_failures(edition, example), 1):
                yield _error(example.origin, f"example {example.id}: {cause}", hint)
        needs_match = rule.home == edition.name and rule.when and examples
        if needs_match and not any(_reaches(edition, rule, example) for example in examples):
            cause = f"no step of the examples of {rule.id} meets its 'when'"
            yield _error(rule.origin, cause, "Correct one of the two.")


def dropped_examples(edition: Edition) -> list[Example]:
    """Return the inherited examples that are dropped because they fail in this edition."""
    dropped = []
    for rule in edition.rules.values():
        kept = examples_of(edition, rule)
        dropped += [example for example in rule.examples if example not in kept]
    # The base of all editions has examples for each kind of board, and none fits them all.
    return [example for example in dropped if example.home != ROOT_BASE.stem]


def _error(origin: Origin, cause: str, hint: str) -> InputError:
    return InputError(cause, hint, origin.file, origin.line)


def _reaches(edition: Edition, rule: Rule, example: Example) -> bool:
    """Tell whether any step of the example matches the rule's `when`."""
    try:
        return any(rule.id in step.rules for step in play(example_case(edition, example)))
    except InputError:
        return False


def _example_failures(edition: Edition, example: Example) -> Iterator[tuple[str, str]]:
    """Yield each way in which the reference departs from an example, with a hint."""
    for mismatch in example_mismatches(edition, example):
        yield mismatch, "Correct the example, or the rule's settings."
    if example.home != edition.name:
        return

    # Vary each option that the example does not fix: all its values or, if many, the extremes.
    for name, option in edition.options.items():
        if name in example.options:
            continue
        hint = f"If the example depends on {name}, give its value under 'options'."
        values = option.values
        for value in values if len(values) < 9 else (min(values), max(values)):
            for mismatch in example_mismatches(edition, example, {name: value}):
                yield f"with {name}={spell(value)}, {mismatch}", hint


def warnings_of(edition: Edition) -> Iterator[str]:
    """Yield a warning for each sign that a playable edition is not what its author meant."""
    for name, doubt in doubts(edition).items():
        yield _warning(doubt.origin, f"{name} {doubt.cause}, so no check will pass it", doubt.hint)
    for rule, origin in edition.removed:
        if rule.id.startswith(PROTOCOL):
            cause = f"{rule.id} holds of every engine, and stays"
            yield _warning(origin, cause, "To excuse an engine from it, check with --waive.")
        elif rule.id not in edition.rules and _still_holds(edition, rule):
            cause = f"{rule.id} is removed, but its examples still hold: play is as it says"
            hint = "To change the game, change a setting. The manual's Vocabulary lists them."
            yield _warning(origin, cause, hint)
    if not _is_ever_won(edition):
        if reason := _why_no_line(start(edition)):
            yield _warning(edition.origin, f"nobody can win: {reason}", "Change one of the two.")
        else:
            cause = "it seems that nobody can win: no game of the quick profile was won"
            yield _warning(edition.origin, cause, "If a win is possible, show it in an example.")


def _warning(origin: Origin, cause: str, hint: str) -> str:
    return f"{origin.file}:{origin.line}: Warning: {cause}. {hint}"


def _still_holds(edition: Edition, rule: Rule) -> bool:
    """Tell whether a removed rule has examples, and the edition still plays as they say.

    If so, removing the rule changed only the text. But if the rule is `outdated`, a setting that it
    presumes has changed, and so play has changed too.
    """
    if not rule.examples or outdated(edition, rule):
        return False
    return not any(example_mismatches(edition, example) for example in rule.examples)


def _is_ever_won(edition: Edition) -> bool:
    """Tell whether legal moves win any game under the default options. A forfeit does not count."""
    default_values = {name: (value,) for name, value in edition.defaults.items()}
    plan = Plan(Scope(edition, default_values, frozenset(), "play"), "quick", 0)
    return any(step.state.round_result in PLAYERS for game in plan for step in game.trace)


def _why_no_line(state: State) -> str | None:
    """Return why there can be no line, if that can be proved without a search."""
    settings, layout = state.game.settings, state.game.layout
    length = settings.lines.length
    if settings.lines.squares:
        return None
    if not layout.tracks:
        return "a line is needed, and lines.directions allows none"
    if max(len(track.spaces) for track in layout.tracks) < length:
        return f"no line of {length} fits on {layout.columns} by {layout.rows} spaces"
    most = max(sum(state.side(player).supply) for player in PLAYERS)
    if most < length and not settings.board.setup:
        return f"a line is {length} long, and no player has more than {counted(int(most), 'piece')}"
    return None
