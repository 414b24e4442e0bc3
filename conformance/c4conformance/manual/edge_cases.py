"""Power Launch's hard questions by topic, each with its answer and a picture."""

from collections.abc import Iterator, Mapping

from c4conformance.generators.examples import examples_of
from c4conformance.manual.figures import Figures
from c4conformance.manual.markup import heading, page, text
from c4conformance.manual.rule_block import rule_link, standing
from c4reference.edition import Edition, Rule

_TOPICS = {
    "Misses and loose checkers": ("launch", "settle"),
    "Lines and control": ("control", "win"),
    "Any Power Checker": ("power",),
    "Go Again": ("again",),
    "Mega Blast": ("blast",),
    "Remove a Row and Space Erase": ("row", "erase"),
    "Teams": ("team",),
}
"""By the first word of a rule's id."""
_OTHERS = "Rounds and scores"


def edge_cases_page(edition: Edition, editions: Mapping[str, Edition], figures: Figures) -> str:
    opening = (
        f"The odd moments of [{text(edition.title)}](editions/{edition.name}.md), by topic. "
        "Each label says whether the answer is on Hasbro's sheet or is [our ruling](rulings.md)."
    )
    questions = [rule for rule in edition.rules.values() if rule.section == "what-if"]
    blocks = ["# Power Launch edge cases", opening]
    for topic in (*_TOPICS, _OTHERS):
        blocks.append(f"## {topic}")
        for rule in questions:
            if _topic(rule) == topic:
                blocks += _question(edition, rule, editions, figures)
    return page(blocks)


def _topic(rule: Rule) -> str:
    word = rule.id.partition(".")[0]
    return next((topic for topic, words in _TOPICS.items() if word in words), _OTHERS)


def _question(
    edition: Edition, rule: Rule, editions: Mapping[str, Edition], figures: Figures
) -> Iterator[str]:
    yield heading(3, rule.title, rule.id, searched=False)
    yield f"{text(rule.text)} {rule_link(edition, rule, 'See it in the rulebook.')}"
    yield standing(edition, rule, editions)
    yield from (figures.draw(edition, example) for example in examples_of(edition, rule)[:1])
