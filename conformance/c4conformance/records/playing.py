"""Play a record's moves and boards on the reference, by the conventions of its file."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from c4conformance.case import Case
from c4conformance.records.options import AuditOptions, has_drops
from c4conformance.records.record import (
    USUAL_MARKS,
    Conventions,
    DialectNeededError,
    Questions,
    Record,
)
from c4conformance.records.referee import Judged, judge_board, referee
from c4conformance.store.boards import to_rows
from c4conformance.store.dialect import Meaning
from c4reference.actions import OPPONENT, Drop, Player
from c4reference.errors import InputError
from c4reference.game import start
from c4reference.model import LETTER, NOBODY

COLOURS: dict[str, Player] = {"r": "red", "red": "red", "y": "yellow", "yellow": "yellow"}
PLAYER_PAIRS = (("1", "2"), ("1", "-1"), ("x", "o"), ("0", "1"))
"""Files usually mark the two players with one of these pairs."""
MARK_QUESTIONS: Questions = {
    ("board", "empty"): "the mark of an empty space",
    ("board", "first"): "the mark of the first player's disc",
    ("board", "second"): "the mark of the second player's disc",
}


def play(record: Record, conventions: Conventions, options: AuditOptions) -> Judged:
    """Judge the record's moves and boards, but not yet what it says of who won."""
    if record.moves is not None and not (record.shows_discs or record.players or record.starter):
        return referee(_game(record, conventions, options), record.line, lines=record.lines)

    # Put the boards in our words.
    lines, columns = record.lines or [record.line], options.layout(record.case).columns
    drawn, boards = list(zip(record.boards, lines, strict=False)), []
    if record.board:
        drawn.append((record.board, lines[-1]))
    for cells, line in drawn:
        try:
            boards.append(to_rows(cells, conventions.marks, conventions.order, columns))
        except KeyError as error:
            cause = f"{error.args[0][:20]!r} is none of the marks that the boards have"
            raise DialectNeededError(cause, line, MARK_QUESTIONS) from None

    if record.moves is None:
        judged = _play_boards(record, boards, options)
    else:
        judged = _play_moves(record, boards, conventions, options)
    return replace(judged, is_board=record.is_board, names=_player_names(record, conventions))


def _game(record: Record, conventions: Conventions, options: AuditOptions) -> Case:
    """Turn the record's moves into our actions."""
    case, moves = record.case or options.usual, record.moves
    assert moves is not None
    if moves.notation != "notation" and not has_drops(case.edition):
        cause = f"these are drops, which {case.edition.name} lacks"
        hint = "Write its moves as c4spec rules shows them, or give another --edition."
        raise InputError(cause, hint, line=record.line)
    if not (conventions.has_capitals and any(moves.capitals)):
        return case.with_actions(moves.to_actions(conventions.columns_from))
    in_capitals = start(case.edition, **case.options).starter
    if not moves.capitals[0] and moves.capitals[1]:
        case = options.started_by(case, OPPONENT[in_capitals])
    actions = []
    for action, is_capital in zip(moves.actions, moves.capitals, strict=True):
        actions.append(replace(action, player=in_capitals if is_capital else OPPONENT[in_capitals]))
    return case.with_actions(actions)


def _play_moves(
    record: Record, boards: list[list[str]], conventions: Conventions, options: AuditOptions
) -> Judged:
    """Judge moves that come with boards, rows or players."""
    case = _game(record, conventions, options)
    actions = list(case.actions)
    boards_after = dict(enumerate(boards, 0 if conventions.is_before else 1))
    if record.board:
        boards_after = {len(actions): boards[-1]}

    # Either colour may start: the first disc shows which did, or else the player's name.
    is_in_our_words = not (record.lines or record.players) and conventions.marks is USUAL_MARKS
    if actions and not (record.case or is_in_our_words):
        column = actions[0].column if isinstance(actions[0], Drop) else -1
        clues = [board[-1][column : column + 1].lower() for board in boards]
        for clue in (*clues, *record.players[:1], record.starter):
            if clue in COLOURS:
                case = options.started_by(case, COLOURS[clue])
                break

    # Each drop gets the row and the player that the record gives, for the rules to judge.
    starter = start(case.edition, **case.options).starter
    for index, action in enumerate(case.actions):
        if isinstance(action, Drop) and record.rows:
            row = (record.rows[index] - conventions.bottom_row) * conventions.upwards
            action = replace(action, row=row)
        if isinstance(action, Drop) and record.players:
            is_starter = record.players[index] == record.players[0]
            action = replace(action, player=starter if is_starter else OPPONENT[starter])
        actions[index] = action
    return referee(case.with_actions(actions), record.line, boards_after, record.lines)


def _player_names(record: Record, conventions: Conventions) -> dict[str, Meaning]:
    """Say what the record calls each player: by a name if it has one, or else by a mark."""
    first = record.players[0] if record.players else record.starter
    if first is None or record.moves is None:
        colours = {"R": Meaning.RED, "Y": Meaning.YELLOW}
        return {mark: colours[ours] for mark, ours in conventions.marks.items() if ours in colours}
    pair = next((pair for pair in PLAYER_PAIRS if first in pair), ())  # The other may be unnamed.
    return dict.fromkeys(record.players[1:] or pair, Meaning.SECOND) | {first: Meaning.FIRST}


def _play_boards(record: Record, boards: list[list[str]], options: AuditOptions) -> Judged:
    """Find a game that reaches the first board, and play on with the discs that the others add."""
    starts = [record.case] if record.case else options.either_start
    judged = judge_board(starts, boards[0], record.line)
    if judged.bug or record.is_board:
        return judged
    case, actions = judged.case, list(judged.case.actions)
    earlier = len(actions)
    lines, boards_after = [record.line] * earlier, {}
    for (before, after), line in zip(pairwise(boards), record.lines[1:], strict=True):
        if before != after:
            actions.append(_new_disc(before, after, line))
            lines.append(line)
            boards_after[len(actions)] = after
    if not earlier and actions and isinstance(actions[0], Drop) and actions[0].player:
        case = options.started_by(case, actions[0].player)
    judged = referee(case.with_actions(actions), record.line, boards_after, lines)
    return replace(judged, earlier=earlier)


def _new_disc(before: Sequence[str], after: Sequence[str], line: int) -> Drop:
    """Find the lowest new disc. One that changes colour counts as dropped on top of itself."""
    for row, (old, new) in enumerate(zip(before[::-1], after[::-1], strict=True)):
        for column, disc in enumerate(new):
            if disc not in (NOBODY, old[column]):
                return Drop(column, "red" if disc == LETTER["red"] else "yellow", row)
    hint = "If a game starts here, give the rows a field such as game or move_number."
    raise InputError("this board has lost discs since the one above it", hint, line=line)
