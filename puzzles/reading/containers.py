"""Bytes to items: what kind of file they are, and what is packed in it."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from itertools import islice
from typing import Any

from lamplighter.puzzles.base import Entry, ReadError, ReadOptions
from lamplighter.puzzles.extras import extra_advice
from lamplighter.puzzles.reading.items import Item, failure, items_of
from lamplighter.puzzles.reading.lines import Lines
from lamplighter.puzzles.reading.text import read_lines

HEAD_BYTES = 1 << 19
"""How much of a file tells its encoding: the size of the buffer that `read_stream` is given."""
MOST_MEMBERS = 100_000
MOST_UNPACKED = 256 << 20  # bytes, or MOST_GROWTH times the packed size if that is more
MOST_GROWTH = 100
_DEEPEST = 4  # archives in archives
NO_PARQUET = f"Parquet needs {extra_advice('tables', 'pyarrow')}"

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp932")
_SIGNATURE = re.compile(  # the first five are named for the module that opens them
    rb"(?s)(?P<gzip>\x1f\x8b)|(?P<bz2>BZh\d1AY)|(?P<lzma>\xfd7zXZ)|(?P<zipfile>PK[\3\5])"
    rb"|(?P<tarfile>.{257}ustar[\0 ])|(?P<pdf>%PDF)|(?P<document>\{\\rtf|%!PS)|(?P<parquet>PAR1)"
    rb"|(?P<archive>7z\xbc|Rar!|\(\xb5/\xfd)|(?P<office>\xd0\xcf\x11\xe0)"
)
_MAIN_PARTS = {
    "xl/workbook.xml": "workbook",
    "word/document.xml": "document",
    "content.xml": "office",
}
_NOT_READ = {
    "archive": "this kind of archive cannot be read; unpack it, or pack it as zip",
    "document": "this kind of document cannot be read; save it as PDF",
    "office": "this kind of file cannot be read; save a sheet as .xlsx, with no password",
}
_HIDDEN = re.compile(r"(?i)(?:^|/)(?:\.[^./]|__MACOSX/|desktop\.ini$|thumbs\.db$)")


def read_stream(stream: io.BufferedReader, name: str, options: ReadOptions) -> Iterator[Item]:
    """The puzzles in a stream of bytes. Those in plain text come as soon as they have arrived."""
    try:
        yield from _Unpacker(options).read(stream, name, 0)
    except ReadError as error:  # a limit
        yield failure(name, str(error))


class _Unpacker:
    """Reads one source. Its limits count all that is packed in it, however deep."""

    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._members = self._unpacked = self._size = 0

    def read(self, stream: io.BufferedReader, name: str, depth: int) -> Iterator[Item]:
        head = stream.peek(HEAD_BYTES)
        kind = signature.lastgroup if (signature := _SIGNATURE.match(head)) else None
        if not kind and (encoding := _encoding_of(head)):
            del head  # or it is held until the source ends
            yield from read_lines(Lines.of_stream(stream, encoding), name, self._options)
            return
        if depth >= _DEEPEST:
            raise ReadError(f"archives may be nested {_DEEPEST} deep, and this is deeper")
        with ExitStack() as stack:
            file: Any = stream
            if not (type(stream.raw) is io.FileIO and stream.seekable()):
                file = stack.enter_context(import_module("tempfile").TemporaryFile())
                file.writelines(iter(stream.read1, b""))
            self._size = self._size or file.seek(0, io.SEEK_END)
            file.seek(0)
            yield from self._read_binary(file, kind, name, depth)

    def _read_binary(self, file: Any, kind: str | None, name: str, depth: int) -> Iterator[Item]:
        members = []
        if kind in ("gzip", "bz2", "lzma"):
            members = [(name, partial(import_module(kind).open, file))]
        elif kind in ("zipfile", "tarfile"):
            try:
                found = self._members_of(file, kind)
            except _faults() as error:
                yield failure(name, f"this archive is damaged or cut short: {error}")
                return
            kind = next((_MAIN_PARTS[part] for part, _ in found if part in _MAIN_PARTS), kind)
            found.sort(key=lambda member: member[0].split("/"))
            members = [(f"{name}/{m}", unpack) for m, unpack in found if not _HIDDEN.search(m)]
        if kind in _NOT_READ or (kind in ("zipfile", "tarfile") and not members):
            yield failure(name, _NOT_READ.get(kind, "there are no files in this archive"))
        elif kind == "workbook":
            yield from items_of(self._read_workbook(file, members), name, self._options)
        elif kind == "parquet" and not find_spec("pyarrow"):
            yield failure(name, NO_PARQUET)
        elif kind == "parquet":
            from lamplighter.puzzles.reading.parquet import read_parquet

            yield from items_of(read_parquet(file), name, self._options)
        elif not members:
            from lamplighter.puzzles.reading.pictures import pages_of, read_pictures

            yield from (pages_of if self._options.in_pages else read_pictures)(file, name)
        else:
            for member, unpack in members:
                yield from self._read_packed(file, unpack, member, depth)

    def _read_workbook(self, file: Any, members: list[tuple[str, Any]]) -> Iterator[Entry]:
        if not find_spec("openpyxl"):
            return iter([ReadError(f"a spreadsheet needs {extra_advice('tables', 'openpyxl')}")])
        from lamplighter.puzzles.reading.workbooks import Survey, read_workbook

        survey = Survey()
        faults = (self._fault_in(unpack, survey.add) or survey.fault for _, unpack in members)
        fault = next(filter(None, faults), None)
        return iter([ReadError(fault)]) if fault else read_workbook(file, self._options)

    def _members_of(self, file: Any, kind: str) -> list[tuple[str, partial[Any]]]:
        """The name of each file in an archive, and a function that opens it."""
        if kind == "tarfile":
            tar = import_module(kind).TarFile(fileobj=file)
            members = ((m.name, partial(tar.extractfile, m)) for m in _files_of(tar))
        else:
            archive = import_module(kind).ZipFile(file)
            files = (m for m in archive.infolist() if not m.filename.endswith("/"))
            members = ((m.filename, partial(archive.open, m)) for m in files)
        found = [*islice(members, MOST_MEMBERS + 1)]
        self._members += len(found)
        if self._members > MOST_MEMBERS:
            raise ReadError(f"an archive may hold {MOST_MEMBERS:,} files, and this has more")
        return found

    def _fault_in(self, unpack: partial[Any], check: Callable[[bytes], object] = len) -> str | None:
        """Unpack a file to its end, as damage that changes a board shows only in the checksum."""
        try:
            with unpack() as file:
                while block := file.read(1 << 20):
                    check(block)
                    self._unpacked += len(block)
                    if self._unpacked > max(MOST_UNPACKED, MOST_GROWTH * self._size):
                        limit = f"{MOST_UNPACKED >> 20} MB, or {MOST_GROWTH} times its size"
                        raise ReadError(f"a file may unpack to {limit}; unpack this one yourself")
        except _faults() as error:
            cause = "has a password" if "password" in str(error) else f"is damaged: {error}"
            return f"this file cannot be unpacked, as it {cause}"
        return None

    def _read_packed(
        self, file: Any, unpack: partial[Any], name: str, depth: int
    ) -> Iterator[Item]:
        if fault := self._fault_in(unpack):
            yield failure(name, fault)
            return
        file.seek(0)
        with io.BufferedReader(unpack(), HEAD_BYTES) as stream:
            for item in self.read(stream, name, depth + 1):
                yield item._replace(is_unpacked=True)


def _files_of(tar: Any) -> Iterator[Any]:
    """The members of a tar archive that are files. The library ends in silence at a bad header."""
    yield from (member for member in tar if member.isfile() or member.islnk())
    tar.fileobj.seek(tar.offset)
    if {*tar.fileobj.read(1 << 16)} != {0}:
        raise EOFError("it does not end after its last whole file")


def _encoding_of(head: bytes) -> str | None:
    """The encoding of a file that starts so, or None if it is not text."""
    if head.isascii() and b"\0" not in head:  # chardet would add 0.1 s and 35 MB to every run
        return "utf-8"
    import chardet

    return chardet.detect(head, include_encodings=_ENCODINGS, max_bytes=len(head))["encoding"]


def _faults() -> tuple[type[Exception], ...]:
    """What the libraries raise for a file that they cannot unpack."""
    from lzma import LZMAError
    from tarfile import TarError
    from zipfile import BadZipFile
    from zlib import error

    built_in = EOFError, OSError, RuntimeError, UnicodeError, KeyError
    return LZMAError, TarError, BadZipFile, error, *built_in
