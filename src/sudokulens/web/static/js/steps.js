// The walk-through, a diagram at a time.

import { cellNamed } from "./board.js";
import { $, closeDialogs, openDialog } from "./dom.js";
import { applyStep, erase } from "./moves.js";
import { change } from "./state.js";

let explanation;
let at;

export function showSteps(grid) {
  explanation = grid;
  $("stepping-title").textContent = `Steps: ${grid.difficulty}, rated ${grid.rating.toFixed(1)}`;
  go(0);
  openDialog("stepping");
}

function go(index) {
  const { steps, message } = explanation;
  if (!steps[index]) return;
  at = index;
  $("step-count").textContent = `Step ${at + 1} of ${steps.length}. ${(at ? null : message) ?? ""}`;
  $("step-name").textContent = steps[at].technique;
  $("step-text").textContent = steps[at].text;
  $("diagram").replaceChildren(new DOMParser().parseFromString(steps[at].diagram, "text/html").querySelector("svg"));
  $("back").disabled = at === 0;
  $("forward").disabled = at === steps.length - 1;
}

$("back").onclick = () => go(at - 1);
$("forward").onclick = () => go(at + 1);
addEventListener("keydown", ({ key }) => {
  if ($("stepping").open) go(at + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? NaN));
});
// A step rests on those before it, and on the wrong entries being gone.
$("apply-step").onclick = () => {
  closeDialogs();
  change((board) => {
    for (const name of explanation.mistakes) erase(board, cellNamed(board, name));
    for (const step of explanation.steps.slice(0, at + 1)) applyStep(board, step);
  });
};
