// What the engine is busy with, or needs: its download, its start, a failure or a new version.

import { engine } from "../engine/engine.js";
import { $ } from "./dom.js";

export function showEngineStatus(status) {
  const { text = "", progress, action, isLoading } = status ?? {};
  $("engine").hidden = !status;
  $("engine").classList.toggle("brief", Boolean(isLoading));
  $("engine-text").textContent = text;
  Object.assign($("engine-progress"), { hidden: progress === undefined, value: progress ?? 0 });
  Object.assign($("engine-action"), { hidden: !action, textContent: action?.label, onclick: action?.run });
}

$("cancel").onclick = () => engine.cancel();
