"""The YAML drives the reference: every setting matters, and the code knows no edition."""

import re
from itertools import islice
from pathlib import Path
from typing import Literal, get_args, get_origin

import pytest

import c4reference
from c4conformance.mutants.kit import patched
from c4conformance.scope import full_scope
from c4conformance.search.plan import Plan
from c4reference import apply, edition_names, load_edition, view
from c4reference.actions import ACTION_TYPES
from c4reference.game import start_with
from c4reference.settings import Area, Settings

EDITIONS = [load_edition(name) for name in edition_names()]


def words_of(kind):
    if get_origin(kind) is Literal:
        return list(get_args(kind))
    return [word for part in get_args(kind) for word in words_of(part)]


def current_and_others(settings, path):
    """A setting's value, and those to try in its place."""
    value, group = settings, Settings
    for key in path:
        group, value = type(value), value[key] if isinstance(value, dict) else getattr(value, key)
    if isinstance(value, bool):
        return [not value]
    if path[0] == "supply":
        return [one for one in (2, 3) if one != value][:1]
    if isinstance(value, int):
        return [value + 1 if value < 32 else value - 1]
    if path[:2] == ("board", "setup"):
        return [value[::-1]]
    words = words_of(Area if path[-1] == "clears" else group.__annotations__[path[-1]])
    return [word for word in words if word != value]


def behaves_differently(script, path, value):
    game = script.trace[0].state.game
    settings = patched(game.settings, {".".join(path): value})
    if settings.feature_names != game.settings.feature_names:
        return True  # It changes what engines may declare, and so what is sent.
    state = start_with(game.edition, game.options, settings)
    if view(state) != view(script.trace[0].state):
        return True
    for action, expected in zip(script.case.actions, script.trace[1:], strict=True):
        outcome = apply(state, action)
        state = outcome.state
        if (outcome.ok, view(state)) != (expected.ok, view(expected.state)):
            return True
    return False


@pytest.mark.parametrize("edition", EDITIONS, ids=edition_names())
@pytest.mark.slow
def test_changing_any_setting_changes_behaviour(edition):
    plan = Plan(full_scope(edition), "standard", 0)
    scripts = list(islice(plan, 500))
    paths = [path for rule in edition.rules.values() for path, value in rule.sets.items() if value]
    assert len(paths) > 10
    for path in paths:
        assert any(
            behaves_differently(script, path, value)
            for script in scripts
            for value in current_and_others(script.trace[0].state.game.settings, path)
        ), path


def test_the_references_code_names_no_edition_rule_or_power():
    names = {name for edition in EDITIONS for name in (edition.name, *edition.rules)}
    names |= {kind for edition in EDITIONS for kind in edition.settings(edition.defaults).powers}
    names -= set(ACTION_TYPES)  # An edition may be named after its move, which is a mechanic.
    spellings = "|".join(re.sub(r"\\-|_", "[-_ ]?", re.escape(name)) for name in sorted(names))
    sources = list(Path(c4reference.__file__).parent.rglob("*.py"))
    assert len(sources) > 20
    for source in sources:
        text = source.read_text(encoding="utf-8")
        assert not re.findall(rf"(?i)(?<![\w.])(?:{spellings})(?![\w(])", text), source
