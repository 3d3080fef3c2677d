"""Drawings of bulbs, lanterns, crosses, wrong counts and highlights, on a square of side 1.

`size` is how many pixels that square will measure.
"""

from lamplighter.engine.interface.basics import CountState
from lamplighter.frontends.scene.cell_appearance import Highlight
from lamplighter.frontends.scene.drawing import Drawing, arc, star
from lamplighter.frontends.scene.theme import DARK, WHITE, Colour, Theme, mix, rgb

_IRON = rgb(0x241B22)
_CRIMSON = rgb(0x9E1712)
_PALE_RED = rgb(0xFFB3AB)
_BRASS = rgb(0xCFC6BC)
_WARM_GLASS = rgb(0xFFEFB0), WHITE, rgb(0xD9781A)
_TRIAL_GLASS = rgb(0x8FD8F7), rgb(0xD5F3FF), rgb(0x1F6FB8)
_DAZZLED_GLASS = rgb(0xFFD9D2), WHITE, rgb(0xA3150C)
_SMALLEST_SHAPED, _SMALLEST_THIN_CROSS, _SMALLEST_DETAILED = 14, 20, 40  # pixels

Glass = tuple[Colour, Colour, Colour]
"""The colours of a lamp: its rim, its heart, and the filament or flame."""


def draw_lamp(
    drawing: Drawing, size: int, theme: Theme, is_lantern: bool, is_trial: bool, is_clashing: bool
) -> None:
    glass = _TRIAL_GLASS if is_trial else _DAZZLED_GLASS if is_clashing else _WARM_GLASS
    if is_clashing:
        drawing.polygon(theme.alarm if theme.is_dark else _IRON, star(0.5, 0.5, 0.52, 0.38, 10))
        drawing.polygon(_CRIMSON, star(0.5, 0.5, 0.47, 0.34, 10))
    if is_trial:
        _dashed_ring(drawing, theme, 0.44)
    if theme.is_plain:
        radius = 0.28 if is_clashing or is_trial else 0.37
        drawing.disc(theme.trial if is_trial else theme.wall, 0.5, 0.5, radius)
        drawing.disc(WHITE, 0.5, 0.5, radius - max(0.065, 1.3 / size))
    elif size < _SMALLEST_SHAPED:
        drawing.disc(_IRON, 0.5, 0.5, 0.3 if is_clashing else 0.44)
        drawing.disc(glass[1], 0.5, 0.5, 0.2 if is_clashing else 0.32)
    elif size < _SMALLEST_DETAILED and not (is_clashing or is_trial):  # these need the room
        (_small_lantern if is_lantern else _small_bulb)(drawing, glass)
    elif is_lantern:
        _lantern(drawing, glass)
    else:
        _bulb(drawing, glass)


def draw_cross(drawing: Drawing, size: int, theme: Theme, is_trial: bool, is_lit: bool) -> None:
    """A cross. It is small and faint on a lit cell, which can hold no bulb anyway."""
    reach, width = (0.13, 0.07) if size >= _SMALLEST_THIN_CROSS else (0.17, 0.11)
    strokes = [(theme.trial if is_trial else theme.cross, width)]
    if is_lit:
        reach, strokes = reach * 0.65, [(theme.lit_cross, max(width * 0.65, 1.2 / size))]
    elif is_trial and size >= _SMALLEST_SHAPED:
        strokes.insert(0, (_IRON if theme.is_dark else WHITE, width + 0.04))
    low, high = 0.5 - reach, 0.5 + reach
    for ink, thickness in strokes:
        drawing.line(ink, thickness, [(low, low), (high, high)])
        drawing.line(ink, thickness, [(low, high), (high, low)])
    if is_trial:
        _dashed_ring(drawing, theme, 0.32)


def draw_logo(drawing: Drawing) -> None:
    drawing.box(DARK.control, 0, 0, 1, 1, 0.22)
    drawing.disc(DARK.lit_floor, 0.5, 0.5, 0.46)
    _bulb(drawing, _WARM_GLASS)


def draw_badge(drawing: Drawing, theme: Theme, state: CountState) -> None:
    """The ground of a wrong number: a burst for too many, a broken ring for out of reach."""
    if state is CountState.OVER:
        drawing.polygon(WHITE if not theme.is_dark else theme.alarm, star(0.5, 0.5, 0.5, 0.39, 10))
        drawing.polygon(theme.alarm, star(0.5, 0.5, 0.46, 0.36, 10))
    else:
        drawing.disc(theme.panel, 0.5, 0.5, 0.43)
        for start in range(15, 360, 90):
            drawing.line(theme.alarm, 0.085, arc(0.5, 0.5, 0.37, start, start + 60))


def draw_hatching(
    drawing: Drawing, size: int, theme: Theme, state: CountState, is_lit: bool
) -> None:
    """The pattern of a wrong courtyard: stripes for too many, dots for out of reach."""
    ink = _PALE_RED if theme.is_dark and not is_lit else _CRIMSON
    if state is CountState.OVER:
        for step in range(7):
            drawing.line(
                ink, max(0.035, 1.5 / size), [(step / 3 + 0.1, -0.1), (step / 3 - 1.1, 1.1)]
            )
    else:
        for x in (0.25, 0.75):
            for y in (0.25, 0.75):
                drawing.disc(ink, x, y, max(0.055, 2 / size))


