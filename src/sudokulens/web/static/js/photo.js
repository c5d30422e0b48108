// The picture beside the board, and the chosen cell's crop.

import { about, upload } from "./api.js";
import { boardOf, nameOf } from "./board.js";
import { $, attempt, element, jpegOf } from "./dom.js";
import { select } from "./grid.js";
import { drawOverlay } from "./overlay.js";
import { begin, onChange, state, update } from "./state.js";

const CROP_CELLS = 1.45;
let learns = false;
let listed = null;

function paint(canvas, marks) {
  const { bitmap } = state.photo;
  Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
  const pen = canvas.getContext("2d");
  pen.drawImage(bitmap, 0, 0);
  drawOverlay(pen, state.board, marks);
  return canvas;
}

function drawCrop([x, y, ...steps]) {
  const { width } = $("crop");
  const toCell = new DOMMatrix([...steps, x, y]).inverse();
  const pen = $("crop").getContext("2d");
  pen.resetTransform();
  pen.clearRect(0, 0, width, width);
  pen.setTransform(new DOMMatrix().translate(width / 2, width / 2).scale(width / CROP_CELLS).multiply(toCell));
  pen.drawImage(state.photo.bitmap, 0, 0);
}

/** The boards of a page are each kept as they were left. */
function pick(index) {
  const { photo, board } = state;
  if (index === photo.index) return;
  const boards = { ...photo.boards, [photo.index]: board };
  begin(boards[index] ?? boardOf(photo.grids[index]), { ...photo, index, boards });
}

function listGrids({ grids, index }) {
  if (listed !== grids) {
    const button = (_, number) => element("button", { onclick: () => pick(number) }, `Grid ${number + 1}`);
    $("grids").replaceChildren(...(grids.length > 1 ? grids.map(button) : []));
    listed = grids;
  }
  [...$("grids").children].forEach((button, number) => button.setAttribute("aria-pressed", number === index));
}

onChange(() => {
  const { photo, board, selected, solution, said } = state;
  $("figure").hidden = !photo;
  $("crop").hidden = !photo || selected === null || Boolean(said?.step);
  if (!photo) return;
  const doubts = [...board.doubts, ...board.corrected];
  paint($("photo"), { solution, selected, doubts, wrong: said?.wrong, step: said?.step });
  if (selected !== null) drawCrop(board.axes[selected]);
  listGrids(photo);
  $("download").hidden = !solution;
  $("learn").hidden = !learns || !Object.keys(board.fixes).length;
});

$("photo").onclick = ({ offsetX, offsetY, target }) => {
  const point = new DOMPoint(...[offsetX, offsetY].map((at) => (at * target.width) / target.clientWidth));
  const holds = ([x, y, ...steps]) => {
    const inCell = new DOMMatrix([...steps, x, y]).inverse().transformPoint(point);
    return Math.max(Math.abs(inCell.x), Math.abs(inCell.y)) < 0.52;
  };
  const cells = state.photo.grids.map((grid) => grid.axes.findIndex(holds));
  const index = cells.findIndex((cell) => cell >= 0);
  if (index === state.photo.index) select(cells[index]);
  else if (index >= 0) pick(index);
};

$("download").onclick = () => {
  const bytes = jpegOf(paint(element("canvas"), { solution: state.solution }), 0.92);
  const href = URL.createObjectURL(new Blob([bytes], { type: "image/jpeg" }));
  element("a", { href, download: "sudoku-solved.jpg" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
};

$("learn").onclick = () =>
  attempt("Learning…", async () => {
    const { photo, board } = state;
    const fix = Object.entries(board.fixes).map(([cell, what]) => `${nameOf(board, Number(cell))}=${what}`);
    const fields = { fix, grid: photo.index + 1, corners: photo.corners };
    const { cells } = await (await upload("learn", photo.file, fields)).json();
    const text = `Learnt from ${cells === 1 ? "one cell" : `${cells} cells`}. The next pictures are read with that in mind.`;
    update({ board: { ...state.board, fixes: {} }, said: { text, tone: "good" } });
    $("note").scrollIntoView({ block: "nearest" });
  });

about.then((server) => {
  learns = Boolean(server.learns);
  if (state.board) update();
});
