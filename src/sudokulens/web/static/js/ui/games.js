// Joins this tab to the library of games: its moves go in, and other tabs' come out.

import { digitsOf, puzzleKey } from "../game/board.js";
import { Library } from "../game/library.js";
import * as database from "../storage/database.js";
import { journal } from "../storage/local.js";
import { blobOf, loadSheet, newId } from "../storage/sheets.js";
import { takeOverFirstRelease } from "../storage/transfer.js";
import { $, complain } from "./dom.js";
import { state, update } from "./state.js";

const FULL = "This browser's storage is full, so new moves may not be kept. Export your puzzles, and delete some.";
const BARRED = "This browser doesn't let the page store your games. Export them from My puzzles before you leave.";
const OUTDATED = "A newer version of this app is open in another tab. Reload this one.";

const otherTabs = new BroadcastChannel("games");
const libraryListeners = [];
let latestTime = 0;

export const library = new Library({
  database,
  journal,
  tab: newId(),
  onChange: takeUp,
  onSaved: (id) => otherTabs.postMessage(id),
  onTrouble: showStorageTrouble,
});

/** Calls the listener whenever any game may have changed. */
export const onLibraryChange = (listener) => libraryListeners.push(listener);

/** Returns the time in ms. It never goes back, though the clock may. */
export const now = () => (latestTime = Math.max(latestTime, Date.now()));

export async function loadGames() {
  await library.load();
  await takeOverFirstRelease(library).catch(() => {
    complain("The game that an earlier version saved can't be read. It is left as it is.");
  });
}

export function addGame(game) {
  library.add(game, now());
  // Otherwise a browser that runs short of space may clear the games.
  navigator.storage?.persist?.().catch(() => {});
}

/** Applies an action to the game in hand. */
export function act(action) {
  if (!library.game(state.game.id)) library.add(state.game, now()); // Another tab has deleted it.
  library.act(state.game.id, action, now());
}

export function play(move) {
  const { tidiesMarks, fillsMarks } = state.settings;
  act({ type: "move", move: { ...move, tidiesMarks, fillsMarks: fillsMarks && !state.game.isDraft } });
}

/** Makes it the game in hand. `sheet` spares loading its picture again. */
export function takeInHand(game, sheet = state.sheet) {
  const mode = game.isDraft ? "fix" : "play";
  const fresh = { selected: null, mode, fixesOneCell: false, answer: null, said: null, blamed: {}, isZoomed: false };
  update({ game, sheet: sheet?.id === game.place?.sheet ? sheet : null, ...fresh });
  showItsSheet();
}

export function tellOtherTabs(games) {
  for (const { id } of games) otherTabs.postMessage(id);
}

function showStorageTrouble(error) {
  const sentence = { QuotaExceededError: FULL, VersionError: OUTDATED }[error?.name] ?? BARRED;
  $("storage-trouble").textContent = error ? sentence : "";
}

function takeUp(id = state.game?.id) {
  for (const listener of libraryListeners) listener();
  if (!state.game || id !== state.game.id) return;
  const [before, game] = [state.game, library.game(id)];
  if (!game) return state.sheet && update({ sheet: null }); // It was deleted, and its picture with it.
  const shown = ({ board, undo, redo, place, rating, lessons, practice }) =>
    JSON.stringify([board, undo.length, redo.length, place, rating, lessons, practice]);
  state.game = game;
  if (shown(game) === shown(before)) return;
  const hasSamePuzzle = puzzleKey(game.board) === puzzleKey(before.board) && !game.board.warning;
  const hasSameDigits = hasSamePuzzle && digitsOf(game.board) === digitsOf(before.board);
  const hasSameBoard = JSON.stringify(game.board) === JSON.stringify(before.board);
  update({
    // A hint stays while the player makes its eliminations by hand.
    said: hasSameBoard || (hasSameDigits && (state.said?.step || state.answer)) ? state.said : null,
    answer: hasSameDigits ? state.answer : null,
    blamed: hasSamePuzzle ? state.blamed : {},
    sheet: state.sheet?.id === game.place?.sheet ? state.sheet : null,
  });
  showItsSheet();
}

async function showItsSheet() {
  const id = state.game.place?.sheet;
  if (!id || state.sheet) return;
  const sheet = await loadSheet(id);
  const picture = sheet && (await blobOf(sheet, "picture"));
  const bitmap = picture && (await createImageBitmap(picture).catch(() => null));
  if (!sheet || state.sheet || state.game.place?.sheet !== id) return;
  update({ sheet: { ...sheet, bitmap } });
  // An older page that was left open beside a newer server kept the rules in the sheet alone.
  const { rules } = sheet.grids[state.game.place.grid] ?? {};
  if (rules && state.game.board.rules === undefined) play({ kind: "rules", rules });
}

otherTabs.onmessage = ({ data: id }) => library.refresh(id);
// A tab that was frozen in the background has heard nothing.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && state.game) library.refresh(state.game.id);
});
