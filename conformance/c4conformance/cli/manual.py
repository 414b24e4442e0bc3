"""The `manual` command builds the manual as a web site."""

import re
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import click

from c4conformance.cli import COMMANDS
from c4conformance.cli.common import FOLDER, spec_option
from c4conformance.text import printable
from c4reference.errors import InputError
from c4reference.spec.loader import load_editions


@click.command("manual")
@click.option(
    "--out",
    "folder",
    type=FOLDER,
    required=True,
    metavar="DIR",
    help="A new or empty folder, or one that holds an earlier manual.",
)
@click.option(
    "--runtime",
    type=FOLDER,
    metavar="DIR",
    help="Add the board page's runtime from this folder. That page says how to fetch it.",
)
@spec_option
def command(folder: Path, runtime: Path | None, specs: tuple[Path, ...]) -> None:
    """Build the manual as a web site, which loads nothing from elsewhere."""
    if not (find_spec("mkdocs") and find_spec("pymdownx")):
        hint = 'Install the docs extra: pip install "c4spec[docs]", or ".[docs]" in a checkout.'
        raise InputError("the manual is built with MkDocs and PyMdown Extensions", hint)
    from c4conformance.present.manual.site import build_site

    build_site(folder, load_editions(specs), command_help(), runtime)
    click.echo(f"Built the manual. Open {printable(str(folder / 'index.html'))}")
    if runtime:
        click.echo("The board needs it served: run python -m http.server in that folder.")


def command_help() -> list[tuple[str, str, str]]:
    """Return each command's name, summary and help, for the manual's page of commands."""
    commands = []
    for name, summary in COMMANDS.items():
        context = click.Context(
            import_module(f"{__package__}.{name}").command,
            info_name=f"c4spec {name}",
            terminal_width=80,
            help_option_names=["-h", "--help"],
        )
        commands.append((name, summary, re.sub(r" +\n", "\n", context.get_help())))
    return commands
