"""Puts puzzles to an opponent, and starts its program again whenever that fails."""

from collections.abc import Sequence
from contextlib import suppress
from statistics import median
from typing import NamedTuple

from lamplighter.frontends.cli.commands.race.judging import Reference, objection
from lamplighter.frontends.cli.commands.race.probing import Profile, Timing, start_limit
from lamplighter.frontends.cli.commands.race.program import NoAnswer, Program
from lamplighter.frontends.cli.commands.race.protocol import VERDICTS, Claim, Question

START_TRIES = 3
MOST_OUT_OF_STEP_CHECKS = (
    10  # each costs a restart; after so many in vain, the program is simply wrong
)


class CannotRestart(Exception):
    """The program no longer answers even the warm-up."""


class PuzzleOutcome(NamedTuple):
    """An opponent's result on one puzzle."""

    status: str
    """What it said; or else `timeout`, `crash` or `skipped`."""
    seconds: float = 0.0
    text: str = ""
    is_disputed: bool = False

    @property
    def is_decided(self) -> bool:
        return self.status in VERDICTS and not self.is_disputed


class Opponent:
    """A solver behind a command. Close it, to end its program."""

    def __init__(self, command: str, profile: Profile, timeout: float) -> None:
        self.ignored_lines = self.extra_answers = 0
        self._command = command
        self._profile = profile
        self._timeout = timeout
        self._program: Program | None = None
        self._step_checks_left = MOST_OUT_OF_STEP_CHECKS
        self._exits_by_itself = True

    def solve(self, reference: Reference, repeat: int) -> PuzzleOutcome:
        """The median of `repeat` tries, or the first that goes badly. Raises CannotRestart."""
        times = []
        for _ in range(repeat):
            outcome = self._try(reference)
            if not outcome.is_decided:
                return outcome
            times.append(outcome.seconds)
        return outcome._replace(seconds=median(times))

    def time_batch(self, questions: Sequence[Question]) -> float | None:
        """The seconds for questions that are sent all at once, or None if that does not work.

        They include one start-up for a program that is timed by the process.
        """
        limit = start_limit(self._timeout) + self._timeout
        with suppress(NoAnswer, CannotRestart):
            if self._profile.timing is Timing.PROCESS:
                program = self._program = Program(self._command, questions, ends_input=True)
                start = program.started_at
            else:
                program = self._program or self._start()
                program.send(questions)
                start = program.sent_at
            for _ in questions:
                answer, end = program.receive(limit)
                if answer.status not in VERDICTS:
                    break
            else:
                if self._profile.timing is Timing.PROCESS:
                    self.finish()
                return end - start
        self.close()
        return None

    def finish(self) -> None:
        """Let the program end by itself, if it will, so that it may write logs and tidy up."""
        if self._program and self._exits_by_itself:
            self._exits_by_itself = self._program.finish()
        self.close()

    def close(self) -> None:
        if self._program:
            self._program.close()
            self.ignored_lines += self._program.reader.ignored_lines
            self.extra_answers += self._program.extra_answers
            self._program = None

    def _try(self, reference: Reference) -> PuzzleOutcome:
        was_running = self._program is not None
        try:
            answer, seconds = self._ask(reference.question)
        except NoAnswer as failure:
            self.close()
            if was_running and failure.is_clean_exit:  # it may have left before this puzzle came
                return self._try(reference)
            return PuzzleOutcome(failure.status, text=f"it {failure}")
        if text := objection(reference, answer):
            if was_running and answer.id != reference.question.id and self._was_out_of_step():
                return self._try(reference)
            return PuzzleOutcome(answer.status, seconds, text, is_disputed=True)
        text = f"it says {answer.status}" + (f": {answer.error}" if answer.error else "")
        return PuzzleOutcome(answer.status, seconds, "" if answer.status in VERDICTS else text)

    def _ask(self, question: Question) -> tuple[Claim, float]:
        if self._profile.timing is not Timing.PROCESS:
            return (self._program or self._start()).ask(question, self._timeout)
        program = self._program = Program(self._command, [question], ends_input=True)
        answer, arrived_at = program.receive(self._timeout + 2 * self._profile.startup_seconds)
        self.finish()
        return answer, arrived_at - program.started_at

    def _start(self) -> Program:
        """Start the program and wait for its answer to the warm-up, so no puzzle pays for that."""
        on_terminal = self._profile.timing is Timing.TERMINAL
        for _ in range(START_TRIES):
            try:
                self._program = Program(
                    self._command, [self._profile.warm_up], on_terminal=on_terminal
                )
                self._program.receive(start_limit(self._timeout))
                return self._program
            except NoAnswer as failure:
                self.close()
                cause = failure
        raise CannotRestart(f"when started again, it {cause}")

    def _was_out_of_step(self) -> bool:
        """Whether it answered too often, so that the answer just read may be an earlier one."""
        program = self._program
        if not (program and self._step_checks_left):
            return False
        program.finish()
        self.close()
        if program.extra_answers:
            return True
        self._step_checks_left -= 1
        return False
