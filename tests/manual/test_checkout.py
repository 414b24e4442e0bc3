"""The manual as plain Markdown, read in a checkout."""

import re
from functools import cache
from itertools import pairwise
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

from c4conformance.cli.manual import command_help
from c4conformance.present.manual.pages import NOTICE, ManualPage, plain_pages, write_pages
from c4reference.events import ErrorCode
from c4reference.spec.loader import load_editions
from support.places import ROOT

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]


@cache
def links_and_anchors(path):
    """As GitHub reads the page."""
    tokens = MarkdownIt().enable("table").parse(path.read_text(encoding="utf-8"))
    links, anchors = [], set()
    for before, token in pairwise(tokens):
        parts = token.children or []
        links += (one.attrs["href"] for one in parts if one.type == "link_open")
        if token.type in ("inline", "html_block"):
            anchors.update(re.findall(r'<a id="([^"]+)">', token.content))
        if before.type == "heading_open":
            title = "".join(one.content for one in parts if one.type in ("text", "code_inline"))
            anchors.add(re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-"))
    return links, anchors


def dead_links(page):
    for link in links_and_anchors(page)[0]:
        address = urlsplit(link)
        target = (page.parent / unquote(address.path)).resolve() if address.path else page
        if not address.scheme and not (
            target.exists()
            and (not address.fragment or address.fragment in links_and_anchors(target)[1])
        ):
            yield link


def test_the_committed_pages_are_current():
    pages = plain_pages(DOCS, load_editions(), command_help())
    present = {path: path.read_text(encoding="utf-8") for path in DOCS.rglob("*.md")}
    stale = [
        one.name for one in pages.keys() | present.keys() if pages.get(one) != present.get(one)
    ]
    assert stale == [], "run `make docs`"


def test_no_link_is_dead():
    assert [(page.name, link) for page in PAGES for link in dead_links(page)] == []


def test_a_dead_link_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text('# A `b`\n\n## C <a id="d.e"></a>\n\n[1](#a-b) [2](#d.e) [3](#f) [4](g.md)')
    assert list(dead_links(page)) == ["#f", "g.md"]


def test_the_protocol_has_no_holes_and_a_rulebook_has_boards():
    protocol = (DOCS / "protocol.md").read_text(encoding="utf-8")
    assert protocol.count("<!-- generated:") == protocol.count("<!-- end -->") > 0
    assert {f"error_{code}" for code in ErrorCode} <= links_and_anchors(DOCS / "protocol.md")[1]
    assert "(R)(R)(R)(R)" in (DOCS / "editions" / "classic.md").read_text(encoding="utf-8")


def test_a_part_is_written_anew_and_the_words_round_it_stay():
    marker = "<!-- generated: errors -->"
    fill_in = ManualPage("page.md", {}, is_web=False).fill_in
    page = fill_in(f"one\n{marker}\ntwo\n{marker}\nstale\n<!-- end -->\nthree\n")
    assert re.findall("^(?:one|two|stale|three)$", page, re.MULTILINE) == ["one", "two", "three"]
    assert fill_in(page) == page


def test_only_a_generated_page_is_removed(tmp_path):
    (tmp_path / "gone.md").write_text(NOTICE)
    (tmp_path / "mine.md").write_text("mine")
    write_pages(tmp_path, {})
    assert [path.name for path in tmp_path.iterdir()] == ["mine.md"]
