// Small helpers for the page. Text is only ever set as text.

const COMPLAINT_TIME = 9000; // in ms
let fading;
let attempts = 0;

export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Returns the element of a diagram that the engine drew. */
export const svgOf = (markup) => new DOMParser().parseFromString(markup, "text/html").querySelector("svg");

/** Returns a click handler for a button that may appear under the finger in the middle of a double tap. */
export const onFirstTap = (handle) => (event) => {
  if (event.detail < 2) handle();
};

/** Returns "1 cell" or "3 cells". */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Returns "4:05" or "1:04:05". */
export function clockText(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(Math.floor(seconds) % 60)}`;
}

/** Shows the sentence in the open dialog, or else over the page for a while. */
export function complain(sentence) {
  const inDialog = document.querySelector("dialog[open] .fault");
  if (inDialog) {
    inDialog.textContent = sentence;
    return;
  }
  $("trouble").showPopover?.();
  $("trouble").textContent = sentence;
  clearTimeout(fading);
  fading = setTimeout(clearComplaints, COMPLAINT_TIME);
}

export function clearComplaints() {
  $("trouble").hidePopover?.();
  for (const fault of document.querySelectorAll(".fault, #trouble")) fault.textContent = "";
}

/** Shows `label` while the work runs, and its sentence if it fails. */
export async function attempt(label, work) {
  clearComplaints();
  $("busy").textContent = label;
  attempts++;
  try {
    await work();
  } catch (error) {
    complain(error.message);
  } finally {
    if (--attempts === 0) $("busy").textContent = "";
  }
}

/** Returns the canvas as the bytes of a JPEG. Unlike toBlob, it doesn't wait for an idle page. */
export function jpegOf(canvas, quality) {
  const encoded = atob(canvas.toDataURL("image/jpeg", quality).split(",")[1]);
  return new Uint8Array(encoded.length).map((_, at) => encoded.charCodeAt(at));
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

$("trouble").onclick = clearComplaints;
