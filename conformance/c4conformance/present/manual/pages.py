"""Write the generated pages, and the generated parts of hand-written pages.

Each is a template in `templates/`. The other modules here work out what the templates show.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TypeAlias

from jinja2 import Environment
from markupsafe import Markup

from c4conformance.case import parse_case, write_case
from c4conformance.families import family_of
from c4conformance.present.board.runtime import FETCH_COMMANDS
from c4conformance.present.manual import (
    book_order,
    captions,
    figures,
    markup,
    mistakes,
    overview,
    protocol,
    vocabulary,
)
from c4conformance.present.reports.rendering import environment
from c4conformance.present.rulebook import mistakes_against
from c4conformance.properties.catalogue import TEXTS
from c4conformance.search.examples import example_case, examples_of
from c4reference import events
from c4reference.edition import Edition, Rule, spell
from c4reference.house_rules import HOUSE_RULES
from c4reference.notation import write_actions
from c4reference.protocol import fields

Commands: TypeAlias = Sequence[tuple[str, str, str]]
"""Each command has a name, a summary and its help."""

NOTICE = "<!-- Written by `make docs`, from spec/ and the code. Change those, and not this. -->\n\n"
"""This starts each generated page in a checkout."""

_GENERATED_PART = re.compile(
    r"^(?P<marker><!-- generated: (?P<name>\w+) ?(?P<argument>[^\n]*?) -->)$"
    r"(?:(?:(?!<!-- generated).)*?<!-- end -->)?",
    re.MULTILINE | re.DOTALL,
)
"""This matches `<!-- generated: NAME [ARGUMENT] -->`, and any old content up to `<!-- end -->`."""
_PAGES = ("edge-cases", "mistakes", "rulings", "differences", "vocabulary", "commands")
_READING_ORDER = (
    *("classic", "power-launch", "frantic-launch", "championship-launch"),
    *("classic-match", "connect-x", "popout", "pop-10", "five-in-a-row", "spin", "swap"),
    *("power-up", "misere", "cylinder"),
)


class ManualPage:
    """A ManualPage is a page being written: for the site, or as plain Markdown for a checkout."""

    def __init__(self, path: str, editions: Mapping[str, Edition], is_web: bool) -> None:
        self.path, self.is_web = path, is_web
        self.figures = figures.Figures(path)
        self._context = {"page": self, "editions": editions}

    def render(self, name: str, **values: object) -> str:
        """Write the whole page from the template of this name."""
        template = _templates().get_template(f"templates/{name}.md.jinja")
        return _collapse_blank_lines(template.render(self._context, **values)) + "\n"

    def fill_in(self, markdown: str, runtime: Mapping[str, bytes] | None = None) -> str:
        """Regenerate each part, from `<!-- generated: NAME [ARGUMENT] -->` to `<!-- end -->`."""
        template = _templates().get_template("templates/parts.md.jinja")
        parts = template.make_module({**self._context, "runtime": runtime})

        def rewrite(part: re.Match[str]) -> str:
            write = getattr(parts, f"part_{part['name']}")
            content = write(part["argument"]) if part["argument"] else write()
            return f"{part['marker']}\n\n{_collapse_blank_lines(content)}\n\n<!-- end -->"

        return _GENERATED_PART.sub(rewrite, markdown)

    def relative(self, path: str) -> str:
        """Return the link from this page to a path in the manual."""
        if path.startswith(f"{self.path}#"):
            return path.removeprefix(self.path)
        return "../" * self.path.count("/") + path

    def edition_link(self, edition: Edition) -> Markup:
        return markup.link(edition.title, self.relative(book_order.rulebook_path(edition)))

    def rule_link(self, edition: Edition, rule: Rule, words: str = "") -> Markup:
        return markup.link(words or rule.title, self.relative(book_order.rule_path(edition, rule)))

    def rule_links(self, edition: Edition, rules: Iterable[Rule]) -> Markup:
        return Markup(" · ").join(self.rule_link(edition, rule) for rule in rules)


@cache
def _templates() -> Environment:
    """Return the manual's Jinja environment, with the globals and filters that templates use."""
    templates = environment(__package__, markup.text)
    for module in (book_order, captions, figures, mistakes, overview, protocol, vocabulary):
        templates.globals[module.__name__.rpartition(".")[2]] = module
    templates.globals.update(
        anchor=markup.anchor,
        events=events,
        example_case=example_case,
        examples_of=examples_of,
        family_of=family_of,
        fetch_commands=FETCH_COMMANDS,
        fields=fields,
        house_rules=HOUSE_RULES,
        link=markup.link,
        mistakes_against=mistakes_against,
        parse_case=parse_case,
        properties=TEXTS,
        spell=spell,
        write_actions=write_actions,
        write_case=write_case,
    )
    for function in (markup.code, markup.codes, markup.inline, markup.plain):
        templates.filters[function.__name__] = function
    return templates


def _collapse_blank_lines(markdown: str) -> str:
    """Leave one blank line between blocks, however many the templates' tags have left."""
    return re.sub(r"\n{3,}", "\n\n", markdown).strip("\n")


def in_reading_order(editions: Mapping[str, Edition]) -> dict[str, Edition]:
    """Put the best-documented editions first, and a user's own last."""
    return {name: editions[name] for name in dict.fromkeys((*_READING_ORDER, *editions))}


def generated_pages(
    editions: Mapping[str, Edition], commands: Commands, is_web: bool
) -> Iterator[tuple[ManualPage, str]]:
    """Yield each generated page, with its Markdown."""
    for name in _PAGES:
        page = ManualPage(f"{name}.md", editions, is_web)
        yield page, page.render(name, commands=commands)
    for edition in editions.values():
        page = ManualPage(book_order.rulebook_path(edition), editions, is_web)
        yield page, page.render("rulebook", edition=edition)
        page = ManualPage(book_order.programs_path(edition), editions, is_web)
        yield page, page.render("for-programs", edition=edition)


def plain_pages(docs: Path, editions: Mapping[str, Edition], commands: Commands) -> dict[Path, str]:
    """Return what each page under `docs` should hold. These pages are committed."""
    editions, pages = in_reading_order(editions), {}
    for path in docs.rglob("*.md"):
        markdown = path.read_text(encoding="utf-8")
        if not markdown.startswith(NOTICE):
            page = ManualPage(path.relative_to(docs).as_posix(), editions, is_web=False)
            pages[path] = page.fill_in(markdown)
    for page, markdown in generated_pages(editions, commands, is_web=False):
        pages[docs / page.path] = NOTICE + markdown
    return pages


def write_pages(docs: Path, pages: Mapping[Path, str]) -> None:
    """Write the pages, and remove the generated ones whose edition is gone."""
    for path in set(docs.rglob("*.md")) - pages.keys():
        if path.read_text(encoding="utf-8").startswith(NOTICE):
            path.unlink()
    for path, markdown in pages.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(markdown, encoding="utf-8", newline="\n")
