// The scripts' half of bridge.py.

let python; // Pyodide's Emscripten module
let offered = [];

export const attach = (module) => (python = module);

/** Returns a view of Python's memory, which is good until Python runs again. */
export const bytesAt = (address, length) => python.HEAPU8.subarray(address, address + length);

/** Returns the JSON of what `work` returns. Python then fetches the arrays that were offered in it. */
export function reply(work) {
  offered = [];
  return JSON.stringify(work());
}

/** Returns what stands for an array in a reply. The bytes are copied, so their owner may free them. */
export const offer = (bytes, shape, type) => ({ array: offered.push(bytes.slice()) - 1, shape, type });

export function copyOut(index, address) {
  python.HEAPU8.set(offered[index], address);
  offered[index] = null;
}