def highlight_colour(highlight: Highlight, theme: Theme) -> Colour:
    return theme.alarm if highlight is Highlight.PROBLEM else theme.highlight


def draw_highlight(drawing: Drawing, size: int, theme: Theme, highlight: Highlight) -> None:
    """The outline of a highlight: thin for evidence, heavy for a target, corners for a problem.

    A rim in the colour of panels sets each off from floors, walls and bursts alike.
    """
    colour = highlight_colour(highlight, theme)
    line, rim = max(1 / size, 0.035 if highlight is Highlight.EVIDENCE else 0.08), 0.018
    edge = 0.025
    if highlight is Highlight.PROBLEM:  # red is about as bright as light, so it needs more rim
        edge, rim = 0, 0.035
    for ink, width in ((theme.panel, rim), (colour, line), (theme.panel, rim), (None, 0)):
        drawing.box(ink, edge, edge, 1 - 2 * edge, 1 - 2 * edge, max(0, 0.18 - edge))
        edge += width
    if highlight is Highlight.PROBLEM:
        drawing.box(None, 0.33, 0, 0.34, 1)
        drawing.box(None, 0, 0.33, 1, 0.34)


def _dashed_ring(drawing: Drawing, theme: Theme, radius: float) -> None:
    for start in range(0, 360, 36):
        dash = arc(0.5, 0.5, radius, start, start + 17)
        drawing.line(_IRON if theme.is_dark else WHITE, 0.07, dash)
        drawing.line(theme.trial, 0.04, dash)


def _small_bulb(drawing: Drawing, glass: Glass) -> None:
    """A bulb for small cells: nearly all glass, and as large as there is room for."""
    drawing.box(_IRON, 0.35, 0.6, 0.3, 0.33, 0.08)
    drawing.disc(_IRON, 0.5, 0.42, 0.36)
    drawing.disc(glass[1], 0.5, 0.42, 0.29)


def _small_lantern(drawing: Drawing, glass: Glass) -> None:
    drawing.polygon(_IRON, [(0.5, 0.05), (0.86, 0.32), (0.73, 0.92), (0.27, 0.92), (0.14, 0.32)])
    drawing.polygon(glass[1], [(0.77, 0.34), (0.67, 0.82), (0.33, 0.82), (0.23, 0.34)])
    drawing.polygon(glass[2], [(0.5, 0.42), *arc(0.5, 0.66, 0.09, -25, 205)])


def _bulb(drawing: Drawing, glass: Glass) -> None:
    rim, heart, filament = glass
    outline = [(0.4, 0.72), (0.39, 0.66), *arc(0.5, 0.385, 0.275, 130, 410), (0.61, 0.66)]
    outline += [(0.6, 0.72), outline[0]]
    drawing.line(_IRON, 0.075, outline)
    drawing.disc(_IRON, 0.5, 0.85, 0.065)
    drawing.box(_IRON, 0.37, 0.7, 0.26, 0.175, 0.055)
    drawing.polygon(rim, outline)
    for step in range(1, 9):
        drawing.disc(mix(rim, heart, step / 8), 0.5, 0.385, 0.272 - step * 0.01)
    for y in (0.748, 0.806):
        drawing.box(_BRASS, 0.405, y, 0.19, 0.038, 0.02)
    coil = [(0.42, 0.45), (0.46, 0.49), (0.5, 0.44), (0.54, 0.49), (0.58, 0.45)]
    drawing.line(filament, 0.022, [(0.465, 0.705), *coil, (0.535, 0.705)])


def _lantern(drawing: Drawing, glass: Glass) -> None:
    rim, heart, flame = glass
    drawing.line(_IRON, 0.034, arc(0.5, 0.165, 0.052))
    pane = [(0.305, 0.35), (0.695, 0.35), (0.635, 0.77), (0.365, 0.77)]
    drawing.polygon(rim, pane)
    for step in range(1, 9):
        drawing.disc(mix(rim, heart, step / 8), 0.5, 0.56, 0.165 - step * 0.008)
    drawing.line(_IRON, 0.038, [*pane, pane[0]])
    roof = [(0.265, 0.35), (0.44, 0.225), (0.56, 0.225), (0.735, 0.35), (0.265, 0.35)]
    drawing.polygon(_IRON, roof)
    drawing.line(_IRON, 0.034, roof)
    drawing.line(mix(_IRON, rim, 0.55), 0.018, [(0.36, 0.318), (0.455, 0.252)])
    drawing.box(_IRON, 0.335, 0.765, 0.33, 0.075, 0.03)
    drawing.polygon(flame, [(0.5, 0.44), *arc(0.5, 0.62, 0.07, -25, 205)])
    drawing.polygon(rim, [(0.5, 0.555), *arc(0.5, 0.635, 0.033, -25, 205)])
