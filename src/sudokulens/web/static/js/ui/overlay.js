// Draws into a picture. A cell's axes are its centre, and the steps across it and down it.

import { EMPTY, digitIn, glyphOf } from "../game/board.js";
import { nameOf } from "../game/cells.js";
import { cellsOfDoubt } from "../game/rule-doubts.js";
import { cellsIn } from "../game/rules.js";
import { edgeFrame } from "./outlines.js";

const CELL = 100; // a cell's side in the units drawn in, since browsers draw a tiny font badly
const [BLUE, RED, AMBER, GREEN] = ["#1445d6", "#d4162f", "#c76f00", "#0a8a48"];
const STRIKE = "M-34 34 34-34";
const RING = "M-44 0a44 44 0 1 0 88 0a44 44 0 1 0-88 0";
const FRAME = "M-46-46h92v92h-92z";
const [SUM_WIDTH, SUM_HEIGHT] = [46, 35]; // the room that a sum may take, in its corner

/**
 * Draws over one grid of the engine's JSON. Cells are given by their index.
 *
 * `digits` is what the picture shows, if not as the grid has it. A `solution` fills the empty cells,
 * and stands in the corner of those that differ. Only `wrong` ones are struck out, or else ringed.
 * `board` has the rules that a `step` follows, if the player has changed the grid's.
 * `candidates` has the symbols to pencil into each empty cell, unless the step has some of its own.
 * Nothing but shading covers the corner in which a killer's sums stand.
 */
export function drawOverlay(pen, grid, { digits, solution, wrong = [], doubts = [], ruleDoubts = [], step, candidates, selected, board = grid }) {
  const [across, down] = grid.sum_corner ?? [0, 0];
  const goTo = (index) => {
    const [x, y, ...steps] = grid.axes[index];
    pen.setTransform(...steps.map((length) => length / CELL), x, y);
  };
  const isLong = step?.stages.length > 0; // Its houses and cells would cover half of the page.
  const shaded = cellsIn(board, step && !isLong ? step.units : []);
  grid.axes.forEach((_, index) => {
    const own = digits?.[index] ?? digitIn(grid, index);
    const isWrong = wrong.includes(index);
    goTo(index);
    if (shaded.has(index)) {
      pen.fillStyle = `${GREEN}33`;
      pen.fillRect(-CELL / 2, -CELL / 2, CELL, CELL);
    }
    pen.save();
    if (across) pen.clip(new Path2D(`M-60-60h120v120h-120z${sumFrame(across, down)}`), "evenodd");
    if (solution && own === EMPTY) write(pen, glyphOf(grid, solution[index]), BLUE, across ? 56 : 66, -5 * across, -10 * down);
    else if (solution && own !== solution[index]) {
      if (isWrong) outline(pen, RED, STRIKE);
      write(pen, glyphOf(grid, solution[index]), isWrong ? BLUE : AMBER, 42, across > 0 ? -28 : 28, 26);
    } else if (isWrong && !solution) outline(pen, RED, RING);
    else if (own === EMPTY) pencil(pen, grid, nameOf(grid, index), step, candidates?.[index]);
    else if (step?.digits.includes(own) && !step.units.length) outline(pen, GREEN, RING);
    if (index === selected) outline(pen, BLUE, FRAME);
    else if (doubts.includes(index)) outline(pen, AMBER, FRAME);
    else if (!isLong && step?.cells.includes(nameOf(grid, index))) outline(pen, GREEN, FRAME);
    pen.restore();
  });
  for (const doubt of ruleDoubts) {
    const cells = cellsOfDoubt(grid, doubt);
    goTo(cells[0]);
    outline(pen, AMBER, doubt.kind === "sum" ? sumFrame(across || -1, down || -1, 4) : `M0 0${edgeFrame(grid, cells)}`);
  }
  pen.resetTransform();
}

/** Writes what the step has in an empty cell: its digit, or the candidates that it talks about. */
function pencil(pen, grid, name, step, candidates = "") {
  const here = (some = []) => some.filter(([cell]) => cell === name).map(([, symbol]) => symbol);
  const [[placed], struck] = [here(step?.placements), here(step?.eliminations)];
  if (placed) return write(pen, glyphOf(grid, placed), GREEN, 56, 0, 0);
  const across = Math.ceil(Math.sqrt(grid.size));
  const [room, drop] = grid.sum_corner ? [60, -17 * grid.sum_corner[1]] : [86, 0];
  const along = (place) => ((place + 0.5) / across - 0.5) * room;
  for (const symbol of step?.candidates.length ? here(step.candidates) : candidates) {
    const at = grid.symbols.indexOf(symbol);
    const [x, y, size] = [along(at % across), along(Math.floor(at / across)) + drop, room / across];
    write(pen, glyphOf(grid, symbol), struck.includes(symbol) ? RED : BLUE, size, x, y);
    if (struck.includes(symbol)) outline(pen, RED, `M${x - size / 2} ${y + size / 2}l${size} ${-size}`, 3);
  }
}

/** Returns the path around the sum in that corner of a cell, `margin` away from it. */
function sumFrame(across, down, margin = 0) {
  const [width, height] = [-across * (SUM_WIDTH + 2 * margin), -down * (SUM_HEIGHT + 2 * margin)];
  return `M${across * (CELL / 2 + margin)} ${down * (CELL / 2 + margin)}h${width}v${height}h${-width}z`;
}

function outline(pen, colour, path, lineWidth = 7) {
  Object.assign(pen, { strokeStyle: colour, lineWidth }).stroke(new Path2D(path));
}

/** Writes with a pale rim, so that it shows on a dark page too. */
function write(pen, text, colour, size, x, y) {
  const font = `600 ${size / text.length ** 0.3}px system-ui, sans-serif`;
  Object.assign(pen, { font, textAlign: "center", lineJoin: "round", lineWidth: 6, strokeStyle: "#fff9", fillStyle: colour });
  pen.strokeText(text, x, y + 0.35 * size);
  pen.fillText(text, x, y + 0.35 * size);
}
