// Sheets: one picture, page or text each, with the grids that were read from it.
//
// In memory, a sheet also has `blobs`, a Map from its files' ids to their content.

import * as database from "./database.js";

// The sheets that the database refused, which this tab can still show.
const unsaved = new Map();

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

const recordOf = async (id, blob) => ({ id, type: blob.type, bytes: await blob.arrayBuffer() });

/** Stores the sheet and its files. Rejects if that fails, but still keeps them for this tab. */
export async function saveSheet({ blobs, bitmap, ...sheet }) {
  unsaved.set(sheet.id, { ...sheet, blobs });
  const files = await Promise.all([...blobs].map(([id, blob]) => recordOf(id, blob)));
  await database.putAll({ sheets: [sheet], files });
  unsaved.delete(sheet.id);
}

/** Returns the sheet, or null if it is gone. */
export async function loadSheet(id) {
  const sheet = unsaved.get(id) ?? (await database.sheet(id).catch(() => null));
  return sheet ? { blobs: new Map(), ...sheet } : null;
}

/** Returns the sheet's "picture" or "document" as a Blob, or null if it has none. */
export async function blobOf(sheet, which) {
  const id = sheet[which];
  if (!id || sheet.blobs.has(id)) return sheet.blobs.get(id) ?? null;
  const file = await database.file(id).catch(() => null);
  return file ? new Blob([file.bytes], { type: file.type }) : null;
}
