/** Hooks, utilities and the socket. Written from the published types, v13 and v14. */

import { demand, strict } from "../strict.mjs";

export const mode = Object.fromEntries(new URLSearchParams(location.search));
export const generation = Number(mode.generation);

const DOCUMENTS = [
  "Actor",
  "ActiveEffect",
  "ChatMessage",
  "Combat",
  "Item",
  "RollTable",
  "TableResult",
  "Token",
  "User",
];
const KNOWN_HOOKS = new Set([
  ...["init", "ready", "userConnected", "combatTurnChange", "targetToken", "refreshToken"],
  ...["renderChatMessageHTML", "renderTokenHUD", "renderPlayers", "getChatMessageContextOptions"],
  ...["canvasReady", "pifia.preApplyEffect", "pifia.applyEffect"],
  ...(mode.system === "dnd5e" ? ["midi-qol.AttackRollComplete", "midi-qol.preTargetDamageApplication"] : []),
  ...DOCUMENTS.flatMap((name) => ["create", "update", "delete"].map((verb) => verb + name)),
  ...["preUpdateActor", "preCreateChatMessage", "updateWorldTime"],
  ...(mode.system === "dnd5e" ? ["dnd5e.preApplyDamage", "dnd5e.preRollD20Test"] : []),
]);
const hooks = new Map();
let lastHook = 0;

export const Hooks = strict("Hooks", {
  on(name, listener) {
    demand(KNOWN_HOOKS.has(name), `no hook is called ${name}`);
    hooks.set(++lastHook, { name, listener });
    return lastHook;
  },
  once: (name, listener) => Hooks.on(name, listener),
  // `call` stops at the first listener that returns false, and `callAll` never does (client/helpers/hooks.d.mts).
  call: (name, ...args) =>
    [...hooks.values()].every((hook) => hook.name !== name || hook.listener(...args) !== false),
  callAll: (name, ...args) => fire(name, ...args) || true,
  off: (name, id) => demand(hooks.get(id)?.name === name && hooks.delete(id), `no such listener on ${name}`),
});

/** Listeners are not awaited. Returns false if one vetoes. */
export function fire(name, ...args) {
  return [...hooks.values()]
    .filter((hook) => hook.name === name)
    .map(({ listener }) => listener(...args))
    .every((result) => result !== false);
}

export function listenersOf(name) {
  return [...hooks.values()].filter((hook) => hook.name === name).map(({ listener }) => listener);
}

export function getProperty(object, path) {
  return path
    .split(".")
    .reduce((at, key) => (at && typeof at === "object" && key in at ? at[key] : undefined), object);
}

/** Objects merge, dotted keys expand, and arrays are replaced. */
export function merge(target, changes) {
  for (const [path, value] of Object.entries(changes)) {
    const [key, ...rest] = path.split(".");
    const nested = rest.length ? { [rest.join(".")]: value } : value;
    const isObject = nested && typeof nested === "object" && !Array.isArray(nested);
    target[key] = isObject ? merge(target[key] ?? {}, nested) : nested;
  }
  return target;
}

export function randomID() {
  // A page on plain http has no `randomUUID`.
  return [...crypto.getRandomValues(new Uint8Array(8))].map((n) => n.toString(16).padStart(2, "0")).join("");
}

export class Collection {
  constructor() {
    this._map = new Map();
    return strict("Collection", this);
  }
  get contents() {
    return [...this._map.values()];
  }
  [Symbol.iterator]() {
    return this._map.values();
  }
  get(id) {
    return this._map.get(id);
  }
  has(id) {
    return this._map.has(id);
  }
}
for (const method of ["find", "filter", "map", "some"]) {
  Collection.prototype[method] = function (test) {
    return this.contents[method](test);
  };
}

/** Every change goes to the server, and takes effect on each client as it comes back. */
export const server = {
  pending: new Map(),
  connect(apply) {
    this.socket = new WebSocket(`ws://${location.host}/socket/${mode.user}`);
    return new Promise((resolve) => {
      this.socket.onmessage = ({ data }) => {
        const content = JSON.parse(data);
        if (Array.isArray(content)) return content.forEach(apply);
        const result = apply(content);
        this.pending.get(content.ticket)?.(result);
        if (content.op === "presence") resolve();
      };
    });
  },
  send(operation) {
    const ticket = randomID();
    this.socket.send(JSON.stringify({ ...operation, ticket }));
    return new Promise((resolve) => this.pending.set(ticket, resolve));
  },
};
