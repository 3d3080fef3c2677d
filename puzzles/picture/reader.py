"""A picture's bytes to readings, through all the stages."""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO, NamedTuple

import cv2

from lamplighter.puzzles.picture.board import LONGEST_SIDE, Board, find_board
from lamplighter.puzzles.picture.decoding import decode
from lamplighter.puzzles.picture.judging import judge
from lamplighter.puzzles.picture.lattice import Lattice
from lamplighter.puzzles.picture.lattice_search import find_lattices
from lamplighter.puzzles.picture.network import CELL, Array
from lamplighter.puzzles.picture.patches import find_patches, pyramid
from lamplighter.puzzles.picture.result import OtherPuzzleError, PictureError, Reading

_QUICK_PIXELS = 2_500_000  # a larger level is searched only if the others give nothing sure
_MOST_LATTICES = 24
_SAME_PITCH = 1.25
_LEAST_FILLED = 0.02  # of a lattice's cells have a patch, even where only lone walls show
_LIKELY_DOUBTS = 0.25  # the most for each cell of a board that is unlikely to be something else
_LEAST_AREA = 0.3  # of the largest board, for another to count as a puzzle and not a thumbnail
_FEWEST_TO_NAME = 16  # cells of a grid that is worth a refusal of its own
_VIEW_CELL, _VIEW_SIDE = 64, 1400  # pixels


class Found(NamedTuple):
    board: Board
    reading: Reading


def read_boards(file: BinaryIO) -> Iterator[tuple[str, Reading | PictureError]]:
    """Each board of a file with its place there, in reading order; or why there is none."""
    try:
        readings = read_picture(file.read())
    except PictureError as error:
        yield "", error
        return
    for number, reading in enumerate(readings, 1):
        yield f"board {number}" if len(readings) > 1 else "", reading


def read_picture(data: bytes) -> list[Reading]:
    """The boards in a picture's file, in reading order. Raises PictureError if none."""
    levels = pyramid(image := decode(data))
    return [
        reading._replace(view=_view(levels, image, board)) if reading.doubts else reading
        for board, reading in find_puzzles(image, levels)
    ]


def find_puzzles(image: Array, levels: list[Array]) -> list[Found]:
    found: list[Found] = []
    refusals: list[PictureError] = []
    for lattices in _lattices(image, levels):
        tried: list[Lattice] = []
        for lattice in lattices:
            if len(tried) < _MOST_LATTICES and _is_worth_trying(lattice, tried, found):
                tried.append(lattice)
                try:
                    found += filter(None, [_read_any_way_up(levels, image, lattice)])
                except PictureError as error:
                    refusals.append(error)
        if any(not each.reading.doubts for each in found):
            break
    if not found:
        raise refusals[0] if refusals else PictureError("no Akari board was found in this picture")
    return _in_reading_order(_main_boards(found))


def _lattices(image: Array, levels: list[Array]) -> Iterator[list[Lattice]]:
    """The lattices of the small levels, and then of the large; in each lot the fullest first."""
    for is_quick in (True, False):
        lattices = [
            lattice
            for level in reversed(levels)
            if (math.prod(level.shape[:2]) <= _QUICK_PIXELS) == is_quick
            for patches in find_patches(level)
            for lattice in find_lattices(patches, _scale(image, level))
        ]
        yield sorted(lattices, key=lambda lattice: -len(lattice.cells))


def _scale(image: Array, level: Array) -> float:
    return 2.0 ** round(math.log2(max(image.shape[:2]) / max(level.shape[:2])))


def _is_worth_trying(lattice: Lattice, tried: list[Lattice], found: list[Found]) -> bool:
    outline = lattice.outline(lattice.span)
    if not cv2.isContourConvex(outline) or lattice.pitch < 1:
        return False
    if len(lattice.cells) < _LEAST_FILLED * math.prod(lattice.span.shape):
        return False
    for each in found:
        board = each.board
        is_fuller = len(board.lattice.cells) > 2 * len(lattice.cells)
        is_better = not each.reading.doubts or (is_fuller and _is_likely(each))
        is_small = cv2.contourArea(outline) < _LEAST_AREA / 2 * cv2.contourArea(board.outline)
        if is_better and (is_small or _overlap(outline, board.outline)):
            return False
    alike = (old for old in tried if 1 / _SAME_PITCH < old.pitch / lattice.pitch < _SAME_PITCH)
    return not any(_overlap(outline, old.outline(old.span)) for old in alike)


