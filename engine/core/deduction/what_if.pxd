# What-ifs: suppose a mark, take level 1 steps, and see whether a rule breaks.

from libc.stdint cimport int64_t

from ..bits cimport Word
from ..memory cimport Arena
from .deduction cimport Survey
from .position cimport Position

cdef enum:
    SHORT_ROUNDS = 2  # the rounds of level 1 steps that W1 follows

# Deduces beyond level 1 from a supposition, until a rule breaks or nothing more follows.
ctypedef void (*Reasoner)(void* context) noexcept nogil

# One pass over all suppositions. It can be paused, and begins anew once the position changes.
cdef struct Scan:
    Word* untried[2]  # the cells on which a cross, and a bulb, is yet to be supposed
    Scan* longer     # a scan of more rounds, which need not repeat what is harmless; or NULL
    Reasoner reason_on  # or NULL
    void* context
    Survey* survey      # if not NULL, it gets the outcome of every supposition that fails
    int words
    int cursor        # the cell last tried
    int decided       # the length of the trail to which all this applies
    int most_rounds
    int64_t settle_at  # the work after which the best so far will do
    int best          # the literal that failed with least effort, and the cells that it decided
    int best_effort   # in rounds
    int best_size

cdef void place_scan(Scan* scan, int cells, int most_rounds, Scan* longer,
                     Arena* arena) noexcept nogil
cdef bint run_scan(Scan* scan, Position* position, int64_t extra_work,
                   int64_t work_limit) noexcept nogil
