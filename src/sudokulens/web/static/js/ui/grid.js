// Draws the board, for the eye and for a screen reader.

import { EMPTY, cagesOffTheirSum, clashingCells, glyphOf, isLarge, needsAnswer } from "../game/board.js";
import { isSamurai, nameOf, placeOf, shapeOf, upTo } from "../game/cells.js";
import { cellsOfDoubt, ruleDoubtsOf } from "../game/rule-doubts.js";
import { cageOf, cellsIn, hasCages, layoutOf, peersOf, rulesKey } from "../game/rules.js";
import { $, counted, element } from "./dom.js";
import { CELL, doubtfulEdges, outline, outlinesOf } from "./outlines.js";
import { cageInHand, paintedRegions, tapCell, tint } from "./rule-editor.js";
import { blamedCells, onChange, state, update } from "./state.js";

const NO_STEP = { units: [], cells: [], eliminations: [], digits: [] };
const REMARKS = {
  doubt: "hard to read",
  "unsure-sum": "its sum is hard to read",
  "unsure-edge": "an edge is hard to read",
  corrected: "corrected",
  wrong: "wrong entry",
  lacking: "lacks the right digit",
  clash: "repeated",
  "off-sum": "its cage's sum is not met",
  pointed: "in the hint",
  "in-hand": "in the cage in hand",
};
const SMALLEST_TARGET = 24; // a cell's side in pixels, below which a finger needs the board zoomed
let views = [];
let outlined = null; // the boxes and the rules whose lines are drawn

export function select(index) {
  const staysSaid = state.said?.step || state.answer;
  const isDoneFixing = state.mode === "fix" && state.fixesOneCell && index !== state.selected;
  update({ selected: index, said: staysSaid ? state.said : null, mode: isDoneFixing ? "play" : state.mode });
  views[index].focus({ preventScroll: true });
  if (state.isZoomed) reveal(index);
}

const reveal = (index) => views[index].scrollIntoView({ block: "nearest", inline: "nearest" });

function tap(index) {
  const isTooSmall = isSamurai(state.game.board) && views[index].offsetWidth < SMALLEST_TARGET;
  select(index);
  if (isTooSmall) setZoom(true);
  else if (state.mode === "rules") tapCell(index);
}

function setZoom(isZoomed) {
  update({ isZoomed });
  const { game: { board }, selected } = state;
  if (selected === null) return;
  if (!isSamurai(board)) return reveal(selected);
  // The frame then holds one board: the one whose middle is nearest.
  const [row, column] = placeOf(board, selected);
  const distance = ([top, left]) => Math.hypot(top + (board.size - 1) / 2 - row, left + (board.size - 1) / 2 - column);
  const [corner] = Object.values(shapeOf(board).boards).sort((one, other) => distance(one) - distance(other));
  const [top, left] = corner.map((line) => (line * $("grid").offsetWidth) / shapeOf(board).side);
  $("board").scrollTo({ top, left });
}

function build(board) {
  const { side } = shapeOf(board);
  views = board.cells.map((_, index) => {
    const view = element("div", { onclick: () => tap(index), onfocus: () => state.selected ?? select(index) });
    view.setAttribute("role", "gridcell");
    Object.assign(view.dataset, { cell: nameOf(board, index), index });
    view.style.gridColumn = placeOf(board, index)[1] + 1;
    return view;
  });
  const lines = upTo(side);
  const rows = lines.map((row) => {
    const view = element("div", {}, ...views.filter((_, index) => placeOf(board, index)[0] === row));
    view.setAttribute("role", "row");
    return view;
  });
  $("grid").replaceChildren(...rows, $("outlines"));
  for (const id of ["row-numbers", "column-numbers"]) $(id).replaceChildren(...lines.map((n) => element("span", {}, n + 1)));
  $("board").style.setProperty("--size", side);
  $("board").classList.toggle("samurai", isSamurai(board));
  $("outlines").setAttribute("viewBox", `0 0 ${side * CELL} ${side * CELL}`);
  $("board").style.setProperty("--across", Math.ceil(Math.sqrt(board.size)));
}

function drawOutlines(board, chosenCage) {
  const pathOf = (name) => $("outlines").querySelector(`.${name}`);
  pathOf("chosen").setAttribute("d", chosenCage ? outline(board, chosenCage.cells) : "");
  pathOf("doubts").setAttribute("d", doubtfulEdges(board));
  const lines = `${board.box} ${rulesKey(board)}`;
  if (lines === outlined) return;
  outlined = lines;
  for (const [name, path] of Object.entries(outlinesOf(board))) pathOf(name).setAttribute("d", path);
}

