// Draws into a picture. A cell's axes are its centre, and the steps across and down it.

import { glyphOf, nameOf, unitsOf } from "./board.js";

const UNIT = 100; // a cell's side, since browsers draw a tiny font badly
const [BLUE, RED, AMBER, GREEN] = ["#1445d6", "#d4162f", "#e88600", "#0a8a48"];

export function drawOverlay(pen, board, { solution, wrong = [], doubts = [], step, selected }) {
  board.axes.forEach(([x, y, ...steps], cell) => {
    const own = board.pictured[cell];
    pen.setTransform(...steps.map((length) => length / UNIT), x, y);
    if (step?.units.some((unit) => unitsOf(board, cell).includes(unit))) {
      pen.fillStyle = `${GREEN}33`;
      pen.fillRect(-50, -50, UNIT, UNIT);
    }
    if (solution && own === ".") write(pen, glyphOf(board, solution[cell]), BLUE, 66, 0, 0);
    else if (solution && own !== solution[cell]) {
      outline(pen, RED, new Path2D("M-34 34 34-34"));
      write(pen, glyphOf(board, solution[cell]), RED, 42, 28, 26);
    }
    if (wrong.includes(cell)) outline(pen, RED, new Path2D("M-44 0a44 44 0 1 0 88 0a44 44 0 1 0-88 0"));
    const isPointedAt = step?.cells.includes(nameOf(board, cell));
    const frame = cell === selected ? BLUE : doubts.includes(cell) ? AMBER : isPointedAt && GREEN;
    if (frame) outline(pen, frame, new Path2D("M-46-46h92v92h-92z"));
  });
  pen.resetTransform();
}

function outline(pen, colour, path) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: 7 }).stroke(path);
}

/** With a pale rim, so that it shows on a dark page too. */
function write(pen, text, colour, size, x, y) {
  const font = `600 ${size / text.length ** 0.3}px system-ui, sans-serif`;
  Object.assign(pen, { font, textAlign: "center", lineJoin: "round", lineWidth: 6, strokeStyle: "#fff9", fillStyle: colour });
  pen.strokeText(text, x, y + 0.35 * size);
  pen.fillText(text, x, y + 0.35 * size);
}
