"""This module makes mutants of the reference's mechanics, with Cosmic Ray's operators.

A mutant is put in force by swapping the code of the live functions, so nothing is imported again.
Its id names the function and shows the change: `claims.occurrences: )) {+ => -} 1`.
"""

import ast
import gc
import re
import sys
import warnings
from collections import Counter
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from pathlib import Path
from types import CodeType, FunctionType

import parso
from cosmic_ray.operators.provider import OperatorProvider

from c4reference import game, mechanics

FOLDER = Path(mechanics.__file__).parent

_LEFT_OUT = re.compile(
    r"Variable|Decorator|Exception"  # These need arguments, or change no rule.
    r"|Binary.*_(Div|Pow|.Shift|Bit\w+)$"  # Nobody writes these for + or -, and most only crash.
    r"|Unary.*_(Invert|UAdd)$|Unary.*_(Not_USub|U..._Not)$"
    r"|Comparison\w+_(Eq|NotEq|LtE?|GtE?)_Is(Not)?$"  # These test how Python shares objects.
    r"|Comparison\w+_Is(Not)?_(Eq|NotEq|LtE?|GtE?)$"
)
_ORDERING = re.compile(r"Comparison\w+_(LtE?|GtE?)$")
_TEXT = re.compile(r'"|NOBODY|LETTER|SQUARE|player|mover|\.turn|owner|starter|letter|result')
"""A comparison with one of these words is of strings, whose alphabetical order means nothing."""
_EVENT_STATEMENT = re.compile(r"step\.events(\.append\(| \+= )")
_EVENTS_IN_USE = re.compile(r"Event\.(KEPT|PUT_BACK)\b")
"""A mechanic reads these events. No other event has any effect on a reply."""
_TOKEN = re.compile(r"\s*(?:[\w.]+|[<>=!/+-]=|//|\S)")
_CONTEXT = 4  # An id shows this many tokens on each side of the change.


@dataclass(frozen=True)
class Mutant:
    """A mutant is one small change to one module."""

    id: str
    path: Path
    source: str
    """This is the whole module, with the change."""
    lines: frozenset[tuple[str, int]]
    """A game can show the change only if it runs one of these, each a file and a line.
    There are none for a constant of a class, which any game may read."""
    is_constant: bool
    """This is true if it changes a constant of a module or class."""
    is_events_only: bool
    """This is true if the changed code does nothing but report events."""

    @property
    def name(self):
        """This is the module, with the function or constant."""
        return self.id.partition(":")[0]


class DeleteStatement:
    """This operator forgets a call, an update or an early return. Cosmic Ray lacks one."""

    def mutation_positions(self, node):
        if node.type != "simple_stmt" or not node.search_ancestor("funcdef"):
            return
        # To delete a first assignment, or the return of a value, would only cause a crash.
        if re.match(r"return\n|step\.\w+ = |\S+ [-+]= |[\w.()]+\(", _code(node)):
            yield node.start_pos, node.end_pos

    def mutate(self, node, index):
        return parso.parse(node.get_first_leaf().prefix + "pass\n")


def all_mutants(modules="*"):
    """Return the mutants of the modules that match a pattern, in the order of their source."""
    provider = OperatorProvider()
    operators = {name: provider[name]() for name in provider if not _LEFT_OUT.search(name)}
    operators["DeleteStatement"] = DeleteStatement()
    paths = sorted(FOLDER.glob(f"{modules}.py"))
    return [mutant for path in paths for mutant in _mutants_of(path, operators)]


def _mutants_of(path, operators):
    source = path.read_text(encoding="utf-8")
    line_starts = [0, *accumulate(map(len, source.splitlines(keepends=True)))]
    seen = Counter()
    for node in _nodes(parso.parse(source)):
        is_constant = not node.search_ancestor("funcdef", "lambdef")
        if is_constant and node.parent.type not in ("expr_stmt", "annassign"):
            continue
        line, column = node.get_start_pos_of_prefix()
        start = line_starts[line - 1] + column
        before, after = source[:start], source[start + len(node.get_code()) :]
        for mutated in _variants(node, operators):
            changed = before + mutated.get_code() + after
            if re.search(r"not \w+ :=", changed):  # This is no Python.
                continue
            label = f"{path.stem}.{_owner(node)}: {_change(source, changed)}"
            seen[label] += 1
            if seen[label] > 1:
                label += f" ({seen[label]})"
            lines = frozenset((str(path), number) for number in _lines(node))
            if is_constant:
                lines = _lines_reading(_owner(node))
            yield Mutant(label, path, changed, lines, is_constant, _is_events_only(node))


def _nodes(parent):
    """Yield the nodes under a parent, except for types, signatures and assertions."""
    for node in getattr(parent, "children", ()):
        if node.type in ("assert_stmt", "decorator", "import_from"):
            continue
        if parent.type == "funcdef" and node.type != "suite":
            continue
        if parent.type == "annassign" and node is parent.children[1]:
            continue
        if parent.type == "expr_stmt" and "TypeAlias" in _code(node):
            continue
        yield node
        yield from _nodes(node)


def _variants(node, operators):
    for name, operator in operators.items():
        for index, _ in enumerate(operator.mutation_positions(node)):
            if not (_ORDERING.search(name) and _TEXT.search(_code(node))):
                copy = deepcopy(node, {id(node.parent): node.parent})
                yield operator.mutate(copy, index)


