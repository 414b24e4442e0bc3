"""Decide where each rule goes in the manual, and which rules are to be read together."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from c4reference.edition import SECTIONS, Edition, Mistake, Rule, Stage
from c4reference.events import EventPrefix


class Heading(NamedTuple):
    """A Heading starts a chapter of a rulebook, or a topic among its what-ifs."""

    anchor: str
    title: str


_STAGES: dict[Stage, str] = {
    "setup": "Set up",
    "turn": "A turn",
    "powers": "The powers",
    "scoring": "Scoring",
    "end": "The end",
}
_POWERS, _TEAMS = Heading("section_powers", "The powers"), Heading("section_teams", "Teams")
_SECTIONS = {name: Heading(f"section_{name}", title) for name, title in SECTIONS.items()}
_CHAPTERS = (
    *(_SECTIONS[name] for name in ("object", "setup", "turns")),
    *(_POWERS, _SECTIONS["winning"], _TEAMS),
)
_ANY_POWER = Heading("any-power-checker", "Any Power Checker")
_OTHERS = Heading("other-questions", "Other questions")
_TOPICS = {
    Heading("moves", "Making a move"): "fill drop place flip swap pop return turn",
    Heading("misses-and-loose-checkers", "Misses and loose checkers"): "launch settle",
    _ANY_POWER: "power",
    Heading("go-again", "Go Again"): "again",
    Heading("mega-blast", "Mega Blast"): "blast",
    Heading("remove-a-row-and-space-erase", "Remove a Row and Space Erase"): "row erase",
    Heading("anvil", "Anvil"): "anvil",
    Heading("wall", "Wall"): "wall",
    Heading("bomb", "Bomb"): "bomb",
    Heading("lines-and-control", "Making a line"): "control win line ring keep",
    Heading("calls", "Calling a line"): "call",
    Heading("draws", "Running out, and draws"): "supply draw",
    Heading("rounds-and-scores", "Rounds and scores"): "round score match",
    Heading("teams", "Teams"): "team",
    _OTHERS: "",
}
"""The topics come in the order that a game brings them up. Each takes the rules whose ids start
with one of its words."""


def rulebook_path(edition: Edition) -> str:
    return f"editions/{edition.name}.md"


def programs_path(edition: Edition) -> str:
    return f"editions/for-programs/{edition.name}.md"


def rule_path(edition: Edition, rule: Rule) -> str:
    if rule.section == "programs":
        return f"{programs_path(edition)}#{rule.id}"
    return f"{rulebook_path(edition)}#{rule.id}"


def how_to_play(edition: Edition) -> Iterator[tuple[Stage, str, list[tuple[Rule, str]]]]:
    """Yield each stage of How to play, with its title and each of its rules in short."""
    for stage, title in _STAGES.items():
        points = []
        for point in edition.how_to_play:
            rule = edition.rules[point.rule]
            words = rule.text
            if rule.section == "what-if" and rule.title != rule.id:  # An answer needs its question.
                words = f"{rule.title} {words}"
            if point.stage == stage:
                points.append((rule, point.words or words))
        if points:
            yield stage, title, points


def what_ifs(edition: Edition) -> dict[Heading, list[Rule]]:
    """Sort an edition's what-ifs into topics."""
    topics: dict[Heading, list[Rule]] = {topic: [] for topic in _TOPICS}
    for rule in edition.rules.values():
        if rule.section == "what-if":
            topics[_topic(rule)].append(rule)
    return {topic: rules for topic, rules in topics.items() if rules}


def chapters(edition: Edition) -> dict[Heading, list[Rule]]:
    """Sort the players' rules, except what-ifs, into chapters. Those in How to play come first."""
    order = {point.rule: number for number, point in enumerate(edition.how_to_play)}
    by_chapter: dict[Heading, list[Rule]] = {chapter: [] for chapter in _CHAPTERS}
    for rule in sorted(edition.rules.values(), key=lambda rule: order.get(rule.id, len(order))):
        if rule.section not in ("what-if", "programs"):
            by_chapter[_chapter(rule)].append(rule)
    return {chapter: rules for chapter, rules in by_chapter.items() if rules}


