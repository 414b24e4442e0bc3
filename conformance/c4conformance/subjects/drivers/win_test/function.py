"""This module finds a win test, and all that it reads: parameters, globals and fields."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from msgspec import Struct

from c4conformance.store.dialect import Role, flattened
from c4conformance.subjects.drivers.code import host, naming, source_text
from c4conformance.subjects.drivers.code.host import Expression, Member, Parameter, of_kind
from c4conformance.subjects.drivers.code.kind import win_tests_in
from c4conformance.subjects.drivers.code.languages import JAVA, JAVASCRIPT, PYTHON, path_code
from c4conformance.subjects.drivers.code.source_text import NAME, assigns, names_in, unmangled
from c4conformance.subjects.drivers.code.survey import (
    PREFIX,
    STATE,
    Survey,
    source_of,
    with_callees,
)
from c4conformance.text import listed
from c4reference.errors import InputError, suggest

HOLDER = PREFIX + STATE
"""In the host, this is the object that holds the board: `self`, or a state that the test takes."""
_MIN_CELLS = 16
# This matches a local's declaration, such as `let row` or `int[] line`.
_LOCAL = re.compile(rf"\b(?:let|const|var|int|char|boolean|String)[\[\]]* ({NAME})")
_CHANGING_NAMES = naming.Names(r"^(last|current|curr?|prev|active)|^turn$")
_MAX_EFFECTS = 5


class Input(Struct, frozen=True):
    """An input is a parameter, global or field that a win test reads, and that we can set."""

    name: str  # Its name in a dialect, such as `board` or `self.grid`.
    parameter: Parameter
    place: str = ""  # The code that assigns it, unless it is passed as an argument.
    holds_board: bool = False


class WinTest:
    """A win test is a function or a method, with all that it must be given."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.member = _find_function(survey)
        self.name = self.member.name
        self.holder = ""  # The function's own name for `HOLDER`, such as `self`, if it has one.
        self.members: list[Member] = []  # The holder's members.
        self.boards: dict[str, Any] = {}  # The boards that the program itself made, by name.
        self.effects: list[str] = []  # The code for each global or field that the test sets.
        self.preparation: list[host.Assignment] = []
        """These are the steps before each call, so that no call sees what an earlier one left."""
        self._make_holder()

        self.fields = [m for m in of_kind("value", self.members) if not m.is_static]
        self.functions = of_kind("function", [*survey.top_level, *self.members])
        reached = with_callees(self.member, [f for f in self.functions if f.name != self.name])
        self.source = source_of(reached)
        """This is the text of the function, and of all that it calls."""
        self._reached = {function.name for function in reached}

        self.slots = self.member.slots
        self.inputs = [Input(slot.name, slot) for slot in self.slots if slot.name != self.holder]
        if self.holder:
            self._add_fields()
        self._add_globals(reached)
        source, is_typed = self.member.source, self.member.type not in ("", "void")
        has_value = is_typed or source_text.returns_value(source)
        self.answers_by_effects = bool(self.effects and source) and not has_value

    @property
    def variables(self) -> list[str]:
        """The names of the inputs that are globals or fields."""
        return [given.name for given in self.inputs if given.place]

    def block(self, values: Mapping[str, Expression], converter: str = "") -> host.Block:
        """Return a call with these inputs. `converter` is a function to pass each board through."""
        steps = list(self.preparation)
        arguments = {}
        for number, given in enumerate(self.inputs):
            if given.name not in values:
                continue
            value, variable = values[given.name], f"{PREFIX}{number}"
            if converter and isinstance(value, list) and len(value) > 2:
                steps.append((variable, value))
                value = f"{converter}({variable})"
            steps.append((given.place or variable, value))
            arguments[given.name] = variable
        steps.append(("", self._call(arguments, HOLDER)))
        if self.answers_by_effects:
            steps.append(("", self.effects[:_MAX_EFFECTS]))
        return host.Block(steps)

    def written(self, values: Mapping[str, str]) -> str:
        """Return a call as the user would write it, after any assignments that it needs."""
        statements = [f"{name} = {values[name]}" for name in self.variables if name in values]
        return "; ".join((*statements, self._call(values, self.holder)))

    def add_input(self, name: str) -> bool:
        """Add a constant or a field that a dialect names. Say whether the function reads it."""
        owner, _, field = name.rpartition(".")
        if owner not in ("", self.holder) or unmangled(field) not in names_in(self.source):
            return False
        codes = {member.name: member.code for member in self.survey.top_level}
        place = f"{HOLDER}.{field}" if owner else codes.get(name, name)
        self.inputs.append(Input(name, Parameter(name), place))
        return True

    def _call(self, arguments: Mapping[str, str], holder: str) -> str:
        arguments = {**arguments, self.holder: holder}
        call = self.survey.write_call(
            self.member, [arguments.get(slot.name) for slot in self.slots]
        )
        if self.holder == self.survey.language.this:
            return call.replace(f"{self.member.owner}.", f"{holder}.", 1)
        return call

    def _make_holder(self) -> None:
        """Make the object of a method, or the state object that a function takes, if any."""
        survey, function = self.survey, self.member
        if function.owner in survey.classes and not function.is_static:
            if not self._try_holder(function.owner, survey.language.this, needs_board=False):
                survey.ensure_nothing_missing()
                hint = "Check the class with --as object, where a dialect's `new` can start it."
                raise InputError(f"no {function.owner} could be made", hint)
            return
        # A state parameter gets an instance of a matching class, or else a plain record.
        for parameter in function.parameters:
            used = _fields_used(parameter.name, function.source)
            calls = set(re.findall(rf"\b{re.escape(parameter.name)}\.({NAME})\(", function.source))
            has_board = any(name in naming.BOARD for name in used)
            has_fields = has_board and all(assigns(survey.text, field) for field in used)
            for name in survey.classes:
                methods = {member.name for member in survey.class_members(name)}
                is_likely = parameter.type == name or (calls <= methods if calls else has_fields)
                if is_likely and self._try_holder(name, parameter.name, needs_board=True):
                    return
            if has_board and survey.language is not JAVA:
                self.holder = parameter.name
                self.preparation = [(HOLDER, survey.language.record({}))]
                return

    def _try_holder(self, class_name: str, holder: str, needs_board: bool) -> bool:
        """Make an instance the holder, bypassing its constructor if need be. Say if that worked."""
        survey = self.survey
        made = _best_instance(survey, islice(survey.constructions(class_name), 6))
        bare = [template.format(class_name) for template in survey.language.bare_constructors]
        code, value = made or _best_instance(survey, bare) or ("", None)
        if not code:
            return False
        survey.evaluate([], [(HOLDER, code)])
        members = survey.members(HOLDER)
        boards = {holder + path: board for path, board in _boards_in(value)}
        if needs_board and not boards:
            return False
        self.holder, self.members, self.boards = holder, members, boards
        self.preparation = [(HOLDER, code)]
        return True

    def _add_fields(self) -> None:
        known = {member.name: member for member in self.fields}
        names = list(known)
        if self.member.source:
            names = [name for name in known if unmangled(name) in names_in(self.source)]
        if not known or self.survey.language is PYTHON:  # A field may be set only in play.
            for name in _fields_used(self.holder, self.source):
                if name not in {*known, *self._reached} and not name.startswith("__"):
                    names.append(name)
        results = self.survey.evaluate((f"{HOLDER}.{name}" for name in names), self.preparation)
        for name, result in zip(names, results, strict=True):
            path, value = next(_boards_in(result.value), ("", result.value))
            member = known.get(name, Member(name, "value"))
            field = f".{name}{path}"
            self._classify(self.holder + field, HOLDER + field, member, value, name not in known)

    def _add_globals(self, reached: list[Member]) -> None:
        survey = self.survey
        values = {member.name: member for member in of_kind("value", survey.top_level)}
        defined = {member.name for member in survey.top_level}
        names = []
        for function in reached:
            read = function.globals
            if read is None:
                read = [name for name in values if _may_read(function, name)]
            names += [name for name in read if name in values or name not in defined]
            for declared in re.findall(r"\bglobal ([\w, ]+)", function.source):
                names += re.findall(NAME, declared)
        members = [values.get(name, Member(name, "value")) for name in dict.fromkeys(names)]
        for member, result in zip(members, survey.evaluate(m.code for m in members), strict=True):
            if result.raised and not result.raised.startswith(("NameError", "ReferenceError")):
                raise result.error("the win test")
            self._classify(member.name, member.code, member, result.value, bool(result.raised))

    def _classify(self, name: str, place: str, member: Member, value: Any, is_unset: bool) -> None:
        """Note a global or a field as a board, an effect, a variable or a constant."""
        bare = unmangled(member.name)
        is_set_here = assigns(self.source, bare)
        is_list = is_unset or value is None or isinstance(value, list) or f"{bare}[" in self.source
        if (name in naming.BOARD and is_list) or (is_board(value) and not is_set_here):
            self.inputs.append(Input(name, Parameter(name, member.type), place, holds_board=True))
            if is_board(value):
                self.boards.setdefault(name, value)
            return
        if is_set_here:
            self.effects.append(place)
            if not place.startswith(HOLDER) and not isinstance(value, dict):
                self.preparation.append((place, self._expression(value, member.type)))
        is_answer = any(name in names for names in (naming.WIN, naming.END, naming.DRAW))
        is_size = bool({Role.ROWS, Role.COLUMNS} & set(naming.named_roles(name)))
        if is_unset and not (is_answer and is_set_here):
            self.inputs.append(Input(name, Parameter(name, member.type), place))
        elif not (is_answer or is_size or bare.isupper()) and self._varies(bare, place):
            # No role can fill a table, such as the columns' heights, so hide its name.
            is_table = isinstance(value, dict) or (isinstance(value, list) and len(value) > 2)
            parameter = Parameter("" if is_table else name, member.type, is_optional=True)
            self.inputs.append(Input(name, parameter, place))

    def _varies(self, name: str, place: str) -> bool:
        """Say whether a variable changes during a game, to judge by the source or by its name."""
        is_field = place.startswith(HOLDER)
        if name in _CHANGING_NAMES or self._is_changed_in_play(name, is_field):
            return True
        if is_field:  # Callers set a state's fields, except fixed ones such as `player1`.
            is_of_move = {Role.PIECE, Role.ROW, Role.COLUMN} & set(naming.named_roles(name))
            is_state = self.holder != self.survey.language.this
            return is_state and bool(is_of_move) and not re.search(r"(?i)(\d|one|two|s)$", name)
        if self.survey.language is JAVASCRIPT:  # An anonymous handler may assign it.
            return assigns(self.survey.text, name)
        return sum(member.name == name for member in self.survey.top_level) > 1

    def _is_changed_in_play(self, name: str, is_field: bool) -> bool:
        for function in self.functions:
            if function.name in self._reached or function.name in naming.SET_UP:
                continue
            is_declared = re.search(rf"\bglobal\b.*\b{re.escape(name)}\b", function.source)
            is_shared = is_field or function.globals is None or name in function.globals
            if (is_declared and not is_field) or (is_shared and assigns(function.source, name)):
                return True
        return False

    def _expression(self, value: Any, type_name: str) -> Expression:
        if isinstance(value, list):
            return [self._expression(item, type_name) for item in value]
        return self.survey.language.literal(value, type_name)


