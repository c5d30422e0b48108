// The puzzle as text, and as links to other sites.

import { engine } from "../engine/engine.js";
import { puzzleOf } from "../game/board.js";
import { $, attempt, element } from "./dom.js";
import { openDialog } from "./screens.js";
import { state } from "./state.js";

const SITES = [
  { format: "sudokupad", name: "SudokuPad", takesAnySize: true },
  { format: "sudokuwiki", name: "SudokuWiki" },
  { format: "sudokuexchange", name: "Sudoku Exchange" },
];

async function linkTo({ format, name }, puzzle) {
  const { text, left_out: leftOut } = await engine.ask("export", { ...puzzle, format });
  const remark = element("small", {}, leftOut.length ? `without ${leftOut.join(" and ")}` : "");
  return element("a", { href: text, target: "_blank", rel: "noreferrer" }, `Open in ${name}`, remark);
}

$("share").onclick = () => {
  const { board } = state.game;
  const puzzle = puzzleOf(board);
  $("line").value = puzzle.givens;
  $("copy").textContent = "Copy as text";
  $("sites").replaceChildren();
  openDialog("sharing");
  const sites = SITES.filter((site) => site.takesAnySize || board.size === 9);
  attempt("", async () => $("sites").replaceChildren(...(await Promise.all(sites.map((site) => linkTo(site, puzzle))))));
};

$("copy").onclick = async () => {
  $("line").select();
  try {
    await navigator.clipboard.writeText($("line").value);
    $("copy").textContent = "Copied";
  } catch {
    $("copy").textContent = "Copy the selected text yourself";
  }
};
