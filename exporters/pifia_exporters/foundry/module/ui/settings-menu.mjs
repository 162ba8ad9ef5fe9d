/** The way into set-up from Configure Settings. */

import { report } from "../text.mjs";
import { setUp } from "./wizard.mjs";

export function addSettingsMenu() {
  /** Foundry opens a menu by rendering an application, and set-up is a series of dialogs. */
  class OpenSetUp extends foundry.applications.api.ApplicationV2 {
    /** @override */
    async render() {
      setUp().catch(report);
      return this;
    }
  }
  game.settings.registerMenu("pifia", "setUp", {
    name: "PIFIA.set_up_name",
    label: "PIFIA.set_up",
    hint: "PIFIA.set_up_hint",
    icon: "fa-solid fa-plug",
    type: OpenSetUp,
    restricted: true,
  });
}
