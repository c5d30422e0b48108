import assert from "node:assert/strict";
import { test } from "node:test";

import { backupParts, parseBackup } from "../../../src/sudokulens/web/static/js/game/backup.js";
import * as boards from "../../../src/sudokulens/web/static/js/game/board.js";
import { cellBeside, indexNamed, nameOf } from "../../../src/sudokulens/web/static/js/game/cells.js";
import { afterAction, newGame } from "../../../src/sudokulens/web/static/js/game/game.js";
import { isSamePuzzle } from "../../../src/sudokulens/web/static/js/game/merging.js";
import { afterMove } from "../../../src/sudokulens/web/static/js/game/moves.js";
import { peersOf } from "../../../src/sudokulens/web/static/js/game/rules.js";
import { PUZZLE, SOLUTION, at, board, dice } from "./support.js";

const after = (start, ...moves) => moves.reduce((each, move) => afterMove(each, { tidiesMarks: true, ...move }), start);
const cage = (sum, ...names) => ({ kind: "cage", sum, cells: names.map(at) });
const paint = (name, letter) => ({ kind: "paint", index: at(name), letter });
const enter = (name, digit) => ({ kind: "enter", index: at(name), digit });
const [FILL, X] = [{ kind: "fill" }, { kind: "rules", rules: { diagonals: ["main", "anti"] } }];
const exported = (...games) => backupParts({ games, sheets: [], files: [] }).join("");

test("a cage takes its cells from others, and the last one to go leaves an ordinary Sudoku", () => {
  const caged = after(board(), cage(9, "r2c1", "r2c2"), cage(null, "r2c2", "r1c2"));
  assert.deepEqual(boards.puzzleOf(caged).rules, { cages: [{ sum: null, cells: ["r1c2", "r2c2"] }, { sum: 9, cells: ["r2c1"] }] });
  assert.equal(after(caged, { ...cage(null), freed: ["r2c1", "r1c2", "r2c2"].map(at) }).rules, null);
});

test("a half-painted region is kept, but rules nothing out and finishes no game", () => {
  const half = after(board(), paint("r1c4", "A"));
  assert.equal(half.rules.regions.slice(0, 9), "AAAABBCCC");
  assert.ok(!peersOf(half, at("r1c4")).includes(at("r3c1")));
  assert.ok(peersOf(after(half, paint("r3c3", "B")), at("r1c4")).includes(at("r3c1")));
  assert.equal(after(half, paint("r1c4", "B")).rules, null);
  assert.ok(!boards.isFinished(after(board({}, { givens: SOLUTION }), paint("r1c4", "A"))));
});

test("repeats and sums follow the rules", () => {
  assert.deepEqual(boards.clashingCells(after(board(), enter("r4c4", "7"))), []);
  assert.ok(boards.clashingCells(after(board(), X, enter("r4c4", "7"))).includes(at("r4c4")));
  const caged = after(board(), cage(10, "r1c2", "r1c3"));
  const isOff = (...moves) => boards.cagesOffTheirSum(after(caged, ...moves)).length;
  assert.deepEqual([isOff(enter("r1c2", "1")), ...["8", "9"].map((digit) => isOff(enter("r1c2", "1"), enter("r1c3", digit)))], [0, 1, 0]);
  const full = board({}, { givens: SOLUTION });
  assert.deepEqual([10, 11].map((sum) => boards.isFinished(after(full, cage(sum, "r1c2", "r1c3")))), [true, false]);
});

test("after any changes of the rules, marks are those that filling them afresh would give", () => {
  for (let seed = 0; seed < 20; seed++) {
    const roll = dice(seed);
    const moves = Array.from({ length: 12 }, () =>
      [
        { kind: "diagonal", way: ["main", "anti"][roll(2)], isOn: roll(2) === 0 },
        { kind: "rules", rules: { windows: roll(2) === 0 } },
        { kind: "paint", index: roll(81), letter: "ABCDEFGHI"[roll(9)] },
        { kind: "cage", cells: [roll(40), 40 + roll(41)] },
      ][roll(4)],
    );
    assert.deepEqual(after(board(), FILL, ...moves), after(board(), ...moves, FILL), `seed ${seed}`);
  }
});

