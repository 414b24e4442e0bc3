"""A `Difference` is a step of a game, and the way in which the reply to it breaks the rules."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any

from msgspec import Struct

from c4conformance.case import Case, size_of
from c4conformance.scope import Script
from c4reference.edition import Edition, Rule
from c4reference.events import AnyEvent, Event
from c4reference.model import Outcome, State
from c4reference.protocol.fields import BOARD, FIELDS, RESULT, Aspect


class Symptom(StrEnum):
    """A symptom is a kind of difference. Known-failure lists store these words for good."""

    CRASH = "crash"
    HANG = "hang"
    MALFORMED = "malformed"
    MALFORMED_FIELD = "malformed-FIELD"
    REFUSED_LEGAL = "refused-legal"
    ACCEPTED_ILLEGAL = "accepted-illegal"
    WRONG_ERROR = "wrong-error"
    ILLEGAL_SUGGESTION = "illegal-suggestion"
    WRONG_BOARD = "wrong-board"
    MISSED_WIN = "missed-win"
    FALSE_WIN = "false-win"
    WRONG_WINNER = "wrong-winner"
    MISSED_DRAW = "missed-draw"
    FALSE_DRAW = "false-draw"
    WRONG_FIELD = "wrong-FIELD"
    CONTRADICTORY = "contradictory-FIELD"


ENDING_SYMPTOMS = (
    Symptom.MISSED_WIN,
    Symptom.FALSE_WIN,
    Symptom.WRONG_WINNER,
    Symptom.MISSED_DRAW,
    Symptom.FALSE_DRAW,
)

_ASPECTS: dict[Symptom, str] = {
    Symptom.REFUSED_LEGAL: Aspect.OK,
    Symptom.ACCEPTED_ILLEGAL: Aspect.OK,
    Symptom.WRONG_ERROR: Aspect.ERROR,
    Symptom.ILLEGAL_SUGGESTION: Aspect.MOVE,
    Symptom.CONTRADICTORY: Aspect.CONTRADICTIONS,
    Symptom.WRONG_BOARD: BOARD.name,
    Symptom.MISSED_WIN: Aspect.WIN,
    Symptom.FALSE_WIN: Aspect.WIN,
    Symptom.WRONG_WINNER: RESULT.name,
    Symptom.MISSED_DRAW: Aspect.DRAW,
    Symptom.FALSE_DRAW: Aspect.DRAW,
}


class CaseStep(Struct, frozen=True):
    """A CaseStep is a case's last step, as the reference plays it. It omits the trace, for size."""

    case: Case
    before: State
    outcome: Outcome
    previous: tuple[AnyEvent, ...]  # The events of the last accepted step before it.
    earlier: frozenset[AnyEvent]  # The events of all the steps before it.

    @property
    def events(self) -> tuple[AnyEvent, ...]:
        return self.outcome.events

    @property
    def has_illegal_action(self) -> bool:
        return not self.outcome.ok or Event.REFUSED in self.earlier

    @property
    def size(self) -> tuple[bool, int, int]:
        """Rank the game by how easy it is to read: legal play first, and then by length."""
        return self.has_illegal_action, *size_of(self.case)


def step_of(script: Script, number: int) -> CaseStep:
    """Return one step of a script. Step 0 is the start, and step 1 the first action."""
    cut = script.until(number)
    events = [outcome.events for outcome in cut.trace[:-1]]
    previous = next((step for step in reversed(events) if Event.REFUSED not in step), ())
    return CaseStep(cut.case, cut.before, cut.outcome, previous, frozenset().union(*events))


class Difference(Struct, frozen=True, eq=False):
    """A difference says what was wrong with one reply. It blames no rule."""

    step: CaseStep
    symptom: Symptom
    message: str
    field: str | None = None
    expected: Any = None
    actual: Any = None
    hint: str | None = None
    fields: tuple[str, ...] = ()  # The fields of the state that are judged.
    reply: dict[str, Any] | None = None  # The decoded reply, if it could be read.
    request: bytes = b""
    line: bytes | None = None  # The reply as it came.
    log: str = ""
    history: Sequence[Case] = ()  # The cases that the same engine process was sent.
    played_before: int = 0  # How many of those came before this one.

    @property
    def case(self) -> Case:
        return self.step.case

    @property
    def edition(self) -> Edition:
        return self.step.case.edition

    @property
    def events(self) -> tuple[AnyEvent, ...]:
        return self.step.outcome.events

    @property
    def rules(self) -> tuple[Rule, ...]:
        return self.edition.rules_for(self.events)

    @property
    def symptom_id(self) -> str:
        """Name the symptom as reports do, such as `missed-win` or `wrong-winning-spaces`."""
        field = self.field or ""
        if self.symptom is Symptom.WRONG_FIELD:
            field = field.replace("_", "-")
        return self.symptom.replace("FIELD", field)

    @property
    def kind(self) -> tuple[str, tuple[AnyEvent, ...]]:
        return self.symptom_id, self.events

    def rank(self) -> tuple[object, ...]:
        """Sort short games first, but wrong error codes last: they are often side effects."""
        return self.symptom is Symptom.WRONG_ERROR, self.step.size

    @property
    def aspect(self) -> str:
        """Return the aspect of the reply that is wrong, as a rule's `decides` names it."""
        if self.symptom is Symptom.WRONG_FIELD and self.field:
            return FIELDS[self.field].decided_as or self.field
        return _ASPECTS.get(self.symptom, Aspect.FORM)

    @property
    def is_legal(self) -> bool:
        return self.step.outcome.ok

    @property
    def omits_ok(self) -> bool:
        return self.reply is not None and "ok" not in self.reply

    @property
    def is_breakdown(self) -> bool:
        """Say whether this is a crash, hang or malformed reply, which forces a restart."""
        return self.symptom in (Symptom.CRASH, Symptom.HANG, Symptom.MALFORMED)

    @property
    def is_contradiction(self) -> bool:
        """Say whether only an extra, such as a reward or a mask, was wrong, so play went on."""
        return self.symptom is Symptom.CONTRADICTORY
