/**
 * First run, and the same choices afterwards.
 *
 * @import { Methods } from "pifia/protocol"
 */

import { button, fill, h, labelled, numberInput, select, wholeNumber } from "../../client/dom.mjs";
import { known, link, refresh, secret } from "../bridge.mjs";
import { fromBase64, saveFile } from "../files.mjs";
import { form, panel, redraw, report, submit } from "../shell.mjs";
import { lang, t } from "../words.mjs";
import { backupsPanel } from "./backups.mjs";

/** @type {Methods["export"]["params"]["kind"][]} */
const DOWNLOADS = ["foundry_module", "foundry", "foundry_12", "foundry_reference", "roll20"];

/** @param {Methods["configure"]["params"]} choices */
async function configure(choices) {
  await link.call("configure", choices);
  await refresh();
}

export function setupView() {
  const language = select(
    [
      ["es", "Español"],
      ["en", "English"],
    ],
    lang,
  );
  language.onchange = () => configure({ lang: language.value === "es" ? "es" : "en" }).catch(report);
  const rulings = h("div", { className: "stack" });
  const saved = h("p", { role: "status" });
  let current = rulingsForm(saved);
  const play = async () => {
    await current.save();
    await configure({ set_up: true });
    location.hash = "table";
  };
  const backups = backupsPanel();
  const element = h(
    "div",
    { className: "setup stack" },
    panel("", t("setup_language"), h("p", {}, t("welcome")), labelled(t("language_label"), language)),
    panel("", t("setup_rules"), rulings, saved),
    panel("", t("setup_connect"), pairingCode(), installForm(), downloads()),
    backups.element,
    button(t("start_playing"), () => play().catch(report), { className: "primary big" }),
  );
  // With no tab in the address, the console would switch to Play as soon as the set-up counts as done.
  history.replaceState(null, "", "#setup");
  const shown = () => {
    current = rulingsForm(saved);
    redraw(rulings, current.elements);
    void backups.refresh();
  };
  return { element, shown };
}

/** @param {HTMLElement} saved */
function rulingsForm(saved) {
  const now = known.configuration;
  if (!now) return { elements: [], save: async () => {} };
  const pack = Object.assign(select(Object.entries(now.packs), now.pack), { id: "pack" });
  pack.onchange = () =>
    configure({ pack: pack.value })
      .catch(report)
      .finally(() => (pack.value = known.configuration?.pack ?? ""));
  const check = h("input", { type: "text", id: "check", value: now.check, required: true });
  const outcomes = outcomesPart(now);
  const save = async () => {
    fill(saved);
    await configure({ check: check.value, ...outcomes.changes() });
    fill(saved, t("saved"));
  };
  const fields = [labelled(t("check_dice"), check), ...outcomes.fields];
  const elements = [
    now.pack ? labelled(t("rules_pack"), pack) : h("p", {}, t("pack_fixed", { file: now.file })),
    form(
      "stack",
      save,
      h("p", {}, t("rulings_intro")),
      h("div", { className: "row" }, fields, Object.assign(submit(t("save")), { id: "save-rulings" })),
      outcomes.notes,
    ),
  ];
  return { elements, save };
}

/**
 * What counts as a critical and as a fumble. Only what the GM changes is saved. One that a guard of the pack's
 * decides has no field, because an end of the dice would take that guard's place.
 * @param {Methods["configure"]["result"]} now
 */
function outcomesPart(now) {
  const ends = /** @type {const} */ ([
    ["high", t("end_high")],
    ["low", t("end_low")],
  ]);
  const end = Object.assign(select(ends, now.critical?.end), { id: "end" });
  const outcomes = /** @type {const} */ (["critical", "fumble"]).map((id) => {
    const width = Object.assign(numberInput(now[id]?.width), { id, min: "1", required: true });
    return { id, was: now[id], width };
  });
  const changes = () => {
    const turned = now.critical && end.value !== now.critical.end;
    const changed = outcomes.flatMap(({ id, was, width }) => {
      if (!was || (!turned && wholeNumber(width) === was.width)) return [];
      const high = turned ? (end.value === "high") === (id === "critical") : was.end === "high";
      return [[id, { end: high ? "high" : "low", width: wholeNumber(width) }]];
    });
    return Object.fromEntries(changed);
  };
  return {
    fields: [
      now.critical && labelled(t("critical_on"), end),
      ...outcomes.map(({ id, was, width }) => was && labelled(t(`${id}_width`), width)),
    ],
    notes: outcomes.map(({ id, was }) => !was && h("p", { className: "hint" }, t(`${id}_by_guard`))),
    changes,
  };
}

function pairingCode() {
  // Hidden until asked for: GMs share their screens.
  const code = h("input", { type: "password", value: secret.load(), readOnly: true, size: 32 });
  const told = h("span", { role: "status" });
  const copy = () => navigator.clipboard.writeText(code.value).then(() => fill(told, t("copied")), report);
  const show = () => (code.type = code.type === "text" ? "password" : "text");
  return h(
    "div",
    { className: "row" },
    labelled(t("pairing_code"), code),
    button(t("copy"), copy),
    button(t("show"), show),
    told,
  );
}

function installForm() {
  const path = h("input", { type: "text", placeholder: t("usual_place"), size: 32 });
  const told = h("p", { role: "status" });
  const install = async () =>
    fill(told, t("installed", { ...(await link.call("install_foundry", { path: path.value || null })) }));
  return form(
    "stack",
    install,
    h("div", { className: "row" }, labelled(t("foundry_folder"), path), submit(t("install_module"))),
    told,
  );
}

function downloads() {
  /** @param {(typeof DOWNLOADS)[number]} kind */
  async function download(kind) {
    const { name, base64 } = await link.call("export", { kind });
    saveFile(name, fromBase64(base64));
  }
  const buttons = DOWNLOADS.map((kind) => button(t(`download_${kind}`), () => download(kind).catch(report)));
  return [h("h3", {}, t("downloads")), h("div", { className: "row" }, buttons)];
}
