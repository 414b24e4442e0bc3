"""This module writes a failing game as a few lines in the user's language, which need no c4spec.

The lines make the same moves as the check did, and end in the one call or assertion that fails.
"""

from collections.abc import Iterator, Sequence
from itertools import product

from c4conformance.store.dialect import OUR_MARKS
from c4conformance.subjects.drivers.code.answers import RAISED, Signal, value_at
from c4conformance.subjects.drivers.code.positions import DRAW, Position, Verdict
from c4conformance.subjects.drivers.code.source_text import names_in
from c4conformance.subjects.drivers.objects.board import EACH, BoardLayout, follow
from c4conformance.subjects.drivers.objects.caller import RESULT, Statement, Turn
from c4conformance.subjects.drivers.objects.guards import rules_forbidding
from c4conformance.subjects.drivers.objects.playing import SettledObject
from c4conformance.subjects.drivers.objects.scripts import WRITERS

_ENDINGS: dict[Verdict, str] = {
    None: "play goes on",
    DRAW: "it is a draw",
    0: "the first player has won",
    1: "the second player has won",
}
_OWNERS = ("empty", "the first player's", "the second player's")
_MUST_REFUSE = "this move must be refused"


class Reproduction:
    """A reproduction writes the script for one game, whose last turn is the first to go wrong."""

    def __init__(self, settled: SettledObject, fault: Turn) -> None:
        self.settled = settled
        self.caller = settled.caller
        self.description = settled.caller.description
        self.fault = fault
        self.is_legal = not rules_forbidding(fault.before, fault.column)
        self.script = WRITERS[self.caller.language](self.caller)

    def write(self, columns: Sequence[int]) -> str:
        self.script.run(self.caller.start_statements)
        position = Position.empty(self.caller.size)
        moves: list[dict[str, str]] = []
        for column in columns[:-1]:
            rules = rules_forbidding(position, column)
            values = self.caller.placeholders(position, column)
            if not rules:
                moves.append(values)
                position = position.after(column)
            elif rules <= self.settled.rules and not self.description.legal:
                self._write_moves(moves, position)
                moves = []
                self.script.comment("This is refused.")
                refused = self.caller.substitute(self.caller.refusable_move, values)
                self.script.attempt(_without_result(refused))
        self._write_moves(moves, position)
        if columns:
            self._write_last_turn()
        return self.script.text()

    def _write_moves(self, moves: list[dict[str, str]], end: Position) -> None:
        """Add legal moves, with whatever else the caller does that may have an effect."""
        statements = list(self.caller.move)
        for question in self.description.questions:
            statements += self.caller.statements(question)[:-1]
        statements = _without_result(statements + self.caller.statements(self.description.after))
        if moves and end.is_over and self.settled.wins[0].fit.signal.selector == RAISED:
            self.script.loop(moves[:-1], statements)
            self.script.attempt(self.caller.substitute(statements, moves[-1]))
        else:
            self.script.loop(moves, statements)

    def _last(self, template: str) -> list[Statement]:
        """Return a template's statements, with the failing turn's placeholders filled in."""
        statements = self.caller.statements(template)
        if template == RESULT:
            statements = self.caller.move if self.is_legal else self.caller.refusable_move
        values = self.caller.placeholders(self.fault.before, self.fault.column)
        return self.caller.substitute(statements, values)

    def _write_last_turn(self) -> None:
        fault, script, legal = self.fault, self.script, self.description.legal
        position = fault.before.after(fault.column) if self.is_legal else fault.before
        for template, result in fault.results.items():
            is_crash = self.is_legal and self.settled.is_crash(position, fault, result)
            if is_crash or result.is_runtime_error:
                move = [] if template in (RESULT, legal) else self._last(RESULT)
                script.comment(f"This fails: {result.raised}")
                script.run(_without_result(move + self._last(template)))
                return
        layout = self.description.layout
        if legal and self.caller.is_allowed(fault) != self.is_legal:
            _, code = self._last(legal)[-1]
            reason = "this move is legal" if self.is_legal else _MUST_REFUSE
            script.expect(script.is_true(code, self.is_legal), reason)
        elif not self.is_legal:
            self._expect_refusal()
        elif layout and self.settled.rows(position, fault) != position.rows():
            self._expect_board(layout, position)
        else:
            self._expect_ending(position)

    def _expect_refusal(self) -> None:
        script, layout = self.script, self.description.layout
        if layout is None:
            script.attempt(self._last(RESULT), notes_raise=True)
            is_other = script.equals(RESULT, self.fault.results[RESULT].value, False)
            script.expect(script.either(["raised", is_other]), _MUST_REFUSE)
            return
        script.attempt(_without_result(self._last(RESULT)))
        before = follow(self.fault.board_before, layout.path)
        after = follow(self.fault.results[self.description.board].value, layout.path)
        for indexes, value in _differences(before, after):
            script.expect(self._cell_condition(layout, indexes, value), _MUST_REFUSE)
            return

    def _expect_board(self, layout: BoardLayout, position: Position) -> None:
        self.script.run(_without_result(self._last(RESULT)))
        shown, right = self.caller.rows(self.fault) or [], position.rows()
        for row, column in product(range(position.size.rows), range(position.size.columns)):
            if shown[row][column] == right[row][column]:
                continue
            owner = OUR_MARKS.index(right[row][column])
            # If every disc has had one colour, all that is known of the other is that it differs.
            is_known = owner != 2 or self.description.has_two_colours
            indexes = layout.indexes_of(column, row)
            condition = self._cell_condition(layout, indexes, layout.marks[owner], is_known)
            self.script.expect(condition, f"this space should be {_OWNERS[owner]}")
            return

    def _cell_condition(
        self, layout: BoardLayout, indexes: Sequence[int], value: object, wanted: bool = True
    ) -> str:
        """Write the test that `value` is a cell's mark or, with fewer indexes, a list's length."""
        remaining = list(indexes)
        keys: list[str | int] = []
        for key in layout.path:
            # An empty cell may be null, and so have no field to look at.
            if not remaining and (key == EACH or (value is None and layout.marks[0] is None)):
                break
            keys.append(remaining.pop(0) if key == EACH else key)
        code = self.script.inside(self._last(self.description.board)[-1][1], keys)
        if len(indexes) < layout.path.count(EACH):
            code = self.script.length.format(code)
        return self.script.equals(code, value, wanted)

    def _expect_ending(self, position: Position) -> None:
        script, right = self.script, position.verdict
        verdict, template, signal = self.settled.verdict(position, self.fault)
        asked = {template: signal}
        if verdict is None and position.has_won:
            asked = {win.template: win.fit.signal for win in self.settled.wins}
        move = self._last(RESULT)
        if signal.selector[0] != "value":
            calls = [step for other in asked if other != RESULT for step in self._last(other)]
            is_draw = right == DRAW or (right is None and verdict == DRAW)
            self._expect_output(_without_result(move + calls), signal, is_draw, right)
            return
        if RESULT not in names_in(" ".join(asked)):
            move = _without_result(move)
        if self.fault.results[RESULT].raised:
            script.attempt(move)
        else:
            script.run(move)
        conditions = []
        for template, signal in asked.items():
            *effects, (_, code) = [("", RESULT)] if template == RESULT else self._last(template)
            script.run(effects)
            conditions.append(self._condition(code, template, signal, right))
        script.expect(script.either(conditions), _ENDINGS[right])

    def _expect_output(
        self, calls: list[Statement], signal: Signal, is_draw: bool, right: Verdict
    ) -> None:
        """Add calls that report an ending by printing or raising, and assert whether they do."""
        script = self.script
        condition = "raised"
        if signal.selector != RAISED:
            script.lines += script.capture_output
            condition = script.printed.format("draw|tie" if is_draw else "win|won|victory|congrat")
        script.attempt(calls, notes_raise=signal.selector == RAISED)
        script.expect(script.is_true(condition, right is not None), _ENDINGS[right])

    def _condition(self, code: str, template: str, signal: Signal, right: Verdict) -> str:
        """Write a test that the answer is the usual right one or else is not the wrong one."""
        script = self.script
        code = script.inside(code, signal.selector[1:])
        examples = []
        for win in self.settled.wins:
            for position, result in win.fit.samples if win.template == template else ():
                if position.verdict == right == signal.verdict(position, result):
                    examples.append(value_at(result, signal.selector))
        is_steady = examples and examples.count(examples[0]) == len(examples)
        if is_steady and not isinstance(examples[0], list | dict):
            return script.equals(code, examples[0])
        wrong = value_at(self.fault.results[template], signal.selector)
        if isinstance(wrong, list):
            return script.equals(script.length.format(code), len(wrong), False)
        if not isinstance(wrong, dict):
            return script.equals(code, wrong, False)
        for key, item in wrong.items():
            if key != "$type" and not isinstance(item, list | dict):
                return script.equals(script.inside(code, [key]), item, False)
        return script.equals(code, None)


def _without_result(statements: list[Statement]) -> list[Statement]:
    """Leave out the variable for a move's result, where nothing else needs it."""
    plain: list[Statement] = []
    for target, code in statements:
        if code == RESULT and plain and plain[-1][0] == RESULT:
            plain[-1] = (target, plain[-1][1])
        else:
            plain.append((target, code))
    if any(RESULT in names_in(code) for _, code in plain):
        return plain
    return [("" if target == RESULT else target, code) for target, code in plain]


def _differences(before: object, after: object) -> Iterator[tuple[list[int], object]]:
    """Yield the indexes and the old value of each changed cell, or the old length of a line."""
    if not isinstance(before, list) or not isinstance(after, list):
        if before != after:
            yield [], before
    elif len(before) != len(after):
        yield [], len(before)
    else:
        for index, pair in enumerate(zip(before, after, strict=True)):
            for indexes, value in _differences(*pair):
                yield [index, *indexes], value
