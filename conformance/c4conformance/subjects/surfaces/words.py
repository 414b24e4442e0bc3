"""This module classifies a game's messages, by common words and by phrases learnt from probes."""

import re
from collections.abc import Iterable
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from c4conformance.subjects.surfaces.surface import View


class Sense(Enum):
    """A sense is the kind of ending that a line of a game's output announces."""

    WIN = auto()
    LOSS = auto()
    DRAW = auto()
    OVER = auto()
    """The line is shown at any ending, as a request to play again is."""


def any_of(*alternatives: str) -> re.Pattern[str]:
    """Return a pattern that matches any of these regexes as whole words, ignoring case."""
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
_RUNNING_SCORE = any_of(
    r"(?:wins|won|draws?|ties?)\s*[:=]?\s*\d+",
    r"(?:(?<=[:=,] )|(?<=has )|(?<=have ))\d+ (?:win|draw|tie)s?",
)
"""This matches "Wins: 3" or "Ann has 2 draws", which say nothing of the current game."""

PLAY_AGAIN = any_of(
    r"play(?:ing)? again|(?:another|new|one more) (?:game|round|match)|play another",
    r"rematch|restart|once more|go again",
)


def shape(line: str) -> str:
    """Return a line's shape: its words of two letters or more, in lower case.

    That is what stays the same between moves: "X, move 3:" and "O, move 4:" both give "move".
    """
    return " ".join(re.findall(r"[^\W\d_]{2,}", line.lower()))


class Words(Struct, frozen=True, kw_only=True):
    """This is one game's vocabulary.

    The four tuples hold phrases, from a dialect or from probes. Each set holds the `shape` of lines
    that probes saw.
    """

    win: tuple[str, ...] = ()
    """These phrases name the winner."""
    loss: tuple[str, ...] = ()
    draw: tuple[str, ...] = ()
    refusal: tuple[str, ...] = ()
    usual_lines: frozenset[str] = frozenset()
    """These are lines that were shown in the middle of a game, and so announce no ending."""
    prompts: frozenset[str] = frozenset()
    """These are lines at which the game waited for a column."""
    end_prompts: frozenset[str] = frozenset()
    """These are lines at which the game waited once it was over."""
    ending_lines: frozenset[str] = frozenset()
    """These are lines that first appeared at a win or at a draw."""
    win_sentences: frozenset[str] = frozenset()
    """These are sentences that announced a real win."""

    def with_usual(self, lines: Iterable[str]) -> "Words":
        shapes = {shape(line) for line in lines if not _RUNNING_SCORE.search(line)}
        return replace(self, usual_lines=self.usual_lines | shapes)

    def is_asking(self, view: View) -> bool:
        """Say whether the game is prompting for a column."""
        return not view.exit and shape(view.prompt) in self.prompts

    def is_unusual(self, line: str) -> bool:
        """Say whether a line is unlike all those that are shown in the middle of a game."""
        return bool(shape(line)) and shape(line) not in self.usual_lines

    def sense_of(self, line: str) -> Sense | None:
        """Return the ending that a line announces. Usual lines and refusals announce none."""
        if not self.is_unusual(line) or _has_phrase(line, self.refusal):
            return None
        sense = self.classify(line)
        if sense is None and shape(line) in self.end_prompts:
            return Sense.OVER
        return sense

    def classify(self, text: str) -> Sense | None:
        """Return the ending that some text speaks of, even if it is also shown mid-game."""
        phrases = {Sense.DRAW: self.draw, Sense.WIN: self.win, Sense.LOSS: self.loss}
        for sense, own_phrases in phrases.items():
            if _has_phrase(text, own_phrases):
                return sense
        for sense, pattern in _COMMON_WORDS.items():
            if pattern.search(text) and not _RUNNING_SCORE.search(text):
                return sense
        return None


def _has_phrase(line: str, phrases: Iterable[str]) -> bool:
    """Say whether a line has one of the phrases. In Latin letters, only whole words match."""
    shapes = filter(None, map(shape, phrases))
    return any(re.search(f"(?<![a-z]){phrase}(?![a-z])", shape(line)) for phrase in shapes)
