"""This module checks an engine that is a Python object in this process."""

import copy
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol, TypeAlias, runtime_checkable

import msgspec

from c4conformance.subjects.engines.connection import CheckTarget, EngineError, WorkerConnection
from c4conformance.text import printable
from c4reference.errors import InputError


@runtime_checkable
class Engine(Protocol):
    """This is the public type of a user's engine object. Requests and replies are plain dicts."""

    def handle(self, request: dict[str, Any], /) -> dict[str, Any]: ...


EngineSource: TypeAlias = Engine | Callable[[], Engine]

_HOW_TO_REFUSE = "To refuse an action, return ok: false."
_HOW_TO_MAKE = "A class or factory takes no arguments, and makes an object with handle(request)."


def local_target(source: EngineSource) -> CheckTarget:
    """Return a target. For each fresh start, a class or factory is called, or an object copied."""
    if not (callable(source) or isinstance(source, Engine)):
        hint = "Give an object with a method handle(request), or a class or factory of one."
        raise InputError(f"{printable(repr(source), 80)} is not an engine", hint)
    return CheckTarget(lambda on_log: WorkerConnection(_responder(source)), (), one_at_a_time=True)


def _new_engine(source: Any) -> Any:
    if isinstance(source, type) or not isinstance(source, Engine):
        return source()
    with suppress(Exception):  # It may hold a lock, a socket or a native handle.
        return copy.deepcopy(source)
    return source


def _responder(source: EngineSource) -> Callable[[bytes], bytes]:
    """Return a function that answers a request line. Its first call creates the engine."""
    engine: Any = None

    def exchange(request: bytes) -> bytes:
        nonlocal engine
        try:
            if engine is None:
                engine = _new_engine(source)
            reply = engine.handle(msgspec.json.decode(request))
        except BaseException as error:  # Even sys.exit must end in a verdict.
            cause = f"the engine raised {printable(repr(error), 200)}"
            hint = _HOW_TO_REFUSE if isinstance(engine, Engine) else _HOW_TO_MAKE
            log = traceback.format_exc(limit=-8)[-4000:]
            raise EngineError("crash", cause, hint, log=log) from None
        try:
            return msgspec.json.encode(reply)
        except Exception as error:
            hint = "Return plain dicts, lists, strings, integers, booleans and None."
            cause = f"the reply is not JSON: {printable(str(error))}"
            raise EngineError("malformed", cause, hint) from None

    return exchange
