// A board as plain data. Cells are numbered row by row, and an empty one holds ".".

export function boardOf(grid) {
  const { size, box, symbols, axes, confidence } = grid;
  const board = {
    size, box, symbols, axes,
    glyphs: grid.glyphs ?? [...symbols],
    givens: [...grid.givens],
    entries: [...grid.entries],
    fixes: {},
    // A reading in doubt gets no help until the person has confirmed it.
    warning: grid.status === "uncertain" ? grid.reason : null,
    cause: grid.cause ?? null,
    notes: grid.notes ?? [],
    confidence: confidence ?? null,
    isPrintedSolution: Boolean(grid.printed_solution),
    isOwnGridCutOff: Boolean(grid.own_grid_cut_off),
  };
  board.marks = board.givens.map((_, cell) => grid.marks[nameOf(board, cell)] ?? "");
  board.pictured = cellsOf(board).map((cell) => digitAt(board, cell)); // without what is played here
  board.doubts = grid.uncertain.map((name) => cellNamed(board, name));
  board.corrected = grid.corrected.map(({ cell }) => cellNamed(board, cell));
  board.unsureRoles = (grid.unsure_roles ?? []).map((name) => cellNamed(board, name));
  board.unsureMarks = (grid.unsure_marks ?? []).map((name) => cellNamed(board, name));
  return board;
}

export function emptyBoard() {
  const blank = ".".repeat(81);
  const nothing = { marks: {}, uncertain: [], corrected: [] };
  return boardOf({ size: 9, box: [3, 3], symbols: "123456789", givens: blank, entries: blank, ...nothing });
}

/** What the server takes. */
export function puzzleOf(board) {
  const marked = cellsOf(board).filter((cell) => board.marks[cell] && digitAt(board, cell) === ".");
  const marks = Object.fromEntries(marked.map((cell) => [nameOf(board, cell), board.marks[cell]]));
  const { box, symbols } = board;
  const names = (cells) => cells.map((cell) => nameOf(board, cell));
  return {
    givens: board.givens.join(""), entries: board.entries.join(""), marks, box, symbols,
    confidence: board.confidence,
    uncertain: names(board.doubts),
    unsure_roles: names(board.unsureRoles),
    unsure_marks: names(board.unsureMarks.filter((cell) => marked.includes(cell))),
    printed_solution: board.isPrintedSolution,
    own_grid_cut_off: board.isOwnGridCutOff,
  };
}

/** Whether the reading waits for the person to say that this is an ordinary Sudoku. */
export const mayHaveOtherRules = ({ cause }) => cause === "added_rules" || cause === "irregular_boxes";

/** A board as it is now, from one that version 0.1 saved. */
export function upgraded(saved) {
  if (!saved?.shaky) return saved;
  const { shaky, ...board } = saved;
  return {
    ...board,
    cause: board.warning?.includes("extra rules") ? "added_rules" : null,
    confidence: board.givens.map((_, cell) => (shaky.includes(cell) ? 0 : 1)),
    notes: [], unsureRoles: [], unsureMarks: [], isPrintedSolution: false, isOwnGridCutOff: false,
  };
}

export const cellsOf = (board) => [...board.givens.keys()];
export const placeOf = ({ size }, cell) => [Math.floor(cell / size), cell % size];
export const digitAt = (board, cell) => (board.givens[cell] === "." ? board.entries[cell] : board.givens[cell]);
export const glyphOf = (board, symbol) => board.glyphs[board.symbols.indexOf(symbol)] ?? "";

export function nameOf(board, cell) {
  const [row, column] = placeOf(board, cell);
  return `r${row + 1}c${column + 1}`;
}

export function cellNamed({ size }, name) {
  const [row, column] = name.match(/\d+/g);
  return (row - 1) * size + (column - 1);
}

/** Its row, column and box, as the tutor names them. */
export function unitsOf(board, cell) {
  const [row, column] = placeOf(board, cell);
  const [high, wide] = board.box;
  const box = Math.floor(row / high) * high + Math.floor(column / wide);
  return [`row ${row + 1}`, `column ${column + 1}`, `box ${box + 1}`];
}

export function peersOf(board, cell) {
  const units = unitsOf(board, cell);
  const sees = (other) => other !== cell && unitsOf(board, other).some((unit, n) => unit === units[n]);
  return cellsOf(board).filter(sees);
}
