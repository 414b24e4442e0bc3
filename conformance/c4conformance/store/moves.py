"""Parse one game's moves as people write them: digits, letters, spaces, a link, or our notation."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import takewhile
from typing import Literal, TypeAlias

from msgspec import Struct

from c4conformance.store.dialect import spelling
from c4reference.actions import Action, Drop
from c4reference.errors import InputError
from c4reference.layout import Layout
from c4reference.notation import column_name, parse_actions, parse_column, parse_space

MAX_MOVES = 10_000

Notation: TypeAlias = Literal["digits", "links", "letters", "spaces", "notation"]

SEPARATED = re.compile(r"[0-9]([ ,;\t]|[,;] )[0-9](?:\1[0-9])++")
"""This matches three or more evenly separated digits, as in `4, 4, 5`. Large files have them."""

_HYPHENATED = re.compile(r"[0-9](?:-[0-9]){2,}+")  # 4-4-5
_LINK = re.compile(r"\S*?[?&]pos=([0-9]*)(?:[&#][^\s,;]*)?(?=[\s,;\"')>]|$)", re.IGNORECASE)
"""This matches a solver's link, such as `https://example.org/?pos=4453`."""
_KEYWORD = re.compile(
    r"\b(pop|power|place|undo|claim_draw|\w+_release|next_round|red|yellow)\b|\(-?[0-9]",
    re.IGNORECASE,
)
_MOVE_NUMBER = re.compile(r"(?<![\w.])([0-9]{1,7})(?:\.+|[):])(?![0-9])")  # `1.`, `1)` or `1:`
_TOKEN = re.compile(r"[^\s,;|]+")
_NUMBER = re.compile(r"[-+]?[0-9]{1,18}(\.[0-9]{1,20})?")
_SPACES = re.compile(r"(?:[a-z][1-9][0-9]?)+", re.IGNORECASE | re.ASCII)  # D1d2
_DECORATION = str.maketrans("\"'[]()\u2212\u2013", "||||||--", "?!\u200b")
_DIGIT_VALUES = bytes.maketrans(b"0123456789", bytes(range(10)))
_FULL_COLUMN = "-1000"
"""Pascal Pons's solver gives this score to a column that cannot be played."""


