"""This module turns a description of an object into the calls that its caller would make.

A template is a snippet of the user's language, such as `drop(col, player)`, in which `col`, `row`
and `player` are placeholders. A description is a set of templates. It comes from the dialect,
and probes draft whatever that leaves out.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from c4conformance.subjects.drivers.code.answers import VALUE, word_at
from c4conformance.subjects.drivers.code.host import Batches, Block, Member, Result
from c4conformance.subjects.drivers.code.languages import JAVASCRIPT, PYTHON
from c4conformance.subjects.drivers.code.positions import Position
from c4conformance.subjects.drivers.code.source_text import NAME, STRING, names_in, split_at
from c4conformance.subjects.drivers.code.survey import PREFIX, STATE, Survey
from c4conformance.subjects.drivers.objects.board import BoardLayout

RESULT = "result"
"""This is the variable that is assigned the move's return value.

As a template it means "make the move", so it is also the key of the move's `Result` in a turn.
"""
_BOARD_DEPTH = 7
Statement: TypeAlias = tuple[str, str]
"""A statement is a target and an expression. With an empty target, it is only evaluated."""
Players: TypeAlias = tuple[str, ...]
"""This is the code for the first player, and for the second."""
Runner: TypeAlias = Callable[[Batches, bool], list[list[Result]]]
"""A runner runs blocks, on a freshly loaded program if its second argument is true."""

_PLACEHOLDERS = ("col", "row", "player")
# This matches `row = find(col)` or `let row = find(col)`, and captures both sides.
_ASSIGNMENT = re.compile(r"(?:(?:let|const|var|int) +)?([\w$.\[\]]+)\s*=(?![=>])\s*(.+)", re.DOTALL)
_REFUSALS = ("false", "null", "-1", "")


class ObjectSetup(Struct, frozen=True):
    """A setup is a way to start a game, and the members of the object that it gives."""

    new: str
    has_state: bool = False
    """This is true if its first statement gives an object. If not, the game is in globals."""
    members: Sequence[Member] = ()


class Description(Struct, frozen=True):
    """A description says how an object is played and read. An empty template is not run."""

    setup: ObjectSetup
    move: str = ""
    after: str = ""  # Runs after each move, usually to pass the turn.
    legal: str = ""  # Runs before each move, to ask whether it is legal.
    board: str = ""  # Reads the board.
    questions: tuple[str, ...] = ()
    """These templates ask whether the game has ended. They run between the move and `after`."""
    players: Players = ()
    columns_from: Literal[0, 1] = 0
    is_from_top: bool = True  # Whether `row` counts from the top.
    layout: BoardLayout | None = None  # None if the board cannot be read.
    function: Member | None = None  # The method that moves, if the probes chose it.
    other_players: Sequence[Players] = ()  # What else could stand for the players.
    accepted: frozenset[str] = frozenset()  # What the move was seen to return for legal moves.

    def preceded_by(self, statement: str) -> "Description":
        """Return the description with a statement, if one is given, before each move."""
        return replace(self, move=f"{statement}; {self.move}") if statement else self

    def uses(self, name: str) -> bool:
        """Say whether the move is given `row` or `player`, and does not work it out."""
        return name in names_in(self.move) and not re.search(rf"(^|;)[\w ]*\b{name}\s*=", self.move)

    @property
    def keeps_turn(self) -> bool:
        return not self.uses("player") and not self.after

    @property
    def has_two_colours(self) -> bool:
        return self.layout is not None and self.layout.marks[1] != self.layout.marks[2]


class Turn(Struct, frozen=True):
    """A turn holds the results of one attempt to drop a disc."""

    before: Position
    column: int
    results: dict[str, Result]
    """This holds the result of each template that was run. The move's is under `RESULT`."""
    board_before: Any = None  # This is known only if the move is illegal.


