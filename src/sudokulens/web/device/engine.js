// The engine on the device: the service, in a worker. js/engine/engine.js describes the interface.

import { install } from "./installing.js";
import { decoded, pixelsOf, renderedPage } from "./pictures.js";

const LARGEST_FILE = 200e6; // in bytes, of a PDF
const LARGEST_TEXT = 20e6; // The service has a lower limit of its own, and the words for it.
const HEAD = 1024; // in bytes, which tell a file's kind
const CRASHES = {
  memory: "The device ran out of memory. Your games are kept. Close other apps, or try a smaller picture.",
  old: "This browser is too old to read or solve. Update it, or try another. Your games can still be played.",
  missing: "A part of the app couldn't be loaded. Go online, and try again. Your games are kept.",
  fault: "That failed, through a fault in sudokulens. Your games are kept.",
};
const UNREADABLE = {
  tiff: "This browser can't open a TIFF. Save it as a PDF or a JPEG.",
  clip: "This is a video. Take a screenshot of it, or use the live camera.",
  picture: "This is not a picture that this browser can open. For a HEIC photo, take a screenshot of it, or save it as a JPEG.",
};

const waiting = new Map(); // each call's {resolve, reject}, by its id
let report = () => {};
let starting = null; // resolves to the worker, once it is ready
let worker = null;
let lastId = 0;

export function start(onStatus) {
  report = onStatus;
  started().catch(() => {});
}

function started() {
  starting ??= launch().catch((error) => {
    starting = null;
    report({ text: error.message, action: { label: "Try again", run: () => start(report) } });
    throw error;
  });
  return starting;
}

async function launch() {
  const settledStatus = await install(report);
  report({ text: "Starting the reader…", isLoading: true });
  await new Promise((resolve, reject) => {
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const crash = (cause) => {
      reject(new Error(CRASHES[cause]));
      stop(CRASHES[cause]);
    };
    worker.onerror = (event) => crash(/SyntaxError/.test(event.message) ? "old" : "missing");
    worker.onmessage = ({ data: { isReady, crash: cause, id, value, error } }) => {
      if (isReady) return resolve();
      if (cause) return crash(cause);
      const { resolve: succeed, reject: fail } = waiting.get(id);
      waiting.delete(id);
      return error ? fail(new Error(error)) : succeed(value);
    };
  });
  performance.mark("engine ready");
  report(settledStatus());
  return worker;
}

/** Ends the worker, and fails the calls that wait for it. The next call starts a new one. */
function stop(sentence) {
  worker.terminate();
  starting = null;
  rejectAll(sentence);
}

function rejectAll(sentence) {
  for (const { reject } of waiting.values()) reject(new Error(sentence));
  waiting.clear();
}

function call(name, fields = {}, { sides, data } = {}) {
  const id = ++lastId;
  return new Promise((resolve, reject) => {
    waiting.set(id, { resolve, reject, isSent: false });
    const send = (ready) => {
      if (!waiting.has(id)) return; // It was cancelled while the engine started.
      waiting.get(id).isSent = true;
      ready.postMessage({ id, name, fields: { ...fields, sides }, data }, data ? [data.buffer] : []);
    };
    started().then(send, (error) => waiting.delete(id) && reject(error));
  });
}

const bytesOf = async (blob) => ({ data: new Uint8Array(await blob.arrayBuffer()) });

/** Python can't be interrupted from here, so a worker that is at work is replaced. */
export function cancel() {
  if (![...waiting.values()].some(({ isSent }) => isSent)) return rejectAll("Cancelled.");
  stop("Cancelled.");
  start(report);
}

export const about = async () => ({ learns: true, isOnDevice: true });

export const ask = (question, fields) => call(question, fields);

export async function picture(file, page) {
  if (!file.size) throw new Error("The file is empty.");
  const kind = await call("kind", {}, await bytesOf(file.slice(0, HEAD)));
  if (kind in UNREADABLE) throw new Error(UNREADABLE[kind]);
  const limit = kind === "pdf" ? LARGEST_FILE : LARGEST_TEXT;
  if (file.size > limit) throw new Error(`The file is larger than the limit of ${limit / 1e6} MB.`);
  return kind === "pdf" ? renderedPage(file, page) : null;
}

export const read = async (file, { corners } = {}) =>
  (await call("read", { corners }, (await decoded(file)) ?? (await bytesOf(file)))).grids;

export const learn = async (file, { fixes, grid: { box, axes } }) =>
  call("learn", { fixes, shown: { box, axes } }, await decoded(file));

export const unlearn = ({ number, time }) => call("unlearn", { number, time });

export async function openLiveView({ onReply, onEnd }) {
  await started();
  let [frame, isOpen] = [0, true];
  return {
    send(canvas, mode) {
      const tracking = call("track", { frame: frame++, mode }, pixelsOf(canvas));
      tracking.then((reply) => isOpen && onReply(reply), (error) => isOpen && onEnd(error.message));
    },
    close() {
      if (isOpen && starting) call("close live view").catch(() => {});
      isOpen = false;
    },
  };
}
