// The moves that set or mend a board's rules. Each changes only its own part of them, so that it
// can land on top of another tab's. Rules that are half made or impossible are kept as they are.

import { mayHaveOtherRules, needsAnswer } from "./board.js";
import { nameOf } from "./cells.js";
import { coverMarksAnew } from "./marks.js";
import { areRulesInDoubt, doubtsLeft, ruleDoubtsOf } from "./rule-doubts.js";
import { DIAGONALS, boxesAsRegions, layoutOf, rulesKey } from "./rules.js";

export const RULE_MOVES = {
  /** Sets those of the JSON's `rules` that are given, such as {windows: true}. */
  rules: (board, move) => change(board, move.rules, move),

  diagonal(board, move) {
    const isOn = (way) => (way === move.way ? move.isOn : board.rules?.diagonals?.includes(way));
    change(board, { diagonals: DIAGONALS.filter(isOn) }, move);
  },

  /** Gives the cell to the region with that `letter`. The first stroke starts from the boxes. */
  paint(board, move) {
    const boxes = boxesAsRegions(board);
    const regions = [...(board.rules?.regions ?? boxes)].map((letter, index) => (index === move.index ? move.letter : letter));
    change(board, { regions: regions.join("") === boxes ? null : regions.join("") }, move);
  },

  /** Makes a cage of `cells` with that `sum` or null, and frees the cells in `freed`. Other cages give them up. */
  cage(board, move) {
    const { cells, sum = null, freed = [] } = move;
    const isLeft = (index) => !cells.includes(index) && !freed.includes(index);
    const others = layoutOf(board).cages.map((cage) => ({ ...cage, cells: cage.cells.filter(isLeft) }));
    const cages = [...others, { sum, cells: [...cells].sort((one, other) => one - other) }]
      .filter((cage) => cage.cells.length)
      .sort((one, other) => one.cells[0] - other.cells[0])
      .map((cage) => ({ sum: cage.sum, cells: cage.cells.map((index) => nameOf(board, index)) }));
    change(board, { cages }, move);
  },

  /** Says that the doubtful sum or edge with that `fix` is right as it stands or, without one, that all are. */
  confirmRules(board, { fix }) {
    board.ruleDoubts = ruleDoubtsOf(board).filter((doubt) => fix && doubt.fix !== fix);
    if (!board.ruleDoubts.length && areRulesInDoubt(board)) settleRules(board);
  },
};

/** Ends the doubt about what rules it has. While sums, edges or digits are in doubt, help goes on waiting for those. */
export function settleRules(board) {
  if (ruleDoubtsOf(board).length) Object.assign(board, { warning: "Some sums or edges were hard to read.", cause: "doubtful_rules" });
  else if (board.cells.some(needsAnswer)) Object.assign(board, { warning: "Some cells were hard to read.", cause: "doubtful_cells" });
  else Object.assign(board, { warning: null, cause: null });
}

function change(board, changes, { tidiesMarks }) {
  const before = { ...board };
  const applying = Object.entries({ ...board.rules, ...changes }).filter(([, value]) => value && value.length !== 0);
  board.rules = applying.length ? Object.fromEntries(applying) : null;
  if (rulesKey(board) === rulesKey(before)) return;
  Object.assign(board, { isProper: false, suggestion: null });
  const hadDoubts = ruleDoubtsOf(before).length > 0;
  if (hadDoubts) board.ruleDoubts = doubtsLeft(before, board);
  coverMarksAnew(board, before, tidiesMarks);
  // What was corrected to fit the boxes may have been read rightly.
  if (board.rules?.regions) for (const cell of board.cells) if (cell.doubt === "corrected") cell.doubt = "digit";
  // The new rules may give the clues one answer, which a digit in doubt could make a wrong one.
  const isAnswered = mayHaveOtherRules(board) && (board.cause !== "irregular_boxes" || board.rules?.regions || hadDoubts);
  if (isAnswered || !board.warning) settleRules(board);
}
