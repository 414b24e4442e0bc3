"""This module drafts the templates that are worth a probe, from a program's names and text.

A draft is a candidate template for how a game starts, how a disc is dropped, or who the players
are. Where the dialect gives a template, that is the only draft.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from c4conformance.store.dialect import Dialect, Mark, Role
from c4conformance.subjects.drivers.code import marks, naming
from c4conformance.subjects.drivers.code.host import Member, Parameter, of_kind
from c4conformance.subjects.drivers.code.languages import JAVA, JAVASCRIPT
from c4conformance.subjects.drivers.code.source_text import NAME, names_in, split_at
from c4conformance.subjects.drivers.code.survey import (
    PREFIX,
    STATE,
    Survey,
    for_second_player,
    is_safe,
    source_of,
    with_callees,
)
from c4conformance.subjects.drivers.objects.caller import Caller, Description, ObjectSetup, Players

_MAX_PAIRS = 14
_MAX_BOARDS = 30
_GETTER = re.compile(r"get|board|grid|state")
_MOVE_ROLES = (Role.COLUMN, Role.PIECE, Role.ROW, Role.FLAG)
_PLACEHOLDERS = {Role.COLUMN: "col", Role.ROW: "row", Role.PIECE: "player"}
_GAME = naming.Names(r"game|connect|engine|logic|model|rules")


class Drafts:
    """This class drafts the templates to try with one setup, which is one way to start a game."""

    def __init__(self, survey: Survey, dialect: Dialect, setup: ObjectSetup) -> None:
        self.survey = survey
        self.dialect = dialect
        self.declared = dialect.object
        self.setup = setup
        # In Java, the static members are at the top level too.
        own = [m for m in setup.members if not (m.is_static and survey.language is JAVA)]
        members = (*own, *survey.top_level)
        self.functions = of_kind("function", members)
        """These are the object's methods, and then the file's functions."""
        self.safe_functions = list(filter(is_safe, self.functions))
        self.variables = [m for m in of_kind("value", members) if not m.name.isupper()]
        mentioned = names_in(source_of(self.functions))
        self.used_variables = [m for m in self.variables if m.owner or m.name in mentioned]
        """These are the object's fields, and the globals that some function mentions."""

    def called_by(self, template: str) -> list[Member]:
        """Return all the functions that a template may call."""
        called = []
        for function in self.functions:
            if function.name in names_in(template):
                called += with_callees(function, self.functions)
        return called

    def board_candidates(self) -> list[str]:
        """Return the code for each value that may hold the board, the public ones first."""
        if self.declared.board is False:
            return []
        members = list(self.used_variables)
        for function in self.functions:
            is_getter = _GETTER.match(function.name) and not function.parameters
            if is_getter and function.name in naming.BOARD:
                members.append(function)
        members.sort(key=lambda member: (member.is_private, member.name not in naming.BOARD))
        codes = list(map(str, members[:_MAX_BOARDS]))
        if isinstance(self.declared.board, str):
            codes = [self.declared.board]
        if self.setup.has_state and STATE not in codes:
            codes.append(STATE)
        return codes

    def moves(self, name: str) -> Iterator[tuple[str, Member | None]]:
        """Yield each template that may drop a disc, with its function. `name` is tried first."""
        if self.declared.move:
            yield self.declared.move, None
            return
        for function in self._move_functions(name):
            for action in self._reducer_calls(function) if _is_reducer(function) else ():
                yield action, function
            row_finders = []
            for other in self.safe_functions:
                if other is not function and other.name in naming.ROW_FINDER:
                    row_finders += self.calls(other, [Role.COLUMN])[:1]
            for call in self.calls(function, _MOVE_ROLES)[:3]:
                for finder in row_finders[:3] if "row" in names_in(call) else ():
                    yield f"row = {finder}; {call}", function
                yield call, function

    def turn_changers(self) -> list[str]:
        """Return the calls with which a caller might pass the turn."""
        if self.declared.after is not None or "turn.alternate" in self.declared.claims:
            return []
        calls = []
        for function in self.safe_functions:
            if function.name in naming.NEXT_TURN:
                calls += self.calls(function, [])
        return calls[:4]

    def calls(self, function: Member, roles: Sequence[Role]) -> list[str]:
        """Return the ways to call a function with these roles, and with the state or its board.

        If the column is among the roles, each call has it.
        """
        holders = [STATE] if self.setup.has_state and function.owner != STATE else []
        for member in self.variables:
            if member.name in naming.BOARD and (member.owner == STATE or not self.setup.has_state):
                holders.append(member.code)
        if holders:
            roles = [Role.BOARD, *roles]
        ways = naming.ways_to_call(function.slots, roles, roles)
        codes = {**_PLACEHOLDERS, Role.FLAG: self.survey.language.literal(True)}
        calls = []
        for (_, way), holder in product(ways, holders[:2] or [""]):
            codes[Role.BOARD] = holder
            call = self.survey.write_call(function, [role and codes[role] for role in way])
            if call not in calls and (Role.COLUMN not in roles or "col" in names_in(call)):
                calls.append(call)
        return calls

    def declared_players(self, move: str) -> Players:
        """Return the dialect's players as code. A name that the program lacks is a string."""
        type_name = self._player_parameter(move)[1].type
        if self.declared.players is None:
            first, second = self.dialect.board.first, self.dialect.board.second
            if first is UNSET or second is UNSET:
                return ()
            return self.as_players((first, second), type_name)
        known = {member.name for member in (*self.survey.top_level, *self.setup.members)}
        known |= names_in(self.declared.new or "")
        codes = []
        for player in self.declared.players:
            is_code = player in known or re.search(r"\w[.(\[]|^['\"]", str(player))
            codes.append(
                str(player) if is_code else self.survey.language.literal(player, type_name)
            )
        return tuple(codes)

    def as_players(self, pair: Sequence[Mark], type_name: str) -> Players:
        return tuple(self.survey.language.literal(mark, type_name) for mark in pair)

    def likely_players(self, source: str, type_name: str) -> list[Players]:
        """Return the usual marks for players, those that this source mentions first."""
        pairs = marks.likely_pairs(marks.mentioned_marks(self.survey, source), type_name)
        return [self.as_players(pair, type_name) for pair in pairs[:_MAX_PAIRS]]

    def players(self, move: str) -> list[Players]:
        """Return the players that the program passes to its move, or else those that it may."""
        function, parameter = self._player_parameter(move)
        if parameter in function.parameters:
            passed = marks.passed_marks(self.survey, function, function.parameters.index(parameter))
            if len(passed) == 3:  # The third mark is a blank, which undoes a move.
                passed = [mark for mark in passed if mark not in marks.BLANKS]
            if len(passed) == 2:
                return [self.as_players(pair, parameter.type) for pair in (passed, passed[::-1])]
        win_tests = [member for member in self.functions if member.name in naming.WIN]
        plain = self.likely_players(source_of([function, *win_tests]), parameter.type)

        # The players may be objects: the game's fields, or new ones of the parameter's class.
        fields = [m.code for m in self.variables if m.owner and "player" in m.name.lower()]
        numbered = sorted(code for code in fields if re.search(r"(?i)(\d|one|two|a|b)$", code))
        objects: list[Players] = [tuple(numbered)] if len(numbered) == 2 else []
        objects += [(f"{code}[0]", f"{code}[1]") for code in fields if code.endswith("s")]
        for name in self.survey.classes:
            if name == parameter.type or name.lower() == parameter.name:
                for code in islice(self.survey.constructions(name, is_nested=True), 1):
                    objects.append((code, for_second_player(code)))
        is_object = re.search(rf"\b{re.escape(parameter.name)}\.\w", function.source)
        return objects + plain if is_object else plain + objects

    def _move_functions(self, name: str) -> list[Member]:
        """Return the functions that are named like a move, and then others that take a column."""
        named, with_column, fallbacks = [], [], []
        for function in self.safe_functions:
            is_query = function.name in naming.QUERY or function.name in naming.WIN
            is_ai = re.search(r"(?i)random|minimax", source_of(self.called_by(function.name)))
            has_column = naming.takes_column(slot.name for slot in function.slots)
            if function.name != name and (is_query or (is_ai and not has_column)):
                continue
            fallbacks.append(function)
            if function.name in naming.MOVE:
                named.append(function)
            elif has_column and function.name not in naming.SET_UP:
                with_column.append(function)
        return sorted(named + with_column or fallbacks[:8], key=lambda move: move.name != name)

    def _reducer_calls(self, reducer: Member) -> Iterator[str]:
        """Yield calls of a reducer, with each action whose type is named like a move."""
        mentioned = sorted(set(re.findall(NAME, reducer.source)) - {"action"})
        fields = {key: "col" for key in mentioned if naming.takes_column([key])}
        contents = [fields]
        if "payload" in mentioned:
            contents = [{"payload": "col"}, {"payload": self._record(fields)}]
        kinds = re.findall(r"""(?:case|===?)\s*([\w.]+|'[^']*'|"[^"]*")""", reducer.source)
        for kind, content in product(dict.fromkeys(kinds), contents):
            if kind in naming.MOVE and kind not in naming.UNSAFE:
                yield f"{reducer.code}({STATE}, {self._record({'type': kind, **content})})"

    def _record(self, fields: dict[str, str]) -> str:
        if self.survey.language is not JAVASCRIPT:
            fields = {repr(key): code for key, code in fields.items()}
        return JAVASCRIPT.record(fields)

    def _player_parameter(self, move: str) -> tuple[Member, Parameter]:
        """Return the parameter that takes the player, by name or by type, with its function."""
        functions = list(self.functions)
        for name in self.survey.classes:  # The move may be a method of a nested object.
            functions += of_kind("function", self.survey.class_members(name))
        typed = []
        for function in functions:
            for parameter in function.parameters if function.name in names_in(move) else ():
                if Role.PIECE in naming.named_roles(parameter.name):
                    return function, parameter
                if parameter.type not in ("", "int") and "[" not in parameter.type:
                    typed.append((function, parameter))
        return typed[0] if typed else (Member("", "function"), Parameter(""))


