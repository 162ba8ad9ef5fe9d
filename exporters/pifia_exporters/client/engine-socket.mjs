/**
 * A connection to the engine in a browser, with as much of a WebSocket's shape as a Link uses.
 *
 * @import { FromEngine, FromTab } from "./engine-messages.mjs"
 */

/** A websocket's code for a connection that was lost. */
const LOST = 1006;

export class EngineSocket {
  /** @type {WebSocket["readyState"]} */
  readyState = WebSocket.CONNECTING;
  /** @type {((event: Event) => unknown) | null} */
  onopen = null;
  /** @type {((event: MessageEvent) => unknown) | null} */
  onmessage = null;
  /** @type {((event: CloseEvent) => unknown) | null} */
  onclose = null;

  #connection;
  #onEnd;
  /** @type {((message: FromTab) => void) | undefined} Leads to its engine, once there is one. */
  #post;

  /**
   * @param {string} connection  Its name, which no other has.
   * @param {() => void} onEnd
   */
  constructor(connection, onEnd) {
    this.#connection = connection;
    this.#onEnd = onEnd;
  }

  /** @param {string | Uint8Array} frame */
  send(frame) {
    if (this.readyState === WebSocket.OPEN)
      this.#post?.({ kind: "frame", connection: this.#connection, frame });
  }

  close() {
    if (this.readyState === WebSocket.CLOSED) return;
    this.#post?.({ kind: "close", connection: this.#connection });
    this.#end(LOST);
  }

  /** Whether it has asked an engine to let it in. Until then it can wait for any. */
  get hasDialled() {
    return Boolean(this.#post);
  }

  /** @param {(message: FromTab) => void} post */
  dial(post) {
    if (this.#post) return;
    this.#post = post;
    post({ kind: "open", connection: this.#connection });
  }

  /** @param {FromEngine} message */
  hear(message) {
    if (message.kind === "frame") this.onmessage?.(new MessageEvent("message", { data: message.frame }));
    else if (message.kind === "closed") this.#end(message.code);
    else {
      this.readyState = WebSocket.OPEN;
      this.onopen?.(new Event("open"));
    }
  }

  /** @param {number} code */
  #end(code) {
    this.readyState = WebSocket.CLOSED;
    this.#onEnd();
    queueMicrotask(() => this.onclose?.(new CloseEvent("close", { code })));
  }
}
