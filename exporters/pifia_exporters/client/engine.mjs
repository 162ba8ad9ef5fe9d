/**
 * A page's way to the engine that runs in a web worker. All the tabs that name one store share one engine.
 *
 * A tab that hears no engine starts a worker, and ends it again if it hears one before that is loaded. Two may
 * still start at once. The later one then has the higher term, which every tab follows and the storage enforces.
 * None of it needs Web Locks, which plain http lacks.
 *
 * @import { Announcement, Beat, FromEngine, FromTab, FromWorker, Problem } from "./engine-messages.mjs"
 */

import { EngineSocket } from "./engine-socket.mjs";

/** Ticks are counted, not seconds, so that a computer that wakes from sleep doesn't take the engine for dead. */
const TICK_MS = 1000;
const TICKS_TO_TAKE_OVER = 5;
const CALM_MS = 60_000;

export class Engine {
  /** @type {"stopped" | "starting" | "ready" | "failed"} */
  status = "stopped";
  /** From 0 to 1, while it starts. */
  progress = 0;
  /** @type {Problem | null} Why it has failed, or why the last change was not stored. */
  problem = null;
  /** @type {boolean | null} Whether the browser has promised to keep the storage, once that is known. */
  lasting = null;

  #options;
  #name;
  #tab = crypto.getRandomValues(new Uint32Array(4)).join("-");
  #events = new EventTarget();
  /** @type {Map<string, EngineSocket>} */
  #sockets = new Map();
  #socketsMade = 0;
  /** @type {AbortController | undefined} Ends what `start` began. */
  #running;
  /** @type {BroadcastChannel | undefined} */
  #announcements;
  /** @type {BroadcastChannel | undefined} To the engine of `#term`, while that is thought to be alive. */
  #line;
  #term = 0;
  /** The latest term that is known to be over. Its last beat may still be on its way. */
  #endedTerm = 0;
  #isPaused = false;
  #silentTicks = 0;
  #crashedAt = 0;
  /** @type {{ worker: Worker, isClaiming: boolean, term?: number } | undefined} This page's own. */
  #own;

  /**
   * @param {object} options
   * @param {URL | string} options.url  The folder of the engine's files, with its last slash.
   * @param {string} options.store  Names the campaign. Stores share nothing.
   * @param {string} options.lang  The engine's language, until the GM chooses one.
   * @param {number} [options.seed]  Makes the dice repeat.
   */
  constructor(options) {
    this.#options = options;
    this.#name = `pifia-engine:${options.store}`;
  }

  /**
   * @param {() => unknown} listener  Called when the status, the progress, the problem or `lasting` changes.
   * @param {AbortSignal} [until]
   */
  onChange(listener, until) {
    this.#events.addEventListener("change", () => listener(), { signal: until });
  }

