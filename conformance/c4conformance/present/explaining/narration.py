"""Describe a move in a player's words: what was done, what came of it, and how the game stands.

The `explain` command, the board page and the rulebooks' captions all use these words.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

from c4conformance.present.drawing.board import count_pieces, line_names, space_names
from c4conformance.present.explaining.move import Move, contest_name, main_error
from c4conformance.present.explaining.refusals import why_refused
from c4conformance.text import counted, listed
from c4reference.actions import OPPONENT, Drop
from c4reference.events import AnyEvent, ErrorCode, Event
from c4reference.legal import error_codes
from c4reference.mechanics.choose import waiting_power
from c4reference.mechanics.lines import find_lines, lines_through
from c4reference.model import OWNER, Line, Outcome, State

_MAX_NAMED = 12
"""At most this many changed spaces are named. No power on a usual board changes more."""
_ERRORS_OF_STATE = (
    ErrorCode.GAME_OVER,
    ErrorCode.ROUND_OVER,
    ErrorCode.NOT_YOUR_TURN,
    ErrorCode.RELEASE_OPEN,
)
"""The explanation of these errors already says how the game stands, so that is not repeated."""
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
"""These events get a sentence each. The others show in the picture, or decide nothing."""


def describe_action(move: Move) -> str:
    """Say who did what, or tried to."""
    subject, predicate = move.before.game.phases.describe(move.before, move.action)
    if not move.outcome.ok:
        return f"{subject} tries to {predicate}."
    # Conjugate the first word: "launch a checker" becomes "launches a checker".
    _, verb, rest = re.split(r"\b", predicate, maxsplit=2)
    return f"{subject} {verb}{'es' if verb.endswith('ch') else 's'}{rest}."


def describe_outcome(move: Move) -> str:
    """Say why a move was refused or else what it did. Then say how the game stands."""
    outcome, sentences = move.outcome, []
    if not outcome.ok:
        sentences.append(f"Not allowed: {why_refused(move)}.")
        if main_error(outcome) in _ERRORS_OF_STATE:
            return sentences[0]
    if change := _describe_change(move):
        sentences.append(change)
    names = {"mover": move.mover, "Opponent": OPPONENT[move.mover].title()}
    for event, consequence in _CONSEQUENCES.items():
        if event in outcome.events:
            sentences.append(consequence.format_map(names))
    if outcome.ok and not move.before.round_result:
        sentences += describe_lines(outcome)
    return " ".join((*sentences, describe_state(outcome.state)))


def describe_state(state: State) -> str:
    """Say how a game stands: who has won or is to move, and the score."""
    sentences = [_describe_result_or_turn(state)]
    has_score = state.round_result or state.red.score or state.yellow.score or state.round > 1
    if state.game.settings.has_rounds and has_score:
        sentences.append(f"Score: red {state.red.score}, yellow {state.yellow.score}.")
    if state.red.kept or state.yellow.kept:
        sentences.append(f"Kept: red {state.red.kept}, yellow {state.yellow.kept}.")
    if state.loose:
        loose = [f"{checker.player} on the {checker.tray} tray" for checker in state.loose]
        sentences.append(f"Loose: {listed(loose)}.")
    return " ".join(sentences)


def describe_lines(outcome: Outcome) -> list[str]:
    """Name the lines that have won or are waiting to win, and say why a game is drawn."""
    state, events = outcome.state, outcome.events
    lines = state.lines
    if Event.BOTH_LINES in events or Event.LINE_STANDS in events:
        lines = find_lines(state)
    sentences = []
    for player in dict.fromkeys(line.player for line in lines):
        player_lines = [line for line in lines if line.player == player]
        sentences.append(f"{player.title()} has {_line_names(state, player_lines)}.")
    if lines and not state.round_result:
        if state.game.settings.lines.win == "call":
            sentences.append("A line wins only when it is called.")
        else:
            sentences.append("It must wait.")
    if Event.DRAWN in events and not lines:
        if Event.FULL in events:
            sentences.append("The grid is full, and nobody has a line.")
        elif Event.LAST_PIECE in events:
            sentences.append("Neither player has a piece left, and nobody has a line.")
    return sentences


def _describe_result_or_turn(state: State) -> str:
    if result := state.result or state.round_result:
        contest = contest_name(state, whole=bool(state.result))
        if result == "draw":
            return f"The {contest} is drawn."
        return f"{result.title()} has won the {contest}."
    power = waiting_power(state)
    if state.pending and power:
        player = state.pending.player.title()
        if power.clears:
            return f"{player} must choose what to empty."
        if power.pops:
            return f"{player} must choose a disc to pop."
        return f"{player} must drop a second disc."
    if state.release_open:
        return "The release is open, so the grid holds nothing."
    if state.turn is None:
        return "Play goes on."
    if state.held is not None:
        return f"{state.turn.title()} must put the popped disc back."
    is_keeping = "kept" in state.game.fields
    must_pop = is_keeping and ErrorCode.NO_SUCH_CHECKER in error_codes(state, Drop(0))
    return f"{state.turn.title()} is to {'pop' if must_pop else 'move'}."


def _describe_change(move: Move) -> str:
    """Say how the board changed. The fallback is to list the changed spaces' new contents."""
    before, after, events = move.before, move.outcome.state, move.outcome.events
    column = move.action.target.column or 0
    changed = [index for index, stack in enumerate(after.stacks) if stack != before.stacks[index]]
    if Event.KEPT in events or Event.HELD in events:
        disc = f"The disc in {space_names(before, [column])}"
        if lines := lines_through(before, column):
            return f"{disc} was in {_line_names(before, lines)}, so {before.turn} keeps it."
        return f"{disc} was in no line, so it is not kept."
    if Event.POPPED in events or Event.POPPED_OPPOSING in events:
        return ""
    if Event.CLEARED in events:
        emptied = [index for index in changed if not after.stacks[index]]
        if not emptied:
            return "The spaces that the power strikes are empty already."
        taken = count_pieces("".join(before.stacks[index] for index in emptied))
        return f"The power empties {space_names(after, emptied)}, and takes out {taken}."
    if Event.SANK in events:
        spaces = before.game.layout.column(column)
        taken = count_pieces("".join(before.stacks[index] for index in spaces))
        return f"It sinks to {space_names(after, spaces[:1])}, and takes out {taken or 'nothing'}."
    if not changed:
        return ""
    if not any(after.stacks):
        return "The board is now empty."
    if len(changed) > _MAX_NAMED:
        return f"{counted(len(changed), 'space')} change."
    if len(changed) == 1 and len(after.stacks[changed[0]]) == 1 and not before.stacks[changed[0]]:
        is_named_already = move.action.target.space == after.game.layout.space(changed[0])
        return "" if is_named_already else f"It lands in {space_names(after, changed)}."
    return _describe_contents(after, changed)


def _describe_contents(state: State, changed: list[int]) -> str:
    """Say what some spaces now hold, as in "Now a1 and b1 are red; c1 is empty."."""
    spaces_holding = defaultdict(list)
    for index in changed:
        stack, owner = state.stacks[index], OWNER.get(state.control[index])
        contents: str = owner or "empty"
        if len(stack) > 1:
            contents = f"{owner or 'nobody'}'s, with {count_pieces(stack)}"
        spaces_holding[contents].append(index)
    clauses = []
    for contents, spaces in spaces_holding.items():
        verb = "are" if len(spaces) > 1 else "is"
        clauses.append(f"{space_names(state, spaces)} {verb} {contents}")
    return f"Now {'; '.join(clauses)}."


def _line_names(state: State, lines: Sequence[Line]) -> str:
    return f"the {'lines' if len(lines) > 1 else 'line'} {line_names(state.game, lines)}"
