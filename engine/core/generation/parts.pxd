cimport cython
from libc.stdint cimport int64_t

from .changes cimport Symmetries
from .optimiser cimport Optimiser
from .planted_puzzle cimport Box


@cython.final
cdef class PartMender(Optimiser):
    cdef Symmetries symmetries
    cdef Box box, core   # the cells that are deduced, and those whose faults are mended
    cdef char* known     # for each cell, its symbol if it counts as decided; otherwise 0
    cdef char* was_known  # the same, as of the last pass that was kept
    cdef char* is_tried  # in this pass
    cdef int* sites      # the cells at fault after that pass
    cdef int site_count
    cdef void* memory

    cdef bint mend_board(self, int64_t effort) except -1 nogil
    cdef void keep_pass(self) noexcept nogil
    cdef int make_pass(self, int most_parts, bint moves_walls, int64_t end) except -1 nogil
    cdef bint mend_part(self, int centre, int core_side, int64_t end) except -1 nogil
    cdef inline bint is_at_fault(self, int cell, bint is_left) noexcept nogil
