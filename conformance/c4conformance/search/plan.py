"""A plan says which cases a check plays, and in what order.

The examples come first. Then the sweeps and the steered games take turns, each with its most
telling cases first, so a shorter profile is the beginning of a longer one.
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
from c4conformance.search.sharing import Streams, interleave, merged, total_share, up_to, within
from c4conformance.search.steering import any_style
from c4conformance.search.sweep import Context, Sweep
from c4conformance.search.weaving import with_undos, woven
from c4reference.edition import Options
from c4reference.game import start

Profile: TypeAlias = Literal["quick", "standard", "thorough"]
Shard: TypeAlias = tuple[int, int]
"""A shard is given as its number, from 1, and the number of shards."""
SortKey: TypeAlias = tuple[float, int]
"""Scripts are played in order of this key: how far their stream has got, and then its number."""
Groups: TypeAlias = list[tuple[float, Streams]]

STEPS: dict[Profile, int] = {"quick": 4_600, "standard": 110_000, "thorough": 440_000}
"""These are the steps of an edition. `quick` leaves room, within 5,000, for the properties."""

_POSITION_STEPS = 1_040_000  # What every position of Classic's opening takes.
_USUAL_SHARE = 6.0  # The usual board's claim on the steps. A family's shares stand beside it.
_SERVICE_SHARE = 0.08  # What each service adds to the steps, so that the rest lose next to none.
_GIVE_UP_AFTER = 60  # Unbuilt targets in a row, as when no full grid of this size lacks a line.
_ORDINARY_SPACES = 50  # On a larger board an unbuilt target costs more, so fewer are borne.
_LONG = 50_000  # Steps. A shorter plan has too few to give each stream a quota of its own.
_MOST_AT_ONCE = 32  # Streams of one group. The sweeps of every size at once would fill the memory.
_LARGEST_WOVEN = 150  # Spaces. To load a position of a larger board takes a long search.
_FIRST = -1  # When streams are dealt, this stands for what comes between the examples and them.


class SweepCount(Struct):
    """A count says how far a sweep got."""

    name: str
    cases: int = 0
    unbuilt: int = 0
    """Unbuilt targets are those for which no game was found. For most of them there is none."""
    complete: bool = False
    """A sweep is complete if it used all its targets on the usual board before steps ran out."""


class Plan:
    """A plan makes the scripts of one edition. A seed gives the same ones in the same order.

    A long plan has a head, a body and a tail. Each stream of the body has its own random numbers
    and its own quota of steps, so any process can make any of them.
    """

    def __init__(self, scope: Scope, profile: Profile, seed: int) -> None:
        self.scope = scope
        self.profile = profile
        self.seed = seed
        self.family = family_of(start(scope.edition).game.settings)
        self.sweeps = self.family.sweeps
        self.counts: dict[str, SweepCount] = {}
        self.sizes = sizes(scope, self._rng("sizes"))
        self.for_services = _SERVICE_SHARE * len(scope.features & SERVICES)
        self.budget = STEPS[profile]
        if profile != "quick":
            breadth = self.family.breadth(scope, len(self.sizes))
            self.budget = round(self.budget * breadth * (1 + self.for_services))

    @property
    def steps(self) -> int:
        """Return about how many steps there are."""
        if self.profile == "thorough" and self.family.has_positions:
            return self.budget + _POSITION_STEPS
        return self.budget

    @property
    def is_long(self) -> bool:
        return self.budget >= _LONG

    def __iter__(self) -> Iterator[Script]:
        if self.is_long:
            return self.shard(1, 1)
        return within(self.budget, self.endless())

    def shard(self, number: int, shards: int) -> Iterator[Script]:
        """Yield one shard's scripts. Of a long plan, only the streams that fall to it are made."""
        if not self.is_long:
            return sharing.in_turn(self, number, shards)
        shard = number, shards
        body = (script for _, script in self.body(shard))
        return chain(self.head(shard), body, self.tail(shard))

    def head(self, shard: Shard) -> Iterator[Script]:
        """Yield the examples, and whatever else comes before the streams."""
        examples = list(self.examples())
        yield from sharing.in_turn(examples, *shard)
        quotas, _ = self._streams(examples)
        if _FIRST in sharing.dealt(quotas, *shard):
            yield from self._first(examples)[1]

    def body(self, shard: Shard, part: Shard = (1, 1)) -> Iterator[tuple[SortKey, Script]]:
        """Yield a part of a shard's streams. The parts, merged by key, are the whole."""
        quotas, streams = self._streams(list(self.examples()))
        quotas = sharing.dealt(quotas, *shard)
        quotas.pop(_FIRST, None)
        queue = sorted((0.0, number) for number in sharing.dealt(quotas, *part))
        while queue:
            progress, number = key = heapq.heappop(queue)
            taken = list(islice(streams[number], 1))
            if taken:
                heapq.heappush(queue, (progress + taken[0].case.steps / quotas[number], number))
                yield key, taken.pop()

    def tail(self, shard: Shard) -> Iterator[Script]:
        """Yield what comes after the streams."""
        if self.profile == "thorough":
            yield from sharing.in_turn(self.positions(), *shard)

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
            yield from map(self._counted, self.family.positions(self.scope))
            self.count("positions").complete = True

    def count(self, name: str) -> SweepCount:
        """Return the running count of a sweep."""
        return self.counts.setdefault(name, SweepCount(name))

    def _counted(self, script: Script) -> Script:
        self.count(script.case.source).cases += 1
        return script

    def _rng(self, *purpose: object) -> Random:
        return Random(f"{self.seed} {self.scope.edition.name} {purpose}")

    def _first(self, examples: list[Script]) -> tuple[int, Iterator[Script]]:
        """Return the steps and the scripts that come between the examples and the streams."""
        return 0, iter(())

    def _streams(self, examples: list[Script]) -> tuple[dict[int, float], list[Iterator[Script]]]:
        """Return the quota of each stream of a long plan, by its number, and the streams."""
        first_steps, _ = self._first(examples)
        steps = self.budget - first_steps - sum(script.case.steps for script in examples)
        quotas: dict[int, float] = {_FIRST: first_steps}
        streams: list[Iterator[Script]] = []
        groups = self._groups()
        for group, (group_share, members) in enumerate(groups):
            unit = steps * group_share / total_share(groups) / total_share(members)
            limited: Streams = []
            for member, (share, scripts) in enumerate(members):
                endless = chain(scripts, self._spare(group, member))
                limited.append((share * unit, up_to(share * unit, endless)))
            for quota, scripts in _bundled(limited):
                quotas[len(streams)] = quota
                streams.append(scripts)
        return quotas, streams

    def _groups(self) -> Groups:
        groups = self._on_the_usual_board() + self._on_other_boards()
        if self.for_services:
            groups.append((self.for_services * total_share(groups), [(1, self._woven())]))
        return groups

    def _on_the_usual_board(self) -> Groups:
        steered = self.family.steered_share, [(1.0, self._steered())]
        return [(_USUAL_SHARE, self._sweeps(self.sizes[0])), steered]

    def _on_other_boards(self) -> Groups:
        streams: Streams = []
        for size in self.sizes[1:]:
            # A larger board has longer games and a larger share, which tapers past 100 spaces.
            spaces = self._spaces(size)
            streams.append((min(spaces, 100) + spaces / 8, interleave(self._sweeps(size))))
        return [(self.family.other_sizes_share(len(self.sizes)), streams)] if streams else []

    def _spare(self, *stream: int) -> Iterator[Script]:
        """Fill the quota of a stream that has run out, so that no other stream depends on it."""
        spare = copy(self)
        spare.seed = self._rng("spare", stream).getrandbits(32)
        yield from merged(spare._on_the_usual_board())

    def _spaces(self, size: Options) -> int:
        return Context(self.scope, size, Random()).game.layout.size

    def _sweeps(self, size: Options) -> Streams:
        game = Context(self.scope, size, Random()).game
        suited = [sweep for sweep in self.sweeps if sweep.suits(self.scope, game)]
        return [(sweep.share, self._sweep(sweep, size)) for sweep in suited]

    def _sweep(self, sweep: Sweep, size: Options) -> Iterator[Script]:
        tally = self.count(sweep.name)
        spaces = max(_ORDINARY_SPACES, self._spaces(size))
        patience = max(2, _GIVE_UP_AFTER * _ORDINARY_SPACES // spaces)
        failures = 0
        for walk in sweep.walks(Context(self.scope, size, self._rng(sweep.name, size))):
            if walk:
                failures = 0
                yield self._counted(walk.script(sweep.name))
                continue
            failures += 1
            if failures > patience:
                return
            tally.unbuilt += 1
        tally.complete |= size is self.sizes[0]

    def _steered(self) -> Iterator[Script]:
        rng = self._rng("steered")
        while True:
            for options in (*pairwise(self.scope), *each_value(self.scope, rng)):
                walk = self.family.steer(Walk(self.scope, options), any_style(rng), rng)
                yield self._counted(walk.script("steered"))

    def _woven(self) -> Iterator[Script]:
        rng = self._rng("woven")
        scope = replace(self.scope, features=self.scope.features - SERVICES)
        plain = Plan(scope, self.profile, rng.getrandbits(32))
        plain.sizes[1:] = [size for size in plain.sizes[1:] if self._spaces(size) <= _LARGEST_WOVEN]
        examples = list(plain.examples())
        rng.shuffle(examples)
        games = interleave([(1, iter(examples)), (2, merged(plain._groups()))])
        yield from map(self._counted, woven(self.scope, games, rng))


def _bundled(streams: Streams) -> Streams:
    """Join a great many streams into a few, each of which runs its members one after another."""
    if len(streams) <= _MOST_AT_ONCE:
        return streams
    joined: Streams = []
    for first in range(_MOST_AT_ONCE // 2):
        bundle = streams[first :: _MOST_AT_ONCE // 2]
        joined.append((total_share(bundle), sharing.one_by_one([scripts for _, scripts in bundle])))
    return joined


_STORIES, _VARIED = 0.1, 0.03  # What stories and varied examples add to the other streams' shares.
_OTHER_SIZES = 0.3  # Of stories, those on any board up to twice as large as the usual one.
_AIMED = 0.8  # Of the steps that the aimed sweeps would have by their shares, what `quick` gives.
_POOL = 1.8  # Steps that are made for each that is chosen. A first check waits for them all.
_STORIES_IN_POOL, _VARIED_IN_POOL, _WOVEN_IN_POOL = 3, 1, 10  # Shares, beside 1 for the sweeps.


class CheckPlan(Plan):
    """The plan of a check adds stories and varied examples, and begins with `quick`'s cases.

    Whatever needs only some games of every kind, such as a diagnosis, takes the plain `Plan`.
    """

    def __init__(self, scope: Scope, profile: Profile, seed: int) -> None:
        super().__init__(scope, profile, seed)
        self.quick_steps = STEPS["quick"] * self.family.quick_factor
        self.budget += self.quick_steps - STEPS["quick"]

    def __iter__(self) -> Iterator[Script]:
        if self.profile != "quick":
            return super().__iter__()
        examples = list(self.examples())
        return chain(within(self.budget, examples), self._first(examples)[1])

    def _groups(self) -> Groups:
        groups = super()._groups()
        total = total_share(groups)
        stories = self._stories()
        if "undo" in self.scope.features:
            stories = with_undos(self.scope, stories, self._rng("undos"))
        groups.append((_STORIES * total, [(1, map(self._counted, stories))]))
        groups.append((_VARIED * total, [(1, self._varied(self.examples()))]))
        return groups

    def _first(self, examples: list[Script]) -> tuple[int, Iterator[Script]]:
        steps = max(0, self.quick_steps - sum(script.case.steps for script in examples))
        return steps, map(self._counted, self._quick(examples, steps))

    def _quick(self, examples: list[Script], steps: int) -> Iterator[Script]:
        """Yield the first cases of the aimed sweeps, and then the most varied of a pool."""
        played = list(examples)
        for script in self._aimed(steps):
            played.append(script)
            steps -= script.case.steps
            yield script
        plan = self._with_sweeps(is_aimed=False)
        streams = [
            (1.0, merged(plan._on_the_usual_board())),
            (_STORIES_IN_POOL, plan._stories()),
            (_VARIED_IN_POOL, plan._varied(examples)),
        ]
        if self.for_services:
            streams.append((_WOVEN_IN_POOL * self.for_services, plan._woven()))
        pool = list(up_to(_POOL * steps, interleave(streams)))
        yield from most_varied(pool, played, steps)

    def _aimed(self, steps: int) -> Iterator[Script]:
        """Yield the aimed sweeps' first cases, since no event tells one from another."""
        plan = self._with_sweeps(is_aimed=True)
        groups = self._groups()
        share, sweeps = groups[0]
        aimed = plan._sweeps(plan.sizes[0])
        kept = [(share * total_share(aimed) / total_share(sweeps), aimed)]
        kept += Plan(self.scope, "quick", plan.seed)._on_other_boards()
        return within(round(steps * _AIMED * total_share(kept) / total_share(groups)), merged(kept))

    def _with_sweeps(self, is_aimed: bool) -> Self:
        """Return a plan of some sweeps, with another seed so that no game is played twice."""
        plan = type(self)(self.scope, "quick", self._rng("quick").getrandbits(32))
        plan.sweeps = tuple(sweep for sweep in self.sweeps if sweep.is_aimed == is_aimed)
        return plan

    def _stories(self) -> Iterator[Script]:
        rng, usual = self._rng("stories"), self.sizes[0]
        small = [size for size in self.sizes if self._spaces(size) <= 2 * self._spaces(usual)]
        sizes = (rng.choice(small) if rng.random() < _OTHER_SIZES else usual for _ in count())
        for walk in self.family.stories.walks(Context(self.scope, size, rng) for size in sizes):
            yield walk.script("stories")

    def _varied(self, examples: Iterable[Script]) -> Iterator[Script]:
        rng = self._rng("varied")
        for walk in varied_examples(self.scope, examples, self.family.probes, rng):
            yield self._counted(walk.script("varied examples"))
