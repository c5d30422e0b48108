// Where a board's cells are. They are numbered row by row from 0.

/** Returns the cell's [row, column], counted from 0. */
export const placeOf = ({ size }, index) => [Math.floor(index / size), index % size];

/** Returns a name such as "r1c2". */
export function nameOf(board, index) {
  const [row, column] = placeOf(board, index);
  return `r${row + 1}c${column + 1}`;
}

export function indexNamed({ size }, name) {
  const [row, column] = name.match(/\d+/g).map(Number);
  return (row - 1) * size + (column - 1);
}

/** Returns the names of the cell's row, column and box, as the tutor words them. */
export function unitsOf(board, index) {
  const [row, column] = placeOf(board, index);
  const [boxRows, boxColumns] = board.box;
  const box = Math.floor(row / boxRows) * boxRows + Math.floor(column / boxColumns);
  return [`row ${row + 1}`, `column ${column + 1}`, `box ${box + 1}`];
}

const peersByBoxShape = new Map();

/** Returns the other cells that share a unit with this one. */
export function peersOf(board, index) {
  const key = String(board.box);
  if (!peersByBoxShape.has(key)) peersByBoxShape.set(key, allPeers(board));
  return peersByBoxShape.get(key)[index];
}

function allPeers(board) {
  const units = Array.from({ length: board.size ** 2 }, (_, index) => unitsOf(board, index));
  const shareAUnit = (one, other) => units[one].some((unit, kind) => unit === units[other][kind]);
  const indices = [...units.keys()];
  return indices.map((one) => indices.filter((other) => other !== one && shareAUnit(one, other)));
}
