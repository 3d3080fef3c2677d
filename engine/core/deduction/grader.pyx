"""Grades a puzzle without keeping its steps."""

from libc.stdint cimport int64_t

from ..allowance cimport Allowance
from ..compiled cimport CompiledPuzzle
from .deduction cimport Techniques
from .ladder cimport (OUT_OF_WORK, SOLVED, WANTS_SOLUTION, Ladder, LadderEnding, climb, free_ladder,
                      init_ladder, start_ladder)
from .solution cimport provide_solution


def hardest_needed(CompiledPuzzle puzzle not None, Techniques allowed,
                   Allowance allowance not None):
    """The place on the ladder of the hardest technique needed, or None if these do not solve it."""
    cdef Ladder ladder
    cdef LadderEnding ending = OUT_OF_WORK
    cdef int64_t work, before
    init_ladder(&ladder)
    try:
        if not start_ladder(&ladder, puzzle.board()):
            raise MemoryError
        while ending == OUT_OF_WORK and (work := allowance.next_slice()):
            before = ladder.position.work
            with nogil:
                ending = climb(&ladder, allowed, work)
            allowance.spend(ladder.position.work - before)
            if ending == WANTS_SOLUTION:
                ending = provide_solution(&ladder, puzzle, puzzle.cells, allowance)
                if not ladder.is_unique:
                    return None
        return <int>ladder.hardest if ending == SOLVED else None
    finally:
        free_ladder(&ladder)
