// Draws the board, for the eye and for a screen reader.

import { EMPTY, clashingCells, glyphOf, isLarge, needsAnswer } from "../game/board.js";
import { nameOf, peersOf, placeOf, unitsOf } from "../game/cells.js";
import { $, element } from "./dom.js";
import { blamedCells, onChange, state, update } from "./state.js";

const NO_STEP = { units: [], cells: [], eliminations: [] };
const REMARKS = {
  doubt: "hard to read",
  corrected: "corrected",
  wrong: "wrong entry",
  lacking: "lacks the right digit",
  clash: "repeated",
  pointed: "in the hint",
};
let views = [];

export function select(index) {
  const staysSaid = state.said?.step || state.answer;
  const isDoneFixing = state.mode === "fix" && state.fixesOneCell && index !== state.selected;
  update({ selected: index, said: staysSaid ? state.said : null, mode: isDoneFixing ? "play" : state.mode });
  views[index].focus({ preventScroll: true });
  if (state.isZoomed) reveal(index);
}

const reveal = (index) => views[index].scrollIntoView({ block: "nearest", inline: "nearest" });

function build(board) {
  views = board.cells.map((_, index) => {
    const view = element("div", { onclick: () => select(index), onfocus: () => state.selected ?? select(index) });
    view.setAttribute("role", "gridcell");
    view.dataset.cell = nameOf(board, index);
    return view;
  });
  const lines = [...Array(board.size).keys()];
  const rows = lines.map((row) => {
    const view = element("div", {}, ...views.slice(row * board.size, (row + 1) * board.size));
    view.setAttribute("role", "row");
    return view;
  });
  $("grid").replaceChildren(...rows);
  for (const id of ["row-numbers", "column-numbers"]) $(id).replaceChildren(...lines.map((n) => element("span", {}, n + 1)));
  $("board").style.setProperty("--size", board.size);
  $("board").style.setProperty("--across", Math.ceil(Math.sqrt(board.size)));
}

function draw() {
  const { game, selected, answer, said, settings, isZoomed } = state;
  const { board } = game;
  if (views.length !== board.cells.length) build(board);
  const step = said?.step ?? NO_STEP;
  const chosenDigit = selected === null || said?.step ? EMPTY : board.cells[selected].digit;
  const peers = selected === null || said?.step ? [] : peersOf(board, selected);
  const clashing = settings.showsClashes && !answer ? clashingCells(board) : [];
  const blamed = answer ? [] : blamedCells();
  views.forEach((view, index) => {
    const [cell, name] = [board.cells[index], nameOf(board, index)];
    const [row, column] = placeOf(board, index);
    const shown = answer?.solution[index] ?? cell.digit;
    const looks = {
      "box-top": row % board.box[0] === 0,
      "box-left": column % board.box[1] === 0,
      clue: cell.isClue,
      answer: shown !== cell.digit,
      peer: peers.includes(index),
      twin: chosenDigit !== EMPTY && shown === chosenDigit,
      region: unitsOf(board, index).some((unit) => step.units.includes(unit)),
      pointed: step.cells.includes(name),
      doubt: answer ? answer.suspects.includes(name) : needsAnswer(cell),
      corrected: cell.doubt === "corrected",
      clash: clashing.includes(index),
      wrong: blamed.includes(index) && cell.digit !== EMPTY,
      lacking: blamed.includes(index) && cell.digit === EMPTY,
    };
    const replaced = answer?.mistakes.includes(name) ? glyphOf(board, cell.digit) : "";
    const struck = step.eliminations.filter(([where]) => where === name).map(([, symbol]) => symbol);
    view.className = ["cell", ...Object.keys(looks).filter((look) => looks[look])].join(" ");
    view.replaceChildren(shown === EMPTY ? marksView(board, cell, struck) : glyphOf(board, shown));
    view.dataset.replaced = replaced;
    view.tabIndex = index === (selected ?? 0) ? 0 : -1;
    view.setAttribute("aria-selected", index === selected);
    const words = [spoken(board, cell, shown), replaced && `in place of your wrong ${replaced}`];
    words.push(...Object.keys(REMARKS).map((look) => looks[look] && REMARKS[look]));
    view.setAttribute("aria-label", `Row ${row + 1}, column ${column + 1}: ${words.filter(Boolean).join(", ")}`);
  });
  $("board").classList.toggle("zoomed", isZoomed);
  $("zoom").hidden = !isLarge(board);
  $("zoom").setAttribute("aria-pressed", isZoomed);
}

/** Each mark has its own place in the cell. Those in `struck` are what a hint eliminates. */
function marksView(board, cell, struck) {
  if (!cell.marks) return "";
  const mark = (symbol) =>
    cell.marks.includes(symbol)
      ? element(struck.includes(symbol) ? "s" : "span", {}, glyphOf(board, symbol))
      : element("span");
  return element("div", { className: "marks" }, ...[...board.symbols].map(mark));
}

function spoken(board, cell, shown) {
  if (shown !== EMPTY) {
    return `${glyphOf(board, shown)}, ${cell.isClue ? "clue" : shown === cell.digit ? "your entry" : "answer"}`;
  }
  return cell.marks ? `marks ${[...cell.marks].map((symbol) => glyphOf(board, symbol)).join(" ")}` : "empty";
}

onChange(draw);
$("zoom").onclick = () => {
  update({ isZoomed: !state.isZoomed });
  if (state.selected !== null) reveal(state.selected);
};
