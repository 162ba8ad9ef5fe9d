/**
 * Which GM talks to the bridge. Each GM's loopback is their own computer, so two could each have a bridge.
 * One paired GM is elected host, and the bridge then picks one of the host's tabs as its applier.
 * With the standalone module any GM can be host, and only the host's browser runs the engine.
 */

import { Link } from "../../client/link.mjs";
import { jsonStore } from "../../client/storage.mjs";
import { carryOn, hasCopy, isKept, isOvertaken, keepUp } from "./keeping.mjs";
import { engine, errandLink, greeting, isStandalone, openSocket } from "./reaching.mjs";
import { setting, settingChanges } from "./settings.mjs";
import { notify, report, t } from "./text.mjs";
import { offerToMoveIn } from "./ui/moving.mjs";

/**
 * @import { QueuedRequest } from "../../client/link.mjs"
 * @import { Store } from "../../client/storage.mjs"
 */

/** @returns {Store<QueuedRequest[]>} */
const queue = () => jsonStore(localStorage, `pifia.queue.${game.world.id}`, []);

export const link = new Link({
  socket: openSocket,
  hello: () => ({ ...greeting(), applies: isHost() }),
  queue: { load: () => queue().load(), save: (entries) => queue().save(entries) },
  say: t,
});

/** What keeps this tab from the link in a world that has a copy. It fires `change`. */
export const hosting = Object.assign(new EventTarget(), {
  /** The same user has carried on in another browser, which Foundry's list of users can't show. */
  hasMoved: false,
  /** Why Pifia could not carry on from the copy, in words. */
  trouble: "",
});

/** Brings the world's copy up to date, if it has one. */
export const keep = keepUp(link, reportUnkept, () => void connect());

let attempt = new AbortController();

/** @param {User} user */
export function isPaired(user) {
  return Boolean(user.getFlag("pifia", "paired"));
}

/** The same in every browser: Foundry's active GM if they can reach Pifia, or else the first GM who can. */
export function host() {
  const able = game.users.filter((user) => user.isGM && user.active && (isStandalone() || isPaired(user)));
  const first = able.sort((a, b) => (a.uuid < b.uuid ? -1 : 1))[0];
  return able.find((user) => user === game.users.activeGM) ?? first;
}

export function isHost() {
  return Boolean(host()?.isSelf && !hosting.hasMoved && (isStandalone() || setting("secret")));
}

export async function electHost() {
  let wasHost = false;
  const elect = async () => {
    if (!isStandalone() && game.user.isGM && setting("secret") && !isPaired(game.user))
      await game.user.setFlag("pifia", "paired", true);
    if (wasHost === isHost()) return;
    wasHost = isHost();
    await (wasHost ? connect() : stepDown());
  };
  Hooks.on("userConnected", () => void elect());
  Hooks.on("updateUser", () => void elect());
  hosting.addEventListener("change", () => void elect());
  settingChanges.addEventListener("kept", giveWay);
  link.on("pack", () => sharePack().catch(report));
  // The `paired` flag belongs to the user, but the pairing code is stored in one browser. A browser without the code
  // clears the flag. If the one with the code is open too, it sets the flag again.
  if (!isStandalone() && isPaired(game.user) && !setting("secret"))
    await game.user.setFlag("pifia", "paired", false);
  await elect();
}

/** Whether the standalone module finds itself in a world that the companion has played, and has no copy of. */
export function isMovingIn() {
  return isStandalone() && !hasCopy() && (game.users.some(isPaired) || setting("receipts").length > 0);
}

/**
 * Starts the link. In a world with a copy, Pifia is first brought up to date: it must offer nothing before that.
 * @param {{ ignoringCopy?: boolean }} [options]
 */
export async function connect({ ignoringCopy = false } = {}) {
  disconnect();
  if (!isKept()) return void (await link.start());
  const cancelled = attempt.signal;
  update({ trouble: "" });
  try {
    if (isMovingIn() && !(await offerToMoveIn(cancelled))) throw new Error(t("move_in_waits"));
    if (isStandalone()) {
      engine().start();
      await engine().ready();
    }
    if (!cancelled.aborted) await carryOn(cancelled, ignoringCopy, () => link.stop("unpaired"));
    if (!cancelled.aborted) await link.start();
  } catch (error) {
    if (cancelled.aborted) return;
    update({ trouble: error instanceof Error ? error.message : String(error) });
    notify(hosting.trouble);
  }
}

function disconnect() {
  attempt.abort();
  attempt = new AbortController();
  link.stop();
}

/** The next host carries on from the copy, so it gets the last word first. */
async function stepDown() {
  if (isKept()) await keep.now();
  if (isHost()) return;
  disconnect();
  if (isStandalone()) engine().stop();
}

/** Two Pifias must never play one world, or each would apply every roll. */
function giveWay() {
  if (!isHost() || !isOvertaken()) return;
  if (setting("kept").user !== game.user.id) return void connect(); // The last word of the host before.
  update({ hasMoved: true });
  notify(t("moved_away"), "info");
}

export function carryOnHere() {
  update({ hasMoved: false });
}

/** @param {Partial<Pick<typeof hosting, "hasMoved" | "trouble">>} changes */
function update(changes) {
  Object.assign(hosting, changes).dispatchEvent(new Event("change"));
}

let lastUnkept = "";

/** @param {unknown} error  It would come again with each roll, so it is told once. */
function reportUnkept(error) {
  const detail = error instanceof Error ? error.message : String(error);
  if (detail !== lastUnkept) notify(t("not_kept", { detail }));
  lastUnkept = detail;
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
  disconnect();
  const trial = errandLink();
  const status = await trial.start();
  if (status !== "online") {
    trial.stop();
    link.stop(status);
    const cause = likelyCause();
    await game.settings.set("pifia", "secret", earlier);
    if (isHost()) void connect();
    else link.stop();
    return cause;
  }
  await sharePack(trial).finally(() => trial.stop());
  await game.user.setFlag("pifia", "paired", true);
  if (isHost()) await connect();
  return null;
}

/** Copies the pack's summary into the world, where the other GMs and the players can draw their buttons from it. */
export async function sharePack(source = link) {
  const pack = await source.call("pack", {});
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
