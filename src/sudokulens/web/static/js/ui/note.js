// The card under the board: the latest reply, or the chosen cell, or what to do next.
// A note is {text, tone, actions}, where `actions` maps each button's label to its function.

import { EMPTY, cellsWhere, glyphOf, isEntry, isFinished, isLarge, mayHaveOtherRules, needsAnswer } from "../game/board.js";
import { nameOf } from "../game/cells.js";
import { $, clockText, counted, element, onFirstTap } from "./dom.js";
import { play } from "./games.js";
import { select } from "./grid.js";
import { correct, picturedSheet, setMode } from "./playing.js";
import { onChange, picturedGrid, state, update } from "./state.js";

/** Returns the note that asks the person to settle the board's doubts, or null if it has none. */
export function aboutTheDoubts(board) {
  const doubtful = cellsWhere(board, needsAnswer);
  if (board.warning && (!doubtful.length || mayHaveOtherRules(board))) {
    const label = mayHaveOtherRules(board) ? "It's an ordinary Sudoku" : "Go on anyway";
    return { text: board.warning, tone: "doubt", actions: { [label]: () => play({ kind: "dismissWarning" }) } };
  }
  if (!doubtful.length) return null;
  const cells = doubtful.length === 1 ? "One cell was" : `${doubtful.length} cells were`;
  const actions = {
    "Show me": () => select(doubtful[0]),
    "All are right": () => play({ kind: "confirmAll", sheet: picturedSheet() }),
  };
  return { text: `${cells} hard to read. Compare with the picture first.`, tone: "doubt", actions };
}

function aboutTheCell(board, index) {
  const [cell, name] = [board.cells[index], nameOf(board, index)];
  const glyph = glyphOf(board, cell.digit);
  const content = cell.digit === EMPTY ? "empty" : `${cell.isClue ? "the clue" : "your"} ${glyph}`;
  const confirmAs = (isClue) => () => {
    correct(index, cell.digit, { isClue });
    const [next] = cellsWhere(state.game.board, needsAnswer);
    if (cell.doubt && next !== undefined) update({ selected: next });
  };
  const roles = { "It's a clue": confirmAs(true), "It's my entry": confirmAs(false) };
  if (cell.doubt === "role") return { text: `Is the ${glyph} in ${name} a clue, or your entry?`, tone: "doubt", actions: roles };
  const otherRole = isEntry(cell) ? "It's a clue" : "It's my entry";
  const canChangeRole = cell.digit !== EMPTY && (state.mode === "fix" || (picturedGrid() && cell.digit === cell.onPaper));
  const actions = canChangeRole ? { [otherRole]: roles[otherRole] } : {};
  if (cell.doubt) {
    const how = cell.doubt === "corrected" ? "was corrected to fit" : "was hard to read";
    const text = `${name} ${how}. Is it ${content}? If not, type what it is.`;
    return { text, tone: "doubt", actions: { "That's right": confirmAs(cell.isClue), ...actions } };
  }
  if (state.mode === "fix") {
    return { text: `${name} is ${content}. Type what the puzzle shows.`, actions: { ...actions, Done: () => setMode("play") } };
  }
  // Each of these fits the card's height, or the pad would move from under the finger.
  const marks = marksIn(board, index);
  if (marks && isLarge(board)) return { text: `${name} has the marks` };
  if (picturedGrid()) actions["Misread?"] = () => setMode("fix", { fixesOneCell: true });
  return { text: marks ? `Marks: ${marks}` : `${name} is ${content}.`, actions };
}

export function aboutTheGame({ board, seconds, place }) {
  if (state.mode === "fix") return { text: "Choose a cell and type its clue.", actions: { Done: () => setMode("play") } };
  if (board.isPrintedSolution) return { text: board.notes.join(" "), tone: "doubt" };
  if (isFinished(board)) return { text: `Finished${state.settings.showsTimer ? `, in ${clockText(seconds)}` : ""}.`, tone: "good" };
  const puzzles = state.sheet && !state.sheet.picture ? state.sheet.grids.length : 0;
  const sentences = [
    puzzles > 1 && `The text has ${counted(puzzles, "puzzle")}, and this is number ${place.grid + 1}. Choose another below.`,
    ...board.notes,
    board.cells.some((cell) => cell.doubt === "corrected") && "A cell with * was corrected to fit.",
    "Tap a cell to play on, or ask for help.",
  ];
  return aboutTheDoubts(board) ?? { text: sentences.filter(Boolean).join(" ") };
}

/** Returns the marks that show in the cell, such as "1 5 8". */
function marksIn(board, index) {
  const cell = board.cells[index];
  const marks = cell?.digit === EMPTY && !state.answer ? [...cell.marks] : [];
  return marks.map((symbol) => glyphOf(board, symbol)).join(" ");
}

onChange(() => {
  const { game, said, selected } = state;
  const note = said ?? (selected === null ? aboutTheGame(game) : aboutTheCell(game.board, selected));
  const { text, tone = "", actions = {} } = note;
  const hadFocus = $("note-actions").contains(document.activeElement);
  $("note").className = `note ${tone}`;
  if ($("note-text").textContent !== text) $("note-text").textContent = text; // Or it is read out again.
  $("chosen-marks").textContent = isLarge(game.board) ? marksIn(game.board, selected) : "";
  const buttons = Object.entries(actions).map(([label, action]) => element("button", { onclick: onFirstTap(action) }, label));
  $("note-actions").replaceChildren(...buttons);
  if (hadFocus) (buttons[0] ?? document.querySelector('.cell[tabindex="0"]')).focus({ preventScroll: true });
});
