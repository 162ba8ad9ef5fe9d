/**
 * What the console runs on. By default that is the companion that served the page. A page that runs the engine in
 * the browser changes these before it imports `main.mjs`.
 */

import { h } from "../client/dom.mjs";

export const host = {
  /** Only the companion pairs, reaches the computer's files and can be quit. */
  isCompanion: true,
  /** Opens a connection that speaks the protocol. */
  socket: () => new WebSocket(`ws://${location.host}/`),
  /** How the keys of its queues begin. A tabletop on the same origin has queues that it must not send. */
  queues: "pifia.queue",
  /** Play's queued moves each wait for this before they are sent. */
  mayPlay: () => Promise.resolve(),
  /** The host's own warnings, shown above every tab. */
  notices: h("div", { className: "host-notices" }),
  /** What a host other than the companion adds to Set-up. */
  details: h("div", { className: "stack" }),
};
