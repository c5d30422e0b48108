// The walk-through: its summary, and then a diagram at a time. A run of singles is one, until it is unfolded.

import { entriesReplacedBy, needsCandidates } from "../game/moves.js";
import { placeInWalk, viewsOfStep } from "../game/walk.js";
import { $, counted, element, onFirstTap, svgOf } from "./dom.js";
import { play } from "./games.js";
import { choose, closeDialogs, openDialog, openDialogs } from "./screens.js";
import { onChange, positionInHand, state, update } from "./state.js";
import { techniqueLink, withTechniqueLinks } from "./techniques.js";

let explanation;
let explained; // the position that it is about
let views; // as walk.js has them, or {run, number} with the number of the run's last step
let current; // the index of the view that is shown, or -1 for the summary

export function showSteps(grid) {
  [explanation, explained] = [grid, positionInHand()];
  views = grid.runs.flatMap((run) => (run.steps.length > 1 ? { run, number: run.steps.at(-1) + 1 } : unfolded(run)));
  $("stepping-title").textContent = `Steps: ${grid.difficulty}, ${grid.rating_text}`;
  show(-1);
  openDialog("stepping");
}

const unfolded = (run) => run.steps.flatMap((index) => viewsOfStep(explanation.steps[index], index + 1));
const firstViewOf = (index) => views.findIndex(({ number }) => number > index);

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

// Each of these three returns the {diagram, place, title, body, eureka} to show.

function summary() {
  const { steps, techniques, message, diagram } = explanation;
  const named = [...new Set([...Object.keys(techniques), explanation.hardest])].map((technique) => ({ title: technique, technique }));
  const counts = Object.entries(techniques).map(([name, count]) => element("li", {}, techniqueLink(name), ` × ${count}`));
  const body = [element("p", {}, ...withTechniqueLinks(explanation.summary, named)), element("ul", {}, ...counts)];
  return { diagram, place: `Summary of ${counted(steps.length, "step")}`, body: message ? [...body, element("p", {}, message)] : body };
}

function foldedRun({ run, number }) {
  const unfold = () => {
    views.splice(current, 1, ...unfolded(run));
    show(current);
    $("forward").focus();
  };
  const body = [element("p", {}, `${run.steps.length} singles, numbered in the order in which they can be found.`), element("button", { onclick: unfold }, "Show them one by one")];
  return { diagram: run.diagram, place: `Steps ${run.steps[0] + 1} to ${number} of ${explanation.steps.length}`, body };
}

function singleStep(view) {
  const { step, number, text, diagram } = view;
  const place = placeInWalk(view, explanation.steps.length) + (number - 1 === explanation.crux ? ". The crux" : "");
  return { diagram, place, title: techniqueLink(step.technique, step.title), body: [element("p", {}, text)], eureka: step.eureka };
}

function show(index) {
  const [view, isSummary] = [views[index], index === -1];
  if (!view && !isSummary) return;
  current = index;
  const { diagram, place, title = null, body, eureka } = isSummary ? summary() : view.run ? foldedRun(view) : singleStep(view);
  $("stepping").classList.toggle("summarised", isSummary);
  $("diagram").replaceChildren(svgOf(diagram));
  $("step-count").textContent = place;
  $("step-name").replaceChildren(...(title ? [title] : []));
  $("step-text").replaceChildren(...body);
  $("step-eureka").textContent = (state.settings.showsEureka && eureka) || "";
  $("step").scrollTop = 0;
  $("apply-step").hidden = isSummary;
  $("apply-step").textContent = view?.run ? "Apply these" : "Apply this step";
  $("to-crux").hidden = !isSummary || explanation.crux === null;
  $("back").disabled = isSummary;
  $("forward").disabled = index === views.length - 1;
}

// After a move in another tab, the steps might rub out an entry that is now right.
onChange(() => $("stepping").open && positionInHand() !== explained && closeDialogs());
$("back").onclick = () => show(current - 1);
$("forward").onclick = () => show(current + 1);
$("to-crux").onclick = () => {
  show(firstViewOf(explanation.crux));
  $("forward").focus();
};
// It takes the place of "Go to the crux", under a finger that may tap twice.
$("apply-step").onclick = onFirstTap(() => applySteps(explanation.steps.slice(0, views[current].number), explanation.mistakes));
addEventListener("keydown", ({ key }) => {
  const button = { ArrowLeft: "back", ArrowRight: "forward" }[key];
  if (button && $("stepping").open && openDialogs().length === 1) $(button).click();
});
