// Turns a grid of a sheet into the game in hand: a new one, or the one that it already has.

import { boardOf, emptyBoard, givensOf, isEntry, isFinished, progressOf } from "../game/board.js";
import { nameOf } from "../game/cells.js";
import { newGame } from "../game/game.js";
import { cellsInConflict, cellsToTake, isSamePuzzle } from "../game/merging.js";
import { newId, saveSheet } from "../storage/sheets.js";
import { clockText, complain, counted } from "./dom.js";
import { act, addGame, library, now, play } from "./games.js";
import { choose, goToGame } from "./screens.js";
import { state, update } from "./state.js";

/** Returns the index of the player's own grid among those of a picture. */
export const mainGrid = (grids) => Math.max(0, grids.findIndex((grid) => grid.main));

/** With `isRereading`, the sheet shows the picture in hand again, so its game goes on unasked. */
export async function openGrid(sheet, grid, { isRereading = false } = {}) {
  await library.refreshAll();
  const games = library.games();
  const own = games.find(({ place }) => place?.sheet === sheet.id && place.grid === grid);
  if (own) return goToGame(own, sheet);
  const board = boardOf(sheet.grids[grid]);
  const inHand = isRereading && library.game(state.game.id);
  // Two grids of one page may be the same puzzle, and are still two games.
  const others = [inHand, ...games].filter((game) => game && game.place?.sheet !== sheet.id);
  const earlier = others.find((game) => isSamePuzzle(game.board, board));
  const choice = earlier && (earlier === inHand || isUntouched(earlier, board) ? "continue" : await offer(earlier, board));
  if (choice === "") return;
  await saveSheet(sheet).catch(() => {
    if (sheet.picture) complain("The picture can't be stored, so it will be gone after a reload.");
  });
  const place = { sheet: sheet.id, grid };
  if (choice === "continue") return continueWith(library.game(earlier.id) ?? earlier, board, sheet, place);
  begin({ board, place }, sheet);
}

export function openEmptyBoard() {
  begin({ board: emptyBoard(), isDraft: true });
}

function begin(fields, sheet) {
  const game = newGame({ id: newId(), time: now(), ...fields });
  addGame(game);
  goToGame(game, sheet);
  if (state.settings.fillsMarks && !game.isDraft) play({ kind: "fill", onlyBare: true });
}

const isUntouched = (game, fresh) =>
  !game.undo.length && !game.redo.length && !game.board.cells.some(isEntry) && givensOf(game.board) === givensOf(fresh);

function offer(game, fresh) {
  const { filled, total } = progressOf(game.board);
  const progress = isFinished(game.board) ? "You finished it" : `You have filled ${filled} of its ${total} cells`;
  const news = newEntries(game.board, fresh);
  const merging = news ? ` If you go on, it gets the ${counted(news, "digit")} written since.` : "";
  const choices = { new: "Start afresh", continue: "Go on with it" };
  return choose("You have played this puzzle", `${progress}, in ${clockText(game.seconds)}.${merging}`, choices);
}

const newEntries = (board, fresh) =>
  cellsToTake(board, fresh).filter((index) => isEntry(fresh.cells[index]) && fresh.cells[index].digit !== board.cells[index].digit).length;

function continueWith(game, fresh, sheet, place) {
  const news = newEntries(game.board, fresh);
  const conflicts = cellsInConflict(game.board, fresh).map((index) => nameOf(fresh, index));
  goToGame(game);
  play({ kind: "merge", fresh });
  if (sheet.picture) {
    act({ type: "set", fields: { place } });
    update({ sheet });
  }
  const sentences = [
    news && `Added the ${counted(news, "digit")} written since.`,
    conflicts.length && `The page differs from your game in ${conflicts.join(", ")}, where your game was kept.`,
  ];
  const text = sentences.filter(Boolean).join(" ");
  if (text) update({ said: { text, tone: conflicts.length ? "doubt" : "good" } });
}
