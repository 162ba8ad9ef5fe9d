/** The ways into set-up and the editor from Configure Settings. */

import { isStandalone } from "../reaching.mjs";
import { report } from "../text.mjs";
import { openConsole } from "./console.mjs";
import { setUp } from "./wizard.mjs";

export function addSettingsMenu() {
  const kind = isStandalone() ? "_standalone" : "";
  game.settings.registerMenu("pifia", "setUp", {
    name: `PIFIA.set_up_name${kind}`,
    label: "PIFIA.set_up",
    hint: `PIFIA.set_up_hint${kind}`,
    icon: "fa-solid fa-plug",
    type: opening(setUp),
    restricted: true,
  });
  if (!isStandalone()) return;
  game.settings.registerMenu("pifia", "editor", {
    name: "PIFIA.editor_name",
    label: "PIFIA.open_editor",
    hint: "PIFIA.editor_hint",
    icon: "fa-solid fa-table-list",
    type: opening(openConsole),
    restricted: true,
  });
}

/**
 * Foundry opens a menu by rendering an application, and ours are dialogs.
 * @param {() => Promise<unknown>} open
 */
function opening(open) {
  return class extends foundry.applications.api.ApplicationV2 {
    /** @override */
    async render() {
      open().catch(report);
      return this;
    }
  };
}
