"""This module is the command `c4spec check`."""

import re
from typing import Any

import click

from c4conformance.check.running.options import CheckOptions
from c4conformance.cli import run_flags as flags
from c4conformance.cli.common import seed_option
from c4conformance.cli.engine_run import run
from c4conformance.search.plan import Profile


def _parse_shard(ctx: click.Context, param: click.Parameter, text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,4})/([0-9]{1,4})", text.strip())
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise click.BadParameter("write I/N, with I from 1 to N, as in 2/4")
    return int(match[1]), int(match[2])


_shard_option = click.option(
    "--shard", default="1/1", metavar="I/N", callback=_parse_shard, help="Play part I of N."
)


@click.command("check", cls=flags.EngineCommand, epilog=flags.EXIT_STATUSES)
@click.argument("path", required=False)
@flags.program_flags
@flags.flag_group(flags.WHAT_TO_PLAY, flags.profile_option("standard"), seed_option, _shard_option)
@flags.run_flags
def command(profile: Profile, seed: int, shard: tuple[int, int], **values: Any) -> None:
    """Check a program against the rules, and show a short game for each bug.

    \b
    Examples:
      c4spec check index.html                       a game in a web page
      c4spec check Board.java                       a class or a module
      c4spec check game.py:has_won                  a win test
      c4spec check --as console -- python3 game.py  a console game
      c4spec check --as kaggle -- agent.py          a bot
      c4spec check -- ./engine                      an engine on the protocol
    """
    run(flags.RunFlags.of(**values), CheckOptions(profile=profile, seed=seed, shard=shard))
