// Boards and games for the tests of the game's rules.

import { boardOf } from "../../../src/sudokulens/web/static/js/game/board.js";
import { indexNamed } from "../../../src/sudokulens/web/static/js/game/cells.js";

export const PUZZLE = "7....3....365..7.1.4..7.....6..5.2...952...47.2.9...5...2.....8..481.672......49.";
export const SOLUTION = "719683524236594781548172963463758219195236847827941356972465138354819672681327495";

export const at = (name) => indexNamed({ size: 9 }, name);

/** `entries` maps cells' names to digits. `more` is further fields of the engine's JSON. */
export function board(entries = {}, more = {}) {
  const line = [...".".repeat(81)];
  for (const [name, digit] of Object.entries(entries)) line[at(name)] = digit;
  const grid = { size: 9, box: [3, 3], symbols: "123456789", givens: PUZZLE, status: "solved" };
  return boardOf({ ...grid, entries: line.join(""), ...more });
}

/** Returns a function that gives seeded whole numbers below its argument. */
export function dice(seed) {
  let state = seed * 7919 + 1;
  return (below) => {
    state = (state * 48271) % 2147483647;
    return Math.floor(state / 64) % below;
  };
}
