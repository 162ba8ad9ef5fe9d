/** A page with nothing but an engine, and what the tests do with it. */

import { Engine } from "./client/engine.mjs";
import { Link } from "./client/link.mjs";

const store = new URLSearchParams(location.search).get("store");
const engine = new Engine({ url: "engine/", store, lang: "en", seed: 1 });
const states = [];
engine.onChange(() => states.push([engine.status, engine.progress]));

/** A link whose queue outlasts the tab. */
function link(hello, queue = "queue") {
  return new Link({
    socket: () => engine.socket(),
    hello: () => ({ secret: "", world: "test", ...hello }),
    queue: {
      load: () => JSON.parse(localStorage.getItem(queue) ?? "[]"),
      save: async (entries) => localStorage.setItem(queue, JSON.stringify(entries)),
    },
    say: (key) => key,
  });
}

/** Joins a websocket to a connection to the engine, so that a client outside the browser can use that. */
function relay(url) {
  const [outer, inner] = [new WebSocket(url), engine.socket()];
  const opened = (socket) => new Promise((resolve) => (socket.onopen = resolve));
  const both = Promise.all([opened(outer), opened(inner)]);
  outer.binaryType = "arraybuffer";
  outer.onmessage = ({ data }) =>
    both.then(() => inner.send(typeof data === "string" ? data : new Uint8Array(data)));
  outer.onclose = () => both.then(() => inner.close());
  inner.onmessage = ({ data }) => outer.send(data);
  inner.onclose = ({ code }) => outer.close(1000, String(code));
}

Object.assign(window, { engine, states, link, relay });
