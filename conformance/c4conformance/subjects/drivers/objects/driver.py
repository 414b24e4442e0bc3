"""This is the driver for `--as object`. It probes a class or module, and reports how it read it."""

from collections.abc import Iterator

from msgspec.structs import replace

from c4conformance.case import Case
from c4conformance.search.plan import Profile
from c4conformance.store.dialect import Dialect, Order
from c4conformance.subjects.drivers.code.kind import naming_other_ways
from c4conformance.subjects.drivers.code.launching import Launcher
from c4conformance.subjects.drivers.code.source_text import words
from c4conformance.subjects.drivers.code.survey import Survey, size_of
from c4conformance.subjects.drivers.objects.board import BY_ROWS, FROM_TOP
from c4conformance.subjects.drivers.objects.description import RESULT
from c4conformance.subjects.drivers.objects.playing import (
    AFTER_END,
    BAD_COLUMN,
    FULL_COLUMN,
    ObjectSubject,
    SettledObject,
    Turn,
)
from c4conformance.subjects.drivers.objects.probing import RULES, settle
from c4conformance.subjects.drivers.objects.reproduction import Reproduction
from c4conformance.subjects.drivers.program import Program, greeting
from c4conformance.subjects.drivers.slow import short_controls, short_plans
from c4conformance.subjects.engines.connection import Target
from c4conformance.subjects.engines.driver import Driver
from c4conformance.subjects.engines.hello import Omission
from c4conformance.text import listed
from c4reference.actions import Drop

__all__ = ["RULES", "drive"]

_CALLERS_WORK = {
    "turn.alternate": "turns",
    "draw.full-grid": "draws",
    FULL_COLUMN: "full columns",
    BAD_COLUMN: "columns off the grid",
    AFTER_END: "moves after the end",
}
_STEPS: dict[Profile, int] = {"quick": 4_600, "standard": 20_000, "thorough": 110_000}
"""A class has no features to try, so `standard` plays every line in far fewer steps than usual."""
_CONTROL_STEPS = 2_000
_REQUEST_COST = 5
"""Each game loads the program afresh, so a move costs this many of an engine's replies."""


def drive(program: Program) -> Target:
    """Probe an object, and return its target. Raises InputError if it cannot be read."""
    edition, options = program.game()
    size = size_of(edition, options)
    launcher = Launcher(program, program.dialect.object.others)
    with naming_other_ways(launcher.location), launcher.probing() as host:
        survey = Survey(launcher, host, size)
        survey.ensure_named(launcher.name.partition(".")[0])
        settled = settle(survey, program.dialect)
    faults: dict[tuple[int, ...], Turn] = {}

    def code(case: Case) -> str | None:
        columns = tuple(action.column for action in case.actions if isinstance(action, Drop))
        if columns not in faults:
            return None
        return Reproduction(survey, settled, faults[columns]).write(columns)

    driver = Driver(
        kind=program.kind,
        rules=settled.rules,
        not_its_work="left to its caller",
        conventions=tuple(_conventions(settled)),
        dialect=_dialect(settled, program.dialect),
        code=code,
        plan=short_plans(_STEPS),
        controls=short_controls(_CONTROL_STEPS),
        request_cost=_REQUEST_COST,
    )
    omits = () if settled.table.layout else (Omission.BOARD,)
    hello = greeting(str(launcher.location), edition, options, omits=omits)
    return program.target(
        lambda: ObjectSubject(launcher, settled, faults), hello, driver, clean_up=launcher.close
    )


def _conventions(settled: SettledObject) -> Iterator[str]:
    description, layout = settled.table.description, settled.table.layout
    start = f"Started by {description.setup.new}, and played" if description.setup.new else "Played"
    yield f"{start} by {description.move}."
    wins = [_question(win.template) for win in settled.endings.wins]
    draws = [_question(template) for template, _ in settled.endings.draws]
    told = f", and a draw from {listed(draws, 'or')}" if draws else ""
    yield f"A win is read from {listed(wins, 'or')}{told}."
    left = {rule: work for rule, work in _CALLERS_WORK.items() if rule not in settled.rules}
    if left:
        yield f"Left to its caller, and not checked: {listed(list(left.values()))}."
        yield f"To check such a rule, claim it, as in object: {{claims: [{list(left)[-1]}]}}."
    if layout is None:
        yield "Its board cannot be read, so only endings and refusals are judged."
        return
    lines = "rows" if layout.order in BY_ROWS else "columns"
    end = "top" if layout.order in FROM_TOP else "bottom"
    red, yellow = map(settled.table.caller.language.literal, layout.marks[1:])
    yield (
        f"Its board is {description.board}: {lines} from the {end}, with {red} for red and "
        f"{yellow} for yellow. Its columns count from {description.columns_from}."
    )


def _question(template: str) -> str:
    return "the move's result" if template == RESULT else template


def _dialect(settled: SettledObject, said: Dialect) -> Dialect:
    """Return the description as a dialect, under which the probes would guess nothing."""
    description, layout = settled.table.description, settled.table.layout
    wins = tuple(win.template for win in settled.endings.wins)
    draws = [template for template, _ in settled.endings.draws if template not in wins]
    uses_player = "player" in words(" ".join((description.move, description.after, *wins)))
    described = replace(
        said.object,
        new=description.setup.new,
        move=description.move,
        after=description.after or None,
        legal=description.legal or None,
        win=wins[0] if len(wins) == 1 else wins,
        draw=said.object.draw or (draws[-1] if draws else None),
        board=description.board or False,
        players=said.object.players or (description.players if uses_player else None) or None,
    )
    order = layout.order if layout else None
    if layout is None and "row" in words(" ".join((description.move, *wins))):
        order = Order.ROWS_FROM_TOP if description.is_from_top else Order.ROWS_FROM_BOTTOM
    board = replace(said.board, order=order)
    return replace(said, columns_from=description.columns_from, board=board, object=described)
