"""How records are to be read, and which rules a game is held to."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias

from msgspec import Struct

from c4conformance.case import Case, find_edition
from c4conformance.records.results import Claim
from c4conformance.text import listed
from c4reference.edition import Edition, Options, Value
from c4reference.errors import InputError

Form: TypeAlias = Literal["games", "actions", "action-blocks"]

_USUAL = ("classic", "connect-x")
_SIZE = (("board", "columns"), ("board", "rows"), ("lines", "length"))


class AuditOptions(Struct, frozen=True, kw_only=True):
    editions: Mapping[str, Edition]
    named: tuple[Edition, ...] = ()
    """Given with --edition."""
    own: tuple[Edition, ...] = ()
    """Given with --spec."""
    pins: Mapping[str, Value] = {}
    base: int | None = None
    form: Form | None = None
    score: bool | None = None
    """Whether the last of a line's numbers is a score. None leaves it to the file."""
    words: Mapping[str, Claim] = {}
    """Spellings of a result, besides the usual ones."""

    def selects(self, case: Case) -> bool:
        if self.named and case.edition not in self.named:
            return False
        return all(case.options.get(name, value) == value for name, value in self.pins.items())

    def empty_case(self, edition: Edition, given: Options) -> Case:
        """What the record says of an option counts before a pin, and a pin before the default."""
        pins = {name: value for name, value in self.pins.items() if name in edition.options}
        return Case(edition, edition.complete(pins | dict(given)), ())

    def unnamed_case(self, given: Options) -> Case:
        """The rules for a game that does not name its edition."""
        chosen = self.named or self.own
        if len(chosen) > 1:
            names = listed([edition.name for edition in chosen], "or")
            raise InputError(f"these games could be {names}", "Give --edition once.")
        wanted = {*self.pins, *given}
        for edition in chosen or self._usual():
            if wanted <= edition.options.keys():
                return self.empty_case(edition, given)
        cause = f"the file names no edition that has {listed(sorted(wanted))}"
        raise InputError(cause, "Name one with --edition.")

    def sized_case(self, size: tuple[int, int, int], habits: Options) -> Case:
        """The rules for these columns, rows and line. A pin counts before a program's `habits`."""
        for edition in (*self.named, *self.own, *self._usual()):
            if (given := _sized(edition, size)) is not None:
                unpinned = edition.options.keys() - self.pins.keys()
                kept = {name: value for name, value in habits.items() if name in unpinned}
                return self.empty_case(edition, kept | given)
        cause = "no edition has {} columns, {} rows and a line of {}".format(*size)
        raise InputError(cause, "Each may be from 1 to 32.")

    def _usual(self) -> Iterable[Edition]:
        return (find_edition(name, self.editions) for name in _USUAL)


def _sized(edition: Edition, size: tuple[int, int, int]) -> dict[str, Value] | None:
    settings = edition.settings(edition.defaults)
    usual = (settings.board.columns, settings.board.rows, settings.lines.length)
    given: dict[str, Value] = {}
    for path, wanted, default in zip(_SIZE, size, usual, strict=True):
        names = edition.options_for(*path)
        if names and edition.options[names[0]].allows(wanted):
            given[names[0]] = wanted
        elif wanted != default:
            return None
    return given if settings.moves.drop else None
