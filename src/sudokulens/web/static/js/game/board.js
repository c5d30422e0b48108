// A board as plain data, and what can be told from it. docs/games.md describes its fields.

import { SAMURAI_CELLS, nameOf, shapeOf } from "./cells.js";
import { areRulesInDoubt, rulesAsSeen } from "./rule-doubts.js";
import { hasUnevenRegions, layoutOf, peersOf, rulesKey } from "./rules.js";

export const EMPTY = ".";

/** Returns the board of a grid in the engine's JSON. */
export function boardOf(grid) {
  return withCoveredMarks({
    size: grid.size,
    box: grid.box,
    symbols: grid.symbols,
    glyphs: grid.glyphs ?? [...grid.symbols],
    cells: [...grid.givens].map((_, index) => cellOf(grid, index)),
    rules: rulesAsSeen(grid),
    ...(grid.marks_are_clues && { clueMarks: grid.marks }),
    ruleDoubts: grid.unsure_rules ?? [],
    suggestion: grid.suggestion ?? null,
    warning: grid.status === "uncertain" ? grid.reason : null,
    cause: grid.cause ?? null,
    notes: grid.notes ?? [],
    isProper: grid.status === "solved",
    isPrintedSolution: Boolean(grid.printed_solution),
    isOwnGridCutOff: Boolean(grid.own_grid_cut_off),
  });
}

/**
 * Returns a board that was marked elsewhere, with the marks that its digits cover.
 *
 * Whoever marks every cell has left out the digits in sight, which may yet be rubbed out.
 */
export function withCoveredMarks(board) {
  if (!hasFullMarks(board)) return board;
  const covering = (cell, index) => {
    if (!cell.marks) return cell;
    return { ...cell, covered: [...digitsSeenFrom(board, index)].filter((digit) => !cell.marks.includes(digit)).join("") };
  };
  return { ...board, cells: board.cells.map(covering) };
}

function cellOf(grid, index) {
  const name = nameOf(grid, index);
  const digit = digitIn(grid, index);
  return {
    digit,
    isClue: grid.givens[index] !== EMPTY,
    marks: grid.marks?.[name] ?? "",
    covered: "",
    doubt: doubtAbout(grid, name),
    confidence: grid.confidence?.[index] ?? 1,
    hasUnsureMarks: Boolean(grid.unsure_marks?.includes(name)),
    onPaper: digit,
    confirmedOn: null,
  };
}

function doubtAbout(grid, name) {
  if (grid.unsure_roles?.includes(name)) return "role";
  if (grid.uncertain?.includes(name)) return "digit";
  return grid.corrected?.some(({ cell }) => cell === name) ? "corrected" : null;
}

/** Returns the clue or entry in a cell of the engine's JSON, or EMPTY. */
export const digitIn = (grid, index) => (grid.givens[index] === EMPTY ? grid.entries : grid.givens)[index];

export function emptyBoard({ samurai = false } = {}) {
  const [blank, rules] = samurai ? [EMPTY.repeat(SAMURAI_CELLS), { samurai }] : [EMPTY.repeat(81), null];
  return boardOf({ size: 9, box: [3, 3], symbols: "123456789", givens: blank, entries: blank, rules });
}

/** Returns the board as the engine takes it, doubts included. */
export function puzzleOf(board) {
  const names = (test) => cellsWhere(board, test).map((index) => nameOf(board, index));
  const isMarked = (cell) => cell.digit === EMPTY && cell.marks !== "";
  const marks = cellsWhere(board, isMarked).map((index) => [nameOf(board, index), board.cells[index].marks]);
  return {
    givens: givensOf(board),
    entries: board.cells.map((cell) => (cell.isClue ? EMPTY : cell.digit)).join(""),
    marks: Object.fromEntries(marks),
    ...(board.clueMarks && { clue_marks: board.clueMarks }),
    box: board.box,
    symbols: board.symbols,
    rules: board.rules ?? null,
    confidence: board.cells.map((cell) => cell.confidence),
    uncertain: names(needsAnswer),
    unsure_roles: names((cell) => cell.doubt === "role"),
    unsure_marks: names((cell) => isMarked(cell) && cell.hasUnsureMarks),
    printed_solution: board.isPrintedSolution,
    own_grid_cut_off: board.isOwnGridCutOff,
  };
}

