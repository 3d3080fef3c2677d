"""The controls of failing_disk.c, for a process in which it is preloaded."""

import ctypes
import errno
import os
from contextlib import contextmanager

FOR_GOOD = 10**9
_LIBRARY = ctypes.CDLL(None)


def setting(name):
    return ctypes.c_long.in_dll(_LIBRARY, name)


def _text(name, size):
    return (ctypes.c_char * size).in_dll(_LIBRARY, name)


def watch(folder):
    _text("folder", 4096).value = os.fsencode(folder)


def failed_call():
    """The name of the first call that failed in the last `failing`, or "" if none did."""
    return _text("first_failed", 16).value.decode()


@contextmanager
def failing(step, count=1, error=errno.EIO, signal=0):
    """Fail `count` calls on the watched folder, from the one numbered `step`."""
    _text("first_failed", 16).value = b""
    values = {"calls": 0, "fail_from": step, "fail_until": step + count, "error_number": error}
    values |= {"signal_number": signal, "is_full": error == errno.ENOSPC}
    for name, value in values.items():
        setting(name).value = value
    try:
        yield
    finally:
        setting("fail_until").value = 0
