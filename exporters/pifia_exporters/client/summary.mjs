/** @import { Summary } from "pifia/protocol" */

/**
 * What a client goes by until the bridge has told it of the pack.
 * @type {Summary}
 */
export const NO_PACK = {
  name: "",
  tables: {},
  triggers: {},
  conditions: {},
  actions: {},
  attributes: {},
  rolls: {},
  roll_kinds: {},
  damage_types: {},
  weapon_tags: [],
  board_attribute: null,
};
