"""Numbered lines from a text or a stream, each as soon as it has arrived."""

import codecs
import io
import re
from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import chain, islice

from lamplighter.puzzles.formats.base import LONGEST_TEXT, Line

_BLOCK_BYTES = 1 << 16
_FARTHEST_PEEK = 50  # lines
_NOT_UTF_8 = re.compile("[\udc80-\udcff]")  # the bytes that "surrogateescape" could not decode


class Lines(Iterable[Line]):
    """Lines with their ends. One that is too long comes in parts, which share its number."""

    def __init__(self, blocks: Iterable[str], *, mends_bytes: bool = False) -> None:
        self._mends_bytes = mends_bytes
        self._text = ""
        self._position = 0
        self.next_number = 1
        self._lines = self._read(blocks)
        self._put_back: list[Line] = []  # the next one last

    @classmethod
    def of_text(cls, text: str | Iterable[str]) -> "Lines":
        """A text, whole or in pieces."""
        decode = io.IncrementalNewlineDecoder(None, translate=True).decode
        if isinstance(text, str):
            return cls([decode(text, final=True)])
        return cls(decode(piece or "", final=piece is None) for piece in chain(text, [None]))

    @classmethod
    def of_stream(cls, stream: io.BufferedReader, encoding: str) -> "Lines":
        """A line of UTF-8 that proves not to be is read as Windows-1252."""
        is_utf_8 = encoding == "utf_8"
        errors = "surrogateescape" if is_utf_8 else "replace"
        decoder = codecs.getincrementaldecoder(encoding)(errors)
        return cls(_decoded(stream, decoder), mends_bytes=is_utf_8)

    def __iter__(self) -> Iterator[Line]:
        """The lines from here. Any number of loops may take turns at them."""
        put_back, lines = self._put_back, self._lines
        while line := put_back.pop() if put_back else next(lines, None):
            yield line

    def put_back(self, lines: Sequence[Line]) -> None:
        self._put_back += reversed(lines)

    def peek(self, count: int = 1) -> list[str]:
        """The next lines that are not blank, which stay to be taken. This may wait."""
        taken, texts = [], []
        for line in islice(self, _FARTHEST_PEEK):
            taken.append(line)
            if not line[1].isspace():
                texts.append(line[1])
            if len(texts) == count:
                break
        self.put_back(taken)
        return texts

    def close(self) -> None:
        """Give no more lines."""
        self._put_back.clear()
        self._lines.close()

    def skip_rest_of(self, number: int) -> None:
        """Drop the other parts of a line that is too long."""
        self.put_back(list(islice((line for line in self if line[0] != number), 1)))

    def take_at_hand(self, pattern: re.Pattern[str]) -> str:
        """The lines from here that have arrived and that match, as one text. This never waits."""
        match = pattern.match(self._text, self._position, self._position + 2 * _BLOCK_BYTES)
        if not match or self._put_back:
            return ""
        text = match[0]
        if not text.isascii() and (odd := _NOT_UTF_8.search(text)):
            text = text[: text.rfind("\n", 0, odd.start()) + 1]
        self._position += len(text)
        self.next_number += text.count("\n")
        return text

    def _read(self, blocks: Iterable[str]) -> Generator[Line, None, None]:
        for block in blocks:
            text = self._text = self._text[self._position :] + block
            self._position = 0
            while True:
                start = self._position
                if end := text.find("\n", start, start + LONGEST_TEXT + 1) + 1:
                    number, self.next_number = self.next_number, self.next_number + 1
                elif len(text) - start > LONGEST_TEXT:
                    number, end = self.next_number, start + LONGEST_TEXT + 1
                else:
                    break
                line, self._position = text[start:end], end
                yield number, line if line.isascii() else self._mended(line)
        if last := self._text[self._position :]:
            self._text = ""
            yield self.next_number, self._mended(last if len(last) >= LONGEST_TEXT else last + "\n")

    def _mended(self, line: str) -> str:
        line = line.removeprefix("\ufeff")  # also where files were joined
        if self._mends_bytes and _NOT_UTF_8.search(line):
            return line.encode(errors="surrogateescape").decode("cp1252", "replace")
        return line


def _decoded(stream: io.BufferedReader, decoder: codecs.IncrementalDecoder) -> Iterator[str]:
    """What a TextIOWrapper would give, but that cannot be asked for just what has arrived."""
    decode = io.IncrementalNewlineDecoder(decoder, translate=True).decode
    while block := stream.read1(_BLOCK_BYTES):
        yield decode(block)
    yield decode(b"", final=True)
