// Keeps what the engine says of the rules in hand up to date: what is wrong with them, and the
// combinations that are left for each cage.

import { engine } from "../engine/engine.js";
import { puzzleOf } from "../game/board.js";
import { hasCages, rulesKey } from "../game/rules.js";
import { onChange, state, update } from "./state.js";

const PAUSE = 600; // in ms after a change to the rules, so that half a sum isn't called wrong
let report = null; // the engine's, with the `question` and the `rules` that it is about
let lastQuestion = null;
let timer;

/** Returns the sentence that names what is wrong with the rules, or null if none is known. */
export const faultOf = (board) => (report?.rules === rulesKey(board) ? report.fault : null);

/** Returns the cage's combinations, such as ["69", "78"], or undefined until they are known. */
export const combinationsOf = (board, cage) =>
  report?.question === questionAbout(board) ? report.combinations[cage.name] : undefined;

function questionAbout(board) {
  const { givens, entries, box, symbols, rules, uncertain } = puzzleOf(board);
  return JSON.stringify({ givens, box, symbols, rules, ...(hasCages(board) && { entries, uncertain }) });
}

async function ask(board) {
  const question = questionAbout(board);
  // The game goes on without the engine, and the next move asks again.
  const answer = await engine.ask("rules", JSON.parse(question)).catch(() => null);
  if (!answer || question !== lastQuestion) return;
  report = { ...answer, question, rules: rulesKey(board) };
  update();
}

onChange(() => {
  const { board } = state.game;
  const question = board.rules ? questionAbout(board) : null;
  if (question === lastQuestion) return;
  lastQuestion = question;
  clearTimeout(timer);
  if (!question) return;
  if (state.mode === "rules") timer = setTimeout(ask, PAUSE, board);
  else ask(board);
});
