# The operations on one vector of 16-bit lanes. All that differs between processors is in this file.
#
# setup.py defines LL_AVX2, LL_AVX512 or LL_NEON for the module of that name. With none of them a
# vector is a 64-bit integer. The operators & | ^ ~ work on every kind. MSVC has none for its
# vectors, so those modules are C++, in which a vector is a struct and each operator a function.

from libc.stdint cimport uint16_t

# Each size of board gets a copy of the search, whose loops unroll only if all is inlined.
from .. cimport inlining  # no-cython-lint
from ..bits cimport Word

cdef extern from *:
    """
    #include <stdint.h>
    #define LL_OP static CYTHON_INLINE

    #if defined(LL_AVX512)
      #include <immintrin.h>
      #define LL_LANE_STEPS 5
      struct ll_vector { __m512i raw; };
      LL_OP ll_vector operator&(ll_vector a, ll_vector b) {
          return {_mm512_and_si512(a.raw, b.raw)};
      }
      LL_OP ll_vector operator|(ll_vector a, ll_vector b) {
          return {_mm512_or_si512(a.raw, b.raw)};
      }
      LL_OP ll_vector operator^(ll_vector a, ll_vector b) {
          return {_mm512_xor_si512(a.raw, b.raw)};
      }
      LL_OP ll_vector ll_repeat(uint16_t lane) { return {_mm512_set1_epi16((short)lane)}; }
      LL_OP ll_vector ll_widen(const char* bytes) {
          return {_mm512_cvtepu8_epi16(_mm256_loadu_si256((const __m256i*)bytes))};
      }
      LL_OP ll_vector ll_load(const uint64_t* words) { return {_mm512_loadu_si512(words)}; }
      LL_OP void ll_store(uint64_t* words, ll_vector v) { _mm512_storeu_si512(words, v.raw); }
      LL_OP ll_vector ll_add(ll_vector a, ll_vector b) { return {_mm512_add_epi16(a.raw, b.raw)}; }
      LL_OP ll_vector ll_negative_lanes(ll_vector v) { return {_mm512_srai_epi16(v.raw, 15)}; }
      LL_OP ll_vector ll_empty_lanes(ll_vector v) {
          return {_mm512_movm_epi16(_mm512_testn_epi16_mask(v.raw, v.raw))};
      }
      LL_OP int ll_is_zero(ll_vector v) { return _mm512_test_epi16_mask(v.raw, v.raw) == 0; }
      LL_OP int ll_lanes_with(ll_vector v, int bit) {
          return ll_popcount(_mm512_test_epi16_mask(v.raw, ll_repeat((uint16_t)(1 << bit)).raw));
      }
      LL_OP ll_vector ll_move_bits(ll_vector v, int distance) {
          return {distance > 0 ? _mm512_slli_epi16(v.raw, distance)
                               : _mm512_srli_epi16(v.raw, -distance)};
      }
      LL_OP ll_vector ll_move_lanes(ll_vector v, int distance) {
          __m512i lanes = _mm512_set_epi64(
              0x001F001E001D001C, 0x001B001A00190018, 0x0017001600150014, 0x0013001200110010,
              0x000F000E000D000C, 0x000B000A00090008, 0x0007000600050004, 0x0003000200010000);
          uint32_t kept = distance > 0 ? ~0u << distance : ~0u >> -distance;
          return {_mm512_maskz_permutexvar_epi16(
              kept, _mm512_sub_epi16(lanes, _mm512_set1_epi16((short)distance)), v.raw)};
      }
      #define ll_scan_lanes ll_move_lanes

    #elif defined(LL_AVX2)
      #include <immintrin.h>
      #define LL_LANE_STEPS 4
      struct ll_vector { __m256i raw; };
      LL_OP ll_vector operator&(ll_vector a, ll_vector b) {
          return {_mm256_and_si256(a.raw, b.raw)};
      }
      LL_OP ll_vector operator|(ll_vector a, ll_vector b) {
          return {_mm256_or_si256(a.raw, b.raw)};
      }
      LL_OP ll_vector operator^(ll_vector a, ll_vector b) {
          return {_mm256_xor_si256(a.raw, b.raw)};
      }
      LL_OP ll_vector ll_repeat(uint16_t lane) { return {_mm256_set1_epi16((short)lane)}; }
      LL_OP ll_vector ll_widen(const char* bytes) {
          return {_mm256_cvtepu8_epi16(_mm_loadu_si128((const __m128i*)bytes))};
      }
      LL_OP ll_vector ll_load(const uint64_t* words) {
          return {_mm256_loadu_si256((const __m256i*)words)};
      }
      LL_OP void ll_store(uint64_t* words, ll_vector v) {
          _mm256_storeu_si256((__m256i*)words, v.raw);
      }
      LL_OP ll_vector ll_add(ll_vector a, ll_vector b) { return {_mm256_add_epi16(a.raw, b.raw)}; }
      LL_OP ll_vector ll_negative_lanes(ll_vector v) { return {_mm256_srai_epi16(v.raw, 15)}; }
      LL_OP ll_vector ll_empty_lanes(ll_vector v) {
          return {_mm256_cmpeq_epi16(v.raw, _mm256_setzero_si256())};
      }
      LL_OP int ll_is_zero(ll_vector v) { return _mm256_testz_si256(v.raw, v.raw); }
      LL_OP int ll_lanes_with(ll_vector v, int bit) {
          return ll_popcount(_mm256_movemask_epi8(_mm256_slli_epi16(v.raw, 15 - bit)) & 0xAAAAAAAA);
      }
      LL_OP ll_vector ll_move_bits(ll_vector v, int distance) {
          return {distance > 0 ? _mm256_slli_epi16(v.raw, distance)
                               : _mm256_srli_epi16(v.raw, -distance)};
      }
      LL_OP ll_vector ll_move_lanes(ll_vector vector, int distance) {
          __m256i v = vector.raw;
          return {distance > 0 ? _mm256_alignr_epi8(v, _mm256_permute2x128_si256(v, v, 0x08), 14)
                               : _mm256_alignr_epi8(_mm256_permute2x128_si256(v, v, 0x81), v, 2)};
      }
      /* Crossing between the halves is slow, so a scan does that once, at its end. */
      LL_OP ll_vector ll_scan_lanes(ll_vector vector, int distance) {
          __m256i v = vector.raw;
          switch (distance) {
              case 1: return {_mm256_slli_si256(v, 2)};
              case 2: return {_mm256_slli_si256(v, 4)};
              case 4: return {_mm256_slli_si256(v, 8)};
              case -1: return {_mm256_srli_si256(v, 2)};
              case -2: return {_mm256_srli_si256(v, 4)};
              case -4: return {_mm256_srli_si256(v, 8)};
          }
          v = _mm256_shuffle_epi8(v, _mm256_set1_epi16(distance > 0 ? 0x0F0E : 0x0100));
          return {distance > 0 ? _mm256_permute2x128_si256(v, v, 0x08)
                               : _mm256_permute2x128_si256(v, v, 0x81)};
      }

    #elif defined(LL_NEON)
      #include <arm_neon.h>
      #define LL_LANE_STEPS 3
      struct ll_vector { uint16x8_t raw; };
      LL_OP ll_vector operator&(ll_vector a, ll_vector b) { return {vandq_u16(a.raw, b.raw)}; }
      LL_OP ll_vector operator|(ll_vector a, ll_vector b) { return {vorrq_u16(a.raw, b.raw)}; }
      LL_OP ll_vector operator^(ll_vector a, ll_vector b) { return {veorq_u16(a.raw, b.raw)}; }
      LL_OP ll_vector ll_repeat(uint16_t lane) { return {vdupq_n_u16(lane)}; }
      LL_OP ll_vector ll_widen(const char* bytes) {
          return {vmovl_u8(vld1_u8((const uint8_t*)bytes))};
      }
      LL_OP ll_vector ll_load(const uint64_t* words) {
          return {vreinterpretq_u16_u64(vld1q_u64(words))};
      }
      LL_OP void ll_store(uint64_t* words, ll_vector v) {
          vst1q_u64(words, vreinterpretq_u64_u16(v.raw));
      }
      LL_OP ll_vector ll_add(ll_vector a, ll_vector b) { return {vaddq_u16(a.raw, b.raw)}; }
      LL_OP ll_vector ll_negative_lanes(ll_vector v) {
          return {vtstq_u16(v.raw, vdupq_n_u16(0x8000))};
      }
      LL_OP ll_vector ll_empty_lanes(ll_vector v) { return {vceqzq_u16(v.raw)}; }
      LL_OP int ll_is_zero(ll_vector v) { return vmaxvq_u32(vreinterpretq_u32_u16(v.raw)) == 0; }
      LL_OP ll_vector ll_move_bits(ll_vector v, int distance) {
          return {vshlq_u16(v.raw, vdupq_n_s16((int16_t)distance))};
      }
      LL_OP int ll_lanes_with(ll_vector v, int bit) {
          return vaddvq_u16((ll_move_bits(v, -bit) & ll_repeat(1)).raw);
      }
      LL_OP ll_vector ll_move_lanes(ll_vector v, int distance) {
          uint8x16_t bytes = vcombine_u8(vcreate_u8(0x0706050403020100),
                                         vcreate_u8(0x0F0E0D0C0B0A0908));
          bytes = vsubq_u8(bytes, vdupq_n_u8((uint8_t)(2 * distance)));
          return {vreinterpretq_u16_u8(vqtbl1q_u8(vreinterpretq_u8_u16(v.raw), bytes))};
      }
      #define ll_scan_lanes ll_move_lanes

    #else
      #define LL_LANE_STEPS 2
      #define LL_PORTABLE
      typedef uint64_t ll_vector;
      LL_OP ll_vector ll_repeat(uint16_t lane) { return lane * 0x0001000100010001ull; }
      LL_OP ll_vector ll_widen(const char* bytes) {
          const unsigned char* b = (const unsigned char*)bytes;
          return b[0] | (uint64_t)b[1] << 16 | (uint64_t)b[2] << 32 | (uint64_t)b[3] << 48;
      }
      LL_OP ll_vector ll_load(const uint64_t* words) { return *words; }
      LL_OP void ll_store(uint64_t* words, ll_vector v) { *words = v; }
      LL_OP int ll_is_zero(ll_vector v) { return v == 0; }
      LL_OP int ll_lanes_with(ll_vector v, int bit) {
          return (int)((v >> bit & ll_repeat(1)) * ll_repeat(1) >> 48);
      }
      LL_OP ll_vector ll_move_lanes(ll_vector v, int distance) {
          return distance > 0 ? v << 16 * distance : v >> -16 * distance;
      }
      #define ll_scan_lanes ll_move_lanes
      LL_OP ll_vector ll_move_bits(ll_vector v, int distance) {
          return distance > 0 ? v << distance & ll_repeat((uint16_t)(0xFFFF << distance))
                              : v >> -distance & ll_repeat((uint16_t)(0xFFFF >> -distance));
      }
      LL_OP ll_vector ll_add(ll_vector a, ll_vector b) {
          const ll_vector top = ll_repeat(0x8000);
          return ((a & ~top) + (b & ~top)) ^ ((a ^ b) & top);
      }
      LL_OP ll_vector ll_negative_lanes(ll_vector v) { return (v >> 15 & ll_repeat(1)) * 0xFFFF; }
      LL_OP ll_vector ll_empty_lanes(ll_vector v) {
          return ll_negative_lanes(~(v | ((v & ll_repeat(0x7FFF)) + ll_repeat(0x7FFF))));
      }
    #endif

    #ifndef LL_PORTABLE
      LL_OP ll_vector operator~(ll_vector v) { return v ^ ll_repeat(0xFFFF); }
    #endif
    #if defined(LL_AVX2) && defined(__AVX512VL__)
      #define LL_IS_NARROW 1
    #else
      #define LL_IS_NARROW 0
    #endif
    #define LL_LANES (1 << LL_LANE_STEPS)
    """
    ctypedef Word Vector "ll_vector"

    enum:
        LANES "LL_LANES"
        LANE_STEPS "LL_LANE_STEPS"  # its logarithm
        VECTOR_WORDS "(LL_LANES / 4)"
        IS_NARROW "LL_IS_NARROW"  # this build gets only boards that are one vector wide

    Vector repeat "ll_repeat" (uint16_t lane) noexcept nogil
    Vector widen "ll_widen" (const char* bytes) noexcept nogil  # one byte for each lane
    Vector load "ll_load" (const Word* words) noexcept nogil  # four lanes a word, the first lowest
    void store "ll_store" (Word* words, Vector vector) noexcept nogil
    bint is_zero "ll_is_zero" (Vector vector) noexcept nogil
    int lanes_with "ll_lanes_with" (Vector vector, int bit) noexcept nogil  # how many have the bit
    Vector add "ll_add" (Vector first, Vector second) noexcept nogil  # no carry leaves its lane
    Vector negative_lanes "ll_negative_lanes" (Vector vector) noexcept nogil  # all ones, or zero
    Vector empty_lanes "ll_empty_lanes" (Vector vector) noexcept nogil  # likewise
    # Towards the high end if the distance is positive. Zeros come in.
    Vector move_bits "ll_move_bits" (Vector vector, int distance) noexcept nogil
    Vector move_lanes "ll_move_lanes" (Vector vector, int distance) noexcept nogil  # 1 or -1
    # One step of a prefix scan. Over the distances 1, 2, 4 and so on, each lane is brought the
    # stretch of lanes that lies just behind those which it has had.
    Vector scan_lanes "ll_scan_lanes" (Vector vector, int distance) noexcept nogil

cdef enum:
    LANE_BITS = 16
    BIT_STEPS = 4  # its logarithm
