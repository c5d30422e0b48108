import assert from "node:assert/strict";
import { test } from "node:test";

import { backupParts, parseBackup } from "../../../src/sudokulens/web/static/js/game/backup.js";
import { gamesSavedIn, sheetOfPicture } from "../../../src/sudokulens/web/static/js/game/first-release.js";
import { afterMove } from "../../../src/sudokulens/web/static/js/game/moves.js";
import { PUZZLE, at, board } from "./support.js";

const blank = () => Array(81).fill(".");

/** Returns a board as version 0.1 stored it. */
function oldBoard(fields) {
  const shape = { size: 9, box: [3, 3], symbols: "123456789", glyphs: [..."123456789"] };
  const cells = { givens: [...PUZZLE], entries: blank(), pictured: [...PUZZLE], marks: Array(81).fill("") };
  return { ...shape, ...cells, fixes: {}, warning: null, doubts: [], corrected: [], shaky: [], ...fields };
}

/** Returns the only game of what was saved, after an export and an import. */
function takenOver(saved) {
  const games = gamesSavedIn(JSON.stringify({ history: [], mode: "play", picture: null, earlier: null, ...saved }), null, 5000);
  assert.equal(games.length, 1);
  return parseBackup(backupParts({ games, sheets: [], files: [] }).join("")).games[0];
}

test("a board that was being typed is still a draft", () => {
  const game = takenOver({ board: oldBoard(), history: [oldBoard({ givens: blank() })], mode: "fix" });
  assert.deepEqual([game.isDraft, game.undo.length], [true, 1]);
});

test("an uncertain reading whose picture is gone keeps its doubts", () => {
  const doubted = oldBoard({ warning: "It may have extra rules.", doubts: [3] });
  const game = takenOver({ board: doubted, picture: { id: "0.5", index: 0, boards: null } });
  assert.deepEqual([game.place, game.board.cause, game.board.cells[3].doubt], [null, "added_rules", "digit"]);
});

test("erasing an old entry brings back the marks that it had cleared", () => {
  const marks = afterMove(board(), { kind: "fill" }).cells.map((cell) => cell.marks);
  const cleared = marks.map((each, index) => (index < 9 ? each.replace("1", "") : each));
  const game = takenOver({ board: oldBoard({ entries: blank().with(at("r1c2"), "1"), marks: cleared }) });
  const { cells } = afterMove(game.board, { kind: "erase", index: at("r1c2") });
  assert.deepEqual([cells[at("r1c2")].marks, cells[at("r1c3")].marks], ["158", "189"]);
});

test("a PDF's page is named so that turning back to it finds its game", () => {
  const { sheet, files } = sheetOfPicture({ id: "0.5", file: "jpeg", original: "pdf", grids: [], page: 2, pages: 3 });
  assert.ok(sheet.id.startsWith(`${sheet.document}/2/`));
  assert.deepEqual(files, [{ id: sheet.picture, blob: "jpeg" }, { id: sheet.document, blob: "pdf" }]);
});
