"""This module works out what each top-level statement of a Python file reads and writes.

Most files start a game when they are run. With this, the host runs only the statements that the
checked code needs, and never one that could start the game.
"""

from __future__ import annotations
import __future__

import ast
import dis
from collections.abc import Iterable, Iterator
from importlib.util import decode_source
from types import CodeType

GUI_PACKAGES = frozenset(
    "pygame tkinter turtle curses pyglet arcade kivy wx PyQt5 PyQt6 PySide2 PySide6 PySimpleGUI "  # noqa: SIM905
    "customtkinter graphics matplotlib pgzrun pyxel".split()
)
"""These packages open a window or take over the terminal."""
IMPORTS = (ast.Import, ast.ImportFrom)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_BLOCKING_NAMES = {"input", "raw_input", "stdin", "mainloop", "sleep", "exit", "quit"}


class Statement:
    """A statement is one top-level statement, compiled so that it can be run alone."""

    def __init__(self, node: ast.stmt, file: str) -> None:
        self.node = node
        # An annotation may name something that is never run, so none is evaluated.
        flags = __future__.annotations.compiler_flag
        self.code = compile(ast.Module([node], []), file, "exec", flags, dont_inherit=True)
        codes = list(nested_code(self.code))
        self.is_definition = isinstance(node, _DEFINITIONS)
        self.is_import = isinstance(node, IMPORTS)
        self.reads = names_used(codes, "LOAD_NAME", "LOAD_GLOBAL")
        self.binds = names_used(codes[:1], "STORE_NAME", "STORE_GLOBAL")
        self.changes = names_used(codes[1:], "STORE_GLOBAL") | (set(_mutated(node)) & self.reads)
        """The statement, or a function in it, assigns or mutates these globals."""
        self.identifiers = set().union(*(code.co_names for code in codes))  # Attributes too.
        self.has_loop = any(isinstance(inner, ast.While) for inner in ast.walk(node))

    @property
    def is_always_needed(self) -> bool:
        """A star import may bind any name, and a change of `sys.path` may serve any import."""
        if isinstance(self.node, ast.ImportFrom):
            return self.node.names[0].name == "*"
        return {"sys", "path"} <= self.identifiers and not self.is_definition


def nested_code(code: CodeType) -> Iterator[CodeType]:
    """Yield a code object, and those of all the functions and classes inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_code(constant)


def names_used(codes: Iterable[CodeType], *operations: str) -> set[str]:
    names = set()
    for code in codes:
        for instruction in dis.get_instructions(code):
            if instruction.opname in operations:
                names.add(instruction.argval)
    return names


def _mutated(node: ast.AST) -> Iterator[str]:
    """Yield the names whose objects may change in place: `a[0] = 1`, `a.append(1)`, `fill(a)`."""
    for inner in ast.walk(node):
        roots: list[ast.expr] = []
        if isinstance(inner, (ast.Subscript, ast.Attribute)) and isinstance(inner.ctx, ast.Store):
            roots = [inner]
        elif isinstance(inner, ast.Expr) and isinstance(inner.value, ast.Call):
            call = inner.value
            roots = [call.func] if isinstance(call.func, ast.Attribute) else call.args
        for root in roots:
            while isinstance(root, (ast.Subscript, ast.Attribute)):
                root = root.value
            if isinstance(root, ast.Name):
                yield root.id


def _top_level(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Yield the statements, with those under `if __name__ == "__main__"`, which set globals too."""
    for node in body:
        if isinstance(node, ast.If) and "'__main__'" in ast.dump(node.test):
            yield from _top_level(node.body)
        else:
            yield node


class Source:
    """A source is a parsed file of the user's."""

    def __init__(self, file: str) -> None:
        with open(file, "rb") as opened:
            data = opened.read()
        self.tree = ast.parse(data, file)
        lines = decode_source(data).split("\n")
        self.functions: dict[int, str] = {}  # Their text, by `def` and decorator line.
        for node in ast.walk(self.tree):
            if isinstance(node, ast.FunctionDef):
                text = "\n".join(lines[node.lineno - 1 : node.end_lineno]) + "\n"
                for line in (node.lineno, *(each.lineno for each in node.decorator_list)):
                    self.functions[line] = text
        self.statements = [Statement(node, file) for node in _top_level(self.tree.body)]
        self.bound: set[str] = set()
        self.imported: set[str] = set()
        self.gui_names = set(GUI_PACKAGES)
        """These are the packages that draw, and the names that the file imports from them."""
        for statement in self.statements:
            self.bound |= statement.binds
            if statement.is_import:
                self.imported |= statement.binds
                if any(word.split(".")[0] in GUI_PACKAGES for word in statement.identifiers):
                    self.gui_names |= statement.binds
        self.writes: dict[Statement, set[str]] = {}
        """This maps each statement to the names that it sets. It omits any that starts the game."""
        for statement in self.statements:
            if statement.is_definition or statement.is_import:
                self.writes[statement] = statement.binds
            elif not self._may_start_game(statement):
                self.writes[statement] = statement.binds | self._changed_by(statement)

    def needed_for(self, names: set[str]) -> list[Statement]:
        """Return the statements that give these names their values, in the file's order."""
        needed: list[Statement] = []
        while True:
            found = [s for s, writes in self.writes.items() if writes & names or s.is_always_needed]
            if len(found) == len(needed):
                return needed
            needed = found
            names = names.union(*(statement.reads for statement in found))

    def unsafe_lines(self) -> list[int]:
        """Return the lines of the statements that would play or draw if the file were imported."""
        lines = []
        for statement in self.statements:
            if statement.node not in self.tree.body or statement.is_import:
                continue
            draws = not statement.is_definition and self._reached_names(statement) & self.gui_names
            if statement not in self.writes or draws:
                lines.append(statement.node.lineno)
        return lines

    def _with_callees(self, statement: Statement) -> list[Statement]:
        """Return a statement, and the definition of everything that it may call."""
        reached = [statement]
        for caller in reached:
            for other in self.statements:
                if other.is_definition and other.binds & caller.reads and other not in reached:
                    reached.append(other)
        return reached

    def _reached_names(self, statement: Statement) -> set[str]:
        return set().union(*(reached.identifiers for reached in self._with_callees(statement)))

    def _changed_by(self, statement: Statement) -> set[str]:
        changed = set().union(*(reached.changes for reached in self._with_callees(statement)))
        return changed - self.imported

    def _may_start_game(self, statement: Statement) -> bool:
        """Say whether running a statement could start the game, and so might never end."""
        identifiers = self._reached_names(statement)
        has_loop = any(reached.has_loop for reached in self._with_callees(statement))
        if has_loop and identifiers & (self.gui_names | {"print"}):
            return True
        if isinstance(statement.node, ast.While) and not statement.reads & statement.binds:
            return True
        # A `try` round an import often ends in exit(), and must run all the same.
        has_import = any(isinstance(inner, IMPORTS) for inner in ast.walk(statement.node))
        return bool(identifiers & _BLOCKING_NAMES) and not has_import