test("a game from before rules imports whole, takes rules, and Undo takes them off again", () => {
  const { rules, suggestion, ...old } = board();
  const file = exported(newGame({ id: "a", time: 0, board: old })).replace('"version": 2', '"version": 1');
  const [game] = parseBackup(file).games;
  assert.deepEqual(game.board, old);
  const undone = afterAction(afterAction(game, { type: "move", move: X }), { type: "undo" });
  assert.equal(undone.board.rules, null);
  assert.deepEqual(afterAction(undone, { type: "redo" }).board.rules, X.rules);
});

test("half-made rules and a samurai are exported and imported, and damaged rules are refused", () => {
  const halfMade = after(board(), paint("r1c4", "A"), cage(99, "r1c1", "r9c9"));
  const games = [halfMade, boards.emptyBoard({ samurai: true })].map((each, id) => newGame({ id: `${id}`, time: 0, board: each }));
  const file = exported(...games);
  assert.deepEqual(parseBackup(file).games, games);
  for (const [good, bad] of [['"r9c9"', '"r9c10"'], ['"AAAABB', '"AAABB'], ['"sum":99', '"sum":"x"'], ['{"samurai":true}', "7"]]) {
    assert.throws(() => parseBackup(file.replace(good, bad)), /no file of exported games/, bad);
  }
});

test("killers are told apart by their cages, and a photo finds the game that was given its rules", () => {
  const killer = (sum) => after(boards.emptyBoard(), cage(sum, "r1c1", "r1c2"));
  assert.deepEqual([isSamePuzzle(killer(8), killer(8)), isSamePuzzle(killer(8), killer(9))], [true, false]);
  assert.ok(!isSamePuzzle(killer(8), boards.emptyBoard()));
  const photo = board({}, { status: "uncertain", reason: "Rules?", cause: "added_rules" });
  const game = after(photo, X);
  assert.deepEqual([photo, board()].map((fresh) => isSamePuzzle(game, fresh)), [true, false]);
  assert.ok(!isSamePuzzle(board(), game));
  assert.deepEqual(after(game, { kind: "merge", fresh: photo }), game);
});

test("taking up rules ends the doubt about them, but help waits for the doubtful digits", () => {
  for (const read of [{ status: "uncertain", reason: "Rules?", cause: "added_rules" }, { status: "multiple" }]) {
    assert.equal(after(board({}, read), X).warning, null);
    const doubted = after(board({}, { ...read, uncertain: ["r1c1"] }), X);
    assert.deepEqual([doubted.cause, boards.puzzleOf(doubted).uncertain], ["doubtful_cells", ["r1c1"]]);
    assert.equal(after(doubted, { kind: "confirmAll" }).warning, null);
  }
  assert.equal(after(board({}, { status: "uncertain", reason: "Rules?", cause: "irregular_boxes" }), X).warning, "Rules?");
});

test("a rating lapses when the rules change", () => {
  const rating = { givens: PUZZLE, difficulty: "hard" };
  assert.deepEqual([board(), after(board(), X)].map((each) => boards.difficultyOf({ board: each, rating })), ["hard", ""]);
});

test("the arrows pass over a samurai's gaps", () => {
  const samurai = boards.emptyBoard({ samurai: true });
  const beside = (name, direction) => nameOf(samurai, cellBeside(samurai, indexNamed(samurai, name), direction));
  assert.deepEqual([beside("r1c9", [0, 1]), beside("r7c11", [-1, 0])], ["r1c13", "r15c11"]);
  assert.equal(boards.countLeft(samurai, "1"), 41);
});
