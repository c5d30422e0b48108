// Starts the app where the person left it. Each module of ui/ binds its own part of the page.

import "./ui/rule-report.js"; // First, so that its quick question isn't queued behind a rating.
import "./ui/clock.js";
import "./ui/help.js";
import "./ui/hints.js";
import "./ui/lessons.js";
import "./ui/live.js";
import "./ui/making.js";
import "./ui/photo.js";
import "./ui/settings.js";
import "./ui/sharing.js";
import "./ui/shelf.js";
import { engine } from "./engine/engine.js";
import { $ } from "./ui/dom.js";
import { showEngineStatus } from "./ui/engine-status.js";
import { loadGames } from "./ui/games.js";
import { openLinkInAddress, openWhatWasShared } from "./ui/intake.js";
import { showFirstScreen } from "./ui/screens.js";
import { update } from "./ui/state.js";

const wasSharedTo = location.search === "?shared";
engine.start(showEngineStatus);
await loadGames();
showFirstScreen();
performance.mark("page usable");
if (wasSharedTo) openWhatWasShared();
openLinkInAddress();

const { learns, certificate, isOnDevice } = await engine.about().catch(() => ({}));
$("about-certificate").hidden = !certificate;
$("privacy").hidden = !isOnDevice;
update({ canLearn: Boolean(learns) });
