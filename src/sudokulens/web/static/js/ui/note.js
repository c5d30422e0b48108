// The card under the board: the latest reply, or the chosen cell, or what to do next.
// A note is {text, tone, actions}, where `actions` maps each button's label to its function.
// Its text links the techniques that are `named`, as techniques.js has them.

import { EMPTY, cellsWhere, glyphOf, isEntry, isFinished, isLarge, mayHaveOtherRules, needsAnswer } from "../game/board.js";
import { nameOf } from "../game/cells.js";
import { cageOf, hasCages } from "../game/rules.js";
import { $, clockText, counted, element, onFirstTap } from "./dom.js";
import { play } from "./games.js";
import { select } from "./grid.js";
import { correct, leaveRules, picturedSheet, setMode } from "./playing.js";
import { aboutThePractice } from "./practising.js";
import { aboutTheEditing } from "./rule-editor.js";
import { aboutTheRuleAt, aboutTheRuleDoubts } from "./rule-questions.js";
import { combinationsOf, faultOf } from "./rule-report.js";
import { blamedCells, onChange, picturedGrid, state, update } from "./state.js";
import { withTechniqueLinks } from "./techniques.js";

const MOST_COMBINATIONS = 12; // shown. No cage of a 9x9 board has more.

/** Returns the action that takes up the engine's suggestion of further rules, or none if there is none. */
export const offerOf = (suggestion) =>
  suggestion ? { [suggestion.label]: () => play({ kind: "rules", rules: suggestion.rules }) } : {};

export const OFFER_OF_THE_NEXT = { "New puzzle": () => $("new-puzzle").click() };

export const aboutTheSuggestion = (suggestion) => ({ text: suggestion.text, tone: "doubt", actions: offerOf(suggestion) });

/** Returns the note that names what is wrong with the rules, or null. */
export const aboutTheRules = (board) =>
  faultOf(board) && { text: faultOf(board), tone: "wrong", actions: { "Mend the rules": () => setMode("rules") } };

/** Returns the note that asks the person to settle the board's doubts, or null if it has none. */
export const aboutTheDoubts = (board) => aboutTheRuleDoubts(board) ?? aboutTheOtherDoubts(board);

function aboutTheOtherDoubts(board) {
  const doubtful = cellsWhere(board, needsAnswer);
  if (board.warning && (!doubtful.length || mayHaveOtherRules(board))) {
    const dismiss = () => play({ kind: "dismissWarning" });
    const choices = { ...offerOf(board.suggestion), "Set the rules": () => setMode("rules"), "It's an ordinary Sudoku": dismiss };
    return { text: board.warning, tone: "doubt", actions: mayHaveOtherRules(board) ? choices : { "Go on anyway": dismiss } };
  }
  if (!doubtful.length) return null;
  const cells = doubtful.length === 1 ? "One cell was" : `${doubtful.length} cells were`;
  const actions = {
    "Show me": () => select(doubtful[0]),
    "All are right": () => play({ kind: "confirmAll", sheet: picturedSheet() }),
  };
  return { text: `${cells} hard to read. Compare with the picture first.`, tone: "doubt", actions };
}

const fixThisCell = () => setMode("fix", { fixesOneCell: true });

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
  if (isEntry(cell) && blamedCells().includes(index)) {
    const misread = picturedGrid() && { "Misread?": fixThisCell };
    return { text: `${name} is ${content}, which is wrong.`, actions: { "Why?": () => $("ask").click(), ...misread } };
  }
  // Each of these fits the card's height, or the pad would move from under the finger.
  const marks = marksIn(board, index);
  if (marks && isLarge(board)) return { text: `${name} has the marks` };
  if (picturedGrid()) actions["Misread?"] = fixThisCell;
  return { text: marks ? `Marks: ${marks}` : `${name} is ${content}.`, actions };
}

