/** Which names pf2e keeps from the players. */

import { strict } from "../../strict.mjs";
import { classes } from "../documents.mjs";

/** CONST.TOKEN_DISPLAY_MODES in the published types. */
const [HOVER, ALWAYS] = [30, 50];

/** `game.pf2e.settings.tokens`. A name is hidden only while `nameVisibility` is on (pf2e's `Check`). */
export const tokenSettings = strict("tokens", { nameVisibility: false });

/** As `TokenDocumentPF2e`, whatever the setting says. An actor that a player owns is in the party by default. */
Object.defineProperty(classes.Token.prototype, "playersCanSeeName", {
  get() {
    return [HOVER, ALWAYS].includes(this.displayName) || Boolean(this.actor?.hasPlayerOwner);
  },
});
