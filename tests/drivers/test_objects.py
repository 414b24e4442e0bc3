"""A class gets a true verdict on its own work in each shape and language, or a clear error."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from c4conformance.subjects.drivers.code.kind import kind_of_source
from c4reference.errors import InputError
from support.classes import PROGRAMS, PYTHON_LINES, without_a_diagonal
from support.in_process import diagnose_frugally
from support.marks import slow
from support.places import ROOT

TURN, DRAW, END = "turn.alternate", "draw.full-grid", "win.immediate"
FULL, OFF = "drop.full-column", "drop.bad-column"
CALLERS_RULES = {TURN, DRAW, END, FULL, OFF}
RISING, FALLING = "a b b c c d c d d g d", "g f f e e d e d d a d"
DRAWN = "a b a b a b b a b a b a c d c d c d d c d c d c e f e f e f f e f e f e g g g g g g"
GAMES = (RISING, FALLING, "g a g b f c f d a", "a a a a a a a b (-1) h b", f"{DRAWN} a")
WHOLE = PROGRAMS["whole game in Python"][1]
BOARD = PROGRAMS["board in Python"][1]


@pytest.fixture
def judged(check, tmp_path, monkeypatch):
    """Writes a program, and replays some games on it. That probes it just as a check does."""
    monkeypatch.setenv("NODE_PATH", str(ROOT / "node_modules"))

    def run(source, *flags, file="game.py", name="", games=GAMES, dialect=None):
        (tmp_path / file).write_text(source, encoding="utf-8")
        if dialect:
            (tmp_path / "dialect.yaml").write_text(dialect, encoding="utf-8")
            flags = (*flags, "--dialect", "dialect.yaml")
        command = ["replay"] if games else ["check", "--profile", "quick"]
        if games:
            diagnose_frugally(monkeypatch)
        for game in games:
            command += ["--case", f"classic: {game}"]
        done = check("--as", "object", *flags, "--", file + name, command=command)
        done.failed = [failure["rule"] for failure in done.report["failures"]]
        return done

    return run


def own_rules(done):
    return {rule["id"] for rule in done.report["editions"][0]["rules"] if rule["applies"]}


def run_reproduction(code, file, folder):
    """Run a failure's lines beside the program, with nothing of c4spec."""
    if file.endswith(".java"):
        (folder / "Reproduction.java").write_text(code, encoding="utf-8")
        subprocess.run(["javac", "-d", "out", file, "Reproduction.java"], cwd=folder, check=True)
        main = "four.Reproduction" if code.startswith("package") else "Reproduction"
        command = ["java", "-cp", "out", main]
    elif file.endswith(".py"):
        (folder / "pygame.py").write_text("")
        command = [sys.executable, "-B", "-S", "-c", code]
    elif file.endswith(".ts"):
        (folder / "test.ts").write_text(code, encoding="utf-8")
        esbuild = ROOT / "node_modules" / ".bin" / "esbuild"
        bundling = [esbuild, "test.ts", "--bundle", "--platform=node", "--outfile=test.cjs"]
        subprocess.run(bundling, cwd=folder, check=True, capture_output=True)
        command = ["node", "test.cjs"]
    else:
        name = "test.mjs" if code.startswith("import") else "test.cjs"
        (folder / name).write_text(code, encoding="utf-8")
        command = ["node", name]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)


def assert_reproduces(done, right_source, file, folder, error="AssertionError"):
    code = done.report["failures"][0]["code"]
    assert "c4" not in code
    wrong = run_reproduction(code, file, folder)
    assert (wrong.returncode, error in wrong.stderr) == (1, True), code + wrong.stderr
    (folder / file).write_text(right_source, encoding="utf-8")
    fixed = run_reproduction(code, file, folder)
    assert fixed.returncode == 0, code + fixed.stderr


