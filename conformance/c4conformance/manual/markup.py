"""Pieces of a page. An edition file may be anybody's, so its words go through `text` or `code`."""

import re
from collections.abc import Iterable, Sequence

from c4conformance.text import printable

_SIGNIFICANT = re.compile(r"""[\\`*_{}\[\]<>&#|"~^]|^[^A-Za-z]""")
_NAME_IN_BACKTICKS = re.compile(r"`([a-z_]+)`")


def plain(words: str) -> str:
    """Words that mean nothing to Markdown or to HTML, wherever they are put."""
    folded = printable(re.sub(r"\s+", " ", words), len(words))
    return _SIGNIFICANT.sub(lambda match: f"&#{ord(match[0])};", folded)


def text(words: str) -> str:
    """The same, but a field's name in backticks is set as code."""
    parts = enumerate(_NAME_IN_BACKTICKS.split(words.strip()))
    return "".join(code(part) if number % 2 else plain(part) for number, part in parts)


def code(words: str) -> str:
    return f"<code>{plain(words)}</code>"


def codes(names: Iterable[str]) -> str:
    return ", ".join(map(code, names))


def link(markup: str, address: str) -> str:
    return f'<a href="{plain(address)}">{markup}</a>'


def heading(level: int, words: str, anchor: str, searched: bool = True) -> str:
    unsearched = "" if searched else ' data-search-exclude="true"'
    return f"{'#' * level} {text(words)} {{ #{anchor}{unsearched} }}"


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def bullets(items: Iterable[str]) -> str:
    return f"<ul>{''.join(f'<li>{item}</li>' for item in items)}</ul>"


def terms(pairs: Iterable[tuple[str, str]]) -> str:
    """Labelled markup, less the labels that have none."""
    rows = "".join(f"<dt>{label}</dt><dd>{markup}</dd>" for label, markup in pairs if markup)
    return f'<dl class="terms">{rows}</dl>' if rows else ""


def folded(summary: str, markup: str) -> str:
    """Detail that stays out of the way until it is asked for."""
    if not markup:
        return ""
    return (
        f'<details class="more" data-search-exclude><summary>{summary}</summary>{markup}</details>'
    )


def page(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"
