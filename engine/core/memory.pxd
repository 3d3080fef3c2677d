# One allocation for a structure's many arrays: lay them out once to measure, then again to place.

from libc.stdlib cimport malloc

cdef struct Arena:
    char* base  # NULL while measuring
    size_t used


cdef inline void* take(Arena* arena, size_t size) noexcept nogil:
    cdef size_t offset = arena.used
    arena.used += (size + 15) & ~(<size_t>15)
    return NULL if arena.base == NULL else arena.base + offset


cdef inline bint reserve(Arena* arena) noexcept nogil:
    """Allocate what was measured. False when there is no memory; the caller frees base."""
    arena.base = <char*>malloc(arena.used + 1)
    arena.used = 0
    return arena.base != NULL
