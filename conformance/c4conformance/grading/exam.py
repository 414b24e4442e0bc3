"""This module chooses the fixed games on which every entry is scored, and plays them on one."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from math import floor
from typing import Any

import msgspec
from msgspec import Struct

from c4conformance.case import Case
from c4conformance.check.judging.comparing import compare
from c4conformance.scope import Scope, Script, obstacle, script_of
from c4conformance.search.plan import Plan
from c4conformance.subjects.drivers.program import scope_of
from c4conformance.subjects.engines.connection import EngineError
from c4conformance.subjects.engines.session import Launcher
from c4reference.actions import Action
from c4reference.edition import Edition, Options, Rule
from c4reference.errors import InputError
from c4reference.events import Event
from c4reference.legal import legal_actions
from c4reference.protocol.fields import RESULT, ROUND_RESULT, required_fields, view

_SEED = 0
_STEPS_SEARCHED = 20_000
"""The games are picked from this many steps of a standard check. Classic's lines need half."""
_GAMES_OF_EACH_KIND = 6
"""A kind of game is, for instance, a near miss, a draw or a drop into a full column."""
_ENDING_FIELDS = (RESULT.name, ROUND_RESULT.name)
_ENDING_ASPECTS = {"win", "draw", "result"}


class ExamGame(Struct, frozen=True):
    """An exam game is some actions, and the rules for which they earn credit."""

    actions: tuple[Action, ...]
    steps: dict[str, int]
    """This gives, by each rule's id, the step up to which the replies must be right."""


class Exam(Struct, frozen=True):
    """An exam is the games to play, and the ids of the rules that are scored."""

    games: tuple[ExamGame, ...]
    rules: tuple[str, ...]


def make_exam(edition: Edition, options: Options, judged: Collection[str]) -> Exam:
    """Choose the games that test the `judged` rules. The same arguments give the same games."""
    candidates = [rule for rule in edition.rules.values() if _is_scored(rule, judged)]
    games = {}
    tested: set[str] = set()
    for script in _select_games(Plan(scope_of(edition, options), "standard", _SEED)):
        for game in _split_at_refusals(script):
            steps = steps_to_judge(game, candidates)
            if steps:
                games[game.case.actions] = ExamGame(game.case.actions, steps)
                tested.update(steps)
    if not tested:
        raise InputError("no rule is left to score", "Waive fewer rules.")
    return Exam(tuple(games.values()), tuple(rule.id for rule in candidates if rule.id in tested))


def steps_to_judge(script: Script, rules: Iterable[Rule]) -> dict[str, int]:
    """Return, for each rule that a game tests, the step up to which the replies must be right.

    A game with an illegal move tests only the rules that forbid that move, so that a program
    which trusts its caller loses nothing else by it.
    """
    refusals = [outcome for outcome in script.trace if not outcome.ok]
    steps = {}
    for rule in rules:
        # A rule's first condition is its main one. Later ones are cases such as "no draw yet".
        events = rule.when[0]
        if refusals:
            if events.issubset(refusals[0].events):
                steps[rule.id] = len(script.case.actions)
            continue
        for number, outcome in enumerate(script.trace):
            if events.issubset(outcome.events):
                steps[rule.id] = number
    return steps


def _is_scored(rule: Rule, judged: Collection[str]) -> bool:
    """Say whether a rule is one of the game's own, and decides what comes of a move."""
    if rule.id not in judged or rule.standing == "convention":
        return False
    return bool(rule.decides and rule.when) and Event.NEW not in rule.when[0]


def _select_games(scripts: Iterable[Script]) -> Iterator[Script]:
    """Yield the first few games of each kind, and one for each line that can win."""
    kinds: Counter[str] = Counter()
    lines_seen = set()
    steps = 0
    for script in scripts:
        steps += script.case.steps
        if steps > _STEPS_SEARCHED:
            return
        kinds[script.case.source] += 1
        line = _single_line(script)
        is_new_line = line is not None and line not in lines_seen
        if is_new_line or kinds[script.case.source] <= _GAMES_OF_EACH_KIND:
            lines_seen.add(line)
            yield script


def _single_line(script: Script) -> tuple[int, ...] | None:
    """Return the spaces of the winning line, if there is just one and it has no extra disc."""
    state = script.outcome.state
    if len(state.lines) != 1 or len(state.lines[0].spaces) > state.game.settings.lines.length:
        return None
    return state.lines[0].spaces


def _split_at_refusals(script: Script) -> Iterator[Script]:
    """Yield the game without its illegal moves, and then a game for the first of those."""
    legal = []
    with_refusal = None
    for before, action, outcome in script.moves():
        if outcome.ok:
            legal.append(action)
        elif with_refusal is None:
            # One more move shows whether the refusal cost the turn.
            with_refusal = [*legal, action, *legal_actions(before)[:1]]
    yield script_of(script.case.with_actions(legal))
    if with_refusal:
        yield script_of(script.case.with_actions(with_refusal))


