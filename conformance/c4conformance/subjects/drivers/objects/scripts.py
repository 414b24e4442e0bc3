"""This module writes short scripts, in each language, that call the user's code without c4spec.

The fixed parts that a script may need are in `snippets/`.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from c4conformance.subjects.drivers.code.languages import (
    JAVA,
    JAVASCRIPT,
    PYTHON,
    Language,
    path_code,
)
from c4conformance.subjects.drivers.code.launching import read_source
from c4conformance.subjects.drivers.code.source_text import NAME, STRING, split_at, words
from c4conformance.subjects.drivers.code.survey import STATE
from c4conformance.subjects.drivers.objects.description import RESULT, Caller, Statement

_INDENT = "    "
_BRACKETS = re.compile(r"[(\[{][^()\[\]{}]*[)\]}]")
_EXPORT = re.compile(r"export (?:\w+ )+?(\w+)\s*[({=]")
_PAGE_GLOBALS = ("document", "window", "alert", "$", "Audio", "localStorage", "setTimeout")


class ScriptWriter(ABC):
    """A writer builds a script a line at a time. `text` adds what loads the user's code."""

    comment_mark = "//"
    or_word = "||"
    length: str  # The length of a list.
    assertion: str  # A statement that asserts a condition, for a reason.
    catching: Sequence[str]  # The lines round a block whose exceptions are ignored.
    noting: Sequence[str]  # The same, for a block whose exceptions set `raised`.
    listening: Sequence[str]  # The lines after which all that is printed is kept.
    printed: str  # The condition that what was kept has a match for a pattern, in either case.

    def __init__(self, caller: Caller) -> None:
        self.survey = survey = caller.survey
        self.language = survey.language
        self.members = {m.code: m for m in (*survey.top, *caller.description.setup.members)}
        self.variables = caller.variables  # The script must declare these.
        self.declared: set[str] = set()
        self.lines: list[str] = []

    def comment(self, text: str) -> None:
        plain = " ".join(text.replace("\\", " ").split())
        self.lines.append(f"{self.comment_mark} {plain[:100]}")

    def run(self, statements: Sequence[Statement]) -> None:
        self.lines += self._body(statements)

    def attempt(self, statements: Sequence[Statement], notes_raise: bool = False) -> None:
        """Add statements that may raise. If asked to, they then set `raised`."""
        if notes_raise:
            self.lines.append(self._statement("raised", self.language.literal(False), True))
        if RESULT in dict(statements) and RESULT not in self.declared:
            self.run([(RESULT, self.language.literal(None))])
        first, *rest = self.noting if notes_raise else self.catching
        self.lines += [first, *self._nested(statements), *rest]

    def loop(self, moves: Sequence[Mapping[str, str]], statements: Sequence[Statement]) -> None:
        """Add statements to run for each move, whose values they know as `col`, `row`, `player`."""
        if not moves:
            return
        used = words(" ".join(f"{target} {code}" for target, code in statements))
        values = {}
        for name in moves[0]:
            if name in used or name == "col":
                values[name] = [move[name] for move in moves]
        self.lines += self._looping(values, self._nested(statements))

    def expect(self, condition: str, reason: str) -> None:
        self.lines.append(self.assertion.format(condition, reason))

    def either(self, conditions: Iterable[str]) -> str:
        return f" {self.or_word} ".join(conditions)

    def is_true(self, code: str, wanted: bool) -> str:
        """Write the condition that some code is true, or that it is not."""
        negation = self.language.negation
        if wanted:
            return code
        if code.startswith(negation) and not _is_compound(code):
            return code.removeprefix(negation)
        return negation + _bracketed(code)

    def inside(self, code: str, keys: Sequence[str | int]) -> str:
        """Write the way into a value, by these fields and indexes."""
        return _bracketed(code) + path_code(keys)

    def names_used(self) -> list[str]:
        """Return the names from the top of the user's file that the lines need."""
        code = re.sub(STRING, "", "\n".join(self.lines))
        free = re.findall(rf"(?<![\w$.]){NAME}", code)
        theirs = {member.name for member in self.survey.top}
        ours = {*self.variables, "col", "row", "player", "raised", "printed"}
        return [name for name in dict.fromkeys(free) if name in theirs - ours]

    @abstractmethod
    def equals(self, code: str, value: Any, wanted: bool = True) -> str:
        """Write the condition that some code gives a dumped value, or that it does not."""

    @abstractmethod
    def text(self) -> str:
        """Return the whole script."""

    @abstractmethod
    def _statement(self, target: str, code: str, is_new: bool) -> str:
        """Write a statement, which declares its target if that is new."""

    @abstractmethod
    def _looping(self, values: Mapping[str, list[str]], body: list[str]) -> list[str]:
        """Write a loop in which each name takes its values in turn."""

    def _body(self, statements: Sequence[Statement]) -> list[str]:
        lines = []
        for target, code in statements:
            is_new = target in self.variables and target not in self.declared
            self.declared.add(target)
            lines.append(self._statement(target, code, is_new))
        return lines

    def _nested(self, statements: Sequence[Statement]) -> list[str]:
        """Return the lines of an inner block, whose new variables end with it."""
        outer = set(self.declared)
        lines = self._body(statements)
        self.declared = outer
        return _indented(lines)


