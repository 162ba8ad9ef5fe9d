/** Keeping a value across reloads. */

/**
 * @template T
 * @typedef {{ load(): T, save(value: T): unknown }} Store  Keeps one value. `save` may be asynchronous.
 */

/**
 * A value kept as JSON in `localStorage` or the like. It is read afresh each time, because tabs share it.
 * @template T
 * @param {Storage} storage
 * @param {string} key
 * @param {T} initial  What it holds while nothing readable has been saved.
 * @returns {Store<T>}
 */
export function jsonStore(storage, key, initial) {
  return {
    load() {
      try {
        return JSON.parse(storage.getItem(key) ?? "null") ?? structuredClone(initial);
      } catch {
        return structuredClone(initial);
      }
    },
    save: (value) => storage.setItem(key, JSON.stringify(value)),
  };
}