class Credit(Struct):
    """A credit counts one rule's games, and those that an entry played correctly."""

    rule: str
    games: int = 0
    right: int = 0
    is_judged: bool = True
    """This is false if the program leaves the rule to its caller, or does not show enough."""


def score_of(credits: Sequence[Credit]) -> float:
    """Give each rule an equal share of 100. Round down, so that 100 means no wrong game."""
    share = sum(Fraction(credit.right, credit.games) for credit in credits) / len(credits)
    return floor(share * 1000) / 10


class Examiner:
    """An examiner plays games on an entry, and starts it again after one that crashes it."""

    def __init__(self, launcher: Launcher) -> None:
        self.launcher = launcher
        self.driver = launcher.target.driver
        self.session = launcher.start()
        self.needs_restart = False
        self.crashing_prefixes: set[tuple[Action, ...]] = set()
        """Each of these sequences of moves ended in a crash or a hang, so it is not sent again."""
        self.wrong_games: list[Case] = []

    def play_exam(self, exam: Exam, scope: Scope, options: Options) -> list[Credit]:
        """Play each game of the exam, and return the credit for each rule."""
        credits = {}
        for name in exam.rules:
            credits[name] = Credit(name, is_judged=not self.driver or name in self.driver.rules)
        # An entry that does not play one of the exam's options plays its own value instead.
        own_options = scope.substitutes(options)
        for game in exam.games:
            for name in game.steps:
                credits[name].games += 1
            script = script_of(
                Case(scope.edition, {**options, **own_options}, game.actions, "command line")
            )
            steps = {name: step for name, step in game.steps.items() if credits[name].is_judged}
            if own_options:
                steps = steps_to_judge(script, [scope.edition.rules[name] for name in steps])
            if steps and obstacle(scope, script) is None:
                for name in self._rules_kept(script.until(max(steps.values())), steps):
                    credits[name].right += 1
        return list(credits.values())

    def play_own_games(self, scope: Scope) -> list[Credit]:
        """Score a bot by the share of its games in which every move was legal and in time."""
        assert self.driver is not None
        credit = Credit("program.suggest")
        for script in self.driver.plan(scope, "quick", 0):
            credit.games += 1
            if _count_right(script, (), self._replies_to(script)) == script.case.steps:
                credit.right += 1
            else:
                self.wrong_games.append(script.case)
        return [credit]

    def close(self) -> None:
        self.session.close()

    def _rules_kept(self, script: Script, steps: dict[str, int]) -> list[str]:
        """Play one game, and return the ids of the rules for which it earns credit."""
        replies = self._replies_to(script)
        kept = []
        right_counts: dict[tuple[str, ...], int] = {}
        for name, step in steps.items():
            fields = _fields_decided(script, script.case.edition.rules[name])
            if fields not in right_counts:
                right_counts[fields] = _count_right(script, fields, replies)
            if right_counts[fields] > step:
                kept.append(name)
        if len(kept) < len(steps):
            self.wrong_games.append(script.case)
        return kept

    def _replies_to(self, script: Script) -> list[Any]:
        """Play a game, and return the replies that came before any crash or hang."""
        for step in range(1, script.case.steps):
            if script.case.actions[:step] in self.crashing_prefixes:
                script = script.until(step - 1)
                break
        if self.needs_restart:
            self.session = self.launcher.start()
            self.needs_restart = False

        requests = self.session.requests(script.case)
        self.session.send(requests)
        replies = []
        try:
            for _ in requests:
                replies.append(msgspec.json.decode(self.session.receive()))
        except (EngineError, msgspec.DecodeError, ValueError, RecursionError):
            self.crashing_prefixes.add(script.case.actions[: len(replies)])
            self.session.close()
            self.needs_restart = True
        return replies


def _fields_decided(script: Script, rule: Rule) -> tuple[str, ...]:
    """Return the fields by which a rule is judged: the result for an ending, or else the board.

    Only required fields count, so a program gains nothing by showing less.
    """
    is_ending = not script.is_guard and bool(_ENDING_ASPECTS.intersection(rule.decides))
    is_only_ending = is_ending and "board" not in rule.decides
    fields = []
    for name in required_fields(script.outcome.state.game.settings):
        is_wanted = is_ending if name in _ENDING_FIELDS else not is_only_ending
        if is_wanted:
            fields.append(name)
    return tuple(fields)


def _count_right(script: Script, fields: tuple[str, ...], replies: Sequence[Any]) -> int:
    """Count the replies before the first with a wrong field or a bad suggested move."""
    for number, reply in enumerate(replies):
        if not isinstance(reply, dict) or not isinstance(reply.get("state"), dict):
            return number
        state = {name: reply["state"][name] for name in fields if name in reply["state"]}
        if fields and state == view(script.trace[number].state, fields):
            continue  # Most replies are exactly right, and need no closer look.
        if compare(script, number, fields, {"state": state, "move": reply.get("move")}):
            return number
    return len(replies)
