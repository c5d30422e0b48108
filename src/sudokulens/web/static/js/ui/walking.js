// A full hint, a view at a time: its diagram lies on the board, and its caption is in the card.
// Choosing a cell lifts the diagram, so that the player can take the step by hand.

import { shapeOf } from "../game/cells.js";
import { captionOf, placeInWalk, viewsOfSteps } from "../game/walk.js";
import { $, onFirstTap, svgOf } from "./dom.js";
import { onChange, state, update } from "./state.js";

const DIAGRAM_CELL = 60; // a cell's side in the units of the engine's SVG
let drawn = null; // the view whose diagram is on the board

/**
 * Starts a walk through the steps. `finish` is the {label, run} of the button that ends it.
 *
 * `said` has further fields of the reply, and its `text` stands before the first caption.
 */
export function startWalk(steps, finish, said) {
  const walk = { views: viewsOfSteps(steps), stepCount: steps.length, opening: said.text, finish };
  update({ said: { ...said, walk } });
  showView(0);
}

function showView(at) {
  const { walk } = state.said ?? {};
  if (!walk?.views[at]) return;
  const { step } = walk.views[at];
  const caption = [at === 0 && walk.opening, captionOf(walk.views[at])].filter(Boolean).join("\n");
  update({ said: { ...state.said, text: caption, step, named: [step], walk: { ...walk, at } }, selected: null });
  const inSight = (state.isZoomed && $("grid").querySelector(".pointed")) || $("board");
  inSight.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function drawDiagram(view) {
  drawn = view;
  const diagram = view && svgOf(view.diagram);
  // The board has its own numbers, so the diagram's margin is cut off.
  const side = shapeOf(state.game.board).side * DIAGRAM_CELL;
  diagram?.setAttribute("viewBox", `0 0 ${side} ${side}`);
  $("hint-diagram").replaceChildren(diagram ?? "");
}

onChange(() => {
  const { walk } = state.said ?? {};
  const view = walk?.views[walk.at] ?? null;
  const hadFocus = $("walk").contains(document.activeElement) && document.activeElement;
  if (view !== drawn) drawDiagram(view);
  $("walk").hidden = !view;
  $("hint-diagram").hidden = !view || state.selected !== null;
  $("hint-eureka").textContent = (state.settings.showsEureka && view?.step.eureka) || "";
  if (view) {
    Object.assign($("walk-back"), { hidden: walk.views.length === 1, disabled: walk.at === 0 });
    Object.assign($("walk-next"), { hidden: walk.views.length === 1, disabled: walk.at === walk.views.length - 1 });
    $("walk-place").textContent = placeInWalk(view, walk.stepCount);
    $("walk-finish").textContent = walk.finish.label;
    $("walk-finish").classList.toggle("primary", $("walk-next").disabled);
  }
  if (hadFocus && (!view || hadFocus.disabled)) (view ? $("walk").querySelector(".primary:enabled") : $("hint")).focus({ preventScroll: true });
});
$("walk-back").onclick = () => showView(state.said?.walk?.at - 1);
$("walk-next").onclick = () => showView(state.said?.walk?.at + 1);
$("walk-finish").onclick = onFirstTap(() => state.said.walk.finish.run());
