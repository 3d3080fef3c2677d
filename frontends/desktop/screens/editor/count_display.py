"""Counts of solutions in the verdict card: in its heading, and for each number on a wall."""

from decimal import ROUND_DOWN, ROUND_HALF_UP, Context

from lamplighter.engine import Cell, words
from lamplighter.frontends.desktop.screens.editor.live_count import SolutionCount
from lamplighter.frontends.desktop.ui.widgets import Label, Meter, Panel, Widgets
from lamplighter.frontends.scene.geometry import Box
from lamplighter.frontends.scene.theme import Theme

TABLE_HEIGHT = 86
_MOST_DIGITS_IN_HEADING = 12
_MOST_DIGITS_IN_TABLE = 6
_NAMES_OF_POWERS = {6: "million", 9: "billion", 12: "trillion"}
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def heading_of(count: SolutionCount) -> str:
    return f"{_shortened(count, _MOST_DIGITS_IN_HEADING, 3)} solutions"


def numbers_table(
    box: Box, wall: Cell, counts: list[SolutionCount] | None, theme: Theme
) -> Widgets:
    """For each number that the wall could have, the solutions that it leaves, and their share."""
    title, table = box.cut_top(18, 2)
    text = f"Solutions left by a number at {words.short_place(wall)}"
    yield Label(title, text, 13, theme.muted)
    total = sum(count.solutions for count in counts or ())
    for number, place in enumerate(table.columns(5, 3)):
        count = counts[number] if counts else None
        yield Panel(place, theme.control, theme.edge, 6)
        digit, rest = place.inset(3, 4).cut_top(20)
        bar, figure = rest.cut_bottom(4, 2)
        is_impossible, is_unique = (count == (n, True) for n in (0, 1))
        ink = theme.muted if is_impossible else theme.good if is_unique else theme.text
        left = "none" if is_impossible else "one" if is_unique else None
        left = left or (_shortened(count, _MOST_DIGITS_IN_TABLE, 2) if count else "…")
        yield Label(digit, str(number), 17, ink, bold=True, align="centre")
        yield Label(figure, left, 12, ink, bold=is_unique, align="centre")
        if count and count.solutions:
            yield Meter(bar, count.solutions / total)


def _shortened(count: SolutionCount, most_digits: int, figures: int) -> str:
    """In full if that is short, or else as "9.2 million" or "1.6 × 10¹⁹". A bound has a plus."""
    plus = "" if count.is_exact else "+"
    if count.solutions < 10**most_digits:
        return f"{count.solutions:,}{plus}"
    rounding = ROUND_HALF_UP if count.is_exact else ROUND_DOWN
    number = Context(figures, rounding).create_decimal(count.solutions)
    power = number.adjusted()
    if name := _NAMES_OF_POWERS.get(power - power % 3):
        return f"{number.scaleb(power % 3 - power):f} {name}{plus}"
    return f"{number.scaleb(-power)} × 10{str(power).translate(_RAISED)}{plus}"
