"""This module writes short scripts, in each language, that call the user's code without c4spec.

The boilerplate that loads the user's code around a script's body is in `templates/`.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from c4conformance.subjects.drivers.code import languages
from c4conformance.subjects.drivers.code.launching import read_source
from c4conformance.subjects.drivers.code.source_text import NAME, STRING, names_in, split_at
from c4conformance.subjects.drivers.code.survey import STATE
from c4conformance.subjects.drivers.objects.caller import RESULT, Caller, Statement

_INDENT = "    "
_BRACKETS = re.compile(r"[(\[{][^()\[\]{}]*[)\]}]")  # An innermost pair, with its contents.
_EXPORT = re.compile(r"export (?:\w+ )+?(\w+)\s*[({=]")  # As in `export function drop(`.
_PAGE_GLOBALS = ("document", "window", "alert", "$", "Audio", "localStorage", "setTimeout")


class ScriptWriter(ABC):
    """A writer builds a script a line at a time. `text` adds what loads the user's code."""

    comment_mark = "//"
    or_word = "||"
    length: str  # A format for the length of a list.
    assertion: str  # A format for an assertion, given a condition and a message.
    try_ignoring: Sequence[str]  # The lines round a block whose exceptions are ignored.
    try_noting: Sequence[str]  # The same, for a block whose exceptions set `raised`.
    capture_output: Sequence[str]  # The lines that start to capture printed output.
    printed: str  # A format for the test that captured output matches a pattern, ignoring case.

    def __init__(self, caller: Caller) -> None:
        self.survey = survey = caller.survey
        self.language = survey.language
        self.path = survey.file.path
        self.others = survey.pool.others
        self.loaded = survey.host.loaded
        self.members = {m.code: m for m in (*survey.top_level, *caller.description.setup.members)}
        self.variables = caller.variables  # The script must declare these.
        self.declared: set[str] = set()
        self.lines: list[str] = []

    def comment(self, text: str) -> None:
        plain = " ".join(text.replace("\\", " ").split())
        self.lines.append(f"{self.comment_mark} {plain[:100]}")

    def run(self, statements: Sequence[Statement]) -> None:
        self.lines += self._body(statements)

    def attempt(self, statements: Sequence[Statement], notes_raise: bool = False) -> None:
        """Add statements in a `try`. With `notes_raise`, an exception sets `raised`."""
        if notes_raise:
            self.lines.append(self._statement("raised", self.language.literal(False), True))
        if RESULT in dict(statements) and RESULT not in self.declared:
            self.run([(RESULT, self.language.literal(None))])
        first, *rest = self.try_noting if notes_raise else self.try_ignoring
        self.lines += [first, *self._nested(statements), *rest]

    def loop(self, moves: Sequence[Mapping[str, str]], statements: Sequence[Statement]) -> None:
        """Add a loop that runs the statements for each move, with `col`, `row` and `player` set."""
        if not moves:
            return
        used = names_in(" ".join(f"{target} {code}" for target, code in statements))
        values = {}
        for name in moves[0]:
            if name in used or name == "col":
                values[name] = [move[name] for move in moves]
        self.lines += self._loop_lines(values, self._nested(statements))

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
        """Write the code that reads these fields and indexes from a value."""
        return _bracketed(code) + languages.path_code(keys)

    def names_used(self) -> list[str]:
        """Return the names from the top of the user's file that the lines need."""
        code = re.sub(STRING, "", "\n".join(self.lines))
        free = re.findall(rf"(?<![\w$.]){NAME}", code)
        program_names = {member.name for member in self.survey.top_level}
        our_names = {*self.variables, "col", "row", "player", "raised", "printed"}
        return [name for name in dict.fromkeys(free) if name in program_names - our_names]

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
    def _loop_lines(self, values: Mapping[str, list[str]], body: list[str]) -> list[str]:
        """Write a loop in which each name takes its values in turn."""

    def _render(self, template: str, **values: object) -> str:
        """Render a template, which is given the lines so far as `body`."""
        import jinja2  # It is slow to import, and only a failure needs it.

        loader = jinja2.PackageLoader(__package__)
        environment = jinja2.Environment(loader=loader, trim_blocks=True)
        values |= {"path": self.path, "others": self.others, "loaded": self.loaded}
        values |= {"body": "\n".join(self.lines), "literal": self.language.literal}
        return environment.get_template(f"{template}.jinja").render(values)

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
        return [_INDENT + line for line in lines]