class MoveList(Struct):
    """A move list is a game as its file has it, before it is known where the columns count from."""

    notation: Notation
    numbers: Sequence[int] = ()
    """Digits and links give column numbers, and the other notations give `actions`."""
    actions: tuple[Action, ...] = ()
    capitals: tuple[bool, ...] = ()
    """This says which spaces, such as D1, were written in capitals."""
    score: str = ""
    """This is the number, or the numbers, after the moves."""
    tail: Literal["pair", "doubtful"] | None = None
    """The last number may be a score: it is the second of a pair, or is no column ("doubtful")."""
    numbering: tuple[tuple[int, int], ...] = ()
    """Each item is a written move number, and the count of the moves before it."""

    def __len__(self) -> int:
        return len(self.numbers) + len(self.actions)

    def to_actions(self, columns_from: int) -> tuple[Action, ...]:
        """Return the moves as actions. A link always counts its columns from 1."""
        drops = _drops(1 if self.notation == "links" else columns_from)
        return self.actions or tuple(map(drops.__getitem__, self.numbers))

    def is_continued_by(self, more: "MoveList") -> bool:
        """Tell whether the next line goes on with this game, as its move numbers show."""
        if not (more.numbering and self.numbering) or self.notation != more.notation:
            return False
        number, before = more.numbering[0]
        played = len(self) + before
        has_few_moves = len(more) - before <= 2 * len(more.numbering)
        is_next = number == self.numbering[-1][0] + 1
        return is_next and has_few_moves and number - 1 in (played, played // 2)

    def extend(self, more: "MoveList") -> None:
        """Add the moves of the next line."""
        self.numbers = [*self.numbers, *more.numbers]
        self.actions += more.actions
        self.capitals += more.capitals
        self.numbering = more.numbering
        self.ensure_not_too_long()

    def ensure_not_too_long(self) -> None:
        if len(self) > MAX_MOVES:
            raise length_error()

    def ensure_numbered_in_order(self) -> None:
        """Refuse move numbers that skip or go back. A single number may be the game's own."""
        numbers = [number for number, _ in self.numbering]
        counts_up = numbers[:1] == [1] and numbers == sorted(numbers)
        if len(numbers) > 1 and not (counts_up and len(set(numbers)) == numbers[-1]):
            hint = "Write the whole game, from its first move to its last."
            raise InputError("the move numbers do not count up from 1", hint)


class MoveParser(Struct, frozen=True):
    """A move parser reads the games of one grid."""

    layout: Layout
    columns_from: int | None = None
    score: bool | None = False
    """This says whether a line's last number is a score. With None, `MoveList.tail` flags it."""
    pairs: bool = False
    """This says that a line of two numbers, such as `4 2`, is a move and its score."""

    @property
    def column_digits(self) -> int:
        """Return how many digits the last column's number has."""
        last = self.layout.columns - (self.columns_from == 0)
        return 1 if last < 10 else 2

    def parse(self, text: str) -> MoveList:
        """Parse a game in any of the notations."""
        if len(text) > 40 * MAX_MOVES:
            raise length_error()
        if text.isdigit() and text.isascii() and self.column_digits == 1:
            moves = MoveList("digits", digits_of(text))
        elif _HYPHENATED.fullmatch(text):
            moves = MoveList("digits", list(digits_of(text[::2])))
        elif SEPARATED.fullmatch(text) and not self.score:
            stride = 3 if text[2] == " " else 2
            moves = MoveList("digits", list(digits_of(text[::stride])))
        elif link := _LINK.match(text):
            rest = _TOKEN.findall(text[link.end() :].translate(_DECORATION).replace(">", ""))
            moves = MoveList("links", digits_of(link[1]), score=self._scores(rest))
        elif _KEYWORD.search(text):
            moves = MoveList("notation", actions=parse_actions(text))
        else:
            moves = self._parse_words(text)
        moves.ensure_not_too_long()
        first = moves.actions[0] if moves.actions else None
        if isinstance(first, Drop) and first.column > self.layout.columns and text[0].isalpha():
            raise NotAMoveError(text)  # Such as `R4 Y4`, or a title: another notation, and no bug.
        return moves

    def _parse_words(self, text: str) -> MoveList:
        """Parse columns or spaces that may have move numbers among them."""
        parts = [part.translate(_DECORATION) for part in _MOVE_NUMBER.split(text)]
        words: list[str] = _TOKEN.findall(parts[0])
        numbering = []
        for number, part in zip(parts[1::2], parts[2::2], strict=True):
            numbering.append((int(number), len(words)))
            words += _TOKEN.findall(part)
        if not words:
            moves = MoveList("notation")
        elif words[0][0].isalpha():
            lettered = list(takewhile(lambda word: word[0].isalpha(), words))
            moves = self._parse_letters([word.rstrip("+#") for word in lettered])
            moves.score = self._scores(words[len(lettered) :])
        else:
            moves = self._parse_numbers(words, " ".join(parts[::2]))
        moves.numbering = tuple(numbering)
        return moves

    def _parse_numbers(self, words: list[str], text: str) -> MoveList:
        first, last = words[0], words[-1]
        if len(first) > self.column_digits and first.isdigit() and first.isascii():
            if self.column_digits > 1:
                columns = self.layout.columns
                cause = f"with {columns} columns, digits that are run together are ambiguous"
                hint = "Separate the moves by spaces or commas."
                if columns == 10:
                    digits = "If each digit is a column from 0 to 9, give --base 0."
                    hint = f"{digits} If not, {hint.lower()}"
                raise InputError(cause, hint)
            return MoveList("digits", digits_of(first), score=self._scores(words[1:]))
        if len(words) == 1 or self.score is False:
            return MoveList("digits", self._columns(words))
        is_pair = len(words) == 2
        if self.score or (is_pair and self.pairs) or _is_last_word_set_apart(text):
            return MoveList("digits", self._columns(words[:-1]), score=self._scores([last]))
        is_column = last.isdigit() and len(last) <= self.column_digits
        if not is_column and self._is_score(last):
            return MoveList("digits", self._columns(words[:-1]), tail="doubtful")
        return MoveList("digits", self._columns(words), tail="pair" if is_pair else None)

    def _columns(self, words: list[str]) -> list[int]:
        for word in words:
            if len(word) > 3 and word.isdigit() and word != words[0]:
                cause = f"{word[:40]!r} may be a whole game, but no header names the columns"
                raise InputError(cause, "Add a first line such as id,moves,result.")
            if not re.fullmatch("-?[0-9]{1,2}", word):
                raise NotAMoveError(word)
        if self.column_digits == 1 and sum(len(word) > 1 and word[0] != "-" for word in words) > 1:
            raise NotAMoveError(" ".join(words))
        return [int(word) for word in words]

    def _is_score(self, word: str) -> bool:
        """Tell whether a solver could give this score, which counts the winner's unused discs."""
        return bool(_NUMBER.fullmatch(word)) and abs(float(word)) <= (self.layout.size + 1) // 2

    def _scores(self, words: list[str]) -> str:
        """Read what follows the moves: a score, alone or with nodes and time, or one a column."""
        if not words:
            return ""
        if len(words) == 1 and self._is_score(words[0]):
            return spelling(words[0])
        is_timed = len(words) == 3 and all(map(_NUMBER.fullmatch, words))
        scores = words[:1] if is_timed else [word for word in words if word != _FULL_COLUMN]
        odd = [word for word in scores if not self._is_score(word)]
        if odd or not (is_timed or len(words) in (1, self.layout.columns)):
            cause = f"{(odd or words)[0][:40]!r} follows the moves, and is no result or score"
            hint = "Name the columns in a header such as id,moves,result"
            raise InputError(cause, f"{hint}, or use --result WORD=RESULT.")
        return " ".join(words)

    def _parse_letters(self, words: list[str]) -> MoveList:
        """Parse spaces such as `D1 d2`, or columns such as `ddec`."""
        if all(map(_SPACES.fullmatch, words)):
            names = re.findall("[a-zA-Z][0-9]+", "".join(words))
            spaces = [parse_space(name.lower()) for name in names]
            drops = tuple(Drop(column, None, row) for column, row in spaces)
            return MoveList("spaces", (), drops, tuple(name[0].isupper() for name in names))
        if self.layout.columns > 26 or any(word[-1].isdigit() for word in words):
            return MoveList("notation", actions=parse_actions(" ".join(words)))
        for word in words:
            # One letter far off the grid is a move, but among other letters it makes a word.
            is_word = len(word) > 1 and not is_near_grid(max(word.lower()), self.layout)
            if is_word or not (word.isascii() and word.isalpha()):
                raise NotAMoveError(word)
        drops = tuple(Drop(parse_column(letter)) for letter in "".join(words).lower())
        return MoveList("letters", actions=drops)


class NotAMoveError(InputError):
    """A word stands where a move should, and is in none of the notations."""

    def __init__(self, word: str, hint: str = "") -> None:
        cause = f"{word[:40]!r} is not a move"
        hint = hint or "Write a game as 4453, 4 4 5 3, ddec or D1 d2, and name columns in a header."
        if re.fullmatch(r"[0-9.]{1,20}[eE]\+?[0-9]+", word):
            cause = f"{word[:40]!r} is a game that a spreadsheet has rounded"
            hint = "Export it again, with the column formatted as text."
        if re.fullmatch(r"[.xory]*\.[.xory]*", word, re.IGNORECASE):
            hint = "Draw a board with no gap between its rows. If it is not 7 by 6, give its size."
        super().__init__(cause, hint)


def _is_last_word_set_apart(text: str) -> bool:
    """Tell whether the last word has a separator of its own, as in `4,4,5 2`."""
    *gaps, last = _TOKEN.split(text)[1:-1]
    if not gaps or gaps[-1] == last:
        return False
    separators = {gap.replace(" ", "") for gap in gaps}
    return len(separators) == 1 and last.replace(" ", "") not in separators


def is_near_grid(letter: str, layout: Layout) -> bool:
    """Tell whether the letter names a column, or the one just beyond the last."""
    return layout.columns > 25 or letter.lower() <= column_name(layout.columns)


def digits_of(digits: str) -> bytes:
    """Return the value of each digit. Bytes are the quickest list of small numbers to make."""
    return digits.encode().translate(_DIGIT_VALUES)


@cache
def _drops(columns_from: int) -> dict[int, Drop]:
    """Return the drop for each number, made once, since large files have millions of moves."""
    return {number: Drop(number - columns_from) for number in range(-99, 100)}


def length_error() -> InputError:
    cause = f"the game is longer than the limit of {MAX_MOVES:,} moves"
    return InputError(cause, "Write one game a line; --form games says that a file does.")
