/* The search. Each lane follows a branch of some puzzle, and keeps the branches that it has yet
 * to try. A lane with nothing left takes the next puzzle or, at the end, another lane's branch.
 * kernels.c includes this once for each set of instructions, after sweep.h.
 */

#define Boards NAMED(Boards)

TARGET static inline void NAMED(take_up)(Boards *boards, int lane, const Branch *branch) {
    UNROLLED for (int word = 0; word < 27; word++)
        boards->candidates[word / 3][word % 3].lane[lane] = branch->candidates[word / 3][word % 3];
    boards->open[0].lane[lane] = UINT32_MAX; /* No round gives this, so the first one moves. */
}

TARGET static inline void NAMED(note_solution)(const Boards *boards, int lane, Job *job) {
    job->guesses_left += GUESSES_A_SOLUTION;
    if (job->solutions++) return;
    for (int i = 0; i < 3; i++) {
        uint32_t digit_bits[4] = {0};
        UNROLLED for (int value = 1; value <= 9; value++)
            UNROLLED for (int bit = 0; bit < 4; bit++)
                if (value >> bit & 1) digit_bits[bit] |= boards->candidates[value - 1][i].lane[lane];
        write_rows(job->values + 9 * i, digit_bits);
    }
}

/* Tries a digit in a cell, and leaves in `other` the board without it. */
TARGET static inline void NAMED(guess)(Boards *boards, int lane, Branch *other) {
    uint32_t open[3], pairs[3];
    UNROLLED for (int i = 0; i < 3; i++) {
        open[i] = boards->open[i].lane[lane];
        pairs[i] = boards->pairs[i].lane[lane];
    }
    UNROLLED for (int word = 0; word < 27; word++)
        other->candidates[word / 3][word % 3] = boards->candidates[word / 3][word % 3].lane[lane];
    int place = best_place(open, pairs), i = place / 32, shift = place % 32;
    uint32_t digits = 1u << 8; /* The last one stands in, if this round has just emptied the cell. */
    UNROLLED for (int digit = 0; digit < 8; digit++)
        digits |= (other->candidates[digit][i] >> shift & 1) << digit;
    int chosen = lowest_bit(digits);
    other->candidates[chosen][i] &= ~(1u << shift);
    UNROLLED for (int row = 0; row < 3; row++) /* Alone in its box, it is a hidden single. */
        boards->candidates[chosen][row].lane[lane] &=
            ~(7u << shift / 3 * 3) | (uint32_t)(row == i) << shift;
    UNROLLED for (int digit = 0; digit < 9; digit++)
        boards->candidates[digit][i].lane[lane] &= ~((uint32_t)(digit != chosen) << shift);
    boards->open[i].lane[lane] &= ~(1u << shift);
}

TARGET static Ending NAMED(solve)(Job *jobs, size_t count, int64_t limit, Watch watch) {
    Trail *trails = malloc(LANES * sizeof *trails);
    if (!trails) return OUT_OF_MEMORY;
    for (int lane = 0; lane < LANES; lane++) trails[lane].depth = 0;
    Boards boards;
    memset(&boards, 0, sizeof boards);
    const uint32_t every_lane = (1u << LANES) - 1;
    uint32_t busy = 0;
    size_t started = 0;
    Ending ending = ENDED;

    for (uint32_t round = 1;; round++) {
        for (uint32_t idle = every_lane & ~busy; idle; idle &= idle - 1) {
            int lane = lowest_bit(idle);
            Trail *trail = &trails[lane];
            if (started < count) {
                trail->job = &jobs[started++];
                first_branch(trail->job->values, trail->branches);
            } else if (!take_over(trail, trails, busy)) {
                break;
            }
            NAMED(take_up)(&boards, lane, trail->branches);
            busy |= 1u << lane;
        }
        if (!busy) break;
        if (round % ROUNDS_A_WATCH == 0 && !watch.go_on(watch.context)) {
            ending = STOPPED;
            break;
        }
        NAMED(sweep)(&boards);
        for (uint32_t halted = NAMED(halted)(&boards) & busy; halted; halted &= halted - 1) {
            int lane = lowest_bit(halted);
            Trail *trail = &trails[lane];
            Job *job = trail->job;
            if (job->solutions >= limit || job->gave_up) {
                trail->depth = 0;
            } else if (!boards.broken.lane[lane]) {
                if (!(boards.open[0].lane[lane] | boards.open[1].lane[lane] |
                      boards.open[2].lane[lane])) {
                    /* Two rounds in a row left 81 candidates, so the second proved them. */
                    NAMED(note_solution)(&boards, lane, job);
                } else {
                    job->gave_up = --job->guesses_left < 0;
                    NAMED(guess)(&boards, lane, &trail->branches[trail->depth++]);
                    continue;
                }
            }
            if (trail->depth)
                NAMED(take_up)(&boards, lane, &trail->branches[--trail->depth]);
            else
                busy &= ~(1u << lane);
        }
    }
    free(trails);
    return ending;
}

#undef Boards
#undef NAMED
#undef TARGET
#undef LANES
#undef LANE_BITS