def _is_reducer(function: Member) -> bool:
    return function.parameter_names[1:] == ["action"]


def setups(survey: Survey, name: str, declared: str | None) -> Iterator[ObjectSetup]:
    """Yield the dialect's setup, or else those that run without error, the likeliest first."""
    if declared is None:
        for code in dict.fromkeys(_start_codes(survey, name)):
            setup = _try_setup(survey, code)
            if setup and (setup.has_state or not code):
                yield from _with_init_calls(survey, setup)
        return
    setup = _try_setup(survey, declared)
    if setup is None or Caller(survey, Description(setup)).values_at_start([]) is None:
        error = survey.failures[-1].unsettled_error("the dialect's `new` raised")
        if not survey.failures[-1].is_missing:
            error.hint = "Correct it."
        raise error
    yield replace(setup, members=_members(survey)) if setup.members else setup


def _start_codes(survey: Survey, name: str) -> Iterator[str]:
    """Yield code that may give a game's object or state, and last "", for a game in globals."""
    if name in survey.classes:
        yield from _instances(survey, name)
        if survey.language is not JAVA:
            return
    else:
        for member in survey.top_level:
            if member.name == name:
                yield from (
                    survey.set_up_calls(member) if member.kind == "function" else [member.code]
                )
        for owner in sorted(survey.own_classes, key=lambda owner: owner not in _GAME):
            methods = of_kind("function", survey.class_members(owner))
            if len(survey.classes) == 1 or any(method.name in naming.MOVE for method in methods):
                yield from _instances(survey, owner)

    # These may give a state for the file's functions, or an object of functions.
    for function in filter(is_safe, survey.top_level):
        is_factory = function.name in naming.FACTORY or function.name in _GAME
        if _is_reducer(function) and survey.language is JAVASCRIPT:
            yield f'{function.code}(undefined, {{type: "@@init"}})'
        elif (is_factory and function.name not in naming.WIN) or function.name == "defaultExport":
            yield from survey.set_up_calls(function)[:3]
    for member in of_kind("value", survey.top_level):
        is_initial = re.match(r"initial|default|empty", naming.snake_case(member.name))
        if is_initial or (member.name in _GAME and member.name not in naming.END):
            yield member.code
    yield ""


