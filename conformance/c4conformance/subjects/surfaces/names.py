"""This module works out which player a game's message names as the winner.

A player is known by a seat: 0 for the one who started the game, and 1 for the other. Names come
from sources other than the ending, such as prompts and discs, so that a wrong winner is noticed.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from c4conformance.subjects.surfaces.surface import Text, Token
from c4conformance.subjects.surfaces.words import Sense, Words, any_of

Names: TypeAlias = tuple[frozenset[str], frozenset[str]]
"""These are the words that name each seat."""
NO_NAMES: Names = (frozenset(), frozenset())
NUMBERED: Names = (frozenset("1"), frozenset("2"))

_COLOURS = ("red", "yellow", "blue", "green")
_NUMBER_LABELS = ("column", "col", "row", "slot", "in", "after", "round", "game", "move", "turn")
"""A number after one of these words, as in "column 2", does not name a player."""
_NUMERALS = {"one": "1", "two": "2"}
_PUNCTUATION = frozenset(".,:;!?'\"()[]<>-=|/")
_SENTENCE_BREAK = re.compile(r"(?<=[.!?;])\s+|\s(?=better luck)", re.IGNORECASE)
_CLAUSE_BREAK = re.compile(r"[.!?;,]\s+|\s+(?:and|vs\.?|versus)\s+")
_CONSOLATION = any_of("better luck|sorry|too bad|hard luck|bad luck")
_LOSER_CLAUSE = re.compile(
    r"\b(?:against|beats?|defeat(?:s|ed)|(?:w[io]ns?|victory) over)\b[^,]*|.*\bopponent\b.*",
    re.IGNORECASE,
)
"""This matches "beats Bob" or "Bob, your opponent wins", where a name may well be the loser's."""
_STARTING = any_of(r"(?:go|goes|play|plays|move|moves|is) first|starts?|begins?")


def words_in(text: Text) -> list[str]:
    """Return the words, numbers and symbols of a line. A symbol keeps its colour."""
    found: list[str] = []
    for match in re.finditer(r"[^\W\d_]+|\d+|\S", text):  # "P1!" gives "P", "1" and "!".
        word = match[0]
        is_labelled = word.isdigit() and bool(found) and found[-1] in _NUMBER_LABELS
        if word in _PUNCTUATION or is_labelled:
            continue
        if not word.isalnum():
            colour = text.colours[match.start()] if text.colours else ""
            word = str(Token(word, colour))
        elif len(word) > 1:  # A single letter keeps its case, since a mark may be `A`.
            word = word.lower()
            if not found or found[-1] == "player":  # "The chosen one" is not Player 1.
                word = _NUMERALS.get(word, word)
        found.append(word)
    return found


def _split(text: Text, breaks: re.Pattern[str]) -> Iterator[Text]:
    start = 0
    for match in breaks.finditer(text):
        yield text.slice(start, match.start())
        start = match.end()
    yield text.slice(start)


def from_prompts(texts: Sequence[Sequence[Text]]) -> Names:
    """Return the words that alternate in the text shown before each of the first four moves."""
    if len(texts) < 4:
        return NO_NAMES
    first: set[str] = set()
    second: set[str] = set()
    for line in filter(None, map(words_in, texts[0])):
        later = [_most_alike(line, texts[move]) for move in (1, 2, 3)]
        for word, at_second, at_third, at_fourth in zip(line, *later, strict=False):
            if word == at_third and at_second == at_fourth and word != at_second:
                first.add(word)
                second.add(at_second)
    return frozenset(first - second), frozenset(second - first)


def _most_alike(line: list[str], others: Sequence[Text]) -> list[str]:
    """Return the words of the line in `others` that has the same length and best matches `line`."""
    best: list[str] = []
    most_shared = 0 if len(line) == 1 else 1
    for other in map(words_in, others):
        if len(other) == len(line):
            shared = sum(a == b for a, b in zip(line, other, strict=True))
            if shared >= most_shared:
                best, most_shared = other, shared
    return best


def from_marks(first: Token, second: Token) -> Names:
    """Return the names that the discs give their players, such as `X` or `red`."""
    if any(mark.text.strip("-.").isdigit() for mark in (first, second)):
        return NO_NAMES  # A disc shown as 1 may well belong to Player 2.
    own, other = _names_of(first), _names_of(second)
    return frozenset(own - other), frozenset(other - own)


