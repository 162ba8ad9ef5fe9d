/** Playing with no virtual tabletop: a combat tracker for one campaign at a time. */

import { fill, h } from "../../client/dom.mjs";
import { jsonStore } from "../../client/storage.mjs";
import { known, TABLE_WORLD } from "../bridge.mjs";
import { clearFailures } from "../failures.mjs";
import { Feed } from "../feed.mjs";
import { Attack } from "./attack.mjs";
import { Board } from "./board.mjs";
import { showCampaigns } from "./campaigns.mjs";
import { fieldIn } from "./fields.mjs";
import { newFighter } from "./fighter-form.mjs";
import { listenForKeys, showKeys } from "./keys.mjs";
import { showLibrary } from "./library.mjs";
import { Pair } from "./pair.mjs";
import { RealDice } from "./real-dice.mjs";
import { Roster } from "./roster.mjs";
import { showResults } from "./scrolling.mjs";
import { Table } from "./table.mjs";
import { TurnBar } from "./turn-bar.mjs";

const lastPlayed = jsonStore(localStorage, "pifia.campaign", TABLE_WORLD);

export function playView() {
  const element = h("div", { className: "play" });
  let leaving = new AbortController();

  /**
   * @param {string} world
   * @param {string} [name]  For a campaign that is new.
   */
  function goTo(world, name) {
    leaving.abort();
    leaving = new AbortController();
    lastPlayed.save(world);
    const table = new Table(world, name);
    // The browser remembers a campaign that another data folder, or a restored one, may not have.
    table.addEventListener("missing", () => goTo(TABLE_WORLD));
    showTable(element, table, () => showCampaigns(table, goTo), leaving.signal);
    leaving.signal.onabort = () => table.link.stop();
    void table.link.start();
  }

  goTo(lastPlayed.load());
  return { element };
}

/**
 * @param {HTMLElement} element
 * @param {Table} table
 * @param {() => void} chooseCampaign
 * @param {AbortSignal} until
 */
function showTable(element, table, chooseCampaign, until) {
  const [pair, dice] = [new Pair(table), new RealDice()];
  const feed = new Feed(table.link, () => ({ rolls: dice.take() }));
  const [bar, attack, board] = [
    new TurnBar(table, dice),
    new Attack(table, pair, dice),
    new Board(table, pair),
  ];
  const roster = new Roster(table, pair, feed, chooseCampaign);
  fill(element);

  function draw() {
    if (!table.isOpen || until.aborted) return;
    if (!element.firstChild)
      fill(element, bar.element, roster.element, attack.element, feed.element, board.element);
    if (pair.follow()) {
      roster.forgetRemoved();
      dice.clear();
    }
    for (const part of [bar, roster, attack, board]) part.draw();
  }
  for (const source of [table, pair, feed, known]) source.addEventListener("change", draw, { signal: until });
  const lockWhileAway = () => (element.inert = !table.isOpen);
  table.addEventListener("change", lockWhileAway, { signal: until });
  table.link.on("change", lockWhileAway, until);

  const dropMistakes = () => {
    roster.order.dropRefusedDrafts();
    clearFailures(element);
  };
  table.addEventListener("played", dropMistakes, { signal: until });
  showResults({ table, feed, attack, bar, order: roster.order.element });

  listenForKeys(
    element,
    {
      next_turn: () => bar.next(),
      previous_turn: () => bar.back(),
      key_target: () => fieldIn(attack.element, "target").focus(),
      key_damage: () => pair.target && roster.order.typeDamageFor(pair.target.id),
      ordinary_hit: () => attack.hit(),
      melee_critical: () => attack.trigger("melee-critical"),
      ranged_critical: () => attack.trigger("ranged-critical"),
      melee_fumble: () => attack.trigger("melee-fumble"),
      ranged_fumble: () => attack.trigger("ranged-fumble"),
      key_undo: () => bar.undoLatest(),
      roll_initiative: () => roster.rollInitiative(),
      add_token: () => newFighter(table),
      library: () => showLibrary(table),
      keys: showKeys,
    },
    until,
  );
}
