"""One run of an opponent's program, which cannot block us whatever it does.

Each of its three streams has a thread, because Windows cannot wait on several pipes at once.
"""

import io
import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from time import perf_counter
from typing import Any

import psutil

from lamplighter.frontends.cli.commands.race.protocol import Claim, read_claim

POLL_SECONDS = 0.05
EXIT_SECONDS = 1.0  # for a program that is ending to finish, and for its last output to arrive
LONGEST_LINE = 1 << 20  # characters; the solution of the largest board takes a fifteenth of it
LONGEST_QUOTE = 160
_ENVIRONMENT = {"PYTHONUNBUFFERED": "1", "NO_COLOR": "1"}


class NoAnswer(Exception):
    """The program gave no answer. The message is the rest of a sentence that starts with "it"."""

    def __init__(self, status: str, text: str, *, is_clean_exit: bool = False) -> None:
        super().__init__(text)
        self.status = status
        self.is_clean_exit = is_clean_exit


class Program:
    """A running shell command. `kill` it when it is no longer needed."""

    def __init__(self, command: str) -> None:
        self.ignored_lines = self.asked = self.answered = 0
        self._last_ignored = self._last_error = ""
        self._sent_at = 0.0
        self._records: SimpleQueue[str | None] = SimpleQueue()
        self._claims: SimpleQueue[tuple[Claim, float]] = SimpleQueue()
        self._descendants: set[psutil.Process] = set()
        self._process = psutil.Popen(
            command,
            shell=True,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | _ENVIRONMENT,
            start_new_session=True,
        )
        self._threads = [
            Thread(target=work, daemon=True)
            for work in (self._write_input, self._read_output, self._read_errors)
        ]
        for thread in self._threads:
            thread.start()

    def ask(self, record: str, timeout: float) -> tuple[Claim, float]:
        """The answer, and the seconds from writing the record to reading it. Raises NoAnswer."""
        self.asked += 1
        self._records.put(record)
        deadline, status = perf_counter() + timeout, None
        while (left := deadline - perf_counter()) > 0:
            with suppress(Empty):
                claim, arrived_at = self._claims.get(timeout=min(left, POLL_SECONDS))
                return claim, arrived_at - self._sent_at
            if status is not None:
                break
            if (status := self._process.poll()) is not None:
                self.kill()  # and then look once more, for an answer that was on its way
        self.kill()
        if status is None:
            raise NoAnswer("timeout", f"gave no answer in {timeout:.3g} s{self._last_words()}")
        text = f"exited with status {status} without an answer{self._last_words()}"
        raise NoAnswer("crash", text, is_clean_exit=status == 0)

    def finish(self) -> None:
        """End the input, and give the program a moment to exit by itself."""
        self._note_descendants()
        self._records.put(None)
        with suppress(psutil.TimeoutExpired):
            self._process.wait(EXIT_SECONDS)
        self.kill()

    def kill(self) -> None:
        """End the program with all that it has started, and read the rest of its output."""
        self._note_descendants()
        if sys.platform != "win32":
            with suppress(OSError):  # psutil no longer finds a child whose parent has died
                os.killpg(self._process.pid, signal.SIGKILL)
        for process in (self._process, *self._descendants):
            with suppress(psutil.Error):
                process.kill()
        self._process.wait()
        self._records.put(None)
        for thread in self._threads:
            thread.join(EXIT_SECONDS)

    def _note_descendants(self) -> None:
        with suppress(psutil.Error):
            self._descendants.update(self._process.children(recursive=True))

    def _last_words(self) -> str:
        lines = {"error was": self._last_error, "line was not a status": self._last_ignored}
        return "".join(
            f"; its last {what}: {line[:LONGEST_QUOTE]}" for what, line in lines.items() if line
        )

    def _write_input(self) -> None:
        with suppress(OSError), self._process.stdin as stream:
            for record in iter(self._records.get, None):
                self._sent_at = perf_counter()  # here, since waking this thread is not their time
                stream.write(f"{record}\n".encode())
                stream.flush()

    def _read_output(self) -> None:
        for line in _lines(self._process.stdout):
            arrived_at = perf_counter()
            if claim := read_claim(line):
                self.answered += 1
                self._last_ignored = ""
                if self._claims.empty():  # or else it answers too often, which is counted
                    self._claims.put((claim, arrived_at))
            else:
                self.ignored_lines += 1
                self._last_ignored = line

    def _read_errors(self) -> None:
        for line in _lines(self._process.stderr):
            self._last_error = line


def _lines(stream: Any) -> Iterator[str]:
    with io.TextIOWrapper(stream, "utf-8-sig", "replace") as text:
        yield from filter(None, map(str.strip, iter(lambda: text.readline(LONGEST_LINE), "")))
