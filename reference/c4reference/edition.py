"""This module holds a loaded edition: its rules, options, examples and common mistakes."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import msgspec
from msgspec import Struct

from c4reference.errors import InputError, suggest
from c4reference.events import AnyEvent
from c4reference.settings import Settings

if TYPE_CHECKING:
    from c4reference.actions import Action

Value: TypeAlias = bool | int | str
Options: TypeAlias = Mapping[str, Value]
SettingPath: TypeAlias = tuple[str, ...]
Standing: TypeAlias = Literal["official", "secondary", "ruling", "convention"]
Section: TypeAlias = Literal["object", "setup", "turns", "winning", "what-if", "programs"]
Stage: TypeAlias = Literal["setup", "turn", "powers", "scoring", "end"]

SECTIONS: dict[Section, str] = {
    "object": "Object",
    "setup": "Set-up",
    "turns": "Turns",
    "winning": "Winning",
    "what-if": "What if…?",
    "programs": "For programs",
}


class Origin(Struct, frozen=True):
    """An origin is the place in an edition file where something is written."""

    file: str
    line: int


class Option(Struct, frozen=True):
    """An option is a choice that an edition leaves to the players, or to an engine."""

    name: str
    text: str
    default: Value
    values: tuple[Value, ...]
    """The default comes first."""
    ruling: str | None
    readings: Mapping[str, str]
    is_later: bool = False
    """This is true if the option was added to a released edition. Its default is the old rule."""

    def allows(self, value: object) -> bool:
        # Compare the types too: True == 1 in Python, but not in the protocol.
        return any(type(value) is type(allowed) and value == allowed for allowed in self.values)

    def describe_values(self) -> str:
        numbers = sorted(value for value in self.values if type(value) is int)
        if len(numbers) > 3 and numbers == list(range(numbers[0], numbers[-1] + 1)):
            return f"{numbers[0]} to {numbers[-1]}"
        return ", ".join(map(spell, self.values))


class Follow(Struct, frozen=True):
    """A Follow is `{option: NAME}`: the setting "follows" that option, and takes its value."""

    option: str


class Document(Struct, frozen=True):
    """A document is something that rules cite, such as a maker's rule sheet."""

    title: str
    url: str | None = None


class Source(Struct, frozen=True):
    """A source is the part of a document on which a rule rests."""

    document: Document
    section: str | None
    says: str | None = None
    """This is what the document itself says, where a ruling goes further."""


class Example(Struct, frozen=True, eq=False):
    """An example is a short game that shows a rule, with what must hold at its end."""

    id: str
    text: str
    home: str
    """This names the edition or base whose file holds the example."""
    options: Options
    """The example depends on these values. It holds under any value of the other options."""
    actions: "tuple[Action, ...]"
    refused: frozenset[int]
    """These are the indices of the actions, other than the last, that must be refused."""
    expect: Mapping[str, Any]
    origin: Origin


class Rule(Struct, frozen=True, eq=False):
    """A rule has a text for players, the settings that it `sets`, and the events it applies to."""

    id: str
    title: str
    text: str
    section: Section
    standing: Standing
    source: Source | None
    reason: str | None
    qualifies: tuple[str, ...]
    """These rules mislead if read without this one. A derived edition may lack some of them."""
    unchecked: str | None
    """This says why no program can check the rule, if none can."""
    sets: Mapping[SettingPath, Any]
    when: tuple[frozenset[AnyEvent], ...]
    """The rule applies to a step that has all the events of any one of these."""
    decides: tuple[str, ...]
    properties: tuple[str, ...]
    examples: tuple[Example, ...]
    home: str
    """This names the edition or base whose file holds the rule."""
    origin: Origin
    changes: tuple[SettingPath, ...] = ()
    """These settings have another value here than in the rule that this one replaces."""
    is_held: bool = True
    """This is true if a setting or an example backs the rule's text."""
    presumes: tuple[SettingPath, ...] = ()
    presumed: Mapping[SettingPath, Any] = {}
    """These are the values of the `presumes` settings in the edition that defines the rule."""

    @property
    def options(self) -> tuple[str, ...]:
        """These are the options that the rule's settings follow."""
        names = (value.option for value in self.sets.values() if isinstance(value, Follow))
        return tuple(dict.fromkeys(names))


class Mistake(Struct, frozen=True):
    """A mistake is a common way to get some rules wrong."""

    id: str
    title: str
    text: str
    rules: tuple[str, ...]
    examples: tuple[str, ...]


class Point(Struct, frozen=True):
    """A point is one item of "How to play", the summary that opens a rulebook."""

    stage: Stage
    rule: str
    words: str | None
    """This is the rule in short, where its own text is too long."""


