// The screens and the dialogs, kept in step with the browser's history.
//
// The address names the screen: #new, #puzzles or #game=ID. So each tab returns to its own game.
// A link to a puzzle gives up its entry to the game that it opens, so that Back doesn't open it again.
// An open dialog has an entry of its own in the history, so that Back closes it.

import { holdsPuzzle } from "../game/links.js";
import { $, clearComplaints, onFirstTap } from "./dom.js";
import { library, takeInHand } from "./games.js";
import { state } from "./state.js";

const screenListeners = [];
let goingBack = null; // {arrival, arrive}, while the page itself leaves a dialog's entry

/** Calls the listener with the name of each screen that is shown. */
export const onScreen = (listener) => screenListeners.push(listener);

export const openDialogs = () => [...document.querySelectorAll("dialog[open]")];

export function showFirstScreen() {
  const [latest] = library.games();
  const address = location.hash || (latest ? addressOf(latest) : "#new");
  history.replaceState(null, "", location.pathname + address);
  show(address);
}

/** `sheet` spares loading the game's picture again. */
export function goToGame(game, sheet) {
  takeInHand(game, sheet);
  goTo(addressOf(game));
}

export function openDialog(id) {
  clearComplaints();
  if ($(id).open) return;
  $(id).showModal();
  inHistory(() => history.state?.isDialog || history.pushState({ isDialog: true }, ""));
}

export function closeDialogs() {
  for (const dialog of openDialogs()) dialog.close();
}

/** Asks a question in a dialog. Returns the key of the choice that was made, or "" for none. */
export function choose(title, text, choices) {
  const dialog = $("asking");
  $("asking-title").textContent = title;
  $("asking-text").textContent = text;
  const buttons = [...dialog.querySelectorAll("footer button")];
  Object.entries(choices).forEach(([key, label], index) => {
    Object.assign(buttons[index], { textContent: label, onclick: onFirstTap(() => dialog.close(key)) });
  });
  dialog.returnValue = "";
  openDialog("asking");
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

const addressOf = (game) => `#game=${encodeURIComponent(game.id)}`;

function goTo(address) {
  inHistory(() => {
    const takesItsPlace = history.state?.isDialog || location.hash === address || holdsPuzzle(location.hash);
    history[takesItsPlace ? "replaceState" : "pushState"](null, "", address);
  });
  show(address);
}

/** Going back takes a moment, and would undo an entry that was written meanwhile. */
function inHistory(write) {
  if (goingBack) goingBack.arrival.then(write);
  else write();
}

function show(address) {
  closeDialogs();
  const id = new URLSearchParams(address.slice(1)).get("game");
  const game = id && library.game(id);
  if (game && id !== state.game?.id) takeInHand(game);
  const screen = game ? "game" : address === "#puzzles" ? "puzzles" : "start";
  for (const part of document.querySelectorAll("[data-screens]")) {
    part.hidden = !part.dataset.screens.split(" ").includes(screen);
  }
  $("resume").hidden = !state.game || !library.game(state.game.id);
  document.body.dataset.screen = screen;
  scrollTo(0, 0);
  for (const listener of screenListeners) listener(screen);
}

function onDialogClosed() {
  if (openDialogs().length || goingBack || !history.state?.isDialog) return;
  goingBack = {};
  goingBack.arrival = new Promise((resolve) => (goingBack.arrive = resolve));
  history.back();
}

addEventListener("popstate", () => {
  if (goingBack) {
    goingBack.arrive();
    goingBack = null;
  } else if (openDialogs().length) closeDialogs();
  else show(location.hash);
});
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("close", onDialogClosed);
  dialog.querySelector(".close").onclick = () => dialog.close();
}
$("new").onclick = () => {
  goTo("#new");
  $("start-title").focus();
};
$("my-puzzles").onclick = () => {
  goTo("#puzzles");
  $("puzzles-title").focus();
};
$("resume").onclick = () => goTo(addressOf(state.game));
