"""This module tries an object's fields and functions after each move, to see which report wins."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from operator import itemgetter

from msgspec import Struct
from msgspec.structs import replace

from c4conformance.store.dialect import Role
from c4conformance.subjects.drivers.code import naming, source_text
from c4conformance.subjects.drivers.code.answers import MIN_SHARE_SEEN, Fit, Learner, Sample
from c4conformance.subjects.drivers.code.host import Member, of_kind
from c4conformance.subjects.drivers.code.languages import path_code
from c4conformance.subjects.drivers.code.positions import Position, Positions, game_of, probe_games
from c4conformance.subjects.drivers.code.source_text import NAME, assigns, last_name, names_in
from c4conformance.subjects.drivers.code.survey import STATE, source_of, with_callees
from c4conformance.subjects.drivers.objects.caller import RESULT, Caller, Description, run_named
from c4conformance.subjects.drivers.objects.drafts import Drafts

ABOUT_THE_MOVE = frozenset({"col", "row", "player", "will_win"})
"""A template with one of these names asks about the last move, and not about the game."""

_ROLES = (Role.BOARD, Role.PIECE, Role.ROW, Role.COLUMN, Role.ROWS, Role.COLUMNS, Role.LINE)
_FALLBACKS = (Role.FLAG, Role.BOARD, Role.PIECE, Role.ROW, Role.COLUMN, Role.LINE)
_ENDING_NAMES = (naming.WIN, naming.END, naming.DRAW, naming.CHECK)
_MAX_FIELDS = 24
_MAX_WAYS = 6
_FIRST_GAMES = 8
_GAMES = 24
_MAX_SHARE_FALSE_WINS = 0.05


class Question(Struct, frozen=True):
    """A question is a template, such as `has_won(player)`, that may report a win after a move."""

    template: str
    fit: Fit  # How often its answers were right in the probe games.
    function: Member | None = None
    before: str = ""
    """This is a statement that must run before the move, for a test that looks ahead."""

    @property
    def name(self) -> str:
        return self.function.name if self.function else last_name(self.template)

    @property
    def takes_move(self) -> bool:
        return bool(names_in(self.template) & ABOUT_THE_MOVE)

    @property
    def is_private(self) -> bool:
        return self.function.is_private if self.function else self.name.startswith("_")

    @property
    def is_verdict(self) -> bool:
        """Tell whether the question's name marks it as the object's own verdict on the game."""
        return self.template != RESULT and self.name in naming.PLAIN_WIN

    @property
    def false_wins(self) -> int:
        return sum(not at.has_won and not result.raised for at, result in self.fit.wrong)

    @property
    def is_often_wrong(self) -> bool:
        """Tell whether the answers are so often wrong that they may be about something else."""
        is_often_false = self.false_wins > _MAX_SHARE_FALSE_WINS * len(self.fit.samples)
        return is_often_false or self.fit.share_seen < MIN_SHARE_SEEN

    @property
    def is_sound_direction_test(self) -> bool:
        """Tell whether the question tests one direction, and sees just the real lines in it."""
        if self.name not in naming.DIRECTION or self.false_wins:
            return False
        missed = {position.direction for position, _ in self.fit.wrong if position.has_won}
        return bool({position.direction for position in self.fit.seen} - missed)

    @property
    def is_about_wins(self) -> bool:
        """Tell whether the question is surely about wins, so that its wrong answers are bugs."""
        fit = self.fit
        if not fit.shows_wins:
            return False
        if self.is_verdict:
            return True
        if self.false_wins:
            # A row or a count may look like a win in most games, but never by name or in words.
            is_named = self.name in naming.WIN or str(fit.signal.selector[-1]) in naming.PLAIN_WIN
            return (is_named and not self.is_often_wrong) or fit.is_explicit
        is_test_part = self.function is not None and self.name in naming.DIRECTION
        return (
            is_test_part or not self.is_often_wrong or (self.template == RESULT and fit.is_explicit)
        )


class Asker:
    """An asker tries each function in games of its own, since it may change the board."""

    def __init__(self, drafts: Drafts, description: Description, learner: Learner) -> None:
        self.survey = drafts.survey
        self.description = description
        self.learner = learner
        self.functions = list(drafts.functions)
        """These are the functions to ask, with the methods of the object that holds the board."""
        self.fields: list[str] = []
        """This is the code for each field or global whose name suggests an ending."""
        self.crashes: set[Position] = set()
        """In these positions the move itself crashed, so that nothing could be asked."""
        self._find_ending_fields([member.code for member in drafts.used_variables])

    def try_templates(
        self, templates: list[str], before: str = "", keep_all: bool = False
    ) -> list[Question]:
        """Try templates on a few games, and then try on the rest each one that reported a win."""
        games = probe_games(self.survey.size)
        first_games = [*games.wins[:_FIRST_GAMES], *games.long_wins]
        kept = {}
        for template, samples in self.record(templates, first_games, before).items():
            if keep_all or self._fit(template, samples).shows_wins:
                kept[template] = samples
        other_games = [*games.wins[_FIRST_GAMES:_GAMES], *games.draws] if kept else []
        questions = []
        for template, samples in self.record(list(kept), other_games, before).items():
            fit = self._fit(template, kept[template] + samples)
            questions.append(Question(template, fit, before=before))
        return questions

    def record(
        self, templates: Sequence[str], games: Sequence[Positions], before: str = ""
    ) -> dict[str, list[Sample]]:
        """Play games, and return each template's answers near their starts and their ends."""
        caller = Caller(self.survey, self.description.preceded_by(before))
        samples: dict[str, list[Sample]] = {template: [] for template in templates}
        for game in games:
            # Ask after the first two moves, every fifth move, and the last three.
            sampled = {*game[:2], *game[4::5], *game[-3:]}
            turns = []
            for at in game:
                asked = [RESULT, *templates] if at in sampled else [RESULT]
                turns.append(
                    caller.blocks([*asked, self.description.after], at.before(), at.column)
                )
            _, *results = run_named(
                self.survey.run_guesses, [{RESULT: caller.start_block}, *turns], True
            )
            for position, answers in zip(game, results, strict=True):
                if answers[RESULT].is_runtime_error:
                    self.crashes.add(position)
                    break
                for template in samples if position in sampled else ():
                    samples[template].append((position, answers[template]))
        return samples

    def best_call(self, function: Member) -> tuple[Question | None, int]:
        """Return the best way to ask a function, if any reports a win, and how many could run."""
        calls = list(dict.fromkeys(self.calls(function)))[: 4 * _MAX_WAYS]
        plausible = [(before, call) for before, call in calls if self._is_plausible(call, before)]
        best = None
        for before, template in plausible[:_MAX_WAYS] or calls[:1]:
            for judged in self.try_templates([template], before):
                question = replace(judged, function=function)
                if not question.fit.wrong or question.is_sound_direction_test:
                    return question, len(plausible)
                # A bug may err slightly less with row and column swapped, so demand half.
                if best is None or 2 * question.fit.errors < best.fit.errors:
                    best = question
        return best, len(plausible)

    def calls(self, function: Member) -> Iterator[tuple[str, str]]:
        """Yield each way to ask a function: what to run before the move, and what after it."""
        is_void = function.type == "void"
        is_void |= bool(function.source) and not source_text.returns_value(function.source)
        source = source_of(with_callees(function, self.functions))
        effects = [field for field in self.fields if is_void and assigns(source, last_name(field))]
        for number, call in enumerate(self._plain_calls(function)):
            for field in effects[:3]:
                yield "", f"{call}; {field}"
            yield "", call
            if number == 0 and "col" in names_in(call) and not is_void:
                yield f"will_win = {call}", "will_win"

    def _plain_calls(self, function: Member) -> list[str]:
        """Return the calls of a function, those that best suit its parameters' names first."""
        description, size = self.description, self.survey.size
        holders = [description.board] if description.board else []
        if description.setup.has_state and function.owner != STATE:
            holders.append(STATE)
        choices: dict[Role | None, Sequence[str | None]] = {
            Role.BOARD: holders,
            Role.PIECE: ["player"] if description.players else [],
            Role.ROW: ["row", f"{size.rows - 1} - row", "row + 1"],
            Role.COLUMN: ["col", "col - 1"] if description.columns_from else ["col"],
            Role.ROWS: [str(size.rows)],
            Role.COLUMNS: [str(size.columns)],
            Role.LINE: [str(size.line)],
            Role.FLAG: [self.survey.language.literal(True)],
            None: [None],
        }
        ranked = []
        ways = naming.ways_to_call(function.slots, _ROLES, _FALLBACKS)
        for penalty, way in ways[:_MAX_WAYS]:
            for picks in product(*(enumerate(choices[role]) for role in way)):
                call = self.survey.write_call(function, [code for _, code in picks])
                ranked.append((penalty + 2 * sum(rank for rank, _ in picks), call))
        return [call for _, call in sorted(ranked, key=itemgetter(0))]

    def _find_ending_fields(self, codes: list[str]) -> None:
        caller = Caller(self.survey, self.description)
        if self.description.setup.has_state:
            codes.append(STATE)
        fields = []
        for code, value in zip(codes, caller.values_at_start(codes, 1) or (), strict=False):
            keys = value.keys() - {"$type"} if isinstance(value, dict) else set()
            fields += [code + path_code([key]) for key in sorted(keys)] or [code]
            if keys and code != STATE and self.description.board.startswith(f"{code}."):
                [(_, holder)] = caller.with_host_names([("", code)])
                self.functions += of_kind("function", self.survey.members(holder))
        for field in dict.fromkeys(fields):
            if field != STATE and any(field in names for names in _ENDING_NAMES):
                self.fields.append(field)
            elif field in naming.IN_PLAY:
                self.fields.append(self.survey.language.negation + field)
        del self.fields[_MAX_FIELDS:]

    def _is_plausible(self, template: str, before: str) -> bool:
        """Say whether a call is right after one disc. Most wrong calls raise, or report a win."""
        middle = game_of(self.survey.size, [self.survey.size.columns // 2])
        return not self._fit(template, self.record([template], [middle], before)[template]).wrong

    def _fit(self, template: str, samples: list[Sample]) -> Fit:
        # Take the name of the last statement's function or, if it calls none, its field.
        names = re.findall(rf"{NAME}(?=\()|{NAME}(?=\W*$)", template.rpartition(";")[2])
        name = names[0] if names else ""
        is_about_end = name in naming.END or name in naming.IN_PLAY
        return self.learner.fit(samples, means_over=is_about_end and name not in naming.WIN)
