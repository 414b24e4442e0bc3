"""This module is the command `c4spec engine`."""

import sys
from contextlib import suppress
from pathlib import Path

import click

from c4conformance.case import find_edition
from c4conformance.cli.common import edition_option, spec_option
from c4conformance.cli.streams import exit_when_stdout_fails
from c4conformance.subjects.engines.serve import serve_lines
from c4reference.engine import ReferenceEngine
from c4reference.spec.loader import load_editions


@click.command("engine")
@click.option(
    "--http",
    "port",
    type=click.IntRange(0, 65535),
    metavar="PORT",
    help="Serve on 127.0.0.1 instead of standard input and output. 0 takes any free port.",
)
@click.option("--mutant", metavar="ID", help="Serve a deliberately wrong engine.")
@edition_option
@spec_option
def command(
    port: int | None, mutant: str | None, edition_names: tuple[str, ...], specs: tuple[Path, ...]
) -> None:
    """Serve the reference as an engine, with every option, feature and optional field."""
    editions = load_editions(specs)
    selected = {name: find_edition(name, editions) for name in edition_names}
    # Rarely needed modules are imported lazily, so that hello is answered at once.
    if mutant:
        from c4conformance.mutants.catalogue import find_mutant, mutant_engine

        engine: ReferenceEngine = mutant_engine(find_mutant(mutant, editions.values()), editions)
    else:
        engine = ReferenceEngine(selected or editions)
    if port is None:
        exit_when_stdout_fails()
        serve_lines(engine, sys.stdin.buffer, sys.stdout.buffer)
        return
    from c4conformance.subjects.engines.serve_http import http_server

    with http_server(engine, port) as server, suppress(KeyboardInterrupt):
        click.echo(f"Listening on http://127.0.0.1:{server.server_port}/")
        server.serve_forever()
