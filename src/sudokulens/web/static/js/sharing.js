// The puzzle as text, and as links to other sites.

import { send } from "./api.js";
import { puzzleOf } from "./board.js";
import { $, attempt, element, openDialog } from "./dom.js";
import { state } from "./state.js";

const SITES = { sudokupad: "SudokuPad", sudokuwiki: "SudokuWiki", sudokuexchange: "Sudoku Exchange" };

async function link(puzzle, [format, site]) {
  const { text, left_out: lost } = await send("export", { ...puzzle, format });
  const remark = element("small", {}, lost.length ? `without ${lost.join(" and ")}` : "");
  return element("a", { href: text, target: "_blank", rel: "noreferrer" }, `Open in ${site}`, remark);
}

$("share").onclick = () => {
  const puzzle = puzzleOf(state.board);
  $("line").value = puzzle.givens;
  $("copy").textContent = "Copy as text";
  $("sites").replaceChildren();
  openDialog("sharing");
  const sites = Object.entries(SITES).slice(0, state.board.size === 9 ? 3 : 1);
  attempt("", async () => $("sites").replaceChildren(...(await Promise.all(sites.map((site) => link(puzzle, site))))));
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
