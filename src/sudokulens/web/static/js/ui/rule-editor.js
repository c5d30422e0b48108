// Sets and mends the rules, in the mode "rules". Every tap is a move, so nothing waits to be saved.
//
// `state.editor` has the `tool`, "cages" or "regions"; the `letter` of the region being painted;
// `cageAt`, a cell of the cage in hand or null; and whether its sum `isBeingTyped`.

import { areRulesInDoubt } from "../game/rule-doubts.js";
import { LETTERS, boxesAsRegions, cageOf, hasCages, hasUnevenRegions, layoutOf, regionLetters } from "../game/rules.js";
import { $, counted, element } from "./dom.js";
import { play } from "./games.js";
import { faultOf } from "./rule-report.js";
import { onChange, state, update } from "./state.js";

const DIGITS = [..."1234567890"];
let stroke = null; // {last, hasMoved}, while a finger is on the board

const edit = (changes) => update({ editor: { ...state.editor, ...changes }, said: null });
const regionsOf = (board) => board.rules?.regions ?? boxesAsRegions(board);

/** Returns the cage that taps and digits change, or undefined. */
export const cageInHand = () => (state.editor.tool === "cages" ? cageOf(state.game.board, state.editor.cageAt) : undefined);

/** Returns the editor as it opens: on the chosen cell's cage, with that `tool` or the one that the board calls for. */
export function newEditor(board, selected, tool) {
  const needsRegions = board.cause === "irregular_boxes" || hasUnevenRegions(board) || (board.rules?.regions && !hasCages(board));
  const letter = regionsOf(board)[selected ?? 0];
  return { tool: tool ?? (needsRegions ? "regions" : "cages"), letter, cageAt: cageOf(board, selected) ? selected : null, isBeingTyped: false };
}

/** Returns the number from 0 of each cell's region while regions are painted, and otherwise null. */
export function paintedRegions() {
  if (state.mode !== "rules" || state.editor.tool !== "regions") return null;
  return [...regionsOf(state.game.board)].map((letter) => LETTERS.indexOf(letter));
}

/** Gives the element the hue of the region with that number. Numbers that are close get hues far apart. */
export const tint = (view, number) => view.style.setProperty("--hue", (number * 160 + Math.floor(number / 9) * 13) % 360);

/** A tap paints the cell. Among cages, it takes up the cell's own, or puts the cell into the one in hand or out of it. */
export function tapCell(index) {
  if (stroke?.hasMoved) return;
  const cage = cageInHand();
  if (!cage?.cells.includes(index) || state.editor.isBeingTyped) return startAt(index);
  const cells = cage.cells.filter((other) => other !== index);
  play({ kind: "cage", cells, sum: cage.sum, freed: [index] });
  edit({ cageAt: cells[0] ?? null });
}

function startAt(index) {
  if (state.editor.tool === "regions") return spreadTo(index);
  // A typed sum ends its cage, so that one cage after another takes no tap in between.
  const isCaged = cageOf(state.game.board, index);
  if (isCaged || state.editor.isBeingTyped) edit({ cageAt: isCaged ? index : null, isBeingTyped: false });
  if (!isCaged) spreadTo(index);
}

function spreadTo(index) {
  if (state.editor.tool === "regions") return play({ kind: "paint", index, letter: state.editor.letter });
  const { cells = [], sum = null } = cageInHand() ?? {};
  play({ kind: "cage", cells: [...new Set([...cells, index])], sum });
  edit({ cageAt: index });
}

/** A digit goes on with the sum that is being typed, or starts it afresh. null takes the last one back. */
function typeSum(digit) {
  const cage = cageInHand();
  if (!cage) return update({ said: { text: "Tap the cage's cells first." } });
  const typed = `${cage.sum ?? ""}`;
  const hasRoom = state.editor.isBeingTyped && typed.length < (state.game.board.size > 12 ? 3 : 2);
  const sum = Number(digit === null ? typed.slice(0, -1) : (hasRoom ? typed : "") + digit) || null;
  play({ kind: "cage", cells: cage.cells, sum });
  edit({ isBeingTyped: sum !== null });
}

const putCageDown = () => edit({ cageAt: null, isBeingTyped: false });

function removeCage() {
  play({ kind: "cage", cells: [], freed: cageInHand()?.cells ?? [] });
  putCageDown();
}

/** Does what the key means in the editor, and returns whether it means anything. */
export function pressInEditor(key, isOnBoard) {
  const { board } = state.game;
  const isPainting = state.editor.tool === "regions";
  if (key === " " && isOnBoard) tapCell(state.selected);
  else if (isPainting && key.length === 1 && board.symbols.includes(key)) {
    edit({ letter: regionLetters(board)[board.symbols.indexOf(key)] });
  } else if (isPainting) return false;
  else if (DIGITS.includes(key)) typeSum(key);
  else if (key === "Backspace") typeSum(null);
  else if (key === "Delete") removeCage();
  else if (key === "Enter" && isOnBoard) putCageDown();
  else return false;
  return true;
}

