"""This module finds a program's marks, the values that stand for discs, in its source.

The marks under which a buggy win test looks right are those that hide its bug. So where the program
shows which marks it uses, no others are tried.
"""

import re
from collections.abc import Iterable
from itertools import permutations
from typing import TypeVar

from c4conformance.store.dialect import Mark
from c4conformance.subjects.drivers.code import naming, source_text
from c4conformance.subjects.drivers.code.host import Member, of_kind
from c4conformance.subjects.drivers.code.source_text import NAME, expression_at, names_in, split_at
from c4conformance.subjects.drivers.code.survey import Survey

Pair = tuple[Mark, Mark]
_T = TypeVar("_T")

BLANKS: tuple[Mark, ...] = (0, " ", ".", None, "", "-", "_", "0", "\0")
"""These marks are seldom a disc."""
USUAL_EMPTIES: tuple[Mark, ...] = (*BLANKS, -1, "*", "O", "o")
_USUAL_PAIRS: tuple[Pair, ...] = (
    *((1, 2), ("X", "O"), (1, -1), ("R", "Y"), ("x", "o"), ("r", "y"), ("R", "B"), ("1", "2")),
    *(("red", "yellow"), (0, 1), (True, False)),
)
_LONGEST_MARK = 24  # This leaves room for a letter inside a terminal's colour codes.
_MAX_MARKS = 12
# This matches a write to a cell, such as `grid[r][c] = ` or `stacks[c].append(`.
_STORE = re.compile(rf"({NAME})\[(?:[^\n;=]|[=!<>]=+)*?\](?:\s*=(?!=)|\.(?:append|push|add)\()\s*")
_CONSTANT = re.compile(r"(?:[A-Z]\w*\.)+\w+|[A-Z][A-Z\d_]*")  # As in `Disc.RED` or `RED`.
_VARIABLE = rf"(?:(?:self|this)\.)?({NAME})"  # As in `self.turn` or `turn`.


def distinct(marks: Iterable[_T]) -> list[_T]:
    """Return each mark, or pair of marks, once. True and 1 are different marks."""
    return list({repr(mark): mark for mark in marks}.values())


class _UnknownError(Exception):
    """An expression's possible values cannot be worked out from the source."""


class _Tracer:
    """A tracer follows assignments and arguments back to the constants that they may hold."""

    def __init__(self, survey: Survey, text: str) -> None:
        self.survey = survey
        self.text = text
        self.followed: set[str] = set()

    def values(self, code: str) -> list[Mark]:
        code = code.strip()
        if code.startswith("(") and len(split_at(code, "", 1)[0]) >= len(code) - 2:
            code = code[1:-1].strip()
        literal = source_text.parse_literal(code)
        if literal:
            return literal
        ternary = re.fullmatch(r"(.+?) if .+ else (.+)|.+\?(.+):(.+)", code)
        if ternary:
            first, second = filter(None, ternary.groups())
            return self.values(first) + self.values(second)
        if _CONSTANT.fullmatch(code):
            members = [member.code for member in self.survey.top_level if member.name == code]
            constant = self.survey.evaluate_marks(members[:1] or [code])
            if constant:
                return constant
        variable = re.fullmatch(_VARIABLE, code)
        if variable:
            return self._of_variable(variable[1])
        raise _UnknownError

    def arguments(self, function: str, index: int) -> list[Mark]:
        """Return the values that the calls of a function pass as the argument at `index`."""
        values = []
        is_called = False
        for call in re.finditer(rf"(\w+ +)?(?<![\w$]){re.escape(function)}\(", self.text):
            is_definition = call[1] and call[1].strip() not in ("if", "elif", "return", "not", "or")
            arguments = split_at(self.text, ",", call.end())
            is_method = re.match(r"[^()]*\)\s*\{", self.text[call.end() : call.end() + 200])
            if not is_definition and not is_method and index < len(arguments):
                values += self.values(arguments[index])
                is_called = True
        if not is_called:
            raise _UnknownError
        return values

    def _of_variable(self, name: str) -> list[Mark]:
        if name in self.followed:
            return []
        self.followed.add(name)
        escaped = re.escape(name)
        counter_pattern = rf"\b{escaped}\s*([-+*^%]=|\+\+|--)|for\b[^\n]*\b{escaped} (in|of)\b"
        if re.search(counter_pattern, self.text):
            raise _UnknownError
        values = []
        toggle_totals = []
        for assignment in re.finditer(rf"(?<![\w$]){escaped}\s*=(?![=>])\s*", self.text):
            code = expression_at(self.text, assignment.end())
            toggle = re.fullmatch(rf"(\d*)\s*-\s*{_VARIABLE}", code)
            if toggle and toggle[2] == name:
                toggle_totals.append(int(toggle[1] or 0))  # As in `player = 3 - player`.
            else:
                values += self.values(code)
        for function, source in source_text.functions_in(self.text, self.survey.language).items():
            for index, parameter in enumerate(source_text.parameters_of(source)):
                if name in names_in(parameter):
                    values += self.arguments(function, index)
        numbers = [value for value in values if type(value) is int]
        return values + [total - number for total in toggle_totals for number in numbers]


