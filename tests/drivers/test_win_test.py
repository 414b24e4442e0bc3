"""A bare win test gets a true verdict in each of its usual forms, or none."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from c4conformance.store.dialect import Dialect, Order
from c4conformance.subjects.drivers.code.answers import Learner
from c4conformance.subjects.drivers.code.host import Parameter, Result
from c4conformance.subjects.drivers.code.positions import GridSize, probe_games
from c4conformance.subjects.drivers.win_test.clues import Clues
from c4conformance.subjects.drivers.win_test.function import Input
from c4conformance.subjects.drivers.win_test.search import Candidates, StyleSearch
from support.classes import JAVA_LINES, JS_LINES, without_a_diagonal
from support.in_process import diagnose_frugally, run_here
from support.marks import slow

WAYS = "WAYS = [(0, 1), (1, 0), (1, 1), (-1, 1)]\n"
LINES = """
def lines(height=6, width=7):
    for r in range(height):
        for c in range(width):
            for down, across in WAYS:
                if 0 <= r + 3 * down < height and c + 3 * across < width:
                    yield [(r + n * down, c + n * across) for n in range(4)]
LINES = []
for line in lines():
    LINES.append(line)
"""
BY_PIECE = """
def won(board, piece):
    return any(all(board[r][c] == piece for r, c in line) for line in LINES)
"""
RUN = """
def run(grid, r, c, down, across):
    n = 1
    while 0 <= r + n * down < 6 and 0 <= c + n * across < 7:
        if grid[r + n * down][c + n * across] != grid[r][c]:
            break
        n += 1
    return n - 1
"""
ROUND_THE_LAST_DISC = """
def won(grid, a, b):
    "The column comes first, and row 0 is the bottom one."
    sides = [run(grid, b, a, d, 1) + run(grid, b, a, -d, -1) for d in SLOPES]
    return max(*sides, run(grid, b, a, -1, 0)) >= 3
"""
WINNER = """
def won(cells):
    print("looking")
    for line in LINES:
        marks = {cells[7 * r + c] for r, c in line}
        if len(marks) == 1 and marks != {"~"}:
            return True, marks.pop()
    return False, None if "~" in cells else "tie"
"""
WITH_GLOBALS = """
import pygame
screen = pygame.display.set_mode((700, 600))
name = input("Who is playing? ")
grid = [["." for _ in range(7)] for _ in range(6)]
turn = 0
def won():
    pygame.display.flip()
    return any(all(grid[r][c] == "@#"[turn] for r, c in line) for line in LINES)
while not won():
    turn = 1 - turn
    pygame.event.get()
"""
HOLDS_ITS_BOARD = """
class Game:
    def __init__(self):
        self.__grid = [["-"] * 7 for _ in range(6)]
        self.player, self.winner, self.moves = "A", None, 0
        self.name = input("Who is playing? ")
    def drop(self, r, c):
        self.__grid[r][c] = self.player
        self.player = "B" if self.player == "A" else "A"
        self.moves += 1
    def has(self, line):
        return all(self.__grid[r][c] == self.player for r, c in line)
    def won(self):
        return any(map(self.has, LINES))
    def note_winner(self):
        if self.won():
            self.winner = self.player
    def won_by_now(self):
        return any(map(self.has, LINES if self.moves > 6 else LINES[:40]))
"""
FULL_FIRST = """
def won(board):
    if "~" not in board[0]:
        return 3
    for mark, number in ("X", 1), ("O", 2):
        if any(all(board[r][c] == mark for r, c in line) for line in LINES):
            return number
"""
GIVEN_ITS_SIZE = """
def won(board, piece, row, col):
    return any(all(board[r][c] == piece for r, c in line) for line in lines(row, col))
