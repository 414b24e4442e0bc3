"""This module is the command `c4spec init`."""

from pathlib import Path

import click

from c4conformance.case import find_edition
from c4conformance.cli.common import FOLDER, spec_option
from c4conformance.starters import LANGUAGES, skeleton, starter_files, write_new_files
from c4conformance.store.outputs import ensure_folder
from c4conformance.text import command_line, listed, printable
from c4reference.errors import InputError
from c4reference.spec.loader import load_editions


@click.command("init")
@click.argument("language", type=click.Choice(list(LANGUAGES), case_sensitive=False))
@click.argument("directory", type=FOLDER, metavar="DIR")
@click.option(
    "--edition", "name", metavar="NAME", help="Write a skeleton of this edition, to fill in."
)
@spec_option
def command(language: str, directory: Path, name: str | None, specs: tuple[Path, ...]) -> None:
    """Write a small working Classic engine into DIR. No file is ever overwritten.

    With --edition, write a skeleton in Python or JavaScript: the protocol, the opening state, and
    one function to fill in for each action.
    """
    starter = LANGUAGES[language]
    check_argv = ["c4spec", "check"]
    if name is None:
        if specs:
            raise InputError("--spec goes with --edition", "Name the edition that the file holds.")
        files = starter_files(language)
    else:
        if language not in skeleton.LANGUAGES:
            hint = f"Choose {listed(skeleton.LANGUAGES, 'or')}, or leave out --edition for Classic."
            raise InputError(f"there is no skeleton in {language}", hint)
        edition = find_edition(name, load_editions(specs))
        check_argv += ["--profile", "quick", "--fail-fast"]
        for spec in specs:
            check_argv += ["--spec", str(spec.resolve())]
        files = skeleton.skeleton_files(
            language, edition, command_line([*check_argv, "--", *starter.run])
        )

    ensure_folder(directory)
    paths = write_new_files(directory, files)
    click.echo("Wrote:")
    for path in paths:
        click.echo(f"  {printable(str(path))}")
    click.echo("\nTo check it:" if name is None else "\nTo see the first rule to write:")
    for argv in (("cd", str(directory)), *starter.build, (*check_argv, "--", *starter.run)):
        click.echo(f"  {printable(command_line(argv), 2000)}")
