"""Replaces files in one step, and keeps what was written when that fails."""

import errno
import io
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

_CANNOT_SYNC = (errno.EINVAL, errno.ENOTSUP, errno.ENOSYS)  # some file systems have no fsync
_LONGEST_NAME_PART = 40  # characters of a file's name that go into the name of its hidden file


class PendingFile:
    """A hidden file beside `path`, which takes its place on `commit`.

    A link is followed, and a device or named pipe, which cannot be replaced, is written directly.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        path = Path(path)
        self.is_direct = path.exists() and not path.is_file()
        if self.is_direct:
            self.path = self._draft = path
            self.stream: BinaryIO = path.open("wb", buffering=0)
            return
        self.path = path.resolve()
        name = f".{self.path.name[:_LONGEST_NAME_PART]}.{os.urandom(6).hex()}.tmp"
        self._draft = self.path.with_name(name)
        try:
            if self.path.exists():
                self.path.open("ab").close()  # a rename would ignore that it is read-only
            self.stream = self._draft.open("x+b", buffering=0)
            with suppress(OSError):
                self._draft.chmod(stat.S_IMODE(self.path.stat().st_mode))
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(path)) from None
        except KeyboardInterrupt:
            self._draft.unlink(missing_ok=True)
            raise

    def write(self, content: bytes) -> None:
        """Add all of the content, or else none of it."""
        start, rest = 0 if self.is_direct else self.stream.tell(), memoryview(content)
        try:
            while rest:
                rest = rest[self.stream.write(rest) :]
        except OSError:
            with suppress(OSError):
                self.stream.truncate(start)
            raise

    def commit(self) -> None:
        """Put the file in place. If that fails, `keep` or `discard` it."""
        if self.is_direct:
            self.stream.close()
            return
        if not self._draft.exists():  # only the open stream still holds it
            raise FileNotFoundError(errno.ENOENT, "its folder was moved or cleared meanwhile")
        self._close()
        self._draft.replace(self.path)

    def keep(self, ending: str, *, may_take_name: bool = False) -> Path:
        """Leave what was written under a free name with this ending, or wherever it can be.

        Returns the place. Raises OSError if there is none.
        """
        if not os.path.lexists(self._draft):
            if self.stream.closed:
                self.path.stat()
                return self.path  # `commit` got that far
            with self.stream:
                self.stream.seek(0)
                return keep_elsewhere(self.path, self.stream)
        with suppress(OSError):
            self._close()
        with suppress(OSError):
            path = self.path
            endings = (f"{ending}{number if number > 1 else ''}" for number in count(1))
            while os.path.lexists(path) or (path == self.path and not may_take_name):
                path = self.path.with_name(self.path.name + next(endings))
            return self._draft.rename(path)
        return self._draft

    def discard(self) -> None:
        """Remove what was written. After `commit` this does nothing."""
        with suppress(OSError):
            self.stream.close()
        if not self.is_direct:
            with suppress(OSError):
                self._draft.unlink()

    def _close(self) -> None:
        if self.stream.closed:
            return
        with self.stream:
            try:
                os.fsync(self.stream.fileno())
            except OSError as error:
                if error.errno not in _CANNOT_SYNC:
                    raise


def keep_elsewhere(path: Path, content: BinaryIO) -> Path:
    """Copy what was meant for `path` to a new file in the system's temporary folder."""
    import shutil
    import tempfile

    handle, name = tempfile.mkstemp(f"-{path.name[-_LONGEST_NAME_PART:]}", "lamplighter-")
    try:
        with os.fdopen(handle, "wb") as copy:
            shutil.copyfileobj(content, copy)
    except OSError:
        Path(name).unlink()
        raise
    return Path(name)


def replace_file(path: str | os.PathLike[str], content: bytes) -> None:
    """Give a file this content, or leave it as it was and raise OSError."""
    pending = PendingFile(path)
    try:
        pending.write(content)
        pending.commit()
    finally:
        pending.discard()


@contextmanager
def atomic_write(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A binary stream whose content replaces `path` if the block ends well.

    If it cannot, the content is kept elsewhere, and the OSError's `strerror` says where.
    """
    yield (stream := io.BytesIO())
    path = Path(path)
    try:
        try:
            replace_file(path, stream.getvalue())
        except KeyboardInterrupt:
            if path.is_file() or not path.exists():  # a pipe might wait for ever
                replace_file(path, stream.getvalue())  # the work is done, and this takes a moment
            raise
    except BrokenPipeError:
        raise
    except OSError as error:
        with suppress(OSError):
            stream.seek(0)
            place = keep_elsewhere(path, stream)
            error.strerror = f"{error.strerror}; the finished file is in {place}"
        raise
