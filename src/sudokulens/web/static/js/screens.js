// The start and the game. The browser's Back leads from the first to the puzzle in hand.

import { $, closeDialogs } from "./dom.js";
import { state } from "./state.js";

export function showScreen(name) {
  closeDialogs();
  const isGame = name === "game";
  for (const id of ["game", "share", "new"]) $(id).hidden = !isGame;
  $("start").hidden = isGame;
  $("resume").hidden = !state.board;
  scrollTo(0, 0);
}

$("new").onclick = () => {
  history.pushState(null, "");
  showScreen("start");
  $("start-title").focus();
};
$("resume").onclick = () => showScreen("game");
addEventListener("popstate", () => showScreen(state.board ? "game" : "start"));
