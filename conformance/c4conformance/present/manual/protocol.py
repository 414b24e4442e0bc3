"""Work out what the pages for programs say of the protocol, by running the reference."""

import json
import re
from collections.abc import Iterable, Mapping
from importlib.resources import files
from typing import Any, get_args

from c4conformance.case import Case, case_to_json, play
from c4conformance.search.examples import all_examples, example_case
from c4reference.actions import Action
from c4reference.edition import Edition
from c4reference.engine import ReferenceEngine
from c4reference.events import AnyEvent, ErrorCode
from c4reference.mechanics import action_types
from c4reference.protocol.field import Field
from c4reference.protocol.fields import FIELDS, all_fields
from c4reference.protocol.messages import PROTOCOL_VERSION
from c4reference.settings import Settings

ACTIONS: tuple[type[Action], ...] = get_args(Action)
_LONGEST_TRANSCRIPT = 4
"""An edition's sample exchange has at most this many actions."""


def fields_of(settings: Settings) -> list[Field]:
    return [FIELDS[name] for name in all_fields(settings)]


def moves_of(settings: Settings) -> list[type[Action]]:
    """List the kinds of action that a game has, and that need no feature."""
    return [kind for kind in ACTIONS if kind.type in action_types(settings) and not kind.features]


def error_codes(edition: Edition) -> list[ErrorCode]:
    """List the codes that can refuse a move of this edition: those that its rules speak of."""
    events: set[AnyEvent] = {ErrorCode.GAME_OVER}  # Rules call it `after_win` or `after_draw`.
    for rule in edition.rules.values():
        events.update(*rule.when)
    if edition.settings(edition.defaults).has_rounds:
        events.add(ErrorCode.ROUND_OVER)
    move_errors = {ErrorCode.ILLEGAL_ACTION}
    move_errors.update(*(kind.refusals for kind in ACTIONS if not kind.features))
    return [error for error in ErrorCode if error in events and error in move_errors]


def fine_points(edition: Edition) -> tuple[str, str]:
    """Return (name, text) from `fine_points.md`, for the edition or else its nearest base."""
    source = files(__package__).joinpath("fine_points.md").read_text(encoding="utf-8")
    _, *pieces = re.split(r"<!-- for: (.*) -->", source)
    sections = list(zip(pieces[::2], pieces[1::2], strict=True))
    for name in (edition.name, *edition.bases):
        if matching := [section for names, section in sections if name in names.split()]:
            return name, "".join(matching)
    return edition.name, ""


def transcript(case: Case, hello: bool = True) -> str:
    """Show the requests of a game, and the reference's replies."""
    game = case_to_json(case)
    bodies = [{"op": "new", "edition": game["edition"], "options": game["options"]}]
    bodies += ({"op": "act", "action": action} for action in game["actions"])
    if hello:
        bodies.insert(0, {"op": "hello", "protocol": PROTOCOL_VERSION})
    engine = ReferenceEngine({case.edition.name: case.edition})
    lines: list[str] = []
    for number, body in enumerate(bodies, 1):
        request = {"id": number, **body}
        lines += (f"> {_compact(request)}", f"< {_compact(engine.handle(request))}")
    return "\n".join(lines)


def most_varied_example(edition: Edition) -> Case:
    """Choose, of an edition's short examples, the one in which most happens."""

    def variety(case: Case) -> int:
        return len({event for outcome in play(case) if outcome.ok for event in outcome.events})

    short = [case for case in _example_cases(edition) if len(case.actions) <= _LONGEST_TRANSCRIPT]
    return max(short, key=variety, default=Case(edition, edition.defaults, ()))


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def _example_cases(edition: Edition) -> list[Case]:
    return [example_case(edition, example) for _, example in all_examples(edition)]


def samples(editions: Iterable[Edition]) -> dict[str, dict[object, str]]:
    """Collect from the examples, for each type of action, one accepted sample of each shape."""
    found: dict[str, dict[object, str]] = {}
    for edition in editions:
        for case in _example_cases(edition):
            for sent, outcome in zip(case_to_json(case)["actions"], play(case)[1:], strict=True):
                if outcome.ok:
                    shapes = found.setdefault(sent["type"], {})
                    shapes.setdefault(_shape(sent), _compact(sent))
    return found


def _shape(sent: Any) -> object:
    """Reduce an action to its keys, and which are null. All with a teammate share one shape."""
    if not isinstance(sent, Mapping):
        return sent is None
    if "teammate" in sent:
        return "teammate"
    return tuple((key, _shape(value)) for key, value in sent.items())
