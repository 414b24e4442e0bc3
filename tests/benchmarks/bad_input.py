"""How soon, and in how much memory, large bad files are refused under a cap of 1 GB.

Run it with the names of some inputs, or none for all. It fails past 5 s of CPU or 300 MB,
except that a known miss need only be refused within the caps.
"""

import json
import os
import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

MIB = 2**20
STORED = Path(__file__).resolve().parents[1] / "stored" / "fixtures-1"
C4SPEC = (sys.executable, "-m", "c4conformance")
HEAD = '{"format":"c4spec-fixtures","version":1,"cases":['
HEADER = "id,edition,options,moves,digits,result,board,version\n"
YAML = "format: c4spec-fixtures\nversion: 1\ncases:\n"
CASE = json.loads((STORED / "classic.json").read_bytes())["cases"][0]


def compact(value):
    return json.dumps(value, separators=(",", ":"))


def sound(number):
    return compact(CASE | {"id": f"case-{number}"})


def row(number, moves=20):
    game = " ".join("abcdefg"[(number + move) % 7] for move in range(moves))
    return f"r{number},classic,,{game},,none,,1\n"


WRONG = compact(CASE | {"start": CASE["start"] | {"turn": 7}})
BAD_ROW = "x,classic,,d,4,maybe,,1\n"
# The command, the size in MiB, the file's start, what is repeated, and its end.
INPUTS = {
    "table-first-row": ("replay", 60, HEADER + BAD_ROW, row, ""),
    "table-last-row": ("replay", 60, HEADER, row, BAD_ROW),
    "table-short-rows": ("replay", 60, HEADER, lambda n: row(n, moves=6), BAD_ROW),
    "table-blank-rows": ("replay", 60, HEADER, ",,,\n", BAD_ROW),
    "empty-cases": ("replay", 63, HEAD, "{},", "{}]}"),
    "empty-cases-format-last": ("replay", 63, '{"cases":[', "{},", "{}]," + HEAD[1:-10] + "}"),
    "first-value": ("replay", 63, HEAD + WRONG, lambda n: f",\n{sound(n)}", "]}"),
    "last-value": ("replay", 63, HEAD, lambda n: f"{sound(n)},\n", WRONG + "]}"),
    "cut-off": ("replay", 63, HEAD, lambda n: f"{sound(n)},\n", '{"id'),
    "empty-steps": ("replay", 63, HEAD + '{"id":"a","steps":[', "{},", "{}]}]}"),
    "empty-lines": ("replay", 63, "", "{}\n", ""),
    "brackets": ("replay", 63, "", "[", ""),
    "yaml-first-value": ("replay", 20, f"{YAML}  - {WRONG}\n", lambda n: f"  - {sound(n)}\n", ""),
    "yaml-last-value": ("replay", 20, YAML, lambda n: f"  - {sound(n)}\n", f"  - {WRONG}\n"),
    "yaml-empty-cases": ("replay", 19, YAML, "  - {}\n", ""),
    "empty-lists": ("audit", 30, "[", "[],", "[]]"),
    "empty-episodes": ("audit", 30, "[", "{},", "{}]"),
    "empty-episode-steps": ("audit", 30, '{"configuration":{},"steps":[', "[],", "[]]}"),
    "wide-characters": ("audit", 31, '[{"name":"\U0001f534"},', "{},\n", "{}]"),
    "prose": ("audit", 60, "", "This is not a game.\n", ""),
}
KNOWN_MISSES = {
    "yaml-last-value": "the YAML library needs most of the 5 s to parse it",
    "table-short-rows": "285,000 sound rows come before the limit, which takes over 5 s when busy",
}


def write(path, size, start, middle, end):
    with path.open("w", encoding="utf-8") as file:
        written, number = file.write(start), 0
        while written < size * MIB:
            written += file.write(middle(number) if callable(middle) else middle * 1000)
            number += 1
        file.write(end)


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
    resource.setrlimit(resource.RLIMIT_CPU, (15, 15))


def is_refused_quickly(name, folder):
    command, *recipe = INPUTS[name]
    write(folder / "input", *recipe)
    engine = ("--", *C4SPEC, "engine") if command == "replay" else ()
    with subprocess.Popen(
        [*C4SPEC, command, "input", *engine],
        cwd=folder,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        preexec_fn=cap,
    ) as process:
        message = " ".join(process.stderr.read().decode().split())
        _, status, usage = os.wait4(process.pid, 0)
    seconds, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 10**6
    print(f"{name:<24}{seconds:5.1f} s {megabytes:4.0f} MB  {message[:100]}", flush=True)
    is_within_limits = seconds < 5 and megabytes < 300
    if not is_within_limits:
        print(f"  MISSED: {KNOWN_MISSES.get(name, 'this is not a known miss')}")
    return os.waitstatus_to_exitcode(status) == 2 and (is_within_limits or name in KNOWN_MISSES)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        results = [is_refused_quickly(name, Path(scratch)) for name in sys.argv[1:] or INPUTS]
    sys.exit(not all(results))
