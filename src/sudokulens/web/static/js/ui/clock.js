// Counts the time played: while the board is in sight, in the window that has the focus.

import { difficultyOf, isFinished } from "../game/board.js";
import { $, clockText } from "./dom.js";
import { library, now } from "./games.js";
import { onChange, state } from "./state.js";

const SAVED_EVERY = 10; // seconds
let unsaved = { id: null, seconds: 0 };

function isRunning() {
  const isInSight = !$("game").hidden && !document.hidden && document.hasFocus();
  return isInSight && !state.game.isDraft && !state.answer && !isFinished(state.game.board);
}

function save() {
  const { id, seconds } = unsaved;
  unsaved = { id: state.game?.id, seconds: 0 };
  if (seconds && library.game(id)) library.act(id, { type: "time", seconds }, now());
}

function draw() {
  if (unsaved.id !== state.game.id) save();
  $("clock").textContent = state.settings.showsTimer ? clockText(state.game.seconds + unsaved.seconds) : "";
  const difficulty = difficultyOf(state.game);
  $("difficulty").textContent = difficulty && [difficulty, state.game.rating.text].filter(Boolean).join(", ");
}

setInterval(() => {
  if (!state.game) return;
  if (isRunning()) unsaved.seconds++;
  if (!isRunning() || unsaved.seconds >= SAVED_EVERY) save();
  draw();
}, 1000);
onChange(draw);
addEventListener("pagehide", save);
document.addEventListener("visibilitychange", save);
