"""This module says how two well-formed values of a field differ, and where on the board."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from operator import itemgetter
from typing import Any, TypeAlias

from msgspec import Struct

from c4reference.model import OWNER
from c4reference.names import PLAYERS, column_name, space_name

_TALLEST_LISTED = 5
"""A stack that is taller than this is easier to read as a count of each colour."""


class Where(Struct, frozen=True):
    """A Where is a space. With no row it is a whole column, and with no column a tray's rim."""

    tray: str | None = None
    column: int | None = None
    row: int | None = None


class Mismatch(Struct, frozen=True):
    """A mismatch is one thing that differs."""

    sentence: str
    subject: str
    """The subject and the two values make a caption for each of two pictures."""
    expected: str
    actual: str
    where: Where | None = None


Contrast: TypeAlias = Callable[[Any, Any], Iterator[Mismatch]]
"""A contrast takes a field's expected and actual values, and yields their mismatches."""


def should_be(subject: str, expected: object, actual: object) -> Iterator[Mismatch]:
    """Yield the mismatch, if there is one, of something that has no place on the board."""
    if expected != actual:
        starts_with_player = subject.startswith(PLAYERS)
        opening = subject.capitalize() if starts_with_player else f"The {subject}"
        sentence = f"{opening} should be {expected}, but is {actual}."
        yield Mismatch(sentence, subject, str(expected), str(actual))


def whole(subject: str, words: Callable[[Any], str]) -> Contrast:
    """Return the contrast for a value that is compared as a whole."""
    return lambda expected, actual: should_be(subject, words(expected), words(actual))


def by_player(noun: str) -> Contrast:
    """Return the contrast for a number that each player has."""

    def contrast(expected: dict[str, int], actual: dict[str, int]) -> Iterator[Mismatch]:
        for player in PLAYERS:
            yield from should_be(f"{player}'s {noun}", expected[player], actual[player])

    return contrast


def ending_in_words(ending: str | None) -> str:
    return {None: "undecided", "draw": "a draw"}.get(ending, f"a win for {ending}")


def of_grid(expected: list[str], actual: list[str]) -> Iterator[Mismatch]:
    if resized := list(should_be("grid", _size(expected), _size(actual))):
        yield from resized
        return
    for name, where, *letters in _differing_spaces(None, expected, actual):
        right, wrong = (_contents(letter.strip("."), "disc") for letter in letters)
        yield _should_hold(name, right, wrong, where)


def of_trays(expected: dict[str, Any], actual: dict[str, Any]) -> Iterator[Mismatch]:
    if reshaped := list(_shape_mismatches(expected, actual)):
        yield from reshaped
        return
    differing: list[tuple[str, Where, str, str]] = []
    for tray in expected:
        differing += _differing_spaces(tray, expected[tray], actual[tray])
    # The order within a stack is often free, so report it only if all the counts are correct.
    miscounted = [space for space in differing if sorted(space[2]) != sorted(space[3])]
    for name, where, right, wrong in miscounted or differing:
        yield _should_hold(name, _contents(right, "checker"), _contents(wrong, "checker"), where)


def of_control(expected: dict[str, Any], actual: dict[str, Any]) -> Iterator[Mismatch]:
    if reshaped := list(_shape_mismatches(expected, actual)):
        yield from reshaped
        return
    for tray in expected:
        for name, where, *letters in _differing_spaces(tray, expected[tray], actual[tray]):
            right, wrong = (OWNER.get(letter, "nobody") for letter in letters)
            sentence = f"{right.capitalize()} controls {name}, but it is given to {wrong}."
            yield Mismatch(sentence, f"control of {name}", right, wrong, where)


def of_open_columns(expected: list[int], actual: list[int]) -> Iterator[Mismatch]:
    for column in sorted({*expected, *actual}):
        right, wrong = (_openness_in_words(side.count(column)) for side in (expected, actual))
        if right != wrong:
            name = column_name(column)
            sentence = f"Column {name} should be {right}, but is {wrong}."
            yield Mismatch(sentence, f"column {name}", right, wrong, Where(column=column))


