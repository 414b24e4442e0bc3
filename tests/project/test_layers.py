"""Imports run one way."""

import ast
import subprocess
import sys

import pytest

from c4conformance.subjects.drivers.kinds import KINDS
from c4conformance.subjects.targets import KIND_NAMES
from support.places import ROOT

# A module imports only from its own line and from the lines above it.
LAYERS = """
c4reference.version
c4reference.errors
c4reference.files
c4reference.events
c4reference.names
c4reference.settings
c4reference.layout
c4reference.take_back
c4reference.edition
c4reference.house_rules
c4reference.model
c4reference.mechanics
c4reference.actions
c4reference.notation
c4reference.remarks
c4reference.game
c4reference.legal
c4reference.protocol
c4reference.spec
c4reference.engine
c4reference.__init__
c4conformance.__init__
c4conformance.signals
c4conformance.text
c4conformance.case
c4conformance.scope
c4conformance.mutants
c4conformance.store
c4conformance.present.drawing
c4conformance.search c4conformance.families c4conformance.properties
c4conformance.subjects.engines
c4conformance.subjects
c4conformance.starters
c4conformance.check.judging
c4conformance.check.running
c4conformance.check.diagnosis
c4conformance.check
c4conformance.present.reports
c4conformance.linting
c4conformance.mutants.hunt
c4conformance.published
c4conformance.store.fixtures
c4conformance.records
c4conformance.perft
c4conformance.present
c4conformance.grading
c4conformance.schemas
c4conformance.api
c4conformance.strategies
c4conformance.stateful
c4conformance.pytest_plugin
c4conformance.cli
c4conformance.__main__
"""
RANKS = {name: rank for rank, line in enumerate(LAYERS.splitlines()) for name in line.split()}


def imports(source):
    """Yield what a file imports when it runs, and not what only its annotations need."""
    tree = ast.parse(source.read_text(encoding="utf-8"))
    tree.body = [
        node
        for node in tree.body
        if not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING")
    ]
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def rank_of(module):
    """The place in LAYERS of the module, or of the nearest folder that holds it."""
    name = module
    while "." in name:
        if name in RANKS:
            return RANKS[name]
        name = name.rpartition(".")[0]
    return RANKS[f"{name}.__init__"]


def sources(folder):
    found = list((ROOT / folder).rglob("*.py"))
    assert found
    return found


@pytest.mark.parametrize("folder", ["reference", "conformance"])
def test_a_layer_imports_only_from_those_before_it(folder):
    for source in sources(folder):
        parts = source.relative_to(ROOT / folder).with_suffix("").parts
        assert any(f"{name}.".startswith(f"{parts[0]}.{parts[1]}.") for name in RANKS), source
        own = rank_of(".".join(parts))
        ours = [
            name for name in imports(source) if name.startswith(("c4reference", "c4conformance"))
        ]
        assert [name for name in ours if rank_of(name) > own] == [], source


def test_properties_never_import_the_mechanics():
    banned = (
        "c4reference.mechanics",
        "c4reference.game",
        "c4reference.protocol.fields",
        "c4reference.layout",
    )
    of_families = (ROOT / "conformance/c4conformance/families").glob("*/properties.py")
    for source in (*sources("conformance/c4conformance/properties"), *of_families):
        assert not [name for name in imports(source) if name.startswith(banned)], source


def test_nothing_imports_a_module_that_windows_lacks():
    posix = {"fcntl", "grp", "pty", "pwd", "resource", "select", "termios", "tty"}
    for source in (*sources("reference"), *sources("conformance")):
        assert not posix & {name.split(".")[0] for name in imports(source)}, source


@pytest.mark.parametrize("command", ["--help", "engine"])
def test_quick_commands_import_nothing_slow(command):
    arguments = [sys.executable, "-X", "importtime", "-m", "c4conformance", command]
    log = subprocess.run(arguments, input="", capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in loaded
    assert not loaded & {"hypothesis", "jsonschema", "rich", "jinja2", "mkdocs"}


def test_the_search_and_the_check_import_no_particular_family():
    package = "conformance/c4conformance"
    folders = [path.parent.name for path in (ROOT / package).glob("families/*/__init__.py")]
    assert "grid" in folders
    banned = tuple(f"c4conformance.families.{name}" for name in folders)
    for source in (*sources(f"{package}/search"), *sources(f"{package}/check")):
        assert not [name for name in imports(source) if name.startswith(banned)], source


def test_check_offers_every_kind_of_program_without_importing_its_driver():
    assert tuple(KINDS) == KIND_NAMES
    code = "import sys, c4conformance.cli.check; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "c4conformance.subjects.targets" in loaded
    assert "c4conformance.subjects.drivers.kinds" not in loaded
