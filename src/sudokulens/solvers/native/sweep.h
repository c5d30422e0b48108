/* One round of propagation, on as many boards as a vector has lanes. kernels.c includes this
 * once for each set of instructions.
 *
 * A digit's candidates are three words. Word i holds row i of all three bands, nine bits each.
 * So the rows of a band lie in separate words, and one operation serves every band.
 */

#if LANES > 1
typedef uint32_t NAMED(Words) __attribute__((vector_size(4 * LANES)));
#define IF_ZERO(words) ((Words)((words) == 0))
#else
typedef uint32_t NAMED(Words);
#define IF_ZERO(words) (0u - ((words) == 0))
#endif
#define Words NAMED(Words)

typedef union {
    Words all;
    uint32_t lane[LANES];
} NAMED(Lanes);

typedef struct {
    NAMED(Lanes) candidates[9][3];
    NAMED(Lanes) open[3];  /* the cells not yet settled */
    NAMED(Lanes) pairs[3]; /* those of them with two candidates */
    NAMED(Lanes) broken;   /* nonzero where a board has no solution */
    NAMED(Lanes) moved;    /* nonzero where this round settled a cell */
} NAMED(Boards);

TARGET static inline void NAMED(sweep)(NAMED(Boards) *boards) {
    const Words none = {0};
    Words once[3] = {none, none, none}, twice[3] = {none, none, none};
    Words thrice[3] = {none, none, none}, placed[3] = {none, none, none};
    Words hidden[9], broken = none, moved = none;

    for (int digit = 0; digit < 9; digit++) {
        Words rows[3], next[3], after[3];
        /* In a band, a digit pairs off the three rows with the three boxes. A row's part of a
         * box stays only if the other two rows can share the other two boxes. That covers
         * locked candidates, both pointing and claiming. */
        UNROLLED for (int i = 0; i < 3; i++) {
            rows[i] = boards->candidates[digit][i].all & ~placed[i];
            Words parts = rows[i] | rows[i] >> 1 | rows[i] >> 2;
            next[i] = NEXT_BOX(parts);
            after[i] = BOX_AFTER_NEXT(parts);
        }
        UNROLLED for (int i = 0; i < 3; i++) {
            int j = (i + 1) % 3, k = (i + 2) % 3;
            Words kept = ((next[j] & after[k]) | (after[j] & next[k])) & FIRST_OF_BOX;
            rows[i] &= (kept << 3) - kept;
        }
        /* Likewise in a stack, with its columns. */
        Words columns = rows[0] | rows[1] | rows[2];
        Words right = NEXT_COLUMN(columns), left = COLUMN_AFTER_NEXT(columns);
        Words crossed = (right & NEXT_BAND(left)) | (left & NEXT_BAND(right));
        Words kept = NEXT_BAND(crossed);
        broken |= IF_ZERO(kept);
        /* Those two steps turn any hidden single into the only place in its box. */
        Words lone_row = (rows[0] ^ rows[1] ^ rows[2]) & ~(rows[0] & rows[1] & rows[2]);
        hidden[digit] = lone_row & ~(right | left);
        UNROLLED for (int i = 0; i < 3; i++) {
            Words row = boards->candidates[digit][i].all = rows[i] & kept;
            placed[i] |= row & hidden[digit];
            thrice[i] |= twice[i] & row;
            twice[i] |= once[i] & row;
            once[i] |= row;
        }
    }

    Words open[3];
    UNROLLED for (int i = 0; i < 3; i++) open[i] = twice[i] & ~placed[i];
    /* A naked single clears its box, and the next round does the same for its lines. */
    for (int digit = 0; digit < 9; digit++) {
        Words rows[3], naked[3];
        UNROLLED for (int i = 0; i < 3; i++) {
            rows[i] = boards->candidates[digit][i].all & (~placed[i] | hidden[digit]);
            naked[i] = rows[i] & ~open[i];
        }
        Words columns = naked[0] | naked[1] | naked[2];
        Words beside = NEXT_COLUMN(columns) | COLUMN_AFTER_NEXT(columns);
        broken |= (columns & beside) | (naked[0] & naked[1]) | (naked[2] & (naked[0] | naked[1]));
        UNROLLED for (int i = 0; i < 3; i++)
            boards->candidates[digit][i].all = rows[i] & ~((columns | beside) & open[i]);
    }

    UNROLLED for (int i = 0; i < 3; i++) {
        moved |= open[i] ^ boards->open[i].all;
        boards->open[i].all = open[i];
        boards->pairs[i].all = open[i] & ~thrice[i];
    }
    boards->broken.all = broken | ((once[0] & once[1] & once[2]) ^ EVERY_CELL);
    boards->moved.all = moved;
}

/* A bit for each lane whose board is broken, or has stopped moving. */
TARGET static inline uint32_t NAMED(halted)(const NAMED(Boards) *boards) {
    NAMED(Lanes) halted = {IF_ZERO(boards->moved.all) | ~IF_ZERO(boards->broken.all)};
#ifdef LANE_BITS
    return (uint32_t)LANE_BITS(halted.all);
#else
    uint32_t bits = 0;
    for (int lane = 0; lane < LANES; lane++) bits |= halted.lane[lane] & 1u << lane;
    return bits;
#endif
}

#undef Words
#undef IF_ZERO
