// The game in hand. Every change is drawn and kept, so that a reload finds it again.

import { upgraded } from "./board.js";
import { keep, kept } from "./storage.js";

const LONGEST_HISTORY = 200;
const listeners = [];

export const state = {
  board: null,
  history: [],
  photo: null, // {file, bitmap, grids, index, boards, corners, original, page, pages}
  earlier: null, // the game that this one replaced, for Undo
  selected: null,
  mode: "play", // or "pencil" or "fix"
  solution: null,
  said: null, // {text, tone, actions, wrong, step, level}, until the board changes
};

export const onChange = (listener) => listeners.push(listener);

export function update(changes = {}) {
  Object.assign(state, changes);
  for (const listener of listeners) listener();
  // Unlike the picture's store, these are written before the page can close. Each tab has its own
  // game, and a new tab takes up the latest.
  try {
    const { board, history, selected, mode, solution, photo, earlier } = state;
    const past = history.map((each) => ({ ...each, axes: undefined }));
    const picture = photo && { id: photo.id, index: photo.index, boards: photo.boards };
    const game = { board, history: past, selected, mode, solution, picture };
    game.earlier = earlier && { board: earlier.board, history: [], photo: null };
    localStorage.game = sessionStorage.game = JSON.stringify(game);
  } catch {
    // Where storage is barred or full, the game goes on without it.
  }
}

export function begin(board, photo) {
  const isSamePage = Boolean(photo?.id);
  const hasEntries = state.board?.entries.some((symbol) => symbol !== ".");
  if (!isSamePage && (hasEntries || state.history.length || state.photo?.boards)) {
    state.earlier = { board: state.board, history: state.history, photo: state.photo };
  }
  if (photo && !isSamePage) {
    photo.id = String(Math.random());
    keep({ ...photo, bitmap: null });
  }
  const mode = board.givens.every((symbol) => symbol === ".") ? "fix" : "play";
  update({ board, photo, history: [], selected: null, mode, solution: null, said: null });
}

export function change(move, more = {}) {
  const board = structuredClone(state.board);
  move(board);
  if (JSON.stringify(board) !== JSON.stringify(state.board)) {
    show(board, [...state.history, state.board].slice(-LONGEST_HISTORY), more);
  }
}

export function undo() {
  const before = state.history.at(-1);
  if (before) show({ ...before, axes: state.board.axes }, state.history.slice(0, -1));
  else if (state.earlier) {
    if (state.earlier.photo) keep({ ...state.earlier.photo, bitmap: null });
    update({ ...state.earlier, earlier: null, selected: null, mode: "play", solution: null, said: null });
  }
}

function show(board, history, more) {
  const holds = String(board.givens) === String(state.board.givens) && !board.warning;
  update({ board, history, solution: holds ? state.solution : null, said: null, ...more });
}

export async function restore() {
  try {
    const { picture, ...game } = JSON.parse(sessionStorage.game ?? localStorage.game);
    for (const each of [game, game.earlier ?? {}]) {
      Object.assign(each, { board: upgraded(each.board), history: each.history?.map(upgraded) });
    }
    for (const [index, board] of Object.entries(picture?.boards ?? {})) picture.boards[index] = upgraded(board);
    const photo = picture && (await kept());
    if (photo && photo.id === picture.id) {
      game.photo = { ...photo, ...picture, bitmap: await createImageBitmap(photo.file) };
    }
    if (game.board) update(game);
  } catch {
    state.board = null;
  }
}
