"""This module has what both drivers share: loading a program, and playing it in a host."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from c4conformance.subjects.drivers.code.kind import other_driver_hint
from c4conformance.subjects.drivers.code.launching import HostPool
from c4conformance.subjects.drivers.code.positions import GridSize, Position, Verdict
from c4conformance.subjects.drivers.code.survey import Survey
from c4conformance.subjects.drivers.program import Program
from c4conformance.subjects.engines.driver import UnsettledError
from c4conformance.subjects.subject import Observation, Subject
from c4reference.actions import PLAYERS, Action, Drop
from c4reference.errors import InputError
from c4reference.game import start


@contextmanager
def open_survey(program: Program, others: Sequence[str]) -> Iterator[Survey]:
    """Load a program and the `others` files for probing. If a probe raises, stop every host."""
    edition, options = program.game()
    if options["first"] != "red":
        raise InputError("such a program knows no colours", "Its first player is taken for red.")
    if "forfeit" in options.values():
        hint = "Leave the option out. Illegal moves that end the game are then not judged."
        raise InputError("forfeits cannot be checked in such a program", hint)
    game = start(edition, **options).game
    size = GridSize(game.layout.columns, game.layout.rows, game.settings.lines.length)
    pool = HostPool(program, others)
    try:
        host = pool.borrow()
        host.start()
        yield Survey(pool, host, size)
    except BaseException as error:
        pool.close()
        if isinstance(error, UnsettledError):
            error.hint += other_driver_hint(pool.file)
        raise
    pool.give_back(host)


def columns_of(actions: Sequence[Action]) -> tuple[int, ...]:
    return tuple(action.column for action in actions if isinstance(action, Drop))


class HostedSubject(Subject):
    """This subject runs in a host. It sends many moves at once, as each exchange is slow."""

    observation: Observation
    position: Position

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.host = survey.pool.borrow()

    @abstractmethod
    def play_on(self, columns: Sequence[int]) -> Iterator[Observation]:
        """Offer a disc in each of these columns, and yield each new `observation`."""

    def show(self, verdict: Verdict, rows: list[str] | None = None, ok: bool | None = None) -> None:
        """Set `observation` to this verdict and board, in the protocol's format."""
        state = {"result": PLAYERS[verdict] if isinstance(verdict, int) else verdict}
        self.observation = Observation({**state, "board": rows} if rows else state, ok)

    def act(self, action: Action) -> None:
        list(self.play_on(columns_of([action])))

    def observe(self) -> Observation:
        return self.observation

    def play(self, actions: Sequence[Action]) -> Iterator[Observation]:
        self.reset()
        yield self.observation
        yield from self.play_on(columns_of(actions))

    def abort(self) -> None:
        self.host.abort()

    def close(self) -> None:
        self.survey.pool.give_back(self.host)
