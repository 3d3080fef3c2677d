"""The colours of a printed board, in full colour and in black ink alone."""

from typing import NamedTuple

from lamplighter.frontends.printing.shapes import Colour

PAPER = (255, 255, 255)


class Inks(NamedTuple):
    ink: Colour
    grid: Colour
    faint: Colour
    """For crosses, letters and small print."""
    light: Colour
    highlight: Colour
    glass: Colour
    unlit_glass: Colour
    """Of a bulb where no light is shown. A solid lantern would look like a wall."""
    wrong: Colour
    wrong_on_wall: Colour
    tints: tuple[Colour, ...]
    """For courtyards. Borders and letters carry the meaning, so there need be none."""


COLOUR = Inks(
    ink=(24, 24, 28),
    grid=(140, 140, 146),
    faint=(96, 96, 104),
    light=(255, 238, 160),
    highlight=(255, 184, 130),
    glass=(255, 200, 40),
    unlit_glass=(255, 200, 40),
    wrong=(214, 40, 40),
    wrong_on_wall=(255, 120, 110),
    # Pale enough for pencil marks to show.
    tints=(
        (225, 237, 250),
        (252, 230, 224),
        (227, 244, 226),
        (240, 230, 248),
        (226, 228, 252),
        (220, 244, 243),
        (251, 229, 240),
        (236, 236, 232),
    ),
)

# A press makes grey out of dots, which fray thin lines and small type. So only floors are grey.
_SOLID = (0, 0, 0)
BLACK = Inks(
    ink=_SOLID,
    grid=_SOLID,
    faint=_SOLID,
    light=(217, 217, 217),
    highlight=(166, 166, 166),
    glass=PAPER,
    unlit_glass=_SOLID,
    wrong=_SOLID,
    wrong_on_wall=PAPER,
    tints=(),
)
