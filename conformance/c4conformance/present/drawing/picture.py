"""A Picture is a board with its highlights. `svg.py` and `text.py` draw one."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from c4conformance.present.drawing import board
from c4conformance.present.drawing.board import GRID, Spot, Surfaces, spot_name, stacks_by_spot
from c4conformance.text import counted, listed, printable
from c4reference.actions import Target
from c4reference.model import LETTER, OWNER
from c4reference.notation import column_name, space_name
from c4reference.protocol.mismatches import Where


class Highlight(Struct, frozen=True):
    """A Highlight is the spaces, whole columns and whole trays that a picture points out."""

    spots: Collection[Spot] = ()
    columns: Collection[int] = ()
    trays: Collection[str] = ()
    meaning: str = "what differs"
    """This completes the sentence "A dashed frame marks ..." in the picture's key."""
    yields_to_line: bool = False
    """Text has one pair of brackets per space. If true, a line's ( ) overrides the [ ]."""

    @classmethod
    def of(cls, places: Iterable[Target | Where], meaning: str, surface: str = GRID) -> "Highlight":
        """Highlight some places. A space that names no tray is on `surface`."""
        spots, columns, trays = set(), set(), set()
        for place in places:
            if place.column is not None and place.row is not None:
                spots.add((place.tray or surface, place.column, place.row))
            elif place.column is not None:
                columns.add(place.column)
            elif place.tray is not None:
                trays.add(place.tray)
        return cls(spots, columns, trays, meaning)


class Checker(NamedTuple):
    """A Checker is a piece that is drawn by itself, because it lies loose or has a power."""

    surface: str
    space: tuple[int, int] | None
    """This is the checker's column and row, or None if it lies loose."""
    letter: str
    power: str = ""
    """This is the name of its power, such as "Mega Blast"."""

    @property
    def initials(self) -> str:
        """Return the two letters that stand for its power, such as "MB" or "An"."""
        words = [word for word in self.power.split() if word != "a"]
        if len(words) > 1:
            return (words[0][0] + words[1][0]).upper()
        return self.power[:2]


class Picture(Struct, frozen=True):
    """A Picture holds all that is drawn of one position."""

    surfaces: Surfaces
    """These hold the pieces. There are none if an engine sent nothing that can be drawn."""
    highlight: Highlight = Highlight()
    lines: Sequence[Sequence[Spot]] = ()
    """These are the lines to show, each with its spaces from one end to the other."""
    control: Surfaces = {}
    """This holds the letter of the player who owns each space of a tray."""
    checkers: Sequence[Checker] = ()
    cleared: Mapping[Spot, str] = {}
    """These are the spaces that a power has just emptied, with the stack that each one held."""
    release_open: bool = False
    before: "Picture | None" = None
    """If discs have just left a grid, this picture of where they lay is shown first."""

    @classmethod
    def of_reply(cls, state: Any, lines: Sequence[Sequence[Spot]] = ()) -> "Picture":
        """Make the picture of a protocol state, however malformed it is."""
        if not isinstance(state, dict):
            return cls({})
        return cls(
            board.surfaces_of(state),
            lines=lines,
            control=board.read_surfaces(state.get("control")),
            checkers=_loose_checkers(state.get("loose")),
            release_open=state.get("release") == "open",
        )

    def only(self, names: Collection[str]) -> "Picture":
        """Return the picture of the named trays alone. With no names, return all of it."""
        if not names:
            return self
        surfaces = {name: rows for name, rows in self.surfaces.items() if name in names}
        return replace(self, surfaces=surfaces)

    def visible(self) -> "Picture":
        """Return this picture without the highlights, lines and checkers that are off its board."""
        stacks = stacks_by_spot(self.surfaces)
        columns = {column for _, column, _ in stacks}
        highlight = replace(
            self.highlight,
            spots=sorted(stacks.keys() & self.highlight.spots),
            columns=sorted(columns.intersection(self.highlight.columns)),
            trays=[name for name in self.surfaces if name in self.highlight.trays],
        )
        return replace(
            self,
            highlight=highlight,
            lines=[line for line in self.lines if line and stacks.keys() >= set(line)],
            checkers=[checker for checker in self.checkers if checker.surface in self.surfaces],
            cleared={spot: stack for spot, stack in self.cleared.items() if spot in stacks},
        )

    @property
    def tallest_stack(self) -> int:
        return max(map(len, stacks_by_spot(self.surfaces).values()), default=0)

    def describe(self) -> str:
        """Put all that the picture shows into words, for a reader who cannot see it."""
        picture = self.visible()
        sentences = [_describe_surface(picture, name) for name in picture.surfaces]
        owners = stacks_by_spot(picture.control or picture.surfaces)
        for line in picture.lines:
            owner = OWNER.get(owners.get(line[0], ""), "a player").capitalize()
            columns, rows = {spot[1] for spot in line}, {spot[2] for spot in line}
            shape = "square" if (len(line), len(columns), len(rows)) == (4, 2, 2) else "line"
            ends = f"from {spot_name(line[0])} to {spot_name(line[-1])}"
            sentences.append(f"{owner} has a {shape} {ends}.")
        for checker in picture.checkers:
            what = f"A {OWNER.get(checker.letter, 'colourless')} {checker.power or 'checker'}"
            if checker.space is None:
                sentences.append(f"{what} lies loose on the {checker.surface} tray.")
            else:
                sentences.append(f"{what} is in {spot_name((checker.surface, *checker.space))}.")
        if emptied := [spot_name(spot) for spot in sorted(picture.cleared)]:
            sentences.append(f"A power has emptied {listed(emptied)}.")
        if picture.release_open:
            sentences.append("The release is open.")

        highlight = picture.highlight
        places = [spot_name(spot) for spot in highlight.spots]
        places += [f"column {column_name(column)}" for column in highlight.columns]
        places += [f"the {tray} tray" for tray in highlight.trays]
        if places:
            sentences.append(f"Marked as {highlight.meaning}: {listed(places)}.")
        return " ".join(sentences)

    def describe_space(self, spot: Spot) -> str:
        """Say what one space holds: "empty", "red", or the make-up of its stack."""
        surface, column, row = spot
        stack = self.surfaces[surface][row][column]
        if not stack:
            return "empty"
        if stack in OWNER:
            return OWNER[stack]
        if not OWNER.keys() >= set(stack):
            return f'"{stack}"'
        return f"a stack of {board.count_pieces(stack)}, {OWNER[stack[-1]]} uppermost,"


def _loose_checkers(loose: Any) -> list[Checker]:
    if not isinstance(loose, list):
        return []
    letters = {str(player): letter for player, letter in LETTER.items()}
    checkers = []
    for entry in loose[: board.MAX_DRAWN]:
        if isinstance(entry, dict):
            letter = letters.get(str(entry.get("player")), "?")
            checkers.append(Checker(printable(str(entry.get("tray")), 20), None, letter))
    return checkers


def _describe_surface(picture: Picture, name: str) -> str:
    rows = picture.surfaces[name]
    spaces_holding = defaultdict(list)
    for spot, stack in stacks_by_spot({name: rows}).items():
        if stack:
            spaces_holding[picture.describe_space(spot)].append(space_name(spot[1:]))
    contents = [f"{what} on {', '.join(spaces)}" for what, spaces in spaces_holding.items()]
    title = "Grid" if name == GRID else f"The {name} tray"
    size = f"{counted(len(rows[0]), 'column')} by {counted(len(rows), 'row')}"
    return f"{title}, {size}: {'; '.join(contents) or 'empty'}."
