"""The rulebooks, as a player reads them."""

# ruff: noqa: F811  (fixtures are imported, and then named as arguments)

import re

import pytest

from c4conformance.case import parse_case, play
from c4conformance.present.drawing.moves import game_pictures
from c4conformance.present.manual.book_order import qualified_by, qualifiers
from c4conformance.present.manual.figures import Figures
from c4conformance.present.manual.overview import directions
from c4conformance.present.manual.search_index import players_words
from c4conformance.search.examples import all_examples, example_case
from c4reference import load_edition
from c4reference.spec.loader import load_editions
from support.html_pages import read, words
from support.manual_site import site  # noqa: F401
from support.places import ROOT

EDITIONS = load_editions()
every_edition = pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)


def section(site, name, start):
    """The HTML from one heading to the next."""
    html = (site / f"{name}.html").read_text(encoding="utf-8")
    return re.split(r"<h\d ", html.partition(f' id="{start}"')[2])[0]


@every_edition
def test_every_rule_and_example_is_on_the_page_for_its_reader(site, edition):
    book = read(site / "editions" / f"{edition.name}.html")
    apart = read(site / "editions" / "for-programs" / f"{edition.name}.html")
    for rule in edition.rules.values():
        assert book.ids.count(rule.id) == 1
        assert words(rule.text) in (apart if rule.section == "programs" else book).text
        assert rule.section != "programs" or words(rule.text) not in book.text
    for rule, example in all_examples(edition):
        assert words(example.text) in (apart if rule.section == "programs" else book).text
    assert len(book.all("figure") + apart.all("figure")) == len(list(all_examples(edition)))
    assert all(one["aria-label"] for one in book.all("svg") if one.get("role") == "img")


@pytest.mark.parametrize("name", [*EDITIONS, "house"])
def test_a_rulebook_goes_from_how_to_play_to_the_what_ifs(site, name):
    ids = read(site / "editions" / f"{name}.html").ids
    order = ["how_setup", "how_turn", "how_end", "section_what-if", "section_turns"]
    assert [one for one in ids if one in order] == order
    assert "section_teams" not in ids[: ids.index("section_turns")]


@every_edition
def test_how_to_play_has_the_object_and_every_power(edition):
    needed = {rule.id for rule in edition.rules.values() if rule.section == "object"}
    needed |= {edition.owner("powers", one).id for one in edition.settings(edition.defaults).powers}
    assert needed <= {point.rule for point in edition.how_to_play}


def test_how_to_play_gives_only_the_directions_that_an_edition_allows(tmp_path):
    rule = "id: win.falling, replaces: win.falling, sets: {lines: {directions: {falling: false}}}"
    (tmp_path / "mine.yaml").write_text(
        f"edition: mine\nextends: classic\nrules: [{{{rule}, text: No.}}]"
    )
    line = directions(load_edition(tmp_path / "mine.yaml"))
    assert re.findall(r"#win\.(\w+)", line) == ["horizontal", "vertical", "rising"]
    assert "diagonally" not in line


@every_edition
def test_captions_use_no_words_of_programs(site, edition):
    html = (site / "editions" / f"{edition.name}.html").read_text(encoding="utf-8")
    captions = [re.sub("<.*?>", " ", one) for one in re.findall("<figcaption>(.*?)</figc", html)]
    assert captions
    assert [one for one in captions if re.search(r"=|_|&#95;|[Tt]eammate:? (red )?\d", one)] == []


def test_a_refused_move_is_told_as_tried(site):
    assert "Red tries to drop a disc" in section(site, "editions/classic", "drop.full-column")
    assert "tries" not in section(site, "editions/classic", "win.horizontal")


@pytest.mark.parametrize(
    ("rule", "ruling"), [("power.counts", "power.own-line"), ("blast.middle", "power.touching")]
)
def test_a_rule_and_its_ruling_link_to_each_other(site, rule, ruling):
    assert f'href="#{ruling}"' in section(site, "editions/power-launch", rule)
    assert f'href="#{rule}"' in section(site, "editions/power-launch", ruling)


def test_a_reading_that_every_example_assumes_is_not_linked_to_every_rule():
    edition = EDITIONS["pop-10"]
    assert edition.rules["fill.rows"] not in qualifiers(edition)[edition.rules["keep.line"]]
    assert edition.rules["fill.by-turns"] in qualified_by(edition, edition.rules["fill.rows"])


@every_edition
def test_every_choice_of_ours_is_among_the_rulings(site, edition):
    page = read(site / "rulings.html")
    chosen = [rule for rule in edition.rules.values() if rule.standing == "ruling"]
    chosen += (
        rule
        for rule in edition.rules.values()
        if rule.standing == "official" and rule.reason and rule.section != "programs"
    )
    links = {one["href"] for one in page.all("a") if "href" in one}
    assert all(any(one.endswith(f"/{edition.name}.html#{r.id}") for one in links) for r in chosen)
    told = [rule.text for rule in chosen]
    for option in edition.options.values():
        told += [option.ruling, *option.readings.values()] if option.ruling else []
    sentences = [part for one in told for part in words(one).split(". ")]
    assert [one for one in sentences if one not in page.text] == []


def test_a_power_checker_is_tagged_for_as_long_as_it_lies_in_its_space():
    moves = "red go_again top:a1, red top:e5, yellow mega_blast top:b2, red go_again top:c3"
    case = parse_case(f"power-launch: {moves}", EDITIONS)
    steps = [step.checkers for step in game_pictures(case.actions, play(case))]
    kinds = [[checker.power for checker in step] for step in steps]
    assert kinds == [[], ["Go Again"], ["Go Again"], ["Mega Blast"], ["Mega Blast"]]
    edition = EDITIONS["power-launch"]
    example = edition.rules["blast.middle"].examples[0]
    figure = Figures("test").add(example_case(edition, example), example)
    assert ">MB</text>" in figure.board
    assert "MB marks Mega Blast" in figure.words


def test_a_tag_falls_with_its_disc_and_leaves_with_it():
    moves = "a, power wall a, b, c, power bomb d, yellow choose a1, power anvil a"
    case = parse_case(f"power-up: {moves}", EDITIONS)
    assert all(outcome.ok for outcome in play(case))
    steps = [step.checkers for step in game_pictures(case.actions, play(case))]
    assert [{checker.power.lower(): checker.space for checker in step} for step in steps[-3:]] == [
        {"wall": (0, 1), "bomb": (3, 0)},
        {"wall": (0, 0), "bomb": (3, 0)},
        {"bomb": (3, 0), "anvil": (0, 0)},
    ]


def test_players_words_are_for_rules_that_exist():
    assert players_words().rules.keys() <= {name for one in EDITIONS.values() for name in one.rules}


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_released_anchors_still_work(site, release):
    missing = []
    for line in (ROOT / "tests" / "stored" / f"anchors-{release}.txt").read_text().splitlines():
        name, *anchors = line.split()
        missing += (f"{name}#{anchor}" for anchor in anchors if anchor not in read(site / name).ids)
    assert missing == []