function draw() {
  const { game, mode, selected, answer, said, settings, isZoomed } = state;
  const { board } = game;
  if (views.length !== board.cells.length) build(board);
  const step = said?.step ?? NO_STEP;
  const isChosen = selected !== null && !said?.step && mode !== "rules";
  const chosenDigit = isChosen ? board.cells[selected].digit : EMPTY;
  const peers = isChosen ? peersOf(board, selected) : [];
  const inHand = mode === "rules" ? cageInHand() : undefined;
  const [shaded, painted] = [cellsIn(board, step.units), paintedRegions()];
  const offTheirSum = settings.showsClashes && !answer ? cagesOffTheirSum(board) : [];
  const clashing = settings.showsClashes && !answer ? clashingCells(board) : [];
  const blamed = answer ? [] : blamedCells();
  const doubted = (isSum) => ruleDoubtsOf(board).flatMap((doubt) => ((doubt.kind === "sum") === isSum ? cellsOfDoubt(board, doubt) : []));
  const [unsureSums, unsureEdges] = [doubted(true), doubted(false)];
  views.forEach((view, index) => {
    const [cell, name] = [board.cells[index], nameOf(board, index)];
    const [[row, column], cage] = [placeOf(board, index), cageOf(board, index)];
    const shown = answer?.solution[index] ?? cell.digit;
    const looks = {
      caged: cage,
      summed: cage?.cells[0] === index && cage.sum !== null,
      "off-sum": offTheirSum.includes(cage),
      "in-hand": cage && cage === inHand,
      painted,
      clue: cell.isClue,
      answer: shown !== cell.digit,
      peer: peers.includes(index),
      twin: (chosenDigit !== EMPTY && shown === chosenDigit) || (said?.level === 0 && step.digits.includes(shown)),
      shaded: shaded.has(index),
      pointed: step.cells.includes(name),
      doubt: answer ? answer.suspects.includes(name) : needsAnswer(cell),
      "unsure-sum": unsureSums.includes(index),
      "unsure-edge": unsureEdges.includes(index),
      corrected: cell.doubt === "corrected",
      clash: clashing.includes(index),
      wrong: blamed.includes(index) && cell.digit !== EMPTY,
      lacking: blamed.includes(index) && cell.digit === EMPTY,
    };
    const replaced = answer?.mistakes.includes(name) ? glyphOf(board, cell.digit) : "";
    const struck = step.eliminations.filter(([where]) => where === name).map(([, symbol]) => symbol);
    view.className = ["cell", ...Object.keys(looks).filter((look) => looks[look])].join(" ");
    view.replaceChildren(shown === EMPTY ? marksView(board, cell, struck) : glyphOf(board, shown));
    if (looks.summed) view.append(sumView(cage));
    if (painted) tint(view, painted[index]);
    view.dataset.replaced = replaced;
    view.tabIndex = index === (selected ?? 0) ? 0 : -1;
    view.setAttribute("aria-selected", index === selected);
    const words = [spoken(board, cell, shown), replaced && `in place of your wrong ${replaced}`];
    words.push(...Object.keys(REMARKS).map((look) => looks[look] && REMARKS[look]), ...homesOf(board, index, painted));
    view.setAttribute("aria-label", `Row ${row + 1}, column ${column + 1}: ${words.filter(Boolean).join(", ")}`);
  });
  drawOutlines(board, isChosen ? cageOf(board, selected) : inHand);
  $("board").classList.toggle("zoomed", isZoomed);
  $("board").classList.toggle("edited", mode === "rules");
  $("zoom").hidden = !isLarge(board) && !hasCages(board) && !isZoomed;
  $("zoom").setAttribute("aria-pressed", isZoomed);
}

/** The style sheet writes the sum, so that a cell's text is its digit alone. */
function sumView({ sum }) {
  const view = element("span", { className: "sum" });
  view.dataset.sum = sum;
  return view;
}

/** Returns the words for the cell's cage, and for those houses that its place doesn't tell. */
function homesOf(board, index, painted) {
  const untold = painted ? ["diagonal", "window", "cage"] : ["region", "diagonal", "window", "cage"];
  const words = ({ kind, name, cells }) => `in ${name}${kind === "cage" ? ` of ${counted(cells.length, "cell")}` : ""}`;
  const homes = layoutOf(board).groupsOf[index].filter(({ kind }) => untold.includes(kind)).map(words);
  return painted ? [`in region ${painted[index] + 1}`, ...homes] : homes;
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
$("zoom").onclick = () => setZoom(!state.isZoomed);
