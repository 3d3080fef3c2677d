from .draft cimport Draft


cdef void clear_courtyards(Draft* draft) noexcept nogil
cdef void mend_courtyards(Draft* draft) noexcept nogil
cdef bint cede_cell(Draft* draft, int cell) noexcept nogil
cdef int shape_cost(Draft* draft, int single_share) noexcept nogil
