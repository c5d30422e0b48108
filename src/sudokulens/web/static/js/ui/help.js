// Check, Steps and Solve, and what is asked of the engine unbidden: the puzzle's difficulty,
// and the verdict on a full board. None of them speaks while the reading is in doubt.

import { engine } from "../engine/engine.js";
import { EMPTY, digitsOf, emptyCells, givensOf, isEntry, isFinished, puzzleKey, puzzleOf } from "../game/board.js";
import { indexNamed } from "../game/cells.js";
import { hasCages } from "../game/rules.js";
import { $, attempt } from "./dom.js";
import { act, library } from "./games.js";
import { OFFER_OF_THE_NEXT, aboutTheDoubts, aboutTheGame, aboutTheRules, aboutTheSuggestion, offerOf } from "./note.js";
import { leaveRules, setMode, setsThePuzzle } from "./playing.js";
import { contentOf, onChange, picturedGrid, positionInHand, state, update } from "./state.js";
import { showSteps } from "./steps.js";

const QUIET_BEFORE_RATING = 5000; // in ms
let questions = 0;

/** Returns the engine's grid for the board in hand, or null if the player has moved on meanwhile. */
async function gridFor(question, options = {}) {
  const [before, turn] = [positionInHand(), questions];
  const { grids } = await engine.ask(question, { ...puzzleOf(state.game.board), ...options });
  return positionInHand() === before && questions === turn && !$("game").hidden ? grids[0] : null;
}

/** Asks about the board in hand, and calls `show` with the engine's grid if the clues have one solution. */
export function ask(question, options, show) {
  const { board } = state.game;
  questions++;
  if (state.mode === "rules") leaveRules();
  if (board.warning) return update({ said: aboutTheDoubts(board) });
  if (!hasCages(board) && !board.clueMarks && !board.cells.some((cell) => cell.isClue)) {
    return update({ mode: "fix", fixesOneCell: false, said: { text: "Type the clues first." } });
  }
  if (state.mode === "fix") setMode("play"); // Whoever asks for help is done with the clues.
  if (aboutTheRules(board)) return update({ said: aboutTheRules(board) });
  return attempt("Thinking…", async () => {
    const grid = await gridFor(question, options);
    if (!grid) return;
    update({ answer: null });
    if (grid.status === "solved") return show(grid);
    // Without one answer there is no hint, but the entries may still clash, or be complete.
    const check = question === "check" ? grid : await gridFor("check");
    if (check && (check.complete || check.mistakes.length || check.conflicts.length)) showVerdict(check);
    else showReason(grid);
  });
}

function showReason({ reason, rules, suggestion }) {
  const actions = { ...offerOf(suggestion), "Fix clues": () => setMode("fix") };
  if (rules) actions["Mend the rules"] = () => setMode("rules");
  update({ said: { text: reason, tone: suggestion ? "doubt" : "wrong", actions } });
}

/** Returns the cells that the engine calls wrong, as `state.blamed` has them. */
export function blamedIn(grid) {
  const indices = grid.mistakes.map((name) => indexNamed(grid, name));
  return Object.fromEntries(indices.map((index) => [index, contentOf(state.game.board.cells[index])]));
}

/** Marks the named cells as doubts to settle. */
export function doubt(names) {
  if (names.length) act({ type: "doubt", indices: names.map((name) => indexNamed(state.game.board, name)) });
}

/** Shows the engine's message. The entries that it only suspects become doubts to settle. */
export function showVerdict(grid) {
  doubt(grid.uncertain);
  const { board } = state.game;
  const isWrong = grid.mistakes.length > 0 || grid.conflicts?.length > 0;
  const tone = isWrong ? "wrong" : grid.uncertain.length || grid.printed_solution ? "doubt" : "good";
  const actions = { ...offerToExplain(grid), ...offerOf(grid.suggestion), ...aboutTheDoubts(board)?.actions, ...(grid.complete && OFFER_OF_THE_NEXT) };
  update({ blamed: blamedIn(grid), said: { text: grid.message, tone, actions } });
}

