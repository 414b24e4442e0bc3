"""This is the host for Python: `python c4spec_python.py FILE [OTHER FILE]...`.

It runs under the user's Python, from 3.8, and imports nothing of c4spec. `code/host.py` describes
its requests and replies. The names here are long so that they hide no module of the user's.
"""

from __future__ import annotations

import ast
import builtins
import inspect
import io
import os
import random
import signal
import sys
import time
import traceback
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from functools import lru_cache
from types import CodeType, ModuleType
from typing import Any

from c4spec_channel import Channel
from c4spec_loading import Dummy, Loader, cause_of, read_source, unset_name
from c4spec_statements import names_used, nested_code

_MAX_PRINTED = 1_000_000
_MAX_VALUES = 20_000
_MAX_ITEMS = 1_100
_MIN_SECONDS, _MAX_SECONDS = 0.05, 2.0
_TIMEOUT_FACTOR = 300
"""A guess is aborted after this many times the CPU time of an average call."""


class Runaway(BaseException):
    """This stops a call that would never end."""


class Output(io.StringIO):
    """This captures what one block of code prints."""

    def write(self, text: str) -> int:
        if self.tell() > _MAX_PRINTED:
            raise Runaway("it prints without end")
        return super().write(text)

    def reconfigure(self, **settings: Any) -> None:
        """Accept a new encoding, as the real standard output does."""


class Record(dict):  # type: ignore[type-arg]
    """A record can be read by key or by attribute, as Kaggle's configuration can."""

    def __init__(self, **entries: Any) -> None:
        super().__init__(entries)
        self.__dict__ = self


@lru_cache(maxsize=None)
def _compiled(code: str, mode: str) -> tuple[CodeType, set[str]]:
    """Return compiled code, and the names that it mentions."""
    compiled = compile(code, "<c4spec>", mode, dont_inherit=True)
    return compiled, {name for inner in nested_code(compiled) for name in inner.co_names}


def _partly_constructed(kind: Any) -> Any:
    """Run a constructor for as far as it gets. It may need arguments, or go on to ask for names."""
    instance = object.__new__(kind)
    with suppress(TypeError, EOFError, NameError):
        instance.__init__()
    return instance


def _abort_call(number: int, frame: object) -> None:
    raise Runaway("it did not return")


def _set_alarm(seconds: float) -> float:
    """Raise Runaway after this much CPU time; 0 cancels. Return the last alarm's time left."""
    if sys.platform == "win32":
        return 0
    return signal.setitimer(signal.ITIMER_VIRTUAL, seconds)[0]


