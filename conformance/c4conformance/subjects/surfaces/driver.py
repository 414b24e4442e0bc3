"""This module has the base class that the console driver and the page driver share."""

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
    """This is a console game or page under test. A subclass probes it to set `conventions`."""

    conventions: SurfaceConventions

    def __init__(self, program: Program) -> None:
        self.program = program
        self.edition, self.options = program.game()
        self.scope = scope_of(self.edition, self.options)
        self.opening = start(self.edition, **self.options)
        self.size = self.opening.game.layout
        self.probe_games = games.probe_games(self.scope)
        self.preludes: list[tuple[int, ...]] = []
        """A prelude is a short win, played so that "play again" can then start a second game."""

    def checkable_rules(self) -> set[str]:
        rules = set(RULES)
        if not self.preludes:
            rules.remove("protocol.new-game")
        if not self.conventions.announces_wins:  # A silent win on a full grid looks like a draw.
            rules.remove("win.last-disc")
        return rules

    def extra_games(self, scope: Scope) -> list[Script]:
        """Return games that test "play again", each after a prelude, and games with false lines."""
        scripts = []
        if self.preludes:
            by_length = sorted((game.columns for game in self.probe_games), key=len)
            second_games = (by_length[-1], *by_length[:2])
            for prelude, second_game in zip(cycle(self.preludes), second_games):
                scripts.append(games.script_for(scope, prelude, "second games"))
                scripts.append(games.script_for(scope, second_game, "second games"))
        length = self.opening.game.settings.lines.length
        for moves in games.wrap_games(self.size.columns, self.size.rows, length):
            scripts.append(games.script_for(scope, moves, "wraps"))
        return scripts

    def subject_on(self, surface: Surface) -> SurfaceSubject:
        return SurfaceSubject(surface, self.conventions, self.opening)

    def memory(self, is_repeatable: bool) -> Memory:
        return Memory(is_repeatable, set(map(games.as_actions, self.preludes)))


def wrong_size_error(columns: int, rows: int, expected: Layout, seen: str = "") -> UnsettledError:
    cause = f"the board has {columns} columns and {rows} rows"
    hint = f"If that is meant, give --option columns={columns} --option rows={rows}."
    return UnsettledError(f"{cause}, and not {expected.columns} and {expected.rows}", hint, seen)
