// Hint and More, and the player's own questions about a cell.

import { EMPTY, glyphOf, isEntry } from "../game/board.js";
import { indexNamed, nameOf } from "../game/cells.js";
import { $, element } from "./dom.js";
import { select } from "./grid.js";
import { ask, blamedIn, doubt, offerToExplain, showVerdict } from "./help.js";
import { setsThePuzzle } from "./playing.js";
import { closeDialogs, openDialog } from "./screens.js";
import { onChange, positionInHand, state, update } from "./state.js";
import { applySteps } from "./steps.js";
import { startWalk } from "./walking.js";

const FULLEST = 3; // Of a hint's levels. The gentlest is 0.
const DONE = { label: "Done", run: () => update({ said: null }) };

/** Returns the level of the hint that is shown, or -1 if none is, or new marks may have led to another step. */
const levelShown = () => (state.said?.about === positionInHand() ? state.said.level : -1);

/** Returns the action that shows the first of the doubtful cells, or none if there are none. */
function offerToConfirm([name]) {
  const show = () => {
    update({ said: null });
    select(indexNamed(state.game.board, name));
  };
  return name ? { [`Show me ${name}`]: show } : {};
}

/** Returns what comes with a hint, less the board's own notes, which the player has read. */
const remarkOf = ({ message }) => state.game.board.notes.reduce((text, note) => text.replace(note, ""), message ?? "").trim();

/** Shows why there is no hint. Of the doubtful cells, it asks only about those that stand in the way. */
function showObstacle(grid) {
  if (!grid.ask.length) return showVerdict(grid);
  const actions = { ...offerToExplain(grid), ...offerToConfirm(grid.ask) };
  update({ blamed: blamedIn(grid), said: { text: grid.message, tone: "doubt", actions } });
}

/** `level` is null for the answer to a question, which More doesn't go on from. */
function showHint(grid, level) {
  const { hint, steps } = grid;
  const message = remarkOf(grid);
  doubt(grid.ask);
  if (!hint) return showObstacle(grid);
  const said = { level, about: level === null ? null : positionInHand(), actions: offerToConfirm(grid.ask) };
  update({ blamed: {} });
  if (level !== null && level < FULLEST) {
    const text = [hint.text, message].filter(Boolean).join(" ");
    return update({ said: { ...said, text, step: hint, named: steps }, selected: null });
  }
  const apply = { label: steps.length > 1 || steps[0].stages.length ? "Apply" : "Apply this step", run: () => applySteps([hint]) };
  startWalk(steps, apply, { ...said, text: message });
}

function showContradiction(grid) {
  doubt(grid.ask);
  if (!grid.steps.length) return showObstacle(grid);
  update({ blamed: { ...state.blamed, ...blamedIn(grid) } });
  startWalk(grid.steps, DONE, { text: remarkOf(grid), actions: offerToConfirm(grid.ask) });
}

function askInFull(question, show) {
  closeDialogs();
  ask("hint", { level: FULLEST, diagrams: true, ...question }, show);
}

function askAboutTheCell() {
  const { game: { board }, selected } = state;
  const name = nameOf(board, selected);
  if (isEntry(board.cells[selected])) return askInFull({ why_not: name }, showContradiction);
  const key = (symbol) => element("button", { onclick: () => askInFull({ why_not: `${name}=${symbol}` }, showContradiction) }, glyphOf(board, symbol));
  $("questioning-title").textContent = `About ${name}`;
  $("how").onclick = () => askInFull({ cell: name }, (grid) => showHint(grid, null));
  $("why-not").replaceChildren(...[...board.symbols].map(key));
  $("why-not").style.setProperty("--keys", $("pad").style.getPropertyValue("--keys"));
  openDialog("questioning");
}

onChange(() => {
  const { game, selected, mode, answer, said } = state;
  const cell = game.board.cells[selected];
  $("hint").textContent = levelShown() >= 0 && levelShown() < FULLEST ? "More" : "Hint";
  $("ask").hidden = cell?.digit !== EMPTY || Boolean(cell.doubt || answer || said?.walk || game.board.warning) || setsThePuzzle(mode);
});
$("ask").onclick = askAboutTheCell;
let lastAsked = {};
$("hint").onclick = () => {
  // A tap on More counts even while the answer to the one before is still on its way.
  const isWaiting = levelShown() >= 0 && lastAsked.beside === state.said;
  const level = Math.min(FULLEST, (isWaiting ? lastAsked.level : levelShown()) + 1);
  lastAsked = { level, beside: state.said };
  ask("hint", { level, diagrams: level === FULLEST }, (grid) => showHint(grid, level));
};
