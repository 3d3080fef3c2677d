"""The desktop game."""

import os

# pygame greets on standard output when it is imported, unless this is set first.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
