/* The search under any rules. It is propagation.py in C, and makes the same guesses. */
#include <stdlib.h>
#include <string.h>

#include "board.h"

#define GUESSES_A_WATCH 4096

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

static void note_dead_end(Board *board, int house) {
    board->dead_ends[house]++;
    for (int at = 0; at < board->size; at++) board->weights[board->houses[house * board->size + at]]++;
}

static bool first_candidates(Board *board, const Search *search, Mask *candidates) {
    const uint8_t *values = search->values;
    for (int cell = 0; cell < board->cells; cell++) {
        candidates[cell] = values[cell] ? (Mask)(1u << (values[cell] - 1)) : board->every_symbol;
        if (search->allowed && !(candidates[cell] &= search->allowed[cell])) return false;
    }
    for (int cell = 0; cell < board->cells; cell++) {
        Mask bit = candidates[cell];
        for (int at = board->first_peer[cell]; values[cell] && at < board->first_peer[cell + 1]; at++)
            if (!(candidates[board->peers[at]] &= ~bit)) return false;
    }
    board->placed_count = 0;
    for (int cell = 0; cell < board->cells; cell++)
        if (!values[cell] && is_single(candidates[cell])) board->placed[board->placed_count++] = cell;
    return true;
}

static bool clear_peers(Board *board, Mask *candidates) {
    while (board->placed_count) {
        int cell = board->placed[--board->placed_count];
        Mask bit = candidates[cell];
        for (int at = board->first_peer[cell], end = board->first_peer[cell + 1]; at < end; at++) {
            int peer = board->peers[at];
            if (!(candidates[peer] & bit)) continue;
            if (!(candidates[peer] ^= bit)) {
                for (int home = board->first_home[peer]; home < board->first_home[peer + 1]; home++)
                    note_dead_end(board, board->homes[home]);
                return false;
            }
            if (is_single(candidates[peer])) board->placed[board->placed_count++] = peer;
        }
    }
    return true;
}

static bool place_hidden_singles(Board *board, Mask *candidates) {
    for (int index = 0; index < board->house_count; index++) {
        const int16_t *house = board->houses + index * board->size;
        Mask once = 0, twice = 0, settled = 0;
        for (int at = 0; at < board->size; at++) {
            Mask mask = candidates[house[at]];
            settled |= is_single(mask) ? mask : 0;
            twice |= once & mask;
            once |= mask;
        }
        bool holds = once == board->every_symbol;
        Mask singles = once & ~(twice | settled);
        for (int at = 0; holds && singles && at < board->size; at++) {
            Mask bit = candidates[house[at]] & singles;
            holds = is_single(bit);
            if (bit && holds) {
                candidates[house[at]] = bit;
                board->placed[board->placed_count++] = house[at];
            }
        }
        if (!holds) {
            note_dead_end(board, index);
            return false;
        }
    }
    return true;
}

static bool propagate(Board *board, Mask *candidates) {
    do {
        if (!clear_peers(board, candidates)) return false;
        if (board->sum_count && !apply_sums(board, candidates)) return false;
        if (!board->placed_count && !place_hidden_singles(board, candidates)) return false;
    } while (board->placed_count);
    return true;
}

static bool choose_symbol_with_two_places(const Board *board, Level *level) {
    const int16_t *best = NULL;
    int64_t most_dead_ends = 0;
    Mask bit = 0;
    for (int index = 0; index < board->house_count; index++) {
        if (board->dead_ends[index] <= most_dead_ends) continue;
        const int16_t *house = board->houses + index * board->size;
        Mask once = 0, twice = 0, thrice = 0;
        for (int at = 0; at < board->size; at++) {
            Mask mask = level->candidates[house[at]];
            thrice |= twice & mask;
            twice |= once & mask;
            once |= mask;
        }
        if (twice & ~thrice) {
            best = house;
            most_dead_ends = board->dead_ends[index];
            bit = (Mask)(1u << lowest_bit(twice & ~thrice));
        }
    }
    for (int at = 0; best && at < board->size; at++)
        if (level->candidates[best[at]] & bit)
            level->choices[level->count++] = (Placement){best[at], bit};
    return best != NULL;
}

/* Leaves no choices if the board is full. */
static void choose_narrowest(const Board *board, Level *level) {
    int best = -1;
    int64_t best_width = 1, best_weight = -1;
    for (int cell = 0; cell < board->cells; cell++) {
        if (is_single(level->candidates[cell])) continue;
        int64_t width = count_bits(level->candidates[cell]), weight = board->weights[cell];
        if (board->sum_count) width *= width;
        if (width * best_weight < best_width * weight) {
            best = cell;
            best_width = width;
            best_weight = weight;
        }
    }
    if (best < 0) return;
    if (best_width > 2 && !board->sum_count && choose_symbol_with_two_places(board, level)) return;
    for (unsigned left = level->candidates[best]; left; left &= left - 1)
        level->choices[level->count++] = (Placement){best, (Mask)(1u << lowest_bit(left))};
}

static Ending explore(Board *board, Level *levels, Search *search, Watch watch) {
    Level *level = levels;
    size_t board_bytes = board->cells * sizeof(Mask);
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
        } else if (board->sum_count && level > levels) {
            board->weights[level[-1].choices[0].cell] += FOR_A_FAILED_GUESS;
        }
        for (; level->tried == level->count; level--)
            if (level == levels) return ENDED;
        Placement choice = level->choices[level->tried++];
        if (board->sum_count) {
            memcpy(board->summed, level->candidates, board_bytes);
            memset(&board->waiting, 0, sizeof board->waiting);
        }
        memcpy(level[1].candidates, level->candidates, board_bytes);
        (++level)->candidates[choice.cell] = choice.bit;
        board->placed[0] = choice.cell;
        board->placed_count = 1;
    }
}

Ending search_any_rules(Search *search, Watch watch) {
    Board *board = malloc(sizeof *board);
    Level *levels = malloc((search->cells + 1) * sizeof *levels); /* Each guess settles a cell. */
    Ending ending = OUT_OF_MEMORY;
    if (board && levels) {
        lay_out(board, search);
        memset(board->summed, 0, sizeof board->summed); /* So every sum is applied at first. */
        memset(&board->waiting, 0, sizeof board->waiting);
        search->count = search->guesses = 0;
        search->finished = true;
        bool possible = first_candidates(board, search, levels->candidates);
        ending = possible ? explore(board, levels, search, watch) : ENDED;
    }
    free(board);
    free(levels);
    return ending;
}
