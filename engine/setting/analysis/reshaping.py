"""Moves a border or adds a wall to rule out a rival solution, when no new number can."""

from lamplighter.engine.core.drawing.courtyards import neighbours, piece_of
from lamplighter.engine.puzzle import Cell, Puzzle
from lamplighter.engine.setting.clues import BULB, Clue, ClueKind, ScratchBoard
from lamplighter.engine.solving.ambiguity import differences

_MOST_BULBS_TRIED = 16
"""How many of the bulbs in dispute are looked at for the smallest change."""


class Reshaper:
    """Finds such a change. Both solutions are drawn on the puzzle's present grid."""

    def __init__(self, scratch: ScratchBoard, solution: bytes, rival: bytes) -> None:
        self._scratch = scratch
        self._puzzle = scratch.puzzle()
        self._solution = solution
        changed = [divmod(cell, scratch.columns) for cell in differences(solution, rival)]
        self._ours = [cell for cell in changed if self._has_bulb(cell)]
        self._theirs = [cell for cell in changed if not self._has_bulb(cell)]

    def move_border(self, settled: set[Cell]) -> list[Clue]:
        """Move a rival's bulb into the next courtyard, or give a bulb outside them all its own.

        A settled cell has been moved before, and stays, so that this cannot go on for ever.
        """
        scratch = self._scratch
        if not scratch.region_totals:
            return []
        moves = [
            (cells, self._region(other))
            for cell in [cell for cell in self._theirs if cell not in settled][:_MOST_BULBS_TRIED]
            for other in self._open_neighbours(cell)
            if self._region(other) != self._region(cell) and self._is_counted(self._region(other))
            if not any(map(self._has_bulb, cells := [cell, *self._cut_off(cell)]))
        ]
        if moves:
            cells, region = min(moves, key=lambda move: len(move[0]))
            return [Clue(ClueKind.REGION_CELL, *cell, None, region, (cell,)) for cell in cells]
        for cell in self._ours:
            if self._region(cell) is None:
                new = max(scratch.region_totals) + 1
                return [Clue(ClueKind.REGION_CELL, *cell, None, new, (cell,))]
        return []

    def add_wall(self, *, numbered: bool) -> list[Clue]:
        """Wall up a cell where the rival has a bulb, and the cells left dark by that.

        This always works in the end: with walls on all but its bulbs, a solution is unique.
        """
        places = [(cell, *self._shadow(cell)) for cell in self._theirs[:_MOST_BULBS_TRIED]]
        if numbered:
            places += [
                (wall,)
                for cell in (*self._theirs[:_MOST_BULBS_TRIED], *self._ours[:_MOST_BULBS_TRIED])
                for wall in self._open_neighbours(cell)
                if not self._has_bulb(wall) and self._tells_apart(wall) and not self._shadow(wall)
            ]
        cells = min(places, key=lambda cells: (any(map(self._cut_off, cells)), len(cells)))
        return [self._wall(cell, numbered) for cell in cells]

    def _wall(self, cell: Cell, numbered: bool) -> Clue:
        around = self._open_neighbours(cell)
        number = sum(map(self._has_bulb, around)) if numbered else None
        return Clue(ClueKind.NEW_WALL, *cell, number, None, around)

    def _tells_apart(self, wall: Cell) -> bool:
        return sum((cell in self._ours) - (cell in self._theirs) for cell in neighbours(wall)) != 0

    def _shadow(self, wall: Cell) -> list[Cell]:
        """The cells whose only light passes through this one."""
        columns, through = self._puzzle.columns, self._puzzle.compiled.beams_through
        at = wall[0] * columns + wall[1]
        return [
            divmod(cell, columns)
            for axis, beam in enumerate(through(at))
            if (bulb := self._bulb_in(beam)) is not None
            for cell in beam
            if (bulb < at < cell or cell < at < bulb)
            and self._bulb_in(through(cell)[1 - axis]) is None
        ]

    def _bulb_in(self, beam: range) -> int | None:
        place = self._solution[beam.start : beam.stop : beam.step].find(BULB)
        return None if place < 0 else beam[place]

    def _cut_off(self, cell: Cell) -> list[Cell]:
        """What a courtyard would lose with this cell: all but the piece with its bulbs."""
        region = self._region(cell)
        pieces = [
            _piece(self._puzzle, other, without=cell)
            for other in neighbours(cell)
            if region is not None and self._region(other) == region
        ]
        kept = max(pieces, key=lambda piece: sum(map(self._has_bulb, piece)), default=set())
        return sorted(set().union(*pieces) - kept)

    def _has_bulb(self, cell: Cell) -> bool:
        return self._solution[cell[0] * self._scratch.columns + cell[1]] == BULB

    def _is_counted(self, region: int | None) -> bool:
        return region is not None and self._scratch.region_totals[region] is not None

    def _open_neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        return tuple(other for other in neighbours(cell) if self._puzzle.is_open(*other))

    def _region(self, cell: Cell) -> int | None:
        return _region_at(self._puzzle, cell)


def region_pieces(puzzle: Puzzle) -> int:
    """How many separate pieces the courtyards have in all."""
    left = {
        (row, column)
        for row, line in enumerate(puzzle.regions or ())
        for column, region in enumerate(line)
        if region is not None
    }
    pieces = 0
    while left:
        left -= _piece(puzzle, left.pop())
        pieces += 1
    return pieces


def _piece(puzzle: Puzzle, start: Cell, without: Cell | None = None) -> set[Cell]:
    region = _region_at(puzzle, start)
    return piece_of(start, lambda cell: cell != without and _region_at(puzzle, cell) == region)


def _region_at(puzzle: Puzzle, cell: Cell) -> int | None:
    regions = puzzle.regions
    return regions[cell[0]][cell[1]] if regions and puzzle.is_open(*cell) else None
