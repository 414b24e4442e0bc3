"""This is the driver for `--as object`. It probes a class or module, and reports how it read it."""

from collections.abc import Iterator

from msgspec.structs import replace

from c4conformance.case import Case
from c4conformance.search.plan import Profile
from c4conformance.store.dialect import Dialect, Order
from c4conformance.subjects.drivers.code.answers import WIN_RULES
from c4conformance.subjects.drivers.code.driving import columns_of, open_survey
from c4conformance.subjects.drivers.code.source_text import names_in
from c4conformance.subjects.drivers.objects import guards, probing
from c4conformance.subjects.drivers.objects.caller import RESULT, Turn
from c4conformance.subjects.drivers.objects.playing import ObjectSubject, SettledObject
from c4conformance.subjects.drivers.objects.reproduction import Reproduction
from c4conformance.subjects.drivers.program import Program, greeting
from c4conformance.subjects.drivers.slow import short_controls, short_plans
from c4conformance.subjects.engines.connection import CheckTarget
from c4conformance.subjects.engines.driver import DriverTraits
from c4conformance.subjects.engines.hello import Omission
from c4conformance.text import listed

_CALLER_DUTIES = {
    "turn.alternate": "turns",
    "draw.full-grid": "draws",
    guards.FULL_COLUMN: "full columns",
    guards.BAD_COLUMN: "columns off the grid",
    guards.AFTER_END: "moves after the end",
}
RULES = WIN_RULES | probing.BOARD_RULES | {*_CALLER_DUTIES, "drop.gravity", "protocol.refusal"}
_STEPS: dict[Profile, int] = {"quick": 4_600, "standard": 20_000, "thorough": 110_000}
"""A class has no features to try, so `standard` plays every line in far fewer steps than usual."""
_CONTROL_STEPS = 2_000
_REQUEST_COST = 5
"""Each game reloads the program, so a move takes as long as this many engine replies."""


def drive(program: Program) -> CheckTarget:
    """Probe an object, and return its target. Raises InputError if it cannot be read."""
    with open_survey(program, program.dialect.object.extra_files) as survey:
        settled = probing.settle(survey, program.dialect)
    faults: dict[tuple[int, ...], Turn] = {}

    def reproduce(case: Case) -> str | None:
        columns = columns_of(case.actions)
        return Reproduction(settled, faults[columns]).write(columns) if columns in faults else None

    driver = DriverTraits(
        kind=program.kind,
        rules=settled.rules,
        untested_reason="left to its caller",
        conventions=tuple(_conventions(settled)),
        dialect=_dialect(settled, program.dialect),
        code=reproduce,
        plan=short_plans(_STEPS),
        controls=short_controls(_CONTROL_STEPS),
        request_cost=_REQUEST_COST,
    )
    omits = () if settled.caller.description.layout else (Omission.BOARD,)
    hello = greeting(str(survey.file), *program.game(), omits=omits)
    return program.target(
        lambda: ObjectSubject(settled, faults), hello, driver, clean_up=survey.pool.close
    )


def _conventions(settled: SettledObject) -> Iterator[str]:
    description = settled.caller.description
    start = f"Started by {description.setup.new}, and played" if description.setup.new else "Played"
    yield f"{start} by {description.move}."
    draws = f", and a draw from {_list_templates(list(settled.draws))}" if settled.draws else ""
    yield f"A win is read from {_list_templates([win.template for win in settled.wins])}{draws}."
    left = {rule: work for rule, work in _CALLER_DUTIES.items() if rule not in settled.rules}
    if left:
        yield f"Left to its caller, and not checked: {listed(list(left.values()))}."
        yield f"To check such a rule, claim it, as in object: {{claims: [{list(left)[-1]}]}}."
    if description.layout is None:
        yield "Its board cannot be read, so only endings and refusals are judged."
        return
    line, end = description.layout.shape.words
    red, yellow = map(settled.caller.language.literal, description.layout.marks[1:])
    yield (
        f"Its board is {description.board}: {line}s from the {end}, with {red} for red and "
        f"{yellow} for yellow. Its columns count from {description.columns_from}."
    )


def _list_templates(templates: list[str]) -> str:
    return listed(["the move's result" if code == RESULT else code for code in templates], "or")


def _dialect(settled: SettledObject, declared: Dialect) -> Dialect:
    """Return the description as a dialect, under which the probes would guess nothing."""
    description = settled.caller.description
    wins = tuple(win.template for win in settled.wins)
    draws = [template for template in settled.draws if template not in wins]
    uses_player = "player" in names_in(" ".join((description.move, description.after, *wins)))
    described = replace(
        declared.object,
        new=description.setup.new,
        move=description.move,
        after=description.after or None,
        legal=description.legal or None,
        win=wins[0] if len(wins) == 1 else wins,
        draw=declared.object.draw or next(reversed(draws), None),
        board=description.board or False,
        players=declared.object.players or (description.players if uses_player else None) or None,
    )
    order = None
    if description.layout:
        order = description.layout.shape.order
    elif "row" in names_in(" ".join((description.move, *wins))):
        order = Order.ROWS_FROM_TOP if description.is_from_top else Order.ROWS_FROM_BOTTOM
    board = replace(declared.board, order=order)
    return replace(declared, columns_from=description.columns_from, board=board, object=described)
