// Gets a file ready to be read and shown: upright, and no larger than it needs to be.

import { engine } from "../engine/engine.js";

const LONGEST_SIDE = 2000; // in pixels
const LARGEST_UNTOUCHED = 1.5e6; // in bytes. A screenshot is read best as it is.
const TIFF_SIGNATURE = /^(II[*+]\0|MM\0[*+])/;

/** Returns {blob, bitmap, pages} for a picture or a document's page, or null for a text. */
export async function pictureOf(file, page) {
  // Safari would decode a TIFF's first page alone.
  const isTiff = TIFF_SIGNATURE.test(await file.slice(0, 4).text());
  const bitmap = isTiff ? null : await createImageBitmap(file).catch(() => null);
  if (bitmap) return { ...(await shrunk(file, bitmap)), pages: 0 };
  const rendered = await engine.picture(file, page);
  if (!rendered) return null;
  return { ...(await shrunk(rendered.blob, await createImageBitmap(rendered.blob))), pages: rendered.pages };
}

async function shrunk(blob, bitmap) {
  const zoom = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  if (blob.size <= LARGEST_UNTOUCHED && zoom >= 0.5) return { blob, bitmap };
  const sides = [bitmap.width, bitmap.height].map((side) => Math.ceil(side * zoom));
  const canvas = new OffscreenCanvas(...sides);
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "#fff", imageSmoothingQuality: "medium" });
  pen.fillRect(0, 0, ...sides);
  pen.drawImage(bitmap, 0, 0, ...sides);
  bitmap.close();
  const jpeg = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.92 });
  return { blob: jpeg, bitmap: canvas.transferToImageBitmap() };
}
