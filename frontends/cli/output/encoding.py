"""Turns a run's text into the bytes of its output."""

import codecs
import zlib
from typing import Self

from lamplighter.frontends.cli.settings import Destination

_GZIP_WINDOW_BITS = 16 + zlib.MAX_WBITS  # the 16 asks for gzip's header and trailer
_LIST_START = "[\n"


class Encoder:
    """Encodes text piece by piece. It can join JSON Lines into one list, and compress."""

    def __init__(self, destination: Destination) -> None:
        self._characters = codecs.getincrementalencoder(destination.charset)("backslashreplace")
        self._is_list = destination.is_list
        self._before_next = _LIST_START
        self._gzip = (
            zlib.compressobj(wbits=_GZIP_WINDOW_BITS) if destination.is_compressed else None
        )

    def encode(self, text: str) -> bytes:
        if not text:
            return b""
        if self._is_list:
            before, self._before_next = self._before_next, ",\n" if text[-1] == "\n" else ""
            text = before + text.removesuffix("\n").replace("\n", ",\n")
        data = self._characters.encode(text)
        return self._gzip.compress(data) if self._gzip else data

    def ending(self) -> bytes:
        """The bytes that would make the output complete now. More text may still follow."""
        data = b""
        if self._is_list:
            data = b"[]\n" if self._before_next == _LIST_START else b"\n]\n"
        if not self._gzip:
            return data
        gzip = self._gzip.copy()
        return gzip.compress(data) + gzip.flush()

    def copy(self) -> Self:
        twin = object.__new__(type(self))  # the copy module would slow every command's start
        vars(twin).update(vars(self))
        twin._gzip = self._gzip and self._gzip.copy()
        return twin