@pytest.mark.parametrize(
    ("shape", "own"),
    [
        ("whole game in Python", CALLERS_RULES),
        ("board in Python", set()),
        ("functions behind pygame", {FULL}),
        ("reducer in Python", {TURN, FULL, END}),
        slow("win as an exception", {TURN}),
        slow("win test in parts", set()),
        ("whole game in JavaScript", CALLERS_RULES),
        ("script that exports nothing", {TURN, FULL}),
        slow("board in a closure", {FULL}),
        slow("reducer in TypeScript", {TURN, FULL, END}),
        ("whole game in Java", CALLERS_RULES),
        slow("class behind Swing", set()),
        slow("static methods in Java", {FULL}),
    ],
)
def test_a_right_program_passes_on_its_own_work_alone(judged, tmp_path, shape, own):
    file, source = PROGRAMS[shape]
    done = judged(source, file=file)
    assert done.status == 0, done.text
    assert own_rules(done) & CALLERS_RULES == own
    assert {path.name for path in tmp_path.iterdir()} == {file, "report.json"}


@pytest.mark.parametrize("shape", [n if n == "board in Python" else slow(n) for n in PROGRAMS])
def test_a_wrong_twin_fails_under_the_saved_dialect_and_its_lines_reproduce_it(
    judged, tmp_path, shape
):
    file, source = PROGRAMS[shape]
    dialect = judged(source, file=file, games=["a"]).report["driver"]["dialect"]
    done = judged(without_a_diagonal(source), file=file, games=[RISING, FALLING], dialect=dialect)
    assert done.failed in (["win.rising"], ["win.falling"]), done.text
    assert done.report["driver"]["dialect"] == dialect
    if shape not in ("class behind Swing", "static methods in Java"):  # These open or exit.
        assert_reproduces(done, source, file, tmp_path)


@pytest.mark.parametrize(
    ("right", "wrong", "game", "rule"),
    [
        slow("column < 0 or ", "", "(-1)", OFF),
        slow('elif "." not in self.grid[0]', 'elif self.grid[0].count(".") < 2', DRAWN, DRAW),
        slow("self.winner = self.turn", 'self.winner = "XO"[self.turn == "X"]', RISING, None),
        slow('"O" if self.turn == "X" else "X"', '"X"', "a b", TURN),
        slow("for n in range(4)", "for n in range(3)", "a a b b c", None),
    ],
)
def test_other_bugs_fail_and_are_reproduced(judged, tmp_path, right, wrong, game, rule):
    done = judged(WHOLE.replace(right, wrong), games=[game])
    assert done.status == 1, done.text
    assert rule in (None, *done.failed)
    assert_reproduces(done, WHOLE, "game.py", tmp_path)


def test_a_rule_that_is_left_to_the_caller_is_checked_once_it_is_claimed(judged, tmp_path):
    done = judged(BOARD, games=["a a a a a a a"], dialect=f"object: {{claims: [{FULL}]}}")
    assert done.failed == [FULL]
    guard = "if len(self._columns[column - 1]) < 6: self._columns[column - 1].append"
    fixed = BOARD.replace("self._columns[column - 1].append", guard)
    assert_reproduces(done, fixed, "game.py", tmp_path)


@pytest.mark.slow
def test_a_crash_on_a_move_that_it_claims_to_refuse_breaks_that_rule(judged):
    assert judged(BOARD, games=["h"], dialect=f"object: {{claims: [{OFF}]}}").failed == [OFF]


@pytest.mark.slow
def test_a_win_test_that_its_caller_forgets_does_not_hide_the_bug(judged):
    master = "    def check_win(self):\n        return self.check_rows() or self.check_columns()\n"
    assert judged(PROGRAMS["win test in parts"][1] + master, games=[RISING]).status == 1


@pytest.mark.parametrize("row", ["0", "-1"])
def test_a_disc_that_overwrites_its_own_colour_is_no_refusal(judged, row):
    source = PROGRAMS["win test in parts"][1].replace('== " ")]', f'== " " or r == 0) or {row}]')
    source = source.replace(f") or {row}]", f') if " " in self.cells[0][col] else {row}]')
    done = judged(source, games=["a a a a a a b a"])
    assert (done.status, FULL in own_rules(done)) == (0, False), done.text


