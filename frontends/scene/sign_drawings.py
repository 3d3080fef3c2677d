"""Drawings of the signs with which a frame points, each on a square of side 1."""

from lamplighter.frontends.scene.drawing import Drawing, Ink, arc, star
from lamplighter.frontends.scene.frame_signs import Sign
from lamplighter.frontends.scene.theme import Colour, Theme

UNPLACED_OPACITY = 2 / 3
"""That of a conclusion which is left for the player to mark."""
_RIM = 0.02  # in the colour of panels, to set a line off from any floor


def draw_sign(drawing: Drawing, size: int, theme: Theme, sign: Sign, has_courtyards: bool) -> None:
    """Where there are courtyards, signs keep clear of a cell's edge, along which borders run."""
    match sign:
        case Sign.EVIDENCE | Sign.BROKEN_EVIDENCE:
            ink = theme.text if sign is Sign.EVIDENCE else theme.alarm
            _square(drawing, theme, ink, 0.125, max(0.035, 1.2 / size))
        case Sign.FOLLOWS | Sign.CONCLUDES:
            ink = theme.text if sign is Sign.FOLLOWS else theme.good
            _square(drawing, theme, ink, 0.055 * has_courtyards, max(0.06, 1.2 / size))
        case Sign.SUBJECT:
            _ring(drawing, theme, max(0.06, 1.5 / size))
        case Sign.BROKEN_SUBJECT:
            _burst(drawing, theme)
        case Sign.PLACE | Sign.DOUBLE_PLACE:
            _dot(drawing, theme, is_ringed=sign is Sign.DOUBLE_PLACE)
        case Sign.QUESTION:
            _badge(drawing, theme, theme.text)
            drawing.line(theme.panel, 0.045, [*arc(0.8, 0.145, 0.06, 190, 420), (0.8, 0.235)])
            drawing.disc(theme.panel, 0.8, 0.31, 0.028)
        case Sign.EXCLAMATION:
            _badge(drawing, theme, theme.alarm)
            drawing.line(theme.on_alarm, 0.055, [(0.8, 0.1), (0.8, 0.21)])
            drawing.disc(theme.on_alarm, 0.8, 0.3, 0.032)
        case Sign.TICK:
            _badge(drawing, theme, theme.good)
            drawing.line(theme.panel, 0.05, [(0.715, 0.205), (0.78, 0.27), (0.885, 0.14)])


def _square(drawing: Drawing, theme: Theme, ink: Colour, edge: float, line: float) -> None:
    for colour, width in _rimmed(theme, ink, line):
        drawing.box(colour, edge, edge, 1 - 2 * edge, 1 - 2 * edge, max(0, 0.22 - edge))
        edge += width


def _ring(drawing: Drawing, theme: Theme, line: float) -> None:
    radius = 0.5
    for colour, width in _rimmed(theme, theme.text, line):
        drawing.disc(colour, 0.5, 0.5, radius)
        radius -= width


def _burst(drawing: Drawing, theme: Theme) -> None:
    drawing.polygon(theme.panel, star(0.5, 0.5, 0.6, 0.46, 12))
    drawing.polygon(theme.alarm, star(0.5, 0.5, 0.56, 0.43, 12))
    drawing.disc(theme.panel, 0.5, 0.5, 0.385)
    drawing.disc(None, 0.5, 0.5, 0.385 - _RIM)


def _dot(drawing: Drawing, theme: Theme, *, is_ringed: bool) -> None:
    layers = (0.26, theme.panel), (0.23, theme.text), (0.18, theme.panel), (0.125, theme.text)
    for radius, colour in layers if is_ringed else ((0.155, theme.panel), layers[-1]):
        drawing.disc(colour, 0.5, 0.5, radius)


def _badge(drawing: Drawing, theme: Theme, ground: Colour) -> None:
    drawing.disc(theme.panel, 0.8, 0.2, 0.2)
    drawing.disc(ground, 0.8, 0.2, 0.2 - _RIM)


def _rimmed(theme: Theme, ink: Colour, line: float) -> list[tuple[Ink, float]]:
    return [(theme.panel, _RIM), (ink, line), (theme.panel, _RIM), (None, 0)]
