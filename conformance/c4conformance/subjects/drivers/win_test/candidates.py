"""This module lists the call styles that are worth a probe, the likeliest first.

What the dialect says is the only candidate. Failing that, the file's own evidence limits them.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, permutations, product
from operator import itemgetter
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from c4conformance.store.dialect import Dialect, Role
from c4conformance.subjects.drivers.code import marks, naming
from c4conformance.subjects.drivers.code.positions import FROM_TOP, SHAPES, BoardShape
from c4conformance.subjects.drivers.win_test.clues import Clues
from c4conformance.subjects.drivers.win_test.function import Input
from c4conformance.subjects.drivers.win_test.style import Arguments, CallStyle
from c4reference.errors import InputError

_UNNAMED = (Role.BOARD, Role.PIECE, Role.ROW, Role.COLUMN, Role.FLAG, Role.ROWS, Role.COLUMNS)
_PIECES: tuple[marks.Pair, ...] = ((1, 2), (0, 1), (True, False), (2, 1), (1, 0))
_MOST_INPUTS = 10
_MOST_WAYS = 26  # This has room for the 24 orders of four parameters.
_MOST_COST = 500
_MOST_OTHER_DISCS = 24
_MOST_OTHER_OPENINGS = 30


class Candidates:
    """The candidates are the choices that are left open, in each respect of a style."""

    def __init__(self, clues: Clues, dialect: Dialect) -> None:
        self.clues = clues
        self.dialect = dialect
        self.penalties = _ways(clues.inputs)
        """This holds each way to give the inputs, and how far it goes against their names."""
        if dialect.win_test.arguments:
            self.penalties = {tuple(dialect.win_test.arguments.items()): 0}
        self.shapes = self._shapes()
        self.pieces = [dialect.win_test.pieces] if dialect.win_test.pieces else [None, *_PIECES]

        types = " ".join(i.parameter.type for i in clues.inputs if i.parameter.type.endswith("[]"))
        cell_type, board = re.sub(r"\W.*", "", types), dialect.board
        self.texts, numbers = marks.short_marks(clues.mentioned)
        usual = sorted(marks.USUAL_EMPTIES, key=lambda mark: mark not in clues.mentioned)
        empties = marks.distinct(
            (*filter(marks.is_blank, self.texts), *usual, *self.texts, *numbers)
        )
        self.empties = clues.empties or [mark for mark in empties if marks.suits(mark, cell_type)]
        if board.empty is not UNSET:
            self.empties = [board.empty]
        self.knows_empty = bool(clues.empties) or board.empty is not UNSET

        pairs = list(permutations(clues.discs, 2)) or marks.likely_pairs(clues.mentioned, cell_type)
        self.discs = marks.distinct(
            (
                a if board.first is UNSET else board.first,
                b if board.second is UNSET else board.second,
            )
            for a, b in pairs or [(1, 2)]
        )
        self.knows_discs = bool(clues.discs) or UNSET not in (board.first, board.second)

    def openings(self) -> Iterator[CallStyle]:
        """Yield whole styles, such that an unlikely guess in one respect comes before two."""
        calls = self._calls(CallStyle((), self.shapes[0]))
        for call, empty, discs, pieces in _by_likelihood(
            calls, self.empties, self.discs, self.pieces
        ):
            style = replace(call, empty=empty, discs=discs, pieces=pieces)
            if self._is_allowed(style):
                yield style

    def neighbours(self, style: CallStyle) -> Iterator[CallStyle]:
        """Yield the styles that differ from this one in one respect, and the likeliest of all."""
        others = self._calls(style)
        others += [replace(style, empty=empty) for empty in self.empties]
        for discs in (style.discs[::-1], *self.discs[:_MOST_OTHER_DISCS]):
            if discs in self.discs:
                others.append(replace(style, discs=discs))
        others += [replace(style, pieces=pieces) for pieces in self.pieces]
        others += islice(self.openings(), _MOST_OTHER_OPENINGS)
        # A mark in the wrong role cannot be put right by changing one at a time.
        for empty, first, second in permutations(self.texts[:4], 3):
            if empty in self.empties and (first, second) in self.discs:
                others.append(replace(style, empty=empty, discs=(first, second)))
        return (other for other in others if other != style and self._is_allowed(other))

    def _calls(self, style: CallStyle) -> list[CallStyle]:
        """Return a style with each way to give its arguments and lay out its board."""
        declared = self.dialect.win_test
        arrays = self.clues.arrays if declared.array is None else [declared.array]
        timings = [False] if self.clues.is_asked_after_drop else [False, True]
        if declared.before_drop is not None:
            timings = [declared.before_drop]
        ranked = []
        # Whatever the style has already is the likeliest.
        numbered = sorted(self._numbered(style), key=lambda way: way.arguments != style.arguments)
        shapes = sorted(self.shapes, key=lambda shape: shape != style.shape)
        for rank, way in enumerate(numbered):
            for (number, shape), is_array, is_before in product(enumerate(shapes), arrays, timings):
                changed = replace(way, shape=shape, is_array=is_array, is_before_drop=is_before)
                cost = (rank + 1) * (number + 1) * (1 + is_before) * (1 + (is_array != arrays[0]))
                if (
                    not is_before
                    or replace(changed, empty=0, discs=(1, 2), pieces=None).is_coherent
                ):
                    ranked.append((cost, changed))
        return [changed for _, changed in sorted(ranked, key=itemgetter(0))[:150]]

    def _shapes(self) -> list[BoardShape]:
        """Return the shapes that the dialect allows, within those that the program shows."""
        declared, order = self.dialect.win_test, self.dialect.board.order
        allowed = [shape for shape in SHAPES if order in (None, shape.order)]
        allowed = [shape for shape in allowed if declared.flat in (None, shape.is_flat)]
        allowed = [shape for shape in allowed if declared.growing in (None, shape.is_growing)]
        if not allowed:
            raise InputError("no board has the dialect's shape", "Columns grow from the bottom.")
        shown = [shape for shape in allowed if shape in self.clues.shapes]
        return sorted(shown or allowed, key=lambda s: s.order not in FROM_TOP and not s.is_growing)

    def _numbered(self, style: CallStyle) -> Iterator[CallStyle]:
        """Yield each way to give the arguments, and then the likeliest with other numberings."""
        declared = self.dialect.columns_from
        ways = [replace(style, arguments=way, columns_from=declared or 0) for way in self.penalties]
        yield from ways
        for way in ways[:2]:
            from_1 = replace(way, columns_from=1) if declared is None else way
            if Role.COLUMN in way.roles and declared is None:
                yield from_1
            if Role.ROW in way.roles and not self.dialect.win_test.arguments:
                yield from_1.with_role(Role.ROW, Role.ROW_FROM_1)
                yield way.with_role(Role.ROW, Role.ROW_REVERSED)

    def _is_allowed(self, style: CallStyle) -> bool:
        if not style.is_coherent:
            return False
        if style.pieces != style.discs[::-1] or self.dialect.win_test.pieces:
            return True
        # A global may hold the next player. To pass the other player's disc would hide a bug.
        places = {given.name for given in self.clues.inputs if given.place}
        return all(name in places for name, role in style.arguments if role is Role.PIECE)


def _by_likelihood(*choices: Sequence[Any]) -> list[tuple[Any, ...]]:
    """Return the combinations of a call, an empty mark, discs and pieces that are likely enough."""
    # The first few calls are about as likely as each other, and other pieces are rare.
    weights = [(4, 1), (1, 1), (1, 1), (1, 3)]
    ranked: list[tuple[int, tuple[Any, ...]]] = [(1, ())]
    for options, (first, step) in zip(choices, weights, strict=True):
        longer = []
        for cost, chosen in ranked:
            for rank, option in enumerate(options):
                if cost * (first + step * rank) > _MOST_COST:
                    break
                longer.append((cost * (first + step * rank), (*chosen, option)))
        ranked = longer
    return [chosen for _, chosen in sorted(ranked, key=itemgetter(0))]


def _ways(inputs: Sequence[Input]) -> dict[Arguments, int]:
    """Return each way to give the inputs their roles, with its penalty, the least first."""
    boards = [(given.name, Role.BOARD) for given in inputs if given.holds_board]
    boards = [(name, role) for name, role in boards if name in naming.BOARD] or boards[:1]
    others = [given for given in inputs if not given.holds_board][:_MOST_INPUTS]
    ways: dict[Arguments, int] = {}
    for penalty, way in naming.ways_to_call([i.parameter for i in others], list(Role), _UNNAMED):
        is_whole = (boards or Role.BOARD in way) and (Role.COLUMN in way or Role.ROW not in way)
        if is_whole and len(ways) < _MOST_WAYS:
            roles = [Role.FLAG_ON if role is Role.FLAG else role for role in way]
            pairs = [(given.name, role) for given, role in zip(others, roles, strict=True) if role]
            ways[(*pairs, *boards)] = penalty
    return ways
