from libc.stdint cimport int64_t

from ..allowance cimport Allowance
from ..deduction.deduction cimport Technique
from .courtyards cimport ShapeLimits
from .judge cimport Judge
from .planted_puzzle cimport Checkpoint, PlantedPuzzle

cdef enum:  # what each fault of a puzzle costs; see also shape_cost
    UNDECIDED_COST = 4  # a cell that the allowed techniques do not decide
    SHALLOW_COST = 3    # each cell by which the easier ones leave fewer than `depth` undecided
    EARLY_COST = 8      # each bulb that they place, in a puzzle that is to open with the hardest


cdef class Optimiser:
    cdef PlantedPuzzle* puzzle
    cdef Judge judge
    cdef Technique hardest, easier
    cdef public int last  # the last technique of the grade, for the final thinning; or 0 for none
    cdef int depth
    cdef public bint opens_hard  # whether the easier techniques must place no bulb
    cdef int single_percent      # the percentage of courtyards that may be single cells
    cdef readonly int undecided  # the cells that the techniques may still leave after thinning
    cdef readonly int left_by_easier, early_bulbs  # as of the last ease_cost
    cdef ShapeLimits shape_limits  # as of the last fault_cost
    cdef int* items              # a list: the cells at fault, or the clues yet to be tried
    cdef int listed
    cdef bint is_local           # whether only the faults of one part of the board are listed

    cdef int attach(self, PlantedPuzzle* puzzle, int most_items, int single_percent,
                    Allowance allowance) except -1
    cdef bint mend_faults(self, int patience, int64_t end, int change_effort) except -1 nogil
    cdef int polish(self, int changes, int limit) except -1 nogil
    cdef int thin_listed(self, bint is_final) except -1 nogil
    cdef int ease_cost(self, int limit) except -1 nogil

    # A subclass supplies these.
    # The cost of the puzzle's faults. Once above the limit, it may stop counting.
    cdef int fault_cost(self, int limit) except -1 nogil
    # List the cells at fault, after a fault_cost that kept within its limit.
    cdef void list_faults(self) noexcept nogil
    # Make a random change near a cell. After False, here and in retouch, the caller restores.
    cdef bint change_near(self, int cell) except -1 nogil
    # Make a small change at a cell for the sake of looks, which `ugliness` measures.
    cdef bint retouch(self, int cell) noexcept nogil
    cdef int64_t ugliness(self) noexcept nogil

    # A subclass whose clues are not simply the puzzle's numbered walls overrides these.
    cdef bint is_ugly(self, int cell) noexcept nogil
    cdef int rank(self, int cost) noexcept nogil
    cdef int load_clues(self) except -1 nogil
    cdef void show_clue(self, int clue, bint is_shown) noexcept nogil
    cdef bint may_help(self, int clue) noexcept nogil
    cdef void save(self, Checkpoint checkpoint) noexcept nogil
    cdef void restore(self, Checkpoint checkpoint) noexcept nogil


cdef inline void list_if(Optimiser optimiser, int item, bint is_wanted) noexcept nogil:
    optimiser.items[optimiser.listed] = item
    optimiser.listed += is_wanted
