"""Sizes of paper, and the part of a page that is printed on. Lengths are in points."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from lamplighter.frontends.scene.geometry import Box

INCH = 72
MM = INCH / 25.4
Size = tuple[float, float]

PAPERS: dict[str, Size] = {
    "a4": (210 * MM, 297 * MM),
    "a5": (148 * MM, 210 * MM),
    "letter": (8.5 * INCH, 11 * INCH),
}
USUAL_MARGIN = 0.5 * INCH
MARGIN_SHARE = 1 / 12  # of the shorter side, on small paper
SMALLEST_AREA = 55 * MM  # a side of what the margins leave
LARGEST_SIDE = 200 * INCH  # that PDF readers must open
# What Amazon KDP asks of a paperback: its fewest pages, and its inside margin up to so many.
FEWEST_PAGES = 24
INSIDE_INCHES = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, math.inf: 0.875}

_UNITS = {"in": INCH, "mm": MM, "cm": 10 * MM}
_NUMBER, _UNIT = r"([0-9]{1,6}(?:\.[0-9]*)?|\.[0-9]+) ?", f"({'|'.join(_UNITS)})"


class PaperError(ValueError):
    """A size cannot be read, or leaves no room for what is to be printed."""


def read_length(text: str) -> float:
    if text == "0":
        return 0
    if match := re.fullmatch(_NUMBER + _UNIT, text.lower()):
        return float(match[1]) * _UNITS[match[2]]
    raise PaperError(f"must be a length with its unit, as in 0.25in or 6mm, not {text!r}")


def read_size(text: str) -> Size:
    """A paper's name, or its width and height."""
    if text.lower() in PAPERS:
        return PAPERS[text.lower()]
    match = re.fullmatch(f"{_NUMBER}{_UNIT}? ?[x×] ?{_NUMBER}{_UNIT}", text.lower())
    if not match:
        raise PaperError(
            f"must be {', '.join(PAPERS)}, or a width and height with their unit, as in 6x9in or "
            f"148x210mm, not {text!r}"
        )
    size = float(match[1]) * _UNITS[match[2] or match[4]], float(match[3]) * _UNITS[match[4]]
    if max(size) > LARGEST_SIDE:
        raise PaperError(f"can be at most {LARGEST_SIDE // INCH}in a side, not {text!r}")
    return size


class Paper(NamedTuple):
    size: Size = PAPERS["a4"]
    margin: float | None = None
    """None for what suits the size."""
    gutter: float | None = None
    """Added to the margin at the spine. None for loose sheets."""

    @property
    def is_bound(self) -> bool:
        return self.gutter is not None

    @property
    def may_turn(self) -> bool:
        """Whether a page may be in landscape: an office printer turns it, but a press does not."""
        return not self.is_bound and self.size in PAPERS.values()

    def turned(self) -> "Paper":
        return self._replace(size=self.size[::-1])

    def area(self, page_number: int = 1) -> Box:
        """What the margins leave. An odd page is a right-hand one, with the spine on its left."""
        usual = min(USUAL_MARGIN, MARGIN_SHARE * min(self.size))
        inside = Box(0, 0, *self.size).inset(usual if self.margin is None else self.margin)
        cut = inside.cut_left if page_number % 2 else inside.cut_right
        return cut(self.gutter or 0)[1]

    def check(self) -> None:
        """Raise PaperError if the margins leave too little."""
        width, height = (max(0, side) / MM for side in self.area()[2:])
        if min(width, height) < SMALLEST_AREA / MM:
            raise PaperError(
                f"this paper has only {int(width)}x{int(height)}mm inside its margins, and a page "
                f"needs {SMALLEST_AREA / MM:.0f}mm each way"
            )

    def binding_warnings(self, pages: int) -> Iterator[str]:
        """Why a print shop may refuse to bind so many of these pages."""
        if pages < FEWEST_PAGES:
            yield f"a print shop may want at least {FEWEST_PAGES} pages, and this book has {pages}"
        inside = next(inches for most, inches in INSIDE_INCHES.items() if pages <= most)
        if (lack := round(inside - self.area().x / INCH, 3)) > 0:
            yield f"for {pages} pages, a print shop may want a gutter that is {lack}in wider"
