"""Every use of the easiest technique in a position, where an explanation takes only one."""

from itertools import product

from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.explanation.reasoning import Placement, placements
from lamplighter.engine.explanation.steps import Deductions, Step
from lamplighter.engine.explanation.techniques import COUNTING_CODES, LADDER
from lamplighter.engine.marks import Mark
from lamplighter.engine.play.lighting import Lighting
from lamplighter.engine.position import Position
from lamplighter.engine.puzzle import Cell


def candidates(game: Position) -> list[Cell]:
    """The open cells that are neither marked nor lit."""
    flags, columns = Lighting(game.puzzle, game.symbols).flags, game.puzzle.columns
    unmarked = (cell for cell, symbol in enumerate(game.symbols) if symbol == ord("."))
    return [divmod(cell, columns) for cell in unmarked if not flags[cell]]


def easiest_uses(game: Position) -> dict[Placement, Step]:
    """Each mark that the easiest technique beyond C1 yields at once, with a step that yields it.

    It looks afresh for each mark, so it is for small boards.
    """
    puzzle, marks = game.puzzle, game.symbols
    first = Deductions(puzzle, marks, Allowance(), is_first_enough=True)
    rung = next(filter(None, map(first.core.technique, range(first.core.step_count))), None)
    if rung is None:
        return {}
    uses: dict[Placement, Step] = {}
    for (row, column), is_bulb in product(candidates(game), (0, 1)):
        literal = 2 * (row * puzzle.columns + column) + is_bulb
        (placement,) = placements([literal], puzzle.columns)
        steps = Deductions(puzzle, marks, Allowance(), wanted=(rung, literal)).steps()
        if found := next((step for step in steps if step.technique != "C1"), None):
            uses[placement] = found
    if LADDER[rung].code in ("C10", "R8", *COUNTING_CODES):  # these rule out what they light
        free = set(candidates(game))
        for (row, column, mark), step in list(uses.items()):
            lit = free.intersection(
                puzzle.cells_seen_from(row, column) if mark is Mark.BULB else ()
            )
            uses = {(*cell, Mark.CROSS): step for cell in lit} | uses
    return uses
