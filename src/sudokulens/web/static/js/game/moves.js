// What a player can do to a board. A move is plain data: its `kind`, and that kind's fields.

import { EMPTY, cellsWhere, difficultyOf, hasFullMarks, isEntry, mayHaveOtherRules, needsAnswer } from "./board.js";
import { indexNamed } from "./cells.js";
import { clearMarks, coverMarksAround, fillCandidates, setMark, uncoverMarksAround, wasMarked } from "./marks.js";
import { cellsToTake } from "./merging.js";
import { RULE_MOVES, settleRules } from "./rule-moves.js";
import { rulesKey } from "./rules.js";

/**
 * Returns the board after the move, and leaves the given one as it is.
 *
 * Any move may carry the settings `tidiesMarks` and `fillsMarks`, which it is then played under.
 */
export function afterMove(board, move) {
  const next = { ...board, cells: board.cells.map((cell) => ({ ...cell })) };
  MOVES[move.kind](next, move);
  if (move.fillsMarks) fillCandidates(next, { onlyBare: isMarkedThroughout(board) });
  const hasSettledAll = board.cells.some(needsAnswer) && !next.cells.some(needsAnswer);
  if (hasSettledAll && !mayHaveOtherRules(next)) Object.assign(next, { warning: null, cause: null });
  next.isPrintedSolution &&= next.cells.every((cell) => cell.isClue);
  return next;
}

// Only then is a missing mark the player's own elimination, which automatic marks leave alone.
const isMarkedThroughout = (board) => board.cells.every((cell) => cell.digit !== EMPTY || wasMarked(cell));

const MOVES = {
  ...RULE_MOVES,

  enter: (board, move) => enter(board, move.index, move.digit, move),

  /** Takes out the entry or, if there is none, the marks. */
  erase(board, move) {
    if (board.cells[move.index].digit === EMPTY) clearMarks(board, move.index);
    else enter(board, move.index, EMPTY, move);
  },

  mark: (board, { index, digit, isOn }) => setMark(board, index, digit, isOn),

  fill: (board) => fillCandidates(board),

  /** Does nothing but what the settings do after every move. */
  pass() {},

  /** Says what the `sheet` really shows. With `isRoleOpen`, the person is still to be asked that. */
  correct(board, move) {
    const { index, digit, sheet = null, isRoleOpen = false } = move;
    const isClue = move.isClue && digit !== EMPTY;
    const cell = board.cells[index];
    if (cell.isClue !== isClue || (isClue && cell.digit !== digit)) Object.assign(board, { isProper: false, suggestion: null });
    write(board, index, digit, move);
    Object.assign(cell, { isClue, onPaper: digit, confirmedOn: sheet, doubt: isRoleOpen ? "role" : null });
  },

  /** Says that every doubtful cell was read rightly. */
  confirmAll(board, { sheet = null }) {
    for (const index of cellsWhere(board, needsAnswer)) {
      const cell = board.cells[index];
      Object.assign(cell, { doubt: null, confidence: 1, onPaper: cell.digit, confirmedOn: sheet });
    }
  },

  /** Says that the puzzle has the ordinary rules, whatever it looks like. */
  dismissWarning(board) {
    settleRules(board);
    board.suggestion = null;
  },

  /** Rubs out the cells named in `rubOut`, and then takes the tutor's `steps` in order. */
  steps(board, move) {
    const { steps, rubOut = [] } = move;
    const fillsFirst = needsCandidates(board, steps);
    for (const name of rubOut) enter(board, indexNamed(board, name), EMPTY, move);
    if (fillsFirst) fillCandidates(board);
    for (const { eliminations, placements } of steps) {
      for (const [name, digit] of eliminations) setMark(board, indexNamed(board, name), digit, false);
      for (const [name, digit] of placements) enter(board, indexNamed(board, name), digit, move);
    }
  },

  /** Takes over what a later reading of the same puzzle, `fresh`, has that is new. */
  merge(board, move) {
    const { fresh } = move;
    for (const index of cellsToTake(board, fresh)) {
      const { digit, doubt, confidence } = fresh.cells[index];
      const isClue = fresh.cells[index].isClue && doubt === null; // The known clues outweigh a doubtful one.
      write(board, index, digit, move);
      Object.assign(board.cells[index], { isClue, doubt, confidence, onPaper: digit, confirmedOn: null });
    }
    board.cells.forEach((cell, index) => {
      const { marks, covered, hasUnsureMarks } = fresh.cells[index];
      if (cell.digit === EMPTY && !cell.marks) Object.assign(cell, { marks, covered, hasUnsureMarks });
    });
    const hasFreshClues = board.cells.every((cell, index) => cell.isClue === fresh.cells[index].isClue);
    if (!board.warning || !hasFreshClues) return;
    const { warning, cause, isProper, suggestion = null, ruleDoubts = [] } = fresh;
    if (rulesKey(board) === rulesKey(fresh)) Object.assign(board, { warning, cause, isProper, suggestion, ruleDoubts });
  },
};

/**
 * Whether taking the steps has to mark every candidate first.
 *
 * A step that only eliminates would leave no trace on bare cells. Filling just those would make a
 * few marks elsewhere pass for all of a cell's candidates.
 */
export const needsCandidates = (board, steps) => !hasFullMarks(board) && steps.some((step) => !step.placements.length);

/**
 * Returns {isClue, isRoleOpen} for a digit that is typed into the cell as a correction.
 *
 * What a picture has in a cell that was read as empty is the player's own, if the clues already make
 * a proper puzzle. If they don't and the page has been played on, only the person can tell.
 */
export function roleOfCorrection(game, index, hasPicture) {
  const { board } = game;
  const cell = board.cells[index];
  if (cell.digit !== EMPTY) return { isClue: cell.isClue, isRoleOpen: cell.doubt === "role" };
  if (!hasPicture && !cell.doubt) return { isClue: true }; // A doubt outlasts its picture.
  if (board.isProper || difficultyOf(game)) return { isClue: false };
  const isPlayedOn = board.cells.some((other) => isEntry(other) && other.digit === other.onPaper);
  return { isClue: !isPlayedOn, isRoleOpen: isPlayedOn };
}

/** Returns the names of the player's entries that the steps would write over. */
export function entriesReplacedBy(board, steps) {
  const replaces = ([name, digit]) => {
    const cell = board.cells[indexNamed(board, name)];
    return isEntry(cell) && cell.digit !== digit;
  };
  return steps.flatMap((step) => step.placements.filter(replaces).map(([name]) => name));
}

function enter(board, index, digit, settings) {
  if (board.cells[index].isClue) return;
  write(board, index, digit, settings);
  board.cells[index].doubt = null;
}

function write(board, index, digit, { tidiesMarks }) {
  Object.assign(board.cells[index], { digit, confidence: 1 });
  uncoverMarksAround(board, index);
  if (tidiesMarks) coverMarksAround(board, index);
}
