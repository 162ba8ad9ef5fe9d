/** Where the console starts inside Foundry. The page round it runs the engine, and lends it through the frame. */

import { host } from "./host.mjs";

const { openSocket } = /** @type {Element & { openSocket: () => WebSocket }} */ (frameElement);

// The module's own queue is in the same storage, and only the module may send what is in it.
Object.assign(host, { isCompanion: false, socket: openSocket, queues: "pifia.console.queue" });
await import("./main.mjs");
