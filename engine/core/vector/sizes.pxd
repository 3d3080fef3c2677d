# Starts the vector search. The sizes of board that people set each have their own copy of it, in
# which the loops are unrolled and the planes stay in registers: that is twice as fast.

from libc.stdint cimport uintptr_t
from libc.stdlib cimport free

from ..bits cimport Index, Word
from ..board cimport Layout, is_classic
from ..memory cimport GAP, Arena, reserve, take
from .backtracking cimport Workspace, search_in
from .lanes cimport IS_NARROW, LANE_BITS, LANES, Vector
from .planes cimport PLANE_COUNT, POSITION_PLANES, Planes, size_of
from .regions cimport place_regions
from .symbols cimport dealt_bytes
from .vector_run cimport OUT_OF_MEMORY, VectorEnding, VectorRun

cdef enum:
    MOST_UNROLLED = 6  # vectors in a plane
    STACK_WORDS = 3000  # enough for a small board, on which malloc would show

ctypedef VectorEnding (*SizedSearch)(VectorRun* run, Workspace* space) noexcept nogil


cdef inline VectorEnding search(VectorRun* run) noexcept nogil:
    cdef const Layout* layout = &run.layout
    cdef Arena arena = Arena(NULL, 0)
    cdef Workspace space
    cdef Word stack[STACK_WORDS]
    space.planes = Planes(NULL, (layout.columns - 1) // LANES + 1,
                          (layout.rows - 1) // LANE_BITS + 1)
    place_arrays(&space, &arena, run)
    cdef bint is_on_stack = GAP == 0 and arena.used <= sizeof(stack)  # a gap is for the sanitizer
    if is_on_stack:
        arena = Arena(<char*>stack, 0)
    elif not reserve(&arena):
        return OUT_OF_MEMORY
    place_arrays(&space, &arena, run)
    cdef VectorEnding ending = copy_for(space.planes.wide, space.planes.tall,
                                        is_classic(layout))(run, &space)
    if not is_on_stack:
        free(arena.base)
    return ending


cdef inline SizedSearch copy_for(Index wide, Index tall, bint has_only_walls) noexcept nogil:
    """Copies take seconds to compile. The tests of constants come first, which drops the unused."""
    if LANES == 32 and wide == 1 and tall == 2 and has_only_walls:
        return classic_1x2
    if LANES >= 16 and wide == 1 and tall == 1:
        return classic_1x1 if has_only_walls else variant_1x1
    if IS_NARROW:
        return any_size
    if LANES <= 16 and wide == 2 and tall == 1:
        return classic_2x1 if has_only_walls else variant_2x1
    if LANES == 4 and wide == 3 and tall == 1 and not has_only_walls:
        return variant_3x1
    if has_only_walls:
        if LANES <= 8 and wide == 3 and tall == 1:
            return classic_3x1
        if LANES == 4 and wide == 4 and tall == 1:
            return classic_4x1
        if LANES >= 16 and wide == 2 and tall == 2:
            return classic_2x2
        if 8 <= LANES <= 16 and wide == 3 and tall == 2:
            return classic_3x2
    return any_size


cdef inline list unrolled_sizes():
    """For the tests: the most rows and columns of each copy, and whether it is for classic ones."""
    cdef int tall, wide, kind
    return [(tall * LANE_BITS, wide * LANES, kind == 1)
            for tall in range(1, MOST_UNROLLED + 1) for wide in range(1, MOST_UNROLLED + 1)
            for kind in range(2) if copy_for(wide, tall, kind) != any_size]


cdef inline VectorEnding any_size(VectorRun* run, Workspace* space) noexcept nogil:
    return search_in(run, space, space.planes, is_classic(&run.layout))


cdef inline VectorEnding classic_1x1(VectorRun* run, Workspace* space) noexcept nogil:
    return search_unrolled(run, space, 1, 1, True)


cdef inline VectorEnding classic_2x1(VectorRun* run, Workspace* space) noexcept nogil:
    return search_unrolled(run, space, 2, 1, True)


cdef inline VectorEnding classic_3x1(VectorRun* run, Workspace* space) noexcept nogil:
    return search_unrolled(run, space, 3, 1, True)


cdef inline VectorEnding classic_4x1(VectorRun* run, Workspace* space) noexcept nogil:
    return search_unrolled(run, space, 4, 1, True)


cdef inline VectorEnding classic_1x2(VectorRun* run, Workspace* space) noexcept nogil:
    return search_unrolled(run, space, 1, 2, True)


cdef inline VectorEnding classic_2x2(VectorRun* run, Workspace* space) noexcept nogil:
    return search_unrolled(run, space, 2, 2, True)


cdef inline VectorEnding classic_3x2(VectorRun* run, Workspace* space) noexcept nogil:
    return search_unrolled(run, space, 3, 2, True)


cdef inline VectorEnding variant_1x1(VectorRun* run, Workspace* space) noexcept nogil:
    return search_unrolled(run, space, 1, 1, False)


cdef inline VectorEnding variant_2x1(VectorRun* run, Workspace* space) noexcept nogil:
    return search_unrolled(run, space, 2, 1, False)


cdef inline VectorEnding variant_3x1(VectorRun* run, Workspace* space) noexcept nogil:
    return search_unrolled(run, space, 3, 1, False)


cdef inline VectorEnding search_unrolled(VectorRun* run, Workspace* space, Index wide, Index tall,
                                         bint has_only_walls) noexcept nogil:
    """No pointer can reach planes on the stack, so the compiler keeps them in registers."""
    cdef Vector memory[MOST_UNROLLED * PLANE_COUNT]
    return search_in(run, space, Planes(&memory[0], wide, tall), has_only_walls)


cdef inline void place_arrays(Workspace* space, Arena* arena, const VectorRun* run) noexcept nogil:
    cdef Planes* planes = &space.planes
    cdef const Layout* layout = &run.layout
    cdef Index size = size_of(planes[0])
    space.dealt = <char*>take(arena, dealt_bytes(planes[0], layout))
    space.column_totals = <unsigned char*>take(arena, planes.wide * LANES)
    if layout.region_of != NULL:
        place_regions(&space.regions, arena, planes[0], layout, run.most_decisions)
    planes.memory = take_vectors(arena, PLANE_COUNT * size)
    space.positions = take_vectors(arena, run.most_decisions * POSITION_PLANES * size)


cdef inline Vector* take_vectors(Arena* arena, Index count) noexcept nogil:
    cdef uintptr_t start = <uintptr_t>take(arena, (count + 1) * sizeof(Vector))
    return <Vector*>((start + sizeof(Vector) - 1) & ~<uintptr_t>(sizeof(Vector) - 1))
