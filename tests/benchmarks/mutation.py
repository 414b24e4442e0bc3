"""Count the mechanical mutants of the reference's mechanics that each profile catches.

    python tests/benchmarks/mutation.py [--sample N] [--only TEXT]... [--recheck]

Every mutant meets `quick`, in the shipped editions, the manual's house rules and a few others. One
that survives meets `standard`, unless mutation_survivors.yaml says why no reply can differ. The run
fails if it misses a limit, or if that file is wrong about a mutant.

Results are saved in .mutants/ as they come, so a run that is stopped goes on where it left off.
Any change to the product, the editions or the way of replaying starts afresh.
"""

import argparse
import gc
import json
import multiprocessing
import sys
from collections import Counter
from itertools import chain, islice, zip_longest
from pathlib import Path
from random import Random

import msgspec
import yaml

sys.path.insert(0, str(Path(__file__).parent.parent))

from c4conformance.check.running import cache
from c4conformance.check.running.supply import cache_name
from c4conformance.scope import full_scope
from c4conformance.search.plan import CheckPlan
from c4conformance.store.publishing import write_file
from c4reference import edition_names, load_edition
from support import mechanical_mutants, mechanical_replay
from support.mechanical_mutants import all_mutants
from support.mechanical_replay import Recording, Replayer
from support.mechanical_survivors import Survivors
from support.places import ROOT
from support.recipes import RECIPES, written

QUICK_SHARE = 0.95
"""Of the mutants that change a reply, `quick` must catch this share, and `standard` all."""
WORK = ROOT / ".mutants"
BATCH = 200  # The cases of `standard` are recorded this many at a time, to spare memory.

OTHER_EDITIONS = Path(__file__).with_name("mutation_editions.yaml")


def house_editions():
    """Return the editions of the manual's house rules, and then those of OTHER_EDITIONS."""
    texts = dict(RECIPES)
    for text in OTHER_EDITIONS.read_text(encoding="utf-8").split("---\n"):
        texts[yaml.safe_load(text)["edition"]] = text
    return [load_edition(written(WORK, name, text)) for name, text in texts.items()]


class Bench:
    """A bench holds the editions, the recordings of `quick`, and the results so far."""

    def __init__(self, seed):
        WORK.mkdir(exist_ok=True)
        self.seed = seed
        self.shipped = [load_edition(name) for name in edition_names()]
        self.editions = {edition.name: edition for edition in (*self.shipped, *house_editions())}
        self.replayer = Replayer(self.editions)
        plans = [cache_name(self.plan(name, "quick")) for name in self.editions]
        tools = [
            Path(tool.__file__).read_bytes() for tool in (mechanical_mutants, mechanical_replay)
        ]
        self.folder = WORK / cache.file_name_for(plans, tools)[:16]
        self.folder.mkdir(exist_ok=True)
        self.log = self.folder / "results.jsonl"
        self.log.touch()
        self.recordings = []

    def plan(self, name, profile):
        return CheckPlan(full_scope(self.editions[name], others=self.shipped), profile, self.seed)

    def results(self):
        """Return how each mutant was caught, or None, by its id and then by trial."""
        results = {}
        for line in self.log.read_text(encoding="utf-8").splitlines():
            mutant_id, trial, catch = json.loads(line)
            results.setdefault(mutant_id, {})[trial] = catch
        return results

    def save(self, mutant, trial, catch):
        with self.log.open("a", encoding="utf-8") as file:
            file.write(json.dumps([mutant.id, trial, catch]) + "\n")

    def record_quick(self, name):
        path = self.folder / f"{name}.msgpack"
        if not path.exists():
            recordings = [self.replayer.record(script.case) for script in self.plan(name, "quick")]
            write_file(path, msgspec.msgpack.encode(recordings))

    def load_quick(self):
        """Take the editions' cases in turn, so that most mutants fail an early example."""
        by_edition = []
        for name in self.editions:
            content = (self.folder / f"{name}.msgpack").read_bytes()
            by_edition.append(msgspec.msgpack.decode(content, type=list[Recording]))
        self.recordings = list(filter(None, chain.from_iterable(zip_longest(*by_edition))))

    def editions_reaching(self, mutant):
        return {recording.edition for recording in self.recordings if recording.reaches(mutant)}

    def editions_running(self, path):
        return {recording.edition for recording in self.recordings if str(path) in recording.lines}

    def try_quick(self, mutant):
        # To leave out an unread event cannot even cause a crash, so it needs no trial.
        is_harmless = mutant.is_events_only and "=> pass}" in mutant.id
        catch = None if is_harmless else self.replayer.catch(mutant, self.recordings)
        self.save(mutant, "quick", catch)

    def try_standard(self, name, mutants):
        """Play one edition's cases until they end, or until each mutant is caught."""
        trial, results = f"standard {name}", self.results()
        alive = []
        for mutant in mutants:
            if trial not in results[mutant.id] and not any(results[mutant.id].values()):
                alive.append(mutant)
        scripts = iter(self.plan(name, "standard"))
        while alive and (cases := [script.case for script in islice(scripts, BATCH)]):
            paths = {path for mutant in alive for path, _ in mutant.lines}
            recordings = [self.replayer.record(case, paths) for case in cases]
            for mutant in list(alive):
                catch = self.replayer.catch(mutant, recordings)
                if catch:
                    self.save(mutant, trial, catch)
                    alive.remove(mutant)
        for mutant in alive:
            self.save(mutant, trial, None)


