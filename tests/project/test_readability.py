"""The source keeps to the parts of its style that a program can check."""

import ast
import re
from collections import defaultdict

import pytest

from support.places import ROOT

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef)
# These folders hold programs of their own, which never meet c4spec's names.
STAND_ALONE = ("/starters/python/", "/adapters/programs/", "/drivers/hosts/")


@pytest.fixture(scope="module")
def nodes():
    """Every syntax node of the source, with its file and line."""
    found = []
    for folder in ("reference", "conformance"):
        for path in sorted((ROOT / folder).rglob("*.py")):
            name = path.relative_to(ROOT).as_posix()
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(node, (*DOCUMENTED, *COMPREHENSIONS, ast.IfExp)):
                    found.append((f"{name}:{getattr(node, 'lineno', 1)}", node))
    assert found
    return found


def test_a_class_name_has_one_meaning(nodes):
    places = defaultdict(list)
    for place, node in nodes:
        if isinstance(node, ast.ClassDef) and not any(part in place for part in STAND_ALONE):
            places[node.name].append(place)
    repeated = {name for name, found in places.items() if len(found) > 1}
    assert repeated == {"Game"}  # strategies.Game is a released name.


def test_every_module_and_class_has_a_docstring(nodes):
    bare = []
    for place, node in nodes:
        if isinstance(node, ast.Module | ast.ClassDef) and not ast.get_docstring(node):
            bare.append(place)
    assert bare == []


def test_a_docstring_starts_with_a_capital_and_a_full_sentence(nodes):
    fragments = []
    for place, node in nodes:
        if isinstance(node, DOCUMENTED) and (text := ast.get_docstring(node)):
            opening = text.split("\n\n")[0]
            if not re.match(r"([A-Z`]|c4).*\w.*[.:]", opening, re.DOTALL):
                fragments.append(f"{place}: {opening}")
    assert fragments == []


@pytest.mark.parametrize("kinds", [COMPREHENSIONS, ast.IfExp], ids=["comprehension", "conditional"])
def test_no_expression_holds_another_of_its_kind(nodes, kinds):
    nested = []
    for place, node in nodes:
        if isinstance(node, kinds):
            alike = [inner for inner in ast.walk(node) if isinstance(inner, kinds)]
            if len(alike) > 1:
                nested.append(place)
    assert nested == []
