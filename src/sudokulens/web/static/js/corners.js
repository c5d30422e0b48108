// Four rings that the person drags onto a grid.

import { $, openDialog } from "./dom.js";

const canvas = $("outlined");
const handles = [...document.querySelectorAll(".handle")];
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const INSET = [[0.15, 0.15], [0.85, 0.15], [0.85, 0.85], [0.15, 0.85]];
let picture;
let shares; // of the picture's width and height

export function askForCorners(bitmap, text, start, done) {
  picture = bitmap;
  shares = start?.map(([x, y]) => [x / bitmap.width, y / bitmap.height]) ?? structuredClone(INSET);
  Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
  $("outlining-text").textContent = text;
  $("read-outline").onclick = () => done(points());
  shares.forEach((share, corner) => move(corner, share));
  openDialog("outlining");
}

const points = () => shares.map(([x, y]) => [Math.round(x * canvas.width), Math.round(y * canvas.height)]);

function move(corner, share) {
  const [x, y] = (shares[corner] = share.map((each) => Math.min(1, Math.max(0, each))));
  Object.assign(handles[corner].style, { left: `${100 * x}%`, top: `${100 * y}%` });
  const pen = canvas.getContext("2d");
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(picture, 0, 0);
  Object.assign(pen, { strokeStyle: "#2450d0", lineWidth: canvas.width / 180 });
  pen.stroke(new Path2D(`M${points().join("L")}Z`));
}

handles.forEach((handle, corner) => {
  handle.onpointerdown = ({ pointerId }) => handle.setPointerCapture(pointerId);
  handle.onpointermove = ({ pointerId, clientX, clientY }) => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    if (handle.hasPointerCapture(pointerId)) move(corner, [(clientX - left) / width, (clientY - top) / height]);
  };
  handle.onkeydown = (event) => {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    move(corner, shares[corner].map((share, axis) => share + step[axis] * (event.shiftKey ? 0.05 : 0.01)));
  };
});
