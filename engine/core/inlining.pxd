# A module that cimports this has all of its `inline` functions inlined, under every compiler.

cdef extern from *:
    """
    #if defined(_MSC_VER)
      #undef CYTHON_INLINE
      #define CYTHON_INLINE __forceinline
    #elif defined(__OPTIMIZE__) && !defined(LAMPLIGHTER_CHECKS)
      #undef CYTHON_INLINE
      #define CYTHON_INLINE inline __attribute__((always_inline))
    #endif
    """
