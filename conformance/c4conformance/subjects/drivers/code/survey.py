"""This module inspects a loaded program, and runs trial code in it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice
from typing import Any

from msgspec.structs import replace

from c4conformance.store.dialect import Role
from c4conformance.subjects.drivers.code import host, naming, source_text
from c4conformance.subjects.drivers.code.host import Block, Member, Parameter, Result, of_kind
from c4conformance.subjects.drivers.code.languages import JAVA, PYTHON
from c4conformance.subjects.drivers.code.launching import HostPool, read_source
from c4conformance.subjects.drivers.code.positions import GridSize
from c4conformance.subjects.drivers.code.source_text import names_in
from c4conformance.subjects.engines.driver import UnsettledError
from c4reference.errors import InputError, suggest

STATE = "state"
"""This is the name of the object, or of the game's state, in the code that we write."""
PREFIX = "c4_"
"""In a host, our variables start with this, so that they hide none of the program's own."""
_BLOCKS_AT_ONCE = 50
_BREAKDOWN_COST = 2
"""A lost host costs this much of the hang budget. A guess that the host aborts costs 1."""
_ABORTED_GUESS = "Runaway: it did not return"
_MAX_NEIGHBOURS = 40
_SIZES = (Role.ROWS, Role.COLUMNS, Role.LINE)
_GUI = naming.Names(r"screen|canvas|window|master|root|parent|surface|view|ui|ctx|element|call")


