"""The patches of even colour that could be cells."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from lamplighter.puzzles.picture.network import Array

_EDGE_STEPS = 3, 7, 16, 40  # in brightness: from a faint line to one that shows through noise
_SMALLEST_AREA = 30  # pixels
_MOST_OBLONG = 2.7
_LEAST_FILL = 0.7  # of the rectangle round a patch, which a slanted or rounded cell does not fill


class Patches(NamedTuple):
    """Roughly square patches, in the pixels of one level of the pyramid."""

    centres: Array
    across: Array
    """For each, the vector along its more level side."""
    down: Array
    owners: Array
    """For each pixel, the smallest patch that surrounds it, or -1."""


def edges_of(image: Array) -> Array:
    """For each pixel, the greatest step in any colour between it and those before it."""
    square = np.ones((2, 2), np.uint8)
    blue, green, red = cv2.split(cv2.morphologyEx(image, cv2.MORPH_GRADIENT, square))
    return cv2.max(cv2.max(blue, green), red)


def find_patches(level: Array) -> Iterator[Patches]:
    """The patches, for each idea of how strong an edge is."""
    edges = edges_of(level)
    for step in _EDGE_STEPS:
        even = cv2.morphologyEx((edges < step).view(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3)))
        outlines = cv2.findContours(even, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
        found = []
        for outline in outlines:
            area = -cv2.contourArea(outline, oriented=True)  # a hole's comes out negative
            if area >= _SMALLEST_AREA:
                box = cv2.minAreaRect(outline)
                short, long = sorted(box[1])
                if long <= _MOST_OBLONG * short and area >= _LEAST_FILL * short * long:
                    found.append((area, cv2.boxPoints(box)))
        if found:
            found.sort(key=lambda patch: -patch[0])
            yield _patches(np.array([corners for _, corners in found]), edges.shape)


def _patches(corners: Array, shape: tuple[int, ...]) -> Patches:
    owners = np.full(shape, -1, np.int32)
    for index, box in enumerate(corners.round().astype(np.int32)):
        cv2.fillConvexPoly(owners, box, (index,))
    first, second = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 1]
    is_level = np.abs(first[:, :1]) > np.abs(first[:, 1:])
    across, down = np.where(is_level, first, second), np.where(is_level, second, first)
    across, down = across * np.sign(across[:, :1]), down * np.sign(down[:, 1:])
    # The gradient of a pixel was taken with the one before it.
    return Patches(corners.mean(1) - 0.5, across, down, owners)
