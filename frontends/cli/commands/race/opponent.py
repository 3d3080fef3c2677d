"""Puts every puzzle to one opponent, and starts its program again whenever that fails."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from statistics import median
from time import perf_counter
from typing import NamedTuple

from lamplighter.frontends.cli.commands.race.program import LONGEST_QUOTE, NoAnswer, Program
from lamplighter.frontends.cli.commands.race.protocol import VERDICTS, Question, objection

WARM_UP = '{"id":"warm-up","grid":["...",".4.","..."]}'
LEAST_START_SECONDS, MOST_START_SECONDS = 5.0, 60.0
OVERHEAD_SAMPLES = 21
SAMPLING_SECONDS = 0.2
MOST_FAILURES_TOLD = 10


class Outcome(NamedTuple):
    """An opponent's result on one puzzle."""

    status: str
    """What it said; or else `timeout`, `crash` or `skipped`."""
    seconds: float | None = None
    text: str = ""
    is_disputed: bool = False

    @property
    def is_decided(self) -> bool:
        return self.status in VERDICTS and not self.is_disputed


class _OutOfTheRace(Exception):
    pass


class Opponent:
    """A solver behind a shell command, and after `race` its results."""

    def __init__(self, name: str, command: str, timeout: float) -> None:
        self.name, self.command, self.timeout = name, command, timeout
        self.outcomes: list[Outcome] = []
        self.failure: str | None = None
        self.startup_seconds: float | None = None
        self.overhead_seconds: float | None = None
        self.ignored_lines = self.extra_answers = 0
        self._start_timeout = min(max(timeout, LEAST_START_SECONDS), MOST_START_SECONDS)
        self._warm_up = WARM_UP
        self._program: Program | None = None

    def race(self, questions: Sequence[Question], repeat: int, warn: Callable[[str], None]) -> None:
        """Find an outcome for each question. No process of the program outlives the call."""
        failures = 0
        try:
            self._first_start(min(questions, key=lambda question: question.seconds))
            for question in questions:
                self.outcomes.append(outcome := self._solve(question, repeat))
                if outcome.seconds is None and (failures := failures + 1) <= MOST_FAILURES_TOLD:
                    warn(f"{self.name}, on {question.id}: {outcome.text}")
            if self._program:
                # If it is an answer ahead, this waits for the last puzzle's real one.
                with suppress(NoAnswer):
                    self._program.ask(self._warm_up, self._start_timeout)
                self._program.finish()
        except _OutOfTheRace as failure:
            self.failure = str(failure)
        finally:
            self._stop()
        if self.extra_answers:
            self.failure = "it answered too often, so its answers cannot be matched to the puzzles"
            self.outcomes.clear()
        self.outcomes += [Outcome("skipped")] * (len(questions) - len(self.outcomes))
        if self.failure:
            warn(f"{self.name} is out of the race: {self.failure}")

    def _first_start(self, easiest: Question) -> None:
        """Start the program, and time its round trip on the warm-up."""
        try:
            try:
                program = self._start()
            except NoAnswer as failure:
                if failure.status == "timeout":
                    raise
                self._warm_up = easiest.record  # a solver for one size may exit on ours
                self._start()
                return
            samples: list[float] = []
            while len(samples) < OVERHEAD_SAMPLES and sum(samples) < SAMPLING_SECONDS:
                samples.append(program.ask(WARM_UP, self._start_timeout)[1])
            self.overhead_seconds = median(samples)
        except NoAnswer as failure:
            advice = "it must print and flush an answer for each line, before it reads the next"
            raise _OutOfTheRace(f"tried on an easy puzzle, it {failure} ({advice})") from None

    def _start(self) -> Program:
        """Start the program and wait for its answer to the warm-up, so no puzzle pays for that."""
        self._stop()
        start = perf_counter()
        try:
            self._program = Program(self.command)
        except OSError as error:
            raise _OutOfTheRace(f"it could not be started: {error.strerror or error}") from None
        self._program.ask(self._warm_up, self._start_timeout)
        self.startup_seconds = self.startup_seconds or perf_counter() - start
        return self._program

    def _stop(self) -> None:
        if program := self._program:
            program.kill()
            self.ignored_lines += program.ignored_lines
            self.extra_answers += max(0, program.answered - program.asked)
            self._program = None

    def _solve(self, question: Question, repeat: int) -> Outcome:
        """The median of `repeat` tries, or the first that goes badly."""
        times = []
        for _ in range(repeat):
            if not (outcome := self._try(question)).is_decided:
                return outcome
            times.append(outcome.seconds or 0.0)
        return outcome._replace(seconds=median(times))

    def _try(self, question: Question) -> Outcome:
        was_running = self._program is not None
        try:
            program = self._program or self._start()
        except NoAnswer as failure:
            raise _OutOfTheRace(f"when started again, it {failure}") from None
        try:
            claim, seconds = program.ask(question.record, self.timeout)
        except NoAnswer as failure:
            self._stop()
            if was_running and failure.is_clean_exit:  # it may have left before this puzzle came
                return self._try(question)
            return Outcome(failure.status, text=f"it {failure}")
        if claim.status not in VERDICTS:
            cause = claim.error and f": {claim.error[:LONGEST_QUOTE]}"
            return Outcome(claim.status, seconds, f"it says {claim.status}{cause}")
        text = objection(question, claim)
        return Outcome(claim.status, seconds, text or "", is_disputed=bool(text))
