"""This module chooses how an object reports a win and a draw."""

from collections.abc import Container, Iterator
from itertools import chain

from msgspec.structs import replace

from c4conformance.subjects.drivers.code import naming
from c4conformance.subjects.drivers.code.answers import VALUE, Learner, Sample, Signal, draw_signal
from c4conformance.subjects.drivers.code.host import Member
from c4conformance.subjects.drivers.code.positions import DRAW, Position, probe_games
from c4conformance.subjects.drivers.code.source_text import body_of, names_in
from c4conformance.subjects.drivers.code.survey import is_safe, with_callees
from c4conformance.subjects.drivers.objects.caller import RESULT, Description
from c4conformance.subjects.drivers.objects.moves import MoveFinder
from c4conformance.subjects.drivers.objects.questions import ABOUT_THE_MOVE, Asker, Question

_MAX_FUNCTIONS = 16
_CONSTANT_WORDS = {"return", "pass", "True", "False", "None", "true", "false", "null"}
_TRUE_IS_A_DRAW = Signal(VALUE, wins=frozenset(), draws=frozenset({"true"}))


class EndingFinder:
    """An ending finder looks for the object's own verdict, even if another answer errs less.

    A win test may come in parts, such as one function for each direction.
    """

    def __init__(self, finder: MoveFinder, description: Description) -> None:
        self.finder = finder
        self.survey = finder.survey
        self.declared = finder.dialect.object
        drafts, layout = finder.drafts(description), description.layout
        discs = layout.marks[1:] if layout else self.survey.evaluate_marks(description.players)
        if layout and not description.players:
            # A class that keeps the turn may still have a win test that is told whose turn it was.
            types = [m.type for m in description.setup.members if m.code == description.board]
            description = replace(description, players=drafts.as_players(discs, "".join(types)))
        self.description = description
        learner = Learner(discs if len(discs) == 2 else (), finder.dialect.results)
        self.asker = Asker(drafts, description, learner)
        self.functions = list(filter(self._is_question, self.asker.functions))
        self.wins: list[Question] = []
        """The object reports a win if any of these questions does."""
        self.uncalled: list[str] = []
        """These functions may be part of the win test, but the probes could not call them."""

    @property
    def errors(self) -> int:
        """The number of probe positions in which the move crashed, or no win test was right."""
        wrong = set()
        for win in self.wins:
            wrong |= {position for position, _ in win.fit.wrong}
        return len(wrong - self.seen) + len(self.asker.crashes)

    @property
    def seen(self) -> set[Position]:
        return set(chain(*(win.fit.seen for win in self.wins)))

    @property
    def sees_both_players(self) -> bool:
        return len({position.mover for position in self.seen}) == 2

    def find_wins(self, only: Container[str] | None) -> None:
        """Look for how the object reports a win. Given `only`, no other function is asked."""
        declared = self.declared.win
        if declared:
            templates = [declared] if isinstance(declared, str) else list(declared)
            self.wins = self.asker.try_templates(templates, keep_all=True)
            return
        functions = [f for f in self.functions if only is None or f.name in only]
        named = [f for f in functions if f.name in naming.WIN or f.name in naming.END]
        named += [f for f in functions if f not in named and _may_be_test_part(f)]
        others = [f for f in functions if f not in named and f.name not in naming.LEGAL]

        questions = self.asker.try_templates([RESULT, *self.asker.fields])
        if any(question.is_verdict and not question.fit.wrong for question in questions):
            # The object stores a verdict, so ask only the functions that report it.
            named = [f for f in named if f.name in naming.PLAIN_WIN and not f.parameters]
        questions += self._ask_each(named)
        usable = [question for question in questions if question.is_about_wins]
        if not usable:
            usable = [question for question in self._ask_each(others) if not question.fit.wrong]
        self.wins = self._choose(usable) if usable else self._stub_win_test()
        if len(self.wins) == 1 and self.wins[0].name not in naming.DIRECTION:
            self.uncalled = []  # The test is not in parts.

    def draws(self) -> dict[str, Signal]:
        """Return the templates that were seen to report a draw, each with its signal."""
        draws = {}
        for win in self.wins:
            for position, result in self._drawn_samples(win.template):
                if position.is_drawn and win.fit.signal.verdict(position, result) == DRAW:
                    draws[win.template] = win.fit.signal
        declared = self.declared.draw
        if declared:
            signal = draw_signal(self._drawn_samples(declared), declared != RESULT)
            draws.setdefault(declared, signal or _TRUE_IS_A_DRAW)
            return draws
        for template in self._draw_templates(is_needed=not draws):
            if template not in draws:
                signal = draw_signal(self._drawn_samples(template), template != RESULT)
                if signal:
                    return {**draws, template: signal}
        return draws

    def _is_question(self, function: Member) -> bool:
        """Say whether a function may be asked: to judge by its name, it changes nothing."""
        if not is_safe(function) or function == self.description.function:
            return False
        is_action = function.name in naming.MOVE or function.name in naming.NEXT_TURN
        return function.name not in naming.SET_UP and (function.name in naming.WIN or not is_action)

    def _ask_each(self, functions: list[Member]) -> Iterator[Question]:
        """Yield the best way to ask each function that reports a win and moves no disc."""
        for function in functions[:_MAX_FUNCTIONS]:
            question, ways_count = self.asker.best_call(function)
            if question and self._leaves_board_unchanged(question):
                yield question
            if question and question.is_sound_direction_test:
                continue
            has_clear_names = all(len(name) > 1 for name in function.parameter_names)
            is_ambiguous = ways_count > 1 and not (question and has_clear_names)
            is_uncalled = next(self.asker.calls(function), None) is None
            if is_uncalled or (is_ambiguous and function.name in naming.DIRECTION):
                self.uncalled.append(str(function))

    def _leaves_board_unchanged(self, question: Question) -> bool:
        after = "; ".join(filter(None, (question.template, self.description.after)))
        asking = replace(self.description.preceded_by(question.before), after=after)
        return self.finder.retry(asking) is not None

    def _choose(self, questions: list[Question]) -> list[Question]:
        """Return the question that gives the final verdict, or all the parts of a test in parts."""
        helpers = [question for question in questions if self._is_helper(question, questions)]

        def rank(question: Question) -> tuple[int, ...]:
            fit = question.fit
            is_hidden = question.is_private or question in helpers or question.takes_move
            # Where two of its verdicts disagree, the one that is wrong shows a bug.
            shows_bug = question.is_verdict and fit.wrong and fit.sees_both_players
            # A member such as `winner` is the verdict, even if it is wrong in most games.
            is_winner = question.is_verdict and question.name in naming.WIN and not is_hidden
            return (
                question.is_often_wrong and not is_winner,
                is_hidden or not shows_bug,
                question in helpers,
                question.name in naming.DIRECTION,
                question.takes_move,
                fit.signal.selector[0] != "value",
                not fit.signal.winners,
                question.is_private,
                fit.signal.means_over,
                fit.errors,
                question.template == RESULT,
            )

        best = min(questions, key=rank)
        if best.function is None or best.is_verdict or best.before:
            return [best]
        chosen = [best]
        seen = set(best.fit.seen)
        for question in questions:
            is_test_part = question.function and not question.before and question not in helpers
            if is_test_part and set(question.fit.seen) - seen:
                chosen.append(question)
                seen |= set(question.fit.seen)
        return chosen

    def _is_helper(self, question: Question, others: list[Question]) -> bool:
        """Say whether this question is only a helper, called by the move or by another question."""
        if question.is_verdict and question.fit.signal.winners and not question.takes_move:
            return False
        for other in others:
            caller = other.function or self.description.function
            if caller and question.function in with_callees(caller, self.asker.functions)[1:]:
                return True
        return False

    def _stub_win_test(self) -> list[Question]:
        """Return any win test that is a stub, such as `return False`, so that it is failed."""
        for function in self.functions:
            body = names_in(body_of(function.source))
            is_constant = body and body <= _CONSTANT_WORDS
            if is_constant and function.name in naming.PLAIN_WIN:
                for _, call in self.asker.calls(function):
                    question = self.asker.try_templates([call], keep_all=True)[0]
                    return [replace(question, function=function)]
        return []

    def _draw_templates(self, is_needed: bool) -> Iterator[str]:
        """Yield templates that may report a draw. If `is_needed`, add those that report any end."""
        names = {field: field for field in self.asker.fields}
        for function in sorted(self.functions, key=lambda function: function.is_private):
            is_about_column = naming.takes_column(function.parameter_names)
            is_hidden = function.is_private and not is_needed
            if is_about_column or is_hidden or function.name in naming.DIRECTION:
                continue
            for _, call in self.asker.calls(function):
                if not names_in(call) & ABOUT_THE_MOVE and (";" not in call or call in naming.DRAW):
                    names.setdefault(call, function.name)
                    break
        draws = [code for code, name in names.items() if name in naming.DRAW]
        yield from (code for code in draws if "full" not in names[code].lower())
        if is_needed:
            yield RESULT
            for code, name in names.items():
                if name in naming.END or name in naming.IN_PLAY:
                    yield code
            yield from draws

    def _drawn_samples(self, template: str) -> list[Sample]:
        """Return a template's answers in the drawn games, skipping games with a false win."""
        # The win is asked for first, as a caller would, in case that is what sets a draw.
        signals = {win.template: win.fit.signal for win in self.wins}
        samples = []
        for game in probe_games(self.survey.size).draws:
            answers = self.asker.record([*signals, template], [game], self.wins[0].before)
            has_false_win = False
            for win, signal in signals.items():
                has_false_win |= any(signal.sees_win(*sample) for sample in answers[win])
            if not has_false_win:
                samples += answers[template]
        return samples


def _may_be_test_part(function: Member) -> bool:
    """Say whether a function's name suggests that it is a part of a win test."""
    is_other = function.name in naming.LEGAL or function.name in naming.DRAW
    return not is_other and (function.name in naming.CHECK or function.name in naming.DIRECTION)
