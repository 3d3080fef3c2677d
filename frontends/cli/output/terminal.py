"""What the place that a command writes to can show."""

import codecs
import os
import sys

from lamplighter.engine.interface.drawing import Terminal


def terminal_of(file: str | None) -> Terminal:
    """The encoding of a named file, or of standard output, and whether it takes colour."""
    if file is not None or sys.stdout is None:
        return Terminal()
    kind = os.environ.get("TERM", "xterm" if "WT_SESSION" in os.environ else "dumb")
    has_colour = sys.stdout.isatty() and kind != "dumb" and not os.environ.get("NO_COLOR")
    return Terminal(codecs.lookup(sys.stdout.encoding).name, has_colour)
