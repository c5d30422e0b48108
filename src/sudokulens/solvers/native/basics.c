/* Applies the basic techniques, always the easiest that has a move. It is basics.py in C. */
#include <stdlib.h>
#include <string.h>

#include "basics.h"

/* `BASIC_TECHNIQUES` in making/rungs.py has the same order. */
enum {
    FULL_HOUSE, LAST_CELL, HIDDEN_SINGLE, NAKED_SINGLE, SINGLE_INNIE, SINGLE_OUTIE, COMBINATIONS,
    REQUIRED_DIGIT, ARRANGEMENTS, POINTING, CLAIMING, OVERLAP, NAKED_PAIR
};

void place(Grid *grid, int cell, unsigned bit) {
    if (!(grid->candidates[cell] & bit) || !is_single(bit)) return;
    const Board *board = &grid->board;
    int value = lowest_bit(bit) + 1;
    rule_out(grid, cell, ~0u);
    flip(&grid->empty, cell);
    grid->areas_tried[0] = grid->areas_tried[1] = 0;
    const int16_t *end = board->peers + board->first_peer[cell + 1];
    for (const int16_t *peer = board->peers + board->first_peer[cell]; peer < end; peer++)
        if (board->sum_count) rule_out(grid, *peer, bit);
        else grid->candidates[*peer] &= (Mask)~bit; /* No cage needs telling, which saves a branch. */
    for (int at = board->first_home[cell]; at < board->first_home[cell + 1]; at++)
        grid->house_totals[board->homes[at]] -= value;
    if (grid->cage_of[cell] < 0) return;
    OpenCage *cage = &grid->cages[grid->cage_of[cell]];
    int at = 0;
    while (cage->cells[at] != cell) at++;
    cage->cells[at] = cage->cells[--cage->count];
    cage->total -= value;
    flip(&cage->empty, cell);
}

static const int16_t *cells_of(const Grid *grid, int house) {
    return grid->board.houses + house * grid->board.size;
}

static void full_houses(Grid *grid) {
    for (int house = 0; house < grid->board.house_count; house++) {
        int count = 0, last = 0;
        for (int word = 0; word < grid->board.cell_words; word++) {
            uint64_t empty = grid->houses[house].words[word] & grid->empty.words[word];
            if (!empty) continue;
            count += empty & (empty - 1) ? 2 : 1;
            last = 64 * word + lowest_bit(empty);
        }
        if (count == 1) place(grid, last, grid->candidates[last]);
    }
}

static void hidden_singles(Grid *grid, bool in_blocks_only) {
    for (int house = 0; house < grid->board.house_count; house++) {
        if (in_blocks_only && !grid->job->is_block[house]) continue;
        const int16_t *cells = cells_of(grid, house);
        unsigned once = 0, twice = 0;
        for (int at = 0; at < grid->board.size; at++) {
            twice |= once & grid->candidates[cells[at]];
            once |= grid->candidates[cells[at]];
        }
        for (int at = 0; once != twice && at < grid->board.size; at++)
            if (grid->candidates[cells[at]] & ~twice)
                place(grid, cells[at], grid->candidates[cells[at]] & ~twice);
    }
}

static void naked_singles(Grid *grid) {
    for (int cell = 0; cell < grid->board.cells; cell++)
        if (grid->candidates[cell] && is_single(grid->candidates[cell]))
            place(grid, cell, grid->candidates[cell]);
}

/* Symbols whose places in `home` all lie in `other` leave the rest of that. */
static void lock(Grid *grid, int home, int other) {
    const int16_t *own = cells_of(grid, home), *others = cells_of(grid, other);
    unsigned shared = 0, elsewhere = 0;
    for (int at = 0; at < grid->board.size; at++)
        *(holds(&grid->houses[other], own[at]) ? &shared : &elsewhere) |= grid->candidates[own[at]];
    for (int at = 0; shared & ~elsewhere && at < grid->board.size; at++)
        if (!holds(&grid->houses[home], others[at])) rule_out(grid, others[at], shared & ~elsewhere);
}

static void locked_candidates(Grid *grid, bool from_blocks) {
    const uint8_t *pairs = grid->job->crossings;
    for (size_t at = 0; at < grid->job->crossings_length; at += 2)
        lock(grid, pairs[at + !from_blocks], pairs[at + from_blocks]);
}

static void naked_pairs_in(Grid *grid, const int16_t *cells, int count) {
    for (int one = 0; one < count; one++) {
        unsigned pair = grid->candidates[cells[one]];
        if (is_single(pair) || !is_single(pair & (pair - 1))) continue;
        for (int other = one + 1; other < count; other++)
            for (int at = 0; grid->candidates[cells[other]] == pair && at < count; at++)
                if (at != one && at != other) rule_out(grid, cells[at], pair);
    }
}

static void naked_pairs(Grid *grid) {
    const Board *board = &grid->board;
    for (int house = 0; house < board->house_count; house++)
        naked_pairs_in(grid, cells_of(grid, house), board->size);
    for (int cage = 0; cage < board->sum_count; cage++)
        naked_pairs_in(grid, board->sums[cage].cells, board->sums[cage].count);
}

