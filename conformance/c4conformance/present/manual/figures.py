"""Draw the manual's examples: as text, or as figures that a reader can step through."""

import json
import re
from typing import NamedTuple
from urllib.parse import quote_plus

from markupsafe import Markup

from c4conformance.case import Case, Trace, play, write_case
from c4conformance.present.drawing.board import GRID, spot_name
from c4conformance.present.drawing.moves import game_pictures, trays_in_use
from c4conformance.present.drawing.picture import Picture
from c4conformance.present.drawing.svg import Panel, move_svg, power_key, svg_key
from c4conformance.present.drawing.text import as_text, text_key
from c4conformance.present.manual.captions import describe_step
from c4conformance.present.manual.markup import plain
from c4conformance.text import listed
from c4reference.edition import Example


class Figure(NamedTuple):
    """A Figure is an example as the site first shows it, which is after its last move."""

    number: int
    board: str
    words: str
    height: int | None
    """A figure has a fixed height if it has pairs of grids, since those are drawn smaller."""


class Figures:
    """This class draws the figures of one page, and collects their key and their frames.

    A page of the site holds only each figure's last frame. The others go in a script, which
    `steps.js` fetches when the reader first steps back.
    """

    def __init__(self, page_path: str) -> None:
        self.script = f"assets/steps/{page_path.removesuffix('.md').removeprefix('editions/')}.js"
        self.key: set[str] = set()
        """These sentences explain the signs that have been drawn so far."""
        self._fragments: dict[str, int] = {}
        self._frames: list[list[tuple[list[int], list[int]]]] = []

    def draw_text(self, picture: Picture) -> str:
        """Draw a board as text. In its key, put a leading sign such as `[ ]` in backticks."""
        self.key.update(re.sub(r"^(. .|\S+)", r"`\1`", line) for line in text_key(picture))
        return "\n".join(line.plain.rstrip() for line in as_text(picture, width=100))

    def add(self, case: Case, example: Example) -> Figure:
        """Draw a frame for the start of an example, and one for each move."""
        trace, pictures = _play_and_draw(case)
        frames = []
        for number, picture in enumerate(pictures):
            self.key.update(svg_key(picture))
            action, outcome = describe_step(case, trace, number, example)
            title = f"Move {number} of {len(case.actions)}." if number else "Before the first move."
            style = "" if trace[number].ok else ' class="refused"'
            board = move_svg(picture)
            powers = aside(" ".join(power_key(picture)))
            words = f"<p><b>{title}</b> {plain(action)}</p><p{style}>{plain(outcome)}</p>{powers}"
            frames.append((self._intern(board), self._intern(words)))
        self._frames.append(frames)
        has_pairs = any(picture.before for picture in pictures)
        height = Panel(pictures[0], GRID).extent[1] if has_pairs else None
        return Figure(len(self._frames) - 1, board, words, height)

    def files(self) -> dict[str, str]:
        """Return the script that holds the frames, by its path in the site."""
        if not self._frames:
            return {}
        data = {"parts": list(self._fragments), "figures": self._frames}
        return {self.script: f"window.c4specSteps = {json.dumps(data, separators=(',', ':'))};\n"}

    def _intern(self, markup: str) -> list[int]:
        """Split markup into elements, and return their ids. Each is stored once for all frames."""
        pieces = re.split(r"(?=<(?:path|text|rect|p)\b| viewBox)", markup)
        return [self._fragments.setdefault(piece, len(self._fragments)) for piece in pieces]


def last_move(case: Case, example: Example) -> tuple[Picture, str]:
    """Return an example's last picture, and a caption for the powers that text cannot draw."""
    trace, pictures = _play_and_draw(case)
    sentences = list(describe_step(case, trace, len(case.actions), example))
    powers = []
    for checker in pictures[-1].checkers:
        if checker.space:
            powers.append(f"{checker.power} in {spot_name((checker.surface, *checker.space))}")
    if powers:
        sentences.append(f"Power Checkers: {listed(powers)}.")
    return pictures[-1], " ".join(sentences).strip()


def board_address(case: Case) -> str:
    """Return the address of the board page with this game on it."""
    return f"board.html#game={quote_plus(write_case(case), safe=':,/')}"


def aside(words: str) -> Markup:
    return Markup(f'<p class="aside">{plain(words)}</p>' if words else "")


def _play_and_draw(case: Case) -> tuple[Trace, list[Picture]]:
    trace = play(case)
    trays = trays_in_use(case, trace[0].state)
    return trace, [picture.only(trays) for picture in game_pictures(case.actions, trace)]