def _overlap(first: Array, second: Array) -> bool:
    """Whether one outline holds the middle of the other."""
    # Not `intersectConvexConvex`, which can give 0 for outlines that all but coincide.
    pairs = (first, second), (second, first)
    return any(cv2.pointPolygonTest(a, b.mean(0).tolist(), False) >= 0 for a, b in pairs)


def _read_any_way_up(levels: list[Array], image: Array, lattice: Lattice) -> Found | None:
    """A board as it stands; or turned, if only that gives a reading without doubts."""
    if min(lattice.span.shape) > _FEWEST_TO_NAME and max(lattice.span.shape) > LONGEST_SIDE:
        raise PictureError(f"a board in a picture may have {LONGEST_SIDE} cells a side")
    level, lattice = _sharp_enough(levels, image, lattice, CELL)
    board = find_board(level, lattice)
    if board is None:
        return None
    upright, refusal = None, None
    try:
        upright = Found(board, judge(board))
    except OtherPuzzleError as error:
        refusal = error
    if upright is None or _is_mostly_illegible(upright.reading):
        for _ in range(3):
            lattice = lattice.turned()
            with suppress(OtherPuzzleError):
                if (turned := find_board(level, lattice)) and _is_upright(reading := judge(turned)):
                    upright = Found(turned, reading)
                    break
    if upright:
        full = upright.board.lattice.scaled(_scale(image, level))
        return Found(upright.board._replace(lattice=full), upright.reading)
    if refusal and math.prod(board.span.shape) >= _FEWEST_TO_NAME:
        raise refusal
    return None


def _is_mostly_illegible(reading: Reading) -> bool:
    digits = sum(map(str.isdigit, "".join(reading.record["grid"])))
    return len(reading.doubts) > digits / 4 and "regions" not in reading.record


def _is_upright(reading: Reading) -> bool:
    """Whether it has no doubts, and a digit that can be read only one way up."""
    return not reading.doubts and not set("234").isdisjoint("".join(reading.record["grid"]))


def _sharp_enough(
    levels: list[Array], image: Array, lattice: Lattice, cell: int
) -> tuple[Array, Lattice]:
    """The smallest level with pixels to spare for cells of this size, and the lattice on it."""
    level = next((x for x in levels if lattice.pitch / _scale(image, x) >= 1.5 * cell), image)
    level = image if level.size > image.size else level
    return level, lattice.scaled(1 / _scale(image, level))


def _main_boards(found: list[Found]) -> list[Found]:
    """The boards that are not thumbnails, nor worse readings of another."""
    kept: list[Found] = []
    for each in sorted(found, key=_doubtful_share):
        if not any(_overlap(each.board.outline, other.board.outline) for other in kept):
            kept.append(each)
    likely = [each for each in kept if _is_likely(each)] or kept[:1]
    largest = max(cv2.contourArea(each.board.outline) for each in likely)
    return [x for x in likely if cv2.contourArea(x.board.outline) >= _LEAST_AREA * largest]


def _is_likely(found: Found) -> bool:
    return _doubtful_share(found) < _LIKELY_DOUBTS


def _doubtful_share(found: Found) -> float:
    return len(found.reading.doubts) / math.prod(found.board.span.shape)


def _in_reading_order(found: list[Found]) -> list[Found]:
    waiting, ordered = sorted(found, key=lambda each: each.board.outline[:, 1].mean()), []
    while waiting:
        bottom = waiting[0].board.outline[:, 1].max()
        count = sum(each.board.outline[:, 1].mean() <= bottom for each in waiting)
        ordered += sorted(waiting[:count], key=lambda each: each.board.outline[:, 0].mean())
        del waiting[:count]
    return ordered


def _view(levels: list[Array], image: Array, board: Board) -> bytes:
    span = board.span.widened(1)
    cell = min(_VIEW_CELL, max(CELL, _VIEW_SIDE // max(span.shape)))
    level, lattice = _sharp_enough(levels, image, board.lattice, cell)
    return cv2.imencode(".jpg", lattice.straighten(level, span, cell))[1].tobytes()
