"""This module writes small pieces of code in each language that has a host."""

import json
import re
from collections.abc import Sequence
from typing import Any

_CODE_MARK = re.compile(r"<((?:[A-Za-z_(]).*[\w)])>")  # As in <Disc.RED> or <(255, 0, 0)>.


def path_code(keys: Sequence[str | int]) -> str:
    """Write keys as accessors, so that `["grid", 0]` gives `.grid[0]`."""
    code = ""
    for key in keys:
        if isinstance(key, int):
            code += f"[{key}]"
        else:
            code += key if key.startswith(("[", ".")) else f".{key}"
    return code


class Language:
    """A language says how its code is written. The defaults are those of JavaScript."""

    suffixes: tuple[str, ...] = (".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".tsx")
    negation = "!"
    new = "new "
    this = "this"
    runner = "node"
    with_fallback = "{value} || {fallback}"
    """This template gives a value, or a fallback if the value is null or false."""
    bare_constructors: tuple[str, ...] = ("Object.create({}.prototype)",)
    """These templates make an instance of a class whose constructor cannot be run."""

    def literal(self, value: Any, type_name: str = "") -> str:
        """Write a dumped value as code. A text such as `<Disc.RED>` holds code already."""
        if isinstance(value, list):
            return f"[{', '.join(self.literal(item, type_name) for item in value)}]"
        code = isinstance(value, str) and _CODE_MARK.fullmatch(value)
        return code[1] if code else self.scalar(value, type_name)

    def scalar(self, value: object, type_name: str) -> str:
        return json.dumps(value, ensure_ascii=False)

    def record(self, fields: dict[str, str]) -> str:
        """Write an object that has only these fields."""
        return "{" + ", ".join(f"{name}: {code}" for name, code in fields.items()) + "}"


class Python(Language):
    """This writes Python."""

    suffixes = (".py", ".pyw")
    negation = "not "
    new = ""
    this = "self"
    runner = "python3"
    with_fallback = "{fallback} if {value} is None or {value} is False else {value}"
    bare_constructors = ("c4_partly_constructed({})", "object.__new__({})")

    def scalar(self, value: object, type_name: str) -> str:
        return repr(value)

    def record(self, fields: dict[str, str]) -> str:
        return "c4_record(" + ", ".join(f"{name}={code}" for name, code in fields.items()) + ")"


class Java(Language):
    """This writes Java."""

    suffixes = (".java", ".jar", ".class")
    runner = "java"
    with_fallback = "{value} == null ? {fallback} : {value}"
    bare_constructors = ()

    def scalar(self, value: object, type_name: str) -> str:
        code = json.dumps(value)
        if (
            isinstance(value, str)
            and len(value) == 1
            and type_name.startswith(("char", "Character"))
        ):
            return "'" + code[1:-1].replace("'", "\\'") + "'"
        return code


JAVASCRIPT, PYTHON, JAVA = Language(), Python(), Java()
