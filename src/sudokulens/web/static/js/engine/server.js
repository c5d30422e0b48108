// The engine under `sudokulens serve`. engine.js describes the interface.

import { jpegOf } from "../ui/dom.js";

const LARGEST_UPLOAD = 50e6; // in bytes
const PATIENCE = 2500; // in ms, before the server is asked whether it still lives, and for its reply
const UNREACHABLE = "The server can't be reached. Your game is kept, so try again in a moment.";
const HANGING = "The server doesn't answer. Your game is kept, so try again in a moment.";
const calls = new Set();

export function start() {
  // A browser refuses this behind a certificate that it doesn't trust. The page works without it.
  navigator.serviceWorker?.register("worker.js").catch(() => {});
}

export const cancel = () => calls.forEach((call) => call.abort("Cancelled."));

/** Returns `take(response)`. Work may last long, so it is given up only if the server is silent. */
async function post(route, options, take = (response) => response.json()) {
  const call = new AbortController();
  const watchdog = setInterval(async () => {
    await fetch("healthz", { cache: "no-store", signal: AbortSignal.timeout(PATIENCE) }).catch(() => call.abort(HANGING));
  }, PATIENCE);
  const lost = () => Promise.reject(new Error(call.signal.reason ?? UNREACHABLE));
  calls.add(call);
  try {
    const response = await fetch(`api/${route}`, { method: "POST", signal: call.signal, ...options }).catch(lost);
    if (response.ok) return await take(response).catch(lost);
    const refusal = await response.json().catch(() => ({}));
    throw new Error(refusal.error ?? `The server failed (${response.status}). Your game is kept.`);
  } finally {
    clearInterval(watchdog);
    calls.delete(call);
  }
}

async function upload(route, file, fields, take) {
  if (file.size > LARGEST_UPLOAD) throw new Error("The file is larger than the limit of 50 MB.");
  const body = new FormData();
  body.append("file", file, "upload");
  for (const [name, values] of Object.entries(fields)) {
    for (const value of [values ?? []].flat()) body.append(name, value);
  }
  return post(route, { body }, take);
}

export const about = () => fetch("app.json").then((response) => response.json());

export const ask = (question, fields) =>
  post(question, { headers: { "Content-Type": "application/json" }, body: JSON.stringify(fields) });

export const picture = (file, page) =>
  upload("picture", file, { page }, async (response) =>
    response.status === 204 ? null : { blob: await response.blob(), pages: Number(response.headers.get("X-Pages")) },
  );

export const read = async (file, { corners } = {}) =>
  (await upload("read", file, { corners: corners && JSON.stringify(corners) })).grids;

export const learn = (file, { fixes, grid }) =>
  upload("learn", file, { fix: fixes, shown: JSON.stringify({ box: grid.box, axes: grid.axes }) });

export const unlearn = ({ number, time }) => ask("unlearn", { number, time });

export async function openLiveView({ onReply, onEnd }) {
  const socket = new WebSocket(new URL("api/live", location.href).href.replace("http", "ws"));
  const opened = new Promise((resolve) => (socket.onopen = resolve));
  let lastMode = null;
  socket.onmessage = ({ data }) => onReply(JSON.parse(data));
  socket.onclose = ({ reason }) => onEnd(reason || "The connection to the server was lost.");
  return {
    async send(canvas, mode) {
      const frame = jpegOf(canvas, 0.8);
      await opened;
      if (mode !== lastMode) socket.send((lastMode = mode));
      socket.send(frame);
    },
    close() {
      socket.onclose = socket.onmessage = null;
      socket.close();
    },
  };
}
