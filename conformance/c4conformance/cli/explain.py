"""The `explain` command says what each move of a game did, and by which rules."""

import re
from pathlib import Path

import click

from c4conformance.cli.common import base_option, file_option, spec_option
from c4conformance.present.explaining.positions import read_scenario
from c4conformance.present.explaining.reachable import describe_reach, game_reaching
from c4conformance.present.explaining.steps import Explanation
from c4conformance.present.explaining.writing import GENERATOR, explanation_page, print_explanation
from c4conformance.present.reports.console import console
from c4conformance.store.outputs import check_output_paths, text_kind
from c4conformance.store.publishing import write_file
from c4reference.spec.loader import load_editions

_PAGE_KIND = text_kind("a page by c4spec explain", rf"(<[^>]*>\s*){{0,5}}{re.escape(GENERATOR)}")
"""An earlier page, which --html may overwrite, has the generator tag among its first six tags."""


@click.command("explain")
@click.argument("words", nargs=-1, required=True, metavar="'EDITION: ACTIONS'")
@file_option("--html", "Also write a page with a stepper.")
@base_option
@spec_option
def command(words: tuple[str, ...], html: Path | None, base: int, specs: tuple[Path, ...]) -> None:
    """Draw a game, and say what each action did and by which rules.

    Where one of our rulings decided the outcome, say what happens under the other readings.
    A game may start from a position: its rows from the top down, and whose turn it is.

    \b
    c4spec explain 'popout: a b a b, pop a'
    c4spec explain 'connect-x line=3: 44556'
    c4spec explain 'popout: position 3Y3/2RRY2 yellow, pop d'
    c4spec explain 4453
    c4spec explain 'https://example.org/?pos=4453'
    """
    check_output_paths({_PAGE_KIND: html}, specs)
    editions = load_editions(specs)
    scenario = read_scenario(" ".join(words), editions, base)  # `base` is the first column's digit.
    explanation = Explanation(scenario, editions)
    reachability = describe_reach(scenario, game_reaching(scenario)) if scenario.position else ""
    if html:
        write_file(html, explanation_page(explanation, reachability))
    print_explanation(console(), explanation, reachability)
