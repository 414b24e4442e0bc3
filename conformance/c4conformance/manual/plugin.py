"""Hands the generated pages to MkDocs. They are plain Markdown, and never touch `docs/`."""

import html
import re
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
        self.unwritten: list[str] = []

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
        self._skip_unwritten(files, config)
        return files

    def on_page_markdown(self, markdown: str, /, *, page: Page, **context: Any) -> str:
        if page.file.src_uri.startswith("editions/"):
            # Left to find the title itself, the theme would undo its escaping in <title>.
            page.meta["title"] = page.title
        for path in self.unwritten:
            markdown = re.sub(rf"\[([^\]]*)\]\({re.escape(path)}[^)]*\)", r"\1", markdown)
        return fill_in(markdown, self.editions)

    def _skip_unwritten(self, files: Files, config: MkDocsConfig) -> None:
        """Leave out of the navigation, and unlink, a page that it names but `docs/` lacks."""
        self.unwritten = []
        for pages in (pages for entry in config.nav or () for pages in entry.values()):
            for entry in list(pages) if isinstance(pages, list) else ():
                (path,) = entry.values()
                if not files.get_file_from_path(path):
                    self.unwritten.append(path)
                    pages.remove(entry)
        config.nav = [section for section in config.nav or () if all(section.values())]
