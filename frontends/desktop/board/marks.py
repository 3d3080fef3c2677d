"""Bulbs, lanterns, crosses and the signs of wrong counts, as pixels."""

from functools import lru_cache

from pygame import Surface

from lamplighter.engine.interface.basics import CountState
from lamplighter.frontends.desktop.ui.smooth_drawing import smoothly
from lamplighter.frontends.scene import mark_drawings as drawings
from lamplighter.frontends.scene.theme import DARK, Theme


@lru_cache(maxsize=64)
def lamp(
    size: int, theme: Theme, is_lantern: bool, is_trial: bool = False, is_clashing: bool = False
) -> Surface:
    return smoothly(size, drawings.draw_lamp, size, theme, is_lantern, is_trial, is_clashing)


@lru_cache(maxsize=32)
def cross(size: int, theme: Theme, is_trial: bool = False, *, is_lit: bool = False) -> Surface:
    return smoothly(size, drawings.draw_cross, size, theme, is_trial, is_lit)


@lru_cache(maxsize=32)
def badge(size: int, theme: Theme, state: CountState) -> Surface:
    return smoothly(size, drawings.draw_badge, theme, state)


@lru_cache(maxsize=16)
def hatching(size: int, theme: Theme, state: CountState, is_lit: bool) -> Surface:
    return smoothly(size, drawings.draw_hatching, size, theme, state, is_lit)


def emblem(size: int, *, is_lantern: bool) -> Surface:
    """A lamp as an ornament, which is a picture of one even in the plain theme."""
    return lamp(size, DARK, is_lantern)


def window_icon() -> Surface:
    return smoothly(128, drawings.draw_logo)