/** Returns the indices of the cells that pass the test. */
export const cellsWhere = (board, test) => [...board.cells.keys()].filter((index) => test(board.cells[index]));
export const emptyCells = (board) => cellsWhere(board, (cell) => cell.digit === EMPTY);
export const givensOf = (board) => board.cells.map((cell) => (cell.isClue ? cell.digit : EMPTY)).join("");
/** Returns a text that changes with the clues and with the rules: with all that the solution rests on. */
export const puzzleKey = (board) => givensOf(board) + rulesKey(board) + clueMarksKey(board);
export const clueMarksKey = ({ clueMarks }) => (clueMarks ? JSON.stringify(clueMarks) : "");
export const digitsOf = (board) => board.cells.map((cell) => cell.digit).join("");
export const isEntry = (cell) => cell.digit !== EMPTY && !cell.isClue;

/** Whether the person should say what the cell is. A corrected one needs no answer. */
export const needsAnswer = (cell) => cell.doubt === "digit" || cell.doubt === "role";

/** Whether the reading waits for the person to say what its rules are. */
export const mayHaveOtherRules = (board) => board.cause === "added_rules" || areRulesInDoubt(board);

/** Returns the symbol as the puzzle prints it, such as "10" for "A"; or "" for EMPTY. */
export const glyphOf = (board, symbol) => board.glyphs[board.symbols.indexOf(symbol)] ?? "";

/** Whether its marks are too small to read on a phone. */
export const isLarge = (board) => shapeOf(board).side > 9;

export const hasFullMarks = (board) => emptyCells(board).every((index) => board.cells[index].marks);

/** Returns the symbols that stand in the cell's houses and its cage, as a string in their order. */
export function digitsSeenFrom(board, index) {
  const seen = new Set(peersOf(board, index).map((peer) => board.cells[peer].digit));
  return [...board.symbols].filter((symbol) => seen.has(symbol)).join("");
}

/** Returns the symbols that the cell may hold whatever stands around it: all, unless it is a Sukaku's. */
export const allowedIn = (board, index) => board.clueMarks?.[nameOf(board, index)] ?? board.symbols;

const isSure = (cell) => cell.digit !== EMPTY && cell.doubt !== "digit";

/** Returns the cells whose digit is repeated in a house or a cage. What may be misread clashes with nothing. */
export function clashingCells(board) {
  if (areRulesInDoubt(board)) return [];
  const repeats = (index, peer) => isSure(board.cells[peer]) && board.cells[peer].digit === board.cells[index].digit;
  return cellsWhere(board, isSure).filter((index) => peersOf(board, index).some((peer) => repeats(index, peer)));
}

/** Returns the cages whose digits add up to more than their sum or, if they are full, to less. */
export function cagesOffTheirSum(board) {
  if (areRulesInDoubt(board)) return [];
  return layoutOf(board).cages.filter(({ sum, cells }) => {
    const filled = cells.map((index) => board.cells[index]).filter(isSure);
    const total = filled.reduce((soFar, { digit }) => soFar + board.symbols.indexOf(digit) + 1, 0);
    return sum !== null && (filled.length === cells.length ? total !== sum : total > sum);
  });
}

/** Returns how many more times the symbol has to be written. */
export const countLeft = (board, symbol) =>
  Math.max(0, board.cells.length / board.size - cellsWhere(board, (cell) => cell.digit === symbol).length);

/** Returns how many cells the player has `filled`, of the `total` that are no clues. */
export const progressOf = (board) => ({
  filled: cellsWhere(board, isEntry).length,
  total: cellsWhere(board, (cell) => !cell.isClue).length,
});

/** Returns a word such as "easy", or "" if the game's clues and rules as they stand have no rating. */
export const difficultyOf = ({ board, rating }) => (rating?.givens === puzzleKey(board) && rating.difficulty) || "";

/** Whether the board is full, breaks no rule, and holds nothing in doubt. */
export const isFinished = (board) =>
  !board.warning && board.cells.every((cell, index) => isSure(cell) && (cell.isClue || allowedIn(board, index).includes(cell.digit))) &&
  !hasUnevenRegions(board) && !clashingCells(board).length && !cagesOffTheirSum(board).length;
