"""Write the protocol's tables, samples and transcripts, by running the reference."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, get_args

from c4conformance.case import Case, case_to_json, play
from c4conformance.present.manual.markup import (
    anchor,
    bullets,
    code,
    codes,
    fenced,
    heading,
    link,
    page,
    table,
    text,
)
from c4conformance.present.manual.rule_block import programs_path
from c4conformance.search.examples import all_examples, example_case
from c4reference.actions import REFUSALS, Action
from c4reference.edition import Edition
from c4reference.engine import Engine
from c4reference.events import ErrorCode
from c4reference.protocol.field import Field
from c4reference.protocol.messages import PROTOCOL_VERSION

ACTIONS: tuple[type[Action], ...] = get_args(Action)
_LONGEST_TRANSCRIPT = 4
"""An edition's sample exchange has at most this many actions."""


def fields_table(fields: Iterable[Field]) -> str:
    rows = []
    for field in fields:
        name = anchor(f"field_{field.name}") + code(field.name)
        rows.append((name, text(field.form), field.meaning))
    return table(("Field", "Form", "Meaning"), rows)


def errors_table(errors: Iterable[ErrorCode]) -> str:
    rows = [(anchor(f"error_{error}") + code(error), text(error.meaning)) for error in errors]
    return table(("Code", "Applies when"), rows)


def actions_list(
    actions: Iterable[type[Action]], editions: Iterable[Edition], errors: Iterable[ErrorCode]
) -> str:
    """Describe each action, with those of `errors` that can refuse it and its samples."""
    samples, errors = _samples(editions), set(errors)
    blocks: list[str] = []
    for action in actions:
        sentences = [action.__doc__ or ""]
        if action.features:
            sentences.append(f"It needs the feature {' or '.join(map(code, action.features))}.")
        refusals = [error for error in REFUSALS[action] if error in errors]
        sentences.append(f"Refused with {codes(refusals)}." if refusals else "Never refused.")
        blocks += (heading(3, f"`{action.type}`", f"action_{action.type}"), " ".join(sentences))
        if action.type in samples:
            blocks.append(fenced(samples[action.type].values(), "json"))
    return page(blocks)


def editions_list(editions: Iterable[Edition]) -> str:
    """Link to each edition's page for programs."""
    items = []
    for edition in editions:
        title = link(text(edition.title), programs_path(edition))
        items.append(f"{anchor(f'edition_{edition.name}')}{code(edition.name)}: {title}")
    return bullets(items)


def transcript(case: Case, hello: bool = True) -> str:
    """Show the requests of a game, and the reference's replies."""
    game = case_to_json(case)
    bodies: list[dict[str, Any]] = [{"op": "hello", "protocol": PROTOCOL_VERSION}] if hello else []
    bodies.append({"op": "new", "edition": game["edition"], "options": game["options"]})
    bodies += ({"op": "act", "action": action} for action in game["actions"])
    engine = Engine({case.edition.name: case.edition})
    lines: list[str] = []
    for number, body in enumerate(bodies, 1):
        request = {"id": number, **body}
        lines += (f"> {compact_json(request)}", f"< {compact_json(engine.handle(request))}")
    return fenced(lines, "json")


def most_varied_example(edition: Edition) -> Case:
    """Choose, of an edition's short examples, the one in which most happens."""

    def variety(case: Case) -> int:
        return len({event for outcome in play(case) if outcome.ok for event in outcome.events})

    short = [case for case in _example_cases(edition) if len(case.actions) <= _LONGEST_TRANSCRIPT]
    return max(short, key=variety, default=Case(edition, edition.defaults, ()))


def compact_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def _example_cases(edition: Edition) -> list[Case]:
    return [example_case(edition, example) for _, example in all_examples(edition)]


def _samples(editions: Iterable[Edition]) -> dict[str, dict[object, str]]:
    """Collect from the examples, for each type of action, one accepted sample of each shape."""
    samples: dict[str, dict[object, str]] = {}
    for edition in editions:
        for case in _example_cases(edition):
            for sent, outcome in zip(case_to_json(case)["actions"], play(case)[1:], strict=True):
                if outcome.ok:
                    shapes = samples.setdefault(sent["type"], {})
                    shapes.setdefault(_shape(sent), compact_json(sent))
    return samples


def _shape(sent: Any) -> object:
    """Reduce an action to which keys it has, and which are null. A teammate gets one sample."""
    if not isinstance(sent, Mapping):
        return sent is None
    if "teammate" in sent:
        return "teammate"
    return tuple((key, _shape(value)) for key, value in sent.items())
