// For a service worker: takes in what another app shares, and leads to the page, which opens it.

addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "POST" && url === new URL("shared", registration.scope).href) event.respondWith(takeIn(event.request));
});

async function takeIn(request) {
  const form = await request.formData();
  await (await caches.open("shared")).put("shared", new Response(form.get("file") ?? form.get("text")));
  return Response.redirect(`${registration.scope}?shared`, 303);
}
