"""Write the inline pieces of Markdown, so that they read alike in a checkout and on the site.

An edition file is untrusted. So the templates escape every value with `text`, unless it is
already `Markup`, which is what these functions return.
"""

import re
from collections.abc import Iterable
from urllib.parse import quote

from markupsafe import Markup

from c4conformance.text import printable

_MARKDOWN_SIGNS = re.compile(r"[\\`*_{}\[\]<>&#|~]|^[-+=!]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")  # Such as the "1." of "1. Drop a disc".
_NAME_IN_BACKTICKS = re.compile(r"`([a-z][a-z0-9_]*)`")


def plain(words: str) -> Markup:
    """Escape words so that they mean nothing to Markdown, or between HTML's tags."""
    escaped = _MARKDOWN_SIGNS.sub(lambda match: f"&#{ord(match[0])};", _one_line(words))
    return Markup(_LIST_NUMBER.sub(lambda match: f"{match[1]}&#{ord(match[2])};", escaped))


def text(value: object) -> Markup:
    """Escape a value for Markdown, but set a name that is in backticks as code."""
    if isinstance(value, Markup):
        return value
    markup = Markup()
    for number, part in enumerate(_NAME_IN_BACKTICKS.split(str(value).strip())):
        markup += code(part) if number % 2 else plain(part)
    return markup


def code(words: str) -> Markup:
    """Set words as code, in HTML if backticks could not hold them."""
    if words and not re.search(r"[`|<&\\]", words):
        return Markup(f"`{_one_line(words)}`")
    return Markup(f"<code>{plain(words)}</code>")


def codes(names: Iterable[str]) -> Markup:
    return Markup(", ").join(map(code, names))


def link(words: str, address: str) -> Markup:
    return Markup(f"[{text(words)}]({quote(address, safe=':/?#&=%+,;@')})")


def anchor(name: str) -> Markup:
    return Markup(f'<a id="{name}"></a>')


def inline(markup: Markup) -> Markup:
    """Join lines into one, and leave out the empty ones."""
    return Markup(" ".join(filter(None, str(markup).split("\n"))) + "\n")


def _one_line(words: str) -> str:
    return printable(re.sub(r"\s+", " ", words), len(words))
