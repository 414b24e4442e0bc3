"""This package is the c4spec command. Each subcommand is a module, imported when it is run."""

import atexit
import gc
import sys
from importlib import import_module
from typing import Any

import click

from c4conformance.cli.streams import Verdict, guard_streams, stdout_error_message
from c4conformance.signals import graceful_shutdown, release_signals
from c4conformance.text import printable
from c4reference.errors import InputError
from c4reference.version import VERSION

_SECTIONS = {
    "Check a program": {
        "check": "Check a web page, a class, a console game or an engine.",
        "replay": "Play saved failures or fixtures on a program.",
        "grade": "Score a folder of entries, such as a class's homework.",
        "compare": "Set saved reports side by side, rule by rule.",
        "init": "Write a small engine to start from.",
    },
    "Read the rules": {
        "rules": "Print the rules, or one rule with its examples.",
        "explain": "Say what each move of a game did, and by which rules.",
        "manual": "Build the manual as a web site.",
        "lint": "Validate an edition file of your own, and run its examples.",
    },
    "Test in your own way": {
        "fixtures": "Write test cases for your own test runner.",
        "audit": "Referee recorded games.",
        "perft": "Count the move sequences of a given length.",
        "engine": "Serve the reference as an engine.",
    },
    "For contributors to c4spec": {
        "adapters": "Check the published engines that have adapters.",
        "mutants": "Show which wrong engines each profile catches.",
    },
}
COMMANDS = {name: text for section in _SECTIONS.values() for name, text in section.items()}
"""This gives each command's summary, by its name."""


class BadInput(click.ClickException):
    """Click prints this error's message, and exits with status 2."""

    exit_code = 2


class _Commands(click.Group):
    """This group imports a command only when it runs, and turns errors into exit statuses."""

    def main(self, *args: Any, **keywords: Any) -> Any:
        guard_streams()
        try:
            return super().main(*args, **keywords)
        except SystemExit as exit_request:
            message = stdout_error_message()
            if message:
                click.echo(f"Error: {message}.", err=True)
                if not exit_request.code and not isinstance(exit_request, Verdict):
                    sys.exit(BadInput.exit_code)
            raise

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(len(name) for name in COMMANDS)
        for title, commands in _SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), text) for name, text in commands.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise BadInput(printable(str(error), 2000)) from None
        except KeyboardInterrupt:
            raise click.exceptions.Exit(130) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="c4spec")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Check any Connect 4 program against the rules, and read those rules.

    \b
    To check your game:  c4spec check index.html
    To see a bug found:  c4spec check -- c4spec engine --mutant missed-diagonal
    """
    # States hold no reference cycles, and the default collector costs a tenth of a run's time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if ctx.invoked_subcommand != "engine":  # An engine needs no clean-up: a signal kills it.
        ctx.with_resource(graceful_shutdown())
    # `check` and `replay` release signals later, once they can report an interrupt.
    if ctx.invoked_subcommand not in ("check", "replay"):
        release_signals()
