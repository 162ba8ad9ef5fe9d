/** pf2e's actors and items. */

import { demand } from "../../strict.mjs";
import { classes } from "../documents.mjs";

classes.Actor.prototype.modifyTokenAttribute = () => demand(false, "pf2e would post this damage in public");
classes.ActiveEffect.allows = (data) => data.statuses.includes("dead");
Object.assign(classes.Item.prototype, { isRanged: true, isThrown: false, isMagical: false });
