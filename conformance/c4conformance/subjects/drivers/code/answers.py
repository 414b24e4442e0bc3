"""This module learns how a program says who has won, from its answers in known positions.

A buggy program would teach its bug, so some meanings are fixed: a true value and the word "win"
mean a win, "draw" means a draw, and a player's disc names that player.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from c4conformance.store.dialect import Meaning, spelling
from c4conformance.subjects.drivers.code.host import Result
from c4conformance.subjects.drivers.code.positions import DRAW, Position, Verdict

WIN_RULES = frozenset(
    {"object.line", "win.horizontal", "win.vertical", "win.rising", "win.falling"}
    | {"win.unbroken", "win.longer", "win.several", "win.last-disc", "protocol.reply"}
)
"""Any code that reports a win is judged on these rules."""

Sample: TypeAlias = tuple[Position, Result]  # A position, and the program's answer there.
Selector: TypeAlias = tuple[str | int, ...]
"""A selector picks part of a result: `value` and then keys or indexes, or `printed` or `raised`."""
VALUE, PRINTED, RAISED = ("value",), ("printed",), ("raised",)

MIN_SHARE_SEEN = 0.15
"""A real win test sees at least this share of wins. One diagonal has 12 of Classic's 69 lines."""

_FALSE = frozenset({"false", "null", ""})
_STEADY_SHARE = 0.7  # A word is a player's usual one if this share of their wins get it.
# These match, in order: "red wins"; "nobody won"; "it is a tie"; "no win" or "checking for a win".
_WIN_WORDS = re.compile(r"(?<![a-z])(win(s|ner)?|won|victory|congrat\w*|loses?|lost)(?![a-z])")
_NOBODY = r"no winner(?!.*yet)|(nobody|no one) (has )?(wins|won)(?!.*yet)"
_DRAW_WORDS = re.compile(rf"(?<![a-z])(draw|drawn|tie|tied|stalemate|{_NOBODY})(?![a-z])")
_DENIAL = re.compile(r"(?<![a-z])(no|not|none|nobody|yet|check\w*|false|if|to)(?![a-z])")
_TOKEN = re.compile(r"[a-z]+|-?\d+")
_OVER = re.compile(r"over|end|finish")  # As in "GameOver" or "is_finished".


def value_at(result: Result, selector: Selector) -> Any:
    value = getattr(result, str(selector[0]))
    for key in selector[1:]:
        if isinstance(value, dict):
            value = value.get(key)
        elif isinstance(value, list) and isinstance(key, int):
            value = value[key] if key < len(value) else None
    return value


def word_at(result: Result, selector: Selector) -> str:
    """Return the selected part of a result as a "word": a short text that can be compared."""
    value = value_at(result, selector)
    if selector in (PRINTED, RAISED):
        text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", value).lower()
        if selector == PRINTED:
            return next(filter(_meaning, reversed(text.splitlines())), "").strip()
        is_ending = not result.is_runtime_error and (_meaning(text) or _OVER.search(value.lower()))
        return text if is_ending or result.has_exited else ""
    if isinstance(value, list):
        return spelling(bool(value))
    if isinstance(value, dict):
        plain = {key: item for key, item in value.items() if not isinstance(item, list | dict)}
        return json.dumps(plain).lower()
    return spelling(value)


def is_fault(result: Result) -> bool:
    """Say whether the code raised an exception that does not announce the end of a game."""
    return bool(result.raised) and not word_at(result, RAISED)


def _meaning(word: str) -> Literal["win", "draw", ""]:
    """Return the fixed meaning of a word, if it has one."""
    if word.startswith("{"):
        return ""
    if word.startswith("<"):  # In `<Winner.NONE>`, only the constant counts.
        word = word.rpartition(".")[2]
    if _DRAW_WORDS.search(word):
        return "draw"
    if word == "true" or (_WIN_WORDS.search(word) and not _DENIAL.search(word)):
        return "win"
    return ""


