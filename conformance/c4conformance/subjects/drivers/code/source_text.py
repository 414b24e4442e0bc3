"""This module finds names, literals and functions in source text, alike in every language.

It matches patterns and does not parse. What it finds picks the guesses that are worth a probe.
"""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from c4conformance.store.dialect import Mark
from c4conformance.subjects.drivers.code.languages import PYTHON, Language

STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
NAME = r"[A-Za-z_$][\w$]*"
_PYTHON_COMMENT = re.compile(rf"(?s:\"\"\".*?\"\"\"|'''.*?''')|#.*|({STRING})")
_C_COMMENT = re.compile(rf"(?s:/\*.*?\*/)|//.*|({STRING})")
_TOKEN = re.compile(rf"{STRING}|{NAME}|-?\d+|\S|\n")
# This matches a `def` line and all the lines that are indented under it.
_PYTHON_FUNCTION = re.compile(
    r"^([ \t]*)(?:async )?def (\w+)\(.*\n?(?:(?:\1[ \t)].*|[ \t\r]*)(?:\n|\Z))*", re.MULTILINE
)
# This matches a heading, such as `drop(col) {`, `drop = (col) =>` or `drop: function (col) {`.
_C_FUNCTION = re.compile(
    rf"(?<![\w$])({NAME})\s*(?:[=:]\s*(?:async\s*)?(?:function\s*)?)?"
    rf"(?:\([^;()]*\)|(?<=[= ]){NAME}(?=\s*=>))"
    r"(?:\s*throws [\w., ]+|\s*:[^={;]+)?\s*(?:=>\s*\{?|\{)"
)
_KEYWORDS = {"if", "for", "while", "switch", "catch", "function", "synchronized", "try", "return"}
_CONSTANTS: dict[str, Mark] = {"True": True, "true": True, "False": False, "false": False}
_CONSTANTS |= dict.fromkeys(("None", "null", "undefined"))


def without_comments(text: str, language: Language) -> str:
    comment = _PYTHON_COMMENT if language is PYTHON else _C_COMMENT
    return comment.sub(r"\1", text)


def last_name(code: str) -> str:
    """Return the last name in some code, such as `grid` in `self.grid`."""
    return str(re.findall(NAME, code)[-1])


@lru_cache(maxsize=2048)
def names_in(text: str) -> frozenset[str]:
    """Return the names that a text mentions, outside its strings."""
    return frozenset(re.findall(NAME, re.sub(STRING, "", text)))


def parse_literal(code: str) -> list[Mark]:
    """Return a list of the one value that this code is, or an empty list if it is no literal."""
    if code in _CONSTANTS:
        return [_CONSTANTS[code]]
    if re.fullmatch(rf"{STRING}|-?\d{{1,9}}", code):
        with suppress(SyntaxError, ValueError):
            return [ast.literal_eval(code.encode().decode("utf-8", "replace"))]
    return []


def literals(text: str) -> Iterator[Mark]:
    """Yield the strings and whole numbers in a text."""
    for code in re.findall(rf"{STRING}|(?<![\w.])\d+\b", text):
        yield from parse_literal(code)


def split_at(text: str, separators: str, start: int = 0) -> list[str]:
    """Split at separators that are outside brackets and strings. Stop at an unmatched closer."""
    pieces = []
    depth = 0
    end = len(text)
    for token in _TOKEN.finditer(text, start):
        if token[0] in ("(", "[", "{"):
            depth += 1
        elif token[0] in (")", "]", "}"):
            depth -= 1
        if depth < 0:
            end = token.start()
            break
        if depth == 0 and len(token[0]) == 1 and token[0] in separators:
            pieces.append(text[start : token.start()].strip())
            start = token.end()
    return [*pieces, text[start:end].strip()]


def expression_at(text: str, start: int) -> str:
    """Return the expression that starts here, up to the end of its statement."""
    return split_at(text[start : start + 600], ";\n")[0]


def functions_in(text: str, language: Language) -> dict[str, str]:
    """Return the text of each function and method, by name. Overloads are joined."""
    functions: dict[str, str] = {}
    if language is PYTHON:
        for match in _PYTHON_FUNCTION.finditer(text):
            functions[match[2]] = functions.get(match[2], "") + match[0]
        return functions
    for match in _C_FUNCTION.finditer(text):
        if match[1] not in _KEYWORDS:
            has_braces = match[0].endswith("{")
            body = split_at(text, "" if has_braces else ";", match.end())[0]
            functions[match[1]] = f"{functions.get(match[1], '')}{match[0]}{body}\n"
    return functions


def assigns(text: str, name: str) -> bool:
    """Say whether a text changes a variable or field, other than by declaring a local."""
    index = r"(?:\[[^\n;=]*\])*"  # As in `[row][col]`.
    mutation = r"\s*(?:[-+*^|]?=(?!=)|\+\+|--|\.(?:append|push|add|pop|remove)\()"
    pattern = rf"(\w+ +)?(?:\w+\.)?(?<![\w$]){re.escape(name)}{index}{mutation}"
    return any(word_before.strip() in ("", "else") for word_before in re.findall(pattern, text))


def returns_value(text: str) -> bool:
    is_short_arrow = re.match(r"[^{]*=>\s*[^\s{]", text)
    return bool(is_short_arrow or re.search(r"\breturn\b[ \t]*[^\s;}]|\blambda\b.*\Z", text))


def unmangled(name: str) -> str:
    """Undo Python's renaming of a private member, so that `_Game__grid` is `__grid`."""
    return re.sub(r"^_[A-Z]\w*?(?=__)", "", name)


def parameters_of(function: str) -> list[str]:
    """Return the text of each of a function's parameters, apart from `self`."""
    return [text for text in split_at(function, ",", function.find("(") + 1) if text != "self"]


def body_of(function: str) -> str:
    """Return a function's text without its heading."""
    return "".join(re.split(r"\)[^()]*?(?:[:{]|=>)", function, maxsplit=1)[1:])


def is_flag(function: str, name: str) -> bool:
    """Say whether a function only ever tests a parameter for truth, or passes it on."""
    body = body_of(function)
    name = re.escape(name)
    before = r"(?:\b(?:if|elif|and|or|not|while)\b|&&|\|\||!)[ (]*"
    after = r"\s*(?:[:)?]|and\b|or\b|else\b|&&|\|\|)"
    tests = len(re.findall(f"{before}{name}{after}", body))
    passes = len(re.findall(rf", *{name}\)", body))
    return tests > 0 and tests + passes == len(re.findall(rf"(?<![\w.]){name}\b", body))
