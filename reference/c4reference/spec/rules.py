"""This module reads one rule of an edition file, with its settings and its examples."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import asdict

from c4reference.actions import Action
from c4reference.edition import Document, Example, Follow, Option, Origin, Rule, SettingPath, Source
from c4reference.errors import InputError, suggest
from c4reference.events import EVENTS_BY_WORD, AnyEvent, Event, EventPrefix, NamedEvent
from c4reference.house_rules import HOUSE_RULES
from c4reference.notation import parse_actions
from c4reference.spec.document import EditionFile, ExampleEntry, RuleEntry
from c4reference.spec.setting_paths import dotted, known_settings
from c4reference.spec.strict_yaml import KeyPath, Located

_When: TypeAlias = tuple[frozenset[AnyEvent], ...]


def origin_at(located: Located, path: KeyPath) -> Origin:
    return Origin(located.file, located.line(path))


class RuleReader(Struct, frozen=True):
    """A RuleReader reads one file's rules, given the documents and options that they may name."""

    file: EditionFile
    located: Located
    documents: Mapping[str, Document]
    options: Mapping[str, Option]

    def read(self, number: int, old: Rule | None, others: list[Rule]) -> Rule:
        """Read the file's rule of this number. It replaces `old`; `others` are the rest."""
        entry, path = self.file.rules[number], ("rules", number)
        if any(entry.id == other.id for other in others):
            hint = f"Rename it or, to override an inherited rule, add 'replaces: {entry.id}'."
            raise self.located.error((*path, "id"), f"duplicate rule id {entry.id!r}", hint)

        sets, old_sets = dict(_flatten(entry.sets, ())), old.sets if old else {}
        self._check_settings(sets, others, (*path, "sets"))
        changes = tuple(key for key in sets if not old or old_sets.get(key) != sets[key])
        when, decides, properties = _default_checks(sets, old)
        if entry.when is not None:
            when = self._read_when(entry.when, (*path, "when"))
        source = self._read_source(entry, path)
        examples = self._read_examples(entry.examples, others, (*path, "examples"))
        return Rule(
            id=entry.id,
            title=entry.title or entry.id,
            text=entry.text.strip(),
            section=entry.section or (old.section if old else "turns"),
            standing=entry.standing,
            source=source,
            reason=entry.reason,
            qualifies=_given_or(entry.qualifies, old.qualifies if old else ()),
            unchecked=entry.unchecked,
            sets={**old_sets, **sets},
            when=() if entry.unchecked else when,
            decides=_given_or(entry.decides, decides),
            properties=_given_or(entry.properties, properties),
            examples=examples,
            home=self.file.edition,
            origin=origin_at(self.located, path),
            changes=changes,
            is_held=bool(changes or examples) or self._is_backed_as_before(entry, old),
            presumes=self._read_presumes(entry, old, (*path, "presumes")),
        )

    def _is_backed_as_before(self, entry: RuleEntry, old: Rule | None) -> bool:
        """Tell whether a replacement keeps a backed text, or follows an option of this file."""
        if old is None:
            return False
        if old.is_held and old.text.split() == entry.text.split():
            return True
        return any(name in self.file.options for name in old.options)

    def _check_settings(
        self, sets: dict[SettingPath, Any], others: list[Rule], path: KeyPath
    ) -> None:
        for setting, value in sets.items():
            for other in others:
                if setting in other.sets:
                    cause = f"the rule {other.id} sets {dotted(setting)} already"
                    hint = (
                        f"Add 'replaces: {other.id}' to this rule, so that no stale text survives."
                    )
                    raise self.located.error(path + setting, cause, hint)
            if isinstance(value, Follow):
                self.located.require(path + setting, "option", value.option, self.options)

    def _read_when(self, items: list[str], path: KeyPath) -> _When:
        when = []
        for number, item in enumerate(items):
            words = item.split() or [""]
            for word in words:
                if not word.startswith(tuple(EventPrefix)):
                    self.located.require((*path, number), "event", word, EVENTS_BY_WORD)
            when.append(frozenset(EVENTS_BY_WORD.get(word, NamedEvent(word)) for word in words))
        return tuple(when)

    def _read_presumes(
        self, entry: RuleEntry, old: Rule | None, path: KeyPath
    ) -> tuple[SettingPath, ...]:
        if entry.presumes is None:
            return old.presumes if old else ()
        known = known_settings()
        settings = tuple(tuple(name.split(".")) for name in entry.presumes)
        for item, setting in enumerate(settings):
            # The keys of a mapping, such as the kinds of a supply, may be any names.
            group = setting[:-1]
            is_in_mapping = group in known and not any(other[:-1] == group for other in known)
            if setting not in known and not is_in_mapping:
                name = dotted(setting)
                hint = suggest(name, map(dotted, known))
                raise self.located.error((*path, item), f"there is no setting {name[:80]!r}", hint)
        return settings

    def _read_source(self, entry: RuleEntry, path: KeyPath) -> Source | None:
        if entry.source is None:
            if entry.standing in ("official", "secondary"):
                cause = f"a rule whose standing is {entry.standing} needs a source"
                raise self.located.error(path, cause, "Add 'source', or call it a ruling.")
            return None
        name = entry.source.document
        self.located.require((*path, "source"), "document", name, self.documents)
        return Source(self.documents[name], entry.source.section, entry.source.says)

    def _read_examples(
        self, entries: list[ExampleEntry], others: list[Rule], path: KeyPath
    ) -> tuple[Example, ...]:
        used_ids = {example.id for other in others for example in other.examples}
        examples = []
        for number, entry in enumerate(entries):
            if entry.id in used_ids:
                cause = f"duplicate example id {entry.id!r}"
                raise self.located.error((*path, number), cause, "Rename one.")
            used_ids.add(entry.id)
            examples.append(self._read_example(entry, (*path, number)))
        return tuple(examples)

    def _read_example(self, entry: ExampleEntry, path: KeyPath) -> Example:
        located = self.located
        for name, value in entry.options.items():
            place = (*path, "options", name)
            located.require(place, "option", name, self.options)
            if not self.options[name].allows(value):
                hint = f"Its values are {self.options[name].describe_values()}."
                raise located.error(place, f"{name} cannot be {value!r}", hint)
        expect = {key: value for key, value in asdict(entry.expect).items() if value is not None}
        if not expect:
            raise located.error((*path, "expect"), "the example expects nothing", "Say what holds.")
        try:
            actions, refused = _parse_play(entry.play)
        except InputError as error:
            raise error.at(located.file, located.line((*path, "play"))) from None
        home, origin = self.file.edition, origin_at(located, path)
        return Example(entry.id, entry.text, home, entry.options, actions, refused, expect, origin)


