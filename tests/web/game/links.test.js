// A link holds its puzzle, and a practice knows the player's move.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import { holdsPuzzle, linkTo } from "../../../src/sudokulens/web/static/js/game/links.js";
import { afterMove } from "../../../src/sudokulens/web/static/js/game/moves.js";
import { moveOf, newPractice, practiceOf } from "../../../src/sudokulens/web/static/js/game/practice.js";
import { PUZZLE, at, board } from "./support.js";

const RULES = { windows: true, cages: [{ sum: 10, cells: ["r1c2", "r1c3"] }] };

test("a link holds the clues and the rules, and none of the player's work", async () => {
  const link = await linkTo(board({ r1c2: "1" }, { rules: RULES }), "https://sudoku.test/app/");
  assert.match(link, /^https:\/\/sudoku.test\/app\/#open=[\w-]+$/);
  assert.ok(holdsPuzzle(new URL(link).hash) && !holdsPuzzle("#puzzles"));
  const expected = { givens: PUZZLE, box: [3, 3], symbols: "123456789", rules: RULES };
  assert.deepEqual(JSON.parse(inflateSync(Buffer.from(link.split("=")[1], "base64url"))), expected);
});

test("a practice's move is what the player changed, without the tidying", () => {
  const start = afterMove(board(), { kind: "fill" });
  const practice = newPractice(start, "X-Wing", "Use it.");
  const moves = [
    { kind: "enter", index: at("r1c2"), digit: "1", tidiesMarks: true },
    { kind: "mark", index: at("r1c3"), digit: "8", isOn: false },
  ];
  const game = { board: moves.reduce(afterMove, start), practice };
  assert.deepEqual(moveOf(game), { placements: [["r1c2", "1"]], eliminations: [["r1c3", "8"]] });
  assert.equal(practiceOf(game), practice);
  const otherClues = afterMove(start, { kind: "correct", index: at("r1c1"), digit: "2", isClue: true });
  assert.equal(practiceOf({ board: otherClues, practice }), null);
});
