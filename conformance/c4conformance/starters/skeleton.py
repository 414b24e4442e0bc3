"""This module writes the skeleton of an engine for any edition, from that edition's rules."""

import json
import textwrap
from pathlib import Path
from pprint import pformat
from typing import Any, get_args

import msgspec
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from msgspec import Struct

from c4conformance.case import features_of, play
from c4conformance.search.examples import example_case, examples_of
from c4reference.actions import FEATURE_ACTIONS, Action
from c4reference.edition import Edition, Rule
from c4reference.game import start
from c4reference.protocol.fields import FIELDS, all_fields, view

LANGUAGES = ("python", "javascript")
_TEMPLATES = Path(__file__).resolve().parent / "skeletons"


class Stub(Struct):
    """A stub is the function that the author fills in for one type of action."""

    name: str
    summary: str
    refusals: list[str]
    forms: dict[tuple[str, ...], str] = {}
    """This holds one sample action, as JSON, for each set of keys that the examples use."""
    rules: list[Rule] = []


def skeleton_files(language: str, edition: Edition, check: str) -> dict[str, bytes]:
    """Return each file of the skeleton, by name. `check` is the command line that checks it."""
    opening = start(edition)
    optional = [name for name in all_fields(opening.game.settings) if not FIELDS[name].required]
    state = view(opening)
    for name in optional:
        if name != "turn":
            del state[name]
    values = {
        "edition": edition,
        "check": check,
        "state": state,
        "optional_fields": [name for name in optional if name not in state],
        "stubs": _stubs(edition),
    }

    environment = Environment(
        loader=FileSystemLoader([_TEMPLATES / language, _TEMPLATES]),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "python": _as_python,
        "json": json.dumps,
        "comment": _as_comment,
        "camel_case": _camel_case,
    }
    files = {}
    for name in ("README.md", *(path.stem for path in (_TEMPLATES / language).glob("*.jinja"))):
        files[name] = environment.get_template(f"{name}.jinja").render(values).encode()
    return files


def _stubs(edition: Edition) -> list[Stub]:
    """Make a stub for each action type, listing the rules with an example that ends in it."""
    example_endings = []
    for rule in edition.rules.values():
        for example in examples_of(edition, rule):
            case = example_case(edition, example)
            if case.actions and not any(map(features_of, case.actions)):
                example_endings.append((rule, case, play(case)[-1]))
    codes_in_use = {code for _, _, outcome in example_endings for code in outcome.errors}

    stubs = {}
    for action_class in get_args(Action):
        name = action_class.type
        if name in start(edition).game.action_types and name not in FEATURE_ACTIONS:
            refusals = [str(code) for code in action_class.refusals if code in codes_in_use]
            stubs[name] = Stub(name, action_class.__doc__.split("\n\n")[0], refusals)

    for rule, case, outcome in example_endings:
        action = case.actions[-1]
        if action.type not in stubs:
            continue
        stub = stubs[action.type]
        if rule not in stub.rules:
            stub.rules.append(rule)
        form = json.loads(msgspec.json.encode(action))
        if outcome.ok and "teammate" not in form:
            keys = tuple(key for key, value in form.items() if value is not None)
            stub.forms.setdefault(keys, json.dumps(form))
    return list(stubs.values())


def _as_python(value: Any) -> str:
    return pformat(value, width=200, sort_dicts=False).replace("'", '"')


def _as_comment(text: str, prefix: str) -> str:
    """Wrap an edition's text as comment lines. A user's text must not escape the comment."""
    words = " ".join(text.split())
    return textwrap.fill(words, 100, initial_indent=prefix, subsequent_indent=prefix)


def _camel_case(name: str) -> str:
    first, *others = name.split("_")
    return first + "".join(word.capitalize() for word in others)
