import assert from "node:assert/strict";
import { test } from "node:test";

import * as boards from "../../../src/sudokulens/web/static/js/game/board.js";
import { afterAction, newGame } from "../../../src/sudokulens/web/static/js/game/game.js";
import { cellsInConflict, isSamePuzzle, withCorrections } from "../../../src/sudokulens/web/static/js/game/merging.js";
import { afterMove, entriesReplacedBy, roleOfCorrection } from "../../../src/sudokulens/web/static/js/game/moves.js";
import { PUZZLE, SOLUTION, at, board, dice } from "./support.js";

const after = (start, ...moves) => moves.reduce((each, move) => afterMove(each, { tidiesMarks: true, ...move }), start);
const enter = (name, digit) => ({ kind: "enter", index: at(name), digit });
const erase = (name) => ({ kind: "erase", index: at(name) });
const mark = (name, digit, isOn = true) => ({ kind: "mark", index: at(name), digit, isOn });
const FILL = { kind: "fill" };
const cell = (each, name) => each.cells[at(name)];
const allMarks = (each) => each.cells.map(({ marks }) => marks);

test("an entry takes its digit out of the marks around it, unless that is switched off", () => {
  const marked = after(board(), FILL);
  assert.equal(cell(marked, "r1c3").marks, "189");
  assert.equal(cell(after(marked, enter("r1c2", "8")), "r1c3").marks, "19");
  assert.equal(cell(after(marked, { ...enter("r1c2", "8"), tidiesMarks: false }), "r1c3").marks, "189");
});

test("erasing or replacing an entry brings back the marks that it cleared, and only those", () => {
  const marked = after(board(), FILL, mark("r3c1", "8", false));
  assert.deepEqual(allMarks(after(marked, enter("r1c2", "8"), erase("r1c2"))), allMarks(marked));
  assert.deepEqual(
    allMarks(after(marked, enter("r1c2", "8"), enter("r1c2", "1"))),
    allMarks(after(marked, enter("r1c2", "1"))),
  );
  assert.equal(cell(after(marked, enter("r1c2", "8"), enter("r1c5", "8"), erase("r1c2")), "r1c3").marks, "19");
});

test("a picture's full marks get back the digit of an entry that is erased", () => {
  const { marks } = boards.puzzleOf(after(board({ r1c2: "9" }), FILL));
  assert.equal(cell(after(board({ r1c2: "9" }, { marks }), erase("r1c2")), "r1c3").marks, "189");
});

test("whatever is entered and erased, filled marks keep the right digit", () => {
  for (let seed = 0; seed < 40; seed++) {
    const roll = dice(seed);
    const open = boards.emptyCells(board());
    let played = board();
    for (let turn = 0; turn < 30; turn++) {
      const index = open[roll(12)];
      const isEntered = boards.isEntry(played.cells[index]);
      const move = roll(6) === 0 ? FILL : isEntered ? { kind: "erase", index } : { kind: "enter", index, digit: `${1 + roll(9)}` };
      played = after(played, { ...move, fillsMarks: seed % 2 === 0 });
    }
    const entered = boards.cellsWhere(played, boards.isEntry);
    played = after(played, ...entered.map((index) => ({ kind: "erase", index })));
    const lost = open.filter((index) => played.cells[index].marks && !played.cells[index].marks.includes(SOLUTION[index]));
    assert.deepEqual(lost, [], `seed ${seed}`);
  }
});

test("a few marks never come to pass for all of a cell's candidates", () => {
  const few = after(board(), mark("r1c3", "1"));
  assert.equal(cell(after(few, { kind: "pass", fillsMarks: true }), "r1c3").marks, "189");
  assert.equal(cell(after(few, enter("r1c3", "8"), FILL, erase("r1c3")), "r1c3").marks, "189");
});

test("automatic marks leave the player's own eliminations alone", () => {
  const moves = [FILL, mark("r1c3", "1", false), enter("r9c9", "5"), erase("r9c9")];
  const played = after(board(), ...moves.map((move) => ({ ...move, fillsMarks: true })));
  assert.equal(cell(played, "r1c3").marks, "89");
});

test("a missed digit is an entry once the clues are rated, even if its picture is gone", () => {
  const doubted = board({}, { status: "uncertain", uncertain: ["r1c2"] });
  const rated = { board: doubted, rating: { givens: PUZZLE, difficulty: "hard" } };
  assert.equal(roleOfCorrection(rated, at("r1c2"), false).isClue, false);
  assert.equal(roleOfCorrection(rated, at("r1c3"), true).isClue, false);
  assert.equal(roleOfCorrection(rated, at("r1c3"), false).isClue, true);
  assert.equal(roleOfCorrection({ board: doubted, rating: null }, at("r1c3"), true).isClue, true);
});

test("a clue can't be played over", () => {
  assert.deepEqual(after(board(), enter("r1c1", "1"), erase("r1c1")), board());
});

test("an eliminating step over partial marks leaves every cell its right digit", () => {
  const steps = [{ placements: [], eliminations: [["r1c2", "5"]] }];
  const stepped = after(board(), mark("r1c3", "1"), { kind: "steps", steps });
  assert.deepEqual([cell(stepped, "r1c2").marks, cell(stepped, "r1c3").marks], ["18", "189"]);
});

