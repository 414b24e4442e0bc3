"""A situation is a named kind of step, in which a tester may ask for games to end."""

from collections.abc import Callable, Iterator, Sequence, Set

from msgspec import Struct

from c4reference.edition import SettingPath, Value
from c4reference.events import AnyEvent, ErrorCode, Event
from c4reference.model import Outcome, State
from c4reference.settings import Settings


class Situation(Struct, frozen=True):
    """A step is in a situation if it has all of the events, and passes all of the tests."""

    name: str
    text: str
    events: Set[AnyEvent]
    features: frozenset[str] = frozenset()
    settings: tuple[tuple[SettingPath, Value], ...] = ()
    """Options must give these settings, since their defaults rule the situation out."""
    tests: tuple[Callable[[State], object], ...] = ()
    """Each test gets the state after the step. A string result is added to the description."""

    @property
    def is_illegal(self) -> bool:
        return Event.REFUSED in self.events

    def holds(self, outcome: Outcome) -> bool:
        """Tell whether the step that had this outcome is in the situation."""
        has_events = self.events <= set(outcome.events)
        return has_events and all(test(outcome.state) for test in self.tests)

    def describe(self, state: State) -> str:
        """Say how a game that is in the situation ends, such as which column wins."""
        details = [test(state) for test in self.tests]
        return self.text + "".join(f" ({detail})" for detail in details if isinstance(detail, str))


def all_of(situations: Sequence[Situation]) -> Situation:
    """Return the situation of a step that is in all of these."""
    first, *others = situations
    for other in others:
        first = Situation(
            f"{first.name}+{other.name}",
            f"{first.text}, and {other.text}",
            first.events | other.events,
            first.features | other.features,
            first.settings + other.settings,
            first.tests + other.tests,
        )
    return first


def of_event(name: str, event: Event) -> Situation:
    """Define the situation of any step that has this event."""
    return Situation(name, event.meaning, {event})


def refusal(name: str, text: str, cause: AnyEvent, *features: str) -> Situation:
    """Define a refusal for this cause, of an action that needs these features."""
    return Situation(name, text, {Event.REFUSED, cause}, frozenset(features))


MOVE_AFTER_WIN = refusal("move-after-win", "an action is tried after a win", Event.AFTER_WIN)
FULL_COLUMN = refusal("full-column", "a disc is dropped into a full column", ErrorCode.COLUMN_FULL)
BAD_COLUMN = refusal("bad-column", "a move names a column off the grid", ErrorCode.BAD_COLUMN)
OUT_OF_TURN = refusal("out-of-turn", "the wrong player moves", ErrorCode.NOT_YOUR_TURN, "player")


def endings(settings: Settings, win: Event = Event.LINE, verb: str = "win") -> Iterator[Situation]:
    """Yield the ways in which a game or a round ends. `verb` ends names, as in `vertical-win`."""
    yield of_event("win", win)
    yield Situation("first-player-win", "the player who started wins", {win}, tests=(_starter_won,))
    yield Situation("second-player-win", "the other player wins", {win}, tests=(_starter_lost,))
    for direction in settings.lines.directions.allowed:
        yield of_event(f"{direction}-{verb}", Event(direction))
    if settings.lines.length < max(settings.board.columns, settings.board.rows):
        yield of_event("long-line", Event.LONG_LINE)
    yield of_event("several-lines", Event.SEVERAL_LINES)
    yield of_event("draw", Event.DRAWN)
    if settings.has_rounds:
        yield of_event("match-won", Event.MATCH_WON)


def _starter_won(state: State) -> bool:
    return state.round_result == state.starter


def _starter_lost(state: State) -> bool:
    return state.round_result not in (state.starter, "draw", None)
