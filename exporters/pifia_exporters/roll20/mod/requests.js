// Requests wait in the outbox and go one at a time, so each starts from the tokens that the last one left.

/** How many turns the GM can step back through. */
const TURNS_KEPT = 50;

/**
 * Sends a message to the extension. Nothing goes until the extension has given the Mod a key.
 * @param {import("pifia/roll20").FromMod} message
 */
function whisper(message) {
  const { key } = saved();
  for (const piece of key ? toPieces(message) : []) {
    sendChat("Pifia", `/w gm ${MARK} ${key} ${piece}`, null, { noarchive: true });
  }
}

/**
 * @param {import("pifia/roll20").Order["method"]} method
 * @param {Record<string, unknown>} params
 * @param {string[]} [about]  The tokens whose snapshot goes with it.
 */
function request(method, params, about = []) {
  const { outbox, key } = saved();
  const order = { id: String(params.event_id ?? uniqueId()), method, params, about };
  if (outbox.some(({ id }) => id === order.id)) return order.id;
  outbox.push(order);
  sendNext(); // Even if others wait: the first of them may have been lost on its way.
  if (method !== "turn" && (!key || outbox.length > 2)) tellGM(say("waiting", { count: outbox.length }));
  return order.id;
}

/** Sends the oldest request, unless a result waits. It is safe to call this again: the bridge answers a repeated id with its first result. */
function sendNext() {
  const { outbox, inbox } = saved();
  if (!outbox[0] || inbox.length) return;
  const { id, method, params, about } = outbox[0];
  const tokens =
    method === "turn" ? snapshot(about).filter((token) => about.includes(token.id)) : snapshot(about);
  whisper({ method, params: { ...params, event_id: id, ...(about.length ? { tokens } : {}) } });
}

/**
 * @param {string} id
 * @returns {boolean} Whether it was there, which means that the Mod asked for it.
 */
function removeFromOutbox(id) {
  const { outbox } = saved();
  saved().outbox = outbox.filter((order) => order.id !== id);
  return saved().outbox.length < outbox.length;
}

/**
 * The turn order only says what it looks like now, so what happened is worked out from the change.
 * @param {string} before
 * @param {string} after
 */
function followTurns(before, after) {
  const tokensIn = (/** @type {string} */ text) =>
    /** @type {{ id: unknown }[]} */ (JSON.parse(text || "[]")).map(({ id }) => String(id));
  const [was, now, { turns }] = [tokensIn(before), tokensIn(after), saved()];
  const same = (/** @type {string[]} */ order) => order.join() === now.join();
  // Roll20 steps forward by moving the first entry to the end. Removing the first entry is a step too.
  const forward = was.length > 1 && (same([...was.slice(1), ...was.slice(0, 1)]) || same(was.slice(1)));
  if (!now.length) {
    turns.length = 0;
    if (was.length) request("end_scene", {});
    return;
  }
  if (same(was) || (!forward && now[0] === was[0])) return;
  // Anything but a step forward takes the latest turn back: a step back, or a sort that puts another first.
  const latest = forward ? undefined : turns.pop();
  if (latest) request("undo", { resolution: latest.id });
  const back =
    latest && same([...was.slice(-1), ...was.slice(0, -1)]) && turns[turns.length - 1]?.token === now[0];
  if (back) return;
  const active = now.slice(0, 1).filter((id) => getObj("graphic", id));
  const hidden = active.some((id) => getObj("graphic", id)?.get("layer") !== "objects");
  turns.push({
    token: now[0],
    id: request("turn", { active, context: hidden ? { hidden: "yes" } : {} }, active),
  });
  turns.splice(0, turns.length - TURNS_KEPT);
}
