"""Adds clues to a board with several solutions until it has one.

The template search first picks the solution to keep. While that has a rival, we add the clue that
rules out the most rivals, or change the board's shape if no clue rules out any. Last, we drop the
clues that turn out not to be needed.
"""

from collections import Counter
from itertools import islice
from typing import NamedTuple

from lamplighter.engine.core.allowance import LimitReached
from lamplighter.engine.marks import as_rows
from lamplighter.engine.puzzle import CountKind, Puzzle, Variant
from lamplighter.engine.setting.analysis.reshaping import Reshaper, region_pieces
from lamplighter.engine.setting.analysis.slots import ClueSlots
from lamplighter.engine.setting.clues import (
    Clue,
    ClueKind,
    ScratchBoard,
    bulbs_drawn,
)
from lamplighter.engine.setting.templates.blanks import Blank, FillOptions
from lamplighter.engine.setting.templates.filling import ClueSearch
from lamplighter.engine.solving.ambiguity import undecided

_VOTING_RIVALS = 12
"""How many other solutions vote on each clue."""
_EFFORT_PER_CELL = 50_000  # on looking for a solution that needs no change of shape
_FEW_CELLS = 32
_MOST_CELLS_VOTED_ON = 200  # voting finds fewer clues, but takes cubic time


class Suggestion(NamedTuple):
    """A way to leave just one solution.

    clues     What to add.
    puzzle    The puzzle with them.
    solution  Its only solution.
    """

    clues: tuple[Clue, ...]
    puzzle: Puzzle
    solution: list[str]


def suggest(puzzle: Puzzle, start: ScratchBoard, agreed: bytes) -> Suggestion:
    """Clues that leave one solution. `agreed` holds the marks all share. Raises LimitReached."""
    slots = ClueSlots(puzzle)
    chosen, clues = _choose_solution(puzzle, start, agreed, slots)
    clues += _clues_for(
        start.copy(clues), chosen, slots, numbered=puzzle.variant is not Variant.REGIONAL
    )
    clues = _pruned(start, clues, chosen)
    final = start.copy(clues)
    solution = as_rows(bulbs_drawn(final.cells, chosen), puzzle.columns)
    return Suggestion(tuple(clues), _labelled(final, puzzle), solution)


def _choose_solution(
    puzzle: Puzzle, start: ScratchBoard, agreed: bytes, slots: ClueSlots
) -> tuple[bytes, list[Clue]]:
    """The solution that new numbers best make unique; on a large board, those numbers too."""
    regions = {number: index for index, number in enumerate(puzzle.compiled.region_numbers or ())}
    blanks = [
        Blank(kind, [regions[place] if kind is CountKind.REGION else place])
        for kind, place, _, _ in slots.counts
    ]
    free = len(undecided(agreed))
    known = start.copy()
    known.marks[:] = agreed  # only uniqueness is wanted, so the techniques may build on the search
    if blanks:
        closest = ClueSearch(known, agreed, blanks, FillOptions(), seed=0).best(
            _EFFORT_PER_CELL * free
        )
        if closest.undecided <= max(_FEW_CELLS, free // 2):
            used = {(count.kind, count.place) for count in closest.puzzle.counts}
            numbers = [n for n, blank in enumerate(blanks) if (blank.kind, blank.places[0]) in used]
            return closest.solution, slots.filled(
                numbers if free > _MOST_CELLS_VOTED_ON else [], closest.solution
            )
    # Where numbers help little, the search's first solution is regular and needs fewer walls.
    return next(start.solutions()), []


def _clues_for(
    start: ScratchBoard, chosen: bytes, slots: ClueSlots, *, numbered: bool
) -> list[Clue]:
    scratch = start.copy()
    clues: list[Clue] = []
    while True:
        ours = bulbs_drawn(scratch.cells, chosen)
        rivals = [other for other in islice(scratch.solutions(), _VOTING_RIVALS) if other != ours]
        if not rivals:
            return clues
        shifts = [slots.shifts(ours, rival) for rival in rivals]
        if all(shifts):
            [(best, _)] = Counter(number for shift in shifts for number in shift).most_common(1)
            added = slots.filled([best], chosen)
        else:
            reshaper = Reshaper(scratch, ours, rivals[shifts.index({})])
            moved = {clue.cells[0] for clue in clues if clue.kind is ClueKind.REGION_CELL}
            added = reshaper.move_border(moved) or reshaper.add_wall(numbered=numbered)
        for clue in added:
            scratch.put(clue)
        clues += added
        if added[0].kind is ClueKind.REGION_CELL:
            slots = ClueSlots(scratch.puzzle())


def _pruned(start: ScratchBoard, clues: list[Clue], chosen: bytes) -> list[Clue]:
    """The clues without the needless ones. Changes of shape go first, as a setter would wish."""
    reshapes = (ClueKind.NEW_WALL, ClueKind.REGION_CELL)
    scratch = start.copy(clues)
    pieces = region_pieces(scratch.puzzle())
    try:
        for clue in sorted(clues, key=lambda clue: clue.kind not in reshapes):
            rest = [other for other in clues if other is not clue]
            if clue.kind in reshapes:
                trial = start.copy(rest)
            else:
                trial = scratch.copy()
                trial.take(clue)
            if list(islice(trial.solutions(), 2)) != [bulbs_drawn(trial.cells, chosen)]:
                continue
            if clue.kind not in reshapes or region_pieces(trial.puzzle()) <= pieces:
                clues, scratch = rest, trial
    except LimitReached:
        pass  # The clues so far are already proven to be enough.
    return clues


def _labelled(scratch: ScratchBoard, original: Puzzle) -> Puzzle:
    """The board with the original's labels, and without lists of totals that are all hidden."""
    record = {**original.to_dict(), **scratch.puzzle().to_dict(), "difficulty": None}
    for key in ("row_totals", "column_totals"):
        if all(total is None for total in record[key]):
            record[key] = getattr(original, key)
    return Puzzle.from_dict(record)
