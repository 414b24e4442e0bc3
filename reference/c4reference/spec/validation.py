"""This module checks data against a published schema, and says in plain words what is wrong."""

import json
from collections.abc import Container, Iterator
from functools import cache
from itertools import islice
from operator import itemgetter
from typing import Any

from jsonschema import Draft202012Validator, ValidationError

from c4reference.errors import closest, suggest
from c4reference.spec.location import SCHEMAS
from c4reference.spec.strict_yaml import KeyPath, Located

_MAX_ERRORS = 20
_TYPES = {
    "array": "a list",
    "boolean": "true or false",
    "integer": "a whole number",
    "null": "null",
    "object": "a mapping",
    "string": "text",
}


@cache
def load_schema(name: str) -> dict[str, Any]:
    schema: dict[str, Any] = json.loads((SCHEMAS / f"{name}.json").read_text(encoding="utf-8"))
    return schema


def validate(located: Located, schema: str) -> None:
    """Raise an InputError for the file's first violation of the named schema."""
    errors = Draft202012Validator(load_schema(schema)).iter_errors(located.data)
    found = []
    for error in islice(errors, _MAX_ERRORS):
        path, cause, hint = explain(error)
        # A misspelt key also makes a required one go missing, and the misspelling is the cause.
        rank = error.validator == "required", located.line(path)
        found.append((rank, located.error(path, cause, hint)))
    if found:
        raise min(found, key=itemgetter(0))[1]


def explain(error: ValidationError) -> tuple[KeyPath, str, str]:
    """Return where an error is, its cause and a hint."""
    error = _likeliest_branch(error)
    path: KeyPath = tuple(error.absolute_path)
    name = _key_name(path)
    schema: Any = error.schema
    found: Any = error.instance
    shown = json.dumps(found, ensure_ascii=False)[:60]
    match error.validator:
        case "additionalProperties":
            key = next(key for key in found if key not in schema["properties"])
            return (*path, key), f"unknown key {key[:60]!r}", _unknown_key_hint(key, schema)
        case "required":
            key = next(key for key in schema["required"] if key not in found)
            return path, f"the key {key!r} is missing", "Add it."
        case "enum" if str(found) in map(str, schema["enum"]):
            return path, f"{name} cannot be {shown}", "Leave out the quotes."
        case "enum":
            return path, f"{name} cannot be {shown}", suggest(str(found), map(str, schema["enum"]))
        case "type" | "anyOf" if path and isinstance(path[-1], int):
            return path, f"{name} cannot list {shown}", f"Each item must be {_allowed(schema)}."
        case "type" | "anyOf":
            return path, f"{name} has the wrong type: {shown}", f"It must be {_allowed(schema)}."
        case "pattern":
            hint = schema.get("patternErrorMessage", f"Match {schema['pattern']}.")
            if "propertyNames" in error.schema_path:
                return (*path, found), f"{shown} cannot be a key of {name}", hint
            verb = "list" if path and isinstance(path[-1], int) else "be"
            return path, f"{name} cannot {verb} {shown}", hint
        case "minLength" | "minItems" if not found:
            return path, f"{name} is empty", "Fill it in."
    return path, f"{name} is out of bounds: {error.message[-100:]}", "Change it."


def _key_name(path: KeyPath) -> str:
    """Name a key. Under a rule's `sets` key, give the path: `board.setup.a`, and not just `a`."""
    keys = [key for key in path if isinstance(key, str)]
    if "sets" in keys[:-1]:
        return repr(".".join(keys[keys.index("sets") + 1 :]))
    return repr(keys[-1]) if keys else "the file"


def _unknown_key_hint(key: str, schema: dict[str, Any]) -> str:
    """Return a hint for an unknown key, which may be misspelt, or belong in a nested mapping."""
    if not closest(key, schema["properties"]):
        places = [".".join(above) for above, keys in _nested_mappings(schema, ()) if key in keys]
        if places:
            return f"It belongs under {min(places, key=lambda place: place.count('.'))}."
    return suggest(key, schema["properties"])


def _nested_mappings(
    schema: dict[str, Any], above: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], Container[str]]]:
    """Yield the path of each mapping in a schema, with the keys that it allows."""
    keys = schema.get("items", schema).get("properties", {})
    yield above, keys
    for key, inner in keys.items():
        # Skip these: they reuse key names such as `board` and `rules`, with other meanings.
        if key not in ("examples", "mistakes"):
            yield from _nested_mappings(inner, (*above, key))


def _likeliest_branch(error: ValidationError) -> ValidationError:
    """Follow an `anyOf` into the branch whose type the value has."""
    while error.validator == "anyOf":
        fitting = [branch for branch in error.context if branch.path or not _is_other_type(branch)]
        if not fitting:
            break
        error = fitting[0]
    return error


def _is_other_type(error: ValidationError) -> bool:
    """Tell whether an error only says that the value is of another type than its branch wants."""
    if error.validator == "anyOf":
        return all(not branch.path and _is_other_type(branch) for branch in error.context)
    is_text = isinstance(error.instance, str)
    return error.validator == "type" or (error.validator == "enum" and not is_text)


def _allowed(schema: dict[str, Any]) -> str:
    """Say in words what a schema allows."""
    if "anyOf" in schema:
        return " or ".join(dict.fromkeys(_allowed(branch) for branch in schema["anyOf"]))
    if "enum" in schema:
        return " or ".join(map(str, schema["enum"]))
    if schema.get("required") == ["option"]:
        return "{option: NAME}"
    if "default" in schema.get("required", ()):
        return "a mapping, such as {default: 9}"
    return _TYPES.get(schema.get("type", "object"), "something else")
