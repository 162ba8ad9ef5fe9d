// Reading and writing character sheets. Most keep attribute objects. The D&D 2024 sheet has none, and answers
// `getSheetItem` and `setSheetItem` a while later.

/** A sheet that takes longer than this is taken not to answer. */
const SHEET_WAIT_MS = 5000;
const ABILITIES = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];

/** @type {Map<string, unknown>} What 2024 sheets last answered, by character and name. */
const sheetItems = new Map();
/** They are asked one thing at a time, so that a read sees the writes before it. */
let sheetWork = Promise.resolve();

/** @param {Roll20Object} token */
function characterOf(token) {
  return getObj("character", String(token.get("represents")));
}

/** @param {Roll20Object} character */
function is2024(character) {
  return character.get("charactersheetname") === "dnd2024byroll20";
}

/**
 * Whether a 2024 sheet has an item. Asking for one that it lacks fills the game's log with errors.
 * @param {string} name
 */
function isSheetItem(name) {
  return name.startsWith("user.") || Boolean(Campaign().computedSummary?.[name]);
}

/**
 * @param {Roll20Object} character
 * @param {string} name
 */
function findAttribute(character, name) {
  return findObjs({ _type: "attribute", _characterid: character.id, name }, { caseInsensitive: true })[0];
}

/**
 * @param {Roll20Object} character
 * @param {string} name  As the sheet has it.
 */
function currentValue(character, name) {
  const value = is2024(character)
    ? sheetItems.get(`${character.id} ${name}`)
    : findAttribute(character, name)?.get("current");
  return String(value ?? "");
}

/**
 * Where a sheet may keep what the pack calls `name`, best first: where the GM has said, or else under that
 * name or the one that Roll20's D&D sheets use.
 * @param {Roll20Object} character
 * @param {string} name
 */
function placesOf(character, name) {
  const chosen = saved().settings[name];
  if (chosen) return [chosen];
  // A 2014 NPC also has a player character's attributes, left at their defaults.
  const isNpc = currentValue(character, "npc") === "1";
  const ability = ABILITIES.find((each) => name === `${each.slice(0, 3)}_save`);
  if (ability) return isNpc ? [name, `npc_${name}`, `${ability}_mod`] : [name, `${ability}_save_bonus`];
  if (isNpc && name === "ac") return ["npc_ac"];
  if (isNpc && name === "level") return [];
  return isNpc && name === "tags" ? [name, "npc_type"] : [name];
}

/**
 * What a token's sheet has for one of the pack's names, or blank. Use it inside `withSheets`.
 * @param {Roll20Object} token
 * @param {string} name
 */
function readSheet(token, name) {
  const character = characterOf(token);
  if (!character) return "";
  const values = placesOf(character, name).map((place) => currentValue(character, place));
  return values.find(Boolean) ?? "";
}

/**
 * Runs `next` once `readSheet` is up to date for these tokens, which is at once unless one has a 2024 sheet.
 * @param {Roll20Object[]} tokens
 * @param {() => void} next
 */
function withSheets(tokens, next) {
  const names = ["damage", "tags", ...Object.keys(saved().pack.attributes)];
  const characters = tokens.flatMap((token) => characterOf(token) ?? []).filter(is2024);
  if (!characters.length) return next();
  const refresh = async (/** @type {string} */ id, /** @type {string} */ place) => {
    const value = await answerOf(() => getSheetItem(id, place)).catch(() => null);
    sheetItems.set(`${id} ${place}`, value);
  };
  const unique = [...new Map(characters.map((character) => [character.id, character])).values()];
  const refreshAll = () =>
    unique.flatMap((character) =>
      names
        .flatMap((name) => placesOf(character, name))
        .filter(isSheetItem)
        .map((place) => refresh(character.id, place)),
    );
  sheetWork = sheetWork.then(() => Promise.all(refreshAll())).then(guarded(next), reportFault);
}

/**
 * Rejects if the sheet throws or stays silent.
 * @template T
 * @param {() => Promise<T>} ask
 * @returns {Promise<T>}
 */
function answerOf(ask) {
  return new Promise((resolve, reject) => {
    setTimeout(reject, SHEET_WAIT_MS);
    ask().then(resolve, reject);
  });
}

/**
 * @param {Roll20Object} character  One with a 2024 sheet.
 * @param {string} name
 * @param {() => Promise<number | null>} newValue
 * @param {() => void} onFailure
 * @returns {boolean} False if the sheet has no such item, or works it out for itself.
 */
function writeSheetItem(character, name, newValue, onFailure) {
  if (!isSheetItem(name) || Campaign().computedSummary?.[name]?.readonly) return false;
  const write = async () => {
    const value = await answerOf(newValue);
    if (value === null) return onFailure();
    await answerOf(() => setSheetItem(character.id, name, value, "current", { allowThrow: true }));
  };
  sheetWork = sheetWork.then(write).catch(guarded(onFailure));
  return true;
}

/**
 * Changes an attribute where the sheet stores it, and never a total that the sheet works out.
 * @param {Roll20Object} token
 * @param {string} name  The pack's.
 * @param {number} delta
 * @param {() => void} onFailure  Called later, if a 2024 sheet refuses.
 * @returns {boolean} Whether the sheet has it.
 */
function changeAttribute(token, name, delta, onFailure) {
  const character = characterOf(token);
  const [place] = character ? placesOf(character, name) : [];
  if (!character || !place) return false;
  const changed = (/** @type {unknown} */ current) => {
    const value = wholeOrNull(current ?? "");
    return value === null ? null : value + delta;
  };
  if (is2024(character)) {
    return writeSheetItem(character, place, () => getSheetItem(character.id, place).then(changed), onFailure);
  }
  const current = changed(currentValue(character, place));
  if (current !== null) findAttribute(character, place)?.set({ current });
  return current !== null;
}

/**
 * Roll20 copies a linked bar to an attribute object by itself, but not to a 2024 sheet.
 * @param {Roll20Object} token
 * @param {number} hp
 * @param {() => void} onFailure  Called if the bar has changed and its sheet hasn't.
 */
function setHp(token, hp, onFailure) {
  const [character, link] = [characterOf(token), String(token.get(barField("link")))];
  token.set({ [barField("value")]: hp });
  if (!character || !is2024(character) || !link) return;
  if (!writeSheetItem(character, link, async () => hp, onFailure)) onFailure();
}
