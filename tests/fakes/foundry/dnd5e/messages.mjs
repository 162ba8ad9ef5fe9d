/** dnd5e's chat messages. */

import { getProperty } from "../core.mjs";
import { classes, fromUuidSync } from "../documents.mjs";
import { activityOf } from "./items.mjs";

classes.ChatMessage.prototype.getAssociatedActivity = function () {
  const uuid = getProperty(this, "flags.dnd5e.item.uuid") ?? getProperty(this, "system.item.uuid");
  const item = uuid && fromUuidSync(uuid);
  return item ? activityOf(item) : undefined;
};
