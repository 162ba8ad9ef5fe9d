/**
 * Works through the bridge's offers in order, for a tabletop that runs in a page. The rules for applying once
 * are in `receipts.mjs`. This adds the waiting: for the GM, for the tabletop and for the bridge.
 *
 * @import { Effect, Resolution } from "pifia/protocol"
 * @import { Link, QueuedRequest } from "./link.mjs"
 * @import { Decision, FindReceipts, ReadHp, ReasonToAsk, Receipt, Receipts } from "./receipts.mjs"
 * @import { Store } from "./storage.mjs"
 */

import { Offline } from "./errors.mjs";
import { undoId } from "./ids.mjs";
import {
  ackFor,
  effectsToApply,
  emptyReceipts,
  eventOf,
  eventToUndo,
  hpChangeSince,
  planEffect,
  reasonToAsk,
  receiptsOf,
  receiptsToReverse,
  withNewest,
  worthKeeping,
} from "./receipts.mjs";

/** The whole list is saved after each effect, so it is kept short. Undoing anything older asks the GM. */
const RECEIPTS_KEPT = 300;

/**
 * @typedef {object} Tabletop  What the Applier needs from Foundry, the console or another tabletop.
 * @property {Store<Receipts[]>} receipts
 * @property {ReadHp} hp
 * @property {(effect: Effect, resolution: Resolution, undoing: Receipt[]) => Promise<Partial<Receipt>>} apply
 *   Never called for a condition. For hit points it must change them by `delta`, though not past the
 *   maximum, and say by how much it did.
 * @property {(offer: Resolution, reason: ReasonToAsk | null, cancelled: AbortSignal) => Promise<Decision>} review
 *   Called before a new offer is applied. With a reason, it must ask the GM.
 * @property {(resolution: Resolution, receipts: Receipts) => Promise<unknown>} show
 *   Draws conditions from the bridge's state and tells the table. It may be called again after a reload.
 * @property {(error: unknown) => void} fail
 */

/** Fires `change` when `offers` or `paused` may have changed. */
export class Applier extends EventTarget {
  /** @type {Resolution[]} Those still to apply, oldest first. */
  offers = [];
  /** The GM has put the first offer off, or it failed. The others wait behind it. */
  paused = false;

  #link;
  #tabletop;
  #working = false;
  /** Aborted when this tab stops being the applier. */
  #cancel = new AbortController();
  /** @type {Set<string>} */
  #finished = new Set();
  /** @type {Set<string>} Events that are declined without asking. */
  #withdrawn = new Set();
  /** @type {{ event: string, close: AbortController } | undefined} The latest review. */
  #review;
  /** @type {WeakSet<Resolution>} */
  #failed = new WeakSet();
  /** @type {PromiseWithResolvers<void> | undefined} Set while tokens may be changing. */
  #busy;

  /**
   * @param {Link} link
   * @param {Tabletop} tabletop
   */
  constructor(link, tabletop) {
    super();
    this.#link = link;
    this.#tabletop = tabletop;
    link.on("resolution", (resolution) => this.#enqueue(resolution));
    link.on("change", () => {
      if (!link.isApplier) this.#dropOffers();
    });
    // The next roll must start from the HP that this one leaves, even if the GM takes a while over it.
    link.holding = () => this.offers.some(({ effects }) => effects.some(({ kind }) => kind === "hp"));
  }

  resume() {
    this.paused = false;
    void this.#work();
  }

  /**
   * Declines an event's offers, whether the GM is looking at one, has put it off, or it has yet to come.
   * @param {string} event
   */
  withdraw(event) {
    this.#withdrawn.add(event);
    if (this.#review?.event === event) this.#review.close.abort();
    if (this.offers[0] && eventOf(this.offers[0]) === event) this.resume();
  }

  /** Resolves when nothing is being applied. It doesn't wait for the GM. */
  async settled() {
    await this.#busy?.promise;
  }

  /**
   * Sends a queued request, with the HP that Pifia itself has changed since its snapshot was taken. Anyone
   * else's changes are left out, so that the result doesn't match the token and the GM is asked.
   * @param {QueuedRequest} request
   */
  async deliver(request) {
    // A copy, because the request may stay in the queue and be brought up to date again.
    const { method, params, at } = structuredClone(request);
    await this.settled();
    const receipts = this.#tabletop.receipts.load();
    for (const token of ("tokens" in params && params.tokens) || []) {
      if (token.hp != null) token.hp += hpChangeSince(receipts, token.id, at);
    }
    await this.#link.call(method, params);
  }

  /** @param {Resolution} resolution */
  #enqueue(resolution) {
    // A Resolution with no effects is never offered, but the applier is the one that shows it, in its turn.
    const ours = resolution.apply || (this.#link.isApplier && !resolution.effects.length);
    const seen = this.#finished.has(resolution.id) || this.offers.some(({ id }) => id === resolution.id);
    if (!ours || seen) return;
    this.offers.push(resolution);
    this.offers.sort((a, b) => a.seq - b.seq);
    void this.#work();
  }

  /** Nothing is lost: the bridge offers all of it again to whoever is the applier next. */
  #dropOffers() {
    this.#cancel.abort();
    this.#cancel = new AbortController();
    this.#finished.clear();
    this.offers = [];
    this.paused = false;
  }

  async #work() {
    this.dispatchEvent(new Event("change"));
    if (this.#working) return;
    this.#working = true;
    while (!this.paused) {
      const offer = this.offers[0];
      if (!offer) break;
      const cancelled = this.#cancel.signal;
      this.#markBusy();
      try {
        await this.#handle(offer, cancelled);
      } catch (error) {
        this.paused = !cancelled.aborted;
        this.#failed.add(offer);
        if (!(error instanceof Offline)) this.#tabletop.fail(error);
      }
    }
    this.#working = false;
    this.#markSettled();
    this.dispatchEvent(new Event("change"));
  }

  #markBusy() {
    this.#busy ??= Promise.withResolvers();
  }

