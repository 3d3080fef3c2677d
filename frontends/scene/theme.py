"""The themes. Tests hold text to a contrast of 4.5:1, and walls to 3:1 with every floor."""

from dataclasses import dataclass, replace

Colour = tuple[int, int, int]

WHITE = (255, 255, 255)
BLACK = (0, 0, 0)


def rgb(value: int) -> Colour:
    return value >> 16, value >> 8 & 255, value & 255


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """A blend of two colours, with that share of the second."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


@dataclass(frozen=True, eq=False)
class Theme:
    is_dark: bool
    sky: Colour
    horizon: Colour
    panel: Colour
    control: Colour
    control_hover: Colour
    edge: Colour
    text: Colour
    muted: Colour
    accent: Colour
    """The fill of the main button, and of whatever is chosen."""
    on_accent: Colour
    warm: Colour
    """The accent, as a colour for text."""
    good: Colour
    bad: Colour
    focus: Colour

    frame: Colour
    floor: Colour
    lit_floor: Colour
    """The same in every courtyard, and at any distance from the bulb."""
    beam: Colour
    """The brighter middle of a beam."""
    trial_floor: Colour
    """A floor that only trial bulbs light."""
    spotlit_floor: Colour
    """A dark floor that a reason is about."""
    faded_floor: Colour
    faded_light: Colour
    """A lit floor that it is not about."""
    wall: Colour
    digit: Colour
    finished_digit: Colour
    cross: Colour
    lit_cross: Colour
    trial: Colour
    alarm: Colour
    on_alarm: Colour
    highlight: Colour
    """The colour of highlights on the board."""
    vividness: float = 1
    """How much of their colour courtyards have."""
    is_plain: bool = False
    """Whether it is drawn like print: flat fills, square corners, and circles for bulbs."""


DARK = Theme(
    is_dark=True,
    sky=rgb(0x0B1024),
    horizon=rgb(0x211F45),
    panel=rgb(0x191F3C),
    control=rgb(0x272F55),
    control_hover=rgb(0x333D6B),
    edge=rgb(0x343D68),
    text=rgb(0xF3EFE6),
    muted=rgb(0xA9B1D2),
    accent=rgb(0xFFC259),
    on_accent=rgb(0x271A05),
    warm=rgb(0xFFCB70),
    good=rgb(0x86E0B0),
    bad=rgb(0xFF9C94),
    focus=rgb(0x8FE3FF),
    frame=rgb(0x2B3360),
    floor=rgb(0x556399),
    lit_floor=rgb(0xECC04C),
    beam=rgb(0xFFEBA3),
    trial_floor=rgb(0x86CBEE),
    spotlit_floor=rgb(0x6A7CC0),
    faded_floor=rgb(0x555C7C),
    faded_light=rgb(0xDAD1A9),
    wall=rgb(0x03040B),
    digit=rgb(0xFFFFFF),
    finished_digit=rgb(0x838CB3),
    cross=rgb(0xF1F0FA),
    lit_cross=rgb(0x80560F),
    trial=rgb(0xA8ECFF),
    alarm=rgb(0xFF7166),
    on_alarm=rgb(0x1C0404),
    highlight=rgb(0x8FE3FF),
)

LIGHT = Theme(
    is_dark=False,
    sky=rgb(0xE3E6F6),
    horizon=rgb(0xFCE9D4),
    panel=rgb(0xFFFCF6),
    control=rgb(0xF4F2F8),
    control_hover=rgb(0xE4E2F1),
    edge=rgb(0xCBC8DD),
    text=rgb(0x1F2342),
    muted=rgb(0x535878),
    accent=rgb(0xFFBE4D),
    on_accent=rgb(0x271A05),
    warm=rgb(0x874A00),
    good=rgb(0x11663F),
    bad=rgb(0xAD2318),
    focus=rgb(0x1450C8),
    frame=rgb(0x59618F),
    floor=rgb(0x9CA6D2),
    lit_floor=rgb(0xFFE482),
    beam=rgb(0xFFF9D6),
    trial_floor=rgb(0xBFE9FF),
    spotlit_floor=rgb(0xA6B1E4),
    faded_floor=rgb(0x7F849E),
    faded_light=rgb(0xE9E3C8),
    wall=rgb(0x1A1E3A),
    digit=rgb(0xFFFFFF),
    finished_digit=rgb(0x9199C0),
    cross=rgb(0x1A1E3A),
    lit_cross=rgb(0xA0741E),
    trial=rgb(0x0B47B5),
    alarm=rgb(0xD3281C),
    on_alarm=rgb(0xFFFFFF),
    highlight=rgb(0x1450C8),
)

DIM = replace(
    DARK,
    lit_floor=rgb(0xB0700F),
    beam=rgb(0xC88A1E),
    trial_floor=rgb(0x4590B8),
    spotlit_floor=rgb(0x5A6AAE),
    faded_light=rgb(0x8C8570),
    lit_cross=rgb(0x402604),
)
"""For a dark room: even a fully lit board is darker than mid grey, at some cost in contrast."""

PLAIN = Theme(
    is_dark=False,
    is_plain=True,
    sky=WHITE,
    horizon=WHITE,
    panel=WHITE,
    control=WHITE,
    control_hover=rgb(0xE8E8E8),
    edge=rgb(0x8C8C8C),
    text=BLACK,
    muted=rgb(0x555555),
    accent=rgb(0x1A1A1A),
    on_accent=WHITE,
    warm=BLACK,
    good=rgb(0x0B6B35),
    bad=rgb(0xB71C12),
    focus=rgb(0x1450C8),
    frame=BLACK,
    floor=WHITE,
    lit_floor=rgb(0xFFDA55),
    beam=rgb(0xFFDA55),
    trial_floor=rgb(0xADD8FF),
    spotlit_floor=WHITE,
    faded_floor=rgb(0xD0D0D0),
    faded_light=rgb(0xE9E3C8),
    wall=BLACK,
    digit=WHITE,
    finished_digit=rgb(0x9A9A9A),
    cross=BLACK,
    lit_cross=rgb(0x86701E),
    trial=rgb(0x0B47B5),
    alarm=rgb(0xD3281C),
    on_alarm=WHITE,
    highlight=rgb(0x1450C8),
    vividness=0,
)

THEMES = {"dark": DARK, "dim": DIM, "light": LIGHT, "plain": PLAIN}


def luminance(colour: Colour) -> float:
    """Relative luminance, as WCAG defines it."""
    red, green, blue = (
        part / 3294.6 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
