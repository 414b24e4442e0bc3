"""The rules of Classic Connect 4. Columns count from the left and rows from the bottom, from 0."""

COLUMNS = 7
ROWS = 6
LINE = 4
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


class IllegalMoveError(Exception):
    """A move that the rules refuse. The message is the reason."""


class Game:
    """One game, from the empty grid to its result."""

    def __init__(self, first: str) -> None:
        self.columns: list[list[str]] = [[] for _ in range(COLUMNS)]
        self.turn = first
        self.result: str | None = None

    def disc_at(self, column: int, row: int) -> str | None:
        """Whose disc is in a space; None if it is empty or off the grid."""
        if 0 <= column < COLUMNS and 0 <= row < len(self.columns[column]):
            return self.columns[column][row]
        return None

    def legal_columns(self) -> list[int]:
        if self.result is not None:
            return []
        return [column for column, discs in enumerate(self.columns) if len(discs) < ROWS]

    def drop(self, column: int) -> None:
        if self.result is not None:
            raise IllegalMoveError("game_over")
        if not 0 <= column < COLUMNS:
            raise IllegalMoveError("bad_column")
        row = len(self.columns[column])
        if row == ROWS:
            raise IllegalMoveError("column_full")

        self.columns[column].append(self.turn)
        # The line comes first, since the last free space can still win.
        if self._makes_line(column, row):
            self.result = self.turn
        elif not self.legal_columns():
            self.result = "draw"
        self.turn = "yellow" if self.turn == "red" else "red"

    def _makes_line(self, column: int, row: int) -> bool:
        return any(
            1 + self._run(column, row, right, up) + self._run(column, row, -right, -up) >= LINE
            for right, up in DIRECTIONS
        )

    def _run(self, column: int, row: int, right: int, up: int) -> int:
        """Count the mover's discs that follow a space in one direction."""
        length = 0
        while self.disc_at(column + (length + 1) * right, row + (length + 1) * up) == self.turn:
            length += 1
        return length
