"""What a check costs beside the engine's own time. Run by `make bench`, on a quiet machine.

python tests/benchmarks/speed.py [--against C4SPEC] [PART]...
"""

import argparse
import importlib.util
import json
import os
import platform
import runpy
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

C4SPEC = (sys.executable, "-m", "c4conformance")
PYTHON_STARTER = (sys.executable, "python/main.py")
CPP_STARTER = (str(Path("cpp/build/engine")),)
# A child's peak memory counts its parent's, so this process imports nothing large.
BASELINE = (sys.executable, str(Path(__file__).resolve().with_name("baseline.py")))
PAGE_GAME = Path(__file__).resolve().parents[1] / "engines" / "page" / "game.js"
PAGE_SECONDS = {"quick": 45, "standard": 180}
TESTS = Path(__file__).resolve().parent.parent
PLAIN_CLASSES = {
    "Python": "whole game in Python",
    "JavaScript": "whole game in JavaScript",
    "TypeScript": "reducer in TypeScript",
    "Java": "whole game in Java",
}
MAX_SECONDS_FOR_A_CLASS = 15
MAX_SECONDS_FOR_THIRTY = 60
RUNS = 3
MIN_FIRST_GAIN = 1.5
MIN_REPEATED_GAIN = 0.95  # No slower, within what the least of five runs varies by.


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """At the peak of the largest process, where the system can say."""
    steps: int = 0


def timed(command, source=os.devnull, status=0):
    with Path(source).open("rb") as stdin:
        began = time.perf_counter()
        quiet = subprocess.DEVNULL
        process = subprocess.Popen(command, stdin=stdin, stdout=quiet, stderr=quiet)
        if hasattr(os, "wait4"):
            _, ending, usage = os.wait4(process.pid, 0)
            megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
            ending = os.waitstatus_to_exitcode(ending)
        else:
            ending, megabytes = process.wait(), float("nan")
    if ending != status:
        sys.exit(f"{' '.join(command)} exited with {ending}")
    return Cost(time.perf_counter() - began, megabytes)


def check(engine, *flags, c4spec=C4SPEC, status=0):
    cost = timed((*c4spec, "check", "--json", "report.json", *flags, "--", *engine), status=status)
    return cost._replace(steps=json.loads(Path("report.json").read_bytes())["steps"])


def first_check(*arguments, **keywords):
    shutil.rmtree("cache", ignore_errors=True)
    return check(*arguments, **keywords)


def alone(engine, *flags):
    """A way to time the engine on the very requests of a check, read from a file."""
    check(engine, *flags, "--transcript", "transcript.txt")
    with Path("transcript.txt").open("rb") as lines, Path("requests.txt").open("wb") as requests:
        requests.writelines(line[2:] for line in lines if line.startswith(b"> "))
    return lambda: timed(engine, "requests.txt")


def compare(title, ways, runs=RUNS):
    """In turns, so that a slow spell of the machine falls on all. Ratios are to the first."""
    rounds = [[way() for way in ways.values()] for _ in range(runs)]
    costs = [min(tries) for tries in zip(*rounds, strict=True)]  # Load only ever adds time.
    print(title)
    for name, (seconds, megabytes, steps) in zip(ways, costs, strict=True):
        ratio = seconds / costs[0].seconds
        print(
            f"  {name:<22}{seconds:7.2f} s{ratio:7.2f}x{steps:>11,} steps{megabytes:6.0f} MB",
            flush=True,
        )
    return costs


def checks(against, engine, *flags, status=0):
    ways = {
        "first check": lambda: first_check(engine, *flags, status=status),
        "repeated check": lambda: check(engine, *flags, status=status),
    }
    if against:
        ways["the other c4spec"] = lambda: check(engine, *flags, c4spec=against, status=status)
    return ways


def build_cpp_starter():
    if not Path("cpp").exists():
        timed((*C4SPEC, "init", "cpp", "cpp"))
        timed(("cmake", "-S", "cpp", "-B", "cpp/build"))
        timed(("cmake", "--build", "cpp/build"))


def first(against):
    """Hold a first and a repeated check of the C++ starter to their limits, against 0.2.0."""
    if not against:
        print("The part 'first' needs --against, with the c4spec of 0.2.0.")
        return
    build_cpp_starter()
    ways = {
        "first, 0.2.0": lambda: first_check(CPP_STARTER, c4spec=against),
        "repeated, 0.2.0": lambda: check(CPP_STARTER, c4spec=against),
        "first": lambda: first_check(CPP_STARTER),
        "repeated": lambda: check(CPP_STARTER),
    }
    old_first, old_repeated, new_first, new_repeated = compare("standard, the C++ starter", ways, 5)
    gains = old_first.seconds / new_first.seconds, old_repeated.seconds / new_repeated.seconds
    print("  A first check is {:.2f} times as fast, and a repeated one {:.2f}.".format(*gains))
    if gains[0] < MIN_FIRST_GAIN or gains[1] < MIN_REPEATED_GAIN:
        sys.exit(f"The limits are {MIN_FIRST_GAIN} and {MIN_REPEATED_GAIN}.")


