/* The search for boards of any size. It is propagation.py in C, and makes the same guesses. */
#include <stdlib.h>
#include <string.h>

#include "core.h"

#define GUESSES_A_WATCH 4096

typedef uint16_t Mask;

typedef struct {
    int cell;
    Mask bit;
} Placement;

/* A board after propagation, and the placements of which exactly one must hold there. */
typedef struct {
    Mask candidates[MAX_CELLS];
    Placement choices[MAX_SIZE];
    int count, tried;
} Level;

typedef struct {
    int size, cells, peer_count;
    Mask every_symbol;
    uint8_t units[3 * MAX_SIZE][MAX_SIZE], units_of[MAX_CELLS][3], peers[MAX_CELLS][3 * MAX_SIZE];
    int64_t dead_ends[3 * MAX_SIZE];
    int placed[MAX_CELLS], placed_count;
    Level levels[MAX_CELLS + 1]; /* Each guess settles a cell. */
} Board;

static bool is_single(Mask mask) { return !(mask & (mask - 1)); }

static void lay_out(Board *board, int box_rows, int box_columns) {
    int size = board->size = box_rows * box_columns, filled[3 * MAX_SIZE] = {0};
    board->cells = size * size;
    board->every_symbol = (Mask)((1u << size) - 1);
    board->peer_count = 3 * size - box_rows - box_columns - 1;
    for (int cell = 0; cell < board->cells; cell++) {
        int row = cell / size, column = cell % size, count = 0;
        int top = row - row % box_rows, left = column - column % box_columns;
        int homes[3] = {row, size + column, 2 * size + top + column / box_columns};
        for (int kind = 0; kind < 3; kind++) {
            board->units_of[cell][kind] = (uint8_t)homes[kind];
            board->units[homes[kind]][filled[homes[kind]]++] = (uint8_t)cell;
        }
        for (int r = 0; r < size; r++) {
            bool in_band = r >= top && r < top + box_rows;
            int first = r == row ? 0 : in_band ? left : column;
            int end = r == row ? size : in_band ? left + box_columns : column + 1;
            for (int peer = r * size + first; peer < r * size + end; peer++)
                if (peer != cell) board->peers[cell][count++] = (uint8_t)peer;
        }
    }
    for (int unit = 0; unit < 3 * size; unit++) board->dead_ends[unit] = 1;
}

static bool first_candidates(Board *board, const uint8_t *values, Mask *candidates) {
    Mask used[3 * MAX_SIZE] = {0};
    for (int cell = 0; cell < board->cells; cell++) {
        candidates[cell] = (Mask)(1u << values[cell] >> 1);
        for (int kind = 0; kind < 3; kind++) {
            if (used[board->units_of[cell][kind]] & candidates[cell]) return false;
            used[board->units_of[cell][kind]] |= candidates[cell];
        }
    }
    board->placed_count = 0;
    for (int cell = 0; cell < board->cells; cell++) {
        const uint8_t *homes = board->units_of[cell];
        if (values[cell]) continue;
        Mask left = board->every_symbol & ~(used[homes[0]] | used[homes[1]] | used[homes[2]]);
        if (!(candidates[cell] = left)) return false;
        if (is_single(left)) board->placed[board->placed_count++] = cell;
    }
    return true;
}

static bool place_hidden_singles(Board *board, Mask *candidates) {
    for (int index = 0; index < 3 * board->size; index++) {
        const uint8_t *unit = board->units[index];
        Mask once = 0, twice = 0, settled = 0;
        for (int at = 0; at < board->size; at++) {
            Mask mask = candidates[unit[at]];
            settled |= is_single(mask) ? mask : 0;
            twice |= once & mask;
            once |= mask;
        }
        bool holds = once == board->every_symbol;
        Mask singles = once & ~(twice | settled);
        for (int at = 0; holds && singles && at < board->size; at++) {
            Mask bit = candidates[unit[at]] & singles;
            holds = is_single(bit);
            if (bit && holds) {
                candidates[unit[at]] = bit;
                board->placed[board->placed_count++] = unit[at];
            }
        }
        if (!holds) {
            board->dead_ends[index]++;
            return false;
        }
    }
    return true;
}

