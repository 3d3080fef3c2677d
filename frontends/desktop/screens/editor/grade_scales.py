"""The four grades in a row: as a scale for the rating, and as a key to the path's colours."""

from lamplighter.engine import Difficulty
from lamplighter.frontends.desktop.ui.widgets import Label, Meter, Panel, Widgets
from lamplighter.frontends.scene.floor_colours import GRADE_COLOURS
from lamplighter.frontends.scene.geometry import Box
from lamplighter.frontends.scene.theme import BLACK, Theme

_GRADES = list(Difficulty)
_SLIVER = 0.001  # of a bar, so that the very start of a grade shows


def rating_scale(box: Box, rating: float, theme: Theme) -> Widgets:
    """A bar for each grade, filled as far as the rating goes."""
    for start, place in enumerate(box.columns(len(_GRADES), 4), 1):
        bar, name = place.cut_top(6, 4)
        is_own = start == min(int(rating), len(_GRADES))
        ink = theme.warm if is_own else theme.muted
        yield Meter(bar, rating - start + _SLIVER)
        yield Label(name, _GRADES[start - 1].title(), 13, ink, bold=is_own, align="centre")


def colour_key(box: Box) -> Widgets:
    """The colour and the dots of each grade's moves."""
    for dots, (place, grade) in enumerate(zip(box.columns(len(_GRADES), 3), _GRADES, strict=True)):
        yield Panel(place, GRADE_COLOURS[grade], GRADE_COLOURS[grade], 6)
        yield Label(place, f"{grade.title()} {'•' * dots}".strip(), 12, BLACK, align="centre")
