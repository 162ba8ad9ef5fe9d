/**
 * Which GM talks to the bridge. Each GM's loopback is their own computer, so two could each have a bridge.
 * One paired GM is elected host, and the bridge then picks one of the host's tabs as its applier.
 */

import { Link } from "../../client/link.mjs";
import { jsonStore } from "../../client/storage.mjs";
import { setting } from "./settings.mjs";
import { report, t } from "./text.mjs";

/**
 * @import { QueuedRequest } from "../../client/link.mjs"
 * @import { Store } from "../../client/storage.mjs"
 */

/** @returns {Store<QueuedRequest[]>} */
const queue = () => jsonStore(localStorage, `pifia.queue.${game.world.id}`, []);

export const link = new Link({
  socket: () => new WebSocket(`ws://127.0.0.1:${setting("port")}`),
  hello: () => ({
    secret: setting("secret"),
    world: game.world.id,
    lang: game.i18n.lang.startsWith("es") ? "es" : "en",
    name: [...`Foundry (${game.user.name})`].slice(0, 200).join(""),
    applies: isHost(),
  }),
  queue: { load: () => queue().load(), save: (entries) => queue().save(entries) },
  say: t,
});

/** @param {User} user */
export function isPaired(user) {
  return Boolean(user.getFlag("pifia", "paired"));
}

/** The same in every browser: Foundry's active GM if they are paired, or else the first paired GM. */
export function host() {
  const paired = game.users.filter((user) => user.isGM && user.active && isPaired(user));
  const first = paired.sort((a, b) => (a.uuid < b.uuid ? -1 : 1))[0];
  return paired.find((user) => user === game.users.activeGM) ?? first;
}

export function isHost() {
  return Boolean(host()?.isSelf && setting("secret"));
}

export async function electHost() {
  let hosting = false;
  const elect = async () => {
    if (game.user.isGM && setting("secret") && !isPaired(game.user))
      await game.user.setFlag("pifia", "paired", true);
    if (hosting === isHost()) return;
    hosting = isHost();
    if (hosting) await link.start();
    else link.stop();
  };
  Hooks.on("userConnected", () => void elect());
  Hooks.on("updateUser", () => void elect());
  link.on("pack", () => sharePack().catch(report));
  // The `paired` flag belongs to the user, but the pairing code is stored in one browser. A browser without the code
  // clears the flag. If the one with the code is open too, it sets the flag again.
  if (isPaired(game.user) && !setting("secret")) await game.user.setFlag("pifia", "paired", false);
  await elect();
}

/**
 * Tries a pairing code. It is kept only if it works; if not, this returns the likely cause.
 * @param {string} secret
 * @param {number} port
 */
export async function pair(secret, port) {
  const earlier = setting("secret");
  await game.settings.set("pifia", "secret", secret);
  await game.settings.set("pifia", "port", port);
  if ((await link.start()) !== "online") {
    const cause = likelyCause();
    await game.settings.set("pifia", "secret", earlier);
    if (isHost()) void link.start();
    else link.stop();
    return cause;
  }
  await sharePack();
  await game.user.setFlag("pifia", "paired", true);
  if (isHost()) await link.start();
  else link.stop();
  return null;
}

/** Copies the pack's summary into the world, where the other GMs and the players can draw their buttons from it. */
export async function sharePack() {
  const pack = await link.call("pack", {});
  if (JSON.stringify(pack) !== JSON.stringify(setting("pack")))
    await game.settings.set("pifia", "pack", pack);
}

/**
 * Runs each time that this tab becomes the applier.
 * @param {() => Promise<unknown>} task
 */
export function onBecomingApplier(task) {
  let was = false;
  link.on("change", () => {
    if (link.isApplier && !was) task().catch(report);
    was = link.isApplier;
  });
}

/**
 * A browser gives no reason for a failed socket, so the page's own address is the best clue.
 * @param {{ protocol: string, hostname: string }} page
 */
export function likelyCause(page = location) {
  if (!setting("secret")) return t("cause_no_code");
  if (link.status === "unpaired") return t("cause_wrong_code");
  return t(`cause_${kindOf(page)}`, { port: setting("port") });
}

/**
 * Only a page from this very computer is sure to be allowed to reach Pifia.
 * @param {{ protocol: string, hostname: string }} page
 */
function kindOf({ protocol, hostname }) {
  if (/^((.+\.)?localhost|127(\.\d+){3}|\[::1])$/.test(hostname)) return "local";
  if (protocol === "https:") return "https";
  const privateName = /^[^.:]+$|\.(local|lan|internal|home\.arpa)$/;
  const privateAddress = /^(10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))(\.\d+){2}$|^\[(f[cd]..|fe80):/;
  return privateName.test(hostname) || privateAddress.test(hostname) ? "lan" : "http";
}
