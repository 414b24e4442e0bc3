"""Tell a move in a player's words: what was done, what came of it, and how the game then stands.

The `explain` command, the board page and the rulebooks' captions all use these words.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from c4conformance.case import Trace
from c4conformance.present.drawing.board import spot_name
from c4conformance.present.drawing.marks import line_name, spot_of
from c4conformance.present.explaining.refusals import (
    Attempt,
    main_error,
    part_of_game,
    whole_of_game,
    why_refused,
)
from c4conformance.text import counted, listed
from c4reference.actions import OPPONENT, Action, Drop, Pop
from c4reference.events import AnyEvent, ErrorCode, Event
from c4reference.legal import faults
from c4reference.mechanics.choose import waiting_power
from c4reference.mechanics.lines import find_lines, lines_through
from c4reference.model import OWNER, Line, Outcome, State
from c4reference.notation import space_name

_MOST_NAMED = 12
"""At most this many changed spaces are named. No power on a usual board changes more."""
_TELL_THE_STATE = (
    ErrorCode.GAME_OVER,
    ErrorCode.ROUND_OVER,
    ErrorCode.NOT_YOUR_TURN,
    ErrorCode.RELEASE_OPEN,
)
"""The reason for one of these errors already says how the game stands."""
_CONSEQUENCES: dict[AnyEvent, str] = {
    Event.FORFEIT: "In this game that mistake loses.",
    Event.MISSED: "The checker that missed goes back to its player.",
    Event.COLUMN_FELL: "The discs above it fall one space.",
    Event.IDLE_LINE: "It makes a line, but here a line wins nothing by itself.",
    Event.FILLED: "The grid is full, so popping starts.",
    Event.NOTHING_TO_POP: "The player who is due has no disc in the bottom row, and must pass.",
    Event.TURN_KEPT: "{Opponent} has no move to make.",
    Event.WENT_AGAIN: "It earns {mover} another launch.",
    Event.AGAIN_UNUSED: "The extra launch is lost.",
    Event.LINE_BROKEN: "The power has broken the line that its own landing made.",
    Event.POWER_FORESTALLED: "The line comes first, so the power is not used.",
    Event.FIZZLED: "{Opponent} has no disc in reach, so nothing is popped.",
    Event.NO_ROOM_FOR_SECOND: "There is no room for a second disc.",
    Event.EVERY_DROP_WINS: "The second disc would win in every open column, so it is not played.",
    Event.LINE_COVERED: "That takes a space out of a line.",
    Event.REPEATED: "This position has now stood three times or more.",
}
"""This says what some events mean to the players. The others show in the picture, or decide
nothing."""


class Move(NamedTuple):
    """A Move is one action of a game, with what came of it."""

    before: State
    action: Action
    outcome: Outcome
    last: Outcome
    """This is the outcome that made the position: the latest one before this that changed
    anything."""

    @classmethod
    def at(cls, actions: Sequence[Action], trace: Trace, number: int) -> "Move":
        """Return a game's move of this number, counted from 1."""
        last = number - 1
        while last and not trace[last].ok and Event.FORFEIT not in trace[last].events:
            last -= 1
        return cls(trace[number - 1].state, actions[number - 1], trace[number], trace[last])


def tell_action(move: Move) -> str:
    """Say who did what, or tried to."""
    subject, predicate = move.before.game.phases.describe(move.before, move.action)
    if not move.outcome.ok:
        return f"{subject} tries to {predicate}."
    _, verb, rest = re.split(r"\b", predicate, maxsplit=2)
    return f"{subject} {verb}{'es' if verb.endswith('ch') else 's'}{rest}."


def tell_outcome(move: Move) -> str:
    """Say why a move was refused or else what it did. Then say how the game stands."""
    outcome, sentences = move.outcome, []
    if not outcome.ok:
        error = main_error(outcome)
        sentences.append(f"Not allowed: {why_refused(Attempt(move.action, move.last), error)}.")
        if error in _TELL_THE_STATE:
            return sentences[0]
    return " ".join((*sentences, *_effects(move), tell_state(outcome.state)))


def tell_state(state: State) -> str:
    """Say how a game stands: who has won or is to move, and the score."""
    sentences = [_ending(state) or _next_move(state)]
    has_score = state.round_result or state.red.score or state.yellow.score or state.round > 1
    if state.game.settings.has_rounds and has_score:
        sentences.append(f"Score: red {state.red.score}, yellow {state.yellow.score}.")
    if state.red.kept or state.yellow.kept:
        sentences.append(f"Kept: red {state.red.kept}, yellow {state.yellow.kept}.")
    if state.loose:
        loose = [f"{checker.player} on the {checker.tray} tray" for checker in state.loose]
        sentences.append(f"Loose: {listed(loose)}.")
    return " ".join(sentences)


