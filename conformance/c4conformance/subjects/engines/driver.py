"""This module has what a check must know of a driver, and the error that a driver gives up with."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from c4conformance.case import Case, Level
from c4conformance.scope import Scope, Script
from c4conformance.search.plan import Plan, Profile
from c4conformance.store.dialect import Dialect
from c4reference.errors import InputError


class DriverTraits(Struct, frozen=True, kw_only=True):
    """A driver speaks the protocol for a program that does not. This is what it tells a check."""

    kind: str
    """This is the kind of program, as `--as` names it."""
    rules: frozenset[str]
    """These are the ids of the rules that are the program's own work. No other is judged."""
    untested_reason: str
    """This is the reason that the other rules are not tested."""
    conventions: tuple[str, ...] = ()
    """These are sentences on what the probes settled and what they could not tell."""
    dialect: Dialect = Dialect()
    """This holds the same conventions, as a dialect that can be saved."""
    limits: tuple[str, ...] = ()
    """These sentences say what this program could not be asked, though others of its kind can."""
    level: Level = "guard"
    """This is `play` if the program never sees an illegal action."""
    hints: Callable[[Case], Iterable[str]] = lambda case: ()
    """This gives sentences on how to see a failing game in the program itself."""
    call: Callable[[Case], str | None] = lambda case: None
    """This gives what the program was given at a game's last step, to be copied."""
    code: Callable[[Case], str | None] = lambda case: None
    """This gives a few lines in the program's own language that reproduce a failing game."""
    confirm: Callable[[Sequence[Case]], None] | None = None
    """This plays a failing game, after its prelude, with no short cuts. It raises UnsettledError if
    the game does not fail in the same way, and the failure is then not reported."""
    screenshot: Callable[[Case], bytes | None] = lambda case: None
    """This gives a PNG of the program at the end of a failing game. It is called after the run."""
    warnings: Callable[[], Iterable[str]] = lambda: ()
    """This gives sentences about flaws that break no rule. It is called after the run."""
    plan: Callable[[Scope, Profile, int], Plan] = Plan
    """This gives the games of a check, given its seed."""
    controls: Callable[[Scope], Iterable[Script]] | None = None
    """This gives a diagnosis its control games, if a quick check's are too many."""
    allows_experiments: bool = True
    """This is true if a diagnosis may experiment. If not, a bug is only shrunk, then blamed."""
    request_cost: int = 1
    """One request is worth this many of an ordinary engine's, in the budget for shrinking."""
    experiment_steps: int | None = None
    """One series of experiments takes at most this many steps, if every game is costly."""
    replays: int = 3
    """A failing game is played this often on a fresh start, to see that it always fails."""


class UnsettledError(InputError):
    """Probes could not tell how to read a program."""

    screenshot: bytes | None = None
    """This is a PNG of the program as the probes left it."""

    def __init__(self, cause: str, hint: str, seen: str = "", dialect: str = "") -> None:
        """`seen` quotes what the program was given and said. `dialect` is one to complete."""
        super().__init__(cause, hint)
        self.seen = seen
        self.dialect = dialect

    def rewrite(self, change: Callable[[str], str]) -> None:
        """Apply a change to all the text that quotes the program."""
        self.cause, self.hint, self.seen = change(self.cause), change(self.hint), change(self.seen)
