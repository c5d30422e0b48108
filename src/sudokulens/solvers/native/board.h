/* The tables of one search under any rules, which board.c builds. */
#ifndef SUDOKULENS_BOARD_H
#define SUDOKULENS_BOARD_H

#include "core.h"

#define MAX_HOUSES 192
#define MAX_SUMS 1024 /* sums.py keeps to it. */
/* What a cell's weight gains where there are sums. propagation.py says why. */
#define FOR_A_SUM 960
#define FOR_A_BROKEN_SUM 60
#define FOR_A_FAILED_GUESS 30
#define WORDS_FOR(bits) (((bits) + 63) / 64)

typedef uint16_t Mask; /* A bit for each symbol. */

typedef struct {
    uint64_t words[WORDS_FOR(MAX_CELLS)];
} Cells;

typedef struct {
    uint64_t words[WORDS_FOR(MAX_SUMS)];
} Sums;

enum { NO_TOTAL, DIFFERENT, ANY }; /* `Kind` in sums.py */

/* Its first `added` cells count, less the others. */
typedef struct {
    int kind, total, count, added;
    const int16_t *cells;
} Sum;

typedef struct {
    int size, cells, house_count, sum_count, cell_words, sum_words;
    Mask every_symbol;
    const int16_t *houses; /* `size` cells for each */
    Cells sees[MAX_CELLS];
    int16_t peers[MAX_CELLS * MAX_CELLS]; /* A cell's run from its `first_peer` to the next's. */
    int first_peer[MAX_CELLS + 1];
    int first_home[MAX_CELLS + 1];
    uint8_t homes[MAX_HOUSES * MAX_SIZE]; /* The houses of each cell, listed as the peers are. */
    Sum sums[MAX_SUMS];
    Sums sums_of[MAX_CELLS];

    /* What changes during the search. */
    int64_t dead_ends[MAX_HOUSES], weights[MAX_CELLS];
    int placed[MAX_CELLS], placed_count; /* Cells whose symbol is yet to leave their peers. */
    Mask summed[MAX_CELLS];              /* The candidates that the sums last heard of. */
    Sums waiting;
} Board;

void lay_out(Board *board, const Search *search);

/* Removes what the sums rule out, until a cell is settled or nothing is left to do.
   False means a contradiction. */
bool apply_sums(Board *board, Mask *candidates);

/* The sets of `count` symbols that make the total, in rising order, up to `*end`. */
const Mask *combinations_making(int count, int total, const Mask **end);

static inline bool is_single(unsigned mask) { return !(mask & (mask - 1)); }

#endif
