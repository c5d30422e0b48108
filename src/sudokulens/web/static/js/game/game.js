// A game: a board with its history. docs/games.md describes its fields.
//
// A game changes only through actions, which are plain data. So one that a tab couldn't store
// before it closed can be applied later, and to whatever another tab has made of the game.

import { afterMove } from "./moves.js";

export const VERSION = 1;

/** `place` is the grid's {sheet, grid}, or null for a board that came from no input. */
export function newGame({ id, time, board, place = null, isDraft = false, rating = null, practice = null }) {
  const history = { undo: [], redo: [] };
  const times = { created: time, played: time, seconds: 0 };
  const places = { place, formerPlaces: [] };
  return { version: VERSION, id, ...times, board, ...history, ...places, isDraft, rating, ...(practice && { practice }), lessons: [], applied: {} };
}

/** Returns the game after the action, and leaves the given one as it is. */
export function afterAction(game, action) {
  return { ...game, ...ACTIONS[action.type](game, action) };
}

// Each returns the fields of the game that change.
const ACTIONS = {
  move({ board, undo }, { move }) {
    const next = afterMove(board, move);
    const back = patchBetween(next, board);
    return back ? { board: next, undo: [...undo, back], redo: [] } : {};
  },

  undo({ board, undo, redo }) {
    if (!undo.length) return {};
    const before = patched(board, undo.at(-1));
    return { board: before, undo: undo.slice(0, -1), redo: [...redo, patchBetween(before, board) ?? {}] };
  },

  redo({ board, undo, redo }) {
    if (!redo.length) return {};
    const after = patched(board, redo.at(-1));
    return { board: after, redo: redo.slice(0, -1), undo: [...undo, patchBetween(after, board) ?? {}] };
  },

  /** Marks entries that the engine asks about. That is no move, so Undo passes over it. */
  doubt({ board }, { indices }) {
    const cells = Object.fromEntries(indices.map((index) => [index, { doubt: board.cells[index].doubt ?? "digit" }]));
    return { board: patched(board, { cells }) };
  },

  relocate: ({ place, formerPlaces }, action) => ({
    place: action.place,
    formerPlaces: place ? [...formerPlaces, place] : formerPlaces,
  }),

  time: ({ seconds }, action) => ({ seconds: seconds + action.seconds }),

  set: (_, { fields }) => fields,
};

/** Returns the fields of `to` that differ in `from`, as {board, cells}; or null if none does. */
export function patchBetween(from, to) {
  const board = changedFields({ ...from, cells: null }, { ...to, cells: null });
  const cells = to.cells
    .map((cell, index) => [index, changedFields(from.cells[index], cell)])
    .filter(([, fields]) => Object.keys(fields).length);
  return cells.length || Object.keys(board).length ? { board, cells: Object.fromEntries(cells) } : null;
}

function changedFields(from, to) {
  // A game of an earlier version lacks the newer fields. To undo setting one is to make it null.
  const fields = Object.keys({ ...from, ...to }).map((name) => [name, to[name] ?? null]);
  const differs = ([name, value]) => value !== from[name] && JSON.stringify(value) !== JSON.stringify(from[name] ?? null);
  return Object.fromEntries(fields.filter(differs));
}

export function patched(board, patch) {
  return { ...board, ...patch.board, cells: board.cells.map((cell, index) => ({ ...cell, ...patch.cells?.[index] })) };
}
