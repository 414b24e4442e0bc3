"""This module chooses which of a page's controls to press: to start a game, or to play again."""

import re
from collections.abc import Collection, Sequence

from c4conformance.subjects.drivers.page.tab import Control
from c4conformance.subjects.surfaces.words import PLAY_AGAIN, any_of

_NEVER_PRESS = any_of(
    r"computer|cpu|a\.?i|bot|robot|engine|machine|online|remote|network|host|join|invite|room",
    r"(?:1|one|single)[ -]?(?:player|p)|solo|easy|medium|hard|auto\w*|demo|tutorial",
    r"how to|rules|instructions|music|sound|scores?|count\w*|stats|log ?in|sign|share|delete",
)
_TWO_PLAYERS = any_of(
    r"(?:2|two|dos|deux|zwei|dois)[ -]?(?:p|players?|jugadores|joueurs|spieler|jogadores)",
    r"p ?v ?p|1 ?vs? ?1|friend|local|offline|hot ?seat",
    r"pass (?:and|&|n) play|same (?:device|screen)|(?:an)?other player",
    r"(?:vs?|versus|against)\.? (?:a |another )?(?:player|human|person)|human",
)
_START = any_of(
    r"start\w*|play|begin|new game|go|enter|submit|ready|multi-?player|create",
    r"jouer|commencer|jugar|empezar|comenzar|iniciar|jogar|spielen|gioca|inizia",
)
_AGREE = any_of(r"yes|ok|okay|confirm|continue|next|got it|close|skip|done|save")
_CLOSE = re.compile(r"^[x\u00d7\u2715\u2716]$", re.IGNORECASE)
_SIDE = any_of("red|yellow|blue|black|player ?(?:1|one)")
_RESET = any_of(
    r"reset|replay|retry|try again|start (?:over|again)|next (?:game|round)|clear(?: board)?",
    r"rejouer|recommencer|reiniciar|neustart|neues spiel",
)
_MAX_WORDS = 5
"""Longer text is a sentence about the game, unless it is on a button."""

ANYWHERE = "body"
"""This selector presses the middle of the page, which dismisses many title screens."""


def next_start_label(controls: Sequence[Control], pressed: Collection[str]) -> str | None:
    """Return the label that most likely leads to a game for two. None means that all are tried."""
    untried = [control for control in controls if control.label not in pressed]
    if best := _best(untried, (_TWO_PLAYERS, _START, _AGREE, _CLOSE, _SIDE, PLAY_AGAIN)):
        return best.label
    return None if ANYWHERE in pressed else ANYWHERE


def play_again_control(controls: Sequence[Control]) -> Control | None:
    return _best(controls, (PLAY_AGAIN, _RESET))


def promises_a_game(control: Control) -> bool:
    """Say whether a control must start a game, as a "Rematch" button must, but not a bare hint."""
    return control.is_button and bool(PLAY_AGAIN.search(control.label)) and len(control.label) <= 20


def confirmation_label(controls: Sequence[Control]) -> str | None:
    """Return the label that answers "Are you sure?"."""
    best = _best(controls, (_AGREE, PLAY_AGAIN, _RESET))
    return best.label if best else None


def _best(controls: Sequence[Control], patterns: Sequence[re.Pattern[str]]) -> Control | None:
    """Return the control that fits the earliest pattern. Any button comes before plain text."""
    for is_button in (True, False):
        for pattern in patterns:
            for control in controls:
                words = _words_of(control.label)
                is_short = is_button or len(words.split()) <= _MAX_WORDS
                is_candidate = control.is_button == is_button and is_short
                if is_candidate and pattern.search(words) and not _NEVER_PRESS.search(words):
                    return control
    return None


def _words_of(label: str) -> str:
    """Split a label that is an element's id into words: "#resetButton" gives " reset Button"."""
    if label.startswith("#"):
        return re.sub(r"[#_-]|(?<=[a-z])(?=[A-Z])", " ", label)
    return label
