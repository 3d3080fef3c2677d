"""A sketch of a wall pattern, to which shapes are added with their symmetric images."""

from collections.abc import Iterable, Sequence
from enum import Enum

from lamplighter.engine.generation.patterns.rng import Rng
from lamplighter.engine.generation.patterns.shapes import COMPASS, DOT, SIDES, Shape, extent, moved
from lamplighter.engine.generation.symmetry import ROTATIONS, Turn
from lamplighter.engine.puzzle import Cell

_PLACES_TRIED = 16  # for one shape
_PLACES_COMPARED = 4  # of those where it fits, the most that are compared
_MISSES = 4  # shapes in a row that find no place, after which the board counts as full
_MOST_REPEATS = 3  # each way
_REPEAT_STEPS = [(r, c) for r in range(5) for c in range(-4, 5) if (r, c) > (0, 0)]
_SQUARE = [(r, c) for r in range(4) for c in range(4)]
_SQUARE_MIDDLE = [(r, c) for r in (1, 2) for c in (1, 2)]
_LONGEST_DETOUR = 300  # cells searched for a way round a new wall


class Gap(Enum):
    """How near a shape may come to others. The value is the steps that must not reach a wall."""

    CLEAR = COMPASS
    CORNERS = SIDES
    """It may touch them at a corner."""
    NONE = ()


