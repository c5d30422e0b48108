// Check, Hint, Steps and Solve. None of them speaks while the reading is in doubt.

import { send } from "./api.js";
import { cellNamed, puzzleOf } from "./board.js";
import { $, attempt } from "./dom.js";
import { applyStep } from "./moves.js";
import { aboutTheDoubts } from "./note.js";
import { toggle } from "./playing.js";
import { change, onChange, state, update } from "./state.js";
import { showSteps } from "./steps.js";

function ask(route, more, answer) {
  const { board } = state;
  if (board.warning) return update({ said: aboutTheDoubts(board) });
  if (board.givens.every((symbol) => symbol === ".")) return update({ mode: "fix", said: { text: "Type the clues first." } });
  return attempt("Thinking…", async () => {
    const [grid] = (await send(route, { ...puzzleOf(board), ...more })).grids;
    if (board !== state.board) return;
    if (grid.status === "solved" || (grid.status === "multiple" && grid.mistakes?.length)) return answer(grid, board);
    const actions = state.mode === "fix" ? {} : { "Fix clues": () => toggle("fix") };
    update({ said: { text: grid.reason, tone: "wrong", actions } });
  });
}

/** An entry that seems wrong, but was not surely read, is a doubt and not a mistake. */
function blame(grid, board, sentence) {
  const cells = grid.mistakes.map((name) => cellNamed(board, name));
  const unsure = cells.filter((cell) => board.shaky.includes(cell));
  const wrong = grid.mistakes.filter((_, index) => !unsure.includes(cells[index]));
  const next = { ...board, doubts: [...new Set([...board.doubts, ...unsure])] };
  const text = unsure.length || !sentence ? `Wrong: ${wrong.join(", ")}.` : sentence;
  const said = { text, tone: "wrong", wrong: cells.filter((cell) => !unsure.includes(cell)) };
  update({ board: next, said: wrong.length ? said : aboutTheDoubts(next) });
}

function checked(grid, board) {
  if (grid.mistakes.length) return blame(grid, board);
  const text = grid.complete ? "Complete and correct. Congratulations!" : "No mistakes so far.";
  update({ said: aboutTheDoubts(board) ?? { text, tone: "good" } });
}

function hinted(level, grid, board) {
  const step = grid.hint;
  if (grid.mistakes.length) return blame(grid, board, grid.message);
  if (!step || board.doubts.length) return update({ said: aboutTheDoubts(board) ?? { text: grid.message, tone: "good" } });
  const text = level < 3 ? step.text : grid.steps.map((each) => `${each.technique}: ${each.text}`).join(" ");
  const actions = level < 3 ? {} : { "Apply this step": () => change((next) => applyStep(next, step)) };
  update({ said: { text, step, level, actions }, selected: null, solution: null });
}

function solved({ solution }) {
  const text = state.photo ? "Solved, on the board and in your picture." : "Solved.";
  const actions = state.photo ? { "Download the picture": () => $("download").click() } : {};
  update({ solution, selected: null, said: { text, tone: "good", actions } });
}

$("check").onclick = () => ask("check", {}, checked);
$("hint").onclick = () => {
  const level = Math.min(3, (state.said?.level ?? 0) + 1);
  ask("hint", { level }, (grid, board) => hinted(level, grid, board));
};
$("steps").onclick = () =>
  ask("explain", { diagrams: true }, (grid) =>
    grid.steps.length ? showSteps(grid) : update({ said: { text: grid.message, tone: "good" } }),
  );
$("solve").onclick = () => (state.solution ? update({ solution: null, said: null }) : ask("solve", {}, solved));
onChange(() => {
  $("solve").setAttribute("aria-pressed", Boolean(state.solution));
  $("hint").textContent = state.said?.level < 3 ? "More" : "Hint";
});
