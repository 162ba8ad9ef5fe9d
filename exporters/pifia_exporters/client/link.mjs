/**
 * A connection to the bridge. It pairs, reconnects, follows the open questions, and keeps a queue of requests
 * that survives a reload.
 *
 * @import { Methods, Question, Resolution } from "pifia/protocol"
 * @import { Store } from "./storage.mjs"
 */

import { INTERNAL_ERROR, Offline, Refusal, TOO_LARGE, TRY_LATER, WRONG_SECRET } from "./errors.mjs";

/** The waits between attempts to connect. The last one repeats. */
const RETRY_MS = [250, 500, 1000, 2000, 5000];
/**
 * A silent bridge is pinged after two beats, and given up after five. Beats are counted, not seconds, because a
 * browser holds a hidden tab's timers back. The pings also keep a service worker from being stopped.
 */
const BEAT_MS = 2800;
const BEATS_TO_PING = 2;
const BEATS_TO_GIVE_UP = 5;
/** The bridge closes a connection that sends more at once. */
const MAX_FRAME_BYTES = 2 ** 20;
/** A backlog can be thousands of notifications, and the page is not redrawn for each. */
const REDRAW_MS = 100;

/** What `deliver` resolves to when a request has more steps to go. It keeps its place in the queue. */
export const UNFINISHED = Symbol("unfinished");

/**
 * The part of a WebSocket that a link uses. The engine in a browser has sockets of this shape too.
 * @typedef {Pick<WebSocket, "readyState" | "onopen" | "onmessage" | "onclose" | "close"> & { send(frame: string): void }} Socket
 */
/** @typedef {"offline" | "online" | "unpaired"} Status */
/** @typedef {"roll" | "answer" | "turn" | "rolled" | "pass_time" | "hp" | "end_scene" | "act" | "undo" | "ack"} QueuedMethod */
/** @typedef {{ [M in QueuedMethod]: { method: M, params: Methods[M]["params"] } }[QueuedMethod]} Request */
/** @typedef {Request & { key: string, at: number }} QueuedRequest  `key` tells a repeat, and `at` is when it was queued. */

/**
 * @typedef {object} LinkEvents
 * @property {void} change  The status, the role, the queue or the open questions.
 * @property {void} pack  The link is up, or the bridge has a new pack.
 * @property {void} tracker  The tracker of a physical table has been edited.
 * @property {Resolution} resolution  Replies, notifications and offers alike. One may come more than once.
 * @property {{ entry: QueuedRequest, error: Refusal }} refused
 */

export class Link {
  /** @type {Status} */
  status = "offline";
  /**
   * What answered the last `hello`: the companion, or the engine in a browser.
   * @type {Methods["hello"]["result"]["shell"]}
   */
  shell = "companion";
  /** Whether the bridge sends its offers here. */
  isApplier = false;
  /** @type {Map<string, Question>} */
  questions = new Map();
  /**
   * Sends a queued request. A tabletop can replace it to bring a request up to date first.
   * @type {(entry: QueuedRequest) => Promise<unknown>}
   */
  deliver = (entry) => this.call(entry.method, entry.params);

  /** While this returns true, only acks and undos leave the queue. The Applier replaces it. */
  holding = () => false;

  #options;
  /** @type {Socket | undefined} */
  #socket;
  /** @type {Map<number, (reply: { result?: unknown, error?: ConstructorParameters<typeof Refusal>[0] }) => void>} */
  #replies = new Map();
  #events = new EventTarget();
  #lastId = 0;
  #failures = 0;
  #flushing = false;
  #silentBeats = 0;
  /** The world's latest `seq` when this connection began. */
  #arrivalSeq = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} For the next beat, or the next attempt to connect. */
  #timer;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #redraw;

  /**
   * @param {object} options
   * @param {() => Socket} options.socket
   * @param {() => Omit<Methods["hello"]["params"], "protocol">} options.hello
   * @param {Store<QueuedRequest[]>} options.queue
   * @param {(key: "too_large_to_send") => string} options.say  Gives a sentence of the `web` catalogue.
   */
  constructor(options) {
    this.#options = options;
  }