def _instances(survey: Survey, name: str) -> Iterator[str]:
    methods = of_kind("function", survey.class_members(name))
    if not methods or not all(method.is_static for method in methods):
        yield from islice(survey.constructions(name), 6)
    elif survey.language is not JAVA:
        yield name


def _try_setup(survey: Survey, new: str) -> ObjectSetup | None:
    """Run the first statement of a setup, and see whether it gives an object."""
    first = split_at(new, ";")[0]
    if not first:
        return ObjectSetup(new)
    caller = Caller(survey, Description(ObjectSetup(first, has_state=True)))
    [[result]] = survey.run_guesses([[replace(caller.start_block, depth=1)]])
    if result.raised:
        return None
    is_assigned = re.match(rf"(?!{STATE}\b)[\w.]+\s*=[^=]", first)
    if is_assigned or not isinstance(result.value, list | dict | str):
        return ObjectSetup(new)
    return ObjectSetup(new, True, _members(survey) if isinstance(result.value, dict) else ())


def _members(survey: Survey) -> list[Member]:
    return [m for m in survey.members(PREFIX + STATE) if m.kind in ("function", "value")]


def _with_init_calls(survey: Survey, setup: ObjectSetup) -> Iterator[ObjectSetup]:
    """Yield the setup plus each init call that has an effect, then alone, then plus the rest."""
    codes = [member.code for member in of_kind("value", setup.members)]
    if not setup.has_state:
        codes = [m.code for m in of_kind("value", survey.top_level) if m.name in naming.BOARD]

    def dump(setup: ObjectSetup) -> list[Any] | None:
        return Caller(survey, Description(setup)).values_at_start(codes)

    unprepared = dump(setup)
    later = []
    for call in islice(_init_calls(survey, setup), 5):
        prepared = replace(setup, new="; ".join(filter(None, (setup.new, call))))
        values = dump(prepared)
        if values not in (None, unprepared):
            yield replace(prepared, members=_members(survey)) if setup.members else prepared
        elif values is not None and list not in map(type, values):
            later.append(prepared)
    yield setup
    yield from later


def _init_calls(survey: Survey, setup: ObjectSetup) -> Iterator[str]:
    members = setup.members if setup.has_state else survey.top_level
    functions = [member for member in members if member.name in naming.SET_UP and is_safe(member)]
    for function in functions:
        is_helper = any(function.name in names_in(f.source) for f in functions if f is not function)
        if not is_helper and function.name not in naming.MOVE:
            for call in survey.set_up_calls(function)[:1]:
                if "null" not in call and "'A'" not in call:
                    yield call
    for function in functions:
        if not function.parameters:
            yield survey.write_call(function, [])
