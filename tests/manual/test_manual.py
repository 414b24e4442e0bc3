"""The built manual: what it holds, and where its links lead."""

# ruff: noqa: F811  (fixtures are imported, and then named as arguments)

import json
import random
import re
import subprocess
import sys
from urllib.parse import parse_qs, unquote, urlsplit
from xml.etree import ElementTree

import jsonschema
import pytest
from msgspec.structs import replace

from c4conformance.case import play, write_case
from c4conformance.cli import COMMANDS
from c4conformance.present.board.runtime import FETCH_COMMANDS
from c4conformance.present.drawing.picture import Highlight, Picture
from c4conformance.present.drawing.svg import as_svg
from c4conformance.present.manual.figures import Figures
from c4conformance.present.manual.mistakes import game_showing
from c4conformance.present.manual.pages import ManualPage
from c4conformance.present.manual.protocol import error_codes
from c4conformance.present.manual.vocabulary import WORDS
from c4conformance.properties.catalogue import TEXTS
from c4conformance.search.examples import all_examples, example_case
from c4reference import (
    apply,
    edition_names,
    legal_actions,
    load_edition,
    parse_actions,
    start,
    view,
)
from c4reference.actions import ACTION_TYPES
from c4reference.events import ErrorCode, Event
from c4reference.spec.loader import load_editions
from c4reference.spec.location import SCHEMAS
from support.html_pages import read, words
from support.in_process import run_here
from support.manual_site import HOUSE_RULES, ODD_TEXT, site  # noqa: F401
from support.places import ROOT


def test_every_link_leads_somewhere_and_nothing_is_fetched(site):
    for path in site.rglob("*.html"):
        for tag, attributes in read(path).tags:
            for key in {"href", "src", "data-script"} & attributes.keys():
                address = urlsplit(attributes[key])
                if address.scheme or address.netloc:
                    assert tag == "a", (path.name, address)
                    continue
                target = (path.parent / unquote(address.path)).resolve() if address.path else path
                assert target.is_file(), (path.name, attributes[key])
                if target.name != "board.html" or not address.fragment.startswith("game="):
                    assert not address.fragment or address.fragment in read(target).ids, address


def test_without_its_runtime_the_board_page_says_how_to_add_it(site):
    page = read(site / "board.html")
    assert all(words(command) in page.text for command in FETCH_COMMANDS)
    assert not (site / "assets" / "runtime").exists()
    makefile = (ROOT / "Makefile").read_text(encoding="utf-8")
    assert all(command in makefile for command in FETCH_COMMANDS)


def test_a_runtime_that_is_missing_or_altered_is_refused(tmp_path):
    for problem in ("cannot be read", "checksum"):
        done = run_here("manual", "--out", tmp_path / "site", "--runtime", tmp_path)
        assert done.returncode == 2
        assert problem in done.stderr
        assert not (tmp_path / "site").exists()
        wheel = "msgspec-0.23.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl"
        (tmp_path / wheel).write_bytes(b"something else")


def test_every_example_links_to_its_own_game_on_the_board(site):
    editions = load_editions()
    for name in ("power-launch", "pop-10", "connect-x"):
        links = read(site / "editions" / f"{name}.html").all("a")
        addresses = [link["href"] for link in links if link.get("class") == "try"]
        games = {parse_qs(urlsplit(address).fragment)["game"][0] for address in addresses}
        pictured = [pair for pair in all_examples(editions[name]) if pair[0].section != "programs"]
        assert games == {write_case(example_case(editions[name], pair[1])) for pair in pictured}


def test_a_name_in_backticks_is_code_and_each_action_is_in_the_notation(site):
    assert "`x2`" not in read(site / "editions" / "for-programs" / "power-up.html").text
    assert "power anvil d" in read(site / "vocabulary.html").text
    assert {parse_actions(written)[0].type for written in WORDS["notation"]} == set(ACTION_TYPES)


def test_an_inherited_rule_is_not_called_official(site):
    page = read(site / "editions" / "house.html")
    assert "As in Classic Its standing there: official rule." in page.text
    assert not [one for one in page.all("span") if one.get("class") == "badge official"]


def test_inherited_examples_that_no_longer_hold_are_left_out(site):
    caption = "Red has four in the bottom row, but c1 is empty."
    untrue = "Red stacks four in column d."
    assert untrue in read(site / "editions" / "classic.html").text
    assert untrue not in read(site / "editions" / "house.html").text
    assert caption in read(site / "editions" / "house.html").text


@pytest.mark.parametrize(
    "name",
    [
        "editions/house",
        "editions/for-programs/house",
        "index",
        "rulings",
        "differences",
        "protocol",
        "start",
    ],
)
def test_a_users_words_stay_words(site, name):
    page = read(site / f"{name}.html")
    assert ODD_TEXT in page.text
    assert not [one for one in page.all("img") if one["src"] == "x"]
    assert not page.all("i")
    assert "x" not in page.ids


@pytest.mark.parametrize("is_web", [False, True])
@pytest.mark.parametrize("template", ["rulebook", "for-programs", "rulings", "differences"])
def test_a_template_escapes_a_users_words(template, is_web, tmp_path):
    markdown = pytest.importorskip("markdown")
    (tmp_path / "house.yaml").write_text(HOUSE_RULES, encoding="utf-8")
    house = load_edition(tmp_path / "house.yaml")
    editions = {"classic": load_edition("classic"), "house": house}
    source = ManualPage("page.md", editions, is_web).render(template, edition=house)
    html = markdown.markdown(source, extensions=["md_in_html", "fenced_code", "tables"])
    (tmp_path / "page.html").write_text(html, encoding="utf-8")

    page = read(tmp_path / "page.html")
    assert ODD_TEXT in page.text
    assert not page.all("img") + page.all("script") + page.all("i")


