// Converts what version 0.1 stored: one game as JSON, and the last picture beside it.

import { EMPTY, withCoveredMarks } from "./board.js";
import { newGame, patchBetween } from "./game.js";

/**
 * Returns a game for each board in the saved text: the one in play with its history, the other
 * grids of its page, and the one that it had replaced. `sheetId` is null if the picture is gone.
 */
export function gamesSavedIn(text, sheetId, time) {
  const { board, history = [], mode, picture, earlier } = JSON.parse(text);
  const placeOf = (grid) => (sheetId ? { sheet: sheetId, grid: Number(grid) } : null);
  const others = Object.entries(picture?.boards ?? {}).filter(([grid]) => Number(grid) !== picture.index);
  const saved = [
    { boards: [...history, board], place: picture && placeOf(picture.index), isDraft: mode === "fix" && !picture },
    ...others.map(([grid, other]) => ({ boards: [other], place: placeOf(grid) })),
    { boards: [earlier?.board], place: null },
  ];
  return saved
    .filter(({ boards }) => boards.at(-1))
    .map(({ boards, place = null, isDraft }, age) => {
      const converted = boards.map((each) => convertedBoard(each, place?.sheet ?? null));
      // The same boards give the same id, so that two tabs that saved one game don't make two.
      const id = `first-${hashOf(JSON.stringify(boards))}`;
      const game = newGame({ id, time: time - age, board: converted.at(-1), place, isDraft });
      const undo = converted.slice(1).map((after, index) => patchBetween(after, converted[index]));
      return { ...game, undo: undo.filter(Boolean) };
    });
}

/** Returns the id of the picture that the saved game was read from, or null. */
export const pictureIdIn = (text) => JSON.parse(text).picture?.id ?? null;

/** Returns the stored picture as {sheet, files}, where each file is {id, blob}. */
export function sheetOfPicture({ id, file, original, grids, corners, page = 1, pages = 0 }) {
  const document = original ? `${id}/document` : null;
  const sheet = {
    id: document ? `${document}/${page}/${id}` : id, // Turning back to a page looks for that start.
    grids: grids.map((grid) => ({ ...grid, cause: causeOf(grid.reason) })),
    picture: `${id}/picture`,
    document,
    page,
    pages,
    corners: corners ? JSON.parse(corners) : null,
  };
  const files = [{ id: sheet.picture, blob: file }, { id: sheet.document, blob: original }];
  return { sheet, files: files.filter(({ blob }) => blob) };
}

// That version kept only the sentence.
function causeOf(reason) {
  if (reason?.includes("irregular boxes")) return "irregular_boxes";
  return reason?.includes("extra rules") ? "added_rules" : null;
}

function convertedBoard(old, sheetId) {
  // That version took an entry out of its own cell's marks.
  const marksIn = (index) =>
    old.marks[index] && [...old.symbols].filter((symbol) => (old.marks[index] + old.entries[index]).includes(symbol)).join("");
  const cells = old.givens.map((given, index) => ({
    digit: given === EMPTY ? old.entries[index] : given,
    isClue: given !== EMPTY,
    marks: marksIn(index),
    covered: "",
    doubt: old.doubts.includes(index) ? "digit" : old.corrected.includes(index) ? "corrected" : null,
    confidence: old.shaky?.includes(index) ? 0 : 1, // It listed the entries that can't be blamed.
    hasUnsureMarks: false,
    onPaper: old.pictured[index],
    confirmedOn: index in old.fixes ? sheetId : null,
  }));
  const { size, box, symbols, glyphs, warning } = old;
  const flags = { isProper: false, isPrintedSolution: false, isOwnGridCutOff: false };
  return withCoveredMarks({ size, box, symbols, glyphs, cells, warning, cause: causeOf(warning), notes: [], ...flags });
}

/** Returns the text's 64-bit FNV-1a hash. */
function hashOf(text) {
  let hash = 0xcbf29ce484222325n;
  for (let at = 0; at < text.length; at++) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(text.charCodeAt(at))) * 0x100000001b3n);
  }
  return hash.toString(36);
}