/** Returns the action that asks about the first wrong entry, or none. It takes one solution to explain it. */
export function offerToExplain({ status, mistakes }) {
  const { board } = state.game;
  const name = mistakes.find((each) => isEntry(board.cells[indexNamed(board, each)]));
  if (!name || status !== "solved") return {};
  const explain = () => {
    update({ selected: indexNamed(board, name) });
    $("ask").click();
  };
  return { [`Why is ${name} wrong?`]: explain };
}

async function showAnswer({ solution }) {
  const check = await gridFor("check");
  if (!check) return;
  const { mistakes, suspects } = check;
  const sentences = [
    picturedGrid() ? "Solved, on the board and in your picture." : "Solved.",
    (mistakes.length || suspects.length) && check.message,
  ];
  const actions = { "Hide the answer": hideAnswer };
  if (picturedGrid()) actions["Download the picture"] = () => $("download").click();
  const said = { text: sentences.filter(Boolean).join(" "), tone: "good", actions };
  update({ answer: { solution, mistakes, suspects }, selected: null, said });
}

const hideAnswer = () => update({ answer: null, said: null });

async function judgeFullBoard() {
  // The board itself shows that it is finished, so the news needs no engine.
  if (isFinished(state.game.board)) update({ said: aboutTheGame(state.game) });
  const grid = await gridFor("check").catch(() => null);
  if (grid?.complete) showVerdict(grid);
  else if (grid) {
    const text = "The board is full, but it doesn't work out yet.";
    update({ said: { text, tone: "doubt", actions: { "Show me where": () => $("check").click() } } });
  }
}

async function rate({ id, board }) {
  const { givens, box, symbols, rules, clue_marks } = puzzleOf(board);
  const answer = await engine.ask("explain", { givens, box, symbols, rules, clue_marks, rating_only: true }).catch(() => null);
  if (!answer || state.game.id !== id || !library.game(id)) return; // It must not bring a deleted game back.
  const [{ difficulty, rating_text: text, suggestion }] = answer.grids;
  act({ type: "set", fields: { rating: { givens: puzzleKey(board), difficulty, text } } });
  // Clues that were typed or fixed by hand haven't been before the engine until now.
  const isNews = suggestion && !board.suggestion && puzzleKey(state.game.board) === puzzleKey(board);
  if (isNews && !state.said && !setsThePuzzle(state.mode)) update({ said: aboutTheSuggestion(suggestion) });
}

let lastSeen = {};
let awaitsRating = null; // the `puzzle` of lastSeen that a killer had when it was found unrated
let ratingTimer;

/** A phone works at a killer's rating for a while, and a hint would wait behind it. So it waits for a pause. */
function rateInAPause() {
  clearTimeout(ratingTimer);
  if (!awaitsRating || awaitsRating !== lastSeen.puzzle) return;
  ratingTimer = setTimeout(() => {
    awaitsRating = null;
    rate(state.game);
  }, QUIET_BEFORE_RATING);
}

onChange(() => {
  const { game, mode, answer } = state;
  const { board } = game;
  $("solve").setAttribute("aria-pressed", Boolean(answer));
  const isPlayable = !setsThePuzzle(mode) && !board.warning;
  const before = lastSeen;
  lastSeen = { id: game.id, digits: digitsOf(board), puzzle: isPlayable ? game.id + puzzleKey(board) : null };
  if (!isPlayable) return;
  const isNewlyFull = before.id === game.id && before.digits !== lastSeen.digits && !emptyCells(board).length;
  if (isNewlyFull) judgeFullBoard();
  // A rating without its `text` is an earlier version's, whose words had other bounds.
  const isRated = game.rating?.givens === puzzleKey(board) && "text" in game.rating;
  const isUnrated = !isRated && givensOf(board).includes(EMPTY);
  if (!isUnrated || before.puzzle === lastSeen.puzzle) return;
  if (hasCages(board)) awaitsRating = lastSeen.puzzle;
  else rate(game);
});
onChange(rateInAPause);
$("check").onclick = () => ask("check", {}, showVerdict);
$("steps").onclick = () => ask("explain", { diagrams: true }, (grid) => (grid.steps.length ? showSteps : showVerdict)(grid));
$("solve").onclick = () => (state.answer ? hideAnswer() : ask("solve", {}, showAnswer));
