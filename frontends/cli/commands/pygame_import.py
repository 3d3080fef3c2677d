"""Imports pygame without NumPy and pkg_resources, which would triple the time that it takes."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

_UNUSED = ("pygame.surfarray", "pygame.sndarray", "pkg_resources")  # pygame does without each


@contextmanager
def without_pygame_extras() -> Iterator[None]:
    """For the block that first imports pygame. It leaves `sys.modules` with no entry of its own."""
    hidden = [name for name in _UNUSED if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]
