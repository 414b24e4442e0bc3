"""This module writes the published JSON Schemas from the types that they describe.

Run `make schemas` after a change to one of those types; a test fails until then.
"""

import json
from collections.abc import Callable
from typing import Any, TypeAlias

import msgspec

from c4conformance.check.report import Report
from c4conformance.records.report import AuditReport
from c4conformance.store.dialect import Dialect
from c4conformance.store.fixtures.folder import Manifest
from c4conformance.store.fixtures.stored import FixtureFile
from c4conformance.store.known import KnownFile
from c4reference.actions import Action
from c4reference.events import ErrorCode
from c4reference.protocol.fields import FIELDS_BY_RANK, RESULT, TURN
from c4reference.protocol.messages import REQUESTS, Greeting, Request
from c4reference.settings import Settings
from c4reference.spec.document import EditionFile
from c4reference.spec.location import SCHEMAS

Schema: TypeAlias = dict[str, Any]

_OPTION_REFERENCE: Schema = {
    "type": "object",
    "properties": {"option": {"type": "string", "description": "Follow this option."}},
    "required": ["option"],
    "additionalProperties": False,
}


def _inlined(kind: Any) -> Schema:
    """Return a type's schema with each `$ref` inlined, so that errors can say what is allowed."""
    schema = msgspec.json.schema(kind)
    definitions = schema.pop("$defs", {})

    def inline(node: Any) -> Any:
        if isinstance(node, list):
            return [inline(item) for item in node]
        if not isinstance(node, dict):
            return node
        target = definitions[node["$ref"].rpartition("/")[2]] if "$ref" in node else {}
        dropped = ("$ref", "discriminator")
        return {key: inline(value) for key, value in (target | node).items() if key not in dropped}

    result: Schema = inline(schema)
    return result


def _loosened(schema: Schema) -> Schema:
    """Return the schema for a rule's `sets`: any setting may be absent, null or {option: NAME}."""
    kept = {key: value for key, value in schema.items() if key not in ("required", "default")}
    if "properties" in schema:
        return kept | {"properties": {k: _loosened(v) for k, v in schema["properties"].items()}}
    if schema.get("type") == "object":
        return kept | {"additionalProperties": _loosened(schema["additionalProperties"])}
    notes = {key: schema[key] for key in ("description", "default") if key in schema}
    rest = {key: value for key, value in kept.items() if key not in notes}
    branches = [branch for branch in rest.get("anyOf", [rest]) if branch != {"type": "null"}]
    return notes | {"anyOf": [*branches, _OPTION_REFERENCE, {"type": "null"}]}


def _edition() -> Schema:
    schema = _inlined(EditionFile)
    rule = schema["properties"]["rules"]["items"]["properties"]
    rule["sets"] = _loosened(_inlined(Settings)) | {"description": rule["sets"]["description"]}
    return schema


def _request(kind: type[Request]) -> Schema:
    """Return a request's schema. The suite sends every field, whatever defaults the type has."""
    schema = _inlined(kind)
    properties = schema["properties"]
    if "action" in properties:
        properties["action"] = {"$ref": "#/$defs/action"}
    return schema | {"properties": properties, "required": list(properties)}


def _state() -> Schema:
    fields = {}
    for field in FIELDS_BY_RANK:
        schema = {} if field is TURN else _inlined(field.type)  # After the end, turn is anything.
        fields[field.name] = schema | {"description": field.form}
    return {
        "type": "object",
        "properties": fields,
        "required": [RESULT.name],
        "description": "It has board or trays, unless the engine omits the board.",
    }


def _protocol() -> Schema:
    reply = {
        "description": "The reply to new and to act.",
        "type": "object",
        "properties": {
            "id": {"type": "integer"},
            "ok": {"type": "boolean", "description": "Required, unless the engine omits it."},
            "error": {"enum": [*ErrorCode, None]},
            "move": {"$ref": "#/$defs/action", "description": "In the reply to suggest."},
            "contradictions": {"type": "object", "additionalProperties": {"type": "string"}},
            "state": {"$ref": "#/$defs/state"},
        },
        "required": ["id", "state"],
    }
    messages = {op: _request(kind) for op, kind in REQUESTS.items()}
    messages |= {"greeting": _inlined(Greeting), "reply": reply}
    return {
        "description": "One line in either direction. Fields that are not known are ignored.",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in messages],
        "$defs": messages | {"action": _inlined(Action), "state": _state()},
    }


BUILDERS: dict[str, Callable[[], Schema]] = {
    "edition": _edition,
    "protocol": _protocol,
    "report": lambda: _inlined(Report),
    "audit": lambda: _inlined(AuditReport),
    "known-failures": lambda: _inlined(KnownFile),
    "dialect": lambda: _inlined(Dialect),
    "fixtures": lambda: _inlined(FixtureFile),
    "fixtures-manifest": lambda: _inlined(Manifest),
}


def schema_text(name: str) -> str:
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    schema = head | BUILDERS[name]() | {"title": f"c4spec {name}"}
    return json.dumps(schema, indent=1, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    for schema_name in BUILDERS:
        (SCHEMAS / f"{schema_name}.json").write_text(schema_text(schema_name), encoding="utf-8")
