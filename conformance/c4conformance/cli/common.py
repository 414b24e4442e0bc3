"""This module has the flags that several commands share, and their way to print an error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import format_exc
from typing import Any, TypeVar

import click

from c4conformance.text import printable
from c4reference.errors import InputError

F = TypeVar("F", bound=Callable[..., Any])

FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)


def file_option(flag: str, text: str, *name: str) -> Callable[[F], F]:
    return click.option(flag, *name, type=FILE, metavar="FILE", help=text)


def list_option(flag: str, name: str, metavar: str, text: str) -> Callable[[F], F]:
    """Make a flag that may be repeated."""
    kind = FILE if metavar == "FILE" else None
    return click.option(flag, name, multiple=True, type=kind, metavar=metavar, help=text)


spec_option = list_option("--spec", "specs", "FILE", "Add an edition file of your own. Repeatable.")
edition_option = list_option("--edition", "edition_names", "NAME", "Only this edition. Repeatable.")
json_option = file_option("--json", "Also write the result as JSON.", "json_file")
seed_option = click.option(
    "--seed",
    type=click.IntRange(-(2**63), 2**63 - 1),
    default=0,
    metavar="N",
    help="Picks the generated cases.  [default: 0]",
)
base_option = click.option(
    "--base",
    type=click.IntRange(0, 1),
    default=1,
    metavar="0|1",
    help="The digit of the first column.  [default: 1]",
)


@contextmanager
def continue_on_error() -> Iterator[None]:
    """Print an error in writing one output and go on, to keep the others and the verdict."""
    try:
        yield
    except InputError as error:
        print_error(error)
    except Exception:
        click.echo(f"A fault in c4spec lost an output.\n{format_exc()}", err=True)


def print_error(error: InputError) -> None:
    click.echo(f"Error: {printable(str(error), 2000)}", err=True)
