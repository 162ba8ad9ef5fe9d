/**
 * First run, and the same choices afterwards.
 *
 * @import { Methods } from "pifia/protocol"
 */

import { button, fill, h, labelled, select } from "../../client/dom.mjs";
import { known, link, secret } from "../bridge.mjs";
import { leftBehind } from "../editor/left-behind.mjs";
import { attempt, report } from "../failures.mjs";
import { fromBase64, saveFile } from "../files.mjs";
import { host } from "../host.mjs";
import { form, modal, panel, submit } from "../shell.mjs";
import { lang, t } from "../words.mjs";
import { backupsPanel } from "./backups.mjs";
import { configure, rulingsForm } from "./rulings.mjs";

/** @type {Methods["export"]["params"]["kind"][]} */
const DOWNLOADS = ["foundry_module", "foundry", "foundry_12", "foundry_reference", "roll20"];

export function setupView() {
  const [rulings, code, backups] = [rulingsForm(), pairingCode(), backupsPanel()];
  const left = leftBehind(() => {}, { always: true });
  const language = select(Object.entries({ es: "Español", en: "English" }), lang);
  const languagePanel = panel(
    "",
    t("setup_language"),
    h("p", {}, t("welcome")),
    labelled(t("language_label"), language),
  );
  language.onchange = async () => {
    // The page starts again in the other language, which would lose a draft.
    const change = () => configure({ lang: language.value === "es" ? "es" : "en" });
    if (!((await rulings.saveDraft()) && (await attempt(languagePanel, change)))) language.value = lang;
  };
  const play = async () => {
    if (!(await rulings.saveDraft())) return;
    await configure({ set_up: true });
    location.hash = "table";
  };
  const connecting = host.isCompanion ? [code.element, installForm()] : h("p", {}, t("companion_only"));
  const element = h(
    "div",
    { className: "setup stack" },
    languagePanel,
    panel("", t("setup_rules"), rulings.element, left.element),
    panel("", t("setup_connect"), connecting, downloads()),
    backups.element,
    host.isCompanion ? computerPanel() : browserPanel(),
    button(t("start_playing"), () => play().catch(report), { className: "primary big" }),
  );
  // With no tab in the address, the console would switch to Play as soon as the set-up counts as done.
  history.replaceState(null, "", "#setup");
  const shown = () => {
    rulings.draw();
    void left.update();
    code.draw();
    void backups.refresh();
  };
  return { element, shown };
}

function pairingCode() {
  // Hidden until asked for: GMs share their screens.
  const code = h("input", { type: "password", readOnly: true, size: 32 });
  const told = h("span", { role: "status" });
  const copy = () => navigator.clipboard.writeText(code.value).then(() => fill(told, t("copied")), report);
  const show = () => (code.type = code.type === "text" ? "password" : "text");
  const element = h(
    "div",
    { className: "row" },
    labelled(t("pairing_code"), code),
    button(t("copy"), copy),
    button(t("show"), show),
    told,
  );
  return { element, draw: () => (code.value = secret.load()) };
}

function computerPanel() {
  const told = h("p", { role: "status" });
  const install = async () =>
    fill(told, t("shortcut_installed", { ...(await link.call("install_shortcut", {})) }));
  const buttons = [
    button(t("install_shortcut"), () => attempt(element, install)),
    button(t("quit"), offerToQuit),
  ];
  /** @type {HTMLElement} */
  const element = panel("", t("this_computer"), h("div", { className: "row" }, buttons), told);
  return element;
}

function browserPanel() {
  return panel("", t("this_browser"), h("p", {}, t("this_browser_intro")), host.details);
}

function offerToQuit() {
  async function quit() {
    await link.call("quit", {});
    known.dispatchEvent(new Event("quit"));
    dialog.close();
  }
  const buttons = h(
    "div",
    { className: "row" },
    button(t("cancel"), () => dialog.close()),
    submit(t("quit")),
  );
  const dialog = modal(t("quit"), form("stack", quit, h("p", {}, t("quit_warning")), buttons));
}

function installForm() {
  const path = h("input", { type: "text", name: "path", placeholder: t("usual_place"), size: 32 });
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
  const buttons = DOWNLOADS.map((kind) =>
    button(t(`download_${kind}`), () => attempt(row, () => download(kind))),
  );
  /** @type {HTMLElement} */
  const row = h("div", { className: "row" }, buttons);
  return [h("h3", {}, t("downloads")), row];
}