def _code(node):
    return node.get_code(include_prefix=False)


def _owner(node):
    """Name the function or the constant that holds a node, with its class."""
    names = []
    if not node.search_ancestor("funcdef"):
        names.append(node.search_ancestor("expr_stmt").children[0].value)
    while node := node.search_ancestor("funcdef", "classdef"):
        names.insert(0, node.name.value)
    return ".".join(names)


def _change(source, changed):
    """Show the first line that differs, as `context {old => new} context`."""
    pairs = zip(source.splitlines(), changed.splitlines(), strict=False)
    lines = next(pair for pair in pairs if pair[0] != pair[1])
    old, new = (_TOKEN.findall(line.partition("  # ")[0]) for line in lines)
    old_words, new_words = [token.strip() for token in old], [token.strip() for token in new]
    start = _shared(old_words, new_words)
    shared_end = _shared(old_words[start:][::-1], new_words[start:][::-1])
    old_end, new_end = len(old) - shared_end, len(new) - shared_end
    before, after = "".join(old[:start][-_CONTEXT:]), "".join(old[old_end:][:_CONTEXT])
    removed, added = "".join(old[start:old_end]), "".join(new[start:new_end])
    space = " " if (removed or added).startswith(" ") else ""
    return f"{before}{space}{{{removed.strip()} => {added.strip()}}}{after}".strip()


def _shared(first, second):
    """Count the items with which two lists both begin."""
    count = 0
    while count < min(len(first), len(second)) and first[count] == second[count]:
        count += 1
    return count


def _lines(node):
    """Return the lines of the expression that holds a node, or the first line of a block."""
    if node.type in ("if_stmt", "for_stmt"):
        return [node.start_pos[0]]
    while node.parent.type not in ("suite", "file_input", "if_stmt", "for_stmt", "lambdef"):
        node = node.parent
    last_line = node.start_pos[0] + _code(node).rstrip().count("\n")
    return range(node.start_pos[0], last_line + 1)


def _lines_reading(constant):
    """Return the lines of the mechanics that name a module's constant."""
    lines = set()
    for path in FOLDER.glob("*.py"):
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if constant.isupper() and constant in line:
                lines.add((str(path), number))
    return frozenset(lines)


def _is_events_only(node):
    """Tell whether a node is part of a statement that reports unread events and does no more."""
    while node.parent.type not in ("suite", "file_input"):
        node = node.parent
    if node.type == "if_stmt":
        suites = [child for child in node.children if child.type == "suite"]
        return all(_is_events_only(inner) for suite in suites for inner in suite.children[1:])
    code = _code(node)
    return bool(_EVENT_STATEMENT.match(code)) and not _EVENTS_IN_USE.search(code)


@contextmanager
def in_force(mutant):
    """Make the reference play as a mutant within the block."""
    changes = _changes(mutant)
    originals = [(owner, name, getattr(owner, name)) for owner, name, _ in changes]
    try:
        _assign(changes)
        yield
    finally:
        _assign(originals)


def _assign(changes):
    for owner, name, value in changes:
        setattr(owner, name, value)
    forget()
    game._start.cache_clear()


def forget():
    """Empty the mechanics' caches, so that the next game runs every line that it depends on."""
    mechanics._COMBINED.clear()
    for function in _cached_functions():
        function.cache_clear()


@cache
def _changes(mutant):
    """Return the assignments that put a mutant in force, each as an object, a name and a value."""
    if mutant.is_constant:
        return _constant_changes(mutant)
    with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
        new = list(_code_objects(compile(mutant.source, str(mutant.path), "exec")))
    changes = []
    for function in _live_functions()[str(mutant.path)]:
        old = function.__code__
        # A deleted statement may have had several lines, so only lambdas are found by line.
        namesakes = [code for code in new if code.co_qualname == old.co_qualname]
        code = min(namesakes, key=lambda code: abs(code.co_firstlineno - old.co_firstlineno))
        if code.co_freevars != old.co_freevars:  # The function's only `super()` was deleted.
            code = code.replace(co_freevars=old.co_freevars)
        changes.append((function, "__code__", code))
    return changes


def _constant_changes(mutant):
    stem, *classes, name = mutant.name.split(".")
    body = ast.parse(mutant.source).body
    owners = [module for module in _modules() if name in vars(module)]  # Some have imported it.
    for class_name in classes:
        body = next(node.body for node in body if getattr(node, "name", "") == class_name)
        owners = [getattr(getattr(mechanics, stem), class_name)]
    statement = next(node for node in body if re.match(rf"{name}\b", ast.unparse(node)))
    return [(owner, name, ast.literal_eval(statement.value)) for owner in owners]


def _code_objects(code):
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _code_objects(constant)


def _modules():
    return [module for name, module in sys.modules.items() if name.startswith(mechanics.__name__)]


@cache
def _cached_functions():
    values = [value for module in _modules() for value in vars(module).values()]
    return {value for value in values if hasattr(value, "cache_clear")}


@cache
def _live_functions():
    """Return the functions, methods and lambdas that the mechanics define, by file."""
    by_file = {str(path): [] for path in FOLDER.glob("*.py")}
    for value in gc.get_objects():
        if type(value) is FunctionType and "<locals>" not in value.__qualname__:
            by_file.get(value.__code__.co_filename, []).append(value)
    return by_file
