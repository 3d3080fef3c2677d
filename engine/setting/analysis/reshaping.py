"""Changes of shape that keep one solution and rule out a rival, for where no slot can."""

from lamplighter.engine.puzzle import Cell, Puzzle
from lamplighter.engine.setting.ambiguity import differences
from lamplighter.engine.setting.analysis.slots import neighbours, open_neighbours
from lamplighter.engine.setting.clues import BULB, Clue, ClueKind, ScratchBoard

_STEPS = ((-1, 0), (0, -1), (0, 1), (1, 0))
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

    def repainting(self, settled: set[Cell]) -> list[Clue]:
        """Move a rival's bulb into the next courtyard, or give a stray bulb one of its own.

        A settled cell has been moved before, and stays, so that this cannot go on for ever.
        """
        scratch = self._scratch
        if not scratch.region_totals:
            return []
        moves = [
            (cells, self._region(other))
            for cell in [cell for cell in self._theirs if cell not in settled][:_MOST_BULBS_TRIED]
            for other in open_neighbours(self._puzzle, cell)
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

    def walling(self, *, numbered: bool) -> list[Clue]:
        """Wall up a cell where the rival has a bulb, and the cells left dark by that.

        This is always possible, and it ends: with walls on all but its bulbs, a solution is alone.
        """
        places = [(cell, *self._shadow(cell)) for cell in self._theirs[:_MOST_BULBS_TRIED]]
        if numbered:
            places += [
                (wall,)
                for cell in (*self._theirs[:_MOST_BULBS_TRIED], *self._ours[:_MOST_BULBS_TRIED])
                for wall in open_neighbours(self._puzzle, cell)
                if not self._has_bulb(wall) and self._tells_apart(wall) and not self._shadow(wall)
            ]
        cells = min(places, key=lambda cells: (any(map(self._cut_off, cells)), len(cells)))
        return [self._wall(cell, numbered) for cell in cells]

    def _wall(self, cell: Cell, numbered: bool) -> Clue:
        around = open_neighbours(self._puzzle, cell)
        number = sum(map(self._has_bulb, around)) if numbered else None
        return Clue(ClueKind.NEW_WALL, *cell, number, None, around)

    def _tells_apart(self, wall: Cell) -> bool:
        return sum((cell in self._ours) - (cell in self._theirs) for cell in neighbours(wall)) != 0

    def _shadow(self, wall: Cell) -> list[Cell]:
        """The cells whose only light passes through this one."""
        shadow = []
        for down, right in _STEPS:
            if BULB in self._ray(wall, -down, -right):
                for distance in range(1, 1 + len(self._ray(wall, down, right))):
                    cell = wall[0] + distance * down, wall[1] + distance * right
                    if BULB not in self._ray(cell, right, down) + self._ray(cell, -right, -down):
                        shadow.append(cell)
        return shadow

    def _ray(self, cell: Cell, down: int, right: int) -> bytes:
        """The solution's open cells that are seen from a cell in one direction."""
        (row, column), columns = cell, self._scratch.columns
        if down:
            line, place = self._solution[column::columns], row
        else:
            line, place = self._solution[row * columns : (row + 1) * columns], column
        ahead = line[place :: down + right][1:]
        return ahead[: len(ahead) - len(ahead.lstrip(b".*"))]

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
    piece, edge = {start}, [start]
    while edge:
        for cell in neighbours(edge.pop()):
            if cell != without and cell not in piece and _region_at(puzzle, cell) == region:
                piece.add(cell)
                edge.append(cell)
    return piece


def _region_at(puzzle: Puzzle, cell: Cell) -> int | None:
    regions = puzzle.regions
    return regions[cell[0]][cell[1]] if regions and puzzle.is_open(*cell) else None
