"""This module settles how a win test is called, or says why there can be no verdict."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from c4conformance.store.dialect import Dialect, Order, Role
from c4conformance.store.dialect_files import dialect_text
from c4conformance.subjects.drivers.code import naming, source_text
from c4conformance.subjects.drivers.code.answers import Signal
from c4conformance.subjects.drivers.code.host import Result
from c4conformance.subjects.drivers.code.languages import PYTHON
from c4conformance.subjects.drivers.code.positions import VERTICAL, Position
from c4conformance.subjects.drivers.code.source_text import last_name, names_in
from c4conformance.subjects.drivers.code.survey import Survey
from c4conformance.subjects.drivers.win_test.clues import gather_clues
from c4conformance.subjects.drivers.win_test.function import WinTest
from c4conformance.subjects.drivers.win_test.search import Candidates, StyleFit, StyleSearch
from c4conformance.subjects.drivers.win_test.style import ABOUT_THE_LAST_DISC, CallStyle
from c4conformance.subjects.engines.driver import UnsettledError
from c4conformance.text import listed, printable
from c4reference.errors import InputError, suggest

_EXTRA_HANG_BUDGET = 10
"""A correct function may loop under a wrong style, and Python's host aborts that quickly."""
_ROLE_PROMPT = "Such as board, piece, row or column."
# This matches signs of NumPy, such as `np`, `.shape` or `grid[r, c]`.
_NUMPY_USE = re.compile(r"\b(np|numpy)\b|\.(shape|diagonal|any|all|T)\b|\w\[[\w :+-]+,")
# This matches a field of a cell, such as `grid[r][c].owner`, but not a list's own methods.
_CELL_FIELD = re.compile(r"\]\??\.(?!length|count|index|every|some|includes|join|slice|equals)\w")
_ONE_PLAYER = naming.Names(r"<(red|yellow|blue|black|x|o|human|ai|computer|one|two)>|\d$")


class SettledWinTest(Struct, frozen=True):
    """A settled win test holds how to call the function, and how to read its answer."""

    test: WinTest
    style: CallStyle
    signal: Signal
    is_up_assumed: bool
    """This is true if nothing shows which way is up, and the verdict is the same either way."""
    asks_about_loser: bool
    """If this is true, each win is followed by a call that asks whether the loser has won too."""


