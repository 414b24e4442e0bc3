"""This module gathers what a file itself shows of its board and its marks.

The conventions under which a buggy function does best are the ones that hide its bug. So what the
program's own empty board, drop and calls show is never overruled by a reading that fits better.
"""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from c4conformance.store.dialect import Dialect, Mark, Order, flattened
from c4conformance.subjects.drivers.code import marks, naming
from c4conformance.subjects.drivers.code.languages import JAVA
from c4conformance.subjects.drivers.code.positions import FROM_TOP, SHAPES, BoardShape, GridSize
from c4conformance.subjects.drivers.code.source_text import NAME, expression_at, names_in
from c4conformance.subjects.drivers.code.survey import PREFIX, Survey, is_safe
from c4conformance.subjects.drivers.objects.board import EACH
from c4conformance.subjects.drivers.objects.moves import MoveFinder
from c4conformance.subjects.drivers.win_test.function import Input, WinTest, is_board
from c4conformance.subjects.engines.driver import UnsettledError

# This matches the start of an array, such as `[`, `np.zeros` or `new int[`.
_ARRAY = re.compile(r"\[|(np|numpy)\.(zeros|full|ones|array)|(new )?Array\b|new \w+\[")
# This matches `for r in ...:`, `if grid[r][c] == 0:`, `grid[r][c] = disc`, and then `break`.
_SEARCH_FOR_ROW = re.compile(
    rf"for\W+(?:let |var |int )?({NAME})(.*)\n"
    r"\s*if.*\[\1\].*(?:==|\bis\b).*\n\s*\S*\[\1\]\S* = .*\n"
    r"(?:.*\n){0,3}?\s*(?:break|return)"
)
_FILLING = re.compile(r"Arrays\.fill|\]\s*=\s*(['\"]|-?\d|[A-Z])")
"""A Java program may fill its new array in these ways, so that zero is not its empty mark."""


class Clues(Struct, frozen=True):
    """The clues are all that is known of a win test before it is called."""

    inputs: Sequence[Input]
    mentioned: list[Mark] = []  # The marks that the source mentions.
    arrays: Sequence[bool] = (False,)  # Whether to try a NumPy array, the likelier choice first.
    # Only these shapes and marks are tried. An empty list allows any.
    shapes: list[BoardShape] = []
    empties: list[Mark] = []
    discs: list[Mark] = []
    is_asked_after_drop: bool = False


def gather_clues(survey: Survey, test: WinTest, arrays: Sequence[bool]) -> Clues:
    """Look at the program. Raises UnsettledError if its own board has another size."""
    mentioned = marks.mentioned_marks(survey, test.source)
    for result in survey.evaluate((PREFIX + field.code for field in test.fields), test.preparation):
        mentioned += marks.constants_in(result.value)

    shapes, empties = _shapes_and_empties(_own_boards(survey, test), survey.size)

    # The values that the program stores in a board are its discs.
    stored = marks.stored_marks(survey)
    if len(stored) == 3 and not set(empties) & set(stored):
        # The board starts with its language's default, and the program then fills it.
        empties = [mark for mark in stored if mark in marks.BLANKS] or empties
    elif survey.language is JAVA and len(stored) != 2 and _FILLING.search(survey.all_text):
        empties = []
    discs = [mark for mark in stored if mark not in empties]
    if len(discs) != 2 or (not empties and set(discs) & set(marks.BLANKS)):
        discs = []

    # The program's own drop function shows which way is up.
    orders = _orders_of_inline_drop(survey.text)
    if any(f.name in naming.MOVE and f.name not in naming.WIN for f in test.functions):
        drop = next(MoveFinder(survey, Dialect(), test.member.owner).with_board(), None)
        if drop and drop.layout and not drop.uses("row"):
            orders = [drop.layout.shape.order]
            if not drop.uses("player") and drop.layout.path[-1] == EACH:
                discs = list(drop.layout.marks[1:])
    shapes = [shape for shape in shapes or SHAPES if shape.order in orders] or shapes
    mentioned = marks.distinct(mentioned)
    is_after = _is_called_after_drop(survey, test)
    return Clues(test.inputs, mentioned, arrays, shapes, marks.distinct(empties), discs, is_after)