def _may_read(function: Member, name: str) -> bool:
    """Say whether a function mentions a global, and has no local of that name."""
    own = {*_LOCAL.findall(function.source), *function.parameter_names}
    mentioned = names_in(re.sub(rf"(?<!\.\.)\.{NAME}", "", function.source))
    return not function.source or (name in mentioned and name not in own)


def _find_function(survey: Survey) -> Member:
    """Return the function or method that the user named, or else the file's only win test."""
    names = [survey.pool.name] if survey.pool.name else win_tests_in(survey.file.functions)
    if len(names) != 1:
        choices = listed((names or list(survey.file.functions))[:20], "or")
        hint = f"It may be {choices}." if choices else "The file seems to define none."
        raise InputError(f"name the function, as in {survey.file.path}:FUNCTION", hint)
    [name] = names
    owner, _, bare = name.rpartition(".")
    functions = [] if owner else of_kind("function", survey.top_level)
    for class_name in [owner] if owner else survey.own_classes:
        functions += of_kind("function", survey.class_members(class_name))
    for function in functions:
        if bare in (function.name, unmangled(function.name)):
            return function
    survey.ensure_defined(owner)
    survey.ensure_nothing_missing()
    hint = suggest(name, [function.code for function in functions])
    if name in survey.classes:
        hint = f"Name its method, as in {name}.METHOD, or check it whole with --as object."
    raise InputError(f"the file {survey.file.path} has no function {name[:80]!r}", hint)


