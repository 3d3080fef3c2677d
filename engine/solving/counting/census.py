"""All the solutions of a position: how many they are, samples of them, and each cell's share."""

import hashlib
import math
from itertools import count

from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.core.result import SolveResult
from lamplighter.engine.core.search.forced import forced_marks
from lamplighter.engine.core.search.solver import Solver
from lamplighter.engine.marks import as_rows
from lamplighter.engine.puzzle import Puzzle
from lamplighter.engine.solving.counting.counted_parts import CountedPart, ListedPart, count_part
from lamplighter.engine.solving.counting.parts import parts_of

_UNDECIDED, _BULB = b".*"
_DRAWN_AT_ONCE = 10_000


def count_beyond(
    listed: SolveResult, puzzle: Puzzle, marks: bytes, allowance: Allowance, memory: int
) -> SolveResult:
    """The whole count, given the result of listing the first few solutions."""
    assert listed._first is not None
    census = _Census(puzzle, marks, listed._first, allowance, memory, keeps_solutions=False)
    total = math.prod(max(1, part.count) for part in census.parts)
    work = sum(part.work for part in census.parts)
    return listed._recounted(max(total, listed.count), census.is_exact, work)


def sample(
    puzzle: Puzzle, marks: bytes, size: int, seed: int, allowance: Allowance, memory: int
) -> list[list[str]] | None:
    if (first := _first_solution(puzzle, marks, allowance)) is None:
        return None
    if not (first and size):
        return []
    census = _Census(puzzle, marks, first, allowance, memory, keeps_solutions=True)
    if not census.is_exact:
        return None
    grids: list[list[str]] = []
    while len(grids) < size:  # in batches, so that a huge size is ended by the allowance
        draws = range(len(grids), min(size, len(grids) + _DRAWN_AT_ONCE))
        batch = [bytearray(census.forced.replace(b"x", b".")) for _ in draws]
        for number, part in enumerate(census.parts):
            ranks = [_below(part.count, f"{seed:x} {number} {draw}") for draw in draws]
            if (drawn := part.bulbs(ranks, allowance)) is None:
                return None
            for grid, cells in zip(batch, drawn, strict=True):
                for cell in cells:
                    grid[cell] = _BULB
        grids += [as_rows(bytes(grid), puzzle.columns) for grid in batch]
        if len(grids) < size and allowance.is_spent:
            return None
    return grids


def bulb_shares(
    puzzle: Puzzle, marks: bytes, allowance: Allowance, memory: int
) -> list[list[float]] | None:
    if (first := _first_solution(puzzle, marks, allowance)) is None:
        return None
    shares = [0.0] * len(marks)
    if first:
        census = _Census(puzzle, marks, first, allowance, memory, keeps_solutions=True)
        if not census.is_exact:
            return None
        shares = [float(mark == _BULB) for mark in census.forced]
        for part in census.parts:
            if (of_part := part.shares(allowance)) is None:
                return None
            for cell, share in of_part.items():
                shares[cell] = share
    return [shares[at : at + puzzle.columns] for at in range(0, len(marks), puzzle.columns)]


class _Census:
    """A position's forced marks, and its parts, counted for as long as the allowance lasts."""

    def __init__(
        self,
        puzzle: Puzzle,
        marks: bytes,
        solution: bytes,
        allowance: Allowance,
        memory: int,
        keeps_solutions: bool,
    ) -> None:
        self.parts: list[CountedPart] = []
        self.is_exact = False
        undecided = [cell for cell, mark in enumerate(marks) if mark == _UNDECIDED]
        found = forced_marks(puzzle.compiled, marks, undecided, len(undecided), allowance)
        forced = bytearray(marks)
        for cell, mark in found or ():
            forced[cell] = mark
        self.forced = bytes(forced)
        if found is None:
            return
        for part in parts_of(puzzle, self.forced):
            listed = ListedPart(puzzle, solution, part)
            self.parts.append(count_part(part, listed, allowance, memory, keeps_solutions))
            memory -= self.parts[-1].memory
            if not self.parts[-1].is_exact:
                return
        self.is_exact = True


def _first_solution(puzzle: Puzzle, marks: bytes, allowance: Allowance) -> bytes | None:
    """Empty if there is none, and None if the allowance runs out."""
    solver = Solver(puzzle.compiled, marks)
    if solver.find(1, allowance):
        return solver.solution()
    return b"" if solver.is_exhausted else None


def _below(bound: int, key: str) -> int:
    """A uniform whole number from 0. `random` does not promise the same one in every Python."""
    bits = bound.bit_length()
    digests = (hashlib.shake_128(f"{key} {n}".encode()).digest(bits // 8 + 1) for n in count())
    numbers = (int.from_bytes(digest) % (1 << bits) for digest in digests)
    return next(number for number in numbers if number < bound)
