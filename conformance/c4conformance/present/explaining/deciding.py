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

_MOST_RULES = 4
_MOST_WITH_ROUTINE = 3
"""The rules of every move are added only while there are fewer than this."""


class Rank(IntEnum):
    """A Rank says how much an event does to decide a move."""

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
    error, earlier = main_error(move.outcome), rules_behind(move.last)
    if error is ErrorCode.NO_SUCH_CHECKER and Event.KEPT in move.last.events:
        return earlier[:1] + [rule for rule in earlier[1:] if "turn" in rule.decides]
    if error in _CAUSED_BY_LAST_MOVE and move.before.owed:
        return list(dict.fromkeys(rules + earlier[:1]))
    return rules


class _AppliedRule(NamedTuple):
    """An AppliedRule is a rule that applied to a move, with the events by which it did."""

    rule: Rule
    cause: frozenset[AnyEvent]
    rank: Rank
    is_direct: bool
    """This is true if the rule is about those events, and does not merely hold there too."""

    def priority(self) -> tuple[object, ...]:
        # A what-if that needs several events is an exception to the plain rule, so goes first.
        is_what_if = self.rule.section == "what-if"
        is_exception, is_object = is_what_if and len(self.cause) > 1, self.rule.section == "object"
        return self.rank, is_exception, self.is_direct, not is_object, not is_what_if


def rules_behind(outcome: Outcome) -> list[Rule]:
    """List the rules that decided an outcome, judging by its own events alone."""
    candidates = []
    for rule in outcome.state.game.edition.rules_for(outcome.events):
        # A rule for programs matters to players only if it decides these, as undo and forfeits do.
        if rule.section != "programs" or {"ok", "result"} & set(rule.decides):
            candidates.append(_candidate(rule, outcome))
    candidates.sort(key=_AppliedRule.priority, reverse=True)

    # Of rules that applied by the same events, one is cited. The others are spares.
    cited, spares, causes = [], [], set()
    for candidate in candidates:
        if candidate.rank == Rank.NONE:
            break
        is_new = candidate.cause not in causes
        causes.add(candidate.cause)
        if is_new and candidate.rank > Rank.ROUTINE:
            cited.append(candidate.rule)
        elif is_new or candidate.is_direct:
            spares.append((candidate.rank, is_new, candidate.rule))
    spares.sort(key=lambda entry: entry[:2], reverse=True)
    for rank, _, rule in spares:
        if len(cited) < _MOST_WITH_ROUTINE or rank > Rank.ROUTINE:
            cited.append(rule)
    return cited[:_MOST_RULES]


def _candidate(rule: Rule, outcome: Outcome) -> _AppliedRule:
    """Find the most decisive of the sets of events by which a rule applied."""
    best_rank, best_cause = Rank.NONE, frozenset[AnyEvent]()
    for events in rule.when:
        if not events.issubset(outcome.events):
            continue
        ranks = {event: _rank(event, outcome) for event in events}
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


def _rank(event: AnyEvent, outcome: Outcome) -> Rank:
    if isinstance(event, ErrorCode):
        # Only one error is explained, so the rules of the others would confuse.
        return Rank.REFUSAL if event is main_error(outcome) else Rank.NONE
    if event is Event.NO_WIN:
        # That there is no line is worth a rule only when a player has the pieces for one.
        state = outcome.state
        most = max(state.control.count(letter) for letter in LETTER.values())
        return Rank.ROUTINE if most >= state.game.settings.lines.length else Rank.NONE
    if event.startswith(EventPrefix.POWER):
        return Rank.POWER
    return _RANKS.get(event, Rank.EFFECT)