def tell_lines(outcome: Outcome) -> list[str]:
    """Name the lines that have ended the round, or that wait, and say why a game is drawn."""
    state, events = outcome.state, outcome.events
    lines = state.lines
    if Event.BOTH_LINES in events or Event.LINE_STANDS in events:
        lines = find_lines(state)
    sentences = []
    for player in dict.fromkeys(line.player for line in lines):
        own = [line for line in lines if line.player == player]
        sentences.append(f"{player.title()} has {_line_names(state, own)}.")
    if lines and not state.round_result:
        needs_call = state.game.settings.lines.win == "call"
        sentences.append("A line wins only when it is called." if needs_call else "It must wait.")
    if Event.DRAWN in events and not lines:
        if Event.FULL in events:
            sentences.append("The grid is full, and nobody has a line.")
        elif Event.LAST_PIECE in events:
            sentences.append("Neither player has a piece left, and nobody has a line.")
    return sentences


def _ending(state: State) -> str:
    result = state.result or state.round_result
    if result is None:
        return ""
    what = whole_of_game(state) if state.result else part_of_game(state)
    return f"The {what} is drawn." if result == "draw" else f"{result.title()} has won the {what}."


def _next_move(state: State) -> str:
    power = waiting_power(state)
    if state.pending and power:
        player = state.pending.player.title()
        if power.clears:
            return f"{player} must choose what to empty."
        return f"{player} must {'choose a disc to pop' if power.pops else 'drop a second disc'}."
    if state.release_open:
        return "The release is open, so the grid holds nothing."
    if state.turn is None:
        return "Play goes on."
    if state.held is not None:
        return f"{state.turn.title()} must put the popped disc back."
    must_pop = "kept" in state.game.fields and ErrorCode.NO_SUCH_CHECKER in faults(state, Drop(0))
    return f"{state.turn.title()} is to {'pop' if must_pop else 'move'}."


def _effects(move: Move) -> Iterator[str]:
    """Say what a move did to the pieces, what followed from that, and which lines it made."""
    mover = move.action.player or move.before.turn or move.before.starter
    if change := _change(move):
        yield change
    for event, consequence in _CONSEQUENCES.items():
        if event in move.outcome.events:
            yield consequence.format(mover=mover, Opponent=OPPONENT[mover].title())
    if move.outcome.ok and not move.before.round_result:
        yield from tell_lines(move.outcome)


def _change(move: Move) -> str:
    """Say how the board changed. What no case here covers is read from the two positions."""
    before, after, events = move.before, move.outcome.state, move.outcome.events
    changed = [index for index, stack in enumerate(after.stacks) if stack != before.stacks[index]]
    if Event.KEPT in events or Event.HELD in events:
        return _kept_or_not(move)
    if Event.POPPED in events or Event.POPPED_OPPOSING in events:
        return ""
    if Event.CLEARED in events:
        emptied = [index for index in changed if not after.stacks[index]]
        if not emptied:
            return "The spaces that the power strikes are empty already."
        taken = _count_pieces("".join(before.stacks[index] for index in emptied))
        return f"The power empties {_space_names(after, emptied)}, and takes out {taken}."
    if Event.SANK in events:
        column = before.game.layout.column(move.action.target.column or 0)
        taken = _count_pieces("".join(before.stacks[index] for index in column))
        return f"It sinks to {_space_names(after, column[:1])}, and takes out {taken or 'nothing'}."
    if not changed:
        return ""
    if not any(after.stacks):
        return "The board is now empty."
    if len(changed) > _MOST_NAMED:
        return f"{counted(len(changed), 'space')} change."
    if len(changed) == 1 and len(after.stacks[changed[0]]) == 1 and not before.stacks[changed[0]]:
        is_named_already = move.action.target.space == after.game.layout.space(changed[0])
        return "" if is_named_already else f"It lands in {_space_names(after, changed)}."
    return _new_contents(after, changed)


def _kept_or_not(move: Move) -> str:
    assert isinstance(move.action, Pop)
    disc = f"The disc in {space_name((move.action.column, 0))}"
    if lines := lines_through(move.before, move.action.column):
        return f"{disc} was in {_line_names(move.before, lines)}, so {move.before.turn} keeps it."
    return f"{disc} was in no line, so it is not kept."


def _new_contents(state: State, changed: list[int]) -> str:
    """Say what some spaces now hold, as in "Now a1 and b1 are red; c1 is empty."."""
    spaces_holding = defaultdict(list)
    for index in changed:
        stack, owner = state.stacks[index], OWNER.get(state.control[index])
        contents: str = owner or "empty"
        if len(stack) > 1:
            contents = f"{owner or 'nobody'}'s, with {_count_pieces(stack)}"
        spaces_holding[contents].append(index)
    parts = []
    for contents, spaces in spaces_holding.items():
        parts.append(f"{_space_names(state, spaces)} {'are' if spaces[1:] else 'is'} {contents}")
    return f"Now {'; '.join(parts)}."


def _count_pieces(letters: str) -> str:
    return listed(
        [f"{letters.count(letter)} {OWNER[letter]}" for letter in OWNER if letter in letters]
    )


def _space_names(state: State, indexes: Sequence[int]) -> str:
    return listed([spot_name(spot_of(state, index)) for index in indexes])


def _line_names(state: State, lines: Sequence[Line]) -> str:
    names = listed([line_name(state.game, line) for line in lines])
    return f"the {'lines' if lines[1:] else 'line'} {names}"
