/** A socket whose far end a test plays by hand, and short ways to write the protocol's messages. */

import { Link } from "../../exporters/pifia_exporters/client/link.mjs";

// Browsers have both of these, and Node 20 has neither.
globalThis.WebSocket ??= { OPEN: 1 };
Promise.withResolvers ??= () => {
  const resolvers = {};
  resolvers.promise = new Promise((resolve, reject) => Object.assign(resolvers, { resolve, reject }));
  return resolvers;
};

/** Lets every promise that can settle do so. */
export const idle = () => new Promise((resolve) => setImmediate(resolve));

/** Keeps its value as JSON, as the real stores do. */
export function memoryStore(value = []) {
  let text = JSON.stringify(value);
  return { load: () => JSON.parse(text), save: (saved) => (text = JSON.stringify(saved)) };
}

export function resolution(id, seq, effects = [], more = {}) {
  return {
    id,
    seq,
    method: "roll",
    replayed: false,
    apply: effects.length > 0,
    redelivered: false,
    visibility: "public",
    parent: null,
    answered: null,
    undoes: null,
    table: "melee-critical",
    title: "A critical",
    text: "It hurts.",
    rolls: [],
    effects,
    questions: [],
    withdrawn: [],
    warnings: [],
    context: {},
    ...more,
  };
}

export function effect(kind, more = {}) {
  return { kind, token: "orc", token_name: "Orc", text: `Orc: ${kind}.`, reverses: null, ...more };
}

/** Damage that the orc's snapshot had enough HP for. */
export function damage(amount, before) {
  return effect("hp", { amount, delta: -amount, before, after: before - amount });
}

/** What an undo gives back for an earlier Resolution's first effect. */
export function refund(amount, id) {
  return effect("hp", {
    amount: -amount,
    delta: amount,
    before: null,
    reverses: [{ resolution: id, index: 0 }],
  });
}

class FakeSocket {
  readyState = 0;
  /** The requests that have had no reply yet. */
  pending = [];

  send(text) {
    if (this.readyState !== 1) throw new Error("The socket is not open");
    this.pending.push(JSON.parse(text));
  }

  close() {
    this.readyState = 3;
  }
}

/** A Link, and the bridge's side of its newest socket. The test's timers only move when it ticks them. */
export class FakeBridge {
  sockets = [];

  constructor(test, queue = memoryStore()) {
    test.mock.timers.enable({ apis: ["setTimeout"] });
    test.after(() => this.link.stop());
    this.link = new Link({
      socket: () => {
        this.sockets.push(new FakeSocket());
        return this.socket;
      },
      hello: () => ({ secret: "secret", world: "cave", applies: true }),
      queue,
      say: (key) => key,
    });
  }

  get socket() {
    return this.sockets.at(-1);
  }

  /** The unanswered requests, as `[method, params]`. */
  get pending() {
    return this.socket.pending.map(({ method, params }) => [method, params]);
  }

  /** Starts the link, unless it is already trying, and waits for its `hello`. */
  open() {
    if (this.socket?.readyState !== 0) void this.link.start();
    this.socket.readyState = 1;
    this.socket.onopen();
  }

  async connect(welcome = {}) {
    this.open();
    await this.reply({ protocol: 1, seq: 0, unapplied: [], questions: [], ...welcome });
  }

  async drop() {
    this.socket.readyState = 3;
    this.socket.onclose();
    await idle();
  }

  reply(result = {}) {
    return this.#deliver({ id: this.socket.pending.shift().id, result });
  }

  refuse(code, data) {
    return this.#deliver({ id: this.socket.pending.shift().id, error: { code, message: "No.", data } });
  }

  notify(method, params) {
    return this.#deliver({ method, params });
  }

  #deliver(message) {
    this.socket.onmessage({ data: JSON.stringify({ jsonrpc: "2.0", ...message }) });
    return idle();
  }
}
