// The lines that show a board's rules, as SVG paths. The board and its thumbnail both draw them.

import { indexAt, placeOf } from "../game/cells.js";
import { cellsOfDoubt, ruleDoubtsOf } from "../game/rule-doubts.js";
import { layoutOf } from "../game/rules.js";

export const CELL = 100; // a cell's side, in the paths' units
const CAGE_INSET = 9;
const SIDES = [[-1, 0], [0, 1], [1, 0], [0, -1]]; // clockwise from the top, as steps down and across

/** Returns a path each for the `windows`, the `diagonals`, the `cages` and the `blocks`, in the order to draw them. */
export function outlinesOf(board) {
  const { blocks, diagonals, windows, cages } = layoutOf(board);
  const around = (groups, inset) => groups.map(({ cells }) => outline(board, cells, inset)).join("");
  return {
    windows: around(windows, 0),
    diagonals: diagonals.map(({ cells }) => diagonal(board, cells)).join(""),
    cages: around(cages, CAGE_INSET),
    blocks: around(blocks, 0),
  };
}

/**
 * Returns a frame around the edge between two cells, as a path from the first one's middle.
 *
 * It stands off the edge, so that the lines in question stay in sight.
 */
export function edgeFrame(board, [one, other]) {
  const [down, across] = placeOf(board, other).map((line, axis) => line - placeOf(board, one)[axis]);
  const [width, height] = across ? [44, 56] : [56, 44];
  return `m${(across * CELL - width) / 2} ${(down * CELL - height) / 2}h${width}v${height}h${-width}z`;
}

/** Returns the frames around the edges that are in doubt. */
export function doubtfulEdges(board) {
  const edges = ruleDoubtsOf(board).filter(({ kind }) => kind !== "sum").map((doubt) => cellsOfDoubt(board, doubt));
  const middle = (index) => placeOf(board, index).map((line) => (line + 0.5) * CELL).reverse().join(" ");
  return edges.map((cells) => `M${middle(cells[0])}${edgeFrame(board, cells)}`).join("");
}

/** Returns the closed lines around the cells, `inset` from their edges. */
export function outline(board, cells, inset = CAGE_INSET) {
  const has = (row, column) => cells.includes(indexAt(board, row, column));
  const edges = cells.flatMap((index) => {
    const [row, column] = placeOf(board, index);
    // Where the edge on the side [down, across] ends, in the direction of the side next to it.
    const end = ([down, across], [onDown, onAcross]) => {
      const goesOn = has(row + onDown, column + onAcross);
      const turnsOutward = goesOn && has(row + onDown + down, column + onAcross + across);
      const [out, along] = [CELL / 2 - inset, CELL / 2 + (turnsOutward ? inset : goesOn ? 0 : -inset)];
      return `${(column + 0.5) * CELL + across * out + onAcross * along} ${(row + 0.5) * CELL + down * out + onDown * along}`;
    };
    return SIDES.flatMap((side, at) =>
      has(row + side[0], column + side[1]) ? [] : [{ from: end(side, SIDES.at(at - 1)), to: end(side, SIDES[(at + 1) % 4]) }],
    );
  });
  return joined(edges);
}

/** Joins the edges end to end, so that dashes run evenly and corners are closed. Empties the list. */
function joined(edges) {
  let path = "";
  while (edges.length) {
    let point = edges[0].from;
    path += `M${point}`;
    for (let next = 0; next >= 0; next = edges.findIndex(({ from }) => from === point)) {
      point = edges.splice(next, 1)[0].to;
      path += `L${point}`;
    }
    path += "Z";
  }
  return path;
}

function diagonal(board, cells) {
  const [[top, first], [bottom, last]] = [cells[0], cells.at(-1)].map((index) => placeOf(board, index));
  const [from, to] = first < last ? [first, last + 1] : [first + 1, last];
  return `M${from * CELL} ${top * CELL}L${to * CELL} ${(bottom + 1) * CELL}`;
}
