/* What the two searches and the basic techniques offer to the Python module. None knows of Python. */
#ifndef SUDOKULENS_CORE_H
#define SUDOKULENS_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MAX_SIZE 16
#define MAX_CELLS 369 /* A samurai's. */

/* A search asks now and then whether to go on, so that Ctrl-C can stop it. */
typedef struct {
    bool (*go_on)(void *context);
    void *context;
} Watch;

typedef enum { ENDED, STOPPED, OUT_OF_MEMORY, REFUSED } Ending;

/* A 9x9 puzzle. `values` holds its clues, 0 for empty, and later its first solution. */
typedef struct {
    int64_t solutions;
    int64_t guesses_left;
    bool gave_up;
    uint8_t values[81];
} Job;

/* The search over bands, compiled for one set of instructions. It counts up to `limit`. */
typedef struct {
    const char *name;
    Ending (*solve)(Job *jobs, size_t count, int64_t limit, Watch watch);
} Kernel;

#define MAX_KERNELS 4

/* Lists the kernels that this processor runs, the fastest first. Call it once, before any. */
int prepare_kernels(Kernel kernels[MAX_KERNELS]);

/* A puzzle of any size and rules, and what became of it. tables.py describes the two tables. */
typedef struct {
    int size, cells;
    const int16_t *houses, *sums;
    size_t houses_length, sums_length;
    const uint8_t *values;
    const uint16_t *allowed; /* The candidates to which each cell is limited, or NULL. */
    int64_t limit, budget;
    int64_t count, guesses;
    bool finished;
    uint8_t solutions[2][MAX_CELLS];
} Search;

/* Call it once, before any search. */
void prepare_combinations(void);

/* Whether the tables and the values keep within every limit that the search relies on. */
bool is_well_formed(const Search *search);

Ending search_any_rules(Search *search, Watch watch);

#define MAX_CAGE 9 /* in cells, for the basic techniques */

/* What the basic techniques need beside a puzzle, and their result. _native.pyi describes these. */
typedef struct {
    const uint8_t *is_block, *crossings, *areas, *rungs;
    size_t is_block_length, crossings_length, areas_length, rungs_length;
    uint8_t candidates[(MAX_SIZE * MAX_CELLS + 7) / 8]; /* before, and then after */
    uint32_t needed;
} Basics;

/* Of `puzzle`, which must be well formed, it takes the tables and the values. */
Ending apply_basics(const Search *puzzle, Basics *job);

static inline int count_bits(uint64_t bits) {
#ifdef __GNUC__
    return __builtin_popcountll(bits);
#else
    bits -= bits >> 1 & 0x5555555555555555u;
    bits = (bits & 0x3333333333333333u) + (bits >> 2 & 0x3333333333333333u);
    return (int)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fu) * 0x0101010101010101u >> 56);
#endif
}

static inline int lowest_bit(uint64_t bits) {
#ifdef __GNUC__
    return __builtin_ctzll(bits);
#else
    return count_bits(~bits & (bits - 1));
#endif
}

#endif
