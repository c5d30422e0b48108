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
    if (grid.status === "solved" || (grid.status === "multiple" && (grid.mistakes?.length || grid.conflicts?.length))) return answer(grid, board);
    const actions = state.mode === "fix" ? {} : { "Fix clues": () => toggle("fix") };
    update({ said: { text: grid.reason, tone: "wrong", actions } });
  });
}

/** Shows the server's verdict. The entries that it only suspects become doubts to settle. */
function judged(grid, board) {
  const cells = (names) => names.map((name) => cellNamed(board, name));
  const next = { ...board, doubts: [...new Set([...board.doubts, ...cells(grid.uncertain)])] };
  const isWrong = grid.mistakes.length || grid.conflicts?.length;
  const isInDoubt = next.doubts.length || grid.printed_solution || grid.status !== "solved";
  const tone = isWrong ? "wrong" : isInDoubt ? "doubt" : "good";
  const actions = aboutTheDoubts(next)?.actions;
  update({ board: next, said: { text: grid.message, tone, actions, wrong: isWrong ? cells(grid.mistakes) : null } });
}

function hinted(level, grid, board) {
  const step = grid.hint;
  if (!step) return judged(grid, board);
  const text = level < 3 ? step.text : grid.steps.map((each) => `${each.technique}: ${each.text}`).join(" ");
  const actions = level < 3 ? {} : { "Apply this step": () => change((next) => applyStep(next, step)) };
  update({ said: { text, step, level, actions }, selected: null, solution: null });
}

function solved({ solution }) {
  const text = state.photo ? "Solved, on the board and in your picture." : "Solved.";
  const actions = state.photo ? { "Download the picture": () => $("download").click() } : {};
  update({ solution, selected: null, said: { text, tone: "good", actions } });
}

$("check").onclick = () => ask("check", {}, judged);
$("hint").onclick = () => {
  const level = Math.min(3, (state.said?.level ?? 0) + 1);
  ask("hint", { level }, (grid, board) => hinted(level, grid, board));
};
$("steps").onclick = () =>
  ask("explain", { diagrams: true }, (grid) =>
    grid.steps.length ? showSteps(grid) : update({ said: { text: grid.message, tone: grid.printed_solution ? "doubt" : "good" } }),
  );
$("solve").onclick = () => (state.solution ? update({ solution: null, said: null }) : ask("solve", {}, solved));
onChange(() => {
  $("solve").setAttribute("aria-pressed", Boolean(state.solution));
  $("hint").textContent = state.said?.level < 3 ? "More" : "Hint";
});
