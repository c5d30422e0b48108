// Four rings that the person drags onto a grid.

import { $ } from "./dom.js";
import { openDialog } from "./screens.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const INSET = [[0.15, 0.15], [0.85, 0.15], [0.85, 0.85], [0.15, 0.85]];
const canvas = $("outlined");
const handles = [...document.querySelectorAll(".handle")];
let picture;
let positions; // of the rings, as shares of the picture's width and height

/** Opens the dialog. `done` gets the corners, which like `start` are four [x, y] in pixels. */
export function askForCorners(bitmap, text, start, done) {
  picture = bitmap;
  positions = start?.map(([x, y]) => [x / bitmap.width, y / bitmap.height]) ?? structuredClone(INSET);
  Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
  $("stage").style.setProperty("--ratio", bitmap.width / bitmap.height);
  $("outlining-text").textContent = text;
  $("read-outline").onclick = () => done(corners());
  positions.forEach((position, corner) => move(corner, position));
  openDialog("outlining");
}

const corners = () => positions.map(([x, y]) => [Math.round(x * canvas.width), Math.round(y * canvas.height)]);

function move(corner, position) {
  const [x, y] = position.map((share) => Math.min(1, Math.max(0, share)));
  positions[corner] = [x, y];
  Object.assign(handles[corner].style, { left: `${100 * x}%`, top: `${100 * y}%` });
  const pen = canvas.getContext("2d");
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(picture, 0, 0);
  Object.assign(pen, { strokeStyle: "#2450d0", lineWidth: canvas.width / 180 });
  pen.stroke(new Path2D(`M${corners().join("L")}Z`));
}

handles.forEach((handle, corner) => {
  handle.onpointerdown = ({ pointerId }) => handle.setPointerCapture(pointerId);
  handle.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (!handle.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    move(corner, [(clientX - left) / width, (clientY - top) / height]);
  };
  handle.onkeydown = (event) => {
    const direction = ARROWS[event.key];
    if (!direction) return;
    event.preventDefault();
    const stride = event.shiftKey ? 0.05 : 0.01;
    move(corner, positions[corner].map((share, axis) => share + direction[axis] * stride));
  };
});
