"""The crosses that a met count makes obvious."""

from collections.abc import Iterable

from lamplighter.engine.marks import SYMBOL_OF, Mark
from lamplighter.engine.play.history import Change, History
from lamplighter.engine.play.lighting import CountState, Lighting
from lamplighter.engine.puzzle import Cell, Count, Puzzle

_UNDECIDED, _BULB, _CROSS = (SYMBOL_OF[mark] for mark in Mark)


def cross_out_after_move(puzzle: Puzzle, history: History, cell: Cell) -> None:
    """Add to the last move, which placed or removed this bulb, the crosses of the counts it met.

    If it took away a bulb that a count needed, the crosses laid in this way go with it. Otherwise
    a click that passes through a bulb on its way to a cross would leave false ones behind.
    """

    def cells_of(counts: Iterable[Count]) -> set[int]:
        return {row * puzzle.columns + column for count in counts for row, column in count.cells}

    def change(cells: set[int], old: int, new: int) -> None:
        history.play({at: new for at in sorted(cells) if history.marks[at] == old}, extend=True)

    moved, lighting = cell[0] * puzzle.columns + cell[1], Lighting(puzzle, history.marks)
    states = zip(puzzle.counts, lighting.count_states, strict=True)
    touched = [(count, state) for count, state in states if cell in count.cells]
    met = cells_of(count for count, state in touched if state is CountState.MET)
    change(met - {moved}, _UNDECIDED, _CROSS)
    if history.marks[moved] != _BULB:
        stale = cells_of(count for count, state in touched if state is not CountState.OVER)
        stale -= cells_of(lighting.met_counts())
        change(stale & _marked_along_with_bulbs(history), _CROSS, _UNDECIDED)


def _is_of_bulb(change: Change) -> bool:
    return _BULB in change[1:]


def _marked_along_with_bulbs(history: History) -> set[int]:
    """The cells last changed by a move that began with a bulb, and touched no other bulb."""
    cells: set[int] = set()
    for changes, _ in history.moves[: history.position]:
        cells.difference_update(cell for cell, _, _ in changes)
        if len(changes) > 1 and _is_of_bulb(changes[0]) and not any(map(_is_of_bulb, changes[1:])):
            cells.update(cell for cell, _, _ in changes[1:])
    return cells
