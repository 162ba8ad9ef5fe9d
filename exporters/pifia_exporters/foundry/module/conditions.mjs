/** Keeping the icons and the bridge in step, whichever of them changes. */

import { unreviewed } from "./applying.mjs";
import { isHost, link, onBecomingApplier } from "./host.mjs";
import { drawIcons, iconsOf } from "./icons.mjs";
import { badge } from "./reminders.mjs";
import { sheet } from "./systems/sheets.mjs";
import { idOf, idOfActor } from "./tokens.mjs";

export function followConditions() {
  Hooks.on("deleteActiveEffect", endCondition);
  Hooks.on("deleteItem", endCondition);
  Hooks.on("refreshToken", showBadges);
  sheet().conditions.watchRolls?.((actor) =>
    iconsOf(actor).flatMap(({ icon, borne }) => (icon instanceof ActiveEffect && icon.disabled ? [] : borne)),
  );
  onBecomingApplier(async () => {
    const { bearers } = await link.call("scene", {});
    const drawn = canvas.scene?.tokens.filter((token) => iconsOf(token.actor).length > 0) ?? [];
    await drawIcons(new Set([...bearers.map(({ token }) => token), ...drawn.map(idOf)]), unreviewed);
  });
}

/**
 * @param {ActiveEffect | Item} icon
 * @param {object} options
 */
function endCondition(icon, options) {
  const borne = icon.flags.pifia?.borne;
  if (!borne || "pifia" in options || !isHost() || !(icon.parent instanceof Actor)) return;
  const { condition, instance } = borne;
  const token = idOfActor(icon.parent);
  void link.send("act", { event_id: `icon-${icon.id}`, action: "clear", token, condition, instance });
}

/**
 * Foundry's icons can't carry a number, so values and timers go in the token's corner, in the icons' order.
 * @param {Token} token
 */
function showBadges(token) {
  const badges = iconsOf(token.actor).flatMap(({ borne }) => badge(borne) || []);
  let label = token.children.find((child) => child.name === "pifia");
  if (!label && badges.length) {
    const style = { fill: "white", stroke: "black", strokeThickness: 4, fontSize: token.scene.grid.size / 4 };
    label = token.addChild(Object.assign(new PIXI.Text("", style), { name: "pifia" }));
  }
  if (!(label instanceof PIXI.Text)) return;
  label.text = badges.join(" ");
  label.x = token.w - label.width;
}
