"""Render the Jinja templates. In each format, every value is escaped unless it is `Markup`."""

import re
from base64 import b64encode
from collections.abc import Callable
from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from c4conformance.present.drawing import svg
from c4conformance.present.reports import blocks, terminal, wording
from c4conformance.text import counted, escape_controls, printable

_MARKDOWN_SIGNS = re.compile(
    r"[\\`*\[\]<>&|~$@#{}]|(?<![^\W_])_|_(?![^\W_])|:(?=\S)|(?<=www)\.", re.IGNORECASE
)
"""This matches markup signs, `_` at a word's edge, and the `:` or `.` of "http://" or "www."."""


class _Environment(Environment):
    """In this environment's templates, a trailing backslash continues a line."""

    def preprocess(self, source: str, name: str | None = None, filename: str | None = None) -> str:
        return source.replace("\\\n", "")


@cache
def environment(package: str, escape: Callable[[object], Markup] | None = None) -> Environment:
    """Return a Jinja environment for a package's templates and ours. HTML is the default."""
    templates = _Environment(
        loader=ChoiceLoader([PackageLoader(package, "."), PackageLoader(__package__, ".")]),
        autoescape=True,
        finalize=escape,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.globals.update(report_blocks=blocks, terminal=terminal, wording=wording)
    templates.globals.update(as_svg=svg.as_svg, move_svg=svg.move_svg, svg_key=svg.svg_key)
    templates.globals.update(counted=counted, b64encode=b64encode, fenced=fenced)
    return templates


def rendered(template: str, package: str = __package__, **values: object) -> str:
    """Render a template of any package. It may use the style sheet and the macros of this one."""
    escape = _escape_markdown if template.endswith(".md.jinja") else None
    page = environment(package, escape).get_template(template).render(values)
    return escape_controls(page).strip("\n") + "\n"


def fenced(text: str, language: str = "text") -> Markup:
    """Put text in a Markdown code block, whose fence is longer than any run of backticks in it."""
    longest = max(map(len, re.findall("`+", text)), default=0)
    fence = "`" * max(3, longest + 1)
    return Markup(f"{fence}{language}\n{text}\n{fence}")


def _escape_markdown(value: object) -> Markup:
    """Escape a value so that it stays text within a line, in every flavour of Markdown."""
    if isinstance(value, Markup):
        return value
    text = printable(str(value), 4000)
    return Markup(_MARKDOWN_SIGNS.sub(lambda match: f"&#{ord(match[0])};", text))
