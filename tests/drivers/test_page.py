"""A game in a web page gets a true verdict in each of its usual styles, or a clear error.

These tests play in a real browser. Those that need none are in test_page_parts.py.
"""

import base64
import json
import os
import shlex
import signal
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from c4conformance.subjects.drivers.page import driver
from c4conformance.subjects.drivers.page.browser import find_browser
from c4conformance.subjects.drivers.page.site import Site
from c4reference.errors import InputError
from support.game_pages import write_page
from support.in_process import run_here
from support.places import C4SPEC

RED_WINS, YELLOW_WINS = "a b a b a b a c", "g a g b f c f d"
DRAW = "a b a b a b b a b a b a c d c d c d d c d c d c e f e f e f f e f e f e g g g g g g"
LAST_DISC_WINS = (
    "a b a b a b b a b a c d c d c d d c d c e f e f e f f e f e g g g g e b f c g d g a"
)
FULL_COLUMN = "d d d d d d d a"
PRELUDE = "e b e b e b e"
"""The game after this one starts by the page's own "play again"."""
PNG = b"\x89PNG"
pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _browser(tmp_path, monkeypatch):
    try:
        find_browser()
    except InputError as error:
        pytest.skip(error.cause)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(driver, "_CONTROL_STEPS", 0)


def judge(habits, *games, dialect=None, flags=(), page="site", **html):
    """Replay some games. That settles a page as a check does, and plays far less."""
    write_page(Path("site"), habits, **html)
    if dialect:
        Path("dialect.yaml").write_text(f"page: {dialect}", encoding="utf-8")
        flags = (*flags, "--dialect", "dialect.yaml")
    edition = "connect-x" if "--option" in flags else "classic"
    cases = [
        word for game in games for word in ("--case", game if ":" in game else f"{edition}: {game}")
    ]
    command = ("replay", *cases) if games else ("check", "--profile", "quick")
    done = run_here(*command, "--json", "report.json", *flags, "--as", "page", "--", page)
    done.report = json.loads(Path("report.json").read_text(encoding="utf-8"))
    done.text = " ".join((done.stdout + done.stderr).split())
    done.rules = [failure["rule"] for failure in done.report["failures"]]
    return done


@pytest.mark.parametrize(
    ("habits", "settled"),
    [
        ("preview menu fields again scores saves", ['"Two players"', '"Ann wins!"', "Play again"]),
        ("table alerts numbers no-status reloads-at-end", ['X"', '"Player 1 wins!"']),
        ("svg falls turn-timer flashes-draw paints-over", ["red"]),
        ("canvas finnish prompts again", ["voitti", "Tasapeli"]),
        ("pattern lot numbers no-status hides", ["Either may start"]),
        ("feet landing-only silent", ["will land", "no words for a win"]),
        ("preview reloads-later", ['"Red wins!"']),
    ],
)
def test_a_right_page_passes_in_any_style(habits, settled):
    done = judge(habits, PRELUDE, RED_WINS, YELLOW_WINS, DRAW, LAST_DISC_WINS, FULL_COLUMN)
    assert done.returncode == 0, done.text
    conventions = " ".join(done.report["driver"]["conventions"])
    assert [words for words in settled if words not in conventions] == []


@pytest.mark.parametrize(
    ("habits", "games", "rule"),
    [
        ("buttons alerts full-costs-turn", [FULL_COLUMN], "drop.full-column"),
        ("table alerts plays-on", [RED_WINS], "win.immediate"),
        ("reloads-later plays-on", [RED_WINS], "win.immediate"),
        ("clears-later plays-on", [RED_WINS], "win.immediate"),
        ("numbers no-status wrong-winner", [YELLOW_WINS], "object.line"),
        ("again stays-over", [PRELUDE, RED_WINS], "protocol.new-game"),
        ("floats", [RED_WINS], "drop.gravity"),
        ("one-colour", [RED_WINS], "turn.alternate"),
        ("reloads-midway", [DRAW], None),
    ],
)
def test_a_wrong_page_fails(habits, games, rule):
    done = judge(habits, *games)
    assert done.returncode == 1, done.text
    assert rule is None or done.rules == [rule], done.text


def test_a_win_on_the_last_disc_is_told_from_a_missed_line(monkeypatch):
    monkeypatch.setattr(driver, "_CONTROL_STEPS", 60)  # These games show that rows do win.
    done = judge("last-disc-draws", LAST_DISC_WINS)
    assert done.rules == ["win.last-disc"], done.text


def test_a_failure_has_its_clicks_its_exception_its_picture_and_a_replay_that_works():
    done = judge("throws", DRAW, flags=("--html", "report.html"))
    assert done.rules == ["draw.full-grid"], done.text
    assert "counting from 1 on the left: 1 2 1 2 1 2 2 1" in done.text
    assert "The page threw: Uncaught TypeError" in done.text
    assert "at move 42" in done.text
    failure = done.report["failures"][0]
    assert base64.b64decode(failure["screenshot"]).startswith(PNG)
    assert failure["screenshot"] in Path("report.html").read_text(encoding="utf-8")
    assert run_here(*shlex.split(failure["command"])[1:]).returncode == 1


def test_a_failure_that_the_real_clock_does_not_show_is_no_verdict():
    hides_rows_from_a_fake_clock = """<script>
      const isFake = !String(setTimeout).includes("native code");
      addEventListener("load", () => isFake && habits.add("misses-rows"));
    </script>"""
    done = judge("", YELLOW_WINS, head=hides_rows_from_a_fake_clock)
    assert (done.returncode, done.rules) == (2, []), done.text
    assert "not so under the real one" in done.text


