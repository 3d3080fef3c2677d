from .judge cimport Judge
from .planted_puzzle cimport Box

cdef enum:
    DIGITS = 5
    WORST_DISLIKE = 3


# `dislikes` says, from 0 to WORST_DISLIKE, how much to avoid each digit.
cdef int thin_by_solver(Judge judge, const int* dislikes, Box box, bint* is_sure) except -1 nogil
cdef bint renumber(Judge judge, const int* dislikes, Box box) except -1 nogil
