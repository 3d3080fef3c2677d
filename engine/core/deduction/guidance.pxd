from .argument cimport Search


cdef void study_solution(Search* search) noexcept nogil
cdef void study_claims(Search* search, int bulb) noexcept nogil
