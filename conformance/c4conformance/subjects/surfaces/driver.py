"""This module has the part of a driver that is the same for a terminal and for a page."""

from itertools import cycle

from c4conformance.scope import Scope, Script
from c4conformance.subjects.drivers.program import Program, scope_of
from c4conformance.subjects.engines.driver import UnsettledError
from c4conformance.subjects.subject import Memory
from c4conformance.subjects.surfaces import games
from c4conformance.subjects.surfaces.learning import SurfaceConventions
from c4conformance.subjects.surfaces.reading import SurfaceSubject
from c4conformance.subjects.surfaces.surface import RULES, Surface
from c4reference.game import start
from c4reference.layout import Layout


class SurfaceGame:
    """A SurfaceGame is a game for people under test. A subclass probes it for its conventions."""

    conventions: SurfaceConventions

    def __init__(self, program: Program) -> None:
        self.program = program
        self.edition, self.options = program.game()
        self.scope = scope_of(self.edition, self.options)
        self.opening = start(self.edition, **self.options)
        self.size = self.opening.game.layout
        self.probe_games = games.probe_games(self.scope)
        self.preludes: list[tuple[int, ...]] = []
        """These are the wins after which the game's own offer of another game is taken up."""

    def rules_shown(self) -> set[str]:
        """Return the ids of the rules that this game can be seen to keep."""
        rules = set(RULES)
        if not self.preludes:
            rules.remove("protocol.new-game")
        if not self.conventions.announces_wins:  # Such a win then looks the same as a draw.
            rules.remove("win.last-disc")
        return rules

    def extra_games(self, scope: Scope) -> list[Script]:
        """Return second games, each after its prelude, and games with lines that wrap round."""
        scripts = []
        if self.preludes:
            by_length = sorted((game.columns for game in self.probe_games), key=len)
            for pair in zip(cycle(self.preludes), (by_length[-1], *by_length[:2])):
                scripts += [games.script_for(scope, columns, "second games") for columns in pair]
        length = self.opening.game.settings.lines.length
        for moves in games.wrap_games(self.size.columns, self.size.rows, length):
            scripts.append(games.script_for(scope, moves, "wraps"))
        return scripts

    def subject_on(self, surface: Surface) -> SurfaceSubject:
        return SurfaceSubject(surface, self.conventions, self.opening)

    def memory(self, is_repeatable: bool) -> Memory:
        return Memory(is_repeatable, set(map(games.as_actions, self.preludes)))


def wrong_size(columns: int, rows: int, expected: Layout, seen: str = "") -> UnsettledError:
    """Return the error for a board that is not of the size that was asked for."""
    cause = f"the board has {columns} columns and {rows} rows"
    hint = f"If that is meant, give --option columns={columns} --option rows={rows}."
    return UnsettledError(f"{cause}, and not {expected.columns} and {expected.rows}", hint, seen)