class Edition(Struct, frozen=True, eq=False):
    """An edition is one complete set of rules, such as those of one product."""

    name: str
    title: str
    summary: str
    provisional: str | None
    bases: tuple[str, ...]
    """These are the editions that it extends, the nearest first."""
    how_to_play: tuple[Point, ...]
    options: Mapping[str, Option]
    rules: Mapping[str, Rule]
    mistakes: Mapping[str, Mistake]
    origin: Origin
    removed: tuple[tuple[Rule, Origin], ...] = ()
    """These are the rules that its own file removes, each with the line that removes it."""

    def __repr__(self) -> str:
        return f"Edition({self.name!r})"

    @property
    def defaults(self) -> dict[str, Value]:
        return {name: option.default for name, option in self.options.items()}

    def complete(self, options: Options) -> dict[str, Value]:
        """Return a value for every option: the one given, or else its default."""
        for name, value in options.items():
            option = self.options.get(name)
            if option is None:
                raise InputError(f"{self.name} has no option {name!r}", suggest(name, self.options))
            if not option.allows(value):
                cause = f"{name} cannot be {value!r} in {self.name}"
                raise InputError(cause, f"Its values are {option.describe_values()}.")
        return self.defaults | dict(options)

    def settings(
        self, options: Options, changes: Mapping[SettingPath, Value | None] | None = None
    ) -> Settings:
        """Return what the rules set, given a value for every option, with any `changes` on top.

        A change to None unsets a setting.
        """
        tree: dict[str, Any] = {}
        for (*groups, name), value in (dict(_setting_values(self)) | dict(changes or {})).items():
            if value is None:
                continue
            branch = tree
            for group in groups:
                branch = branch.setdefault(group, {})
            if value == {}:  # An empty group, such as a tray with default settings, must exist.
                branch.setdefault(name, {})
            else:
                branch[name] = options[value.option] if isinstance(value, Follow) else value
        return msgspec.convert(tree, Settings)

    def owner(self, *path: str) -> Rule | None:
        """Return the rule that gives a setting, or the first setting of a group, its value."""
        return next((rule for rule in self.rules.values() if _sets_any(rule, path)), None)

    def kind_name(self, kind: str) -> str:
        """Return a checker kind's display name: its rule's title, if that has the same words."""
        words, rule = kind.split("_"), self.owner("powers", kind)
        if rule is None:
            return " ".join(words)
        if [word for word in rule.title.lower().split() if word != "a"] == words:
            return rule.title
        return " ".join(words).title()

    def origin_of(self, *path: str) -> Origin:
        """Return where its own file sets a setting or a group, or else where that file begins."""
        for rule in self.rules.values():
            if rule.home == self.name and _sets_any(rule, path):
                return rule.origin
        return self.origin

    def options_for(self, *path: str) -> tuple[str, ...]:
        """Return the options that a setting, or any setting of a group, follows."""
        return _options_for(self, path)

    def following(self, option: str) -> list[SettingPath]:
        """Return the settings that follow an option."""
        return [path for path, value in _setting_values(self) if value == Follow(option)]

    def rules_for(self, events: tuple[AnyEvent, ...]) -> tuple[Rule, ...]:
        """Return the rules whose `when` matches a step with these events."""
        return _rules_for(self, events)


def is_under(path: SettingPath, group: SettingPath) -> bool:
    """Tell whether a setting is in a group of settings, or is that group itself."""
    return path[: len(group)] == group


def _sets_any(rule: Rule, group: SettingPath) -> bool:
    return any(is_under(path, group) for path in rule.sets)


def spell(value: object) -> str:
    """Format a value as it is typed on a command line, such as `true` for True."""
    return str(value).lower() if isinstance(value, bool) else str(value)


@lru_cache(maxsize=256)
def _setting_values(edition: Edition) -> tuple[tuple[SettingPath, Any], ...]:
    """Return every setting that a rule gives a value, with that value."""
    values = []
    for rule in edition.rules.values():
        values += [(path, value) for path, value in rule.sets.items() if value is not None]
    return tuple(values)


@lru_cache(maxsize=1024)
def _options_for(edition: Edition, path: SettingPath) -> tuple[str, ...]:
    values = (value for key, value in _setting_values(edition) if is_under(key, path))
    return tuple(dict.fromkeys(value.option for value in values if isinstance(value, Follow)))


@lru_cache(maxsize=8192)
def _rules_for(edition: Edition, events: tuple[AnyEvent, ...]) -> tuple[Rule, ...]:
    has_happened = frozenset(events).issuperset
    return tuple(rule for rule in edition.rules.values() if any(map(has_happened, rule.when)))