class Sketch:
    """Walls that keep a symmetry, stay within a number, and leave the open cells in one piece."""

    def __init__(self, rows: int, columns: int, turns: Sequence[Turn], rng: Rng) -> None:
        self.rows, self.columns, self.turns, self.rng = rows, columns, turns, rng
        self.open = {(r, c) for r in range(rows) for c in range(columns)}
        self.walls: set[Cell] = set()
        self.wanted = self.most = 0
        """The walls to aim for, and those that no shape may take the sketch beyond."""
        self.allows_pockets = False

    @property
    def is_full(self) -> bool:
        return len(self.walls) >= self.wanted

    @property
    def side(self) -> int:
        return min(self.rows, self.columns)

    @property
    def is_mirrored(self) -> bool:
        return not set(self.turns) <= set(ROTATIONS)

    def is_symmetric(self, cells: Shape) -> bool:
        return len(self.images(cells)) == 1

    def add(self, cells: Shape, gap: Gap) -> bool:
        """Wall these cells and their images, or else none of them and return False."""
        new = self._with_images(cells, gap)
        return new is not None and self._add_walls(new)

    def add_at_centre(self, shape: Shape, gap: Gap) -> bool:
        height, width = extent(shape)
        cells = moved(shape, (self.rows - height) // 2, (self.columns - width) // 2)
        return self.is_symmetric(cells) and self.add(cells, gap)

    def add_each(self, pieces: Iterable[Shape], gap: Gap) -> None:
        """Add those of the pieces that fit, until the sketch is full."""
        for piece in pieces:
            if self.is_full:
                return
            self.add(piece, gap)

    def spread(self, shapes: Sequence[Shape], gap: Gap, repeat_percent: int = 0) -> None:
        """Add these shapes until the sketch is full, each in the emptiest of a few places.

        With `repeat_percent`, a shape is that often repeated at even steps, which gives a rhythm.
        """
        steps = self.rng.shuffled(_REPEAT_STEPS) if repeat_percent else []
        steps.sort(key=lambda step: max(3, abs(step[0]) + abs(step[1])))
        misses = 0
        while not self.is_full and misses < _MISSES:
            cells = self._add_where_empty(self.rng.pick(shapes), gap)
            misses = 0 if cells else misses + 1
            if cells and self.rng.chance(repeat_percent):
                self._repeat(cells, steps, gap)

    def add_dots(self, gap: Gap) -> None:
        """Add lone walls until the sketch is full, or there is no place for one."""
        self.spread([DOT], gap)
        if not self.is_full:
            self.add_each(((cell,) for cell in self.rng.shuffled(sorted(self.open))), gap)

    def dot_empty_squares(self) -> None:
        """Put a dot in each bare square of 4x4 cells, even one that overhangs the edge by one."""
        corners = [(r, c) for r in range(-1, self.rows - 2) for c in range(-1, self.columns - 2)]
        for corner in self.rng.shuffled(corners):
            if self.walls.isdisjoint(moved(_SQUARE, *corner)):
                middle = self.rng.shuffled(moved(_SQUARE_MIDDLE, *corner))
                any(self.add((cell,), Gap.CLEAR) for cell in middle)

    def count_empty_squares(self) -> int:
        """The squares of 3x3 cells that have no wall, those that overlap included."""
        runs = {(r, c) for r, c in self.open if (r, c + 1) in self.open and (r, c + 2) in self.open}
        return sum((r + 1, c) in runs and (r + 2, c) in runs for r, c in runs)

    def _add_where_empty(self, shape: Shape, gap: Gap) -> Shape | None:
        places = []
        for _ in range(_PLACES_TRIED):
            cells = self._anywhere(shape)
            if new := self._with_images(cells, gap):
                places.append((self._emptiness(cells, set(new)), cells, new))
                if len(places) == _PLACES_COMPARED:
                    break
        places.sort(reverse=True)
        return next((cells for _, cells, new in places if self._add_walls(new)), None)

    def _repeat(self, cells: Shape, steps: list[Cell], gap: Gap) -> None:
        """Repeat a shape by the first step that fits, which then moves to the front of `steps`."""
        for down, across in steps:
            before = len(self.walls)
            for way in (1, -1):
                for count in range(1, _MOST_REPEATS + 1):
                    copy = moved(cells, way * count * down, way * count * across)
                    if self.is_full or not self.add(copy, gap):
                        break
            if len(self.walls) > before:
                steps.sort(key=lambda step: step != (down, across))
                return

    def _anywhere(self, shape: Shape) -> Shape:
        height, width = extent(shape)
        down = self.rng.roll(max(1, self.rows - height + 1))
        return moved(shape, down, self.rng.roll(max(1, self.columns - width + 1)))

    def images(self, cells: Shape) -> set[Shape]:
        return {turn.image(cells, self.rows, self.columns) for turn in self.turns}

    def _with_images(self, cells: Shape, gap: Gap) -> list[Cell] | None:
        """The cells of a shape and its images, if they are open and keep their distance."""
        if not self.open.issuperset(cells):
            return None
        near = {(r + down, c + across) for r, c in cells for down, across in gap.value}
        if not near.isdisjoint(self.walls):
            return None
        new = {cell for image in self.images(cells) for cell in image}
        if len(self.walls) + len(new) > self.most or not near.isdisjoint(new.difference(cells)):
            return None
        return sorted(new)

    def _emptiness(self, cells: Shape, new: set[Cell]) -> int:
        """How many pairs of cells a shape would hide from each other. The edge counts as one."""
        total = 0
        for row, column in cells:
            reach = []
            for down, across in SIDES:
                r, c, length = row + down, column + across, 0
                while (r, c) in self.open and (r, c) not in new:
                    r, c, length = r + down, c + across, length + 1
                reach.append(length + 1 + (not (0 <= r < self.rows and 0 <= c < self.columns)))
            total += reach[0] * reach[2] + reach[1] * reach[3]
        return total

    def _add_walls(self, cells: list[Cell]) -> bool:
        for cell in cells:
            self.open.remove(cell)
            if not (self.allows_pockets or self._keeps_connected(cell)):
                self.open.update(cells)
                return False
        self.walls.update(cells)
        return True

    def _keeps_connected(self, wall: Cell) -> bool:
        """Whether the open cells beside a wall can all reach each other, and not by a long way."""
        beside = [cell for cell in moved(SIDES, *wall) if cell in self.open]
        queue, reached, sought = beside[:1], set(beside[:1]), set(beside[1:])
        for r, c in queue:
            if not sought or len(queue) > _LONGEST_DETOUR:
                break
            for cell in ((r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)):
                if cell in self.open and cell not in reached:
                    reached.add(cell)
                    sought.discard(cell)
                    queue.append(cell)
        return not sought
