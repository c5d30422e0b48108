// Practice: the list of techniques, a game at the position where one is next, and the verdict on the move.

import { engine } from "../engine/engine.js";
import { boardOf } from "../game/board.js";
import { moveOf, newPractice, practiceOf, startOf } from "../game/practice.js";
import { $, attempt, element, onFirstTap } from "./dom.js";
import { act } from "./games.js";
import { beginGame } from "./opening.js";
import { setMode } from "./playing.js";
import { openDialog, openDialogs } from "./screens.js";
import { positionInHand, state, update } from "./state.js";
import { applySteps } from "./steps.js";
import { startWalk } from "./walking.js";

const TONES = { technique: "good", other: "doubt", none: "doubt", wrong: "wrong" }; // by a move's outcome
let latestRequest = 0;

const linkTo = ({ technique }) => [{ title: technique, technique }];

/** Returns the card's note while a move is awaited or has just been made, and otherwise null. */
export function aboutThePractice(game) {
  const practice = practiceOf(game);
  if (!practice || (practice.isDone && state.selected !== null)) return null;
  const named = linkTo(practice);
  if (practice.isDone) return { text: `You have practised ${practice.technique}. Play on, or try another.`, named, actions: { Another: another } };
  return { text: practice.task, named, actions: { "Check my move": checkMove, "Show it": showStep } };
}

function practise(technique) {
  const whereabouts = () => String([location.hash, openDialogs().length]);
  const [turn, before] = [++latestRequest, whereabouts()];
  return attempt("Setting it up…", async () => {
    const { grids: [grid] } = await engine.ask("practice", { name: technique });
    if (turn !== latestRequest || whereabouts() !== before) return;
    const board = boardOf(grid);
    beginGame({ board, practice: newPractice(board, grid.technique, grid.task) });
    if (!grid.places_a_digit) setMode("pencil");
  });
}

const another = () => practise(state.game.practice.technique);
const finish = () => act({ type: "set", fields: { practice: { ...state.game.practice, isDone: true } } });

/** Calls `show` with the engine's verdict on the move, unless the player has moved on meanwhile. */
function judge(move, show) {
  const [{ game }, before] = [state, positionInHand()];
  return attempt("Thinking…", async () => {
    const verdict = await engine.ask("judge", { ...startOf(game), technique: game.practice.technique, ...move });
    if (positionInHand() === before && !$("game").hidden) show(verdict);
  });
}

const checkMove = () =>
  judge(moveOf(state.game), ({ outcome, message: text }) => {
    const isRight = outcome === "technique";
    if (isRight) finish();
    const actions = { "Show it": showStep, Another: another };
    if (isRight) actions["Play on"] = playOn;
    update({ said: { text, tone: TONES[outcome], named: linkTo(state.game.practice), actions } });
  });

function playOn() {
  setMode("play");
  update({ selected: null, said: { text: "Tap a cell to play on, or ask for help." } });
}

const showStep = () =>
  judge({ ...moveOf(state.game), diagrams: true }, ({ step }) => {
    const apply = async () => {
      const { id } = state.game;
      await applySteps([step]);
      // Its question about entries may have been declined, and then the walk is still there.
      if (state.game.id !== id || state.said?.walk) return;
      finish();
      setMode("play");
    };
    startWalk([step], { label: "Apply", run: apply }, { text: "", actions: { Another: another } });
  });

function familyOf({ name, techniques }) {
  const button = (technique) => element("button", { onclick: onFirstTap(() => practise(technique)) }, technique);
  return element("section", {}, element("h3", {}, name), element("div", { className: "chips" }, ...techniques.map(button)));
}

$("practise").onclick = () => {
  openDialog("practising");
  if ($("families").children.length) return;
  attempt("Loading…", async () => {
    const { families } = await engine.ask("techniques", {});
    $("families").replaceChildren(...families.map(familyOf));
  });
};
$("practise-this").onclick = onFirstTap(() => practise($("practise-this").value));