export function aboutTheGame({ board, seconds, place }) {
  if (state.mode === "fix") return { text: "Choose a cell and type its clue.", actions: { Done: () => setMode("play") } };
  if (faultOf(board)) return aboutTheRuleDoubts(board) ?? aboutTheRules(board);
  if (board.isPrintedSolution) return { text: board.notes.join(" "), tone: "doubt" };
  const time = state.settings.showsTimer ? `, in ${clockText(seconds)}` : "";
  if (isFinished(board)) return { text: `Finished${time}.`, tone: "good", actions: OFFER_OF_THE_NEXT };
  const puzzles = state.sheet && !state.sheet.picture ? state.sheet.grids.length : 0;
  const sentences = [
    puzzles > 1 && `The text has ${counted(puzzles, "puzzle")}, and this is number ${place.grid + 1}. Choose another below.`,
    ...board.notes,
    board.cells.some((cell) => cell.doubt === "corrected") && "A cell with * was corrected to fit.",
    "Tap a cell to play on, or ask for help.",
  ];
  const suggested = board.suggestion && aboutTheSuggestion(board.suggestion);
  return aboutTheDoubts(board) ?? suggested ?? { text: sentences.filter(Boolean).join(" ") };
}

/** Returns the marks that show in the cell, such as "1 5 8". */
function marksIn(board, index) {
  const cell = board.cells[index];
  const marks = cell?.digit === EMPTY && !state.answer ? [...cell.marks] : [];
  return marks.map((symbol) => glyphOf(board, symbol)).join(" ");
}

/** Returns a line such as "15 cage: 69 · 78" for the cell's cage, or "". */
function combinationsAt(board, index) {
  const cage = cageOf(board, index);
  const ways = cage && cage.sum !== null && combinationsOf(board, cage);
  if (!ways) return (cage && faultOf(board)) || "";
  const between = board.glyphs.some((glyph) => glyph.length > 1) ? "+" : "";
  const shown = ways.slice(0, MOST_COMBINATIONS).map((way) => [...way].map((symbol) => glyphOf(board, symbol)).join(between));
  if (ways.length > shown.length) shown.push(`${ways.length - shown.length} more`);
  return `${cage.sum} cage: ${shown.join(" · ") || "no combination fits the digits on the board"}`;
}

function showText(text, named) {
  const view = $("note-text");
  view.replaceChildren(...withTechniqueLinks(text, named));
  view.scrollTop = 0;
  if (view.scrollHeight > view.clientHeight + 1) view.tabIndex = 0; // So that keys can scroll it.
  else view.removeAttribute("tabindex");
}

function currentNote({ game, said, selected, mode }) {
  if (mode !== "rules") {
    const practice = mode !== "fix" && !isFinished(game.board) && aboutThePractice(game);
    if (said || practice || selected === null) return said || practice || aboutTheGame(game);
    return (mode === "play" && aboutTheRuleAt(game.board, selected)) || aboutTheCell(game.board, selected);
  }
  const note = said ?? aboutTheEditing(game.board);
  return { ...note, actions: { ...note.actions, Done: leaveRules } };
}

onChange(() => {
  const { game, said, selected, mode } = state;
  const { text, tone = "", actions = {}, named = [] } = currentNote(state);
  const combinations = said || mode === "rules" ? "" : combinationsAt(game.board, selected);
  if ($("combinations").textContent !== combinations) $("combinations").textContent = combinations;
  const hadFocus = $("note-actions").contains(document.activeElement);
  $("note").className = `note ${tone}`;
  $("note").classList.toggle("roomy", hasCages(game.board) && (isLarge(game.board) || Boolean(picturedGrid())));
  if ($("note-text").textContent !== text) showText(text, named); // Or it is read out again.
  $("chosen-marks").textContent = isLarge(game.board) && mode !== "rules" ? marksIn(game.board, selected) : "";
  // The engine's news may come in the middle of a tap, whose button has to outlast it.
  const shown = [...$("note-actions").children];
  const isSame = String(shown.map((button) => button.textContent)) === String(Object.keys(actions));
  const buttons = isSame ? shown : Object.keys(actions).map((label) => element("button", {}, label));
  Object.values(actions).forEach((action, at) => (buttons[at].onclick = onFirstTap(action)));
  if (isSame) return;
  $("note-actions").replaceChildren(...buttons);
  // A cell that took the focus would be chosen, which lifts a hint's diagram.
  const otherwise = said?.walk ? $("hint") : document.querySelector('.cell[tabindex="0"]');
  if (hadFocus) (buttons[0] ?? otherwise).focus({ preventScroll: true });
});
