"""This is the driver for `--as win-test`. It drops the discs, and the function says who has won."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

from msgspec import UNSET
from msgspec.structs import replace

from c4conformance.case import Case, play
from c4conformance.store.dialect import BoardDialect, Dialect, Meaning, Role, spelling
from c4conformance.subjects.drivers.code.answers import WIN_RULES
from c4conformance.subjects.drivers.code.driving import HostedSubject, columns_of, open_survey
from c4conformance.subjects.drivers.code.host import Result
from c4conformance.subjects.drivers.code.positions import DRAW, Position, Verdict, game_of
from c4conformance.subjects.drivers.program import Program, greeting
from c4conformance.subjects.drivers.win_test.function import HOLDER
from c4conformance.subjects.drivers.win_test.probing import SettledWinTest, WinTestProbe
from c4conformance.subjects.drivers.win_test.search import Candidates
from c4conformance.subjects.engines.connection import CheckTarget
from c4conformance.subjects.engines.driver import DriverTraits
from c4conformance.subjects.engines.hello import Omission
from c4conformance.subjects.subject import Memory, Observation
from c4conformance.text import listed
from c4reference.events import Event

RULES = WIN_RULES
_MAX_CACHED_STEPS = 20_000  # The steps of an exam and a quick check fit, in a few megabytes.
_SOURCES = {"value": "Its answer", "printed": "What it prints", "raised": "What it raises"}


class WinTestSubject(HostedSubject):
    """This subject drops the discs itself. No move depends on an answer, so all go at once."""

    def __init__(self, settled: SettledWinTest, flag_faults: set[Position], memory: Memory) -> None:
        """`flag_faults` collects the positions where the test errs only with its flag off."""
        super().__init__(settled.test.survey)
        self.settled = settled
        self.flag_faults = flag_faults
        self.memory = memory
        self.flags = (True, False) if Role.FLAG in settled.style.roles else (True,)

    def reset(self) -> None:
        if len(self.memory.observations) > _MAX_CACHED_STEPS:
            self.memory.observations.clear()
        self.position = Position.empty(self.survey.size)
        self.show(None)

    def play_on(self, columns: Sequence[int]) -> Iterator[Observation]:
        style, test = self.settled.style, self.settled.test
        afresh = self.position.discs == 0
        positions, batches = [], []
        for column in columns:
            self.position = at = self.position.after(column)
            positions.append(at)
            batches.append([style.block(test, at, *asked) for asked in self._calls_to_make(at)])
        for position, results in zip(positions, self.host.run(batches, afresh), strict=True):
            self.show(self._verdict(position, results))
            yield self.observation

    def _calls_to_make(self, position: Position) -> Iterator[tuple[int, bool]]:
        """Return the player and the value of the flag for each call."""
        players = [position.mover]
        if position.has_won and self.settled.asks_about_loser:
            players.append(1 - position.mover)
        return product(players, self.flags)

    def _verdict(self, position: Position, results: list[Result]) -> Verdict:
        """Return the first wrong answer, or else the right one."""
        signal = self.settled.signal
        for (player, flag), result in zip(self._calls_to_make(position), results, strict=True):
            verdict = signal.verdict(position, result, player)
            winner = None if verdict == DRAW else verdict
            is_wrong = winner != (player if position.verdict == player else None)
            if not flag and (is_wrong or result.raised):
                self.flag_faults.add(position)
            if signal.is_crash(position, result):
                raise result.error("the win test")
            if is_wrong:
                return DRAW if winner is None and position.is_full else winner
        return position.verdict


def drive(program: Program) -> CheckTarget:
    """Probe a win test, and return its target. Raises InputError if it cannot be read."""
    dialect = program.dialect
    with open_survey(program, dialect.win_test.extra_files or dialect.object.extra_files) as survey:
        probe = WinTestProbe(survey, dialect)
        settled = probe.settle()
    flag_faults: set[Position] = set()

    def call(case: Case) -> str | None:
        for position in game_of(survey.size, columns_of(case.actions))[-1:]:
            return settled.style.written(settled.test, position, position not in flag_faults)
        return None

    def hints(case: Case) -> Iterator[str]:
        if settled.is_up_assumed and {Event.RISING, Event.FALLING} & set(play(case)[-1].events):
            yield (
                "Nothing shows which way up the grid is. If it is the other way up, "
                "exchange rising and falling here, or give board.order in a dialect."
            )

    driver = DriverTraits(
        kind=program.kind,
        rules=RULES - {"win.last-disc"} if settled.signal.means_over else RULES,
        untested_reason="not a win test's work",
        conventions=(*_how_called(settled), *_how_given(settled), _how_read(settled)),
        dialect=_dialect(settled, probe.candidates),
        level="play",
        hints=hints,
        call=call,
    )
    hello = greeting(str(survey.file), *program.game(), omits=Omission)
    memory = Memory()  # Many games are the start of an earlier one, above all in a diagnosis.
    new_subject = partial(WinTestSubject, settled, flag_faults, memory)
    return program.target(new_subject, hello, driver, memory=memory, clean_up=survey.pool.close)


def _how_called(settled: SettledWinTest) -> Iterator[str]:
    test, style = settled.test, settled.style
    passed = {name: str(role) for name, role in style.arguments if name not in test.variables}
    shared = [f"the {role} in {name}" for name, role in style.arguments if name in test.variables]
    call = f"Called as {test.written(passed)}"
    if shared:
        call += f", with {listed(shared)}"
    if style.is_before_drop:
        call += ", before the disc is dropped"
    yield f"{call}; columns count from 1." if style.columns_from else f"{call}."
    for name, role in style.arguments:
        if role is Role.FLAG:
            yield f"{name} is a flag, so it is asked with both values."
        elif role in (Role.FLAG_ON, Role.FLAG_OFF):
            yield f"{name} is a flag, and only {role is Role.FLAG_ON} was tried."


def _how_given(settled: SettledWinTest) -> Iterator[str]:
    style, literal = settled.style, settled.test.survey.language.literal
    line, end = style.shape.words
    if settled.is_up_assumed:
        yield f"Assumed: row 0 is the {end}. The verdict is the same either way."
    kind = "NumPy array" if style.is_array else "list"
    board = f"a flat {kind}, {line} by {line}" if style.shape.is_flat else f"a {kind} of {line}s"
    space = "no spaces" if style.shape.is_growing else f"{literal(style.empty)} for a space"
    discs = f"{listed(list(map(literal, style.discs)))} for red and yellow"
    if style.pieces:
        discs += f", who are named {listed(list(map(literal, style.pieces)))}"
    yield f"Given {board}, from the {end}, with {space}, and {discs}."


def _how_read(settled: SettledWinTest) -> str:
    test, signal = settled.test, settled.signal
    source = _SOURCES[str(signal.selector[0])]
    for key in signal.selector[1:2]:
        source = f"Item {key} of its answer"
        if test.answers_by_effects and isinstance(key, int):
            source = f"What it leaves in {test.effects[key].replace(HOLDER, test.holder)}"
    if signal.winners:
        return f"{source} names the winner: {listed(signal.winners, 'or')}."
    if signal.means_over:
        return f"{source} says whether the game is over, so a full grid shows nothing."
    return f"{source} says whether the player who has just moved has won."


def _dialect(settled: SettledWinTest, candidates: Candidates) -> Dialect:
    """Return what was settled. What was only assumed is left out, so nobody saves a guess."""
    style, declared = settled.style, candidates.dialect
    mentioned = [*candidates.clues.mentioned, *candidates.texts]
    knows_empty = candidates.knows_empty or style.empty in mentioned
    knows_discs = candidates.knows_discs or all(disc in mentioned for disc in style.discs)
    results, winners = declared.results, settled.signal.winners
    is_returned = settled.signal.selector[0] == "value" and knows_discs and not results
    if is_returned and winners and set(winners) != set(map(spelling, style.discs)):
        results = {winners[0]: Meaning.FIRST, winners[1]: Meaning.SECOND}
    board = BoardDialect(
        order=None if settled.is_up_assumed else style.shape.order,
        empty=style.empty if knows_empty and not style.shape.is_growing else UNSET,
        first=style.discs[0] if knows_discs else UNSET,
        second=style.discs[1] if knows_discs else UNSET,
    )
    win_test = replace(
        declared.win_test,
        arguments=dict(style.arguments),
        flat=style.shape.is_flat,
        growing=style.shape.is_growing or None,
        array=style.is_array or declared.win_test.array,
        before_drop=style.is_before_drop or declared.win_test.before_drop,
        pieces=style.pieces,
    )
    columns_from = style.columns_from if Role.COLUMN in style.roles else None
    return Dialect(columns_from=columns_from, board=board, results=results, win_test=win_test)
