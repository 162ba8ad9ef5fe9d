/**
 * The one browser client of the bridge. `Link` pairs, reconnects and keeps a queue that survives a reload.
 * `Applier` turns the bridge's at-least-once offers into effects applied once.
 *
 * @import { Effect, Methods, Question, Resolution } from "pifia/protocol"
 */

const RETRY_MS = [250, 500, 1000, 2000, 5000];
/** Only a text message keeps a service worker alive, and it sleeps after 30 seconds. */
const HEARTBEAT_MS = 20_000;
const RECEIPTS_KEPT = 300;

/**
 * @template T
 * @typedef {{ load(): T, save(value: T): unknown }} Shelf  Storage for one value. `save` may be asynchronous.
 */

/** @typedef {"offline" | "online" | "unpaired"} Status */
/** @typedef {"roll" | "answer" | "turn" | "end_scene" | "act" | "undo" | "ack"} Queued */
/** @typedef {{ [M in Queued]: { method: M, params: Methods[M]["params"] } }[Queued]} Request */
/** @typedef {Request & { key: string, at: number }} Entry */

export class Refusal extends Error {
  /** @param {{ code: number, message: string, data?: { field?: string } }} error */
  constructor(error) {
    super(error.message);
    this.code = error.code;
    this.field = error.data?.field;
  }
}

export class Offline extends Error {}

/** An id for an event that happens in one tab only. `randomUUID` is missing on plain http pages. */
export function freshId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");
}

/**
 * @template T
 * @param {Storage} storage
 * @param {string} key
 * @param {T} empty
 * @returns {Shelf<T>}
 */
export function shelfIn(storage, key, empty) {
  return {
    load() {
      try {
        return JSON.parse(storage.getItem(key) ?? "null") ?? structuredClone(empty);
      } catch {
        return structuredClone(empty);
      }
    },
    save: (value) => storage.setItem(key, JSON.stringify(value)),
  };
}

/**
 * @typedef {object} LinkEvents
 * @property {void} change  The status, the role, the queue or the open questions.
 * @property {void} pack  The link is up, or the bridge has a new pack.
 * @property {Resolution} resolution  Replies, notifications and offers alike. One may come more than once.
 * @property {{ entry: Entry, error: Refusal }} refused
 */

export class Link {
  /** @type {Status} */
  status = "offline";
  /** Whether the bridge sends its offers here. */
  isApplier = false;
  /** @type {Map<string, Question>} */
  questions = new Map();
  /**
   * Sends a queued request. A tabletop can replace it to bring a request up to date first.
   * @type {(entry: Entry) => Promise<unknown>}
   */
  deliver = (entry) => this.call(entry.method, entry.params);

  /** While it says so, only acks and undos leave. */
  holding = () => false;

  #options;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<number, (reply: { result?: unknown, error?: ConstructorParameters<typeof Refusal>[0] }) => void>} */
  #replies = new Map();
  #events = new EventTarget();
  #lastId = 0;
  #failures = 0;
  #draining = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {object} options
   * @param {() => WebSocket} options.socket
   * @param {() => Omit<Methods["hello"]["params"], "protocol">} options.hello
   * @param {Shelf<Entry[]>} options.queue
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
      /** @type {WebSocket} */
      let socket;
      try {
        socket = this.#socket = this.#options.socket();
      } catch {
        return resolve("offline"); // The browser forbids the address, so trying again is no use.
      }
      socket.onopen = () => this.#greet().then(() => resolve(this.status));
      socket.onmessage = (message) => this.#receive(JSON.parse(message.data));
      socket.onclose = () => {
        this.stop();
        resolve(this.status);
        this.#timer = setTimeout(() => this.start(), RETRY_MS[this.#failures++] ?? RETRY_MS.at(-1));
      };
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
    for (const settle of this.#replies.values()) settle({});
    this.#replies.clear();
    this.isApplier = false;
    if (this.status !== status) {
      this.status = status;
      this.#emit("change");
    }
  }