class PythonWriter(ScriptWriter):
    """This writes plain statements, which can go into a test function."""

    comment_mark = "#"
    or_word = "or"
    length = "len({})"
    assertion = 'assert {}, "{}"'
    try_ignoring = ("try:", "except (Exception, SystemExit):", "    pass")
    try_noting = ("try:", "except (Exception, SystemExit):", "    raised = True")
    capture_output = ("sys.stdout = printed = io.StringIO()",)
    printed = "re.search('(?i){}', printed.getvalue())"

    def equals(self, code: str, value: Any, wanted: bool = True) -> str:
        if isinstance(value, bool):
            return self.is_true(code, value == wanted)
        if value is None:
            return f"{code} is None" if wanted else f"{code} is not None"
        return f"{code} {'==' if wanted else '!='} {self.language.literal(value)}"

    def text(self) -> str:
        folder, parts = self.path.parent, [self.path.stem]
        while (folder / "__init__.py").exists() and folder.name:
            folder, parts = folder.parent, [folder.name, *parts]
        names = self.names_used()
        # A variable that is imported by name would not follow the module's own.
        has_variables = any(self.members[n].kind == "value" and not n.isupper() for n in names)
        is_plain = not self.loaded.unsafe_lines and not has_variables
        can_import = is_plain and all(map(str.isidentifier, parts))
        text = self._render(
            "python", folder=folder, module=".".join(parts), names=names, can_import=can_import
        )
        imports = []
        for module in ("ast", "io", "re", "sys"):
            if re.search(rf"(?<![\w.'/]){module}\.", text):
                imports.append(f"import {module}")
        if "c4_dummy" in text:
            imports.append("from unittest import mock")
        return "\n".join((*imports, text.replace("c4_dummy", "mock.MagicMock()")))

    def _statement(self, target: str, code: str, is_new: bool) -> str:
        return f"{target} = {code}" if target else code

    def _loop_lines(self, values: Mapping[str, list[str]], body: list[str]) -> list[str]:
        items = [", ".join(move) for move in zip(*values.values(), strict=True)]
        if len(values) > 1:
            items = [f"({item})" for item in items]
        return [f"for {', '.join(values)} in [{', '.join(items)}]:", *body]


class JavaScriptWriter(ScriptWriter):
    """This writes a module or a CommonJS script, whichever can load the checked file."""

    length = "{}.length"
    assertion = 'assert({}, "{}");'
    try_ignoring = ("try {", "} catch {}")
    try_noting = ("try {", "} catch { raised = true; }")
    printed = "/{}/i.test(printed)"
    capture_output = (
        'let printed = "";',
        'console.log = globalThis.alert = (...words) => (printed += words.join(" "));',
    )

    def equals(self, code: str, value: Any, wanted: bool = True) -> str:
        if value is None:  # Unlike ===, == matches undefined too.
            return f"{code} {'==' if wanted else '!='} null"
        return f"{code} {'===' if wanted else '!=='} {self.language.literal(value)}"

    def text(self) -> str:
        sources = {}
        for path in (*self.others, self.path):
            file = path.as_posix() if path.is_absolute() else f"./{path.as_posix()}"
            sources[self.language.literal(file)] = read_source(path, self.language)
        names, used = self.names_used(), names_in("\n".join(self.lines))
        needs_dummy = "c4_dummy" in used
        values = {"files": list(sources), "needs_dummy": needs_dummy, "is_async": "await" in used}
        if self.loaded.format == "module" or "ts" in self.path.suffix:
            text = self._render("module", imports=self._imports(names, sources), **values)
        elif self.loaded.format == "commonjs" and set(names) <= self.loaded.exports.keys():
            text = self._render("commonjs", names=names, **values)
        else:
            mentioned = names_in("\n".join(sources.values()))
            shared = [f"{name}: dummy" for name in _PAGE_GLOBALS if name in mentioned]
            if shared or needs_dummy:
                shared.append("dummy")
            if self.loaded.format == "commonjs":
                shared += ["require: ownRequire", "module: {}", "exports: {}"]
            text = self._render("among_scripts", shared=["assert", "console", *shared], **values)
        return text.replace("c4_dummy", "dummy")

    def _imports(self, names: list[str], sources: dict[str, str]) -> dict[str, list[str]]:
        """Return what to import from each file. Omit the checked file if any is unexported."""
        imports: dict[str, list[str]] = {}
        *others, checked = sources
        if self.loaded.format != "module":
            return imports
        for other in others:
            imports[other] = [name for name in names if name in _EXPORT.findall(sources[other])]
            names = [name for name in names if name not in imports[other]]
        exports = self.loaded.exports
        if set(names) <= exports.keys():
            imports[checked] = [n if exports[n] == n else f"{exports[n]} as {n}" for n in names]
        return imports

    def _statement(self, target: str, code: str, is_new: bool) -> str:
        if not target:
            return f"{code};"
        return f"let {target} = {code};" if is_new else f"{target} = {code};"

    def _loop_lines(self, values: Mapping[str, list[str]], body: list[str]) -> list[str]:
        def grouped(items: Collection[str]) -> str:
            return f"[{', '.join(items)}]" if len(items) > 1 else "".join(items)

        moves = map(grouped, zip(*values.values(), strict=True))
        return [f"for (const {grouped(values)} of [{', '.join(moves)}]) {{", *body, "}"]


