import assert from "node:assert/strict";
import { test } from "node:test";

import { backupParts, parseBackup } from "../../../src/sudokulens/web/static/js/game/backup.js";
import { cagesOffTheirSum } from "../../../src/sudokulens/web/static/js/game/board.js";
import { afterAction, newGame } from "../../../src/sudokulens/web/static/js/game/game.js";
import { isSamePuzzle } from "../../../src/sudokulens/web/static/js/game/merging.js";
import { afterMove } from "../../../src/sudokulens/web/static/js/game/moves.js";
import { moveToFlip } from "../../../src/sudokulens/web/static/js/game/rule-doubts.js";
import { boxesAsRegions, hasUnevenRegions } from "../../../src/sudokulens/web/static/js/game/rules.js";
import { at, board } from "./support.js";

const doubt = (fix) => ({ kind: fix.match(/cage|region/)?.[0] ?? "sum", cells: fix.match(/r\dc\d/g), fix });
const doubting = (fields, ...fixes) =>
  board({}, { status: "uncertain", reason: "Rules?", cause: "doubtful_rules", unsure_rules: fixes.map(doubt), ...fields });
const cages = [{ sum: 3, cells: ["r1c1", "r1c2", "r1c3"] }, { sum: null, cells: ["r1c4"] }, { sum: 20, cells: ["r2c1", "r2c2", "r3c1", "r3c2"] }];
const killer = (...fixes) => doubting({ rules: { cages } }, ...fixes);
const flipped = (start) => afterMove(start, moveToFlip(start, start.ruleDoubts[0]));
const scrap = `A${[...boxesAsRegions(board()).slice(1)].map((letter) => String.fromCharCode(letter.charCodeAt(0) + 1)).join("")}`;
const draft = () => doubting({ cause: "irregular_boxes", draft_rules: { regions: scrap } }, "r1c1/r1c2=region", "r1c1/r2c1=region");

test("help waits, and no sum is held against the digits, until every doubt is confirmed or mended", () => {
  const start = killer("r1c1=3s", "r1c3/r1c4=cage");
  const mended = afterMove(start, { kind: "cage", sum: 6, cells: cages[0].cells.map(at) });
  const elsewhere = afterMove(mended, { kind: "cage", sum: 9, cells: [at("r9c9")] });
  for (const each of [start, mended, elsewhere]) assert.ok(each.warning && !cagesOffTheirSum(each).length);
  assert.deepEqual(elsewhere.ruleDoubts.map(({ fix }) => fix), ["r1c3/r1c4=cage"]);
  const settled = afterMove(elsewhere, { kind: "confirmRules", fix: "r1c3/r1c4=cage" });
  assert.deepEqual([settled.warning, cagesOffTheirSum(settled).length], [null, 1]);
});

test("the rules and the digits are each settled apart", () => {
  const both = doubting({ rules: { cages }, uncertain: ["r2c2"] }, "r1c1=3s");
  assert.equal(afterMove(both, { kind: "confirmRules" }).cause, "doubtful_cells");
  assert.equal(afterMove(both, { kind: "confirmAll" }).cause, "doubtful_rules");
});

test("an edge is flipped in one move where that is clear", () => {
  assert.deepEqual(flipped(killer("r1c3/r1c4=cage")).rules.cages[0], { sum: 3, cells: ["r1c1", "r1c2", "r1c3", "r1c4"] });
  const parted = flipped(killer("r1c1+r1c2=cage"));
  assert.deepEqual(parted.rules.cages.slice(0, 2), [{ sum: 3, cells: ["r1c1"] }, { sum: null, cells: ["r1c2", "r1c3"] }]);
  assert.equal(parted.warning, null);
  for (const fix of ["r2c1+r2c2=cage", "r1c1/r2c1=cage"]) assert.equal(moveToFlip(killer(), doubt(fix)), null);
});

test("a draft of ten regions is kept whole, exported, and mended or given up", () => {
  assert.equal(new Set(draft().rules.regions).size, 10);
  assert.equal(draft().rules.regions[0], "J");
  const game = newGame({ id: "a", time: 0, board: draft() });
  const exported = (...games) => backupParts({ games, sheets: [], files: [] }).join("");
  assert.deepEqual(parseBackup(exported(game)).games, [game]);
  assert.throws(() => parseBackup(exported(game).replace('"r2c1"', '"r0c0"')), /damaged/);
  const mended = flipped(draft());
  assert.deepEqual([hasUnevenRegions(mended), mended.ruleDoubts, mended.warning], [false, [], null]);
  const plain = afterAction(game, { type: "move", move: { kind: "rules", rules: { regions: null } } });
  assert.deepEqual([plain.board.rules, plain.board.warning], [null, null]);
  assert.deepEqual(afterAction(plain, { type: "undo" }).board, draft());
});

test("a picture whose rules are in doubt still finds its game", () => {
  assert.ok(isSamePuzzle(flipped(draft()), draft()));
});
