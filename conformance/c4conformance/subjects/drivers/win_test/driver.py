"""This is the driver for `--as win-test`. It drops the discs, and the function says who has won."""

from collections.abc import Iterator, Sequence
from itertools import product

from c4conformance.case import Case, play
from c4conformance.store.dialect import Role
from c4conformance.subjects.drivers.code.answers import WIN_RULES
from c4conformance.subjects.drivers.code.host import Result
from c4conformance.subjects.drivers.code.kind import naming_other_ways
from c4conformance.subjects.drivers.code.launching import Launcher
from c4conformance.subjects.drivers.code.positions import Position, game_of
from c4conformance.subjects.drivers.code.survey import Survey, size_of
from c4conformance.subjects.drivers.program import Program, greeting
from c4conformance.subjects.drivers.win_test.conventions import (
    SettledWinTest,
    dialect_of,
    sentences,
)
from c4conformance.subjects.drivers.win_test.probing import WinTestProbe
from c4conformance.subjects.engines.connection import Target
from c4conformance.subjects.engines.driver import Driver
from c4conformance.subjects.engines.hello import Omission
from c4conformance.subjects.subject import Observation, Subject
from c4reference.actions import PLAYERS, Action, Drop
from c4reference.events import Event

RULES = WIN_RULES


class WinTestSubject(Subject):
    """This subject plays round a win test. No position depends on an answer, so all go at once."""

    def __init__(
        self, launcher: Launcher, settled: SettledWinTest, flags: dict[Position, bool]
    ) -> None:
        """`flags` gets each position where the test errs only with its flag off."""
        self.launcher = launcher
        self.host = launcher.borrow()
        self.settled = settled
        self.flags = flags

    def reset(self) -> None:
        list(self.play(()))

    def act(self, action: Action) -> None:
        list(self._play_on([action], afresh=False))

    def observe(self) -> Observation:
        return self.observation

    def play(self, actions: Sequence[Action]) -> Iterator[Observation]:
        self.position = Position.empty(self.settled.test.survey.size)
        self.observation = Observation({"result": None})
        yield self.observation
        yield from self._play_on(actions, afresh=True)

    def abort(self) -> None:
        self.host.abort()

    def close(self) -> None:
        self.launcher.give_back(self.host)

    def _play_on(self, actions: Sequence[Action], afresh: bool) -> Iterator[Observation]:
        positions, groups = [], []
        for action in actions:
            assert isinstance(action, Drop)
            self.position = position = self.position.after(action.column)
            positions.append(position)
            reading, test = self.settled.reading, self.settled.test
            groups.append(
                [reading.block(test, position, *asked) for asked in self._questions(position)]
            )
        for position, results in zip(positions, self.host.run(groups, afresh=afresh), strict=True):
            self.observation = Observation({"result": self._result(position, results)})
            yield self.observation

    def _questions(self, position: Position) -> list[tuple[int, bool]]:
        """Return the player and the value of the flag for each call."""
        players = [position.mover]
        if position.has_won and self.settled.asks_of_loser:
            players.append(1 - position.mover)
        flags = (True, False) if Role.FLAG in self.settled.reading.roles else (True,)
        return list(product(players, flags))

    def _result(self, position: Position, results: list[Result]) -> str | None:
        """Return the first wrong answer as a result, or else the right one."""
        signal = self.settled.signal
        winner = position.mover if position.has_won else None
        for (player, flag), result in zip(self._questions(position), results, strict=True):
            verdict = signal.verdict(position, result, player)
            named = verdict if isinstance(verdict, int) else None
            is_wrong = named != (winner if player == position.mover else None)
            if not flag and (is_wrong or result.raised):
                self.flags[position] = flag
            if signal.is_crash(position, result):
                raise result.error("the win test")
            if is_wrong:
                winner = named
                break
        if winner is None:
            return "draw" if position.is_full else None
        return PLAYERS[winner]


def drive(program: Program) -> Target:
    """Probe a win test, and return its target. Raises InputError if it cannot be read."""
    edition, options = program.game()
    size = size_of(edition, options)
    launcher = Launcher(program, program.dialect.win_test.others or program.dialect.object.others)
    with naming_other_ways(launcher.location), launcher.probing() as host:
        probe = WinTestProbe(Survey(launcher, host, size), program.dialect)
        settled = probe.settle()
    flags: dict[Position, bool] = {}

    def call(case: Case) -> str | None:
        game = game_of(size, (action.column for action in case.actions if isinstance(action, Drop)))
        return (
            settled.reading.written(settled.test, game[-1], flags.get(game[-1], True))
            if game
            else None
        )

    def hints(case: Case) -> Iterator[str]:
        if settled.is_up_assumed and {Event.RISING, Event.FALLING} & set(play(case)[-1].events):
            yield (
                "Nothing shows which way up the grid is. If it is the other way up, "
                "exchange rising and falling here, or give board.order in a dialect."
            )

    driver = Driver(
        kind=program.kind,
        rules=RULES - {"win.last-disc"} if settled.signal.means_over else RULES,
        not_its_work="not a win test's work",
        conventions=tuple(sentences(settled)),
        dialect=dialect_of(settled, probe.candidates),
        level="play",
        hints=hints,
        call=call,
    )
    hello = greeting(str(launcher.location), edition, options, omits=Omission)
    return program.target(
        lambda: WinTestSubject(launcher, settled, flags), hello, driver, clean_up=launcher.close
    )