def cpp(against):
    build_cpp_starter()
    ways = {"the engine alone": alone(CPP_STARTER), **checks(against, CPP_STARTER)}
    compare("standard, the C++ starter", ways)
    compare("quick, the C++ starter", checks(against, CPP_STARTER, "--profile=quick"))
    shards = {
        f"shard {shard}": lambda shard=shard: first_check(CPP_STARTER, "--shard", shard)
        for shard in ("1/1", "1/4", "2/4", "3/4", "4/4")
    }
    compare("a first standard check, the C++ starter", shards)


def failing(against):
    engine = (*(against or C4SPEC), "engine", "--mutant", "tray-top-checker-controls")
    flags = "--edition", "power-launch"
    compare("standard, a wrong Power Launch", checks(against, engine, *flags, status=1), runs=2)


def python(against):
    timed((*C4SPEC, "init", "python", "python"))
    for profile, runs in (("standard", RUNS), ("thorough", 1)):
        flags = "--profile", profile
        ways = {"the engine alone": alone(PYTHON_STARTER, *flags)}
        ways |= checks(None, PYTHON_STARTER, *flags)
        _, cold, _ = compare(f"{profile}, the Python starter", ways, runs)
    slow = float(subprocess.check_output((*BASELINE, *PYTHON_STARTER)))
    ratio = cold.steps / cold.seconds / slow
    print(f"  A first check does {ratio:.0f} times the baseline's {slow:,.0f} steps a second.")


def sizes(against):
    engine, flags = (*C4SPEC, "engine"), ("--edition", "connect-x", "--profile")
    ways = {
        profile: lambda profile=profile: first_check(engine, *flags, profile)
        for profile in ("standard", "thorough")
    }
    compare("a first check, the reference on Connect X in every size", ways, runs=1)


def page(against):
    """Hold the checks of a plain web page to their limits."""
    if not importlib.util.find_spec("playwright"):
        print("The part 'page' needs pip install \".[page]\".")
        return
    shutil.copy(PAGE_GAME, "game.js")
    Path("index.html").write_text('<body data-habits="again"><script src="game.js"></script>')
    ways = {}
    for profile in PAGE_SECONDS:
        ways[profile] = partial(check, ("index.html",), "--as", "page", "--profile", profile)
    costs = compare("a plain page, with its probes", ways, runs=1)
    if any(cost.seconds > limit for cost, limit in zip(costs, PAGE_SECONDS.values(), strict=True)):
        sys.exit(f"The limits in seconds are {PAGE_SECONDS}.")


def classes(against):
    """Hold a quick check of a plain class in each language to its limit, compilation included."""
    programs = runpy.run_path(str(TESTS / "support" / "classes.py"))["PROGRAMS"]
    os.environ["NODE_PATH"] = str(TESTS.parent / "node_modules")
    ways = {}
    for number, (name, shape) in enumerate(PLAIN_CLASSES.items()):
        file, source = programs[shape]
        path = Path(f"class-{number}", file)
        path.parent.mkdir()
        path.write_text(source, encoding="utf-8")
        ways[name] = lambda path=path: first_check([str(path)], "--as=object", "--profile=quick")
    costs = compare("quick, a class", ways)
    if max(cost.seconds for cost in costs) > MAX_SECONDS_FOR_A_CLASS:
        sys.exit(f"The limit is {MAX_SECONDS_FOR_A_CLASS} s.")


def grade(against):
    """Hold the grading of thirty Python win tests, most of them wrong, to its limit."""
    homework = runpy.run_path(str(TESTS / "support" / "homework.py"))
    kinds = [*homework["BEST_FIRST"].values(), *homework["OTHERS"].values()]
    kinds.append(homework["win_test"]())
    homework["write_class"](Path("class"), {f"entry-{n}": kinds[n % 10] for n in range(30)})
    words = ("--in", "class", "--out", "marks", "--as", "win-test", "--", "game.py:has_won")
    [cost] = compare("grade", {"thirty win tests": lambda: timed((*C4SPEC, "grade", *words))}, 1)
    if cost.seconds > MAX_SECONDS_FOR_THIRTY:
        sys.exit(f"The limit is {MAX_SECONDS_FOR_THIRTY} s.")


PARTS = {part.__name__: part for part in (classes, grade, cpp, failing, python, sizes, page, first)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--against", type=os.path.abspath, help="another release's c4spec")
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    given = parser.parse_args()
    # As users have it. Unbuffered output would slow the engine, and so flatter the ratio.
    for name in ("PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE"):
        os.environ.pop(name, None)
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores")
    home = Path.cwd()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ["XDG_CACHE_HOME"] = str(Path(scratch) / "cache")
        try:
            for name in given.parts or PARTS:
                PARTS[name](given.against and (given.against,))
        finally:
            os.chdir(home)