class Signal(Struct, frozen=True):
    """A signal says how one part of a result reports the end of a game."""

    selector: Selector
    ongoing: frozenset[str] = _FALSE
    """These words mean that the game goes on."""
    wins: frozenset[str] | None = None
    """These words mean a win, besides `winners`. An empty set adds none, whereas None adds every
    word that has no other meaning."""
    winners: tuple[str, str] | None = None
    """This holds the word for each player's win, if the winner is named."""
    draws: frozenset[str] = frozenset()
    means_over: bool = False
    """This is true if the signal says only that the game is over, and not how it ended."""

    def verdict(self, position: Position, result: Result, asked: int | None = None) -> Verdict:
        """Read an answer. A win that names nobody is for the player who was asked about."""
        word = word_at(result, self.selector)
        if self.winners and word in self.winners:
            return self.winners.index(word)
        if word in self.ongoing:
            return None
        if word in self.draws or _meaning(word) == "draw":
            return DRAW
        if self.wins is not None and word not in self.wins:
            return None
        if self.means_over and position.is_drawn:
            return DRAW
        return position.mover if asked is None else asked

    def is_crash(self, position: Position, result: Result) -> bool:
        """Say whether an exception is a fault, and not the program's way to end a game."""
        if not result.raised:
            return False
        return is_fault(result) or (not position.is_over and self.verdict(position, result) is None)

    def sees_win(self, position: Position, result: Result) -> bool:
        return self.verdict(position, result) in (0, 1)


class Fit:
    """A fit records in which sample positions a signal reads the program's answers rightly."""

    def __init__(self, signal: Signal, samples: Sequence[Sample]) -> None:
        self.signal = signal
        self.samples = samples
        self.wrong: list[Sample] = []  # Crashes, missed wins and false wins.
        self.seen: list[Position] = []  # The won positions in which the win was reported.
        for position, result in samples:
            is_right = signal.sees_win(position, result) == position.has_won
            if not is_right or signal.is_crash(position, result):
                self.wrong.append((position, result))
            elif position.has_won:
                self.seen.append(position)
        self.errors = len(self.wrong)

    @property
    def share_seen(self) -> float:
        return len(self.seen) / max(1, sum(position.has_won for position, _ in self.samples))

    @property
    def shows_wins(self) -> bool:
        """Tell whether the signal shows some win, and errs in the first two discs only by crashing.

        Any other error so early is a false win, which means that this is not a win signal.
        """
        early_errors = [result for position, result in self.wrong if position.is_early]
        return bool(self.seen) and all(result.raised for result in early_errors)

    @property
    def is_explicit(self) -> bool:
        """Tell whether a win is shown in a way whose meaning is fixed, such as true or a word."""
        selector = self.signal.selector
        if selector not in (VALUE, PRINTED):
            return selector == RAISED
        at_wins = [result for position, result in self.samples if position in self.seen]
        return {_meaning(word_at(result, selector)) for result in at_wins} <= {"win"}

    @property
    def sees_both_players(self) -> bool:
        return len({position.mover for position in self.seen}) == 2


