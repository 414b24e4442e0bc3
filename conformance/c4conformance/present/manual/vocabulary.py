"""Collect every word that an edition file may use, from the schema and `vocabulary.yaml`."""

import json
from collections.abc import Iterator
from importlib.resources import files
from typing import Any, TypeAlias, get_args

import msgspec

from c4conformance.present.manual.markup import code
from c4reference.notation import parse_actions
from c4reference.protocol.fields import ASPECT_NAMES, Aspect
from c4reference.settings import Area
from c4reference.spec.location import SCHEMAS

Schema: TypeAlias = dict[str, Any]

AREAS = get_args(Area)
_KINDS = {"string": "text", "integer": "number", "boolean": "`true`, `false`", "object": "mapping"}

WORDS = msgspec.yaml.decode(files(__package__).joinpath("vocabulary.yaml").read_bytes())
_FILE: Schema = json.loads((SCHEMAS / "edition.json").read_bytes())
_RULE: Schema = _FILE["properties"]["rules"]["items"]
_SETS: Schema = _RULE["properties"]["sets"]


def keys() -> dict[str, list[tuple[str, str, str]]]:
    """List the keys of each kind of entry in a file, each with its values and its meaning."""
    top, example = _FILE["properties"], _RULE["properties"]["examples"]["items"]
    source = next(form for form in _RULE["properties"]["source"]["anyOf"] if "properties" in form)
    entries = {
        "file": ("The file", _FILE),
        "document": ("A document", top["documents"]["additionalProperties"]),
        "option": ("An option", top["options"]["additionalProperties"]),
        "rule": ("A rule", _RULE),
        "source": ("A rule's source", source),
        "example": ("An example", example),
        "expect": ("What an example expects", example["properties"]["expect"]),
        "mistake": ("A mistake", top["mistakes"]["items"]),
    }
    tables: dict[str, list[tuple[str, str, str]]] = {}
    for entry, (title, parent) in entries.items():
        for name, schema in parent["properties"].items():
            meaning = _one_line(schema.get("description") or WORDS["keys"][f"{entry}.{name}"])
            required = "**Required.** " if name in parent.get("required", ()) else ""
            tables.setdefault(title, []).append((name, _values(schema), required + meaning))
    return tables


def settings(group: Schema = _SETS, prefix: str = "") -> Iterator[tuple[str, ...]]:
    """Yield the path, values, default and meaning of each setting in a group or its groups."""
    members = group.get("properties") or {"NAME": group["additionalProperties"]}
    for name, schema in members.items():
        path = prefix + name
        if schema.get("type") == "object":
            if schema.get("additionalProperties") and "anyOf" not in schema["additionalProperties"]:
                yield path, "mapping", "", _one_line(schema["description"])
            yield from settings(schema, f"{path}.")
        else:
            default = "" if schema.get("default") is None else _literal(schema["default"])
            # The form that is an object is `{option: NAME}`, which any setting may take.
            branches = [form for form in schema["anyOf"] if form.get("type") != "object"]
            meaning = _one_line(schema.get("description") or group["description"])
            yield path, _values({"anyOf": branches}), default, meaning


def aspects() -> dict[str, str]:
    """Return the meaning of each aspect. Most aspects are a field of the state."""
    special = {str(aspect): aspect.meaning for aspect in Aspect} | WORDS["aspects"]
    return {name: special.get(name, f"The state's `{name}`.") for name in ASPECT_NAMES}


def as_sent(written: str) -> str:
    """Turn an action from the notation into the protocol's JSON."""
    return msgspec.json.encode(parse_actions(written)[0]).decode()


def _values(schema: Schema) -> str:
    """Say which values a schema allows."""
    if "anyOf" in schema:
        return " or ".join(_values(form) for form in schema["anyOf"] if form.get("type") != "null")
    if "enum" in schema:
        return ", ".join(map(_literal, schema["enum"]))
    if "maximum" in schema:
        return f"{schema['minimum']} to {schema['maximum']}"
    return _KINDS.get(schema["type"], "list")


def _literal(value: object) -> str:
    return code(value if isinstance(value, str) else json.dumps(value))


def _one_line(description: str) -> str:
    return " ".join(description.split())
