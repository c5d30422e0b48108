// The walk-through, a diagram at a time.

import { entriesReplacedBy, needsCandidates } from "../game/moves.js";
import { $ } from "./dom.js";
import { play } from "./games.js";
import { choose, closeDialogs, openDialog } from "./screens.js";
import { onChange, positionInHand, state, update } from "./state.js";

let explanation;
let explained; // the position that it is about
let current; // the index of the step that is shown

export function showSteps(grid) {
  [explanation, explained] = [grid, positionInHand()];
  $("stepping-title").textContent = `Steps: ${grid.difficulty}, rated ${grid.rating.toFixed(1)}`;
  showStep(0);
  openDialog("stepping");
}

/** Takes the steps on the board. They rest on the `mistakes` being gone, so it asks first. */
export async function applySteps(steps, mistakes = []) {
  const { board } = state.game;
  const rubOut = [...new Set([...mistakes, ...entriesReplacedBy(board, steps)])];
  if (rubOut.length) {
    const text = `The steps can't be taken with what you wrote in ${rubOut.join(", ")}. Undo brings it back.`;
    if ((await choose("Rub out entries?", text, { keep: "Keep them", apply: "Rub out and apply" })) !== "apply") return;
  }
  closeDialogs();
  play({ kind: "steps", rubOut, steps: steps.map(({ placements, eliminations }) => ({ placements, eliminations })) });
  const text = "Every candidate was marked first, so that the step could remove some. Undo takes that back.";
  update({ said: needsCandidates(board, steps) ? { text } : null });
}

function showStep(index) {
  const { steps, message } = explanation;
  const step = steps[index];
  if (!step) return;
  current = index;
  $("step-count").textContent = `Step ${index + 1} of ${steps.length}. ${(index === 0 && message) || ""}`;
  $("step-name").textContent = step.technique;
  $("step-text").textContent = step.text;
  $("step").scrollTop = 0;
  $("diagram").replaceChildren(new DOMParser().parseFromString(step.diagram, "text/html").querySelector("svg"));
  $("back").disabled = index === 0;
  $("forward").disabled = index === steps.length - 1;
}

// After a move in another tab, the steps might rub out an entry that is now right.
onChange(() => $("stepping").open && positionInHand() !== explained && closeDialogs());
$("back").onclick = () => showStep(current - 1);
$("forward").onclick = () => showStep(current + 1);
$("apply-step").onclick = () => applySteps(explanation.steps.slice(0, current + 1), explanation.mistakes);
addEventListener("keydown", ({ key }) => {
  const button = { ArrowLeft: "back", ArrowRight: "forward" }[key];
  if (button && $("stepping").open && !$("asking").open) $(button).click();
});
