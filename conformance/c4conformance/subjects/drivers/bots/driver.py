"""This module plans and plays a bot's check, once `kaggle` or `codingame` has its arena."""

from collections import defaultdict, deque
from collections.abc import Iterator
from functools import partial

from c4conformance.case import Case
from c4conformance.scope import Scope, Script, Walk
from c4conformance.search.plan import Plan, Profile, SweepCount
from c4conformance.store.dialect import BotDialect, Dialect
from c4conformance.subjects.drivers.bots import games
from c4conformance.subjects.drivers.bots.arena import Answer, Arena, Moves, Seat, is_hang, moves_of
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
"""Each profile plays this many laps. A lap is one batch of set positions and whole games. It takes
some 50 moves, and a bot may think for two seconds over each."""
_GAMES_PER_LAP = 2
_GAMES_IF_NO_POSITIONS = 6
_CROWDED_POSITIONS_PER_LAP = 6
_STEPS_PER_LAP = 900
"""This is an estimate, for the progress bar."""
_REQUEST_COST = 250
"""This budgets a dozen tries to shrink a long game, or 50 for a short one. Each is a process."""
_MIDWAY_NOTE = "It was also put into games midway, since it seems to keep no record of its own."
_KEEPS_STATE_NOTE = (
    "The bot went wrong when it joined games midway, as one may that remembers its moves. So it "
    "was asked only in games that it had played itself; a game with other moves was not put to it."
)
_FAILS_OWN_GAME_NOTE = "The bot went wrong in a game of its own, so it was given no set position."


class _AnswerLog:
    """This log keeps the answers that a bot gave during planning, until they are judged.

    A case is complete before it is sent, but a bot's own game is known only once it is played.
    """

    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self.any_position = False
        self.unjudged: defaultdict[Moves, deque[Answer]] = defaultdict(deque)
        self.hangs: dict[Moves, EngineError] = {}
        """The bot timed out in these positions. The error is reused, to avoid waiting again."""
        self.has_ended_early = False
        """This is true if a hang ended the plan."""

    def ask(self, moves: Moves) -> None:
        self.add(moves, self.arena.ask_afresh(moves, self.any_position, retry_timeout=True))

    def add(self, moves: Moves, answer: Answer | None) -> None:
        if is_hang(answer):
            self.hangs[moves] = answer
        elif answer is not None:
            self.unjudged[moves].append(answer)


class _BotPlan(Plan):
    """This plan asks the bot as it goes. It stops at the first hang, which may take a minute."""

    def __init__(self, answers: _AnswerLog, scope: Scope, profile: Profile, seed: int) -> None:
        super().__init__(scope, profile, seed)
        self.answers = answers

    @property
    def steps(self) -> int:
        return _STEPS_PER_LAP * _LAPS[self.profile]

    def __iter__(self) -> Iterator[Script]:
        for script in self._known_hangs() if self.answers.hangs else self._scripts():
            self.answers.has_ended_early = bool(self.answers.hangs)
            yield script
            if self.answers.has_ended_early:
                return
        for count in self.counts.values():
            count.complete = True

    def _known_hangs(self) -> Iterator[Script]:
        """Yield the games in which the bot hung while it was probed."""
        for moves in self.answers.hangs:
            walk = Walk(self.scope, self.scope.usual)
            for action in (*moves, Suggest()):
                walk.play(action)
            yield self._count_script("own games", walk)

    def _scripts(self) -> Iterator[Script]:
        scope = self.scope
        rng = self._rng("bot")
        yield from self._ask_after_each("openings", games.openings(scope))
        for script in self.examples():
            actions = script.case.actions
            for step, (state, action, _) in enumerate(script.moves()):
                if action == Suggest() and not state.result and not self.answers.hangs:
                    self.answers.ask(moves_of(actions[:step]))
            if Suggest() in actions:
                yield script
        for lap in range(_LAPS[self.profile]):
            if self.answers.any_position:
                walks = games.one_column_full(scope, lap % 4, rng)
                yield from self._ask_after_each("one column full", walks)
                fewest = 1 + 2 * (lap % 3)
                for spaces in (fewest, fewest + 1):  # Each colour has the move in one of them.
                    walks = games.one_column_left(scope, spaces, rng)
                    yield from self._ask_after_each("one column left", walks)
                walks = games.crowded_positions(scope, _CROWDED_POSITIONS_PER_LAP, rng)
                yield from self._ask_after_each("crowds", walks)
            count = _GAMES_PER_LAP if self.answers.any_position else _GAMES_IF_NO_POSITIONS
            for number in range(lap * count, (lap + 1) * count):
                game = games.play_own_game(self.answers.arena, scope, number, rng)
                for moves, answer in game.answers.items():
                    self.answers.add(moves, answer)
                yield self._count_script("own games", game.walk)

    def _ask_after_each(self, name: str, walks: Iterator[Walk | None]) -> Iterator[Script]:
        """Ask for a move at the end of each walk. A walk that could not be built is None."""
        for walk in walks:
            if walk and walk.play(Suggest()):
                self.answers.ask(moves_of(walk.actions))
                yield self._count_script(name, walk)
            else:
                self.counts.setdefault(name, SweepCount(name)).unbuilt += 1

    def _count_script(self, name: str, walk: Walk) -> Script:
        self.counts.setdefault(name, SweepCount(name)).cases += 1
        return walk.script(name)


