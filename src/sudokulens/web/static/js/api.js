// Calls to the server. A failure is an Error whose message is a sentence for the user.

async function post(route, options) {
  const response = await fetch(`/api/${route}`, { method: "POST", ...options }).catch(() => {
    throw new Error("The server can't be reached. Your board is kept, so try again in a moment.");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.error ?? `The server failed (${response.status}). Your board is kept.`);
}

export async function send(route, fields) {
  const options = { headers: { "Content-Type": "application/json" }, body: JSON.stringify(fields) };
  return (await post(route, options)).json();
}

export function upload(route, file, fields = {}) {
  if (file.size > 50e6) throw new Error("The file is larger than the limit of 50 MB.");
  const body = new FormData();
  body.append("file", file, "upload");
  for (const [name, values] of Object.entries(fields)) {
    for (const value of [values ?? []].flat()) body.append(name, value);
  }
  return post(route, { body });
}

export const about = fetch("/app.json").then((response) => response.json()).catch(() => ({}));