@pytest.mark.slow
def test_a_false_win_on_the_way_to_a_draw_is_no_sign_that_it_tells_draws(judged):
    source = WHOLE.replace('self.winner = "draw"', "pass").replace("range(4)", "range(3)")
    source = source.replace(
        "self.winner = self.turn", "self.winner, self.is_over = self.turn, True"
    )
    source = source.replace('"X", None', '"X", None; self.is_over = False')
    done = judged(source, games=["a"])
    assert (done.status, DRAW in own_rules(done)) == (0, False), done.text


@pytest.mark.slow
def test_a_hidden_boards_columns_are_not_renumbered_to_crash_past_its_bugs(judged):
    file, source = PROGRAMS["board in a closure"]
    source = source.replace("c < 7; c++", "c < 7 - 3; c++")
    done = judged(source, file=file, games=["g a"])
    assert (done.status, "columns_from: 0" in done.report["driver"]["dialect"]) == (0, True)


def test_a_short_description_may_leave_out_the_object_and_new(judged):
    file, source = PROGRAMS["whole game in JavaScript"]
    source = source.replace("async drop", "start(kind) { this.kind = kind.type; }\n  zap")
    dialect = """object: {new: "Game(); start({type: '2P'})", move: "zap({column: col})"}"""
    assert judged(source, file=file, dialect=dialect).status == 0


@pytest.mark.slow
def test_another_size_is_named_and_then_checked(judged):
    source = WHOLE.replace("rows=6, columns=7", "").replace("(self, )", "(self)")
    source = source.replace("columns", "8").replace("rows", "7")
    source = source.replace("range(6)", "range(7)").replace("3 * down < 6", "3 * down < 7")
    source = source.replace("c in range(7)", "c in range(8)").replace("across < 7", "across < 8")
    source = source.replace("column > 6", "column > 7")
    assert "--option columns=8 --option rows=7" in judged(source).text
    done = judged(source, "--option", "columns=8", "--option", "rows=7", games=())
    assert done.status == 0, done.text


def test_what_cannot_be_played_gets_its_members_and_a_template(judged):
    done = judged("class Game:\n    def zap(self, command): return command.target")
    assert done.status == 2
    assert "zap(command)" in done.text
    assert "move: FILL-IN" in done.text


def test_a_class_that_never_tells_of_a_win_does_not_pass(judged):
    done = judged(WHOLE.replace("self.winner = self.turn", "pass") + "while True: input()")
    assert "--as console -- python3 game.py" in done.text
    assert (done.status, "never seen to tell of a win" in done.text) == (2, True)


@pytest.mark.parametrize(
    ("statement", "symptom", "words"),
    [
        slow("while True: pass", "hang", "did not return"),
        slow("raise SystemExit", "crash", "exited"),
        slow("__import__('os')._exit(3)", "crash", "ended its process"),
        slow("while True: print('x' * 99)", "crash", "prints without end"),
        ("input()", "crash", "waited for input"),
    ],
)
def test_a_move_that_does_not_come_back_gets_a_verdict(judged, tmp_path, statement, symptom, words):
    trap = f"        if self.grid[0][6] == 'O' and self.grid[5][0] == '.': exec({statement!r})\n"
    source = WHOLE.replace("        if has_line", f"{trap}        if has_line")
    done = judged(source, "--timeout", "2", games=["g g g g g g"])
    (failure,) = done.report["failures"]
    assert (failure["symptom"], words in failure["message"]) == (symptom, True)
    for process in Path("/proc").glob("[0-9]*/cmdline"):
        assert not process.exists() or str(tmp_path).encode() not in process.read_bytes()


