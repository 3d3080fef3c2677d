"""One opponent's race over all the puzzles."""

import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from heapq import nsmallest
from itertools import chain
from typing import NamedTuple

from lamplighter.frontends.cli.commands.race.judging import Reference
from lamplighter.frontends.cli.commands.race.opponent import CannotRestart, Opponent, PuzzleOutcome
from lamplighter.frontends.cli.commands.race.probing import Profile, Timing, probe
from lamplighter.frontends.cli.commands.race.program import NoAnswer
from lamplighter.frontends.cli.commands.race.protocol import VERDICTS

SPARE_WARM_UPS = 3
MOST_WARNINGS = 10
SMALL_OVERHEAD_SHARE = 0.1  # the share of a time up to which subtracting it is accurate enough
SKIPPED = PuzzleOutcome("skipped")


class Entrant(NamedTuple):
    """A command to race, and what to call it."""

    name: str
    command: str


@dataclass
class Heat:
    """An opponent's results on one source."""

    references: Sequence[Reference]
    outcomes: list[PuzzleOutcome]
    batch_seconds: float | None = None
    """Its time for the shared puzzles when they were sent all at once."""

    def shared(self) -> list[tuple[Reference, PuzzleOutcome]]:
        """The puzzles that both sides decided, alike."""
        pairs = zip(self.references, self.outcomes, strict=True)
        return [pair for pair in pairs if pair[0].status in VERDICTS and pair[1].is_decided]


@dataclass
class Race:
    """An opponent's results on every source."""

    entrant: Entrant
    timeout: float
    heats: list[Heat] = field(default_factory=list)
    profile: Profile | None = None
    failure: str | None = None
    """Why some or all of the puzzles were skipped."""
    is_batched: bool = False
    ignored_lines: int = 0
    extra_answers: int = 0

    def outcomes(self) -> Iterator[PuzzleOutcome]:
        return chain.from_iterable(heat.outcomes for heat in self.heats)


def run_race(
    entrant: Entrant,
    sources: Sequence[Sequence[Reference]],
    timeout: float,
    repeat: int,
    warn: Callable[[str], None],
) -> Race:
    """Put every puzzle to the entrant. None of its processes outlives the call."""
    race = Race(entrant, timeout, [Heat(source, [SKIPPED] * len(source)) for source in sources])
    easiest = nsmallest(SPARE_WARM_UPS, chain(*sources), key=lambda puzzle: puzzle.seconds)
    try:
        with _hang_up_as_interrupt():
            race.profile = probe(entrant.command, [puzzle.question for puzzle in easiest], timeout)
            if race.profile.timing is Timing.PROCESS:
                warn(f"{entrant.name} does not answer line by line, so each puzzle gets a process")
            with closing(Opponent(entrant.command, race.profile, timeout)) as opponent:
                _solve_each(race, opponent, repeat, warn)
                opponent.finish()
                race.ignored_lines = opponent.ignored_lines
                race.extra_answers = opponent.extra_answers
                race.is_batched = _needs_batches(race) and _time_batches(race, opponent)
    except NoAnswer as failure:
        race.failure = f"tried on an easy puzzle, it {failure}"
    except CannotRestart as failure:
        race.failure = str(failure)
    if race.failure:
        warn(f"{entrant.name} is out of the race: {race.failure}")
    return race


def _solve_each(race: Race, opponent: Opponent, repeat: int, warn: Callable[[str], None]) -> None:
    failures = 0
    for heat in race.heats:
        for index, reference in enumerate(heat.references):
            outcome = heat.outcomes[index] = opponent.solve(reference, repeat)
            if outcome.status in ("timeout", "crash"):
                failures += 1
                if failures <= MOST_WARNINGS:
                    warn(f"{race.entrant.name}, on {reference.question.id}: {outcome.text}")
                elif failures == MOST_WARNINGS + 1:
                    warn(f"{race.entrant.name}: further failures are counted in the report")


def _needs_batches(race: Race) -> bool:
    """Whether asking one at a time took so much of its time that a second run is worth making."""
    if race.profile is None or race.profile.overhead_seconds is None or race.extra_answers:
        return False
    times = [outcome.seconds for heat in race.heats for _, outcome in heat.shared()]
    overhead = race.profile.overhead_seconds * len(times)
    return not race.profile.repeats_answers and overhead > SMALL_OVERHEAD_SHARE * sum(times)


def _time_batches(race: Race, opponent: Opponent) -> bool:
    for heat in race.heats:
        if questions := [reference.question for reference, _ in heat.shared()]:
            heat.batch_seconds = opponent.time_batch(questions)
            if heat.batch_seconds is None:
                return False
    opponent.finish()
    return True


@contextmanager
def _hang_up_as_interrupt() -> Iterator[None]:
    """Treat closing the terminal as Ctrl-C, or an opponent in its own session would run on."""
    hang_up = getattr(signal, "SIGHUP", None)
    if hang_up is None or signal.getsignal(hang_up) is not signal.SIG_DFL:
        yield
        return
    signal.signal(hang_up, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(hang_up, signal.SIG_DFL)
