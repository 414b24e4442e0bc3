"""A plan says which cases a check plays, and in what order.

The examples come first. Then the sweeps and the steered games take turns, each with its most useful
cases first, so a shorter profile is the beginning of a longer one. A stream is an iterator of
scripts, such as one sweep on one board size, and its share is its weight in the budget of steps.
"""

import heapq
from collections.abc import Iterable, Iterator
from copy import copy
from itertools import chain, count, islice
from random import Random
from typing import Literal, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from c4conformance.families import family_of
from c4conformance.scope import SERVICES, Scope, Script, Walk, fit
from c4conformance.search import sharing
from c4conformance.search.examples import all_examples, example_case, varied_examples
from c4conformance.search.features import most_varied
from c4conformance.search.options import each_value, pairwise, sizes
from c4conformance.search.sharing import (
    Streams,
    interleave,
    merged,
    take_at_least,
    take_at_most,
    total_share,
)
from c4conformance.search.steering import any_style
from c4conformance.search.sweep import Context, Sweep
from c4conformance.search.weaving import weave_services, with_undos
from c4reference.edition import Options
from c4reference.game import start

Profile: TypeAlias = Literal["quick", "standard", "thorough"]
Shard: TypeAlias = tuple[int, int]
"""A shard is given as its number, from 1, and the number of shards."""
SortKey: TypeAlias = tuple[float, int]
"""Scripts are played in order of this key: how far their stream has got, and then its number."""
Groups: TypeAlias = list[tuple[float, Streams]]

STEPS: dict[Profile, int] = {"quick": 4_600, "standard": 110_000, "thorough": 440_000}
"""Each profile's budget for one edition. With the properties' steps, `quick` stays within 5,000."""

_POSITION_STEPS = 1_040_000  # The cost of playing every position of Classic's opening.
_USUAL_SHARE = 6.0  # The share of the usual board's sweeps. A family's shares are relative to it.
_SERVICE_SHARE = 0.08  # Each service adds this fraction to the budget, to pay for its own games.
_GIVE_UP_AFTER = 60  # Consecutive unbuilt targets, as when no draw is possible at this size.
_ORDINARY_SPACES = 50  # On a larger board each try costs more, so a sweep gives up sooner.
_LONG = 50_000  # Steps. A shorter plan has too few to give each stream a quota of its own.
_MAX_AT_ONCE = 32  # Open streams in a group. All sizes' sweeps at once would exhaust memory.
_LARGEST_WOVEN = 150  # Spaces. To load a position of a larger board takes a long search.
_LEAD_IN = -1  # The stream number that stands for the `_lead_in` when streams are assigned.


class SweepCount(Struct):
    """A sweep count records how many cases a sweep made, and whether it finished."""

    name: str
    cases: int = 0
    unbuilt: int = 0
    """Unbuilt targets are those for which no game was found. For most of them there is none."""
    complete: bool = False
    """A sweep is complete if it used all its targets on the usual board before steps ran out."""


