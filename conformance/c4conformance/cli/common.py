"""Flags that mean the same in every command that has them."""

from pathlib import Path

import click

FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)

spec_option = click.option(
    "--spec",
    "specs",
    multiple=True,
    type=FILE,
    metavar="FILE",
    help="Add an edition file of your own. Repeatable.",
)
edition_option = click.option(
    "--edition",
    "edition_names",
    multiple=True,
    metavar="NAME",
    help="Only this edition. Repeatable.",
)
seed_option = click.option(
    "--seed",
    type=click.IntRange(-(2**63), 2**63 - 1),
    default=0,
    metavar="N",
    help="Picks the generated cases.  [default: 0]",
)
json_option = click.option(
    "--json", "json_file", type=FILE, metavar="FILE", help="Also write the result as JSON."
)
