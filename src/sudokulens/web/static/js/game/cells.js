// Where a board's cells are. They are numbered row by row from 0, without a samurai's gaps.
// Each function takes a board, or a grid of the engine's JSON.

export const SAMURAI_CELLS = 369;
const SAMURAI_BOARDS = { "top left": [0, 0], "top right": [0, 12], middle: [6, 6], "bottom left": [12, 0], "bottom right": [12, 12] };
const shapes = new Map();

/** Returns [0, 1, ..., count - 1]. */
export const upTo = (count) => [...Array(count).keys()];

export const isSamurai = (board) => (board.cells ?? board.givens)?.length === SAMURAI_CELLS;

/** Returns the page's `side`, the first place of its `boards` by name, and the cells' `places`. */
export function shapeOf(board) {
  const key = isSamurai(board) ? "samurai" : board.size;
  if (!shapes.has(key)) shapes.set(key, newShape(board.size, isSamurai(board) ? SAMURAI_BOARDS : { "": [0, 0] }));
  return shapes.get(key);
}

function newShape(size, boards) {
  const corners = Object.values(boards);
  const side = Math.max(...corners.flat()) + size;
  const isWithin = (line, first) => line >= first && line < first + size;
  const places = upTo(side)
    .flatMap((row) => upTo(side).map((column) => [row, column]))
    .filter(([row, column]) => corners.some(([top, left]) => isWithin(row, top) && isWithin(column, left)));
  const rows = upTo(side).map(() => []);
  places.forEach(([row, column], index) => (rows[row][column] = index));
  return { side, boards, places, rows };
}

/** Returns the cell's [row, column], counted from 0. */
export const placeOf = (board, index) => shapeOf(board).places[index];

/** Returns the cell in that place, or undefined in a gap or off the page. */
export const indexAt = (board, row, column) => shapeOf(board).rows[row]?.[column];

/** Returns a name such as "r1c2". */
export function nameOf(board, index) {
  const [row, column] = placeOf(board, index);
  return `r${row + 1}c${column + 1}`;
}

export function indexNamed(board, name) {
  const [row, column] = name.match(/\d+/g).map(Number);
  return indexAt(board, row - 1, column - 1);
}

/** Returns the next cell in that direction. It passes over gaps, and wraps around the page. */
export function cellBeside(board, index, [down, across]) {
  const { side } = shapeOf(board);
  let [row, column] = placeOf(board, index);
  do [row, column] = [(row + down + side) % side, (column + across + side) % side];
  while (indexAt(board, row, column) === undefined);
  return indexAt(board, row, column);
}
