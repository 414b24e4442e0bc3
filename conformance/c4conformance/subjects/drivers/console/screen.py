"""This module emulates as much of a terminal as games use: colours, clearing and a cursor."""

import codecs
import re
import unicodedata
from functools import lru_cache
from typing import TypeAlias

from c4conformance.subjects.surfaces.surface import Token

COLUMNS, ROWS = 200, 50
BLANK = Token(" ")
_TAB_WIDTH = 8
_PIECES = re.compile(
    r"\x1b\[(?P<arguments>[0-?]*)[ -/]*(?P<command>[@-~])"  # A control sequence: ESC [ 31 m.
    r"|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)"  # A window's title.
    r"|(?P<unfinished>\x1b(?:\[[0-?]*[ -/]*|\][^\x07\x1b]*\x1b?|[ -/]*)\Z)"
    r"|\x1b(?P<escape>[ -/]*[0-~])"  # A short escape: ESC 7.
    r"|(?P<control>[\x00-\x1f\x7f])"
    r"|(?P<text>[^\x00-\x1f\x7f]+)"
)
_ESCAPES = {
    "c": [("J", "2"), ("H", ""), ("m", "0")],
    "M": [("A", "")],
    "7": [("s", "")],
    "8": [("u", "")],
}
"""Each of these short escapes does the same as some control sequences."""
_COLOURS = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")

Line: TypeAlias = tuple[Token, ...]
Page: TypeAlias = tuple[Line, ...]
"""A page is all that was shown between two inputs, even if the screen was cleared meanwhile. The
right half of a wide character is a token with no text."""


def plain(line: Line) -> str:
    return "".join([token.text for token in line]).rstrip()


def text_of(page: Page) -> str:
    return "\n".join(map(plain, page)).strip("\n")