class WinTestProbe:
    """A probe works out a win test's call style, from the program's source and trial calls."""

    def __init__(self, survey: Survey, dialect: Dialect) -> None:
        self.survey = survey
        self.dialect = dialect
        self.test = test = WinTest(survey)
        self._ensure_usable()
        arrays = [False]
        if survey.language is PYTHON and _NUMPY_USE.search(survey.text) and self._has_numpy():
            arrays = [True, False] if "numpy" in names_in(survey.text) else [False, True]
        self.candidates = Candidates(gather_clues(survey, test, arrays), dialect)
        means_over = test.name in naming.END and test.name not in naming.WIN
        self.search = StyleSearch(self._ask, survey.size, self.candidates, means_over)
        survey.failures = []
        if survey.language is PYTHON:
            survey.hang_budget += _EXTRA_HANG_BUDGET
        survey.evaluate([])  # This loads the program afresh.

    def settle(self) -> SettledWinTest:
        """Choose the style. Raises UnsettledError if a failure could be due to a wrong style."""
        trial = self.search.settle(self._ignores_inputs())
        if trial is None:
            raise self._unsettled_error(None, "gives it a board")
        missing = [result for _, result in trial.fit.wrong if result.is_missing]
        if missing and not missing[0].raised.startswith("NoSuch"):
            raise missing[0].error("the win test")
        if not trial.is_likely and not self._is_certain(trial):
            if trial.fit.seen:
                raise self._unsettled_error(trial, "sees wins for both players, and only wins")
            raise self._unsettled_error(trial, "tells a win from a position with none")
        self._ensure_nothing_stale(trial)

        # Ask with each value of a flag, if the function tests for a win with each.
        style = trial.style
        has_flag = Role.FLAG_ON in style.roles and not self.dialect.win_test.arguments
        if has_flag and self.search.trial(style.with_role(Role.FLAG_ON, Role.FLAG_OFF)).is_likely:
            style = style.with_role(Role.FLAG_ON, Role.FLAG)
        is_up_assumed = self._is_up_assumed(trial)
        asks_about_loser = self._depends_on_piece(trial)
        return SettledWinTest(self.test, style, trial.fit.signal, is_up_assumed, asks_about_loser)

    def _ask(
        self, questions: Sequence[tuple[CallStyle, Position]], loser: bool = False
    ) -> list[Result]:
        blocks = [style.block(self.test, at, at.mover ^ loser) for style, at in questions]
        return self.survey.run_guesses([blocks], afresh=False)[0]

    def _has_numpy(self) -> bool:
        return not self.survey.evaluate_quietly(["__import__('numpy').__name__"])[0].raised

    def _ensure_usable(self) -> None:
        declared = self.dialect.win_test
        names = [given.name for given in self.test.inputs]
        for name in declared.arguments:
            if name not in names and not self.test.add_input(name):
                cause = f"the dialect names {name[:60]!r}, which the win test does not take"
                raise InputError(cause, suggest(name, names))
        if declared.arguments and Role.BOARD not in declared.arguments.values():
            hint = "Name one, as in grid: board."
            raise InputError("the dialect gives the board to no argument", hint)
        if declared.array and (self.survey.language is not PYTHON or not self._has_numpy()):
            raise InputError("the dialect needs NumPy", "Name a Python that has it, with --python.")

    def _ignores_inputs(self) -> bool:
        """Say whether the function reads none of its inputs, like a stub that is `return False`."""
        source = self.test.member.source
        names = {last_name(given.name) for given in self.test.inputs}
        body = source_text.body_of(source)
        is_alone = self.test.source == source and not self.test.variables
        return bool(body) and is_alone and not names_in(body) & {*names, "arguments"}

    def _is_certain(self, trial: StyleFit) -> bool:
        """Say whether a style is the right one, although the function does badly under it."""
        candidates, style, fit = self.candidates, trial.style, trial.fit
        if self._ignores_inputs():
            return True
        is_named = candidates.penalties.get(style.arguments) == 0 or len(self.test.inputs) == 1
        if not is_named or (self.test.name in _ONE_PLAYER and fit.seen):
            return False
        errors = {result.raised for _, result in fit.samples if result.is_runtime_error}
        is_explained = not errors or self._are_index_errors(errors)
        knows_marks = candidates.knows_empty and candidates.knows_discs
        if knows_marks and self.dialect.win_test.arguments:
            return is_explained or bool(fit.seen)
        if not is_explained or not self._reads_plain_cells(style):
            return False
        # A function that takes no piece and lets one player win may be about that player alone.
        is_one_sided = bool(fit.seen) and fit.shows_wins and not fit.sees_both_players
        return knows_marks or not is_one_sided or Role.PIECE in style.roles

    def _reads_plain_cells(self, style: CallStyle) -> bool:
        """Say whether the function reads its board as lists of plain marks, and nothing else."""
        source = self.test.source
        board = next(name for name, role in style.arguments if role is Role.BOARD)
        name = re.escape(source_text.unmangled(last_name(board)))
        is_indexed = re.search(rf"{name}\s*\[|\b(in|of) (\w+\()?[\w.]*{name}\b[:)]", source)
        has_other_source = names_in(source) & {"document", "$", "isinstance", "instanceof"}
        return bool(is_indexed) and not has_other_source and not _CELL_FIELD.search(source)

    def _are_index_errors(self, errors: set[str]) -> bool:
        """Say whether all errors are index errors, in a program known to be for this grid size."""
        size = self.survey.size
        numbers = {n for n in source_text.literals(self.survey.text) if type(n) is int}
        is_this_size = bool(self.candidates.clues.shapes) or (
            {size.rows, size.columns} <= numbers and max(numbers) == max(size.rows, size.columns)
        )
        return is_this_size and all(re.search("Index|reading '-?\\d", error) for error in errors)

    def _ensure_nothing_stale(self, trial: StyleFit) -> None:
        roles = dict(trial.style.arguments)
        stale = []
        for given in self.test.inputs:
            is_unset = given.name not in roles and not naming.named_roles(given.parameter.name)
            is_guessed = roles.get(given.name) is Role.MOVES and not self.dialect.win_test.arguments
            if given.place and not given.holds_board and (is_unset or is_guessed):
                stale.append(given.name)
        if trial.fit.wrong and stale:
            raise UnsettledError(
                f"it errs, but perhaps only because nothing kept {listed(stale)} up to date",
                "Check it with --as object, which plays it through its own code.",
                self._log(trial),
            )

    def _is_up_assumed(self, trial: StyleFit) -> bool:
        line, end = trial.style.shape.words
        order = Order(f"{line}s-from-{'bottom' if end == 'top' else 'top'}")
        shape = replace(trial.style.shape, order=order)
        if shape not in self.candidates.shapes:
            return False
        upturned = self.search.trial(replace(trial.style, shape=shape)).fit
        # Only a test that looks down from the last disc can tell, by missing every column.
        sees_columns = any(at.direction == VERTICAL for at in trial.fit.seen)
        sees_columns_upturned = any(at.direction == VERTICAL for at in upturned.seen)
        if sees_columns and not sees_columns_upturned:
            return False
        return bool(upturned.wrong) == bool(trial.fit.wrong)

    def _depends_on_piece(self, trial: StyleFit) -> bool:
        """Say whether the answer depends on the piece argument. Some tests only print it."""
        style, signal = trial.style, trial.fit.signal
        if Role.PIECE not in style.roles or style.roles & ABOUT_THE_LAST_DISC or signal.winners:
            return False
        wins = trial.fit.seen[:6]
        results = self._ask([(style, position) for position in wins], loser=True)
        pairs = zip(wins, results, strict=True)
        return any(not result.raised and not signal.sees_win(at, result) for at, result in pairs)

    def _log(self, trial: StyleFit | None) -> str:
        """Describe the test's inputs, and its answers in one position with no line and one with."""
        lines = [f"It takes {listed([given.name for given in self.test.inputs]) or 'nothing'}."]
        if trial is None:
            return lines[0]
        samples = (*trial.fit.wrong, *trial.fit.samples)
        for has_won, line in ((False, "no line"), (True, "a line")):
            position, result = next(sample for sample in samples if sample[0].has_won == has_won)
            outcome = f"raised {result.raised}" if result.raised else f"gave {result.value!r}"
            lines.append(trial.style.written(self.test, position))
            lines.append(f"  has {line}, and {printable(outcome)}")
        return "\n".join(lines)

    def _unsettled_error(self, trial: StyleFit | None, task: str) -> UnsettledError:
        hint = "Complete this dialect, or give the grid's size with --option rows=N and columns=N."
        hint += " If its cells are objects, or it needs a game in play, use --as object."
        if self.survey.language is PYTHON and _NUMPY_USE.search(self.test.source):
            hint += " If it takes an array, name a Python that has NumPy, with --python."
        questions: dict[tuple[str, ...], str] = {
            ("board", "empty"): "What marks an empty space?",
            ("board", "first"): "The first player's disc?",
            ("board", "second"): "The second player's?",
        }
        for given in self.test.inputs:
            if not given.parameter.is_optional:
                questions["win_test", "arguments", given.name] = _ROLE_PROMPT
        cause = f"no way of calling {self.survey.file} {task}"
        return UnsettledError(cause, hint, self._log(trial), dialect_text(Dialect(), questions))
