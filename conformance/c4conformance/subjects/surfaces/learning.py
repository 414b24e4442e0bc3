"""This module learns a game's wording for wins, draws and refusals from the views of its probes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import filterfalse

from msgspec import Struct
from msgspec.structs import replace

from c4conformance.subjects.engines.driver import UnsettledError
from c4conformance.subjects.surfaces import names
from c4conformance.subjects.surfaces.games import ProbeGame
from c4conformance.subjects.surfaces.names import Announcement, Names
from c4conformance.subjects.surfaces.surface import Marks, Text, Token, View
from c4conformance.subjects.surfaces.words import Sense, Words, shape
from c4conformance.text import listed, shown


class SurfaceConventions(Struct, frozen=True, kw_only=True):
    """A surface's conventions are all that is needed to understand a game's views."""

    marks: Marks
    words: Words
    answers: tuple[tuple[str, str], ...] = ()
    """These are the questions before the game, each with its answer, which may be a name."""
    has_one_starter: bool = True
    """This is true if the same mark started every probe game."""
    counts_from_one: bool = False
    """This is true if "Player 1" may be taken for the starter, and "Player 2" for the other."""
    proven_names: Names = names.NO_NAMES
    """These are names that a probe game's ending has shown to be right."""
    announces_wins: bool = True
    names_winner: bool = False
    has_silent_draws: bool = False
    shows_last_board: bool = True
    examples: dict[str, str] = {}
    """This holds a line that the game showed at "a win", "a draw" and "a refusal", if it did."""

    def names(
        self, texts: Sequence[Sequence[Text]], starter: Token, is_sequel: bool = False
    ) -> list[Names]:
        """Return the players' names from each source, the best first, given each view's text."""
        other = self.marks.second if starter == self.marks.first else self.marks.first
        prompted = names.from_prompts(texts)
        sources = [prompted, names.from_marks(starter, other)]
        if is_sequel:  # The players may have changed places.
            return sources
        if self.counts_from_one and not any(prompted):
            sources.append(names.from_numbering(texts[0]))
        if self.has_one_starter:
            sources.append(names.from_answers(self.answers, texts[0], sources))
        return [*sources, self.proven_names]

    def describe(self) -> Iterator[str]:
        """Yield sentences for the report about what cannot be checked, and then what was learnt."""
        if not self.announces_wins:
            yield "It has no words for a win, so only when each game ends is checked, and not how."
        elif "a win" in self.examples and not self.names_winner:
            yield "Its winner cannot be told from what it says, so who has won is not checked."
        if "a win" in self.examples and self.has_silent_draws:
            yield "It has no words for a draw. To end on a full grid with no winner counts as one."
        if not self.shows_last_board:
            yield "It does not show the winning disc, so where that lands is not checked."
        first, second = shown(str(self.marks.first)), shown(str(self.marks.second))
        if self.has_one_starter:
            yield f"The starter's discs are {first}, and the other player's {second}."
        else:
            yield f"The discs are {first} and {second}. Either may start, and is then called red."
        if self.examples:
            quotes = [f"{shown(line, 80)} at {when}" for when, line in self.examples.items()]
            yield f"It says {listed(quotes)}."


class WinOrLossError(UnsettledError):
    """An unknown phrase names the loser: a bug if the phrase means "wins", but not if "loses"."""


class _ProbeEnding:
    """This is the end of a probe game that the program played correctly up to its last move."""

    def __init__(self, game: ProbeGame, views: Sequence[View], empty: Token) -> None:
        self.moves = len(game.columns)
        self.is_drawn = game.is_drawn
        self.mover = (self.moves - 1) % 2
        self.last = views[self.moves]
        self.texts = [view.text for view in views[: self.moves + 1]]
        self.starter = views[1].discs(empty)[0]
        after = [len(view.discs(empty)) for view in views[self.moves + 1 :]]
        self.refused_extra_move = after == [1] or (after == [self.moves] and not game.is_drawn)
        """This is true if one more move after a win was ignored, or went into a new game."""

    def has_stopped(self, words: Words) -> bool:
        return self.refused_extra_move or not words.is_asking(self.last)

    def unusual_lines(self, words: Words) -> list[Text]:
        """Return the unusual lines at the last move, or none if the program missed the ending."""
        if self.has_stopped(words) or any(map(words.sense_of, self.last.text)):
            return list(filter(words.is_unusual, self.last.text))
        return []

    def names(self, conventions: SurfaceConventions) -> list[Names]:
        return conventions.names(self.texts, self.starter)


def learn(
    marks: Marks,
    words: Words,
    opening: Sequence[View],
    played: Mapping[ProbeGame, Sequence[View]],
    refusals: Iterable[View],
    answers: Sequence[tuple[str, str]],
) -> SurfaceConventions:
    """Learn a game's conventions. Raises WinOrLossError.

    `words` holds any phrases from a dialect. `opening` has the views of a few legal moves that
    end nothing. `played` has the view of each probe game's start and of each move, as far as the
    program went. `refusals` are views of illegal moves after which play went on.
    """
    words = _with_usual(words, marks.empty, opening, played)
    refusal_lines = list(filter(words.is_unusual, _lines_of(refusals)))
    words = words.with_usual(refusal_lines)

    endings = []
    for game, views in played.items():
        moves = len(game.columns)
        # The check will show why any other game did not reach its last move.
        is_complete = len(views) > moves and len(views[moves - 1].discs(marks.empty)) == moves - 1
        if is_complete and views[1].discs(marks.empty):
            endings.append(_ProbeEnding(game, views, marks.empty))
    win_lines = [line for end in endings if not end.is_drawn for line in end.unusual_lines(words)]
    conventions = SurfaceConventions(
        marks=marks,
        words=words,
        answers=tuple(answers),
        has_one_starter=all(ending.starter == marks.first for ending in endings),
        counts_from_one=not any("0" in names.words_in(line) for line in win_lines),
    )
    return _with_announcements(conventions, endings, refusal_lines)


