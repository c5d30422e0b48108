// The number pad, the tools and the keyboard.

import { digitAt, glyphOf, placeOf } from "./board.js";
import { $, element } from "./dom.js";
import { select } from "./grid.js";
import { enter, erase, fillCandidates, fix, toggleMark } from "./moves.js";
import { change, onChange, state, undo, update } from "./state.js";

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

/** "." erases. In a cell that was hard to read, a digit says what the picture shows. */
function press(symbol) {
  const { board, selected: cell, mode } = state;
  if (cell === null) return update({ said: { text: "Choose a cell first." } });
  const isInDoubt = board.doubts.includes(cell) || board.corrected.includes(cell);
  if (mode === "fix" || (isInDoubt && mode === "play")) change((next) => fix(next, cell, symbol));
  else if (board.givens[cell] !== ".") {
    const actions = { "Fix clues": () => toggle("fix") };
    update({ said: { text: "That is a clue. Was it misread?", actions } });
  } else if (symbol === ".") change((next) => erase(next, cell));
  else if (mode === "play") change((next) => enter(next, cell, symbol));
  else if (digitAt(board, cell) === ".") change((next) => toggleMark(next, cell, symbol));
}

export const toggle = (mode) => update({ mode: state.mode === mode ? "play" : mode, said: null });

function onKey(event) {
  const { board, selected } = state;
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  if ($("game").hidden || document.querySelector("dialog[open]") || event.target.matches("input")) return;
  if (event.ctrlKey || event.metaKey || event.altKey) {
    if (key !== "Z" || event.altKey) return;
    undo();
  } else if (ARROWS[key]) {
    const moved = placeOf(board, selected ?? 0).map((at, axis) => (at + ARROWS[key][axis] + board.size) % board.size);
    select(selected === null ? 0 : moved[0] * board.size + moved[1]);
  } else if (key.length === 1 && board.symbols.includes(key)) press(key);
  else if (["Backspace", "Delete", "0", "."].includes(key)) press(".");
  else if (key === " " && event.target.matches(".cell")) toggle("pencil");
  else return;
  event.preventDefault();
}

onChange(() => {
  const { board, mode, history, earlier } = state;
  if ($("pad").textContent !== board.glyphs.join("")) {
    const key = (symbol) => element("button", { onclick: () => press(symbol) }, glyphOf(board, symbol));
    $("pad").replaceChildren(...[...board.symbols].map(key));
    $("pad").style.setProperty("--keys", board.size > 9 ? board.size / 2 : board.size);
  }
  $("pad").className = `pad ${mode}`;
  $("undo").disabled = !history.length && !earlier;
  for (const name of ["pencil", "fix"]) $(name).setAttribute("aria-pressed", mode === name);
});
for (const name of ["pencil", "fix"]) $(name).onclick = () => toggle(name);
$("undo").onclick = undo;
$("erase").onclick = () => press(".");
$("fill").onclick = () => change(fillCandidates);
addEventListener("keydown", onKey);
