// Conditions as markers and reminders. Roll20 has no conditions of its own, and can't change a sheet's rolls.

/**
 * Replaces the markers that Pifia put on, and leaves the GM's own alone.
 * @param {string} id
 * @param {import("pifia/roll20").Condition[]} conditions  All that the token bears.
 */
function drawMarkers(id, conditions) {
  const { markers, borne } = saved();
  if (conditions.length) borne[id] = conditions;
  else delete borne[id];
  const token = getObj("graphic", id);
  if (!token) return;
  const nameOf = (/** @type {string} */ marker) => marker.split("@")[0] ?? "";
  const kept = markersOn(token).filter((marker) => !markers[id]?.includes(nameOf(marker)));
  const ours = [...new Set(conditions.map(markerFor))].filter((name) => !kept.map(nameOf).includes(name));
  // A marker's badge is one digit, written after `@`.
  const badged = ours.map((name) => {
    const shown = conditions.filter((condition) => markerFor(condition) === name);
    const badge = Math.max(...shown.map(({ value, turns }) => value ?? turns ?? 0));
    return badge > 0 ? `${name}@${Math.min(badge, 9)}` : name;
  });
  token.set({ statusmarkers: [...kept, ...badged].join(",") });
  if (ours.length) markers[id] = ours;
  else delete markers[id];
}

/**
 * The game's own marker with the name of the condition's `status`, if it has one, or else the pack's.
 * @param {import("pifia/roll20").Condition} condition
 */
function markerFor({ status, marker }) {
  if (!status) return marker;
  /** @type {{ name: string, tag: string }[]} */
  const own = JSON.parse(String(Campaign().get("_token_markers") || "[]"));
  return own.find(({ name }) => name.toLowerCase() === status.toLowerCase())?.tag ?? marker;
}

/**
 * Brings every token into line with the bridge, which a restore may have taken back in time.
 * @param {import("pifia/roll20").Result["bearers"]} bearers  All the tokens that have a condition.
 */
function redrawMarkers(bearers) {
  const { markers, borne } = saved();
  for (const id of Object.keys({ ...markers, ...borne, ...bearers })) drawMarkers(id, bearers[id] ?? []);
}

/**
 * A chat line that names these conditions, and what they do to rolls.
 * @param {Roll20Object} token
 * @param {import("pifia/roll20").Condition[]} conditions
 */
function reminderOf(token, conditions) {
  const { attributes, roll_kinds } = saved().pack;
  /** @type {Record<string, string>} */
  const labels = { max_hp: say("max_hp"), ...roll_kinds, ...attributes };
  /** @type {Map<string, number>} */
  const totals = new Map();
  for (const [name, amount] of conditions.flatMap(({ modifiers = {} }) => Object.entries(modifiers))) {
    totals.set(name, (totals.get(name) ?? 0) + amount);
  }
  const rollsWith = (/** @type {"advantage" | "disadvantage"} */ key) =>
    [...new Set(conditions.flatMap((condition) => condition[key] ?? []))].map((name) => labels[name] ?? name);
  const lists = {
    modifiers: [...totals].map(([name, total]) => `${labels[name] ?? name} ${total > 0 ? "+" : ""}${total}`),
    advantage: rollsWith("advantage"),
    disadvantage: rollsWith("disadvantage"),
  };
  const names = conditions.map(({ text, marker }) => text ?? marker);
  const details = Object.entries(lists)
    .filter(([, list]) => list.length)
    .map(([key, list]) => say(`reminder_${key}`, { list: list.join(", ") }));
  return [say("reminder", { token: token.get("name"), list: names.join("; ") }), ...details].join(" ");
}

/** @param {string} id */
function showConditions(id) {
  const [token, conditions] = [getObj("graphic", id), saved().borne[id]];
  if (!token) tellGM(say("no_token"));
  else tellGM(conditions ? reminderOf(token, conditions) : say("no_conditions"));
}

/**
 * Recalls what the sheet left out of an attack, and ends what lasted until then.
 * @param {Roll20Object} token
 * @param {boolean} isHidden  Whether the roll was.
 */
function afterAttack(token, isHidden) {
  const conditions = saved().borne[token.id] ?? [];
  const swaying = conditions.filter(
    ({ modifiers = {}, advantage = [], disadvantage = [] }) =>
      [...Object.keys(modifiers), ...advantage, ...disadvantage].length > 0,
  );
  const isSecret = isHidden || !isVisible(token.id);
  if (swaying.length) {
    const audience = isSecret || swaying.some(({ hidden }) => hidden) ? "/w gm " : "";
    sendChat("Pifia", `${audience}${reminderOf(token, swaying)}`);
  }
  if (conditions.some(({ until }) => until === "attack")) {
    const context = isSecret ? { hidden: "yes" } : {};
    request("rolled", { token: token.id, name: "attack", context }, [token.id]);
  }
}
