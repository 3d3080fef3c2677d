"""A page at several sizes."""

import math
from typing import NamedTuple

import cv2

from lamplighter.puzzles.picture.lattice import Lattice, Span
from lamplighter.puzzles.picture.network import Array

_SMALLEST_LEVEL, _ENLARGED_BELOW = 150, 700  # pixels on the longer side


class Pyramid(NamedTuple):
    """A picture at sizes that halve. Shrinking closes broken lines."""

    image: Array
    levels: list[Array]
    """The smallest first."""

    @classmethod
    def of(cls, image: Array) -> "Pyramid":
        levels = [image]
        if max(image.shape) < _ENLARGED_BELOW:
            levels.append(cv2.resize(image, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC))
        while max(levels[0].shape) >= 2 * _SMALLEST_LEVEL and min(levels[0].shape[:2]) >= 2:
            half = cv2.resize(levels[0], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            levels.insert(0, half)
        return cls(image, levels)

    def scale_of(self, level: Array) -> float:
        """How many times as large as a level the picture is."""
        return 2.0 ** round(math.log2(max(self.image.shape[:2]) / max(level.shape[:2])))

    def straighten(self, lattice: Lattice, span: Span, cell: int, shift: float = 0) -> Array:
        """As `Lattice.straighten`, from the smallest level that has pixels to spare."""
        coarsest = max(1, lattice.pitch / (1.5 * cell))
        level = next(each for each in self.levels if self.scale_of(each) <= coarsest)
        return lattice.scaled(1 / self.scale_of(level)).straighten(level, span, cell, shift)
