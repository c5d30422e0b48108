// What the game was read from: the picture beside the board, the chosen cell's crop, and the ways
// to the sheet's other puzzles.

import { EMPTY, cellsWhere, digitIn, digitsSeenFrom, hasFullMarks } from "../game/board.js";
import { indexNamed } from "../game/cells.js";
import { ruleDoubtsOf } from "../game/rule-doubts.js";
import { $, download, element, jpegOf } from "./dom.js";
import { select } from "./grid.js";
import { bindPageField } from "./intake.js";
import { openGrid } from "./opening.js";
import { drawOverlay } from "./overlay.js";
import { blamedCells, onChange, picturedGrid, state, update } from "./state.js";

const CELLS_IN_CROP = 1.45;
const [PICTURE_NAME, JPEG] = ["sudoku-solved.jpg", { type: "image/jpeg" }];
let boundSheet;
let numberedPlace; // whose number was last put into the field

/** Returns the canvas, with the picture and the answer if that is shown, and any `more` marks. */
function paint(canvas, more) {
  const { sheet, answer, game } = state;
  const [grid, { cells }] = [picturedGrid(), game.board];
  const digits = cells.map((cell, index) => (cell.confirmedOn === sheet.id ? cell.onPaper : digitIn(grid, index)));
  // A wrong entry that was made in the app says nothing about what the page has there.
  const mistakes = answer?.mistakes.map((name) => indexNamed(grid, name)) ?? blamedCells();
  const wrong = mistakes.filter((index) => cells[index].digit === digits[index]);
  Object.assign(canvas, { width: sheet.bitmap.width, height: sheet.bitmap.height });
  const pen = canvas.getContext("2d");
  pen.drawImage(sheet.bitmap, 0, 0);
  drawOverlay(pen, grid, { digits, solution: answer?.solution, wrong, board: game.board, ...more });
  return canvas;
}

/** Returns each cell's candidates: the player's marks if they are full, and else those that Fill would write. */
function candidatesOf(board) {
  const areMarked = hasFullMarks(board);
  return board.cells.map(({ digit, marks }, index) => {
    const seen = digitsSeenFrom(board, index);
    return digit !== EMPTY ? "" : areMarked ? marks : [...board.symbols].filter((symbol) => !seen.includes(symbol)).join("");
  });
}

/** Returns the transform from the picture to a cell, whose side is 1 and whose centre is at 0. */
const toCell = ([x, y, ...steps]) => new DOMMatrix([...steps, x, y]).inverse();

function drawCrop(axes) {
  const { width } = $("crop");
  const pen = $("crop").getContext("2d");
  pen.resetTransform();
  pen.clearRect(0, 0, width, width);
  pen.setTransform(new DOMMatrix().translate(width / 2, width / 2).scale(width / CELLS_IN_CROP).multiply(toCell(axes)));
  pen.drawImage(state.sheet.bitmap, 0, 0);
}

function bindSheet(sheet) {
  const bitmap = boundSheet?.bitmap;
  // Its pixels would wait long for the garbage collector. The next sheet may yet take it over.
  setTimeout(() => bitmap !== state.sheet?.bitmap && bitmap?.close());
  boundSheet = sheet;
  bindPageField($("page"), sheet);
  const grids = sheet?.grids.length > 1 ? sheet.grids : [];
  const button = (_, index) => element("button", { onclick: () => openGrid(sheet, index) }, `Grid ${index + 1}`);
  $("grids").replaceChildren(...(sheet?.picture ? grids.map(button) : []));
  $("puzzle").hidden = !grids.length || Boolean(sheet.picture);
  $("puzzle").querySelector("input").max = grids.length;
  $("puzzle").querySelector("span").textContent = `of ${grids.length}`;
}

function showNumber() {
  numberedPlace = JSON.stringify(state.game.place);
  $("puzzle").querySelector("input").value = (state.game.place?.grid ?? 0) + 1;
}

onChange(() => {
  const { sheet, game, selected, answer, said } = state;
  const grid = picturedGrid();
  if (sheet !== boundSheet) bindSheet(sheet);
  $("figure").hidden = !grid;
  $("crop").hidden = !grid || selected === null || Boolean(said?.step);
  if (JSON.stringify(game.place) !== numberedPlace) showNumber(); // Any other redraw would undo the typing.
  if (!grid) return;
  [...$("grids").children].forEach((button, index) => button.setAttribute("aria-pressed", index === game.place.grid));
  const doubts = cellsWhere(game.board, (cell) => cell.doubt);
  const candidates = state.showsCandidates ? candidatesOf(game.board) : null;
  const view = said?.walk?.views[said.walk.at];
  const step = view?.part < view?.parts ? null : said?.step; // The picture shows no stages, so it waits for the last.
  paint($("photo"), { selected, doubts, candidates, ruleDoubts: ruleDoubtsOf(game.board), step });
  $("candidates").hidden = Boolean(answer);
  $("candidates").setAttribute("aria-pressed", state.showsCandidates);
  if (selected !== null) drawCrop(grid.axes[selected]);
  $("download").hidden = !answer;
  $("share-picture").hidden = !answer || !navigator.canShare?.({ files: [new File([], PICTURE_NAME, JPEG)] });
});

$("puzzle").querySelector("input").onchange = async ({ target }) => {
  if (!target.reportValidity()) return;
  await openGrid(state.sheet, target.valueAsNumber - 1);
  showNumber(); // If that puzzle was declined, the field shows this one's number again.
};

$("photo").onclick = ({ offsetX, offsetY, target }) => {
  const zoom = target.width / target.clientWidth;
  const holdsTheTap = (axes) => {
    const { x, y } = toCell(axes).transformPoint({ x: offsetX * zoom, y: offsetY * zoom });
    return Math.max(Math.abs(x), Math.abs(y)) < 0.52;
  };
  const cells = state.sheet.grids.map((grid) => grid.axes.findIndex(holdsTheTap));
  const tapped = cells.findIndex((cell) => cell >= 0);
  if (tapped === state.game.place.grid) select(cells[tapped]);
  else if (tapped >= 0) openGrid(state.sheet, tapped);
};

const drawnPicture = () => new File([jpegOf(paint(element("canvas")), 0.92)], PICTURE_NAME, JPEG);

$("candidates").onclick = () => update({ showsCandidates: !state.showsCandidates });
$("download").onclick = () => download(drawnPicture(), PICTURE_NAME);
$("share-picture").onclick = () =>
  navigator.share({ files: [drawnPicture()] }).catch(({ name }) => name === "AbortError" || $("download").click());