class Screen:
    """A screen takes a program's output, and gives the lines shown since the page was turned."""

    def __init__(self) -> None:
        self.decoder = codecs.getincrementaldecoder("utf-8")("backslashreplace")
        self.unfinished = ""
        self.lines: list[list[Token]] = [[]]
        self.row = self.column = 0
        self.saved = (0, 0)
        self.foreground = self.background = ""
        self.is_reversed = False
        self.page_start = 0
        """This is the index in `lines` at which the current page begins."""
        self.overwritten: list[Line] = []
        """These are the lines of the page that have since been drawn over."""

    def turn_page(self) -> None:
        self.page_start, self.overwritten = self.row, []

    def page(self) -> Page:
        lines = [*self.overwritten, *map(tuple, self.lines[self.page_start :])]
        while lines and not lines[-1]:
            lines.pop()
        return tuple(lines)

    def feed(self, data: bytes) -> None:
        text, self.unfinished = self.unfinished + self.decoder.decode(data), ""
        for piece in _PIECES.finditer(text):
            match piece.lastgroup:
                case "text":
                    self._write(piece[0])
                case "control":
                    self._run_control_character(piece[0])
                case "command":
                    self._run_sequence(piece["command"], piece["arguments"])
                case "escape":
                    for name, arguments in _ESCAPES.get(piece["escape"], ()):
                        self._run_sequence(name, arguments)
                case "unfinished":
                    self.unfinished = piece[0]

    @property
    def _top(self) -> int:
        return max(0, len(self.lines) - ROWS)

    def _write(self, text: str) -> None:
        foreground, background = self.foreground, self.background
        if self.is_reversed:
            foreground, background = background, foreground or "white"
        tokens = _tokens(text, foreground, background)
        line = self.lines[self.row]
        line += [BLANK] * (self.column - len(line))
        line[self.column : self.column + len(tokens)] = tokens
        self.column += len(tokens)

    def _run_control_character(self, character: str) -> None:
        match character:
            case "\n" | "\v" | "\f":
                self._move(self.row + 1, self.column)
            case "\0":  # Windows prints NUL as a space, and zero-filled boards rely on that.
                self._write(" ")
            case "\r":
                self.column = 0
            case "\b":
                self.column = max(0, self.column - 1)
            case "\t":
                self._move_right(_TAB_WIDTH - self.column % _TAB_WIDTH)

    def _run_sequence(self, name: str, arguments: str) -> None:
        """Carry out a control sequence of ECMA-48, which is named by its final letter."""
        numbers = [int(n[:4]) if n.isdigit() else 0 for n in re.split("[;:]", arguments)]
        count = min(max(1, numbers[0]), COLUMNS)
        line = self.lines[self.row]
        match name:
            case "m":
                self._set_colours(numbers)
            case "A" | "F":
                self._move(self.row - count, self.column if name == "A" else 0)
            case "B" | "E":
                row = min(self.row + count, self._top + ROWS - 1)
                self._move(row, self.column if name == "B" else 0)
            case "C":
                self._move_right(count)
            case "D":
                self.column = max(0, self.column - count)
            case "G":
                self.column = count - 1
            case "d":
                self._move(self._top + min(count, ROWS) - 1, self.column)
            case "H" | "f":
                self._move(self._top + min(count, ROWS) - 1, min([*numbers, 1][1], COLUMNS) - 1)
            case "s":
                self.saved = (self.row, self.column)
            case "u":
                self._move(*self.saved)
            case "P":
                del line[self.column : self.column + count]
            case "@":
                line[self.column : COLUMNS] = ([BLANK] * count + line[self.column :])[:COLUMNS]
            case "X":
                line[self.column : self.column + count] = [BLANK] * count
            case "K" if numbers[0] == 1:
                line[: self.column] = [BLANK] * self.column
            case "K":
                del line[self.column if numbers[0] == 0 else 0 :]
            case "J" if numbers[0] == 0:
                self._erase_below()
            case "J" if numbers[0] == 2:
                self._move(self._top, 0)
                self._erase_below()

    def _move_right(self, count: int) -> None:
        self.column = max(self.column, min(self.column + count, COLUMNS - 1))

    def _move(self, row: int, column: int) -> None:
        row = max(row, self._top)
        if row < self.row:
            # Save the page before it is drawn over. The whole screen then counts as shown again.
            self.overwritten = list(self.page()[-4 * ROWS :])
            self.page_start = self._top
        self.lines += [[] for _ in range(row + 1 - len(self.lines))]
        self.row, self.column = row, max(0, column)

    def _erase_below(self) -> None:
        del self.lines[self.row][self.column :]
        for line in self.lines[self.row + 1 :]:
            line.clear()

    def _set_colours(self, numbers: list[int]) -> None:
        """Apply SGR codes: 30-39 and 90-97 set the foreground, 40-49 and 100-107 the background."""
        rest = iter(numbers)
        for number in rest:
            tens, unit = divmod(number, 10)
            if number == 0:
                self.foreground, self.background, self.is_reversed = "", "", False
            elif number in (7, 27):
                self.is_reversed = number == 7
            elif tens in (3, 4, 9, 10):
                colour = _COLOURS[unit] if unit < len(_COLOURS) else ""
                if unit == 8:  # One of 256 colours, or red, green and blue.
                    parts = [next(rest, 0) for _ in range(1 if next(rest, 5) == 5 else 3)]
                    colour = "#" + "".join(f"{part:02x}" for part in parts)
                elif colour and tens >= 9:
                    colour = f"bright {colour}"
                if tens in (3, 9):
                    self.foreground = colour
                else:
                    self.background = colour


@lru_cache(maxsize=4096)
def _tokens(text: str, foreground: str, background: str) -> Line:
    tokens: list[Token] = []
    background_name = f"on {background}" if background else ""
    for character in text:
        if unicodedata.category(character) in ("Mn", "Me", "Cf"):  # These have zero width.
            continue
        if character.isspace():
            tokens.append(Token(" ", background_name))
        else:
            tokens.append(Token(character, f"{foreground} {background_name}".strip()))
        if unicodedata.east_asian_width(character) in "WF":
            tokens.append(Token(""))
    return tuple(tokens)
