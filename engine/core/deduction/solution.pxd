from ..allowance cimport Allowance
from ..compiled cimport CompiledPuzzle
from .ladder cimport Ladder, LadderEnding

cdef LadderEnding provide_solution(Ladder* ladder, CompiledPuzzle puzzle, bytes marks,
                                   Allowance allowance) except *
