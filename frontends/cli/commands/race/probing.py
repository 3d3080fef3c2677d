"""Finds out how a program can be timed, by trying it on a trivial puzzle."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import StrEnum
from statistics import median
from typing import NamedTuple

from lamplighter.frontends.cli.commands.race.program import HAS_TERMINALS, NoAnswer, Program
from lamplighter.frontends.cli.commands.race.protocol import Question

TRIVIAL = Question.of({"grid": ["...", ".4.", "..."]}, "warm-up")
LEAST_START_SECONDS = 5.0
MOST_START_SECONDS = 60.0
FLUSH_SECONDS = 1.0  # an answer this much later than start-up explains is stuck in a buffer
OVERHEAD_SAMPLES = 21
SAMPLING_SECONDS = 0.2


class Timing(StrEnum):
    """How puzzles are put to a program."""

    PIPE = "pipe"
    TERMINAL = "terminal"
    PROCESS = "process"


class Profile(NamedTuple):
    """What the trials showed of a program."""

    timing: Timing
    warm_up: Question
    startup_seconds: float
    overhead_seconds: float | None
    """Its time for the trivial puzzle, if it takes that."""
    repeats_answers: bool


def start_limit(timeout: float) -> float:
    """The seconds that a program has to start and answer the warm-up."""
    return min(max(timeout, LEAST_START_SECONDS), MOST_START_SECONDS)


def probe(command: str, spare_questions: Sequence[Question], timeout: float) -> Profile:
    """How to time a program. Raises NoAnswer if it hangs, or fails on every puzzle tried."""
    limit = start_limit(timeout)
    failures = []
    # A solver for one size or variant may refuse the trivial puzzle.
    for question in (TRIVIAL, *spare_questions):
        try:
            return _profile(command, question, limit)
        except NoAnswer as failure:
            if failure.status == "timeout":
                raise
            failures.append(failure)
    raise failures[-1]


def _profile(command: str, question: Question, limit: float) -> Profile:
    # With its input ended, every kind of program answers.
    with Program(command, [question], ends_input=True) as program:
        startup = program.receive(limit)[1] - program.started_at
        exits_by_itself = program.finish()
        repeats_answers = program.extra_answers > 0
    if not repeats_answers:
        for timing in (Timing.PIPE, Timing.TERMINAL) if HAS_TERMINALS else (Timing.PIPE,):
            with suppress(NoAnswer):
                return _line_by_line(command, question, timing, 3 * startup + FLUSH_SECONDS)

    def run_once() -> float:
        with Program(command, [question], ends_input=True) as program:
            seconds = program.receive(limit)[1] - program.started_at
            if exits_by_itself:
                program.finish()
        return seconds

    startup = _typical(startup, run_once)
    overhead = startup if question is TRIVIAL else None
    return Profile(Timing.PROCESS, question, startup, overhead, repeats_answers)


def _line_by_line(command: str, question: Question, timing: Timing, limit: float) -> Profile:
    with Program(command, [question], on_terminal=timing is Timing.TERMINAL) as program:
        startup = program.receive(limit)[1] - program.started_at

        def ask() -> float:
            return program.ask(question, limit)[1]

        second = ask()  # fails for a program that takes only one record
        overhead = _typical(second, ask) if question is TRIVIAL else None
    return Profile(timing, question, startup, overhead, repeats_answers=False)


def _typical(first: float, measure: Callable[[], float]) -> float:
    """The median of as many samples as can be had quickly."""
    samples = [first]
    with suppress(NoAnswer):
        while len(samples) < OVERHEAD_SAMPLES and sum(samples[2:]) < SAMPLING_SECONDS:
            samples.append(measure())
    return median(samples)