class _BotSubject(Subject):
    """This subject plays the moves on the reference, and asks the bot only for `suggest`."""

    def __init__(self, answers: _AnswerLog) -> None:
        self.answers = answers
        self.seat = Seat(answers.arena, answers.any_position)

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
        # If the bot cannot be asked, fall back on a legal move. The report mentions this limit.
        self.extra["move"] = legal_actions(self.state)[0] if answer is None else answer

    def _answer(self) -> Answer | None:
        if self.moves in self.answers.hangs:
            return self.answers.hangs[self.moves]
        if self.answers.unjudged[self.moves]:
            return self.answers.unjudged[self.moves].popleft()
        if self.answers.has_ended_early and not self.seat.arena.has_short_timeout:
            return None  # Shrinking a hang is not worth a minute for each try.
        answer = self.seat.ask(self.moves, retry_timeout=True)
        if is_hang(answer):
            self.answers.add(self.moves, answer)
        return answer

    def observe(self) -> Observation:
        state = view(self.state, required_fields(self.state.game.settings))
        return Observation(state, ok=True, extra=self.extra)

    def close(self) -> None:
        self.seat.close()

    abort = close


def target_for(program: Program, arena: Arena) -> CheckTarget:
    """Probe whether a bot can join a game midway, and return its target."""
    edition = arena.opening.game.edition
    options = arena.opening.game.options
    if options["first"] != "red":
        raise InputError("an arena has no colours", "Its first player is taken for red.")
    answers = _AnswerLog(arena)
    any_position = program.dialect.bot.any_position
    if any_position is None:
        scope = scope_of(edition, options, "play")
        any_position = games.can_join_midway(arena, scope, answers.hangs)
    answers.any_position = bool(any_position)

    def last_input(case: Case) -> str:
        moves = moves_of(case.actions)
        return arena.format_input(arena.state_after(moves), moves)

    def warnings() -> Iterator[str]:
        if answers.has_ended_early:
            yield "The check ended when the bot first ran out of time, so other bugs may remain."

    limits = {True: (), False: (_KEEPS_STATE_NOTE,), None: (_FAILS_OWN_GAME_NOTE,)}
    driver = DriverTraits(
        kind=program.kind,
        rules=RULES,
        untested_reason="the arena's work, not a bot's",
        conventions=(*arena.conventions, _MIDWAY_NOTE) if any_position else arena.conventions,
        dialect=Dialect(bot=BotDialect(any_position)),
        limits=limits[any_position],
        level="play",
        hints=lambda case: [arena.move_format_hint],
        call=last_input,
        warnings=warnings,
        plan=partial(_BotPlan, answers),
        allows_experiments=False,
        request_cost=_REQUEST_COST,
    )
    hello = greeting(arena.name, edition, options, ["suggest"])
    return program.target(lambda: _BotSubject(answers), hello, driver)
