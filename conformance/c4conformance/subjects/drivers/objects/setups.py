"""This module finds the ways to start a game: by a constructor, a factory, or in globals."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from msgspec.structs import replace

from c4conformance.subjects.drivers.code import naming
from c4conformance.subjects.drivers.code.host import Member, of_kind
from c4conformance.subjects.drivers.code.languages import JAVA, JAVASCRIPT
from c4conformance.subjects.drivers.code.source_text import split_at, words
from c4conformance.subjects.drivers.code.survey import OURS, STATE, Survey, is_safe
from c4conformance.subjects.drivers.objects.description import (
    BOARD_DEPTH,
    Caller,
    Description,
    ObjectSetup,
)

_GAME = naming.Names(r"game|connect|engine|logic|model|rules")


def is_reducer(function: Member) -> bool:
    return function.parameter_names[1:] == ["action"]


def setups(survey: Survey, name: str, declared: str | None) -> Iterator[ObjectSetup]:
    """Yield the dialect's setup, or else those that run without error, the likeliest first."""
    if declared is None:
        for code in dict.fromkeys(_starts(survey, name)):
            setup = _examine(survey, code)
            if setup and (setup.has_state or not code):
                yield from _with_preparations(survey, setup)
        return
    setup = _examine(survey, declared)
    if setup is None or Caller(survey, Description(setup)).look([], 0) is None:
        error = survey.failures[-1].unsettled("the dialect's `new` raised")
        if not survey.failures[-1].is_missing:
            error.hint = "Correct it."
        raise error
    yield replace(setup, members=_members(survey)) if setup.members else setup


def _starts(survey: Survey, name: str) -> Iterator[str]:
    """Yield code that may give a game's object or state, then none for a game in globals."""
    if name in survey.classes:
        yield from _instances(survey, name)
        if survey.language is not JAVA:
            return
    else:
        for member in survey.top:
            if member.name == name:
                yield from (
                    survey.sized_calls(member) if member.kind == "function" else [member.code]
                )
        for owner in sorted(survey.own_classes, key=lambda owner: owner not in _GAME):
            methods = of_kind("function", survey.class_members(owner))
            if len(survey.classes) == 1 or any(method.name in naming.MOVE for method in methods):
                yield from _instances(survey, owner)

    # These may give a state for the file's functions, or an object of functions.
    for function in filter(is_safe, survey.top):
        is_factory = function.name in naming.FACTORY or function.name in _GAME
        if is_reducer(function) and survey.language is JAVASCRIPT:
            yield f'{function.code}(undefined, {{type: "@@init"}})'
        elif (is_factory and function.name not in naming.WIN) or function.name == "defaultExport":
            yield from survey.sized_calls(function)[:3]
    for member in of_kind("value", survey.top):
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


def _examine(survey: Survey, new: str) -> ObjectSetup | None:
    """Run the first statement of a setup, and see whether it gives an object."""
    first = split_at(new, ";")[0]
    if not first:
        return ObjectSetup(new)
    caller = Caller(survey, Description(ObjectSetup(first, has_state=True)))
    [[result]] = survey.guess([[replace(caller.start_block, depth=1)]])
    if result.raised:
        return None
    is_assigned = re.match(rf"(?!{STATE}\b)[\w.]+\s*=[^=]", first)
    if is_assigned or not isinstance(result.value, list | dict | str):
        return ObjectSetup(new)
    return ObjectSetup(new, True, _members(survey) if isinstance(result.value, dict) else ())


def _members(survey: Survey) -> list[Member]:
    return [m for m in survey.members(OURS + STATE) if m.kind in ("function", "value")]


def _with_preparations(survey: Survey, setup: ObjectSetup) -> Iterator[ObjectSetup]:
    """Yield a setup with each call that visibly prepares it, alone, and with the others."""
    codes = [member.code for member in of_kind("value", setup.members)]
    if not setup.has_state:
        codes = [m.code for m in of_kind("value", survey.top) if m.name in naming.BOARD]

    def dump(setup: ObjectSetup) -> list[Any] | None:
        return Caller(survey, Description(setup)).look(codes, BOARD_DEPTH)

    unprepared = dump(setup)
    later = []
    for call in islice(_preparations(survey, setup), 5):
        prepared = replace(setup, new="; ".join(filter(None, (setup.new, call))))
        values = dump(prepared)
        if values not in (None, unprepared):
            yield replace(prepared, members=_members(survey)) if setup.members else prepared
        elif values is not None and list not in map(type, values):
            later.append(prepared)
    yield setup
    yield from later


def _preparations(survey: Survey, setup: ObjectSetup) -> Iterator[str]:
    members = setup.members if setup.has_state else survey.top
    functions = [member for member in members if member.name in naming.SET_UP and is_safe(member)]
    for function in functions:
        is_helper = any(function.name in words(f.source) for f in functions if f is not function)
        if not is_helper and function.name not in naming.MOVE:
            for call in survey.sized_calls(function)[:1]:
                if "null" not in call and "'A'" not in call:
                    yield call
    for function in functions:
        if not function.parameters:
            yield survey.call(function, [])
