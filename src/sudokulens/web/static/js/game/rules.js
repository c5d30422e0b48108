// A board's houses and cages, from its `rules`. They have the cells and the names that the core
// gives them, but are worked out here, since a move can't wait for the engine.
//
// The rules may be half made. Whether they are sound is for the engine to say.

import { indexAt, indexNamed, isSamurai, nameOf, shapeOf, upTo } from "./cells.js";

export const DIAGONALS = ["main", "anti"];
const DIAGONAL_NAMES = { main: "the falling diagonal", anti: "the rising diagonal" };
export const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const byRules = new WeakMap();
const ordinaryLayouts = new Map();

/**
 * Returns the board's `blocks` (its regions, or else its boxes), `diagonals`, `windows` and `cages`,
 * and all those with the rows and columns as `groups`. A group has a `kind`, a `name` and `cells`,
 * and a cage its `sum`. `groupsOf` and `peers` have a list for each cell.
 */
export function layoutOf(board) {
  const [known, key] = board.rules ? [byRules, board.rules] : [ordinaryLayouts, `${board.box} ${isSamurai(board)}`];
  if (!known.has(key)) known.set(key, newLayout(board));
  return known.get(key);
}

/** Returns the other cells that share a house or a cage with this one. */
export const peersOf = (board, index) => layoutOf(board).peers[index];

/** Returns the cell's cage, or undefined. */
export const cageOf = (board, index) => layoutOf(board).groupsOf[index]?.find(({ kind }) => kind === "cage");

/** Returns the set of cells in the houses and cages with these names. */
export const cellsIn = (board, names) =>
  new Set(layoutOf(board).groups.flatMap(({ name, cells }) => (names.includes(name) ? cells : [])));

export const hasCages = (board) => Boolean(board.rules?.cages);

/** Whether a region has too many cells or too few. */
export const hasUnevenRegions = (board) => layoutOf(board).blocks.some(({ cells }) => cells.length !== board.size);

/** Returns the boxes as `regions` would have them, a letter for each cell. */
export const boxesAsRegions = (board) => lettered(boxesOf(board));

/** Returns the letter of each region that the board needs, whether or not it has any cells. */
export const regionLetters = (board) => [...LETTERS.slice(0, shapeOf(board).places.length / board.size)];

/** Returns a text that is the same for the same rules, however they are lettered or ordered. */
export function rulesKey(board) {
  if (!board.rules) return "";
  const { blocks, diagonals, windows, cages } = layoutOf(board);
  const sums = cages.map(({ sum, cells }) => `${cells}=${sum}`).sort();
  return [lettered(blocks), diagonals.map(({ name }) => name), windows.length, ...sums].join(" ");
}

/** Returns the words for its kinds, such as "killer" and "diagonal". An ordinary one has none. */
export function variantNames({ rules }) {
  const names = { cages: "killer", regions: "jigsaw", diagonals: "diagonal", windows: "windoku", samurai: "samurai" };
  return Object.keys(names).filter((key) => rules?.[key]).map((key) => names[key]);
}

function newLayout(board) {
  const rules = board.rules ?? {};
  const blocks = rules.regions ? regionsOf(rules.regions) : boxesOf(board);
  const diagonals = diagonalsOf(board, DIAGONALS.filter((way) => rules.diagonals?.includes(way)));
  const windows = rules.windows ? windowsOf(board) : [];
  const cages = (rules.cages ?? []).map((cage) => namedCage(board, cage));
  const groups = [...linesOf(board), ...blocks, ...diagonals, ...windows, ...cages];
  const groupsOf = shapeOf(board).places.map(() => []);
  for (const group of groups) for (const index of group.cells) groupsOf[index].push(group);
  // A region that is still being painted rules nothing out.
  const binding = ({ kind, cells }) => (kind === "region" && cells.length !== board.size ? [] : cells);
  const peers = groupsOf.map((own, index) => [...new Set(own.flatMap(binding))].filter((other) => other !== index));
  return { blocks, diagonals, windows, cages, groups, groupsOf, peers };
}

const rectangle = (board, [top, left], [rows, columns]) =>
  upTo(rows).flatMap((row) => upTo(columns).map((column) => indexAt(board, top + row, left + column)));

const numbered = (kind, lists) => lists.map((cells, at) => ({ kind, name: `${kind} ${at + 1}`, cells }));

/** Returns the houses that `housesAt(top, left)` gives for each board, named after that board. */
const inEachBoard = (board, housesAt) =>
  Object.entries(shapeOf(board).boards).flatMap(([which, corner]) =>
    housesAt(...corner).map((house) => (which ? { ...house, name: `${house.name} of the ${which} board` } : house)),
  );

const linesOf = (board) =>
  inEachBoard(board, (top, left) =>
    upTo(board.size).flatMap((step) => [
      { kind: "row", name: `row ${top + step + 1}`, cells: rectangle(board, [top + step, left], [1, board.size]) },
      { kind: "column", name: `column ${left + step + 1}`, cells: rectangle(board, [top, left + step], [board.size, 1]) },
    ]),
  );

function boxesOf(board) {
  const corners = shapeOf(board).places.filter(([row, column]) => row % board.box[0] === 0 && column % board.box[1] === 0);
  return numbered("box", corners.map((corner) => rectangle(board, corner, board.box)));
}

const regionsOf = (labels) =>
  numbered("region", [...new Set(labels)].map((label) => upTo(labels.length).filter((index) => labels[index] === label)));

function diagonalsOf(board, ways) {
  const across = (way, step) => (way === "main" ? step : board.size - 1 - step);
  return inEachBoard(board, (top, left) =>
    ways.map((way) => {
      const cells = upTo(board.size).map((step) => indexAt(board, top + step, left + across(way, step)));
      return { kind: "diagonal", name: DIAGONAL_NAMES[way], cells };
    }),
  );
}

/** Returns as many extra boxes as fit in each board, a cell apart and a cell from its edge. */
function windowsOf(board) {
  const [rows, columns] = board.box.map((side) => upTo(board.size - side).filter((line) => line % (side + 1) === 1));
  const lists = Object.values(shapeOf(board).boards).flatMap(([top, left]) =>
    rows.flatMap((row) => columns.map((column) => rectangle(board, [top + row, left + column], board.box))),
  );
  return numbered("window", lists.sort((one, other) => one[0] - other[0]));
}

function namedCage(board, { sum, cells: names }) {
  const cells = names.map((name) => indexNamed(board, name)).sort((one, other) => one - other);
  return { kind: "cage", name: `the ${sum === null ? "" : `${sum} `}cage at ${nameOf(board, cells[0])}`, sum, cells };
}

function lettered(blocks) {
  const letters = [];
  blocks.forEach(({ cells }, at) => cells.forEach((index) => (letters[index] = LETTERS[at])));
  return letters.join("");
}
