// Reading and writing tokens. Any of their values may be a number, a text or blank.

const CELL_PIXELS = 70;
const BARS = ["1", "2", "3", "4"];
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
 * Cuts by characters, so that no emoji is split.
 * @param {unknown} name
 */
function shortened(name) {
  return [...String(name)].slice(0, 200).join("");
}

/**
 * Those of the ids that are tokens, each once.
 * @param {string[]} tokenIds
 */
function onBoard(tokenIds) {
  return [...new Set(tokenIds)].filter((id) => getObj("graphic", id));
}

/** @param {string} id */
function isVisible(id) {
  return getObj("graphic", id)?.get("layer") === "objects";
}

/** @param {string[]} tokenIds */
function anyHidden(tokenIds) {
  return !onBoard(tokenIds).every(isVisible);
}

/**
 * An event's `context`, which keeps its card from giving away a token that was hidden when it happened.
 * @param {string[]} tokenIds
 */
function contextFor(tokenIds) {
  return anyHidden(tokenIds) ? { hidden: "yes" } : {};
}

/** @param {Roll20Object} token */
function controllersOf(token) {
  return String((characterOf(token) || token).get("controlledby"))
    .split(",")
    .filter(Boolean);
}

/**
 * @param {Roll20Object} token
 * @param {string} playerid
 */
function isControlledBy(token, playerid) {
  return controllersOf(token).some((id) => id === "all" || id === playerid);
}

/** The tokens on the players' page, and those in the tracker wherever they are. */
function tokensInPlay() {
  const onPage = findObjs({ _type: "graphic", _pageid: Campaign().get("playerpageid") });
  const entries = tracker.entriesIn(saved().turnorder ?? "");
  return onBoard([...onPage, ...entries].map(({ id }) => id)).flatMap((id) => getObj("graphic", id) ?? []);
}

/**
 * The tokens whose bar is linked to the same place on the same sheet.
 * @param {Roll20Object} token
 */
function tokensLinkedTo(token) {
  const [represents, link] = [token.get("represents"), token.get(barField("link"))];
  return link ? findObjs({ _type: "graphic", represents, [barField("link")]: link }) : [];
}

/**
 * The named tokens, and the others on the first one's page that have hit points or a character.
 * @param {string[]} named
 */
function withNeighbours(named) {
  const found = onBoard(named).flatMap((id) => getObj("graphic", id) ?? []);
  if (!found[0]) return [];
  const others = findObjs({ _type: "graphic", _pageid: found[0].get("_pageid"), layer: "objects" }).filter(
    (token) => !named.includes(token.id) && (token.get("represents") || hpOf(token.id) !== null),
  );
  return [...found, ...others].slice(0, MOST_TOKENS);
}

/**
 * Tokens as the bridge takes them. Only those on the first one's page have a position.
 * @param {Roll20Object[]} tokens
 * @returns {import("pifia/protocol").Token[]}
 */
function snapshot(tokens) {
  const page = getObj("page", String(tokens[0]?.get("_pageid")));
  const cell = CELL_PIXELS * (Number(page?.get("snapping_increment")) || 1);
  const inCells = (/** @type {unknown} */ pixels) => Math.round((100 * Number(pixels)) / cell) / 100;
  return tokens.map((token) => {
    const max = wholeOrNull(token.get(barField("max")));
    const names = Object.keys(saved().pack.attributes);
    const known = names.map((name) => [name, wholeOrNull(readSheet(token, name))]);
    const isHere = token.get("_pageid") === page?.id;
    return {
      id: token.id,
      name: shortened(token.get("name")),
      hp: hpOf(token.id),
      max_hp: max !== null && max >= 0 ? max : null,
      side: controllersOf(token).some((id) => !playerIsGM(id)) ? "party" : "foes",
      ...(isHere && { x: inCells(token.get("left")), y: inCells(token.get("top")) }),
      size: inCells(token.get("width")) || 1,
      tags: readSheet(token, "tags").match(/[^,()\s]+/g),
      attributes: Object.fromEntries(known.filter(([, value]) => value !== null)),
    };
  });
}

/** @param {Roll20Object} token */
function markersOn(token) {
  return String(token.get("statusmarkers")).split(",").filter(Boolean);
}
