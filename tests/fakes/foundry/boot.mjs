/** Starts the fake as Foundry starts: the manifest, the world, `init`, the interface, `ready`. */

import { demand, strict } from "../strict.mjs";
import { Collection, fire, generation, getProperty, Hooks, mode, server } from "./core.mjs";
import { animate, dice3d, holdDice, landDice, thrown } from "./dice-so-nice.mjs";
import { classes, Document, fromUuidSync, perform, world } from "./documents.mjs";
import {
  chat,
  controlled,
  DialogV2,
  drawBoard,
  drawChat,
  drawSidebar,
  notifications,
  PIXI,
  target,
} from "./screen.mjs";
import { ApplicationV2, registerMenu } from "./settings-menus.mjs";
import { additions } from "./systems.mjs";
import "./tracker.mjs";

// Under the route prefix, if the server has one.
const moduleFile = (path) => new URL(`../modules/pifia/${path}`, import.meta.url).href;
const json = async (path) => (await fetch(moduleFile(path))).json();
const manifest = await json("module.json");
const words = await json(manifest.languages.find(({ lang }) => lang === mode.lang).path);

const VERSIONS = { dnd5e: "5.3.3", pf2e: generation >= 14 ? "8.5.0" : "7.0.0" };

const registered = new Map();
const stored = new Map();
const settings = strict("settings", {
  settings: registered,
  registerMenu,
  register: (scope, key, config) => registered.set(`${scope}.${key}`, config),
  get(scope, key) {
    const name = `${scope}.${key}`;
    demand(registered.has(name), `${name} is not registered`);
    const text = registered.get(name).scope === "client" ? localStorage.getItem(name) : stored.get(name);
    return text ? JSON.parse(text) : registered.get(name).default;
  },
  async set(scope, key, value) {
    const [name, text] = [`${scope}.${key}`, JSON.stringify(value)];
    if (registered.get(name).scope === "client") return localStorage.setItem(name, text);
    demand(game.user.isGM, "a player changing the world's settings");
    return server.send({ op: "setting", name, text });
  },
});
if (generation >= 14) settings.register("core", "messageMode", { scope: "client", default: "public" });
else settings.register("core", "rollMode", { scope: "client", default: "publicroll" });

function format(key, blanks) {
  const template = getProperty(words, key) ?? additions.words?.[key];
  demand(typeof template === "string", `no sentence is called ${key}`);
  return template.replace(
    /{(\w+)}/g,
    (_, name) => demand(name in blanks, `${key} needs ${name}`) ?? blanks[name],
  );
}

const time = strict("time", { worldTime: 0, advance: (delta) => server.send({ op: "time", delta }) });

let ready = false;
function apply(operation) {
  const { op, user } = operation;
  let result;
  if (op === "setting") {
    stored.set(operation.name, operation.text);
    // A world setting's `onChange` runs on every client (client/helpers/client-settings.d.mts).
    registered.get(operation.name)?.onChange?.(JSON.parse(operation.text));
  } else if (op === "time")
    fire("updateWorldTime", (time.worldTime += operation.delta), operation.delta, {}, user);
  else if (op === "targets") {
    world.User.get(user).targets = new Set(
      ready ? operation.ids.map((id) => canvas.scene.tokens.get(id).object) : [],
    );
    fire("targetToken", world.User.get(user));
  } else if (op === "presence") {
    for (const other of world.User.filter(({ id, active }) => active !== operation.users.includes(id))) {
      other.active = !other.active;
      fire("userConnected", other, other.active);
    }
  } else result = perform(operation);
  if (ready) [drawChat, drawBoard].forEach((draw) => draw());
  return result;
}

const getter = (get) => ({ get });
Object.defineProperty(
  world.User,
  "activeGM",
  getter(() => world.User.find((user) => user.active && user.isGM) ?? null),
);
Object.defineProperty(
  world.Scene,
  "active",
  getter(() => canvas.scene),
);
Object.assign(globalThis, {
  ...{ Hooks, PIXI, Actor: classes.Actor, Item: classes.Item, ActiveEffect: classes.ActiveEffect },
  ...{
    Combat: classes.Combat,
    ChatMessage: classes.ChatMessage,
    RollTable: classes.RollTable,
    TokenDocument: classes.Token,
  },
  CONST: strict("CONST", { TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 } }),
  CONFIG: strict("CONFIG", {
    specialStatusEffects: { DEFEATED: "dead" },
    statusEffects: ["dead", "prone", "stun", "blind", "fear"].map((id) => ({ id })),
    ...additions.CONFIG,
  }),
  Roll: strict("Roll", {
    replaceFormulaData: (formula, data, { missing }) =>
      formula.replace(/@([\w.]+)/g, (_, path) => getProperty(data, path) ?? missing),
  }),
  ui: strict("ui", { notifications, chat }),
  foundry: strict("foundry", {
    abstract: { Document },
    applications: { api: { ApplicationV2, DialogV2 } },
    utils: strict("utils", { getProperty, fromUuidSync }),
  }),
  canvas: strict("canvas", {
    tokens: strict("tokens", { controlled }),
    get scene() {
      return world.Scene.contents[0];
    },
  }),
  game: strict("game", {
    ...{ actors: world.Actor, messages: world.ChatMessage, combats: world.Combat, tables: world.RollTable },
    ...{ scenes: world.Scene, users: world.User, packs: new Collection(), settings },
    world: { id: "test-world" },
    system: { id: mode.system, version: mode.version ?? VERSIONS[mode.system] ?? "1.0.0" },
    release: { generation },
    time,
    ...additions.game,
    modules: new Map([["pifia", { flags: manifest.flags ?? {} }]]),
    i18n: strict("i18n", { lang: mode.lang, format, localize: (key) => format(key, {}) }),
    dice3d,
    get user() {
      return world.User.get(mode.user);
    },
    get combat() {
      return world.Combat.contents[0] ?? null;
    },
  }),
});

Hooks.on("createChatMessage", animate);
await server.connect(apply);
for (const href of manifest.styles.map(moduleFile)) {
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
}
for (const path of manifest.esmodules) await import(moduleFile(path));
fire("init");
ready = true;
[drawSidebar, drawChat, drawBoard].forEach((draw) => draw());
fire("canvasReady", canvas);
fire("ready");

const token = (id) => canvas.scene.tokens.get(id);
globalThis.fake = {
  token,
  target,
  thrown,
  select: (...ids) => void controlled.splice(0, Infinity, ...ids.map((id) => token(id).object)),
};
Object.assign(globalThis.fake, { holdDice, landDice });
