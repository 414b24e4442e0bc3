"""Read the words in which records give the result of a game."""

import re
from collections.abc import Mapping

from c4conformance.store.dialect import Dialect, Meaning, spelling
from c4conformance.store.moves import is_near_grid
from c4reference.errors import InputError
from c4reference.layout import Layout

Words = Mapping[str, Meaning]

RESULT_FIELDS = ("result", "winner", "outcome", "gameresult", "finalresult", "expectedresult")
ENDED = (Meaning.RED, Meaning.YELLOW, Meaning.FIRST, Meaning.SECOND, Meaning.DRAW)

_PLAYERS = {
    Meaning.RED: "red, r",
    Meaning.YELLOW: "yellow, y, gold",
    Meaning.FIRST: "first, first player, player 1, player1, p1, 1st",
    Meaning.SECOND: "second, second player, player 2, player2, p2, 2nd",
}
_PHRASES = {
    Meaning.FIRST: "1-0, 1:0",
    Meaning.SECOND: "0-1, 0:1",
    Meaning.DRAW: "draw, drawn, d, tie, tied, =, 1/2-1/2, 1/2, ½-½, ½, 0.5-0.5",
    Meaning.UNFINISHED: "*, none, null, unfinished, ongoing, in progress, in play, playing",
    Meaning.NOBODY: "nobody, no one, no winner, neither",
    Meaning.UNCHECKED: "-, ?, n/a, na, nan, unknown",
}
_ENDING_OFF_THE_BOARD = re.compile(
    r"((by|on) )?(resign(s|ed|ation)?|time(out|-out| out)?|agree(d|ment)|abandoned|adjudicated"
    r"|cancell?ed|disqualified(1st|2nd)?)$"
)
"""This matches an ending that the moves cannot show, such as `resigned` or `on time`."""
_DASHES = str.maketrans("\u2013\u2014\u2212_\xa0", "---  ")
_WORD_START = re.compile(r"(?<![^\s,;|])[^\s,;|]")
_USUAL_WORDS: dict[str, Meaning] = {}
for _meaning, _phrases in _PHRASES.items():
    _USUAL_WORDS |= dict.fromkeys(_phrases.split(", "), _meaning)
for _meaning, _names in _PLAYERS.items():
    for _form in ("{}", "{} win", "{} wins", "{} won", "winner {}", "winner{}"):
        _USUAL_WORDS |= dict.fromkeys(map(_form.format, _names.split(", ")), _meaning)


def normalised(words: str) -> str:
    """Return the words in lower case, without the punctuation and spacing that vary."""
    text = " ".join(words.lower().translate(_DASHES).split())
    return text.strip("()[]\"'.! ").replace(" - ", "-")


def meaning_of(words: str, user_words: Mapping[str, Meaning] = {}) -> Meaning | None:
    """Return what the words claim, if they are a result. The user's `user_words` come first."""
    text = normalised(words)
    meaning = user_words.get(text) or _USUAL_WORDS.get(text)
    if meaning or len(text) >= 60:
        return meaning
    if reason := _ENDING_OFF_THE_BOARD.search(text):
        result = normalised(text[: reason.start()].rstrip(" ,("))
        if not result or result in _USUAL_WORDS or result in user_words:
            return Meaning.UNCHECKED
    return None


def own_words(dialect: Dialect) -> dict[str, Meaning]:
    """Return the dialect's results, as `meaning_of` looks them up."""
    words = {}
    for value, meaning in dialect.results.items():
        # If "draw" is a file's placeholder for an unfinished game, it also marks a real draw.
        if meaning is Meaning.UNFINISHED and meaning_of(value) is Meaning.DRAW:
            meaning = Meaning.NOBODY
        words[normalised(spelling(value))] = meaning
    return words


def parse_result_flag(text: str) -> tuple[str, Meaning]:
    """Parse the WORD=RESULT of --result."""
    word, _, name = text.rpartition("=")
    name = name.strip().lower().replace("none", Meaning.UNFINISHED)
    if not normalised(word) or name not in list(Meaning):
        hint = f"Write it as in X=first. A result is one of {', '.join(Meaning)}."
        raise InputError(f"{text[:80]!r} is not WORD=RESULT", hint)
    return word, Meaning(name)


def split_result(text: str, layout: Layout, user_words: Words) -> tuple[str, str]:
    """Split a line into its moves and the words of the result that ends it, if any."""
    starts = [word.start() for word in _WORD_START.finditer(text, max(0, len(text) - 60))]
    for start in starts[-5:]:
        moves, words = text[:start].rstrip(" \t,;|"), text[start:].rstrip(",;| ")
        if meaning_of(words, user_words) and not _is_move(words.strip("\"'[]()?!."), moves, layout):
            return moves, words
    return text, ""


def _is_move(word: str, earlier: str, layout: Layout) -> bool:
    """Tell a column from a result. A `D` is a move if it is written as the earlier moves are."""
    if word.removeprefix("-").isdigit():
        return True
    if not (len(word) == 1 and word.isalpha() and is_near_grid(word, layout)):
        return False
    if earlier and not re.search("[a-zA-Z]", earlier):
        return False
    return word.islower() or not (earlier.islower() or earlier[-1:].isdigit())
