// The settings, which all games and tabs share. Each checkbox is named after its setting.

import { loadSettings, saveSettings } from "../storage/local.js";
import { $ } from "./dom.js";
import { play } from "./games.js";
import { openDialog } from "./screens.js";
import { state, update } from "./state.js";

const checkboxes = [...$("setting").querySelectorAll("input")];

$("settings").onclick = () => {
  for (const checkbox of checkboxes) checkbox.checked = state.settings[checkbox.name];
  openDialog("setting");
};
for (const checkbox of checkboxes) {
  checkbox.onchange = () => {
    const settings = { ...state.settings, [checkbox.name]: checkbox.checked };
    saveSettings(settings);
    update({ settings });
    if (checkbox.name === "fillsMarks" && checkbox.checked && !state.game.isDraft) play({ kind: "pass" });
  };
}
addEventListener("storage", ({ key }) => key === "settings" && update({ settings: loadSettings() }));
