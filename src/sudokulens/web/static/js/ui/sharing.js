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
  const { givens, box, symbols, rules } = puzzle; // Not through the engine, which refuses rules that are half made.
  const sukaku = board.clueMarks && { marks: board.clueMarks, marks_are_clues: true };
  $("line").value = rules || sukaku ? JSON.stringify({ givens, box, symbols, rules, ...sukaku }) : givens;
  $("line").labels[0].textContent = rules || sukaku ? "The clues and the rules, as sudokulens reads them" : "The clues, as one line";
  $("copy").textContent = "Copy as text";
  $("sites").replaceChildren();
  openDialog("sharing");
  const sites = SITES.filter((site) => site.takesAnySize || board.size === 9);
  attempt("", async () => {
    // A site whose links can't hold the rules is left out.
    const tried = await Promise.allSettled(sites.map((site) => linkTo(site, puzzle)));
    const links = tried.flatMap(({ value }) => value ?? []);
    if (!links.length) throw tried[0].reason;
    $("sites").replaceChildren(...links);
  });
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