def _with_announcements(
    known: SurfaceConventions, endings: Sequence[_ProbeEnding], refusal_lines: list[Text]
) -> SurfaceConventions:
    """Learn how the game announces each kind of ending, if it does."""
    uncrashed = [ending for ending in endings if not ending.last.has_crashed]
    words = _with_endings(known, uncrashed)
    wins = [ending for ending in endings if not ending.is_drawn]
    named_winners = []
    win_sentences: set[str] = set()
    for ending in wins:
        announcement = Announcement(ending.last.text, words)
        if announcement.has_winner:
            _check_win_phrase(announcement, ending, known)
            named_winners.append(len(announcement.winners(ending.names(known))) == 1)
            win_sentences.update(map(shape, announcement.wins))

    examples = {}
    for occasion, lines in (
        ("a win", _saying(wins, words, Sense.WIN, Sense.LOSS)),
        ("a draw", _saying(endings, words, Sense.DRAW)),
        ("a refusal", refusal_lines),
    ):
        if lines:
            examples[occasion] = lines[0].strip()
    stopped = [ending for ending in uncrashed if ending.has_stopped(words)]
    draws = [ending for ending in stopped if ending.is_drawn]
    return replace(
        known,
        words=replace(words, win_sentences=frozenset(win_sentences)),
        announces_wins=bool(named_winners) or len(stopped) == len(draws),
        names_winner=bool(named_winners) and all(named_winners),
        has_silent_draws=not all(_saying([end], words, Sense.WIN, Sense.DRAW) for end in draws),
        shows_last_board=all(len(end.last.discs(known.marks.empty)) >= end.moves for end in wins),
        examples=examples,
    )


def _lines_of(views: Iterable[View]) -> list[Text]:
    return [line for view in views for line in view.text]


def _saying(endings: Iterable[_ProbeEnding], words: Words, *senses: Sense) -> list[Text]:
    """Return the lines at these endings that have one of these senses."""
    return [line for end in endings for line in end.last.text if words.sense_of(line) in senses]


def _with_usual(
    words: Words, empty: Token, opening: Sequence[View], played: Mapping[ProbeGame, Sequence[View]]
) -> Words:
    """Learn the prompts and the usual lines: the opening's, and neutral ones from mid-game."""
    words = words.with_usual(_lines_of(opening))
    midgame = []
    for game, views in played.items():
        for move in range(min(len(game.columns), len(views) - 1)):
            if len(views[move + 1].discs(empty)) == move + 1:
                midgame.append(views[move])
    words = words.with_usual(filterfalse(words.sense_of, set(_lines_of(midgame))))
    return replace(words, prompts=frozenset(shape(view.prompt) for view in (*opening, *midgame)))


def _with_endings(known: SurfaceConventions, endings: Sequence[_ProbeEnding]) -> Words:
    """Learn the phrases for a win and for a draw, if the game uses none of the common words."""
    words = known.words
    win_lines = []
    names_winner: dict[str, bool] = {}  # Has each phrase at a win always named the winner?
    at_draws: dict[str, Text] = {}
    end_prompts = set()
    for ending in endings:
        for line in ending.unusual_lines(words):
            phrase = shape(line)
            end_prompts.add(shape(ending.last.prompt))
            if ending.is_drawn:
                at_draws[phrase] = line
                continue
            win_lines.append(line)
            is_named = names.seats_named([line], ending.names(known)) == {ending.mover}
            names_winner[phrase] = is_named and names_winner.get(phrase, True)

    win, draw = list(words.win), list(words.draw)
    if not any(map(words.sense_of, win_lines)):
        # A phrase seen at draws too means "Game over", unless it names winners: then it is a bug.
        win += [phrase for phrase in names_winner if phrase not in at_draws or names_winner[phrase]]
    if win_lines and not any(map(words.sense_of, at_draws.values())):
        draw += [phrase for phrase in at_draws if phrase not in names_winner]
    return replace(
        words,
        win=tuple(win),
        draw=tuple(draw),
        end_prompts=frozenset(end_prompts - words.prompts - {""}),
        ending_lines=frozenset((*names_winner, *at_draws)),
    )


def _check_win_phrase(found: Announcement, ending: _ProbeEnding, known: SurfaceConventions) -> None:
    """Raise WinOrLossError if the loser seems to have won only because of an unknown phrase."""
    sources = ending.names(known)
    loser = {1 - ending.mover}
    known_wins = list(filter(known.words.classify, found.wins))
    if found.winners(sources) != loser or names.seats_named(known_wins + found.losses, sources):
        return
    for text in (*found.wins, *found.other_sentences):
        if names.seats_named([text], sources) == loser:
            cause = f"{text.strip()[:80]!r} names the loser: it is a bug, unless it means a loss"
            seen = "\n".join(ending.last.log.splitlines()[-24:])
            raise WinOrLossError(cause, "Say which it means in a dialect.", seen)
