"""Judge OpenSpiel's serialised games: one action a line, under [Meta], [Game] and [State]."""

import re
from collections.abc import Iterator

from c4conformance.case import Case
from c4conformance.records.options import AuditOptions
from c4conformance.records.record import Notes
from c4conformance.records.referee import Judged, referee
from c4conformance.store.dialect import Size
from c4conformance.store.documents import locate_errors
from c4conformance.store.moves import MAX_MOVES, length_error
from c4conformance.store.source import TextFile
from c4reference.actions import Drop
from c4reference.errors import InputError

SECTION = re.compile(r"^[ \t]*\[(meta|game|state)\][ \t]*$", re.IGNORECASE | re.MULTILINE)

_IGNORED_PARAMETERS = ("egocentric_obs_tensor",)


def judge_games(source: TextFile, options: AuditOptions, notes: Notes) -> Iterator[Judged]:
    """Judge each game in the file, at the size that its [Game] section gives."""
    notes.form = "OpenSpiel's serialised games"
    section, number, first_line = "", 0, 0
    case: Case | None = None
    drops: dict[int, Drop] = {}  # The current [State] section's moves, by line number.

    def verdict() -> Judged:
        game = case or options.default_case
        return referee(game.with_actions(drops.values()), first_line, lines=list(drops))

    for number, line in source.lines():
        line = line.partition("#")[0].strip().lower()
        with locate_errors(number):
            if heading := SECTION.match(line):
                if section == "state":
                    yield verdict()
                    case, drops = None, {}
                section, first_line = heading[1], number
            elif line and section == "game":
                case = _read_game(line, options)
            elif line and section == "state":
                drops[number] = _read_action(line)
                if len(drops) > MAX_MOVES:
                    raise length_error()
    if section != "state":
        raise InputError("the file is cut off before [State]", "Copy it again.", line=number)
    yield verdict()


def _read_game(line: str, options: AuditOptions) -> Case:
    """Parse a line such as `connect_four(rows=5)` into an empty game."""
    match = re.fullmatch(r"connect_four(?:\((.*)\))?", line.replace(" ", ""))
    if match is None:
        hint = "Only connect_four can be refereed. Is the file cut off?"
        raise InputError(f"the game is {line[:60]!r}", hint)
    size = {"columns": 7, "rows": 6, "x_in_row": 4}
    for parameter in filter(None, (match[1] or "").split(",")):
        name, _, value = parameter.partition("=")
        if name in size and re.fullmatch("[0-9]{1,9}", value):
            size[name] = int(value)
        elif name not in _IGNORED_PARAMETERS:
            hint = "Those that are known are columns, rows and x_in_row, each a whole number."
            raise InputError(f"the parameter {parameter[:60]!r} may change the rules", hint)
    return options.sized_case(Size(*size.values()), {})


def _read_action(line: str) -> Drop:
    if line.startswith("starting_state"):
        hint = "Serialise a game that was played from the empty grid."
        raise InputError("the game starts from a position, whose moves are not known", hint)
    if not re.fullmatch("-?[0-9]{1,9}", line):
        raise InputError(f"{line[:40]!r} is not an action", "Write one column a line, from 0.")
    return Drop(int(line))
