// Starts the app where the person left it.

import "./help.js";
import "./live.js";
import "./photo.js";
import "./sharing.js";
import { about } from "./api.js";
import { $ } from "./dom.js";
import { openWhatWasShared } from "./intake.js";
import { showScreen } from "./screens.js";
import { restore, state } from "./state.js";

await restore();
showScreen(state.board ? "game" : "start");
if (location.search === "?shared") openWhatWasShared();
$("about-certificate").hidden = !(await about).certificate;
// A browser refuses this behind a certificate that it doesn't trust. The page works without it.
navigator.serviceWorker?.register("/worker.js").catch(() => {});