class Learner(Struct, frozen=True):
    """A learner works out signals, given the players' marks and the dialect's `results`."""

    discs: Sequence[Any]
    results: Mapping[str, Meaning]

    def fit(self, samples: Sequence[Sample], means_over: bool = False) -> Fit:
        """Return the best signal in the return value, or else in what was printed or raised."""
        fits = [self._fit(samples, selector, means_over) for selector in _selectors(samples)]
        best = min(fits, key=lambda fit: (not fit.shows_wins, fit.errors, not fit.signal.winners))
        for selector in (PRINTED, RAISED):
            if not best.shows_wins and any(value_at(result, selector) for _, result in samples):
                other = self._fit(samples, selector, selector == RAISED)
                best = other if other.seen else best
        return best

    def _fit(self, samples: Sequence[Sample], selector: Selector, means_over: bool) -> Fit:
        # Learn the words for a game in play, and each player's usual word for a win.
        answers = [
            (position, word_at(result, selector))
            for position, result in samples
            if not is_fault(result)
        ]
        early_words = {word for position, word in answers if position.is_early}
        ongoing = _FALSE | {word for word in early_words if _meaning(word) != "win"}
        usual = [_usual_word(answers, 0, ongoing), _usual_word(answers, 1, ongoing)]
        if "0" not in usual:
            ongoing |= {"0"}
        midgame = Counter(word for position, word in answers if not position.is_over)
        draws = {word for position, word in answers if position.is_drawn and midgame[word] < 3}
        draws -= {*ongoing, *usual, "true"}
        # A move may return its row, or a code for a win. Then only that code means a win.
        is_varied = len(midgame.keys() - ongoing - set(usual)) >= 3
        wins = frozenset(usual) if is_varied and all(usual) else None
        winners = self._winners(usual)

        # The dialect overrides what was learned.
        declared = {meaning: spelling(word) for word, meaning in self.results.items()}
        if Meaning.FIRST in declared and Meaning.SECOND in declared:
            winners, wins = (declared[Meaning.FIRST], declared[Meaning.SECOND]), frozenset()
        if Meaning.DRAW in declared:
            draws.add(declared[Meaning.DRAW])
        means_over |= len(selector) > 1 and bool(_OVER.search(str(selector[-1]).lower()))
        only_over = means_over and not winners and not draws
        return Fit(Signal(selector, ongoing, wins, winners, frozenset(draws), only_over), samples)

    def _winners(self, usual: list[str]) -> tuple[str, str] | None:
        marks = list(map(spelling, self.discs))
        given = set(filter(None, usual))
        # 1 may be only a truth value. Any other disc names its owner, even where that is the loser.
        if given <= set(marks) and not given <= {"1", "true"}:
            return marks[0], marks[1]
        if len(given) < 2:
            return None
        if marks and _names(usual[0], marks[1], marks[0]) and _names(usual[1], *marks):
            return usual[1], usual[0]
        return usual[0], usual[1]


def draw_signal(samples: Sequence[Sample], is_trusted: bool) -> Signal | None:
    """Return a signal that reported a draw: a word such as "tie", or a boolean.

    A boolean that is also true in mid-game is either a buggy draw test or no draw test at all. It
    is accepted only if it is the whole answer, and `is_trusted` says that a draw test was called.
    """
    for selector in (*_selectors(samples), PRINTED, RAISED):
        early, drawn, other = {*_FALSE, "0"}, set(), set()
        for position, result in samples:
            if position.is_early:
                early.add(word_at(result, selector))
            elif position.is_drawn:
                drawn.add(word_at(result, selector))
            elif not position.has_won:
                other.add(word_at(result, selector))
        drawn -= early
        is_flag = drawn == {"true"} and ((is_trusted and len(selector) == 1) or "true" not in other)
        if is_flag or set(map(_meaning, drawn)) == {"draw"}:
            return Signal(selector, wins=frozenset(), draws=frozenset(drawn))
    return None


def _selectors(samples: Sequence[Sample]) -> list[Selector]:
    """Return the selectors of the whole value, and of each of its fields or first items."""
    selectors: list[Selector] = [VALUE]
    for _, result in samples:
        selectors += _selectors_within(VALUE, result.value)
    return list(dict.fromkeys(selectors))


def _selectors_within(selector: Selector, value: Any) -> Iterator[Selector]:
    if isinstance(value, dict) and len(selector) < 3:
        for key in list(value)[:20]:
            yield (*selector, key)
            yield from _selectors_within((*selector, key), value[key])
    elif isinstance(value, list) and len(selector) == 1 and len(value) <= 5:
        for index in range(len(value)):
            yield (*selector, index)


def _usual_word(answers: list[tuple[Position, str]], player: int, ongoing: frozenset[str]) -> str:
    """Return the word that most of a player's wins get, if there is one."""
    counts: Counter[str] = Counter()
    for position, word in answers:
        if position.verdict == player and word not in ongoing:
            counts[word] += _meaning(word) != "draw"
    for word, count in counts.most_common(1):
        if count and count >= _STEADY_SHARE * counts.total():
            return word
    return ""


def _names(word: str, mark: str, other_mark: str) -> bool:
    """Say whether a text such as "red wins" names one player's mark as the winner."""
    tokens = set(_TOKEN.findall(word))
    if not tokens & {"win", "wins", "won", "winner"} or word.startswith("{"):
        return False
    # A mark's name is its last token, such as "red" in "<disc.red>".
    name, other_name = (["", *_TOKEN.findall(text)][-1] for text in (mark, other_mark))
    return name in tokens and other_name not in tokens
