# Whether a vector path was built, the processor has its instructions, and the system saves its
# registers. MSVC's /arch allows more than vectors, so a path asks for its whole level of x86-64.

cdef extern from *:
    """
    #ifdef LL_BUILT_AVX2
      #ifdef _MSC_VER
        #include <intrin.h>
        #include <immintrin.h>
        #define ll_cpuid(leaf, r) __cpuidex((int*)r, (int)leaf, 0)
        static unsigned ll_saved_registers(void) { return (unsigned)_xgetbv(0); }
      #else
        #include <cpuid.h>
        #define ll_cpuid(leaf, r) __cpuid_count(leaf, 0, r[0], r[1], r[2], r[3])
        static unsigned ll_saved_registers(void) {
            unsigned low, high;
            __asm__ __volatile__("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
            return low;
        }
      #endif
      enum { LL_EAX, LL_EBX, LL_ECX };
      static int ll_has_features(unsigned leaf, int name, unsigned bits) {
          unsigned answer[4], first_leaf = leaf & 0x80000000u;
          ll_cpuid(first_leaf, answer);
          if (answer[LL_EAX] < leaf) return 0;
          ll_cpuid(leaf, answer);
          return (answer[name] & bits) == bits;
      }
      static int ll_has_avx2(void) {
          /* FMA, MOVBE, POPCNT, AVX and F16C; and OSXSAVE, without which xgetbv is illegal */
          return ll_has_features(1, LL_ECX, 1 << 12 | 3 << 22 | 7 << 27)
              && ll_has_features(7, LL_EBX, 1 << 3 | 1 << 5 | 1 << 8)  /* BMI1, AVX2, BMI2 */
              && ll_has_features(0x80000001u, LL_ECX, 1 << 5)          /* LZCNT */
              && (ll_saved_registers() & 0x06) == 0x06;                /* XMM, YMM */
      }
      static int ll_has_avx512(void) {
          return ll_has_avx2()
              && ll_has_features(7, LL_EBX, 3u << 16 | 1u << 28 | 3u << 30)  /* F, DQ, CD, BW, VL */
              && (ll_saved_registers() & 0xE0) == 0xE0;                      /* masks, ZMM */
      }
    #else
      #define ll_has_avx2() 0
      #define ll_has_avx512() 0
    #endif
    #ifdef LL_BUILT_NEON
      #define ll_has_neon() 1
    #else
      #define ll_has_neon() 0
    #endif
    """
    bint has_avx2 "ll_has_avx2" ()
    bint has_avx512 "ll_has_avx512" ()
    bint has_neon "ll_has_neon" ()
