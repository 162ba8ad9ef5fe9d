/**
 * The extension's service worker: a link to the bridge for each game, and nothing else. It may be stopped at
 * any moment, so it keeps nothing that the Mod, the page or its storage can't give it again.
 *
 * @import { Methods, Resolution, Summary } from "pifia/protocol"
 * @import { FromMod, FromPage, ToMod, ToPage } from "pifia/roll20"
 * @import { QueuedRequest } from "../../client/link.mjs"
 * @import { Store } from "../../client/storage.mjs"
 */

import { Offline, TRY_LATER } from "../../client/errors.mjs";
import { Link } from "../../client/link.mjs";
import { readMacro } from "./macros.mjs";
import { load } from "./store.mjs";

/** The world that all games without the Mod share, since a macro can't say which game it is in. */
const NO_MOD = "roll20";
/** All that the Mod may ask of the bridge. */
const FROM_MOD = ["roll", "answer", "turn", "rolled", "pass_time", "end_scene", "act", "undo", "ack"];

const loading = load();
/** @type {Set<chrome.runtime.Port>} */
const pages = new Set();
/** @type {Map<string, { link: Link, page: chrome.runtime.Port }>} By world, with the page that carries its messages. */
const games = new Map();

/**
 * @param {chrome.runtime.Port | undefined} page
 * @param {ToPage} message
 */
function tell(page, message) {
  if (page && pages.has(page)) page.postMessage(message);
}

/**
 * @param {string} world
 * @param {chrome.runtime.Port} page
 * @param {Store<QueuedRequest[]>} queue
 */
async function join(world, page, queue) {
  const stored = await loading;
  leave(world);
  const lang = chrome.i18n.getMessage("language_code") === "es" ? "es" : "en";
  const link = new Link({
    socket: () => new WebSocket(`ws://127.0.0.1:${stored.port}`),
    hello: () => ({ secret: stored.secret, world, lang, applies: true, name: "Roll20" }),
    queue,
    say: (key) => chrome.i18n.getMessage(key),
  });
  games.set(world, { link, page });
  if (stored.secret) void link.start();
  return link;
}

/** @param {string} world */
function leave(world) {
  games.get(world)?.link.stop();
  games.delete(world);
}

/** @param {chrome.runtime.Port} page */
async function serveMacros(page) {
  const stored = await loading;
  const save = (/** @type {QueuedRequest[]} */ queue) =>
    chrome.storage.local.set({ queue: (stored.queue = queue) });
  const link = await join(NO_MOD, page, { load: () => stored.queue, save });
  link.on("resolution", (show) => (show.apply || !show.replayed) && tell(page, { show }));
  link.on("refused", ({ error }) => tell(page, { tell: error.message }));
  // Stored, because a macro that names a type of damage must be read even while the bridge is away.
  link.on("pack", async () => {
    const pack = await link.call("pack", {}).catch(() => null);
    if (!pack) return;
    stored.damageTypes = pack.damage_types;
    await chrome.storage.local.set({ damageTypes: stored.damageTypes });
  });
}

/**
 * @param {chrome.runtime.Port} page
 * @param {string} world
 */
async function serveMod(page, world) {
  if (games.get(NO_MOD)?.page === page) leave(NO_MOD);
  /** @type {QueuedRequest[]} The Mod keeps the real queue. */
  let entries = [];
  const link = await join(`roll20-${world}`, page, { load: () => entries, save: (all) => (entries = all) });
  let sending = Promise.resolve();
  /** Keeps messages in the order that they arrived, although each takes a query or two to prepare. */
  const toMod = (/** @type {() => Promise<ToMod>} */ prepare) => {
    sending = sending
      .then(async () => tell(page, { toMod: await prepare() }))
      .catch((error) => {
        if (!(error instanceof Offline)) console.error(error);
      });
  };
  /** @type {Summary["conditions"]} Kept, since a large pack's summary is slow work that a roll must not wait for. */
  let conditions = {};
  link.on("pack", () =>
    toMod(async () => {
      const pack = await link.call("pack", {});
      conditions = pack.conditions;
      return packForMod(link, pack);
    }),
  );
  link.on(
    "resolution",
    (resolution) => link.isApplier && toMod(() => resultForMod(link, resolution, conditions)),
  );
  link.on(
    "refused",
    ({ entry, error }) =>
      error.code !== TRY_LATER && toMod(async () => ({ refused: entry.key, message: error.message })),
  );
}

