import assert from "node:assert/strict";
import { test } from "node:test";

import { backupParts, gameToImport, parseBackup } from "../../../src/sudokulens/web/static/js/game/backup.js";
import { afterAction, newGame } from "../../../src/sudokulens/web/static/js/game/game.js";
import { Library } from "../../../src/sudokulens/web/static/js/game/library.js";
import { PUZZLE, board, dice } from "./support.js";

const settle = () => new Promise(setImmediate);

/** A browser's storage. Each request to its database waits in a queue until `serve` is called. */
class Browser {
  games = new Map();
  journal = new Map();
  queue = [];
  time = 0;
  tabs = 0;

  openTab() {
    const tab = { isOpen: true, changes: [] };
    const later = (work) => (...given) =>
      new Promise((resolve, reject) => this.queue.push({ tab, reject, resolve, work: () => work(...given) }));
    const database = {
      game: later((id) => this.games.get(id)),
      games: later(() => [...this.games.values()]),
      deleteGame: later((id) => this.games.delete(id)),
      updateGame: later((id, change) => {
        const game = change(this.games.get(id));
        if (game) this.games.set(id, structuredClone(game));
        return game;
      }),
    };
    const keyOf = (entry) => `${entry.tab} ${entry.number}`;
    const journal = {
      add: (entry) => this.journal.set(keyOf(entry), JSON.stringify(entry)),
      remove: (entry) => this.journal.delete(keyOf(entry)),
      entries: () => [...this.journal.values()].map((text) => JSON.parse(text)).reverse(),
    };
    const quiet = () => {};
    const onChange = (id) => tab.changes.push(id);
    const onTrouble = (error) => (tab.trouble = error);
    tab.library = new Library({ database, journal, tab: `t${this.tabs++}`, onChange, onSaved: quiet, onTrouble });
    tab.library.load();
    return tab;
  }

  /** A closed tab's request may or may not be carried out, and the tab never hears of it. */
  async serve({ fails = false } = {}) {
    await settle();
    const { tab, work, resolve, reject } = this.queue.shift() ?? {};
    if (tab?.isOpen) fails ? reject(new Error("full")) : resolve(work());
    else if (tab && !fails) work();
    await settle();
  }

  async serveAll() {
    do await this.serve();
    while (this.queue.length);
  }
}

const game = (id) => newGame({ id, time: 0, board: board() });
const markMove = (index, digit) => ({ type: "move", move: { kind: "mark", index, digit, isOn: true } });

test("no sequence of moves, reloads, tab changes and failed writes loses a move or repeats one", async () => {
  for (let seed = 0; seed < 30; seed++) {
    const [roll, browser] = [dice(seed), new Browser()];
    const tabs = [browser.openTab(), browser.openTab(), browser.openTab()];
    const made = new Map(); // for each game, the cells that were marked
    for (let turn = 0; turn < 80; turn++) {
      const [which, event] = [roll(tabs.length), roll(12)];
      const { library } = tabs[which];
      const id = library.games().at(roll(library.games().length || 1))?.id;
      if (event < 5 && id) {
        // Each move marks a cell of its own, and adds a second that would show if it counted twice.
        library.act(id, markMove(turn, "5"), ++browser.time);
        library.act(id, { type: "time", seconds: 1 }, browser.time);
        made.get(id).push(turn);
        assert.equal(library.game(id).board.cells[turn].marks, "5");
      } else if (event === 5 || turn === 0) {
        made.set(`g${turn}`, []);
        library.add(game(`g${turn}`), ++browser.time);
      } else if (event === 6) {
        tabs[which].isOpen = false;
        tabs[which] = browser.openTab();
      } else if (event === 7 && id) library.refresh(id);
      else await browser.serve({ fails: roll(5) === 0 });
    }
    for (const tab of tabs) tab.isOpen = false;
    const last = browser.openTab();
    await browser.serveAll();
    for (const [id, marked] of made) {
      for (const kept of [last.library.game(id), browser.games.get(id)]) {
        const found = [...kept.board.cells.keys()].filter((index) => kept.board.cells[index].marks);
        assert.deepEqual([found, kept.undo.length, kept.seconds], [marked, marked.length, marked.length], `seed ${seed}`);
      }
    }
    assert.equal(browser.journal.size, 0);
  }
});

