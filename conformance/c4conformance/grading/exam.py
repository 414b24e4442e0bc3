"""This module chooses the fixed set of games on which every entry is scored."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from msgspec import Struct

from c4conformance.scope import Script, script_of
from c4conformance.search.plan import Plan
from c4conformance.subjects.drivers.program import scope_of
from c4reference.actions import Action
from c4reference.edition import Edition, Options, Rule
from c4reference.errors import InputError
from c4reference.events import Event
from c4reference.legal import legal_actions

_SEED = 0
_STEPS_SEARCHED = 20_000
"""The games are the best of this much of a standard check. Classic needs half for every line."""
_GAMES_OF_EACH_KIND = 6
"""A kind of game is, for instance, a near miss, a draw or a drop into a full column."""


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
    for script in _most_useful(Plan(scope_of(edition, options), "standard", _SEED)):
        for game in _split_at_refusals(script):
            steps = steps_to_judge(game, candidates)
            if steps:
                games[game.case.actions] = ExamGame(game.case.actions, steps)
                tested.update(steps)
    if not tested:
        raise InputError("no rule is left to score", "Waive fewer rules.")
    return Exam(tuple(games.values()), tuple(rule.id for rule in candidates if rule.id in tested))


def steps_to_judge(script: Script, rules: Iterable[Rule]) -> dict[str, int]:
    """Give, for each rule that a game tests, the step up to which the replies must be right.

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


def _most_useful(scripts: Iterable[Script]) -> Iterator[Script]:
    """Yield the first few games of each kind, and one for each line that can win."""
    kinds: Counter[str] = Counter()
    lines_seen = set()
    steps = 0
    for script in scripts:
        steps += script.case.steps
        if steps > _STEPS_SEARCHED:
            return
        kinds[script.case.source] += 1
        line = _plain_line(script)
        is_new_line = line is not None and line not in lines_seen
        if is_new_line or kinds[script.case.source] <= _GAMES_OF_EACH_KIND:
            lines_seen.add(line)
            yield script


def _plain_line(script: Script) -> tuple[int, ...] | None:
    """Give the spaces of the game's winning line, if it has just one, and that is not too long."""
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
