// Calls OpenCV.js for opencv.py, and frees the matrices that each call needs.

import createOpenCv from "../runtime/opencv/opencv.js";
import { bytesAt, offer, reply } from "./bridge.js";

// NumPy's letter for each of OpenCV's depths, in their order, and its size in bytes.
const [TYPES, SIZES] = ["BbHhifd", [1, 1, 2, 2, 4, 4, 8]];
let cv;

export async function startOpenCv() {
  const response = fetch(new URL("../runtime/opencv/opencv.wasm", import.meta.url));
  const module = await WebAssembly.compileStreaming(response);
  const instantiateWasm = (imports, done) => WebAssembly.instantiate(module, imports).then(done);
  cv = await createOpenCv({ instantiateWasm });
  cv.goodFeaturesToTrack = goodFeaturesToTrack;
}

/** This build has the function only as a class. Returns a list of [x, y]. */
function goodFeaturesToTrack(image, most, quality, distance) {
  const [detector, found] = [new cv.GFTTDetector(), new cv.KeyPointVector()];
  try {
    detector.setMaxFeatures(most);
    detector.setQualityLevel(quality);
    detector.setMinDistance(distance);
    detector.detect(image, found);
    return Array.from({ length: found.size() }, (_, at) => found.get(at).pt).map(({ x, y }) => [x, y]);
  } finally {
    detector.delete();
    found.delete();
  }
}

/** Returns the function's value, followed by each argument that it wrote to. */
export function callOpenCv(name, request) {
  const [owned, written] = [[], []];
  const own = (object) => (owned.push(object), object);

  function matrixOf({ address, shape: [rows, columns = 1, channels = 1], type }) {
    const depth = TYPES.indexOf(type === "l" ? "i" : type); // A long has 32 bits here.
    if (depth < 0) throw new TypeError(`OpenCV takes no arrays of the type ${type}.`);
    const matrix = own(new cv.Mat(rows, columns, depth + cv.CV_8UC2 * (channels - 1)));
    matrix.data.set(bytesAt(address, rows * columns * channels * SIZES[depth]));
    return matrix;
  }

  function argumentOf(given) {
    if (given?.shape) return matrixOf(given);
    if (given?.matrices) {
      const vector = own(new cv.MatVector());
      for (const each of given.matrices) vector.push_back(matrixOf(each));
      return vector;
    }
    if (!given?.changed && !given?.result) return given;
    written.push(given.changed ? matrixOf(given.changed) : own(new cv[given.result]()));
    return written.at(-1);
  }

  function resultOf(value) {
    if (value instanceof cv.MatVector) return Array.from({ length: value.size() }, (_, at) => resultOf(own(value.get(at))));
    if (!(value instanceof cv.Mat)) return value ?? null;
    const shape = [value.rows, value.cols, ...(value.channels() > 1 ? [value.channels()] : [])];
    return value.empty() ? null : offer(value.data, shape, TYPES[value.depth()]);
  }

  try {
    return reply(() => {
      const value = cv[name](...JSON.parse(request).map(argumentOf));
      return [value instanceof cv.Mat ? own(value) : value, ...written].map(resultOf);
    });
  } catch (error) {
    // A C++ exception arrives as its address.
    throw typeof error === "number" ? new Error(cv.exceptionFromPtr(error).msg) : error;
  } finally {
    for (const object of owned) object.delete();
  }
}
