"""This module prints to the terminal. Nothing is read as markup, and pipes get plain text."""

import os
import textwrap
from collections.abc import Iterable
from typing import Any, TextIO

from rich.console import Console
from rich.text import Text

from c4conformance.text import printable

_MAX_WIDTH = 100
"""Prose wraps at this many characters, since longer lines are hard to read."""
_LABEL_WIDTH = 9
_LITERAL: dict[str, Any] = {"markup": False, "highlight": False, "emoji": False, "soft_wrap": True}


def console(stderr: bool = False) -> Console:
    """Return a console for standard output or standard error. It honours NO_COLOR."""
    is_plain = bool(os.environ.get("NO_COLOR"))
    out = Console(stderr=stderr, color_system=None if is_plain else "auto", **_LITERAL)
    if not out.is_terminal and "COLUMNS" not in os.environ:
        out.width = _MAX_WIDTH
    return out


def plain_console(file: TextIO) -> Console:
    """Return a console that writes the same plain text whatever the environment."""
    fixed: dict[str, Any] = {"color_system": None, "force_jupyter": False, "legacy_windows": False}
    return Console(file=file, width=_MAX_WIDTH, height=25, **fixed, **_LITERAL)


def say(
    out: Console,
    text: str,
    style: str = "",
    label: str = "",
    indent: int = 0,
    label_width: int = _LABEL_WIDTH,
) -> None:
    """Print a wrapped paragraph, with its label hanging in the margin."""
    margin = " " * indent
    if label:
        margin += f"{label} ".ljust(label_width)
    text_width = max(30, min(out.width, _MAX_WIDTH) - len(margin))
    for paragraph in printable(text, 20_000, lines=True).split("\n"):
        lines = textwrap.wrap(paragraph, text_width, break_on_hyphens=False, break_long_words=False)
        for line in lines or [""]:
            out.print(Text.assemble((margin, "dim"), (line, style)))
            margin = " " * len(margin)


def show(out: Console, lines: Iterable[Text], indent: int = 0) -> None:
    """Print lines that are already laid out, such as a board."""
    for line in lines:
        out.print(Text(" " * indent) + line if line.plain else line)
