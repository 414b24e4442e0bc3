"""This module is the command `c4spec mutants`."""

from pathlib import Path

import click
from msgspec import Struct

from c4conformance.case import find_edition
from c4conformance.cli import common
from c4conformance.cli.streams import Verdict
from c4conformance.mutants.catalogue import find_mutant, mutants_of
from c4conformance.mutants.hunt import PROFILES, hunt
from c4conformance.search.plan import Profile
from c4conformance.store.outputs import check_output_paths, json_kind
from c4conformance.store.publishing import json_text, write_file
from c4reference.errors import InputError
from c4reference.spec.loader import load_editions


class _ListedMutant(Struct, omit_defaults=True):
    """These fields identify an earlier `--json` file, from --list or from a run, to replace."""

    id: str
    edition: str
    rule: str
    text: str | None = None
    caught_by: list[str] | None = None

    def __post_init__(self) -> None:
        if self.text is None and self.caught_by is None:
            raise ValueError("it is neither")


_MUTANTS = json_kind("a list of mutants", list[_ListedMutant])


@click.command("mutants")
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option("--list", "list_only", is_flag=True, help="Describe them, and run nothing.")
@common.edition_option
@click.option(
    "--profile", type=click.Choice(PROFILES), default="thorough", help="The longest profile to try."
)
@common.seed_option
@common.json_option
@common.spec_option
def command(
    ids: tuple[str, ...],
    list_only: bool,
    edition_names: tuple[str, ...],
    profile: Profile,
    seed: int,
    json_file: Path | None,
    specs: tuple[Path, ...],
) -> None:
    """Check each deliberately wrong engine, and print the shortest profile that catches it.

    Exits 1 if one survives. Serve one with: c4spec engine --mutant ID
    """
    check_output_paths({_MUTANTS: json_file}, specs)
    editions = load_editions(specs)
    names = {find_edition(name, editions).name for name in edition_names} or editions.keys()
    requested = [find_mutant(name, editions.values()) for name in ids]
    candidates = requested or mutants_of(editions.values()).values()
    mutants = [mutant for mutant in candidates if mutant.edition in names]
    if not mutants:
        raise InputError("no mutant is selected", "Only shipped editions and house rules have any.")
    width = max(len(mutant.id) for mutant in mutants)
    if list_only:
        for mutant in mutants:
            click.echo(f"{mutant.edition:<20} {mutant.id:<{width}}  {mutant.text}")
        if json_file:
            listed = [_ListedMutant(m.id, m.edition, m.rule, m.text) for m in mutants]
            write_file(json_file, json_text(listed))
        return

    catches = []
    for mutant in mutants:
        catch = hunt(mutant, editions, seed, profile)
        catches.append(catch)
        shortest = catch.caught_by[0] if catch.caught_by else "SURVIVED"
        found = f"{shortest:<9}{catch.steps:>8,} steps  {mutant.rule}"
        click.echo(f"{mutant.edition:<20} {mutant.id:<{width}}  {found}")
    for name in PROFILES[: PROFILES.index(profile) + 1]:
        caught = sum(name in catch.caught_by for catch in catches)
        click.echo(f"{name} catches {caught} of {len(catches)}")
    if json_file:
        with common.continue_on_error():
            write_file(json_file, json_text(catches))
    raise Verdict(int(not all(catch.caught_by for catch in catches)))
