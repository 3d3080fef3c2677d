from .draft cimport Draft


cdef void plant_bulbs(Draft* draft) noexcept nogil
cdef void force_bulb(Draft* draft, int cell) noexcept nogil
