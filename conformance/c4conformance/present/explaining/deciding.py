"""Pick the few rules that decided a move, out of all those that applied to it.

A rule's `when` names the events that it speaks of. Each event has a rank here, and a rule takes
the rank of the events by which it applied.
"""

from enum import IntEnum
from typing import NamedTuple

from c4conformance.present.explaining.move import Move, main_error
from c4reference.edition import Rule
from c4reference.events import AnyEvent, ErrorCode, Event, EventPrefix
from c4reference.model import LETTER, Outcome

_MAX_RULES = 4
_MAX_WITH_ROUTINE = 3
"""Routine rules, which apply to every move, are cited only while fewer than this many are."""


class Rank(IntEnum):
    """A Rank says how decisive an event is for a move. A higher rank is cited first."""

    NONE = 0
    ROUTINE = 1
    CIRCUMSTANCE = 2
    EFFECT = 3
    POWER = 4
    ENDING = 5
    EXCEPTION = 6
    REFUSAL = 7


_EVENTS_OF_RANK = {
    Rank.NONE: "accepted refused play_goes_on cleared past_half opponent_out after_swap "
    "match_goes_on",
    Rank.ROUTINE: "new dropped placed launched landed popped filling turn_passed no_win "
    "power_checker",
    Rank.CIRCUMSTANCE: "in_middle on_edge in_corner oblong_tray other_tray_spared loose_spared "
    "nothing_removed column_fell unequal_teams launcher_passed scored stacked",
    Rank.POWER: "went_again sank in_air",
    Rank.ENDING: "line drawn kept held enough_kept match_won match_drawn draw_claimed",
    Rank.EXCEPTION: "both_lines opponent_line line_broken power_forestalled line_stands repeated "
    "nothing_to_pop turn_kept every_drop_wins no_room_for_second fizzled again_unused forfeit",
    Rank.REFUSAL: "after_win after_draw",
}
"""An event that is not listed, such as that of a new mechanic, is an EFFECT."""
_RANKS: dict[AnyEvent, Rank] = {
    Event(word): rank for rank, words in _EVENTS_OF_RANK.items() for word in words.split()
}
_CAUSED_BY_LAST_MOVE = (ErrorCode.POWER_PENDING, ErrorCode.DROP_OWED, ErrorCode.ILLEGAL_ACTION)


def deciding_rules(move: Move) -> list[Rule]:
    """List the rules that decided a move, the most decisive first."""
    rules = rules_behind(move.outcome)
    if move.outcome.ok:
        return rules
    # Some refusals follow from what the last move left unfinished, so its rule is cited too.
    error = main_error(move.outcome)
    previous_rules = rules_behind(move.last)
    if error is ErrorCode.NO_SUCH_CHECKER and Event.KEPT in move.last.events:
        return previous_rules[:1] + [rule for rule in previous_rules[1:] if "turn" in rule.decides]
    if error in _CAUSED_BY_LAST_MOVE and move.before.owed:
        return list(dict.fromkeys(rules + previous_rules[:1]))
    return rules


class _AppliedRule(NamedTuple):
    """An AppliedRule is a rule that applied to a move, with the events by which it did."""

    rule: Rule
    cause: frozenset[AnyEvent]
    rank: Rank
    is_direct: bool
    """This is true if the events of `cause` are the rule's subject, and not just incidental."""

    def priority(self) -> tuple[object, ...]:
        # A what-if that needs several events is an exception to the plain rule, so goes first.
        is_what_if = self.rule.section == "what-if"
        is_exception = is_what_if and len(self.cause) > 1
        is_object = self.rule.section == "object"
        return self.rank, is_exception, self.is_direct, not is_object, not is_what_if


def rules_behind(outcome: Outcome) -> list[Rule]:
    """List the rules that decided an outcome, judging by its own events alone."""
    candidates = []
    for rule in outcome.state.game.edition.rules_for(outcome.events):
        # Players see a rule for programs only if it decides `ok` or `result` (undo, forfeits).
        if rule.section != "programs" or {"ok", "result"} & set(rule.decides):
            candidates.append(_rank_rule(rule, outcome))
    candidates.sort(key=_AppliedRule.priority, reverse=True)

    # Cite one rule for each set of events. The others are spares, cited if there is room.
    cited, spares, causes = [], [], set()
    for candidate in candidates:
        if candidate.rank == Rank.NONE:
            break
        is_new_cause = candidate.cause not in causes
        causes.add(candidate.cause)
        if is_new_cause and candidate.rank > Rank.ROUTINE:
            cited.append(candidate.rule)
        elif is_new_cause or candidate.is_direct:
            spares.append((candidate.rank, is_new_cause, candidate.rule))
    spares.sort(key=lambda entry: entry[:2], reverse=True)
    for rank, _, rule in spares:
        if len(cited) < _MAX_WITH_ROUTINE or rank > Rank.ROUTINE:
            cited.append(rule)
    return cited[:_MAX_RULES]


def _rank_rule(rule: Rule, outcome: Outcome) -> _AppliedRule:
    """Rank a rule by the most decisive of its `when` sets that the outcome's events match."""
    best_rank, best_cause = Rank.NONE, frozenset[AnyEvent]()
    for events in rule.when:
        if not events.issubset(outcome.events):
            continue
        ranks = {event: _rank_event(event, outcome) for event in events}
        rank = Rank.CIRCUMSTANCE if Rank.CIRCUMSTANCE in ranks.values() else max(ranks.values())
        if rank > best_rank:
            best_rank = rank
            best_cause = frozenset(event for event in events if ranks[event] > Rank.NONE)

    if rule.section == "what-if":
        is_direct = len(rule.when) == 1 or best_rank >= Rank.ENDING
        if best_rank == Rank.ROUTINE:  # Nothing out of the ordinary has happened.
            best_rank = Rank.NONE
    else:
        points = outcome.state.game.edition.how_to_play
        is_basic = any(point.rule == rule.id and point.stage != "setup" for point in points)
        is_direct = (is_basic and rule.section != "object") or best_rank == Rank.REFUSAL
        if "control" in rule.decides and Event.STACKED in outcome.events and is_basic:
            best_rank = Rank.CIRCUMSTANCE  # Control is routine only while a space is not shared.
    return _AppliedRule(rule, best_cause, best_rank, is_direct)


def _rank_event(event: AnyEvent, outcome: Outcome) -> Rank:
    if isinstance(event, ErrorCode):
        # Only one error is explained, so the rules of the others would confuse.
        return Rank.REFUSAL if event is main_error(outcome) else Rank.NONE
    if event is Event.NO_WIN:
        # Cite "no line yet" only once a player controls enough spaces to make a line.
        state = outcome.state
        most_spaces = max(state.control.count(letter) for letter in LETTER.values())
        return Rank.ROUTINE if most_spaces >= state.game.settings.lines.length else Rank.NONE
    if event.startswith(EventPrefix.POWER):
        return Rank.POWER
    return _RANKS.get(event, Rank.EFFECT)
