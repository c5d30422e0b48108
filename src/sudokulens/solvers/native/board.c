/* Checks the flat tables of a search, and builds the tables that follow from them. */
#include <string.h>

#include "board.h"

#define SUM_HEAD 4 /* The numbers before a sum's cells. */

static bool are_cells(const int16_t *cells, size_t count, int cell_count) {
    for (size_t at = 0; at < count; at++)
        if (cells[at] < 0 || cells[at] >= cell_count) return false;
    return true;
}

static Sum sum_at(const int16_t *numbers) {
    return (Sum){numbers[0], numbers[1], numbers[2], numbers[3], numbers + SUM_HEAD};
}

bool is_well_formed(const Search *search) {
    int size = search->size, sum_count = 0;
    if (size < 2 || size > MAX_SIZE || search->cells < 1) return false;
    if (search->houses_length % size || search->houses_length / size > MAX_HOUSES) return false;
    for (int cell = 0; cell < search->cells; cell++)
        if (search->values[cell] > size) return false;
    for (size_t at = 0; at < search->sums_length; sum_count++) {
        if (search->sums_length - at < SUM_HEAD || sum_count == MAX_SUMS) return false;
        Sum sum = sum_at(search->sums + at);
        int longest = sum.kind == ANY ? 63 / (size - 1) : size; /* Its totals fit in a word. */
        if (sum.count < 1 || sum.count > longest || sum.count > MAX_SIZE) return false;
        at += SUM_HEAD + sum.count;
        if (at > search->sums_length || !are_cells(sum.cells, sum.count, search->cells)) return false;
    }
    return are_cells(search->houses, search->houses_length, search->cells);
}

static void make_peers(Board *board, const int16_t *cells, int count) {
    Cells group = {{0}};
    for (int at = 0; at < count; at++) group.words[cells[at] / 64] |= (uint64_t)1 << cells[at] % 64;
    for (int at = 0; at < count; at++)
        for (int word = 0; word < board->cell_words; word++)
            board->sees[cells[at]].words[word] |= group.words[word];
}

static void list_peers(Board *board) {
    int count = 0;
    for (int cell = 0; cell < board->cells; cell++) {
        uint64_t *words = board->sees[cell].words;
        words[cell / 64] &= ~((uint64_t)1 << cell % 64);
        board->first_peer[cell] = count;
        for (int word = 0; word < board->cell_words; word++)
            for (uint64_t left = words[word]; left; left &= left - 1)
                board->peers[count++] = (int16_t)(64 * word + lowest_bit(left));
    }
    board->first_peer[board->cells] = count;
}

/* Each house starts with one dead end, so a cell's first weight is its number of houses. */
static void list_homes(Board *board) {
    int places = board->house_count * board->size, end = 0;
    memset(board->weights, 0, board->cells * sizeof *board->weights);
    for (int at = 0; at < places; at++) board->weights[board->houses[at]]++;
    for (int cell = 0; cell < board->cells; cell++)
        board->first_home[cell] = end += (int)board->weights[cell];
    board->first_home[board->cells] = end;
    for (int house = 0; house < board->house_count; house++) {
        board->dead_ends[house] = 1;
        for (int at = house * board->size; at < (house + 1) * board->size; at++)
            board->homes[--board->first_home[board->houses[at]]] = (uint8_t)house;
    }
}

static void list_sums(Board *board, const Search *search) {
    board->sum_count = 0;
    if (search->sums_length) memset(board->sums_of, 0, board->cells * sizeof *board->sums_of);
    for (size_t at = 0; at < search->sums_length;) {
        Sum sum = sum_at(search->sums + at);
        at += SUM_HEAD + sum.count;
        if (sum.kind != ANY) make_peers(board, sum.cells, sum.count);
        if (sum.kind == NO_TOTAL) continue;
        int index = board->sum_count++;
        board->sums[index] = sum;
        for (const int16_t *cell = sum.cells; cell < sum.cells + sum.count; cell++) {
            board->sums_of[*cell].words[index / 64] |= (uint64_t)1 << index % 64;
            board->weights[*cell] += FOR_A_SUM / (sum.count * sum.count);
        }
    }
    board->sum_words = WORDS_FOR(board->sum_count);
}

void lay_out(Board *board, const Search *search) {
    board->size = search->size;
    board->cells = search->cells;
    board->cell_words = WORDS_FOR(search->cells);
    board->every_symbol = (Mask)((1u << search->size) - 1);
    board->houses = search->houses;
    board->house_count = (int)(search->houses_length / search->size);
    memset(board->sees, 0, board->cells * sizeof *board->sees);
    for (int house = 0; house < board->house_count; house++)
        make_peers(board, board->houses + house * board->size, board->size);
    list_homes(board);
    list_sums(board, search);
    list_peers(board);
}