class Host:
    """The host has a method for each request."""

    def __init__(self, file: str, others: list[str]) -> None:
        self.loader = Loader(file)
        self.others = others
        self.calls = 0
        self.seconds = 0.0
        self.values_left = 0
        self.constants: dict[str, Any] = {}  # The value of each literal that has been evaluated.

    def load(self, request: dict[str, Any]) -> dict[str, Any]:
        random.seed(0)
        self.module = self.loader.load()
        self.namespace = self.module.namespace
        self.namespace.update(c4_dummy=Dummy(), c4_record=Record)
        self.namespace.update(c4_partly_constructed=_partly_constructed)
        for other in self.others:
            sys.path.append(os.path.dirname(other))
            exec(f"from {os.path.basename(other)[:-3]} import *", self.namespace)
        if request.get("describe"):
            return {"unsafe_lines": self.module.source.unsafe_lines()}
        return {}

    def run(self, request: dict[str, Any]) -> dict[str, Any]:
        return {"results": [self._block(block, request["is_guess"]) for block in request["blocks"]]}

    def members(self, request: dict[str, Any]) -> dict[str, Any]:
        members = _members_of(self._evaluate(request["of"])) if request["of"] else self._top_level()
        return {"members": list(members)}

    def _block(self, block: dict[str, Any], is_guess: bool) -> dict[str, Any]:
        sys.stdout = printed = Output()
        try:
            began = time.process_time()
            _set_alarm(self._guess_timeout() if is_guess else 0)
            try:
                value = None
                for target, code in block["steps"]:
                    value = self._run_step(target, code)
            finally:
                _set_alarm(0)
            self.calls += 1
            self.seconds += time.process_time() - began
            self.values_left = _MAX_VALUES
            result = {"value": self._dump(value, block["depth"], ())}
        except BaseException as error:
            result = self.failure(error, is_guess)
        result["printed"] = _clean(printed.getvalue()[-2000:])
        return result

    def _guess_timeout(self) -> float:
        if self.calls < 5:
            return _MAX_SECONDS
        return min(max(_TIMEOUT_FACTOR * self.seconds / self.calls, _MIN_SECONDS), _MAX_SECONDS)

    def _run_step(self, target: str, code: Any) -> Any:
        value = self._evaluate(code)
        if target.startswith("c4_") and target.isidentifier():
            self.namespace[target] = value
        elif target:
            self.namespace["c4_value"] = value
            self._evaluate(f"{target} = c4_value", "exec")
        return value

    def _evaluate(self, code: Any, mode: str = "eval") -> Any:
        if isinstance(code, list):
            try:  # Most lists are a board's rows, and to evaluate each cell would be slow.
                return list(map(self.constants.__getitem__, code))
            except (KeyError, TypeError):
                return list(map(self._evaluate, code))
        compiled, names = _compiled(code, mode)
        if not names <= self.module.provided:
            # An import may be slow, and its time is no sign of an endless loop.
            seconds_left = _set_alarm(0)
            self.module.provide(names)
            _set_alarm(seconds_left and _MAX_SECONDS)
        value = eval(compiled, self.namespace)
        if not names and isinstance(value, (int, str, type(None))):
            self.constants[code] = value
        return value

    def failure(self, error: BaseException, is_guess: bool = False) -> dict[str, Any]:
        """Describe an exception, with the frames that are the user's own."""
        is_missing = unset_name(error) is not None or isinstance(error, (ImportError, SyntaxError))
        if isinstance(error, Exception):
            error = cause_of(error)
        # Most guesses raise, and their frames are slow to look up.
        frames = [] if is_guess and not is_missing else traceback.extract_tb(error.__traceback__)
        own_frames = [frame for frame in frames if self.loader.is_user_file(frame.filename)]
        message_lines = traceback.format_exception_only(type(error), error)
        log = "".join(traceback.format_list(own_frames[-6:]) + message_lines)
        raised = f"{type(error).__name__}: {error}"[:300].rstrip(": ")
        return {"raised": _clean(raised), "log": _clean(log[-3000:]), "is_missing": is_missing}

    def _dump(self, value: Any, depth: int, parents: tuple[int, ...]) -> Any:
        """Return a value as JSON, down to this depth."""
        self.values_left -= 1
        if hasattr(type(value), "tolist"):
            value = value.tolist()
        if isinstance(value, Enum):
            return f"<{type(value).__name__}.{value.name}>"
        if isinstance(value, float):
            return int(value) if value.is_integer() and abs(value) < 2**53 else repr(value)
        if isinstance(value, int):
            return value if abs(value) < 2**53 else hex(value)[:300]
        if isinstance(value, str):
            return _clean(value[:300])
        if value is None:
            return None
        if type(value) is tuple and len(value) == 3 and all(type(n) is int for n in value):
            return f"<{value}>"  # Three numbers are a colour, which may be a player's mark.
        kind = {"$type": type(value).__name__}
        if depth == 0 or self.values_left < 0 or id(value) in parents:
            return kind
        parents = (*parents, id(value))
        if isinstance(value, (list, tuple, set, frozenset, deque)) and not _fields(value):
            return [self._dump(item, depth - 1, parents) for item in list(value)[:_MAX_ITEMS]]
        if isinstance(value, dict):
            entries = {f"[{key!r}]": item for key, item in list(value.items())[:_MAX_ITEMS]}
        else:
            entries = _fields(value)
        return {**kind, **{key: self._dump(entries[key], depth - 1, parents) for key in entries}}

    def _top_level(self) -> Iterator[dict[str, Any]]:
        """Yield the names that the file defines, then those imported from the user's files."""
        source = self.module.source
        local_imports = {"*"}
        for statement in source.statements:
            node = statement.node
            if isinstance(node, ast.FunctionDef):
                text = source.functions[node.lineno]
                yield {**_member_of_def(node), "source": text, "globals": _globals(statement.code)}
            elif not statement.is_import:
                kind = "class" if isinstance(node, ast.ClassDef) else "value"
                yield from ({"name": name, "kind": kind} for name in sorted(statement.binds))
            elif isinstance(node, ast.ImportFrom) and self._is_local(node):
                local_imports |= statement.binds
        self.module.provide(local_imports)
        for name, value in list(self.namespace.items()):
            is_own = name in source.bound - source.imported
            if not is_own and not name.startswith(("__", "c4_")) and not isinstance(value, Dummy):
                yield {**_member(name, value), "is_imported": True}

    def _is_local(self, node: ast.ImportFrom) -> bool:
        for folder in sys.path:
            path = os.path.join(folder, (node.module or "").split(".")[0])
            exists = os.path.isdir(path) or os.path.isfile(f"{path}.py")
            if exists and self.loader.is_user_file(os.path.join(path, "x.py")):
                return True
        return node.level > 0


