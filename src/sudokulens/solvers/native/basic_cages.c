/* The basic techniques that take cages. The tutor's cages.py, cage_overlaps.py and sums.py say why
   each holds. */
#include <string.h>

#include "basics.h"

static void place_value(Grid *grid, int cell, int value) {
    if (value >= 1 && value <= grid->board.size) place(grid, cell, 1u << (value - 1));
}

void last_cells(Grid *grid) {
    for (OpenCage *cage = grid->cages; cage < grid->cages + grid->board.sum_count; cage++)
        if (cage->count == 1) place_value(grid, cage->cells[0], cage->total);
}

/* Takes cages from an area: those wholly inside it or, for an outie, all that touch it. If one cell
   is left over on that side and none on the other, what is left of the total is its value. */
static void place_lone_cell(Grid *grid, const uint8_t *houses, int count, bool is_outie) {
    int words = grid->board.cell_words, total = 0, across = 0, lone = -1;
    Cells inside = {{0}};
    for (int at = 0; at < count; at++) {
        total += grid->house_totals[houses[at]];
        for (int word = 0; word < words; word++)
            inside.words[word] |= grid->houses[houses[at]].words[word] & grid->empty.words[word];
    }
    Cells left = inside;
    for (const OpenCage *cage = grid->cages; cage < grid->cages + grid->board.sum_count; cage++) {
        if (!cage->count) continue;
        uint64_t within = 0, without = 0;
        for (int word = 0; word < words; word++) {
            within |= cage->empty.words[word] & inside.words[word];
            without |= cage->empty.words[word] & ~inside.words[word];
        }
        if (!within) continue;
        if (without && ++across > 1) return; /* Each leaves a cell over. */
        if (without && !is_outie) continue;
        total -= cage->total;
        for (int word = 0; word < words; word++) left.words[word] ^= cage->empty.words[word];
    }
    for (int word = 0; word < words; word++) {
        uint64_t cells = left.words[word];
        if (!cells) continue;
        if (lone >= 0 || cells & (cells - 1)) return;
        lone = 64 * word + lowest_bit(cells);
    }
    if (lone >= 0 && holds(&inside, lone) != is_outie) place_value(grid, lone, is_outie ? -total : total);
}

static void place_lone_cells(Grid *grid, int most_houses, bool is_outie) {
    for (size_t *at = &grid->areas_tried[is_outie]; *at < grid->job->areas_length;) {
        const uint8_t *area = grid->job->areas + *at;
        if (*area > most_houses) return;
        *at += 1 + *area;
        place_lone_cell(grid, area + 1, *area, is_outie);
        if (grid->has_changed) return;
    }
}

void single_innies(Grid *grid, int houses) { place_lone_cells(grid, houses, false); }
void single_outies(Grid *grid, int houses) { place_lone_cells(grid, houses, true); }

/* Adds to `used` what each cell takes in some arrangement of the combination. False if there is none.
   Its symbols are handed out from the lowest, so a set of cells says which of them are gone. */
static bool arrange(unsigned combination, const Mask *candidates, int count, Mask *used) {
    unsigned symbols[MAX_CAGE], all = (1u << count) - 1;
    uint8_t taken[1 << MAX_CAGE]; /* how many cells a set has, plus one, if it can be reached */
    bool can_finish[1 << MAX_CAGE];
    for (int at = 0; at < count; at++, combination &= combination - 1)
        symbols[at] = combination & -combination;
    memset(taken, 0, all + 1);
    taken[0] = 1;
    for (unsigned set = 0; set < all; set++)
        for (int at = 0; taken[set] && at < count; at++)
            if (!(set >> at & 1) && candidates[at] & symbols[taken[set] - 1])
                taken[set | 1u << at] = taken[set] + 1;
    if (!taken[all]) return false;
    can_finish[all] = true;
    for (unsigned set = all; set--;) {
        can_finish[set] = false;
        for (int at = 0; taken[set] && at < count; at++)
            if (!(set >> at & 1) && candidates[at] & symbols[taken[set] - 1] && can_finish[set | 1u << at]) {
                can_finish[set] = true;
                used[at] |= (Mask)symbols[taken[set] - 1];
            }
    }
    return true;
}

