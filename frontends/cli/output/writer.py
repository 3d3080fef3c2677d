"""Writes results and messages from a thread of its own.

The command is then free to compute or to wait for input: what it has written still appears,
in few system calls, and Ctrl-C, which reaches only the main thread, never splits a line.
"""

import threading
from collections import deque

from lamplighter.frontends.cli.failures import tell
from lamplighter.frontends.cli.output.progress import ProgressBar
from lamplighter.frontends.cli.output.sinks import FileSink, Part, StreamSink

MOST_BUFFERED = 1 << 19  # characters: those of several blocks, since waking the thread is costly
FLUSH_SECONDS = 0.02  # the longest that a busy command's text waits to be written
STALLED_READER_SECONDS = 0.4  # how long a full pipe is waited for, after Ctrl-C


class Output:
    """A run's buffered text. `write` and `close` raise the OSError of an earlier failed write."""

    def __init__(
        self, sink: StreamSink | FileSink, bar: ProgressBar | None, *, by_lines: bool
    ) -> None:
        self._sink = sink
        self._bar = bar
        self._by_lines = by_lines
        self._texts: deque[str] = deque()
        self._messages: deque[str] = deque()
        self._size = 0
        self._error: Exception | None = None
        self._is_due = threading.Event()
        self._has_room = threading.Event()
        self._is_closing = False
        self._has_ended = threading.Event()
        threading.Thread(target=self._run, daemon=True).start()

    def write(self, text: str) -> None:
        """Text that ends a result."""
        self._texts.append(text)
        self._size += len(text)
        if self._size > MOST_BUFFERED or self._error:
            self._wait_for_room()

    def write_part(self, text: str) -> None:
        """Text of a result that may go on. In JSON Lines and CSV, each line is a result."""
        self.write(text if self._by_lines and text.endswith("\n") else Part(text))

    def write_header(self, text: str) -> None:
        self.write(Part(text))

    def warn(self, message: str) -> None:
        """A line for standard error, from any thread."""
        self._messages.append(message)
        self._size += len(message)
        if self._size > MOST_BUFFERED:
            self._wait_for_room()

    def flush_soon(self) -> None:
        """Have what is buffered written now, without waiting for that. Call it before idling."""
        if self._texts or self._messages:
            self._is_due.set()

    def close(self, *, is_interrupted: bool = False) -> None:
        self._is_closing = True
        self._is_due.set()
        # Not `join`, which after Ctrl-C can take a running thread for one that has ended.
        self._has_ended.wait(
            STALLED_READER_SECONDS if is_interrupted and self._sink.may_stall else None
        )
        if self._error:
            raise self._error

    def unwritten(self) -> list[str]:
        """After `close`, the texts that a failed write has kept from reaching the sink."""
        return _drain(self._texts)

    def _wait_for_room(self) -> None:
        self._size = 0
        self._has_room.clear()
        self._is_due.set()
        while not self._error and not self._has_room.wait(FLUSH_SECONDS):
            pass
        if self._error:
            raise self._error

    def _run(self) -> None:
        is_last = False
        try:
            while not is_last:
                self._is_due.wait(FLUSH_SECONDS)
                self._is_due.clear()
                is_last = self._is_closing
                self._write_buffered()
            self._sink.finish()
        except Exception as error:
            self._error = error
        finally:
            try:
                if self._bar:
                    self._bar.hide()
            finally:
                self._has_ended.set()

    def _write_buffered(self) -> None:
        texts, messages = _drain(self._texts), _drain(self._messages)
        self._has_room.set()
        if self._bar and (messages or (self._sink.is_terminal and any(texts))):
            self._bar.hide()
        for message in messages:
            tell(message)
        if texts:
            self._sink.write(texts)
        if self._bar:
            self._bar.tick()


def _drain(texts: deque[str]) -> list[str]:
    return [texts.popleft() for _ in range(len(texts))]
