"""All the solutions of a position: how many they are, samples of them, and each cell's share."""

import hashlib
import math
from itertools import count

from lamplighter.engine.core.allowance import Allowance, LimitReached
from lamplighter.engine.core.result import SolveResult, recounted
from lamplighter.engine.core.search.solver import Solver
from lamplighter.engine.marks import as_rows
from lamplighter.engine.puzzle import Puzzle
from lamplighter.engine.solving.ambiguity import agreed_marks
from lamplighter.engine.solving.counting.counted_parts import ListedPart, SweptPart, count_part
from lamplighter.engine.solving.counting.parts import parts_of

_BULB = ord("*")
_DRAWN_AT_ONCE = 10_000


def count_all(
    listed: SolveResult, puzzle: Puzzle, marks: bytes, allowance: Allowance, memory: int
) -> SolveResult:
    """The whole count, given the result of listing the first few solutions."""
    assert listed.first_symbols is not None
    counted = _PartCounts(
        puzzle, marks, listed.first_symbols, allowance, memory, keeps_solutions=False
    )
    total = math.prod(max(1, part.count) for part in counted.parts)
    work = sum(part.work for part in counted.parts)
    return recounted(listed, max(total, listed.count), counted.is_exact, work)


def sample(
    puzzle: Puzzle, marks: bytes, size: int, seed: int, allowance: Allowance, memory: int
) -> list[list[str]] | None:
    if (first := _first_solution(puzzle, marks, allowance)) is None:
        return None
    if not (first and size):
        return []
    counted = _PartCounts(puzzle, marks, first, allowance, memory, keeps_solutions=True)
    if not counted.is_exact:
        return None
    grids: list[list[str]] = []
    while len(grids) < size:  # in batches, so that a huge size is ended by the allowance
        draws = range(len(grids), min(size, len(grids) + _DRAWN_AT_ONCE))
        batch = [bytearray(counted.forced.replace(b"x", b".")) for _ in draws]
        for number, part in enumerate(counted.parts):
            ranks = [_random_below(part.count, f"{seed:x} {number} {draw}") for draw in draws]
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
        counted = _PartCounts(puzzle, marks, first, allowance, memory, keeps_solutions=True)
        if not counted.is_exact:
            return None
        shares = [float(mark == _BULB) for mark in counted.forced]
        for part in counted.parts:
            if (of_part := part.shares(allowance)) is None:
                return None
            for cell, share in of_part.items():
                shares[cell] = share
    return [shares[at : at + puzzle.columns] for at in range(0, len(marks), puzzle.columns)]


class _PartCounts:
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
        self.parts: list[SweptPart | ListedPart] = []
        self.is_exact = False
        try:
            self.forced = agreed_marks(puzzle, marks, allowance)
        except LimitReached:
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


def _random_below(bound: int, key: str) -> int:
    """A uniform whole number from 0. `random` does not promise the same one in every Python."""
    bits = bound.bit_length()
    digests = (hashlib.shake_128(f"{key} {n}".encode()).digest(bits // 8 + 1) for n in count())
    numbers = (int.from_bytes(digest) % (1 << bits) for digest in digests)
    return next(number for number in numbers if number < bound)
