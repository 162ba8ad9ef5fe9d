// Applying results. The rules for applying once are the shared `receipts`. A token and its receipt change
// together in the sandbox, so a result that has no receipts was never applied.

/** More than a page keeps, because the Mod also keeps them for turns and for results with no effects. */
const RECEIPTS_KEPT = 1000;

/** @type {import("pifia/roll20").FindReceipts} */
function findReceipts(id) {
  const found = saved().receipts.find((other) => other.id === id);
  return found && "done" in found ? fromShortReceipts(found, []) : found;
}

/**
 * Reads the shorter form that a game's state may hold: the indexes of the effects applied, and HP by token.
 * @param {import("pifia/roll20").ShortReceipts} short
 * @param {import("pifia/protocol").Effect[]} effects  The Resolution's. Only an ack needs them.
 * @returns {import("pifia/roll20").Receipts}
 */
function fromShortReceipts({ id, done, hp }, effects) {
  const entries = done.map((index) => {
    const token = effects[index]?.token ?? "";
    return [index, { token, at: 0, change: hp[token] }];
  });
  return { id, effects: Object.fromEntries(entries) };
}

/** @param {import("pifia/roll20").Receipts} newest */
function saveReceipts(newest) {
  saved().receipts = receipts.withNewest(saved().receipts, newest, RECEIPTS_KEPT);
}

/** @param {import("pifia/protocol").Resolution} resolution */
function acknowledge(resolution) {
  const found = saved().receipts.find(({ id }) => id === resolution.id);
  const own = found && "done" in found ? fromShortReceipts(found, resolution.effects) : found;
  whisper({ method: "ack", params: receipts.ackFor(resolution, () => own) });
}

/** @param {import("pifia/roll20").Result} result */
function takeResult(result) {
  const { resolution } = result;
  const { inbox } = saved();
  const requested = removeFromOutbox(resolution.id);
  const isWaiting = inbox.some((other) => receipts.isAbout(other.resolution, resolution));
  if (receipts.receiptsOf(resolution, findReceipts)) {
    if (resolution.apply) acknowledge(resolution); // The first ack was lost.
  } else if (!isWaiting && (resolution.apply || !resolution.effects.length)) {
    inbox.push({ ...result, unasked: !requested && !needsNoRequest(resolution) });
    if (inbox.length === 1) return workThroughInbox();
  }
  if (requested) sendNext();
}

/**
 * Whether a result that the Mod didn't ask for is safe to apply. An answer or an undo from the GM's console
 * follows from a result that was applied here, and conditions only change markers.
 * @param {import("pifia/protocol").Resolution} resolution
 */
function needsNoRequest({ parent, undoes, effects }) {
  const earlier = parent ?? undoes;
  return Boolean(earlier && findReceipts(earlier)) || effects.every(({ kind }) => kind === "condition");
}

/** Stops for the GM at a result that the Mod never asked for, or whose HP are not as the bridge found them. */
function workThroughInbox() {
  const { inbox } = saved();
  while (inbox[0]) {
    const result = inbox[0];
    const { resolution } = result;
    if (receipts.hpDiffers(resolution, findReceipts, hpOf)) return review(resolution, "reason_hp_differs");
    if (receipts.undoneBefore(resolution, findReceipts)) return review(resolution, "reason_undone_before");
    if (result.unasked) return review(resolution, "unasked");
    inbox.shift();
    apply(result, { choice: "apply" });
  }
  sendNext();
}

/**
 * @param {import("pifia/protocol").Resolution} resolution
 * @param {string} reason  A key of the language file.
 */
function review(resolution, reason) {
  const buttons = ["apply", "already_done", "discard"].map((choice) =>
    chatButton(say(choice), `settle ${ids.placeOf(resolution)} ${choice}`),
  );
  tellGM([say(reason), ...resolution.effects.map(({ text }) => escapeChat(text)), ...buttons].join(" "));
}

/**
 * Carries out the GM's choice in a review. Buttons stay in chat, so one for another result does nothing.
 * @param {string} place
 * @param {string} choice
 */
