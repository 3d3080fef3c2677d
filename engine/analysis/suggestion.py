"""Adds clues to a board with several solutions until it has one.

One solution is chosen to stay. While it has a rival, the blank that tells it from most rivals is
filled in; if none does, the board changes shape. Then whatever proves needless is dropped.
"""

from collections import Counter
from itertools import islice
from typing import NamedTuple

from lamplighter.engine.analysis.blanks import Blanks, choose_solution
from lamplighter.engine.analysis.clues import Clue, ClueKind, RanOut, Sketch, bulbs_drawn
from lamplighter.engine.analysis.reshaping import Reshaper, region_pieces
from lamplighter.engine.marks import as_rows
from lamplighter.engine.puzzle import Puzzle, Variant

_RIVALS = 12
"""Rivals that vote on each clue."""


class Suggestion(NamedTuple):
    """Clues to add, the puzzle with them, and its only solution."""

    clues: tuple[Clue, ...]
    puzzle: Puzzle
    solution: list[str]


def suggest(puzzle: Puzzle, start: Sketch, agreed: bytes) -> Suggestion:
    """`agreed` holds the marks that all solutions share. Raises RanOut."""
    blanks = Blanks(puzzle)
    chosen = choose_solution(start, agreed, blanks)
    clues = _singling_out(start, chosen, blanks, numbered=puzzle.variant is not Variant.REGIONAL)
    clues = _pruned(start, clues, chosen)
    final = start.adding(clues)
    solution = as_rows(bulbs_drawn(final.cells, chosen), puzzle.columns)
    return Suggestion(tuple(clues), _labelled(final, puzzle), solution)


def _singling_out(start: Sketch, chosen: bytes, blanks: Blanks, *, numbered: bool) -> list[Clue]:
    sketch = start.adding(())
    clues: list[Clue] = []
    while True:
        ours = bulbs_drawn(sketch.cells, chosen)
        rivals = [other for other in islice(sketch.solutions(), _RIVALS) if other != ours]
        if not rivals:
            return clues
        shifts = [blanks.shifts(ours, rival) for rival in rivals]
        if all(shifts):
            [(best, _)] = Counter(number for shift in shifts for number in shift).most_common(1)
            added = blanks.filled([best], chosen)
        else:
            reshaper = Reshaper(sketch, ours, rivals[shifts.index({})])
            moved = {clue.cells[0] for clue in clues if clue.kind is ClueKind.REGION_CELL}
            added = reshaper.repainting(moved) or reshaper.walling(numbered=numbered)
        for clue in added:
            sketch.put(clue)
        clues += added
        if added[0].kind is ClueKind.REGION_CELL:
            blanks = Blanks(sketch.puzzle())


def _pruned(start: Sketch, clues: list[Clue], chosen: bytes) -> list[Clue]:
    """Changes of shape are tried first: the setter would rather keep the board as it is."""
    reshapes = (ClueKind.NEW_WALL, ClueKind.REGION_CELL)
    sketch = start.adding(clues)
    pieces = region_pieces(sketch.puzzle())
    try:
        for clue in sorted(clues, key=lambda clue: clue.kind not in reshapes):
            rest = [other for other in clues if other is not clue]
            if clue.kind in reshapes:
                trial = start.adding(rest)
            else:
                trial = sketch.adding(())
                trial.take(clue)
            if list(islice(trial.solutions(), 2)) != [bulbs_drawn(trial.cells, chosen)]:
                continue
            if clue.kind not in reshapes or region_pieces(trial.puzzle()) <= pieces:
                clues, sketch = rest, trial
    except RanOut:
        pass  # The clues so far are already proven to be enough.
    return clues


def _labelled(sketch: Sketch, original: Puzzle) -> Puzzle:
    """The sketch with the original's labels, and without lists of totals that are all hidden."""
    record = {**original.to_dict(), **sketch.puzzle().to_dict(), "difficulty": None}
    for key in ("row_totals", "column_totals"):
        if all(total is None for total in record[key]):
            record[key] = getattr(original, key)
    return Puzzle.from_dict(record)