def _names_of(mark: Token) -> set[str]:
    text = mark.text.strip("'\"")
    names = {str(mark)}
    if text.isalnum():
        names = {text.lower() if len(text) > 1 else text}
    appearance = mark.colour.lower().split()
    if len(text) == 1:
        appearance += unicodedata.name(text, "").lower().split()
    names |= {colour for colour in _COLOURS if colour in appearance or text.lower() == colour[0]}
    return names


def from_numbering(opening: Iterable[Text]) -> Names:
    """Assume that Player 1 starts, unless the opening text mentions Player 2."""
    if any("player 2 " in " ".join([*words_in(line), ""]) for line in opening):
        return NO_NAMES
    return NUMBERED


def from_answers(
    answers: Sequence[tuple[str, str]], opening: Sequence[Text], known: Sequence[Names]
) -> Names:
    """Return the names that were typed before the game, given each question and its answer.

    A name gets the seat that its question or the opening text links it to. With no such link, the
    first name is the starter's, unless some other answer may have chosen who starts.
    """
    typed = [pair for pair in answers if _may_be_name(pair[1], known)]
    if len(typed) > 2:
        typed = [pair for pair in typed if "name" in pair[0].lower()]
    if len(typed) != 2:
        return NO_NAMES
    own, other = (frozenset(words_in(Text(name))) for _, name in typed)
    in_order = (own - other, other - own)
    starters = set()  # Each is 0 if the first name is the starter's, and 1 if the second is.
    for index, (question, _) in enumerate(typed):
        starters |= {index ^ seat for seat in seats_named([Text(question)], known)}
    for line in opening:
        for clause in _split(line, _CLAUSE_BREAK):
            seats = {0} if _STARTING.search(clause) else seats_named([clause], known)
            for index in seats_named([clause], [in_order]):
                starters |= {index ^ seat for seat in seats}
    if not starters:
        first_name_at = answers.index(typed[0])
        for index, (question, answer) in enumerate(answers):
            is_choice = bool(_STARTING.search(question) or seats_named([Text(answer)], known[:2]))
            if (question, answer) not in typed and answer and (is_choice or index > first_name_at):
                return NO_NAMES
        starters = {0}
    if len(starters) > 1:
        return NO_NAMES
    return in_order if starters == {0} else (in_order[1], in_order[0])


def _may_be_name(answer: str, known: Sequence[Names]) -> bool:
    if answer.lower() in ("y", "n", "yes", "no", *_COLOURS) or not re.search(r"[^\W\d_]", answer):
        return False
    return len(answer) > 1 or not seats_named([Text(answer)], known)


def seats_named(lines: Iterable[Text], sources: Iterable[Names]) -> set[int]:
    """Return the seats that some lines name, by the first source that has any of their words."""
    words = {word for line in lines for word in words_in(line)}
    for names in sources:
        seats = {seat for seat in (0, 1) if words & names[seat]}
        if seats:
            return seats
    return set()


class Announcement:
    """An announcement sorts the sentences that a game shows at its end into wins and losses."""

    def __init__(self, lines: Iterable[Text], words: Words) -> None:
        by_sense: dict[Sense | None, list[Text]] = defaultdict(list)
        for line in lines:
            sense = words.sense_of(line)
            if sense is None:
                continue
            sentences = list(_split(line, _SENTENCE_BREAK))
            senses = list(map(words.classify, sentences))
            if sense not in senses:
                sentences, senses = [line], [sense]
            for sentence, own_sense in zip(sentences, senses, strict=True):
                if own_sense or sense is not Sense.DRAW:
                    by_sense[own_sense].append(sentence)
        self.wins, self.losses = by_sense[Sense.WIN], by_sense[Sense.LOSS]
        self.has_winner = bool(self.wins or self.losses)
        self.has_draw = bool(by_sense[Sense.DRAW])
        self.consolations = list(filter(_CONSOLATION.search, by_sense[None]))
        self.other_sentences = [text for text in by_sense[None] if text not in self.consolations]
        """These merely share a line with a win or a loss, so they may name either player."""

    def winners(self, sources: Sequence[Names]) -> set[int]:
        """Return the winning seats. If no sentence about a win names one, go by the loser."""
        wins = []
        for sentence in self.wins:
            blanked = _LOSER_CLAUSE.sub(lambda match: " " * len(match[0]), sentence)
            wins.append(Text(blanked, sentence.colours))
        losers = seats_named(self.losses + self.consolations, sources)
        winners = seats_named(wins, sources) or {1 - seat for seat in losers}
        return winners or seats_named(self.other_sentences, sources)
