"""One rule on a page: its words, where they come from, its pictures and how it is tested."""

from collections.abc import Mapping

from c4conformance.generators.examples import examples_of
from c4conformance.manual.figures import Figures
from c4conformance.manual.markup import bullets, code, codes, folded, link, terms, text
from c4conformance.properties import TEXTS
from c4conformance.reports.wording import STANDINGS
from c4conformance.text import counted
from c4reference.edition import Edition, Option, Rule, Source, spell


def rule_link(edition: Edition, rule: Rule, words: str = "", root: str = "") -> str:
    return link(text(words or rule.title), f"{root}editions/{edition.name}.html#{rule.id}")


def standing(edition: Edition, rule: Rule, editions: Mapping[str, Edition], root: str = "") -> str:
    """An inherited rule is official for the edition that it was written for, and not for this."""
    words = STANDINGS[rule.standing]
    if rule.home in editions and rule.home != edition.name and rule.standing != "convention":
        home = editions[rule.home]
        badge = rule_link(home, rule, f"As in {home.title}", root)
        parts = [f'<span class="badge inherited">{badge}</span>', f"There: {words}."]
    else:
        parts = [f'<span class="badge {rule.standing}">{words.capitalize()}</span>']
    parts += [text(rule.reason or ""), cited(rule.source)]
    return f'<p class="standing" data-search-exclude>{" ".join(filter(None, parts))}</p>'


def cited(source: Source | None) -> str:
    if source is None:
        return ""
    title, address = text(source.document.title), source.document.url
    section = f" ({text(source.section)})" if source.section else ""
    return f"Source: {link(title, address) if address else title}{section}."


def pictures(edition: Edition, rule: Rule, figures: Figures) -> tuple[str, str]:
    """The first example in view, unless the rule is for programs, and the rest on request."""
    drawn = [figures.draw(edition, example) for example in examples_of(edition, rule)]
    in_view = 0 if rule.section == "programs" else 1
    rest = drawn[in_view:]
    summary = counted(len(rest), "more example" if in_view else "example")
    return "".join(drawn[:in_view]), folded(summary, "".join(rest))


def for_testers(edition: Edition, rule: Rule) -> str:
    options = [link(code(name), f"#option_{name}") for name in rule.options]
    properties = [f"{code(name)}: {text(TEXTS[name])}" for name in rule.properties if name in TEXTS]
    rows = [
        ("Rule id", code(rule.id)),
        ("Not tested", text(rule.unchecked or "")),
        ("Options", ", ".join(options)),
        ("Properties", "<br>".join(properties)),
        ("Mistakes", codes(one.id for one in edition.mistakes.values() if rule.id in one.rules)),
        ("Examples", codes(example.id for example in examples_of(edition, rule))),
    ]
    return folded("For testers", terms(rows))


def readings(option: Option) -> str:
    """What each value of an option means, or else which values there are."""
    default = spell(option.default)
    if not option.readings:
        return f"<p>{code(default)} by default. Values: {text(option.describe_values())}.</p>"
    return bullets(
        f"{code(value)}{' (the default)' * (value == default)}: {text(meaning)}"
        for value, meaning in option.readings.items()
    )