function settle(place, choice) {
  const { inbox } = saved();
  const result = inbox[0];
  if (!result || ids.placeOf(result.resolution) !== place) return;
  inbox.shift();
  if (choice === "discard") discard(result.resolution);
  else apply(result, { choice: choice === "apply" ? "apply" : "done" });
  workThroughInbox();
}

/** @param {import("pifia/protocol").Resolution} resolution */
function discard(resolution) {
  saveReceipts({ ...receipts.emptyReceipts(resolution), declined: true });
  acknowledge(resolution);
  const event = receipts.eventToUndo(resolution);
  if (event) requestUndo(event);
}

/**
 * @param {import("pifia/roll20").Result} result
 * @param {import("pifia/roll20").Decision} decision
 */
function apply({ resolution, bearers }, decision) {
  const own = receipts.emptyReceipts(resolution);
  // Saved first and filled in place, so that an error halfway can't lead to anything being applied twice.
  saveReceipts(own);
  for (const [index, effect] of receipts.effectsToApply(resolution, findReceipts)) {
    const undoing = receipts.receiptsToReverse(effect, findReceipts);
    const plan = receipts.planEffect(effect, index, decision, hpOf, undoing);
    const receipt = { token: effect.token, at: Date.now(), ...plan.receipt };
    own.effects[index] = Object.assign(receipt, "apply" in plan && applyEffect(plan.apply, receipt, undoing));
  }
  for (const [id, conditions] of Object.entries(bearers)) drawMarkers(id, conditions);
  if (resolution.apply) acknowledge(resolution);
  announce(resolution);
  noticeFalls(resolution);
}

/**
 * @param {import("pifia/protocol").Effect} effect
 * @param {import("pifia/roll20").Receipt} receipt  Its own, to correct if a sheet refuses the change later.
 * @param {import("pifia/roll20").Receipt[]} undoing  Those of what it reverses.
 * @returns {Partial<import("pifia/roll20").Receipt>}
 */
function applyEffect(effect, receipt, undoing) {
  // Conditions are drawn as markers afterwards, and Roll20 has no items: the card tells of a loss.
  if (effect.kind === "condition" || effect.kind === "item") return {};
  const token = getObj("graphic", effect.token);
  if (!token) return leaveToGM("by_hand", effect);
  if (effect.kind === "hp") return changeHp(token, effect, undoing);
  if (effect.kind === "attribute") {
    const onFailure = () => void Object.assign(receipt, leaveToGM("sheet_refused", effect));
    // Tokens whose bar is not linked share one sheet, and one goblin's lost eye is not every goblin's.
    const isOwnSheet = token.get(barField("link"));
    const isChanged = isOwnSheet && changeAttribute(token, effect.attribute, effect.delta, onFailure);
    return isChanged ? {} : leaveToGM("on_the_sheet", effect);
  }
  // A token that was dead already must stay dead after an undo.
  if (effect.kind === "death" && markersOn(token).includes("dead")) return { skipped: true };
  const others = markersOn(token).filter((marker) => marker !== "dead");
  token.set({ statusmarkers: (effect.kind === "death" ? [...others, "dead"] : others).join(",") });
  return {};
}

/**
 * Healing stops at the bar's maximum. An undo may pass it, but only to where the token had been.
 * @param {Roll20Object} token
 * @param {Extract<import("pifia/protocol").Effect, { kind: "hp" }>} effect
 * @param {import("pifia/roll20").Receipt[]} undoing
 * @returns {Partial<import("pifia/roll20").Receipt>}
 */
function changeHp(token, effect, undoing) {
  const hp = hpOf(token.id);
  if (hp === null) return leaveToGM("by_hand", effect);
  const max = wholeOrNull(token.get(barField("max"))) || Infinity;
  const ceiling = Math.max(max, hp, ...undoing.map(({ memo }) => Number(memo?.from ?? Infinity)));
  const after = Math.min(hp + effect.delta, ceiling);
  lastHp.set(token.id, hp);
  setHp(token, after, () => tellGM(say("sheet_refused", { effect: effect.text })));
  return { change: after - hp, memo: { from: hp } };
}

/**
 * @param {string} reason  A key of the language file.
 * @param {import("pifia/protocol").Effect} effect
 */
function leaveToGM(reason, effect) {
  tellGM(say(reason, { effect: effect.text }));
  return { skipped: true };
}
