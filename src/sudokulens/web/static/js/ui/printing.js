// Print: the engine sets the game as a page, which css/print.css gives the printer in place of the screen.

import { engine } from "../engine/engine.js";
import { difficultyOf, isEntry, puzzleOf } from "../game/board.js";
import { $, attempt, element } from "./dom.js";
import { state } from "./state.js";

const USES_LETTER = /-(US|CA|MX|PH|CL|CO|VE)\b/; // of a language tag such as en-US
const IN_DOUBT = "The clues are still in doubt. Settle them on the board first.";
let isBusy = false;

/** Readies the dialog's part for the game in hand. The last page stays until then, since a phone prints late. */
export function offerPrinting() {
  URL.revokeObjectURL($("printout").firstChild?.src);
  $("printout").replaceChildren();
  $("with-entries").parentElement.hidden = !state.game.board.cells.some((cell) => isEntry(cell) || cell.marks);
}

async function printGame() {
  const { board } = state.game;
  if (board.warning) throw new Error(IN_DOUBT);
  const paper = USES_LETTER.test(navigator.language) ? "Letter" : "A4";
  const options = { paper, with_entries: $("with-entries").checked, difficulty: difficultyOf(state.game) || null };
  const { svg } = await engine.ask("print", { ...puzzleOf(board), ...options });
  // As a picture, the page keeps its own styles, and the app's don't reach it.
  const page = element("img", { alt: "The puzzle", src: URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })) });
  await page.decode();
  if (!$("sharing").open) return;
  offerPrinting();
  $("printout").append(page);
  print();
}

$("print").onclick = async () => {
  if (isBusy) return;
  isBusy = true;
  await attempt("Setting the page…", printGame);
  isBusy = false;
};
