// The page's half of service-worker.js: the first download, and the offer of a new version.

const CUT_OFF = "The download was cut off. What has arrived is kept, and so are your games.";
const NO_OFFLINE = "The app couldn't be stored on this device, so it needs the network each time it starts.";

const messages = new BroadcastChannel(`download ${new URL("..", import.meta.url)}`);
let status = null; // what to show once the engine is ready

/**
 * Resolves once the app's files are on the device, or can't be kept there. It gives a function that
 * returns the status to show after that. Rejects if the download was cut off.
 */
export async function install(report) {
  const { serviceWorker } = navigator;
  const settled = () => status;
  const registration = await serviceWorker?.register("worker.js").catch(() => serviceWorker.getRegistration());
  if (!registration) {
    status = { text: NO_OFFLINE };
    return settled;
  }
  if (!registration.active) status = (await download(registration, report)) ? null : { text: NO_OFFLINE };
  offerUpdates(registration, report);
  return settled;
}

/** Returns whether the files were stored. */
async function download(registration, report) {
  let isFull = false;
  report({ text: "Downloading the reader…", progress: 0 });
  messages.onmessage = ({ data: { done, total, isFull: full } }) => {
    if (full) isFull = true;
    else report({ text: `Downloading the reader, once: ${Math.floor((100 * done) / total)}%`, progress: done / total });
  };
  const state = await endOf(registration.installing ?? registration.waiting, ["activated", "redundant"]);
  messages.onmessage = null;
  if (state === "activated" || isFull) return !isFull;
  throw new Error(CUT_OFF);
}

/** Resolves to the first of the states that the service worker reaches. */
function endOf(worker, states) {
  return new Promise((resolve) => {
    const look = () => states.includes(worker?.state ?? "redundant") && resolve(worker?.state ?? "redundant");
    worker?.addEventListener("statechange", look);
    look();
  });
}

/** A new version takes over by itself once every tab is closed, or for all tabs at a tap. */
function offerUpdates(registration, report) {
  async function offer() {
    const next = registration.waiting ?? registration.installing;
    if (!next || !registration.active || (await endOf(next, ["installed", "redundant"])) === "redundant") return;
    status = { text: "A new version is ready.", action: { label: "Use it now", run: () => next.postMessage("take over") } };
    report(status);
  }
  registration.onupdatefound = offer;
  offer();
  // This page's scripts must not meet another version's files. Its moves are stored already.
  const own = registration.active;
  navigator.serviceWorker.oncontrollerchange = () => own && navigator.serviceWorker.controller !== own && location.reload();
}
