from .draft cimport SIDES, Draft, beside


cdef void clear_courtyards(Draft* draft) noexcept nogil
cdef void mend_courtyards(Draft* draft) noexcept nogil
cdef bint cede_cell(Draft* draft, int cell) noexcept nogil


cdef inline bint is_single(const Draft* draft, int cell) noexcept nogil:
    """Whether a cell is a courtyard by itself."""
    cdef int side
    if draft.now.owners[cell] != cell:
        return False
    for side in range(SIDES):
        if draft.now.owners[beside(draft, cell, side)] == cell:
            return False
    return True