def test_an_endless_loop_is_a_failure():
    done = judge("loops", FULL_COLUMN, flags=("--timeout", "1"))
    assert done.returncode == 1, done.text
    assert done.report["failures"][0]["symptom"] == "hang"


@pytest.mark.parametrize(
    ("habits", "head", "cause"),
    [
        ("computer", "", "against the computer cannot be checked"),
        ("", "<script>const habits = 1</script>", "'habits' has already been declared"),
        ("", "<script>location.reload()</script>", "reloads itself without end"),
        ("", "<script>setTimeout(() => { for (;;); }, 10)</script>", "Look for an endless loop"),
        ("leaves", "", "leaves for"),
    ],
)
def test_a_page_that_cannot_be_played_says_why(habits, head, cause, elsewhere):
    done = judge(habits, DRAW, head=head, elsewhere=elsewhere.url, flags=("--timeout", "2"))
    assert done.returncode == 2, done.text
    assert cause in done.text
    assert elsewhere.requests == []
    if "endless" not in cause:
        assert Path(done.stderr.split("Screenshot: ")[1].strip()).read_bytes().startswith(PNG)


def test_a_dialect_names_the_menu_and_options_give_the_size():
    dialect = "{start: [Kaksin]}"
    done = judge("odd-menu wide low", RED_WINS, dialect=dialect)
    assert done.returncode == 2
    assert "--option columns=8 --option rows=5" in done.text
    size = ("--option", "columns=8", "--option", "rows=5")
    game = "connect-x columns=8 rows=5: h h h h h h a b a b a b a"
    done = judge("odd-menu wide low", game, dialect=dialect, flags=size)
    assert (done.returncode, done.report["steps"]) == (0, 14), done.text


# The network. Every other origin here is a loopback server of the test's own.


@pytest.fixture
def elsewhere():
    """This server stands for a CDN and a leaderboard, and notes all that reaches it."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests.append(f"{self.command} {self.path}")
            self.send_response(200)
            self.send_header("Content-Type", "text/javascript")
            self.end_headers()
            self.wfile.write(b"window.celebrate = () => {};")

        do_POST = do_OPTIONS = do_GET  # noqa: N815

        def log_message(self, *arguments):
            pass

    class Server(ThreadingHTTPServer):
        def verify_request(self, request, address):
            self.connections += 1
            return True

    with Server(("127.0.0.1", 0), Handler) as server:
        server.requests, server.connections = [], 0
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield server
        server.shutdown()


def talkative(url):
    """Return HTML that loads a library, and reports each win in every way that a page can."""
    return f"""<link rel="preconnect" href="{url}"><script src="{url}/library.js"></script><script>
      addEventListener("click", () => {{
        if (!isOver) return;
        fetch("{url}/fetch", {{ method: "POST", mode: "no-cors" }}).catch(() => {{}});
        navigator.sendBeacon("{url}/beacon");
        new Image().src = "{url}/pixel?discs=" + stacks.flat().length;
        new WebSocket("{url.replace("http", "ws")}/socket");
        new Worker(URL.createObjectURL(new Blob(['fetch("{url}/worker").catch(() => {{}})'])));
        document.body.append(Object.assign(document.createElement("iframe"), {{ src: "{url}" }}));
      }});
    </script>"""


def test_a_blocked_script_is_no_verdict_and_nothing_leaves(elsewhere):
    done = judge("library", RED_WINS, head=talkative(elsewhere.url))
    assert (done.returncode, elsewhere.connections) == (2, 0), done.text
    for words in (f"{elsewhere.url}/library.js", "--allow-static", "page.files"):
        assert words in done.text


def test_static_files_are_fetched_once_and_nothing_else_is(elsewhere):
    done = judge("library", RED_WINS, head=talkative(elsewhere.url), flags=["--allow-static"])
    assert done.returncode == 0, done.text
    assert (elsewhere.requests, elsewhere.connections) == (["GET /library.js"], 1)


def test_a_mapped_file_stands_in_for_an_address_on_a_running_server(elsewhere):
    Path("copy.js").write_text("window.celebrate = () => {};")
    dialect = f"{{files: {{'{elsewhere.url}/library.js': copy.js}}}}"
    with ExitStack() as stack:
        site = Site(str(write_page(Path("site"))))
        stack.callback(site.close)
        head = talkative(elsewhere.url)
        done = judge("library opens-windows", RED_WINS, head=head, dialect=dialect, page=site.url)
    assert (done.returncode, elsewhere.connections) == (0, 0), done.text


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_an_interrupted_check_leaves_no_process_and_no_file(tmp_path_factory):
    temporary = tmp_path_factory.mktemp("t")
    command = [*C4SPEC, "check", str(write_page(Path("site")))]
    process = subprocess.Popen(command, env=os.environ | {"TMPDIR": str(temporary)})

    def browsers():
        found = []
        for file in Path("/proc").glob("[0-9]*/cmdline"):
            try:
                found += [file] if str(temporary).encode() in file.read_bytes() else []
            except OSError:
                continue
        return found

    while process.poll() is None and not browsers():
        time.sleep(0.05)
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130
    assert (browsers(), list(temporary.iterdir())) == ([], [])
