"""This module lists the kinds of program that `--as` names."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from c4conformance.store.dialect import BotDialect, Dialect
from c4conformance.subjects.drivers.bots import codingame, kaggle
from c4conformance.subjects.drivers.bots import driver as bots
from c4conformance.subjects.drivers.console import driver as console
from c4conformance.subjects.drivers.objects import driver as objects
from c4conformance.subjects.drivers.page import driver as page
from c4conformance.subjects.drivers.program import PLAIN_EDITIONS, Program
from c4conformance.subjects.drivers.win_test import driver as win_test
from c4conformance.subjects.engines.connection import CheckTarget
from c4conformance.subjects.engines.driver import UnsettledError


class ProgramKind(Struct, frozen=True):
    """A kind says how one sort of program is driven, and what it can be judged on."""

    drive: Callable[[Program], CheckTarget]
    """This probes a program. It raises InputError, such as UnsettledError, if that fails."""
    rules: frozenset[str]
    editions: tuple[str, ...] = PLAIN_EDITIONS
    exam_dialect: Dialect | None = None
    """This is set for bots, which `grade` scores on their driver's games, under this dialect."""


_WHOLE_GAMES = Dialect(bot=BotDialect(any_position=False))  # Not every bot can join midway.
KINDS = {
    "win-test": ProgramKind(win_test.drive, win_test.RULES),
    "object": ProgramKind(objects.drive, objects.RULES),
    "console": ProgramKind(console.drive, console.RULES),
    "page": ProgramKind(page.drive, page.RULES),
    "kaggle": ProgramKind(kaggle.drive, bots.RULES, exam_dialect=_WHOLE_GAMES),
    "codingame": ProgramKind(codingame.drive, bots.RULES, ("swap",), _WHOLE_GAMES),
}


def drive(program: Program) -> CheckTarget:
    """Probe a program with its kind's driver. The target's clean-up removes the scratch copies."""
    kind = KINDS[program.kind]
    scratch = program.scratch
    scratch.include(program.command)
    try:
        target = kind.drive(replace(program, playable=kind.editions))
    except BaseException as error:
        if isinstance(error, UnsettledError):
            error.rewrite(scratch.with_user_paths)
        scratch.close()
        raise

    def clean_up() -> None:
        try:
            target.clean_up()
        finally:
            scratch.close()

    return replace(target, clean_up=clean_up)
