/**
 * One world as it happens: its history, its open questions and each token's conditions.
 *
 * @import { Methods, Resolution } from "pifia/protocol"
 * @import { Link } from "../client/link.mjs"
 * @import { Entry } from "./feed/pages.mjs"
 * @import { AnswerWith } from "./feed/questions.mjs"
 */

import { button, h } from "../client/dom.mjs";
import { undoId } from "../client/ids.mjs";
import { freshId } from "../client/random.mjs";
import { eventOf } from "../client/receipts.mjs";
import { known } from "./bridge.mjs";
import { attempt } from "./failures.mjs";
import { feedItems } from "./feed/cards.mjs";
import { offerExport } from "./feed/exporting.mjs";
import { Pages } from "./feed/pages.mjs";
import { Questions } from "./feed/questions.mjs";
import { keyed, patch } from "./patch.mjs";
import { oneAtATime } from "./shell.mjs";
import { t } from "./words.mjs";

/** While the GM is not reading back, the page keeps no more entries than this. */
const KEPT = 300;
const NEAR_THE_END_PX = 300;
/** An ack has no notification, so the feed asks while something is unapplied. */
const RECHECK_MS = 1000;

/** Fires `change` when `scene` is refreshed. */
export class Feed extends EventTarget {
  /** @type {Methods["scene"]["result"]} */
  scene = { seq: 0, turn: null, active: [], bearers: [], turns: [] };
  element;

  #link;
  /** The history as it is drawn, and as it is being read. They differ while a new search is under way. */
  #shown;
  #pages;
  #wantsEarlier = false;
  /** @type {Set<string>} Events that have been undone since their entries were read. */
  #undone = new Set();
  /** @type {Set<string>} The conditions whose ending has been asked for. */
  #ending = new Set();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #recheck;

