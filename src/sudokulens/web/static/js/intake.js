// The ways in: a photo, a file, a drop, a paste, typed text, the example, or another app's share.

import { upload } from "./api.js";
import { boardOf, emptyBoard } from "./board.js";
import { askForCorners } from "./corners.js";
import { $, attempt, openDialog } from "./dom.js";
import { showScreen } from "./screens.js";
import { begin, onChange, state } from "./state.js";

const LONGEST_SIDE = 2000;
const LARGEST_UNTOUCHED = 1.5e6; // in bytes. A screenshot is read best as it is.
let latest = 0;
let inHand = null;

function open(original, page = 1) {
  const turn = ++latest;
  return attempt("Reading…", async () => {
    const photo = await prepared(original, page);
    const { grids } = await (await upload("read", photo?.file ?? original)).json();
    if (turn !== latest) return;
    showPages(photo);
    if (grids.length) play(grids, photo);
    else outline(photo, "No Sudoku was found. If there is one, drag the four rings onto its corners.");
  });
}

/** Small and upright. Null for what is no picture, since that may be a puzzle as text. */
async function prepared(original, page) {
  let [file, pages] = [original, 0];
  const start = await original.slice(0, 4).text();
  const isTiff = /^(II[*+]\0|MM\0[*+])/.test(start); // Safari would decode its first page alone.
  let bitmap = isTiff ? null : await createImageBitmap(file).catch(() => null);
  if (!bitmap) {
    const response = await upload("picture", original, { page });
    if (response.status === 204) return null;
    [file, pages] = [await response.blob(), Number(response.headers.get("X-Pages"))];
    bitmap = await createImageBitmap(file);
  }
  const zoom = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  if (file.size > LARGEST_UNTOUCHED || zoom < 0.5) {
    const sides = [bitmap.width, bitmap.height].map((side) => Math.ceil(side * zoom));
    const canvas = new OffscreenCanvas(...sides);
    const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "#fff", imageSmoothingQuality: "medium" });
    pen.fillRect(0, 0, ...sides);
    pen.drawImage(bitmap, 0, 0, ...sides);
    bitmap.close();
    file = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.92 });
    bitmap = canvas.transferToImageBitmap();
  }
  return { file, bitmap, page, pages, original: pages > 1 ? original : null };
}

export function play(grids, photo) {
  const index = Math.max(0, grids.findIndex((grid) => grid.main));
  showScreen("game");
  begin(boardOf(grids[index]), photo && { ...photo, id: null, boards: null, grids, index });
}

function outline(photo, text, start) {
  askForCorners(photo.bitmap, text, start, (corners) =>
    attempt("Reading…", async () => {
      const outlined = { ...photo, corners: JSON.stringify(corners) };
      const { grids } = await (await upload("read", photo.file, { corners: outlined.corners })).json();
      if (!grids.length) throw new Error("No Sudoku can be read there. Move the rings, or take a sharper photo.");
      play(grids, outlined);
    }),
  );
}

function showPages(photo) {
  inHand = photo;
  for (const label of document.querySelectorAll(".page")) {
    label.hidden = !photo?.original;
    Object.assign(label.firstElementChild, { value: photo?.page ?? 1, max: photo?.pages ?? 1 });
  }
}

export async function openWhatWasShared() {
  history.replaceState(null, "", "/");
  const shared = await (await caches.open("shared")).match("/shared");
  if (shared) await open(await shared.blob());
  await caches.delete("shared");
}

let lastPhoto = null;
onChange(() => {
  if (state.photo !== lastPhoto) showPages((lastPhoto = state.photo));
});
for (const [button, input] of [["take", "camera-file"], ["choose", "any-file"]]) {
  $(button).onclick = () => $(input).click();
  $(input).onchange = async ({ target }) => {
    if (target.files.length) await open(target.files[0]);
    target.value = "";
  };
}
for (const input of document.querySelectorAll(".page input")) {
  input.onchange = () => input.reportValidity() && open(inHand.original, input.valueAsNumber || 1);
}
$("example").onclick = () => attempt("Reading…", async () => open(await (await fetch("/example.jpg")).blob()));
$("type").onclick = () => openDialog("typing");
$("read-text").onclick = () => $("text").reportValidity() && open(new Blob([$("text").value]));
$("empty-board").onclick = () => {
  showScreen("game");
  begin(emptyBoard(), null);
};
$("adjust").onclick = () => {
  const { photo } = state;
  outline(photo, "Drag the four rings onto the grid's corners.", photo.grids[photo.index].corners);
};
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
