"""This module plans and plays a bot's check, once `kaggle` or `codingame` has its arena."""

from collections import defaultdict, deque
from collections.abc import Iterator
from functools import partial

from c4conformance.case import Case
from c4conformance.scope import Scope, Script, Walk
from c4conformance.search.plan import Plan, Profile, SweepCount
from c4conformance.store.dialect import BotDialect, Dialect
from c4conformance.subjects.drivers.bots import games
from c4conformance.subjects.drivers.bots.arena import Answer, Arena, Moves, Seat, is_late, moves_of
from c4conformance.subjects.drivers.program import Program, greeting, scope_of
from c4conformance.subjects.engines.connection import CheckTarget, EngineError
from c4conformance.subjects.engines.driver import DriverTraits
from c4conformance.subjects.subject import Observation, Subject
from c4reference.actions import Action, Suggest
from c4reference.errors import InputError
from c4reference.game import apply
from c4reference.legal import legal_actions
from c4reference.protocol.fields import required_fields, view

RULES = frozenset({"program.suggest", "protocol.reply"})

_LAPS: dict[Profile, int] = {"quick": 1, "standard": 2, "thorough": 8}
"""Each profile plays this many laps. A lap is a round of set positions and whole games. It takes
some 50 moves, and a bot may think for two seconds over each."""
_GAMES_A_LAP, _GAMES_IF_NO_POSITIONS = 2, 6
_CROWDS_A_LAP = 6
_STEPS_A_LAP = 900
"""This is an estimate, for the progress bar."""
_REQUEST_COST = 250
"""This leaves a dozen tries to shrink a long game, or 50 a short one. Each takes a process."""
_JOINS = "It was also put into games midway, since it seems to keep no record of its own."
_REMEMBERS = (
    "The bot went wrong when it joined games midway, as one may that remembers its moves. So it "
    "was asked only in games that it had played itself; a game with other moves was not put to it."
)
_FAILS_ANYWAY = "The bot went wrong in a game of its own, so it was given no set position."


class _Interview:
    """An interview holds what a bot answered while its check was planned, until that is judged.

    A case is complete before it is sent, but a bot's own game is known only once it is played.
    """

    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self.any_position = False
        self.unjudged: defaultdict[Moves, deque[Answer]] = defaultdict(deque)
        self.hangs: dict[Moves, EngineError] = {}
        """The bot ran out of time in these positions. None of them is waited for again."""
        self.has_ended_early = False
        """This is true if a hang ended the plan."""

    def ask(self, moves: Moves) -> None:
        self.add(moves, self.arena.ask_afresh(moves, self.any_position, retry_if_late=True))

    def add(self, moves: Moves, answer: Answer | None) -> None:
        if is_late(answer):
            self.hangs[moves] = answer
        elif answer is not None:
            self.unjudged[moves].append(answer)


class _BotPlan(Plan):
    """This plan asks the bot as it goes. It ends at the first hang, as each may take a minute."""

    def __init__(self, interview: _Interview, scope: Scope, profile: Profile, seed: int) -> None:
        super().__init__(scope, profile, seed)
        self.interview = interview

    @property
    def steps(self) -> int:
        return _STEPS_A_LAP * _LAPS[self.profile]

    def __iter__(self) -> Iterator[Script]:
        for script in self._known_hangs() if self.interview.hangs else self._scripts():
            self.interview.has_ended_early = bool(self.interview.hangs)
            yield script
            if self.interview.has_ended_early:
                return
        for count in self.counts.values():
            count.complete = True

    def _known_hangs(self) -> Iterator[Script]:
        """Yield the games in which the bot hung while it was probed."""
        for moves in self.interview.hangs:
            walk = Walk(self.scope, self.scope.usual)
            for action in (*moves, Suggest()):
                walk.play(action)
            yield self._script("own games", walk)

    def _scripts(self) -> Iterator[Script]:
        scope = self.scope
        rng = self._rng("bot")
        yield from self._ask_in("openings", games.openings(scope))
        for script in self.examples():
            actions = script.case.actions
            for step, (state, action, _) in enumerate(script.moves()):
                if action == Suggest() and not state.result and not self.interview.hangs:
                    self.interview.ask(moves_of(actions[:step]))
            if Suggest() in actions:
                yield script
        for lap in range(_LAPS[self.profile]):
            if self.interview.any_position:
                walks = games.one_column_full(scope, lap % 4, rng)
                yield from self._ask_in("one column full", walks)
                fewest = 1 + 2 * (lap % 3)
                for spaces in (fewest, fewest + 1):  # Each colour has the move in one of them.
                    walks = games.one_column_left(scope, spaces, rng)
                    yield from self._ask_in("one column left", walks)
                yield from self._ask_in("crowds", games.crowds(scope, _CROWDS_A_LAP, rng))
            count = _GAMES_A_LAP if self.interview.any_position else _GAMES_IF_NO_POSITIONS
            for number in range(lap * count, (lap + 1) * count):
                game = games.own_game(self.interview.arena, scope, number, rng)
                for moves, answer in game.answers.items():
                    self.interview.add(moves, answer)
                yield self._script("own games", game.walk)

    def _ask_in(self, name: str, walks: Iterator[Walk | None]) -> Iterator[Script]:
        """Ask for a move at the end of each walk. None stands for one that could not be built."""
        for walk in walks:
            if walk and walk.play(Suggest()):
                self.interview.ask(moves_of(walk.actions))
                yield self._script(name, walk)
            else:
                self.counts.setdefault(name, SweepCount(name)).unbuilt += 1

    def _script(self, name: str, walk: Walk) -> Script:
        self.counts.setdefault(name, SweepCount(name)).cases += 1
        return walk.script(name)


