"""The signs with which a frame points, as pixels."""

from functools import lru_cache

import pygame
from pygame import Surface

from lamplighter.engine import Mark
from lamplighter.frontends.desktop.board import marks
from lamplighter.frontends.desktop.ui.smooth_drawing import smoothly
from lamplighter.frontends.scene.frame_signs import Sign
from lamplighter.frontends.scene.sign_drawings import UNPLACED_OPACITY, draw_sign
from lamplighter.frontends.scene.theme import Theme


@lru_cache(maxsize=64)
def picture_of(sign: Sign, size: int, theme: Theme, *, has_courtyards: bool) -> Surface:
    return smoothly(size, draw_sign, size, theme, sign, has_courtyards)


@lru_cache(maxsize=16)
def unplaced(size: int, theme: Theme, mark: Mark, *, is_lantern: bool) -> Surface:
    """A conclusion that is left for the player to mark. The floor shows through it."""
    solid = marks.lamp(size, theme, is_lantern) if mark is Mark.BULB else marks.cross(size, theme)
    drawing = solid.copy()
    drawing.fill([round(255 * UNPLACED_OPACITY)] * 4, special_flags=pygame.BLEND_RGBA_MULT)
    return drawing
