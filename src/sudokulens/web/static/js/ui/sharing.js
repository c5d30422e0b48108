// The puzzle as a link to this app, as text, and as links to other sites.

import { engine } from "../engine/engine.js";
import { puzzleOf } from "../game/board.js";
import { cluesAsJson, linkTo } from "../game/links.js";
import { $, attempt, element } from "./dom.js";
import { offerPrinting } from "./printing.js";
import { openDialog } from "./screens.js";
import { state } from "./state.js";

const SITES = [
  { format: "sudokupad", name: "SudokuPad", takesAnySize: true },
  { format: "sudokuwiki", name: "SudokuWiki" },
  { format: "sudokuexchange", name: "Sudoku Exchange" },
];

async function linkToSite({ format, name }, puzzle) {
  const { text, left_out: leftOut } = await engine.ask("export", { ...puzzle, format });
  const remark = element("small", {}, leftOut.length ? `without ${leftOut.join(" and ")}` : "");
  return element("a", { href: text, target: "_blank", rel: "noreferrer" }, `Open in ${name}`, remark);
}

$("share").onclick = () => {
  const { board } = state.game;
  const puzzle = puzzleOf(board);
  const hasRules = board.rules || board.clueMarks;
  $("line").value = hasRules ? cluesAsJson(board) : puzzle.givens; // Not through the engine, which refuses rules that are half made.
  $("line").labels[0].textContent = hasRules ? "The clues and the rules, as sudokulens reads them" : "The clues, as one line";
  $("copy").textContent = "Copy as text";
  $("share-link").textContent = navigator.share ? "Share a link" : "Copy a link";
  $("sites").replaceChildren();
  offerPrinting();
  openDialog("sharing");
  const sites = SITES.filter((site) => site.takesAnySize || board.size === 9);
  attempt("", async () => {
    // A site whose links can't hold the rules is left out.
    const tried = await Promise.allSettled(sites.map((site) => linkToSite(site, puzzle)));
    const links = tried.flatMap(({ value }) => value ?? []);
    if (!links.length) throw tried[0].reason;
    $("sites").replaceChildren(...links);
  });
};

$("share-link").onclick = () =>
  attempt("", async () => {
    const url = await linkTo(state.game.board, location.origin + location.pathname);
    try {
      if (navigator.share) return await navigator.share({ title: "A Sudoku", url });
      await navigator.clipboard.writeText(url);
      $("share-link").textContent = "Link copied";
    } catch (error) {
      if (error.name === "AbortError") return; // The person has closed the list of apps.
      $("line").labels[0].textContent = "The link. Copy it yourself";
      $("line").value = url;
      $("line").select();
    }
  });

$("copy").onclick = async () => {
  $("line").select();
  try {
    await navigator.clipboard.writeText($("line").value);
    $("copy").textContent = "Copied";
  } catch {
    $("copy").textContent = "Copy the selected text yourself";
  }
};