class _BotSubject(Subject):
    """This subject keeps the game by the rules, and has the bot answer `suggest`."""

    def __init__(self, interview: _Interview) -> None:
        self.interview = interview
        self.seat = Seat(interview.arena, interview.any_position)

    def reset(self) -> None:
        self.seat.close()
        self.state = self.seat.arena.opening
        self.moves: Moves = ()
        self.extra: dict[str, object] = {}

    def act(self, action: Action) -> None:
        self.extra = {}
        if not isinstance(action, Suggest):
            self.state = apply(self.state, action).state
            self.moves += (action,)
            return
        answer = self._answer()
        if isinstance(answer, EngineError):
            raise answer
        # Where it cannot be asked, nothing can be held against it. The report says that this is so.
        self.extra["move"] = legal_actions(self.state)[0] if answer is None else answer

    def _answer(self) -> Answer | None:
        if self.moves in self.interview.hangs:
            return self.interview.hangs[self.moves]
        if self.interview.unjudged[self.moves]:
            return self.interview.unjudged[self.moves].popleft()
        if self.interview.has_ended_early and not self.seat.arena.has_tight_clock:
            return None  # To shrink a hang is not worth a minute for each try.
        answer = self.seat.ask(self.moves, retry_if_late=True)
        if is_late(answer):
            self.interview.add(self.moves, answer)
        return answer

    def observe(self) -> Observation:
        state = view(self.state, required_fields(self.state.game.settings))
        return Observation(state, ok=True, extra=self.extra)

    def close(self) -> None:
        self.seat.close()

    abort = close


def target_for(program: Program, arena: Arena) -> CheckTarget:
    """Probe whether a bot can join a game midway, and return its target."""
    edition, options = arena.opening.game.edition, arena.opening.game.options
    if options["first"] != "red":
        raise InputError("an arena has no colours", "Its first player is taken for red.")
    interview = _Interview(arena)
    any_position = program.dialect.bot.any_position
    if any_position is None:
        any_position = games.can_join(arena, scope_of(edition, options, "play"), interview.hangs)
    interview.any_position = bool(any_position)

    def given(case: Case) -> str:
        moves = moves_of(case.actions)
        return arena.given(arena.state_after(moves), moves)

    def warnings() -> Iterator[str]:
        if interview.has_ended_early:
            yield "The check ended when the bot first ran out of time, so other bugs may remain."

    limits = {True: (), False: (_REMEMBERS,), None: (_FAILS_ANYWAY,)}
    driver = DriverTraits(
        kind=program.kind,
        rules=RULES,
        untested_reason="the arena's work, not a bot's",
        conventions=(*arena.conventions, _JOINS) if any_position else arena.conventions,
        dialect=Dialect(bot=BotDialect(any_position)),
        limits=limits[any_position],
        level="play",
        hints=lambda case: [arena.move_form],
        call=given,
        warnings=warnings,
        plan=partial(_BotPlan, interview),
        allows_experiments=False,
        request_cost=_REQUEST_COST,
    )
    hello = greeting(arena.name, edition, options, ["suggest"])
    return program.target(lambda: _BotSubject(interview), hello, driver)
