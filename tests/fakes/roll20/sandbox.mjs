/**
 * Runs the Mod with Roll20's globals and the language's own, and none of the browser's.
 *
 * Objects, events and functions are those of `.types/index.d.ts` in Roll20/roll20-api-scripts. The other files
 * that are cited here are Mods in that repository.
 */

import { demand, onlyKeys } from "../strict.mjs";
import { connect, demandInert } from "./relay.mjs";
import * as sheets from "./sheets.mjs";

const bars = Object.fromEntries(
  [1, 2, 3, 4].flatMap((n) => ["value", "max", "link"].map((part) => [`bar${n}_${part}`, ""])),
);
const DEFAULTS = {
  // libTokenMarkers.js reads `_token_markers`, a JSON list of `{name, tag}`.
  campaign: { turnorder: "", playerpageid: "page", _token_markers: "[]" },
  player: {},
  page: { snapping_increment: 1 },
  // scriptcards.js knows the D&D 2024 sheet by its `charactersheetname`.
  character: { name: "", controlledby: "", charactersheetname: "ogl5e" },
  attribute: { _characterid: "", name: "", current: "" },
  macro: { _playerid: "", name: "", action: "", visibleto: "", istokenaction: false },
  graphic: {
    ...bars,
    _pageid: "page",
    name: "",
    layer: "objects",
    represents: "",
    controlledby: "",
    statusmarkers: "",
    left: 35,
    top: 35,
    width: 70,
  },
};
const objects = new Map();

function create(_type, { _id = crypto.randomUUID(), ...given }) {
  onlyKeys(_type, given, Object.keys(DEFAULTS[_type]));
  const data = { _id, _type, ...DEFAULTS[_type], ...given };
  const object = {
    id: _id,
    get: (key) => demand(key in data, `a ${_type} has no ${key}`) ?? data[key],
    set(changes) {
      onlyKeys(_type, changes, Object.keys(DEFAULTS[_type]));
      for (const value of Object.values(changes))
        demand(typeof value === "string" || Number.isFinite(value), `setting ${value}`);
      Object.assign(data, changes);
    },
    remove: () => objects.delete(_id),
  };
  objects.set(_id, object);
  return object;
}

const campaign = create("campaign", {});
create("page", { _id: "page" });
["gm", "player"].forEach((_id) => create("player", { _id }));
create("character", { _id: "heroine", name: "Ana", controlledby: "player" });
create("attribute", { _id: "eyes", _characterid: "heroine", name: "Vista", current: "8" });
create("graphic", {
  _id: "ana",
  name: "Ana",
  represents: "heroine",
  bar1_value: "30",
  bar1_max: "30",
  bar1_link: "hp",
});
create("graphic", {
  _id: "orc",
  name: "Orc",
  left: 105,
  bar1_value: 40,
  bar1_max: "40",
  statusmarkers: "red",
});
create("graphic", { _id: "imp", name: "Imp", left: 385, top: 385, bar1_value: "9" });

/**
 * A Beacon sheet has no attribute objects. `Campaign().computedSummary` lists what it has instead, and a bar's
 * link is one of those names. Writing the bar leaves the sheet as it was, so TokenMod.js writes both.
 */
const beacon = { hp: 22, constitution_save_bonus: 4, "user.luck": "3" };
campaign.computedSummary = {
  hp: { readonly: false, tokenBarValue: true },
  constitution_save_bonus: { readonly: true },
};

/** An unknown name logs an error that a Mod can't catch (HealthColors.js). The answer takes a while. */
function sheetItem(characterId, name) {
  const sheet = objects.get(characterId).get("charactersheetname");
  demand(sheet === "dnd2024byroll20" && name in beacon, `the sheet ${sheet} has no item ${name}`);
  return new Promise((resolve) => setTimeout(resolve, 20));
}

/** With `allowThrow`, writing an item that is read-only rejects (libSmartAttributes). */
function setSheetItem(characterId, name, value, _type, options) {
  return sheetItem(characterId, name).then(() => {
    const refused = campaign.computedSummary[name]?.readonly || fake.sheetIsLocked;
    if (refused && options?.allowThrow) throw new Error(`${name} can't be set`);
    if (!refused) beacon[name] = value;
    return !refused;
  });
}