class PythonWriter(ScriptWriter):
    """This writes plain statements, which can go into a test function."""

    comment_mark = "#"
    or_word = "or"
    length = "len({})"
    assertion = 'assert {}, "{}"'
    catching = ("try:", "except (Exception, SystemExit):", "    pass")
    noting = ("try:", "except (Exception, SystemExit):", "    raised = True")
    listening = ("sys.stdout = printed = io.StringIO()",)
    printed = "re.search('(?i){}', printed.getvalue())"

    def equals(self, code: str, value: Any, wanted: bool = True) -> str:
        if isinstance(value, bool):
            return self.is_true(code, value == wanted)
        if value is None:
            return f"{code} is None" if wanted else f"{code} is not None"
        return f"{code} {'==' if wanted else '!='} {self.language.literal(value)}"

    def text(self) -> str:
        lines = [*self._loading(), "", *self.lines]
        body = "\n".join(lines).replace("c4_dummy", "mock.MagicMock()")
        imports = []
        for module in ("ast", "io", "re", "sys"):
            if re.search(rf"(?<![\w.'/]){module}\.", body):
                imports.append(f"import {module}")
        if "mock.MagicMock" in body:
            imports.append("from unittest import mock")
        return "\n".join((*imports, body))

    def _loading(self) -> list[str]:
        """Return the lines that import what the script needs, without starting the game."""
        path = self.survey.file.path
        folder, parts = path.parent, [path.stem]
        while (folder / "__init__.py").exists() and folder.name:
            folder, parts = folder.parent, [folder.name, *parts]
        module = ".".join(parts)
        lines = [f"sys.path.insert(0, {folder.as_posix()!r})"] if folder.name else []
        lines += [f"from {other.stem} import *" for other in self.survey.pool.others]

        names = self.names_used()
        unsafe = self.survey.host.loaded.unsafe_lines
        # A variable that is imported by name would not follow the module's own.
        has_variables = any(self.members[n].kind == "value" and not n.isupper() for n in names)
        if not unsafe and not has_variables and all(part.isidentifier() for part in parts):
            return [
                *lines,
                f"from {module} import {'*' if self.survey.pool.others else ', '.join(names)}",
            ]
        lines.append(f"tree = ast.parse(open({path.as_posix()!r}, 'rb').read())")
        if unsafe:
            lines.append("# Leave out the statements that would start the game or open a window.")
            lines.append(f"tree.body = [node for node in tree.body if node.lineno not in {unsafe}]")
        lines.append(f"__name__ = {module!r}")
        return [*lines, f"exec(compile(tree, {path.name!r}, 'exec'), globals())"]

    def _statement(self, target: str, code: str, is_new: bool) -> str:
        return f"{target} = {code}" if target else code

    def _looping(self, values: Mapping[str, list[str]], body: list[str]) -> list[str]:
        items = [", ".join(move) for move in zip(*values.values(), strict=True)]
        if len(values) > 1:
            items = [f"({item})" for item in items]
        return [f"for {', '.join(values)} in [{', '.join(items)}]:", *body]


