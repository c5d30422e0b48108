// What this tab shows. The game itself changes only through games.js.

import { EMPTY, puzzleOf } from "../game/board.js";
import { loadSettings } from "../storage/local.js";

const listeners = [];

export const state = {
  game: null,
  sheet: null, // that the game was read from, with its `bitmap` if it has a picture
  selected: null, // the chosen cell's index
  mode: "play", // or "pencil", "fix" or "rules"
  editor: null, // what is in hand in the mode "rules", as rule-editor.js describes it
  fixesOneCell: false, // whether the mode "fix" ends when another cell is chosen
  answer: null, // {solution, mistakes, suspects}, while the answer is shown
  said: null, // the latest reply to the player: a note (note.js), and for a hint its {step, level, about, walk}
  blamed: {}, // the content of each cell that Check or Hint has called wrong, by its index
  isZoomed: false,
  showsCandidates: false, // in the picture
  settings: loadSettings(),
  canLearn: false,
};

/** Calls the listener after each update, once there is a game. */
export const onChange = (listener) => listeners.push(listener);

export function update(changes = {}) {
  Object.assign(state, changes);
  if (state.game) for (const listener of listeners) listener();
}

/** Returns a text that changes whenever an answer about the game in hand may be out of date. */
export const positionInHand = () => JSON.stringify([state.game.id, puzzleOf(state.game.board)]);

/** Returns what a blame is about: the cell's entry or, if it has none, its marks. */
export const contentOf = ({ digit, marks }) => (digit === EMPTY ? `marks ${marks}` : digit);

/** Returns the cells that were called wrong and haven't changed since. */
export const blamedCells = () =>
  Object.keys(state.blamed).map(Number).filter((index) => contentOf(state.game.board.cells[index]) === state.blamed[index]);

/** Returns the grid of the picture that the game is played on, or null if there is no picture. */
export const picturedGrid = () => (state.sheet?.bitmap && state.sheet.grids[state.game.place.grid]) || null;
