"""The shipped edition files, and the schemas that are published with them."""

import json

import pytest
from jsonschema import Draft202012Validator

from c4conformance.linting import dropped_examples, example_errors
from c4conformance.properties.catalogue import TEXTS
from c4conformance.schemas import BUILDERS, schema_text
from c4conformance.search.examples import all_examples, example_mismatches, examples_of
from c4reference import edition_names, load_edition
from c4reference.files import read_text
from c4reference.house_rules import HOUSE_RULES
from c4reference.spec.location import BASES, EDITIONS, SCHEMAS
from c4reference.spec.strict_yaml import parse_yaml
from c4reference.spec.validation import load_schema, validate

SHIPPED = [load_edition(name) for name in edition_names()]
each_edition = pytest.mark.parametrize("edition", SHIPPED, ids=edition_names())

# Each is untrue of the heir: its board or its lines differ, or it has rounds.
SET_ASIDE = {
    "classic-match": {"yellow-starts", "diagonal-gains-support", "no-rounds"},
    "five-in-a-row": {"yellow-starts", "discs-keep-their-places"},
    "misere": {
        *("yellow-starts", "diagonal-gains-support", "no-forfeit-after-the-end"),
        *("suggestion-keeps-the-undone", "suggestion-on-the-brink"),
    },
    "cylinder": {"seven-in-a-line"},
}


def test_the_shipped_editions():
    assert set(edition_names()) == {
        *("classic", "classic-match", "connect-x", "popout", "five-in-a-row", "spin", "swap"),
        *("misere", "cylinder"),
        *("power-launch", "frantic-launch", "championship-launch"),
        *("pop-10", "power-up"),
    }


@pytest.mark.parametrize("name", edition_names())
def test_shipped_file_passes_the_checks_of_a_users_file(name):
    assert load_edition(EDITIONS / f"{name}.yaml").name == name


@pytest.mark.parametrize("path", sorted(BASES.glob("*.yaml")), ids=lambda path: path.stem)
def test_base_fits_the_schema(path):
    located = parse_yaml(read_text(path, 2**20), str(path))
    validate(located, "edition")
    assert located.data["edition"] == path.stem


@pytest.mark.parametrize(
    ("edition", "example"),
    [
        pytest.param(edition, example, id=f"{edition.name}/{example.id}")
        for edition in SHIPPED
        for _, example in all_examples(edition)
    ],
)
def test_example(edition, example):
    assert example_mismatches(edition, example) == []


@each_edition
def test_examples_hold_under_other_options_and_show_their_rules(edition):
    assert [str(error) for error in example_errors(edition)] == []


@each_edition
def test_no_inherited_example_is_lost_unnoticed(edition):
    assert {example.id for example in dropped_examples(edition)} == SET_ASIDE.get(
        edition.name, set()
    )


@each_edition
def test_every_rule_is_complete(edition):
    for rule in edition.rules.values():
        assert bool(rule.when) != bool(rule.unchecked), rule.id
        assert rule.source or rule.reason, rule.id
        assert rule.reason or rule.standing in ("official", "secondary"), rule.id
        assert examples_of(edition, rule) or rule.unchecked or rule.home == "protocol", rule.id
        assert set(rule.properties) <= set(TEXTS), rule.id


def test_every_property_checks_some_rule():
    named = {name for one in SHIPPED for rule in one.rules.values() for name in rule.properties}
    assert named | {name for one in HOUSE_RULES for name in one.properties} == set(TEXTS)


def test_classic_has_the_six_common_mistakes():
    mistakes = load_edition("classic").mistakes
    assert list(mistakes) == [
        *("unsupported-space", "missed-diagonal", "gap-or-corner"),
        *("play-after-win", "extra-disc", "open-release"),
    ]
    assert all(mistake.rules and mistake.examples for mistake in mistakes.values())


def test_power_launch_has_the_protocols_options():
    options = load_edition("power-launch").options
    numbers = {n: (o.default, min(o.values), max(o.values)) for n, o in options.items()}
    assert numbers == {
        **dict.fromkeys(("columns", "rows"), (5, 4, 8)),
        **dict.fromkeys(("go_again", "mega_blast", "remove_row", "space_erase"), (1, 0, 4)),
        **dict.fromkeys(("red_team", "yellow_team"), (1, 1, 4)),
        "normal": (17, 1, 40),
        "first": ("red", "red", "yellow"),
        "touching": ("eight", "eight", "four"),
        "diagonals": (True, False, True),
        "line_check": ("after_power", "after_power", "before_power"),
        "again_line": ("wins", "launch_first", "wins"),
        "settle_in_choice": (False, False, True),
    }


@pytest.mark.parametrize("name", BUILDERS)
def test_published_schema_is_current(name):
    published = (SCHEMAS / f"{name}.json").read_text(encoding="utf-8")
    assert json.loads(published) == json.loads(schema_text(name)), "run make schemas"


@pytest.mark.slow
@pytest.mark.parametrize("name", BUILDERS)
def test_published_schema_is_valid(name):
    Draft202012Validator.check_schema(load_schema(name))
