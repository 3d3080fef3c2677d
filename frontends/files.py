"""Writing a file so that it is never seen half written."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


class PendingFile:
    """A hidden file beside `path`, which takes its place on `commit`.

    A link is followed, and a device or named pipe, which cannot be replaced, is written directly.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        path = Path(path)
        self.is_direct = path.exists() and not path.is_file()
        if self.is_direct:
            self.path = self._draft = path
            self.stream: BinaryIO = path.open("wb")
            return
        self.path = path.resolve()
        self._draft = self.path.with_name(f".{self.path.name[:40]}.{os.urandom(6).hex()}.tmp")
        try:
            if self.path.exists():
                self.path.open("ab").close()  # a rename would ignore that it is read-only
            self.stream = self._draft.open("xb")
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(path)) from None
        with suppress(OSError):
            self._draft.chmod(stat.S_IMODE(self.path.stat().st_mode))

    def commit(self, path: Path | None = None) -> None:
        """Put the file in place, or at another path in the same folder."""
        with self.stream:
            if not self.is_direct:
                self.stream.flush()
                os.fsync(self.stream.fileno())
        if not self.is_direct:
            self._draft.replace(path or self.path)

    def discard(self) -> None:
        """Remove what was written. After `commit` this does nothing."""
        with suppress(OSError):
            self.stream.close()
        if not self.is_direct:
            self._draft.unlink(missing_ok=True)


@contextmanager
def atomic_write(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A binary stream whose content replaces `path` if the block ends well. Raises OSError."""
    pending = PendingFile(path)
    try:
        yield pending.stream
        pending.commit()
    finally:
        pending.discard()
