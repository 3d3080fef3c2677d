"""Makes a closed pipe raise the same error on every system."""

import errno
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO


@contextmanager
def noticing_a_closed_pipe(stream: IO[bytes]) -> Iterator[None]:
    """Raise BrokenPipeError for a write to a pipe without a reader, where Windows gives EINVAL."""
    try:
        yield
    except OSError as error:
        is_suspect = sys.platform == "win32" and error.errno == errno.EINVAL
        if is_suspect and stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode):
            raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
        raise
