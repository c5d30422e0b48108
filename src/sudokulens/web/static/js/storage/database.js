// The browser's database of games, of the sheets that they were read from, and of those files.
// Each function rejects if storage is barred or full.

const NAME = "sudokulens";
// Version 1 had only the store "pictures". Version 2 had these, but its pages know no rules. The
// higher number shuts them out, so that they can't play a killer as an ordinary Sudoku.
const VERSION = 3;
const STORES = ["games", "sheets", "files"];
let opening = null;

function open() {
  opening ??= new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME, VERSION);
    request.onupgradeneeded = () => {
      const missing = STORES.filter((name) => !request.result.objectStoreNames.contains(name));
      for (const name of missing) request.result.createObjectStore(name, { keyPath: "id" });
    };
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      // Let go when a newer page needs to upgrade, or when the browser has cleared the storage.
      request.result.onversionchange = request.result.onclose = () => {
        request.result.close();
        opening = null;
      };
      resolve(request.result);
    };
  });
  opening.catch(() => (opening = null));
  return opening;
}

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Returns what `work(...stores)` returns, once all of it is committed. If it throws, none is. */
async function inTransaction(names, mode, work) {
  const transaction = (await open()).transaction(names, mode);
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const working = (async () => work(...names.map((name) => transaction.objectStore(name))))();
  working.catch(() => transaction.error ?? transaction.abort());
  return (await Promise.all([working, committed]))[0];
}

const read = (name, ask) => inTransaction([name], "readonly", (store) => resultOf(ask(store)));

export const game = (id) => read("games", (store) => store.get(id));
export const games = () => read("games", (store) => store.getAll());
export const sheet = (id) => read("sheets", (store) => store.get(id));

/** Returns {id, type, bytes}. A Blob isn't stored, since Safari's private windows refuse one. */
export const file = (id) => read("files", (store) => store.get(id));

/** Stores and returns `change(game)`, with no other tab's write in between. */
export function updateGame(id, change) {
  return inTransaction(STORES, "readwrite", async (...stores) => {
    const before = await resultOf(stores[0].get(id));
    const after = change(before);
    if (after) stores[0].put(after);
    if (before?.place && before.place.sheet !== after.place?.sheet) await dropIfUnused(before.place.sheet, ...stores);
    return after;
  });
}

export function deleteGame(id) {
  return inTransaction(STORES, "readwrite", async (...stores) => {
    const deleted = await resultOf(stores[0].get(id));
    stores[0].delete(id);
    if (deleted?.place) await dropIfUnused(deleted.place.sheet, ...stores);
  });
}

async function dropIfUnused(sheetId, gameStore, sheetStore, fileStore) {
  if ((await resultOf(gameStore.getAll())).some(({ place }) => place?.sheet === sheetId)) return;
  const dropped = await resultOf(sheetStore.get(sheetId));
  sheetStore.delete(sheetId);
  const inUse = (await resultOf(sheetStore.getAll())).flatMap((each) => [each.picture, each.document]);
  for (const id of [dropped?.picture, dropped?.document]) {
    if (id && !inUse.includes(id)) fileStore.delete(id);
  }
}

/** Stores `games`, `sheets` and `files`: all of them, or none. */
export function putAll(records) {
  return inTransaction(STORES, "readwrite", (...stores) => {
    STORES.forEach((name, index) => records[name]?.forEach((record) => stores[index].put(record)));
  });
}

/** Returns the picture that version 0.1 stored, or undefined. */
export async function firstReleasePicture() {
  const hasStore = (await open()).objectStoreNames.contains("pictures");
  return hasStore ? read("pictures", (store) => store.get("last")) : undefined;
}

export const deleteFirstReleasePicture = () => inTransaction(["pictures"], "readwrite", (store) => store.delete("last"));
