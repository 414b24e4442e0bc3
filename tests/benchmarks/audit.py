"""Measure audits of large files, and fail if one is too slow, too large, or does not pass.

Give another `c4spec` command to measure that instead.
"""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from support import record_forms as forms

DISTINCT = 2000
"""An audit remembers no game or board, so repeats cost as much as new ones."""
MAX_MEGABYTES = 100


def files():
    """Yield a name, a count, the most seconds of CPU, and lines to repeat."""
    rng = random.Random(0)
    games = [forms.won_game(rng) for _ in range(DISTINCT)]
    boards = [forms.stacks_of(forms.opening(rng)) for _ in range(DISTINCT)]
    digits = "".join(forms.digits(game) + "\n" for game in games)
    as_csv, as_json = (forms.BOARD_FORMS[form](boards) for form in ("uci", "json lines"))
    yield "boards of eight discs, as in the UCI set", 10_000, 2, as_csv
    yield "boards of eight discs, as in the UCI set", 70_000, 12, as_csv
    yield "boards in JSON Lines", 70_000, 20, as_json
    yield "games in digits", 100_000, 3, digits
    yield "games in digits", 1_000_000, 25, digits


def measure(command):
    """Return the exit status, seconds of CPU, and peak megabytes."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, megabytes


def main():
    c4spec = sys.argv[1:] or [sys.executable, "-m", "c4conformance"]
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "records")
        for name, count, most_seconds, lines in files():
            with path.open("w", encoding="utf-8") as file:
                file.writelines(lines for _ in range(count // DISTINCT))
            status, seconds, megabytes = measure([*c4spec, "audit", str(path)])
            cost = f"exits {status}" if status else f"{seconds:6.1f} s{megabytes:6.0f} MB"
            is_miss = status != 0 or seconds > most_seconds or megabytes > MAX_MEGABYTES
            print(f"{count:>9,} {name:<42}{cost}", "MISSED" * is_miss, flush=True)
            missed |= is_miss
    return missed


if __name__ == "__main__":
    sys.exit(main())
