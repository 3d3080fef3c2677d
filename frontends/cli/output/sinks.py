"""The two places where text ends up: a stream, and a file that can be cut back to whole results."""

import select
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO, NamedTuple

from lamplighter.frontends.cli.output.encoding import Encoder
from lamplighter.frontends.cli.output.streams import noticing_a_closed_pipe
from lamplighter.frontends.files import PendingFile
from lamplighter.puzzles.reading.sources import is_pipe

ATOMIC_BYTES = getattr(select, "PIPE_BUF", 512)
RETRY_SECONDS = 0.02
LONGEST_HELD = 1 << 20  # characters of an unfinished result that wait in memory for its end


class Part(str):
    """Text that does not end a result, such as a header or one step of an explanation."""


class StreamSink:
    """Standard output, a device or a named pipe, where nothing can be taken back."""

    def __init__(self, stream: BinaryIO, encoder: Encoder) -> None:
        self._stream = getattr(stream, "raw", stream)
        self._encoder = encoder
        self.is_terminal = stream.isatty()
        self.may_stall = is_pipe(stream)

    def write(self, texts: list[str]) -> None:
        self._send(self._encoder.encode("".join(texts)))

    def finish(self) -> None:
        self._send(self._encoder.ending())

    def _send(self, data: bytes) -> None:
        with noticing_a_closed_pipe(self._stream):
            for piece in _atomic_pieces(data) if self.may_stall else [data]:
                rest = memoryview(piece)
                while rest:
                    written = self._stream.write(rest)
                    if written is None:  # a full pipe that another program made non-blocking
                        time.sleep(RETRY_SECONDS)
                    rest = rest[written or 0 :]


class _Position(NamedTuple):
    offset: int
    encoder: Encoder


class FileSink:
    """A file of results. Each write adds the encoder's ending, and the next one replaces it.

    So when the disk fills up, there is still room to close a JSON list or a gzip stream.
    """

    is_terminal = may_stall = False

    def __init__(self, file: PendingFile, encoder: Encoder) -> None:
        self._file = file
        self._start = self._end = self._last_result = _Position(0, encoder)
        self._unwritten: list[str] = []

    @property
    def has_results(self) -> bool:
        """Whether the file holds at least one whole result."""
        return self._last_result is not self._start

    def write(self, texts: list[str]) -> None:
        waiting = self._unwritten
        waiting += texts
        whole = len(waiting)
        while whole and isinstance(waiting[whole - 1], Part):
            whole -= 1
        if whole:
            self._append(waiting[:whole])
            self._last_result = self._end
            del waiting[:whole]
        if sum(map(len, waiting)) > LONGEST_HELD:
            self.finish()

    def finish(self) -> None:
        self._append(self._unwritten)
        self._unwritten.clear()

    def salvage(self, texts: list[str], *, by_lines: bool) -> list[str]:
        """After a failed write, end the file with as many whole results as it takes.

        `texts` follow those given to `write`. Returns the whole results that are not in the file.
        """
        results = list(_whole_results([*self._unwritten, *texts], by_lines))
        count = len(results)
        while count and results:
            try:
                self._append(results[:count])
            except OSError:
                count //= 2
            else:
                self._last_result = self._end
                del results[:count]
        if self._end is not self._last_result:  # the file ends in the start of a long result
            self._end = self._last_result
            del results[:1]
        with suppress(OSError):
            self._append([])
        return results

    def _append(self, texts: list[str]) -> None:
        offset, encoder = self._end.offset, self._end.encoder.copy()
        data = encoder.encode("".join(texts))
        if self._file.stream.tell() != offset:
            self._file.stream.truncate(offset)
            self._file.stream.seek(offset)
        self._file.write(data + encoder.ending())
        self._end = _Position(offset + len(data), encoder)


def _whole_results(texts: list[str], by_lines: bool) -> Iterator[str]:
    parts: list[str] = []
    for text in texts:
        if isinstance(text, Part):
            parts.append(text)
            continue
        for end in [f"{line}\n" for line in text.split("\n")[:-1]] if by_lines else [text]:
            yield "".join((*parts, end))
            parts.clear()


def _atomic_pieces(data: bytes) -> Iterator[bytes]:
    """Pieces that a pipe takes whole or not at all, so a stalled reader gets no part of a line."""
    start = 0
    while start < len(data):
        limit = start + ATOMIC_BYTES
        end = data.rfind(b"\n", start, limit) + 1 or data.find(b"\n", limit) + 1 or len(data)
        yield data[start:end]
        start = end