def _flatten(tree: Mapping[str, Any], path: SettingPath) -> Iterator[tuple[SettingPath, Any]]:
    """Yield each setting of a rule's `sets`, with its path."""
    for key, value in tree.items():
        if not isinstance(value, dict) or not value:
            yield (*path, key), value
        elif isinstance(value.get("option"), str):
            yield (*path, key), Follow(value["option"])
        else:
            yield from _flatten(value, (*path, key))


def _default_checks(
    sets: Mapping[SettingPath, Any], old: Rule | None
) -> tuple[_When, tuple[str, ...], tuple[str, ...]]:
    """Return the `when`, `decides` and `properties` of a rule that leaves them out."""
    when, decides, properties = (old.when, old.decides, old.properties) if old else ((), (), ())
    house_rules = [house_rule for house_rule in HOUSE_RULES if house_rule.is_set_by(sets)]
    kinds = [path[1] for path in sets if path[0] == "powers" and len(path) > 1]
    if old or house_rules:
        for house_rule in house_rules:
            when += tuple(frozenset({event}) for event in house_rule.when)
            decides += house_rule.decides
            properties += house_rule.properties
    elif kinds:
        when = tuple(frozenset({EventPrefix.POWER.named(kind)}) for kind in kinds)
        decides = ("board", "removed", "turn", "pending", "ok")
    elif sets:
        when = (frozenset({Event.ACCEPTED}),)
    return _unique(when), _unique(decides), _unique(properties)


def _unique(items: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(dict.fromkeys(items))


def _given_or(given: Iterable[str] | None, default: tuple[str, ...]) -> tuple[str, ...]:
    return default if given is None else tuple(given)


def _parse_play(play: str) -> tuple[tuple[Action, ...], frozenset[int]]:
    """Return an example's actions, and the indices of those that a `!` marks as refused."""
    actions: list[Action] = []
    refused = set()
    *marked_parts, rest = play.split("!")
    for part in marked_parts:
        actions += parse_actions(part)
        refused.add(len(actions) - 1)
    return (*actions, *parse_actions(rest)), frozenset(refused)
