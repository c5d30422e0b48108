/* A board on which the basic techniques work, which basics.c and basic_cages.c share. */
#ifndef SUDOKULENS_BASICS_H
#define SUDOKULENS_BASICS_H

#include "board.h"

/* A cage's empty cells, and what the ways to fill them have between them. */
typedef struct {
    int count, total, cells[MAX_CAGE];
    Cells empty;
    bool is_known;       /* Whether the next three hold for the cells' candidates as they are. */
    Mask used[MAX_CAGE]; /* by some way, in each cell */
    Mask possible, required;
} OpenCage;

typedef struct {
    Board board;
    Basics *job;
    Mask candidates[MAX_CELLS]; /* A filled cell has none. */
    Cells empty, houses[MAX_HOUSES];
    int house_totals[MAX_HOUSES]; /* of their empty cells */
    OpenCage cages[MAX_CELLS];
    int cage_of[MAX_CELLS]; /* or -1 */
    bool has_changed;
    size_t areas_tried[2]; /* in vain since the last placement, in bytes: for innies, and for outies */
} Grid;

/* Does nothing unless the symbol is a candidate there. */
void place(Grid *grid, int cell, unsigned bit);

static inline void rule_out(Grid *grid, int cell, unsigned symbols) {
    if (!(grid->candidates[cell] & symbols)) return;
    grid->candidates[cell] &= (Mask)~symbols;
    grid->has_changed = true;
    if (grid->cage_of[cell] >= 0) grid->cages[grid->cage_of[cell]].is_known = false;
}

/* Each makes the moves of one technique. `houses` is the most that an area may have. */
void last_cells(Grid *grid);
void single_innies(Grid *grid, int houses);
void single_outies(Grid *grid, int houses);
void cage_combinations(Grid *grid);
void required_digits(Grid *grid);
void cage_arrangements(Grid *grid);
void cage_overlaps(Grid *grid);

static inline bool holds(const Cells *set, int cell) { return set->words[cell / 64] >> cell % 64 & 1; }
static inline void flip(Cells *set, int cell) { set->words[cell / 64] ^= (uint64_t)1 << cell % 64; }

#endif
