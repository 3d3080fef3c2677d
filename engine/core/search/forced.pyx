"""Finds the marks on which every completion agrees."""

from cpython.bytes cimport PyBytes_AsString

from ..allowance cimport Allowance
from ..bits cimport has_bit
from ..board cimport BULB, CROSS
from ..compiled cimport CompiledPuzzle
from ..literal cimport holds, lacks
from .loop cimport FOUND, NO_MEMORY, PAUSED, Outcome, Search, assume, run_search
from .solver cimport Solver


def forced_marks(CompiledPuzzle puzzle not None, bytes marks not None, list cells not None,
                 Py_ssize_t wanted, Allowance allowance not None):
    """The first few of these open cells that are forced, each with its symbol.

    None if the allowance runs out. The marks must have a completion.
    """
    cdef Solver solver = Solver(puzzle, marks)
    cdef Search* search = &solver.search
    cdef list forced = []
    cdef int cell
    cdef Outcome outcome
    if not solver.find(1, allowance):
        if solver.is_exhausted:
            raise ValueError("the marks have no completion")
        return None
    cdef const char* first = PyBytes_AsString(solver.first_solution)
    varying = bytearray(len(puzzle.cells))
    cdef char* is_varying = varying
    tries_empty = bytearray(len(puzzle.cells))
    search.tries_empty = <char*>tries_empty

    for cell in cells:
        if not (0 <= cell < len(puzzle.cells) and has_bit(puzzle.board().open, cell)):
            raise ValueError("not an open cell")
        if len(forced) >= wanted:
            break
        if is_varying[cell]:
            continue
        assume(search, lacks(cell) if first[cell] == BULB else holds(cell))
        outcome = finish(search, allowance)
        if outcome == PAUSED:
            return None
        if outcome == FOUND:
            note_differences(search, first, is_varying, tries_empty)
        else:
            forced.append((cell, BULB if first[cell] == BULB else CROSS))
    return forced


cdef Outcome finish(Search* search, Allowance allowance) except? PAUSED:
    cdef Outcome outcome = PAUSED
    cdef long long work, before
    while outcome == PAUSED and (work := allowance.next_slice()):
        before = search.state.work
        with nogil:
            outcome = run_search(search, work)
        allowance.spend(search.state.work - before)
    if outcome == NO_MEMORY:
        raise MemoryError
    return outcome


cdef void note_differences(Search* search, const char* first, char* is_varying,
                           char* tries_empty) noexcept:
    """Also steer the next solution to differ where none has yet, so that few are needed."""
    cdef int cell
    for cell in range(search.state.cell_count):
        is_varying[cell] |= has_bit(search.state.certain, cell) != (first[cell] == BULB)
        tries_empty[cell] = (first[cell] == BULB) | is_varying[cell]
