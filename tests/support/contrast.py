"""Measures how pictures read without colour."""

from itertools import product

import pytest

from lamplighter.frontends.scene.theme import THEMES, luminance

in_every_theme = pytest.mark.parametrize("theme", THEMES.values(), ids=list(THEMES))
_COLOURED = {name: theme for name, theme in THEMES.items() if not theme.is_plain}
in_every_coloured_theme = pytest.mark.parametrize("theme", _COLOURED.values(), ids=list(_COLOURED))


def contrast(first, second):
    darker, lighter = sorted((first, second))
    return (lighter + 0.05) / (darker + 0.05)


def luminances(surface, step=1):
    width, height = surface.get_size()
    places = product(range(0, width, step), range(0, height, step))
    return [luminance(surface.get_at(place)[:3]) for place in places]
