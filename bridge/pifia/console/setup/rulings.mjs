/**
 * The pack, and the rulings that its text leaves open. A choice from a list is saved at once.
 *
 * @import { Methods } from "pifia/protocol"
 */

import { fill, h, labelled, select } from "../../client/dom.mjs";
import { known, link, refresh } from "../bridge.mjs";
import { attempt } from "../failures.mjs";
import { keyed, patch } from "../patch.mjs";
import { form, submit } from "../shell.mjs";
import { t } from "../words.mjs";

/** @typedef {NonNullable<Methods["configure"]["result"]["critical"]>} End */

/** Half a d20, so that the criticals and the fumbles on offer never overlap. */
const WIDEST = 10;

/** @param {Methods["configure"]["params"]} choices */
export async function configure(choices) {
  await link.call("configure", choices);
  await refresh();
}

export function rulingsForm() {
  const [fields, status] = [h("div", { className: "stack" }), h("p", { role: "status" })];
  const element = form("stack", save, fields, status);
  /** @type {Map<string, Event>} The latest edit of each field that is yet to be saved. No other is sent. */
  const unsaved = new Map();

  /** @param {string} name */
  const field = (name) => /** @type {HTMLInputElement | null} */ (element.elements.namedItem(name));

  /** @param {"critical" | "fumble"} outcome */
  function chosenEnd(outcome) {
    const saved = known.configuration?.[outcome];
    if (!saved || !(unsaved.has(outcome) || unsaved.has("end"))) return null;
    const criticalsAreHigh = field("end")?.value === "high";
    const isHigh = unsaved.has("end") ? criticalsAreHigh === (outcome === "critical") : saved.end === "high";
    return /** @type {End} */ ({ end: isHigh ? "high" : "low", width: Number(field(outcome)?.value) });
  }

  async function save() {
    const sent = new Map(unsaved);
    const check = sent.has("check") ? field("check")?.value.trim() : null;
    await configure({ check, critical: chosenEnd("critical"), fumble: chosenEnd("fumble") });
    // The GM may have changed one again meanwhile.
    for (const [name, edit] of sent) if (unsaved.get(name) === edit) unsaved.delete(name);
    if (!unsaved.size) fill(status, t("saved"));
  }

  const saveDraft = async () => !unsaved.size || attempt(element, save);

  /** @param {HTMLSelectElement} choice */
  async function changePack(choice) {
    const pack = choice.value;
    if (await saveDraft()) await attempt(element, () => configure({ pack }));
    choice.value = known.configuration?.pack ?? "";
  }

  element.oninput = (edit) => {
    const { name } = /** @type {HTMLInputElement} */ (edit.target);
    if (name === "pack") return fill(status);
    unsaved.set(name, edit);
    fill(status, t("unsaved"));
  };
  element.onchange = ({ target }) => {
    if (target instanceof HTMLSelectElement) void (target.name === "pack" ? changePack(target) : saveDraft());
  };

  function draw() {
    const now = known.configuration;
    if (!now) return;
    const check = h("input", { type: "text", name: "check", value: now.check });
    patch(
      fields,
      now.pack
        ? labelled(t("rules_pack"), named("pack", select(Object.entries(now.packs), now.pack)))
        : h("p", {}, t("pack_fixed", { file: now.file })),
      h("p", {}, t("rulings_intro")),
      h("div", { className: "row" }, labelled(t("check_dice"), check), submit(t("save"))),
      criticalFields(now),
    );
  }

  return { element, draw, saveDraft };
}

/**
 * An outcome that a guard of the pack's decides has no field, because an end of the dice would replace that guard.
 * @param {Methods["configure"]["result"]} now
 */
function criticalFields({ critical, fumble }) {
  const ends = Object.entries({ high: t("end_high"), low: t("end_low") });
  const notes = [
    critical
      ? t("other_dice", { two_d6: naturals(critical, 2, 12), d100: naturals(critical, 1, 100) })
      : t("critical_by_guard"),
    !fumble && t("fumble_by_guard"),
  ];
  return [
    h(
      "div",
      { className: "row" },
      critical && keyed("end", labelled(t("critical_on"), named("end", select(ends, critical.end)))),
      critical && keyed("critical", labelled(t("critical_range"), named("critical", rangeChoice(critical)))),
      fumble && keyed("fumble", labelled(t("fumble_range"), named("fumble", rangeChoice(fumble)))),
    ),
    ...notes.map((note) => note && h("p", { className: "hint" }, note)),
  ];
}

/** @param {End} now  A wider one than the list has, from a pack's file, is added to it. */
function rangeChoice(now) {
  const widths = new Set([...Array.from({ length: WIDEST }, (_, index) => index + 1), now.width]);
  const label = (/** @type {number} */ width) => t("on_a_d20", { range: naturals({ ...now, width }, 1, 20) });
  return select(
    [...widths].map((width) => [String(width), label(width)]),
    String(now.width),
  );
}

/**
 * Such as "19–20".
 * @param {End} which
 * @param {number} lowest
 * @param {number} highest
 */
function naturals({ end, width }, lowest, highest) {
  const first = end === "high" ? Math.max(lowest, highest - width + 1) : lowest;
  const last = Math.min(highest, first + width - 1);
  return first === last ? `${first}` : `${first}–${last}`;
}

/**
 * @param {string} name
 * @param {HTMLSelectElement} choice
 */
function named(name, choice) {
  return Object.assign(choice, { name });
}
