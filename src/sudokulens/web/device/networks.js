// Runs the networks with ONNX Runtime.
//
// Python has to call them synchronously, and the library's public API is asynchronous. So this calls
// the WebAssembly module's exports, which return at once in the plain build. They are listed in the
// package's lib/wasm/wasm-types.ts, but are no public API: hence the pinned version, and the tests.

import createRuntime from "../runtime/onnxruntime/ort-wasm-simd-threaded.mjs";
import { bytesAt, offer, reply } from "./bridge.js";

const [FLOAT32, ON_CPU, ALL_OPTIMIZATIONS, ERRORS_ONLY] = [1, 1, 99, 3];
const POINTER = 4; // its size in bytes
const SELDOM_NEEDED = ["rules.onnx", "sums.onnx"]; // An ordinary scan must not wait behind these.
const sessions = new Map();
let runtime;
let models;

/** `files` maps each model's file name to its bytes. */
export async function startNetworks(files) {
  [runtime, models] = await Promise.all([createRuntime({ numThreads: 1 }), files]);
  succeeded(runtime._OrtInit(1, ERRORS_ONLY) === 0);
}

/** Sets up one more of the usual models, and returns whether there was one. */
export function prepareNextNetwork() {
  const name = [...models.keys()].find((each) => each.endsWith(".onnx") && !SELDOM_NEEDED.includes(each) && !sessions.has(each));
  return Boolean(name && sessionOf(name));
}

/** Returns the named outputs for the float32 input that lies in Python's memory. */
export function runNetwork(name, request) {
  const { address, shape, outputs } = JSON.parse(request);
  const session = sessionOf(name);
  return reply(() =>
    withCleanup((later) => {
      const bytes = bytesAt(address, sizeOf(shape));
      const data = copiedIn(bytes, later);
      const input = succeeded(runtime._OrtCreateTensor(FLOAT32, data, bytes.length, numbers(shape), shape.length, ON_CPU));
      later(() => runtime._OrtReleaseTensor(input));
      const results = numbers(outputs.map(() => 0));
      const [inputNames, outputNames] = [["input"], outputs].map((names) => numbers(names.map(text)));
      succeeded(runtime._OrtRun(session, inputNames, numbers([input]), 1, outputNames, outputs.length, results, 0) === 0);
      const tensors = numbersAt(results, outputs.length);
      later(() => tensors.forEach((tensor) => runtime._OrtReleaseTensor(tensor)));
      return tensors.map(offeredTensor);
    }),
  );
}

function sessionOf(name) {
  if (sessions.has(name)) return sessions.get(name);
  return withCleanup((later) => {
    // An arena, but no memory plan: one is kept for each input size, and pictures come in every size.
    const options = succeeded(runtime._OrtCreateSessionOptions(ALL_OPTIMIZATIONS, true, false, 0, false, 0, 0, ERRORS_ONLY, 0, 0));
    later(() => runtime._OrtReleaseSessionOptions(options));
    const model = models.get(name);
    sessions.set(name, succeeded(runtime._OrtCreateSession(copiedIn(model, later), model.length, options)));
    return sessions.get(name);
  });
}

function offeredTensor(tensor) {
  const fields = numbers([0, 0, 0, 0]);
  succeeded(runtime._OrtGetTensorData(tensor, ...[0, 1, 2, 3].map((index) => fields + index * POINTER)) === 0);
  const [type, data, dimensions, rank] = numbersAt(fields, 4);
  const shape = numbersAt(dimensions, rank);
  runtime._OrtFree(dimensions);
  if (type !== FLOAT32) throw new Error(`A network's output has the type ${type}, and not float32.`);
  return offer(runtime.HEAPU8.subarray(data, data + sizeOf(shape)), shape, "float32");
}

/** Runs `work(later)`. Then it calls what was handed to `later`, and frees what went on the stack. */
function withCleanup(work) {
  const [stack, cleanups] = [runtime.stackSave(), []];
  try {
    return work((cleanup) => cleanups.unshift(cleanup));
  } finally {
    for (const cleanup of cleanups) cleanup();
    runtime.stackRestore(stack);
  }
}

const sizeOf = (shape) => shape.reduce((product, length) => product * length, Float32Array.BYTES_PER_ELEMENT);

function copiedIn(bytes, later) {
  const address = runtime._malloc(bytes.length || 1) >>> 0;
  if (!address) throw new RangeError("Out of memory");
  later(() => runtime._free(address));
  runtime.HEAPU8.set(bytes, address);
  return address;
}

/** Returns the address of these 32-bit numbers, put on the stack. */
function numbers(values) {
  const address = runtime.stackAlloc(values.length * POINTER);
  runtime.HEAPU32.set(values, address / POINTER);
  return address;
}

const numbersAt = (address, count) => [...runtime.HEAPU32.subarray(address / POINTER, address / POINTER + count)];

/** Returns the address of this C string, put on the stack. */
function text(name) {
  const length = runtime.lengthBytesUTF8(name) + 1;
  const address = runtime.stackAlloc(length);
  runtime.stringToUTF8(name, address, length);
  return address;
}

/** Returns the result, or throws the runtime's last error if that is 0 or false. */
function succeeded(result) {
  if (result) return result;
  const fields = numbers([0, 0]);
  runtime._OrtGetLastError(fields, fields + POINTER);
  throw new Error(runtime.UTF8ToString(numbersAt(fields, 2)[1]));
}