const EVENTS = /^(ready|chat:message|change:campaign:turnorder|change:graphic:bar[1-4]_value)$/;
let [handlers, timers, state] = [[], [], {}];
const fire = (event, ...args) =>
  handlers.filter(([name]) => name === event).forEach(([, handler]) => handler(...args));
const send = await connect("API", ({ user, content }, old) => {
  if (!old)
    fire("chat:message", {
      who: user,
      playerid: user,
      type: content.startsWith("!") ? "api" : "general",
      content,
    });
});
const source = await (await fetch("/pifia-mod.js")).text();

/** Roll20 would die, so a refusal must fail the test even if the Mod catches it. */
const fatal =
  (api) =>
  (...args) => {
    try {
      return api(...args);
    } catch (error) {
      reportError(error);
      throw error;
    }
  };

/** Only `state` survives a restart, and only as JSON. */
function restart(saved = state) {
  timers.forEach((timer) => clearInterval(timer));
  [handlers, timers, state] = [[], [], JSON.parse(JSON.stringify(saved))];
  const same = (a, b, loosely) => (loosely ? String(a).toLowerCase() === String(b).toLowerCase() : a === b);
  const roll20 = {
    state,
    on: fatal((event, handler) => {
      demand(EVENTS.test(event), `the event ${event}`);
      handlers.push([event, handler]);
    }),
    getObj: (type, id) => (objects.get(id)?.get("_type") === type ? objects.get(id) : undefined),
    findObjs: fatal(({ _type, ...wanted }, options) =>
      [...objects.values()].filter(
        (object) =>
          object.get("_type") === _type &&
          Object.entries(wanted).every(([key, value]) =>
            same(object.get(key), value, options?.caseInsensitive),
          ),
      ),
    ),
    createObj: fatal(create),
    playerIsGM: (id) => id === "gm",
    sendChat: fatal((_as, line, _callback, options) => demandInert(line) ?? send(line, options)),
    Campaign: () => campaign,
    getSheetItem: fatal((characterId, name) => sheetItem(characterId, name).then(() => beacon[name])),
    setSheetItem: fatal(setSheetItem),
    // Anchor's anchor.js polls with `setInterval`, for changes that fire no event.
    setInterval: (work, ms) => timers.push(setInterval(work, ms)),
    setTimeout: (work, ms) => timers.push(setTimeout(work, ms)),
  };
  const names = "Boolean Date Infinity JSON Map Math NaN Number Object Promise RegExp Set String undefined";
  const language = Object.fromEntries(names.split(" ").map((name) => [name, globalThis[name]]));
  const scope = new Proxy(
    { ...language, ...roll20 },
    {
      has: () => true,
      get: fatal((known, name) =>
        typeof name === "symbol"
          ? undefined
          : (demand(name in known, `the sandbox has no ${name}`) ?? known[name]),
      ),
    },
  );
  new Function("scope", `with (scope) { ${source} }`)(scope);
  fire("ready");
}

/** A change by a person fires its event. One by a Mod, such as `TurnOrder.Set` in TurnMarker1.js, does not. */
function change(id, field, value, byMod = false) {
  const object = objects.get(id);
  const previous = { [field]: object.get(field) };
  object.set({ [field]: value });
  if (!byMod) fire(`change:${object.get("_type")}:${field}`, object, previous);
}

function setTurns(ids, byMod) {
  const order = ids.length ? JSON.stringify(ids.map((id) => ({ id, pr: 1 }))) : "";
  change(campaign.id, "turnorder", order, byMod);
}

const fake = {
  objects,
  campaign,
  beacon,
  sheetIsLocked: false,
  create,
  change,
  restart,
  setTurns,
  /** Rolls from a character sheet, with one of the functions in `sheets.mjs`. */
  roll: (sheet, ...args) => fire("chat:message", sheets[sheet](...args)),
  inline: sheets.inline,
  idle: () => !state.Pifia.outbox.length,
  hasPack: () => Object.keys(state.Pifia.pack.conditions).length > 0,
  world: () => state.Pifia.world,
  receipts: () => state.Pifia.receipts,
};
restart();
globalThis.fake = fake;
