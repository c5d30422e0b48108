// The live view. A frame is shown when its answer comes, so that the digits never trail the page.

import { boardOf, cellNamed } from "./board.js";
import { $, closeDialogs, complain, element, jpegOf, openDialog } from "./dom.js";
import { play } from "./intake.js";
import { drawOverlay } from "./overlay.js";

const LONGEST_SIDE = 960;
const MOST_IN_FLIGHT = 2;
const INSTEAD = "You can still take a photo.";
const modes = [...$("modes").children];
let socket;
let shown = null;

async function start() {
  if (!navigator.mediaDevices) {
    return complain(`The live view needs an https address, which "sudokulens serve --lan" gives. ${INSTEAD}`);
  }
  let stream;
  try {
    const video = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 } };
    stream = await navigator.mediaDevices.getUserMedia({ video });
  } catch ({ name }) {
    const cause = name === "NotAllowedError" ? "The browser doesn't allow the camera here." : "No camera is free.";
    return complain(`${cause} ${INSTEAD}`);
  }
  const own = (socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/live`));
  const fail = (sentence) => {
    closeDialogs();
    complain(`${sentence} ${INSTEAD}`);
  };
  $("living").onclose = () => {
    own.onclose = own.onmessage = null;
    own.close();
    for (const track of stream.getTracks()) track.stop();
  };
  stream.getTracks()[0].onended = () => fail("The camera stopped.");
  own.onclose = ({ reason }) => fail(reason || "The connection to the server was lost.");
  own.onopen = () => film(own, stream);
  $("keep").disabled = true;
  $("advice").textContent = "Starting the camera…";
  openDialog("living");
}

async function film(own, stream) {
  const video = element("video", { srcObject: stream, muted: true, playsInline: true });
  const canvas = element("canvas");
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  const inFlight = new Map();
  let [sent, lastTime] = [0, -1];
  own.send(modes.find((button) => button.getAttribute("aria-pressed") === "true").value);
  own.onmessage = ({ data }) => {
    const reply = JSON.parse(data);
    draw(reply, inFlight.get(reply.frame));
    for (const number of inFlight.keys()) if (number <= reply.frame) inFlight.delete(number);
  };
  await video.play();
  while (own.readyState === WebSocket.OPEN) {
    if (inFlight.size >= MOST_IN_FLIGHT || video.currentTime === lastTime) {
      await new Promise((resolve) => setTimeout(resolve, 4));
      continue;
    }
    lastTime = video.currentTime;
    const zoom = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
    Object.assign(canvas, { width: zoom * video.videoWidth, height: zoom * video.videoHeight });
    pen.drawImage(video, 0, 0, canvas.width, canvas.height);
    const bytes = jpegOf(canvas, 0.8);
    inFlight.set(sent++, { file: new Blob([bytes]), bitmap: await createImageBitmap(canvas) });
    own.send(bytes);
  }
}

function draw({ grids, message, error }, frame) {
  shown?.frame.bitmap.close();
  shown = { frame, grids: grids.filter((grid) => grid.status === "solved") };
  const { width, height } = frame.bitmap;
  const pen = Object.assign($("view"), { width, height }).getContext("2d");
  pen.drawImage(frame.bitmap, 0, 0);
  for (const grid of shown.grids) {
    const wrong = grid.mistakes?.map((name) => cellNamed(grid, name));
    drawOverlay(pen, boardOf(grid), { solution: grid.solution, wrong, step: grid.hint });
  }
  const advice = error ?? message ?? "";
  if ($("advice").textContent !== advice) $("advice").textContent = advice;
  $("keep").disabled = !shown.grids.length;
}

for (const button of modes) {
  button.onclick = () => {
    for (const other of modes) other.setAttribute("aria-pressed", other === button);
    if (socket.readyState === WebSocket.OPEN) socket.send(button.value);
  };
}
$("keep").onclick = () => {
  const { frame, grids } = shown;
  [shown, socket.onmessage] = [null, null];
  play(grids, frame);
};
$("go-live").onclick = start;
