"""Print editions and their rules in a terminal, or give them as JSON, for the `rules` command."""

from collections.abc import Iterable
from typing import Any

from rich.console import Console
from rich.text import Text

from c4conformance.case import case_to_json, play
from c4conformance.present.drawing.facts import fact
from c4conformance.present.drawing.moves import game_pictures
from c4conformance.present.drawing.text import move_text
from c4conformance.present.reports.console import say, show
from c4conformance.present.reports.wording import STANDINGS
from c4conformance.properties.catalogue import TEXTS
from c4conformance.search.examples import example_case, examples_of
from c4conformance.text import counted
from c4reference.edition import SECTIONS, Edition, Example, Mistake, Rule, spell
from c4reference.notation import write_actions
from c4reference.protocol.fields import FIELDS

_DRAWN_EXPECTATIONS = ("board", "spaces", "control", "pieces", "lines", "refused")
"""The picture shows these expectations of an example, so they need no words."""


def print_editions(out: Console, editions: Iterable[Edition]) -> None:
    for edition in editions:
        notes = counted(len(edition.rules), "rule")
        if edition.provisional:
            notes += ", provisional"
        _print_entry(out, edition.name, notes, edition.summary or edition.title, indent=0)
    out.print("\nRead one with: c4spec rules EDITION [RULE]")


def print_edition(out: Console, edition: Edition) -> None:
    """Print every rule of an edition in short, and then its mistakes and options."""
    say(out, edition.title, "bold")
    if edition.summary:
        say(out, edition.summary)
    if edition.provisional:
        say(out, f"Provisional: {edition.provisional}")

    for section, heading in SECTIONS.items():
        rules = [rule for rule in edition.rules.values() if rule.section == section]
        if rules:
            out.print(Text(f"\n{heading}", "bold underline"))
        for rule in rules:
            _print_rule_text(out, rule, indent=2)

    if edition.mistakes:
        out.print(Text("\nCommon mistakes", "bold underline"))
    for mistake in edition.mistakes.values():
        _print_entry(out, mistake.id, ", ".join(mistake.rules), mistake.text, indent=2)

    if edition.options:
        out.print(Text("\nOptions, the default first", "bold underline"))
    for option in edition.options.values():
        values = option.describe_values()
        if " to " in values:  # A range does not start with the default.
            values = f"{spell(option.default)}; {values}"
        _print_entry(out, option.name, values, option.text, indent=2)


def print_rule(out: Console, edition: Edition, rule: Rule) -> None:
    """Print one rule in full, with its source and its examples."""
    _print_rule_text(out, rule, indent=0)
    notes: list[tuple[str, str | None]] = []
    if source := rule.source:
        place = ", ".join(filter(None, (source.document.title, source.section)))
        notes += [("Source", place), ("It says", source.says)]
    notes += [("Reason", rule.reason), ("Untested", rule.unchecked)]
    options = [edition.options[name] for name in rule.options]
    notes += [("Option", f"{option.name}: {option.describe_values()}") for option in options]
    notes += [("Ruling", option.ruling) for option in options]
    notes += [("Mistake", name) for name in mistakes_against(edition, rule)]
    notes += [("Property", f"{name}: {TEXTS[name]}") for name in rule.properties if name in TEXTS]
    for label, text in notes:
        if text:
            say(out, text, label=label, indent=2)
    for example in examples_of(edition, rule):
        _print_example(out, edition, example)


def print_mistake(out: Console, edition: Edition, mistake: Mistake) -> None:
    """Print a common mistake, and then each rule that it breaks."""
    _print_entry(out, mistake.id, "common mistake", mistake.text, indent=0)
    for name in mistake.rules:
        out.print()
        print_rule(out, edition, edition.rules[name])


def mistakes_against(edition: Edition, rule: Rule) -> list[str]:
    """List the ids of the common mistakes that break a rule."""
    return [mistake.id for mistake in edition.mistakes.values() if rule.id in mistake.rules]


def _print_entry(out: Console, name: str, note: str, text: str, indent: int) -> None:
    out.print(Text.assemble(" " * indent, (name, "bold"), (f" ({note})", "dim")))
    say(out, text, indent=indent + 2)


def _print_rule_text(out: Console, rule: Rule, indent: int) -> None:
    text = rule.text
    if rule.title.endswith("?"):  # The text of a what-if is an answer, which needs its question.
        text = f"{rule.title} {text}"
    _print_entry(out, rule.id, STANDINGS[rule.standing], text, indent)


def _print_example(out: Console, edition: Edition, example: Example) -> None:
    case = example_case(edition, example)
    trace = play(case)
    last = trace[-1]
    out.print()
    say(out, example.text, "bold", indent=2)
    unusual = [name for name, value in case.options.items() if value != edition.defaults[name]]
    if unusual:
        options = " ".join(f"{name}={spell(case.options[name])}" for name in unusual)
        say(out, options, label="Options", indent=2)
    say(out, write_actions(case.actions) or "none", label="Moves", indent=2)
    board, notes = move_text(game_pictures(case.actions, trace)[-1], out.width - 2)
    show(out, board, indent=2)
    if not last.ok:
        notes.append(f"the last action is refused: {last.errors[0]}")
    for name in example.expect:
        if name not in _DRAWN_EXPECTATIONS:
            notes.append(f"{name}: {fact(name, FIELDS[name].read(last.state))}")
    for note in notes:
        say(out, note, indent=5)


def edition_data(edition: Edition) -> dict[str, Any]:
    """Return what `--json` writes of an edition."""
    return {
        "id": edition.name,
        "title": edition.title,
        "summary": edition.summary,
        "provisional": edition.provisional,
        "options": {name: list(option.values) for name, option in edition.options.items()},
        "rules": list(edition.rules),
        "mistakes": list(edition.mistakes),
    }


def rule_data(edition: Edition, rule: Rule) -> dict[str, Any]:
    """Return what `--json` writes of a rule."""
    source, cited = rule.source, None
    if source:
        document = source.document
        cited = {"title": document.title, "url": document.url, "section": source.section}
    examples = []
    for example in examples_of(edition, rule):
        game = case_to_json(example_case(edition, example))
        examples.append({"id": example.id, "text": example.text, **game, "expect": example.expect})
    return {
        "id": rule.id,
        "edition": edition.name,
        "title": rule.title,
        "text": rule.text,
        "section": rule.section,
        "standing": rule.standing,
        "source": cited,
        "source_says": source and source.says,
        "reason": rule.reason,
        "checkable": bool(rule.when),
        "options": list(rule.options),
        "properties": list(rule.properties),
        "mistakes": mistakes_against(edition, rule),
        "examples": examples,
    }
