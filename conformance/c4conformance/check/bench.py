"""Trying single cases on the engine, apart from the main run."""

import time
from collections.abc import Iterable, Sequence

from c4conformance.case import Case, play
from c4conformance.check.finding import Finding, examine
from c4conformance.check.player import Played, Player
from c4conformance.engines.session import Launcher
from c4conformance.scope import Scope, Script, fit


class Budget:
    """An allowance of requests and of time, whichever runs out first."""

    def __init__(self, requests: int, seconds: float) -> None:
        self.requests = requests
        self.seconds = seconds
        self.deadline = time.monotonic() + seconds

    def part(self, part: float) -> "Budget":
        """An allowance of its own, for this part of the time that is left."""
        return Budget(self.requests, (self.deadline - time.monotonic()) * part)

    def extend(self) -> None:
        self.deadline = time.monotonic() + self.seconds

    @property
    def is_spent(self) -> bool:
        return self.requests <= 0 or time.monotonic() >= self.deadline


def script_of(case: Case) -> Script:
    return Script(case, play(case))


def finding_of(played: Played) -> Finding | None:
    return examine(played, played.divergence) if played.divergence else None


class Bench:
    def __init__(self, launcher: Launcher, lockstep: bool, scopes: Iterable[Scope]) -> None:
        self.scopes = {scope.edition.name: scope for scope in scopes}
        self.launcher = launcher
        self.lockstep = lockstep
        self.player = Player(launcher, lockstep)

    def afresh(
        self, case: Case, prelude: Sequence[Case] = (), lockstep: bool = False
    ) -> Finding | None:
        """Play the case in a new process, after nothing but the prelude."""
        self.player.close()
        self.player = Player(self.launcher, self.lockstep or lockstep, retry=False)
        *_, last = self.player.play(map(script_of, (*prelude, case)))
        return finding_of(last)

    def again(self, scripts: Sequence[Script]) -> list[Finding | None]:
        """Play the scripts in whatever process is running."""
        return [finding_of(played) for played in self.player.play(scripts)]

    def fitted(self, case: Case) -> Case:
        return fit(self.scopes[case.edition.name], case).case

    def close(self) -> None:
        self.player.close()
