"""The options of an audit say how to read records, and which rules each game is judged by."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache

from c4conformance.case import Case, find_edition, parse_option
from c4conformance.records.results import own_words
from c4conformance.store.dialect import Dialect, Meaning, Size
from c4conformance.text import listed
from c4reference.actions import PLAYERS, Player
from c4reference.edition import Edition, Options, Value
from c4reference.errors import InputError
from c4reference.game import start
from c4reference.layout import Layout


@dataclass(frozen=True)
class AuditOptions:
    """Audit options hold the user's flags, and work out each record's edition and options."""

    editions: Mapping[str, Edition]
    chosen_editions: tuple[Edition, ...] = ()
    """These editions were given with --edition."""
    custom_editions: tuple[Edition, ...] = ()
    """These editions were given with --spec."""
    fixed: Mapping[str, Value] = field(default_factory=dict)
    dialect: Dialect = field(default_factory=Dialect)
    """This includes what --base, --result, --form and --score say."""
    expects_broken: bool = False
    """A file is judged even if nearly all of its records break a rule."""

    @cached_property
    def words(self) -> dict[str, Meaning]:
        """Return the user's own words for results."""
        return own_words(self.dialect)

    @property
    def bases(self) -> list[int]:
        """List the numbers that the first column may have, the likelier first."""
        return [1, 0] if self.dialect.columns_from is None else [self.dialect.columns_from]

    @cached_property
    def default_case(self) -> Case:
        """Return the empty game for records that name no edition or options."""
        return self.unnamed_case({})

    @cached_property
    def either_start(self) -> list[Case]:
        """Return the default empty game, and then the one that the other player starts."""
        default = self.default_case
        games = [self.started_by(default, player) for player in PLAYERS]
        return [default, *(case for case in games if case.options != default.options)]

    @cached_property
    def grid(self) -> Layout:
        """Return the usual grid, or Classic's if several editions are selected."""
        try:
            return self.layout(self.default_case)
        except InputError:
            return start(self.editions["classic"]).game.layout

    def layout(self, case: Case | None) -> Layout:
        """Return the grid of a record's own rules, or else the usual one."""
        return start(case.edition, **case.options).game.layout if case else self.grid

    def line(self, case: Case | None) -> int:
        """Return the length of a winning line."""
        case = case or self.default_case
        return case.edition.settings(case.options).lines.length

    def started_by(self, case: Case, player: Player) -> Case:
        """Let this player start the game, unless --option or the edition forbids it."""
        for name in case.edition.options_for("turns", "first"):
            if name not in self.fixed and case.edition.options[name].allows(player):
                return case.with_options({name: player})
        return case

    def selects(self, case: Case) -> bool:
        """Tell whether the game matches --edition and --option."""
        if self.chosen_editions and case.edition not in self.chosen_editions:
            return False
        fixed = self.fixed.items()
        return not fixed or all(case.options.get(name, value) == value for name, value in fixed)

    def named_case(self, edition: str, *settings: str) -> Case:
        """Return the empty game of a record that names its edition, and NAME=VALUE options."""
        return _case_with(find_edition(edition.lower(), self.editions), settings)

    def unnamed_case(self, given: Options) -> Case:
        """Return the empty game of a record that names no edition, and gives these options."""
        chosen = self.chosen_editions or self.custom_editions
        if len(chosen) > 1:
            names = listed([edition.name for edition in chosen], "or")
            raise InputError(f"these games could be {names}", "Give --edition once.")
        wanted = {*self.fixed, *given}
        for edition in chosen or self._usual_editions():
            size = _size_options(edition, self.dialect.size)
            if size is not None and wanted <= edition.options.keys():
                return self._empty_case(edition, size, given)
        lacking = listed(sorted(wanted)) or "the dialect's size"
        cause = f"the file names no edition that has {lacking}"
        raise InputError(cause, "Name one with --edition.")

    def sized_case(self, size: Size, defaults: Options) -> Case:
        """Return the empty game of a record that states its size, and has these `defaults`."""
        for edition in (*self.chosen_editions, *self.custom_editions, *self._usual_editions()):
            given = _size_options(edition, size)
            if given is not None and has_drops(edition):
                return self._empty_case(edition, defaults, given)
        cause = f"no edition has {size.columns} columns, {size.rows} rows and a line of {size.line}"
        raise InputError(cause, "Each may be from 1 to 32.")

    def _empty_case(self, edition: Edition, defaults: Options, given: Options) -> Case:
        """Return a game with no moves. `given` overrides --option, which overrides `defaults`."""
        options = {**defaults, **self.fixed}
        options = {name: value for name, value in options.items() if name in edition.options}
        return Case(edition, edition.complete(options | dict(given)), ())

    def _usual_editions(self) -> Iterator[Edition]:
        return map(self.editions.__getitem__, ("classic", "connect-x"))


@cache
def has_drops(edition: Edition) -> bool:
    return edition.settings(edition.defaults).moves.drop


@lru_cache(maxsize=1000)
def _case_with(edition: Edition, settings: tuple[str, ...]) -> Case:
    given = dict(parse_option(setting.lower(), [edition]) for setting in settings)
    return Case(edition, edition.complete(given), ())


def _size_options(edition: Edition, size: Size) -> dict[str, Value] | None:
    """Return the options that give the edition this size, or None if it cannot have it."""
    settings = edition.settings(edition.defaults)
    options: dict[str, Value] = {}
    for path, wanted, default in (
        (("board", "columns"), size.columns, settings.board.columns),
        (("board", "rows"), size.rows, settings.board.rows),
        (("lines", "length"), size.line, settings.lines.length),
    ):
        if wanted is None:
            continue
        names = edition.options_for(*path)
        if names and edition.options[names[0]].allows(wanted):
            options[names[0]] = wanted
        elif wanted != default:
            return None
    return options
