"""Sum up an edition: its cover, its settings in words, and the choices that we made for it."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from markupsafe import Markup

from c4conformance.case import play
from c4conformance.families import family_of
from c4conformance.present.drawing.board import spot_of
from c4conformance.present.drawing.moves import state_picture
from c4conformance.present.drawing.svg import as_svg
from c4conformance.present.manual.captions import pieces_each
from c4conformance.present.manual.markup import link
from c4conformance.search.examples import all_examples, example_case
from c4conformance.text import counted, listed
from c4reference.edition import Edition, Rule
from c4reference.game import start
from c4reference.model import NOBODY
from c4reference.settings import Settings

_MIN_EMPTY_ON_A_COVER = 20
_ONE_DIAGONAL = {"rising": "up to the right", "falling": "down to the right"}


@cache
def cover(edition: Edition) -> str:
    """Draw the edition's cover: the fullest of its own examples that wins on an uncrowded board."""
    wins = []
    for _, example in all_examples(edition):
        if example.home == edition.name:
            state = play(example_case(edition, example))[-1].state
            lengths = [len(line.spaces) for line in state.lines]
            has_room = state.control.count(NOBODY) >= _MIN_EMPTY_ON_A_COVER
            if has_room and lengths == [state.game.settings.lines.length]:
                wins.append(state)
    state = max(wins, key=lambda state: len("".join(state.stacks)), default=start(edition))
    surface, _, _ = spot_of(state.game, state.lines[0].spaces[0] if state.lines else 0)
    return as_svg(state_picture(state).only([surface]))


def directions(edition: Edition) -> Markup:
    """List the directions in which a line may run, each as a link to its rule."""
    settings = edition.settings(edition.defaults)
    allowed = settings.lines.directions.allowed
    words = family_of(settings).direction_words
    has_both_diagonals = "rising" in allowed and "falling" in allowed
    words = words | ({"rising": "diagonally"} if has_both_diagonals else _ONE_DIAGONAL)
    links = []
    for name in words:
        rule = edition.owner("lines", "directions", name)
        if name in allowed and rule:
            is_ruling = any(edition.options[option].ruling for option in rule.options)
            links.append(link(words[name], f"#{rule.id}") + (" (our ruling)" if is_ruling else ""))
    return Markup(listed(links, "or"))


def at_a_glance(edition: Edition) -> list[str]:
    """Describe an edition under its defaults, in a few words for each topic."""
    first = start(edition)
    settings = first.game.settings
    family = family_of(settings)
    facts = (
        family.describe_board(settings) + _caveat(edition, "board", "columns"),
        pieces_each(first) + _caveat(edition, "supply"),
        family.describe_play(first.game),
        family.describe_line(settings) + _caveat(edition, "lines", "length"),
        _goal(settings) + _caveat(edition, "rounds", "best_of"),
    )
    return [words[0].upper() + words[1:] for words in facts]


def _caveat(edition: Edition, *setting: str) -> str:
    """Return a note such as " (assumed)" if an option can change this setting."""
    options = [edition.options[name] for name in edition.options_for(*setting)]
    if any(option.ruling for option in options):
        return " (assumed)"
    return ", or as agreed" if options else ""


def _goal(settings: Settings) -> str:
    rounds, win = settings.rounds, family_of(settings).describe_win(settings)
    margin = f", by {rounds.lead} clear" if rounds.lead > 1 else ""
    if rounds.best_of:
        return f"the best of {counted(rounds.best_of, 'game')}{margin}"
    if not rounds.target:
        return win
    points = [f"{tray.points} on the {name} tray" for name, tray in settings.board.surfaces.items()]
    return f"{counted(rounds.target, 'point')}{margin}; {win} scores {listed(points) or 1}"


def rulings(editions: Iterable[Edition]) -> Iterator[tuple[Edition, list[Rule], list[Rule]]]:
    """Yield (edition, rulings already listed for an earlier edition, new rulings)."""
    seen = set()
    for edition in editions:
        repeated, new = [], []
        for rule in edition.rules.values():
            options = [edition.options[name] for name in rule.options]
            is_ruling = rule.standing == "ruling" or any(option.ruling for option in options)
            adds_to_official = rule.section != "programs" and rule.standing != "secondary"
            if not (is_ruling or (rule.reason and adds_to_official)):
                continue
            # An edition that inherits a ruling may change a default or a reason.
            values = [(option.default, option.readings or option.values) for option in options]
            content = rule.home, rule.id, reasons(edition, rule), repr(values)
            if content in seen:
                repeated.append(rule)
            else:
                new.append(rule)
            seen.add(content)
        if repeated or new:
            yield edition, repeated, new


def reasons(edition: Edition, rule: Rule) -> str:
    """Join the reasons of a rule and of its options, with each sentence given once."""
    texts = [edition.options[name].ruling or "" for name in rule.options]
    # A ruling's own reason is left out if an option has one, which says the same more fully.
    if rule.standing != "ruling" or not any(texts):
        texts.insert(0, rule.reason or "")
    sentences = []
    for text in filter(None, texts):
        sentences += re.split(r"(?<=\.)\s+", text.strip())
    return " ".join(dict.fromkeys(sentences))
