"""Check the planted faults, and fail if a report misdescribes one in a way that is not listed.

python tests/benchmarks/diagnosis.py [BATCH | FAULT]...
"""

import gc
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.planted import blind, catalogue, checked, untruths

BATCHES = {
    "catalogue": catalogue(),
    "unlabelled": [fault for fault in blind() if not fault.rules],
    "labelled": [fault for fault in blind() if fault.rules],
}
FAULTS = {fault.id: fault for faults in BATCHES.values() for fault in faults}

TARGETS = {"catalogue": 479, "unlabelled": 179, "labelled": 75}
"""At least so many faults of each batch must have the right rules and entries, as with 0.2.0."""

# These are the known misses: each fault's id, with the ways in which its report is untrue.
ALLOWED = {
    "connect-x-early-draw": ["rule"],  # Blamed on the narrower draw.not-early.
    "swap-early-draw": ["rule"],  # Blamed on setup.discs: 31 discs each give the same replies.
    "classic-match-later-games-never-drawn": ["rule"],  # It goes without the first game.
    "classic-match-forfeit-ends-no-match": ["rule"],  # Blamed on program.forfeit, which it needs.
    "popout-out-of-turn": ["rule"],  # It also passes the turn on a refusal, and is blamed for that.
    "power-up-last-power-draws-nothing": ["rule"],  # Blamed on the narrower power.no-room.
    "frantic-launch-settles-after-a-draw": ["rule"],  # Blamed on the narrower round.draw.
    "championship-launch-later-calls-ignore-the-air": ["rule"],  # It goes without the first round.
    "classic-03": ["entries"],  # It misses one line, and takes a bent one for it.
    "classic-23": ["mistake"],  # It is blamed on drop.full-column, but not named as its writer did.
    "classic-26": ["entries"],  # It forfeits where it must not, and does not where it must.
    "classic-38": ["long"],  # It needs an earlier win whose disc fills a column.
    "classic-43": ["long"],  # It needs a release that changes the starter, and then an undo.
    "classic-44": ["long"],  # Its length depends on where an earlier game's last disc fell.
    "classic-45": ["entries", "long"],  # What it caches across games can also fail within one.
    "connect-x-07": ["long"],  # Its length depends on an earlier game's size.
    "classic-207": ["entries"],  # It shows as a false win, and as wrong winning spaces.
    "connect-x-237": ["rule"],  # Blamed on setup.grid, since only a larger grid shows it.
    "power-launch-255": ["rule"],  # Only two edges wrap, so it is blamed on power.mega-blast.
    "power-launch-257": ["rule"],  # Every blast fails, so it is blamed on power.mega-blast.
    "power-launch-258": ["rule"],  # Only one power fails, so it is blamed on power.remove-row.
    "power-launch-282": ["rule"],  # One of its two bugs is that of power-launch-258.
    "power-launch-24": ["entries"],  # The missed line also lets a power act, which shows apart.
    "power-launch-25": ["entries"],  # One missed line is reported under three rules.
    "connect-x-106": ["entries"],  # Like classic-26, it goes wrong in both directions.
    "connect-x-107": ["long"],
    # These are caught, but not given the name of the mistake that their writer chose.
    "classic-106": ["mistake"],
    "classic-109": ["mistake"],
    "classic-110": ["mistake"],
    "classic-112": ["mistake"],
    "classic-121": ["mistake"],
    "classic-128": ["mistake"],
    "classic-131": ["mistake"],
    "classic-134": ["mistake"],
    "classic-138": ["mistake"],
}


def measure(name):
    """Check one fault. The longer profile is run only if the short one does not find it all."""
    gc.set_threshold(50_000)
    fault = FAULTS[name]
    report = checked(fault, profile="quick")
    if len(report.failures) < max(1, len(fault.rules)):
        report = checked(fault, profile="standard")
    return untruths(fault, report), [failure.rule for failure in report.failures]


def has_only_known_misses(title, names):
    right, is_as_listed = 0, True
    with ProcessPoolExecutor() as pool:
        for name, (wrong, rules) in zip(names, pool.map(measure, names), strict=True):
            right += not {"missed", "rule", "entries"} & set(wrong)
            is_new = not set(wrong) <= set(ALLOWED.get(name, ()))
            is_as_listed &= not is_new
            if wrong or name in ALLOWED:
                remark = "NEW, blamed on" if is_new else "blamed on"
                print(f"    {name!r}: {wrong},  # {remark} {', '.join(rules)}", flush=True)
    target = f" (target {TARGETS[title]})" if title in TARGETS else ""
    if right < TARGETS.get(title, 0):
        target += ", MISSED"
    print(f"{title}: {right} of {len(names)} with the right rules and entries{target}")
    return is_as_listed


if __name__ == "__main__":
    asked = sys.argv[1:] or list(BATCHES)
    runs = {name: [fault.id for fault in BATCHES[name]] for name in asked if name in BATCHES}
    if chosen := [name for name in asked if name not in BATCHES]:
        runs["chosen"] = chosen
    verdicts = [has_only_known_misses(title, names) for title, names in runs.items()]
    sys.exit(0 if all(verdicts) else 1)