class JavaWriter(ScriptWriter):
    """This writes a class with a `main` method, in the package of the checked class."""

    length = "((java.util.Collection<?>) {}).size()"
    assertion = 'if ({}) throw new AssertionError("{}");'
    try_ignoring = ("try {", "} catch (Exception error) {}")
    try_noting = ("try {", "} catch (Exception error) { raised = true; }")
    printed = 'printed.toString().matches("(?is).*({}).*")'
    capture_output = (
        "var printed = new java.io.ByteArrayOutputStream();",
        "System.setOut(new java.io.PrintStream(printed));",
    )

    def equals(self, code: str, value: Any, wanted: bool = True) -> str:
        code = self._via_reflection(code)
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
        return f"get({self._via_reflection(code)}, {', '.join(map(self.language.literal, keys))})"

    def expect(self, condition: str, reason: str) -> None:
        super().expect(self.is_true(self._via_reflection(condition), False), reason)

    def text(self) -> str:
        body = "\n".join(self.lines)
        imports = re.findall(r"^(import [\w.]*?(\w+);)", self.survey.text, re.MULTILINE)
        return self._render(
            "java",
            package=self.survey.pool.main_class.rpartition(".")[0],
            imports=[line for line, name in imports if name in names_in(body)],
            called=re.findall(r"(?<![\w.])(\w+)\(", body),
        )

    def _via_reflection(self, code: str) -> str:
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
        code = self._via_reflection(code)
        if not target:
            return f"{code.removeprefix('!')};" if code.endswith(")") else f"Object value = {code};"
        if target in self.members and self.members[target].is_private:
            owner, _, name = target.rpartition(".")
            return f'field({_as_value(owner)}, "{name}").set({_as_value(owner)}, {code});'
        if not is_new:
            return f"{target} = {code};"
        kind = "int" if target == "row" else "var"
        return f"{'Object' if code == 'null' else kind} {target} = {code};"

    def _loop_lines(self, values: Mapping[str, list[str]], body: list[str]) -> list[str]:
        if list(values) == ["col"]:
            return [f"for (int col : new int[] {{{', '.join(values['col'])}}}) {{", *body, "}"]
        lines = [f"for (int n = 0; n < {len(values['col'])}; n++) {{"]
        for name, codes in values.items():
            if name == "player":
                first, second = map(self._via_reflection, (codes * 2)[:2])
                lines.append(f"{_INDENT}var player = n % 2 == 0 ? {first} : {second};")
            else:
                lines.append(f"{_INDENT}int {name} = new int[] {{{', '.join(codes)}}}[n];")
        return [*lines, *body, "}"]


WRITERS: dict[languages.Language, type[ScriptWriter]] = {
    languages.PYTHON: PythonWriter,
    languages.JAVASCRIPT: JavaScriptWriter,
    languages.JAVA: JavaWriter,
}


def _as_value(owner: str) -> str:
    return owner if owner == STATE else f"{owner}.class"


def _bracketed(code: str) -> str:
    return f"({code})" if _is_compound(code) else code


def _is_compound(code: str) -> bool:
    """Say whether code has a space, and so an operator, outside all its brackets and strings."""
    outer = re.sub(STRING, "", code).removeprefix("not ")
    while _BRACKETS.search(outer):
        outer = _BRACKETS.sub("", outer)
    return " " in outer.strip()
