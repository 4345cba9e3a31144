// The hand-written loop in C, as a yardstick: no borders, holes or missing data. The fastest form
// differs from CPU to CPU, so the benchmark tries each. A count is a multiple of BLOCK.
#include <math.h>
#include <string.h>

enum { BLOCK = 256 };

// The lower triangle's plane, bent by the cell's twist as far as the point is past the fold.
static inline float height(float h00, float h10, float h01, float h11, float fx, float fy) {
  float past = fx + fy - 1, bend = 0.5f * (past + fabsf(past));
  return h00 + fx * (h10 - h00) + fy * (h01 - h00) + bend * (h11 - h10 - h01 + h00);
}

void plain(const float *map, int size, const float *xs, const float *ys, float *restrict out, int count) {
  for (int k = 0; k < count; k++) {
    int i = xs[k], j = ys[k], at = j * size + i;
    out[k] = height(map[at], map[at + 1], map[at + size], map[at + size + 1], xs[k] - i, ys[k] - j);
  }
}

// The loads have a loop of their own, so that their misses overlap and gcc vectorises the rest.
void staged(const float *map, int size, const float *xs, const float *ys, float *restrict out, int count) {
  int corners[BLOCK];
  float lower[2 * BLOCK], upper[2 * BLOCK];
  for (; count > 0; count -= BLOCK, xs += BLOCK, ys += BLOCK, out += BLOCK) {
    for (int k = 0; k < BLOCK; k++) corners[k] = (int) ys[k] * size + (int) xs[k];
    for (int k = 0; k < BLOCK; k++) {
      memcpy(lower + 2 * k, map + corners[k], 2 * sizeof(float));
      memcpy(upper + 2 * k, map + corners[k] + size, 2 * sizeof(float));
    }
    for (int k = 0; k < BLOCK; k++) {
      out[k] = height(lower[2 * k], lower[2 * k + 1], upper[2 * k], upper[2 * k + 1],
                      xs[k] - (int) xs[k], ys[k] - (int) ys[k]);
    }
  }
}

#ifdef __AVX2__
#include <immintrin.h>

// Two neighbouring heights for each of the points 0, 1, 4 and 5.
static inline __m256 pairs(const float *row, const int *at) {
  __m128 low = _mm_loadh_pi(_mm_castsi128_ps(_mm_loadu_si64(row + at[0])), (const __m64 *) (row + at[1]));
  __m128 high = _mm_loadh_pi(_mm_castsi128_ps(_mm_loadu_si64(row + at[4])), (const __m64 *) (row + at[5]));
  return _mm256_set_m128(high, low);
}

// Loads straight into registers and transposes there, for CPUs whose gathers are slow.
void transposed(const float *map, int size, const float *xs, const float *ys, float *restrict out, int count) {
  int corners[BLOCK];
  for (; count > 0; count -= BLOCK, xs += BLOCK, ys += BLOCK, out += BLOCK) {
    for (int k = 0; k < BLOCK; k++) corners[k] = (int) ys[k] * size + (int) xs[k];
    for (int k = 0; k < BLOCK; k += 8) {
      __m256 lower0 = pairs(map, corners + k), lower1 = pairs(map, corners + k + 2);
      __m256 upper0 = pairs(map + size, corners + k), upper1 = pairs(map + size, corners + k + 2);
      __m256 h00 = _mm256_shuffle_ps(lower0, lower1, 0x88), h10 = _mm256_shuffle_ps(lower0, lower1, 0xdd);
      __m256 h01 = _mm256_shuffle_ps(upper0, upper1, 0x88), h11 = _mm256_shuffle_ps(upper0, upper1, 0xdd);
      __m256 x = _mm256_loadu_ps(xs + k), y = _mm256_loadu_ps(ys + k);
      __m256 fx = x - _mm256_floor_ps(x), fy = y - _mm256_floor_ps(y);
      __m256 bend = _mm256_max_ps(fx + fy - 1.0f, _mm256_setzero_ps());
      _mm256_storeu_ps(out + k, h00 + fx * (h10 - h00) + fy * (h01 - h00) + bend * (h11 - h10 - h01 + h00));
    }
  }
}
#endif

#ifdef __AVX512DQ__
// Each lane of a gather takes two neighbouring heights.
void gathered(const float *map, int size, const float *xs, const float *ys, float *out, int count) {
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
#endif
