"""Finds solutions that wall numbers would make unique, which random changes may miss."""

from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.core.search.solver import Solver
from lamplighter.engine.puzzle import Puzzle

_BUDGET = 5_000_000
_MOST_CELLS_LISTED = 4_000_000  # over all the solutions
_MOST_LISTED = 20_000
_IS_BULB = bytes(symbol == ord("*") for symbol in range(256))
_IS_BLANK_WALL = bytes(255 * (symbol == ord("#")) for symbol in range(256))


def rare_solutions(template: Puzzle, marks: bytes) -> list[bytes]:
    """Of the first solutions that the search lists, those whose wall numbers no other shares."""
    cells, columns = template.symbols, template.columns
    # With a byte for each cell, adding four shifted boards counts the bulbs beside every wall.
    walls, row = int.from_bytes(cells.translate(_IS_BLANK_WALL)), 8 * columns
    not_first = int.from_bytes((b"\0" + b"\1" * (columns - 1)) * template.rows)
    not_last = not_first << 8
    solver, allowance = Solver(template.compiled, marks), Allowance(budget=_BUDGET)
    alone_with: dict[int, bytes | None] = {}
    for _ in range(min(_MOST_LISTED, _MOST_CELLS_LISTED // len(cells))):
        if not solver.find(1, allowance):
            break
        solution = solver.solution()
        bulbs = int.from_bytes(solution.translate(_IS_BULB))
        beside = ((bulbs & not_first) << 8) + ((bulbs & not_last) >> 8)
        numbers = (beside + (bulbs << row) + (bulbs >> row)) & walls
        alone_with[numbers] = None if numbers in alone_with else solution
    return [solution for solution in alone_with.values() if solution]
