/**
 * The first campaign starts from the roster of release 0.1, or else from a sample.
 *
 * @import { Link } from "../../client/link.mjs"
 */

import { jsonStore } from "../../client/storage.mjs";
import { TABLE_WORLD } from "../bridge.mjs";
import { t } from "../words.mjs";

const RELEASED_ROSTER = "pifia.roster";
const RELEASED_QUEUE = `pifia.queue.${TABLE_WORLD}`;
// In characters of up to three bytes each, so that the roster still fits in the frame.
const LONGEST_QUEUE = 200_000;
// `JSON.stringify` escapes a surrogate only if it has no partner.
const HALF_A_CHARACTER = /\\ud[89a-f]/;

function sampleFight() {
  const sample = /** @type {const} */ ([
    ["ana", "Ana", "party", 24, "sample_sword", "1d8+2", 9, 5, 4, 2],
    ["orc", t("sample_orc"), "foes", 30, "sample_axe", "1d10+1", 5, 6, 5, 2],
    ["bruno", "Bruno", "party", 18, "sample_bow", "1d6+1", 12, 3, 2, 3],
    ["goblin", t("sample_goblin"), "foes", 9, "sample_dagger", "1d4+1", 11, 1, 8, 2],
  ]);
  return sample.map(([id, name, side, hp, weapon, damage, agility, constitution, column, row]) => ({
    id,
    name,
    side,
    hp,
    max_hp: hp,
    cell: { column, row },
    attributes: { agility, constitution, observation: 8, appearance: 8, defensive_armor: 1, aim: 8 },
    weapons: [{ name: t(weapon), damage, magical: false, thrown: false }],
  }));
}

/**
 * How many of a queue's first requests can go in one frame. Release 0.1 got stuck on any that couldn't be sent.
 * @param {Link["waiting"]} queue
 */
function howManyFit(queue) {
  let length = 0;
  const misfit = queue.findIndex((request) => {
    const text = JSON.stringify(request);
    length += text.length;
    return length > LONGEST_QUEUE || HALF_A_CHARACTER.test(text);
  });
  return misfit < 0 ? queue.length : misfit;
}

/**
 * @param {Link} link
 * @param {() => Promise<void>} read  Reads the tracker, after which the link takes events for it.
 */
export async function openFirstCampaign(link, read) {
  const queue = jsonStore(localStorage, RELEASED_QUEUE, /** @type {Link["waiting"]} */ ([])).load();
  const rest = queue.splice(howManyFit(queue));
  const { handed_over } = await link.call("open_tracker", {
    name: t("first_campaign"),
    starter: sampleFight(),
    roster: localStorage.getItem(RELEASED_ROSTER),
    // Their keys are enough to tell whose they are.
    queue: [...queue, ...rest.map(({ key }) => ({ key }))],
  });
  // What belongs to another data folder stays in the browser until that folder is served here.
  if (!handed_over) return;
  await read();
  // One at a time, each is either played, or refused and shown to the GM.
  for (const { method, params } of rest) await link.send(method, params);
  for (const key of [RELEASED_ROSTER, RELEASED_QUEUE]) localStorage.removeItem(key);
}