def _members_of(owner: Any) -> Iterator[dict[str, Any]]:
    is_class = isinstance(owner, type)
    if is_class:
        yield {**_member("", owner.__init__, is_unbound=True), "kind": "constructor"}
    for name in dir(owner):
        if name.startswith("__") and name != "__setitem__":
            continue
        attribute = inspect.getattr_static(owner, name, None)
        if isinstance(attribute, (staticmethod, classmethod)):
            yield {**_member(name, getattr(owner, name)), "is_static": True}
        elif inspect.isfunction(attribute) or hasattr(attribute, "__wrapped__"):
            yield _member(name, getattr(owner, name), is_unbound=is_class)
        elif not callable(attribute):
            yield _member(name, attribute)


def _clean(text: str) -> str:
    """Replace lone surrogates, which JSON cannot carry."""
    return text.encode(errors="replace").decode()


def _fields(value: Any) -> dict[str, Any]:
    if isinstance(value, (type, ModuleType, Dummy)) or inspect.isroutine(value):
        return {}
    names = getattr(type(value), "_fields", None) or getattr(type(value), "__slots__", ())
    fields = {name: getattr(value, name, None) for name in names if not name.startswith("__")}
    if not isinstance(value, list):
        fields.update(getattr(value, "__dict__", {}))
    return fields


def _globals(code: CodeType) -> list[str]:
    """Return the globals that a function reads, apart from Python's own."""
    return sorted(names_used(nested_code(code), "LOAD_GLOBAL") - vars(builtins).keys())


def _member(name: str, value: Any, is_unbound: bool = False) -> dict[str, Any]:
    member: dict[str, Any] = {"name": name, "is_private": name[:1] == "_" and name[-2:] != "__"}
    if isinstance(value, type) or not callable(value):
        return {**member, "kind": "class" if isinstance(value, type) else "value"}
    parameters = []
    with suppress(TypeError, ValueError):
        for parameter in list(inspect.signature(value).parameters.values())[is_unbound:]:
            if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
                is_optional = parameter.default is not parameter.empty
                parameters.append(_parameter(parameter.name, parameter.annotation, is_optional))
    code = getattr(inspect.unwrap(value), "__code__", None)
    if code and os.path.isfile(code.co_filename) and "-packages" not in code.co_filename:
        member["globals"] = _globals(code)
        member["source"] = read_source(code.co_filename).functions.get(code.co_firstlineno, "")
    return {**member, "kind": "function", "parameters": parameters}


def _member_of_def(node: ast.FunctionDef) -> dict[str, Any]:
    """Describe a function without running its definition."""
    arguments = [*node.args.posonlyargs, *node.args.args]
    required = len(arguments) - len(node.args.defaults)
    parameters = []
    for index, argument in enumerate(arguments):
        annotation = getattr(argument.annotation, "id", "")
        parameters.append(_parameter(argument.arg, annotation, index >= required))
    return {"name": node.name, "kind": "function", "parameters": parameters}


def _parameter(name: str, annotation: object, is_optional: bool) -> dict[str, Any]:
    type_name = annotation if isinstance(annotation, str) else ""
    return {"name": name, "type": type_name, "is_optional": is_optional}


def main(file: str, *others: str) -> None:
    channel = Channel(os.open(os.devnull, os.O_WRONLY))
    sys.argv = [file]
    time.sleep = lambda seconds: None  # A game pauses only for its players.
    os.system = lambda command: 0  # It runs a command only to clear the screen.
    if sys.platform != "win32":
        signal.signal(signal.SIGVTALRM, _abort_call)
    host = Host(os.path.abspath(file), list(others))
    for request in channel:
        sys.stdout = Output()
        try:
            reply = getattr(host, request["op"])(request)
        except BaseException as error:
            reply = {"failure": host.failure(error)}
        channel.send(reply)


if __name__ == "__main__":
    main(*sys.argv[1:])
