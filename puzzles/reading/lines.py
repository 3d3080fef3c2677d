"""A text that arrives in blocks, with the means to look ahead in it and to take from it."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Self

from lamplighter.engine.interface.tables import count_lines
from lamplighter.puzzles.base import LONGEST_TEXT, ReadError

_BLOCK = 1 << 16  # bytes or characters
_FARTHEST_PEEK = 50  # lines
_UNDECODED = re.compile("[\udc80-\udcff]")  # what "surrogateescape" makes of a bad byte


class Lines:
    """The part of a text that has not been taken yet. Its lines all end in a line feed."""

    def __init__(self, blocks: Iterable[str], encoding: str = "UTF-8") -> None:
        self._blocks = _with_plain_line_ends(blocks)
        self._encoding = encoding
        self.text = ""
        """What has arrived. Only the part from `position` on is still to be taken."""
        self.position = 0
        self.number = 1
        """The number of the line at `position`."""

    @classmethod
    def of_stream(cls, stream: io.BufferedReader, encoding: str) -> Self:
        blocks = iter(lambda: stream.read1(_BLOCK), b"")
        return cls(codecs.iterdecode(blocks, encoding, "surrogateescape"), encoding.upper())

    def fetch(self) -> bool:
        """Wait for more text, and tell whether any came. A long line or value grows by doubling."""
        more = "".join(islice(self._blocks, 1 + (len(self.text) - self.position) // (4 * _BLOCK)))
        if more:
            kept = max(0, self.position - _BLOCK // 16)  # for a look at what stands above
            self.text, self.position = self.text[kept:] + more, self.position - kept
        return bool(more)

    def ahead(self) -> Iterator[str]:
        """The lines from here, which stay to be taken. One that is too long is cut, and is last."""
        offset = 0
        while True:
            start = self.position + offset
            if end := self.text.find("\n", start, start + LONGEST_TEXT) + 1:
                offset += end - start
                yield self.text[start:end]
            elif len(self.text) - start > LONGEST_TEXT:
                yield self.text[start : start + LONGEST_TEXT + 1]
                return
            elif not self.fetch():
                return

    def line(self) -> str:
        """The rest of this line, which stays to be taken; or "" at the end."""
        return next(self.ahead(), "")

    def peek(self, count: int) -> list[str]:
        """So many of the lines from here that are not blank, with "" for each that is missing."""
        filled = (line for line in islice(self.ahead(), _FARTHEST_PEEK) if not line.isspace())
        return [*islice(chain(filled, [""] * count), count)]

    def take(self, length: int) -> str:
        text = self.text[self.position : self.position + length]
        self.position += length
        self.number += count_lines(text)
        return text

    def take_line(self) -> str:
        """The rest of this line, or "" at the end. Of one that is too long, only the start."""
        line = part = self.take(len(self.line()))
        while part and part[-1] != "\n":
            part = self.take(len(self.line()))
        return line

    def take_match(self, pattern: re.Pattern[str], group: int | str = 0) -> str:
        """The text from here that matches, of what has already arrived. This never waits."""
        match = pattern.match(self.text, self.position, self.position + 2 * _BLOCK)
        text = (match and match[group]) or ""
        if not text.isascii() and (bad := _UNDECODED.search(text)):
            text = text[: text.rfind("\n", 0, bad.start()) + 1]
        return self.take(len(text))

    def decoding_fault(self, text: str, number: int) -> ReadError | None:
        """The error, if a text that starts on this line has a byte that could not be decoded."""
        if text.isascii() or not (bad := _UNDECODED.search(text)):
            return None
        cause = f"the byte {ord(bad[0]) & 0xFF:#x} is not valid in {self._encoding}"
        advice = "in which this file begins; save all of it as UTF-8"
        return ReadError(f"{cause}, {advice}", number + text.count("\n", 0, bad.start()))


def _with_plain_line_ends(blocks: Iterable[str]) -> Iterator[str]:
    """The blocks with line feeds alone, a last one, and no byte-order marks of joined files."""
    decode = io.IncrementalNewlineDecoder(None, translate=True).decode
    last = "\n"
    for block in chain(blocks, [None]):
        if text := decode(block or "", final=block is None):
            last = text[-1]
            yield text.removeprefix("\ufeff").replace("\n\ufeff", "\n")
    if last != "\n":
        yield "\n"
