// A technique's name leads to its lesson, which opens over whatever named it.

import { engine } from "../engine/engine.js";
import { $, attempt, element, svgOf } from "./dom.js";
import { openDialog } from "./screens.js";

/** Returns a button that looks like a link, and opens the technique's lesson. */
export function techniqueLink(technique, label = technique) {
  return element("button", { className: "term", title: "Open its lesson", onclick: () => showLesson(technique) }, label);
}

/** Returns the text as nodes, with a link for each title in it of the `named`, which are {title, technique}. */
export function withTechniqueLinks(text, named) {
  const found = named
    .filter(({ technique }) => technique)
    .map((each) => ({ ...each, at: text.toLowerCase().indexOf(each.title.toLowerCase()) }))
    .filter(({ at }) => at >= 0);
  if (!found.length) return [text];
  // The first, and of two that start at one place the longer.
  const [{ title, technique, at }] = found.sort((one, other) => one.at - other.at || other.title.length - one.title.length);
  const [end, others] = [at + title.length, named.filter((each) => each.title !== title)];
  return [text.slice(0, at), techniqueLink(technique, text.slice(at, end)), ...withTechniqueLinks(text.slice(end), others)];
}

function showLesson(technique) {
  return attempt("Opening the lesson…", async () => {
    const { name, paragraphs, facts, example, can_practise: canPractise } = await engine.ask("technique", { name: technique });
    if ($("game").hidden) return;
    const stages = example.stages.map(({ text }) => element("li", {}, text));
    $("teaching-title").textContent = name;
    $("technique-diagram").replaceChildren(svgOf(example.diagram));
    $("technique-text").replaceChildren(
      ...paragraphs.map((paragraph) => element("p", {}, paragraph)),
      element("h3", {}, "In this example"),
      stages.length ? element("ol", {}, ...stages) : element("p", {}, example.text),
      element("p", { className: "aside" }, facts),
    );
    Object.assign($("practise-this"), { value: name, hidden: !canPractise });
    openDialog("teaching");
    $("technique-text").scrollTop = 0;
  });
}
