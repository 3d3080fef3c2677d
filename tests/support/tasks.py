"""Tasks for the runner's tests, where worker processes can import them."""

import os
import time
from pathlib import Path


def double_or_die(number, cancel):
    if number < 0:
        os._exit(9)
    return 2 * number


def meet(name, cancel):
    """A number is quick. "a" and "b" end only once they have run at the same time."""
    if isinstance(name, int):
        return name
    here, other = Path(name), Path("b" if name == "a" else "a")
    here.touch()
    while not other.exists():
        if cancel.is_set():
            here.unlink()
            return "cut short"
        time.sleep(0.01)
    return name


def wait_at_zero(number, cancel):
    if number == 0:
        time.sleep(0.5)
    return number
