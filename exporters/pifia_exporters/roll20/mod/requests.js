// Requests wait in the outbox and go one at a time, so each starts from the tokens that the last one left.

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
  if (method !== "turn" && method !== "rolled" && (!key || outbox.length > 2))
    tellGM(say("waiting", { count: outbox.length }));
  return order.id;
}

/** Sends the oldest request, unless a result waits. It is safe to call this again: the bridge answers a repeated id with its first result. */
function sendNext() {
  const { outbox, inbox } = saved();
  const [order] = outbox;
  if (!order || inbox.length) return;
  const tokens = tokensFor(order);
  withSheets(tokens, () => {
    if (saved().outbox[0]?.id !== order.id || saved().inbox.length) return; // It was answered meanwhile.
    const params = {
      ...order.params,
      event_id: order.id,
      ...(tokens.length && { tokens: snapshot(tokens) }),
    };
    whisper({ method: order.method, params });
  });
}

/**
 * Turns and time can set off anybody's conditions, whose steps can reach anybody near.
 * @param {import("pifia/roll20").Order} order
 */
function tokensFor({ method, about }) {
  if (!receipts.isTick({ method })) return withNeighbours(about);
  const bearers = onBoard(Object.keys({ ...saved().markers, ...saved().borne }));
  if (bearers.length) return withNeighbours([...about, ...bearers]);
  return about.flatMap((id) => getObj("graphic", id) ?? []);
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

/** @param {string} resolution */
function requestUndo(resolution) {
  request("undo", { event_id: ids.undoId(resolution), resolution });
}

/**
 * @param {import("pifia/roll20").Offer["params"]} params  Which table, and the weapon.
 * @param {string} attacker
 * @param {string} target  Anything that is not a token's id means none.
 */
function requestRoll(params, attacker, target) {
  const about = onBoard([attacker, target]);
  const visibility = isVisible(attacker) ? "public" : "gm";
  const context = { ...contextFor(about), attacker };
  request("roll", { visibility, ...params, attacker, target: about[1] ?? null, context }, about);
}
