// Cuts the tutor's steps into views: what is shown at one tap of Next.
// A view is {step, number, text, diagram, part, parts}. Numbers and parts count from 1.

/** Returns a view for a short step, and one for each stage of a long one. */
export function viewsOfStep(step, number) {
  const stages = step.stages?.length ? step.stages : [step];
  return stages.map(({ text, diagram }, at) => ({ step, number, text, diagram: diagram ?? step.diagram, part: at + 1, parts: stages.length }));
}

export const viewsOfSteps = (steps) => steps.flatMap((step, at) => viewsOfStep(step, at + 1));

export const captionOf = ({ step, text }) => (step.title ? `${step.title}: ${text}` : text);

/** Returns such as "Step 2 of 3", "Part 4 of 7" or "Step 2 of 3, part 4 of 7"; or "" if there is only this view. */
export function placeInWalk({ number, part, parts }, stepCount) {
  if (stepCount === 1) return parts > 1 ? `Part ${part} of ${parts}` : "";
  return `Step ${number} of ${stepCount}${parts > 1 ? `, part ${part} of ${parts}` : ""}`;
}
