/**
 * The engine's line to every tab of its store, its own included. All hear its beat on the store's channel, and
 * each tab has a channel of its own for its connections.
 *
 * @import { Beat, FromEngine, FromTab, Problem } from "../../client/engine-messages.mjs"
 */

const BEAT_MS = 1000;
/** A tab that has crashed or frozen says no goodbye, and must not stay the applier. */
const BEATS_TO_DROP_A_TAB = 8;
const LOST = 1006;

/**
 * @typedef {object} Listener
 * @property {(connection: string) => void} connect
 * @property {(connection: string, frame: Uint8Array, isText: boolean) => void} receive
 * @property {(connection: string) => void} disconnect
 */
/** @typedef {{ channel: BroadcastChannel, connections: Set<string>, silentBeats: number }} Tab */

export class Switchboard {
  #name;
  #term;
  #channel;
  /** @type {Listener | undefined} While there is none, the engine is not ready. */
  #listener;
  /** @type {Problem | null} */
  #problem = null;
  /** @type {Map<string, Tab>} */
  #tabs = new Map();

  /**
   * @param {string} name
   * @param {number} term
   */
  constructor(name, term) {
    this.#name = name;
    this.#term = term;
    this.#channel = new BroadcastChannel(name);
    this.#channel.onmessage = ({ data }) => data.kind === "who" && this.#beat();
    setInterval(() => {
      this.#dropSilentTabs();
      this.#beat();
    }, BEAT_MS);
    this.#beat();
    new BroadcastChannel(`${name} to ${term}`).onmessage = ({ data }) => this.#hear(data);
  }

  /** @param {Listener} listener */
  serve(listener) {
    this.#listener = listener;
    this.#beat();
  }

  /** Closes every connection, and takes no more until `serve`. */
  pause() {
    this.#listener = undefined;
    this.#beat();
    for (const { connections } of this.#tabs.values()) {
      for (const connection of connections) this.send({ kind: "closed", connection, code: LOST });
    }
  }

  /** @param {Problem | null} problem */
  report(problem) {
    if (problem === this.#problem) return;
    this.#problem = problem;
    this.#beat();
  }

  /** @param {FromEngine} message */
  send(message) {
    for (const { channel, connections } of this.#tabs.values()) {
      if (!connections.has(message.connection)) continue;
      channel.postMessage(message);
      if (message.kind === "closed") connections.delete(message.connection);
    }
  }

  #beat() {
    /** @type {Beat} */
    const beat = { kind: "beat", term: this.#term, ready: Boolean(this.#listener), problem: this.#problem };
    this.#channel.postMessage(beat);
  }

  /** @param {FromTab & { tab: string }} message */
  #hear(message) {
    const tab = this.#tab(message.tab);
    tab.silentBeats = 0;
    if (message.kind === "here") return;
    const { connection } = message;
    if (message.kind === "open") {
      tab.connections.add(connection);
      this.#listener?.connect(connection);
      this.send(this.#listener ? { kind: "opened", connection } : { kind: "closed", connection, code: LOST });
    } else if (message.kind === "close") {
      if (tab.connections.delete(connection)) this.#listener?.disconnect(connection);
    } else if (tab.connections.has(connection)) {
      const { frame } = message;
      const isText = typeof frame === "string";
      this.#listener?.receive(connection, isText ? new TextEncoder().encode(frame) : frame, isText);
    } else {
      tab.channel.postMessage({ kind: "closed", connection, code: LOST }); // It was dropped while frozen.
    }
  }

  /** @param {string} id */
  #tab(id) {
    const tab = this.#tabs.get(id) ?? {
      channel: new BroadcastChannel(`${this.#name} to ${id}`),
      connections: new Set(),
      silentBeats: 0,
    };
    this.#tabs.set(id, tab);
    return tab;
  }

  #dropSilentTabs() {
    for (const [id, tab] of this.#tabs) {
      tab.silentBeats += 1;
      if (tab.silentBeats <= BEATS_TO_DROP_A_TAB) continue;
      for (const connection of tab.connections) {
        this.#listener?.disconnect(connection);
        this.send({ kind: "closed", connection, code: LOST });
      }
      tab.channel.close();
      this.#tabs.delete(id);
    }
  }
}