def is_board(value: Any) -> bool:
    """Say whether a dumped value looks like a board: many cells of few kinds, or empty columns."""
    if not isinstance(value, list):
        return False
    cells = flattened(value)
    if not cells:
        return len(value) >= 4
    return len(cells) >= _MIN_CELLS and len(set(map(repr, cells))) <= 3


def _boards_in(value: Any, depth: int = 2) -> Iterator[tuple[str, Any]]:
    """Yield each board within a dumped object, with the code that leads to it."""
    for key, item in value.items() if isinstance(value, dict) and depth else ():
        if is_board(item):
            yield path_code([key]), item
        for path, board in _boards_in(item, depth - 1):
            yield path_code([key]) + path, board


def _fields_used(holder: str, source: str) -> list[str]:
    """Return the fields that a text reads from an object: by attribute, by key or by unpacking."""
    holder = re.escape(holder)
    names = re.findall(rf"\b{holder}\.({NAME})\b(?!\()", source)
    names += re.findall(rf"""\b{holder}(?:\[|\.get\()['"]({NAME})['"]""", source)
    for unpacked in re.findall(rf"\{{([\w\s,]+)\}}\s*=\s*{holder}\b", source):
        names += re.findall(NAME, unpacked)
    return list(dict.fromkeys(names))


def _best_instance(survey: Survey, codes: Iterable[str]) -> tuple[str, Any] | None:
    """Return the first code and object with no wrongly sized board, or else the first of all."""
    first = None
    for code in codes:
        (result,) = survey.evaluate([code])
        if isinstance(result.value, dict):
            counts = {len(flattened(board)) for _, board in _boards_in(result.value)} - {0}
            if not counts or survey.size.columns * survey.size.rows in counts:
                return code, result.value
            first = first or (code, result.value)
    return first
