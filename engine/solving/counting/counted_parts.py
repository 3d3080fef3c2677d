"""Counts one part, by a sweep or by listing its solutions, whichever ends first.

Either way the result has a `count`, which is a lower bound unless `is_exact`, the `work` that it
took and the `memory` that it holds. Its methods give None if the allowance runs out.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.core.counting.sweep import LONGEST_KEY, Sweep
from lamplighter.engine.core.search.solver import Solver
from lamplighter.engine.puzzle import Puzzle
from lamplighter.engine.solving.counting.parts import Part
from lamplighter.engine.solving.counting.steps import ordering_of, plan_sweep

_UNDECIDED, _BULB, _CROSS = b".*x"
_FIRST_ORDERING_WORK = 100  # for each candidate
_ORDERING_WORK = 100_000  # between two looks at the allowance
_MOST_ORDERING_WORK = 150_000_000
_PATIENCE_FACTOR = 20  # ordering ends after this many times the work that found the best order
_SWEEP_WORK_FOR_LISTING_WORK = 6
_WORK_BEFORE_LISTING = 300_000  # since a solver costs as much to set up as the whole board is large
_TALLIED_AT_ONCE = 1000


def count_part(
    part: Part,
    listed: "ListedPart",
    allowance: Allowance,
    memory: int,
    keeps_solutions: bool,
) -> "SweptPart | ListedPart":
    """A sweep suits a narrow part, and listing one with few solutions, so they take turns."""
    ordering = ordering_of(part)
    ordering.improve(min(_FIRST_ORDERING_WORK * len(part.candidates), _ORDERING_WORK), allowance)
    # A state costs the sweep several steps, so the search for an order stays the smaller job.
    while ordering.work < min(
        ordering.cost,
        _PATIENCE_FACTOR * max(ordering.work_to_best, _ORDERING_WORK),
        _MOST_ORDERING_WORK,
    ):
        ordering.improve(_ORDERING_WORK, allowance)
        if listed.keep_up_with(ordering.work, allowance):
            return listed.charged(ordering.work)
    work = ordering.work
    if ordering.beams and (steps := plan_sweep(part, ordering.beams)).key_bits <= LONGEST_KEY:
        sweep = Sweep(steps.masks, steps.key_bits, memory, keeps_solutions)
        while not sweep.is_out_of_room:
            sweep.run(allowance)
            if sweep.count is not None:
                work += sweep.work + listed.work
                return SweptPart(sweep, steps.cells, work, memory - sweep.memory_left)
            if listed.keep_up_with(work + sweep.work, allowance):
                break
        work += sweep.work
    listed.finish(allowance)
    return listed.charged(work)


class SweptPart:
    """A part that a sweep has counted."""

    is_exact = True

    def __init__(self, sweep: Sweep, cells: list[list[int]], work: int, memory: int) -> None:
        self._sweep, self._cells = sweep, cells
        self.count, self.work, self.memory = sweep.count or 0, work, memory

    def bulbs(self, ranks: Sequence[int], allowance: Allowance) -> list[list[int]] | None:
        """The cells with a bulb, in each of the solutions with these numbers."""
        found = []
        for rank in ranks:
            if allowance.is_spent:
                return None
            choices = zip(self._cells, self._sweep.choices(rank), strict=True)
            found.append([cells[choice - 1] for cells, choice in choices if choice])
        return found

    def shares(self, allowance: Allowance) -> dict[int, float] | None:
        """For each candidate, the share of the solutions that have a bulb there."""
        if (shares := self._sweep.shares(allowance)) is None:
            return None
        return {
            cell: share
            for cells, of_step in zip(self._cells, shares, strict=True)
            for cell, share in zip(cells, of_step[1:], strict=True)
        }


class ListedPart:
    """A part whose solutions are listed, with the rest of the board held as in one solution."""

    memory = 0

    def __init__(self, puzzle: Puzzle, solution: bytes, part: Part) -> None:
        self._puzzle, self._solution, self._cells = puzzle, solution, sorted(part.candidates)
        self._solver: Solver | None = None
        self.count, self.is_exact, self.work = 0, False, 0

    def keep_up_with(self, other_work: int, allowance: Allowance) -> bool:
        """List until its work is in proportion to the sweep's. True if done or out of time."""
        while self.work * _SWEEP_WORK_FOR_LISTING_WORK + _WORK_BEFORE_LISTING < other_work:
            if self._list_a_slice(allowance):
                break
        return self.is_exact or allowance.is_spent

    def finish(self, allowance: Allowance) -> None:
        while not self._list_a_slice(allowance):
            pass

    def charged(self, other_work: int) -> "ListedPart":
        self.work += other_work
        self._solver = None
        return self

    def bulbs(self, ranks: Sequence[int], allowance: Allowance) -> list[list[int]] | None:
        solver, found = self._new_solver(), {}
        for before, rank in pairwise([-1, *sorted(set(ranks))]):
            if solver.find(rank - before, allowance) < rank - before:
                return None
            solution = solver.solution()
            found[rank] = [cell for cell in self._cells if solution[cell] == _BULB]
        return [found[rank] for rank in ranks]

    def shares(self, allowance: Allowance) -> dict[int, float] | None:
        tally, size, seen = dict.fromkeys(self._cells, 0), len(self._solution), 0
        solutions = self._solutions(allowance)
        while joined := b"".join(islice(solutions, _TALLIED_AT_ONCE)):
            seen += len(joined) // size
            for cell in tally:
                tally[cell] += joined[cell::size].count(_BULB)
        return {cell: n / seen for cell, n in tally.items()} if seen == self.count else None

    def _solutions(self, allowance: Allowance) -> Iterator[bytes]:
        solver = self._new_solver()
        while solver.find(1, allowance):
            yield solver.solution()

    def _list_a_slice(self, allowance: Allowance) -> bool:
        solver = self._solver = self._solver or self._new_solver()
        self.count += solver.find_for_a_slice(allowance)
        self.is_exact, self.work = solver.is_exhausted, solver.report().stats.work
        return self.is_exact or allowance.is_spent

    def _new_solver(self) -> Solver:
        marks = bytearray(self._solution.replace(bytes([_UNDECIDED]), bytes([_CROSS])))
        for cell in self._cells:
            marks[cell] = _UNDECIDED
        return Solver(self._puzzle.compiled, bytes(marks))