class JavaScriptWriter(ScriptWriter):
    """This writes a module or a CommonJS script, whichever can load the checked file."""

    length = "{}.length"
    assertion = 'assert({}, "{}");'
    catching = ("try {", "} catch {}")
    noting = ("try {", "} catch { raised = true; }")
    printed = "/{}/i.test(printed)"
    listening = (
        'let printed = "";',
        'console.log = globalThis.alert = (...words) => (printed += words.join(" "));',
    )

    def equals(self, code: str, value: Any, wanted: bool = True) -> str:
        if value is None:  # The loose operator takes undefined too.
            return f"{code} {'==' if wanted else '!='} null"
        return f"{code} {'===' if wanted else '!=='} {self.language.literal(value)}"

    def text(self) -> str:
        loaded, path = self.survey.host.loaded, self.survey.file.path
        names = self.names_used()
        other_imports = []
        for other in self.survey.pool.others if loaded.format == "module" else ():
            exports = _EXPORT.findall(read_source(other, self.language))
            theirs = [name for name in names if name in exports]
            names = [name for name in names if name not in theirs]
            other_imports.append(f"import {{ {', '.join(theirs)} }} from {self._file(other)};")
        is_exported = set(names) <= loaded.exports.keys()
        body = [line.replace("c4_dummy", "dummy") for line in self.lines]
        dummy = _snippet("dummy.js") if body != self.lines else ()
        head = ['import assert from "node:assert";', *other_imports]
        if loaded.format == "module" and is_exported:
            imports = []
            for name in names:
                exported = loaded.exports[name]
                imports.append(name if exported == name else f"{exported} as {name}")
            head.append(f"import {{ {', '.join(imports)} }} from {self._file(path)};")
        elif loaded.format == "module" or "ts" in path.suffix:
            head.insert(0, f"// Add this to {path.name}, which does not export all that it needs.")
        elif loaded.format == "commonjs" and is_exported:
            head = ['const assert = require("node:assert");']
            for name in names:
                head.append(f"const {name} = require({self._file(path)}){loaded.exports[name]};")
            if "await" in words("\n".join(body)):
                body = ["(async () => {", *_indented(body), "})();"]
        else:
            return "\n".join(self._among_scripts(body, bool(dummy)))
        return "\n".join((*head, *dummy, "", *body))

    def _file(self, path: Path) -> str:
        return self.language.literal(f"{'' if path.is_absolute() else './'}{path.as_posix()}")

    def _among_scripts(self, body: list[str], needs_dummy: bool) -> list[str]:
        """Run scripts that export nothing, and then the body, all in one context."""
        loaded, path = self.survey.host.loaded, self.survey.file.path
        lines = [f'const {name} = require("node:{name}");' for name in ("assert", "fs", "vm")]
        scripts = (*self.survey.pool.others, path)
        mentioned = words("\n".join(read_source(script, self.language) for script in scripts))
        shared = [f"{name}: dummy" for name in _PAGE_GLOBALS if name in mentioned]
        if shared or needs_dummy:
            lines += _snippet("dummy.js")
            shared.append("dummy")
        if loaded.format == "commonjs":
            file = f"fs.realpathSync({self._file(path)})"
            lines.append(f'const ownRequire = require("node:module").createRequire({file});')
            shared += ["require: ownRequire", "module: {}", "exports: {}"]
        names = ", ".join(["assert", "console", *shared])
        lines.append(f"const context = vm.createContext({{ {names} }});")
        for script in scripts:
            loading = f'vm.runInContext(fs.readFileSync({self._file(script)}, "utf8"), context);'
            if loaded.cut_short:
                loading = f"try {{ {loading} }} catch {{}} // It goes on to start the game."
            lines.append(loading)
        keyword = "async " if "await" in words("\n".join(body)) else ""
        test = [f"const test = {keyword}() => {{", *_indented(body), "};"]
        return [*lines, "", *test, "vm.runInContext(`(${test})()`, context);"]

    def _statement(self, target: str, code: str, is_new: bool) -> str:
        if not target:
            return f"{code};"
        return f"let {target} = {code};" if is_new else f"{target} = {code};"

    def _looping(self, values: Mapping[str, list[str]], body: list[str]) -> list[str]:
        def grouped(items: Collection[str]) -> str:
            return f"[{', '.join(items)}]" if len(items) > 1 else "".join(items)

        moves = map(grouped, zip(*values.values(), strict=True))
        return [f"for (const {grouped(values)} of [{', '.join(moves)}]) {{", *body, "}"]