"""
ONE_DIAGONAL = "WAYS = [(0, 1), (1, 0), (1, 1)]\n"


@pytest.fixture
def judged(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(source, *flags, command=("check", "--profile", "quick"), name="won", file="game.py"):
        Path(file).write_text(source, encoding="utf-8")
        if command[0] == "replay":
            diagnose_frugally(monkeypatch)
        program = "--as", "win-test", *flags, "--", f"{file}:{name}" if name else file
        done = run_here(*command, "--json", "report.json", *program)
        done.report = json.loads(Path("report.json").read_text(encoding="utf-8"))
        done.failed = [failure["rule"] for failure in done.report["failures"]]
        return done

    return run


def replay(*games):
    """Settles the conventions as a check does, and plays far less."""
    return ("replay", *(word for game in games for word in ("--case", f"classic: {game}")))


BOTH_WIN = replay("a b a b a b a", "g a g b f c f d")


def test_it_is_credited_with_its_own_rules_alone(judged):
    done = judged(
        WAYS + LINES + BY_PIECE, "--verbose", "--html", "page.html", "--markdown", "summary.md"
    )
    rules = {rule["id"]: rule for rule in done.report["editions"][0]["rules"]}
    assert (done.returncode, done.report["partial"]) == (0, False)
    assert rules["win.falling"]["status"] == rules["win.last-disc"]["status"] == "passed"
    for rule in ("drop.gravity", "draw.full-grid", "turn.alternate", "drop.full-column"):
        assert (rules[rule]["status"], rules[rule]["steps"]) == ("not tested", 0)
    assert "order" not in done.report["driver"]["dialect"]
    for text in (done.stdout, *(Path(n).read_text("utf-8") for n in ("page.html", "summary.md"))):
        assert "Assumed: row 0 is the top" in " ".join(text.split())
        assert "piece: piece" in text


@pytest.mark.parametrize(
    ("source", "settled"),
    [
        (WAYS + LINES + WINNER, ['empty: "~"', "flat: true"]),
        (WAYS + LINES + WITH_GLOBALS, ["grid: board", "turn: piece"]),
        (
            "SLOPES = (0, 1, -1)" + RUN + ROUND_THE_LAST_DISC,
            ["order: rows-from-bottom", "a: column", "b: row"],
        ),
        (WAYS + LINES + FULL_FIRST, ['empty: "~"']),
        (WAYS + LINES + GIVEN_ITS_SIZE, ["flat: false"]),
    ],
    ids=["flat", "globals in a game that starts itself", "last disc", "full first", "size"],
)
def test_a_usual_form_needs_no_dialect_and_its_dialect_can_be_saved(judged, source, settled):
    done = judged(source, command=BOTH_WIN)
    assert done.returncode == 0, done.stdout + done.stderr
    dialect = done.report["driver"]["dialect"]
    assert [line for line in settled if line not in dialect] == []
    Path("dialect.yaml").write_text(dialect, encoding="utf-8")
    again = judged(source, "--dialect", "dialect.yaml", command=BOTH_WIN)
    assert (again.returncode, again.report["driver"]["dialect"]) == (0, dialect)


@pytest.mark.slow
def test_a_missed_diagonal_fails_and_its_replay_works_as_printed(judged):
    done = judged(ONE_DIAGONAL + LINES + BY_PIECE, "--python", sys.executable)
    assert (done.returncode, done.failed) == (1, ["win.rising"])
    (failure,) = done.report["failures"]
    assert "exchange rising and falling" in failure["hints"][-1]
    assert run_here(*shlex.split(failure["command"])[1:]).returncode == 1


def test_a_missed_diagonal_does_not_unsettle_which_way_is_up(judged):
    games = replay("a b a b a b a", "c b d c d d e e e e")
    done = judged("SLOPES = (0, -1)" + RUN + ROUND_THE_LAST_DISC, command=games[:1] + games[3:])
    assert done.failed == ["win.rising"]
    assert "order: rows-from-bottom" in done.report["driver"]["dialect"]


def test_an_exception_at_an_edge_is_a_failure_with_the_users_own_line(judged):
    source = "SLOPES = (0, 1, -1)" + RUN.replace("< 7", "<= 7") + ROUND_THE_LAST_DISC
    (failure,) = judged(source, command=replay("g")).report["failures"]
    assert failure["symptom"] == "crash"
    assert "IndexError" in failure["message"]
    assert "game.py" in failure["stderr"]


def test_to_name_the_loser_is_a_bug_and_no_dialect(judged):
    source = WAYS + LINES + BY_PIECE + "def who(b): return 2 * won(b, 1) or 1 * won(b, 2)"
    done = judged(source, command=replay("a b a b a b a"), name="who")
    assert [failure["symptom"] for failure in done.report["failures"]] == ["wrong-winner"]


def test_a_method_that_is_given_the_board_is_called_on_an_object(judged):
    method = "class Game:\n  def over(self, board, piece): return won(board, piece)"
    done = judged(WAYS + LINES + BY_PIECE + method, command=BOTH_WIN, name="Game.over")
    assert done.returncode == 0


@pytest.mark.parametrize(
    ("ways", "method", "failed"), [(WAYS, "won", []), (ONE_DIAGONAL, "note_winner", ["win.rising"])]
)
def test_a_method_is_given_the_board_in_its_object(judged, ways, method, failed):
    games = replay("a b a b a b a", "c b d c d d e e e e")
    done = judged(ways + LINES + HOLDS_ITS_BOARD, command=games, name=f"Game.{method}")
    assert (done.returncode, done.failed) == (len(failed), failed)
    assert "the board in self._Game__grid" in " ".join(done.report["driver"]["conventions"])


def test_a_method_is_not_blamed_for_what_only_play_keeps_up_to_date(judged):
    source = WAYS + LINES + HOLDS_ITS_BOARD
    assert judged(source, name="Game.won_by_now", command=BOTH_WIN).returncode == 0
    done = judged(source.replace("moves", "tally"), name="Game.won_by_now", command=BOTH_WIN)
    assert done.returncode == 2
    assert "self.tally" in done.stderr


def test_a_smaller_board_is_no_missed_line(judged):
    source = WAYS + LINES.replace("6, width=7", "5, width=6") + WITH_GLOBALS
    source = source.replace("range(7)] for _ in range(6)", "range(6)] for _ in range(5)")
    done = judged(source)
    assert (done.returncode, done.report["error"]["seen"]) == (2, "grid has 5 by 6 spaces.")


def test_the_size_of_an_objects_board_counts_though_the_method_is_given_one(judged):
    source = "class Game:\n def __init__(self): self.board = [[0] * 7] * 7\n def won(self, b): pass"
    assert (
        judged(source, name="Game.won").report["error"]["seen"] == "self.board has 7 by 7 spaces."
    )


def test_a_package_that_only_the_game_needs_may_be_missing(judged):
    game = "import no_such_page\ndef on_click(): LINES.append(0)\nno_such_page.bind(on_click)"
    assert judged(WAYS + LINES + BY_PIECE + game, command=BOTH_WIN).returncode == 0


@pytest.mark.slow
def test_a_player_who_never_wins_is_a_bug_only_once_a_dialect_gives_the_marks(judged):
    source = WAYS + LINES + BY_PIECE + "def who(board): return won(board, 1)"
    Path("dialect.yaml").write_text("win_test: {arguments: {board: board}}")
    assert judged(source, "--dialect", "dialect.yaml", name="who").returncode == 2
    with Path("dialect.yaml").open("a") as dialect:
        dialect.write("\nboard: {empty: 0, first: 1, second: 2}")
    assert judged(source, "--dialect", "dialect.yaml", name="who", command=BOTH_WIN).returncode == 1


def test_what_cannot_be_settled_gets_no_verdict(judged):
    Path("dialect.yaml").write_text("board: {empty: 0, first: 1, second: 2}")
    done = judged("def won(bits): return bits >> 7", "--dialect", "dialect.yaml")
    assert done.returncode == 2
    assert "TypeError" in done.report["error"]["seen"]
    assert "bits: FILL-IN" in done.stderr


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("def wonn(board): pass", "Did you mean 'wonn'?"),
        ("def won(board):\nprint 1", "IndentationError"),
        ("import no_such_package\ndef won(board): return no_such_package.won(board)", "--python"),
    ],
)
def test_a_function_that_cannot_be_loaded_is_explained(judged, source, advice):
    done = judged(source)
    assert done.returncode == 2
    assert advice in " ".join(done.stderr.split())


DIAGONALS = replay("a b b c c d c d d g d", "g f f e e d e d d a d")
ANY_FOUR = """
def won(board):
    for line in LINES:
        first = board[line[0][0]][line[0][1]]
        if IS_DISC and all(board[r][c] == first for r, c in line):
            return first if first != " " else True
