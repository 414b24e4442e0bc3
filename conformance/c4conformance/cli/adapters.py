"""This module is the command `c4spec adapters`."""

from pathlib import Path

import click

from c4conformance import published
from c4conformance.check.running.options import CheckOptions
from c4conformance.cli.common import file_option, seed_option
from c4conformance.cli.run_flags import profile_option
from c4conformance.present.reports.progress import progress
from c4conformance.search.plan import Profile
from c4conformance.store.outputs import Kind, check_output_paths, has_content
from c4conformance.store.publishing import write_file
from c4conformance.subjects.adapters import ADAPTERS, require_adapter
from c4reference.errors import InputError
from c4reference.files import read_text
from c4reference.spec.loader import load_editions

_MAX_PAGE_BYTES = 4 * 2**20


def _read_page_around_table(page: Path) -> tuple[str, str] | None:
    """Return the text before and after the page's table of verdicts, or None if it is unmarked."""
    return published.page_around(read_text(page, _MAX_PAGE_BYTES) if has_content(page) else "")


_PAGE_NAME = f"a page with the lines {published.START} and {published.END}, once each"
_PAGE_KIND = Kind(_PAGE_NAME, lambda page: bool(_read_page_around_table(page)))


@click.command("adapters")
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--list", "list_only", is_flag=True, help="Show how to install them; run nothing.")
@click.option(
    "--environments",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Holds a virtual environment for each, named after it.  [default: .engines]",
)
@profile_option("quick")
@seed_option
@file_option("--write", "Put the verdicts into this Markdown page.", "page")
def command(
    names: tuple[str, ...],
    list_only: bool,
    environments: Path | None,
    profile: Profile,
    seed: int,
    page: Path | None,
) -> None:
    """Check the published engines that have adapters, or only those named.

    One without an environment of its own is looked for in this Python. Exits 0 if each got a
    verdict, pass or fail; otherwise it exits 2 and writes nothing.
    """
    adapters = list(dict.fromkeys(map(require_adapter, names)) or ADAPTERS.values())
    if list_only:
        for adapter in adapters:
            requirements = " ".join(adapter.requirements)
            click.echo(f"{adapter.name:<24}{adapter.version:<9}pip install {requirements}")
        return
    check_output_paths({_PAGE_KIND: page})
    editions = load_editions(())
    options = CheckOptions(profile=profile, seed=seed)
    reports = []
    for adapter in adapters:
        python = published.interpreter_for(adapter, environments or Path(".engines"))
        with progress("steps") as update:
            reports.append(published.check_adapter(adapter, python, editions, options, update))
        click.echo(published.verdict_line(adapter.name, reports[-1]))
    without_verdict = sum(report.error is not None for report in reports)
    if without_verdict:
        hint = "Install what is missing, or name only the others."
        raise InputError(f"{without_verdict} of {len(reports)} got no verdict", hint)
    if page:
        around = _read_page_around_table(page)
        if around is None:
            raise InputError(f"it is no longer {_PAGE_KIND.name}", "Run this again.", str(page))
        write_file(page, published.verdict_tables(reports, editions).join(around))
