"""This module declares the flags that `check` and `replay` share."""

import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from c4conformance.cli import common
from c4conformance.cli.common import FOLDER, F, file_option, list_option
from c4conformance.search.plan import STEPS, Profile
from c4conformance.subjects.targets import KIND_NAMES, ProgramFlags

EXIT_STATUSES = "Exits 0 if the program passes, 1 if it breaks a rule, and 2 with no verdict."
WHAT_TO_PLAY = "What to play"
_CHECK_OPTION_NAMES = (
    *("level", "rules", "waived", "jobs", "timeout", "start_timeout", "time_limit"),
    *("lockstep", "fail_fast", "manual_url"),
)
_NUMERIC_RANGE = re.compile(r" +\[\S+<=?x<=\S+\]$")
"""This matches the " [1<=x<=64]" that click appends to help. It matters only for a bad value."""


class RunFlags(ProgramFlags, frozen=True, kw_only=True):
    """RunFlags hold the values of the flags that `check` and `replay` share."""

    edition_names: tuple[str, ...]
    specs: tuple[Path, ...]
    pins: tuple[str, ...]
    known_failures: Path | None
    verbose: bool
    json_file: Path | None
    junit: Path | None
    html: Path | None
    markdown: Path | None
    badge: Path | None
    transcript: Path | None
    write_known_failures: Path | None
    save: Path | None
    check_options: dict[str, Any]
    """These flags go into the fields of `CheckOptions` as they are."""

    @classmethod
    def of(cls, **values: Any) -> "RunFlags":
        check_options = {name: values.pop(name) for name in _CHECK_OPTION_NAMES}
        return cls(**values, check_options=check_options)


class EngineCommand(click.Command):
    """This command takes the arguments after `--` as the program's argv, and groups its flags."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        for parameter in self.get_params(ctx):
            record = parameter.get_help_record(ctx)
            if record is None or isinstance(parameter, click.Argument):
                continue
            flag, text = record
            title = getattr(parameter, "group", "Help")
            sections.setdefault(title, []).append((flag, _NUMERIC_RANGE.sub("", text)))
        for title, records in sections.items():
            with formatter.section(title):
                formatter.write_dl(records)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        separator = args.index("--") if "--" in args else len(args)
        try:
            rest = super().parse_args(ctx, args[:separator])
        except click.UsageError as error:
            if "--" in args or "extra argument" not in error.message:
                raise
            ctx.fail(
                f"{error.message}. Put -- before the engine's command, or --as console -- before "
                "a console game's."
            )
        ctx.params["engine_command"] = tuple(args[separator + 1 :])
        return rest

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return [*super().collect_usage_pieces(ctx), "[-- PROGRAM...]"]


class Seconds(click.FloatRange):
    """This type of flag takes a positive number of seconds."""

    def __init__(self) -> None:
        super().__init__(0, 10**6, min_open=True)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        seconds = super().convert(value, param, ctx)
        if math.isnan(seconds):
            self.fail("it is not a number", param, ctx)
        return seconds


def flag_group(title: str, *flags: Callable[[Any], Any]) -> Callable[[F], F]:
    """Make one decorator of several click options, which the help lists under a title."""

    def decorate(command: Any) -> Any:
        for flag in reversed(flags):
            command = flag(command)
            command.__click_params__[-1].group = title
        return command

    return decorate


def seconds_option(flag: str, text: str, default: float | None = None) -> Callable[[F], F]:
    return click.option(flag, type=Seconds(), metavar="SECONDS", default=default, help=text)


def profile_option(default: Profile) -> Callable[[F], F]:
    choice = click.Choice(list(STEPS))
    return click.option(
        "--profile", type=choice, default=default, show_default=True, help="How much to play."
    )


kind_option = click.option(
    "--as",
    "kind",
    type=click.Choice(KIND_NAMES),
    help="The kind of a program that does not speak the protocol.",
)
dialect_option = click.option(
    "--dialect", metavar="FILE|NAME", help="How to read that program, if c4spec cannot tell."
)
python_option = click.option(
    "--python", metavar="INTERPRETER", help="The Python that runs it, with its packages."
)
pin_option = list_option(
    "--option", "pins", "NAME=VALUE", "Play with this option, such as rows=7. Repeatable."
)
waive_option = list_option("--waive", "waived", "ID", "Leave a rule untested. Repeatable.")

program_flags = flag_group(
    "Which program",
    kind_option,
    dialect_option,
    python_option,
    click.option("--url", metavar="URL", help="An engine that answers POST requests."),
    click.option("--adapter", metavar="NAME", help="A published engine, by its name on PyPI."),
    click.option(
        "--allow-static",
        is_flag=True,
        help="Let a page fetch scripts, styles, fonts and images from other sites, once each.",
    ),
)

_rule_flags = flag_group(
    WHAT_TO_PLAY,
    common.edition_option,
    common.spec_option,
    pin_option,
    click.option(
        "--level",
        type=click.Choice(["play", "guard"]),
        default="guard",
        help="play sends only legal moves. guard, the default, sends illegal ones too.",
    ),
    list_option("--rule", "rules", "ID", "Only this rule or mistake."),
    waive_option,
)

_report_flags = flag_group(
    "Reports",
    click.option(
        "--verbose", is_flag=True, help="List every rule, and a program's dialect, in the terminal."
    ),
    file_option("--html", "Also write a self-contained web page."),
    common.json_option,
    file_option("--junit", "Also write JUnit XML."),
    file_option("--markdown", "Also write a Markdown summary."),
    file_option("--badge", "Also write an SVG badge."),
    click.option("--manual-url", default="", metavar="URL", help="Link rules to this manual."),
)

_bug_flags = flag_group(
    "Working on bugs",
    click.option("--fail-fast", is_flag=True, help="Stop at the first failure."),
    click.option("--save", type=FOLDER, metavar="DIR", help="Save each failure for replay."),
    file_option("--known-failures", "Report these failures, but do not fail on them."),
    file_option(
        "--write-known-failures", text="Write the failures as a list for --known-failures."
    ),
    file_option("--transcript", "Write every request and reply."),
    click.option("--lockstep", is_flag=True, help="Wait for each reply before the next request."),
)

_time_flags = flag_group(
    "Time",
    click.option(
        "--jobs", type=click.IntRange(1, 64), default=1, metavar="N", help="Copies to run at once."
    ),
    seconds_option("--timeout", "For one reply.  [default: 10]", 10),
    seconds_option("--start-timeout", "For the first reply.  [default: 6 timeouts, 20 at least]"),
    seconds_option("--time-limit", "Stop playing after this long, and report a partial run."),
)


def run_flags(command: F) -> F:
    """Give a command the shared flags, other than those that name the program."""
    for group in (_time_flags, _bug_flags, _report_flags, _rule_flags):
        command = group(command)
    return command
