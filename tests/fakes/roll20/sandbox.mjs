/** Runs the Mod with Roll20's globals and the language's own, and none of the browser's. */

import { demand, onlyKeys } from "../strict.mjs";
import { connect, demandInert } from "./relay.mjs";

const bars = Object.fromEntries(
  [1, 2, 3].flatMap((n) => ["value", "max", "link"].map((part) => [`bar${n}_${part}`, ""])),
);
const DEFAULTS = {
  campaign: { turnorder: "" },
  player: {},
  page: { snapping_increment: 1 },
  character: { controlledby: "" },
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
create("character", { _id: "heroine", controlledby: "player" });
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

let [handlers, state] = [[], {}];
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
  [handlers, state] = [[], JSON.parse(JSON.stringify(saved))];
  const same = (a, b, loosely) => (loosely ? String(a).toLowerCase() === String(b).toLowerCase() : a === b);
  const roll20 = {
    state,
    on: fatal((event, handler) => {
      demand(["ready", "chat:message", "change:campaign:turnorder"].includes(event), `the event ${event}`);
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
    sendChat: fatal((_as, line) => demandInert(line) ?? send(line)),
  };
  const language = { Date, JSON, Map, Math, NaN, Number, Object, RegExp, Set, String, Boolean, undefined };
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

function setTurns(ids) {
  const previous = { turnorder: campaign.get("turnorder") };
  campaign.set({ turnorder: ids.length ? JSON.stringify(ids.map((id) => ({ id, pr: 1 }))) : "" });
  fire("change:campaign:turnorder", campaign, previous);
}

restart();
const idle = () => !state.Pifia.outbox.length;
globalThis.fake = {
  objects,
  restart,
  setTurns,
  idle,
  world: () => state.Pifia.world,
  receipts: () => state.Pifia.receipts,
};
