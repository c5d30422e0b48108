// One tab's view of all the games, which loses no action to a reload or to another tab.
//
// An action shows at once. It is written to the journal, which a closing page can't outrun, and
// then applied in one transaction to the game as the database has it. Each game counts the actions
// of each tab that it holds, so an action that is replayed from the journal never counts twice.

import { afterAction } from "./game.js";

export class Library {
  #database;
  #journal;
  #tab;
  #events;
  #stored = new Map(); // each game as it was last seen in the database
  #pending = []; // the entries {tab, number, time, id, action} that it may not hold yet
  #views = new Map(); // each game with those applied, once it was asked for
  #count = 0;
  #saving = Promise.resolve();

  /**
   * `tab` names this load of the page. The events are `onChange(id)` for a game that may look
   * different, with no id if any may; `onSaved(id)`; and `onTrouble(error)`, with null once the
   * database works again.
   */
  constructor({ database, journal, tab, ...events }) {
    [this.#database, this.#journal, this.#tab, this.#events] = [database, journal, tab, events];
  }

  /** Reads all games, and stores what closed tabs have left in the journal. */
  async load() {
    this.#pending = this.#journal.entries().sort((a, b) => a.time - b.time || a.number - b.number);
    await this.refreshAll();
    await this.save();
  }

  /** Returns the game with all of this tab's actions, or undefined if there is none of that id. */
  game(id) {
    if (!this.#views.has(id)) this.#views.set(id, this.#pendingFor(id).reduce(withEntry, this.#stored.get(id)));
    return this.#views.get(id);
  }

  /** Returns every game, the last played first. */
  games() {
    const ids = new Set([...this.#stored.keys(), ...this.#pending.map((entry) => entry.id)]);
    return [...ids].map((id) => this.game(id)).filter(Boolean).sort((a, b) => b.played - a.played);
  }

  /** Adds the game, unless one has its id already. */
  add(game, time) {
    this.act(game.id, { type: "create", game }, time);
  }

  /** `time` never goes back within a tab, since it orders the journal. */
  act(id, action, time) {
    const entry = { tab: this.#tab, number: ++this.#count, time, id, action };
    this.#views.set(id, withEntry(this.game(id), entry));
    this.#pending.push(entry);
    this.#journal.add(entry);
    this.#events.onChange(id);
    this.save();
  }

  /** Resolves when every action so far is in the database, or has failed to get there. */
  save() {
    this.#saving = this.#saving.then(() => this.#savePending());
    return this.#saving;
  }

  /** Takes up what another tab has stored. */
  async refresh(id) {
    await this.#trying(async () => this.#takeUp(id, await this.#database.game(id)));
  }

  async refreshAll() {
    await this.#trying(async () => {
      const games = await this.#database.games();
      this.#stored = new Map(games.map((game) => [game.id, game]));
      this.#views.clear();
      this.#events.onChange();
    });
  }

  async delete(id) {
    await this.save();
    this.#forget(this.#pendingFor(id));
    await this.#trying(() => this.#database.deleteGame(id));
    this.#takeUp(id, undefined);
    this.#events.onSaved(id);
  }

  async #savePending() {
    if (!this.#pending.length) return;
    await this.#trying(async () => {
      for (const id of new Set(this.#pending.map((entry) => entry.id))) {
        const entries = this.#pendingFor(id);
        // If another tab has just deleted the game, playing on brings it back.
        const lastSeen = this.#stored.get(id);
        const saved = await this.#database.updateGame(id, (game) => entries.reduce(withEntry, game ?? lastSeen));
        this.#forget(entries);
        this.#takeUp(id, saved);
        this.#events.onSaved(id);
      }
      this.#events.onTrouble(null);
    });
  }

  #pendingFor(id) {
    return this.#pending.filter((entry) => entry.id === id);
  }

  #forget(entries) {
    this.#pending = this.#pending.filter((entry) => !entries.includes(entry));
    for (const entry of entries) this.#journal.remove(entry);
  }

  #takeUp(id, game) {
    if (game) this.#stored.set(id, game);
    else this.#stored.delete(id);
    this.#views.delete(id);
    this.#events.onChange(id);
  }

  async #trying(work) {
    try {
      await work();
    } catch (error) {
      this.#events.onTrouble(error);
    }
  }
}

/** Returns the game with the entry's action applied, unless it has that already. */
function withEntry(game, { tab, number, time, action }) {
  if (action.type === "create") return game ?? action.game;
  if (!game || game.applied[tab] >= number) return game;
  const played = Math.max(game.played, time);
  return { ...afterAction(game, action), played, applied: { ...game.applied, [tab]: number } };
}
