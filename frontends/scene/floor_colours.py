"""The colours of a cell's floor, and of its courtyard's border."""

import colorsys
from bisect import bisect
from functools import lru_cache

from lamplighter.engine import Difficulty
from lamplighter.engine.interface.basics import CountState
from lamplighter.frontends.scene.cell_appearance import Appearance, PathStep
from lamplighter.frontends.scene.theme import BLACK, WHITE, Colour, Theme, luminance, mix, rgb

# Yellow is kept for light, and red for errors. Blue is last, as it is most like a bare floor.
_HUES = (178, 312, 128, 268, 200, 92, 290, 226)
_FIRST_HUE, _HUE_RANGE = 92, 220
_GOLDEN_SHARE = 0.618
_BORDER_CONTRAST = 3.25
_DONE_GREY = 0.14
_DEEPEST_SHARE, _STRONGEST_SHARE = (52, 96, 200), 0.9
_SHARE_GAMMA = 0.8  # most shares are small, so those are spread further
GRADE_COLOURS = {
    Difficulty.EASY: rgb(0x8FB2E0),
    Difficulty.MEDIUM: rgb(0x6FD98F),
    Difficulty.HARD: rgb(0xFF9F45),
    Difficulty.EXPERT: rgb(0xFF7AC3),
}
_BOTTLENECK = rgb(0xD60F1E)
_FIRST, _LAST = rgb(0xE4EFFB), rgb(0x3F66B0)


def floor_colour(theme: Theme, appearance: Appearance) -> Colour:
    """Light has one colour everywhere. Dark floors are all as bright, so that it reads in grey."""
    if appearance.path:
        return path_colour(appearance.path)
    if appearance.is_lit:
        return theme.trial_floor if appearance.is_lit_on_trial else theme.lit_floor
    if appearance.share:
        floor = floor_colour(theme, appearance._replace(share=0))
        towards = WHITE if theme.is_dark else _DEEPEST_SHARE
        return mix(floor, towards, _STRONGEST_SHARE * (appearance.share / 100) ** _SHARE_GAMMA)
    if appearance.shade is None:
        return theme.floor
    is_done = appearance.state is CountState.MET
    if theme.is_plain:
        return mix(theme.floor, BLACK, _DONE_GREY) if is_done else theme.floor
    saturation = (0.2 if is_done else 0.3) * theme.vividness
    colour = _shade(appearance.shade, saturation, luminance(theme.floor))
    return mix(colour, theme.floor, 0.5) if is_done else colour


def path_colour(step: PathStep) -> Colour:
    """From pale to deep as the solve goes on, but harder moves and bottlenecks stand out."""
    if step.is_bottleneck:
        return _BOTTLENECK
    if step.difficulty is Difficulty.EASY:
        return mix(_FIRST, _LAST, step.percent / 100)
    return GRADE_COLOURS[step.difficulty]


def border_colour(theme: Theme, appearance: Appearance) -> Colour:
    """A courtyard's hue: paler than an unlit floor in a dark theme, and otherwise darker."""
    if appearance.path or theme.is_plain:  # neither shows a courtyard's hue
        return theme.wall
    brightness = luminance(floor_colour(theme, appearance)) + 0.05
    is_pale = theme.is_dark and not (appearance.is_lit or appearance.share)
    wanted = (brightness * _BORDER_CONTRAST if is_pale else brightness / _BORDER_CONTRAST) - 0.05
    is_greyish = appearance.shade is None or appearance.state is CountState.MET
    return _shade(appearance.shade or 0, (0.15 if is_greyish else 0.6) * theme.vividness, wanted)


@lru_cache(maxsize=256)
def _shade(shade: int, saturation: float, wanted_luminance: float) -> Colour:
    is_usual = shade < len(_HUES)
    hue = _HUES[shade] if is_usual else _FIRST_HUE + shade * _GOLDEN_SHARE % 1 * _HUE_RANGE
    parts = colorsys.hls_to_rgb(hue / 360, 0.5, saturation)
    red, green, blue = (round(255 * part) for part in parts)
    colour = red, green, blue
    towards = WHITE if luminance(colour) < wanted_luminance else BLACK
    gap = abs(luminance(colour) - wanted_luminance)

    def change(percent: int) -> float:
        return abs(luminance(mix(colour, towards, percent / 100)) - luminance(colour))

    return mix(colour, towards, bisect(range(100), gap, key=change) / 100)
