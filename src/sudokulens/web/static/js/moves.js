// What a player can do to a board. Each changes the board that it is given.

import { cellNamed, cellsOf, digitAt, mayHaveOtherRules, peersOf } from "./board.js";

export function enter(board, cell, symbol) {
  board.entries[cell] = symbol;
  settle(board, cell);
  for (const peer of [cell, ...peersOf(board, cell)]) board.marks[peer] = board.marks[peer].replace(symbol, "");
}

export function erase(board, cell) {
  if (board.entries[cell] === ".") board.marks[cell] = "";
  enter(board, cell, ".");
}

export function toggleMark(board, cell, symbol) {
  const keeps = (each) => board.marks[cell].includes(each) !== (each === symbol);
  board.marks[cell] = [...board.symbols].filter(keeps).join("");
}

/** Says what the picture really shows. The cell keeps its role, and an empty one becomes a clue. */
export function fix(board, cell, symbol, isEntry = board.entries[cell] !== ".") {
  board.givens[cell] = isEntry ? "." : symbol;
  board.entries[cell] = isEntry ? symbol : ".";
  board.pictured[cell] = symbol;
  board.fixes[cell] = symbol === "." ? "." : symbol + (isEntry ? "e" : "c");
  settle(board, cell);
}

export function confirmAll(board) {
  for (const cell of [...board.doubts]) settle(board, cell);
  Object.assign(board, { warning: null, cause: null });
}

/** With `onlyBare`, the marks that a cell already has are left alone. */
export function fillCandidates(board, onlyBare = false) {
  for (const cell of cellsOf(board)) {
    if (digitAt(board, cell) !== "." || (onlyBare && board.marks[cell])) continue;
    const seen = peersOf(board, cell).map((peer) => digitAt(board, peer));
    board.marks[cell] = [...board.symbols].filter((symbol) => !seen.includes(symbol)).join("");
  }
}

export function applyStep(board, { placements, eliminations }) {
  if (!placements.length) fillCandidates(board, true);
  for (const [name, symbol] of eliminations) {
    const cell = cellNamed(board, name);
    board.marks[cell] = board.marks[cell].replace(symbol, "");
  }
  for (const [name, symbol] of placements) enter(board, cellNamed(board, name), symbol);
}

function settle(board, cell) {
  const wasLastDoubt = board.doubts.length === 1 && board.doubts[0] === cell;
  for (const list of ["doubts", "corrected", "unsureRoles"]) board[list] = board[list].filter((each) => each !== cell);
  if (board.confidence) board.confidence[cell] = 1;
  board.isPrintedSolution &&= board.entries[cell] === "." && board.givens[cell] !== ".";
  if (wasLastDoubt && !mayHaveOtherRules(board)) board.warning = null;
}