  /**
   * Asks now. Rejects with `Offline` or a `Refusal`.
   * @template {keyof Methods} M
   * @param {M} method
   * @param {Methods[M]["params"]} params
   * @returns {Promise<Methods[M]["result"]>}
   */
  call(method, params) {
    return new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) return reject(new Offline());
      this.#replies.set(++this.#lastId, ({ result, error }) => {
        if (!result) return reject(error ? new Refusal(error) : new Offline());
        // At once, not after an await: a notification that follows must not overtake it.
        if ("event_id" in params) this.#hear(/** @type {Resolution} */ (result));
        if (method === "hello") this.#welcome(/** @type {Methods["hello"]["result"]} */ (result));
        resolve(/** @type {Methods[M]["result"]} */ (result));
      });
      this.#socket.send(JSON.stringify({ jsonrpc: "2.0", id: this.#lastId, method, params }));
    });
  }

  /**
   * Queues a request, to go in order whenever the bridge can take it.
   * @template {Queued} M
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

  /** Read afresh each time, because tabs may share a queue. */
  get waiting() {
    return this.#options.queue.load();
  }

  async #greet() {
    try {
      await this.call("hello", { ...this.#options.hello(), protocol: 1, watch: true });
    } catch (error) {
      if (error instanceof Refusal && error.code === 401) this.stop("unpaired");
    }
  }

  /** @param {Methods["hello"]["result"]} welcome */
  #welcome(welcome) {
    this.status = "online";
    this.isApplier = Boolean(this.#options.hello().applies);
    this.#failures = 0;
    this.questions = new Map(welcome.questions.map((question) => [question.id, question]));
    this.#emit("pack");
    for (const offer of welcome.unapplied) this.#emit("resolution", offer);
    this.#emit("change");
    this.#beat();
    void this.flush();
  }

  #beat() {
    this.#timer = setTimeout(() => {
      this.call("ping", {}).catch(() => {});
      void this.flush();
      this.#beat();
    }, HEARTBEAT_MS);
  }

  /** @param {{ id?: number, method?: string, params?: unknown, result?: unknown }} message */
  #receive(message) {
    if (message.method === "resolution") this.#hear(/** @type {Resolution} */ (message.params));
    else if (message.method === "pack") this.#emit("pack");
    else if (message.method === "role") {
      this.isApplier = /** @type {{ applier: boolean }} */ (message.params).applier;
      this.#emit("change");
    } else if (message.id) {
      this.#replies.get(message.id)?.(message);
      this.#replies.delete(message.id);
    }
  }

  /** @param {Resolution} resolution */
  #hear(resolution) {
    // A repeat lists the questions as they first were, not as they are.
    if (!resolution.replayed && !resolution.redelivered) {
      for (const id of [resolution.answered, ...resolution.withdrawn]) this.questions.delete(id ?? "");
      for (const question of resolution.questions) this.questions.set(question.id, question);
    }
    this.#emit("resolution", resolution);
    this.#emit("change");
  }

  /** Sends what is queued. */
  async flush() {
    if (this.#draining) return;
    this.#draining = true;
    try {
      const free = (/** @type {Entry} */ { method }) =>
        method === "ack" || method === "undo" || !this.holding();
      for (let entry; this.status === "online" && (entry = this.waiting.find(free));)
        await this.#deliverOne(entry);
    } finally {
      this.#draining = false;
    }
  }

  /** @param {Entry} entry */
  async #deliverOne(entry) {
    let refusal;
    try {
      await this.deliver(entry);
    } catch (error) {
      if (error instanceof Offline) return;
      refusal = error instanceof Refusal ? error : new Refusal({ code: -32603, message: String(error) });
    }
    if (refusal?.code === 503) {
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

/**
 * @typedef {object} Receipt  What applying one effect really did.
 * @property {string} token
 * @property {number} at
 * @property {number} [change]  To hit points.
 * @property {boolean} [skipped]
 * @property {Record<string, string | number | boolean>} [memo]  What the tabletop needs to reverse it.
 */
/** @typedef {{ id: string, declined?: boolean, effects: Record<number, Receipt> }} Receipts  For one Resolution. */
/** @typedef {"redelivered" | "hp_differs" | "unknown_original" | "failed"} Doubt */
/**
 * @typedef {object} Verdict
 * @property {"apply" | "done" | "decline" | "later"} choice
 * @property {Record<number, number>} [amounts]  Other damage, by the effect's index.
 * @property {number[]} [omit]  Effects to leave out.
 * @property {() => unknown} [afterwards]
 */
/**
 * @typedef {object} Tabletop
 * @property {Shelf<Receipts[]>} receipts
 * @property {(token: string) => number | null} hp
 * @property {(effect: Effect, resolution: Resolution, undoing: Receipt[]) => Promise<Partial<Receipt>>} apply
 *   Never called for a condition. For hit points it must change them by `delta` and say by how much it did.
 * @property {(offer: Resolution, doubt: Doubt | null, cancelled: AbortSignal) => Promise<Verdict>} review
 * @property {(resolution: Resolution, receipts: Receipts) => Promise<unknown>} show
 *   Draws conditions from the bridge's state and tells the table. It may be called again after a reload.
 * @property {(error: unknown) => void} fail
 */

/** Fires `change` when its line of offers has. */
export class Applier extends EventTarget {
  /** @type {Resolution[]} Oldest first. */
  offers = [];
  /** The GM has put the first offer off, or it failed. The others wait behind it. */
  paused = false;

  #link;
  #tabletop;
  #working = false;
  #cancel = new AbortController();
  /** @type {Set<string>} */
  #finished = new Set();
  /** @type {WeakSet<Resolution>} */
  #failed = new WeakSet();
  /** @type {PromiseWithResolvers<void> | undefined} */
  #busy;

  /**
   * @param {Link} link
   * @param {Tabletop} tabletop
   */
  constructor(link, tabletop) {
    super();
    this.#link = link;
    this.#tabletop = tabletop;
    link.on("resolution", (resolution) => this.#take(resolution));
    link.on("change", () => link.isApplier || this.#standDown());
    // The next roll must start from the HP that this one leaves, even if the GM takes a while over it.
    link.holding = () => this.offers.some(({ effects }) => effects.some(({ kind }) => kind === "hp"));
  }

  resume() {
    this.paused = false;
    void this.#work();
  }

  /** Resolves when nothing is being applied. It doesn't wait for the GM. */
  async settled() {
    await this.#busy?.promise;
  }

  /**
   * Sends a queued request with the HP that Pifia itself has changed since its snapshot was taken. Anyone
   * else's changes are left out, so that they show as a doubt.
   * @param {Entry} entry
   */
  async deliver({ method, params, at }) {
    await this.settled();
    const receipts = this.#tabletop.receipts.load().flatMap(({ effects }) => Object.values(effects));
    for (const token of ("tokens" in params && params.tokens) || []) {
      for (const receipt of receipts) {
        if (token.hp != null && receipt.token === token.id && receipt.at > at)
          token.hp += receipt.change ?? 0;
      }
    }
    await this.#link.call(method, params);
  }

  /** @param {Resolution} resolution */
  #take(resolution) {
    // The applier also shows what has no effects, in its turn.
    const mine = resolution.apply || (this.#link.isApplier && !resolution.effects.length);
    if (!mine || this.#finished.has(resolution.id) || this.offers.some(({ id }) => id === resolution.id))
      return;
    this.offers.push(resolution);
    this.offers.sort((a, b) => a.seq - b.seq);
    void this.#work();
  }

  /** Whoever is the applier next will be offered all of it again. */
  #standDown() {
    this.#cancel.abort();
    this.#cancel = new AbortController();
    this.#finished.clear();
    this.offers = [];
    this.paused = false;
  }

  async #work() {
    this.dispatchEvent(new Event("change"));
    if (this.#working) return;
    this.#working = true;
    for (let offer; !this.paused && (offer = this.offers[0]);) {
      const cancelled = this.#cancel.signal;
      this.#busy ??= Promise.withResolvers();
      try {
        await this.#handle(offer, cancelled);
      } catch (error) {
        this.paused = !cancelled.aborted;
        this.#failed.add(offer);
        if (!(error instanceof Offline)) this.#tabletop.fail(error);
      }
    }
    this.#working = false;
    this.#rest();
    this.dispatchEvent(new Event("change"));
  }

  #rest() {
    this.#busy?.resolve();
    this.#busy = undefined;
  }

  /**
   * @param {Resolution} offer
   * @param {AbortSignal} cancelled
   */
  async #handle(offer, cancelled) {
    const known = this.#receipts(offer.id);
    /** @type {Verdict} */
    let verdict = { choice: known?.declined ? "decline" : "apply" };
    const doubt = known?.declined ? null : this.#doubt(offer);
    if (offer.apply && (doubt || !known)) {
      // A review that takes longer than a moment is waiting for the GM, and must not hold the queue up.
      const patience = setTimeout(() => this.#rest());
      verdict = await this.#tabletop.review(offer, doubt, cancelled).finally(() => clearTimeout(patience));
      this.#busy ??= Promise.withResolvers();
    }
    if (cancelled.aborted) return;
    if (verdict.choice === "later") this.paused = true;
    else if (verdict.choice === "decline") await this.#decline(offer);
    else await this.#accept(offer, verdict, cancelled);
    await verdict.afterwards?.();
  }

  /**
   * @param {Resolution} offer
   * @returns {Doubt | null}
   */
  #doubt(offer) {
    const todo = this.#todo(offer).map(([, effect]) => effect);
    const differs = (/** @type {Effect} */ e) =>
      e.kind === "hp" && e.before !== null && e.before !== this.#tabletop.hp(e.token);
    if (this.#failed.has(offer)) return "failed";
    if (offer.redelivered && todo.length) return "redelivered";
    if (todo.some((effect) => effect.reverses?.some((ref) => !this.#receipts(ref.resolution))))
      return "unknown_original";
    return todo.some(differs) ? "hp_differs" : null;
  }

  /**
   * The effects that still need applying. Conditions never do: they are drawn from the bridge's state.
   * @param {Resolution} offer
   */
  #todo(offer) {
    const done = this.#receipts(offer.id)?.effects ?? {};
    const neverApplied = (/** @type {Effect} */ effect) =>
      effect.reverses?.every((ref) => this.#receipts(ref.resolution)) && !this.#undoing(effect).length;
    return [...offer.effects.entries()].filter(
      ([i, e]) => e.kind !== "condition" && !done[i] && !neverApplied(e),
    );
  }

  /** @param {Effect} effect */
  #undoing(effect) {
    const receipts = (effect.reverses ?? []).map((ref) => this.#receipts(ref.resolution)?.effects[ref.index]);
    return receipts.flatMap((receipt) => (receipt && !receipt.skipped ? [receipt] : []));
  }

  /**
   * @param {Resolution} offer
   * @param {Verdict} verdict
   * @param {AbortSignal} cancelled
   */
  async #accept(offer, verdict, cancelled) {
    const receipts = this.#receipts(offer.id) ?? { id: offer.id, effects: {} };
    for (const [index, effect] of this.#todo(offer)) {
      if (cancelled.aborted) return;
      const result = await this.#applyOne(offer, effect, index, verdict);
      receipts.effects[index] = { token: effect.token, at: Date.now(), ...result };
      await this.#keep(receipts);
    }
    for (const [index, effect] of offer.effects.entries()) {
      if (effect.kind !== "condition" || !verdict.omit?.includes(index)) continue;
      const { token, condition, instance } = effect;
      receipts.effects[index] = { token, at: Date.now(), skipped: true };
      await this.#link.send("act", {
        event_id: `omit-${instance}`,
        action: "clear",
        token,
        condition,
        instance,
      });
    }
    if (offer.apply && offer.method !== "turn") await this.#keep(receipts);
    // The effects have landed, so a card or an icon that can't be drawn must not hold up the game.
    await this.#tabletop.show(offer, receipts).catch((error) => {
      if (error instanceof Offline) throw error;
      this.#tabletop.fail(error);
    });
    if (offer.apply) await this.#link.call("ack", this.#ack(offer));
    if (!cancelled.aborted) this.#finish(offer);
  }

  /**
   * @param {Resolution} offer
   * @param {Effect} effect
   * @param {number} index
   * @param {Verdict} verdict
   * @returns {Promise<Partial<Receipt>>}
   */
  async #applyOne(offer, effect, index, verdict) {
    if (verdict.omit?.includes(index)) return { skipped: true };
    // Dated long ago, so that `deliver` doesn't count a change that the snapshots already have.
    if (verdict.choice === "done") return { at: 0, ...(effect.kind === "hp" && { change: effect.delta }) };
    if (effect.kind !== "hp") return this.#tabletop.apply(effect, offer, this.#undoing(effect));
    const amount = verdict.amounts?.[index] ?? effect.amount;
    const delta = -Math.min(amount, Math.max(this.#tabletop.hp(effect.token) ?? Infinity, 0));
    return this.#tabletop.apply({ ...effect, amount, delta }, offer, this.#undoing(effect));
  }

  /**
   * Acks it and the rest of its event as they stand, then undoes the event.
   * @param {Resolution} offer
   */
  async #decline(offer) {
    const root = offer.parent ?? offer.id;
    for (const part of this.offers.filter(({ id, parent }) => (parent ?? id) === root)) {
      await this.#keep({ id: part.id, effects: {}, ...this.#receipts(part.id), declined: true });
      await this.#link.send("ack", this.#ack(part));
      this.#finish(part);
    }
    if (offer.method !== "undo") await this.#link.send("undo", { event_id: undoId(root), resolution: root });
  }

  /** @param {Resolution} offer */
  #ack(offer) {
    const done = this.#receipts(offer.id)?.effects ?? {};
    const changes = offer.effects.map(
      (effect, index) => /** @type {const} */ ([effect, done[index]?.change ?? 0]),
    );
    const differing = changes.filter(([effect, change]) => effect.kind === "hp" && change !== effect.delta);
    return {
      resolution: offer.id,
      hp: Object.fromEntries(differing.map(([e, change]) => [e.token, change])),
    };
  }

  /** @param {Resolution} offer */
  #finish(offer) {
    this.#finished.add(offer.id);
    this.offers = this.offers.filter((other) => other !== offer);
    void this.#link.flush();
  }

  /** @param {string} id */
  #receipts(id) {
    return structuredClone(this.#tabletop.receipts.load().find((receipts) => receipts.id === id));
  }

  /** @param {Receipts} receipts */
  async #keep(receipts) {
    const others = this.#tabletop.receipts.load().filter(({ id }) => id !== receipts.id);
    await this.#tabletop.receipts.save([...others, receipts].slice(-RECEIPTS_KEPT));
  }
}

/**
 * The same in every tab, so that two clicks on Undo are one event.
 * @param {string} id
 */
export function undoId(id) {
  return `undo-${id}`.slice(0, 200);
}
