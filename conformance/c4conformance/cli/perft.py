"""This module is the command `c4spec perft`."""

from pathlib import Path

import click

from c4conformance.case import write_case
from c4conformance.cli.common import base_option, list_option, spec_option
from c4conformance.families import family_of
from c4conformance.perft import MAX_DEPTH, Perft, position_after
from c4conformance.present.reports.progress import progress
from c4conformance.store.typed_case import read_typed_case
from c4conformance.text import printable
from c4reference.errors import InputError
from c4reference.game import start
from c4reference.notation import write_action
from c4reference.spec.loader import load_editions


@click.command("perft")
@click.option(
    "--depth",
    type=click.IntRange(0, MAX_DEPTH),
    required=True,
    metavar="N",
    help="The moves in each sequence.",
)
@click.option(
    "--edition", "name", metavar="NAME", help="[default: the one of --spec, or else classic]"
)
@list_option("--option", "pins", "NAME=VALUE", "Set an option.")
@click.option(
    "--from",
    "opening",
    default="",
    metavar="MOVES",
    help="Count from the position after these: 'd d e', 445 or 'popout: d d, pop d'.",
)
@base_option
@spec_option
def command(
    depth: int,
    name: str | None,
    pins: tuple[str, ...],
    opening: str,
    base: int,
    specs: tuple[Path, ...],
) -> None:
    """Count the sequences of exactly N legal moves, for each first move and in all.

    Where your own count differs, add that move to --from and take one off --depth.
    """
    case = read_typed_case(opening, load_editions(specs), name, pins, base)
    if name not in (None, case.edition.name):
        raise InputError("--from and --edition name different editions", "Leave one of them out.")
    state = start(case.edition, **case.options)
    if family_of(state.game.settings).has_luck:
        hint = "Where a checker lands is luck, and no move to count. Name a grid edition."
        raise InputError(f"{case.edition.name} is not played on a grid", hint)
    state = position_after(state, case.actions)
    click.echo(f"Depth {depth} from {printable(write_case(case), 2000).removesuffix(':')}")
    if depth == 0:
        click.echo("Total: 1")
        return
    with progress("positions") as update:
        counts = dict(Perft(update).by_first_move(state, depth))
    for move, sequences in counts.items():
        click.echo(f"{write_action(move)}: {sequences}")
    click.echo(f"Total: {sum(counts.values())}")
