/** Set-up in four steps: pair or start, pick the fields, say how attacks are recognised, and try one. */

import { fill, h, labelled, numberInput, select, wholeNumber } from "../../../client/dom.mjs";
import { attributeLabel, attributeNames } from "../attributes.mjs";
import { readNumber } from "../data.mjs";
import { isHost, link, pair, sharePack } from "../host.mjs";
import { engine, isStandalone } from "../reaching.mjs";
import { setting } from "../settings.mjs";
import { isStored } from "../stored.mjs";
import { adapter } from "../systems/index.mjs";
import { sheet } from "../systems/sheets.mjs";
import { t } from "../text.mjs";
import { tokenOf } from "../tokens.mjs";
import { rollByHand } from "../triggers.mjs";
import { ask, tickBox, tokenChoices } from "./dialog.mjs";
import { onStatus, status } from "./status.mjs";

/** @import { Child } from "../../../client/dom.mjs" */

export async function setUp() {
  if (!isStandalone()) await game.settings.set("pifia", "welcomed", true);
  for (const step of [isStandalone() ? starting : pairing, proposePack, fields, recognition, trial]) {
    if (!(await step())) return;
  }
}

/**
 * @param {number} number
 * @param {(Child | Child[])[]} body
 * @param {string} [action]
 */
async function page(number, body, action = "next") {
  const intro = h("p", {}, t(`step_${number}`));
  return (await ask(t("step", { number }), [intro, ...body], [action, "close"])) === action;
}

/** The standalone module has nothing to pair, but the later steps need the pack. */
async function starting() {
  const [line, closed] = [h("p", { role: "status" }), new AbortController()];
  const show = () => {
    const { state, label, text } = status();
    fill(line, state === "starting" ? `Pifia: ${label}` : text);
  };
  onStatus(show, closed.signal);
  show();
  try {
    const [title, body] = [t("step", { number: 1 }), [h("p", {}, t("step_1_standalone")), line]];
    if ((await ask(title, body, ["next", "close"])) !== "next") return false;
    if (!isHost()) return true;
    void engine().askToLast();
    if (link.status !== "online") {
      const online = new AbortController();
      onStatus(() => link.status === "online" && online.abort(), closed.signal);
      await ask(title, body, ["close"], online.signal);
      if (!online.signal.aborted) return false;
    }
    await sharePack();
    return true;
  } finally {
    closed.abort();
  }
}

async function pairing() {
  const code = h("input", { type: "text", value: setting("secret"), autocomplete: "off", spellcheck: false });
  const port = numberInput(setting("port"));
  const problem = h("p", { className: "notice", role: "alert" });
  while (await page(1, [labelled(t("pairing_code"), code), labelled(t("port"), port), problem])) {
    const cause = await pair(code.value.trim(), wholeNumber(port) ?? setting("port"));
    if (!cause) return true;
    fill(problem, cause);
  }
  return false;
}

/** A GM who is still on the pack that Pifia starts with is offered the one that suits the game system. */
async function proposePack() {
  const { pack } = sheet();
  if (!pack || link.status !== "online" || (await link.call("configure", {})).pack !== "classic") return true;
  const pressed = await ask("Pifia", [h("p", {}, t("propose_pack"))], ["use_d20", "keep_pack"]);
  if (pressed === "use_d20") {
    await link.call("configure", { pack });
    await sharePack();
  }
  return pressed !== null;
}

async function fields() {
  const chosen = { ...setting("fields") };
  const form = h("div");
  const example = select(
    game.actors.map((actor) => [actor.id, actor.name]),
    (canvas.tokens?.controlled[0]?.document.baseActor ?? game.actors.find((actor) => actor.hasPlayerOwner))
      ?.id,
  );
  const redraw = () => {
    const actor = game.actors.get(example.value);
    const numbers = numbersIn(actor?.system ?? {}).map(([path, number]) => {
      const shown = actor && isStored(actor, path) ? number : t("read_only", { number });
      return /** @type {const} */ ([path, `${path} (${shown})`]);
    });
    const line = (/** @type {string} */ name) => {
      const path = chosen[name];
      const kept =
        path && !numbers.some(([other]) => other === path) ? [/** @type {const} */ ([path, path])] : [];
      const unpicked = name in sheet().attributes ? "from_sheet" : "ask_me";
      const choice = select(
        [["", t(name === "hp" || name === "max_hp" ? "from_bar" : unpicked)], ...kept, ...numbers],
        path,
      );
      choice.onchange = () => (chosen[name] = choice.value);
      return labelled(attributeLabel(name), choice);
    };
    fill(form, ["hp", "max_hp", ...attributeNames()].map(line));
  };
  example.onchange = redraw;
  redraw();
  if (!(await page(2, [labelled(t("example_actor"), example), form]))) return false;
  await game.settings.set("pifia", "fields", chosen);
  return true;
}

/**
 * Every number on a sheet, with its path.
 * @param {object} data
 * @returns {[string, number][]}
 */
function numbersIn(data, prefix = "") {
  return Object.entries(data).flatMap(([key, value]) => {
    const [path, number] = [`${prefix}${key}`, readNumber(data, key)];
    if (number !== null) return [[path, number]];
    const isDocument = value instanceof foundry.abstract.Document;
    const deeper = value && typeof value === "object" && !isDocument && path.split(".").length < 5;
    return deeper && !key.startsWith("_") ? numbersIn(value, `${path}.`) : [];
  });
}

async function recognition() {
  const automatic = tickBox(t("automatic"), setting("automatic"));
  const preview = tickBox(t("preview_setting"), setting("preview"));
  const hint = (/** @type {string} */ key) => h("p", { className: "hint" }, t(key));
  const how = hint(adapter() ? "automatic_system" : "automatic_plain");
  if (!(await page(3, [automatic.row, how, preview.row, hint("preview_hint")]))) return false;
  await game.settings.set("pifia", "automatic", automatic.box.checked);
  await game.settings.set("pifia", "preview", preview.box.checked);
  return true;
}

async function trial() {
  const tokens = tokenChoices(null);
  if (tokens.length < 2)
    return ask(t("step", { number: 4 }), [h("p", {}, t("trial_needs_tokens"))], ["close"]);
  const [attacker, target] = [select(tokens), select(tokens, tokens[1]?.[0])];
  if (!(await page(4, [labelled(t("attacker"), attacker), labelled(t("target"), target)], "try_it")))
    return false;
  await rollByHand("critical", {
    attacker: tokenOf(attacker.value),
    target: tokenOf(target.value),
    damage: "1d6",
    preview: true,
  });
  return true;
}
