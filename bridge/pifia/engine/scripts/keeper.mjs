/**
 * Stores the folder whenever it changes, and holds each message back until all that was written before it is
 * stored. Python never pauses inside a transaction of the journal, so between its turns the folder is whole.
 *
 * @import { Block, Folder } from "./folder.mjs"
 * @import { Storage } from "./storage.mjs"
 */

import { BLOCK_BYTES } from "./folder.mjs";
import { Superseded } from "./storage.mjs";

/** Work in progress, and SQLite's index of its log, which it rebuilds. */
const isStored = (/** @type {string} */ path) => !/^scratch(\/|$)|-shm$/.test(path);
const isBackup = (/** @type {string} */ path) => /^backups(\/|$)/.test(path);

/** @template Message */
export class Keeper {
  #folder;
  #storage;
  #listener;
  /** @type {Message[]} */
  #held = [];
  /** @type {Set<string>} The paths that have changed since the last save began. */
  #changed = new Set();
  /** @type {Set<string>} Backups that there was no room for. They last until the engine stops. */
  #inMemoryOnly = new Set();
  /** @type {Block[]} What went with them in a save that failed. */
  #leftOver = [];
  #busy = false;

  /**
   * What the folder has that is not stored yet waits for the next change. Opening a journal writes to it, and
   * that must not keep a GM whose storage is full from reading.
   *
   * @param {Folder} folder
   * @param {Storage} storage
   * @param {object} listener
   * @param {(message: Message) => void} listener.release
   * @param {(error?: unknown) => void} listener.saved  The error says why a backup was left out.
   * @param {(error: unknown, unsent: Message[]) => void} listener.failed  After it, this keeper does no more.
   */
  constructor(folder, storage, listener) {
    this.#folder = folder;
    this.#storage = storage;
    this.#listener = listener;
    folder.onChange = (path) => {
      if (!isStored(path)) return;
      this.#changed.add(path);
      this.#wake();
    };
  }

  /** @param {Message} message */
  send(message) {
    this.#held.push(message);
    this.#wake();
  }

  #wake() {
    if (this.#busy) return;
    this.#busy = true;
    queueMicrotask(() => this.#work());
  }

  async #work() {
    while (this.#changed.size || this.#held.length) {
      const covered = this.#held.length;
      try {
        if (this.#changed.size) this.#listener.saved(await this.#save());
      } catch (error) {
        return this.#listener.failed(error, this.#held);
      }
      for (const message of this.#held.splice(0, covered)) this.#listener.release(message);
    }
    this.#busy = false;
  }

  /** A GM whose storage is full needs to download a backup most of all, so a backup alone may go unstored. */
  async #save() {
    const changed = [...this.#changed];
    this.#changed.clear();
    const wanted = (/** @type {string} */ path) => isStored(path) && !this.#inMemoryOnly.has(path);
    const entries = this.#folder.list(wanted);
    const sizes = new Map(entries.map(({ id, size }) => [id, size]));
    const stillThere = this.#leftOver.filter(({ id, index }) => index * BLOCK_BYTES < (sizes.get(id) ?? 0));
    const blocks = [...stillThere, ...this.#folder.takeBlocks(wanted)];
    this.#leftOver = [];
    try {
      await this.#storage.save(entries, blocks);
    } catch (error) {
      if (error instanceof Superseded || !changed.every(isBackup)) throw error;
      for (const { path, isFolder } of entries)
        if (!isFolder && changed.includes(path)) this.#inMemoryOnly.add(path);
      this.#leftOver = blocks;
      return error;
    }
  }
}
