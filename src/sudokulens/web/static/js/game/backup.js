// The file that exports and imports every game. docs/games.md describes it.

import { EMPTY, boardOf } from "./board.js";
import { indexNamed, shapeOf } from "./cells.js";
import { VERSION, patched } from "./game.js";
import { DIAGONALS, LETTERS } from "./rules.js";

const FORMAT = "sudokulens games";
const FILE_VERSION = 2; // Version 1 had no rules, so the apps that know no other must refuse this.
const LARGEST_SIZE = 16;
const NO_BACKUP = "That is no file of exported games, or it is damaged. Nothing was changed.";

/** Returns the file's text in parts. Each of `files` is {id, type, base64}. */
export function backupParts({ games, sheets, files }) {
  const list = (items) => items.flatMap((item, index) => [index ? ",\n" : "\n", JSON.stringify(item)]);
  const head = `{"format": "${FORMAT}", "version": ${FILE_VERSION},\n"games": [`;
  return [head, ...list(games), '],\n"sheets": [', ...list(sheets), '],\n"files": [', ...list(files), "]}\n"];
}

/** Whether a file that starts with this text is one of exported games. */
export const startsLikeBackup = (head) => new RegExp(`"format"\\s*:\\s*"${FORMAT}"`).test(head);

/** Returns the file's {games, sheets, files}. Throws an Error with a sentence if it is unfit. */
export function parseBackup(text) {
  let backup;
  try {
    backup = JSON.parse(text);
  } catch {
    throw new Error(NO_BACKUP);
  }
  if (backup?.format === FORMAT && backup.version > FILE_VERSION) {
    throw new Error("That file is from a newer sudokulens. Update this app, and import it again.");
  }
  const isFit =
    backup?.format === FORMAT && isListOf(backup.games, isGame) &&
    isListOf(backup.sheets, isSheet) && isListOf(backup.files, isFile) && fitTogether(backup);
  if (!isFit) throw new Error(NO_BACKUP);
  return backup;
}

/**
 * Returns the game to store for an imported one, or null if it brings nothing new.
 *
 * `gameWith(id)` gives a stored game. Where both were played on since they parted, both are kept.
 */
export function gameToImport(imported, gameWith) {
  const own = gameWith(imported.id);
  if (!own) return imported;
  const movesOf = ({ board, undo, redo }) => JSON.stringify([board, undo, redo]);
  if (movesOf(own) === movesOf(imported) || holdsAllOf(own, imported) || goesOnFrom(own, imported)) return null;
  if (holdsAllOf(imported, own)) return imported;
  if (goesOnFrom(imported, own)) {
    const counts = Object.entries(own.applied).filter(([tab, count]) => !(imported.applied[tab] > count));
    return { ...imported, applied: { ...imported.applied, ...Object.fromEntries(counts) } };
  }
  return gameToImport({ ...imported, id: `${imported.id}+` }, gameWith);
}

/** Whether Undo leads from the game to the other, which may have been looked at but not played on. */
function goesOnFrom(game, other) {
  if (other.redo.length || other.undo.length > game.undo.length) return false;
  const undone = game.undo.slice(other.undo.length).reduceRight(patched, game.board);
  return JSON.stringify(undone) === JSON.stringify(other.board);
}

const holdsAllOf = (game, other) => Object.entries(other.applied).every(([tab, count]) => game.applied[tab] >= count);

const isListOf = (list, test) => Array.isArray(list) && list.every((item) => item != null && test(item));
const isText = (value) => typeof value === "string";
const isObject = (value) => typeof value === "object" && value !== null;
const isFile = (file) => [file.id, file.type, file.base64].every(isText);
const isPlace = (place) => isText(place?.sheet) && Number.isInteger(place.grid);
const isTime = (value) => typeof value === "number" && !Number.isNaN(new Date(value).getTime());
const isTuple = (length) => (list) => isListOf(list, Number.isFinite) && list.length === length;

