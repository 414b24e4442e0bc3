"""This module makes the reference an engine: a request goes in, and a reply comes out."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from c4reference import game
from c4reference.actions import ACTION_TYPES, Action, Suggest
from c4reference.edition import Edition, Options
from c4reference.errors import InputError, suggest
from c4reference.events import ErrorCode
from c4reference.legal import legal_actions
from c4reference.model import Outcome, State
from c4reference.protocol.fields import all_fields, view
from c4reference.protocol.messages import PROTOCOL_VERSION, Act
from c4reference.version import VERSION

Message = dict[str, Any]


class ReferenceEngine:
    """An engine plays one game at a time. Override `start` or `apply` to play by other rules."""

    name = "c4spec reference"

    def __init__(self, editions: Mapping[str, Edition]) -> None:
        self.editions = editions
        self.state: State | None = None
        self.fields: tuple[str, ...] = ()

    def start(self, edition: Edition, options: Options) -> State:
        return game.start(edition, **options)

    def apply(self, state: State, action: Action) -> Outcome:
        return game.apply(state, action)

    def handle(self, request: object) -> Message:
        """Answer a request. A malformed one gets `bad_request` and changes nothing."""
        if not isinstance(request, dict):
            return bad_request(None, "a request is a JSON object")
        operations: dict[str, Callable[[Message], Message]] = {
            "hello": self._hello,
            "new": self._new,
            "act": self._act,
        }
        request_id, op = request.get("id"), request.get("op")
        if not isinstance(op, str) or op not in operations:
            return bad_request(request_id, "op must be hello, new or act")
        try:
            return {"id": request_id, **operations[op](request)}
        except (InputError, msgspec.ValidationError) as error:
            return bad_request(request_id, str(error))

    def _hello(self, request: Message) -> Message:
        editions, features = {}, set[str]()
        for edition in self.editions.values():
            editions[edition.name] = {
                key: [*option.values] for key, option in edition.options.items()
            }
            features.update(edition.settings(edition.defaults).feature_names)
        return {
            "protocol": PROTOCOL_VERSION,
            "name": self.name,
            "version": VERSION,
            "editions": editions,
            "features": sorted(features),
            "contradictions": True,  # It has no display that could contradict its state.
        }

    def _new(self, request: Message) -> Message:
        name = msgspec.convert(request.get("edition"), str)
        if name not in self.editions:
            raise InputError(f"there is no edition {name[:60]!r}", suggest(name, self.editions))
        edition = self.editions[name]
        given = msgspec.convert(request.get("options", {}), dict[str, Any])
        options = {key: given[key] for key in edition.options if key in given}
        self.state = self.start(edition, msgspec.convert(options, dict[str, bool | int | str]))
        self.fields = all_fields(self.state.game.settings)
        return {"ok": True, "state": view(self.state, self.fields)}

    def _act(self, request: Message) -> Message:
        if self.state is None:
            raise InputError("there is no game yet", "Send new first.")
        sent = request.get("action")
        kind = sent.get("type") if isinstance(sent, dict) else None
        reply: Message
        if isinstance(kind, str) and kind not in ACTION_TYPES:
            reply = {"ok": False, "error": ErrorCode.ILLEGAL_ACTION}
        else:
            action, before = msgspec.convert(request | {"id": 0}, Act).action, self.state
            outcome = self.apply(before, action)
            self.state, reply = outcome.state, {"ok": outcome.ok}
            if not outcome.ok:
                reply["error"] = outcome.errors[0]
            elif isinstance(action, Suggest):
                reply["move"] = msgspec.to_builtins(legal_actions(before)[0])
        reply["state"] = view(self.state, self.fields)
        return reply


def bad_request(request_id: object, message: str) -> Message:
    """Return the reply to a malformed request. It echoes the id, if that is a plain value."""
    echo = request_id if isinstance(request_id, int | float | str) else None
    return {"id": echo, "ok": False, "error": "bad_request", "message": message[:500]}
