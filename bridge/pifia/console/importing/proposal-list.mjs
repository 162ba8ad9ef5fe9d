/**
 * A row's proposals, as the import's preview and a table's page both show them.
 *
 * @import { Child } from "../../client/dom.mjs"
 * @import { Methods } from "pifia/protocol"
 */

import { h } from "../../client/dom.mjs";
import { keyed } from "../patch.mjs";
import { t } from "../words.mjs";

/** @typedef {Methods["proposals"]["result"]["rows"][number]} RowProposals */
/** @typedef {RowProposals["proposals"][number]} Proposal */

/**
 * Each effect with the words that it came from, and then the words that gave none.
 * @param {RowProposals} row
 * @param {(proposal: Proposal) => Child} control  The effect's sentence, with a way to accept it.
 */
export function proposalList({ proposals, unread }, control) {
  const items = proposals.map((proposal) =>
    keyed(
      proposal.id,
      h(
        "li",
        {},
        control(proposal),
        h("p", { className: "hint" }, t("proposal_from", quoted(proposal.words))),
      ),
    ),
  );
  return [
    h("ul", { className: "proposal-list" }, items),
    unread.length > 0 && h("p", { className: "hint unread" }, t("proposal_unread", quoted(unread))),
  ];
}

/**
 * The ids of those that can still be accepted.
 * @param {RowProposals[]} rows
 */
export function openIds(rows) {
  return rows.flatMap(({ proposals }) => proposals.filter(({ accepted }) => !accepted).map(({ id }) => id));
}

/** @param {string[]} stretches */
function quoted(stretches) {
  return { words: stretches.join(" … ") };
}