class Survey:
    """A survey is the probes' view of a loaded program: its members, its source and its host.

    It also runs guesses: calls drafted from the members' names, which may well be wrong.
    """

    def __init__(self, pool: HostPool, started_host: host.Host, size: GridSize) -> None:
        self.pool = pool
        self.host = started_host
        self.size = size
        self.file = pool.file
        self.language = pool.file.language
        self.text = pool.file.text
        self.failures: list[Result] = []  # The first few errors, to be shown if nothing works.
        self.blocks_run = 0
        self.hang_budget = 3 * _BREAKDOWN_COST  # The probes end when looping guesses use it up.
        self._class_members: dict[str, list[Member]] = {}
        self.top_level = self.members("")
        """These are the names at the top level of the file."""
        classes = of_kind("class", self.top_level)
        self.classes = list(dict.fromkeys(member.name for member in classes))
        self.own_classes = [member.name for member in classes if not member.is_imported]
        for member in self.top_level:
            if member.is_static:
                member.owner = self.classes[0]

    @cached_property
    def all_text(self) -> str:
        """The source of the file and of related files in its folder, where its callers may be."""
        if self.file.is_compiled:
            return ""
        path, texts = self.file.path, [self.text]
        for other in sorted(path.parent.glob(f"*{path.suffix}"))[:_MAX_NEIGHBOURS]:
            if other.name != path.name and other.is_file() and other.stat().st_size < 200_000:
                text = read_source(other, self.language)
                if path.stem in text or other.stem in names_in(self.text):
                    texts.append(text)
        return "\n".join(texts)

    @cached_property
    def _sources(self) -> dict[str, str]:
        return source_text.functions_in(self.all_text, self.language) | self.file.functions

    def ensure_defined(self, name: str) -> None:
        """Raise an error if the file has nothing of this name at its top level."""
        names = [member.name for member in self.top_level]
        if self.language is JAVA:
            names += [member.name for member in self.class_members(self.classes[0])]
        if name and name not in names:
            self.ensure_nothing_missing()
            cause = f"the file {self.file.path} has nothing named {name[:80]!r}"
            raise InputError(cause, suggest(name, names))

    def ensure_nothing_missing(self) -> None:
        """Raise an error if the guesses failed for want of a package, a script or a class."""
        for failure in filter(None, (*self.failures, self.host.loaded.cut_short)):
            is_caused_by_guess = failure.raised.startswith("NoSuch") or PREFIX in failure.raised
            if failure.is_missing and not is_caused_by_guess and not failure.has_exited:
                raise failure.unsettled_error("the program cannot be run:")

    def members(self, code: str) -> list[Member]:
        """List the members of the value that some code gives, in the program as it now stands."""
        members = self.host.members(code)
        for member in members:
            member.owner = code.removeprefix(PREFIX)
            if member.kind == "function" and not member.source:
                member.source = self._sources.get(member.name, "")
            member.source = source_text.without_comments(member.source, self.language)
            for number, parameter in enumerate(member.parameters):
                if not parameter.type and source_text.is_flag(member.source, parameter.name):
                    member.parameters[number] = replace(parameter, type="bool")
        return members

    def class_members(self, name: str) -> list[Member]:
        if name not in self._class_members:
            self._class_members[name] = self.members(name)
        return self._class_members[name]

    def run_guesses(self, groups: host.Batches, afresh: bool = True) -> list[list[Result]]:
        """Run code that may well be wrong. Raises UnsettledError if it loops too often."""
        blocks = list(chain(*groups))
        batches = [blocks[n : n + _BLOCKS_AT_ONCE] for n in range(0, len(blocks), _BLOCKS_AT_ONCE)]
        results = list(chain(*self.host.run(batches, afresh, is_guess=True)))
        self.blocks_run += len(blocks)
        failures = [result for result in results if result.raised]
        if failures:
            missing = [failure for failure in failures if failure.is_missing]
            self.failures = [*self.failures, *failures][:20] + missing[:1]
        for failure in failures:
            if failure.breakdown or failure.raised == _ABORTED_GUESS:
                self.hang_budget -= _BREAKDOWN_COST if failure.breakdown else 1
                if self.hang_budget > 0:
                    break
                outcome = failure.raised.removeprefix("Runaway: it ")
                hint = "Look for an endless loop, or say in a dialect how the program is called."
                raise UnsettledError(f"in the probes, the program often {outcome}", hint)
        remaining = iter(results)
        return [list(islice(remaining, len(group))) for group in groups]

    def evaluate(self, codes: Iterable[str], after: Sequence[host.Assignment] = ()) -> list[Result]:
        """Load the program afresh, run some steps, and then evaluate each piece of code."""
        blocks = [Block([("", code)], 4) for code in codes]
        return self.run_guesses([[Block(after, 0)], blocks])[1]

    def evaluate_quietly(self, codes: Iterable[str]) -> list[Result]:
        """Evaluate code that was only found in the text, so that its errors mean nothing."""
        failures = self.failures
        results = self.evaluate(codes)
        self.failures = failures
        return results

    def evaluate_marks(self, codes: Iterable[str]) -> list[Any]:
        """Evaluate each piece of code, and return the values that could be marks on a board."""
        values = [result.value for result in self.evaluate_quietly(codes) if not result.raised]
        return [value for value in values if not isinstance(value, list | dict | float)]

    def write_call(self, function: Member, arguments: Sequence[str | None]) -> str:
        """Write a call, given code for each of its slots, or None for one that is left out."""
        remaining = iter(arguments)
        written: list[str | None] = []
        for parameter in function.parameters:
            if parameter.keys:
                fields = {key.name: next(remaining) for key in parameter.keys}
                given = {name: code for name, code in fields.items() if code}
                written.append(self.language.record(given) if given else None)
                continue
            code = next(remaining)
            if self.language is not PYTHON:
                written.append(code)
            elif code:
                written.append(f"{parameter.name}={code}" if parameter.is_optional else code)
        while written and written[-1] is None:
            written.pop()
        callee = function.code
        if function.kind == "constructor":
            callee = self.language.new + function.owner
        call = f"{callee}({', '.join(code or 'undefined' for code in written)})"
        return f"await {call}" if function.is_async else call

    def constructions(self, name: str, is_nested: bool = False) -> Iterator[str]:
        """Yield code that may give a new instance of a class, by a constructor or a factory.

        If the instance `is_nested`, as another constructor's argument, it gets no objects itself.
        """
        members = self.class_members(name)
        makers = of_kind("constructor", members)
        for member in of_kind("function", members):
            if member.is_static and (member.name in naming.FACTORY or member.type == name):
                makers.append(member)
        for maker in sorted(makers, key=lambda maker: (maker.is_private, len(maker.parameters))):
            yield from self.set_up_calls(maker, is_nested)
        for member in members:
            if member.is_static and member.type == name and member.name == "INSTANCE":
                yield member.code  # This is a Kotlin object, or a singleton.

    def set_up_calls(self, function: Member, is_nested: bool = False) -> list[str]:
        """Return calls of a function that sets a game up, with the sizes in their likely places."""
        fixed, open_slots = [], []
        for number, parameter in enumerate(function.slots):
            fixed.append(self._dummy_argument(parameter, number, is_nested))
            if fixed[-1] is None:
                open_slots.append(_as_size(parameter))
        ways = [way for _, way in naming.ways_to_call(open_slots, _SIZES, _SIZES)]
        if self.size == GridSize(7, 6, 4):  # The program's own defaults are then checked too.
            ways.sort(key=lambda way: -way.count(None))
        ways.sort(key=lambda way: (Role.ROWS in way) != (Role.COLUMNS in way))
        calls = []
        for way in ways[:6]:
            sizes = (role and str(getattr(self.size, role)) for role in way)
            calls.append(self.write_call(function, [code or next(sizes) for code in fixed]))
        return calls

    def _dummy_argument(self, parameter: Parameter, number: int, is_nested: bool) -> str | None:
        """Return code for a parameter that is no size: a board, a player's name or a screen."""
        roles = set(naming.named_roles(parameter.name))
        if parameter.is_optional or parameter.type in ("int", "Integer") or roles & set(_SIZES):
            return None
        stem = re.sub(r"[\d_]|one|two", "", naming.snake_case(parameter.name))
        for name in self.classes:
            if not is_nested and (parameter.type == name or stem == name.lower()):
                for code in self.constructions(name, is_nested=True):
                    return for_second_player(code) if number % 2 else code
        if parameter.type in ("boolean", "bool"):
            return self.language.literal(False)
        if Role.PIECE in roles or "name" in stem or parameter.type in ("String", "char", "str"):
            return self.language.literal("A" if is_nested else "AB"[number % 2], parameter.type)
        if self.language is JAVA:
            return "null" if parameter.type[:1].isupper() else None
        return "c4_dummy" if parameter.name in _GUI else None


