/**
 * The effects that are proposed for the rows of one of the GM's tables.
 *
 * @import { Proposal, RowProposals } from "./proposal-list.mjs"
 */

import { button, h } from "../../client/dom.mjs";
import { Refusal } from "../../client/errors.mjs";
import { known, link } from "../bridge.mjs";
import { attempt } from "../failures.mjs";
import { keyed, patch } from "../patch.mjs";
import { oneAtATime } from "../shell.mjs";
import { t } from "../words.mjs";
import { openIds, proposalList } from "./proposal-list.mjs";

export function proposalsPanel() {
  const element = h("details", { className: "proposals", hidden: true });
  let table = "";
  /** @type {RowProposals[]} */
  let rows = [];
  /** Acceptances go one after another, since two of one row would otherwise cross. */
  let queue = Promise.resolve(true);

  const load = oneAtATime(async () => {
    const asked = table;
    const found = asked in known.pack.tables ? await proposalsFor(asked) : [];
    if (asked !== table) return;
    rows = found;
    draw();
  });

  /** @param {string[]} accepted */
  function accept(accepted) {
    const wanted = { table, accepted };
    queue = queue.then(() => attempt(element, () => link.call("accept_proposals", wanted).finally(load)));
  }

  /** @param {Proposal} proposal */
  function control({ id, mechanics, accepted }) {
    const action = accepted
      ? h("span", { className: "hint" }, t("proposal_accepted"))
      : button(t("proposal_accept"), () => accept([id]), {
          ariaLabel: `${t("proposal_accept")}: ${mechanics}`,
        });
    return h("div", { className: "proposal" }, h("span", {}, mechanics), action);
  }

  function draw() {
    const open = openIds(rows);
    element.hidden = !open.length;
    const items = rows.map((row) => {
      const story = h("p", { className: "story" }, h("b", {}, row.range), " ", row.text);
      return keyed(row.key, h("li", {}, story, proposalList(row, control)));
    });
    patch(
      element,
      h("summary", {}, t("proposals_title", { count: open.length })),
      h("p", { className: "hint" }, t("proposals_hint")),
      button(t("proposals_accept_all"), () => accept(open)),
      h("ul", { className: "proposed-rows" }, items),
    );
  }

  let shownFor = known.pack;
  return {
    element,
    /** @param {string} tableId  Empty for none. */
    show(tableId) {
      if (tableId === table && shownFor === known.pack) return;
      if (tableId !== table) rows = [];
      [table, shownFor] = [tableId, known.pack];
      draw();
      void load();
    },
  };
}

/** @param {string} table */
async function proposalsFor(table) {
  try {
    return (await link.call("proposals", { table })).rows;
  } catch (error) {
    // It has just been deleted, and the page is about to hear of it.
    if (error instanceof Refusal && error.code === 404) return [];
    throw error;
  }
}
