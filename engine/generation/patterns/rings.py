"""Diamonds, squares and circles about a centre, broken so that the open cells stay joined."""

import itertools

from lamplighter.engine.generation.patterns.rng import Rng
from lamplighter.engine.generation.patterns.shapes import Shape, at_origin, moved
from lamplighter.engine.generation.patterns.sketch import Gap, Sketch
from lamplighter.engine.generation.symmetry import HALF_TURN, MIRRORS, ROTATIONS
from lamplighter.engine.puzzle import Cell

_FORMS = {"diamond": 4, "square": 3, "round": 4}
_SMALL_RINGS_FROM = 13  # the side of a board that has room for rings off its centre


def rings(sketch: Sketch) -> None:
    """Rings within rings, and on a large board small ones side by side."""
    rng = sketch.rng
    form = rng.weighted(_FORMS)
    rows, columns = sketch.rows, sketch.columns
    if sketch.side >= _SMALL_RINGS_FROM and rng.chance(35):
        width = rng.between(4, 6)
        shape = at_origin(_ring(rng, form, width, width, may_spin=True))
        sketch.add_at_centre(shape, Gap.CLEAR)
        sketch.spread([shape], Gap.CLEAR)
        if 2 * len(sketch.walls) > sketch.wanted:
            return
    may_spin = not sketch.is_mirrored
    # A diamond may be larger than the board, and show only in its corners.
    insets = range(-sketch.side // 3 if form == "diamond" else 0, (sketch.side - 2) // 2)
    boldest = range(min(2, sketch.side // 5) + 1)  # tried first, since large rings stand out
    for inset in (*rng.shuffled(boldest), *rng.shuffled(insets), *rng.shuffled(insets)):
        if sketch.is_full:
            return
        if rng.chance(15):
            form = rng.weighted(_FORMS)
        if form == "square" and inset <= 0 and sketch.side >= _SMALL_RINGS_FROM:
            continue  # it would spend the walls on a frame
        ring = _ring(rng, form, rows - 2 * inset, columns - 2 * inset, may_spin)
        cells = ((r, c) for r, c in moved(ring, inset, inset) if 0 <= r < rows and 0 <= c < columns)
        sketch.add(tuple(cells), Gap.CLEAR)


def _ring(rng: Rng, form: str, rows: int, columns: int, may_spin: bool) -> Shape:
    """A broken ring that touches the four sides of a box."""
    radius = (min(rows, columns) - 1) // 2
    bevel = {"diamond": radius, "square": 0, "round": (radius + 1 + rng.roll(2)) // 2}[form]
    arc = _quarter(rows, columns, min(bevel, radius))
    is_spun = may_spin and rng.chance(50)
    first = list(itertools.compress(arc, _dashes(rng, len(arc), is_spun)))
    second = MIRRORS[0].image(first, rows, columns)
    if is_spun:
        second = ROTATIONS[2].image(first, rows, columns) if rows == columns else ()
    if not second:
        dashed = itertools.compress(arc, _dashes(rng, len(arc), is_spun))
        second = MIRRORS[0].image(dashed, rows, columns)
    half = (*first, *second)
    return tuple(sorted({*half, *HALF_TURN.image(half, rows, columns)}))


def _quarter(rows: int, columns: int, bevel: int) -> list[Cell]:
    """A box's outline from the middle of its top to that of its left side, with the corner cut."""
    top = [(0, c) for c in range((columns - 1) // 2, bevel, -1)]
    left = [(r, 0) for r in range(bevel + 1, (rows + 1) // 2)]
    return [*top, *((step, bevel - step) for step in range(bevel + 1)), *left]


def _dashes(rng: Rng, length: int, is_lopsided: bool) -> list[bool]:
    """Which cells of an arc are walls: some but not all, and alike from either end."""
    dash = rng.pick((1, 2, 2, 3, 3, 4, 5, 6, 7))
    period = dash + (1 if dash < 3 else rng.pick((1, 1, 2)))
    phase = rng.roll(period)
    places = [index if is_lopsided else min(index, length - 1 - index) for index in range(length)]
    kept = [(place + phase) % period < dash for place in places]
    if all(kept) or not any(kept):
        gap = rng.pick(places)
        return [place != gap or length < 3 for place in places]
    return kept
