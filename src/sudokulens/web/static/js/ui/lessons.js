// Teaches the reader the cells that the person has fixed or confirmed, and takes that back.

import { engine } from "../engine/engine.js";
import { EMPTY, cellsWhere } from "../game/board.js";
import { nameOf } from "../game/cells.js";
import { blobOf } from "../storage/sheets.js";
import { $, attempt, counted, onFirstTap } from "./dom.js";
import { library, now } from "./games.js";
import { onChange, picturedGrid, state, update } from "./state.js";

let isBusy = false;

/** Returns what the person has said of the picture and no lesson holds yet, such as "r2c4=7e". */
function unlearntFixes({ game: { board, lessons }, sheet }) {
  const learnt = lessons.filter((lesson) => lesson.sheet === sheet.id).flatMap((lesson) => lesson.fixes);
  const fixOf = (index) => {
    const { onPaper, isClue } = board.cells[index];
    return `${nameOf(board, index)}=${onPaper}${onPaper === EMPTY ? "" : isClue ? "c" : "e"}`;
  };
  const confirmed = cellsWhere(board, (cell) => cell.confirmedOn === sheet.id && !cell.doubt);
  return confirmed.map(fixOf).filter((fix) => !learnt.includes(fix));
}

/** Runs `work`, which returns the game's new `lessons` and a note. A second tap meanwhile does nothing. */
async function changeLessons(label, work) {
  if (isBusy) return;
  isBusy = true;
  const { id } = state.game;
  await attempt(label, async () => {
    const { lessons, said } = await work(state.game);
    library.act(id, { type: "set", fields: { lessons } }, now());
    if (state.game.id !== id) return;
    update({ said });
    $("note").scrollIntoView({ block: "nearest" });
  });
  isBusy = false;
}

const learn = () =>
  changeLessons("Learning…", async (game) => {
    const [{ sheet }, grid, fixes] = [state, picturedGrid(), unlearntFixes(state)];
    const { number, time, cells } = await engine.learn(await blobOf(sheet, "picture"), { fixes, grid });
    const text = `Learnt from ${counted(cells, "cell")}. The next pictures are read with that in mind.`;
    const lessons = [...game.lessons, { number, time, sheet: sheet.id, fixes }];
    return { lessons, said: { text, tone: "good", actions: { "Take it back": unlearn } } };
  });

const unlearn = () =>
  changeLessons("Forgetting…", async ({ lessons }) => {
    if (lessons.length) await engine.unlearn(lessons.at(-1)); // Another tab may have taken it back.
    return { lessons: lessons.slice(0, -1), said: { text: "That lesson is taken back." } };
  });

onChange(() => {
  $("learn").hidden = !state.canLearn || !picturedGrid() || !unlearntFixes(state).length;
  $("unlearn").hidden = !state.canLearn || !state.game.lessons.length || !$("learn").hidden;
});
$("learn").onclick = learn;
$("unlearn").onclick = onFirstTap(unlearn);
