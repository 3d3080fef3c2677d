"""Light on a lit floor: a soft band along each beam, and a halo that spills from each bulb."""

import math
from functools import lru_cache

import pygame
from pygame import Surface

from lamplighter.frontends.desktop.ui.smooth_drawing import glow, mask_of, tinted
from lamplighter.frontends.scene.cell_appearance import Appearance
from lamplighter.frontends.scene.places import SIDES
from lamplighter.frontends.scene.theme import WHITE, Colour, Theme, mix

_SAMPLES = [step / 32 - 0.5 for step in range(33)]
"""Samples over a cell, in cells from its middle."""
# In cells. A halo must fade out within the bulb's neighbours.
_BAND_WIDTH, _HALO_WIDTH = 0.3, 3
_BAND_OPACITY = 0.32
_SMALLEST_BANDED = 36  # pixels; on smaller cells, bands are only a texture


def paint_light(tile: Surface, appearance: Appearance, theme: Theme) -> None:
    size, is_trial = tile.get_width(), appearance.is_lit_on_trial
    colour = mix(theme.trial_floor, WHITE, 0.5) if is_trial else theme.beam
    above, right, below, left = appearance.rays
    for is_across, is_there in ((False, above or below), (True, left or right)):
        if is_there and not is_trial and size >= _SMALLEST_BANDED:
            tile.blit(_band(size, colour, is_across), (0, 0))
        elif is_there and is_trial and appearance.symbol == ".":
            _paint_dashes(tile, theme, is_across=is_across)
    if theme.is_plain:
        return
    bulbs = [side for side, distance in zip(SIDES, appearance.rays, strict=True) if distance == 1]
    for down, across in [(0, 0)] if appearance.symbol == "*" else bulbs:
        halo = glow(size * _HALO_WIDTH, colour, 1)
        bulb = tile.get_rect().move(across * size, down * size)
        tile.blit(halo, halo.get_rect(center=bulb.center))


@lru_cache(maxsize=16)
def _band(size: int, colour: Colour, is_across: bool) -> Surface:
    profile = [math.exp(-((x / _BAND_WIDTH) ** 2)) for x in _SAMPLES]
    band = tinted(mask_of([profile] * 2), (size, size), colour, _BAND_OPACITY)
    return pygame.transform.rotate(band, 90 * is_across)


def _paint_dashes(tile: Surface, theme: Theme, *, is_across: bool) -> None:
    """A trial's beam is a broken line, which tells it from real light without colour."""
    size, ink = tile.get_width(), mix(theme.trial_floor, theme.wall, 0.4)
    length, width = size // 4, max(1, size // 20)
    for along in (size // 8, size * 5 // 8):
        x, y = along, (size - width) // 2
        tile.fill(ink, (x, y, length, width) if is_across else (y, x, width, length))
