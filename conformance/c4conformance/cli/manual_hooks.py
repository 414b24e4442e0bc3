"""In a checkout, `mkdocs serve` and `mkdocs build` load these hooks to get the generated pages."""

from pathlib import Path

from c4conformance.cli.manual import command_help
from c4conformance.present.manual.site import Manual
from c4reference.spec.loader import load_editions

_RUNTIME = Path(__file__).resolve().parents[3] / ".runtime"
"""This is where `make site` puts the board's runtime."""
_ARCHIVES = _RUNTIME if (_RUNTIME / ".fetched").exists() else None
_MANUAL = Manual(load_editions(), command_help(), _ARCHIVES)

on_config = _MANUAL.on_config
on_files = _MANUAL.on_files
on_page_markdown = _MANUAL.on_page_markdown
on_page_content = _MANUAL.on_page_content
on_post_build = _MANUAL.on_post_build
