"""Hands the generated pages to MkDocs. They are plain Markdown, and never touch `docs/`."""

import html
from collections.abc import Mapping
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from c4conformance.manual.pages import fill_in, generated_files, in_reading_order
from c4conformance.text import printable
from c4reference.edition import Edition


class Manual(BasePlugin):  # type: ignore[no-untyped-call, type-arg]
    def __init__(self, editions: Mapping[str, Edition], commands_page: str) -> None:
        self.editions = in_reading_order(editions)
        self.contents = generated_files(self.editions) | {"commands.md": commands_page}

    def on_config(self, config: MkDocsConfig) -> None:
        sections = {title: pages for entry in config.nav or () for title, pages in entry.items()}
        # The theme writes a title into the page as it is.
        sections["Rulebooks"][:] = [
            {html.escape(printable(edition.title)): f"editions/{name}.md"}
            for name, edition in self.editions.items()
        ]

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        for path, content in self.contents.items():
            files.append(File.generated(config, path, content=content))
        return files

    def on_page_markdown(self, markdown: str, /, *, page: Page, **context: Any) -> str:
        if page.file.src_uri.startswith("editions/"):
            # Left to find the title itself, the theme would undo its escaping in <title>.
            page.meta["title"] = page.title
        return fill_in(markdown, self.editions)
