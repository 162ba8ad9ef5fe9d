/** dnd5e's actors. */

import { demand } from "../../strict.mjs";
import { fire } from "../core.mjs";
import { classes } from "../documents.mjs";

Object.assign(classes.Actor.prototype, {
  modifyTokenAttribute(path, value, isDelta) {
    demand(path === "attributes.hp" && isDelta, "anything but a change to HP");
    return this.applyDamage(-value, {});
  },
  async applyDamage(amount, options) {
    const { value, temp, max } = this.system.attributes.hp;
    const absorbed = amount > 0 ? Math.min(temp, amount) : 0;
    const hp = { temp: temp - absorbed, value: Math.max(0, Math.min(max, value - amount + absorbed)) };
    if (fire("dnd5e.preApplyDamage", this, amount, {}, options))
      await this.update({ system: { attributes: { hp } } });
  },
});
