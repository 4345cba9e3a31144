// The hand-written loop with AVX-512 gathers, as a yardstick: no borders, holes or missing data.
#include <immintrin.h>

int has_avx512(void) { return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq"); }

// The count is a multiple of 16. Each lane of a gather takes two neighbouring heights.
__attribute__((target("avx512f,avx512dq,fma")))
void heights(const float *map, int size, const float *xs, const float *ys, float *out, int count) {
  const __m512i left = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
  const __m512i right = _mm512_add_epi32(left, _mm512_set1_epi32(1));
  for (int k = 0; k < count; k += 16) {
    __m512 x = _mm512_loadu_ps(xs + k), y = _mm512_loadu_ps(ys + k);
    __m512i i = _mm512_cvttps_epi32(x), j = _mm512_cvttps_epi32(y);
    __m512 fx = x - _mm512_cvtepi32_ps(i), fy = y - _mm512_cvtepi32_ps(j);
    __m512i corner = _mm512_add_epi32(_mm512_mullo_epi32(j, _mm512_set1_epi32(size)), i);
    __m256i first = _mm512_castsi512_si256(corner), second = _mm512_extracti32x8_epi32(corner, 1);
    __m512 lower0 = _mm512_castpd_ps(_mm512_i32gather_pd(first, map, 4));
    __m512 lower1 = _mm512_castpd_ps(_mm512_i32gather_pd(second, map, 4));
    __m512 upper0 = _mm512_castpd_ps(_mm512_i32gather_pd(first, map + size, 4));
    __m512 upper1 = _mm512_castpd_ps(_mm512_i32gather_pd(second, map + size, 4));
    __m512 h00 = _mm512_permutex2var_ps(lower0, left, lower1);
    __m512 h10 = _mm512_permutex2var_ps(lower0, right, lower1);
    __m512 h01 = _mm512_permutex2var_ps(upper0, left, upper1);
    __m512 h11 = _mm512_permutex2var_ps(upper0, right, upper1);
    __m512 bend = _mm512_max_ps(fx + fy - 1.0f, _mm512_setzero_ps());
    _mm512_storeu_ps(out + k, h00 + fx * (h10 - h00) + fy * (h01 - h00) + bend * (h11 - h10 - h01 + h00));
  }
}
