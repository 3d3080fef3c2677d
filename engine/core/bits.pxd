# Bit planes: arrays of 64-bit words, addressed by bit. Compiler differences stay in this file.
# A plane ends with one spare word, so that a window may start at any of its bits.

from libc.stdint cimport uint64_t

ctypedef uint64_t Word
ctypedef Py_ssize_t Index  # as wide as a pointer, so that using one takes no conversion

cdef extern from *:
    """
    #include <stdint.h>
    #if defined(_MSC_VER)
      #include <intrin.h>
      static __inline int ll_lowest_bit(uint64_t word) {
          unsigned long index;
          _BitScanForward64(&index, word);
          return (int)index;
      }
      #if defined(_M_ARM64)
        #define ll_popcount(word) ((int)_CountOneBits64(word))
      #else
        #define ll_popcount(word) ((int)__popcnt64(word))
      #endif
    #else
      #define ll_lowest_bit(word) __builtin_ctzll(word)
      #define ll_popcount(word) __builtin_popcountll(word)
    #endif
    """
    int lowest_bit "ll_lowest_bit" (Word word) noexcept nogil  # word must not be 0
    int popcount "ll_popcount" (Word word) noexcept nogil


cdef inline int plane_words(int bits) noexcept nogil:
    return (bits >> 6) + 2


cdef inline Word low_bits(int length) noexcept nogil:
    """A word with its lowest 1 to 64 bits set."""
    return ~(<Word>0) >> (64 - length)


cdef inline bint has_bit(const Word* plane, Index bit) noexcept nogil:
    return (plane[bit >> 6] >> (bit & 63)) & 1


cdef inline void set_bit(Word* plane, Index bit) noexcept nogil:
    plane[bit >> 6] |= (<Word>1) << (bit & 63)


cdef inline void clear_bit(Word* plane, Index bit) noexcept nogil:
    plane[bit >> 6] &= ~((<Word>1) << (bit & 63))


cdef inline Word window(const Word* plane, Index start) noexcept nogil:
    """The 64 bits from start on, whether or not they straddle two words."""
    cdef int shift = start & 63
    plane += start >> 6
    return (plane[0] >> shift) | ((plane[1] << 1) << (63 - shift))


cdef inline void set_window(Word* plane, Index start, Word mask) noexcept nogil:
    cdef int shift = start & 63
    plane += start >> 6
    plane[0] |= mask << shift
    plane[1] |= (mask >> 1) >> (63 - shift)
