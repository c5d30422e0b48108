// Pencil marks. Each function changes the board that it is given.
//
// A mark that a digit nearby rules out is not thrown away, but moved to the cell's `covered`. It
// comes back when that digit goes, so a wrong entry never costs the player a right mark.

import { EMPTY, allowedIn, cellsWhere, digitsSeenFrom } from "./board.js";
import { peersOf } from "./rules.js";

/** Returns the board's symbols that pass the test, as a string in their order. */
const symbolsWhere = (board, test) => [...board.symbols].filter(test).join("");

/** Whether the cell has marks, in sight or covered. */
export const wasMarked = (cell) => Boolean(cell.marks || cell.covered);

export function setMark(board, index, symbol, isOn) {
  const cell = board.cells[index];
  cell.marks = symbolsWhere(board, (each) => (each === symbol ? isOn : cell.marks.includes(each)));
  cell.covered = cell.covered.replace(symbol, "");
}

export function clearMarks(board, index) {
  Object.assign(board.cells[index], { marks: "", covered: "", hasUnsureMarks: false });
}

/**
 * Marks every candidate in the empty cells: with `onlyBare`, in those that have no marks.
 *
 * A few marks under an entry are completed too, or they would pass for all once it is erased.
 */
export function fillCandidates(board, { onlyBare = false } = {}) {
  const isBare = (cell) => cell.digit === EMPTY && !cell.marks;
  for (const index of cellsWhere(board, (cell) => isBare(cell) || (!onlyBare && wasMarked(cell)))) {
    const cell = board.cells[index];
    const [allowed, seen] = [allowedIn(board, index), digitsSeenFrom(board, index)];
    cell.covered = symbolsWhere(board, (symbol) => allowed.includes(symbol) && seen.includes(symbol));
    cell.marks = symbolsWhere(board, (symbol) => allowed.includes(symbol) && !seen.includes(symbol));
    cell.hasUnsureMarks = false;
  }
}

/** Takes the cell's digit out of its peers' marks. */
export function coverMarksAround(board, index) {
  const { digit } = board.cells[index];
  for (const peer of peersOf(board, index)) {
    const cell = board.cells[peer];
    if (!cell.marks.includes(digit)) continue;
    setMark(board, peer, digit, false);
    cell.covered = symbolsWhere(board, (symbol) => symbol === digit || cell.covered.includes(symbol));
  }
}

/** Brings back the covered marks of the cell's peers, where no digit rules them out any more. */
export function uncoverMarksAround(board, index) {
  for (const peer of peersOf(board, index)) {
    const seen = digitsSeenFrom(board, peer);
    for (const symbol of board.cells[peer].covered) {
      if (!seen.includes(symbol)) setMark(board, peer, symbol, true);
    }
  }
}

/** After a change of the rules from those of `before`, brings marks back and, if it `tidies`, covers others. */
export function coverMarksAnew(board, before, tidies) {
  for (const index of cellsWhere(board, wasMarked)) {
    const [cell, seen, seenBefore] = [board.cells[index], digitsSeenFrom(board, index), digitsSeenFrom(before, index)];
    const noted = cell.marks + cell.covered;
    const isCovered = (symbol) => seen.includes(symbol) && (cell.covered.includes(symbol) || (tidies && !seenBefore.includes(symbol)));
    const covered = symbolsWhere(board, (symbol) => noted.includes(symbol) && isCovered(symbol));
    Object.assign(cell, { covered, marks: symbolsWhere(board, (symbol) => noted.includes(symbol) && !covered.includes(symbol)) });
  }
}
