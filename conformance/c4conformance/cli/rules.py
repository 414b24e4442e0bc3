"""The `rules` command prints the editions, one edition's rules, or one rule."""

from collections.abc import Iterable
from pathlib import Path

import click
from msgspec import Struct
from rich.console import Console

from c4conformance.case import find_edition
from c4conformance.cli.common import json_option, spec_option
from c4conformance.present import rulebook
from c4conformance.present.reports.console import console
from c4conformance.store.outputs import check_output_paths, json_kind
from c4conformance.store.publishing import json_text, write_file
from c4reference.edition import Edition
from c4reference.errors import InputError, closest
from c4reference.spec.loader import load_editions


class _ListedRule(Struct):
    """These keys, common to editions and rules, identify an earlier `--json` file to replace."""

    id: str
    title: str
    options: list[str] | dict[str, object]
    mistakes: list[str]


_RULES = json_kind("a list of editions or rules", list[_ListedRule])


@click.command("rules")
@click.argument("edition_name", required=False, metavar="[EDITION")
@click.argument("rule", required=False, metavar="[RULE]]")
@json_option
@spec_option
def command(
    edition_name: str | None, rule: str | None, json_file: Path | None, specs: tuple[Path, ...]
) -> None:
    """List the editions, print one's rules, or print one rule or mistake with its examples."""
    check_output_paths({_RULES: json_file}, specs)
    editions, out = load_editions(specs), console()
    if edition_name is None:
        rulebook.print_editions(out, editions.values())
        data = [rulebook.edition_data(edition) for edition in editions.values()]
    else:
        if rule is None and edition_name not in editions:  # The lone argument may be a rule id.
            for candidate in (editions["classic"], *editions.values()):
                if edition_name in (*candidate.rules, *candidate.mistakes):
                    edition_name, rule = candidate.name, edition_name
                    break
        edition = find_edition(edition_name, editions)
        printed = _print(out, edition, rule)
        data = [rulebook.rule_data(edition, edition.rules[name]) for name in printed]
    if json_file:
        write_file(json_file, json_text(data))


def _print(out: Console, edition: Edition, name: str | None) -> Iterable[str]:
    """Print the named rule or mistake, or else the whole edition. Return the ids of the rules."""
    if name is None:
        rulebook.print_edition(out, edition)
        return edition.rules
    if name in edition.rules:
        rulebook.print_rule(out, edition, edition.rules[name])
        return [name]
    if name in edition.mistakes:
        rulebook.print_mistake(out, edition, edition.mistakes[name])
        return edition.mistakes[name].rules
    known = (*edition.rules, *edition.mistakes)
    containing = (candidate for candidate in known if name.lower() in candidate)
    match = closest(name, known) or next(containing, None)
    hint = f"Did you mean {match!r}?" if match else f"See c4spec rules {edition.name}."
    raise InputError(f"{edition.name} has no rule {name!r}", hint)
