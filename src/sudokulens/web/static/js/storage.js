// Keeps the last picture in the browser. Without it, the board is still kept.

function request(mode, ask) {
  return new Promise((resolve) => {
    const opening = indexedDB.open("sudokulens", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("pictures");
    opening.onerror = () => resolve(null);
    opening.onsuccess = () => {
      const asked = ask(opening.result.transaction("pictures", mode).objectStore("pictures"));
      asked.onsuccess = () => resolve(asked.result);
      asked.onerror = () => resolve(null);
      opening.result.close();
    };
  }).catch(() => null);
}

export const keep = (photo) => request("readwrite", (store) => store.put(photo, "last"));
export const kept = () => request("readonly", (store) => store.get("last"));