class JavaWriter(ScriptWriter):
    """This writes a class with a `main` method, in the package of the checked class."""

    length = "((java.util.Collection<?>) {}).size()"
    assertion = 'if ({}) throw new AssertionError("{}");'
    catching = ("try {", "} catch (Exception error) {}")
    noting = ("try {", "} catch (Exception error) { raised = true; }")
    printed = 'printed.toString().matches("(?is).*({}).*")'
    listening = (
        "var printed = new java.io.ByteArrayOutputStream();",
        "System.setOut(new java.io.PrintStream(printed));",
    )

    def equals(self, code: str, value: Any, wanted: bool = True) -> str:
        code = self._reflected(code)
        literal = self.language.literal(value)
        is_untyped = code.startswith(("get(", "call(", "result"))
        if isinstance(value, bool):
            return self.is_true(f"(boolean) {code}" if is_untyped else code, value == wanted)
        if literal.startswith('"') or (is_untyped and isinstance(value, int)):
            # As text, a char and a String are alike, and so are all sizes of number.
            text = self.language.literal(str(value))
            return f'{"" if wanted else "!"}("" + {code}).equals({text})'
        return f"{code} {'==' if wanted else '!='} {literal}"

    def inside(self, code: str, keys: Sequence[str | int]) -> str:
        member = self.members.get(code.removesuffix("()"))
        is_open_array = member and not member.is_private and member.type.count("[]") == len(keys)
        if not keys or is_open_array:
            return super().inside(code, keys)
        return f"get({self._reflected(code)}, {', '.join(map(self.language.literal, keys))})"

    def expect(self, condition: str, reason: str) -> None:
        super().expect(self.is_true(self._reflected(condition), False), reason)

    def text(self) -> str:
        package, _, _ = self.survey.pool.main_class.rpartition(".")
        head = [f"package {package};", ""] if package else []
        used = words("\n".join(self.lines))
        for line in re.findall(r"^import [\w.]+;", self.survey.text, re.MULTILINE):
            if line[:-1].rpartition(".")[2] in used:
                head.append(line)
        members = ["public static void main(String[] args) throws Throwable {"]
        members += [*_indented(self.lines), "}"]
        for name in ("get", "field", "call"):
            if re.search(rf"(?<![\w.]){name}\(", "\n".join(members)):
                members += ["", *_snippet(f"{name}.java")]
        body = [line.rstrip() for line in _indented(members)]
        return "\n".join((*head, "class Reproduction {", *body, "}"))

    def _reflected(self, code: str) -> str:
        """Rewrite each use of a private member, or of a member's member, to use a helper."""
        owners = "|".join(map(re.escape, (STATE, *self.survey.classes)))
        uses = re.finditer(rf"(?<![\w.])({owners})((?:\.\w+)+)(\()?", code)
        for use in reversed(list(uses)):
            owner, names, is_call = use[1], use[2].split(".")[1:], bool(use[3])
            member = self.members.get(f"{owner}.{names[0]}")
            if not member or not (member.is_private or (len(names) > 1 and owner == STATE)):
                continue
            written, rest = _as_value(owner), code[use.end() :]
            fields = names[:-1] if is_call else names
            if fields:
                written = f"get({written}, {', '.join(map(self.language.literal, fields))})"
            if is_call:
                arguments = split_at(rest, "")[0]
                written = f'call({written}, "{names[-1]}", new Object[] {{{arguments}}})'
                rest = rest[rest.index(")", len(arguments)) + 1 :]
            code = code[: use.start()] + written + rest
        return re.sub(r"!(?=get\(|call\()", "!(boolean) ", code)

    def _statement(self, target: str, code: str, is_new: bool) -> str:
        code = self._reflected(code)
        if not target:
            return f"{code.removeprefix('!')};" if code.endswith(")") else f"Object value = {code};"
        if target in self.members and self.members[target].is_private:
            owner, _, name = target.rpartition(".")
            return f'field({_as_value(owner)}, "{name}").set({_as_value(owner)}, {code});'
        if not is_new:
            return f"{target} = {code};"
        kind = "int" if target == "row" else "var"
        return f"{'Object' if code == 'null' else kind} {target} = {code};"

    def _looping(self, values: Mapping[str, list[str]], body: list[str]) -> list[str]:
        if list(values) == ["col"]:
            return [f"for (int col : new int[] {{{', '.join(values['col'])}}}) {{", *body, "}"]
        lines = [f"for (int n = 0; n < {len(values['col'])}; n++) {{"]
        for name, codes in values.items():
            if name == "player":
                first, second = map(self._reflected, (codes * 2)[:2])
                lines.append(f"{_INDENT}var player = n % 2 == 0 ? {first} : {second};")
            else:
                lines.append(f"{_INDENT}int {name} = new int[] {{{', '.join(codes)}}}[n];")
        return [*lines, *body, "}"]


WRITERS: dict[Language, type[ScriptWriter]] = {
    PYTHON: PythonWriter,
    JAVASCRIPT: JavaScriptWriter,
    JAVA: JavaWriter,
}


def _as_value(owner: str) -> str:
    return owner if owner == STATE else f"{owner}.class"


def _snippet(name: str) -> list[str]:
    return (Path(__file__).parent / "snippets" / f"{name}.txt").read_text("utf-8").splitlines()


def _indented(lines: Iterable[str]) -> list[str]:
    return [_INDENT + line for line in lines]


def _bracketed(code: str) -> str:
    return f"({code})" if _is_compound(code) else code


def _is_compound(code: str) -> bool:
    """Say whether code has a space, and so an operator, outside all its brackets and strings."""
    outer = re.sub(STRING, "", code).removeprefix("not ")
    while _BRACKETS.search(outer):
        outer = _BRACKETS.sub("", outer)
    return " " in outer.strip()
