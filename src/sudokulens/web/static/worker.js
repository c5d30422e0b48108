// Under `serve`: keeps the page at hand without a connection.

importScripts("js/shared-to.js");

const PATIENCE = 3000; // in ms, before a kept file stands in for a server that hangs
const SILENCE_REMEMBERED = 10_000; // in ms, so that the page's other files don't each wait as long
let silentUntil = 0;

self.addEventListener("install", (event) => event.waitUntil(keepTheShell()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && !url.includes("token=")) event.respondWith(freshOrKept(event.request));
});

async function keepTheShell() {
  const { files } = await (await fetch("app.json")).json();
  await (await caches.open("shell")).addAll(files);
  await self.skipWaiting();
}

async function freshOrKept(request) {
  const shell = await caches.open("shell");
  const kept = await shell.match(request, { ignoreSearch: true });
  if (!kept) return fetch(request);
  if (Date.now() < silentUntil) return kept;
  const timeout = new Promise((resolve) => setTimeout(resolve, PATIENCE, "silent"));
  const response = await Promise.race([fetch(request).catch(() => null), timeout]);
  if (response === "silent") silentUntil = Date.now() + SILENCE_REMEMBERED;
  if (response?.ok) shell.put(new URL(request.url).pathname, response.clone());
  return response?.status < 500 ? response : kept;
}
