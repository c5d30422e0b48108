// Runs the Python service off the page's thread.
//
// It takes {id, name, fields, data}, and replies {id, value} or {id, error}, in order. It posts
// {isReady} once, or {crash} with "memory", "old", "missing" or "fault" when it can't go on.

import { loadPyodide } from "../runtime/pyodide/pyodide.mjs";
import { attach, copyOut } from "./bridge.js";
import { prepareNextNetwork, runNetwork, startNetworks } from "./networks.js";
import { callOpenCv, startOpenCv } from "./opencv.js";
import { fetchBytes, fetchPack } from "./packs.js";
import { HOME, StoredProfile } from "./profile.js";

const PACKAGES = "/packages";
const MODELS = `${PACKAGES}/sudokulens/vision/models`;
const OUT_OF_MEMORY = /MemoryError|out of memory|\bOOM\b|allocat|enlarge memory|Insufficient memory|bad_alloc/i;
const urlOf = (path) => new URL(`../runtime/${path}`, import.meta.url).href;
let answer; // entry.py's function
let profile;
let lastRgb; // used again, since a live view would leave one behind for each frame

async function fetchModels() {
  const names = JSON.parse(new TextDecoder().decode(await fetchBytes(urlOf("models/index.json"))));
  return new Map(await Promise.all(names.map(async (name) => [name, await fetchBytes(urlOf(`models/${name}`))])));
}

async function start() {
  const models = fetchModels();
  // The packs are compiled without docstrings, so Python has to run that way too.
  const env = { PYTHONPATH: PACKAGES, PYTHONOPTIMIZE: "2", SUDOKULENS_HOME: HOME };
  const [pyodide, libraries, own] = await Promise.all([
    loadPyodide({ indexURL: urlOf("pyodide/"), env }),
    fetchPack(urlOf("libraries.pack")),
    fetchPack(urlOf("sudokulens.pack")),
    startOpenCv(),
    startNetworks(models),
  ]);
  for (const [folder, files] of [[PACKAGES, libraries], [PACKAGES, own], [MODELS, await models]]) {
    for (const [name, bytes] of files) {
      const path = `${folder}/${name}`;
      pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      pyodide.FS.writeFile(path, bytes, { canOwn: true });
    }
  }
  attach(pyodide._module);
  pyodide.registerJsModule("sudokulens_scripts", { callOpenCv, runNetwork, copyOut });
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  answer = pyodide.pyimport("sudokulens.web.device.entry").answer;
  profile = new StoredProfile(pyodide.FS, () => callPython("take up lessons", {}));
  postMessage({ isReady: true });
  prepareNetworksWhileIdle();
}

function prepareNetworksWhileIdle() {
  setTimeout(() => prepareNextNetwork() && prepareNetworksWhileIdle());
}

function callPython(name, fields, data) {
  const content = fields.sides ? withoutAlphaIfOpaque(data) : data;
  return JSON.parse(answer(name, JSON.stringify(fields), content));
}

/** Returns RGB bytes for opaque RGBA ones. NumPy has no vector instructions here, and takes longer. */
function withoutAlphaIfOpaque(rgba) {
  const length = (rgba.length / 4) * 3;
  const rgb = lastRgb?.length === length ? lastRgb : (lastRgb = new Uint8Array(length));
  for (let from = 0, to = 0; from < rgba.length; from += 4) {
    if (rgba[from + 3] !== 255) return rgba;
    rgb[to++] = rgba[from];
    rgb[to++] = rgba[from + 1];
    rgb[to++] = rgba[from + 2];
  }
  return rgb;
}

async function handle({ name, fields, data }) {
  if (name === "learn" || name === "unlearn") return profile.change(() => callPython(name, fields, data));
  if (name === "read" || fields.frame === 0) await profile.loadIfChanged();
  return callPython(name, fields, data);
}

/** After any of these, Python or a library may be left half way, so the page starts a new worker. */
function crash(error, otherwise) {
  console.error(error);
  const isTooOld = error instanceof WebAssembly.CompileError || error instanceof ReferenceError;
  const cause = OUT_OF_MEMORY.test(`${error}`) ? "memory" : isTooOld && !answer ? "old" : otherwise;
  postMessage({ crash: cause });
  return new Promise(() => {});
}

// Where its WebAssembly is missing or can't be compiled, Pyodide only logs that, and waits for ever.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = (...given) => instantiateStreaming(...given).catch((error) => crash(error, "missing"));

let queue = start().catch((error) => crash(error, "missing"));
onmessage = ({ data: call }) => {
  queue = queue.then(async () => postMessage({ id: call.id, ...(await handle(call)) })).catch((error) => crash(error, "fault"));
};
// So it does for its other files, whose failure shows only in this way.
onunhandledrejection = ({ reason }) => answer || crash(reason, "missing");