def of_winning_spaces(expected: list[Any], actual: list[Any]) -> Iterator[Mismatch]:
    """Yield wrong spaces, else repeated ones, else missing ones: a reply may omit some."""
    winning, given = {(c, r) for c, r in expected}, Counter((c, r) for c, r in actual)
    if not_winning := sorted(given.keys() - winning):
        words = "{} is given as a winning space, but is in no winning line.", "no", "yes"
        spaces = not_winning
    elif repeated := sorted(space for space, times in given.items() if times > 1):
        words = "{} is given as a winning space more than once.", "once", "more than once"
        spaces = repeated
    else:
        words = "{} is in a winning line, but is not given as a winning space.", "yes", "no"
        spaces = sorted(winning - given.keys())
    sentence, right, wrong = words
    for space in spaces:
        name = space_name(space)
        yield Mismatch(sentence.format(name), f"{name} wins", right, wrong, Where(None, *space))


def of_supply(expected: dict[str, Any], actual: dict[str, Any]) -> Iterator[Mismatch]:
    for player in PLAYERS:
        for kind in expected[player] | actual[player]:
            right, wrong = (side[player].get(kind, "left out") for side in (expected, actual))
            yield from should_be(f"{player}'s supply of {kind} checkers", right, wrong)


def of_loose(expected: list[Any], actual: list[Any]) -> Iterator[Mismatch]:
    identity = itemgetter("tray", "player", "checker")
    right, wrong = Counter(map(identity, expected)), Counter(map(identity, actual))
    for key in right | wrong:
        if right[key] != wrong[key]:
            tray, player, kind = key
            sentence = (
                f"The {tray} tray should have {right[key]} of {player}'s {kind} checkers "
                f"lying loose, but has {wrong[key]}."
            )
            subject = f"loose {player} {kind} on {tray}"
            yield Mismatch(sentence, subject, str(right[key]), str(wrong[key]), Where(tray))


def _openness_in_words(times_listed: int) -> str:
    return {0: "closed", 1: "open"}.get(times_listed, f"listed {times_listed} times")


def _size(rows: Sequence[Sequence[str]]) -> str:
    widths = " or ".join(map(str, sorted({len(row) for row in rows})))
    return f"{widths or 0} wide with {len(rows)} row{'' if len(rows) == 1 else 's'}"


def _shape_mismatches(expected: Mapping[str, Any], actual: Mapping[str, Any]) -> Iterator[Mismatch]:
    for tray in {**expected, **actual}:
        sizes = (_size(side[tray]) if tray in side else "absent" for side in (expected, actual))
        yield from should_be(f"{tray} tray", *sizes)


def _differing_spaces(
    tray: str | None, expected: Sequence[Sequence[str]], actual: Sequence[Sequence[str]]
) -> Iterator[tuple[str, Where, str, str]]:
    """Yield each space where two boards of one size differ: its name, place and both values."""
    for row, pair in enumerate(zip(reversed(expected), reversed(actual), strict=False)):
        for column, (right, wrong) in enumerate(zip(*pair, strict=False)):
            if right != wrong:
                name = space_name((column, row))
                yield f"{tray}:{name}" if tray else name, Where(tray, column, row), right, wrong


def _should_hold(name: str, right: str, wrong: str, where: Where) -> Mismatch:
    return Mismatch(f"{name} should hold {right}, but holds {wrong}.", name, right, wrong, where)


def _contents(stack: str, noun: str) -> str:
    colours = [OWNER.get(letter, letter) for letter in stack]
    if not colours:
        return "nothing"
    if len(colours) == 1:
        return f"a {colours[0]} {noun}"
    if len(colours) <= _TALLEST_LISTED:
        return " on ".join(reversed(colours))
    return f"{stack.count('R')} red and {stack.count('Y')} yellow ({stack}, from the bottom)"
