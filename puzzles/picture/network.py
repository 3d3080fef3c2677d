"""The small convolutional network that says what is in each cell of a straightened picture.

`benchmarks/training/train.py` makes its weights. It sees a cell with its neighbours, the cells that
look like it and the whole picture, since only they tell a wall from a dark floor, or the board
from what lies round it.
"""

import math
from enum import IntEnum
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Array = NDArray[Any]

CELL = 24
"""The side of a cell as the network sees it, in pixels."""
PIXEL_LAYERS = ((32, 5, 3, 1), (48, 3, 2, 1), (48, 3, 1, 1), (96, 2, 2, 0), (128, 2, 2, 0))
"""Channels, kernel, stride and padding of the layers that bring each cell down to one vector."""
CONTEXT_LAYERS = 2
_BAND = 8  # rows of a layer's output worked out at once, which bounds the memory
_MOST_COMPARED = 1024  # cells, for the same reason
_LEAST_RANGE = 64  # of brightness, so that a blank picture's noise is not stretched
_NOISE = 6.0  # levels of brightness that are not taken for detail


class Ground(IntEnum):
    OUTSIDE = 0
    FLOOR = 1
    WALL = 2


class Symbol(IntEnum):
    """What a cell shows. The values 0 to 9 are those digits."""

    NOTHING = 10
    BULB = 11
    CROSS = 12
    LETTER = 13
    CORNER_LABEL = 14
    DIAGONAL = 15


class Sight(NamedTuple):
    """Probabilities, each by row, column and class."""

    ground: Array
    symbol: Array
    tens: Array
    """The first digit of a total that has two, or else 0."""
    border_right: Array
    """Class 1 is a courtyard's border between this open cell and the next."""
    border_below: Array

    def part(self, rows: slice, columns: slice) -> "Sight":
        return Sight(*(head[rows, columns] for head in self))


CLASSES = (len(Ground), Symbol.DIAGONAL + 1, 4, 2, 2)
"""How many each field of a Sight has."""


def channels_of(image: Array) -> Array:
    """The network's input: the colours at full range, and detail at an even contrast."""
    darkest, brightest = np.percentile(image[::3, ::3], (0.5, 99.5))
    gain = 255 / max(brightest - darkest, _LEAST_RANGE)
    colours = cv2.addWeighted(image, gain, image, 0, -darkest * gain)
    grey = cv2.cvtColor(colours, cv2.COLOR_BGR2GRAY).astype(np.float32)
    detail = grey - cv2.blur(grey, (7, 7))
    contrast = np.sqrt(np.abs(cv2.blur(detail * detail, (7, 7)))) + _NOISE
    return np.dstack([colours, np.clip(128 + 64 * detail / contrast, 0, 255).astype(np.uint8)])


def look(image: Array) -> Sight:
    """What is in a BGR picture whose cells are squares of CELL pixels."""
    weights = _weights()
    local = channels_of(image).astype(np.float32) / 64 - 2
    for index, (_, _, stride, padding) in enumerate(PIXEL_LAYERS):
        local = np.maximum(_convolve(local, f"pixels{index}", stride, padding), 0)
    context = local
    for index in range(CONTEXT_LAYERS):
        whole = np.concatenate([context.mean((0, 1)), context.max((0, 1))])
        near = _convolve(context, f"near{index}", 1, 1)
        alike = _convolve(_from_alike(context, f"compare{index}"), f"alike{index}", 1, 0)
        context = np.maximum(near + alike + weights[f"whole{index}"] @ whole, 0)
    hidden = np.maximum(_convolve(np.dstack([local, context]), "hidden", 1, 0), 0)
    scores = np.split(_convolve(hidden, "scores", 1, 0), np.cumsum(CLASSES)[:-1], axis=2)
    return Sight(*map(_softmax, scores))


def _from_alike(planes: Array, layer: str) -> Array:
    """Attention: for each cell, the mean of what is known of the cells that resemble it."""
    queries, keys, values = np.split(_convolve(planes, layer, 1, 0), 3, axis=2)
    step = -(-keys[..., 0].size // _MOST_COMPARED)
    keys, values = (each.reshape(-1, each.shape[2])[::step] for each in (keys, values))
    return np.stack([_softmax(row @ keys.T / math.sqrt(row.shape[1])) @ values for row in queries])


def _softmax(scores: Array) -> Array:
    odds = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))


def _convolve(planes: Array, layer: str, stride: int, padding: int) -> Array:
    kernel, bias = _weights()[layer], _weights()[f"{layer}_bias"]
    padded = np.pad(planes, ((padding, padding), (padding, padding), (0, 0)))
    windows = sliding_window_view(padded, kernel.shape[:3])[::stride, ::stride, 0]
    bands = [windows[top : top + _BAND] for top in range(0, len(windows), _BAND)]
    result: Array = np.concatenate([np.tensordot(band, kernel, 3) for band in bands]) + bias
    return result


@cache
def _weights() -> dict[str, Array]:
    path = files("lamplighter.puzzles.picture") / "data" / "network.npz"
    with path.open("rb") as file, np.load(file) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}