function isSheet({ id, grids, picture, document }) {
  const isDrawable = ({ givens, axes, corners, glyphs }) =>
    isListOf(axes, isTuple(6)) && axes.length === givens.length && isListOf(corners, isTuple(2)) && isListOf(glyphs, isText);
  return (
    [id, picture ?? "", document ?? ""].every(isText) &&
    isListOf(grids, (grid) => isGrid(grid) && (!picture || isDrawable(grid)))
  );
}

function isGrid(grid) {
  try {
    return hasShape(grid) && isBoard(boardOf(grid));
  } catch {
    return false;
  }
}

/** Whether no two games share an id, and each whose sheet is there has a grid of its size in it. */
function fitTogether({ games, sheets }) {
  const gridsOf = new Map(sheets.map(({ id, grids }) => [id, grids]));
  const fits = ({ place, board }) => !gridsOf.has(place?.sheet) || gridsOf.get(place.sheet)[place.grid]?.givens.length === board.cells.length;
  return new Set(games.map(({ id }) => id)).size === games.length && games.every(fits);
}

const hasShape = ({ size, box }) =>
  isListOf(box, (side) => Number.isInteger(side) && side > 1) && box.length === 2 &&
  size === box[0] * box[1] && size <= LARGEST_SIZE;

function isGame(game) {
  const isPatch = (patch) => isBoard(patched(game.board, patch));
  return (
    game.version === VERSION && isText(game.id) && game.id !== "" && isBoard(game.board) &&
    isListOf(game.undo, isPatch) && isListOf(game.redo, isPatch) &&
    isListOf(game.lessons, (lesson) => isListOf(lesson.fixes, isText)) && isObject(game.applied) &&
    [game.created, game.played, game.seconds].every(isTime) &&
    (game.place === null || isPlace(game.place)) && isListOf(game.formerPlaces, isPlace) &&
    (!game.practice || isPractice(game.practice))
  );
}

const isPractice = ({ technique, task, puzzle, entries, marks }) =>
  [technique, task, puzzle, entries].every(isText) && isObject(marks) && Object.values(marks).every(isText);

function isBoard(board) {
  if (!isObject(board) || !hasShape(board) || !isText(board.symbols)) return false;
  const { size, symbols, glyphs, cells } = board;
  const isCell = (cell) =>
    [...symbols, EMPTY].includes(cell.digit) && isText(cell.marks) && isText(cell.covered) &&
    Number.isFinite(cell.confidence);
  return (
    size === symbols.length && isListOf(glyphs, isText) && glyphs.length === size &&
    isListOf(board.notes, isText) && isListOf(cells, isCell) && cells.length === shapeOf(board).places.length &&
    canBeDrawn(board, board.rules ?? {}) && (!board.suggestion || isSuggestion(board, board.suggestion)) &&
    Object.values(board.clueMarks ?? {}).every(isText) &&
    isListOf(board.ruleDoubts ?? [], (doubt) => isRuleDoubt(board, doubt))
  );
}

const areCells = (board, names) =>
  isListOf(names, (name) => isText(name) && /^r\d+c\d+$/.test(name) && indexNamed(board, name) !== undefined);
const isRuleDoubt = (board, { kind, cells, fix }) =>
  isText(fix) && areCells(board, cells) && cells.length === { sum: 1, cage: 2, region: 2 }[kind];
const isSuggestion = (board, { text, label, rules }) => isText(text) && isText(label) && canBeDrawn(board, rules);

/** Whether the rules have the right form. They may be half made, or impossible. */
function canBeDrawn(board, rules) {
  if (!isObject(rules)) return false;
  const { regions, diagonals = [], cages = [] } = rules;
  const isCage = ({ sum, cells }) => (sum === null || Number.isInteger(sum)) && areCells(board, cells) && cells.length > 0;
  const areRegions = isText(regions) && regions.length === board.cells.length && [...regions].every((each) => LETTERS.includes(each));
  return (regions === undefined || areRegions) && isListOf(diagonals, (way) => DIAGONALS.includes(way)) && isListOf(cages, isCage);
}
