// The ways in: a photo, a file, a drop, a paste, typed text, the example, a link, or another app's share.

import { engine } from "../engine/engine.js";
import { startsLikeBackup } from "../game/backup.js";
import { holdsPuzzle } from "../game/links.js";
import { blobOf, newId } from "../storage/sheets.js";
import { askForCorners } from "./corners.js";
import { $, attempt } from "./dom.js";
import { library } from "./games.js";
import { mainGrid, openEmptyBoard, openGrid } from "./opening.js";
import { pictureOf } from "./pictures.js";
import { goToGame, openDialog } from "./screens.js";
import { importFile } from "./shelf.js";
import { picturedGrid, state } from "./state.js";

const NOT_FOUND = "No Sudoku was found. If there is one, drag the four rings onto its corners.";
let latestReading = 0;

/** Returns a new sheet. `document` is the {id, blob} of a PDF or TIFF with further pages. */
export function newSheet({ blob = null, bitmap = null, document = null, page = 1, pages = 0, grids = [] }) {
  const id = `${prefixOf(document?.id, page)}${newId()}`;
  const picture = blob && `${id}/picture`;
  const blobs = new Map([[picture, blob], [document?.id, document?.blob]].filter(([name]) => name));
  return { id, grids, picture, document: document?.id ?? null, page, pages, corners: null, blobs, bitmap };
}

// The ids of one page's sheets start alike, so that turning back to it finds its games.
const prefixOf = (documentId, page) => (documentId ? `${documentId}/${page}/` : "");

async function open(file) {
  const head = await file.slice(0, 400).text();
  if (startsLikeBackup(head)) await importFile(file);
  else await read({ id: newId(), blob: file }, 1);
}

/** The link stays in the address until its game is open, so that a reload tries again. */
export const openLinkInAddress = () => holdsPuzzle(location.hash) && open(new Blob([location.href]));

async function read(source, page) {
  const turn = ++latestReading;
  let sheet;
  await attempt("Reading…", async () => {
    const picture = await pictureOf(source.blob, page);
    const grids = await engine.read(picture?.blob ?? source.blob);
    sheet = newSheet({ ...picture, document: picture?.pages > 1 ? source : null, page, grids });
  });
  if (!sheet || turn !== latestReading) return;
  if (sheet.grids.length) await openGrid(sheet, sheet.picture ? mainGrid(sheet.grids) : 0);
  else outline(sheet, NOT_FOUND);
}

async function turnTo(sheet, page) {
  const game = library.games().find(({ place }) => place?.sheet.startsWith(prefixOf(sheet.document, page)));
  if (game) return goToGame(game);
  await read(await documentOf(sheet), page);
}

const documentOf = async (sheet) => sheet.document && { id: sheet.document, blob: await blobOf(sheet, "document") };

/** Has the person outline a grid, which is then read. `start` is the corners to begin with. */
function outline(sheet, text, start) {
  async function readWithin(corners) {
    const turn = ++latestReading;
    let outlined;
    await attempt("Reading…", async () => {
      const blob = await blobOf(sheet, "picture");
      const grids = await engine.read(blob, { corners });
      if (!grids.length) throw new Error("No Sudoku can be read there. Move the rings, or take a sharper photo.");
      outlined = { ...newSheet({ ...sheet, blob, grids, document: await documentOf(sheet) }), corners };
    });
    if (outlined && turn === latestReading) await openGrid(outlined, 0, { isRereading: Boolean(start) });
  }
  bindPageField($("outlining-page"), sheet);
  askForCorners(sheet.bitmap, text, start, readWithin);
}

/** Shows the sheet's page in the labelled field, and has it turn that sheet's document. */
export function bindPageField(label, sheet) {
  const input = label.querySelector("input");
  label.hidden = !sheet?.document;
  if (label.hidden) return;
  Object.assign(input, { value: sheet.page, max: sheet.pages });
  label.querySelector("span").textContent = `of ${sheet.pages}`;
  input.onchange = async () => {
    const page = input.valueAsNumber;
    if (!input.reportValidity() || page === sheet.page) return;
    await turnTo(sheet, page);
    // If that page was declined or has no puzzle, the field's own sheet is still what it shows.
    if (input.valueAsNumber === page && label === $("page") && state.sheet === sheet) input.value = sheet.page;
  };
}

export async function openWhatWasShared() {
  const shared = await (await caches.open("shared")).match("shared");
  if (shared) await open(await shared.blob());
  await caches.delete("shared");
}

for (const [button, input] of [["take", "camera-file"], ["choose", "any-file"], ["import", "any-file"]]) {
  $(button).onclick = () => $(input).click();
  $(input).onchange = ({ target }) => {
    const [file] = target.files;
    target.value = ""; // So that the same file can be chosen again.
    if (file) open(file);
  };
}
// Whoever closes the dialog that began a reading no longer wants it.
for (const id of ["typing", "outlining"]) $(id).querySelector(".close").addEventListener("click", () => latestReading++);
$("example").onclick = () => attempt("Reading…", async () => open(await (await fetch("example.jpg")).blob()));
$("type").onclick = () => openDialog("typing");
$("read-text").onclick = () => $("text").reportValidity() && open(new Blob([$("text").value]));
$("empty-board").onclick = () => openEmptyBoard();
$("empty-samurai").onclick = () => openEmptyBoard({ samurai: true });
$("adjust").onclick = () => outline(state.sheet, "Drag the four rings onto the grid's corners.", picturedGrid().corners);
addEventListener("hashchange", openLinkInAddress);
addEventListener("paste", ({ clipboardData, target }) => {
  const [file] = clipboardData.files;
  const text = clipboardData.getData("text");
  if (file) open(file);
  else if (text && !target.matches?.("textarea, input")) open(new Blob([text]));
});
for (const name of ["dragover", "dragleave", "drop"]) {
  addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", name === "dragover");
    if (name === "drop") open(event.dataTransfer.files[0]);
  });
}
