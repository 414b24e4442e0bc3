"""This module says what a game's messages mean, from common words and from what probes saw."""

import re
from collections.abc import Iterable
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from c4conformance.subjects.surfaces.surface import View


class Sense(Enum):
    """A sense is what a line says of the game's end."""

    WIN = auto()
    LOSS = auto()
    DRAW = auto()
    OVER = auto()
    """The line is shown at any ending, as a request to play again is."""


def any_of(*alternatives: str) -> re.Pattern[str]:
    """Return a pattern for any of these, as whole words in either case."""
    return re.compile(rf"\b(?:{'|'.join(alternatives)})(?![\w'\u2019])", re.IGNORECASE)


_COMMON_WORDS = {
    Sense.DRAW: any_of(
        r"drawn?|tied?|stalemate|no winners?|without a winner",
        r"(?:no ?body|no[ -]?one|neither|no player)(?: \w+){0,2} w[io]ns?",
        r"match nul|[ée]galit[ée]|empat\w+|pareggio|unentschieden|gelijkspel|remis",
        r"niemand|personne|nadie|ningu[ée]m|nessuno",
    ),
    Sense.WIN: any_of(
        r"wins|won|winner|(?<!to )(?<!can )(?<!could )(?<!will )win|victor(?:y|ious)|congrat\w+",
        r"gagn(?:[ée]e?|ant)|vainqueur|victoire|gan(?:a|[óo]|ado|ador)|ganh(?:ou|ador)",
        r"vence(?:u|dor)|vin(?:ce|to|citore)|gew(?:innt|onnen|inner)|wint|winnaar",
    ),
    Sense.LOSS: any_of("loses?|lost|loser"),
}
_TALLY = any_of(
    r"(?:wins|won|draws?|ties?)\s*[:=]?\s*\d+",
    r"(?:(?<=[:=,] )|(?<=has )|(?<=have ))\d+ (?:win|draw|tie)s?",
)
"""A running score is no verdict on this game."""

OFFER = any_of(
    r"play(?:ing)? again|(?:another|new|one more) (?:game|round|match)|play another",
    r"rematch|restart|once more|go again",
)
"""These words offer another game."""


def shape(line: str) -> str:
    """Return a line without its numbers, marks and punctuation, which change from move to move."""
    return " ".join(re.findall(r"[^\W\d_]{2,}", line.lower()))


class Words(Struct, frozen=True, kw_only=True):
    """Words tell what one game's lines mean. The sets hold the shapes of lines that probes saw."""

    win: tuple[str, ...] = ()
    """These phrases name the winner. Like the next three, they are from a dialect or learnt."""
    loss: tuple[str, ...] = ()
    draw: tuple[str, ...] = ()
    refusal: tuple[str, ...] = ()
    usual: frozenset[str] = frozenset()
    """These are lines that were shown while play went on."""
    prompts: frozenset[str] = frozenset()
    """These are lines at which the game waited for a column."""
    last_prompts: frozenset[str] = frozenset()
    """These are lines at which the game waited once it was over."""
    at_endings: frozenset[str] = frozenset()
    """These are lines that were new at a win or at a draw."""
    at_wins: frozenset[str] = frozenset()
    """These are sentences that announced a real win."""

    def with_usual(self, lines: Iterable[str]) -> "Words":
        shapes = {shape(line) for line in lines if not _TALLY.search(line)}
        return replace(self, usual=self.usual | shapes)

    def is_asking(self, view: View) -> bool:
        """Say whether the game waits for a column."""
        return not view.exit and shape(view.prompt) in self.prompts

    def is_news(self, line: str) -> bool:
        """Say whether a line is unlike all those that are shown in the middle of a game."""
        return bool(shape(line)) and shape(line) not in self.usual

    def sense(self, line: str) -> Sense | None:
        """Return what a line says of the game's end, if it is news."""
        if not self.is_news(line) or _has_phrase(line, self.refusal):
            return None
        sense = self.meaning(line)
        if sense is None and shape(line) in self.last_prompts:
            return Sense.OVER
        return sense

    def meaning(self, text: str) -> Sense | None:
        """Return what some words say of the game's end, wherever they are shown."""
        phrases = {Sense.DRAW: self.draw, Sense.WIN: self.win, Sense.LOSS: self.loss}
        for sense, own_phrases in phrases.items():
            if _has_phrase(text, own_phrases):
                return sense
        for sense, pattern in _COMMON_WORDS.items():
            if pattern.search(text) and not _TALLY.search(text):
                return sense
        return None


def _has_phrase(line: str, phrases: Iterable[str]) -> bool:
    """Look for phrases as whole words, in a script that has spaces between words."""
    shapes = filter(None, map(shape, phrases))
    return any(re.search(f"(?<![a-z]){phrase}(?![a-z])", shape(line)) for phrase in shapes)
