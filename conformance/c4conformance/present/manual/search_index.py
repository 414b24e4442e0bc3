"""Collect the entries that the site's search looks through. `docs/assets/ranking.js` ranks them."""

import html
import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Literal, TypeAlias

import msgspec

from c4conformance.present.manual import book_order
from c4conformance.present.reports.wording import STANDINGS
from c4conformance.text import sentence
from c4reference.edition import Edition, Rule
from c4reference.events import ErrorCode

EntryKind: TypeAlias = Literal["basic", "rule", "opening", "program", "page"]
"""A "basic" entry is a rule that How to play gives, and an "opening" is a part of How to play."""

_HEADING = re.compile(r'<h[1-3] id="([^"]*)">(.*?)(?:<a class="headerlink".*?)?</h[1-3]>')
"""This captures the id and the title of `<h2 id="draws">Draws</h2>`, without any permalink."""


class PlayersWords(msgspec.Struct, frozen=True):
    """PlayersWords hold the content of `players_words.yaml`, whose comments explain each field."""

    filler: str
    games: dict[str, list[str]]
    synonyms: dict[str, str]
    rules: dict[str, str]


class SearchPlace(msgspec.Struct, frozen=True, omit_defaults=True):
    """A SearchPlace is where on the site an entry can be read."""

    address: str
    where: str
    """This is the title of the page."""
    edition: str = ""
    standing: str = ""
    rulings: list[tuple[str, str]] = []
    """This holds the title and the id of each ruling that qualifies the rule."""


class SearchEntry(msgspec.Struct, frozen=True, omit_defaults=True):
    """A SearchEntry is one possible result. A rule has one, however many editions inherit it."""

    kind: EntryKind
    title: str
    text: str
    places: list[SearchPlace]
    id: str = ""
    asked: str = ""
    """These are the words that players would search for. They are indexed, and not shown."""
    more: str = ""
    """This is related text, such as that of its examples. It is searched, and not shown."""


@cache
def players_words() -> PlayersWords:
    content = files(__package__).joinpath("players_words.yaml").read_bytes()
    return msgspec.yaml.decode(content, type=PlayersWords)


def index_script(editions: Mapping[str, Edition], other_entries: list[SearchEntry]) -> str:
    """Write the whole index. It is a script, as a page opened from a file cannot fetch JSON."""
    words = players_words()
    games = {}
    for name, edition in editions.items():
        games[name] = games[edition.title] = [name]
    for phrases, names in words.games.items():
        games |= dict.fromkeys(phrases.split(", "), names)
    synonyms: dict[str, list[str]] = {}
    for phrases, meanings in words.synonyms.items():
        synonyms |= dict.fromkeys(phrases.split(", "), meanings.split())
    index = {
        "entries": [*_entries(editions), *other_entries],
        "games": games,
        "synonyms": synonyms,
        "filler": words.filler.split(),
    }
    return f"window.c4specIndex = {msgspec.json.encode(index).decode()};\n"


def page_entries(page: str, address: str, title: str) -> list[SearchEntry]:
    """Make an entry for each heading of a page, from the page's HTML."""
    parts = _HEADING.split(re.sub(r"<svg\b.*?</svg>", "", page))[1:]
    entries = []
    for anchor, heading, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        place = SearchPlace(f"{address}#{anchor}", title)
        entries.append(SearchEntry("page", _without_tags(heading), _without_tags(body), [place]))
    return entries


def _without_tags(markup: str) -> str:
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def _entries(editions: Mapping[str, Edition]) -> Iterator[SearchEntry]:
    """Yield the entries of the rules, of each edition's How to play, and of the error codes."""
    entries: dict[tuple[str, str], SearchEntry] = {}
    for edition in editions.values():
        for rule in edition.rules.values():
            address = book_order.rule_path(edition, rule).replace(".md#", ".html#")
            home = book_order.inherited_from(edition, rule, editions)
            standing = f"as in {home.title}" if home else STANDINGS[rule.standing]
            related = book_order.qualifiers(edition).get(rule, ())
            rulings = [(other.title, other.id) for other in related if other.standing == "ruling"]
            entry = entries.setdefault((rule.home, rule.id), _rule_entry(edition, rule))
            entry.places.append(
                SearchPlace(address, edition.title, edition.name, standing, rulings)
            )
    yield from entries.values()
    for edition in editions.values():
        yield from _opening_entries(edition)
    for error in ErrorCode:
        place = SearchPlace(f"protocol.html#error_{error}", "The protocol", standing="error code")
        yield SearchEntry("program", str(error), sentence(error.meaning), [place], str(error))


def _rule_entry(edition: Edition, rule: Rule) -> SearchEntry:
    points = [point for point in edition.how_to_play if point.rule == rule.id]
    more = [example.text for example in rule.examples]
    more += (point.words for point in points if point.words)
    more += (other.title for other in book_order.qualified_by(edition, rule))
    if rule.source and rule.source.says:
        more.append(rule.source.says)
    for name in rule.options:
        option = edition.options[name]
        more += (name, option.text, *option.readings.values())

    kind: EntryKind = "basic" if points else "rule"
    if rule.section == "programs":
        kind = "program"
    asked = players_words().rules.get(rule.id, "")
    return SearchEntry(kind, rule.title, rule.text, [], rule.id, asked, " ".join(more))


def _opening_entries(edition: Edition) -> Iterator[SearchEntry]:
    """Make an entry for How to play, and one for each of its parts."""
    address = book_order.rulebook_path(edition).removesuffix(".md") + ".html"

    def entry(kind: EntryKind, title: str, text: str, anchor: str, asked: str = "") -> SearchEntry:
        place = SearchPlace(f"{address}#{anchor}", edition.title, edition.name)
        return SearchEntry(kind, title, text, [place], anchor, asked)

    yield entry("basic", "How to play", edition.summary, "how_to_play", "rules, instructions")
    for stage, title, points in book_order.how_to_play(edition):
        yield entry("opening", title, " ".join(words for _, words in points), f"how_{stage}")
