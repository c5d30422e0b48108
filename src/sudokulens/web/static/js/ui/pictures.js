// Gets a file ready to be read and shown: upright, and no larger than it needs to be.

import { engine } from "../engine/engine.js";

const LONGEST_SIDE = 2000; // in pixels
const LARGEST_UNTOUCHED = 1.5e6; // in bytes. A screenshot is read best as it is.
const MOST_MEGAPIXELS = 120; // Decoding takes 4 MB for each, and a phone ends a page that takes too much.
const TIFF_SIGNATURE = /^(II[*+]\0|MM\0[*+])/;

/** Returns {blob, bitmap, pages} for a picture or a document's page, or null for a text. */
export async function pictureOf(file, page) {
  // Safari would decode a TIFF's first page alone.
  const isTiff = TIFF_SIGNATURE.test(await file.slice(0, 4).text());
  if (!isTiff) await refuseIfHuge(file);
  const bitmap = isTiff ? null : await createImageBitmap(file).catch(() => null);
  if (bitmap) return { ...(await shrunk(file, bitmap)), pages: 0 };
  const rendered = await engine.picture(file, page);
  if (!rendered) return null;
  return { ...(await shrunk(rendered.blob, await createImageBitmap(rendered.blob))), pages: rendered.pages };
}

/** An image element knows a picture's size without decoding it. */
async function refuseIfHuge(file) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await new Promise((resolve) => (image.onload = image.onerror = resolve));
  URL.revokeObjectURL(image.src);
  const megapixels = Math.round((image.naturalWidth * image.naturalHeight) / 1e6);
  if (megapixels <= MOST_MEGAPIXELS) return;
  const advice = "Take it at the camera's usual size, or use a screenshot of it.";
  throw new Error(`This photo has ${megapixels} megapixels, and the limit is ${MOST_MEGAPIXELS}. ${advice}`);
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
