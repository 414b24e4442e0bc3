"""`make docs` runs this module, to write the generated pages of a checkout."""

from pathlib import Path

from c4conformance.cli.manual import command_help
from c4conformance.present.manual.pages import plain_pages, write_pages
from c4reference.spec.loader import load_editions

if __name__ == "__main__":
    docs = Path(__file__).resolve().parents[3] / "docs"
    write_pages(docs, plain_pages(docs, load_editions(), command_help()))