static void make_moves(Grid *grid, int technique, int reach) {
    switch (technique) {
    case FULL_HOUSE: full_houses(grid); break;
    case LAST_CELL: last_cells(grid); break;
    case HIDDEN_SINGLE: hidden_singles(grid, reach == 1); break;
    case NAKED_SINGLE: naked_singles(grid); break;
    case SINGLE_INNIE: single_innies(grid, reach); break;
    case SINGLE_OUTIE: single_outies(grid, reach); break;
    case COMBINATIONS: cage_combinations(grid); break;
    case REQUIRED_DIGIT: required_digits(grid); break;
    case ARRANGEMENTS: cage_arrangements(grid); break;
    case POINTING: locked_candidates(grid, true); break;
    case CLAIMING: locked_candidates(grid, false); break;
    case OVERLAP: cage_overlaps(grid); break;
    case NAKED_PAIR: naked_pairs(grid); break;
    }
}

static bool are_houses(const uint8_t *houses, size_t count, int house_count) {
    for (size_t at = 0; at < count; at++)
        if (houses[at] >= house_count) return false;
    return true;
}

static bool tables_fit(const Basics *job, int house_count) {
    for (size_t at = 0; at < job->areas_length; at += 1 + job->areas[at])
        if (job->areas[at] >= job->areas_length - at ||
            !are_houses(job->areas + at + 1, job->areas[at], house_count))
            return false;
    return job->is_block_length == (size_t)house_count && job->crossings_length % 2 == 0 &&
           job->rungs_length % 2 == 0 && job->rungs_length / 2 <= 32 &&
           are_houses(job->crossings, job->crossings_length, house_count);
}

/* False means that a cage is too large, or overlaps another. */
static bool open_cages(Grid *grid) {
    const Board *board = &grid->board;
    for (int cell = 0; cell < board->cells; cell++) grid->cage_of[cell] = -1;
    if (board->sum_count > board->cells) return false;
    for (int index = 0; index < board->sum_count; index++) {
        const Sum *sum = &board->sums[index];
        if (sum->count > MAX_CAGE) return false;
        OpenCage *cage = &grid->cages[index];
        *cage = (OpenCage){.count = sum->count, .total = sum->total};
        for (int at = 0; at < sum->count; at++) {
            if (grid->cage_of[sum->cells[at]] >= 0) return false;
            grid->cage_of[cage->cells[at] = sum->cells[at]] = index;
            flip(&cage->empty, sum->cells[at]);
        }
    }
    return true;
}

static void start(Grid *grid, const uint8_t *values) {
    const Board *board = &grid->board;
    grid->areas_tried[0] = grid->areas_tried[1] = 0;
    memset(&grid->empty, 0, sizeof grid->empty);
    memset(grid->houses, 0, board->house_count * sizeof *grid->houses);
    for (int house = 0; house < board->house_count; house++) {
        grid->house_totals[house] = board->size * (board->size + 1) / 2;
        for (int at = 0; at < board->size; at++) flip(&grid->houses[house], cells_of(grid, house)[at]);
    }
    for (int cell = 0; cell < board->cells; cell++) {
        grid->candidates[cell] = board->every_symbol;
        flip(&grid->empty, cell);
    }
    for (int cell = 0; cell < board->cells; cell++)
        if (values[cell]) place(grid, cell, 1u << (values[cell] - 1));
    for (int cell = 0; cell < board->cells; cell++)
        for (unsigned left = grid->candidates[cell]; left; left &= left - 1) {
            int bit = lowest_bit(left) * board->cells + cell;
            if (!(grid->job->candidates[bit / 8] >> bit % 8 & 1)) rule_out(grid, cell, left & -left);
        }
}

static bool is_full(const Grid *grid) {
    for (int word = 0; word < grid->board.cell_words; word++)
        if (grid->empty.words[word]) return false;
    return true;
}

/* Makes moves of the first `count` rungs, and returns whether there were any. Their order doesn't
   change the end, so the rule of 45, which is slow, waits until the others have none. */
static bool sweep(Grid *grid, int count) {
    grid->has_changed = false;
    for (int slow = 0; slow < 2; slow++)
        for (const uint8_t *rung = grid->job->rungs; rung < grid->job->rungs + 2 * count; rung += 2) {
            if ((*rung == SINGLE_INNIE || *rung == SINGLE_OUTIE) != slow) continue;
            make_moves(grid, rung[0], rung[1]);
            if (grid->has_changed) return true;
        }
    return false;
}

static void climb(Grid *grid) {
    Basics *job = grid->job;
    job->needed = 0;
    for (int rung = 0; 2 * (size_t)rung < job->rungs_length && !is_full(grid); rung++) {
        grid->has_changed = false;
        make_moves(grid, job->rungs[2 * rung], job->rungs[2 * rung + 1]);
        if (!grid->has_changed) continue;
        job->needed |= (uint32_t)1 << rung;
        while (!is_full(grid) && sweep(grid, rung + 1)) continue;
    }
    memset(job->candidates, 0, sizeof job->candidates);
    for (int cell = 0; cell < grid->board.cells; cell++)
        for (unsigned left = grid->candidates[cell]; left; left &= left - 1) {
            int bit = lowest_bit(left) * grid->board.cells + cell;
            job->candidates[bit / 8] |= (uint8_t)(1 << bit % 8);
        }
}

Ending apply_basics(const Search *puzzle, Basics *job) {
    Grid *grid = malloc(sizeof *grid);
    if (!grid) return OUT_OF_MEMORY;
    grid->job = job;
    lay_out(&grid->board, puzzle);
    bool fits = tables_fit(job, grid->board.house_count) && open_cages(grid);
    if (fits) {
        start(grid, puzzle->values);
        climb(grid);
    }
    free(grid);
    return fits ? ENDED : REFUSED;
}
