// Keeps the handwriting profile, whose files Python has only in memory, in the browser's database.
// The record is {id, revision, files}, where `files` maps each name in the folder to its bytes.

import * as database from "../js/storage/database.js";

export const HOME = "/profile";
const FOLDER = `${HOME}/profiles`;
const ID = "profile/default";
const NOT_STORED = "The browser's storage is full or barred, so the lessons are as they were.";

export class StoredProfile {
  #disk;
  #onChange;
  #revision = null; // of the record that the folder holds
  #isStale = true;
  #otherTabs = new BroadcastChannel(ID);

  /** `disk` is Emscripten's file system. `onChange` is called when its files were replaced. */
  constructor(disk, onChange) {
    [this.#disk, this.#onChange] = [disk, onChange];
    disk.mkdirTree(FOLDER);
    this.#otherTabs.onmessage = () => (this.#isStale = true);
  }

  /** Brings the folder up to date, if this is the first time or another tab has stored a change. */
  async loadIfChanged() {
    if (this.#isStale) await this.#load().catch(() => {}); // Without storage, it reads without lessons.
  }

  async #load() {
    this.#isStale = false;
    const record = await database.file(ID);
    if (record && record.revision !== this.#revision) this.#replaceWith(record);
  }

  /** Returns the reply of `change`, once what it did to the folder is stored. Tabs take turns. */
  change(change) {
    const work = async () => {
      // If they can't be read, the stored lessons must not be written over.
      if (await this.#load().then(() => false, () => true)) return { error: NOT_STORED };
      const before = this.#record(this.#revision);
      const reply = change();
      const after = this.#record(crypto.getRandomValues(new Uint32Array(2)).join());
      try {
        await database.putAll({ files: [after] });
      } catch {
        this.#replaceWith(before);
        return { error: NOT_STORED };
      }
      this.#revision = after.revision;
      this.#otherTabs.postMessage("changed");
      return reply;
    };
    return navigator.locks ? navigator.locks.request(ID, work) : work();
  }

  #names() {
    return this.#disk.readdir(FOLDER).filter((name) => !name.startsWith("."));
  }

  #record(revision) {
    const files = this.#names().map((name) => [name, this.#disk.readFile(`${FOLDER}/${name}`)]);
    return { id: ID, revision, files: Object.fromEntries(files) };
  }

  #replaceWith(record) {
    for (const name of this.#names()) this.#disk.unlink(`${FOLDER}/${name}`);
    for (const [name, bytes] of Object.entries(record.files)) this.#disk.writeFile(`${FOLDER}/${name}`, bytes);
    this.#revision = record.revision;
    this.#onChange();
  }
}
