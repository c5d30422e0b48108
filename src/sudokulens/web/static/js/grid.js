// Draws the board, for the eye and for a screen reader.

import { cellNamed, cellsOf, digitAt, glyphOf, nameOf, peersOf, placeOf, unitsOf } from "./board.js";
import { $, element } from "./dom.js";
import { onChange, state, update } from "./state.js";

let views = [];
let builtFor;

export function select(cell) {
  const isAboutACell = state.said && !state.said.step && !state.said.wrong;
  update({ selected: cell, said: isAboutACell ? null : state.said });
  views[cell].focus({ preventScroll: true });
}

function build(board) {
  views = cellsOf(board).map((cell) => {
    const view = element("div", { onclick: () => select(cell), onfocus: () => state.selected ?? select(cell) });
    view.setAttribute("role", "gridcell");
    view.dataset.cell = nameOf(board, cell);
    return view;
  });
  const rows = Array.from({ length: board.size }, (_, row) => {
    const line = element("div", {}, ...views.slice(row * board.size, (row + 1) * board.size));
    line.setAttribute("role", "row");
    return line;
  });
  $("grid").replaceChildren(...rows);
  $("grid").style.setProperty("--size", board.size);
  $("grid").style.setProperty("--across", Math.ceil(Math.sqrt(board.size)));
}

function draw() {
  const { board, selected, solution, said } = state;
  if (builtFor !== board.size) build(board);
  builtFor = board.size;
  const peers = selected === null ? [] : peersOf(board, selected);
  const step = said?.step ?? { units: [], cells: [], eliminations: [] };
  views.forEach((view, cell) => {
    const [row, column] = placeOf(board, cell);
    const [own, name] = [digitAt(board, cell), nameOf(board, cell)];
    const shown = solution?.[cell] ?? own;
    const looks = {
      "box-top": row % board.box[0] === 0,
      "box-left": column % board.box[1] === 0,
      clue: board.givens[cell] !== ".",
      answer: shown !== own,
      peer: peers.includes(cell) && !said?.step,
      twin: own !== "." && selected !== null && own === digitAt(board, selected) && !said?.step,
      region: unitsOf(board, cell).some((unit) => step.units.includes(unit)),
      pointed: step.cells.includes(name),
      doubt: board.doubts.includes(cell),
      corrected: board.corrected.includes(cell),
      wrong: Boolean(said?.wrong?.includes(cell)) || (shown !== own && own !== "."),
    };
    const struck = step.eliminations.filter(([where]) => cellNamed(board, where) === cell).map(([, s]) => s);
    view.className = ["cell", ...Object.keys(looks).filter((look) => looks[look])].join(" ");
    view.replaceChildren(shown === "." ? marks(board, cell, struck) : glyphOf(board, shown));
    view.tabIndex = cell === (selected ?? 0) ? 0 : -1;
    view.setAttribute("aria-selected", cell === selected);
    view.setAttribute("aria-label", `Row ${row + 1}, column ${column + 1}: ${spoken(board, cell, shown, looks)}`);
  });
}

function marks(board, cell, struck) {
  if (!board.marks[cell]) return "";
  const mark = (symbol) =>
    board.marks[cell].includes(symbol)
      ? element(struck.includes(symbol) ? "s" : "span", {}, glyphOf(board, symbol))
      : element("span");
  return element("div", { className: "marks" }, ...[...board.symbols].map(mark));
}

function spoken(board, cell, shown, looks) {
  const noted = [...board.marks[cell]].map((symbol) => glyphOf(board, symbol)).join(" ");
  const role = looks.clue ? "clue" : looks.answer ? "answer" : "your entry";
  const content = shown === "." ? (noted ? `marks ${noted}` : "empty") : `${glyphOf(board, shown)}, ${role}`;
  const remarks = { doubt: "hard to read", corrected: "corrected", wrong: "wrong entry", pointed: "in the hint" };
  return [content, ...Object.keys(remarks).filter((look) => looks[look]).map((look) => remarks[look])].join(", ");
}

onChange(draw);
