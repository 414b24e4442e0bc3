"""`CheckOptions` say how a check is to be run. They mirror the flags of `c4spec check`."""

from collections.abc import Mapping

from msgspec import Struct

from c4conformance.case import Level
from c4conformance.search.plan import Profile
from c4conformance.store.known import Known
from c4conformance.subjects.engines.session import Timeouts
from c4reference.edition import Value


class CheckOptions(Struct, frozen=True, kw_only=True):
    """CheckOptions has a field for each flag that changes what is played or how it is judged."""

    editions: tuple[str, ...] = ()  # If none is named, all that the engine declares are checked.
    level: Level = "guard"
    profile: Profile = "standard"
    seed: int = 0
    pins: Mapping[str, Value] = {}
    rules: tuple[str, ...] = ()
    waived: tuple[str, ...] = ()
    known: tuple[Known, ...] = ()
    shard: tuple[int, int] = (1, 1)
    jobs: int = 1
    timeout: float = 10
    start_timeout: float | None = None
    time_limit: float | None = None
    lockstep: bool = False
    fail_fast: bool = False
    confirm: bool = True  # Whether failures are replayed and shrunk.
    manual_url: str = ""

    @property
    def timeouts(self) -> Timeouts:
        # Starting may take a compiler or a virtual machine.
        return Timeouts(self.timeout, self.start_timeout or max(20, 6 * self.timeout))