"""
GAME_LOOP = """
board = [[BLANK] * 7 for _ in range(6)]
player = FIRST
while True:
    col = int(input())
    board[max(r for r in range(6) if board[r][col] == BLANK)][col] = player
    player = NEXT
"""
LOOKS_AHEAD = """
def won(board, col, piece):
    row = max(r for r in range(6) if board[r][col] == 0)
    ahead = [[piece if (r, c) == (row, col) else board[r][c] for c in range(7)] for r in range(6)]
    return any((row, col) in line and all(ahead[r][c] == piece for r, c in line) for line in LINES)
"""
GROWING = """
def new_board(): return [[] for _ in range(7)]
def won(stacks, piece):
    return any(all(stacks[c][r:r + 1] == [piece] for r, c in line) for line in LINES)
"""
GIVEN_A_STATE = """
class State:
    def __init__(self, across, high, aim):
        self.board, self.aim = [[None] * high for _ in range(across)], aim
def won(game_state):
    for line in LINES:
        marks = [game_state.board[c][r] for r, c in line]
        if marks[0] and marks.count(marks[0]) >= game_state.aim:
            return marks[0]
"""
KNOWS_THE_LAST_DISC = """
class State:
    def __init__(self):
        self.grid, self.last = [[0] * 7 for _ in range(6)], (0, 0)
