// My puzzles: every game, to resume or delete, and all of them as one file.

import { EMPTY, difficultyOf, glyphOf, isFinished, progressOf } from "../game/board.js";
import { placeOf, shapeOf } from "../game/cells.js";
import { practiceOf } from "../game/practice.js";
import { variantNames } from "../game/rules.js";
import { exportGames, importGames } from "../storage/transfer.js";
import { $, attempt, clockText, counted, download, element } from "./dom.js";
import { library, onLibraryChange, tellOtherTabs } from "./games.js";
import { CELL, outlinesOf } from "./outlines.js";
import { choose, goToGame, onScreen } from "./screens.js";
import { state } from "./state.js";

const THUMBNAIL = 216; // its side, in the canvas's pixels
const AT_A_TIME = 50; // games listed before "Show more"
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
let listed = AT_A_TIME;
let drawn = null;

export function importFile(file) {
  return attempt("Importing…", async () => {
    const { count, added } = await importGames(library, file);
    tellOtherTabs(added);
    $("my-puzzles").click();
    const known = count - added.length;
    $("imported").textContent = `Imported ${counted(added.length, "game")}.${known ? ` You had ${known} already.` : ""}`;
  });
}

function thumbnail(board) {
  const canvas = element("canvas", { width: THUMBNAIL, height: THUMBNAIL });
  const pen = canvas.getContext("2d");
  const colour = (name) => getComputedStyle(document.body).getPropertyValue(name);
  const [ink, accent, line, soft, tinted] = ["--ink", "--accent", "--line", "--soft", "--chosen"].map(colour);
  const side = THUMBNAIL / shapeOf(board).side;
  const { windows, diagonals, cages, blocks } = outlinesOf(board);
  const stroke = (path, strokeStyle, pixels) =>
    Object.assign(pen, { strokeStyle, lineWidth: (pixels * CELL) / side }).stroke(new Path2D(path));
  pen.scale(side / CELL, side / CELL);
  Object.assign(pen, { fillStyle: tinted }).fill(new Path2D(windows));
  stroke(diagonals, tinted, 6);
  stroke(blocks, board.rules?.regions ? soft : line, 3);
  stroke(cages, soft, 1);
  pen.resetTransform();
  Object.assign(pen, { font: `600 ${0.85 * side}px system-ui, sans-serif`, textAlign: "center" });
  board.cells.forEach((cell, index) => {
    if (cell.digit === EMPTY) return;
    const [row, column] = placeOf(board, index);
    pen.fillStyle = cell.isClue ? ink : accent;
    pen.fillText(glyphOf(board, cell.digit), (column + 0.5) * side, (row + 0.82) * side, side);
  });
  return canvas;
}

function titleOf(game) {
  const { size, isPrintedSolution } = game.board;
  if (isPrintedSolution) return "A printed solution";
  if (practiceOf(game)) return `Practice: ${game.practice.technique}`;
  const words = [difficultyOf(game) || (game.isDraft ? "being typed" : "unrated"), size !== 9 && `${size}x${size}`];
  words.push(variantNames(game.board).join(" "));
  return words.filter(Boolean).join(", ").replace(/^./, (letter) => letter.toUpperCase());
}

function itemOf(game) {
  const { filled, total } = progressOf(game.board);
  const progress = isFinished(game.board) ? "Finished" : `${filled} of ${total} filled`;
  const facts = element(
    "span",
    { className: "facts" },
    element("strong", {}, titleOf(game)),
    element("span", {}, state.settings.showsTimer ? `${progress}, ${clockText(game.seconds)}` : progress),
    element("progress", { max: total || 1, value: total ? filled : 1, ariaHidden: "true" }),
    element("small", {}, DATE.format(game.played)),
  );
  const resume = () => goToGame(library.game(game.id) ?? game);
  const remove = $("delete-template").content.firstElementChild.cloneNode(true);
  remove.onclick = () => askToDelete(game, progress);
  return element("li", {}, element("button", { className: "saved", onclick: resume }, thumbnail(game.board), facts), remove);
}

async function askToDelete(game, progress) {
  const text = `${titleOf(game)}: ${progress.toLowerCase()}. Its moves and its picture go for good.`;
  if ((await choose("Delete this game?", text, { delete: "Delete it", keep: "Keep it" })) !== "delete") return;
  await library.delete(game.id);
  $("puzzles-title").focus();
}

function draw() {
  if ($("puzzles").hidden) return;
  const games = library.games();
  const looks = JSON.stringify([listed, games.map(({ id, played, applied }) => [id, played, applied])]);
  if (looks === drawn) return; // Drawing again would take the focus, or a tap that is under way.
  drawn = looks;
  $("shelf").replaceChildren(...games.slice(0, listed).map(itemOf));
  $("more").hidden = games.length <= listed;
  $("no-games").hidden = games.length > 0;
  $("export").disabled = !games.length;
}

onLibraryChange(draw);
onScreen(async (screen) => {
  $("imported").textContent = "";
  if (screen !== "puzzles") return;
  [listed, drawn] = [AT_A_TIME, null];
  draw();
  await library.refreshAll();
  draw();
});
$("more").onclick = () => {
  listed += AT_A_TIME;
  draw();
};
$("export").onclick = () =>
  attempt("Exporting…", async () => {
    download(await exportGames(library), `sudokulens-games-${new Date().toISOString().slice(0, 10)}.json`);
  });