class Caller:
    """A caller does for an object what the rest of its program would do."""

    def __init__(self, survey: Survey, description: Description) -> None:
        self.survey = survey
        self.description = description
        self.language = survey.language
        self.size = survey.size
        self.top_level = {member.name: member.code for member in survey.top_level}
        self.member_names = {member.name for member in description.setup.members}
        self.variables = {RESULT, STATE} if description.setup.has_state else {RESULT}
        """These variables belong to the templates, and not to the program."""
        self._blocks: dict[tuple[object, ...], Block] = {}
        self.players = list(map(self._qualify, description.players))
        self.start_statements = self._start_statements()
        self.move = self.statements(description.move)
        if self.move and RESULT not in dict(self.move):  # The last statement then sets RESULT.
            target, code = self.move.pop()
            self.move += [(RESULT, code), (target, RESULT)] if target else [(RESULT, code)]
        self.refusable_move = []
        """This version of the move keeps the state if a reducer refuses by returning nothing."""
        for target, code in self.move:
            if target == STATE:
                code = self.language.with_fallback.format(value=code, fallback=STATE)
            self.refusable_move.append((target, code))
        for template in (description.after, *description.questions):
            self.statements(template)  # This notes any variables that they assign.
        self.start_block = self._block(self.start_statements, {}, 0)

    # Playing

    def start(self, run: Runner) -> Turn:
        empty = Position.empty(self.size)
        board = self.blocks([self.description.board], empty, 0)
        (results,) = run_named(run, [{RESULT: self.start_block, **board}], afresh=True)
        return Turn(empty, 0, results)

    def advance(self, run: Runner, positions: Sequence[Position]) -> list[Turn]:
        """Play the legal moves that lead to these positions, all in one exchange with the host."""
        description = self.description
        templates = [description.legal, RESULT, description.board, *description.questions]
        turns, blocks = [], []
        for position in positions:
            turns.append(Turn(position.before(), position.column, {}))
            after = "" if position.is_over else description.after
            blocks.append(self.blocks([*templates, after], turns[-1].before, position.column))
        for turn, results in zip(turns, run_named(run, blocks), strict=True):
            turn.results.update(results)
        return turns

    def offer(self, run: Runner, position: Position, column: int) -> Turn:
        """Offer an illegal move. As a caller would, first ask whether it is legal."""
        board = self.description.board
        (results,) = run_named(
            run, [self.blocks([board, self.description.legal], position, column)]
        )
        turn = Turn(position, column, results, results[board].value if board else None)
        if self.is_allowed(turn):
            results |= run_named(run, [self.blocks([RESULT, board], position, column, False)])[0]
        return turn

    def values_at_start(self, codes: Iterable[str], depth: int = _BOARD_DEPTH) -> list[Any] | None:
        """Start a game, and return the values of some code, or None if the start raises."""
        batches = [[self.start_block], self.read_blocks(codes, depth)]
        (start,), results = self.survey.run_guesses(batches)
        return None if start.raised else [result.value for result in results]

    # Reading a turn

    def is_allowed(self, turn: Turn) -> bool:
        legal = turn.results.get(self.description.legal)
        return legal is None or (bool(legal.value) and not legal.raised)

    def reports_refusal(self, turn: Turn) -> bool:
        """Say whether the object let its caller know that it refused a move."""
        description = self.description
        if not self.is_allowed(turn):
            return not turn.results[description.legal].is_runtime_error
        move = turn.results[RESULT]
        if move.raised:
            return not move.is_runtime_error
        word = word_at(move, VALUE)
        return word not in description.accepted and (bool(description.layout) or word in _REFUSALS)

    def has_changed(self, turn: Turn) -> bool:
        """Say whether an illegal move was played, to judge by the board if there is one."""
        if self.description.layout is None:
            return not self.reports_refusal(turn)
        return bool(turn.results[self.description.board].value != turn.board_before)

    def rows(self, turn: Turn) -> list[str] | None:
        layout = self.description.layout
        return layout.rows(turn.results[self.description.board].value) if layout else None

    # Writing code

    def blocks(
        self, templates: Iterable[str], position: Position, column: int, is_legal: bool = True
    ) -> dict[str, Block]:
        """Return the block for each template, when a disc is offered. `RESULT` gives the move's."""
        height, player = position.height_of(column), position.discs % 2
        blocks = {}
        for template in filter(None, templates):
            key = (template, column, height, player, is_legal)
            if key not in self._blocks:
                statements = self.statements(template)
                if template == RESULT:
                    statements[:0] = self.move if is_legal else self.refusable_move
                depth = _BOARD_DEPTH if template == self.description.board else 3
                values = self.placeholders(position, column)
                self._blocks[key] = self._block(statements, values, depth)
            blocks[template] = self._blocks[key]
        return blocks

    def read_blocks(self, codes: Iterable[str], depth: int = _BOARD_DEPTH) -> list[Block]:
        return [self._block([("", code)], {}, depth) for code in codes]

    def statements(self, template: str) -> list[Statement]:
        """Split a template into statements, with names qualified: `drop` becomes `state.drop`."""
        statements = []
        for text in filter(None, split_at(template, ";")):
            assignment = _ASSIGNMENT.fullmatch(text)
            target, code = assignment.groups() if assignment else ("", text)
            belongs_to_program = target in self.member_names or target in self.top_level
            if re.fullmatch(NAME, target) and (target in _PLACEHOLDERS or not belongs_to_program):
                self.variables.add(target)
            statements.append((self._qualify(target), self._qualify(code)))
        return statements

    def placeholders(self, position: Position, column: int) -> dict[str, str]:
        """Return the code for each placeholder, for a disc that is offered in this position."""
        height = position.height_of(column)
        row = self.size.rows - 1 - height if self.description.is_from_top else height
        values = {"col": str(column + self.description.columns_from), "row": str(row)}
        if self.players:
            values["player"] = self.players[position.discs % 2]
        return {name: code for name, code in values.items() if name not in self.variables}

    def substitute(self, statements: list[Statement], values: Mapping[str, str]) -> list[Statement]:
        """Return the statements with each name in `values` replaced by its code."""

        def fill(code: str) -> str:
            return self._rename(code, lambda name, *_: values.get(name, name))

        return [(fill(target), fill(code)) for target, code in statements]

    def with_host_names(self, statements: list[Statement]) -> list[Statement]:
        return self.substitute(statements, {name: PREFIX + name for name in self.variables})

    def _block(self, statements: list[Statement], values: Mapping[str, str], depth: int) -> Block:
        return Block(self.with_host_names(self.substitute(statements, values)), depth)

    def _start_statements(self) -> list[Statement]:
        setup = self.description.setup
        first, *rest = split_at(setup.new, ";")
        member_names, self.member_names = self.member_names, set()  # The object does not exist yet.
        statements = self.statements(re.sub(rf"^{STATE}\s*=\s*", "", first))
        self.member_names = member_names
        if setup.has_state:
            statements = [(STATE, statements[0][1])]
        statements += self.statements("; ".join(rest))
        for number, code in enumerate(self.players):
            if re.search(r"\w\(", code):  # A player that is an object must be made only once.
                self.players[number] = f"player{number + 1}"
                self.variables.add(self.players[number])
                statements.append((self.players[number], code))
        return statements

    def _rename(self, code: str, change: Callable[[str, str, str], str]) -> str:
        """Replace each name but fields and keys with `change(name, code_before, code_after)`."""

        def rewrite(match: re.Match[str]) -> str:
            before, after = code[: match.start()].rstrip(), code[match.end() :].lstrip()
            is_field = before.endswith(".") and not before.endswith("...")
            is_key = (
                before.endswith(("{", ",")) and after[:1] == ":" and self.language is not PYTHON
            )
            is_keyword = before.endswith(("(", ",")) and re.match("=(?!=)", after)
            if not match[1] or is_field or is_key or is_keyword:
                return match[0]
            return change(match[1], before, after)

        return re.sub(rf"{STRING}|(?<![\w$])({NAME})", rewrite, code)

    def _qualify(self, code: str) -> str:
        if self.language is PYTHON:
            code = re.sub(r"(?<![\w'\"])new (?=[A-Z])", "", code)
        return self._rename(code, self._qualified_name)

    def _qualified_name(self, name: str, before: str, after: str) -> str:
        if self.language is JAVASCRIPT and before.count("{") > before.count("}"):
            is_shorthand = before.endswith(("{", ",")) and after.startswith(("}", ","))
            if is_shorthand and not re.search(r"[(\[][^)\]{]*$", before):
                return f"{name}: {name}"  # This spells out the shorthand `{col}`.
        if name in self.variables or name in _PLACEHOLDERS:
            return name
        if name in ("self", "this"):
            return STATE
        if name in self.member_names and not re.match(rf"\(\s*{STATE}\s*[,)]", after):
            return f"{STATE}.{name}"
        if name in self.top_level and name not in self.survey.classes:
            return self.top_level[name]
        if name in ("rows", "columns", "line"):
            return str(getattr(self.size, name))
        is_class = name in self.survey.classes or name[0].isupper()
        if is_class and after.startswith("(") and not before.endswith("new"):
            return self.language.new + name
        return name


def run_named(
    run: Runner, groups: list[dict[str, Block]], afresh: bool = False
) -> list[dict[str, Result]]:
    """Run some groups of blocks, and return each result under its block's key."""
    results = run([list(group.values()) for group in groups], afresh)
    return [dict(zip(*pair, strict=True)) for pair in zip(groups, results, strict=True)]
