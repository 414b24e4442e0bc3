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
_TYPES = {"string": "text", "integer": "number", "boolean": "`true`, `false`", "object": "mapping"}

WORDS = msgspec.yaml.decode(files(__package__).joinpath("vocabulary.yaml").read_bytes())
_FILE_SCHEMA: Schema = json.loads((SCHEMAS / "edition.json").read_bytes())
_RULE_SCHEMA: Schema = _FILE_SCHEMA["properties"]["rules"]["items"]
_SETTINGS_SCHEMA: Schema = _RULE_SCHEMA["properties"]["sets"]


def keys() -> dict[str, list[tuple[str, str, str]]]:
    """List the keys of each kind of entry in a file, each with its values and its meaning."""
    top, example = _FILE_SCHEMA["properties"], _RULE_SCHEMA["properties"]["examples"]["items"]
    source_forms = _RULE_SCHEMA["properties"]["source"]["anyOf"]
    source = next(form for form in source_forms if "properties" in form)
    entries = {
        "file": ("The file", _FILE_SCHEMA),
        "document": ("A document", top["documents"]["additionalProperties"]),
        "option": ("An option", top["options"]["additionalProperties"]),
        "rule": ("A rule", _RULE_SCHEMA),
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
            tables.setdefault(title, []).append((name, _allowed(schema), required + meaning))
    return tables


def settings(group: Schema = _SETTINGS_SCHEMA, prefix: str = "") -> Iterator[tuple[str, ...]]:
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
            # Leave out the object form, `{option: NAME}`, since every setting accepts it.
            branches = [form for form in schema["anyOf"] if form.get("type") != "object"]
            meaning = _one_line(schema.get("description") or group["description"])
            yield path, _allowed({"anyOf": branches}), default, meaning


def aspects() -> dict[str, str]:
    """Return the meaning of each aspect: a name that a rule's `decides` may list."""
    special = {str(aspect): aspect.meaning for aspect in Aspect} | WORDS["aspects"]
    return {name: special.get(name, f"The state's `{name}`.") for name in ASPECT_NAMES}


def as_sent(written: str) -> str:
    """Turn an action from the notation into the protocol's JSON."""
    return msgspec.json.encode(parse_actions(written)[0]).decode()


def _allowed(schema: Schema) -> str:
    """Say which values a schema allows."""
    if "anyOf" in schema:
        return " or ".join(_allowed(form) for form in schema["anyOf"] if form.get("type") != "null")
    if "enum" in schema:
        return ", ".join(map(_literal, schema["enum"]))
    if "maximum" in schema:
        return f"{schema['minimum']} to {schema['maximum']}"
    return _TYPES.get(schema["type"], "list")


def _literal(value: object) -> str:
    return code(value if isinstance(value, str) else json.dumps(value))


def _one_line(description: str) -> str:
    return " ".join(description.split())