def _topic(rule: Rule) -> Heading:
    for topic, words in _TOPICS.items():
        if _first_word(rule) in words.split():
            return topic
    is_of_a_power = any(EventPrefix.POWER.names_in(events) for events in rule.when)
    return _ANY_POWER if is_of_a_power else _OTHERS


def _chapter(rule: Rule) -> Heading:
    if _first_word(rule) == "team":
        return _TEAMS
    sets_a_power = any(path[0] == "powers" for path in rule.sets)
    if rule.section == "turns" and (sets_a_power or _first_word(rule) in ("power", "bomb")):
        return _POWERS
    return _SECTIONS[rule.section]


def _first_word(rule: Rule) -> str:
    return rule.id.partition(".")[0]


def is_first_example_shown(rule: Rule, has_pictures: bool) -> bool:
    """Tell whether a rule's first example is in view, or folded away with the others."""
    if rule.section == "setup":  # Only the board is worth a picture before play starts.
        return any(path[0] == "board" for path in rule.sets)
    if rule.section == "what-if":  # A list of questions is quicker to scan without pictures.
        return not has_pictures
    return rule.section != "programs"


def inherited_from(edition: Edition, rule: Rule, editions: Mapping[str, Edition]) -> Edition | None:
    """Return the edition that a rule is inherited from, if any. It is official only there."""
    is_inherited = rule.home != edition.name and rule.standing != "convention"
    return editions.get(rule.home) if is_inherited else None


def rules_broken_by(edition: Edition, mistake: Mistake) -> list[Rule]:
    return [edition.rules[name] for name in mistake.rules]


def rules_with_option(edition: Edition, option: str) -> list[Rule]:
    return [rule for rule in edition.rules.values() if option in rule.options]


@cache
def notable_ruling_options(edition: Edition) -> frozenset[str]:
    """Name the options that stand for a ruling of ours, and are worth pointing out.

    An option that most examples depend on is left out, or it would be mentioned everywhere.
    """
    examples = [example for rule in edition.rules.values() for example in rule.examples]
    names = set()
    for name, option in edition.options.items():
        dependent_count = sum(name in example.options for example in examples)
        if option.ruling and option.readings and dependent_count <= len(examples) / 2:
            names.add(name)
    return frozenset(names)


@cache
def qualifiers(edition: Edition) -> dict[Rule, list[Rule]]:
    """Map each rule to the rules whose `qualifies` names it, and the rulings its examples need."""
    found: defaultdict[Rule, list[Rule]] = defaultdict(list)
    for qualifier in edition.rules.values():
        notable = notable_ruling_options(edition).intersection(qualifier.options)
        for rule in edition.rules.values():
            rests_on_it = any(notable.intersection(example.options) for example in rule.examples)
            is_implied = rests_on_it and rule.section != "programs"
            if rule is not qualifier and (rule.id in qualifier.qualifies or is_implied):
                found[rule].append(qualifier)
    return dict(found)


def qualified_by(edition: Edition, qualifier: Rule) -> list[Rule]:
    """List the rules that a rule qualifies."""
    return [rule for rule, others in qualifiers(edition).items() if qualifier in others]


def related_rules(edition: Edition, rule: Rule) -> dict[str, list[Rule]]:
    """Group the rules that go with a rule, each group under the words that introduce it."""
    related = qualifiers(edition).get(rule, ())
    rulings = [other for other in related if other.standing == "ruling"]
    return {
        "Read with our rulings" if len(rulings) > 1 else "Read with our ruling": rulings,
        "Read with": [other for other in related if other not in rulings],
        "Bears on": qualified_by(edition, rule),
    }
