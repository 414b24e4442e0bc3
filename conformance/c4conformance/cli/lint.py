"""This module is the command `c4spec lint`."""

from pathlib import Path

import click

from c4conformance.cli.common import FILE, spec_option
from c4conformance.cli.streams import Verdict
from c4conformance.linting import lint
from c4conformance.text import printable
from c4reference.errors import InputError
from c4reference.spec.loader import load_edition


@click.command("lint")
@click.argument("files", nargs=-1, type=FILE, metavar="FILE...")
@spec_option
@click.option(
    "--dropped", is_flag=True, help="List every inherited example that is left out, and why."
)
def command(files: tuple[Path, ...], specs: tuple[Path, ...], dropped: bool) -> None:
    """Validate edition files, run their examples, and hold them to their properties.

    Warns where an edition's words and its play may differ. Exits 1 if an example or property
    fails, 2 if a file cannot be read, and otherwise 0, with or without warnings.
    """
    if not files + specs:
        raise InputError("there is nothing to lint", "Give an edition file.")
    failed = False
    for file in files + specs:
        result = lint(load_edition(file), dropped)
        failed |= bool(result.errors)
        for line in (*result.errors, *result.warnings, *result.notes):
            click.echo(printable(str(line), 2000))
        click.echo(printable(f"{file}: {result.summary}", 2000))
    raise Verdict(int(failed))