  #search = h("input", {
    type: "search",
    maxLength: 200,
    placeholder: t("search"),
    ariaLabel: t("search_history"),
  });
  #cards = h("ol", { className: "cards", tabIndex: 0, ariaLabel: t("feed") });
  #toLatest = button(t("to_latest"), () => this.#goToLatest(), {
    className: "to-latest primary",
    hidden: true,
  });
  #forScreenReader = h("p", { className: "unseen", ariaLive: "polite" });

  /**
   * @param {Link} link
   * @param {AnswerWith} [answerWith]
   */
  constructor(link, answerWith = () => ({})) {
    super();
    this.#link = link;
    this.#shown = this.#pages = new Pages(link, "");
    const exporter = button(t("log_export"), () => offerExport(link), { className: "quiet" });
    this.element = h(
      "section",
      { className: "panel feed" },
      h("div", { className: "feed-head" }, h("h2", {}, t("feed")), this.#search, exporter),
      new Questions(link, answerWith).element,
      this.#cards,
      this.#toLatest,
      this.#forScreenReader,
    );
    this.#search.oninput = () => this.#startAfresh();
    this.#cards.onscroll = () => this.#onScroll();
    // The link may have come back to a restored journal, or to another one.
    link.on("pack", () => this.#startAfresh());
    link.on("resolution", (resolution) => this.#hear(resolution));
  }

  /** @param {string} token */
  conditionChips(token) {
    const conditions = this.scene.bearers.find((bearer) => bearer.token === token)?.conditions ?? [];
    const chips = conditions.map(({ text, condition, instance, healable, value }) => {
      const end = (/** @type {"end" | "heal" | "lower"} */ how, /** @type {string} */ sign) => {
        const label = `${t(how)}: ${text}`;
        const which = { token, condition, instance, heal: how === "heal", value: how === "lower" ? 1 : null };
        const task = () => this.#endCondition(which);
        return actionButton(sign, task, { ariaLabel: label, title: label });
      };
      const title = known.pack.conditions[condition]?.rules ?? "";
      const buttons = [(value ?? 0) > 1 && end("lower", "−"), healable && end("heal", "✚"), end("end", "×")];
      return keyed(instance, h("li", { title }, text, buttons));
    });
    return chips.length > 0 && h("ul", { className: "chips" }, chips);
  }

  /** @param {{ token: string, condition: string, instance: string, heal: boolean, value: number | null }} which */
  async #endCondition(which) {
    if (this.#ending.has(which.instance)) return;
    this.#ending.add(which.instance);
    try {
      await this.#link.call("act", { event_id: freshId(), action: "clear", ...which });
    } finally {
      this.#ending.delete(which.instance);
    }
  }

  /** @param {Resolution} resolution */
  #hear({ title, effects, undoes, quiet }) {
    this.#forScreenReader.textContent = [title, ...effects.map((effect) => effect.text)].join(" ");
    if (undoes) this.#undone.add(undoes);
    if (!quiet && (this.#cards.scrollTop > 0 || this.#pages.search)) this.#toLatest.hidden = false;
    void this.#refresh();
  }

  #startAfresh() {
    this.#pages.isAbandoned = true;
    this.#pages = new Pages(this.#link, this.#search.value.trim());
    this.#cards.ariaBusy = "true";
    void this.#refresh();
  }

  #goToLatest() {
    this.#toLatest.hidden = true;
    this.#cards.scrollTop = 0;
    this.#cards.focus({ preventScroll: true });
    if (!this.#search.value) return;
    this.#search.value = "";
    this.#startAfresh();
  }

  #onScroll() {
    const { scrollTop, scrollHeight, clientHeight } = this.#cards;
    if (scrollTop === 0 && !this.#pages.search) this.#toLatest.hidden = true;
    if (scrollTop > 0 && scrollHeight - scrollTop - clientHeight < NEAR_THE_END_PX) this.#readEarlier();
  }

  #readEarlier() {
    if (!this.#pages.hasEarlier) return;
    this.#wantsEarlier = true;
    void this.#refresh();
  }

  #refresh = oneAtATime(async () => {
    clearTimeout(this.#recheck);
    const pages = this.#pages;
    const scene = await this.#link.call("scene", {});
    const hasNews = scene.seq !== this.scene.seq;
    await pages.readNew(scene.seq);
    await pages.rereadUnapplied();
    for (const id of this.#undone) {
      await pages.rereadEvent(id);
      this.#undone.delete(id);
    }
    if (this.#wantsEarlier) await pages.readEarlier();
    else if (hasNews && this.#cards.scrollTop === 0) pages.keepLatest(KEPT);
    this.#wantsEarlier = false;
    if (pages.isAbandoned) return;
    this.scene = scene;
    this.#draw(pages);
    this.dispatchEvent(new Event("change"));
    if (pages.unapplied) this.#recheck = setTimeout(this.#refresh, RECHECK_MS);
  });

  /** @param {Pages} pages */
  #draw(pages) {
    const list = this.#cards;
    if (pages.search !== this.#shown.search) list.scrollTop = 0;
    this.#shown = pages;
    const items = feedItems(pages.entries, (entry) => this.#undoButton(entry), !pages.search);
    const nothing = h("li", { className: "empty" }, t(pages.search ? "nothing_found" : "nothing_yet"));
    const earlier = h(
      "li",
      { className: "earlier" },
      button(t("show_earlier"), () => this.#readEarlier()),
    );
    keepingPlace(list, () => patch(list, items, pages.hasEarlier ? earlier : !items.length && nothing));
    list.ariaBusy = null;
    list.dataset.seq = String(this.scene.seq);
  }

  /** @param {Entry} entry */
  #undoButton({ resolution, undone }) {
    const { id, method } = resolution;
    const isTurn = method === "turn" || method === "end_scene";
    if (undone || method === "undo" || (isTurn && id !== this.scene.turn)) return false;
    const event = eventOf(resolution);
    const undo = () => this.#link.call("undo", { event_id: undoId(event), resolution: event });
    // A round's heading stands above its latest card, whose own Undo this must not be taken for.
    const label = t(method === "turn" ? "undo_turn" : "undo");
    return keyed(id, actionButton(label, undo, { className: "quiet" }));
  }
}

/**
 * A button whose failure is shown in its own item of the list.
 * @param {string} label
 * @param {() => unknown} task
 * @param {Parameters<typeof button>[2]} properties
 */
function actionButton(label, task, properties) {
  const onclick = (/** @type {Event} */ { currentTarget }) => {
    const item = currentTarget instanceof Element && currentTarget.closest("li");
    if (item) void attempt(item, task);
  };
  return h("button", { type: "button", onclick, ...properties }, label);
}

/**
 * Changes a list that may be scrolled, without moving what the GM is reading or losing the keyboard's place.
 * @param {HTMLElement} list
 * @param {() => void} change
 */
function keepingPlace(list, change) {
  const top = (/** @type {Element} */ element) => element.getBoundingClientRect().top;
  const cards = list.scrollTop > 0 ? [...list.querySelectorAll(".card")] : [];
  const reading = cards.find((card) => card.getBoundingClientRect().bottom > top(list));
  const before = reading ? top(reading) - top(list) : 0;
  const hadFocus = list.contains(document.activeElement);
  change();
  if (reading?.isConnected) list.scrollTop += top(reading) - top(list) - before;
  if (hadFocus && document.activeElement === document.body) list.focus({ preventScroll: true });
}
