"""Writes results and messages from a thread of its own.

The command is then free to compute or to wait for input: what it has written still appears,
in few system calls, and Ctrl-C, which reaches only the main thread, never splits a line.
"""

import codecs
import select
import threading
import time
from collections import deque
from collections.abc import Iterator
from typing import BinaryIO

from lamplighter.frontends.cli.failures import tell
from lamplighter.frontends.cli.output.progress import ProgressBar
from lamplighter.frontends.cli.output.streams import noticing_a_closed_pipe
from lamplighter.puzzles.reading.sources import is_pipe

MOST_BUFFERED = 1 << 17  # characters
FLUSH_SECONDS = 0.02  # the longest that a busy command's text waits to be written
STALLED_READER_SECONDS = 0.4  # how long a full pipe is waited for, after Ctrl-C
ATOMIC_BYTES = getattr(select, "PIPE_BUF", 512)


class Output:
    """A run's buffered text. `write` and `close` raise the OSError of an earlier failed write."""

    def __init__(self, stream: BinaryIO, encoding: str, bar: ProgressBar | None) -> None:
        self._stream = getattr(stream, "raw", stream)
        self._encoder = codecs.getincrementalencoder(encoding)("backslashreplace")
        self._bar = bar
        self._is_terminal = stream.isatty()
        self._is_pipe = is_pipe(stream)
        self._texts: deque[str] = deque()
        self._messages: deque[str] = deque()
        self._size = 0
        self._refused = b""  # what the stream did not take
        self._error: Exception | None = None
        self._is_due = threading.Event()
        self._has_room = threading.Event()
        self._is_closing = False
        self._has_ended = threading.Event()
        threading.Thread(target=self._run, daemon=True).start()

    def write(self, text: str) -> None:
        self._texts.append(text)
        self._size += len(text)
        if self._size > MOST_BUFFERED or self._error:
            self._wait_for_room()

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

    def close(self, *, in_haste: bool = False) -> None:
        self._is_closing = True
        self._is_due.set()
        # Not `join`, which after Ctrl-C can take a running thread for one that has ended.
        self._has_ended.wait(STALLED_READER_SECONDS if in_haste and self._is_pipe else None)
        if self._error:
            raise self._error

    def unwritten(self) -> bytes:
        """After `close`, all that a failed write has kept from a file."""
        text = "".join(_drain(self._texts))
        return self._refused + (self._encoder.encode(text) if text else b"")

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
        except Exception as error:
            self._error = error
        finally:
            try:
                if self._bar:
                    self._bar.hide()
            finally:
                self._has_ended.set()

    def _write_buffered(self) -> None:
        text, messages = "".join(_drain(self._texts)), _drain(self._messages)
        self._has_room.set()
        if self._bar and (messages or (text and self._is_terminal)):
            self._bar.hide()
        for message in messages:
            tell(message)
        data = self._encoder.encode(text)
        with noticing_a_closed_pipe(self._stream):
            for piece in _whole_lines(data) if self._is_pipe else [data]:
                self._write_all(memoryview(piece))
        if self._bar:
            self._bar.tick()

    def _write_all(self, data: memoryview) -> None:
        while data:
            try:
                written = self._stream.write(data)
            except OSError:
                self._refused = bytes(data)
                raise
            if written is None:  # a full pipe that another program made non-blocking
                time.sleep(FLUSH_SECONDS)
            data = data[written or 0 :]


def _drain(texts: deque[str]) -> list[str]:
    return [texts.popleft() for _ in range(len(texts))]


def _whole_lines(data: bytes) -> Iterator[bytes]:
    """Pieces that a pipe takes whole or not at all, so a stalled reader gets no part of a line."""
    start = 0
    while start < len(data):
        limit = start + ATOMIC_BYTES
        end = data.rfind(b"\n", start, limit) + 1 or data.find(b"\n", limit) + 1 or len(data)
        yield data[start:end]
        start = end