test("a write that fails is reported, and made with the next one", async () => {
  const browser = new Browser();
  const tab = browser.openTab();
  await browser.serveAll();
  tab.library.add(game("a"), 1);
  await browser.serve({ fails: true });
  assert.equal(tab.trouble.message, "full");
  tab.library.act("a", markMove(1, "5"), 2);
  await browser.serveAll();
  assert.deepEqual([tab.trouble, browser.games.get("a").board.cells[1].marks], [null, "5"]);
});

test("reading all games again says that any may have changed, as after an import", async () => {
  const browser = new Browser();
  const tab = browser.openTab();
  await browser.serveAll();
  assert.deepEqual(tab.changes, [undefined]);
});

test("an exported file reads back, and a damaged or newer one is refused in words", () => {
  const played = afterAction(game("a"), markMove(1, "5"));
  const text = backupParts({ games: [played, game("b")], sheets: [], files: [] }).join("");
  assert.deepEqual(parseBackup(text).games, [played, game("b")]);
  const damaged = [text.slice(0, -20), "null", text.replace('"size":9', '"size":8'), text.replace('"marks":"5"', '"marks":5')];
  for (const each of damaged) assert.throws(() => parseBackup(each), /no file of exported games/);
  assert.throws(() => parseBackup(text.replace('"version": 2', '"version": 3')), /newer/);
});

test("a file whose content would break a screen is refused", () => {
  const drawn = { axes: Array(81).fill([0, 0, 9, 0, 0, 9]), corners: Array(4).fill([0, 0]), glyphs: [..."123456789"] };
  const grid = { size: 9, box: [3, 3], symbols: "123456789", givens: PUZZLE, entries: ".".repeat(81), ...drawn };
  const parse = (spoil) => {
    const games = [{ ...game("a"), place: { sheet: "s", grid: 0 } }];
    const records = structuredClone({ games, sheets: [{ id: "s", picture: "p", grids: [grid] }], files: [] });
    spoil(records.games[0], records.sheets[0].grids[0], records);
    return parseBackup(backupParts(records).join(""));
  };
  assert.equal(parse(() => {}).games.length, 1);
  const spoilers = [
    (own) => (own.played = 1e20),
    (own) => (own.id = ""),
    (own) => (own.board.box = [-3, -3]),
    (own) => (own.place.grid = 1),
    (_, read) => delete read.axes,
    (_, read) => (read.givens = "7"),
    (_, read) => (read.corrected = 5),
    (own, _, { games }) => games.push(own),
  ];
  for (const spoil of spoilers) assert.throws(() => parse(spoil), /no file of exported games/, String(spoil));
});

test("importing replaces only an older state of a game, and keeps both where they differ", () => {
  const moved = (from, tab, index) => ({ ...afterAction(from, markMove(index, "5")), applied: { ...from.applied, [tab]: 1 } });
  const older = moved(game("a"), "t1", 1);
  const [here, there] = [moved(older, "t2", 2), moved(older, "t3", 3)];
  const among = (...games) => (id) => games.find((each) => each.id === id);
  assert.equal(gameToImport(older, among(here)), null);
  assert.equal(gameToImport(here, among(older)), here);
  const lookedAt = { ...older, seconds: 9, applied: { ...older.applied, t4: 3 } };
  assert.equal(gameToImport(lookedAt, among(here)), null);
  assert.deepEqual(gameToImport(here, among(lookedAt)), { ...here, applied: { t1: 1, t2: 1, t4: 3 } });
  const copy = gameToImport(there, among(here));
  assert.deepEqual([copy.id === here.id, copy.board], [false, there.board]);
  assert.equal(gameToImport(there, among(here, copy)), null);
});
