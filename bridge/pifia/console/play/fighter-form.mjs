/**
 * Adding a token to the roster, or changing one.
 *
 * @import { Fighter } from "./roster.mjs"
 */

import { freshId } from "../../client/random.mjs";
import { button, h, labelled, numberInput, select, wholeNumber } from "../../client/dom.mjs";
import { known } from "../bridge.mjs";
import { form, modal, submit, wordsIn } from "../shell.mjs";
import { t } from "../words.mjs";
import { change, changeFighter, COLUMNS, fighters, newFighter, ROWS } from "./roster.mjs";

/** Only the characters of a formula, and types in square brackets. The bridge reads it properly. */
const DAMAGE = String.raw`([\s\ddDkKhHlLxX%!<>=,+*\-\/\(\)]|min|max|\[[^\]]+\])*`;

function freeCell() {
  const taken = new Set(fighters().map(({ column, row }) => row * COLUMNS + column));
  const cell =
    Array.from({ length: COLUMNS * ROWS }, (_, index) => index).find((index) => !taken.has(index)) ?? 0;
  return { column: cell % COLUMNS, row: Math.floor(cell / COLUMNS) };
}

/** @param {Fighter} [existing] */
export function editFighter(existing) {
  const it = existing ?? newFighter(freshId(), freeCell());
  const text = (/** @type {string | null} */ value, placeholder = "") =>
    h("input", { type: "text", value: value ?? "", placeholder });
  const yesOrNo = (/** @type {boolean | null} */ value) =>
    select(
      [
        ["null", t("ask_me")],
        ["true", t("yes")],
        ["false", t("no")],
      ],
      String(value),
    );
  // It may have been given its type under another pack.
  const types = { ...(it.weapon.type && { [it.weapon.type]: it.weapon.type }), ...known.pack.damage_types };
  const fields = {
    name: Object.assign(text(it.name), { required: true }),
    side: select(
      [
        ["party", t("side_party")],
        ["foes", t("side_foes")],
      ],
      it.side,
    ),
    max_hp: Object.assign(numberInput(it.max_hp), { min: "0", required: true }),
    damage: Object.assign(text(it.weapon.damage, "1d8+2"), {
      pattern: DAMAGE,
      title: "1d8+2[slashing]+1d6[fire]",
    }),
    weapon_type: select([["", t("ask_me")], ...Object.entries(types)], it.weapon.type),
    weapon_tags: text(it.weapon.tags?.join(", ") ?? null, known.pack.weapon_tags.join(", ")),
    magical: yesOrNo(it.weapon.magical),
    thrown: yesOrNo(it.weapon.thrown),
    tags: text(it.tags.join(", "), "boss"),
  };
  const attributes = Object.entries({ ...known.pack.attributes, aim: t("aim") }).map(([name, label]) => ({
    name,
    label,
    input: numberInput(it.attributes[name]),
  }));

  /** @param {Fighter} saved */
  function copyInto(saved) {
    const max_hp = wholeNumber(fields.max_hp) ?? saved.max_hp;
    saved.hp = saved.hp === saved.max_hp ? max_hp : Math.min(saved.hp, max_hp);
    Object.assign(saved, {
      name: fields.name.value,
      side: fields.side.value,
      max_hp,
      tags: wordsIn(fields.tags),
    });
    saved.weapon = {
      damage: fields.damage.value.trim() || null,
      type: fields.weapon_type.value || null,
      tags: wordsIn(fields.weapon_tags),
      magical: JSON.parse(fields.magical.value),
      thrown: JSON.parse(fields.thrown.value),
    };
    for (const { name, input } of attributes) {
      const value = wholeNumber(input);
      if (value === null) delete saved.attributes[name];
      else saved.attributes[name] = value;
    }
  }
  const save = () => {
    if (!existing) change((saved) => saved.fighters.push(it));
    changeFighter(it.id, copyInto);
    dialog.close();
  };
  const remove = () => {
    change((saved) => (saved.fighters = saved.fighters.filter(({ id }) => id !== it.id)));
    dialog.close();
  };
  const inputs = [
    ...Object.entries(fields).map(([key, control]) => labelled(t(key), control)),
    ...attributes.map(({ label, input }) => labelled(label, input)),
  ];
  const buttons = [
    submit(t("save")),
    button(t("cancel"), () => dialog.close()),
    existing && button(t("remove"), remove),
  ];
  const dialog = modal(
    existing?.name ?? t("add_token"),
    form("stack", save, h("div", { className: "fields" }, inputs), h("div", { className: "row" }, buttons)),
  );
}
