"""Build the manual as a web site with MkDocs, from a checkout or from an installed wheel."""

import html
import re
from collections import defaultdict
from collections.abc import Mapping
from importlib.resources import files as resources
from itertools import chain, cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

from c4conformance.present.board.runtime import runtime_files
from c4conformance.present.manual import pages
from c4conformance.present.manual.book_order import programs_path, rulebook_path
from c4conformance.present.manual.search_index import SearchEntry, index_script, page_entries
from c4conformance.store.folders import OutputFolder
from c4conformance.text import printable
from c4reference.edition import Edition
from c4reference.spec.location import SCHEMAS

_HERE = Path(__file__).resolve().parent
_DOCS = _HERE / "_docs" if (_HERE / "_docs").is_dir() else _HERE.parents[3] / "docs"
_LUNR = resources("mkdocs") / "contrib" / "search" / "templates" / "search" / "lunr.js"
_PAGES_REPEATING_RULES = ("edge-cases.md", "rulings.md", "differences.md")
"""These pages repeat the rulebooks, so each gets one search entry, and not one per heading."""
_ANCHORED_HEADING = re.compile(r'^(#+ .*) <a id="([^"]+)"></a>$', re.MULTILINE)
"""This matches a heading such as `## Draws <a id="draws"></a>`."""
_DEFINITION_ANCHOR = re.compile(r'<a id="(error|field|action|option)_(\w+)">')
_CODE_SPAN = re.compile(
    r"^```.*?^```$|^#[^\n]*|\[[^\[\]\n]*\]\(|</a>`[^`\n]*`|(?P<term>`[^`\n]+`)",
    re.MULTILINE | re.DOTALL,
)
"""This finds each word in backticks, but skips code blocks, headings, links and definitions."""


class Manual(BasePlugin):  # type: ignore[no-untyped-call, type-arg]
    """This plugin hands MkDocs the generated pages, in place of their plain copies in `docs/`.

    `archives` is the folder that holds the board page's runtime, if there is one.
    """

    def __init__(
        self, editions: Mapping[str, Edition], commands: pages.Commands, archives: Path | None
    ) -> None:
        self.editions = pages.in_reading_order(editions)
        self.runtime = runtime_files(archives, self.editions) if archives else {}
        self.contents: dict[str, str | bytes] = {
            "assets/lunr.js": _LUNR.read_bytes(),
            **self.runtime,
        }
        for schema in sorted(SCHEMAS.glob("*.json")):
            self.contents[f"schemas/{schema.name}"] = schema.read_bytes()
        for page, markdown in pages.generated_pages(self.editions, commands, is_web=True):
            self.contents |= {page.path: markdown, **page.figures.files()}
        self.search_entries: dict[str, list[SearchEntry]] = {}

    def on_config(self, config: MkDocsConfig) -> None:
        """List the rulebooks in the menu."""
        for section in config.nav or ():
            if "Rulebooks" in section:
                section["Rulebooks"] = [
                    {printable(edition.title): rulebook_path(edition)}
                    for edition in self.editions.values()
                ]

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        unlisted = set(map(programs_path, self.editions.values()))
        for path, content in self.contents.items():
            if plain_copy := files.get_file_from_path(path):
                files.remove(plain_copy)
            inclusion = InclusionLevel.NOT_IN_NAV if path in unlisted else InclusionLevel.INCLUDED
            files.append(File.generated(config, path, content=content, inclusion=inclusion))
        return files

    def on_page_markdown(self, markdown: str, /, *, page: Page, **context: Any) -> str:
        """Fill in a page's generated parts, and link the protocol's terms."""
        path = page.file.src_uri
        markdown = pages.ManualPage(path, self.editions, True).fill_in(markdown, self.runtime)
        for edition in self.editions.values():
            if path in (rulebook_path(edition), programs_path(edition)):
                page.meta.update(edition=edition.name, title=printable(edition.title))
            if path == programs_path(edition):
                markdown = _link_terms(markdown, edition)
        if path == "protocol.md":
            markdown = _link_terms(markdown, None)
        # MkDocs has its own way to give a heading an anchor, and the site has its own schemas.
        markdown = _ANCHORED_HEADING.sub(r"\1 { #\2 }", markdown)
        return markdown.replace("](../spec/schemas/", "](schemas/")

    def on_page_content(self, content: str, /, *, page: Page, **context: Any) -> str:
        """Note a page's sections for search. An edition's rules are indexed from the edition."""
        if "edition" not in page.meta:
            entries = page_entries(content, page.url, str(page.title))
            is_repeat = page.file.src_uri in _PAGES_REPEATING_RULES
            self.search_entries[page.url] = entries[:1] if is_repeat else entries
        return re.sub(r"<table>.*?</table>", _label_cells, content, flags=re.DOTALL)

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        """Write the search index."""
        script = index_script(self.editions, list(chain(*self.search_entries.values())))
        Path(config.site_dir, "assets", "search-index.js").write_text(script, encoding="utf-8")


def build_site(
    folder: Path, editions: Mapping[str, Edition], commands: pages.Commands, archives: Path | None
) -> None:
    """Build the site, and put it in the user's folder once it is whole."""
    output = OutputFolder(folder, "manual")
    output.check_ours()
    # MkDocs empties the folder that it builds in, so build in a temporary one.
    with TemporaryDirectory(prefix="c4spec-manual-") as scratch:
        config = load_config(str(_HERE / "site.yml"), docs_dir=str(_DOCS), site_dir=scratch)
        config.plugins["c4spec"] = Manual(editions, commands, archives)
        build(config)
        output.publish(Path(scratch))


def _link_terms(markdown: str, edition: Edition | None) -> str:
    """Link each code, field, action, option and value that the page defines to its definition."""
    anchors_of = defaultdict(set)
    for kind, name in _DEFINITION_ANCHOR.findall(markdown):
        anchors_of[name].add(f"{kind}_{name}")
    for option in edition.options.values() if edition else ():
        for value in option.readings:
            anchors_of[f'"{value}"'].add(f"option_{option.name}")

    def linked(match: re.Match[str]) -> str:
        anchors = anchors_of[(match["term"] or "").strip("`")]
        # A word with two meanings gets no link, since either could mislead.
        return f"[{match[0]}](#{min(anchors)})" if len(anchors) == 1 else match[0]

    return _CODE_SPAN.sub(linked, markdown)


def _label_cells(match: re.Match[str]) -> str:
    """Give each cell of a wide table its column's name, as a phone shows it row by row."""
    table = match[0]
    headers = re.findall(r"<th\b[^>]*>(.*?)</th>", table)
    if len(headers) < 3:
        return table
    labels = cycle(html.escape(html.unescape(re.sub("<.*?>", "", header))) for header in headers)
    cells = re.sub(r"<td\b", lambda _: f'<td data-label="{next(labels)}"', table)
    return cells.replace("<table>", '<table class="wide">', 1)