  #markSettled() {
    this.#busy?.resolve();
    this.#busy = undefined;
  }

  /**
   * @param {Resolution} offer
   * @param {AbortSignal} cancelled
   */
  async #handle(offer, cancelled) {
    const decision = await this.#decide(offer, cancelled);
    if (cancelled.aborted) return;
    if (decision.choice === "later") this.paused = true;
    else if (decision.choice === "decline") await this.#decline(offer);
    else await this.#accept(offer, decision, cancelled);
    await decision.afterwards?.();
  }

  /**
   * @param {Resolution} offer
   * @param {AbortSignal} cancelled
   * @returns {Promise<Decision>}
   */
  async #decide(offer, cancelled) {
    // Receipts show that the GM has decided before, in this tab or another.
    const earlier = receiptsOf(offer, this.#find);
    const event = eventOf(offer);
    if (earlier?.declined || this.#withdrawn.has(event)) return { choice: "decline" };
    const reason = this.#failed.has(offer) ? "failed" : reasonToAsk(offer, this.#find, this.#readHp);
    if (!offer.apply || (earlier && !reason)) return { choice: "apply" };
    // A review that doesn't return at once is waiting for the GM, and `settled` must not wait for that.
    const timer = setTimeout(() => this.#markSettled());
    this.#review = { event, close: new AbortController() };
    const closed = AbortSignal.any([cancelled, this.#review.close.signal]);
    const decision = await this.#tabletop.review(offer, reason, closed).finally(() => clearTimeout(timer));
    this.#markBusy();
    return this.#withdrawn.has(event) ? { choice: "decline" } : decision;
  }

  /**
   * @param {Resolution} offer
   * @param {Decision} decision
   * @param {AbortSignal} cancelled
   */
  async #accept(offer, decision, cancelled) {
    const receipts = receiptsOf(offer, this.#find) ?? emptyReceipts(offer);
    for (const [index, effect] of effectsToApply(offer, this.#find)) {
      if (cancelled.aborted) return;
      const undoing = receiptsToReverse(effect, this.#find);
      const plan = planEffect(effect, index, decision, this.#readHp, undoing);
      const result = "apply" in plan ? await this.#tabletop.apply(plan.apply, offer, undoing) : {};
      receipts.effects[index] = { token: effect.token, at: Date.now(), ...plan.receipt, ...result };
      await this.#save(receipts);
    }
    await this.#clearOmittedConditions(offer, decision, receipts);
    if (worthKeeping(offer, receipts)) await this.#save(receipts);
    // The effects have been applied, so a card or an icon that can't be drawn must not hold up the game.
    await this.#tabletop.show(offer, receipts).catch((error) => {
      if (error instanceof Offline) throw error;
      this.#tabletop.fail(error);
    });
    if (offer.apply) await this.#link.call("ack", ackFor(offer, this.#find));
    if (!cancelled.aborted) this.#finish(offer);
  }

  /**
   * The bridge already counts an offer's conditions, so one that the GM leaves out has to be ended there.
   * @param {Resolution} offer
   * @param {Decision} decision
   * @param {Receipts} receipts  Gains a receipt for each of them.
   */
  async #clearOmittedConditions(offer, decision, receipts) {
    for (const [index, effect] of offer.effects.entries()) {
      if (effect.kind !== "condition" || !decision.omit?.includes(index)) continue;
      const { token, condition, instance } = effect;
      receipts.effects[index] = { token, at: Date.now(), skipped: true };
      const event_id = `omit-${instance}`;
      await this.#link.send("act", { event_id, action: "clear", token, condition, instance });
    }
  }

  /**
   * Undoes the offer's event. The bridge refuses that until each part of the event is acked.
   * @param {Resolution} offer
   */
  async #decline(offer) {
    for (const part of this.offers.filter((other) => eventOf(other) === eventOf(offer))) {
      await this.#save({ ...(receiptsOf(part, this.#find) ?? emptyReceipts(part)), declined: true });
      await this.#link.send("ack", ackFor(part, this.#find));
      this.#finish(part);
    }
    const event = eventToUndo(offer);
    if (event) await this.#link.send("undo", { event_id: undoId(event), resolution: event });
  }

  /** @param {Resolution} offer */
  #finish(offer) {
    this.#finished.add(offer.id);
    this.offers = this.offers.filter((other) => other !== offer);
    void this.#link.flush(); // It may have been holding requests back for this offer.
  }

  /** @type {ReadHp} */
  #readHp = (token) => this.#tabletop.hp(token);

  /** @type {FindReceipts} Gives a copy, because a store may hand out the very objects that it keeps. */
  #find = (id) => structuredClone(this.#tabletop.receipts.load().find((receipts) => receipts.id === id));

  /** @param {Receipts} receipts */
  async #save(receipts) {
    const store = this.#tabletop.receipts;
    await store.save(withNewest(store.load(), receipts, RECEIPTS_KEPT));
  }
}
