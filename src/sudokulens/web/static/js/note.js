// The card under the board: the last answer, or the chosen cell, or what to do next.

import { digitAt, glyphOf, mayHaveOtherRules, nameOf } from "./board.js";
import { $, element } from "./dom.js";
import { select } from "./grid.js";
import { confirmAll, fix } from "./moves.js";
import { toggle } from "./playing.js";
import { change, onChange, state } from "./state.js";

function aboutTheCell({ board, photo, mode }, cell) {
  const [digit, name] = [digitAt(board, cell), nameOf(board, cell)];
  const isEntry = board.entries[cell] !== ".";
  const content = digit === "." ? "empty" : `${isEntry ? "your" : "the clue"} ${glyphOf(board, digit)}`;
  const actions = {};
  const isInDoubt = board.doubts.includes(cell) || board.corrected.includes(cell);
  if (isInDoubt) {
    const next = board.doubts.find((other) => other !== cell) ?? cell;
    actions["That's right"] = () => change((changed) => fix(changed, cell, digit), { selected: next });
  }
  if (digit !== "." && (photo || mode === "fix")) {
    actions[isEntry ? "It's a clue" : "It's my entry"] = () => change((next) => fix(next, cell, digit, !isEntry));
  }
  if (isInDoubt) {
    const doubt = board.unsureRoles.includes(cell) ? "may be a clue or an entry" : "was hard to read";
    const how = board.doubts.includes(cell) ? doubt : "was corrected to fit";
    return { text: `${name} ${how}. Is it ${content}? If not, type what it is.`, tone: "doubt", actions };
  }
  if (mode === "fix") return { text: `${name} is ${content}. Type what the puzzle shows.`, actions };
  if (photo) actions["Misread?"] = () => toggle("fix");
  return { text: `${name} is ${content}.`, actions };
}

export function aboutTheDoubts(board) {
  const count = board.doubts.length;
  if (board.warning && (!count || mayHaveOtherRules(board))) {
    return { text: board.warning, tone: "doubt", actions: { "It's an ordinary Sudoku": () => change(confirmAll) } };
  }
  const text = `${count === 1 ? "One cell was" : `${count} cells were`} hard to read. Compare with the picture first.`;
  const actions = { "Show me": () => select(board.doubts[0]), "All are right": () => change(confirmAll) };
  return count ? { text, tone: "doubt", actions } : null;
}

function inGeneral({ board, mode, history, earlier }) {
  if (mode === "fix") return { text: "Choose a cell and type its clue.", actions: { Done: () => toggle("fix") } };
  const corrected = board.corrected.length ? "A cell with * was corrected to fit. " : "";
  const back = earlier && !history.length ? " Undo brings back your last puzzle." : "";
  if (board.isPrintedSolution) return { text: board.notes.join(" "), tone: "doubt" };
  const notes = board.notes.map((note) => `${note} `).join("");
  return aboutTheDoubts(board) ?? { text: `${notes}${corrected}Tap a cell to play on, or ask for help.${back}` };
}

onChange(() => {
  const { said, selected } = state;
  const { text, tone = "", actions = {} } = said ?? (selected === null ? inGeneral(state) : aboutTheCell(state, selected));
  const hadFocus = $("note").contains(document.activeElement);
  $("note").className = `note ${tone}`;
  if ($("note-text").textContent !== text) $("note-text").textContent = text;
  const buttons = Object.entries(actions).map(([label, onclick]) => element("button", { onclick }, label));
  $("note-actions").replaceChildren(...buttons);
  if (hadFocus) (buttons[0] ?? document.querySelector('.cell[tabindex="0"]')).focus({ preventScroll: true });
});
