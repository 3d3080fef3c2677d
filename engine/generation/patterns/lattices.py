"""Walls that repeat at even steps in two directions, like wallpaper."""

import math
from typing import NamedTuple

from lamplighter.engine.generation.patterns.shapes import DOT, Shape, extent, from_text, moved
from lamplighter.engine.generation.patterns.sketch import Gap, Sketch
from lamplighter.engine.puzzle import Cell

_PAIRS = ("#./.#", ".#/#.", "##", "#/#")
_MOST_CELLS_EACH = 72  # in one repeat; with more, the eye loses the rhythm
_TRIES = 12  # at a place for the tile within the repeat


class WallLattice(NamedTuple):
    """The points of every `down`th row, `across` apart, each row `shear` right of the last."""

    down: int
    across: int
    shear: int

    def holds(self, row: int, column: int) -> bool:
        rank, rest = divmod(row, self.down)
        return rest == 0 and (column - self.shear * rank) % self.across == 0

    def separates(self, tile: Shape, gap: Gap) -> bool:
        """Whether the copies of a tile keep their distance."""
        near = {cell for step in gap.value for cell in moved(tile, *step)}.union(tile)
        offsets = {(r - row, c - column) for r, c in near for row, column in tile} - {(0, 0)}
        return not any(self.holds(*offset) for offset in offsets)

    def points(self, first: Cell, rows: int, columns: int) -> list[Cell]:
        """Its points in a box, when it is moved to `first`, which is within the first repeat."""
        return [
            (r, c)
            for rank, r in enumerate(range(first[0], rows, self.down))
            for c in range((first[1] + self.shear * rank) % self.across, columns, self.across)
        ]


def lattices(sketch: Sketch) -> None:
    """Lone walls or pairs on a lattice, or on several that interlock."""
    rng = sketch.rng
    if rng.chance(35):
        repeat_on_lattice(sketch, from_text(rng.pick(_PAIRS)), rng.pick((Gap.CLEAR, Gap.CORNERS)))
    else:
        repeat_on_lattice(sketch, DOT, Gap.CORNERS)


def repeat_on_lattice(sketch: Sketch, tile: Shape, gap: Gap) -> None:
    """Repeat a tile over the board, then more of it at the same steps, and dots beside a pair."""
    rng, area = sketch.rng, sketch.rows * sketch.columns
    fewest = max(4, len(tile) * area // max(1, sketch.most))
    most = max(fewest + 4, min(area // 4, _MOST_CELLS_EACH, 2 * fewest * len(sketch.turns)))
    lattice = _choose_lattice(
        sketch, range(fewest, min(most, fewest + _MOST_CELLS_EACH) + 1), tile, gap
    )
    if lattice is None:
        return
    margin = rng.pick((0, 0, 0, 1))
    starts = [(r, c) for r in range(lattice.down) for c in range(lattice.across)]
    for shape in (tile, DOT) if len(tile) <= 2 else (tile,):
        height, width = extent(shape)
        box = sketch.rows - 2 * margin - height + 1, sketch.columns - 2 * margin - width + 1
        for first in rng.shuffled(starts)[:_TRIES]:
            if sketch.is_full:
                return
            points = moved(lattice.points(first, *box), margin, margin)
            sketch.add(
                tuple(sorted(cell for point in points for cell in moved(shape, *point))), gap
            )
        if not sketch.walls:
            return


def _choose_lattice(sketch: Sketch, sizes: range, tile: Shape, gap: Gap) -> WallLattice | None:
    """A lattice with the sketch's symmetry, whose cells per point are one of `sizes`."""
    found = [
        WallLattice(down, size // down, shear)
        for size in sizes
        for down in range(1, math.isqrt(2 * size) + 1)
        if size % down == 0
        for shear in range(size // down)
    ]
    for lattice in sketch.rng.shuffled(found):
        if _has_turns(lattice, sketch) and lattice.separates(tile, gap):
            return lattice
    return None


def _has_turns(lattice: WallLattice, sketch: Sketch) -> bool:
    steps = (lattice.down, lattice.shear), (0, lattice.across)
    return all(lattice.holds(*step) for turn in sketch.turns for step in turn.image(steps))
