# One allocation for a structure's many arrays: lay them out once to measure, then again to place.

from libc.stdlib cimport malloc

cdef extern from *:
    """
    #include <string.h>
    /* AddressSanitizer sees an arena as one block, so its build fences each array with a gap. */
    #if defined(__SANITIZE_ADDRESS__)
      #include <sanitizer/asan_interface.h>
      #include <stdint.h>
      #define LL_GAP 32
      static inline void ll_fence(char* start, size_t size, size_t room) {
          ASAN_UNPOISON_MEMORY_REGION(start, size);
          ASAN_POISON_MEMORY_REGION(start + size, room - size);
      }
      __attribute__((no_sanitize_address, unused))
      static void ll_clear(volatile char* start, size_t size) { while (size) start[--size] = 0; }
      __attribute__((no_sanitize_address, unused))
      static void ll_copy(void* target, const void* source, size_t size) {
          for (size /= 8; size--;) ((volatile uint64_t*)target)[size] = ((uint64_t*)source)[size];
      }
    #else
      #define LL_GAP 0
      #define ll_fence(start, size, room) ((void)0)
      #define ll_clear(start, size) memset(start, 0, size)
      #define ll_copy(target, source, size) memcpy(target, source, size)
    #endif
    """
    const size_t GAP "LL_GAP"
    void fence "ll_fence" (char* start, size_t size, size_t room) noexcept nogil
    void clear "ll_clear" (char* start, size_t size) noexcept nogil
    # memcpy for a run of whole arrays, with the gaps between them
    void copy_arrays "ll_copy" (void* target, const void* source, size_t size) noexcept nogil

cdef struct Arena:
    char* base  # NULL while measuring
    size_t used


cdef inline void* take(Arena* arena, size_t size) noexcept nogil:
    cdef size_t offset = arena.used
    arena.used += (size + GAP + 15) & ~(<size_t>15)
    if arena.base == NULL:
        return NULL
    fence(arena.base + offset, size, arena.used - offset)
    return arena.base + offset


cdef inline void clear_between(void* first, const void* end) noexcept nogil:
    """Zero the arrays from one up to, but not including, another."""
    clear(<char*>first, <const char*>end - <char*>first)


cdef inline bint reserve(Arena* arena) noexcept nogil:
    """Allocate what was measured. False when there is no memory; the caller frees base."""
    arena.base = <char*>malloc(arena.used + 1)
    arena.used = 0
    return arena.base != NULL