@pytest.mark.parametrize(
    ("file", "source", "advice"),
    [
        ("game.py", "class Game:\n  def play(self, col:\n", "SyntaxError"),
        ("game.py", WHOLE.replace("if self.winner:", "if absent.x:") + "import absent", "--python"),
        ("game.js", "class Game { play(col) {", "SyntaxError"),
        ("game.js", "class Game { drop(col) { require('absent').x(col); } }", "npm install absent"),
        ("game.js", "document.addEventListener('click', (event) => {});", "--as page"),
        slow("Game.java", "import org.absent.Lists;\nclass Game {}", "with: [lib/a.jar]"),
    ],
)
def test_a_program_that_cannot_run_says_what_to_do(judged, file, source, advice):
    done = judged(source, file=file)
    assert (done.status, advice in done.text) == (2, True), done.text


@pytest.mark.parametrize(("file", "advice"), [("game.js", "Install Node"), ("A.java", "a JDK")])
def test_a_missing_runtime_is_named(judged, monkeypatch, file, advice):
    monkeypatch.setenv("PATH", os.devnull)
    assert advice in judged("", file=file).text


@pytest.mark.slow
def test_compiled_classes_need_no_source(judged, check, tmp_path):
    (tmp_path / "Game.java").write_text(without_a_diagonal(PROGRAMS["whole game in Java"][1]))
    subprocess.run(["javac", "-d", "classes", "Game.java"], cwd=tmp_path, check=True)
    subprocess.run(["jar", "cf", "game.jar", "-C", "classes", "."], cwd=tmp_path, check=True)
    (tmp_path / "Game.java").unlink()
    shutil.rmtree(tmp_path / "classes")
    done = check("--as", "object", "--", "game.jar:four.Game")
    assert [failure["rule"] for failure in done.report["failures"]] == ["win.rising"]


@pytest.mark.slow
def test_typescript_is_compiled_by_its_own_compiler_too(judged, tmp_path, monkeypatch):
    monkeypatch.delenv("NODE_PATH")
    (tmp_path / "node_modules").mkdir()
    (tmp_path / "node_modules" / "typescript").symlink_to(ROOT / "node_modules" / "typescript")
    file, source = PROGRAMS["reducer in TypeScript"]
    assert judged(source, file=file).status == 0


WIN_TEST = PYTHON_LINES + "def check_win(board, piece): return has_line(board, piece)\n"


@pytest.mark.parametrize(
    ("file", "source", "name", "kind"),
    [
        *((file, source, "", "object") for file, source in PROGRAMS.values()),
        ("game.py", WHOLE, ":ConnectFour", "object"),
        ("game.py", BOARD, ":Board.has_won", "win-test"),
        ("game.py", WIN_TEST + "while True: input()", "", "win-test"),
        ("game.js", "const winner = (board) => { return null; };", "", "win-test"),
        ("game.js", PROGRAMS["board in a closure"][1], ":createGame", "object"),
        ("Game.java", PROGRAMS["static methods in Java"][1], ":checkWin", "win-test"),
    ],
    ids=lambda value: value[:12] if "\n" not in value else "",
)
def test_the_kind_is_told_from_the_source(tmp_path, file, source, name, kind):
    (tmp_path / file).write_text(source)
    assert kind_of_source(f"{tmp_path / file}{name}") == kind


@pytest.mark.parametrize(
    ("file", "source", "way_in"),
    [
        ("game.py", "while True:\n    print(int(input()))", "--as console -- python3"),
        ("game.js", "cell.onclick = function (event) { discs.push(1); };", "--as page"),
    ],
)
def test_a_wrong_way_in_names_the_right_one(tmp_path, file, source, way_in):
    (tmp_path / file).write_text(source)
    with pytest.raises(InputError) as caught:
        kind_of_source(str(tmp_path / file))
    assert way_in in caught.value.hint


def test_a_disc_that_overwrites_another_is_a_bug_and_no_other_size(judged):
    source = WHOLE.replace('max(r for r in range(6) if self.grid[r][column] == ".")', "5")
    done = judged(source, games=["b b"])
    assert (done.status, "--option" in done.text) == (1, False), done.text
