"""The desktop game."""

import os

# Unless these are set before it is imported, pygame greets on standard output, and names the
# window's class after the script.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "Lamplighter")
