"""This module counts the move sequences of a given length, which chess programmers call perft."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from hashlib import blake2b

from msgspec.structs import replace

from c4reference.actions import Action
from c4reference.errors import InputError
from c4reference.game import apply, perform
from c4reference.legal import legal_actions
from c4reference.model import Game, State
from c4reference.notation import write_action
from c4reference.spec.setting_paths import changed_settings

MAX_DEPTH = 200
"""The count recurses: each move takes two frames of Python's stack, which holds about 1,000."""
_MAX_REMEMBERED = 500_000
"""The cache holds this many positions, of about 130 bytes each: enough for Classic to depth 9."""
_ORDER_IRRELEVANT = re.compile(
    r"board\.(columns|rows|setup)|lines\.(length|both|directions\.\w+)|supply|turns\.first"
    r"|moves\.(drop|pop|popped|place|flips|swap)|draws\.(full_board|repetition)"
    r"|rounds\.(target|best_of|drawn|ends)|features\.\w+|faults\.\w+"
)
"""This matches the settings, such as `board.rows`, that ignore the order of the earlier moves.

If any other setting is changed, the cache key keeps the whole history: slower, but still correct.
"""


def position_after(state: State, actions: Iterable[Action]) -> State:
    """Play the actions, and raise an InputError at the first illegal one."""
    for number, action in enumerate(actions, 1):
        outcome = apply(state, action)
        if not outcome.ok:
            cause = f"move {number} ({write_action(action)}) is illegal"
            raise InputError(f"{cause}: {outcome.errors[0].meaning}", "Count from a legal game.")
        state = outcome.state
    return state


class Perft:
    """A Perft counts depth first, and caches by position, since many move orders reach each."""

    def __init__(self, progress: Callable[[str, int, int], None] = lambda *state: None) -> None:
        self._progress = progress
        self._status = "counting"
        self._visited = 0
        self._cache_size = 0
        self._counts_by_depth: defaultdict[int, dict[bytes, int]] = defaultdict(dict)

    def by_first_move(self, state: State, depth: int) -> Iterator[tuple[Action, int]]:
        """Yield each legal move with the number of sequences that it begins. `depth` is >= 1."""
        moves = legal_actions(state)
        for number, move in enumerate(moves, 1):
            self._status = f"first move {number} of {len(moves)}"
            yield move, self.count(perform(state, move).state, depth - 1)

    def count(self, state: State, depth: int) -> int:
        """Count the sequences of exactly `depth` legal moves. A game that ends sooner adds none."""
        if depth == 0:
            return 1
        key, known = _cache_key(state), self._counts_by_depth[depth]
        if key in known:
            return known[key]
        moves = legal_actions(state)
        if depth == 1:
            total = len(moves)
        else:
            total = sum(self.count(perform(state, move).state, depth - 1) for move in moves)
        self._evict_if_full()
        known[key] = total
        self._visited += 1
        self._progress(self._status, self._visited, 0)
        return total

    def _evict_if_full(self) -> None:
        """Count one new entry and, if the cache is full, drop its largest table."""
        self._cache_size += 1
        if self._cache_size > _MAX_REMEMBERED:
            largest = max(self._counts_by_depth.values(), key=len)
            self._cache_size -= len(largest)
            largest.clear()  # It is cheap to count again.


def _cache_key(state: State) -> bytes:
    """Return a digest of the state, without whatever in its history cannot matter."""
    if _is_order_irrelevant(state.game):  # Then the board is a grid, and `control` has all of it.
        settings = state.game.settings
        can_repeat = settings.moves.pop and settings.draws.repetition != "play_on"
        history = tuple(sorted(state.history)) if can_repeat else ()
        state = replace(state, stacks=(), history=history)
    return blake2b(repr(state).encode(), digest_size=16).digest()


@lru_cache(maxsize=8)
def _is_order_irrelevant(game: Game) -> bool:
    return all(_ORDER_IRRELEVANT.fullmatch(name) for name in changed_settings(game.settings))
