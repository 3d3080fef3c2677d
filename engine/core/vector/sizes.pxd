# Starts the vector search. The sizes of board that people set each have their own copy of it, in
# which the loops are unrolled and the planes stay in registers: that is twice as fast.

from libc.stdint cimport uintptr_t
from libc.stdlib cimport free

from ..bits cimport Index
from ..board cimport Layout, is_classic
from ..memory cimport Arena, reserve, take
from .backtracking cimport Workspace, search_in
from .lanes cimport LANE_BITS, LANES, Vector
from .planes cimport PLANE_COUNT, POSITION_PLANES, Planes, size_of
from .regions cimport place_regions
from .symbols cimport dealt_bytes
from .vector_run cimport OUT_OF_MEMORY, VectorEnding, VectorRun

cdef enum:
    MOST_UNROLLED = 6  # vectors in a plane


cdef inline VectorEnding search(VectorRun* run) noexcept nogil:
    cdef const Layout* layout = &run.layout
    cdef Planes planes = Planes(NULL, (layout.columns - 1) // LANES + 1,
                                (layout.rows - 1) // LANE_BITS + 1)
    cdef Arena arena = Arena(NULL, 0)
    cdef Workspace space
    place_arrays(&space, &arena, &planes, run)
    if not reserve(&arena):
        return OUT_OF_MEMORY
    place_arrays(&space, &arena, &planes, run)
    cdef VectorEnding ending = search_by_size(run, &space, planes)
    free(arena.base)
    return ending


cdef inline VectorEnding search_by_size(VectorRun* run, Workspace* space,
                                        Planes planes) noexcept nogil:
    """Each call inlines a copy of the search. The tests of LANES omit sizes that are rare."""
    cdef Index wide = planes.wide, tall = planes.tall
    cdef Index wide_for_16 = 16 // min(LANES, 16)
    if not is_classic(&run.layout):
        if tall == 1 and wide == wide_for_16:
            return search_unrolled(run, space, wide_for_16, 1, False)
    elif tall == 1:
        if wide == 1:
            return search_unrolled(run, space, 1, 1, True)
        if wide == 2:
            return search_unrolled(run, space, 2, 1, True)
        if wide == 3 and LANES <= 8:
            return search_unrolled(run, space, 3, 1, True)
        if wide == 4 and LANES <= 4:
            return search_unrolled(run, space, 4, 1, True)
    elif tall == 2:
        if wide == 1 and LANES >= 16:
            return search_unrolled(run, space, 1, 2, True)
        if wide == 2:
            return search_unrolled(run, space, 2, 2, True)
        if wide == 3 and 8 <= LANES <= 16:
            return search_unrolled(run, space, 3, 2, True)
    return search_in(run, space, planes, False)


cdef inline VectorEnding search_unrolled(VectorRun* run, Workspace* space, Index wide, Index tall,
                                         bint has_only_walls) noexcept nogil:
    """No pointer can reach planes on the stack, so the compiler keeps them in registers."""
    cdef Vector memory[MOST_UNROLLED * PLANE_COUNT]
    return search_in(run, space, Planes(&memory[0], wide, tall), has_only_walls)


cdef inline void place_arrays(Workspace* space, Arena* arena, Planes* planes,
                              const VectorRun* run) noexcept nogil:
    cdef const Layout* layout = &run.layout
    cdef Index size = size_of(planes[0])
    space.dealt = <char*>take(arena, dealt_bytes(planes[0], layout))
    space.column_totals = <unsigned char*>take(arena, planes.wide * LANES)
    space.unmet_regions = <int*>take(arena, run.most_decisions * sizeof(int))
    space.regions.unmet_count = 0
    if layout.region_of != NULL:
        place_regions(&space.regions, arena, planes[0], layout)
    planes.memory = take_vectors(arena, PLANE_COUNT * size)
    space.positions = take_vectors(arena, run.most_decisions * POSITION_PLANES * size)


cdef inline Vector* take_vectors(Arena* arena, Index count) noexcept nogil:
    cdef uintptr_t start = <uintptr_t>take(arena, (count + 1) * sizeof(Vector))
    return <Vector*>((start + sizeof(Vector) - 1) & ~<uintptr_t>(sizeof(Vector) - 1))
