"""The parts of the page driver that need no browser: legends, menus, the server and the plan."""

from contextlib import closing
from http.client import HTTPConnection

import pytest

from c4conformance.subjects.drivers.page import browser, driver, menus
from c4conformance.subjects.drivers.page.legend import (
    count_rows,
    legend_of_opening,
    legend_of_two_moves,
)
from c4conformance.subjects.drivers.page.site import Site
from c4conformance.subjects.drivers.page.surface import join_names_to_wins
from c4conformance.subjects.drivers.page.tab import Control
from c4conformance.subjects.drivers.program import scope_of
from c4conformance.subjects.surfaces.games import OPENING, pattern_of
from c4reference.errors import InputError
from c4reference.spec.loader import load_edition

# These looks are as the page's script records them.
CELL = "background rgb(255, 255, 0)"
HOLE = f"{CELL}\nbackground rgb(255, 255, 255)"
RED = f"{CELL}\nbackground rgb(221, 51, 51)"
YELLOW = f"{CELL}\n{CELL} #2"
RING = "border rgb(0, 0, 0)"


def looks_after(columns, looks=(HOLE, RED, YELLOW), rows=6, feet=0):
    """Return the looks before the first move and after each."""
    boards = []
    for move in range(len(columns) + 1):
        pattern = pattern_of(columns[:move])
        board = [[looks[pattern.get((x, y), 0)] for x in range(7)] for y in range(rows)]
        boards.append([[HOLE] * 7] * feet + board)
    return boards


def test_a_legend_names_the_discs_and_reads_new_looks_by_their_features():
    legend = legend_of_opening(looks_after(OPENING), OPENING, 0)
    assert [mark.colour for mark in legend.marks()] == ["", "red", "yellow"]
    assert [legend.owner_of(look) for look in (HOLE, RED, f"{YELLOW}\n{RING}")] == [0, 1, 2]


@pytest.mark.parametrize("look", [f"{HOLE}\nfaded background rgb(221, 51, 51)", f"{RED}\n{YELLOW}"])
def test_a_preview_or_two_discs_at_once_are_no_evidence(look):
    assert legend_of_opening(looks_after(OPENING), OPENING, 0).owner_of(look) is None


def test_the_first_disc_marks_the_bottom_row():
    boards = looks_after(OPENING, feet=1)
    assert legend_of_opening(boards, OPENING, 0) is None
    assert legend_of_opening(boards, OPENING, 1) is not None


def test_a_disc_that_is_still_falling_settles_nothing():
    boards = looks_after(OPENING)
    assert legend_of_opening([boards[0], *boards[:-1]], OPENING, 0) is None


def test_discs_of_one_colour_are_a_faulty_game_but_a_reply_is_not():
    boards = looks_after(OPENING, looks=(HOLE, RED, RED))
    assert legend_of_opening(boards, OPENING, 0) is None
    assert legend_of_two_moves(boards)[1] == [(2, 0), (3, 0)]
    assert legend_of_two_moves(looks_after(OPENING)[::2]) is None


@pytest.mark.parametrize(
    ("shown", "taken", "header", "rows"),
    [
        (6, 6, HOLE, 6),
        (7, 6, HOLE, 6),
        (7, 7, HOLE, 7),
        (5, 5, HOLE, 5),
        (6, 5, HOLE, 6),
        (6, 5, CELL, 5),
    ],
)
def test_a_header_is_told_from_a_row_and_from_a_row_that_takes_no_disc(shown, taken, header, rows):
    boards = looks_after([1] * taken, rows=shown)
    boards += [boards[-1]] * (shown + 1 - taken)
    for board in boards if taken < shown else ():
        board[-1] = [header] * 7
    legend = legend_of_opening(looks_after(OPENING), OPENING, 0)
    assert count_rows(boards, legend, 6)[0] == rows


@pytest.mark.parametrize(
    ("labels", "chosen"),
    [
        (["Play vs CPU", "Play online", "Start", "Player vs Player"], "Player vs Player"),
        (["How to play", "1 Player", "#startButton"], "#startButton"),
        (["Play against the computer", "Join a room"], menus.ANYWHERE),
    ],
)
def test_a_menu_is_never_answered_with_the_computer_or_the_network(labels, chosen):
    assert menus.next_start_label([Control(label, True) for label in labels], ()) == chosen


