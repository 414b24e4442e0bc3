"""This module has the call style: one way in which a win test might want to be called."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from c4conformance.store.dialect import Mark, Role, flattened, spelling
from c4conformance.subjects.drivers.code.host import Block, Expression
from c4conformance.subjects.drivers.code.languages import JAVA, Language
from c4conformance.subjects.drivers.code.positions import BY_ROWS, FROM_TOP, BoardShape, Position
from c4conformance.subjects.drivers.win_test.function import WinTest

Arguments = tuple[tuple[str, Role], ...]
"""Arguments pair the name of each input with its role, such as the board or the column."""

ABOUT_THE_LAST_DISC = frozenset({Role.COLUMN, Role.ROW_AND_COLUMN, Role.COLUMN_AND_ROW})


class CallStyle(Struct, frozen=True):
    """A call style says what each input is given, and how the board is laid out and marked."""

    arguments: Arguments
    shape: BoardShape
    is_array: bool = False
    columns_from: Literal[0, 1] = 0
    is_before_drop: bool = False  # Whether the board is passed without the disc being tested.
    empty: Mark = 0
    discs: tuple[Mark, Mark] = (1, 2)
    pieces: tuple[Mark, Mark] | None = None  # The players' ids, if those are not their discs.

    @property
    def roles(self) -> set[Role]:
        return {role for _, role in self.arguments}

    @property
    def is_coherent(self) -> bool:
        """Tell whether the parts of this style can go together."""
        marks = self.discs if self.shape.is_growing else (self.empty, *self.discs)
        if not len(marks) == len(set(marks)) == len(set(map(spelling, marks))):
            return False
        is_mixed = len({isinstance(mark, str) for mark in marks}) > 1
        if self.is_array and (is_mixed or self.shape.is_growing):
            return False  # NumPy would make text of mixed marks, and its arrays do not grow.
        if self.is_before_drop and not self.roles & ABOUT_THE_LAST_DISC:
            return False
        return self.pieces is None or (Role.PIECE in self.roles and self.pieces != self.discs)

    def with_role(self, old: Role, new: Role) -> "CallStyle":
        arguments = tuple((name, new if role is old else role) for name, role in self.arguments)
        return replace(self, arguments=arguments)

    def block(self, test: WinTest, position: Position, player: int, flag: bool = True) -> Block:
        """Return the call that asks about a player."""
        converter = "__import__('numpy').array" if self.is_array else ""
        return test.block(self._values(test, position, player, flag), converter)

    def written(self, test: WinTest, position: Position, flag: bool = True) -> str:
        """Return the call about the mover, as the user could try it."""
        language = test.survey.language
        types = {given.name: given.parameter.type for given in test.inputs}
        codes = {}
        for name, value in self._values(test, position, position.mover, flag).items():
            codes[name] = _value_text(value, language, types[name])
            if self.is_array and dict(self.arguments)[name] is Role.BOARD:
                codes[name] = f"numpy.array({codes[name]})"
        return test.written(codes).replace("c4_record", "SimpleNamespace")

    def _values(
        self, test: WinTest, position: Position, player: int, flag: bool
    ) -> dict[str, Expression]:
        language = test.survey.language
        types = {given.name: given.parameter.type for given in test.inputs}
        size, column = position.size, position.column + self.columns_from
        top = size.rows - 1
        row = top - position.height if self.shape.order in FROM_TOP else position.height
        scalars = {
            Role.PIECE: (self.pieces or self.discs)[player],
            Role.COLUMN: column,
            Role.ROW: row,
            Role.ROW_FROM_1: row + 1,
            Role.ROW_REVERSED: top - row,
            Role.ROWS: size.rows,
            Role.COLUMNS: size.columns,
            Role.LINE: size.line,
            Role.MOVES: position.discs - self.is_before_drop,
            Role.FLAG: flag,
            Role.FLAG_ON: True,
            Role.FLAG_OFF: False,
        }
        values: dict[str, Expression] = {}
        for name, role in self.arguments:
            if role in scalars:
                values[name] = language.literal(scalars[role], types[name])
            elif role is Role.BOARD:
                codes = [language.literal(mark, types[name]) for mark in (self.empty, *self.discs)]
                values[name] = self._board(position, codes)
            elif role is Role.ROW_AND_COLUMN:
                values[name] = [str(row), str(column)]
            elif role is Role.COLUMN_AND_ROW:
                values[name] = [str(column), str(row)]
            else:
                fields = {"rows": size.rows, "columns": size.columns, "inarow": size.line}
                values[name] = language.record({key: str(n) for key, n in fields.items()})
        return values

    def _board(self, position: Position, codes: list[str]) -> list[Any]:
        """Return the board as lists of code, given the code for a space and for each disc."""
        stacks = position.before().stacks if self.is_before_drop else position.stacks
        lines = []
        for stack in stacks:
            line = [codes[1 + player] for player in stack]
            if not self.shape.is_growing:
                line += codes[:1] * (position.size.rows - len(line))
            lines.append(line[::-1] if self.shape.order in FROM_TOP else line)
        if self.shape.order in BY_ROWS:
            lines = list(map(list, zip(*lines, strict=True)))
        return flattened(lines) if self.shape.is_flat else lines


def _value_text(value: Expression, language: Language, type_name: str) -> str:
    if isinstance(value, str):
        return value
    items = ", ".join(_value_text(item, language, "") for item in value)
    if language is not JAVA:
        return f"[{items}]"
    return f"new {type_name}{{{items}}}" if type_name else f"{{{items}}}"