def is_safe(function: Member) -> bool:
    """Say whether a function may be called on a guess."""
    if function.kind != "function" or function.name in naming.UNSAFE:
        return False
    # A win test may offer another game, and a move may ask again for a column that is full.
    if function.name in naming.WIN or naming.takes_column(function.parameter_names):
        return True
    return not naming.waits_for_input(function.source)


def with_callees(function: Member, functions: Sequence[Member]) -> list[Member]:
    """Return a function, and those of the other functions that it may call."""
    reached = [function]
    for caller in reached:
        for other in functions:
            is_called = source_text.unmangled(other.name) in names_in(caller.source)
            if is_called and id(other) not in map(id, reached):
                reached.append(other)
    return reached


def source_of(functions: Iterable[Member]) -> str:
    return "\n".join(function.source for function in functions)


def for_second_player(code: str) -> str:
    """Turn code that constructs player "A" into code that constructs player "B"."""
    return re.sub("(['\"])A(['\"])", r"\1B\2", code)


def _as_size(parameter: Parameter) -> Parameter:
    """Rename a parameter such as `row` or `col` to a count, as it is when a game is set up."""
    roles = naming.named_roles(parameter.name)
    for place, name in ((Role.ROW, "rows"), (Role.COLUMN, "columns")):
        if place in roles and not set(roles) & set(_SIZES):
            return replace(parameter, name=name)
    return parameter
