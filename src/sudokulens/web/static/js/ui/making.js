// New puzzle: the wish, which is remembered, and the game that it becomes.

import { engine } from "../engine/engine.js";
import { boardOf, puzzleKey } from "../game/board.js";
import { loadWish, saveWish } from "../storage/local.js";
import { $, attempt, clearComplaints } from "./dom.js";
import { beginGame } from "./opening.js";
import { openDialog } from "./screens.js";

const choices = [...$("making").querySelectorAll("select")]; // each named after its part of the wish
let awaited = null; // the wish that the engine is working on

function setAwaited(wish) {
  awaited = wish;
  $("make").textContent = wish ? "Making…" : "Play";
  for (const choice of choices) choice.disabled = Boolean(wish);
}

async function make() {
  if (awaited) return;
  const wish = Object.fromEntries(choices.map(({ name, value }) => [name, value]));
  saveWish(wish);
  setAwaited(wish);
  await attempt("", async () => {
    const asking = engine.ask("make", { difficulty: wish.difficulty || null, size: Number(wish.size), rules: wish.rules || null });
    const answer = await asking.catch((error) => (awaited === wish ? Promise.reject(error) : null));
    if (awaited !== wish) return;
    setAwaited(null);
    const [grid] = answer.grids;
    const board = boardOf(grid);
    beginGame({ board, rating: { givens: puzzleKey(board), difficulty: grid.difficulty, text: grid.rating_text } });
  });
  if (awaited === wish) setAwaited(null);
}

$("new-puzzle").onclick = () => {
  const wish = loadWish();
  for (const choice of choices) {
    if ([...choice.options].some(({ value }) => value === wish[choice.name])) choice.value = wish[choice.name];
  }
  openDialog("making");
};
$("make").onclick = make;
$("making").onchange = clearComplaints;
// Whoever closes the dialog no longer wants the puzzle, and a phone's next question would wait behind it.
$("making").addEventListener("close", () => {
  if (!awaited) return;
  setAwaited(null);
  engine.cancel();
});
