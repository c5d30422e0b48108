// Recognises a puzzle that was opened before, and finds what a fresh picture of it adds.

import { EMPTY, cellsWhere, clueMarksKey, isEntry, needsAnswer } from "./board.js";
import { areRulesInDoubt } from "./rule-doubts.js";
import { hasCages, rulesKey } from "./rules.js";

/**
 * Whether a game's board and one just read are one puzzle: each one's clues stand in the other too,
 * and they have the same rules. The game may have rules that the reading lacks and needs, or doubts.
 *
 * A cell may differ where it is in doubt or was corrected by hand, but most clues have to agree.
 */
export function isSamePuzzle(board, other) {
  const shapeOf = ({ box, symbols, cells, isPrintedSolution }) => String([box, symbols, cells.length, isPrintedSolution]);
  if (shapeOf(board) !== shapeOf(other) || clueMarksKey(board) !== clueMarksKey(other)) return false;
  const hasSameRules = rulesKey(board) === rulesKey(other);
  if (!hasSameRules && ((other.rules && !areRulesInDoubt(other)) || other.isProper)) return false;
  const mayDiffer = (cell) => cell.doubt !== null || cell.confirmedOn !== null;
  const pairs = board.cells.map((cell, index) => [cell, other.cells[index]]);
  const withClue = pairs.filter((pair) => pair.some((cell) => cell.isClue));
  if (!withClue.length) return hasSameRules && (hasCages(board) || Boolean(board.clueMarks));
  const differing = withClue.filter(([one, two]) => one.digit !== two.digit);
  return 2 * differing.length < withClue.length && differing.every((pair) => pair.some(mayDiffer));
}

/** Returns the cells in which `fresh` has news that would replace nothing done in the app. */
export function cellsToTake(board, fresh) {
  return [...board.cells.keys()].filter((index) => {
    const [own, read] = [board.cells[index], fresh.cells[index]];
    if (needsAnswer(own) && !own.confirmedOn && read.doubt === null) return true;
    return isWrittenSince(own, read) && (own.digit === EMPTY || isAsRead(own));
  });
}

/** Returns the cells where the player entered one digit in the app, and `fresh` has another. */
export function cellsInConflict(board, fresh) {
  const taken = cellsToTake(board, fresh);
  return cellsWhere(board, isEntry).filter((index) => {
    const [own, read] = [board.cells[index], fresh.cells[index]];
    return !taken.includes(index) && isWrittenSince(own, read);
  });
}

/** Returns another reading of the same picture, with what the person has said of its cells. */
export function withCorrections(fresh, board) {
  const corrected = (read, index) => {
    const own = board.cells[index];
    return own.confirmedOn ? { ...read, digit: own.onPaper, isClue: own.isClue, doubt: own.doubt } : read;
  };
  return { ...fresh, cells: fresh.cells.map(corrected) };
}

/** Whether the cell is an entry, or was taken for a clue only in doubt. */
export const mayBeEntry = (cell) => isEntry(cell) || cell.doubt === "role";

const isWrittenSince = (own, read) =>
  !own.isClue && mayBeEntry(read) && read.digit !== own.onPaper && read.digit !== own.digit;

const isAsRead = (cell) => cell.digit === cell.onPaper && cell.confirmedOn === null;
