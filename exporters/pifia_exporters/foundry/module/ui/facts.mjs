/** The part of a token's panel where the GM sees and changes what Pifia remembers of it. */

import { fill, h, labelled, numberInput, select, wholeNumber } from "../../../client/dom.mjs";
import { readNumber } from "../data.mjs";
import { baseOf, heldBy, recall, recallWeapon, rememberNumber, rememberWeapon } from "../memory.mjs";
import { setting } from "../settings.mjs";
import { report, t } from "../text.mjs";
import { attributeNames } from "../tokens.mjs";

/** @param {string} name */
export function attributeLabel(name) {
  return setting("pack").attributes[name] ?? t(name);
}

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
    field(t("tags"), tags, () => baseOf(actor).setFlag("pifia", "tags", tags.value.match(/[^,\s]+/g) ?? [])),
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
  return [field(t("damage"), damage, () => rememberWeapon(actor, item, { damage: damage.value })), ...traits];
}

/** @param {Actor} actor */
function attributeFields(actor) {
  const notOnSheet = attributeNames().filter(
    (name) => readNumber(actor.system, setting("fields")[name] ?? "") === null,
  );
  return notOnSheet.map((name) => {
    const [input, change] = [numberInput(recall(actor)[name]), actor.getFlag("pifia", "changes")?.[name]];
    const label = change ? t("changed_by", { name: attributeLabel(name), change }) : attributeLabel(name);
    return field(label, input, () => rememberNumber(actor, name, wholeNumber(input)));
  });
}
