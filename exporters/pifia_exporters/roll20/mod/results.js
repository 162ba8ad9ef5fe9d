// Applying results, once. A result and its receipt are written in one go, with nothing able to come between.

const RECEIPTS_KEPT = 1000;

/** @param {string | null} id */
function receiptFor(id) {
  return saved().receipts.find((receipt) => receipt.id === id);
}

/** @param {import("pifia/roll20").Result} result */
function takeResult(result) {
  const { resolution } = result;
  const { inbox } = saved();
  const [issued, receipt] = [answered(resolution.id), receiptFor(resolution.id)];
  // An answer or an undo from the GM's console follows from a request of ours, and conditions are only drawn.
  const follows = receiptFor(resolution.parent ?? resolution.undoes);
  const trusted = issued || follows || resolution.effects.every((effect) => effect.kind === "condition");
  if (receipt || inbox.some((other) => other.resolution.id === resolution.id)) {
    if (receipt && resolution.apply)
      whisper({ method: "ack", params: { resolution: receipt.id, hp: receipt.hp } });
  } else if (resolution.apply || !resolution.effects.length) {
    inbox.push({ ...result, unasked: !trusted });
    if (inbox.length === 1) return workThroughInbox();
  }
  if (issued) sendNext();
}

/** Stops for the GM at a result that the Mod never asked for, or whose HP are not as the bridge found them. */
function workThroughInbox() {
  const { inbox } = saved();
  for (let result; (result = inbox[0]);) {
    const { effects, seq } = result.resolution;
    const differs = effects.some((e) => e.kind === "hp" && e.before !== null && e.before !== hpOf(e.token));
    if (differs || result.unasked) {
      const buttons = ["apply", "already_done", "discard"].map((choice) =>
        chatButton(say(choice), `settle ${seq} ${choice}`),
      );
      return tellGM(
        [
          say(differs ? "doubt_hp_differs" : "unasked"),
          ...effects.map(({ text }) => defuse(text)),
          ...buttons,
        ].join(" "),
      );
    }
    inbox.shift();
    apply(result, true);
  }
  sendNext();
}

/**
 * @param {string} seq
 * @param {string} choice
 */
function settle(seq, choice) {
  const { inbox } = saved();
  const result = inbox[0];
  if (!result || String(result.resolution.seq) !== seq) return;
  inbox.shift();
  if (choice === "discard") discard(result.resolution);
  else apply(result, choice === "apply");
  workThroughInbox();
}

/** @param {import("pifia/protocol").Resolution} resolution */
function discard({ id, parent, method, effects }) {
  const hp = Object.fromEntries(effects.filter(({ kind }) => kind === "hp").map(({ token }) => [token, 0]));
  keep({ id, hp, done: [] });
  whisper({ method: "ack", params: { resolution: id, hp } });
  if (method !== "undo") request("undo", { resolution: parent ?? id });
}

/** @param {import("pifia/roll20").Receipt} receipt */
function keep(receipt) {
  const { receipts } = saved();
  receipts.push(receipt);
  receipts.splice(0, receipts.length - RECEIPTS_KEPT);
}

/**
 * @param {import("pifia/roll20").Result} result
 * @param {boolean} really  False when the GM has already done it by hand.
 */
function apply({ resolution, bearers }, really) {
  /** @type {import("pifia/roll20").Receipt} */
  const receipt = { id: resolution.id, hp: {}, done: [] };
  keep(receipt);
  resolution.effects.forEach((effect, index) => {
    const wasApplied =
      !effect.reverses ||
      effect.reverses.some((ref) => receiptFor(ref.resolution)?.done.includes(ref.index) ?? true);
    const change = !wasApplied ? null : really ? applyEffect(effect) : "delta" in effect ? effect.delta : 0;
    if (change !== null) receipt.done.push(index);
    if (effect.kind === "hp") receipt.hp[effect.token] = change ?? 0;
  });
  for (const [id, conditions] of Object.entries(bearers)) drawMarkers(id, conditions);
  if (resolution.apply) whisper({ method: "ack", params: { resolution: receipt.id, hp: receipt.hp } });
  announce(resolution);
}

/**
 * @param {import("pifia/protocol").Effect} effect
 * @returns {number | null} The change that it made, or null if there is nothing for an undo to reverse.
 */
function applyEffect(effect) {
  const token = getObj("graphic", effect.token);
  const byHand = () => (tellGM(say("by_hand", { effect: effect.text })), null);
  if (effect.kind === "condition" || effect.kind === "item") return 0;
  if (!token) return byHand();
  if (effect.kind === "hp") {
    const hp = hpOf(token.id);
    if (hp === null) return byHand();
    const change = -Math.min(effect.amount, Math.max(hp, 0));
    token.set({ [barField("value")]: hp + change });
    return change;
  }
  if (effect.kind === "attribute") {
    // Tokens whose bar is not linked share one sheet, and one goblin's lost eye is not every goblin's.
    const attribute = token.get(barField("link")) ? attributeOf(token, effect.attribute) : undefined;
    const value = wholeOrNull(attribute?.get("current") ?? "");
    if (!attribute || value === null) return (tellGM(say("on_the_sheet", { effect: effect.text })), null);
    attribute.set({ current: value + effect.delta });
    return effect.delta;
  }
  const others = markersOn(token).filter((marker) => marker !== "dead");
  if (effect.kind === "death" && others.length < markersOn(token).length) return null;
  token.set({ statusmarkers: [...others, ...(effect.kind === "death" ? ["dead"] : [])].join(",") });
  return 0;
}

/** @param {import("pifia/protocol").Resolution} resolution */
function announce(resolution) {
  const { id, parent, method, context, effects, warnings, questions } = resolution;
  const hidden =
    context.hidden || effects.some(({ token }) => getObj("graphic", token)?.get("layer") === "gmlayer");
  if (hasNews(resolution) && (method !== "undo" || effects.length)) {
    sendChat("Pifia", cardFor(hidden ? { ...resolution, visibility: "gm" } : resolution, say));
  }
  if (["roll", "act", "end_scene"].includes(method) && /^[\w.-]+$/.test(id)) {
    tellGM([...warnings.map(defuse), chatButton(say("undo"), `undo ${parent ?? id}`)].join(" "));
  }
  for (const question of questions) {
    const answers = {
      boolean: [
        [say("yes"), "true"],
        [say("no"), "false"],
      ],
      integer: [[say("answer"), `?{${say("answer")}}`]],
      token: [[say("nobody"), "false"]],
      choice: [],
    }[question.type];
    const options = (question.options ?? []).map((option, index) => [
      question.labels?.[index] ?? option,
      `=${option}`,
    ]);
    const buttons = [...options, ...answers, [say("skip"), "skip"]].map(([label = "", value]) =>
      chatButton(label, `answer ${question.id} ${question.token ?? "-"} ${value}`),
    );
    tellGM([defuse(question.text), ...buttons].join(" "));
  }
}
