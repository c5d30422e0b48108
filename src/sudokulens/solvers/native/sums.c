/* What the sums rule out. It is sum_filters.py in C. */
#include <string.h>

#include "board.h"

#define MAX_TOTAL (MAX_SIZE * (MAX_SIZE + 1) / 2)
#define KEY(count, total) ((count) * (MAX_TOTAL + 1) + (total))
#define KEYS KEY(MAX_SIZE + 1, 0)

/* Every set of symbols, by its number of values, then by their sum, and then by its mask. */
static Mask combinations[1 << MAX_SIZE];
static int first_combination[KEYS + 1];

void prepare_combinations(void) {
    static int16_t keys[1 << MAX_SIZE];
    memset(first_combination, 0, sizeof first_combination);
    first_combination[0] = 1;
    for (unsigned mask = 1; mask < 1 << MAX_SIZE; mask++) {
        keys[mask] = (int16_t)(keys[mask & (mask - 1)] + KEY(1, lowest_bit(mask) + 1));
        first_combination[keys[mask]]++;
    }
    for (int key = 1; key <= KEYS; key++) first_combination[key] += first_combination[key - 1];
    for (int mask = (1 << MAX_SIZE) - 1; mask >= 0; mask--)
        combinations[--first_combination[keys[mask]]] = (Mask)mask;
}

const Mask *combinations_making(int count, int total, const Mask **end) {
    if (total < 0 || total > MAX_TOTAL) return *end = combinations;
    *end = combinations + first_combination[KEY(count, total) + 1];
    return combinations + first_combination[KEY(count, total)];
}

static void wake(Board *board, int cell) {
    for (int word = 0; word < board->sum_words; word++)
        board->waiting.words[word] |= board->sums_of[cell].words[word];
}

/* Leaves a cell only the candidates in `kept`. False means that it has none. */
static inline bool keep(Board *board, Mask *candidates, int cell, unsigned kept) {
    if (!(candidates[cell] & ~kept)) return true;
    if (!(candidates[cell] &= (Mask)kept)) return false;
    if (is_single(candidates[cell])) board->placed[board->placed_count++] = cell;
    board->summed[cell] = candidates[cell];
    wake(board, cell);
    return true;
}

/* Applies naked and hidden singles to cells that must share out one combination. */
static bool share_out(unsigned combination, unsigned *masks, int count) {
    for (unsigned done = 0;;) {
        unsigned once = 0, twice = 0, settled = 0;
        for (int at = 0; at < count; at++) {
            unsigned mask = masks[at];
            if (is_single(mask)) {
                if (!mask || settled & mask) return false;
                settled |= mask;
            }
            twice |= once & mask;
            once |= mask;
        }
        if (once != combination) return false;
        unsigned hidden = once & ~(twice | settled);
        if (!hidden && settled == done) return true;
        done = settled;
        for (int at = 0; at < count; at++) {
            if (masks[at] & hidden) {
                if (!is_single(masks[at] &= hidden)) return false;
            } else if (!is_single(masks[at])) {
                masks[at] &= ~settled;
            }
        }
    }
}

/* A symbol that one of these cells must hold leaves every cell that sees all of its places. */
static bool lock(Board *board, Mask *candidates, const int *cells, int count, unsigned bit) {
    for (int word = 0; word < board->cell_words; word++) {
        uint64_t common = ~(uint64_t)0;
        bool has_a_place = false;
        for (int at = 0; at < count; at++)
            if (candidates[cells[at]] & bit) {
                common &= board->sees[cells[at]].words[word];
                has_a_place = true;
            }
        if (!has_a_place) return false;
        for (; common; common &= common - 1)
            if (!keep(board, candidates, 64 * word + lowest_bit(common), ~bit)) return false;
    }
    return true;
}

/* The settled cells' symbols have left the open ones, since all are peers. */
static bool filter_different(Board *board, Mask *candidates, const Sum *sum) {
    int open[MAX_SIZE], count = 0, total = sum->total;
    unsigned free = 0, possible[MAX_SIZE], masks[MAX_SIZE], needed = ~0u;
    for (int at = 0; at < sum->count; at++) {
        unsigned mask = candidates[sum->cells[at]];
        if (is_single(mask)) {
            total -= lowest_bit(mask) + 1;
        } else {
            possible[count] = 0;
            open[count++] = sum->cells[at];
            free |= mask;
        }
    }
    if (!count || total < 0 || total > MAX_TOTAL) return !count && !total;
    for (const Mask *end, *each = combinations_making(count, total, &end); each < end; each++) {
        unsigned combination = *each;
        if (combination > free) break;
        if (combination & ~free) continue;
        for (int at = 0; at < count; at++) masks[at] = candidates[open[at]] & combination;
        if (!share_out(combination, masks, count)) continue;
        for (int at = 0; at < count; at++) possible[at] |= masks[at];
        needed &= combination;
    }
    for (int at = 0; at < count; at++)
        if (!keep(board, candidates, open[at], possible[at])) return false;
    for (; needed; needed &= needed - 1)
        if (!lock(board, candidates, open, count, 1u << lowest_bit(needed))) return false;
    return true;
}

/* Bit n of `reached` says that the cells so far can make n more than their least. */
static bool filter_any(Board *board, Mask *candidates, const Sum *sum) {
    uint64_t reached[MAX_SIZE + 1] = {1};
    int last = board->size - 1, total = sum->total;
    for (int at = 0; at < sum->count; at++) {
        bool is_added = at < sum->added;
        total += is_added ? -1 : board->size;
        reached[at + 1] = 0;
        for (unsigned left = candidates[sum->cells[at]]; left; left &= left - 1)
            reached[at + 1] |= reached[at] << (is_added ? lowest_bit(left) : last - lowest_bit(left));
    }
    if (total < 0 || total > 63 || !(reached[sum->count] >> total & 1)) return false;
    uint64_t wanted = (uint64_t)1 << total;
    for (int at = sum->count - 1; at >= 0; at--) {
        uint64_t before = 0;
        unsigned kept = 0;
        for (unsigned left = candidates[sum->cells[at]]; left; left &= left - 1) {
            int symbol = lowest_bit(left);
            uint64_t from = wanted >> (at < sum->added ? symbol : last - symbol) & reached[at];
            kept |= (unsigned)(from != 0) << symbol;
            before |= from;
        }
        if (!keep(board, candidates, sum->cells[at], kept)) return false;
        wanted = before;
    }
    return true;
}

bool apply_sums(Board *board, Mask *candidates) {
    for (int cell = 0; cell < board->cells; cell++)
        if (candidates[cell] != board->summed[cell]) {
            board->summed[cell] = candidates[cell];
            wake(board, cell);
        }
    for (int word = 0; word < board->sum_words && !board->placed_count;) {
        uint64_t *waiting = &board->waiting.words[word];
        if (!*waiting) {
            word++;
            continue;
        }
        int bit = lowest_bit(*waiting);
        const Sum *sum = &board->sums[64 * word + bit];
        if (!(sum->kind == ANY ? filter_any : filter_different)(board, candidates, sum)) {
            for (int at = 0; at < sum->count; at++)
                board->weights[sum->cells[at]] += FOR_A_BROKEN_SUM / sum->count;
            return false;
        }
        *waiting &= ~((uint64_t)1 << bit); /* What it has removed itself gives it nothing new. */
        word = 0;
    }
    return true;
}
