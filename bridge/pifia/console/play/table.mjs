/**
 * One campaign's physical table, as the bridge last showed it. The bridge owns the tokens, and this is a view.
 *
 * @import { Methods, Resolution } from "pifia/protocol"
 * @import { QueuedMethod } from "../../client/link.mjs"
 */

import { CONFLICT, Refusal } from "../../client/errors.mjs";
import { Link } from "../../client/link.mjs";
import { freshId } from "../../client/random.mjs";
import { jsonStore } from "../../client/storage.mjs";
import { secret, TABLE_WORLD } from "../bridge.mjs";
import { host } from "../host.mjs";
import { oneAtATime, report } from "../shell.mjs";
import { lang, t } from "../words.mjs";
import { openFirstCampaign } from "./first-campaign.mjs";

/** @typedef {Methods["tracker"]["result"]} Tracker */
/** @typedef {Tracker["fighters"][number]} Fighter */
/** @typedef {Tracker["library"][number]["members"][number]} Profile */

/**
 * Fires `change` when `tracker` has been read again, `played` when an event of this tab's has gone through, and
 * `missing` if the data folder has no such campaign.
 */
export class Table extends EventTarget {
  /** @type {Tracker} */
  tracker = {
    id: "",
    name: "",
    board: { on: false, columns: 2, rows: 2 },
    initiative_dice: "",
    round: 0,
    turn: null,
    active: [],
    up_next: null,
    fighters: [],
    removed: [],
    library: [],
    campaigns: [],
  };
  world;
  link;

  /** Whether `tracker` is known to be that of the data folder at the other end. */
  #isOpen = false;
  #newName;
  /** @type {Map<string, { resolve: (result: Resolution) => void, reject: (error: Error) => void }>} */
  #awaited = new Map();

  /**
   * @param {string} world
   * @param {string} [name]  For a campaign that is new.
   */
  constructor(world, name) {
    super();
    this.world = world;
    this.#newName = name;
    // Each tracker has its own queue, so an event never lands in another data folder served on this port.
    const queue = () =>
      jsonStore(localStorage, `pifia.waiting.${this.tracker.id}`, /** @type {Link["waiting"]} */ ([]));
    this.link = new Link({
      socket: () => host.socket(),
      hello: () => ({ secret: secret.load(), world, lang, name: t("console") }),
      queue: { load: () => (this.#isOpen ? queue().load() : []), save: (all) => queue().save(all) },
      say: t,
    });
    this.link.deliver = ({ method, params }) => host.mayPlay().then(() => this.link.call(method, params));
    this.link.on(
      "pack",
      oneAtATime(() => this.#open()),
    );
    this.link.on("change", () => (this.#isOpen &&= this.link.status === "online"));
    this.link.on("tracker", this.#refresh);
    this.link.on("resolution", (resolution) => {
      this.#awaited.get(resolution.id)?.resolve(resolution);
      if (this.#awaited.delete(resolution.id)) this.dispatchEvent(new Event("played"));
      return this.#refresh();
    });
    this.link.on("refused", ({ entry, error }) => {
      (this.#awaited.get(entry.key)?.reject ?? report)(error);
      this.#awaited.delete(entry.key);
    });
  }

  /** Whether the page may act on the table. Until then it would queue events for no tracker, or an old one. */
  get isOpen() {
    return this.#isOpen;
  }

  get fighters() {
    return this.tracker.fighters;
  }

  /** @param {string | null | undefined} id */
  fighter(id) {
    return this.fighters.find((fighter) => fighter.id === id);
  }

  /**
   * Queues an event, which outlives a reload or a crash of the bridge. It rejects if the bridge refuses it.
   * @template {Exclude<QueuedMethod, "ack">} M
   * @param {M} method
   * @param {Omit<Methods[M]["params"], "event_id">} params
   * @param {string} [id]  For an event that must count once, however often it is sent.
   * @returns {Promise<Resolution>}
   */
  play(method, params, id = freshId()) {
    return new Promise((resolve, reject) => {
      this.#awaited.set(id, { resolve, reject });
      const event = /** @type {Methods[M]["params"]} */ ({ ...params, event_id: id });
      this.link.send(method, event).catch(reject);
    });
  }

  /**
   * @param {string} id
   * @param {Omit<Methods["edit_fighter"]["params"], "id">} changes  Only these fields change.
   */
  edit(id, changes) {
    return this.link.call("edit_fighter", { id, ...changes });
  }

  async read() {
    this.tracker = await this.link.call("tracker", {});
    this.#isOpen = true;
    this.dispatchEvent(new Event("change"));
  }

  async #open() {
    if (this.world === TABLE_WORLD) await openFirstCampaign(this.link, () => this.read());
    else if (this.#newName) await this.link.call("open_tracker", { name: this.#newName });
    this.#newName = undefined;
    try {
      await this.read();
    } catch (error) {
      if (!(error instanceof Refusal && error.code === CONFLICT)) throw error;
      this.dispatchEvent(new Event("missing"));
    }
    await this.link.flush();
  }

  #refresh = oneAtATime(async () => this.#isOpen && this.read());
}

/** @param {Fighter} fighter */
export const isFallen = ({ dead, hp }) => dead || hp <= 0;

/**
 * What the library keeps of a token.
 * @param {Profile} fighter
 * @returns {Profile}
 */
export function profileOf({ name, side, max_hp, initiative_bonus, attributes, tags, weapons }) {
  return { name, side, max_hp, initiative_bonus, attributes, tags, weapons };
}

/**
 * A name, apart from the number that tells it from its fellows.
 * @param {string} name
 */
export function splitName(name) {
  const [, kind = name, number = ""] = /^(.+) (\d+)$/.exec(name) ?? [];
  return { kind, number };
}
