"""This module walks the tree of settings, and names each by its path, such as `board.rows`."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from msgspec import NODEFAULT, Struct
from msgspec.inspect import StructType, type_info
from msgspec.structs import fields

from c4reference.edition import Follow, Option, Rule, SettingPath, is_under
from c4reference.settings import Settings


def dotted(path: Iterable[object]) -> str:
    return ".".join(map(str, path))


@cache
def known_settings() -> dict[SettingPath, Any]:
    """Return every setting and group of settings, with its default."""
    settings = type_info(Settings)
    assert isinstance(settings, StructType)
    return dict(_defaults(settings, ()))


def _defaults(group: StructType, above: SettingPath) -> Iterator[tuple[SettingPath, Any]]:
    for field in group.fields:
        yield (*above, field.name), field.default
        if isinstance(field.type, StructType):
            yield from _defaults(field.type, (*above, field.name))


def changed_settings(group: Struct, prefix: str = "") -> Iterator[str]:
    """Yield the dotted names of the settings in a group that do not have their defaults."""
    for field in fields(group):
        value = getattr(group, field.name)
        default = field.default_factory() if callable(field.default_factory) else field.default
        if isinstance(value, Struct):
            yield from changed_settings(value, f"{prefix}{field.name}.")
        elif value != default:
            yield prefix + field.name


def usual_values(rules: Iterable[Rule], options: Mapping[str, Option]) -> dict[SettingPath, Any]:
    """Return what the rules set under the default options, omitting settings left at default."""
    values = {}
    for rule in rules:
        for path, value in rule.sets.items():
            if isinstance(value, Follow):
                value = options[value.option].default
            if value not in (None, [], known_settings().get(path, NODEFAULT)):
                values[path] = value
    return values


def within(
    values: Mapping[SettingPath, Any], groups: Iterable[SettingPath]
) -> dict[SettingPath, Any]:
    """Return the values of the settings that are in any of these groups."""
    found = {}
    for group in groups:
        found.update({path: value for path, value in values.items() if is_under(path, group)})
    return found
