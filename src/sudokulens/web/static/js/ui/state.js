// What this tab shows. The game itself changes only through games.js.

import { loadSettings } from "../storage/local.js";

const listeners = [];

export const state = {
  game: null,
  sheet: null, // that the game was read from, with its `bitmap` if it has a picture
  selected: null, // the chosen cell's index
  mode: "play", // or "pencil" or "fix"
  answer: null, // {solution, mistakes, suspects}, while the answer is shown
  said: null, // {text, tone, actions, step, level}: the latest reply to the player
  blamed: {}, // each wrong entry that Check has named, by its cell's index
  isZoomed: false,
  settings: loadSettings(),
  canLearn: false,
};

/** Calls the listener after each update, once there is a game. */
export const onChange = (listener) => listeners.push(listener);

export function update(changes = {}) {
  Object.assign(state, changes);
  if (state.game) for (const listener of listeners) listener();
}

/** Returns the cells that Check has named and that still hold their wrong entry. */
export const blamedCells = () =>
  Object.keys(state.blamed).map(Number).filter((index) => state.game.board.cells[index].digit === state.blamed[index]);

/** Returns the grid of the picture that the game is played on, or null if there is no picture. */
export const picturedGrid = () => (state.sheet?.bitmap && state.sheet.grids[state.game.place.grid]) || null;