def _shapes_and_empties(
    boards: dict[str, Any], size: GridSize
) -> tuple[list[BoardShape], list[Any]]:
    """Return the shapes that the program's own boards allow, and their marks for a space."""
    shapes, empties = [], []
    for board in boards.values():
        fitting = _shapes_of(board, size)
        shapes += fitting
        kinds = marks.distinct(flattened(board))
        if fitting and len(kinds) == 1 and not isinstance(kinds[0], list | dict):
            empties += kinds
    if boards and not shapes:
        name, board = next(iter(boards.items()))
        lengths = f"{len(board)} by {len(board[0])}" if isinstance(board[0], list) else len(board)
        hint = "If that is meant, give --option columns=N --option rows=N."
        raise UnsettledError(f"its board is not {size}", hint, f"{name} has {lengths} spaces.")
    return shapes, empties


def _own_boards(survey: Survey, test: WinTest) -> dict[str, Any]:
    """Return the boards that the test reads, that factories make, or that the file spells out."""
    names: dict[str, str] = {}
    for function in filter(is_safe, survey.top_level):
        if function.name in naming.FACTORY and function.name != test.name:
            are_named = all(map(naming.named_roles, function.parameter_names))
            names |= {call: call for call in survey.set_up_calls(function)[: 1 if are_named else 2]}
    for assignment in re.finditer(rf"({NAME})\s*=(?!=)\s*", survey.text):
        name = assignment[1]
        code = expression_at(survey.text, assignment.end()) if name in naming.BOARD else ""
        if _ARRAY.match(code) and not naming.waits_for_input(code) and name not in names_in(code):
            names[" ".join(code.split())] = name
    boards = dict(test.boards)
    for name, result in zip(names.values(), survey.evaluate_quietly(list(names)[:8]), strict=False):
        if is_board(result.value) and name not in test.boards:
            boards[name] = result.value
    return boards


def _shapes_of(board: list[Any], size: GridSize) -> list[BoardShape]:
    lengths = set()
    for line in board:
        lengths.add((len(board), len(line)) if isinstance(line, list) else (len(board),))
    if lengths == {(len(board), 0)}:  # These may also be rows or columns that are filled later.
        return [shape for shape in SHAPES if shape.lengths(size)[0] == len(board)]
    return [shape for shape in SHAPES if lengths == {shape.lengths(size)}]


def _orders_of_inline_drop(text: str) -> list[Order]:
    """Tell up from down by a loop that looks for the first empty cell and fills it."""
    search = _SEARCH_FOR_ROW.search(text)
    if search is None or "!=" in search[0] or " not " in search[0]:
        return []
    is_from_top = bool(re.search(r"reversed|-\s*1\s*[)\]]\s*:|--|-=", search[2]))
    return [order for order in Order if (order in FROM_TOP) == is_from_top]


def _is_called_after_drop(survey: Survey, test: WinTest) -> bool:
    """Say whether the program calls the test just after it has put a disc on a board."""
    lines = survey.text.splitlines()
    for number, line in enumerate(lines):
        if re.search(rf"(?<!def )(?<!function )\b{re.escape(test.name)}\(", line) and number:
            for earlier in reversed(lines[max(0, number - 4) : number]):
                if re.match(r"\s*(def|function|public|private|static)\b|\s*\}?\s*$", earlier):
                    break
                store = re.search(rf"({NAME})\[.*\](\s*=(?!=)|\.(append|push)\()", earlier)
                call = re.match(rf"\s*(?:\w+ = )?(?:\w+\.)?({NAME})\(.", earlier)
                is_drop = call and call[1].startswith(("drop", "place"))
                if is_drop or (store and store[1] in naming.BOARD):
                    return True
    return False
