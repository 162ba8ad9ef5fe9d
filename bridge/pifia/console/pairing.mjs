/** Pairing from the address that the console was opened at. */

import { secret } from "./bridge.mjs";
import { host } from "./host.mjs";

/**
 * Takes the pairing code, or a ticket for it, out of the address bar, where it could be seen or bookmarked.
 * @returns {Promise<boolean>} Whether the address had either.
 */
export async function pairFromAddress() {
  if (!host.isCompanion) return false;
  const given = new URLSearchParams(location.hash.slice(1));
  const ticket = given.get("ticket");
  if (!given.get("secret") && !ticket) return false;
  history.replaceState(null, "", location.pathname);
  const code = ticket ? await trade(ticket) : given.get("secret");
  if (code) secret.save(code);
  return true;
}

/**
 * @param {string} ticket
 * @returns {Promise<string | undefined>} Nothing for a spent ticket. The browser may have the code anyway.
 */
function trade(ticket) {
  return new Promise((resolve) => {
    const socket = host.socket();
    socket.onopen = () =>
      socket.send(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "pair", params: { ticket } }));
    socket.onmessage = (message) => resolve(JSON.parse(message.data).result?.secret);
    socket.onclose = () => resolve(undefined);
  });
}
