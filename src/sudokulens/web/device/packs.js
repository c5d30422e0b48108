// Reads the files that scripts/app packs Python's packages into.
//
// A pack is gzipped. It has one line of JSON, a list of [path, length], and then those files' bytes.

export async function fetchBytes(url, { isGzipped = false } = {}) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave ${response.status}.`);
  const body = isGzipped ? response.body.pipeThrough(new DecompressionStream("gzip")) : response.body;
  return new Uint8Array(await new Response(body).arrayBuffer());
}

/** Returns a Map from each file's path to its bytes. */
export async function fetchPack(url) {
  const bytes = await fetchBytes(url, { isGzipped: true });
  let start = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)));
  return new Map(index.map(([path, length]) => [path, bytes.subarray(start, (start += length))]));
}
