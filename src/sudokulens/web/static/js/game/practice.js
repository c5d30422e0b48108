// A game that was opened to practise a technique. docs/games.md describes its field `practice`.

import { EMPTY, digitsSeenFrom, puzzleKey, puzzleOf } from "./board.js";
import { nameOf } from "./cells.js";

/** Returns the `practice` of a game that starts with this board. */
export function newPractice(board, technique, task) {
  const { entries, marks } = puzzleOf(board);
  return { technique, task, puzzle: puzzleKey(board), entries, marks, isDone: false };
}

/** Returns the game's practice, or null if it has none, or its clues or rules have been changed since. */
export const practiceOf = ({ board, practice }) => (practice?.puzzle === puzzleKey(board) ? practice : null);

/** Returns the position at which the practice began, as the engine takes it. */
export function startOf({ board, practice: { entries, marks } }) {
  const { givens, box, symbols, rules } = puzzleOf(board);
  return { givens, entries, marks, box, symbols, rules };
}

/**
 * Returns the {placements, eliminations} that the player has made since then, each as [cell, symbol].
 *
 * A mark that only went because of a new digit nearby is no elimination of the player's.
 */
export function moveOf({ board, practice: { entries, marks } }) {
  const [placements, eliminations] = [[], []];
  board.cells.forEach((cell, index) => {
    const name = nameOf(board, index);
    if (cell.isClue || entries[index] !== EMPTY) return;
    if (cell.digit !== EMPTY) return placements.push([name, cell.digit]);
    const accountedFor = cell.marks + digitsSeenFrom(board, index);
    for (const symbol of marks[name] ?? "") if (!accountedFor.includes(symbol)) eliminations.push([name, symbol]);
  });
  return { placements, eliminations };
}
