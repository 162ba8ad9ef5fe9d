/** What pages and the engine's worker say to each other. There are only types here. */

/**
 * @typedef {object} Problem  A sentence of the `web` catalogue, and its one argument.
 * @property {"engine_unloaded" | "engine_refused" | "engine_unopened" | "engine_crashed" | "engine_full" | "engine_unstored"} key
 * @property {string} detail
 */

/**
 * Between a worker and the page that started it.
 * @typedef {{ name: string, lang: string, seed?: number, afresh: boolean }} Start
 * @typedef {{ kind: "progress", fraction: number }
 *   | { kind: "loaded" }
 *   | { kind: "claimed", term: number }
 *   | { kind: "superseded" }
 *   | { kind: "failed", problem: Problem }} FromWorker
 */

/**
 * On the store's channel, which all hear. A term names one engine, and a later engine has a higher one.
 * @typedef {{ kind: "beat", term: number, ready: boolean, problem: Problem | null }} Beat
 * @typedef {Beat | { kind: "who" } | { kind: "gone", term: number }} Announcement
 */

/**
 * Between one tab and the engine.
 * @typedef {{ kind: "here" }
 *   | { kind: "open", connection: string }
 *   | { kind: "close", connection: string }
 *   | { kind: "frame", connection: string, frame: string | Uint8Array }} FromTab
 * @typedef {{ kind: "opened", connection: string }
 *   | { kind: "closed", connection: string, code: number }
 *   | { kind: "frame", connection: string, frame: string }} FromEngine
 */

export {};
