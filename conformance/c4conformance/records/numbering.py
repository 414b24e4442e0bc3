"""Games with move numbers, which may go on over several lines."""

from c4conformance.records.moves import Written, too_long
from c4conformance.records.referee import MOST_MOVES
from c4reference.errors import InputError


def goes_on(game: Written, more: Written) -> bool:
    """Whether a line carries on the game above it, as its move numbers or lone result show."""
    if not more.numbering:
        return not len(more) and more.kind != "links" and not more.case and not game.claim
    number, before = more.numbering[0]
    played = len(game) + before
    if game.claim or game.kind != more.kind or not game.numbering:
        return False
    is_next = number == game.numbering[-1][0] + 1
    is_short = len(more) - before <= 2 * len(more.numbering)
    return is_next and is_short and number - 1 in (played, played // 2)


def join(game: Written, more: Written) -> None:
    earlier = game.move_lines or (game.line,) * len(game)
    game.move_lines = earlier + (more.line,) * len(more)
    game.numbers = [*game.numbers, *more.numbers]
    game.actions += more.actions
    game.capitals += more.capitals
    game.numbering, game.claim = more.numbering, more.claim
    if len(game) > MOST_MOVES:
        raise too_long()


def ensure_in_order(game: Written) -> None:
    """A single number may be the game's own, in a numbered list."""
    if len(game.numbering) < 2:
        return
    numbers = [number for number, _ in game.numbering]
    if numbers[0] != 1 or numbers != sorted(numbers) or len(set(numbers)) != numbers[-1]:
        hint = "Write the whole game, from its first move to its last."
        raise InputError("the move numbers do not count up from 1", hint)