/* Finds the ways to fill the cage from these candidates, with all of the `wanted` symbols. */
static void find_ways(OpenCage *cage, const Mask *candidates, unsigned wanted) {
    unsigned free = 0;
    for (int at = 0; at < cage->count; at++) free |= candidates[at];
    memset(cage->used, 0, sizeof cage->used);
    cage->possible = 0;
    cage->required = (Mask)free;
    const Mask *end, *combination = combinations_making(cage->count, cage->total, &end);
    for (; combination < end && *combination <= free; combination++)
        if (!(*combination & ~free) && !(wanted & ~*combination) &&
            arrange(*combination, candidates, cage->count, cage->used)) {
            cage->possible |= *combination;
            cage->required &= *combination;
        }
}

static const OpenCage *with_ways(Grid *grid, int index) {
    OpenCage *cage = &grid->cages[index];
    if (!cage->is_known) {
        Mask candidates[MAX_CAGE] = {0};
        for (int at = 0; at < cage->count; at++) candidates[at] = grid->candidates[cage->cells[at]];
        find_ways(cage, candidates, 0);
        cage->is_known = true;
    }
    return cage;
}

void cage_combinations(Grid *grid) {
    for (int index = 0; index < grid->board.sum_count; index++) {
        const OpenCage *cage = with_ways(grid, index);
        for (int at = 0; at < cage->count; at++) rule_out(grid, cage->cells[at], ~cage->possible);
    }
}

void cage_arrangements(Grid *grid) {
    for (int index = 0; index < grid->board.sum_count; index++) {
        const OpenCage *cage = with_ways(grid, index);
        for (int at = 0; at < cage->count; at++) rule_out(grid, cage->cells[at], ~cage->used[at]);
    }
}

static void require(Grid *grid, const OpenCage *cage, unsigned bit) {
    Cells seeing = grid->empty;
    int places = 0, last = 0;
    for (int at = 0; at < cage->count; at++) {
        if (!(grid->candidates[cage->cells[at]] & bit)) continue;
        places++;
        last = cage->cells[at];
        for (int word = 0; word < grid->board.cell_words; word++)
            seeing.words[word] &= grid->board.sees[last].words[word];
    }
    if (places == 1) place(grid, last, bit);
    for (int word = 0; places > 1 && word < grid->board.cell_words; word++)
        for (uint64_t left = seeing.words[word]; left; left &= left - 1)
            rule_out(grid, 64 * word + lowest_bit(left), bit);
}

void required_digits(Grid *grid) {
    for (int index = 0; index < grid->board.sum_count; index++) {
        const OpenCage *cage = with_ways(grid, index);
        for (unsigned left = cage->required; left; left &= left - 1) require(grid, cage, left & -left);
    }
}

/* The cage has this symbol within the house. */
static void confine(Grid *grid, OpenCage cage, int house, unsigned bit) {
    Mask candidates[MAX_CAGE] = {0};
    for (int at = 0; at < cage.count; at++) {
        bool is_inside = holds(&grid->houses[house], cage.cells[at]);
        candidates[at] = (Mask)(grid->candidates[cage.cells[at]] & (is_inside ? ~0u : ~bit));
    }
    find_ways(&cage, candidates, bit);
    for (int at = 0; at < cage.count; at++) rule_out(grid, cage.cells[at], ~cage.used[at]);
}

void cage_overlaps(Grid *grid) {
    const Board *board = &grid->board;
    for (int house = 0; house < board->house_count; house++) {
        const int16_t *cells = board->houses + house * board->size;
        for (unsigned bit = 1; bit <= board->every_symbol; bit <<= 1) {
            int only = -1, places = 0;
            for (int at = 0; at < board->size; at++)
                if (grid->candidates[cells[at]] & bit) {
                    int cage = grid->cage_of[cells[at]];
                    only = !places++ || cage == only ? cage : -1;
                }
            if (only >= 0) confine(grid, grid->cages[only], house, bit);
        }
    }
}
