// The number pad, the tools and the keyboard.

import { EMPTY, countLeft, givensOf, glyphOf, puzzleKey } from "../game/board.js";
import { cellBeside } from "../game/cells.js";
import { roleOfCorrection } from "../game/moves.js";
import { hasCages } from "../game/rules.js";
import { $, element } from "./dom.js";
import { act, play } from "./games.js";
import { select } from "./grid.js";
import { newEditor, pressInEditor } from "./rule-editor.js";
import { openDialogs } from "./screens.js";
import { onChange, picturedGrid, state, update } from "./state.js";

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const ERASING_KEYS = ["Backspace", "Delete", "0", "."];
// The buttons that have a key. On a board of letters, the signs still work.
const SHORTCUTS = {
  C: "check", "!": "check", H: "hint", "?": "hint", U: "undo", R: "redo",
  N: "walk-next", ">": "walk-next", B: "walk-back", "<": "walk-back",
};

export function setMode(mode, { fixesOneCell = false, tool } = {}) {
  if (!setsThePuzzle(mode) && state.game.isDraft) act({ type: "set", fields: { isDraft: false } });
  const editor = mode === "rules" ? newEditor(state.game.board, state.selected, tool) : null;
  update({ mode, editor, fixesOneCell, said: state.said?.step && !setsThePuzzle(mode) ? state.said : null });
}

/** Whether the mode changes the puzzle itself, and not the player's work on it. */
export const setsThePuzzle = (mode) => mode === "fix" || mode === "rules";

/** A board that is being typed goes back to its clues, unless it is a killer, which needs none. */
export const leaveRules = () => setMode(state.game.isDraft && !hasCages(state.game.board) ? "fix" : "play");

const toggleMode = (mode) => setMode(state.mode === mode ? "play" : mode);

/** Returns the id of the sheet whose picture is shown, which a correction is then about. */
export const picturedSheet = () => (picturedGrid() ? state.sheet.id : null);

/** Says what the picture, or the puzzle being typed, has in a cell. */
export function correct(index, digit, role) {
  play({ kind: "correct", index, digit, sheet: picturedSheet(), ...role });
}

/** EMPTY erases. In a cell that is in doubt, a digit says what the picture shows. */
function press(digit) {
  const { game, selected: index, mode, answer } = state;
  if (answer) return;
  if (index === null) return update({ said: { text: "Choose a cell first." } });
  const cell = game.board.cells[index];
  if (mode === "fix" || (cell.doubt && mode === "play")) {
    correct(index, digit, digit === EMPTY ? { isClue: false } : roleOfCorrection(game, index, Boolean(picturedGrid())));
  } else if (cell.isClue) {
    update({ said: { text: "That is a clue. Was it misread?", actions: { "Fix clues": () => setMode("fix") } } });
  } else if (digit === EMPTY) play({ kind: "erase", index });
  else if (mode === "play") play({ kind: "enter", index, digit });
  else if (cell.digit === EMPTY) play({ kind: "mark", index, digit, isOn: !cell.marks.includes(digit) });
  else update({ said: { text: "The pencil writes in empty cells. Erase the digit first, or turn the pencil off." } });
}

/** One Undo too many reaches the setting of the clues or the rules, which the next move would lose unnoticed. */
function undo() {
  const before = state.game.board;
  act({ type: "undo" });
  const { board } = state.game;
  const [what, itsMode] = givensOf(board) === givensOf(before) ? ["rules", "rules"] : ["clues", "fix"];
  if (state.mode === itsMode || puzzleKey(board) === puzzleKey(before)) return;
  update({ said: { text: `That Undo changed the ${what}. Redo brings them back.`, tone: "doubt" } });
}

const moveSelection = (direction) => select(state.selected === null ? 0 : cellBeside(state.game.board, state.selected, direction));

function onKey(event) {
  if ($("game").hidden || openDialogs().length || event.altKey || event.target.matches("input")) return;
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  if (event.ctrlKey || event.metaKey) {
    if (key !== "Z" && key !== "Y") return;
    $(key === "Y" || event.shiftKey ? "redo" : "undo").click();
  } else if (ARROWS[key]) moveSelection(ARROWS[key]);
  else if (state.mode === "rules") {
    if (key === "Escape") leaveRules();
    else if (!pressInEditor(key, event.target.matches(".cell"))) return SHORTCUTS[key] && $(SHORTCUTS[key]).click();
  } else if (key.length === 1 && state.game.board.symbols.includes(key)) press(key);
  else if (ERASING_KEYS.includes(key)) press(EMPTY);
  else if (SHORTCUTS[key]) $(SHORTCUTS[key]).click();
  else if (key === " " && event.target.matches(".cell")) $("pencil").click();
  else return;
  event.preventDefault();
}

function drawPad({ game: { board }, mode, answer }) {
  const symbols = [...board.symbols];
  if ($("pad").textContent !== board.glyphs.join("")) {
    const key = (symbol) => {
      const button = element("button", { onclick: () => press(symbol) }, glyphOf(board, symbol));
      button.setAttribute("aria-label", glyphOf(board, symbol));
      return button;
    };
    $("pad").replaceChildren(...symbols.map(key));
    $("pad").style.setProperty("--keys", board.size > 9 ? Math.ceil(board.size / 2) : board.size);
  }
  $("pad").hidden = mode === "rules";
  $("pad").className = `pad ${mode}`;
  [...$("pad").children].forEach((button, number) => {
    const left = countLeft(board, symbols[number]);
    Object.assign(button, { disabled: Boolean(answer), title: `${left} left` });
    button.dataset.left = left;
  });
}

onChange(() => {
  const { game, mode, answer } = state;
  drawPad(state);
  for (const id of ["erase", "pencil", "fill", "fix", "rules"]) $(id).disabled = Boolean(answer);
  for (const id of ["undo", "redo"]) $(id).disabled = Boolean(answer) || !game[id].length;
  for (const id of ["pencil", "fix", "rules"]) $(id).setAttribute("aria-pressed", mode === id);
});
for (const mode of ["pencil", "fix"]) $(mode).onclick = () => toggleMode(mode);
$("rules").onclick = () => (state.mode === "rules" ? leaveRules() : setMode("rules"));
$("undo").onclick = undo;
$("redo").onclick = () => act({ type: "redo" });
$("erase").onclick = () => (state.mode === "rules" ? pressInEditor("Backspace") : press(EMPTY));
$("fill").onclick = () => play({ kind: "fill" });
addEventListener("keydown", onKey);
