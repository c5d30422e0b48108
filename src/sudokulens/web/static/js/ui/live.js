// The live view. A frame is shown when its answer comes, so that the digits never trail the page.

import { engine } from "../engine/engine.js";
import { indexNamed } from "../game/cells.js";
import { captionOf, placeInWalk, viewsOfSteps } from "../game/walk.js";
import { $, complain, element, jpegOf } from "./dom.js";
import { newSheet } from "./intake.js";
import { mainGrid, openGrid } from "./opening.js";
import { drawOverlay } from "./overlay.js";
import { openDialog } from "./screens.js";

const CAMERA = { video: { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 } } };
const LONGEST_SIDE = 960; // in pixels
const MOST_IN_FLIGHT = 2; // frames that wait for their answer
const LONGEST_WAIT = 8000; // in ms, for an answer
const FULLEST_HINT = 3;
const modeButtons = [...$("modes").children];
let mode;
let level; // of the hint. Each past the fullest is the next of its views.
let session = null;

/** One use of the camera, from the tap that asks for it until the view closes. */
class Session {
  #stream = null;
  #view = null;
  #inFlight = new Map(); // each frame's {bitmap, time, level}, by its number
  #isOver = false;
  #digits = null; // those of the grid that the hint is about
  shown = null; // {bitmap, grids} of the frame on the screen

  async start() {
    try {
      this.#stream = await navigator.mediaDevices.getUserMedia(CAMERA);
    } catch ({ name }) {
      return this.#fail(name === "NotAllowedError" ? "The browser doesn't allow the camera here." : "No camera is free.");
    }
    if (this.#isOver) return this.end(); // It was closed while the camera started.
    this.#stream.getTracks()[0].onended = () => this.#fail("The camera stopped.");
    await this.#film().catch((error) => this.#fail(error.message));
  }

  end() {
    this.#isOver = true;
    this.#view?.close();
    for (const track of this.#stream?.getTracks() ?? []) track.stop();
  }

  #fail(sentence) {
    if (this.#isOver) return;
    this.end();
    $("living").close();
    complain(`${sentence} You can still take a photo.`);
  }

  async #film() {
    this.#view = await engine.openLiveView({ onReply: (reply) => this.#draw(reply), onEnd: (cause) => this.#fail(cause) });
    if (this.#isOver) return this.end();
    const video = element("video", { srcObject: this.#stream, muted: true, playsInline: true });
    const canvas = element("canvas");
    const pen = canvas.getContext("2d", { willReadFrequently: true });
    let [number, lastTime] = [0, -1];
    await video.play();
    while (!this.#isOver) {
      const [oldest] = this.#inFlight.values();
      if (performance.now() - oldest?.time > LONGEST_WAIT) return this.#fail("The live view gets no answer.");
      if (this.#inFlight.size >= MOST_IN_FLIGHT || video.currentTime === lastTime) {
        await new Promise((resolve) => setTimeout(resolve, 4));
        continue;
      }
      lastTime = video.currentTime;
      const zoom = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
      resize(canvas, Math.floor(zoom * video.videoWidth), Math.floor(zoom * video.videoHeight));
      pen.drawImage(video, 0, 0, canvas.width, canvas.height);
      const bitmap = await createImageBitmap(canvas);
      this.#inFlight.set(number++, { bitmap, time: performance.now(), level });
      if (!this.#isOver) this.#view.send(canvas, mode === "hint" ? `hint ${Math.min(level, FULLEST_HINT)}` : mode);
    }
  }

  #draw({ frame, grids, message, error }) {
    const { bitmap, level: levelAsked } = this.#inFlight.get(frame);
    for (const [number, passed] of this.#inFlight) {
      if (number < frame) passed.bitmap.close();
      if (number <= frame) this.#inFlight.delete(number);
    }
    this.shown?.bitmap.close();
    this.shown = { bitmap, grids: grids.filter((grid) => grid.status === "solved") };
    const main = this.shown.grids[mainGrid(this.shown.grids)];
    // Once a digit is written, the next hint starts gently again.
    if (main && this.#digits !== main.givens + main.entries) [this.#digits, level] = [main.givens + main.entries, 0];
    const saysTooMuch = Boolean(main?.hint) && levelAsked > level;
    const viewOf = ({ hint, steps }) => {
      const views = hint && levelAsked >= FULLEST_HINT ? viewsOfSteps(steps) : [];
      return views[(levelAsked - FULLEST_HINT) % views.length];
    };
    resize($("view"), bitmap.width, bitmap.height);
    $("view").dataset.frame = frame;
    const pen = $("view").getContext("2d");
    pen.drawImage(bitmap, 0, 0);
    for (const grid of this.shown.grids) {
      const wrong = grid.mistakes.map((name) => indexNamed(grid, name));
      drawOverlay(pen, grid, { solution: grid.solution, wrong, step: saysTooMuch ? null : (viewOf(grid)?.step ?? grid.hint) });
    }
    const view = main && viewOf(main);
    const place = view && placeInWalk(view, main.steps.length);
    const told = view ? [place && `${place}.`, captionOf(view), main.message].filter(Boolean).join(" ") : message;
    const advice = error ?? (saysTooMuch ? "" : told) ?? "";
    if ($("advice").textContent !== advice) $("advice").textContent = advice;
    $("keep").disabled = !this.shown.grids.length;
    $("live-more").hidden = !main?.hint || place === "";
    $("live-more").textContent = view ? "Next" : "More";
  }
}

/** Setting a canvas's size gives it new memory, even if that is the size it has. */
function resize(canvas, width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

function setMode(name) {
  [mode, level] = [name, 0];
  for (const button of modeButtons) button.setAttribute("aria-pressed", button.value === name);
}

$("go-live").onclick = () => {
  if (!navigator.mediaDevices) {
    return complain('The live view needs an https address, as "sudokulens serve --lan" gives. You can still take a photo.');
  }
  if ($("living").open) return;
  setMode("check"); // The mode in which it was left might give the next puzzle away.
  $("view").width = 0;
  $("keep").disabled = $("live-more").hidden = true;
  $("advice").textContent = "Starting the camera…";
  openDialog("living");
  session?.end();
  session = new Session();
  session.start();
};
$("living").onclose = () => $("living").open || session.end();
$("keep").onclick = () => {
  const { bitmap, grids } = session.shown;
  session.end();
  $("living").close();
  const canvas = element("canvas", { width: bitmap.width, height: bitmap.height });
  canvas.getContext("2d").drawImage(bitmap, 0, 0);
  const blob = new Blob([jpegOf(canvas, 0.92)], { type: "image/jpeg" });
  openGrid(newSheet({ blob, bitmap, grids }), mainGrid(grids));
};
$("live-more").onclick = () => level++;
for (const button of modeButtons) button.onclick = () => setMode(button.value);
