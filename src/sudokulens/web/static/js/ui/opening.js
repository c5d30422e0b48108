// Turns a grid of a sheet into the game in hand: a new one, or the one that it already has.

import { boardOf, emptyBoard, givensOf, isEntry, isFinished, progressOf } from "../game/board.js";
import { nameOf } from "../game/cells.js";
import { newGame } from "../game/game.js";
import { cellsInConflict, cellsToTake, isSamePuzzle, mayBeEntry, withCorrections } from "../game/merging.js";
import { loadSheet, newId, saveSheet } from "../storage/sheets.js";
import { clockText, complain, counted } from "./dom.js";
import { act, addGame, library, now, play } from "./games.js";
import { setMode } from "./playing.js";
import { choose, goToGame } from "./screens.js";
import { state, update } from "./state.js";

/** Returns the index of the player's own grid among those of a picture. */
export const mainGrid = (grids) => Math.max(0, grids.findIndex((grid) => grid.main));

/** With `isRereading`, the sheet shows the picture in hand again, so its game goes on unasked. */
export async function openGrid(sheet, grid, { isRereading = false } = {}) {
  await library.refreshAll();
  const games = library.games();
  const place = { sheet: sheet.id, grid };
  if (gameAt(place)) return goToGame(gameAt(place), sheet);
  const board = boardOf(sheet.grids[grid]);
  const inHand = isRereading && library.game(state.game.id);
  // Two grids of one page may be the same puzzle, and are still two games.
  const others = [inHand, ...games].filter((game) => game && game.place?.sheet !== sheet.id);
  const earlier = others.find((game) => isSamePuzzle(game.board, board));
  const choice = earlier && (earlier === inHand || isUntouched(earlier, board) ? "continue" : await offer(earlier, board));
  if (choice === "") return;
  const takesSheet = choice !== "continue" || (await isBetterSheet(sheet, earlier));
  if (takesSheet) {
    await saveSheet(sheet).catch(() => {
      if (sheet.picture) complain("The picture can't be stored, so it will be gone after a reload.");
    });
  }
  if (gameAt(place)) return goToGame(gameAt(place), sheet); // The first half of a double tap has opened it.
  if (choice !== "continue") return beginGame({ board, place }, sheet);
  const game = library.game(earlier.id) ?? earlier;
  continueWith(game, earlier === inHand ? withCorrections(board, game.board) : board, sheet, place, takesSheet);
}

/** `kind` is what `emptyBoard` takes. */
export function openEmptyBoard(kind) {
  const board = emptyBoard(kind);
  const unused = library.games().find((game) => game.isDraft && isUntouched(game, board));
  if (unused) goToGame(unused);
  else beginGame({ board, isDraft: true });
}

/** A game that has a newer picture by now is found too, so that it doesn't go back to the old one. */
function gameAt({ sheet, grid }) {
  const isIt = (place) => place?.sheet === sheet && place.grid === grid;
  return library.games().find(({ place, formerPlaces }) => isIt(place) || formerPlaces.some(isIt));
}

/** Whether the game should move to the sheet. It never gives up a picture for a text. */
async function isBetterSheet(sheet, { place }) {
  if (sheet.picture) return true;
  return sheet.grids.length > 1 && !(place && (await loadSheet(place.sheet))?.picture);
}

/** Adds a game with these fields of `newGame`, and goes to it. */
export function beginGame(fields, sheet) {
  const game = newGame({ id: newId(), time: now(), ...fields });
  addGame(game);
  goToGame(game, sheet);
  if (state.settings.fillsMarks && !game.isDraft) play({ kind: "pass" });
  if (sheet?.grids[game.place.grid].draft_rules) setMode("rules");
}

const isUntouched = (game, fresh) =>
  !game.undo.length && !game.redo.length && !game.board.cells.some(isEntry) && givensOf(game.board) === givensOf(fresh);

function offer(game, fresh) {
  const { filled, total } = progressOf(game.board);
  const progress = isFinished(game.board) ? "You finished it" : `You have filled ${filled} of its ${total} cells`;
  const time = state.settings.showsTimer && game.seconds ? `, in ${clockText(game.seconds)}` : "";
  const news = newEntries(game.board, fresh);
  const merging = news ? ` If you go on, it gets the ${counted(news, "digit")} written since.` : "";
  const choices = { new: "Start afresh", continue: "Go on with it" };
  return choose("You have played this puzzle", `${progress}${time}.${merging}`, choices);
}

const newEntries = (board, fresh) =>
  cellsToTake(board, fresh).filter((index) => mayBeEntry(fresh.cells[index]) && fresh.cells[index].digit !== board.cells[index].digit).length;

function continueWith(game, fresh, sheet, place, takesSheet) {
  const news = newEntries(game.board, fresh);
  const conflicts = cellsInConflict(game.board, fresh).map((index) => nameOf(fresh, index));
  goToGame(game);
  play({ kind: "merge", fresh });
  if (takesSheet) {
    act({ type: "relocate", place });
    update({ sheet });
  }
  // With another sheet in hand, nothing else would lead to the rest of the text.
  const hasMore = !takesSheet && place.grid + 1 < sheet.grids.length;
  const actions = hasMore ? { "Open the next": () => openGrid(sheet, place.grid + 1) } : {};
  const sentences = [
    hasMore && `The text has ${counted(sheet.grids.length, "puzzle")}, and this is number ${place.grid + 1}.`,
    news && `Added the ${counted(news, "digit")} written since.`,
    conflicts.length && `The page differs from your game in ${conflicts.join(", ")}, where your game was kept.`,
  ];
  const text = sentences.filter(Boolean).join(" ");
  if (text) update({ said: { text, actions, tone: conflicts.length ? "doubt" : "good" } });
}
