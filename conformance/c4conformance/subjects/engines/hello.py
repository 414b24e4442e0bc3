"""This module reads an engine's reply to hello, which says what it can play."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import Any

import msgspec

from c4conformance.subjects.engines.connection import EngineError
from c4conformance.text import printable, shown
from c4reference.edition import Edition, Value
from c4reference.errors import closest
from c4reference.protocol.messages import PROTOCOL_VERSION, Greeting, Hello
from c4reference.settings import Features

HELLO = msgspec.json.encode(Hello(id=1))


class Omission(StrEnum):
    """An omission is a field that an engine declares it leaves out of its replies."""

    BOARD = "board"
    OK = "ok"


def omissions(greeting: Greeting) -> frozenset[Omission]:
    return frozenset(field for field in Omission if field in (greeting.omits or ()))


def whole_numbers(value: Any) -> Any:
    """Turn each 3.0 into 3, since JSON has one kind of number and some libraries write it so."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, list):
        return [whole_numbers(item) for item in value]
    if isinstance(value, dict):
        return {key: whole_numbers(item) for key, item in value.items()}
    return value


def read_greeting(line: bytes) -> Greeting:
    """Read the reply to hello. Raises EngineError if it is malformed."""
    hint = 'Reply as in {"id":1,"protocol":1,"name":"mine","editions":{"classic":{}}}.'
    reply = None
    try:
        reply = whole_numbers(msgspec.json.decode(line))
        greeting = msgspec.convert(reply, Greeting)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        cause = f"the reply to hello is out of form: {printable(str(error))}"
        if line.count(b"{") > line.count(b"}"):
            hint = "Write the whole reply on one line, without indentation."
        elif _has_non_list_option(reply):
            hint = 'Give each option a list of values, as in "classic":{"first":["red"]}.'
        raise EngineError("malformed", cause, hint, line) from None
    if greeting.id != 1:
        raise EngineError("malformed", "the reply to hello does not echo its id", hint, line)
    if greeting.protocol != PROTOCOL_VERSION:
        cause = f"the engine speaks protocol {shown(greeting.protocol)}, not {PROTOCOL_VERSION}"
        raise EngineError("malformed", cause, hint, line)
    return greeting


def _has_non_list_option(reply: Any) -> bool:
    """Say whether an option is given one value, in place of a list of them."""
    match reply:
        case {"editions": dict(editions)}:
            for options in editions.values():
                values = options.values() if isinstance(options, dict) else ()
                if not all(isinstance(value, list) for value in values):
                    return True
    return False


def declared_values(greeting: Greeting, edition: Edition) -> dict[str, tuple[Value, ...]]:
    """Return the values of each option that the engine plays, in the edition's order."""
    playable = {}
    for name, option in edition.options.items():
        values = greeting.editions[edition.name].get(name, [option.default])
        # The types are compared too, so that True is not taken for 1.
        given = {(type(value), value) for value in values if isinstance(value, int | str)}
        playable[name] = tuple(value for value in option.values if (type(value), value) in given)
    return playable


def unknown_names(greeting: Greeting, editions: Mapping[str, Edition]) -> Iterator[str]:
    """Yield a warning for each unknown name or value in the greeting. Long lists are truncated."""
    for feature in (greeting.features or [])[:20]:
        if feature not in Features.__struct_fields__:
            yield _unknown_name_warning("feature", feature, list(Features.__struct_fields__))
    for omitted in (greeting.omits or [])[:20]:
        if omitted not in list(Omission):
            yield f"The engine omits {shown(omitted, 60)}, but only board and ok can be omitted."
    for name, options in list(greeting.editions.items())[:40]:
        if name not in editions:
            yield _unknown_name_warning("edition", name, list(editions))
            continue
        for key, values in list(options.items())[:40]:
            option = editions[name].options.get(key)
            if option is None:
                yield _unknown_name_warning(f"{name} option", key, list(editions[name].options))
                continue
            unknown = [value for value in values[:2000] if not option.allows(value)]
            if unknown:
                yield (
                    f"The engine declares {key}: {shown(unknown, 60)} for {name}, "
                    f"which is left out. The values are {option.describe_values()}."
                )


def _unknown_name_warning(category: str, name: str, known: list[str]) -> str:
    match = closest(name, known)
    hint = f" Did you mean {match!r}?" if match else ""
    return f"The engine declares the {category} {shown(name, 60)}, which is unknown.{hint}"