  /**
   * Joins the store's engine, or runs it. After a failure, this tries again.
   * @param {{ afresh?: boolean }} [options]  `afresh` sets the stored campaign aside among the backups.
   */
  start({ afresh = false } = {}) {
    if (this.#running) return;
    this.#running = new AbortController();
    this.#update({ status: "starting", progress: 0, problem: null });
    try {
      this.#listen(this.#running.signal);
    } catch (error) {
      return this.#fail({ key: "engine_refused", detail: String(error) });
    }
    this.#runOwn(afresh);
    void this.#learnIfLasting(() => navigator.storage.persisted());
  }

  /** Closes this page's connections. If the engine runs here, another tab takes it over. */
  stop() {
    this.#leave();
    this.#update({ status: "stopped" });
  }

  /** @returns {Promise<void>} Resolves when an engine is serving, however long that takes. */
  ready() {
    return new Promise((resolve) => {
      const done = new AbortController();
      const check = () => {
        if (this.status !== "ready") return;
        done.abort();
        resolve();
      };
      this.onChange(check, done.signal);
      check();
    });
  }

  /** A new connection, for a Link. It opens once the engine is ready. */
  socket() {
    if (this.status === "stopped" && !this.#isPaused) this.start();
    this.#socketsMade += 1;
    const connection = `${this.#tab} ${this.#socketsMade}`;
    const socket = new EngineSocket(connection, () => this.#sockets.delete(connection));
    this.#sockets.set(connection, socket);
    if (this.status === "ready") socket.dial(this.#post);
    if (this.status === "failed") socket.close();
    return socket;
  }

  /** Asks the browser to keep the storage for good. Some ask the user, so call it after a click. */
  askToLast() {
    return this.#learnIfLasting(() => navigator.storage.persist());
  }

  /** @param {() => Promise<boolean>} ask */
  async #learnIfLasting(ask) {
    // Plain http has no `navigator.storage`.
    this.#update({ lasting: Boolean(navigator.storage) && (await ask().catch(() => false)) });
  }

  /** @param {AbortSignal} signal */
  #listen(signal) {
    const announcements = (this.#announcements = new BroadcastChannel(this.#name));
    announcements.onmessage = ({ data }) => this.#hear(data);
    const replies = new BroadcastChannel(`${this.#name} to ${this.#tab}`);
    replies.onmessage = (/** @type {MessageEvent<FromEngine>} */ { data }) => {
      this.#sockets.get(data.connection)?.hear(data);
    };
    const timer = setInterval(() => this.#tick(), TICK_MS);
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      announcements.close();
      replies.close();
    });
    const pause = () => {
      this.#isPaused = true;
      this.stop();
      const paused = new AbortController();
      const resume = () => {
        paused.abort();
        this.#isPaused = false;
        this.start();
      };
      addEventListener("pageshow", resume, { signal: paused.signal });
      document.addEventListener("resume", resume, { signal: paused.signal });
    };
    addEventListener("pagehide", pause, { signal });
    document.addEventListener("freeze", pause, { signal });
    announcements.postMessage({ kind: "who" });
  }

  #post = (/** @type {FromTab} */ message) => this.#line?.postMessage({ ...message, tab: this.#tab });

  /** @param {Announcement} announcement */
  #hear(announcement) {
    if (announcement.kind === "beat") this.#follow(announcement);
    if (announcement.kind === "gone" && announcement.term === this.#term) this.#takeOver();
  }

  /** @param {Beat} beat */
  #follow({ term, ready, problem }) {
    if (term < this.#term || term <= this.#endedTerm) return;
    const own = this.#own;
    // One that is claiming may be about to get a higher term still, and is left to find out.
    if (own && (!own.isClaiming || term > (own.term ?? Infinity))) this.#endOwn();
    if (term > this.#term) this.#hangUp();
    this.#term = term;
    this.#silentTicks = 0;
    this.#line ??= new BroadcastChannel(`${this.#name} to ${term}`);
    this.#post({ kind: "here" });
    if (ready) this.#sockets.forEach((socket) => socket.dial(this.#post));
    const isSame = problem?.key === this.problem?.key;
    this.#update({ status: ready ? "ready" : "starting", problem: isSame ? this.problem : problem });
  }

  #tick() {
    this.#silentTicks += 1;
    if (!this.#own && this.#silentTicks > TICKS_TO_TAKE_OVER) this.#runOwn();
  }

  #takeOver() {
    this.#endedTerm = Math.max(this.#endedTerm, this.#term);
    this.#hangUp();
    this.#update({ status: "starting" });
    this.#runOwn();
  }

  #runOwn(afresh = false) {
    if (this.#own) return;
    const { url, lang, seed } = this.#options;
    /** @type {Worker} */
    let worker;
    try {
      worker = new Worker(new URL("worker.mjs", new URL(url, document.baseURI)), { type: "module" });
    } catch (error) {
      return this.#fail({ key: "engine_unloaded", detail: String(error) });
    }
    this.#own = { worker, isClaiming: false };
    worker.onmessage = ({ data }) => this.#hearOwn(data);
    worker.onerror = (event) => {
      event.preventDefault();
      const key = this.#own?.isClaiming ? "engine_crashed" : "engine_unloaded";
      this.#fail({ key, detail: event.message || "worker.mjs" });
    };
    worker.postMessage({ name: this.#name, lang, seed, afresh });
    this.#update({ progress: 0 });
  }

  /** @param {FromWorker} message */
  #hearOwn(message) {
    const own = this.#own;
    if (!own) return;
    switch (message.kind) {
      case "progress":
        return this.#update({ progress: Math.round(message.fraction * 100) / 100 });
      case "loaded":
        own.isClaiming = true;
        return own.worker.postMessage("claim");
      case "claimed":
        own.term = message.term;
        if (own.term < this.#term) this.#endOwn();
        return;
      case "superseded":
        this.#endOwn();
        if (own.term === undefined || own.term >= this.#term) this.#takeOver();
        return this.#announcements?.postMessage({ kind: "who" });
      case "failed":
        return this.#fail(message.problem);
    }
  }

  #endOwn() {
    if (!this.#own) return;
    const { worker, term } = this.#own;
    worker.onmessage = worker.onerror = null;
    worker.terminate();
    this.#own = undefined;
    if (!term) return;
    this.#endedTerm = Math.max(this.#endedTerm, term);
    this.#announcements?.postMessage({ kind: "gone", term });
  }

  /** Ends the connections to the engine that was followed. Those that are still waiting go to the next. */
  #hangUp() {
    for (const socket of this.#sockets.values()) if (socket.hasDialled) socket.close();
    this.#line?.close();
    this.#line = undefined;
  }

  #leave() {
    this.#sockets.forEach((socket) => socket.close());
    this.#hangUp();
    this.#endOwn();
    this.#running?.abort();
    this.#running = this.#announcements = undefined;
  }

  /** @param {Problem} problem */
  #fail(problem) {
    // Nothing is lost in a crash, so the game goes on. If it comes again soon, going on would only repeat it.
    if (
      problem.key === "engine_crashed" &&
      this.status === "ready" &&
      Date.now() - this.#crashedAt > CALM_MS
    ) {
      this.#crashedAt = Date.now();
      this.#endOwn();
      return this.#takeOver();
    }
    this.#leave();
    this.#update({ status: "failed", problem });
  }

  /** @param {Partial<Pick<Engine, "status" | "progress" | "problem" | "lasting">>} news */
  #update(news) {
    if (Object.entries(news).every(([key, value]) => Reflect.get(this, key) === value)) return;
    Object.assign(this, news);
    this.#events.dispatchEvent(new Event("change"));
  }
}
