/**
 * The part of a token's form that lists its weapons.
 *
 * @import { Profile } from "./table.mjs"
 */

import { button, h } from "../../client/dom.mjs";
import { known } from "../bridge.mjs";
import { t } from "../words.mjs";
import { listField, tagsIn, textField, textIn } from "./fields.mjs";

/** @typedef {Profile["weapons"][number]} Weapon */

/** @type {Weapon} */
const BLANK = { name: null, damage: null, magical: false, thrown: false, tags: [], type: null };

/** @param {Weapon[]} weapons */
export function weaponList(weapons) {
  const list = h("div", { className: "stack" });
  /** @param {Weapon} weapon */
  const add = (weapon) => {
    const fields = list.appendChild(weaponFields(weapon));
    numberFields();
    return fields;
  };
  /** The names are the paths of the weapons as they are sent, so they change when one is removed. */
  const numberFields = () => {
    [...list.children].forEach((fields, index) => {
      for (const field of fields.querySelectorAll("[name]"))
        field.setAttribute("name", `weapons.${index}.${field.getAttribute("name")?.split(".").at(-1)}`);
    });
  };
  for (const weapon of weapons.length ? weapons : [BLANK]) add(weapon);

  /** @returns {Weapon[]} */
  function read() {
    numberFields();
    const all = [...list.children].map((_, index) => ({
      name: textIn(list, `weapons.${index}.name`) || null,
      damage: textIn(list, `weapons.${index}.damage`) || null,
      magical: JSON.parse(textIn(list, `weapons.${index}.magical`)),
      thrown: JSON.parse(textIn(list, `weapons.${index}.thrown`)),
      tags: tagsIn(list, `weapons.${index}.tags`),
      type: textIn(list, `weapons.${index}.type`) || null,
    }));
    return all.slice(0, all.findLastIndex((weapon) => JSON.stringify(weapon) !== JSON.stringify(BLANK)) + 1);
  }

  const another = button(t("add_weapon"), () => add(BLANK).querySelector("input")?.focus());
  return { element: h("div", { className: "stack" }, list, h("div", { className: "row" }, another)), read };
}

/** @param {Weapon} weapon */
function weaponFields(weapon) {
  const yesOrNo = Object.entries({ false: t("no"), true: t("yes"), null: t("ask_me") });
  const types = { "": "—", ...(weapon.type && { [weapon.type]: weapon.type }), ...known.pack.damage_types };
  const tagsHint = { placeholder: known.pack.weapon_tags.join(", ") };
  /** @type {HTMLElement} */
  const fields = h(
    "div",
    { className: "weapon fields" },
    textField(t("weapon_name"), "name", weapon.name),
    textField(t("damage"), "damage", weapon.damage, { placeholder: "1d8+2" }),
    Object.keys(known.pack.damage_types).length
      ? listField(t("weapon_type"), "type", Object.entries(types), weapon.type)
      : textField(t("weapon_type"), "type", weapon.type),
    listField(t("magical"), "magical", yesOrNo, String(weapon.magical)),
    listField(t("thrown"), "thrown", yesOrNo, String(weapon.thrown)),
    textField(t("weapon_tags"), "tags", weapon.tags.join(", "), tagsHint),
    button("×", () => fields.remove(), {
      className: "quiet drop",
      ariaLabel: t("remove_weapon"),
      title: t("remove_weapon"),
    }),
  );
  return fields;
}