test("a step keeps the player's own eliminations from full marks", () => {
  const steps = [{ placements: [], eliminations: [["r1c2", "5"]] }];
  assert.equal(cell(after(board(), FILL, mark("r1c3", "1", false), { kind: "steps", steps }), "r1c3").marks, "89");
});

test("the entries that steps would write over are known beforehand", () => {
  const steps = [{ placements: [["r1c2", "1"], ["r1c3", "9"], ["r1c4", "6"]], eliminations: [] }];
  assert.deepEqual(entriesReplacedBy(board({ r1c2: "8", r1c3: "9" }), steps), ["r1c2"]);
});

test("a warning ends with the last doubt, unless it is about the rules", () => {
  const doubted = { status: "uncertain", reason: "In doubt.", uncertain: ["r1c1", "r1c6"] };
  const confirm = { kind: "correct", index: 0, digit: "7", isClue: true, sheet: "a" };
  assert.equal(after(board({}, doubted), confirm).warning, "In doubt.");
  const settled = after(board({}, doubted), { kind: "confirmAll", sheet: "a" });
  assert.deepEqual([settled.warning, cell(settled, "r1c6").confirmedOn], [null, "a"]);
  assert.equal(after(board({}, { ...doubted, cause: "irregular_boxes" }), { kind: "confirmAll" }).warning, "In doubt.");
});

test("clashes, counts and the end of a game", () => {
  assert.deepEqual(boards.clashingCells(board({ r1c2: "7" })), [0, 1]);
  assert.deepEqual(boards.clashingCells(board({ r1c2: "7" }, { uncertain: ["r1c2"] })), []);
  assert.equal(boards.countLeft(board({ r1c2: "1" }), "1"), 6);
  const rest = [...PUZZLE].map((clue, index) => (clue === "." ? SOLUTION[index] : ".")).join("");
  const full = board({}, { entries: rest });
  assert.deepEqual([full, after(full, enter("r1c2", "8")), board()].map(boards.isFinished), [true, false, false]);
});

test("undo and redo walk through every board, and stop at either end", () => {
  const roll = dice(1);
  let game = newGame({ id: "a", time: 0, board: board() });
  const seen = [game.board];
  while (seen.length < 300) {
    const [index, digit] = [roll(81), `${1 + roll(9)}`];
    const kind = ["enter", "erase", "mark", "fill", "correct"][roll(5)];
    game = afterAction(game, { type: "move", move: { kind, index, digit, isOn: true, isClue: true, tidiesMarks: true } });
    if (game.undo.length === seen.length) seen.push(game.board);
  }
  for (const [type, expected] of [["undo", [...seen].reverse()], ["redo", seen]]) {
    for (const each of [...expected.slice(1), expected.at(-1)]) {
      game = afterAction(game, { type });
      assert.deepEqual(game.board, each);
    }
  }
});

test("a puzzle is known again despite entries and doubts, but not with another sure clue", () => {
  const misread = `1${PUZZLE.slice(1)}`;
  assert.ok(isSamePuzzle(board({ r1c2: "8" }), board({ r1c3: "9" })));
  assert.ok(isSamePuzzle(board(), board({}, { givens: misread, uncertain: ["r1c1"] })));
  assert.ok(!isSamePuzzle(board(), board({}, { givens: misread })));
  assert.ok(!isSamePuzzle(board(), board({}, { givens: SOLUTION, printed_solution: true })));
  assert.ok(!isSamePuzzle(boards.emptyBoard(), boards.emptyBoard()));
});

test("a fresh photo adds what was written since, and replaces nothing done in the app", () => {
  const first = board({ r1c2: "8", r1c3: "1", r1c4: "4", r1c5: "2" });
  const corrected = { kind: "correct", index: at("r1c4"), digit: "6", isClue: false, sheet: "a" };
  const played = after(first, erase("r1c3"), corrected, enter("r1c7", "5"), enter("r1c8", "2"));
  const fresh = board({ r1c2: "1", r1c3: "1", r1c4: "4", r1c7: "9", r1c9: "4" }, { marks: { r2c1: "28" } });
  const merged = after(played, { kind: "merge", fresh });
  assert.equal(boards.digitsOf(merged).slice(0, 9), "71.623524");
  assert.equal(cell(merged, "r2c1").marks, "28");
  assert.deepEqual(cellsInConflict(played, fresh), [at("r1c4"), at("r1c7")]);
});

test("a fresh digit that only may be a clue is added as an entry to ask about", () => {
  const fresh = board({}, { givens: `78${PUZZLE.slice(2)}`, unsure_roles: ["r1c2"] });
  const { digit, isClue, doubt } = cell(after(board(), { kind: "merge", fresh }), "r1c2");
  assert.deepEqual([digit, isClue, doubt], ["8", false, "role"]);
});

test("reading the same picture again doesn't bring back a false digit that was taken out", () => {
  const smudged = board({ r1c2: "8" });
  const corrected = after(smudged, { kind: "correct", index: at("r1c2"), digit: ".", sheet: "a" });
  assert.deepEqual(after(corrected, { kind: "merge", fresh: withCorrections(smudged, corrected) }), corrected);
});

test("a sharper photo settles the doubts of the first", () => {
  const blurred = board({}, { givens: `1${PUZZLE.slice(1)}`, status: "uncertain", reason: "In doubt.", uncertain: ["r1c1"] });
  assert.deepEqual(after(blurred, { kind: "merge", fresh: board() }), board());
});
