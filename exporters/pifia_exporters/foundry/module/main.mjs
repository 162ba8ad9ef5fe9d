/** Pifia for Foundry: reads the table, sends events and applies effects. The rules are all in the bridge. */

import { applier } from "./applying.mjs";
import { followClock } from "./clock.mjs";
import { followCombat } from "./combat.mjs";
import { command, serveRequests } from "./commands.mjs";
import { electHost, isHost, isMovingIn, isPaired, keep, link, onBecomingApplier } from "./host.mjs";
import { hasCopy } from "./keeping.mjs";
import { isStandalone } from "./reaching.mjs";
import { followConditions } from "./conditions.mjs";
import { followCopies } from "./copies.mjs";
import { watchFalls } from "./falls.mjs";
import { followMidi } from "./midi.mjs";
import { watchEndingRolls } from "./rolled.mjs";
import { deliver, explainRefusal } from "./sending.mjs";
import { registerSettings, setting } from "./settings.mjs";
import { guardAgainstDoubleDamage } from "./systems/damage.mjs";
import { updateTables } from "./tables.mjs";
import { rollByHand, watchRolls } from "./triggers.mjs";
import { addCardButtons } from "./ui/card-buttons.mjs";
import { reopenCards } from "./ui/card.mjs";
import { openConsole } from "./ui/console.mjs";
import { addControls } from "./ui/controls.mjs";
import { holdCardsForDice } from "./ui/dice-so-nice.mjs";
import { addLight } from "./ui/light.mjs";
import { revealNamesToOwners } from "./ui/names.mjs";
import { openPanel } from "./ui/panel.mjs";
import { askAsNeeded } from "./ui/questions.mjs";
import { addSettingsMenu } from "./ui/settings-menu.mjs";
import { announceTrouble } from "./ui/status.mjs";
import { setUp } from "./ui/wizard.mjs";
import { checkSystemVersion } from "./versions.mjs";

/** @import { RollOptions } from "./triggers.mjs" */

/** What macros can call. */
export const api = {
  critical: (/** @type {RollOptions} */ options = {}) => rollByHand("critical", options),
  fumble: (/** @type {RollOptions} */ options = {}) => rollByHand("fumble", options),
  passTurn: () => command({ do: "pass_turn" }),
  endScene: () => command({ do: "end_scene" }),
  openPanel,
  openEditor: openConsole,
  updateTables,
  setUp,
};

Hooks.once("init", () => {
  registerSettings();
  addSettingsMenu();
  game.modules.get("pifia").api = api;
  // Chat is drawn before `ready`, so these can't wait for it.
  addControls();
  addCardButtons();
  revealNamesToOwners();
  holdCardsForDice();
  addLight();
  guardAgainstDoubleDamage();
});

Hooks.once("ready", async () => {
  link.deliver = deliver;
  link.on("refused", explainRefusal);
  watchEndingRolls();
  watchRolls();
  followMidi();
  watchFalls();
  followClock();
  followCombat();
  followConditions();
  followCopies();
  onBecomingApplier(reopenCards);
  serveRequests();
  askAsNeeded();
  checkSystemVersion();
  keepCopy();
  if (isStandalone()) {
    announceTrouble();
    const isFirstStart = isHost() && !hasCopy() && !isMovingIn();
    // The engine starts meanwhile, and the wizard shows how far it has got.
    await Promise.all([electHost(), isFirstStart && setUp()]);
  } else {
    await electHost();
    if (game.user.isGM && !game.users.some(isPaired) && !setting("welcomed")) await setUp();
  }
});

function keepCopy() {
  link.on("resolution", keep.soon);
  applier.addEventListener("change", keep.soon); // It has acked.
  link.on("pack", keep.pack);
  onBecomingApplier(keep.pack);
}
