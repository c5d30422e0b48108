// Keeps one whole version of the app on the device, and serves the page from it.
//
// The build puts this at the top of the site as worker.js, after a line that defines VERSION and
// FILES, which maps each path to its [length, SHA-256]. A version is used only once every file has
// arrived with the right hash. Games and lessons are in the database, which this never touches.

importScripts("js/shared-to.js");

const PREFIX = `sudokulens ${registration.scope} `;
const AT_ONCE = 4; // downloads
const STALL = 30_000; // in ms without a byte, after which a download counts as cut off
// Not left to the file server, which may not know them.
const TYPES = { html: "text/html", css: "text/css", js: "text/javascript", mjs: "text/javascript", wasm: "application/wasm", svg: "image/svg+xml" };
const messages = new BroadcastChannel(`download ${registration.scope}`);

addEventListener("install", (event) => event.waitUntil(keepAll()));
addEventListener("activate", (event) => event.waitUntil(dropOtherVersions().then(() => clients.claim())));
addEventListener("message", ({ data }) => data === "take over" && skipWaiting());
addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  const path = (url.origin + url.pathname).replace(registration.scope, "") || "index.html";
  if (event.request.method === "GET" && Object.hasOwn(FILES, path)) event.respondWith(serve(path, event.request));
});

// A file is kept under its hash, so that a new version fetches only what has changed.
const keyOf = (path) => `${path}?${FILES[path][1]}`;

async function keepAll() {
  const total = Object.values(FILES).reduce((sum, [length]) => sum + length, 0);
  let [done, told] = [0, 0];
  const count = (bytes) => {
    done += bytes;
    if (done - told > total / 100) messages.postMessage({ done: (told = done), total });
  };
  try {
    const [cache, paths] = [await caches.open(PREFIX + VERSION), Object.keys(FILES)];
    const keepNext = async () => {
      for (let path; (path = paths.shift()); ) {
        const kept = await caches.match(keyOf(path));
        if (kept) count(FILES[path][0]);
        await cache.put(keyOf(path), kept ?? (await downloaded(path, count)));
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, keepNext));
  } catch (error) {
    if (["QuotaExceededError", "SecurityError"].includes(error.name)) {
      messages.postMessage({ isFull: true });
      await caches.delete(PREFIX + VERSION).catch(() => {}); // The games need the room more.
    }
    throw error;
  }
}

/** Returns the file's response. Throws if it is cut off, or is not this version's. */
async function downloaded(path, count = () => {}) {
  const stalling = new AbortController();
  let timer = setTimeout(() => stalling.abort(), STALL);
  const response = await fetch(path, { cache: "no-cache", signal: stalling.signal });
  const [reader, chunks] = [response.body.getReader(), []];
  for (let chunk; (chunk = (await reader.read()).value); ) {
    clearTimeout(timer);
    timer = setTimeout(() => stalling.abort(), STALL);
    chunks.push(chunk);
    count(chunk.length);
  }
  clearTimeout(timer);
  const bytes = await new Blob(chunks).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  const hash = [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (hash !== FILES[path][1]) throw new Error(`${path} is damaged, or belongs to another version.`);
  const type = TYPES[path.split(".").at(-1)] ?? response.headers.get("Content-Type") ?? "application/octet-stream";
  return new Response(bytes, { headers: { "Content-Type": type } });
}

async function serve(path, request) {
  const cache = await caches.open(PREFIX + VERSION);
  const kept = await cache.match(keyOf(path));
  if (kept) return kept;
  // The browser has evicted it.
  try {
    const response = await downloaded(path);
    await cache.put(keyOf(path), response.clone()).catch(() => {});
    return response;
  } catch {
    return request.mode === "navigate" ? startAfresh(request) : Response.error();
  }
}

/** With the page itself gone, only the version that the site now has can be whole. */
async function startAfresh(request) {
  const page = await fetch(request).catch(() => null);
  if (page?.ok) {
    await registration.unregister();
    return Response.redirect(request.url);
  }
  const text = "The browser has cleared this app's files. Go online and reload, to fetch them again.";
  const html = `<!DOCTYPE html><meta name="viewport" content="width=device-width"><title>sudokulens</title><p>${text}`;
  return new Response(html, { status: 503, headers: { "Content-Type": "text/html" } });
}

async function dropOtherVersions() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION);
  await Promise.all(others.map((name) => caches.delete(name)));
}
