"""Count the faults planted in the engine from the manual that the suite catches.

    python tests/benchmarks/from_manual.py [BATCH, EDITION or FAULT]...

It marks each count that is below its limit, and fails if a fault is missed in a way that is not
listed. A language model wrote the engine and the first batch without sight of the reference or the
suite. The other two batches were written together, with sight of the suite, and split at random:
the suite was tuned on one of them.

A game's length is its actions, with those of any earlier games it needs.
`node tests/engines/from_manual/faults/verify.mjs` confirms the known games, without the suite.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

C4SPEC = Path(sys.executable).with_name("c4spec")
FAULTS = Path(__file__).parents[1] / "engines" / "from_manual" / "faults"
SLACK = 2
LIMITS = {
    "first": {"quick": 59, "standard": 65, "short": 53, "blamed": 51},
    "tuning": {"quick": 19, "standard": 21, "short": 20},
    "held-out": {"quick": 18, "standard": 20, "short": 19},
}
"""The fewest faults that each profile must catch, that must be shown within SLACK actions of the
shortest known game, and that must be blamed on their own rule. For the new batches these are the
targets of 26 and 29 in 30, and 45 in 48."""
TARGETS = {"quick": 26 / 30, "standard": 29 / 30, "short": 45 / 48}

# These are the known misses: for each count, the faults that do not add to it, and why.
KNOWN_MISSES = {
    "quick": dict.fromkeys(
        (
            "early-end-needs-a-majority",
            "falling-line-stops-short-of-the-side",
            "no-draw-after-a-settle",
            "any-hit-ignores-the-tray",
            "settled-line-scores-by-the-last-launch",
            "full-grid-offer-outlives-the-pop",
            "idle-bomb-is-not-spent",
            "position-ignores-the-turn",
            "wall-binds-a-later-x2",
        ),
        "only standard plays a game that shows it",
    ),
    "standard": {},
    "short": {
        "wall-waits-for-ever": "no pass builds a grid in which every drop wins",
        "stuck-player-draws": "the shortest game needs another option and other moves at once",
        "early-end-needs-a-majority": "a forfeit would end it sooner, but would draw the blame",
        "uncalled-line-outlives-the-round": "the shortest game has another symptom",
        "position-ignores-the-turn": "held out, and not looked into",
        "only-recent-positions-count": "held out, and not looked into",
        "wall-binds-the-opponent": "held out, and not looked into",
        "wall-binds-a-later-x2": "held out, and not looked into",
    },
    "blamed": {
        "first-full-grid-not-counted": "draw.claim: it shows as a refused claim",
        "high-line-forces-a-take": "return.other-column also decides whether the pop is legal",
        "drawn-lines-are-marked": "bomb.both-lines is narrower, and decides the winning spaces",
        "only-the-popped-column-is-judged": "bomb.fall-wins is about any line after a pop",
        "forfeit-is-not-a-game-played": "program.forfeit: it needs a forfeit",
        "old-line-shown-after-a-forfeit": "program.forfeit: it needs a forfeit",
        "full-column-forfeits-between-games": "protocol.refusal: a refusal changes the state",
        "swap-after-a-draw-forfeits": "protocol.refusal: a refusal changes the state",
        "popped-disc-goes-to-the-opponent": "pop.bottom-disc: it shows on the pop itself",
        "only-the-played-column-is-judged": "flip.both-lines: the game that is found has both",
        "last-checker-draws-before-its-line": "win.horizontal: it shows as a missed win",
        "settle-after-a-drawn-round": "round.draw is narrower than round.ends",
        "wide-tube-draws-at-42": "setup.discs: 21 discs each would give the same replies",
        "undone-ending-still-moves-the-start": "program.undo: it goes when the undo does",
    },
}


def first_failure(fault, profile):
    """Return the failure that the check reports, or None if the engine passes."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "report.json"
        flags = "--edition", fault["edition"], "--profile", profile, "--fail-fast", "--json", path
        command = [C4SPEC, "check", *flags, "--", "node", FAULTS / "main.mjs", fault["name"]]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        if run.returncode not in (0, 1):
            sys.exit(f"Nothing was judged of {fault['name']}:\n{run.stdout}{run.stderr}")
        failures = json.loads(path.read_text(encoding="utf-8"))["failures"]
    return failures[0] if failures else None


def length(games):
    return sum(len(game["actions"]) for game in games)


def measure(fault):
    """Print a line about a fault, and return the names of the counts that it adds to."""
    title = f"{fault['edition']:20} {fault['name']:44}"
    merits = ["quick", "standard"]
    failure = first_failure(fault, "quick")
    if failure is None:
        merits, failure = ["standard"], first_failure(fault, "standard")
    if failure is None:
        print(f"{title} MISSED", flush=True)
        return []
    shown = length([*failure["prelude"], failure["case"]])
    known = length([*fault["earlier"], fault["game"]])
    line = f"{title} {merits[0]:8} {shown:3} actions, {known:3} known  {failure['rule']}"
    if shown <= known + SLACK:
        merits.append("short")
    else:
        line += " LONG"
    if failure["rule"] == fault["rule"]:
        merits.append("blamed")
    else:
        line += f" (planted as {fault['rule']})"
    print(line, flush=True)
    return merits


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("only", nargs="*", metavar="NAME", help="a batch, an edition or a fault")
    only = set(parser.parse_args().only)
    faults = json.loads((FAULTS / "faults.json").read_text(encoding="utf-8"))
    names = [{fault[key] for key in ("batch", "edition", "name")} for fault in faults]
    unknown = only.difference(*names)
    if unknown:
        parser.error(f"faults.json has nothing named {', '.join(sorted(unknown))}")
    chosen = [fault for fault, own in zip(faults, names, strict=True) if not only or only & own]
    has_failed = False
    for batch, limits in LIMITS.items():
        members = [fault for fault in chosen if fault["batch"] == batch]
        if not members:
            continue
        merits = {fault["name"]: measure(fault) for fault in members}
        for count, limit in limits.items():
            missed = [name for name in merits if count not in merits[name]]
            new = [name for name in missed if name not in KNOWN_MISSES[count]]
            result = len(members) - len(missed)
            line = f"{batch}, {count}: {result} of {len(members)} ({result / len(members):.1%})"
            target = f", target {TARGETS[count]:.1%}" if count in TARGETS else ""
            line += f"{target}, limit {limit}"
            if result < limit and (not only or batch in only):
                line += ", MISSED"
            print(line, *(f"NEW: {name}" for name in new), sep="\n    ")
            has_failed |= bool(new)
    sys.exit(has_failed)


if __name__ == "__main__":
    main()