  /**
   * @template {keyof LinkEvents} E
   * @param {E} event
   * @param {(detail: LinkEvents[E]) => unknown} listener
   * @param {AbortSignal} [until]
   */
  on(event, listener, until) {
    const relay = (/** @type {Event} */ e) => listener(/** @type {CustomEvent} */ (e).detail);
    this.#events.addEventListener(event, relay, { signal: until });
  }

  /**
   * Connects afresh, and keeps trying until `stop` or a wrong secret.
   * @returns {Promise<Status>} How the first attempt ended.
   */
  start() {
    this.stop();
    return new Promise((resolve) => {
      /** @type {Socket} */
      let socket;
      try {
        socket = this.#socket = this.#options.socket();
      } catch {
        return resolve("offline"); // The browser forbids the address, so trying again is no use.
      }
      const retry = () => {
        this.stop();
        resolve(this.status);
        const wait = RETRY_MS[this.#failures] ?? RETRY_MS.at(-1);
        this.#failures += 1;
        this.#timer = setTimeout(() => this.start(), wait);
      };
      socket.onopen = () => this.#greet().then(() => resolve(this.status));
      socket.onmessage = (message) => this.#receive(JSON.parse(message.data));
      socket.onclose = retry;
      this.#silentBeats = 0;
      this.#scheduleBeat(retry);
    });
  }

  /** @param {Status} [status] */
  stop(status = "offline") {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = undefined;
    }
    // A reply with neither a result nor an error rejects its call as `Offline`.
    for (const settle of this.#replies.values()) settle({});
    this.#replies.clear();
    this.isApplier = false;
    if (this.status !== status) {
      this.status = status;
      this.#emit("change");
    }
  }

  /**
   * Sends a request at once, past the queue. Rejects with `Offline` or a `Refusal`.
   * @template {keyof Methods} M
   * @param {M} method
   * @param {Methods[M]["params"]} params
   * @returns {Promise<Methods[M]["result"]>}
   */
  call(method, params) {
    return new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) return reject(new Offline());
      this.#lastId += 1;
      const frame = JSON.stringify({ jsonrpc: "2.0", id: this.#lastId, method, params });
      if (new TextEncoder().encode(frame).length > MAX_FRAME_BYTES) {
        return reject(new Refusal({ code: TOO_LARGE, message: this.#options.say("too_large_to_send") }));
      }
      this.#replies.set(this.#lastId, ({ result, error }) => {
        if (!result) return reject(error ? new Refusal(error) : new Offline());
        // Handled here and not after an await, or a notification that follows could overtake it.
        if ("event_id" in params) this.#onResolution(/** @type {Resolution} */ (result));
        if (method === "hello") this.#onWelcome(/** @type {Methods["hello"]["result"]} */ (result));
        resolve(/** @type {Methods[M]["result"]} */ (result));
      });
      this.#socket.send(frame);
    });
  }

  /**
   * Queues a request, to go in order whenever the bridge can take it.
   * @template {QueuedMethod} M
   * @param {M} method
   * @param {Methods[M]["params"]} params
   */
  async send(method, params) {
    const request = /** @type {Request} */ ({ method, params });
    const key = request.method === "ack" ? `ack ${request.params.resolution}` : request.params.event_id;
    if (!this.waiting.some((entry) => entry.key === key)) {
      await this.#options.queue.save([...this.waiting, { ...request, key, at: Date.now() }]);
    }
    this.#emit("change");
    void this.flush();
  }

  /**
   * Takes an event out of the queue. One that has already left is still played.
   * @param {string} eventId
   */
  async withdraw(eventId) {
    await this.#options.queue.save(this.waiting.filter(({ key }) => key !== eventId));
    this.#emit("change");
  }

  /** The queued requests, oldest first. They are read afresh each time, because tabs may share a queue. */
  get waiting() {
    return this.#options.queue.load();
  }

  async #greet() {
    try {
      await this.call("hello", { ...this.#options.hello(), protocol: 1, watch: true });
    } catch (error) {
      if (error instanceof Refusal && error.code === WRONG_SECRET) this.stop("unpaired");
    }
  }

  /** @param {Methods["hello"]["result"]} welcome */
  #onWelcome(welcome) {
    this.status = "online";
    this.shell = welcome.shell ?? "companion";
    this.isApplier = Boolean(this.#options.hello().applies);
    this.#failures = 0;
    this.#arrivalSeq = welcome.seq;
    this.questions = new Map(welcome.questions.map((question) => [question.id, question]));
    this.#emit("pack");
    for (const offer of welcome.unapplied) this.#emit("resolution", offer);
    this.#emit("change");
    void this.flush();
  }

  /**
   * The socket of a frozen bridge stays open, so only its silence gives it away.
   * @param {() => void} giveUp
   */
  #scheduleBeat(giveUp) {
    this.#timer = setTimeout(() => {
      this.#silentBeats += 1;
      if (this.#silentBeats >= BEATS_TO_GIVE_UP) return giveUp();
      this.#scheduleBeat(giveUp);
      if (this.status !== "online") return;
      if (this.#silentBeats === BEATS_TO_PING) this.call("ping", {}).catch(() => {});
      void this.flush();
    }, BEAT_MS);
  }

  /** @param {{ id?: number | null, method?: string, params?: unknown, result?: unknown }} message */
  #receive(message) {
    this.#silentBeats = 0;
    if (message.method === "resolution") this.#onResolution(/** @type {Resolution} */ (message.params));
    else if (message.method === "question") this.#onQuestion(/** @type {Question} */ (message.params));
    else if (message.method === "pack" || message.method === "tracker") this.#emit(message.method);
    else if (message.method === "role") {
      this.isApplier = /** @type {{ applier: boolean }} */ (message.params).applier;
      this.#emit("change");
    } else if (!message.method) {
      // A bridge that can't read a frame refuses it with no id, in its turn.
      const [oldest = 0] = this.#replies.keys();
      const id = message.id ?? oldest;
      this.#replies.get(id)?.(message);
      this.#replies.delete(id);
    }
  }

