/** The part of a token's panel where the GM sees and changes what Pifia remembers of it. */

import { fill, h, labelled, numberInput, select, wholeNumber } from "../../../client/dom.mjs";
import { attributeLabel, attributeNames, onSheet } from "../attributes.mjs";
import { baseOf, heldBy, recall, recallWeapon, rememberNumber, rememberWeapon } from "../memory.mjs";
import { setting } from "../settings.mjs";
import { report, t } from "../text.mjs";

/** @param {Actor} actor */
export function factsForm(actor) {
  const weapon = h("div", {}, weaponFields(actor));
  const items = actor.items.filter((item) => !item.flags.pifia?.borne);
  const held = select(
    [["", t("no_item")], ...items.map((item) => /** @type {const} */ ([item.id ?? "", item.name]))],
    heldBy(actor)?.id,
  );
  const tags = h("input", { type: "text", value: actor.getFlag("pifia", "tags")?.join(", ") ?? "" });
  return h(
    "details",
    {},
    h("summary", {}, t("remembered")),
    field(t("held"), held, async () => {
      await actor.setFlag("pifia", "held", held.value);
      fill(weapon, weaponFields(actor));
    }),
    weapon,
    attributeFields(actor),
    field(t("tags"), tags, () => baseOf(actor).setFlag("pifia", "tags", wordsIn(tags))),
  );
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {() => Promise<unknown>} save
 */
function field(label, control, save) {
  control.onchange = () => save().catch(report);
  return labelled(label, control);
}

/** @param {HTMLInputElement} input */
function wordsIn(input) {
  return [...(input.value.match(/[^,\s]+/g) ?? [])];
}

/** @param {Actor} actor */
function weaponFields(actor) {
  const item = heldBy(actor);
  const known = recallWeapon(actor, item);
  const damage = h("input", { type: "text", value: known.damage ?? "", placeholder: "1d8+2" });
  const traits = /** @type {const} */ (["magical", "thrown"]).map((trait) => {
    const choice = select(
      [
        ["null", t("ask_me")],
        ["true", t("yes")],
        ["false", t("no")],
      ],
      String(known[trait] ?? null),
    );
    return field(t(trait), choice, () => rememberWeapon(actor, item, { [trait]: JSON.parse(choice.value) }));
  });
  const types = Object.entries(setting("pack").damage_types ?? {});
  const type = select([["", t("ask_me")], ...types], known.type);
  const tags = h("input", { type: "text", value: known.tags?.join(", ") ?? "" });
  return [
    field(t("damage"), damage, () => rememberWeapon(actor, item, { damage: damage.value })),
    types.length > 0 &&
      field(t("weapon_type"), type, () => rememberWeapon(actor, item, { type: type.value || null })),
    field(t("weapon_tags"), tags, () => rememberWeapon(actor, item, { tags: wordsIn(tags) })),
    ...traits,
  ];
}

/** @param {Actor} actor */
function attributeFields(actor) {
  return attributeNames().map((name) => {
    const change = actor.getFlag("pifia", "changes")?.[name];
    const label = change ? t("changed_by", { name: attributeLabel(name), change }) : attributeLabel(name);
    if (onSheet(actor, name)) return Boolean(change) && h("p", {}, label);
    const input = numberInput(recall(actor)[name]);
    return field(label, input, () => rememberNumber(actor, name, wholeNumber(input)));
  });
}