/** Returns the note that says what to do next, or what is wrong with the rules. */
export function aboutTheEditing(board) {
  const [cage, fault] = [cageInHand(), faultOf(board)];
  const actions = cage ? { "Next cage": putCageDown, Remove: removeCage } : {};
  if (state.editor.tool === "regions" && board.rules?.regions) {
    actions["Back to boxes"] = () => play({ kind: "rules", rules: { regions: null } });
  }
  if (areRulesInDoubt(board) && hasCages(board) && state.editor.tool === "cages" && !cage) {
    actions["No cages"] = () => play({ kind: "rules", rules: { cages: null } });
  }
  return fault ? { text: fault, tone: "doubt", actions } : { text: instruction(board, cage), actions };
}

function instruction(board, cage) {
  if (state.editor.tool === "regions") return "Choose a region's colour, and tap or drag over its cells.";
  if (cage) {
    const next = state.editor.isBeingTyped ? "Go on with the next cage." : "Tap cells in or out, and type the sum.";
    return `A cage of ${counted(cage.cells.length, "cell")}, with ${cage.sum === null ? "no sum" : `the sum ${cage.sum}`}. ${next}`;
  }
  const bare = layoutOf(board).cages.filter(({ sum }) => sum === null).length;
  return `Tap or drag over a cage's cells, and type its sum.${bare ? ` No sum yet: ${counted(bare, "cage")}.` : ""}`;
}

function drawPalette(board) {
  const letters = regionLetters(board);
  if ($("palette").children.length !== letters.length) {
    $("palette").replaceChildren(...letters.map((letter, at) => element("button", { onclick: () => edit({ letter }) }, at + 1)));
    $("palette").style.setProperty("--keys", letters.length > 9 ? 8 : letters.length);
  }
  const regions = regionsOf(board);
  [...$("palette").children].forEach((button, at) => {
    const count = regions.split(letters[at]).length - 1;
    tint(button, at);
    button.dataset.left = count === board.size ? "✓" : `${count}/${board.size}`;
    button.setAttribute("aria-label", `Region ${at + 1}, ${counted(count, "cell")}`);
    button.setAttribute("aria-pressed", letters[at] === state.editor.letter);
  });
}

onChange(() => {
  const { mode, editor, game } = state;
  $("rule-editor").hidden = mode !== "rules";
  if (mode !== "rules") return;
  const { diagonals = [], windows = false } = game.board.rules ?? {};
  for (const button of $("rule-tools").children) {
    const isOn = { [editor.tool]: true, main: diagonals.includes("main"), anti: diagonals.includes("anti"), windows }[button.value];
    button.setAttribute("aria-pressed", Boolean(isOn));
  }
  $("sum-pad").hidden = editor.tool !== "cages";
  $("palette").hidden = editor.tool !== "regions";
  drawPalette(game.board);
});

for (const button of $("rule-tools").children) {
  button.onclick = () => {
    const [name, isOn] = [button.value, button.getAttribute("aria-pressed") !== "true"];
    if (name === "cages" || name === "regions") edit({ tool: name });
    else play(name === "windows" ? { kind: "rules", rules: { windows: isOn } } : { kind: "diagonal", way: name, isOn });
  };
}
$("sum-pad").append(...DIGITS.map((digit) => element("button", { onclick: () => typeSum(digit) }, digit)));

/** Returns the index of the cell under the pointer, or undefined. */
function cellUnder({ clientX, clientY }) {
  const view = document.elementFromPoint(clientX, clientY)?.closest("#grid .cell");
  return view ? Number(view.dataset.index) : undefined;
}

$("grid").onpointerdown = (event) => {
  const last = state.mode === "rules" ? cellUnder(event) : undefined;
  // On a zoomed board, a finger that moves is scrolling.
  stroke = last === undefined || (state.isZoomed && event.pointerType === "touch") ? null : { last, hasMoved: false };
};
$("grid").onpointermove = (event) => {
  const index = stroke && event.buttons ? cellUnder(event) : undefined;
  if (index === undefined || index === stroke.last) return;
  if (!stroke.hasMoved) startAt(stroke.last);
  spreadTo(index);
  stroke = { last: index, hasMoved: true };
};
for (const name of ["pointerup", "pointercancel"]) {
  addEventListener(name, () => {
    const ended = stroke;
    setTimeout(() => stroke === ended && (stroke = null)); // After the click, which is no tap if it ends a drag.
  });
}