def test_every_power_launch_question_is_an_edge_case(site):
    rules = load_edition("power-launch").rules.values()
    questions = {rule.id for rule in rules if rule.section == "what-if"}
    assert questions <= set(read(site / "edge-cases.html").ids)


def test_each_mistake_is_pictured_by_a_wrong_engine(site):
    classic, page = load_edition("classic"), read(site / "mistakes.html")
    pictures = [one for one in page.all("svg") if one.get("role") == "img"]
    assert len(pictures) == 2 * len(classic.mistakes), "the wrong board and the right one"
    _, wrong, right = game_showing(classic, classic.mistakes["unsupported-space"])
    assert (view(wrong[-1].state)["board"][2], right[-1].state.result) == ("...R...", None)
    _, wrong, right = game_showing(classic, classic.mistakes["extra-disc"])
    assert [trace[-1].state.control.count("Y") for trace in (wrong, right)] == [4, 3]


def test_a_picture_shows_what_a_power_cleared():
    edition = load_edition("power-launch")
    examples = [edition.rules[name].examples[0] for name in ("blast.middle", "blast.corner")]
    figures = [Figures("test").add(example_case(edition, one), one) for one in examples]
    assert [figure.board.count("l24 24") for figure in figures] == [8, 3]


def test_the_reference_pages_are_complete(site):
    vocabulary = read(site / "vocabulary.html").text
    names = (
        *Event,
        *ErrorCode,
        *TEXTS,
        "lines.directions.falling",
        "powers.NAME.clears",
        "replaces",
    )
    assert [name for name in names if name not in vocabulary] == []
    commands = read(site / "commands.html").text
    assert [name for name in COMMANDS if f"Usage: c4spec {name}" not in commands] == []
    assert {path.name for path in (site / "schemas").iterdir()} == {
        path.name for path in SCHEMAS.glob("*.json")
    }


def test_the_protocols_transcripts_fit_its_schema(site):
    pages = [site / "protocol.html", *(site / "editions" / "for-programs").iterdir()]
    text = " ".join(read(path).text for path in pages)
    schema = json.loads((site / "schemas" / "protocol.json").read_text(encoding="utf-8"))
    starts = [found.end() for found in re.finditer(r'[<>] (?=\{"id")', text)]
    assert len(starts) > 4 * len(edition_names())
    validator = jsonschema.Draft202012Validator(schema)
    for at in starts:
        validator.validate(json.JSONDecoder().raw_decode(text, at)[0])
    assert all(f"edition_{name}" in read(pages[0]).ids for name in edition_names())


@pytest.mark.parametrize("name", edition_names())
def test_an_editions_page_for_programs_stands_alone(site, name):
    edition, page = load_edition(name), read(site / "editions" / "for-programs" / f"{name}.html")
    state = start(edition)
    needed = {f"field_{field}" for field in view(state)}
    needed |= {f"action_{action.type}" for action in legal_actions(state)}
    needed |= {f"option_{option}" for option in edition.options}
    assert needed | {"section_fine_points"} <= set(page.ids)
    assert [rule.id for rule in edition.rules.values() if words(rule.text) not in page.text] == []
    assert "These are written for" not in page.text


@pytest.mark.parametrize("name", edition_names())
def test_the_protocol_lists_every_code_that_refuses_an_action(name):
    """Each example's actions are tried in the other examples' positions."""
    edition, rng = load_edition(name), random.Random(0)
    cases = [example_case(edition, example) for _, example in all_examples(edition)]
    actions = list(dict.fromkeys(action for case in cases for action in case.actions))
    for state in (play(case)[-1].state for case in cases):
        for action in rng.sample(actions, min(30, len(actions))):
            code = next(iter(apply(state, action).errors), ErrorCode.ILLEGAL_ACTION)
            never_sent = action.type == "suggest" or (action.type == "undo" and state.forfeited)
            assert never_sent or code in (*action.refusals, ErrorCode.ILLEGAL_ACTION), action
            assert action.features or code in (*error_codes(edition), ErrorCode.ILLEGAL_ACTION)


@pytest.mark.parametrize(
    "state",
    [
        None,
        {"board": ["R<&Y", 5, ["RR", "]]>", "\x00\ud800"], []]},
        {"trays": {"<b>": [["RYRYRYR", "<>", None]], '"': [[]]}},
    ],
)
def test_any_board_from_an_engine_is_drawn_as_plain_svg(state):
    off = [("grid", 0, 0), ("grid", 99, -1), ("nowhere", 0, 0)]
    picture = replace(Picture.of_reply(state, [off]), highlight=Highlight(off))
    root = ElementTree.fromstring(as_svg(picture, '"<'))
    assert root.get("aria-label").startswith('"<.')
    assert {one.tag.partition("}")[2] for one in root.iter()} <= {"svg", "path", "rect", "text"}


@pytest.mark.slow
def test_the_strict_build_passes_in_a_checkout(tmp_path):
    pytest.importorskip("mkdocs")
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", tmp_path]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=240)
    assert result.returncode == 0, result.stderr
    assert (tmp_path / "editions" / "classic.html").is_file()