def stored_marks(survey: Survey) -> list[Mark]:
    """Return the marks that the file stores in a board's cells, or none if that is unclear."""
    tracer = _Tracer(survey, survey.text)
    marks = []
    for store in _STORE.finditer(survey.text):
        code = expression_at(survey.text, store.end())
        if store[1] in naming.BOARD and not code.startswith(("[", "new ", "Array")):
            try:
                marks += tracer.values(code)
            except _UnknownError:
                return []
    return distinct(marks)


def passed_marks(survey: Survey, function: Member, index: int) -> list[Mark]:
    """Return the marks passed to a function as the argument at `index`, or none if unclear."""
    try:
        return distinct(_Tracer(survey, survey.all_text).arguments(function.name, index))
    except _UnknownError:
        return []


def mentioned_marks(survey: Survey, source: str) -> list[Mark]:
    """Return the constants and literals that could be marks, those in this source first."""
    codes = re.findall(r"\b(?:[A-Z]\w*\.)+[A-Z]\w*\b(?!\s*\()", f"{source}\n{survey.text}")
    for member in survey.top_level:
        if member.kind == "value" and member.name in names_in(source):
            codes.append(member.code)
        elif member.kind == "class" and member.name in names_in(survey.text):
            constants = of_kind("value", survey.class_members(member.name))
            codes += [constant.code for constant in constants if constant.name.isupper()]
    found = list(source_text.literals(source))
    for result in survey.evaluate_quietly(list(dict.fromkeys(codes))[:60]):
        found += constants_in(result.value)
    found += source_text.literals(survey.text)
    marks = [mark for mark in found if type(mark) is int or isinstance(mark, str)]
    return distinct(mark for mark in marks if len(str(mark)) <= _LONGEST_MARK)


def constants_in(value: object) -> list[Mark]:
    """Return the value if it is a number or string, or else those among its first four items."""
    items: list[object] = [value]
    if isinstance(value, dict):
        items = [item for key, item in value.items() if key != "$type"][:4]
    elif isinstance(value, list):
        items = value[:4]
    return [item for item in items if isinstance(item, int | str)]


def short_marks(marks: list[Mark]) -> tuple[list[Mark], list[Mark]]:
    """Return the first few texts and numbers. A text such as "XO" gives its letters too."""
    texts: list[Mark] = []
    for mark in marks:
        if isinstance(mark, str):
            texts += [mark, *mark] if len(mark) <= 3 else [mark]
    numbers: list[Mark] = [mark for mark in marks if type(mark) is int]
    return distinct(texts)[:_MAX_MARKS], numbers[:_MAX_MARKS]


def likely_pairs(marks: list[Mark], type_name: str) -> list[Pair]:
    """Return pairs of marks for the players, the likeliest first, given those mentioned."""
    texts, numbers = short_marks(marks)
    discs = [text for text in texts if text not in BLANKS and not is_blank(text)]
    in_source = sorted(permutations(discs, 2), key=lambda pair: max(map(discs.index, pair)))
    constants = [(a, b) for a, b in in_source if str(a).startswith("<") and str(b).startswith("<")]
    known = {*texts, *marks}  # Only texts count, as numbers are everywhere.
    mentioned = [pair for pair in _USUAL_PAIRS if isinstance(pair[0], str) and set(pair) <= known]
    pairs = [*constants[:2], *mentioned, *_USUAL_PAIRS[:3], *in_source[:6]]
    pairs += [*_USUAL_PAIRS, *in_source]
    pairs += [(second, first) for first, second in _USUAL_PAIRS]
    pairs += permutations(numbers, 2)
    return [(a, b) for a, b in distinct(pairs) if suits(a, type_name) and suits(b, type_name)]


def is_blank(mark: Mark) -> bool:
    return re.search(r"(?i)\.(empty|none|blank|no_?\w+|free)>$", str(mark)) is not None


def suits(mark: Mark, type_name: str) -> bool:
    """Say whether a parameter of this declared type, if it has one, can take a mark."""
    is_text = isinstance(mark, str) and not mark.startswith("<")
    fits = {
        "int": type(mark) is int,
        "boolean": type(mark) is bool,
        "char": is_text and len(str(mark)) == 1,
        "String": is_text,
    }
    return fits.get(type_name, True)
