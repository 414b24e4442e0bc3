"""This module loads a user's Python files without starting their game or opening a window."""

from __future__ import annotations

import builtins
import os
import sys
from collections.abc import Iterator, Sequence
from functools import lru_cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from c4spec_statements import GUI_PACKAGES, Source, Statement

read_source = lru_cache(maxsize=None)(Source)

unset_globals: dict[str, Exception | None] = {}
"""This maps each global that loading left unset to the error that stopped its statement."""


class Dummy:
    """A dummy stands in for any GUI object or package. It prints the text that it is given."""

    __all__: Sequence[str] = ()
    __path__: Sequence[str] = ()

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        pass

    def __call__(self, *arguments: Any, **keywords: Any) -> Dummy:
        for argument in (*arguments, *keywords.values()):
            if isinstance(argument, str):
                print(argument)
        return Dummy()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return Dummy()

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        return (type("Window", (), {"__init__": Dummy.__init__, "__getattr__": Dummy.__getattr__}),)

    def __iter__(self) -> Iterator[Any]:
        return iter(())

    def __index__(self) -> int:
        return 1

    def _any_operator(self, *others: Any) -> Dummy:
        return self

    __getitem__ = __setitem__ = __or__ = __neg__ = __truediv__ = __floordiv__ = _any_operator
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _any_operator


class Module:
    """A module runs a file lazily: each statement when a name that it sets is first needed."""

    def __init__(self, file: str, module: ModuleType) -> None:
        self.source = read_source(file)
        self.namespace = vars(module)
        self.done: set[Statement] = set()
        self.provided: set[str] = set()
        for name in self.source.bound:  # A NameError for one of these is then not taken for a bug.
            unset_globals.setdefault(name, None)

    def provide(self, names: set[str]) -> None:
        """Run the statements that set these globals, except any that would start the game."""
        if names <= self.provided:
            return
        self.provided |= names
        for statement in self.source.needed_for(names):
            if statement not in self.done:
                self.done.add(statement)
                self._run(statement)

    def _run(self, statement: Statement) -> None:
        """Run a statement. A failure is only noted, as perhaps only the game needs its names."""
        try:
            exec(statement.code, self.namespace)
        except Exception as error:
            for name in statement.binds:
                unset_globals[name] = cause_of(error)
            return
        if statement.is_always_needed and statement.identifiers & GUI_PACKAGES:
            # Stand in for the names that `from tkinter import *` would have bound.
            for other in self.source.statements:
                for name in other.reads - self.source.bound - vars(builtins).keys():
                    self.namespace.setdefault(name, Dummy())


def unset_name(error: BaseException) -> str | None:
    """Return the name that an error complains of, if it is a global that loading did not set."""
    if not isinstance(error, (NameError, AttributeError)) or "'" not in str(error):
        return None
    if isinstance(error, AttributeError) and not str(error).startswith("module "):
        return None
    name = str(error).split("'")[-2]
    return name if name in unset_globals else None


def cause_of(error: Exception) -> Exception:
    """Return the error that kept a global from being set, if this error follows from that."""
    return unset_globals.get(unset_name(error) or "") or error


class Loader:
    """The loader imports the user's modules a statement at a time, and GUI packages as dummies."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.package: list[str] = []
        root = os.path.dirname(file)
        sys.path[:0] = [root, os.getcwd()]
        while os.path.exists(os.path.join(root, "__init__.py")):
            root, folder = os.path.split(root)
            self.package.insert(0, folder)
        sys.path += [root, os.path.dirname(root)]
        self.folders = (os.path.join(os.path.dirname(root), ""), os.path.join(os.getcwd(), ""))
        self.neighbours: list[str] = []
        sys.meta_path.insert(0, self)

    def load(self) -> Module:
        """Forget all of the user's modules, and return the checked one with nothing yet run."""
        while self.neighbours:
            sys.modules.pop(self.neighbours.pop(), None)
        module = ModuleType("checked_by_c4spec")
        module.__file__ = self.file
        module.__package__ = ".".join(self.package)
        sys.modules[module.__name__] = module
        return Module(self.file, module)

    def is_user_file(self, file: str) -> bool:
        libraries = (os.path.dirname(os.__file__), os.path.dirname(__file__))
        if "-packages" in file or file.startswith(libraries):
            return False
        return file.endswith(".py") and file.startswith(self.folders)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if name.split(".")[0] in GUI_PACKAGES:
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        spec = PathFinder.find_spec(name, path)
        if not spec or not spec.origin or not self.is_user_file(spec.origin):
            return None
        spec.loader = _NeighbourLoader(name, spec.origin)
        self.neighbours.append(name)
        return spec

    def create_module(self, spec: ModuleSpec) -> Any:
        return Dummy()

    def exec_module(self, module: ModuleType) -> None:
        """Do nothing, as a dummy has nothing to run."""


class _NeighbourLoader(SourceFileLoader):
    """This loads another of the user's modules, which may hold a game too."""

    def exec_module(self, module: ModuleType) -> None:
        neighbour = Module(self.path, module)
        neighbour.provide({*neighbour.source.bound, "*"})
