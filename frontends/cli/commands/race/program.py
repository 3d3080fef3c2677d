"""One run of an opponent's program, which cannot block us whatever it does.

Each of its three streams has a thread, because Windows cannot wait on several pipes at once.
"""

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from time import perf_counter
from typing import IO, Self

from lamplighter.frontends.cli.commands.race.process_tree import ProcessTree, describe_exit
from lamplighter.frontends.cli.commands.race.protocol import (
    AnswerReader,
    Claim,
    Question,
    shortened,
)

HAS_TERMINALS = sys.platform != "win32"
POLL_SECONDS = 0.05
EXIT_SECONDS = 1.0  # for a program that is ending to finish, and for its last words to arrive
READ_BYTES = 1 << 16
KEPT_ERROR_BYTES = 4096


class NoAnswer(Exception):
    """The program gave no answer. The message is the rest of a sentence that starts with "it"."""

    def __init__(self, status: str, text: str, *, is_clean_exit: bool = False) -> None:
        super().__init__(text)
        self.status = status
        self.is_clean_exit = is_clean_exit


class Program:
    """A running command, which is sent its first questions at once. Raises NoAnswer."""

    def __init__(
        self,
        command: str,
        questions: Sequence[Question],
        *,
        ends_input: bool = False,
        on_terminal: bool = False,
    ) -> None:
        self.reader = AnswerReader()
        self.extra_answers = 0
        self._asked = self._answered = 0
        self._all_ids: set[str] = set()
        self._awaited_ids: set[str] = set()
        self._input: SimpleQueue[bytes | None] = SimpleQueue()
        self._answers: SimpleQueue[tuple[Claim, float] | None] = SimpleQueue()
        self._errors = b""
        self._is_killed = self._is_closed = False
        self.send(questions)
        if ends_input:
            self._input.put(None)
        try:
            ours, theirs = _open_terminal() if on_terminal else os.pipe()
            try:
                self.started_at = self.sent_at = perf_counter()
                self._process = ProcessTree(command, theirs)
            except OSError:
                os.close(ours)
                raise
            finally:
                os.close(theirs)
        except OSError as error:
            raise NoAnswer("crash", f"could not be started: {error.strerror or error}") from None
        try:
            self._output_thread = Thread(target=self._read_output, args=[ours], daemon=True)
            self._error_thread = Thread(
                target=self._read_errors, args=[self._process.stderr], daemon=True
            )
            self._output_thread.start()
            self._error_thread.start()
            Thread(target=self._write_input, args=[self._process.stdin], daemon=True).start()
        except BaseException:  # Ctrl-C, before any caller holds this program
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def send(self, questions: Sequence[Question]) -> None:
        self._awaited_ids = {question.id for question in questions}
        self._all_ids |= self._awaited_ids
        self._asked += len(questions)
        self.sent_at = perf_counter()
        self._input.put(b"".join(question.line for question in questions))

    def receive(self, limit: float) -> tuple[Claim, float]:
        """The next answer, and the clock when it arrived. After NoAnswer the program is dead."""
        deadline = perf_counter() + limit
        while (left := deadline - perf_counter()) > 0:
            try:
                arrival = self._answers.get(timeout=min(left, POLL_SECONDS))
            except Empty:
                if self._process.poll() is None:
                    continue
                self._kill()  # a child may be holding the output open
                self._output_thread.join(EXIT_SECONDS)
                arrival = None if self._answers.empty() else self._answers.get()
            if arrival is None:
                raise self._ending()
            return arrival
        self._kill()
        raise NoAnswer("timeout", f"gave no answer in {limit:.3g} s{self._last_words()}")

    def ask(self, question: Question, limit: float) -> tuple[Claim, float]:
        """The answer, and the seconds from writing the question to reading it."""
        self.send([question])
        answer, arrived_at = self.receive(limit)
        return answer, max(0.0, arrived_at - self.sent_at)

    def finish(self) -> bool:
        """End the input, and read the rest of the output. False if the program had to be killed."""
        self._input.put(None)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(EXIT_SECONDS)
        has_exited = self._process.poll() is not None
        self._kill()
        self._output_thread.join(EXIT_SECONDS)
        return has_exited

    def close(self) -> None:
        self._kill()
        self._is_closed = True
        self._input.put(None)

    def _kill(self) -> None:
        if not self._is_killed:
            self._process.kill_all()
            self._is_killed = True

    def _ending(self) -> NoAnswer:
        try:
            status = self._process.wait(EXIT_SECONDS)
            how = describe_exit(status)
        except subprocess.TimeoutExpired:
            status, how = None, "closed its output"
        self._kill()
        text = f"{how} without an answer{self._last_words()}"
        return NoAnswer("crash", text, is_clean_exit=status == 0)

    def _last_words(self) -> str:
        self._output_thread.join(EXIT_SECONDS)
        self._error_thread.join(EXIT_SECONDS)
        errors = self._errors.decode("utf-8", "replace").strip().splitlines()
        words = f"; its last error was: {shortened(errors[-1])}" if errors else ""
        if self.reader.last_ignored:
            words += f"; its last line was not a status: {self.reader.last_ignored}"
        return words

    def _write_input(self, stream: IO[bytes]) -> None:
        with suppress(OSError), stream:
            while (data := self._input.get()) is not None:
                rest = memoryview(data)
                self.sent_at = perf_counter()  # waking this thread is not their time
                while rest:
                    rest = rest[stream.write(rest) :]

    def _read_output(self, descriptor: int) -> None:
        try:
            while not self._is_closed:
                try:
                    data = os.read(descriptor, READ_BYTES)
                except OSError:  # how a terminal ends
                    data = b""
                arrived_at = perf_counter()  # before parsing, which is not their time either
                for answer in self.reader.feed(data):
                    self._deliver(answer, arrived_at)
                if not data:
                    break
        finally:
            os.close(descriptor)
            self._answers.put(None)

    def _deliver(self, answer: Claim, arrived_at: float) -> None:
        is_stale = answer.id in self._all_ids and answer.id not in self._awaited_ids
        if is_stale or self._answered == self._asked:
            self.extra_answers += 1
        else:
            self._answered += 1
            self.reader.last_ignored = ""
            self._answers.put((answer, arrived_at))

    def _read_errors(self, stream: IO[bytes]) -> None:
        with suppress(OSError), stream:
            while not self._is_closed and (data := stream.read(READ_BYTES)):
                self._errors = (self._errors + data)[-KEPT_ERROR_BYTES:]


def _open_terminal() -> tuple[int, int]:
    """Like `os.pipe`, but C's stdio and its like flush each line that they write to it."""
    if sys.platform == "win32":
        raise OSError("there are no pseudo-terminals")
    import tty

    ours, theirs = os.openpty()
    tty.setraw(theirs)
    return ours, theirs
