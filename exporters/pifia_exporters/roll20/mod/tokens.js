// Reading and writing tokens. Any of their values may be a number, a text or blank.

const CELL_PIXELS = 70;
/** The protocol's limit for one event. */
const MOST_TOKENS = 2000;

/** @param {unknown} value */
function wholeOrNull(value) {
  const number = String(value).trim() === "" ? NaN : Number(value);
  return Math.abs(number) <= 1e6 ? Math.trunc(number) : null;
}

/** @param {string} part */
function barField(part) {
  return `bar${saved().settings.bar}_${part}`;
}

/** @param {string} id */
function hpOf(id) {
  const token = getObj("graphic", id);
  return token ? wholeOrNull(token.get(barField("value"))) : null;
}

/**
 * The character's attribute that a setting names, or else the one of the same name.
 * @param {Roll20Object} token
 * @param {string} name
 */
function attributeOf(token, name) {
  const [_characterid, own] = [token.get("represents"), saved().settings[name] || name];
  return _characterid
    ? findObjs({ _type: "attribute", _characterid, name: own }, { caseInsensitive: true })[0]
    : undefined;
}

/** @param {Roll20Object} token */
function controllersOf(token) {
  const character = getObj("character", String(token.get("represents")));
  return String((character || token).get("controlledby"))
    .split(",")
    .filter(Boolean);
}

/**
 * The named tokens, and the others on their page that have hit points or a character.
 * @param {string[]} named
 * @returns {import("pifia/protocol").Token[]}
 */
function snapshot(named) {
  const found = named.flatMap((id) => getObj("graphic", id) || []);
  const page = found[0] && getObj("page", String(found[0].get("_pageid")));
  if (!page) return [];
  const cell = CELL_PIXELS * (Number(page.get("snapping_increment")) || 1);
  const others = findObjs({ _type: "graphic", _pageid: page.id, layer: "objects" }).filter(
    (token) => !named.includes(token.id) && (token.get("represents") || hpOf(token.id) !== null),
  );
  const inCells = (/** @type {unknown} */ pixels) => Math.round((100 * Number(pixels)) / cell) / 100;
  return [...found, ...others].slice(0, MOST_TOKENS).map((token) => {
    const current = (/** @type {string} */ name) => attributeOf(token, name)?.get("current") ?? "";
    const max = wholeOrNull(token.get(barField("max")));
    const known = Object.keys(saved().pack.attributes).map((name) => [name, wholeOrNull(current(name))]);
    return {
      id: token.id,
      name: [...String(token.get("name"))].slice(0, 200).join(""),
      hp: hpOf(token.id),
      max_hp: max !== null && max >= 0 ? max : null,
      side: controllersOf(token).some((id) => !playerIsGM(id)) ? "party" : "foes",
      x: inCells(token.get("left")),
      y: inCells(token.get("top")),
      size: inCells(token.get("width")) || 1,
      tags: String(current("tags")).match(/[^,\s]+/g),
      attributes: Object.fromEntries(known.filter(([, value]) => value !== null)),
    };
  });
}

/** @param {Roll20Object} token */
function markersOn(token) {
  return String(token.get("statusmarkers")).split(",").filter(Boolean);
}

/**
 * Replaces the markers that Pifia put on, and leaves the GM's own alone.
 * @param {string} id
 * @param {{ marker: string, turns: number | null }[]} conditions
 */
function drawMarkers(id, conditions) {
  const token = getObj("graphic", id);
  if (!token) return;
  const nameOf = (/** @type {string} */ marker) => marker.split("@")[0] ?? "";
  const { markers } = saved();
  const kept = markersOn(token).filter((marker) => !markers[id]?.includes(nameOf(marker)));
  const ours = [...new Set(conditions.map(({ marker }) => marker))].filter(
    (name) => !kept.map(nameOf).includes(name),
  );
  // A marker's badge is one digit, written after `@`.
  const badged = ours.map((name) => {
    const turns = Math.max(
      ...conditions.map((condition) => (condition.marker === name && condition.turns) || 0),
    );
    return turns ? `${name}@${Math.min(turns, 9)}` : name;
  });
  token.set({ statusmarkers: [...kept, ...badged].join(",") });
  if (ours.length) markers[id] = ours;
  else delete markers[id];
}

/**
 * Brings every token into line with the bridge, which a restore may have taken back in time.
 * @param {import("pifia/roll20").Result["bearers"]} bearers  All the tokens that have a condition.
 */
function redrawMarkers(bearers) {
  for (const id of Object.keys({ ...saved().markers, ...bearers })) drawMarkers(id, bearers[id] ?? []);
}
