from .draft cimport Draft
from .walls cimport Symmetry


cdef void settle(Draft* draft) noexcept nogil
cdef bint change_near(Draft* draft, Symmetry symmetry, int cell, bint may_blank) noexcept nogil
