/* The 9x9 solver: what its kernels share, and the choice among them. See docs/solver.md. */
#include <stdlib.h>
#include <string.h>

#include "core.h"

/* In octal, a digit is one row of one box, and three digits are one row of one band. */
#define EVERY_CELL 0777777777u
#define FIRST_OF_BOX 0111111111u
#define EITHER(mask, set, clear) ((clear) ^ (((set) ^ (clear)) & (mask)))
#define NEXT_BOX(w) EITHER(0077077077u, (w) >> 3, (w) << 6)
#define BOX_AFTER_NEXT(w) EITHER(0007007007u, (w) >> 6, (w) << 3)
#define NEXT_COLUMN(w) EITHER(0444444444u, (w) << 2, (w) >> 1)
#define COLUMN_AFTER_NEXT(w) EITHER(0666666666u, (w) << 1, (w) >> 2)
#define NEXT_BAND(w) (((w) >> 9 | (w) << 18) & EVERY_CELL)

#define GUESSES_A_SOLUTION 81
#define ROUNDS_A_WATCH 65536

#ifdef __GNUC__
#define UNROLLED _Pragma("GCC unroll 27")
#define INLINE static inline __attribute__((always_inline))
#else
#define UNROLLED
#define INLINE static inline
#endif

typedef struct {
    uint32_t candidates[9][3];
} Branch;

/* The branches that a lane has yet to try. Each guess settles a cell, so there are at most 81. */
typedef struct {
    Job *job;
    int depth;
    Branch branches[81];
} Trail;

/* A cell's place is 32 * word + bit. Its peers are in words 0 and 1 joined, and in word 2. */
static uint64_t peers[96][2];
/* Nine bits, each as a byte of its own. */
static uint8_t spread[512][9];

static void fill_tables(void) {
    for (int place = 0; place < 96; place++)
        for (int other = 0; other < 96; other++) {
            int bit = place % 32, other_bit = other % 32;
            bool same_row = place / 32 == other / 32 && bit / 9 == other_bit / 9;
            if (other_bit < 27 && (same_row || bit % 9 == other_bit % 9 || bit / 3 == other_bit / 3))
                peers[place][other / 64] |= (uint64_t)1 << other % 64;
        }
    for (int bits = 0; bits < 512; bits++)
        for (int column = 0; column < 9; column++) spread[bits][column] = bits >> column & 1;
}

INLINE void first_branch(const uint8_t values[81], Branch *branch) {
    for (int i = 0; i < 3; i++) {
        uint32_t holding[10] = {0};
        UNROLLED for (int bit = 0; bit < 27; bit++)
            holding[values[bit / 9 * 27 + i * 9 + bit % 9]] |= 1u << bit;
        UNROLLED for (int digit = 0; digit < 9; digit++)
            branch->candidates[digit][i] = holding[digit + 1] | holding[0];
    }
}

/* Writes one row of each band, from the four bits of its values. */
INLINE void write_rows(uint8_t *values, const uint32_t digit_bits[4]) {
    UNROLLED for (int band = 0; band < 3; band++) {
        uint64_t first_eight = 0, part;
        int last = 0;
        UNROLLED for (int bit = 0; bit < 4; bit++) {
            const uint8_t *bytes = spread[digit_bits[bit] >> 9 * band & 511];
            memcpy(&part, bytes, 8);
            first_eight |= part << bit;
            last |= bytes[8] << bit;
        }
        memcpy(values + 27 * band, &first_eight, 8);
        values[27 * band + 8] = (uint8_t)last;
    }
}

/* Of the cells with two candidates, the one whose guess should reach furthest. */
INLINE int best_place(const uint32_t open[3], const uint32_t pairs[3]) {
    const uint64_t unsettled[2] = {open[0] | (uint64_t)open[1] << 32, open[2]};
    const uint64_t narrow[2] = {pairs[0] | (uint64_t)pairs[1] << 32, pairs[2]};
    const uint64_t *choices = narrow[0] | narrow[1] ? narrow : unsettled;
    int best = 0;
    UNROLLED for (int half = 0; half < 2; half++)
        for (uint64_t left = choices[half]; left; left &= left - 1) {
            int place = 64 * half + lowest_bit(left);
            const uint64_t *seen = peers[place];
            int reach = count_bits(seen[0] & unsettled[0]) + count_bits(seen[1] & unsettled[1]) +
                        count_bits(seen[0] & narrow[0]) + count_bits(seen[1] & narrow[1]);
            int score = reach << 7 | place;
            best = score > best ? score : best;
        }
    return best & 127;
}

/* Moves a busy lane's newest branch to the start of `idle`. */
INLINE bool take_over(Trail *idle, Trail *trails, uint32_t busy) {
    for (; busy; busy &= busy - 1) {
        Trail *other = &trails[lowest_bit(busy)];
        if (other->depth) {
            idle->job = other->job;
            idle->branches[0] = other->branches[--other->depth];
            return true;
        }
    }
    return false;
}

#define NAMED(name) name##_scalar
#define TARGET
#define LANES 1
#include "sweep.h"
#include "lanes.h"

#ifdef __GNUC__
#define NAMED(name) name##_128
#define TARGET
#define LANES 4
#include "sweep.h"
#include "lanes.h"
#endif

#if defined(__GNUC__) && defined(__x86_64__)
#define HAS_AVX_KERNELS
#include <immintrin.h>

#define NAMED(name) name##_avx2
#define TARGET __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define LANES 8
#define LANE_BITS(words) _mm256_movemask_ps((__m256)(words))
#include "sweep.h"
#include "lanes.h"

#define NAMED(name) name##_avx512
#define TARGET __attribute__((target("avx512f,bmi,bmi2,popcnt")))
#define LANES 16
#define LANE_BITS(words) _mm512_test_epi32_mask((__m512i)(words), (__m512i)(words))
#include "sweep.h"
#include "lanes.h"
#endif

int prepare_kernels(Kernel kernels[MAX_KERNELS]) {
    int count = 0;
    fill_tables();
#ifdef HAS_AVX_KERNELS
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
        if (__builtin_cpu_supports("avx512f")) kernels[count++] = (Kernel){"AVX-512", solve_avx512};
        kernels[count++] = (Kernel){"AVX2", solve_avx2};
    }
#endif
#ifdef __GNUC__
    kernels[count++] = (Kernel){"128-bit vectors", solve_128};
#endif
    kernels[count++] = (Kernel){"scalar", solve_scalar};
    return count;
}
