// Decodes pictures and PDFs, which on a computer Pillow and PDFium do.

const PIXELS_PER_POINT = 200 / 72; // as vision/sources/pdf.py renders a page
const [FEWEST_PIXELS, LONGEST_SIDE] = [2e6, 2400];
const runtimeUrl = (path) => new URL(`../runtime/pdfjs/${path}`, import.meta.url).href;

/** Returns a picture as the worker takes it: {sides: [height, width], data} with RGBA bytes. */
export function pixelsOf(canvas) {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return { sides: [canvas.height, canvas.width], data: new Uint8Array(data.buffer) };
}

/** Returns the pixels of a picture's file, or null if the browser can't decode it. */
export async function decoded(file) {
  // Pillow leaves a colour profile unapplied too, and the networks were trained so.
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => null);
  if (!bitmap) return null;
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext("2d", { willReadFrequently: true }).drawImage(bitmap, 0, 0);
  bitmap.close();
  const pixels = pixelsOf(canvas);
  canvas.width = 0; // Frees its memory now, which on a phone is better than at the next collection.
  return pixels;
}

/** Returns {blob, pages}: a JPEG of the PDF's page, and how many it has. */
export async function renderedPage(file, number) {
  const pdfjs = await import(runtimeUrl("pdf.min.mjs")).catch(() => {
    throw new Error("The part of the app that reads PDFs is missing. Go online, and reload the page.");
  });
  pdfjs.GlobalWorkerOptions.workerSrc = runtimeUrl("pdf.worker.min.mjs");
  const folders = { standardFontDataUrl: runtimeUrl("standard_fonts/"), wasmUrl: runtimeUrl("wasm/") };
  const loading = pdfjs.getDocument({ data: await file.arrayBuffer(), ...folders });
  try {
    const pdf = await loading.promise;
    const page = await pdf.getPage(number);
    const viewport = page.getViewport({ scale: scaleFor(page.getViewport({ scale: 1 })) });
    const canvas = Object.assign(document.createElement("canvas"), { width: viewport.width, height: viewport.height });
    // A puzzle may be played in form fields, and the default mode leaves those out.
    await page.render({ canvas, viewport, annotationMode: pdfjs.AnnotationMode.ENABLE }).promise;
    const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.95));
    return { blob, pages: pdf.numPages };
  } catch (error) {
    const isEncrypted = error.name === "PasswordException";
    throw new Error(isEncrypted ? "The PDF is encrypted: save a copy without a password." : "The PDF is damaged or cut short.");
  } finally {
    loading.destroy();
  }
}

function scaleFor({ width, height }) {
  const wanted = Math.max(PIXELS_PER_POINT, Math.sqrt(FEWEST_PIXELS / (width * height)));
  return Math.min(wanted, LONGEST_SIDE / Math.max(width, height));
}
