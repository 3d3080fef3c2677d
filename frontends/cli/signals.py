"""Makes the signals that end a command act like Ctrl-C, so that its results are kept."""

import math
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

# Besides the usual ones: a closed terminal, Ctrl-Break, and what job queues send at their limits.
_NAMES = ("INT", "TERM", "HUP", "QUIT", "BREAK", "XCPU", "ALRM", "USR1", "USR2")
_REPEAT_SECONDS = 1.0  # a closing terminal signals twice, and the second must not stop the cleanup


class Stopped(KeyboardInterrupt):
    def __init__(self, number: int) -> None:
        self.number = number


@contextmanager
def stopping_on_signals() -> Iterator[None]:
    """Raise Stopped at such a signal, unless it is ignored, as under nohup, or has a handler."""
    last_stop = -math.inf

    def stop(number: int, _: object) -> None:
        nonlocal last_stop
        if monotonic() > last_stop + _REPEAT_SECONDS:
            last_stop = monotonic()
            raise Stopped(number)

    numbers = [getattr(signal, f"SIG{name}") for name in _NAMES if hasattr(signal, f"SIG{name}")]
    defaults = (signal.SIG_DFL, signal.default_int_handler)
    previous = {n: signal.signal(n, stop) for n in numbers if signal.getsignal(n) in defaults}
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
