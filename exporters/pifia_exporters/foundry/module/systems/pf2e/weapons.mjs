/**
 * What a pf2e attack is made with. Its damage is left for the GM to give.
 *
 * @import { Weapon } from "pifia/protocol"
 */

import { read } from "../../data.mjs";

/**
 * @param {ChatMessage} attack
 * @returns {Weapon}
 */
export function weaponOf(attack) {
  const [thrown, magical] = ["item.isThrown", "item.isMagical"].map((path) => {
    const value = read(attack, path);
    return typeof value === "boolean" ? value : null;
  });
  return { thrown, magical };
}