  /** @param {Resolution} resolution */
  #onResolution(resolution) {
    const isBacklog = resolution.seq <= this.#arrivalSeq;
    // An old one lists the questions as they first were, not as they are.
    if (!isBacklog && !resolution.replayed && !resolution.redelivered) {
      for (const id of [resolution.answered, ...resolution.withdrawn]) this.questions.delete(id ?? "");
      for (const question of resolution.questions) this.questions.set(question.id, question);
    }
    this.#emit("resolution", resolution);
    if (isBacklog) this.#changeSoon();
    else this.#emit("change");
  }

  /** @param {Question} question  An open one that didn't fit in the reply to `hello`. */
  #onQuestion(question) {
    this.questions.set(question.id, question);
    this.#changeSoon();
  }

  #changeSoon() {
    if (this.#redraw !== undefined) return;
    this.#redraw = setTimeout(() => {
      this.#redraw = undefined;
      this.#emit("change");
    }, REDRAW_MS);
  }

  /** Sends what is queued, one request at a time. */
  async flush() {
    if (this.#flushing) return;
    this.#flushing = true;
    try {
      while (this.status === "online") {
        const entry = this.waiting.find(
          ({ method }) => method === "ack" || method === "undo" || !this.holding(),
        );
        if (!entry) break;
        await this.#deliverOne(entry);
      }
    } finally {
      this.#flushing = false;
    }
  }

  /** @param {QueuedRequest} entry */
  async #deliverOne(entry) {
    let refusal;
    try {
      if ((await this.deliver(entry)) === UNFINISHED) return;
    } catch (error) {
      if (error instanceof Offline) return; // It stays queued until the link is back.
      refusal =
        error instanceof Refusal ? error : new Refusal({ code: INTERNAL_ERROR, message: String(error) });
    }
    if (refusal?.code === TRY_LATER) {
      // The request stays first in the queue, and `flush` sends it again after this wait.
      this.#emit("refused", { entry, error: refusal });
      return new Promise((resolve) => setTimeout(resolve, RETRY_MS.at(-1)));
    }
    await this.#options.queue.save(this.waiting.filter(({ key }) => key !== entry.key));
    if (refusal) this.#emit("refused", { entry, error: refusal });
    this.#emit("change");
  }

  /**
   * @template {keyof LinkEvents} E
   * @param {E} event
   * @param {LinkEvents[E]} [detail]
   */
  #emit(event, detail) {
    this.#events.dispatchEvent(new CustomEvent(event, { detail }));
  }
}
