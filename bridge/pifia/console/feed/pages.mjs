/**
 * The part of a world's history that has been read: from the latest event back, as far as the GM has gone.
 *
 * @import { Methods } from "pifia/protocol"
 * @import { Link } from "../../client/link.mjs"
 */

import { eventOf } from "../../client/receipts.mjs";

/** @typedef {Methods["feed"]["result"]["entries"][number]} Entry */

/** A search reads on until it has found this many more, or there is no more to read. */
const AT_LEAST = 20;
const PAGE = 100;

/** Its methods read the bridge, and must be called one at a time. */
export class Pages {
  /** @type {Entry[]} Oldest first. */
  entries = [];
  search;
  /** Set when another search has taken its place, which ends any long read. */
  isAbandoned = false;

  #link;
  /** The `seq` up to which it has read. */
  #newest = 0;
  /** @type {number | null} The `before` of the next page back. */
  #earlier = null;

  /**
   * @param {Link} link
   * @param {string} search
   */
  constructor(link, search) {
    this.#link = link;
    this.search = search;
  }

  get hasEarlier() {
    return this.#earlier !== null;
  }

  /** The oldest entry that a tabletop has yet to apply. */
  get unapplied() {
    return this.entries.find(({ delivery }) => delivery === "waiting" || delivery === "offered");
  }

  /** @param {number} latest  The world's latest `seq`. */
  async readNew(latest) {
    if (!this.#newest) {
      [this.#newest, this.#earlier] = [latest, latest + 1];
      return this.readEarlier();
    }
    while (this.#newest < latest) {
      const through = Math.min(latest, this.#newest + PAGE);
      const { entries } = await this.#read(this.#newest, through + 1);
      this.entries.push(...entries);
      this.#newest = through;
    }
  }

  async readEarlier() {
    const wanted = this.entries.length + AT_LEAST;
    while (this.#earlier !== null && this.entries.length < wanted && !this.isAbandoned) {
      const { entries, earlier } = await this.#read(0, this.#earlier);
      this.entries.unshift(...entries);
      this.#earlier = earlier;
    }
  }

  /** A tabletop applies them in order, so the page that starts at the oldest has any news. */
  async rereadUnapplied() {
    const first = this.unapplied?.resolution.seq;
    if (first) await this.#reread(first - 1, first + PAGE);
  }

  /** @param {string} id  An event that has been undone, along with its answers. */
  async rereadEvent(id) {
    const parts = this.entries.filter(({ resolution }) => eventOf(resolution) === id);
    for (const { resolution } of parts) await this.#reread(resolution.seq - 1, resolution.seq + 1);
  }

  /** @param {number} count  The rest can be read again. */
  keepLatest(count) {
    if (this.entries.length <= count) return;
    this.entries = this.entries.slice(-count);
    this.#earlier = this.entries[0]?.resolution.seq ?? null;
  }

  /**
   * @param {number} after
   * @param {number} before
   */
  async #reread(after, before) {
    const { entries } = await this.#read(after, before);
    const fresh = new Map(entries.map((entry) => [entry.resolution.seq, entry]));
    this.entries = this.entries.map((entry) => fresh.get(entry.resolution.seq) ?? entry);
  }

  /**
   * @param {number} after
   * @param {number} before
   */
  #read(after, before) {
    return this.#link.call("feed", { after, before, search: this.search });
  }
}
