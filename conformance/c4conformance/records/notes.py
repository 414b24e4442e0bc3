"""What a reader has to say of a file besides its games."""

from collections import Counter
from collections.abc import Callable

from c4conformance.text import counted

_MOST = 50


class Notes:
    """Whatever was assumed or left unchecked is said, once, so that a pass hides nothing."""

    def __init__(self, on_reading: Callable[[int], None] = lambda games: None) -> None:
        self.form = ""
        """What the file was read as."""
        self.games = 0
        """How many it holds, if a first reading has counted them."""
        self._on_reading = on_reading
        self._counts: Counter[str] = Counter()
        self._firsts: dict[str, int] = {}

    def count_games(self, games: int) -> None:
        self.games = games
        if games % 64 == 0:
            self._on_reading(games)

    def add(self, remark: str, line: int) -> None:
        if len(self._counts) == _MOST and remark not in self._counts:
            return
        self._counts[remark] += 1
        self._firsts.setdefault(remark, line)

    def remarks(self) -> tuple[str, ...]:
        return tuple(
            f"{remark} (line {self._firsts[remark]:,}"
            + (f", and {counted(count - 1, 'time')} more)." if count > 1 else ").")
            for remark, count in self._counts.items()
        )