class Plan:
    """A plan makes the scripts of one edition. A seed gives the same ones in the same order.

    A long plan has a head (the examples), a body (the streams) and a tail (every position). Each
    stream has its own random numbers and its own quota of steps, so any process can make any
    stream.
    """

    def __init__(self, scope: Scope, profile: Profile, seed: int) -> None:
        self.scope = scope
        self.profile = profile
        self.seed = seed
        self.family = family_of(start(scope.edition).game.settings)
        self.sweeps = self.family.sweeps
        self.counts: dict[str, SweepCount] = {}
        self.sizes = sizes(scope, self._rng("sizes"))
        self.service_share = _SERVICE_SHARE * len(scope.features & SERVICES)
        self.budget = STEPS[profile]
        if profile != "quick":
            budget_factor = self.family.budget_factor(scope, len(self.sizes))
            self.budget = round(self.budget * budget_factor * (1 + self.service_share))

    @property
    def steps(self) -> int:
        """Estimate the total number of steps."""
        if self.profile == "thorough" and self.family.has_positions:
            return self.budget + _POSITION_STEPS
        return self.budget

    @property
    def is_long(self) -> bool:
        return self.budget >= _LONG

    def __iter__(self) -> Iterator[Script]:
        if self.is_long:
            return self.shard(1, 1)
        return take_at_most(self.budget, self.endless())

    def shard(self, number: int, shards: int) -> Iterator[Script]:
        """Yield one shard's scripts. A long plan makes only the streams of that shard."""
        if not self.is_long:
            return sharing.round_robin(self, number, shards)
        shard = number, shards
        body = (script for _, script in self.body(shard))
        return chain(self.head(shard), body, self.tail(shard))

    def head(self, shard: Shard) -> Iterator[Script]:
        """Yield this shard's examples, and the lead-in if it is assigned to this shard."""
        examples = list(self.examples())
        yield from sharing.round_robin(examples, *shard)
        quotas, _ = self._streams(examples)
        if _LEAD_IN in sharing.assign_streams(quotas, *shard):
            yield from self._lead_in(examples)[1]

    def body(self, shard: Shard, part: Shard = (1, 1)) -> Iterator[tuple[SortKey, Script]]:
        """Yield one worker's part of a shard's streams. Merging all parts by key gives the body."""
        quotas, streams = self._streams(list(self.examples()))
        quotas = sharing.assign_streams(quotas, *shard)
        quotas.pop(_LEAD_IN, None)
        queue = sorted((0.0, number) for number in sharing.assign_streams(quotas, *part))
        while queue:
            progress, number = key = heapq.heappop(queue)
            taken = list(islice(streams[number], 1))
            if taken:
                heapq.heappush(queue, (progress + taken[0].case.steps / quotas[number], number))
                yield key, taken.pop()

    def tail(self, shard: Shard) -> Iterator[Script]:
        """Yield this shard's games of every position, which only `thorough` plays."""
        if self.profile == "thorough":
            yield from sharing.round_robin(self.positions(), *shard)

    def endless(self) -> Iterator[Script]:
        """Yield the examples and then the streams, with no limit on the steps."""
        return chain(self.examples(), merged(self._groups()))

    def examples(self) -> Iterator[Script]:
        """Yield each example, under the nearest options that the engine plays."""
        absent = SERVICES - self.scope.features
        for rule, example in all_examples(self.scope.edition):
            if not any(("features", name) in rule.sets for name in absent):
                case = example_case(self.scope.edition, example)
                yield fit(self.scope, case.with_options(self.scope.substitutes(case.options)))

    def positions(self) -> Iterator[Script]:
        """Yield games that try every move in every position, if the family has such games."""
        if self.family.has_positions:
            yield from map(self._record, self.family.positions(self.scope))
            self.count("positions").complete = True

    def count(self, name: str) -> SweepCount:
        """Return the running count of a sweep."""
        return self.counts.setdefault(name, SweepCount(name))

    def _record(self, script: Script) -> Script:
        self.count(script.case.source).cases += 1
        return script

    def _rng(self, *purpose: object) -> Random:
        return Random(f"{self.seed} {self.scope.edition.name} {purpose}")

    def _lead_in(self, examples: list[Script]) -> tuple[int, Iterator[Script]]:
        """Return the budget and the scripts of the lead-in, which precedes the streams."""
        return 0, iter(())

    def _streams(self, examples: list[Script]) -> tuple[dict[int, float], list[Iterator[Script]]]:
        """Return the quota of each stream of a long plan, by its number, and the streams."""
        lead_in_steps, _ = self._lead_in(examples)
        steps = self.budget - lead_in_steps - sum(script.case.steps for script in examples)
        quotas: dict[int, float] = {_LEAD_IN: lead_in_steps}
        streams: list[Iterator[Script]] = []
        groups = self._groups()
        for group, (group_share, members) in enumerate(groups):
            steps_per_share = steps * group_share / total_share(groups) / total_share(members)
            limited: Streams = []
            for member, (share, scripts) in enumerate(members):
                endless = chain(scripts, self._filler(group, member))
                quota = share * steps_per_share
                limited.append((quota, take_at_least(quota, endless)))
            for quota, scripts in _bundle_streams(limited):
                quotas[len(streams)] = quota
                streams.append(scripts)
        return quotas, streams

    def _groups(self) -> Groups:
        groups = self._usual_board_groups() + self._other_board_groups()
        if self.service_share:
            groups.append((self.service_share * total_share(groups), [(1, self._woven_games())]))
        return groups

    def _usual_board_groups(self) -> Groups:
        steered = self.family.steered_share, [(1.0, self._steered_games())]
        return [(_USUAL_SHARE, self._sweep_streams(self.sizes[0])), steered]

    def _other_board_groups(self) -> Groups:
        streams: Streams = []
        for size in self.sizes[1:]:
            # A larger board has longer games and a larger share, which tapers past 100 spaces.
            spaces = self._area(size)
            streams.append((min(spaces, 100) + spaces / 8, interleave(self._sweep_streams(size))))
        return [(self.family.other_sizes_share(len(self.sizes)), streams)] if streams else []

    def _filler(self, *stream: int) -> Iterator[Script]:
        """Fill the quota of a stream that has run out, so that no other stream depends on it."""
        reseeded = copy(self)
        reseeded.seed = self._rng("spare", stream).getrandbits(32)
        yield from merged(reseeded._usual_board_groups())

    def _area(self, size: Options) -> int:
        return Context(self.scope, size, Random()).game.layout.size

    def _sweep_streams(self, size: Options) -> Streams:
        game = Context(self.scope, size, Random()).game
        suited = [sweep for sweep in self.sweeps if sweep.suits(self.scope, game)]
        return [(sweep.share, self._run_sweep(sweep, size)) for sweep in suited]

    def _run_sweep(self, sweep: Sweep, size: Options) -> Iterator[Script]:
        tally = self.count(sweep.name)
        spaces = max(_ORDINARY_SPACES, self._area(size))
        most_failures = max(2, _GIVE_UP_AFTER * _ORDINARY_SPACES // spaces)
        failures = 0
        for walk in sweep.walks(Context(self.scope, size, self._rng(sweep.name, size))):
            if walk:
                failures = 0
                yield self._record(walk.script(sweep.name))
                continue
            failures += 1
            if failures > most_failures:
                return
            tally.unbuilt += 1
        tally.complete |= size is self.sizes[0]

    def _steered_games(self) -> Iterator[Script]:
        rng = self._rng("steered")
        while True:
            for options in (*pairwise(self.scope), *each_value(self.scope, rng)):
                walk = self.family.steer(Walk(self.scope, options), any_style(rng), rng)
                yield self._record(walk.script("steered"))

    def _woven_games(self) -> Iterator[Script]:
        rng = self._rng("woven")
        scope = replace(self.scope, features=self.scope.features - SERVICES)
        plain = Plan(scope, self.profile, rng.getrandbits(32))
        plain.sizes[1:] = [size for size in plain.sizes[1:] if self._area(size) <= _LARGEST_WOVEN]
        examples = list(plain.examples())
        rng.shuffle(examples)
        games = interleave([(1, iter(examples)), (2, merged(plain._groups()))])
        yield from map(self._record, weave_services(self.scope, games, rng))


def _bundle_streams(streams: Streams) -> Streams:
    """Join a great many streams into a few, each of which runs its members one after another."""
    if len(streams) <= _MAX_AT_ONCE:
        return streams
    joined: Streams = []
    for first in range(_MAX_AT_ONCE // 2):
        bundle = streams[first :: _MAX_AT_ONCE // 2]
        joined.append((total_share(bundle), sharing.one_by_one([scripts for _, scripts in bundle])))
    return joined


_STORY_SHARE, _VARIED_SHARE = 0.1, 0.03  # Relative to the total share of all other streams.
_OTHER_SIZE_RATE = 0.3  # The fraction of stories on a random board, up to twice the usual area.
_AIMED_FRACTION = 0.8  # `quick` gives the aimed sweeps this fraction of their normal share.
_POOL_RATIO = 1.8  # Steps generated for each step chosen. A first check waits for them all.
_STORIES_IN_POOL, _VARIED_IN_POOL, _WOVEN_IN_POOL = 3, 1, 10  # Shares; the sweeps have 1.


class CheckPlan(Plan):
    """The plan of a check adds stories and varied examples, and begins with `quick`'s cases.

    A caller that needs only some games of every kind, such as a diagnosis, uses the plain `Plan`.
    """

    def __init__(self, scope: Scope, profile: Profile, seed: int) -> None:
        super().__init__(scope, profile, seed)
        self.quick_steps = STEPS["quick"] * self.family.quick_factor
        self.budget += self.quick_steps - STEPS["quick"]

    def __iter__(self) -> Iterator[Script]:
        if self.profile != "quick":
            return super().__iter__()
        examples = list(self.examples())
        return chain(take_at_most(self.budget, examples), self._lead_in(examples)[1])

    def _groups(self) -> Groups:
        groups = super()._groups()
        total = total_share(groups)
        stories = self._stories()
        if "undo" in self.scope.features:
            stories = with_undos(self.scope, stories, self._rng("undos"))
        groups.append((_STORY_SHARE * total, [(1, map(self._record, stories))]))
        groups.append((_VARIED_SHARE * total, [(1, self._varied_examples(self.examples()))]))
        return groups

    def _lead_in(self, examples: list[Script]) -> tuple[int, Iterator[Script]]:
        steps = max(0, self.quick_steps - sum(script.case.steps for script in examples))
        return steps, map(self._record, self._quick_scripts(examples, steps))

    def _quick_scripts(self, examples: list[Script], steps: int) -> Iterator[Script]:
        """Yield the first cases of the aimed sweeps, and then the most varied of a pool."""
        played = list(examples)
        for script in self._aimed_scripts(steps):
            played.append(script)
            steps -= script.case.steps
            yield script
        plan = self._with_sweeps(is_aimed=False)
        streams = [
            (1.0, merged(plan._usual_board_groups())),
            (_STORIES_IN_POOL, plan._stories()),
            (_VARIED_IN_POOL, plan._varied_examples(examples)),
        ]
        if self.service_share:
            streams.append((_WOVEN_IN_POOL * self.service_share, plan._woven_games()))
        pool = list(take_at_least(_POOL_RATIO * steps, interleave(streams)))
        yield from most_varied(pool, played, steps)

    def _aimed_scripts(self, steps: int) -> Iterator[Script]:
        """Yield the aimed sweeps' first cases. `most_varied` could not choose between them."""
        plan = self._with_sweeps(is_aimed=True)
        groups = self._groups()
        share, sweeps = groups[0]
        aimed = plan._sweep_streams(plan.sizes[0])
        kept = [(share * total_share(aimed) / total_share(sweeps), aimed)]
        kept += Plan(self.scope, "quick", plan.seed)._other_board_groups()
        budget = round(steps * _AIMED_FRACTION * total_share(kept) / total_share(groups))
        return take_at_most(budget, merged(kept))

    def _with_sweeps(self, is_aimed: bool) -> Self:
        """Return a plan of only the aimed sweeps or only the others, reseeded to avoid repeats."""
        plan = type(self)(self.scope, "quick", self._rng("quick").getrandbits(32))
        plan.sweeps = tuple(sweep for sweep in self.sweeps if sweep.is_aimed == is_aimed)
        return plan

    def _stories(self) -> Iterator[Script]:
        rng, usual = self._rng("stories"), self.sizes[0]
        small = [size for size in self.sizes if self._area(size) <= 2 * self._area(usual)]
        sizes = (rng.choice(small) if rng.random() < _OTHER_SIZE_RATE else usual for _ in count())
        for walk in self.family.stories.walks(Context(self.scope, size, rng) for size in sizes):
            yield walk.script("stories")

    def _varied_examples(self, examples: Iterable[Script]) -> Iterator[Script]:
        rng = self._rng("varied")
        for walk in varied_examples(self.scope, examples, self.family.probes, rng):
            yield self._record(walk.script("varied examples"))