def test_resetting_the_scores_is_not_playing_again():
    controls = [Control("Reset scores", True), Control("Rematch", False)]
    assert menus.play_again_control(controls).label == "Rematch"


def test_only_a_button_that_offers_a_game_is_at_fault_for_starting_none():
    controls = [
        Control("Play again", True),
        Control("Reset", True),
        Control("F5 to restart", False),
    ]
    assert list(map(menus.promises_a_game, controls)) == [True, False, False]


def test_a_winner_on_a_line_of_its_own_is_joined_to_its_verb():
    assert join_names_to_wins(["PLAYER 1", "WINS", "Play again"])[1] == "PLAYER 1 WINS"
    assert join_names_to_wins(["Now it is Red's turn", "Wins"])[1] == "Wins"


@pytest.fixture
def folder(tmp_path):
    files = ("site/index.html", "site/js/a b.js", "site/.env", "site/.git/config", "secret.txt")
    for name in files:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(name)
    return tmp_path / "site"


def status(site, path, host=None):
    with closing(HTTPConnection(site.host)) as connection:
        connection.request("GET", path, headers={"Host": host or site.host})
        return connection.getresponse().status


def test_the_server_gives_only_the_folder_and_no_dotfile(folder):
    (folder / "link.txt").symlink_to(folder.parent / "secret.txt")
    (folder / "env.txt").symlink_to(folder / ".env")
    hidden = ("/.env", "/%2eenv", "/.git/config", "/env.txt", "/js/", "/%00")
    outside = ("/../secret.txt", "/..%2fsecret.txt", "/link.txt", f"/%2f{folder.parent}/secret.txt")
    with closing(Site(str(folder))) as site:
        assert site.host.startswith("127.0.0.1:")
        assert [status(site, "/"), status(site, "/js/a%20b.js?v=2")] == [200, 200]
        assert [path for path in (*hidden, *outside) if status(site, path) != 404] == []
        assert status(site, "/", host="other.test") == 404


@pytest.mark.parametrize("origin", ["", "https://pages.test"])
def test_an_app_is_served_from_its_build_and_under_its_base(tmp_path, origin):
    (tmp_path / "package.json").write_text("{}")
    (tmp_path / "index.html").write_text('<script type="module" src="/src/main.jsx"></script>')
    with pytest.raises(InputError, match="not built"):
        Site(str(tmp_path))
    (tmp_path / "dist").mkdir()
    (tmp_path / "dist/index.html").write_text(f'<script src="{origin}/my-game/main.js"></script>')
    (tmp_path / "dist/main.js").write_text("")
    with closing(Site(str(tmp_path))) as site:
        assert site.url.endswith("/my-game/")
        assert status(site, "/my-game/main.js") == 200


@pytest.mark.parametrize("url", ["https://game.test/", "http://localhost.test/", "http://[/"])
def test_a_url_must_be_on_this_machine(url):
    with pytest.raises(InputError, match="not an address on this machine"):
        Site(url)


def test_one_message_names_all_that_is_not_installed(monkeypatch):
    monkeypatch.delenv("C4SPEC_BROWSER", raising=False)
    monkeypatch.setattr(browser, "find_spec", lambda name: None)
    monkeypatch.setattr(browser.shutil, "which", lambda name: None)
    with pytest.raises(InputError) as raised:
        browser.find_browser()
    assert "Playwright and a browser" in raised.value.cause
    assert 'pip install ".[page]"' in raised.value.hint


@pytest.mark.parametrize("seed", [0, 1])
def test_a_standard_check_plays_all_69_lines(seed):
    edition = load_edition("classic")
    plan = driver.short_plans(driver._STEPS)(
        scope_of(edition, edition.complete({})), "standard", seed
    )
    endings = [script.outcome.state.lines for script in plan]
    lines = {tuple(found[0].spaces) for found in endings if len(found) == 1}
    assert len({line for line in lines if len(line) == 4}) == 69
