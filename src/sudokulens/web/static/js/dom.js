// Small helpers for the page. Text is only ever set as text.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

let fading;

export function complain(sentence) {
  const inDialog = document.querySelector("dialog[open] .fault");
  if (inDialog) return void (inDialog.textContent = sentence);
  $("trouble").showPopover?.();
  $("trouble").textContent = sentence;
  clearTimeout(fading);
  fading = setTimeout(calm, 9000);
}

function calm() {
  $("trouble").hidePopover?.();
  for (const fault of document.querySelectorAll(".fault, #trouble")) fault.textContent = "";
}

/** Shows `label` while the work runs, and its sentence if it fails. */
export async function attempt(label, work) {
  calm();
  $("busy").textContent = label;
  try {
    await work();
  } catch (error) {
    complain(error.message);
  } finally {
    $("busy").textContent = "";
  }
}

export function openDialog(id) {
  calm();
  if (!$(id).open) $(id).showModal();
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
}

for (const button of document.querySelectorAll("dialog .close")) button.onclick = closeDialogs;
$("trouble").onclick = calm;

/** Unlike toBlob, this doesn't wait for the page to be idle. */
export function jpegOf(canvas, quality) {
  const encoded = atob(canvas.toDataURL("image/jpeg", quality).split(",")[1]);
  return new Uint8Array(encoded.length).map((_, at) => encoded.charCodeAt(at));
}
