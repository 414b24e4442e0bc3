"""This module finds which illegal moves an object refuses, and which it leaves to its caller.

A guard is a rule that forbids a move. It is checked only if the object is seen to enforce it.
"""

import re
from enum import Flag, auto

from msgspec.structs import replace

from c4conformance.store.dialect import Role
from c4conformance.subjects.drivers.code import naming
from c4conformance.subjects.drivers.code.positions import Position, Positions, game_of, probe_games
from c4conformance.subjects.drivers.code.source_text import names_in
from c4conformance.subjects.drivers.objects.caller import RESULT, Caller
from c4conformance.subjects.drivers.objects.drafts import Drafts

FULL_COLUMN = "drop.full-column"
BAD_COLUMN = "drop.bad-column"
AFTER_END = "win.immediate"
_YES_OR_NO = re.compile(r"is|can|has|valid|legal|col|check")  # As in `isValid` or `can_drop`.


class _Refusal(Flag):
    """A refusal says in which ways an object refused an illegal move, if in any."""

    NONE = 0
    CLEAN = auto()  # The game went on as if the move had not been offered.
    REPORTED = auto()  # It signalled a refusal and left the board alone, whatever came next.


def rules_forbidding(position: Position, column: int) -> set[str]:
    """Return the rules under which a move must be refused."""
    rules = {AFTER_END} if position.is_over else set()
    if not 0 <= column < position.size.columns:
        rules.add(BAD_COLUMN)
    elif not position.has_room(column):
        rules.add(FULL_COLUMN)
    return rules


def find_guards(caller: Caller, drafts: Drafts) -> tuple[Caller, set[str]]:
    """Return a caller that asks any legality test it needs, and the guards the object enforces."""
    rules = set()
    if not caller.description.uses("row"):
        guarded = _caller_guarding_full_columns(caller, drafts)
        if guarded:
            caller = guarded
            rules.add(FULL_COLUMN)
        if _refuses_bad_column(caller, drafts):
            rules.add(BAD_COLUMN)
    for game in probe_games(caller.size).wins[:4]:
        column = next(filter(game[-1].has_room, range(caller.size.columns)), None)
        if column is not None and _Refusal.CLEAN in _try_move(caller, game, column):
            return caller, rules | {AFTER_END}
    return caller, rules


def _try_move(caller: Caller, game: Positions, column: int) -> _Refusal:
    run, position = caller.survey.run_guesses, game[-1]
    caller.start(run)
    first_turn, *_ = caller.advance(run, game)
    turn = caller.offer(run, position, column)
    has_crashed = any(result.is_runtime_error for result in turn.results.values())
    if has_crashed or caller.has_changed(turn) or not caller.is_allowed(first_turn):
        return _Refusal.NONE
    refusal = _Refusal.REPORTED if caller.reports_refusal(turn) else _Refusal.NONE
    if position.is_over:
        return refusal | _Refusal.CLEAN
    following = position.after(next(filter(position.has_room, range(1, caller.size.columns))))
    (next_turn,) = caller.advance(run, [following])
    rows = caller.rows(next_turn)
    if next_turn.results[RESULT].raised or rows == position.rows():
        return _Refusal.NONE  # The move lost the game, as it may in a tournament.
    return refusal | _Refusal.CLEAN if rows in (None, following.rows()) else refusal


def _caller_guarding_full_columns(caller: Caller, drafts: Drafts) -> Caller | None:
    """Return a caller under which a full column is refused, by the move or by a method for it."""
    if caller.description.legal or _refuses_full_column(caller):
        return caller
    for function in drafts.safe_functions:
        is_yes_or_no = _YES_OR_NO.match(function.name) and function.type in ("", "boolean")
        if is_yes_or_no and function.name in naming.LEGAL and not function.is_private:
            negation = caller.language.negation if "full" in function.name.lower() else ""
            for call in drafts.calls(function, [Role.COLUMN])[:1]:
                asking = Caller(caller.survey, replace(caller.description, legal=negation + call))
                if _refuses_full_column(asking):
                    return asking
    return None


def _refuses_full_column(caller: Caller) -> bool:
    size = caller.size
    for column in (0, size.columns - 1):
        # A disc that overwrites one of its own colour seems refused, so each player tries.
        games = [game_of(size, [column] * size.rows + more) for more in ([], [1])]
        refusals = [_try_move(caller, game, column) for game in games if not game[-1].is_over]
        if refusals and all(refusals):
            return True
    return False


def _refuses_bad_column(caller: Caller, drafts: Drafts) -> bool:
    game = game_of(caller.size, [1])
    left, right = _try_move(caller, game, -1), _try_move(caller, game, caller.size.columns)
    is_reported = _Refusal.REPORTED in left | right
    compares = _compares_column(f"{caller.description.move} {caller.description.legal}", drafts)
    # In JavaScript, a missing cell may be refused by luck. So two signs are needed.
    signs = [bool(left and right), is_reported, compares]
    return signs.count(True) >= 2


def _compares_column(template: str, drafts: Drafts) -> bool:
    """Say whether the code that takes the column tests its range, as far as its text shows."""
    for function in drafts.called_by(template):
        if not function.source and function.name in names_in(template):
            return True
        for name in function.parameter_names:
            column = re.escape(name)
            test = rf"\b{column}\s*([<>]|not in|in range)|[<>]=?\s*{column}\b"
            if naming.takes_column([name]) and re.search(test, function.source):
                return True
    return False