def won(state):
    mine = state.grid[state.last[0]][state.last[1]]
    lines = [line for line in LINES if tuple(state.last) in line]
    return any(all(state.grid[r][c] == mine for r, c in line) for line in lines)
"""
GIVEN_A_DICT = """
def won(state):
    return any(all(state["grid"][r][c] == state["player"] for r, c in line) for line in LINES)
"""
PRINTS = """
def won(board, piece):
    if any(all(board[r][c] == piece for r, c in line) for line in LINES):
        print(piece, "wins!")
        exit()
    if " " not in board[0] + board[5]:
        print("A draw.")
        exit()
"""
KEEPS_SCORE = """
def won(board, piece):
    open("scores.json", "a").write("changed")
    return any(all(board[r][c] == piece for r, c in line) for line in LINES)
"""
HAS_A_FLAG = """
def won(board, piece, is_real):
    lines = LINES if is_real else LINES[:SOME]
    return any(all(board[r][c] == piece for r, c in line) for line in lines)
"""
OWN_DROP = """
def new_board(): return [[0] * 7 for _ in range(6)]
def drop(grid, col, piece): grid[max(r for r in range(6) if not grid[r][col])][col] = piece
"""


def with_own_game(source, blank, first, following):
    loop = GAME_LOOP.replace("BLANK", blank).replace("FIRST", first).replace("NEXT", following)
    return WAYS + LINES + source + loop


@pytest.mark.parametrize(
    ("test", "blank", "first", "following"),
    [
        ('first != ""', '" "', '"X"', '"O" if player == "X" else "X"'),
        ("first", "None", "0", "1 - player"),
    ],
    ids=["blanks win", "player 0 never wins"],
)
def test_the_files_own_marks_beat_those_that_would_hide_its_bug(
    judged, test, blank, first, following
):
    source = ANY_FOUR.replace("IS_DISC", test)
    game = replay("a b a b a b a")
    assert judged(WAYS + LINES + source, command=game).returncode == 0
    assert judged(with_own_game(source, blank, first, following), command=game).returncode == 1


def test_the_files_own_drop_says_which_way_is_up(judged):
    source = "SLOPES = (0, 1, -1)" + RUN + ROUND_THE_LAST_DISC + OWN_DROP
    assert judged(source, command=replay("a b a b a b a")).failed != []


def test_the_files_own_board_keeps_a_crash_from_passing_for_a_missed_line(judged):
    source = "def new_board(across, high): return [[0] * high for _ in range(across)]\n"
    source += BY_PIECE.replace("board[r][c]", "board[c][r]") + "LINES = list(lines(7))"
    done = judged(WAYS + LINES + source, command=replay("a a a a b a b a"))
    assert "a list of columns" in " ".join(done.report["driver"]["conventions"])


@pytest.mark.parametrize(
    "form",
    [
        LOOKS_AHEAD,
        slow(GROWING),
        slow(GIVEN_A_STATE),
        slow(GIVEN_A_DICT),
        slow(PRINTS),
        slow(KNOWS_THE_LAST_DISC),
    ],
    ids=["before the drop", "growing columns", "state object", "state dict", "prints", "last disc"],
)
def test_a_right_twin_passes_and_a_wrong_twin_fails(judged, form):
    draw = "a b a b a b b a b a b a c d c d c d d c d c d c e f e f e f f e f e f e g g g g g g"
    done = judged(WAYS + LINES + form, command=DIAGONALS + replay(draw)[1:])
    assert done.returncode == 0, done.stdout + done.stderr
    assert judged(ONE_DIAGONAL + LINES + form, command=DIAGONALS).returncode == 1


def test_a_flag_is_named_and_both_its_values_are_tried(judged):
    done = judged(WAYS + LINES + HAS_A_FLAG.replace("SOME", "69"), command=BOTH_WIN)
    assert (done.returncode, "is_real: flag" in done.report["driver"]["dialect"]) == (0, True)
    done = judged(WAYS + LINES + HAS_A_FLAG.replace("SOME", "60"), command=BOTH_WIN)
    assert done.report["failures"][0]["call"].endswith("False)")


def test_the_users_files_stay_as_they_are(judged):
    Path("scores.json").write_text("{}")
    assert judged(WAYS + LINES + KEEPS_SCORE, command=BOTH_WIN, name="").returncode == 0
    assert Path("scores.json").read_text() == "{}"


@pytest.mark.parametrize(
    "source",
    [
        "def won(board, piece): return False",
        slow("def won(board): return True"),
        (WAYS + LINES).replace("3 *", "4 *").replace("range(4)", "range(5)") + BY_PIECE,
        slow("WAYS = [(0, 1)]" + LINES + BY_PIECE),
        slow(WAYS + LINES + BY_PIECE.replace("== piece", "== 1")),
    ],
    ids=["never", "always", "five needed", "rows only", "ignores the piece"],
)
def test_a_plain_wrong_answer_fails(judged, source):
    assert judged(source, command=BOTH_WIN).returncode == 1


@pytest.mark.parametrize(
    ("file", "source"),
    [
        ("game.js", JS_LINES + "const won = (b, player) => hasLine((r, c) => b[r][c], player);"),
        slow(
            "Game.java",
            "class Game { private final char[][] board = new char[6][7];\n"
            "boolean won(char piece) { return hasLine(board, piece); }"
            + JAVA_LINES.replace("CELL", "char"),
        ),
    ],
    ids=["JavaScript", "Java"],
)
def test_other_languages_get_the_same_verdicts(judged, file, source):
    assert judged(source, command=DIAGONALS, file=file).returncode == 0
    assert judged(without_a_diagonal(source), command=DIAGONALS, file=file).returncode == 1


def settled_on(answer, **evidence):
    """Settle on answers that are made up from the style and the position, with no process."""
    clues = Clues([Input("board", Parameter("board"))], **evidence)

    def ask(questions):
        return [Result(answer(style, position)) for style, position in questions]

    return StyleSearch(ask, GridSize(7, 6, 4), Candidates(clues, Dialect()), False).settle()


def test_settling_finds_the_one_style_that_fits_unless_evidence_rules_it_out():
    def answer(style, position):
        is_blank_a_disc = style.empty != "."
        is_upright = style.shape.order is Order.ROWS_FROM_BOTTOM
        return is_blank_a_disc or (position.has_won and (is_upright or position.height < 3))

    by_fit = settled_on(answer)
    assert (by_fit.style.empty, by_fit.style.shape.order) == (".", Order.ROWS_FROM_BOTTOM)
    assert by_fit.fit.wrong == []
    by_evidence = settled_on(answer, empties=[" "])
    assert (by_evidence.style.empty, by_evidence.is_likely) == (" ", False)


@pytest.mark.slow
def test_a_function_for_a_larger_grid_is_not_blamed_for_running_off_this_one(judged):
    done = judged(WAYS + LINES.replace("6, width=7", "8, width=8") + BY_PIECE, command=BOTH_WIN)
    assert (done.returncode, "--option" in done.stderr) == (2, True)


def test_the_last_words_count_when_a_banner_is_corrected_to_no_winner():
    def printed(position):
        banner = f"Player {position.mover} wins!" if position.is_over else ""
        return Result(printed=banner + "\nNo winner" * position.is_drawn)

    games = probe_games(GridSize(7, 6, 4))
    samples = [(at, printed(at)) for game in (*games.wins[:8], *games.draws) for at in game]
    fit = Learner((), {}).fit(samples)
    assert (fit.wrong, fit.signal.verdict(*samples[-1])) == ([], "draw")
