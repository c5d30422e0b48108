// Moves games in and out of the database: from version 0.1, and to and from an exported file.

import { backupParts, gameToImport, parseBackup } from "../game/backup.js";
import { gamesSavedIn, pictureIdIn, sheetOfPicture } from "../game/first-release.js";
import * as database from "./database.js";
import { ifAllowed } from "./local.js";
import { blobOf, loadSheet, saveSheet } from "./sheets.js";

const LARGEST_BACKUP = 500e6; // in bytes. A browser's strings end at about 536 million characters.

/** Adds the games that version 0.1 saved. Its records go only once the database holds them. */
export async function takeOverFirstRelease(library) {
  const storages = ifAllowed(() => [localStorage, sessionStorage], []).filter((storage) => storage.game);
  for (const [rank, storage] of storages.entries()) {
    const text = storage.game;
    const pictureId = pictureIdIn(text);
    const picture = await database.firstReleasePicture().catch(() => null);
    await library.refreshAll();
    const isItsPicture = Boolean(pictureId) && picture?.id === pictureId;
    let isStored = true;
    // Another tab may have taken the picture over already.
    let sheetId = library.games().find(({ place }) => place?.sheet.split("/")[0] === pictureId)?.place.sheet ?? null;
    if (isItsPicture) {
      const { sheet, files } = sheetOfPicture(picture);
      const blobs = new Map(files.map(({ id, blob }) => [id, blob]));
      await saveSheet({ ...sheet, blobs }).catch(() => (isStored = false));
      sheetId = sheet.id;
    }
    // This tab's own game comes last, and counts as the latest.
    const games = gamesSavedIn(text, sheetId, Date.now() - (storages.length - rank) * 1000);
    for (const game of games) library.add(game, Date.now());
    await library.save();
    for (const { id } of games) isStored &&= Boolean(await database.game(id).catch(() => null));
    if (!isStored) continue;
    storage.removeItem("game");
    if (isItsPicture) await database.deleteFirstReleasePicture();
  }
}

/** Returns a Blob of every game, with its picture. */
export async function exportGames(library) {
  await library.refreshAll();
  const games = library.games();
  const [sheets, files] = [[], new Map()];
  for (const id of new Set(games.map((game) => game.place?.sheet))) {
    const sheet = id && (await loadSheet(id));
    if (!sheet) continue;
    sheets.push({ ...sheet, blobs: undefined });
    for (const which of ["picture", "document"]) {
      const blob = !files.has(sheet[which]) && (await blobOf(sheet, which));
      if (blob) files.set(sheet[which], { id: sheet[which], type: blob.type, base64: await base64Of(blob) });
    }
  }
  const backup = new Blob(backupParts({ games, sheets, files: [...files.values()] }), { type: "application/json" });
  if (backup.size > LARGEST_BACKUP) throw new Error("The pictures are over 500 MB together. Delete some games first.");
  return backup;
}

/** Stores the file's games, all or none. Returns their `count`, and the games `added`. */
export async function importGames(library, blob) {
  if (blob.size > LARGEST_BACKUP) throw new Error("The file is larger than the limit of 500 MB.");
  const backup = parseBackup(await blob.text());
  await library.save();
  await library.refreshAll();
  const games = backup.games.map((game) => gameToImport(game, (id) => library.game(id))).filter(Boolean);
  const sheets = backup.sheets.filter(({ id }) => games.some(({ place }) => place?.sheet === id));
  const needed = new Set(sheets.flatMap((sheet) => [sheet.picture, sheet.document]));
  const files = backup.files
    .filter(({ id }) => needed.has(id))
    .map(({ id, type, base64 }) => ({ id, type, bytes: bytesOf(base64) }));
  await database.putAll({ games, sheets, files }).catch(() => {
    throw new Error("The browser's storage is full or barred, so nothing was imported.");
  });
  await library.refreshAll();
  return { count: backup.games.length, added: games };
}

function base64Of(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.slice(reader.result.lastIndexOf(",") + 1));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

function bytesOf(base64) {
  try {
    const text = atob(base64);
    return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at)).buffer;
  } catch {
    throw new Error("A picture in that file is damaged. Nothing was changed.");
  }
}
