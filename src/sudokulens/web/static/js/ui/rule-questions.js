// The notes that ask about the sums and edges which a picture left in doubt.

import { answerTo, cellsOfDoubt, isAboutNoSum, moveToFlip, ruleDoubtAt, ruleDoubtsOf } from "../game/rule-doubts.js";
import { play } from "./games.js";
import { select } from "./grid.js";
import { setMode } from "./playing.js";
import { state, update } from "./state.js";

/** Returns the note about all that is in doubt in the rules, or null if nothing is. */
export function aboutTheRuleDoubts(board) {
  const { length } = ruleDoubtsOf(board);
  const confirm = () => play({ kind: "confirmRules" });
  const mend = { "Mend the rules": () => setMode("rules") };
  if (length) {
    const text = `${length === 1 ? "One sum or edge was" : `${length} sums or edges were`} hard to read. Compare with the picture first.`;
    return { text, tone: "doubt", actions: { "Show me": showNext, "All are right": confirm, ...mend } };
  }
  const isRead = board.warning && board.cause === "doubtful_rules";
  return isRead ? { text: board.warning, tone: "doubt", actions: { "The rules are right": confirm, ...mend } } : null;
}

/** Returns the question about a doubtful sum or edge of the cell, or null if it has none. */
export function aboutTheRuleAt(board, index) {
  const doubt = ruleDoubtAt(board, index);
  if (!doubt) return null;
  const [answer, [one, other]] = [answerTo(board, doubt), doubt.cells];
  const answering = (move) => () => {
    play(move);
    showNext();
  };
  const confirm = answering({ kind: "confirmRules", fix: doubt.fix });
  const edit = () => {
    update({ selected: cellsOfDoubt(board, doubt)[0] });
    setMode("rules", { tool: doubt.kind === "region" ? "regions" : "cages" });
  };
  if (doubt.kind === "sum") {
    const isBare = isAboutNoSum(doubt) || answer === null;
    const text = isBare ? `No sum was read in ${one}. Does it show one?` : `The sum in ${one} was hard to read. Is it ${answer}?`;
    return { text, tone: "doubt", actions: isBare ? { "It has none": confirm, "Set it": edit } : { "That's right": confirm, "Change it": edit } };
  }
  const move = moveToFlip(board, doubt);
  const flip = move ? answering(move) : edit;
  const text = `The edge was hard to read. Are ${one} and ${other} in one ${doubt.kind}?`;
  return { text, tone: "doubt", actions: answer ? { Yes: confirm, No: flip } : { Yes: flip, No: confirm } };
}

/** Chooses the cell of the first doubt that is left or, after the last, none. */
function showNext() {
  const { board } = state.game;
  const [doubt] = ruleDoubtsOf(board);
  if (doubt) select(cellsOfDoubt(board, doubt)[0]);
  else update({ selected: null });
}