static bool propagate(Board *board, Mask *candidates) {
    do {
        while (board->placed_count) {
            int cell = board->placed[--board->placed_count];
            Mask bit = candidates[cell];
            for (int at = 0; at < board->peer_count; at++) {
                int peer = board->peers[cell][at];
                if (!(candidates[peer] & bit)) continue;
                if (!(candidates[peer] ^= bit)) {
                    for (int kind = 0; kind < 3; kind++)
                        board->dead_ends[board->units_of[peer][kind]]++;
                    return false;
                }
                if (is_single(candidates[peer])) board->placed[board->placed_count++] = peer;
            }
        }
        if (!place_hidden_singles(board, candidates)) return false;
    } while (board->placed_count);
    return true;
}

static bool choose_symbol_with_two_places(const Board *board, Level *level) {
    int best = -1;
    Mask bit = 0;
    for (int index = 0; index < 3 * board->size; index++) {
        if (best >= 0 && board->dead_ends[index] <= board->dead_ends[best]) continue;
        Mask once = 0, twice = 0, thrice = 0;
        for (int at = 0; at < board->size; at++) {
            Mask mask = level->candidates[board->units[index][at]];
            thrice |= twice & mask;
            twice |= once & mask;
            once |= mask;
        }
        if (twice & ~thrice) {
            best = index;
            bit = (Mask)(1u << lowest_bit(twice & ~thrice));
        }
    }
    for (int at = 0; best >= 0 && at < board->size; at++)
        if (level->candidates[board->units[best][at]] & bit)
            level->choices[level->count++] = (Placement){board->units[best][at], bit};
    return best >= 0;
}

/* Leaves no choices if the board is full. */
static void choose_narrowest(const Board *board, Level *level) {
    int best = -1;
    int64_t best_width = 1, best_weight = 0;
    for (int cell = 0; cell < board->cells; cell++) {
        if (is_single(level->candidates[cell])) continue;
        int64_t width = count_bits(level->candidates[cell]), weight = 0;
        for (int kind = 0; kind < 3; kind++) weight += board->dead_ends[board->units_of[cell][kind]];
        if (width * best_weight < best_width * weight) {
            best = cell;
            best_width = width;
            best_weight = weight;
        }
    }
    if (best < 0 || (best_width > 2 && choose_symbol_with_two_places(board, level))) return;
    for (unsigned left = level->candidates[best]; left; left &= left - 1)
        level->choices[level->count++] = (Placement){best, (Mask)(1u << lowest_bit(left))};
}

static Ending explore(Board *board, Search *search, Watch watch) {
    Level *level = board->levels;
    for (;;) {
        level->count = level->tried = 0;
        if (propagate(board, level->candidates)) {
            choose_narrowest(board, level);
            if (!level->count) {
                for (int cell = 0; search->count < 2 && cell < board->cells; cell++)
                    search->solutions[search->count][cell] =
                        (uint8_t)(lowest_bit(level->candidates[cell]) + 1);
                if (++search->count >= search->limit) return ENDED;
                if (search->count > 1) search->budget += board->cells;
            } else if (search->guesses >= search->budget) {
                search->finished = false;
                return ENDED;
            } else if (++search->guesses % GUESSES_A_WATCH == 0 && !watch.go_on(watch.context)) {
                return STOPPED;
            }
        }
        for (; level->tried == level->count; level--)
            if (level == board->levels) return ENDED;
        Placement choice = level->choices[level->tried++];
        memcpy(level[1].candidates, level->candidates, board->cells * sizeof(Mask));
        (++level)->candidates[choice.cell] = choice.bit;
        board->placed[0] = choice.cell;
        board->placed_count = 1;
    }
}

Ending search_any_size(Search *search, Watch watch) {
    Board *board = malloc(sizeof *board);
    if (!board) return OUT_OF_MEMORY;
    lay_out(board, search->box_rows, search->box_columns);
    search->count = search->guesses = 0;
    search->finished = true;
    bool possible = first_candidates(board, search->values, board->levels[0].candidates);
    Ending ending = possible ? explore(board, search, watch) : ENDED;
    free(board);
    return ending;
}
