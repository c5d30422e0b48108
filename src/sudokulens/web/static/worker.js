// Keeps the page at hand without a connection, and takes in what other apps share.

self.addEventListener("install", (event) => event.waitUntil(keepTheShell()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "POST" && new URL(url).pathname === "/shared") event.respondWith(takeIn(event.request));
  else if (method === "GET" && !url.includes("token=")) event.respondWith(freshOrKept(event.request));
});

async function keepTheShell() {
  const { files } = await (await fetch("/app.json")).json();
  await (await caches.open("shell")).addAll(files);
  await self.skipWaiting();
}

async function freshOrKept(request) {
  const shell = await caches.open("shell");
  const kept = await shell.match(request, { ignoreSearch: true });
  try {
    const response = await fetch(request);
    if (response.ok && kept) shell.put(new URL(request.url).pathname, response.clone());
    return response.status >= 500 && kept ? kept : response;
  } catch {
    return kept ?? Response.error();
  }
}

async function takeIn(request) {
  const form = await request.formData();
  await (await caches.open("shared")).put("/shared", new Response(form.get("file") ?? form.get("text")));
  return Response.redirect("/?shared", 303);
}