/**
 * @param {Link} link
 * @param {Summary} pack
 */
async function packForMod(link, { actions, attributes, conditions, triggers, roll_kinds, damage_types }) {
  const names = Object.entries(conditions).map(([id, { name }]) => [id, name]);
  const { bearers } = await link.call("scene", {});
  return {
    pack: { actions, attributes, triggers, roll_kinds, damage_types, conditions: Object.fromEntries(names) },
    bearers: Object.fromEntries(bearers.map((each) => [each.token, markersFor(each.conditions, conditions)])),
  };
}

/**
 * @param {Methods["state"]["result"]["conditions"]} conditions  A token's.
 * @param {Summary["conditions"]} known  The pack's.
 */
function markersFor(conditions, known) {
  return conditions.map((each) => ({ ...each, marker: known[each.condition]?.marker ?? "interdiction" }));
}

/**
 * @param {Link} link
 * @param {Resolution} resolution
 * @param {Summary["conditions"]} known
 */
async function resultForMod(link, resolution, known) {
  /** @type {Extract<ToMod, { resolution: unknown }>["bearers"]} */
  const bearers = {};
  for (const { kind, token } of resolution.effects) {
    if (kind !== "condition" || bearers[token]) continue;
    const { conditions } = await link.call("state", { token });
    bearers[token] = markersFor(conditions, known);
  }
  return { resolution, bearers };
}

/**
 * @param {chrome.runtime.Port} page
 * @param {FromPage} message
 */
async function receive(page, message) {
  const stored = await loading;
  if ("fromMod" in message) return fromMod(page, message.fromMod);
  if ("shown" in message) return games.get(NO_MOD)?.link.send("ack", { resolution: message.shown });
  const isOurs = message.key === stored.macroKey;
  const request = isOurs && readMacro(`chat-${message.id}`, message.macro, stored.damageTypes);
  if (isOurs && !request) tell(page, { tell: chrome.i18n.getMessage("macro_unread") });
  if (request) {
    if (games.get(NO_MOD)?.page !== page) await serveMacros(page);
    await games.get(NO_MOD)?.link.send(request.method, request.params);
  }
  tell(page, { confirm: message.id });
}

/**
 * @param {chrome.runtime.Port} page
 * @param {FromMod} message
 */
async function fromMod(page, message) {
  if ("world" in message) return serveMod(page, [...String(message.world)].slice(0, 100).join(""));
  const [, game] = [...games].find(([world, each]) => world !== NO_MOD && each.page === page) ?? [];
  if (FROM_MOD.includes(message.method)) {
    await game?.link.send(message.method, /** @type {QueuedRequest["params"]} */ (message.params));
  }
}

/** @param {chrome.runtime.Port} page */
async function greet(page) {
  await serveMacros(page);
  if ((await loading).secret) tell(page, { link: true });
}

chrome.runtime.onConnect.addListener((page) => {
  pages.add(page);
  // One at a time, so that a request never overtakes the greeting that opens its link.
  let handling = greet(page);
  page.onMessage.addListener(
    (message) => (handling = handling.then(() => receive(page, message)).catch(console.error)),
  );
  page.onDisconnect.addListener(() => {
    pages.delete(page);
    for (const [world, game] of games) {
      if (game.page === page) leave(world);
    }
    pages.forEach(greet);
  });
});

// The popup asks this after it has saved a pairing code, and to show the link.
chrome.runtime.onMessage.addListener((message, _sender, respond) => {
  void loading.then(async (stored) => {
    if (message === "paired") {
      const { secret, port } = await load();
      Object.assign(stored, { secret, port });
      pages.forEach(greet);
    }
    respond({ pages: pages.size, mods: games.size - Number(games.has(NO_MOD)) });
  });
  return true;
});
