// The sums and edges that a picture left in doubt: a board's `ruleDoubts`. Each is {kind, cells, fix},
// as in the `unsure_rules` of the engine's JSON.

import { indexAt, indexNamed, placeOf } from "./cells.js";
import { LETTERS, cageOf } from "./rules.js";

export const ruleDoubtsOf = (board) => board.ruleDoubts ?? [];

/** Whether its regions or cages may be misread, so that nothing can be held against them. */
export const areRulesInDoubt = ({ cause }) => cause === "doubtful_rules" || cause === "irregular_boxes";

/** Returns the indices of the doubt's one or two cells. */
export const cellsOfDoubt = (board, { cells }) => cells.map((name) => indexNamed(board, name));

/** Returns the first doubt that concerns the cell, or undefined. */
export const ruleDoubtAt = (board, index) => ruleDoubtsOf(board).find((doubt) => cellsOfDoubt(board, doubt).includes(index));

/** Whether the doubt is about a cell in which no sum was seen. */
export const isAboutNoSum = ({ fix }) => fix.endsWith("=.s");

/** Returns what the rules now say of it: the sum or null, or whether the two cells are together. */
export function answerTo(board, doubt) {
  const [one, other] = cellsOfDoubt(board, doubt);
  if (doubt.kind === "sum") return cageOf(board, one)?.sum ?? null;
  if (doubt.kind === "cage") return Boolean(cageOf(board, one)?.cells.includes(other));
  return board.rules?.regions?.[one] === board.rules?.regions?.[other];
}

/** Returns the doubts that a change of the rules leaves open. To change a sum or an edge settles it. */
export function doubtsLeft(before, after) {
  return ruleDoubtsOf(before).filter((doubt) => {
    if (!after.rules?.[doubt.kind === "region" ? "regions" : "cages"]) return false;
    const answer = answerTo(after, doubt);
    return answer === null || answer === answerTo(before, doubt);
  });
}

/**
 * Returns the move that joins the doubt's two cells if they are apart, and else parts them.
 *
 * It is null where that takes more than one edge: if the cells also meet by a way round, or if the
 * two cages both have a sum, or the two regions have too many cells.
 */
export function moveToFlip(board, doubt) {
  const [one, other] = cellsOfDoubt(board, doubt);
  const isTogether = answerTo(board, doubt);
  if (doubt.kind === "cage") {
    const [first, second] = [one, other].map((index) => cageOf(board, index) ?? { cells: [index], sum: null });
    if (!isTogether) {
      const isClear = first.sum === null || second.sum === null;
      return isClear ? { kind: "cage", cells: [...first.cells, ...second.cells], sum: first.sum ?? second.sum } : null;
    }
    const cells = piecesOf(board, first.cells, one, other)?.find((piece) => !piece.includes(first.cells[0]));
    return cells ? { kind: "cage", cells, sum: null } : null;
  }
  if (!board.rules?.regions) return null;
  const regions = [...board.rules.regions];
  const [first, second] = [one, other].map((index) => [...regions.keys()].filter((each) => regions[each] === regions[index]));
  const cells = isTogether ? piecesOf(board, first, one, other)?.[0] : first.length + second.length <= board.size && second;
  if (!cells) return null;
  const letter = isTogether ? [...LETTERS].find((each) => !regions.includes(each)) : regions[one];
  for (const index of cells) regions[index] = letter;
  return { kind: "rules", rules: { regions: letteredBySize(regions.join("")) } };
}

/** Returns the two pieces that the cells fall into without the edge between two of them, or null. */
function piecesOf(board, cells, one, other) {
  const reached = new Set([one]);
  for (const index of reached) {
    const [row, column] = placeOf(board, index);
    const beside = [[row - 1, column], [row + 1, column], [row, column - 1], [row, column + 1]].map((place) => indexAt(board, ...place));
    for (const next of beside) if (cells.includes(next) && !(index === one && next === other)) reached.add(next);
  }
  return reached.has(other) ? null : [[...reached], cells.filter((index) => !reached.has(index))];
}

/** Returns the rules that a grid opens with: its draft if it has one, so that nothing read is lost. */
export function rulesAsSeen({ rules, draft_rules: draft }) {
  if (!draft) return rules ?? null;
  return draft.regions ? { ...draft, regions: letteredBySize(draft.regions) } : draft;
}

/** The editor has a colour for as many regions as the board needs. The largest get those, and scraps the rest. */
function letteredBySize(regions) {
  const sizeOf = (label) => regions.split(label).length;
  const labels = [...new Set(regions)].sort((one, other) => sizeOf(other) - sizeOf(one));
  return [...regions].map((label) => LETTERS[labels.indexOf(label)]).join("");
}