def in_workers(count, function, items):
    """Call a function on each item in forked processes, which take the items in order."""
    context = multiprocessing.get_context("fork")
    taken = context.Value("i", 0)

    def work():
        while True:
            with taken.get_lock():
                number = taken.value
                taken.value += 1
            if number >= len(items):
                return
            function(items[number])

    workers = [context.Process(target=work, daemon=True) for _ in range(count)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    if any(worker.exitcode for worker in workers):
        sys.exit("A worker failed. The results so far are saved.")


def run_quick(bench, mutants, jobs):
    in_workers(jobs, bench.record_quick, list(bench.editions))
    bench.load_quick()
    results = bench.results()
    in_workers(jobs, bench.try_quick, [mutant for mutant in mutants if mutant.id not in results])


def run_standard(bench, mutants, names, jobs):
    """Try each mutant in the editions that have its mechanic or, if `quick` ran none, in all.

    To keep to those where `quick` runs its very line would hide what only `standard` reaches.
    """
    by_edition = {name: [] for name in bench.editions}
    for mutant in mutants:
        for name in bench.editions_running(mutant.path) or bench.editions:
            by_edition[name].append(mutant)
    # An edition whose mutants have all been caught is never played, so the busiest go first.
    names = sorted(names, key=lambda name: -len(by_edition[name]))
    in_workers(jobs, lambda name: bench.try_standard(name, by_edition[name]), names)


def verdict_on(bench, mutant, trials, survivors):
    """Return the count that a mutant adds to. One in capitals fails the run."""
    listed_as = survivors.section_of(mutant)
    if any(trials.values()):
        if listed_as not in (None, "events only"):
            return f"CAUGHT, BUT LISTED AS {listed_as.upper()}"
        return "quick" if trials["quick"] else "standard"
    if listed_as == "outside" and bench.editions_reaching(mutant):
        return "RUN BY A CASE, BUT LISTED AS OUTSIDE"
    return listed_as or "SURVIVED"


def report(bench, mutants, survivors):
    """Print the counts and each mutant that `quick` missed, and return whether the run passes."""
    results, counts, crashes = bench.results(), Counter(), 0
    for mutant in sorted(mutants, key=lambda mutant: mutant.id):
        trials = results[mutant.id]
        verdict = verdict_on(bench, mutant, trials, survivors)
        counts[verdict] += 1
        crashes += verdict == "quick" and "crash" in trials["quick"]
        if verdict.isupper() or verdict in ("standard", "misses"):
            print(f"{verdict:10} {mutant.id}  ", *filter(None, trials.values()))
    quick = counts["quick"]
    changing = quick + counts["standard"] + counts["misses"] + counts["SURVIVED"]
    print(f"\n{len(mutants)} mutants: {dict(counts.most_common())}")
    print(f"Of {changing} that change a reply, or may:")
    print(f"  quick catches {quick}, {crashes} of them by a crash; the limit is {QUICK_SHARE:.0%}")
    print(f"  standard catches {quick + counts['standard']}; the limit is all but the known misses")
    return quick >= QUICK_SHARE * changing and not any(map(str.isupper, counts))


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("--sample", type=int, metavar="N", help="take the first N of the shuffled mutants")
    add("--only", action="append", metavar="TEXT", help="take the mutants with this in their id")
    add("--edition", action="append", help="play standard in this edition only")
    add("--quick", action="store_true", help="do not play standard")
    add("--recheck", action="store_true", help="play standard on listed survivors too, for hours")
    add("--seed", type=int, default=0, help="the seed of the cases and of the shuffle")
    add("--jobs", type=int, default=2, help="the number of processes")
    return parser, parser.parse_args()


def main():
    parser, arguments = parse_arguments()
    gc.set_threshold(100_000)
    mutants, survivors = all_mutants(), Survivors()
    Random(arguments.seed).shuffle(mutants)
    if arguments.only:
        mutants = [m for m in mutants if any(text in m.id for text in arguments.only)]
    mutants = mutants[: arguments.sample]
    if not mutants:
        parser.error("no mutant is selected")
    bench = Bench(arguments.seed)
    names = arguments.edition or list(bench.editions)
    if not set(names) <= set(bench.editions):
        parser.error(f"the editions are {', '.join(bench.editions)}")

    run_quick(bench, mutants, arguments.jobs)
    if not arguments.quick:
        results = bench.results()
        alive = [mutant for mutant in mutants if not results[mutant.id]["quick"]]
        if not arguments.recheck:
            alive = [mutant for mutant in alive if survivors.section_of(mutant) in (None, "misses")]
        run_standard(bench, alive, names, arguments.jobs)
    return report(bench, mutants, survivors)


if __name__ == "__main__":
    sys.exit(not main())
