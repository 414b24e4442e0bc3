"""This module has what a check must know of a driver, and the error for a failed probe."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from c4conformance.case import Case, Level
from c4conformance.scope import Scope, Script
from c4conformance.search.plan import Plan, Profile
from c4conformance.store.dialect import Dialect
from c4reference.errors import InputError


class DriverTraits(Struct, frozen=True, kw_only=True):
    """These traits tell a check how to test and report on a program that a driver plays."""

    kind: str
    """This is the kind of program, as `--as` names it."""
    rules: frozenset[str]
    """These are the ids of the rules that the program is responsible for. No other is judged."""
    untested_reason: str
    """This is the report's reason for not testing the rules outside `rules`."""
    conventions: tuple[str, ...] = ()
    """These sentences say what the probes learnt about the program, and what they could not."""
    dialect: Dialect = Dialect()
    """This holds the same conventions, as a dialect that can be saved."""
    limits: tuple[str, ...] = ()
    """These sentences say what could not be tested here, though it can in others of this kind."""
    level: Level = "guard"
    """This is `play` if the program never sees an illegal action."""
    hints: Callable[[Case], Iterable[str]] = lambda case: ()
    """This returns sentences on how to reproduce a failing game by hand."""
    call: Callable[[Case], str | None] = lambda case: None
    """This returns the program's input at a game's last step, for the user to copy."""
    code: Callable[[Case], str | None] = lambda case: None
    """This returns a few lines in the program's own language that reproduce a failing game."""
    confirm: Callable[[Sequence[Case]], None] | None = None
    """This replays a failing game with no short cuts, after any earlier games that it needs. If
    the game does not fail in the same way, it raises UnsettledError and no failure is reported."""
    screenshot: Callable[[Case], bytes | None] = lambda case: None
    """This returns a PNG of the program at a failing game's end. It is called after the run."""
    warnings: Callable[[], Iterable[str]] = lambda: ()
    """This returns sentences about flaws that break no rule. It is called after the run."""
    plan: Callable[[Scope, Profile, int], Plan] = Plan
    """This returns the games of a check, given its scope, profile and seed."""
    controls: Callable[[Scope], Iterable[Script]] | None = None
    """This returns fewer control games (the baseline of a diagnosis) than a quick check has."""
    allows_experiments: bool = True
    """If this is false, a failing game is shrunk and given a rule without trying variations."""
    request_cost: int = 1
    """Each request counts as this many against the request budget for shrinking."""
    experiment_steps: int | None = None
    """This limits the steps in one series of experiments, for a program whose games are slow."""
    replays: int = 3
    """A failing game is replayed this many times on a fresh start, to see that it always fails."""


class UnsettledError(InputError):
    """Probes could not tell how to read a program."""

    screenshot: bytes | None = None
    """This is a PNG of the program as the probes left it."""

    def __init__(self, cause: str, hint: str, seen: str = "", dialect: str = "") -> None:
        """`seen` quotes the program's input and output. `dialect` is a template to fill in."""
        super().__init__(cause, hint)
        self.seen = seen
        self.dialect = dialect

    def rewrite(self, change: Callable[[str], str]) -> None:
        """Apply a change to all the text that quotes the program."""
        self.cause, self.hint, self.seen = change(self.cause), change(self.hint), change(self.seen)
