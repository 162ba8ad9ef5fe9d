/**
 * The data folder in IndexedDB: a list of its files, and their blocks. Each save is one transaction, so what is
 * stored is always the whole folder as it was at one moment.
 *
 * Each save leaves a new mark, and first checks that the mark is the one that this engine last saw. Taking the
 * folder changes it too. So of two engines only one can go on writing, whatever their tabs believe.
 *
 * @import { Block, Copy, Entry } from "./folder.mjs"
 */

import { BLOCK_BYTES } from "./folder.mjs";

const STORES = ["folder", "blocks"];

/** Another engine has taken the folder, or the browser has erased it. */
export class Superseded extends Error {}

/** @param {unknown} error */
export const isFull = (error) => error instanceof DOMException && error.name === "QuotaExceededError";

export class Storage {
  /** It grows from each engine to the next. */
  term = 0;

  #database;
  /** @type {Entry[]} */
  #stored = [];
  /** @type {number | undefined} */
  #mark;

  /** @param {IDBDatabase} database */
  constructor(database) {
    this.#database = database;
  }

  /**
   * @param {string} name
   * @param {() => void} onErased  The browser has closed the database, as it does when its data is cleared.
   */
  static async open(name, onErased) {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => STORES.forEach((store) => request.result.createObjectStore(store));
    const database = await resultOf(request);
    database.onclose = database.onversionchange = onErased;
    return new Storage(database);
  }

  /** Takes the folder from whichever engine had it. If there is no room even for that, the first save does. */
  async claim() {
    const transaction = this.#database.transaction(STORES, "readwrite");
    const folder = transaction.objectStore("folder");
    // The clock keeps terms growing even when the last one was erased, or never stored.
    this.term = Math.max(Date.now(), ((await resultOf(folder.get("term"))) ?? 0) + 1);
    folder.put(this.term, "term");
    folder.put(Math.random(), "mark");
    await endOf(transaction).catch((error) => {
      if (!isFull(error)) throw error;
    });
  }

  /** @returns {Promise<{ copies: Copy[], incomplete: string[] }>} The whole files, and the paths of any others. */
  async load() {
    const transaction = this.#database.transaction(STORES);
    this.#mark = await resultOf(transaction.objectStore("folder").get("mark"));
    this.#stored = (await resultOf(transaction.objectStore("folder").get("entries"))) ?? [];
    /** @type {{ copies: Copy[], incomplete: string[] }} */
    const loaded = { copies: [], incomplete: [] };
    for (const entry of this.#stored) {
      const content = new Uint8Array(entry.size);
      /** @type {Block[]} */
      const blocks = await resultOf(transaction.objectStore("blocks").getAll(blocksOf(entry.id)));
      for (const block of blocks) {
        const start = block.index * BLOCK_BYTES;
        content.set(block.content.subarray(0, entry.size - start), start);
      }
      if (blocks.length === Math.ceil(entry.size / BLOCK_BYTES)) loaded.copies.push({ ...entry, content });
      else loaded.incomplete.push(entry.path);
    }
    return loaded;
  }

  /**
   * Resolves once it is on the disk.
   * @param {Entry[]} entries  All that the folder has.
   * @param {Block[]} written
   */
  async save(entries, written) {
    const transaction = this.#database.transaction(STORES, "readwrite", { durability: "strict" });
    const [folder, blocks] = [transaction.objectStore("folder"), transaction.objectStore("blocks")];
    if ((await resultOf(folder.get("mark"))) !== this.#mark) throw new Superseded();
    const mark = Math.random();
    try {
      const sizes = new Map(entries.map(({ id, size }) => [id, size]));
      for (const { id, size } of this.#stored) {
        const left = sizes.get(id) ?? 0;
        if (left < size) blocks.delete(blocksOf(id, Math.ceil(left / BLOCK_BYTES)));
      }
      for (const block of written) blocks.put(block, [block.id, block.index]);
      folder.put(entries, "entries");
      folder.put(mark, "mark");
    } catch (error) {
      transaction.abort(); // Left alone, it would store the half that it has.
      throw error;
    }
    await endOf(transaction);
    this.#stored = entries;
    this.#mark = mark;
  }
}

/** @param {number} id */
function blocksOf(id, first = 0) {
  return IDBKeyRange.bound([id, first], [id, Infinity]);
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransaction} transaction */
function endOf(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error("aborted"));
  });
}
